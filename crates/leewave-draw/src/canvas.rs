//! Pixels of the palette's inks.

use crate::ink::Ink;
use crate::overlay::{Pen, Point, Sheet};

pub(crate) struct Canvas {
    sheet: Sheet,
    /// Inks, row by row.
    pub pixels: Vec<u8>,
}

impl Canvas {
    pub fn new(sheet: Sheet) -> Self {
        Self { sheet, pixels: vec![Ink::UNUSED.0; sheet.width() * sheet.height()] }
    }

    /// Fills the pixels of a row whose centres lie from `left` to `right`.
    fn span(&mut self, row: usize, left: f64, right: f64, ink: Ink) {
        let width = self.sheet.width();
        let [left, right] = [left, right].map(|edge| ((edge + 0.5) as usize).min(width));
        if row < self.sheet.height() {
            self.pixels[row * width..][left..right].fill(ink.0);
        }
    }
}

impl Pen for Canvas {
    fn blocks(&mut self, inks: &[Ink]) {
        let Sheet { window, zoom } = self.sheet;
        for (row, pixels) in self.pixels.chunks_mut(window.cols * zoom).enumerate() {
            for (block, ink) in pixels.chunks_mut(zoom).zip(&inks[row / zoom * window.cols..]) {
                block.fill(ink.0);
            }
        }
    }

    fn line(&mut self, points: impl Iterator<Item = Point>, width: f64, ink: Ink) {
        let mut last = None;
        for (x, y) in points {
            let (from_x, from_y) = last.replace((x, y)).unwrap_or((x, y));
            let steps = (x - from_x).abs().max((y - from_y).abs()).ceil().max(1.0);
            for step in 1..=steps as usize {
                let share = step as f64 / steps;
                let centre = (from_x + (x - from_x) * share, from_y + (y - from_y) * share);
                self.disc(centre, width / 2.0, ink);
            }
        }
    }

    fn disc(&mut self, (x, y): Point, radius: f64, ink: Ink) {
        for row in (y - radius + 0.5) as usize..(y + radius + 0.5) as usize {
            let half = (radius.powi(2) - (row as f64 + 0.5 - y).powi(2)).max(0.0).sqrt();
            self.span(row, x - half, x + half, ink);
        }
    }

    fn label(&mut self, (x, y): Point, words: &str, dot: usize, ink: Ink) {
        let left = (x - ((4 * words.len() - 1) * dot) as f64 / 2.0).round();
        let top = (y - 2.5 * dot as f64).round() as usize;
        for (place, symbol) in words.chars().enumerate() {
            for at in (0..15).filter(|at| dots(symbol) >> (14 - at) & 1 == 1) {
                let left = left + ((4 * place + at % 3) * dot) as f64;
                for row in 0..dot {
                    self.span(top + at / 3 * dot + row, left, left + dot as f64, ink);
                }
            }
        }
    }
}

/// A character's five rows, one octal digit each.
fn dots(symbol: char) -> u16 {
    match symbol {
        '0' => 0o75557,
        '1' => 0o26227,
        '2' => 0o71747,
        '3' => 0o71317,
        '4' => 0o55711,
        '5' => 0o74717,
        '6' => 0o74757,
        '7' => 0o71122,
        '8' => 0o75757,
        '9' => 0o75717,
        'S' => 0o34216,
        'E' => 0o74647,
        _ => 0,
    }
}
