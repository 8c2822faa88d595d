//! From bytes to text.

use std::borrow::Cow;

use crate::error::{Result, refuse};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// UTF-8, or failing that Latin-1.
    Bytes,
    Utf16 {
        big_endian: bool,
    },
}

impl Encoding {
    /// The encoding that a file's first bytes show, and the length of its byte order mark.
    pub fn of(head: &[u8]) -> Result<(Self, usize)> {
        Ok(match head {
            [0xEF, 0xBB, 0xBF, ..] => (Self::Bytes, 3),
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
                refuse!("the text is UTF-32; save it as UTF-8")
            }
            [0xFF, 0xFE, ..] => (Self::Utf16 { big_endian: false }, 2),
            [0xFE, 0xFF, ..] => (Self::Utf16 { big_endian: true }, 2),
            [1..128, 0, 1..128, 0, ..] => (Self::Utf16 { big_endian: false }, 0),
            [0, 1..128, 0, 1..128, ..] => (Self::Utf16 { big_endian: true }, 0),
            [b'P', b'K', 3, 4, ..] => {
                refuse!(
                    "this is a zip archive, such as .xlsx or .npz; save the sheet as CSV, or the array as .npy"
                )
            }
            [0x1F, 0x8B, ..] => refuse!("the file is compressed with gzip; unpack it first"),
            [b'%', b'P', b'D', b'F', ..] => refuse!("this is a PDF file; save the page as PNG"),
            [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => {
                refuse!("TIFF is not read; save the picture as PNG")
            }
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
                refuse!("WebP is not read; save the picture as PNG")
            }
            _ => (Self::Bytes, 0),
        })
    }

    /// Decodes bytes that come after the byte order mark.
    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>> {
        let text = match (self, str::from_utf8(bytes)) {
            (Self::Bytes, Ok(text)) => Cow::Borrowed(text),
            (Self::Bytes, Err(_)) => {
                collect(bytes.iter().copied().map(char::from), bytes.len() * 2)?
            }
            (Self::Utf16 { big_endian }, _) => {
                let (pairs, []) = bytes.as_chunks() else {
                    refuse!("the UTF-16 text ends in the middle of a character; is it cut off?");
                };
                let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
                let characters = char::decode_utf16(pairs.iter().copied().map(unit));
                collect(
                    characters.map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER)),
                    pairs.len() * 3,
                )?
            }
        };
        if text.contains('\0') {
            refuse!(
                "the file holds zero bytes, so it is not text, nor any other format that is read here"
            );
        }
        Ok(text)
    }
}

fn collect<'a>(characters: impl Iterator<Item = char>, most_bytes: usize) -> Result<Cow<'a, str>> {
    let mut text = String::new();
    text.try_reserve_exact(most_bytes)?;
    text.extend(characters);
    Ok(Cow::Owned(text))
}

/// A whole file as text whose lines end in LF or CRLF. It is never blank.
pub(crate) fn decode(content: &[u8]) -> Result<Cow<'_, str>> {
    const DOS_END_OF_FILE: &[u8] = b"\x1A";
    let (encoding, mark) = Encoding::of(content)?;
    let bytes = &content[mark..];
    let bytes = bytes
        .strip_suffix(DOS_END_OF_FILE)
        .filter(|_| encoding == Encoding::Bytes)
        .unwrap_or(bytes);
    let text = encoding.decode(bytes)?;
    if text.trim_start().is_empty() {
        refuse!("the file is empty");
    }
    let after = |at: usize| &text.as_bytes()[at + 1..];
    if memchr::memchr_iter(b'\r', text.as_bytes()).all(|at| after(at).starts_with(b"\n")) {
        return Ok(text);
    }
    // A lone CR ends a line on old Macs. CR CR LF is a CRLF that was converted once more.
    let ends_line = |at| !(after(at).starts_with(b"\n") || after(at).starts_with(b"\r\n"));
    let characters = text.char_indices().filter_map(|(at, character)| match character {
        '\r' => ends_line(at).then_some('\n'),
        other => Some(other),
    });
    collect(characters, text.len())
}
