//! What a server's host can do. These shapes are the JSON of the host's page.

use std::net::IpAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ttt_protocol::text::sentences::count;
use ttt_protocol::wire::club::{PlayerCode, PlayerId};
use ttt_protocol::wire::{Event, Goodbye, Name, WordsError};

use super::effect::Context;
use super::players::free_name;
use super::records::{Profile, Switch};
use super::{Change, ConnectionId, SecretHash, State};

/// Whatever the host typed comes as text, so that a slip gets a clear answer.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum HostOrder {
    /// Ends their connections. They may come straight back.
    Remove(Subject),
    Silence {
        who: Subject,
        is_on: bool,
    },
    /// Keeps a player out until it is lifted.
    Suspend {
        who: Subject,
        is_on: bool,
    },
    Rename {
        who: Subject,
        name: String,
    },
    Delete(Subject),
    /// Makes a sign-in code, which replaces the player's own when it is first used.
    NewCode(Subject),
    Door {
        is_closed: bool,
    },
    /// Keeps the making of tournaments to the host, or lets anyone.
    Tournaments {
        is_host_only: bool,
    },
    /// Starts every rating afresh. It names the season that is to end, so that it cannot be done twice.
    EndSeason(u32),
    /// No minutes lift a ban.
    Ban {
        address: IpAddr,
        minutes: u16,
    },
    Tell(String),
}

/// Whom an order is about.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Subject {
    Guest(#[cfg_attr(test, ts(type = "number"))] ConnectionId),
    Player {
        #[cfg_attr(test, ts(type = "number"))]
        player: PlayerId,
    },
}

/// What came of an order.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Receipt {
    pub(crate) is_done: bool,
    pub(crate) text: String,
    #[serde(skip)]
    pub(crate) code: Option<PlayerCode>,
}

const GONE: &str = "They are no longer connected, so nothing was done.";

impl State {
    pub(super) fn obey_host(&mut self, order: HostOrder, context: &mut Context<'_>) -> Receipt {
        let mut code = None;
        let result = match order {
            HostOrder::Remove(who) => self.remove(who, context),
            HostOrder::Silence { who, is_on } => self.silence(who, is_on, context),
            HostOrder::Suspend { who, is_on } => profile(who, context).map(|profile| {
                if is_on {
                    self.sign_out(profile.id, None, Goodbye::Suspended, context);
                }
                let text = format!(
                    "{} {}.",
                    profile.name,
                    if is_on { "is suspended" } else { "may come back" }
                );
                self.update_profile(Profile { is_suspended: is_on, ..profile }, context);
                text
            }),
            HostOrder::Rename { who, name } => self.impose_name(who, &name, context),
            HostOrder::Delete(who) => profile(who, context).map(|profile| {
                self.delete_player(profile.id, None, context);
                format!("{} is deleted.", profile.name)
            }),
            HostOrder::NewCode(who) => profile(who, context).map(|profile| {
                let hash = SecretHash::of_code(code.insert(PlayerCode::random()));
                context.store(Change::SpareCode(profile.id, hash));
                format!(
                    "Give this code to {}. Once it is used, their old one stops working.",
                    profile.name
                )
            }),
            HostOrder::Door { is_closed } => {
                context.store(Change::Switched(Switch::ClosedDoor, is_closed));
                self.is_door_closed = is_closed;
                Ok(format!(
                    "The door is {} to newcomers.",
                    if is_closed { "closed" } else { "open" }
                ))
            }
            HostOrder::Tournaments { is_host_only } => {
                context.store(Change::Switched(Switch::HostOrganises, is_host_only));
                Ok(format!(
                    "{} can make a tournament.",
                    if is_host_only { "Only you" } else { "Anyone" }
                ))
            }
            HostOrder::EndSeason(season) if season != context.records.season() => {
                Err(format!("Season {season} is not the present one, so nothing was done."))
            }
            HostOrder::EndSeason(season) => {
                context.store(Change::NewSeason);
                Ok(format!("Season {} has begun. The old ladders stay.", season + 1))
            }
            HostOrder::Ban { address, minutes } => {
                self.ban(address, Duration::from_secs(60 * u64::from(minutes)), context);
                Ok(match minutes {
                    0 => format!("The ban on {address} is lifted."),
                    _ => format!("{address} is banned for {}.", count(minutes.into(), "minute")),
                })
            }
            HostOrder::Tell(text) => self.announce(&text, context),
        };
        Receipt { is_done: result.is_ok(), text: result.unwrap_or_else(|cause| cause), code }
    }

    fn remove(&mut self, who: Subject, context: &mut Context<'_>) -> Result<String, String> {
        let devices = match who {
            Subject::Guest(guest) => Vec::from_iter(self.visitors.get(&guest).map(|_| guest)),
            Subject::Player { player } => self.devices_of(Some(player)),
        };
        let name = self.name_of(*devices.first().ok_or(GONE)?).cloned().unwrap_or_default();
        devices.into_iter().for_each(|device| self.put_out(device, Goodbye::Removed, context));
        Ok(format!("{name} is removed, but can come back."))
    }

    fn silence(
        &mut self,
        who: Subject,
        is_on: bool,
        context: &mut Context<'_>,
    ) -> Result<String, String> {
        let (name, until) = if let Subject::Guest(guest) = who {
            let visitor = self.visitors.get_mut(&guest).ok_or(GONE)?;
            visitor.is_silenced = is_on;
            (visitor.name.clone().unwrap_or_default(), " for as long as they stay connected")
        } else {
            let profile = Profile { is_silenced: is_on, ..profile(who, context)? };
            self.update_profile(profile.clone(), context);
            (profile.name, "")
        };
        Ok(if is_on {
            format!("{name} is silenced{until}.")
        } else {
            format!("{name} may speak again.")
        })
    }

    fn impose_name(
        &mut self,
        who: Subject,
        name: &str,
        context: &mut Context<'_>,
    ) -> Result<String, String> {
        let (profile, name) = (profile(who, context)?, name.parse::<Name>().map_err(not_done)?);
        let free = free_name(&name, profile.id, context.records);
        if free != name {
            return Err(format!("The name {name} is taken, but {free} is free."));
        }
        let text = format!("{} is now {name}.", profile.name);
        self.update_profile(Profile { name, is_named: true, ..profile }, context);
        Ok(text)
    }

    fn announce(&self, text: &str, context: &mut Context<'_>) -> Result<String, String> {
        let notice = Event::Notice(text.parse().map_err(not_done)?);
        let admitted = self.visitors.iter().filter(|(_, visitor)| visitor.is_admitted);
        let told = admitted.map(|(&to, _)| context.send(to, notice.clone())).count();
        Ok(format!("The notice went to {}.", count(told as u64, "screen")))
    }
}

fn profile(who: Subject, context: &Context<'_>) -> Result<Profile, String> {
    let Subject::Player { player } = who else {
        return Err("That can be done only to a player, and this is a guest.".to_owned());
    };
    context.records.player(player).ok_or("That player has been deleted.".to_owned())
}

fn not_done(cause: WordsError) -> String {
    format!("Nothing was done: {cause}.")
}
