//! A scene as characters: a few for each cell where they fit, else two blocks to a character.

use anstyle::Style;
use leewave::Cell;

use crate::error::Result;
use crate::ink::{Ink, Ramp};
use crate::raster::{Raster, Window};
use crate::scene::{Now, Scene};
use crate::text::{Glyph, Terminal, Text};
use crate::view::{Layout, View};

/// A block's ink, and the sign of the path or mark on it.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub ink: Ink,
    pub sign: Option<char>,
}

impl Scene<'_> {
    /// The whole scene, as large as fits.
    pub fn text(&self, terminal: &Terminal) -> Result<Text> {
        self.text_in(&self.view(terminal))
    }

    /// The part of the scene that `view` shows.
    pub fn text_in(&self, view: &View) -> Result<Text> {
        if view.size != self.size() {
            let count = |(rows, cols)| rows * cols;
            let (expected, found) = (count(self.size()), count(view.size));
            return Err(leewave::Error::WrongLength { expected, found }.into());
        }
        let (now, window, terminal) = (self.now()?, view.window(), &view.terminal);
        Text::check_room(window.rows * window.cols * view.layout.glyphs())?;
        let mut spots = self.spots(window, &now, terminal);
        if let Some(at) = view.cursor.and_then(|cell| window.index(cell)) {
            let on_wall = spots[at].ink == Ink::WALL;
            let sign = spots[at].sign.filter(|_| terminal.has_color());
            let sign = sign.unwrap_or(if on_wall { 'X' } else { '+' });
            spots[at] = Spot { ink: Ink::CURSOR, sign: Some(sign) };
        }
        let Layout::Cells { lines, width, labelled } = view.layout else {
            return Ok(in_halves(&spots, window.cols, terminal));
        };
        let mut text = Text::default();
        for line in 0..window.rows * lines {
            let (row, is_middle) = (line / lines, line % lines == (lines - 1) / 2);
            text.new_line();
            for (col, &spot) in spots[row * window.cols..][..window.cols].iter().enumerate() {
                let label = labelled.then(|| self.label(window.corner(row, col), &now));
                let Some(words) = cell_words(spot, label, width, terminal) else {
                    text.put(terminal.wall(), width);
                    continue;
                };
                let words = match lines {
                    1 => words,
                    _ if is_middle => words.split_whitespace().collect::<Vec<_>>().join(" "),
                    _ => String::new(),
                };
                text.write(&format!("{words:^width$}"), terminal.on(spot.ink));
            }
        }
        Ok(text)
    }

    /// One line that says which values the heat stands for; no line where there is no heat, or
    /// where the view shows the values themselves.
    pub fn legend(&self, view: &View) -> Text {
        let (mut text, terminal) = (Text::default(), &view.terminal);
        let labelled = matches!(view.layout, Layout::Cells { labelled: true, .. });
        let Some(wave) = self.wave.filter(|_| !labelled) else { return text };
        let (low, high) = (wave.label(wave.low), wave.label(wave.high));
        text.new_line();
        if terminal.has_color() {
            let width = terminal.width.saturating_sub(low.len() + high.len() + 2).clamp(2, 32);
            text.write(&format!("{low} "), Style::new());
            for at in 0..width {
                text.write(" ", terminal.on(Ramp::HEAT.ink(at as f64 / (width - 1) as f64)));
            }
            text.write(&format!(" {high}"), Style::new());
        } else {
            text.write(&format!("digits are tenths of the way from {low} to {high}"), Style::new());
        }
        text
    }

    pub(crate) fn spots(&self, window: Window, now: &Now, terminal: &Terminal) -> Vec<Spot> {
        let inks = Raster::new(self, window).inks(self, now);
        let mut spots: Vec<Spot> = inks.into_iter().map(|ink| Spot { ink, sign: None }).collect();
        for (cell, next) in now.route_cells() {
            if let Some(at) = window.index(cell) {
                let arrow = next.map_or('*', |next| terminal.pick(arrow(cell, next), '*'));
                spots[at] = Spot { ink: Ink::PATH, sign: Some(arrow) };
            }
        }
        for (cell, ink) in self.marks(now) {
            if let Some(at) = window.index(cell) {
                spots[at] = Spot { ink, sign: ink.letter() };
            }
        }
        spots
    }
}

fn arrow(from: Cell, to: Cell) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '*', '→'], ['↙', '↓', '↘']];
    ARROWS[to.row + 1 - from.row][to.col + 1 - from.col]
}

/// What is written on a cell, or `None` for a bare wall. `label` is `None` in a layout that has no
/// room for labels.
fn cell_words(
    spot: Spot,
    label: Option<Option<String>>,
    width: usize,
    terminal: &Terminal,
) -> Option<String> {
    let plain = if terminal.has_color() { ' ' } else { terminal.pick('·', '.') };
    Some(match (spot.sign, label) {
        (sign, Some(Some(label))) => format!("{}{label:>1$}", sign.unwrap_or(' '), width - 1),
        (Some(sign), _) => format!("{sign:<width$}"),
        _ if spot.ink == Ink::WALL => return None,
        (None, Some(None)) => format!("{plain:>width$}"),
        (None, None) if terminal.has_color() => " ".repeat(width),
        (None, None) => format!("{:<width$}", shade(spot.ink).unwrap_or(plain)),
    })
}

fn in_halves(spots: &[Spot], cols: usize, terminal: &Terminal) -> Text {
    let mut text = Text::default();
    for pair in spots.chunks(2 * cols) {
        let (tops, bottoms) = pair.split_at(cols);
        text.new_line();
        for (col, &top) in tops.iter().enumerate() {
            text.put(halves(top, bottoms.get(col).copied(), terminal), 1);
        }
    }
    text
}

/// Two blocks, one above the other, as one character.
fn halves(top: Spot, bottom: Option<Spot>, terminal: &Terminal) -> Glyph {
    let below = bottom.unwrap_or(top);
    // The palette runs from what matters least to what matters most, but for the sea.
    let rank = |spot: Spot| (spot.sign.is_some(), spot.ink != Ink::WATER, spot.ink);
    let main = if rank(below) > rank(top) { below } else { top };
    let glyph = |symbol| Glyph { symbol, style: terminal.on(main.ink) };
    if main.ink != Ink::PATH
        && let Some(sign) = main.sign
    {
        return glyph(sign);
    }
    if terminal.has_half_blocks() {
        return Glyph {
            symbol: '▀', style: terminal.style(top.ink, bottom.map(|spot| spot.ink))
        };
    }
    let walled = |spot: Spot| Ramp::WALLS.share(spot.ink).unwrap_or(0.0);
    glyph(shade(main.ink).unwrap_or_else(|| match (walled(top), bottom.map_or(0.0, walled)) {
        (1.0, 0.0) if !terminal.ascii => '▀',
        (0.0, 1.0) if !terminal.ascii => '▄',
        _ => {
            let shades = if terminal.ascii {
                [' ', '.', ':', '%', '#']
            } else {
                [' ', '░', '░', '▒', '█']
            };
            shades[((walled(top) + walled(below)) * 2.0).round() as usize]
        }
    }))
}

/// The character that stands for an ink where there is no colour.
fn shade(ink: Ink) -> Option<char> {
    if let Some(share) = Ramp::HEAT.share(ink) {
        return char::from_digit(((share * 10.0) as u32).min(9), 10);
    }
    match (ink, Ramp::TERRAIN.share(ink)) {
        (Ink::PATH, _) => Some('*'),
        (Ink::PREY, _) => Some('o'),
        (Ink::PEER, _) => Some('O'),
        (_, Some(0.6..)) => Some('^'),
        (_, Some(0.2..)) => Some('~'),
        _ => None,
    }
}
