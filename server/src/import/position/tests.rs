use proptest::prelude::*;
use serde::Deserialize;
use ttt_protocol::text::draw_position;

use super::*;
use crate::engine::solver::samples::{positions, seeded};

fn read(text: &str) -> String {
    match read_position(text, None, None) {
        Ok(position) => position.to_string(),
        Err(error) => error.to_string().replace('"', ""),
    }
}

/// Checks that each text's position, or error, starts as expected.
fn check<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let wrong = cases.into_iter().filter(|(text, expected)| !read(text).starts_with(expected));
    let wrong: Vec<_> =
        wrong.map(|(text, expected)| format!("{text:?}: {}, not {expected}", read(text))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_catalogue_of_forms_is_read_whatever_surrounds_it() {
    #[derive(Deserialize)]
    struct Form {
        input: String,
        #[serde(alias = "refused_because")]
        rows: String,
    }
    let catalogue = include_str!("../../../fixtures/notation.jsonl").lines();
    let forms = catalogue.map(|line| serde_json::from_str::<Form>(line).unwrap());
    let cases: Vec<(String, String)> = forms
        .flat_map(|Form { input, rows }| {
            let padded = input.lines().map(|line| format!("{line}  \n")).collect();
            // Spaces after a single line of spaces and marks would be more cells.
            let padded = if input.ends_with(' ') || input.contains("| O |X") {
                input.clone()
            } else {
                padded
            };
            [format!("\n\n{input}\n\n"), format!("# 1\n{input}"), padded, input]
                .map(|text| (text, rows.clone()))
        })
        .collect();
    check(cases.iter().map(|(text, rows)| (text.as_str(), rows.as_str())));
}

#[test]
fn their_kin_are_read_too() {
    let forms = [
        "XX. .O. XOO",
        "XX.,.O.,XOO",
        "XX./.O./XOO/",
        "\"XX./.O./XOO\"",
        "XX.\\n.O.\\nXOO",
        "x,x,b;b,o,b;x,o,o",
        "x,x,b,b,o,b,x,o,o,",
        "X|X|_/_|O|_/X|O|O",
        "|XX.|.O.|XOO|",
        "XX34O6XOO",
        "XX9/4O6/XOO",
        "110020122",
        "110 020 122",
        "110/020/122",
        "XX\n O\nXOO",
        "X X  \n  O  \nX O O",
        "XX.\n\n.O.\n\nXOO",
        "    XX.\n    .O.\n    XOO",
        "```\nXX.\n.O.\nXOO\n```",
        "Board\n-----\nXX.\n.O.\nXOO\nWho wins?",
        "Homework (week 2)\nXX.\n.O.\nXOO",
        "Row 1: X X .\nRow 2: . O .\nRow 3: X O O",
        "X X .\n-----\n. O .\n-----\nX O O",
        "X|X| \n-|-|-\n |O| \n-|-|-\nX|O|O",
        "---------\n| X X _ |\n| _ O _ |\n| X O O |\n---------",
        "---------\n| X X   |\n|   O   |\n| X O O |\n---------",
        "+---+---+---+\n| X | X |   |\n+---+---+---+\n|   | O |   |\n+---+---+---+\n| X | O | O |\n+---+---+---+",
        "┌─┬─┬─┐\n│X│X│ │\n├─┼─┼─┤\n│ │O│ │\n├─┼─┼─┤\n│X│O│O│\n└─┴─┴─┘",
        "   |   |\n X | X |\n___|___|___\n   |   |\n   | O |\n___|___|___\n   |   |\n X | O | O\n   |   |",
        "| | | |\n|---|---|---|\n| X | X | |\n| | O | |\n| X | O | O |",
        "|   | a | b | c |\n|:-:|:-:|:-:|:-:|\n| 1 | X | X |   |\n| 2 |   | O |   |\n| 3 | X | O | O |",
        "    A   B   C\n1   X | X |\n   ---+---+---\n2     | O |\n   ---+---+---\n3   X | O | O",
        "3 X X . 3\n2 . O . 2\n1 X O O 1\n  a b c",
        " abc\n1 XX.\n2 .O.\n3 XOO",
        ",0,1,2\n0,X,X,\n1,,O,\n2,X,O,O",
        "left,middle,right\nX,X,\n,O,\nX,O,O",
        ",,,\n,X,X,.\n,.,O,.\n,X,O,O\n,,,",
        "X\tX\n\tO\nX\tO\tO",
        "(1)(1)(0)\n(0)(2)(0)\n(1)(2)(2)",
        "[X][X][ ]\n[ ][O][ ]\n[X][O][O]",
        "board = [\n  ['X', 'X', None],\n  [None, 'O', None],\n  ['X', 'O', 'O'],\n]",
        "[\n \"X\",\n \"X\",\n \"\",\n \"\",\n \"O\",\n \"\",\n \"X\",\n \"O\",\n \"O\"\n]",
        "[['X' 'X' ' ']\n [' ' 'O' ' ']\n ['X' 'O' 'O']]",
        "array([[ 1.,  1.,  0.],\n       [ 0., -1.,  0.],\n       [ 1., -1., -1.]])",
        "[[ 1  1  0]\n [ 0 -1  0]\n [ 1 -1 -1]]",
        "[1 1 0; 0 2 0; 1 2 2]",
        "[1, 1, null, null, 0, null, 1, 0, 0]",
        "{\"board\": [\"XX \", \" O \", \"XOO\"]}",
        "ＸＸ・\n・Ｏ・\nＸＯＯ",
        "✖️✖️3️⃣\n4️⃣⭕6️⃣\n✖️⭕⭕",
    ];
    check(forms.map(|text| (text, "XX./.O./XOO x 3")));
}

#[test]
fn empty_rows_and_oblongs_keep_their_shape() {
    check([
        ("         ", ".../.../... x"),
        ("123456789", ".../.../... x"),
        ("1 2 3\n4 X 6\n7 8 9", ".../.X./... o"),
        ("X../…/..O", "X../.../..O x"),
        ("   \n X \n   ", ".../.X./... o"),
        ("X O\n\nO X", "X.O/.../O.X x"),
        ("X  | O |  X", "X../.O./..X o"),
        ("   | X |\n---+---+---\n   |   |\n---+---+---\n   | O |", ".X./.../.O. x"),
        ("\t\t\n\tX\t\n\t\t", ".../.X./... o"),
        (",,,,X,,,,", ".../.X./... o"),
        ("X O X\nO X O\nO X O", "XOX/OXO/OXO x"),
        ("X--\n---\n-O-\n--X", "X../.../.O./..X o"),
        ("X... .O.. ....", "X.../.O../.... x"),
        ("X,,,\n,O,,\n,,,X", "X.../.O../...X o"),
        ("|X| | |\n| |O| |\n| | | |\n| | | |\n| | | |", "X../.O./.../.../... x"),
        ("0 0 0 0\n1 0 0 0\n2 0 0 0", "..../X.../O... x"),
        ("0 1 2\n1 0 0\n2 0 0", ".XO/X../O.. x"),
        ("1 -1 -1 -1 -1 -1 -1 -1 0", "XOO/OOO/OO. x"),
    ]);
}

#[test]
fn the_turn_and_k_are_taken_from_the_text_unless_given() {
    let forms = [
        "X___/_O__/____/____ o 3",
        "X....O.......... O 3",
        "Position: X.../.O../..../.... o 3",
        "X...\n.O..\n....\n....\no 3",
        "O to move, three in a row\nX...\n.O..\n....\n....",
        "X...\n.O..\n....\n....\nTurn: O\nK = 3",
        "{\"board\": \"X.../.O../..../....\", \"turn\": \"O\", \"k\": 3}",
    ];
    check(forms.map(|text| (text, "X.../.O../..../.... o 3")));
    let overruled = read_position("X../.../... o 9", Some(Mark::X), Some(2));
    assert_eq!(overruled.unwrap().to_string(), "X../.../... x 2");
}

#[test]
fn a_named_field_gives_the_turn_or_is_refused() {
    let object = |board: &str, rest: &str| format!(r#"{{"board":{board},{rest}}}"#);
    let (signed, twos) = ("[[1,1,0],[-1,-1,0],[0,0,0]]", "[[1,1,0],[2,2,0],[0,0,0]]");
    let (letters, o) = ("\"XX./OO./...\"", "XX./OO./... o 3");
    let cases = [
        (object(signed, r#""turn":-1"#), o),
        (object(twos, r#""turn":2"#), o),
        (object(signed, r#""player":"o""#), o),
        (object(letters, r#""currentPlayer":"O""#), o),
        (object(letters, r#""player":"x","to_move":"o""#), o),
        (object(letters, r#""turn":null,"winLength":2"#), "XX./OO./... x 2"),
        (object(signed, r#""turn":2"#), "2 is no side"),
        (object(letters, r#""turn":1"#), "1 is no side"),
        (object(letters, r#""turn":"q""#), "q is no side"),
        (object(letters, r#""k":"many""#), "many is no value for K"),
        ("Player: O\nXX./OO./...".to_owned(), o),
    ];
    check(cases.iter().map(|(text, expected)| (text.as_str(), *expected)));
}

#[test]
fn so_many_in_a_row_is_a_rule_or_a_remark() {
    let cases = [
        ("4x4, 3 in a row, X to move.", "XX../OO../..../.... x 3"),
        ("You need three in a row to win", "XX../OO../..../.... x 3"),
        ("X has 2 in a row", "XX../OO../..../.... x 4"),
        ("Who gets 4 in a row?", "XX../OO../..../.... x 4"),
        ("Block the 2 in a row", "2 in a row could be the rule or a remark"),
    ]
    .map(|(title, expected)| (format!("{title}\nXX..\nOO..\n....\n...."), expected));
    check(cases.iter().map(|(text, expected)| (text.as_str(), *expected)));
}

#[test]
fn a_tie_or_a_slip_is_refused_with_its_cause() {
    check([
        ("X 0 0\n0 0 0\n0 0 0", "0 could be O"),
        ("1-1000000", "0 could be O"),
        ("X O X O\nO X O X\nX O X O", "the spaces could be"),
        ("XX.\n O.\nXOO", "row 2 has 2 cells"),
        ("X X . / . O . / X O O O", "row 3 has 4 cells"),
        ("x x . . o . x o o o", "10 cells make no square"),
        ("XX.\n.O.\nXOO\nX", "row 4 has 1 cells"),
        ("X,,b\nb,O,b\nb,b,b", "row 1 has a blank"),
        ("XOX/OX/XOO", "row 2 has 2 cells"),
        ("X,,,,,,,,,", "10 cells make no square"),
        ("X,X,,\n,O,,\nX,O,O,", "the blank rows or columns at the edge"),
        ("[[Infinity,1,0],[0,2,0],[1,2,2]]", "Infinity,1,0 could be a title"),
        ("x,x,b,b,oo,b,x,o,o", "oo in row 2"),
        ("1,1,0\n(1),(1),0\n0,0,0", "(1) could be 1 or a spreadsheet's -1"),
        ("[[1,1,0],[(1),0,0],[0,0,0]]", "(1) could be"),
        ("XX../OO../..../.... 3", "K needs a turn before it"),
        ("XX..\nOO..\n....\n....\n3", "K needs a turn before it"),
        ("XQ.\n.O.\nXOO", "Q in row 1"),
        ("*../.O./...", "* in row 1"),
        ("X5./.O./...", "5 in row 1"),
        ("1 2 -1 0 0 0 0 0 0", "2 in row 1"),
        ("QWZ\n.O.\nXOO", "QWZ could be a title or a mistyped row"),
        ("XX.\n.O.\nXOO\n\nX..\n...\n...", "there is more than one board"),
        ("XX./.O./XOO\nX../.../...", "there is more than one board"),
        ("X to move\nX../.../...\nO to move", "the text gives two different values for the turn"),
        (&".".repeat(101 * 101), "the board is too large"),
        (&format!("{0}/{0}", ".".repeat(101)), "there is no 101x2 board"),
        (&".".repeat(MOST_POSITION_BYTES + 1), "the text is over 1 MiB"),
    ]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_board_survives_each_way_of_writing_it(position in positions(2..=12, 144)) {
        let rows = position.board().to_string();
        let join = |cell: &str, row: &str| {
            let rows = rows.split('/').map(|cells| cells.chars().map(String::from).collect::<Vec<_>>().join(cell));
            rows.collect::<Vec<_>>().join(row)
        };
        let drawn = draw_position(&position, position.board().cells_of(Mark::X).next()).join("\n");
        for text in [join("", "\n"), join(",", "\n"), join(" | ", "\n"), join("\t", "\n"), drawn] {
            let read = read_position(&text, None, None).map(|read| read.board().to_string());
            prop_assert_eq!(read, Ok(rows.clone()), "{}", text);
        }
    }

    #[test]
    fn what_is_read_from_noise_has_no_mark_that_was_not_typed(
        signs in prop::collection::vec(prop::sample::select("XXOO..  \n\n|/,-+[]\"é\t:".chars().collect::<Vec<_>>()), 0..24),
    ) {
        let text: String = signs.into_iter().collect();
        if let Ok(position) = read_position(&text, None, None) {
            for mark in Mark::ALL {
                prop_assert!(position.board().count(mark) <= text.matches(mark.letter()).count());
            }
        }
    }
}
