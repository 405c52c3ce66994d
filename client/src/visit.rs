//! One stay on one server, from the plan that asks for it to the end.

use std::num::NonZeroU32;

use ttt_protocol::text::clean;
use ttt_protocol::wire::club::Attendance;
use ttt_protocol::wire::{Extras, Join, Pairing, Role, Start, Wishes};
use ttt_server::workers::processors;
use ttt_server::{Settings, cli, host};

use crate::Address;
use crate::entry::{self, Asking};
use crate::hosting::Hosting;
use crate::identity::Identity;
use crate::invitation::Invitation;
use crate::link::{Destination, Entrance, Link};
use crate::memory::Opened;
use crate::plan::{Goal, Plan, Site, User};
use crate::seat_file::{SeatFile, Secrets};

pub(crate) struct Visit {
    pub(crate) link: Link,
    /// `None` if the server is in this process.
    pub(crate) address: Option<Address>,
    /// The wire version that the link speaks.
    pub(crate) version: u16,
    /// Whether the link is encrypted, if it is to another process.
    pub(crate) is_encrypted: Option<bool>,
    /// The game that was asked for.
    pub(crate) join: Join,
    pub(crate) extras: Extras,
    /// `None` when nobody else can reach the server.
    pub(crate) invitation: Option<Invitation>,
    /// Whether the player has a friend, or a tournament's entrants, yet to tell.
    pub(crate) is_inviting: bool,
    /// Whether the server was started on one of the player's earlier games.
    pub(crate) is_reopened: bool,
    pub(crate) identity: Identity,
    pub(crate) seat_file: Option<SeatFile>,
    pub(crate) hosting: Option<Hosting>,
    /// What went wrong without stopping play.
    pub(crate) warnings: Vec<String>,
}

impl Visit {
    /// Starts or reaches the server, and asks it for a game. A local server starts with any
    /// `opened` game on its board.
    pub(crate) async fn open(
        plan: &Plan,
        opened: Option<&Opened>,
        asking: Asking,
    ) -> anyhow::Result<Self> {
        // A script leaves no file behind.
        let keeps_files = asking != Asking::Never;
        let mut warnings = Vec::new();
        let (mut secrets, mut seat_file) = (Secrets::new(), None);
        let (destination, hosting) = match &plan.site {
            Site::Remote { address, .. } => (Destination::Remote(address.clone()), None),
            &Site::Hosted { port, bind } => {
                let hosting = Hosting::start(bind, port, keeps_files, &mut warnings).await?;
                (Destination::Embedded(hosting.server.clone()), Some(hosting))
            }
            Site::Local => {
                let settings = offline_settings(&plan.user);
                let server = match opened {
                    Some(it) => {
                        host::Server::start_at(settings, &it.table, it.opening, secrets.token)?
                    }
                    None => host::Server::start(settings, None)?.0,
                };
                (Destination::Embedded(server), None)
            }
        };
        if keeps_files && !matches!(plan.goal, Goal::Watch(_)) && !matches!(plan.site, Site::Local)
        {
            match take_seat(plan) {
                Ok((kept, file)) => (secrets, seat_file) = (kept, Some(file)),
                Err(error) => warnings.push(clean(&format!(
                    "Your seat cannot be kept if this window closes: {error}"
                ))),
            }
        }
        let join = plan.join(&secrets);
        let is_returning = seat_file.as_ref().is_some_and(|file| file.is_left_over);
        let entrance = Entrance {
            request: plan.entrance(&join),
            yields_to_games: plan.is_plain() && !is_returning,
        };
        let mut identity = match (&plan.site, &plan.code) {
            (Site::Local, _) => Identity::Guest,
            (_, Some(code)) => Identity::Given(code.clone()),
            _ if keeps_files && !plan.user.is_guest && plan.user.engine.is_none() => {
                Identity::Named(plan.user.name())
            }
            _ => Identity::Guest,
        };
        // The link to a server in this process is not encrypted, so its key comes from the hosting.
        let hosted_key = hosting.as_ref().map(|hosting| hosting.key);
        identity.credential(hosted_key, &mut warnings);
        let (link, mut met) =
            entry::enter(destination, &entrance, plan, &mut identity, asking, &mut warnings)
                .await?;
        met.key = met.key.or(hosted_key);
        Ok(Self {
            link,
            address: plan.address().cloned(),
            version: met.version,
            is_encrypted: plan.address().map(|_| met.key.is_some()),
            join,
            extras: plan.extras,
            invitation: Invitation::new(plan.address(), &met, secrets.invitation),
            is_inviting: matches!(
                plan.goal,
                Goal::Invite(_) | Goal::Attend(_, Attendance::Organise(_))
            ),
            is_reopened: opened.is_some(),
            identity,
            seat_file,
            hosting,
            warnings,
        })
    }

    /// Starts a server of the player's own, with an earlier game on its board, and takes their seat.
    pub(crate) async fn at_table(opened: &Opened, user: &User) -> anyhow::Result<Self> {
        let Opened { table, opening, .. } = opened;
        let (pairing, side) = match (table.role, table.opponent().and_then(|them| them.bot)) {
            (Role::Player(mark), level) => {
                (Pairing::Bot { level: level.unwrap_or_default(), seed: None }, Some(mark))
            }
            _ => (Pairing::HotSeat, None),
        };
        let (start, clock) = (Start::Empty(table.game.rules()), table.time_control());
        let plan = Plan {
            site: Site::Local,
            user: user.clone(),
            goal: Goal::Play(pairing),
            wishes: Wishes { start: Some(start), clock, side, first: None },
            extras: Extras::default(),
            code: None,
            identity: String::new(),
        };
        let visit = Self::open(&plan, Some(opened), Asking::Never).await?;
        Ok(Self { extras: Extras { opening: opening.kind, is_rated: false }, ..visit })
    }

    /// Whether the server is the player's alone, and ends with this visit.
    pub(crate) fn is_local(&self) -> bool {
        self.address.is_none() && self.hosting.is_none()
    }

    /// Forgets the way back to the seat.
    pub(crate) fn give_up_seat(&mut self) {
        if let Some(file) = self.seat_file.take() {
            file.discard();
        }
    }

    /// Stops the server, if this is its host.
    pub(crate) async fn close(self) {
        if let Some(hosting) = self.hosting {
            hosting.stop().await;
        }
    }
}

/// For playing with no network, where a player can flood nobody else.
fn offline_settings(user: &User) -> Settings {
    let usual = Settings::default();
    let bot_time = user.thinking_time.unwrap_or(usual.bot_time);
    Settings { bot_time, bot_threads: processors(), max_rate: NonZeroU32::MAX, ..usual }
}

/// The secrets of a game that this same command was cut off from, or new ones.
fn take_seat(plan: &Plan) -> anyhow::Result<(Secrets, SeatFile)> {
    Ok(SeatFile::take(&cli::data_folder()?.join("seats"), &plan.identity)?)
}
