use super::*;

/// Each line's number, and its position or its error.
fn read(text: &str) -> Vec<String> {
    let show = |line: BatchLine| match line.position {
        Ok(position) => format!("{} {position}", line.number),
        Err(error) => format!("{} {error}", line.number),
    };
    Batch::new(text.as_bytes(), None, None).map(|line| show(line.unwrap())).collect()
}

#[test]
fn headers_comments_and_labels_are_set_aside() {
    for text in [
        "a,b,c,d,e,f,g,h,i,class\n\nx,x,b,b,o,b,x,o,o,positive",
        "% about\n@data\nx,x,b,b,o,b,x,o,o,true",
        "My boards,,,\r\n\"V1\";\"V2\"\r\n1;1;0;0;-1;0;1;-1;-1;0\r\n",
        "# boards\n0,1,2,3,4,5,6,7,8\nx,x,,,o,,x,o,o",
        "# boards\n,x1,x2,x3,x4,x5,x6,x7,x8,x9\n0,x,x,b,b,o,b,x,o,o",
        "\nposition\twinner\tplies\nXX./.O./XOO x 3\tx\t1",
        "\n\nxx..o.xoo,\"easy, this one\"",
        "\n\n1 1 0 0 2 0 1 2 2 1",
        "```\n,,,,,,,,,\nx,x,b,b,o,b,x,o,o,true,seen in class\n,,,,,,,,,\n```",
        "\n\nx,x,b,b,o,b,x,o,o,",
        "\n\n1,1,0,0,2,0,1,2,2,1,",
        "\n\npositive,x,x,b,b,o,b,x,o,o",
        "\n\nXX./.O./XOO # from class",
    ] {
        assert_eq!(read(text), ["3 XX./.O./XOO x 3"], "{text}");
    }
}

#[test]
fn a_last_column_of_marks_needs_a_name() {
    assert_eq!(read("board,to_move\nXX./.O./XOO,o"), ["2 XX./.O./XOO o 3"]);
    assert_eq!(read("board,winner\nXX./.O./XOO,o"), ["2 XX./.O./XOO x 3"]);
    assert!(read("x,x,b,b,o,b,x,o,o,o")[0].contains("could be a cell, the turn, K or a label"));
}

#[test]
fn a_spreadsheets_error_is_no_comment() {
    assert!(read("1,0,0,0,0,0,0,0,0\n#REF!,1,0,0,0,0,0,0,0")[1].starts_with("2 there is no board"));
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let long = "X".repeat(MOST_POSITION_BYTES + 1);
    let text = format!(
        "x,q,b,b,o,b,x,o,o,positive\nhello\n{long}\nXX./.O./XOO o 4\nXX.,.O.,XO\nX../.../..."
    );
    let lines = read(&text);
    let causes = [
        "1 \"q\" in row 1",
        "2 there is no board",
        "3 the text is over",
        "4 no line of 4",
        "5 row 3 has 2",
        "6 X../",
    ];
    assert_eq!(lines.len(), causes.len());
    for (line, cause) in lines.iter().zip(causes) {
        assert!(line.starts_with(cause), "{line}");
    }
}

/// Checks that each text gives one line, which starts as expected.
fn check(cases: &[(&str, &str)]) {
    let is_right = |text: &str, expected: &str| match &read(text)[..] {
        [line] => line.replace('"', "").starts_with(expected),
        _ => false,
    };
    let wrong = cases.iter().filter(|(text, expected)| !is_right(text, expected));
    let wrong: Vec<_> = wrong.map(|(text, _)| format!("{text:?}: {:?}", read(text))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_line_like_a_board_is_never_a_title() {
    check(&[
        ("XX.OO.... positive", "1 XX./OO./... x 3"),
        ("X........ negative", "1 X../.../... o 3"),
        ("XX.,OO.,...,positive", "1 XX./OO./... x 3"),
        ("XQ.OO.... positive", "1 Q in row 1"),
        ("XX. positive", "1 "),
        ("q,,,,o,,,,,positive", "1 q in row 1"),
        ("1,2,3,4,Q,6,7,8,9", "1 Q in row 2"),
        ("<b>x</b>,x,b,o,o,b,b,b,b,positive", "1 "),
        ("a long name for it: 110220000 and more", "1 "),
        ("cross,cross,free,ring,ring,free,free,free,free", "1 there is no board"),
        ("board,label\nhello,there", "2 there is no board"),
    ]);
}

#[test]
fn a_title_is_never_a_board() {
    for title in [
        "Some report,,,,,,,,,",
        "----- Week 2 -----",
        "Exported 2020-01-02, 10:00",
        "Boards of 1/2/2020",
        "board",
        "My game",
    ] {
        check(&[(&format!("{title}\nx,x,b,o,o,b,b,b,b,true"), "2 XX./OO./... x 3")]);
    }
    assert!(read("X../.../...\nTotal,,,,,,,,,")[1].starts_with("2 there is no board"));
}

#[test]
fn a_header_picks_the_columns_by_name() {
    let (x, o) = ("2 XX./OO./... x 3", "2 XX./OO./... o 3");
    check(&[
        ("label,c1,c2,c3,c4,c5,c6,c7,c8,c9\n1,1,1,0,-1,-1,0,0,0,0", x),
        ("partie,c1,c2,c3,c4,c5,c6,c7,c8,c9,wert\n1,1,1,0,-1,-1,0,0,0,0,1", x),
        ("id,TL,TM,TR,ML,MM,MR,BL,BM,BR\n1,1,1,0,-1,-1,0,0,0,0", x),
        ("label,1,2,3,4,5,6,7,8,9\n1,1,1,0,-1,-1,0,0,0,0", x),
        ("a1,a2,a3,b1,b2,b3,c1,c2,c3\nx,o,b,x,o,b,b,b,b", x),
        ("V1,V2,V3,V4,V5,V6,V7,V8,V9,V10\nx,x,b,o,o,b,b,b,b,positive", x),
        ("row1,row2,row3,winner\nXX.,OO.,...,o", x),
        ("c9,c8,c7,c6,c5,c4,c3,c2,c1\nb,b,b,b,o,o,b,x,x", x),
        ("i,h,g,f,e,d,c,b,a,y\nb,b,b,b,o,o,b,x,x,1", x),
        ("BR,BM,BL,class,MR,MM,ML,TR,TM,TL\nb,b,b,1,b,o,o,b,x,x", x),
        ("game,winner\nXX./OO./...,o", x),
        ("label,at,at,at,at,at,at,at,at,at\n1,1,1,0,-1,-1,0,0,0,0", x),
        ("board\twinner\nXX./OO./...\to", x),
        ("puzzle,author,winner\nXX./OO./...,Bo,o", x),
        ("turn,a,b,c,d,e,f,g,h,i\n-1,1,1,0,-1,-1,0,0,0,0", o),
        ("board,turn,winner\nXX./OO./...,o,x", o),
        ("id board turn\n7 XX./OO./... o", o),
        ("board,turn,k\nX.../..../..../....,x,3", "2 X.../..../..../.... x 3"),
        ("a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,k\nx,,,,,,,,,,,,,,,,3", "2 X.../..../..../.... o 3"),
        ("@attribute turn {x,o}\n@attribute board string\n@data\no,XX./OO./...", "4 XX./OO./... o"),
    ]);
}

#[test]
fn columns_that_could_change_the_position_are_refused() {
    check(&[
        ("V1,V2,V3,V4,V5,V6,V7,V8,V9,V10\n1,1,1,0,-1,-1,0,0,0,0", "2 the header does not tell"),
        ("c1,c2,c3,c4,c5,c6,c7,c8,c9\n1,1,1,0,-1,-1,0,0,0,0", "2 the line has 10 columns"),
        ("c1,c2,c3,c4,c5,c6,c7,c8,c9,class\n1,1,0,-1,-1,0,0,0,1", "2 the line has 9 columns"),
        ("board,wer\nXX./OO./...,o", "2 the column with o"),
        (r#"{"board":"XX./OO./...","turn":"q","id":1}"#, "1 q is no side"),
        ("board,turn\nXX./OO./...,5", "2 5 is no side"),
        ("board,turn\nXX./OO./... x,o", "2 the text gives two different values"),
        ("XX./OO./...,o,3", "1 the column with o"),
        ("XX./OO./...,O to move", "1 the column with O to move"),
        ("X.../..../..../....,3", "1 the column with 3"),
        ("My boards\nXX./OO./...,o", "2 the column with o"),
    ]);
}

#[test]
fn a_title_states_the_turn_and_k_of_every_line() {
    assert_eq!(
        read("O to move, K = 3\nXX../OO../..../....\nx,,,,o,,,,,true\nX../.../... x"),
        [
            "2 XX../OO../..../.... o 3",
            "3 X../.O./... o 3",
            "4 the text gives two different values for the turn"
        ]
    );
    check(&[("K = 3\nXX../OO../..../....", "2 XX../OO../..../.... x 3")]);
}

#[test]
fn a_row_of_a_board_is_no_board() {
    check(&[
        ("XX..", "1 4 cells look like one row"),
        ("X,X,.,.", "1 4 cells look like one row"),
        ("XX.", "1 3 cells look like one row"),
        ("XO/..", "1 XO/.. x 2"),
    ]);
}
