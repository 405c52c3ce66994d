//! A name belongs to one player, however it is spelt.

use ttt_protocol::Level;
use ttt_protocol::wire::club::{Bulletin, PlayerId};
use ttt_protocol::wire::{Name, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use crate::hall::effect::Context;
use crate::hall::records::{Profile, Records};
use crate::hall::room::{Holder, Occupant};
use crate::hall::{ConnectionId, SecretHash, State};

const GUEST_MARK: &str = "(guest)";

/// Two names look alike if they share a key. Case is folded both before and after look-alike
/// letters are, since a Cyrillic capital may look like a Latin one while its small letter does not.
pub(crate) fn name_keys(name: &str) -> [String; 2] {
    // Joiners and variation selectors take no space, and so can't be seen.
    let is_unseen =
        |c: char| matches!(c, '\u{200C}' | '\u{200D}' | '\u{034F}' | '\u{FE00}'..='\u{FE0F}');
    let letters = String::from_iter(name.nfkc().filter(|&c| !c.is_whitespace() && !is_unseen(c)));
    // "I" is the capital of "i" but looks like "l", so all three are one letter.
    let plain = |text: &str| String::from_iter(skeleton(text)).to_lowercase().replace('i', "l");
    [plain(&letters.to_lowercase()), plain(&plain(&letters))]
}

/// How a guest is shown whose name is a player's or the bot's.
pub(in crate::hall) fn as_guest(name: &Name) -> Name {
    name.followed_by(GUEST_MARK)
}

pub(in crate::hall) fn is_alike(one: &Name, other: &Name) -> bool {
    let keys = name_keys(other.as_str());
    name_keys(one.as_str()).iter().any(|key| keys.contains(key))
}

/// Whether `name` would pass for the bot's, or for that of a player other than `owner`.
fn is_taken(name: &Name, owner: Option<PlayerId>, records: &dyn Records) -> bool {
    let is_anothers = |key: &String| records.owner_of(key).is_some_and(|it| Some(it) != owner);
    Level::ALL.iter().any(|&level| is_alike(name, &Name::of_bot(level)))
        || name_keys(name.as_str()).iter().any(is_anothers)
}

/// Has a guest shown as one, if their name is now a player's or the bot's.
pub(in crate::hall) fn mark_if_taken(occupant: &mut Occupant, records: &dyn Records) {
    occupant.is_marked =
        matches!(occupant.holder, Holder::Guest(_)) && is_taken(&occupant.name, None, records);
}

/// `wanted` if `owner` may have it, or else the same with a number.
pub(in crate::hall) fn free_name(wanted: &Name, owner: PlayerId, records: &dyn Records) -> Name {
    let is_free = |name: &Name| {
        let is_guests = name.as_str().ends_with(GUEST_MARK) || is_alike(name, &Name::default());
        !is_guests && !is_alike(name, &Name::of_deleted()) && !is_taken(name, Some(owner), records)
    };
    first_free(wanted, owner.0, is_free)
}

/// `wanted` if it `is_free`, or else the same with a number. After a few small numbers come `own`
/// and upwards, which are seldom taken.
pub(in crate::hall) fn first_free(
    wanted: &Name,
    own: u64,
    is_free: impl Fn(&Name) -> bool,
) -> Name {
    let numbered = (2..10).chain(own.max(10)..).map(|n| wanted.followed_by(&n.to_string()));
    std::iter::once(wanted.clone()).chain(numbered).find(is_free).unwrap_or_default()
}

impl State {
    /// Who a visitor is in the game that they ask for with `name` and `token`.
    pub(in crate::hall) fn introduce(
        &mut self,
        from: ConnectionId,
        name: Name,
        token: SecretHash,
        context: &mut Context<'_>,
    ) -> Result<Occupant, Refusal> {
        let shown = self.take_name(from, name.clone(), context)?;
        let occupant = match self.player_of(from) {
            Some(id) => Occupant::new(shown, Holder::Player { id, ticket: Some(token) }),
            None => {
                Occupant { is_marked: shown != name, ..Occupant::new(name, Holder::Guest(token)) }
            }
        };
        let is_engine = self.visitors.get(&from).is_some_and(|visitor| visitor.is_engine);
        Ok(Occupant { is_engine, ..occupant })
    }

    /// Takes the name that a visitor comes in with, and returns the one that they are shown by.
    /// A player who has chosen a name keeps it.
    pub(in crate::hall) fn take_name(
        &mut self,
        from: ConnectionId,
        name: Name,
        context: &mut Context<'_>,
    ) -> Result<Name, Refusal> {
        let shown = match self.require_player(from, context) {
            Ok(profile) if profile.is_named || profile.is_silenced || name == Name::default() => {
                profile.name
            }
            Ok(profile) => self.rename(from, profile, name, context),
            Err(Refusal::DoorClosed) => return Err(Refusal::DoorClosed),
            Err(cause) => {
                if cause != Refusal::NotAPlayer {
                    context.send(from, Bulletin::StillGuest { cause });
                }
                if is_taken(&name, None, context.records) { as_guest(&name) } else { name }
            }
        };
        self.visitors.entry(from).and_modify(|visitor| visitor.name = Some(shown.clone()));
        Ok(shown)
    }

    pub(in crate::hall) fn ask_for_name(
        &mut self,
        from: ConnectionId,
        name: Name,
        is_exact: bool,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.charge(from, true, context)?;
        // Someone who is silenced must not speak through a name.
        self.require_voice(from)?;
        // A newcomer is not made a player yet, since the name may be their own on another device.
        let owner = self.player_of(from).unwrap_or_else(|| context.records.next_player());
        let free = free_name(&name, owner, context.records);
        if is_exact && free != name {
            context.send(from, Bulletin::NameTaken { wanted: name, free, is_given: false });
        } else {
            let profile = self.require_player(from, context)?;
            self.rename(from, profile, name, context);
        }
        Ok(())
    }

    /// Returns the name that the player then has.
    fn rename(
        &mut self,
        from: ConnectionId,
        profile: Profile,
        wanted: Name,
        context: &mut Context<'_>,
    ) -> Name {
        let free = free_name(&wanted, profile.id, context.records);
        if free != wanted {
            context.send(from, Bulletin::NameTaken { wanted, free: free.clone(), is_given: true });
        }
        self.update_profile(Profile { name: free.clone(), is_named: true, ..profile }, context);
        free
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_share_a_key_and_others_do_not() {
        let are_alike =
            |one: &str, other: &str| is_alike(&one.parse().unwrap(), &other.parse().unwrap());
        for spelling in
            ["ALICE", "AIice", "Аlicе", "Ａｌｉｃｅ", "A lice", "Ali\u{200d}ce", "𝐀lice", "A1ice"]
        {
            assert!(are_alike("Alice", spelling), "{spelling}");
        }
        assert!(
            are_alike("Zoë", "zoe\u{308}") && are_alike("Tom", "TOM") && are_alike("Bob", "B0b")
        );
        for other in ["Alicia", "Alice 2", "Älice"] {
            assert!(!are_alike("Alice", other), "{other}");
        }
    }
}
