//! The lobby, a player's games and their history, as lists to choose from.

use serde::Serialize;

use super::{Choice, Dialogue};
use crate::board::{Mark, Opening, Rules};
use crate::text::sentences::{self, count};
use crate::text::standings;
use crate::wire::club::{BoutRow, Outcome, OwnGame, OwnTournament, PastGame, Phase, Standing};
use crate::wire::{Listing, Seek, TimeControl};

pub(super) const NO_GAMES: &str = "You have no games going here.";
pub(super) const NO_BOUTS: &str = "No game has begun yet.";
pub(super) const NO_HISTORY: &str = "You have finished no game here yet.";

/// One of the lists that a scene has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// Those who wait, and the games to watch.
    Lobby,
    /// The player's games.
    Games,
    /// The player's finished games.
    Past,
    /// The games of the tournament that is followed.
    Bouts,
}

impl List {
    /// Its title, and what to say when it has no rows.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Lobby => ("Lobby", sentences::EMPTY_LOBBY),
            Self::Games => ("Your games", NO_GAMES),
            Self::Past => ("Past games", NO_HISTORY),
            Self::Bouts => ("Results", NO_BOUTS),
        }
    }
}

/// Someone to play, or a game to watch or open.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListRow {
    /// What takes it. It names the seek or game by number, since the list changes under the user.
    pub choice: Choice,
    /// The word on its button.
    pub label: &'static str,
    /// The people in it, other than the user.
    pub who: String,
    /// Its board in words.
    pub what: String,
    /// Its board in notation.
    #[cfg_attr(test, ts(type = "string"))]
    pub board: Rules,
    /// Its clock in words.
    pub clock: String,
    /// The mark that the user has, or would get.
    #[cfg_attr(test, ts(type = "Mark | null"))]
    pub side: Option<Mark>,
    /// How it stands, such as `Your turn`, `You won` or `12 moves`.
    pub state: Option<String>,
    /// How long it still waits, or the day on which it was played.
    pub when: Option<String>,
    /// Whether it has something for the user to do: someone to play, or a move to make.
    pub is_pressing: bool,
    /// What it came to, once it is over.
    pub outcome: Option<Outcome>,
    /// All of it in a sentence, with its number.
    #[serde(skip)]
    pub sentence: String,
}

/// A player's history.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HistoryScene {
    /// By board and opponent, the most lately played first.
    pub results: Vec<ResultRow>,
    /// Newest first.
    pub games: Vec<ListRow>,
}

/// A player's results on one board against one opponent.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it")]
pub struct ResultRow {
    pub board: String,
    pub opponent: String,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// All of it in a sentence.
    #[serde(skip)]
    pub sentence: String,
}

impl ListRow {
    fn new(
        choice: Choice,
        who: String,
        board: Rules,
        clock: Option<TimeControl>,
        sentence: String,
    ) -> Self {
        Self {
            choice,
            label: choice.wording().label,
            who,
            what: board.in_words(),
            board,
            clock: sentences::spoken_clock(clock),
            side: None,
            state: None,
            when: None,
            is_pressing: false,
            outcome: None,
            sentence,
        }
    }

    fn opened_with(self, opening: Opening) -> Self {
        Self { what: sentences::game_in_words(self.board, opening), ..self }
    }

    /// Its sentence, and what to type for it.
    pub(super) fn with_advice(&self) -> String {
        let number = match self.choice {
            Choice::Play(seek) => seek.0,
            Choice::Watch(game) | Choice::Open(game) => game.0,
            Choice::Past(game) => game.0,
            Choice::Bout(number) => number.into(),
            _ => return format!("{}.", self.sentence),
        };
        format!("{}. Type {} {number}.", self.sentence, self.choice.wording().word)
    }
}

impl Dialogue {
    /// Those who wait, and then the games.
    pub(super) fn lobby_rows(&self) -> Vec<ListRow> {
        let notes = &self.club.lobby;
        let seek = |seek: &Seek| {
            let note = notes.seeks.iter().find(|note| note.id == seek.id);
            let opening = note.map(|note| note.opening).unwrap_or_default();
            let who = match note.and_then(|note| note.rating) {
                Some(rating) => format!("{} ({rating})", seek.name),
                None => seek.name.to_string(),
            };
            let sentence = sentences::seek(seek, opening, &who);
            let row = ListRow::new(Choice::Play(seek.id), who, seek.rules, seek.clock, sentence);
            ListRow {
                side: note.map(|note| note.side),
                is_pressing: true,
                ..row.opened_with(opening)
            }
        };
        let game = |game: &Listing| {
            let note = notes.games.iter().find(|(id, ..)| *id == game.id);
            let (clock, opening) =
                note.map(|&(_, clock, opening)| (clock, opening)).unwrap_or_default();
            let who = format!("{} against {}", game.names.x, game.names.o);
            let row = ListRow::new(
                Choice::Watch(game.id),
                who,
                game.rules,
                clock,
                sentences::listing(game),
            );
            ListRow { state: Some(count(game.moves.into(), "move")), ..row.opened_with(opening) }
        };
        // The user's own games are in a list of their own.
        let is_anothers = |game: &&Listing| self.club.games.iter().all(|own| own.room != game.id);
        self.view
            .seeks()
            .map(seek)
            .chain(self.view.games().iter().filter(is_anothers).map(game))
            .collect()
    }

    /// The games of the tournament that is followed, as far as they have been told.
    pub(super) fn bout_rows(&self) -> Vec<ListRow> {
        let Some(attending) = &self.attending else { return Vec::new() };
        let plan = &attending.report.plan;
        let row = |game: &BoutRow| {
            let who = format!("{} against {}", game.names.x, game.names.o);
            let state = standings::verdict(game);
            let sentence = format!("Game {}: {who}, {state}", game.number);
            let row =
                ListRow::new(Choice::Bout(game.number), who, plan.rules, plan.clock, sentence);
            let label = if game.is_live { "Watch" } else { row.label };
            ListRow { label, state: Some(state), is_pressing: game.is_live, ..row }
        };
        attending.results.iter().flat_map(|results| &results.games).map(row).collect()
    }

    pub(super) fn history_scene(&self) -> Option<HistoryScene> {
        let history = self.club.history.as_ref()?;
        let results = history.results.iter().map(|tally| ResultRow {
            board: tally.rules.in_words(),
            opponent: tally.opponent.to_string(),
            won: tally.won,
            drawn: tally.drawn,
            lost: tally.lost,
            sentence: sentences::tally(tally),
        });
        Some(HistoryScene {
            results: results.collect(),
            games: history.games.iter().map(past_row).collect(),
        })
    }
}

pub(super) fn game_row(game: &OwnGame) -> ListRow {
    let (state, outcome) = match game.standing {
        Standing::YourTurn => ("Your turn", None),
        Standing::Awaited => ("Waits for you", None),
        Standing::Asked => ("Waits for your answer", None),
        Standing::Challenged => ("Wants a rematch", None),
        Standing::Unread => ("New message", None),
        Standing::Ended(outcome) => (verdict(outcome), Some(outcome)),
        Standing::TheirTurn => ("Their turn", None),
        Standing::Challenging => ("Rematch offered", None),
        Standing::Invitation => ("Not taken yet", None),
    };
    let when = game.days_left.map(|days| format!("{} left", count(days.into(), "day")));
    let (who, whom) = match &game.opponent {
        Some(name) => (name.to_string(), format!("against {name}")),
        None => ("Your invitation".to_owned(), "an invitation".to_owned()),
    };
    let parts = [Some(whom), Some(game.rules.in_words()), Some(state.to_lowercase()), when.clone()];
    let sentence =
        format!("Game {}: {}", game.room, Vec::from_iter(parts.into_iter().flatten()).join(", "));
    let row = ListRow::new(Choice::Open(game.room), who, game.rules, game.clock, sentence);
    let is_pressing = game.standing.is_pressing();
    let is_rematch = matches!(game.standing, Standing::Challenged | Standing::Challenging);
    ListRow {
        side: Some(game.side).filter(|_| !is_rematch),
        state: Some(state.to_owned()),
        when,
        is_pressing,
        outcome,
        ..row
    }
}

pub(super) fn tournament_row(tournament: &OwnTournament) -> ListRow {
    let OwnTournament { id, word, plan, phase } = tournament;
    let state = match phase {
        Phase::Open => "Tournament, not started",
        Phase::Over => "Tournament, finished",
        _ => "Tournament, under way",
    };
    let sentence = format!("{state}: {}, with the word {word}", plan.title);
    let row = ListRow::new(
        Choice::Tournament(*id),
        plan.title.to_string(),
        plan.rules,
        plan.clock,
        sentence,
    );
    ListRow { state: Some(state.to_owned()), ..row.opened_with(plan.opening) }
}

pub(super) fn past_row(game: &PastGame) -> ListRow {
    let (record, outcome, who) = (&game.record, game.outcome(), game.name(game.you.other()));
    let day = record.started.as_deref().and_then(|time| Some(crate::text::clean(time.get(..10)?)));
    let (state, board) = (verdict(outcome), record.board.in_words());
    let on = day.as_ref().map(|day| format!(", on {day}")).unwrap_or_default();
    let sentence =
        format!("Past game {}: against {who}, {board}, {}{on}", game.id.0, state.to_lowercase());
    let row =
        ListRow::new(Choice::Past(game.id), who.to_string(), record.board, record.clock, sentence);
    ListRow {
        side: Some(game.you),
        state: Some(state.to_owned()),
        when: day,
        outcome: Some(outcome),
        ..row
    }
}

fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "You won",
        Outcome::Drawn => "Drawn",
        Outcome::Lost => "You lost",
        Outcome::CalledOff => "Called off",
        Outcome::Closed => "Closed unfinished",
    }
}
