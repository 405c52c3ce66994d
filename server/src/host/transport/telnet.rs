//! Lines from netcat or telnet, without telnet's commands (RFC 854).
//!
//! No option is ever agreed to, so a telnet client stays in its line mode, with its own echo.

use bytes::{Buf, BytesMut};

const COMMAND: u8 = 255;
const NEGOTIATIONS: std::ops::RangeInclusive<u8> = 251..=254;
const BEGIN_SUBNEGOTIATION: u8 = 250;
const END_SUBNEGOTIATION: u8 = 240;
const INTERRUPT: u8 = 244;
const WONT: u8 = 252;
const DO: u8 = 253;
const TIMING_MARK: u8 = 6;
const BACKSPACES: [u8; 2] = [0x08, 0x7f];

/// The answer to [`Typed::TimingMark`].
pub(super) const TIMING_MARK_ANSWER: [u8; 3] = [COMMAND, WONT, TIMING_MARK];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Typed {
    Line(String),
    Partial,
    TooLong,
    /// Ctrl-C in telnet.
    Interrupt,
    /// Ctrl-Z in telnet, which drops the line so far, and shows nothing until it is answered (RFC 860).
    TimingMark,
}

/// Takes one line of at most `limit` bytes off the front of `input`. It ends with LF, CR LF or CR NUL.
pub(super) fn take_line(input: &mut BytesMut, limit: usize) -> Typed {
    let mut text = Vec::new();
    let mut at = 0;
    while at <= limit {
        at += match input[at..] {
            [b'\n', ..] | [b'\r', b'\n' | 0, ..] => {
                input.advance(at + if input[at] == b'\n' { 1 } else { 2 });
                return Typed::Line(String::from_utf8_lossy(&text).into_owned());
            }
            [COMMAND, INTERRUPT, ..] => return Typed::Interrupt,
            [COMMAND, DO, TIMING_MARK, ..] => {
                input.advance(at + 3);
                return Typed::TimingMark;
            }
            [COMMAND, BEGIN_SUBNEGOTIATION, ref rest @ ..] => {
                match rest.windows(2).position(|pair| pair == [COMMAND, END_SUBNEGOTIATION]) {
                    Some(length) => length + 4,
                    None => break,
                }
            }
            [COMMAND, verb, _, ..] if NEGOTIATIONS.contains(&verb) => 3,
            [COMMAND, verb, ..] if !NEGOTIATIONS.contains(&verb) => 2,
            [] | [b'\r'] | [COMMAND, ..] => break,
            // Windows' telnet sends each key as it is pressed.
            [byte, ..] if BACKSPACES.contains(&byte) => {
                while text.pop().is_some_and(|byte| byte & 0xc0 == 0x80) {}
                1
            }
            // Ctrl-D and its like would stay in the line unseen.
            [byte, ..] if byte.is_ascii_control() && !byte.is_ascii_whitespace() => 1,
            [byte, ..] => {
                text.push(byte);
                1
            }
        };
    }
    if input.len() > limit + 1 { Typed::TooLong } else { Typed::Partial }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn lines_of<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Vec<String> {
        let (mut input, mut lines) = (BytesMut::new(), Vec::new());
        for part in parts {
            input.extend_from_slice(part);
            loop {
                match take_line(&mut input, 100) {
                    Typed::Line(line) => lines.push(line),
                    Typed::TimingMark => {}
                    _ => break,
                }
            }
        }
        lines
    }

    #[test]
    fn commands_and_line_ends_vanish_at_every_split() {
        let bytes = b"\xff\xfd\x03\xff\xfb\x0abot\r\n\xff\xfa\x1f\x00\x0a\xff\xf0b2\r\0\nc\xc3\xa9\x7f3\xff\xf1\n";
        for split in 0..bytes.len() {
            assert_eq!(lines_of([&bytes[..split], &bytes[split..]]), ["bot", "b2", "", "c3"]);
        }
    }

    #[test]
    fn a_control_key_leaves_nothing_in_the_line() {
        assert_eq!(lines_of([&b"\x04b2\r\nsay\ta\x01\0b\xff\xec\x04\r\n"[..]]), ["b2", "say\tab"]);
    }

    #[test]
    fn the_limit_is_exact_and_an_interrupt_is_seen() {
        let take = |bytes: &[u8]| take_line(&mut BytesMut::from(bytes), 4);
        assert_eq!(take(b"abcd\r\n"), Typed::Line("abcd".into()));
        assert_eq!(take(b"abcde\n"), Typed::TooLong);
        assert_eq!(take(b"\xff\xfa without an end"), Typed::TooLong);
        assert_eq!(take(b"ab\xff\xf4"), Typed::Interrupt);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_bytes_give_the_same_lines_however_they_arrive(
            bytes in prop::collection::vec(prop_oneof![any::<u8>(), 240..=255u8, Just(b'\n'), Just(b'\r')], 0..60),
        ) {
            prop_assert_eq!(lines_of(bytes.chunks(1)), lines_of([&bytes[..]]));
        }
    }
}
