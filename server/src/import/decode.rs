//! Bytes to text, however an editor saved them.

use std::io::{self, BufRead, Bytes};

/// `bytes` as text with `\n` line ends and no byte order mark. It may be UTF-8 or UTF-16 of either
/// byte order; what is neither becomes U+FFFD, which no reader takes for a mark.
pub fn decode(bytes: &[u8]) -> String {
    Encoding::of(bytes).decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    /// With the way from two bytes to a unit.
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// Goes by the byte order mark, or else by the zero half of a first character in ASCII.
    fn of(start: &[u8]) -> Self {
        match start {
            [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => Self::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Utf8,
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        let mut text = match self {
            Self::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Self::Utf16(unit) => {
                let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
                String::from_utf16_lossy(&units)
            }
        };
        text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
        text
    }
}

/// The lines of a stream, each decoded as soon as it ends. One that is too long is `None`, as soon
/// as that is known.
pub(super) struct Lines<R> {
    /// `None` after the end, or an error.
    bytes: Option<Bytes<R>>,
    most_bytes: usize,
    /// Known once two bytes have come.
    encoding: Option<Encoding>,
    /// Bytes that were read to learn the encoding, the last first.
    unread: Vec<u8>,
    after_return: bool,
    in_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(reader: R, most_bytes: usize) -> Self {
        let bytes = Some(reader.bytes());
        Self {
            bytes,
            most_bytes,
            encoding: None,
            unread: Vec::new(),
            after_return: false,
            in_long_line: false,
        }
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        if let Some(byte) = self.unread.pop() {
            return Ok(Some(byte));
        }
        let byte = self.bytes.as_mut().and_then(Iterator::next).transpose();
        if !matches!(byte, Ok(Some(_))) {
            self.bytes = None;
        }
        byte
    }

    fn encoding(&mut self) -> io::Result<Encoding> {
        if let Some(encoding) = self.encoding {
            return Ok(encoding);
        }
        let start: Vec<u8> = [self.byte()?, self.byte()?].into_iter().flatten().collect();
        self.unread.extend(start.iter().rev());
        Ok(*self.encoding.insert(Encoding::of(&start)))
    }

    fn line(&mut self) -> io::Result<Option<Option<String>>> {
        let encoding = self.encoding()?;
        let mut line = Vec::new();
        while let Some(first) = self.byte()? {
            let (unit, second) = match encoding {
                Encoding::Utf8 => (u16::from(first), None),
                Encoding::Utf16(unit) => {
                    let second = self.byte()?;
                    (unit([first, second.unwrap_or(0xFF)]), second)
                }
            };
            let after_return = std::mem::replace(&mut self.after_return, unit == u16::from(b'\r'));
            match u8::try_from(unit) {
                Ok(b'\n') if after_return => {}
                Ok(b'\n' | b'\r') if self.in_long_line => self.in_long_line = false,
                Ok(b'\n' | b'\r') => return Ok(Some(Some(encoding.decode(&line)))),
                _ if self.in_long_line => {}
                _ if line.len() >= self.most_bytes => {
                    self.in_long_line = true;
                    return Ok(Some(None));
                }
                _ => {
                    line.push(first);
                    line.extend(second);
                }
            }
        }
        Ok((!line.is_empty()).then(|| Some(encoding.decode(&line))))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Option<String>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        for bom in ["", "\u{FEFF}"] {
            for end in ["\n", "\r\n", "\r"] {
                let text = format!("{bom}X⭕{end}{end}Ċ.");
                let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [little, big, text.into_bytes()] {
                    assert_eq!(decode(&bytes), "X⭕\n\nĊ.");
                    let lines: Vec<_> =
                        Lines::new(&bytes[..], 99).map(|line| line.unwrap().unwrap()).collect();
                    assert_eq!(lines, ["X⭕", "", "Ċ."]);
                }
            }
        }
    }
}
