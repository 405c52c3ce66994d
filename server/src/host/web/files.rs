//! The page's files, which are built into the program.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use ttt_protocol::Level;
use ttt_protocol::scene::{BOARDS, CLOCKS, Preset};

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Each file's path, type and text.
const FILES: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("../../../web/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("../../../web/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../../../web/icon.svg")),
    ("/app.js", SCRIPT, include_str!("../../../web/app.js")),
    ("/board.js", SCRIPT, include_str!("../../../web/board.js")),
    ("/dom.js", SCRIPT, include_str!("../../../web/dom.js")),
    ("/game.js", SCRIPT, include_str!("../../../web/game.js")),
    ("/link.js", SCRIPT, include_str!("../../../web/link.js")),
    ("/memory.js", SCRIPT, include_str!("../../../web/memory.js")),
];

const HOST_FILES: &[(&str, &str, &str)] = &[
    ("/host", HTML, include_str!("../../../web/host.html")),
    ("/host.js", SCRIPT, include_str!("../../../web/host.js")),
];

/// Names this build of the page. A page that hears another name from its socket reloads itself.
pub(super) static RELEASE: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    (FILES, env!("CARGO_PKG_VERSION")).hash(&mut hasher);
    format!("{:x}", hasher.finish())
});

/// The boards, clocks and levels that the page offers, as JSON.
static PRESETS: LazyLock<String> = LazyLock::new(|| {
    let preset = |level: &Level| Preset {
        value: level.name(),
        name: level.name(),
        description: level.description(),
    };
    let levels = Vec::from_iter(Level::ALL.iter().map(preset));
    serde_json::json!({"boards": BOARDS, "clocks": CLOCKS, "levels": levels}).to_string()
});

/// The type and text of the file at `path`.
pub(super) fn find(path: &str) -> Option<(&'static str, String)> {
    let &(_, kind, text) = FILES.iter().chain(HOST_FILES).find(|(name, ..)| *name == path)?;
    Some((kind, text.replace("%RELEASE%", &RELEASE).replace("%PRESETS%", &PRESETS)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_under_120_kb() {
        let bytes: usize = FILES.iter().map(|(.., text)| text.len()).sum();
        assert!(bytes < 120_000, "{bytes}");
    }
}
