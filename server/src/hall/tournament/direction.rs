//! What an organiser can do.

use std::time::Duration;

use ttt_protocol::Level;
use ttt_protocol::wire::club::{Length, Order, Phase, TournamentId, TournamentRefusal};
use ttt_protocol::wire::{Name, Refusal};

use super::Tournament;
use crate::hall::effect::Context;
use crate::hall::room::Holder;
use crate::hall::{ConnectionId, State};

impl State {
    pub(in crate::hall) fn direct(
        &mut self,
        from: ConnectionId,
        order: Order,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let (tournament, follower) = self.attended(from)?;
        if !follower.is_organiser {
            return Err(TournamentRefusal::NotOrganiser.into());
        }
        let (id, phase) = (tournament.id, tournament.charter.phase);
        tournament.count_time(context);
        let corrects = matches!(order, Order::Correct(..));
        match order {
            Order::Correct(number, result) => {
                let bout = tournament.bout_mut(number).ok_or(TournamentRefusal::UnknownGame)?;
                if bout.room.is_some() {
                    return Err(TournamentRefusal::Unfinished.into());
                }
                (bout.result, bout.is_corrected) = (result, true);
                tournament.store_bout(number, context);
            }
            Order::Remove(name) => self.remove_entrant(id, &name, context)?,
            Order::Readmit(name) => tournament.readmit(&name, context)?,
            _ if phase == Phase::Over => return Err(TournamentRefusal::Over.into()),
            Order::Start => tournament.start(context)?,
            Order::Hold if phase == Phase::Running => tournament.enter_phase(Phase::Held, context),
            Order::Hold => return Err(TournamentRefusal::NotRunning.into()),
            Order::Stop => self.stop_tournament(id, context),
            Order::AddMinutes(minutes) => tournament.add_time(minutes, context)?,
            Order::AddBot(level) => tournament.add_bot(level, context)?,
        }
        self.note_change(id, context.now);
        self.tell_standings(from, context)?;
        if corrects { self.tell_results(from, None, None, context) } else { Ok(()) }
    }

    /// Ends a tournament now, and calls off its games.
    pub(super) fn stop_tournament(&mut self, id: TournamentId, context: &mut Context<'_>) {
        let Ok(tournament) = self.tournament(id) else { return };
        tournament.enter_phase(Phase::Over, context);
        let rooms = Vec::from_iter(tournament.live_bouts().filter_map(|it| tournament.room_of(it)));
        for room in rooms {
            self.rooms.change(room, |room| room.call_off(context));
        }
        self.settle(context);
    }

    /// They lose any game that they are in, and go on following as an onlooker.
    fn remove_entrant(
        &mut self,
        id: TournamentId,
        name: &Name,
        context: &mut Context<'_>,
    ) -> Result<(), TournamentRefusal> {
        let tournament = self.tournament(id)?;
        let index = tournament.entrant_named(name).ok_or(TournamentRefusal::UnknownEntrant)?;
        let entrant = &mut tournament.entrants[index];
        entrant.entry.is_removed = true;
        let (key, playing) = (entrant.entry.holder.key(), entrant.playing);
        tournament.store_entrant(index, context);
        if let Some(room) = playing.and_then(|number| tournament.room_of(number)) {
            self.rooms.change(room, |room| match key {
                Some(key) => room.expel(key, context),
                None => room.call_off(context),
            });
            self.settle(context);
        }
        Ok(())
    }
}

impl Tournament {
    pub(super) fn start(&mut self, context: &mut Context<'_>) -> Result<(), TournamentRefusal> {
        match self.charter.phase {
            Phase::Open if self.field().count() < 2 => return Err(TournamentRefusal::TooFew),
            Phase::Open | Phase::Held => self.enter_phase(Phase::Running, context),
            _ => return Err(TournamentRefusal::Started),
        }
        // Time spent before the start, or in a pause, is nobody's wait.
        self.entrants.iter_mut().for_each(|it| it.free_at = it.free_at.max(context.now));
        Ok(())
    }

    pub(super) fn enter_phase(&mut self, phase: Phase, context: &mut Context<'_>) {
        (self.charter.phase, self.gives_up_at) = (phase, None);
        self.store_charter(context);
        self.audience.tell_everyone();
    }

    fn add_time(
        &mut self,
        minutes: u32,
        context: &mut Context<'_>,
    ) -> Result<(), TournamentRefusal> {
        let (Length::Timed(seconds), Some(left)) =
            (self.charter.plan.length, self.charter.time_left)
        else {
            return Err(TournamentRefusal::Untimed);
        };
        let (more, mut plan) = (minutes.saturating_mul(60), self.charter.plan.clone());
        plan.length = Length::Timed(seconds.saturating_add(more));
        plan.check()?;
        (self.charter.plan, self.charter.time_left) =
            (plan, Some(left + Duration::from_secs(more.into())));
        let phase = Some(self.charter.phase).filter(|&it| it != Phase::Finishing);
        self.enter_phase(phase.unwrap_or(Phase::Running), context);
        Ok(())
    }

    fn add_bot(
        &mut self,
        level: Level,
        context: &mut Context<'_>,
    ) -> Result<(), TournamentRefusal> {
        let holder = Holder::Bot { level, seed: None };
        match self.entrants.iter().find(|it| it.entry.holder == holder).map(|it| it.entry.clone()) {
            Some(entry) if entry.is_removed => return self.readmit(&entry.name, context),
            Some(_) => return Err(TournamentRefusal::SameBot),
            None => self.check_space()?,
        }
        self.admit(&Name::of_bot(level), holder, false, context);
        Ok(())
    }

    fn readmit(&mut self, name: &Name, context: &mut Context<'_>) -> Result<(), TournamentRefusal> {
        let index = self.entrant_named(name).ok_or(TournamentRefusal::UnknownEntrant)?;
        if self.entrants[index].entry.is_removed {
            self.check_space()?;
            self.entrants[index].entry.is_removed = false;
            self.update_name(index, context);
            self.store_entrant(index, context);
        }
        Ok(())
    }
}
