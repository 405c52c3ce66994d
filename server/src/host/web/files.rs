//! The page's files, which are built into the program.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::LazyLock;

use serde_json::json;
use ttt_protocol::Level;
use ttt_protocol::scene::{BOARDS, CLOCKS, OPENINGS, Preset};
use ttt_protocol::wire::{Chat, Name, Password};

/// Lists files of the `web` folder, each as its name and its text.
macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../web/", $name)))),*]
    };
}

/// What a first visit loads.
const FIRST_FILES: &[(&str, &str)] = built_in![
    "index.html",
    "game.css",
    "home.css",
    "icon.svg",
    "style.css",
    "app.js",
    "banners.js",
    "board.js",
    "chat.js",
    "choices.js",
    "connection.js",
    "dialog.js",
    "dom.js",
    "game.js",
    "home.js",
    "invitation.js",
    "keys.js",
    "link.js",
    "memory.js",
    "moves.js",
    "names.js",
    "notices.js",
    "onward.js",
    "places.js",
    "play.js",
    "player.js",
    "presets.js",
    "progress.js",
    "router.js",
    "rows.js",
    "seats.js",
    "shapes.js",
    "sharing.js",
    "sound.js",
    "taps.js",
    "terms.js",
    "waiting.js",
    "wishes.js",
];

/// What is loaded only when it is wanted.
const LATER_FILES: &[(&str, &str)] = built_in![
    "account.js",
    "aside.js",
    "awake.js",
    "between.js",
    "countdown.js",
    "directing.js",
    "flourish.js",
    "graph.js",
    "history.js",
    "host.css",
    "host.html",
    "host.js",
    "ladder.js",
    "manifest.json",
    "miniatures.js",
    "opened.js",
    "organise.js",
    "pass.js",
    "projector.css",
    "projector.js",
    "restore.js",
    "results.js",
    "standings.js",
    "study.css",
    "study.js",
    "tables.css",
    "tables.js",
    "tournament.css",
    "tournament.js",
    "upgrade.js",
    "word.js",
];

/// Names this build of the page. A page that hears another name from its socket reloads itself.
pub(super) static RELEASE: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    (FIRST_FILES, LATER_FILES, env!("CARGO_PKG_VERSION")).hash(&mut hasher);
    format!("{:x}", hasher.finish())
});

/// The boards, openings, clocks and levels that the page offers, as JSON.
static PRESETS: LazyLock<String> = LazyLock::new(|| {
    let preset = |level: &Level| Preset::new(level.name(), level.name(), level.description());
    let levels = Vec::from_iter(Level::ALL.iter().map(preset));
    let limits = json!({"name": Name::MAX, "chat": Chat::MAX, "password": Password::MAX, "file": super::opened::MOST_BYTES});
    json!({"boards": BOARDS, "openings": OPENINGS, "clocks": CLOCKS, "levels": levels, "limits": limits}).to_string()
});

/// The type and text of the file at `path`.
pub(super) fn find(path: &str) -> Option<(&'static str, String)> {
    let wanted = match path {
        "/" => "index.html",
        "/host" => "host.html",
        _ => path.strip_prefix('/')?,
    };
    let text = read(wanted)?;
    let kind = match wanted.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "application/manifest+json",
    };
    Some((kind, text.replace("%RELEASE%", &RELEASE).replace("%PRESETS%", &PRESETS)))
}

/// A debug build reads the folder that `TTT_PAGE_DIR` names, so that an edit shows with no rebuild.
fn read(name: &str) -> Option<String> {
    if let Some(folder) = std::env::var_os("TTT_PAGE_DIR").filter(|_| cfg!(debug_assertions)) {
        return std::fs::read_to_string(Path::new(&folder).join(Path::new(name).file_name()?)).ok();
    }
    let (_, text) = FIRST_FILES.iter().chain(LATER_FILES).find(|(known, _)| *known == name)?;
    Some((*text).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_visit_is_under_120_kb() {
        let bytes: usize = FIRST_FILES.iter().map(|(.., text)| text.len()).sum();
        assert!(bytes < 120_000, "{bytes}");
    }
}
