//! Results as CSV, in which names stay text.

use csv::{QuoteStyle, WriterBuilder};
use ttt_protocol::board::Rules;
use ttt_protocol::text::standings;
use ttt_protocol::wire::club::{Placing, Rung};

/// A spreadsheet takes a cell that starts with one of these for a formula, even in quotation marks.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub(crate) fn standings(placings: &[Placing]) -> String {
    let row = |it: &Placing| {
        let counts = [it.played(), it.won.into(), it.drawn.into(), it.lost.into()]
            .map(|count| count.to_string());
        [it.rank.to_string(), as_text(it.name.as_str()), it.points().to_string()]
            .into_iter()
            .chain(counts)
            .chain([standings::tie_break(it).to_string()])
            .collect()
    };
    "rank,name,points,played,won,drawn,lost,tie_break\n".to_owned()
        + &rows(placings.iter().map(row))
}

pub(crate) fn ladders(ladders: impl IntoIterator<Item = (Rules, Vec<Rung>)>) -> String {
    let row = |rules: Rules, it: Rung| {
        let rank = it.rank.map(|rank| rank.to_string()).unwrap_or_default();
        let name = as_text(it.name.as_str());
        let counts = [it.deviation, it.won + it.drawn + it.lost, it.won, it.drawn, it.lost]
            .map(|count| count.to_string());
        [rules.to_string(), rank, name, it.rating.value.to_string()]
            .into_iter()
            .chain(counts)
            .collect()
    };
    let all = ladders
        .into_iter()
        .flat_map(|(rules, rungs)| rungs.into_iter().map(move |it| row(rules, it)));
    "board,rank,name,rating,deviation,played,won,drawn,lost\n".to_owned() + &rows(all)
}

/// `name` in a form that no spreadsheet runs.
pub(crate) fn as_text(name: &str) -> String {
    format!("{}{name}", if name.trim_start().starts_with(FORMULA_STARTS) { "'" } else { "" })
}

/// Text is always quoted, since in some countries a spreadsheet splits at semicolons too.
pub(crate) fn rows(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut csv = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .flexible(true)
        .from_writer(Vec::new());
    // Writing to memory cannot fail.
    rows.into_iter().for_each(|row| drop(csv.write_record(row)));
    csv.into_inner().ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
}
