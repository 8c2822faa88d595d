//! One frame of the full-screen view.

use std::ops::Range;

use anstyle::Style;
use leewave::Cell;
use leewave_draw::{Text, View};

use super::controls::{Controls, EDITING_KEYS, PLAYING_KEYS};
use super::frame::{Frame, Place};

/// The answer above the board, and the status and the keys below it.
pub const OTHER_LINES: usize = 3;

/// The columns that the hints of all keys take.
const WIDE: usize = 84;

const FAINT: Style = Style::new().dimmed();
const INVERSE: Style = Style::new().invert();

pub struct Page<'a> {
    pub headline: String,
    pub caption: String,
    pub board: Text,
    pub view: &'a View,
    pub controls: &'a Controls,
    pub editable: bool,
    /// What came of saving, which takes the place of the status until the next key.
    pub news: Option<&'a str>,
    pub ascii: bool,
}

impl Page<'_> {
    /// Returns where the board's first character went.
    pub fn paint(&self, frame: &mut Frame) -> Place {
        let (height, width) = frame.size();
        let room = (height.saturating_sub(OTHER_LINES), width);
        let size =
            (self.board.lines().len(), self.board.lines().map(<[_]>::len).max().unwrap_or(0));
        let (top, left) = centred(room, size);
        // Dark walls at the board's edge would otherwise run into a dark terminal.
        let bordered = !self.ascii && size.0 + 2 <= room.0 && size.1 + 2 <= room.1;
        if bordered {
            paint_border(frame, (top - 1, left - 1), size);
        }
        self.paint_coordinates(frame, (top, left), size, bordered);
        for (line, glyphs) in (top..).zip(self.board.lines()) {
            frame.put((line, left), glyphs.iter().map(|glyph| (glyph.symbol, glyph.style)));
        }
        if self.controls.help {
            self.paint_help(frame, room);
        }
        let edits = if self.editable { "w wall  s/e ends  S save  " } else { "" };
        let speed = if self.editable && width < WIDE { "" } else { "-/+ speed  " };
        let hints = match self.controls.is_leaving {
            true => "S save and quit  q quit without saving  any other key goes back".into(),
            false => format!("q quit  ? keys  space pause  ,/. step  {speed}{edits}z/x zoom"),
        };
        let remarks = self.remarks();
        frame.write((0, width.saturating_sub(remarks.len())), &remarks, FAINT);
        frame.write((0, 0), &self.headline, Style::new().bold());
        frame.write((height.saturating_sub(2), 0), &format!("{:width$}", self.status()), INVERSE);
        frame.write((height.saturating_sub(1), 0), &hints, FAINT);
        (top, left)
    }

    /// What the view is too small for.
    fn remarks(&self) -> String {
        let scale = (self.view.scale() > 1).then(|| format!("scale 1:{}", self.view.scale()));
        let omission = self.view.omission().map(|what| format!("z shows {what}"));
        Vec::from_iter(scale.into_iter().chain(omission)).join(", ")
    }

    fn status(&self) -> String {
        if self.controls.is_leaving {
            return " The edits are not saved.".into();
        } else if let Some(news) = self.news {
            return format!(" {news}");
        }
        let mut parts = vec![self.caption.clone(), self.controls.player.status()];
        parts.extend(self.controls.cursor.map(|cell| format!("cursor {}", self.view.name(cell))));
        parts.retain(|part| !part.is_empty());
        format!(" {}", parts.join(" | "))
    }

    /// Numbers the rows and columns where there is room, as captions name cells by them.
    fn paint_coordinates(
        &self,
        frame: &mut Frame,
        (top, left): Place,
        size: Place,
        bordered: bool,
    ) {
        // The row and the column come last in a cell's name, after any layer.
        let part =
            |cell: Cell, from_end| self.view.name(cell).rsplit(',').nth(from_end).map(String::from);
        let first_in_line = |line| (0..size.1).find_map(|column| self.view.cell_at(line, column));
        let first_in_column = |column| (0..size.0).find_map(|line| self.view.cell_at(line, column));
        let columns = runs((0..size.1).map(|column| part(first_in_column(column)?, 0)));
        if top < 2 || columns.iter().any(|(span, number)| span.len() <= number.len()) {
            return;
        }
        for (span, number) in columns {
            frame.write(
                (top - 1, left + span.start + (span.len() - number.len()) / 2),
                &number,
                FAINT,
            );
        }
        for (span, number) in runs((0..size.0).map(|line| part(first_in_line(line)?, 1))) {
            if let Some(column) =
                left.checked_sub(number.len() + 1 + usize::from(bordered && left > 3))
            {
                frame.write((top + (span.start + span.end - 1) / 2, column), &number, FAINT);
            }
        }
    }

    fn paint_help(&self, frame: &mut Frame, room: (usize, usize)) {
        let keys = PLAYING_KEYS.iter().chain(EDITING_KEYS.iter().filter(|_| self.editable));
        let mut lines = vec![String::new()];
        lines.extend(keys.map(|(keys, job)| format!("  {keys:<20}{job}  ")));
        lines.push(String::new());
        let width = lines.iter().map(String::len).max().unwrap_or(0);
        let (top, left) = centred(room, (lines.len(), width));
        for (line, words) in (top..).zip(lines) {
            frame.write((line, left), &format!("{words:width$}"), INVERSE);
        }
    }
}

/// Each stretch of equal numbers.
fn runs(numbers: impl Iterator<Item = Option<String>>) -> Vec<(Range<usize>, String)> {
    let mut runs: Vec<(Range<usize>, String)> = Vec::new();
    for (at, number) in numbers.enumerate().filter_map(|(at, number)| Some((at, number?))) {
        match runs.last_mut().filter(|(span, last)| span.end == at && *last == number) {
            Some((span, _)) => span.end += 1,
            None => runs.push((at..at + 1, number)),
        }
    }
    runs
}

/// Where something of this size starts, in the middle of the room below the first line.
fn centred(room: (usize, usize), (height, width): (usize, usize)) -> Place {
    (1 + room.0.saturating_sub(height).div_ceil(2), room.1.saturating_sub(width).div_ceil(2))
}

fn paint_border(frame: &mut Frame, (top, left): Place, (height, width): (usize, usize)) {
    let (bar, inside) = ("─".repeat(width), " ".repeat(width));
    frame.write((top, left), &format!("┌{bar}┐"), FAINT);
    for line in top + 1..=top + height {
        frame.write((line, left), &format!("│{inside}│"), FAINT);
    }
    frame.write((top + height + 1, left), &format!("└{bar}┘"), FAINT);
}
