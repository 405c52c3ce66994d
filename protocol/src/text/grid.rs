//! A board drawn in ASCII, with its coordinates.

use crate::board::{Cell, Mark, Position, Rules};

/// Draws `position`, with the winning cells as `[X]` and otherwise the last move as `(X)`.
pub fn draw_position(position: &Position, last: Option<Cell>) -> Vec<String> {
    let winning = position.winning_cells();
    draw_grid(position.rules(), |cell| {
        let sign = position.board().get(cell).map_or('.', Mark::letter);
        if winning.binary_search(&cell).is_ok() {
            format!("[{sign}]")
        } else if last == Some(cell) {
            format!("({sign})")
        } else {
            format!(" {sign} ")
        }
    })
}

/// Draws a board with `label(cell)` centred in each cell. Every line starts with a space.
pub fn draw_grid(rules: Rules, label: impl FnMut(Cell) -> String) -> Vec<String> {
    let labels: Vec<String> = rules.cells().map(label).collect();
    let names: Vec<String> = rules.cells().take(rules.width()).map(Cell::column_name).collect();
    let width = labels.iter().chain(&names).map(|text| text.chars().count()).max().unwrap_or(1);
    let margin = rules.height().to_string().len();
    let line = |head: &str, cells: &[String]| {
        let cells: String = cells.iter().map(|text| format!("{text:^width$}")).collect();
        format!("  {head:>margin$} {cells}").trim_end().to_owned()
    };
    let rows = labels
        .chunks(rules.width())
        .zip(1..)
        .map(|(cells, row): (_, usize)| line(&row.to_string(), cells));
    [line("", &names)].into_iter().chain(rows).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_move_and_the_winning_line_are_marked() {
        let draw = |text: &str| draw_position(&text.parse().unwrap(), Some(Cell::A1));
        assert_eq!(
            draw("X../.O./..."),
            ["     a  b  c", "  1 (X) .  .", "  2  .  O  .", "  3  .  .  ."]
        );
        assert_eq!(draw("XXX/OO./...")[1], "  1 [X][X][X]");
    }
}
