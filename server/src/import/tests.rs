//! The cases are in `server/fixtures/reading`, one a line, in a file for each reader.

use std::path::Path;

use proptest::prelude::*;
use serde::Deserialize;
use ttt_protocol::board::{Game, Mark, Rules};
use ttt_protocol::text::draw_position;

use super::*;
use crate::engine::solver::samples::{positions, seeded};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    text: String,
    /// The name of a file beside the cases, instead of `text`.
    file: Option<String>,
    turn: Option<Mark>,
    k: Option<usize>,
    exact: bool,
    board: Option<Rules>,
    skips_i: bool,
    /// Each position or game in full, or else `! ` and the start of the cause.
    reads: Vec<String>,
    /// The start of each note.
    notes: Vec<String>,
}

/// What each position or game reads as, with its notes.
type Results = Vec<(String, Vec<String>)>;

fn position(bytes: &[u8], given: Given) -> Results {
    vec![show_reading("", read_position(&decode(bytes), given))]
}

fn batch(bytes: &[u8], given: Given) -> Results {
    let show = |(line, reading)| show_reading(&format!("{line}: "), reading);
    read_batch(bytes, given).map(Result::unwrap).map(show).collect()
}

fn games(bytes: &[u8], given: Given) -> Results {
    let show = |saved: Result<SavedGame, ReadError>| match saved.map(SavedGame::main_line) {
        Ok(saved) => (show_game(&saved.game), saved.notes),
        Err(error) => (format!("! {error}"), Vec::new()),
    };
    read_games(&decode(bytes), given).into_iter().map(show).collect()
}

fn openings(bytes: &[u8], given: Given) -> Results {
    match read_openings(&decode(bytes), given.board.unwrap_or(Rules::CLASSIC)) {
        Ok(games) => games.into_iter().map(|it| (show_game(&it.game), it.notes)).collect(),
        Err(error) => vec![(format!("! {error}"), Vec::new())],
    }
}

fn show_reading(place: &str, reading: Result<Reading, ReadError>) -> (String, Vec<String>) {
    match reading {
        Ok(reading) => (format!("{place}{}", reading.position), reading.notes),
        Err(error) => (format!("{place}! {error}"), Vec::new()),
    }
}

/// The board, the moves, and the side to move after them.
fn show_game(game: &Game) -> String {
    let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
    format!("{} {}, {}", game.rules(), moves.join(" "), game.position().turn())
}

/// `text` as each kind of editor saves it. Unmarked UTF-16 holds only ASCII.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let text = text.replace("\r\n", "\n");
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{}", windows.trim_start_matches('\u{FEFF}'));
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let coloured = format!("\x1b[1m{}\x1b[0m", text.trim_start_matches('\u{FEFF}'));
    let mut savings = vec![little(&marked), big(&marked)];
    savings
        .extend(text.is_ascii().then(|| [little(&windows), big(&windows)]).into_iter().flatten());
    savings.extend([text.replace('\n', "\r"), coloured, marked, text].map(String::into_bytes));
    savings
}

fn check(cases: &str, read: fn(&[u8], Given) -> Results) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/reading");
    let load = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let mut wrong = Vec::new();
    for line in load(cases).lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let Case { turn, k, exact, board, skips_i, .. } = case;
        let given = Given { turn, k, exact, board, skips_i };
        let mut results = savings(&case.file.as_deref().map_or(case.text, load)).into_iter();
        let is_wrong = |results: &Results| {
            let (reads, notes): (Vec<_>, Vec<_>) = results.iter().cloned().unzip();
            let fits = |(read, right): (&String, &String)| {
                read == right || right.contains("! ") && read.starts_with(right)
            };
            (reads.len(), notes.concat().len()) != (case.reads.len(), case.notes.len())
                || !reads.iter().zip(&case.reads).all(fits)
                || !notes.concat().iter().zip(&case.notes).all(|(note, it)| note.starts_with(it))
        };
        let fault = results.find_map(|bytes| Some(read(&bytes, given)).filter(is_wrong));
        wrong.extend(fault.map(|results| format!("{line}\n    gave {results:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn positions_are_read_or_refused() {
    check("positions.jsonl", position);
}

#[test]
fn batches_are_read_or_refused() {
    check("batches.jsonl", batch);
}

#[test]
fn games_are_read_or_refused() {
    check("games.jsonl", games);
}

#[test]
fn openings_are_read_or_refused() {
    check("openings.jsonl", openings);
}

#[test]
fn the_catalogue_of_forms_is_read_whatever_surrounds_it() {
    #[derive(Deserialize)]
    struct Form {
        input: String,
        #[serde(alias = "refused_because")]
        rows: String,
    }
    for line in include_str!("../../fixtures/notation.jsonl").lines() {
        let Form { input, rows } = serde_json::from_str(line).unwrap();
        // Spaces after a single line of spaces and marks would be more cells.
        let may_pad = !input.ends_with(' ') && !input.contains("| O |X");
        let padded = may_pad.then(|| input.lines().map(|line| format!("{line}  \n")).collect());
        for text in
            [format!("\n\n{input}\n\n"), format!("# 1\n{input}"), input].into_iter().chain(padded)
        {
            let read = position(text.as_bytes(), Given::default())[0].0.replace('"', "");
            assert!(read.trim_start_matches("! ").starts_with(&rows), "{text:?} gave {read}");
        }
    }
}

#[test]
fn what_is_too_large_is_refused() {
    let first = |results: Results| results[0].0.clone();
    let (long, given) = (".".repeat(MOST_POSITION_BYTES + 1), Given::default());
    assert!(first(position(&long.as_bytes()[..101 * 101], given)).contains("too large"));
    assert!(first(position(long.as_bytes(), given)).contains("over 1 MiB"));
    let lines = batch(format!("{long}{long}\nX../.../...").as_bytes(), given);
    assert!(lines[0].0.contains("over 1 MiB") && lines[1].0 == "2: X../.../... o 3", "{lines:?}");

    let nodes = |count| read_games(&format!("(;GM[4]{})", ";".repeat(count)), Given::default());
    assert!(nodes(2999)[0].is_ok());
    assert!(nodes(100_000)[0].as_ref().is_err_and(|error| error.to_string().contains("nodes")));
}

#[test]
fn sgf_gives_the_players_and_a_result_that_is_not_on_the_board() {
    let saved =
        read_games("(;GM[4]PB[Ada]PW[Bo]RE[W+R];B[hh])", Given::default()).remove(0).unwrap();
    let ended = ttt_protocol::Record::new(&saved.game, "Ada", "Bo").ended(Some(Mark::O), "W+R");
    assert_eq!(saved.record, Some(ended));
}

#[test]
fn sgf_is_decoded_as_it_says() {
    let cases: [(&[u8], _); 4] = [
        (include_bytes!("../../fixtures/reading/accented-names.sgf"), ["Zoé", "Björn"]),
        // The second byte of this sign is a backslash in ASCII.
        (b"(;GM[4]CA[Shift_JIS]PB[\x95\x5c]PW[Bo])", ["表", "Bo"]),
        ("\u{FEFF}(;GM[4]CA[ISO-8859-1]PB[Zoé]PW[Bo])".as_bytes(), ["Zoé", "Bo"]),
        ("(;GM[4]C[CA[latin1]PB[Zoé]PW[Bo])".as_bytes(), ["Zoé", "Bo"]),
    ];
    for (bytes, names) in cases {
        let record =
            read_games(&decode(bytes), Given::default()).remove(0).unwrap().record.unwrap();
        assert_eq!([record.x, record.o], names);
    }
}

const NOISE: &str = "X|O|X|O|.|.| | |\n|\n|/|,|-|_|+|[|]|(|)|\"|é|\t|:|1|2|0|b2|h8|a b c|(;GM[4]|;B[aa]|\
    {\"board\":|}|Piskvorky 9x9|cell,|board,|x,o\n|K = |to move|#|>|\u{2502}";

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_board_survives_each_way_of_writing_it(position in positions(2..=12, 144)) {
        let rows = position.board().to_string();
        let join = |cell: &str| {
            let row = |cells: &str| cells.chars().map(String::from).collect::<Vec<_>>().join(cell);
            rows.split('/').map(row).collect::<Vec<_>>().join("\n")
        };
        let drawn = draw_position(&position, position.board().cells_of(Mark::X).next()).join("\n");
        for text in [join(""), join(","), join(" | "), join("\t"), drawn] {
            let read = read_position(&text, Given::default());
            let read = read.map(|read| read.position.board().to_string());
            prop_assert_eq!(read, Ok(rows.clone()), "{}", text);
        }
    }

    #[test]
    fn noise_gives_no_panic_and_nothing_that_a_terminal_obeys(
        parts in prop::collection::vec(prop::sample::select(NOISE.split('|').collect::<Vec<_>>()), 0..24),
    ) {
        for read in [position, batch, games, openings] {
            for (text, notes) in read(parts.concat().as_bytes(), Given::default()) {
                prop_assert!(!(text + &notes.concat()).contains(char::is_control));
            }
        }
    }

    #[test]
    fn what_is_read_from_noise_has_no_mark_that_was_not_typed(
        signs in prop::collection::vec(prop::sample::select("XXOO..  \n\n|/,-+[]\"é\t:".chars().collect::<Vec<_>>()), 0..24),
    ) {
        let text: String = signs.into_iter().collect();
        if let Ok(Reading { position, .. }) = read_position(&text, Given::default()) {
            for mark in Mark::ALL {
                prop_assert!(position.board().count(mark) <= text.matches(mark.letter()).count());
            }
        }
    }
}
