//! What a manager has told the engine with `INFO`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::Duration;

use ttt_protocol::board::Rules;
use ttt_protocol::text::quote;

use crate::arena::wire::{UNLIMITED_TIME, split_word};
use crate::engine::Bot;
use crate::workers::processors;

/// Of the time left for the match, an ordinary move gets one part in this many...
const USUAL_PARTS: u32 = 10;
/// ...and a hard one at most one part in this many.
const MOST_PARTS: u32 = 5;
/// What is set aside from the match's time for each move that the board still has room for.
const PER_LATER_MOVE: Duration = Duration::from_millis(4);
/// A twentieth of each move's time is kept for the answer to reach the manager, and at least this.
const RESERVE: Duration = Duration::from_millis(10);
/// Enough to see a win or a block, for a manager that wants a move at once.
const LEAST_TIME: Duration = Duration::from_millis(1);
/// Memory that the program needs besides its tables.
const OVERHEAD: usize = 8 << 20;
/// The value of `INFO rule` under which a longer line does not win. 0 is freestyle.
const EXACT: i64 = 1;
/// Its other bits, none of which we play.
const VARIANTS: [(i64, &str); 3] = [(2, "continuous"), (4, "renju"), (8, "caro")];

/// How long to think about one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    /// What an ordinary position should take, if time that is saved can be used later.
    pub(super) usual: Option<Duration>,
    pub(super) most: Duration,
}

/// The latest value of each key that matters to us.
#[derive(Debug, Default)]
pub(super) struct Info {
    values: BTreeMap<String, i64>,
    /// A bad value, which is reported at the next move since `INFO` has no answer.
    bad_value: Option<String>,
}

impl Info {
    /// Takes in what follows `INFO`. Unknown keys are ignored.
    pub(super) fn set(&mut self, setting: &str) {
        let (key, value) = split_word(setting);
        let key = key.to_ascii_lowercase();
        let least = match key.as_str() {
            "time_left" => i64::MIN,
            "timeout_turn" | "timeout_match" | "max_memory" | "rule" | "win_length" => 0,
            "thread_num" => 0,
            _ => return,
        };
        match value.parse().ok().filter(|&number| number >= least) {
            Some(number) => _ = self.values.insert(key, number),
            None => {
                self.bad_value =
                    Some(format!("INFO {key} needs a whole number, not {}", quote(value)));
            }
        }
    }

    /// Whether a move can be made under these settings. A bad value is reported once.
    pub(super) fn check(&mut self) -> Result<(), String> {
        if let Some(bad_value) = self.bad_value.take() {
            return Err(bad_value);
        }
        let Some(rule) = self.get("rule").filter(|&rule| rule > EXACT) else { return Ok(()) };
        let variant = VARIANTS.iter().find(|&(bit, _)| rule & bit != 0);
        let name = variant.map_or("unknown", |&(_, name)| name);
        Err(format!(
            "rule {rule} ({name}) is not supported; only 0 (freestyle) and 1 (exactly five) are"
        ))
    }

    /// The rules for a board of this size.
    pub(super) fn rules(&self, width: usize, height: usize) -> Result<Rules, String> {
        let usual = Rules::GOMOKU.k().min(width).min(height);
        let k = self.get("win_length").map_or(usual, |k| k.try_into().unwrap_or(usize::MAX));
        let rules = Rules::new(width, height, k).and_then(Rules::playable);
        Ok(rules.map_err(|error| error.to_string())?.exactly(self.get("rule") == Some(EXACT)))
    }

    /// How long to think about the next move, on a board with so many `empty_cells`.
    pub(super) fn allowance(&self, empty_cells: usize) -> Allowance {
        let millis = |ms: i64| Duration::from_millis(ms.clamp(0, UNLIMITED_TIME).unsigned_abs());
        let turn = self.get("timeout_turn").map_or(Bot::DEFAULT_TIME, millis);
        let set_aside = PER_LATER_MOVE * (empty_cells / 2) as u32;
        let spare = self.time_left().map(|left| millis(left).saturating_sub(set_aside));
        let time = spare.map_or(turn, |spare| turn.min(spare / MOST_PARTS));
        Allowance {
            usual: spare.map(|spare| spare / USUAL_PARTS),
            most: time.saturating_sub(RESERVE.max(time / 20)).max(LEAST_TIME),
        }
    }

    /// How many threads may search: one unless told, and never more than can run at once.
    pub(super) fn threads(&self) -> NonZeroUsize {
        let wanted =
            self.get("thread_num").and_then(|count| NonZeroUsize::new(count.try_into().ok()?));
        wanted.map_or(NonZeroUsize::MIN, |wanted| wanted.min(processors()))
    }

    /// Takes `time` off the match clock, for managers that don't send `time_left`.
    pub(super) fn spend(&mut self, time: Duration) {
        if let Some(left) = self.time_left() {
            let spent = i64::try_from(time.as_millis()).unwrap_or(i64::MAX);
            self.values.insert("time_left".to_owned(), left.saturating_sub(spent));
        }
    }

    /// Gives the next game the whole of `timeout_match`.
    pub(super) fn new_game(&mut self) {
        self.values.remove("time_left");
    }

    /// How many bytes the bot's tables may take, if there is a limit.
    pub(super) fn table_memory(&self) -> Option<usize> {
        let bytes = usize::try_from(self.get("max_memory")?).ok().filter(|&bytes| bytes > 0)?;
        // A table that grows holds its old and its new self for a moment.
        Some(bytes.saturating_sub(OVERHEAD) / 2)
    }

    fn time_left(&self) -> Option<i64> {
        match self.get("timeout_match") {
            Some(0) => None,
            whole => self.get("time_left").or(whole).filter(|&left| left < UNLIMITED_TIME),
        }
    }

    fn get(&self, key: &str) -> Option<i64> {
        self.values.get(key).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn info(lines: &[&str]) -> Info {
        let mut info = Info::default();
        lines.iter().for_each(|line| info.set(line));
        info
    }

    /// The usual and the longest time for the last move of a game.
    fn millis(info: &Info) -> (Option<u128>, u128) {
        let Allowance { usual, most } = info.allowance(1);
        (usual.map(|usual| usual.as_millis()), most.as_millis())
    }

    #[test]
    fn the_tighter_clock_decides() {
        let millis = |lines| millis(&info(lines));
        assert_eq!(millis(&[]), (None, 950));
        assert_eq!(millis(&["timeout_turn 100"]), (None, 90));
        assert_eq!(millis(&["timeout_turn 0"]), (None, 1));
        assert_eq!(millis(&["timeout_turn 5000", "time_left 2147483647"]), (None, 4750));
        assert_eq!(millis(&["timeout_turn 5000", "timeout_match 0", "time_left 0"]), (None, 4750));
        assert_eq!(millis(&["timeout_turn 5000", "timeout_match 8000"]), (Some(800), 1520));
        assert_eq!(millis(&["timeout_match 20000", "time_left 2000"]), (Some(200), 380));
        assert_eq!(millis(&["time_left -5"]), (Some(0), 1));
    }

    #[test]
    fn the_match_clock_runs_without_being_told() {
        let mut info = info(&["timeout_match 4000"]);
        info.spend(Duration::from_secs(2));
        assert_eq!(millis(&info).0, Some(200));
        info.new_game();
        assert_eq!(millis(&info).0, Some(400));
    }

    #[test]
    fn the_clock_outlasts_a_full_board_on_which_every_move_is_hard() {
        let (mut info, delay) = (info(&["timeout_match 2000"]), Duration::from_millis(2));
        for empty_cells in (1..=26 * 26).rev().step_by(2) {
            info.spend(info.allowance(empty_cells).most + delay);
        }
        assert!(info.time_left().unwrap() > 0);
    }

    #[test]
    fn threads_are_one_unless_told_and_at_most_the_cores() {
        assert_eq!(info(&[]).threads().get(), 1);
        assert_eq!(info(&["thread_num 0"]).threads().get(), 1);
        assert_eq!(info(&["THREAD_NUM 100000"]).threads(), processors());
    }

    #[test]
    fn tables_leave_room_for_the_rest() {
        assert_eq!(info(&["max_memory 0"]).table_memory(), None);
        assert_eq!(info(&["max_memory 73400320"]).table_memory(), Some(31 << 20));
    }

    #[test]
    fn k_is_five_or_the_shorter_side_unless_told() {
        assert_eq!(info(&[]).rules(20, 20).unwrap().k(), 5);
        assert_eq!(info(&[]).rules(7, 4).unwrap().k(), 4);
        assert_eq!(info(&["win_length 3"]).rules(7, 4).unwrap().k(), 3);
    }
}
