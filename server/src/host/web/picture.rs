//! What the page is sent: the scene, and what it is told only once. None of it is promised beyond
//! one release.

use serde::Serialize;
use ttt_protocol::Record;
use ttt_protocol::scene::Scene;
use ttt_protocol::study::Progress;
use ttt_protocol::text::Line;
use ttt_protocol::wire::club::{PastId, PlayerCode};

use super::message::Bookmark;
use crate::invitation;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Picture {
    /// Names the build of the page that can draw this.
    pub(super) release: &'static str,
    #[cfg_attr(test, ts(type = "Scene"))]
    pub(super) scene: Scene,
    /// Once the scene's table is over.
    pub(super) links: Option<StudyLinks>,
    #[serde(flatten)]
    pub(super) news: PageNews,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StudyLinks {
    /// The fragment that opens the game, with its `#`.
    pub(super) game: String,
    /// The whole link that opens the line that is followed, at the move that is shown.
    pub(super) line: String,
}

/// What has happened since the last picture.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct PageNews {
    /// Notices, refusals and the like.
    #[cfg_attr(test, ts(type = "Line[]"))]
    pub(super) lines: Vec<Line>,
    /// Whether to chime.
    pub(super) rings: bool,
    /// How to return to the place that has just been entered.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "Bookmark", optional))]
    pub(super) bookmark: Option<Box<Bookmark>>,
    /// The link into the room that is waited at, or the tournament that has just been reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) invitation: Option<SharedLink>,
    /// A request was refused for want of the right password. This is the question to ask.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) password: Option<String>,
    /// The server is closing the socket for this cause, and the page should not open another unasked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) goodbye: Option<String>,
    /// The server is stopping, and may be back.
    pub(super) is_stopping: bool,
    /// The sign-in code to keep from now on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) code: Option<KeptCode>,
    /// The code that the page keeps is of no more use, so it should forget it.
    pub(super) is_signed_out: bool,
    /// The code to show, and the link that signs another device in with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sign_in: Option<SignIn>,
    /// The name that was asked for is another's. This one is free.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) free_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) download: Option<Download>,
    /// Whether the scene is the first of a text that was to be read.
    pub(super) has_read: bool,
    /// CSV, to be saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sheet: Option<String>,
    /// The game as SGF, with its branches and comments, to be saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sgf: Option<String>,
    /// The progress at puzzles, to keep from now on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "object", optional))]
    pub(super) progress: Option<Progress>,
    /// The game, to be saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "object", optional))]
    pub(super) record: Option<Box<Record>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct KeptCode {
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) code: PlayerCode,
    /// Whether it replaces the old one only once the page, having kept it, signs in with it.
    pub(super) is_spare: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SignIn {
    code: String,
    #[serde(flatten)]
    link: SharedLink,
}

/// Some finished games, newest first.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Download {
    #[cfg_attr(test, ts(type = "object[]"))]
    pub(super) records: Vec<Record>,
    /// What asks for the next ones.
    #[cfg_attr(test, ts(type = "number | null"))]
    pub(super) older: Option<PastId>,
}

impl SignIn {
    pub(super) fn new(page: &str, code: &PlayerCode) -> Self {
        Self { code: code.to_string(), link: SharedLink::new(invitation::sign_in_link(page, code)) }
    }
}

/// A link to pass to another device.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SharedLink {
    link: String,
    /// Its QR code as rows of modules, with a space for each light one.
    qr: String,
}

impl SharedLink {
    pub(super) fn new(link: String) -> Self {
        Self { qr: invitation::qr::<char>(&link), link }
    }
}
