//! The socket's and the host page's types for the page's type checker, made from the Rust ones.

use ts_rs::{Config, TS};

use super::host_page::HostPicture;
use super::message::{Goal, NewGame, PageMessage, Purpose, TournamentVisit};
use super::picture::{Download, KeptCode, Picture, SharedLink, SignIn, StudyLinks};
use crate::hall::{CallerKind, Counts, HostOrder, PersonRow, Receipt, Subject, TournamentRow};
use crate::host::admission::Newcomers;

/// `UPDATE_TYPES=1 cargo test page_types` rewrites the file.
#[test]
fn the_committed_file_is_current() {
    let declarations: &[fn(&Config) -> String] = &[
        Picture::decl,
        StudyLinks::decl,
        SharedLink::decl,
        KeptCode::decl,
        SignIn::decl,
        Download::decl,
        PageMessage::decl,
        NewGame::decl,
        Goal::decl,
        TournamentVisit::decl,
        Purpose::decl,
        TournamentRow::decl,
        HostPicture::decl,
        Newcomers::decl,
        Counts::decl,
        PersonRow::decl,
        Subject::decl,
        Receipt::decl,
        CallerKind::decl,
        HostOrder::decl,
    ];
    let config = Config::new().with_large_int("number");
    let head =
        "// Made by server/src/host/web/page_types.rs. Do not edit.\n\ntype Bookmark = object;\n";
    let types = String::from_iter(declarations.iter().map(|it| format!("\n{}\n", it(&config))));
    let (path, text) = ("web/types.d.ts", format!("{head}{types}").replace(" \n", "\n"));
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "run this with UPDATE_TYPES=1");
}
