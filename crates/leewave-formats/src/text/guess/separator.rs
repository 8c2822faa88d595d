//! What stands between the cells. The first that fits is taken: the bars of a boxed table; `;`, a
//! tab or `,`; spaces between numbers or like rows; a blank in every other column; nothing.

use std::collections::HashSet;

use leewave::say;

use super::looks::{self, count, has_word, is_end, is_few_numbers, is_number, is_odd, is_word};
use crate::advice::Advice;
use crate::error::{Result, setting};
use crate::format::Format;
use crate::lines::{is_blank, width};
use crate::number;
use crate::text::drawing::{self, Lattice};
use crate::text::split::BARS;
use crate::text::{Reading, Separator, Splitter};

impl Reading<'_> {
    /// Also takes quotes and boxes off the rows.
    pub(super) fn find_separator(&mut self) -> Result<()> {
        let given = self.settings.separator.as_deref().map(Separator::named).transpose()?;
        let given = given.or(self.settings.thin_walls.then_some(Separator::None));
        if !self.is_named('"') {
            unquote(&mut self.rows);
        }
        let may_be_boxed = given != Some(Separator::None) && !self.is_named('|');
        if let Some((rows, has_bars)) = unbox(&self.rows).filter(|_| may_be_boxed) {
            let mut inner = Self { rows, ..self.clone() };
            inner.split_by(has_bars.then_some(Separator::Bar).or(given))?;
            // Round plain characters, a frame is the maze's outer wall.
            if inner.splitter.separator != Separator::None {
                *self = inner;
                return Ok(());
            }
        }
        self.split_by(given)
    }

    fn split_by(&mut self, given: Option<Separator>) -> Result<()> {
        let is_literal = self.settings.format == Some(Format::Text) || self.is_named(' ');
        let found = given.or_else(|| self.between_fields(is_literal));
        self.splitter = Splitter::new(found.unwrap_or(Separator::None));
        self.splitter.skip = self.settings.skip_cols.unwrap_or(0);
        self.cut_rulers();
        if found == Some(Separator::Alternate) || found.is_none() && !is_literal {
            self.check_alternate(found.is_some())?;
        }
        Ok(())
    }

    fn between_fields(&self, is_literal: bool) -> Option<Separator> {
        let (sample, drawn) = (looks::sample(&self.rows), looks::drawn(&self.rows));
        let is_used =
            |&mark: &char| !self.is_named(mark) && sample.iter().any(|line| line.contains(mark));
        let (marks, each) = (";\t,".chars().filter(is_used), |mark| Separator::Each(mark as u8));
        let spaces = (!is_literal && self.has_spaces(&sample, &drawn)).then_some(Separator::Space);
        let weights = Vec::from_iter(
            marks.clone().map(each).chain(spaces).map(|s| (s, weigh(s, &sample, &drawn))),
        );
        // An earlier one may only part a title.
        let most = weights.iter().map(|&(_, weight)| weight).fold(0, isize::max);
        let found = weights.iter().find(|&&(_, weight)| weight * 2 > most).map(|&(found, _)| found);
        // Whatever its cells hold, a table has as many marks in each row.
        let is_even = |&mark: &char| {
            let marks = |line: &&str| line.trim_matches([mark, ' ']).matches(mark).count();
            drawn.len() > 1 && drawn.iter().all(|line| marks(line) == marks(&drawn[0]).max(1))
        };
        let is_spaced = are_words(&sample) || !is_literal && is_column(&sample);
        found.or(marks.clone().find(is_even).map(each)).or(is_spaced.then_some(Separator::Space))
    }

    /// Whether the text is numbers, or rows of as many characters that draw a floor too.
    fn has_spaces(&self, sample: &[&str], drawn: &[&str]) -> bool {
        let table = looks::table(&Splitter::new(Separator::Space), sample);
        let rows = Vec::from_iter(table.into_iter().filter(|row| count(row, is_word) == 0));
        let cells = rows.concat();
        let kinds = drawn.iter().flat_map(|line| line.split_whitespace().take(looks::GLANCE));
        let kinds = kinds.filter(|cell| width(cell) == 1 && !is_end(cell) && !is_number(cell));
        let counts = drawn.iter().map(|line| line.split_whitespace().count());
        // Uneven runs of one digit, such as `111 1 11`, are walls round a blank floor.
        let draws_with = |digit: char| {
            let is_pure = |row: &&Vec<&str>| {
                count(row, |cell| cell.chars().all(|s| s == digit || "SE".contains(s))) == row.len()
            };
            let shapes = Vec::from_iter(
                rows.iter().filter(is_pure).map(|row| (row.len(), row.concat().len())),
            );
            shapes.len() * 3 >= rows.len() * 2
                && shapes.iter().filter(|(runs, digits)| digits > runs).count() > 1
                && shapes.iter().any(|&shape| shape != shapes[0])
        };
        let draws_walls = !self.settings.takes_any_number() && "018".chars().any(draws_with);
        looks::are_mostly_numbers(&cells) && !draws_walls
            || drawn.len() > 1
                && HashSet::<usize>::from_iter(counts).len() == 1
                && HashSet::<_>::from_iter(kinds).len() > 1
    }

    /// Settles whether the blank in every other column only keeps the cells apart.
    fn check_alternate(&mut self, is_given: bool) -> Result<()> {
        self.splitter.separator = Separator::None;
        let mut drawn = looks::drawn(&self.rows);
        drawn.retain(|line| line.len() > 2 || !is_number(line));
        let (table, mut counts) = (looks::table(&self.splitter, &drawn), [0; 2]);
        for (col, cell) in table.iter().flat_map(|row| row.iter().enumerate()) {
            counts[col % 2] += usize::from(!cell.is_empty());
        }
        let odd = usize::from(counts[1] > counts[0]);
        let kinds: HashSet<_> =
            table.iter().flatten().filter(|cell| !cell.is_empty() && !is_end(cell)).collect();
        let draws_floor = kinds.len() > 1 || kinds.contains(&".");
        let span = looks::span(&table).len();
        // A character that is out of line is a slip, which must not make all the gaps floor.
        let is_spaced = counts[1 - odd] * 10 < counts[odd]
            && !kinds.is_empty()
            && (span > 3 || span == 3 && draws_floor);
        // Empty lines between would make it a hall of pillars.
        let inner = self.rows.iter().skip_while(|row| drawn.first() != Some(row)).take(drawn.len());
        let has_wall =
            kinds.iter().any(|&&kind| drawn.iter().any(|row| row.contains(&[kind; 3].join(" "))))
                && !inner.into_iter().any(|row| is_blank(row));
        if is_given || is_spaced && drawn.len() > 1 && (draws_floor || has_wall) {
            self.splitter.separator = Separator::Alternate;
            self.splitter.skip += odd * usize::from(self.settings.skip_cols.is_none());
        } else if is_spaced {
            let cause = say![
                "every other column is blank, which may be floor or only keep the cells ",
                "apart; say which with ",
                setting("separator")
            ];
            self.doubt(
                cause,
                drawn[0],
                ["alternate", "none"].map(|name| Advice::flag("separator", name)),
            )?;
        }
        Ok(())
    }

    /// Read as characters, a drawing leaks at its posts, unless they are among the usual walls.
    pub(super) fn check_drawing(&self) -> Result<()> {
        let is_settled =
            self.settings.thin_walls || self.settings.stack || self.settings.explains_values();
        match (self.splitter.separator == Separator::None && !is_settled)
            .then(|| Lattice::of(&self.rows))
        {
            Some(Ok(lattice)) if lattice.cells() > 1 && !"+-".contains(lattice.corner) => {
                let cause = say![
                    "this is a drawing of posts and bars; give ",
                    setting("thin_walls"),
                    " to count steps in its cells, or name the walls with ",
                    setting("wall"),
                    " to count them in characters"
                ];
                let in_characters =
                    (lattice.corner != ' ').then(|| Advice::flag("wall", lattice.strokes));
                self.doubt(
                    cause,
                    self.rows[0],
                    [Advice::switch("thin_walls")].into_iter().chain(in_characters),
                )
            }
            _ => Ok(()),
        }
    }
}

/// The cells of the lines that come apart, less the characters of those that do not.
fn weigh(separator: Separator, sample: &[&str], drawn: &[&str]) -> isize {
    let splitter = Splitter::new(separator);
    let weigh = |(at, line): (usize, &&str)| {
        let cells = Vec::from_iter(splitter.split(line).take(looks::GLANCE));
        let is_alone = count(&cells, |cell| !cell.is_empty()) < 2 && width(&cells.concat()) > 1;
        let slips = match separator {
            Separator::Space => count(&cells, is_odd) + count(&cells, is_word),
            _ => count(&cells, is_odd)
                .saturating_sub(usize::from(cells.len() > 2 && looks::are_mostly_numbers(&cells))),
        };
        // A few numbers may as well be a size beside a grid of characters.
        match cells.len() > 1 && slips == 0 && !is_alone {
            true => cells.len() as isize * if is_few_numbers(line) { 1 } else { 2 },
            false if !drawn.contains(line) || at < 2 && line.len() < 3 && is_number(line) => 0,
            false => -2 * width(&cells.concat()).min(looks::GLANCE) as isize,
        }
    };
    sample.iter().enumerate().map(weigh).sum()
}

/// Whether the text is mostly a few words that come again and again, as `wall floor wall` does.
fn are_words(sample: &[&str]) -> bool {
    let cells = looks::table(&Splitter::new(Separator::Space), sample).concat();
    let words = Vec::from_iter(cells.iter().filter(|cell| is_word(cell) && has_word(cell)));
    cells.len() > sample.len() * 3 / 2
        && words.len() * 2 >= cells.len()
        && HashSet::<_>::from_iter(&words).len() * 2 <= words.len()
}

/// Whether lines of one number each are a column, as against rows of digits and dots.
fn is_column(sample: &[&str]) -> bool {
    let column =
        Vec::from_iter(sample.iter().map(|line| line.trim()).skip_while(|line| has_word(line)));
    let is_ragged = column.iter().any(|cell| cell.len() != column[0].len());
    let points = count(&column, |cell| cell.contains('.'));
    count(&column, |cell| number::parse(cell).is_some()) == column.len()
        && (column.concat().contains(|s: char| !s.is_ascii_digit() && !".eE".contains(s))
            || points > 0 && is_ragged
            || points == column.len().max(2))
}

/// Takes the quotes off rows that are one string each, as in a spreadsheet of one column.
fn unquote<'a>(lines: &mut [&'a str]) {
    let inside = |line: &'a str| {
        let inner = line.trim().trim_end_matches(',').strip_prefix('"')?.strip_suffix('"');
        inner.filter(|inner| !inner.contains('"'))
    };
    let is_one_field = |line| inside(line).is_some() || !line.contains([',', ';', '\t', '"']);
    if looks::sample(lines).into_iter().all(|line| is_one_field(line) || has_word(line)) {
        lines.iter_mut().for_each(|line| *line = inside(line).unwrap_or(line));
    }
}

/// The lines of a boxed table without its rules and outer bars, and whether it has inner bars.
fn unbox<'a>(lines: &[&'a str]) -> Option<(Vec<&'a str>, bool)> {
    let inside = |line: &'a str| line.trim().strip_prefix(BARS)?.strip_suffix(BARS);
    let is_rule = |line: &'a str| {
        // Markdown pads its rule, but a gap in any other is a door.
        let fillers = if inside(line).is_some() { "= :" } else { "=" };
        line.trim().chars().all(|symbol| drawing::is_stroke(symbol) || fillers.contains(symbol))
            && line.contains(|symbol| drawing::is_level(symbol) || symbol == '=')
            && !line.trim().contains("  ")
    };
    let is_title = |line: &str| !line.contains(BARS) && (has_word(line) || is_few_numbers(line));
    let rows = lines.iter().filter(|line| !is_rule(line) && !is_blank(line) && !is_title(line));
    let rows = rows.map(|row| Some(Vec::from_iter(inside(row)?.split(BARS).map(str::trim))));
    let rows: Vec<_> = rows.collect::<Option<_>>()?;
    let cols = rows.first()?.len();
    let is_table =
        rows.iter().all(|row| row.len() == cols && (cols == 1 || count(row, is_odd) == 0));
    // A maze whose doors are all shut holds nothing but its ends.
    let has_content = rows.concat().join(" ").split_whitespace().any(|cell| !is_end(cell));
    let kept = lines.iter().filter(|line| !is_rule(line)).map(|line| inside(line).unwrap_or(line));
    (is_table && has_content).then(|| (kept.collect(), cols > 1))
}
