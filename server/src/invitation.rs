//! The parts of an invitation: a link, its QR code, and arguments that can be pasted into any shell.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use qrcode::render::unicode::Dense1x2;
use qrcode::render::{Pixel, Renderer};
use qrcode::{EcLevel, QrCode};
use ttt_protocol::wire::RoomWord;
use ttt_protocol::wire::club::PlayerCode;

use crate::tls::Fingerprint;

/// The blank modules round a QR code. The standard's four would not let a link of 78 bytes fit 24 rows.
const QR_MARGIN: u32 = 2;

/// The link into a room. The word is in the fragment, which a browser sends to no server or proxy.
pub fn room_link(page: &str, word: &RoomWord) -> String {
    link(page, "room", word)
}

/// The link into a tournament.
pub fn tournament_link(page: &str, word: &RoomWord) -> String {
    link(page, "tournament", word)
}

/// The link that shows a tournament on a projector.
pub fn projector_link(page: &str, word: &RoomWord) -> String {
    link(page, "projector", word)
}

fn link(page: &str, screen: &str, word: &RoomWord) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');
    format!("{page}#{screen}={}", utf8_percent_encode(&word.to_string(), ESCAPED))
}

/// The link that signs a browser in as the player with `code`.
pub fn sign_in_link(page: &str, code: &PlayerCode) -> String {
    format!("{page}#signin={code}")
}

/// The QR code of `link` in half blocks, to be shown black on white. It is empty if the link is too long.
pub fn qr_blocks(link: &str) -> String {
    qr::<Dense1x2>(link)
}

/// The same, to be printed on a terminal of any colours.
pub fn qr_for_terminal(link: &str) -> Vec<String> {
    qr_blocks(link).lines().map(|row| format!("  \x1b[38;5;16;48;5;231m{row}\x1b[0m")).collect()
}

pub(crate) fn qr<P: Pixel<Image = String>>(link: &str) -> String {
    // A longer one would be slow to make, and too fine to scan.
    const MOST_BYTES: usize = 300;
    let code =
        (link.len() <= MOST_BYTES).then(|| QrCode::with_error_correction_level(link, EcLevel::L));
    code.and_then(Result::ok)
        .map(|code| Renderer::<P>::new(&code.to_colors(), code.width(), QR_MARGIN).build())
        .unwrap_or_default()
}

/// `text` as one argument in bash, zsh, PowerShell and cmd alike. Double quotes are all that they
/// share, so there is no such spelling for text that one of them would expand inside those.
pub fn shell_argument(text: &str) -> Option<String> {
    if text.starts_with('-') || text.contains(['"', '$', '`', '\\', '!', '%', '“', '”', '„'])
    {
        None
    } else if text.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c)) {
        Some(text.to_owned())
    } else {
        Some(format!("\"{text}\""))
    }
}

/// The command that connects to `address`, and only to the server with `key`.
pub fn client_command(address: impl ToString, key: Option<Fingerprint>) -> String {
    let key = key.map(|key| format!(" --key {key}")).unwrap_or_default();
    let address = address.to_string();
    // Only an IPv6 zone has no spelling, and its lone % is harmless.
    format!(
        "ttt-client {}{key}",
        shell_argument(&address).unwrap_or_else(|| format!("\"{address}\""))
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_stays_one_word_in_a_link() {
        assert_eq!(
            room_link("http://a/", &"é &-".parse().unwrap()),
            "http://a/#room=%C3%A9%20%26-"
        );
    }
}
