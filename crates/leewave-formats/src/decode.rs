//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use leewave::say;

use crate::error::{Error, Result, quoted, refuse, setting};

pub(crate) fn named(label: &str) -> Result<&'static Encoding> {
    // Python's spellings, such as `latin-1` and `euc_kr`, differ from the web's in their hyphens.
    let spellings = [label.to_owned(), label.replace('_', "-"), label.replace(['-', '_'], "")];
    match spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes())) {
        Some(encoding) => Ok(encoding),
        None => refuse!(say![
            quoted(label),
            " is no encoding that is read; give ",
            setting("encoding"),
            " a name such as cp1251 or shift_jis"
        ]),
    }
}

/// A whole file as text whose lines end in LF or CRLF. It is never blank. Bytes that are no text in
/// the encoding become U+FFFD, which [`check`] refuses where it matters.
pub(crate) fn text<'a>(content: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>> {
    const DOS_END_OF_FILE: char = '\x1a';
    let (text, ..) = label.map_or(Ok(UTF_8), named)?.decode(content);
    if text.contains('\0') {
        refuse!(say![
            "the file holds zero bytes, so it is not text, ",
            "nor any other format that is read here; if it is text, save it as UTF-8, ",
            "or give ",
            setting("encoding").with("utf-16le"),
            " or utf-16be"
        ]);
    }
    if text.trim_start().is_empty() {
        refuse!("the file is empty");
    }
    let after = |at: usize| &text.as_bytes()[at + 1..];
    let is_plain =
        memchr::memchr_iter(b'\r', text.as_bytes()).all(|at| after(at).starts_with(b"\n"));
    if is_plain && !text.ends_with(DOS_END_OF_FILE) {
        return Ok(text);
    }
    // A lone CR ends a line on old Macs. CR CR LF is a CRLF that was converted once more.
    let text = text.trim_end_matches(DOS_END_OF_FILE);
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into())
}

/// Refuses cells, a `part` of the text, that hold a byte which was not decoded.
pub(crate) fn check(text: &str, part: &str) -> Result<()> {
    let Some(at) = part.find(char::REPLACEMENT_CHARACTER) else { return Ok(()) };
    let message = say![
        "this byte is no text in the encoding, which is UTF-8 unless ",
        setting("encoding"),
        " names another, such as latin1, cp1251 or shift_jis"
    ];
    Err(Error::invalid(message).at(text, &part[at..]))
}
