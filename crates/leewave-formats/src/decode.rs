//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Result, quoted, refuse};

/// The kind of UTF-16 that a file's first bytes show, if any. Files that are no text are named.
fn wide_encoding(head: &[u8]) -> Result<Option<&'static Encoding>> {
    match head {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            refuse!("the text is UTF-32; save it as UTF-8")
        }
        [b'P', b'K', 3, 4, ..] => refuse!(
            "this is a zip archive, such as .xlsx or .npz; save the sheet as CSV, or the array as .npy"
        ),
        [0x1F, 0x8B, ..] => refuse!("the file is compressed with gzip; unpack it first"),
        [b'%', b'P', b'D', b'F', ..] => refuse!("this is a PDF file; save the page as PNG"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            refuse!("WebP is not read; save the picture as PNG")
        }
        [0xFF, 0xFE, ..] | [1..128, 0, 1..128, 0, ..] => Ok(Some(UTF_16LE)),
        [0xFE, 0xFF, ..] | [0, 1..128, 0, 1..128, ..] => Ok(Some(UTF_16BE)),
        _ => Ok(None),
    }
}

/// Other text is UTF-8, or failing that Latin-1.
fn narrow_encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }
}

/// A whole file as text whose lines end in LF or CRLF. It is never blank.
pub(crate) fn text<'a>(content: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>> {
    const DOS_END_OF_FILE: &[u8] = b"\x1A";
    let wide = wide_encoding(content)?;
    let encoding =
        label.map(named).transpose()?.or(wide).unwrap_or_else(|| narrow_encoding(content));
    let bytes = content.strip_suffix(DOS_END_OF_FILE).filter(|_| wide.is_none()).unwrap_or(content);
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed && (label.is_some() || wide.is_some() && bytes.len() % 2 == 1) {
        refuse!("the text is not valid {}; is it cut off, or is --encoding wrong?", used.name());
    }
    if text.contains('\0') {
        refuse!(
            "the file holds zero bytes, so it is not text, nor any other format that is read here"
        );
    }
    if text.trim_start().is_empty() {
        refuse!("the file is empty");
    }
    let after = |at: usize| &text.as_bytes()[at + 1..];
    if memchr::memchr_iter(b'\r', text.as_bytes()).all(|at| after(at).starts_with(b"\n")) {
        return Ok(text);
    }
    // A lone CR ends a line on old Macs. CR CR LF is a CRLF that was converted once more.
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into())
}

/// The encoding that `--encoding` names. Python's spellings, such as `latin-1` and `euc_kr`, differ
/// from the web's in their hyphens.
pub(crate) fn named(label: &str) -> Result<&'static Encoding> {
    let spellings = [label.to_owned(), label.replace('_', "-"), label.replace(['-', '_'], "")];
    match spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes())) {
        Some(encoding) => Ok(encoding),
        None => refuse!(
            "{} is no encoding that is read; give --encoding a name such as cp1251 or shift_jis",
            quoted(label)
        ),
    }
}
