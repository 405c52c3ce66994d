//! What a manager has told the engine with `INFO`.

use std::collections::BTreeMap;
use std::time::Duration;

use ttt_protocol::board::Rules;
use ttt_protocol::text::quote;

use crate::arena::wire::{UNLIMITED_TIME, split_word};
use crate::engine::Bot;

/// A move gets this share of the time left for the match.
const MOVES_TO_GO: u32 = 20;
/// A tenth of each move's time is kept for the answer to reach the manager, and at least this.
const RESERVE: Duration = Duration::from_millis(10);
/// Enough to see a win or a block, for a manager that wants a move at once.
const LEAST_TIME: Duration = Duration::from_millis(1);
/// Memory that the program needs besides its tables.
const OVERHEAD: usize = 8 << 20;
/// The value of `INFO rule` under which a longer line does not win. 0 is freestyle.
const EXACT: i64 = 1;
/// Its other bits, none of which we play.
const VARIANTS: [(i64, &str); 3] = [(2, "continuous"), (4, "renju"), (8, "caro")];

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

    /// Whether a move can be made under these info. A bad value is reported once.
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

    /// How long to think about the next move.
    pub(super) fn thinking_time(&self) -> Duration {
        let millis = |ms: i64| Duration::from_millis(ms.clamp(0, UNLIMITED_TIME).unsigned_abs());
        let turn = self.get("timeout_turn").map_or(Bot::DEFAULT_TIME, millis);
        let time = self.time_left().map_or(turn, |left| turn.min(millis(left) / MOVES_TO_GO));
        time.saturating_sub(RESERVE.max(time / 10)).max(LEAST_TIME)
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

    #[test]
    fn the_tighter_clock_decides() {
        let millis = |lines| info(lines).thinking_time().as_millis();
        assert_eq!(millis(&[]), 900);
        assert_eq!(millis(&["timeout_turn 0"]), 1);
        assert_eq!(millis(&["timeout_turn 5000", "time_left 2147483647"]), 4500);
        assert_eq!(millis(&["timeout_turn 5000", "timeout_match 0", "time_left 0"]), 4500);
        assert_eq!(millis(&["timeout_turn 5000", "timeout_match 20000"]), 900);
        assert_eq!(millis(&["timeout_turn 5000", "timeout_match 20000", "time_left 2000"]), 90);
        assert_eq!(millis(&["time_left -5"]), 1);
    }

    #[test]
    fn the_match_clock_runs_without_being_told() {
        let mut info = info(&["timeout_match 4000"]);
        info.spend(Duration::from_secs(2));
        assert_eq!(info.thinking_time().as_millis(), 90);
        info.new_game();
        assert_eq!(info.thinking_time().as_millis(), 180);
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
