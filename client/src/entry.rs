//! Getting in to a server: whose key to trust, the password, and what to ask the player.

use std::io::{self, Write};

use anyhow::{Context, anyhow, bail};
use tokio::task::spawn_blocking;
use ttt_protocol::wire::Refusal;
use ttt_server::cli;
use ttt_server::tls::Fingerprint;

use crate::identity::Identity;
use crate::known_keys;
use crate::link::{Access, Acquaintance, Break, Destination, Entrance, Link, Trust};
use crate::plan::{Plan, Site};

/// Whether the player can be asked anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Asking {
    /// There is a script rather than a person, and so no file is written either.
    Never,
    /// Only once the full screen has made way: until then, a question is a [`MustAsk`] error.
    NotNow,
    Freely,
}

#[derive(Debug, thiserror::Error)]
#[error("the player must be asked something")]
pub(crate) struct MustAsk;

/// Connects to `server` and sends `entrance`.
pub(crate) async fn enter(
    server: Destination,
    entrance: &Entrance,
    Plan { site, user, .. }: &Plan,
    identity: &mut Identity,
    asking: Asking,
    warnings: &mut Vec<String>,
) -> anyhow::Result<(Link, Acquaintance)> {
    let (address, given_key, is_unencrypted) = match site {
        Site::Remote { address, key, is_unencrypted } => (Some(address), *key, *is_unencrypted),
        Site::Local | Site::Hosted { .. } => (None, None, false),
    };
    let keys = address.filter(|address| !address.is_local()).zip(known_keys::file().ok());
    let known = keys.as_ref().map_or(Ok(None), |(address, file)| known_keys::recall(file, address));
    // A LAN address passes from one machine to another, so an invitation's key overrules.
    let (trust, known) = match given_key {
        _ if is_unencrypted => (Trust::Unencrypted, None),
        Some(key) => (Trust::Only(key), known.unwrap_or_default()),
        None => known.map(|known| (known.map_or(Trust::Anyone, Trust::Only), known))?,
    };
    let is_person = asking != Asking::Never && user.engine.is_none();
    let is_engine = user.engine.is_some();
    let mut access = Access {
        server,
        trust,
        password: None,
        credential: None,
        is_person,
        is_engine,
        retry: user.retry,
    };
    let (link, met) = loop {
        let opened =
            Link::open(&mut access, entrance, |key| identity.credential(key, warnings)).await;
        let server = &access.server;
        match opened {
            Ok(opened) => break opened,
            Err(Break::Untrusted(None)) => bail!(
                "{server} offers no encryption, though it is known to. Someone may be in the way, or it may run an \
                 older release now. Nothing was sent. Ask its host, and go on with --unencrypted only if they say so"
            ),
            Err(Break::Untrusted(Some(key))) if given_key.is_some() => bail!(
                "{server} has the key {key}, not the one in --key. Another machine may have that address now, or \
                 someone may be in the way. Nothing was sent. Ask for a new invitation"
            ),
            Err(Break::Untrusted(Some(key))) => {
                access.trust = accept_key(server, key, asking).await?
            }
            Err(Break::Refused(refusal @ (Refusal::PasswordNeeded | Refusal::WrongPassword))) => {
                // It is sent only to a server that asks, since the variable may be meant for another.
                let given = cli::password_from_environment()?.filter(|_| access.password.is_none());
                access.password = Some(match given {
                    Some(password) => password,
                    None => ask_password(server, refusal, asking).await?.parse()?,
                });
            }
            Err(cause @ (Break::Refused(_) | Break::Final(_))) => bail!("{cause}"),
            Err(cause) => bail!("cannot connect to {server}: {cause}"),
        }
    };
    if let (Some((address, file)), Some(key)) = (keys, met.key)
        && asking != Asking::Never
        && known != Some(key)
        && let Err(error) = known_keys::remember(&file, address, key)
    {
        warnings
            .push(format!("The server's key cannot be remembered in {}: {error}", file.display()));
    }
    Ok((link, met))
}

async fn accept_key(
    server: &Destination,
    key: Fingerprint,
    asking: Asking,
) -> anyhow::Result<Trust> {
    let news = format!(
        "{server} has a new key. Its host may have set it up afresh, or another machine may have that address now, \
         or someone may be in the way. Nothing was sent. Ask its host whether it printed: Key {key}"
    );
    let advice = || anyhow!("{news}. If so, go on with --key {key}");
    asking.check(advice)?;
    write!(io::stderr(), "{news}\nTrust the new key? [y/N] ")?;
    let answer =
        spawn_blocking(|| io::stdin().lines().next()).await?.transpose()?.unwrap_or_default();
    match answer.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(Trust::Only(key)),
        _ => bail!("the new key was not trusted"),
    }
}

async fn ask_password(
    server: &Destination,
    refusal: Refusal,
    asking: Asking,
) -> anyhow::Result<String> {
    let (cause, prompt) = match refusal {
        Refusal::WrongPassword => {
            ("did not take that password", "That is not the password. Try again: ".to_owned())
        }
        _ => ("needs a password", format!("Password for {server}: ")),
    };
    asking.check(|| {
        anyhow!("{server} {cause}; put the one that its host gave you in TTT_PASSWORD")
    })?;
    spawn_blocking(|| rpassword::prompt_password(prompt)).await?.context("no password was given")
}

impl Asking {
    fn check(self, instead: impl FnOnce() -> anyhow::Error) -> anyhow::Result<()> {
        match self {
            Self::Never => Err(instead()),
            Self::NotNow => Err(MustAsk.into()),
            Self::Freely => Ok(()),
        }
    }
}
