//! The marks of many bots, side by side.

use std::io::{self, Write};
use std::iter::once;

use ttt_protocol::text::align;

use super::Report;
use crate::arena::Fault;
use crate::arena::table::write_csv;

/// A table with a row for each report, and a key to it.
pub fn class_table(reports: &[Report]) -> Vec<String> {
    let Some(first) = reports.first() else { return Vec::new() };
    let headings =
        ["Bot", "Result", "Mark", "Slow", "Thrown", "Illegal", "Unanswered", "Not asked"];
    let row = |report: &Report| {
        let Report { mark, positions, slow, thrown, illegal, unanswered, .. } = report;
        let start = [report.player.clone(), report.result(), format!("{mark}/{positions}")];
        let counts = [slow, thrown, illegal, unanswered, &report.not_asked()].map(usize::to_string);
        start.into_iter().chain(counts).collect()
    };
    let rows = once(headings.map(String::from).to_vec()).chain(reports.iter().map(row));
    let faults = reports.iter().filter_map(|report| {
        Some(format!("{} {}", report.player, report.faults().next()?.summary()))
    });
    let key = [
        "The mark counts the positions in which the move was legal and kept the result.",
        "Check one bot alone to see the boards on which it goes wrong.",
    ];
    let paragraphs = [
        vec![first.scope()],
        faults.chain(reports.iter().find_map(Report::advice)).collect(),
        key.map(String::from).to_vec(),
        align(&rows.collect::<Vec<_>>(), &[0, 1]),
    ];
    Vec::from_iter(paragraphs.into_iter().filter(|lines| !lines.is_empty())).join(&String::new())
}

/// Writes a header, and a row for each report.
pub fn write_class_csv(reports: &[Report], output: impl Write) -> io::Result<()> {
    let header =
        "name result mark positions right slow unproved thrown illegal unanswered not_asked fault";
    let row = |report: &Report| {
        let Report { mark, positions, right, slow, unproved, thrown, illegal, unanswered, .. } =
            *report;
        let not_asked = report.not_asked();
        let counts =
            [mark, positions, right, slow, unproved, thrown, illegal, unanswered, not_asked];
        let fault = report.faults().next().map(Fault::summary).unwrap_or_default();
        let fields = once(report.result()).chain(counts.map(|count| count.to_string()));
        (report.player.clone(), fields.chain([fault]).collect())
    };
    write_csv(output, header, reports.iter().map(row))
}
