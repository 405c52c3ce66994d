//! What the page is sent: the scene, and what it is told only once. None of it is promised beyond
//! one release.

use serde::Serialize;
use ttt_protocol::Record;
use ttt_protocol::scene::Scene;
use ttt_protocol::text::Line;

use super::message::Bookmark;
use crate::invitation;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Picture {
    /// Names the build of the page that can draw this.
    pub(super) release: &'static str,
    #[cfg_attr(test, ts(type = "Scene"))]
    pub(super) scene: Scene,
    #[serde(flatten)]
    pub(super) news: PageNews,
}

/// What has happened since the last picture.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct PageNews {
    /// Chat, notices, refusals and the like.
    #[cfg_attr(test, ts(type = "Line[]"))]
    pub(super) lines: Vec<Line>,
    /// Whether to chime.
    pub(super) rings: bool,
    /// How to return to the place that has just been entered.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "Bookmark", optional))]
    pub(super) bookmark: Option<Box<Bookmark>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) invitation: Option<Box<SharedLink>>,
    /// A request was refused for want of the right password. This is the question to ask.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) password: Option<String>,
    /// The server is closing the socket for this cause, and the page should not open another unasked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) goodbye: Option<String>,
    /// The game, to be saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "object", optional))]
    pub(super) record: Option<Box<Record>>,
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
    pub(super) fn new(link: String) -> Box<Self> {
        Box::new(Self { qr: invitation::qr::<char>(&link), link })
    }
}
