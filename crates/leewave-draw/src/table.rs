//! A scene as a table with a border round every cell, as Lee's algorithm is shown in class.

use anstyle::Style;
use leewave::Cell;

use crate::error::Result;
use crate::ink::{Ink, Ramp};
use crate::raster::Window;
use crate::scene::Scene;
use crate::text::{Glyph, Terminal, Text};

/// Nobody scrolls through more.
const MOST_ROWS: usize = 2000;

/// The width of the margin that numbers the rows, the width of a cell, and the cells in a row.
#[derive(Clone, Copy)]
struct Columns {
    margin: usize,
    cell: usize,
    count: usize,
}

impl Columns {
    fn total(self) -> usize {
        self.margin + 1 + (self.cell + 1).saturating_mul(self.count + 2)
    }

    fn rule(self, text: &mut Text, [left, between, right]: [char; 3], terminal: &Terminal) {
        let bars = vec![terminal.pick('─', '-').to_string().repeat(self.cell); self.count + 2];
        let [left, between, right] = [left, between, right].map(|joint| terminal.pick(joint, '+'));
        let line = format!("{left}{}{right}", bars.join(&between.to_string()));
        text.new_line();
        text.write(&" ".repeat(self.margin), Style::new());
        text.write(&line, faint(terminal));
    }
}

fn faint(terminal: &Terminal) -> Style {
    if terminal.has_color() { Style::new().dimmed() } else { Style::new() }
}

/// Boxed by itself on a dark terminal, a plain dark wall would pass for an empty cell.
fn wall(terminal: &Terminal) -> Glyph {
    if !terminal.has_color() {
        return terminal.wall();
    }
    Glyph { symbol: '#', style: terminal.style(Ramp::WALLS.ink(0.6), Some(Ink::WALL)) }
}

impl Scene<'_> {
    /// The scene inside a ring of walls, with every cell boxed and labelled and the rows and
    /// columns numbered. `S`, `E` and `*` mark the ends and the path.
    ///
    /// It is `None` if it would be wider than the terminal or has over 2000 rows; use
    /// [`text`](Self::text) then.
    pub fn table(&self, terminal: &Terminal) -> Result<Option<Text>> {
        let (rows, cols) = self.size();
        let digits = |number: usize| number.to_string().len();
        let now = self.now()?;
        let is =
            |wanted| self.marks(&now).filter(move |&(_, ink)| ink == wanted).map(|(cell, _)| cell);
        // A lone start that is also the goal carries both letters.
        let both = is(Ink::START).next().filter(|&start| is(Ink::GOAL).any(|goal| goal == start));
        let label_width = self.label_width().max(digits(cols - 1)) + usize::from(both.is_some());
        let columns = Columns { margin: digits(rows - 1) + 1, cell: label_width + 2, count: cols };
        if rows > MOST_ROWS || columns.total() > terminal.width {
            return Ok(None);
        }
        Text::check_room((2 * rows + 6) * columns.total())?;
        let spots = self.spots(Window::whole((rows, cols), 1), &now, &terminal.ascii(true));
        let (bar, faint) = (terminal.pick('│', '|').to_string(), faint(terminal));

        let mut text = Text::default();
        text.new_line();
        text.write(&" ".repeat(columns.margin + columns.cell + 1), Style::new());
        for col in 0..cols {
            text.write(&format!("{col:>0$}", columns.cell), faint);
            text.write(" ", Style::new());
        }
        columns.rule(&mut text, ['┌', '┬', '┐'], terminal);
        let ring = |count| [None].into_iter().chain((0..count).map(Some)).chain([None]);
        for (line, row) in ring(rows).enumerate() {
            if line > 0 {
                columns.rule(&mut text, ['├', '┼', '┤'], terminal);
            }
            let number = row.map_or(String::new(), |row| row.to_string());
            text.new_line();
            text.write(&format!("{number:>0$} {bar}", columns.margin - 1), faint);
            for col in ring(cols) {
                let inside =
                    row.zip(col).map(|(row, col)| (Cell::new(row, col), spots[row * cols + col]));
                match inside.filter(|(_, spot)| spot.ink != Ink::WALL) {
                    Some((cell, spot)) => {
                        let mut sign = spot.sign.unwrap_or(' ').to_string();
                        sign.extend((both == Some(cell)).then_some('E'));
                        let label = self.label(cell, &now).unwrap_or_default();
                        let words = format!("{sign}{label:>0$} ", label_width + 1 - sign.len());
                        text.write(&words, terminal.on(spot.ink));
                    }
                    None => text.put(wall(terminal), columns.cell),
                }
                text.write(&bar, faint);
            }
        }
        columns.rule(&mut text, ['└', '┴', '┘'], terminal);
        Ok(Some(text))
    }
}
