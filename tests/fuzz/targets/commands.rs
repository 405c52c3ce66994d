//! Typed lines, as commands and as each notation. The first line may name the board.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ttt_fuzz::{assert_reads_back, assert_safe};
use ttt_protocol::board::{Position, Rules};
use ttt_protocol::text::{Command, Question};
use ttt_protocol::wire::club::PlayerCode;
use ttt_protocol::wire::{Chat, Name, PageUrl, Password, RoomWord, TimeControl, Token};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let rules = text.lines().next().and_then(|line| line.parse().ok()).unwrap_or(Rules::CLASSIC);
    for line in text.lines() {
        match Command::parse(line, rules) {
            Ok(
                Command::Play(cell) | Command::Ask(Question::Row(cell) | Question::Column(cell)),
            ) => {
                assert_eq!(rules.parse_cell(&cell.to_string()), Ok(cell));
            }
            Ok(Command::SetBoard(board) | Command::RematchOn(Some(board), ..)) => {
                assert_eq!(board.playable(), Ok(board));
            }
            Ok(_) => {}
            Err(error) => assert_safe(error),
        }
        read::<Chat>(line);
        read::<Name>(line);
        read::<PageUrl>(line);
        read::<Password>(line);
        read::<PlayerCode>(line);
        read::<Position>(line);
        read::<RoomWord>(line);
        read::<Rules>(line);
        read::<TimeControl>(line);
        read::<Token>(line);
    }
});

fn read<T: Display + FromStr<Err: Display> + PartialEq + Debug>(text: &str) {
    text.parse::<T>().map_or_else(assert_safe, |value| assert_reads_back(&value));
}
