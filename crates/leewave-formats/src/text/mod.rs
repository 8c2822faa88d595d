//! Grids in text that announces no format of its own.
//!
//! [`guess`] finds the one [`Reading`] that is plausible beside the user's flags, or refuses with the
//! flags of each. [`parse`] runs a reading strictly, and guesses nothing.

mod drawing;
mod guess;
mod named;
mod parse;
mod split;
mod tokens;

use split::{Separator, Splitter};

use crate::error::Result;
use crate::map::Map;
use crate::settings::Settings;

/// Where the cells of a text are.
#[derive(Clone)]
struct Reading<'a> {
    text: &'a str,
    settings: &'a Settings,
    /// Slices of the text, without the quotes, bars or brackets round them.
    rows: Vec<&'a str>,
    /// The lines that are left out above and below them.
    skipped: [Vec<&'a str>; 2],
    layers: Option<usize>,
    splitter: Splitter,
    cols: usize,
    /// Whether the floor is blank, so that a short row has only lost its spaces.
    pads: bool,
}

pub(crate) fn read(text: &str, settings: &Settings) -> Result<Map> {
    // It follows an emoji, and is no cell of its own.
    const EMOJI_STYLE: char = '\u{fe0f}';
    if text.contains(EMOJI_STYLE) {
        return read(&text.replace(EMOJI_STYLE, ""), settings);
    }
    if settings.letters || settings.kinds {
        let masked = guess::letters::masked(text);
        let reading = guess::reading(&masked, settings).map_err(|doubt| doubt.quoting(text))?;
        return reading.unmasked(text).parse();
    }
    guess::reading(text, settings)?.parse()
}
