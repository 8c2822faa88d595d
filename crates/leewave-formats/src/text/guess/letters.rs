//! Letters that are pins or kinds of ground, and so say nothing of how a grid is written.

use super::looks::has_word;
use crate::lines::{self, width};
use crate::text::Reading;

/// The text with each pin as the mark `S`, so that a row such as `ABC..` is not taken for a title.
/// Every byte keeps its place.
pub(crate) fn masked(text: &str) -> String {
    let mut widths = std::collections::HashMap::<usize, usize>::new();
    lines::of(text).for_each(|line| *widths.entry(width(line.trim_end())).or_default() += 1);
    let mask = |line: &str| {
        let bare = line.trim_end();
        let has_ground =
            bare.trim_start_matches("# ").trim_end_matches('.').contains(['.', '#', '█']);
        let is_title = has_word(line)
            && (bare.trim_start().contains(' ') && !has_ground
                || widths.len() > 1 && widths.get(&width(bare)) == Some(&1) && !has_ground);
        // In a table, only a letter that stands alone is a pin.
        let is_table = line.contains([',', ';', '\t']);
        let is_plain = |at: usize| !line.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
        let is_pin = |at: usize| {
            !is_title && (!is_table || is_plain(at.wrapping_sub(1)) && is_plain(at + 1))
        };
        let symbol = |(at, symbol): (usize, char)| {
            if symbol.is_ascii_alphabetic() && is_pin(at) { 'S' } else { symbol }
        };
        line.char_indices().map(symbol).collect::<String>()
    };
    text.split_inclusive('\n').map(mask).collect()
}

impl<'a> Reading<'a> {
    /// The same reading of the text that was masked.
    pub(crate) fn unmasked(self, text: &'a str) -> Self {
        let original = |part: &str| &text[lines::offset(self.text, part)..][..part.len()];
        let all = |parts: &[&str]| Vec::from_iter(parts.iter().map(|part| original(part)));
        Self {
            text,
            rows: all(&self.rows),
            skipped: self.skipped.each_ref().map(|lines| all(lines)),
            ..self
        }
    }
}
