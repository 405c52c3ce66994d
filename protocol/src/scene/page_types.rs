//! The scene's types for the page's type checker, made from the Rust ones.

use ts_rs::{Config, TS};

use super::*;
use crate::board::Opening;
use crate::study::{Mistake, Sign, SignKind, Step};
use crate::text::{Line, LineKind};
use crate::wire::club::{Order, Phase};

/// `UPDATE_TYPES=1 cargo test page_types` rewrites the file.
#[test]
fn the_committed_file_is_current() {
    let declarations: &[fn(&Config) -> String] = &[
        Scene::decl,
        TableScene::decl,
        StudyScene::decl,
        Branch::decl,
        Sign::decl,
        SignKind::decl,
        SeatScene::decl,
        ClockScene::decl,
        ListRow::decl,
        HistoryScene::decl,
        ResultRow::decl,
        InvitationScene::decl,
        YouScene::decl,
        TournamentScene::decl,
        StandingRow::decl,
        BoardScene::decl,
        ResultsScene::decl,
        LadderScene::decl,
        LadderRow::decl,
        Phase::decl,
        Order::decl,
        Opening::decl,
        ChatLine::decl,
        Outcome::decl,
        Offering::decl,
        Wording::decl,
        Choice::decl,
        Group::decl,
        Confirmation::decl,
        Preset::decl,
        Step::decl,
        Mistake::decl,
        Line::decl,
        LineKind::decl,
    ];
    let config = Config::new().with_large_int("number");
    let head =
        "// Made by protocol/src/scene/page_types.rs. Do not edit.\n\ntype Mark = \"x\" | \"o\";\n";
    let types = String::from_iter(declarations.iter().map(|it| format!("\n{}\n", it(&config))));
    let (path, text) = ("../server/web/scene.d.ts", format!("{head}{types}").replace(" \n", "\n"));
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "run this with UPDATE_TYPES=1");
}
