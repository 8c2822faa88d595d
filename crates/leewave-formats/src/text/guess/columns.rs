//! Where the rows start and end. Blank columns beside a grid are none of it, unless they may be floor.

use std::collections::BTreeMap;

use leewave::say;

use super::looks;
use crate::advice::Advice;
use crate::error::{Result, setting};
use crate::format::Format;
use crate::text::{Reading, Separator};

impl Reading<'_> {
    pub(super) fn cut_indent(&mut self, has_header: bool) -> Result<()> {
        let (settings, pitch) = (self.settings, self.splitter.separator.pitch().unwrap_or(1));
        let lead = |row: &&str| self.splitter.split(row).position(|cell| !cell.is_empty());
        let (kept, indent) =
            (self.splitter.skip, self.rows.iter().filter_map(lead).min().unwrap_or(0) * pitch);
        // Among heights, an empty cell has no data.
        let is_settled = settings.skip_cols.is_some()
            || has_header
            || settings.all_floor && !self.splitter.is_drawn();
        if is_settled || settings.walls.iter().any(|value| value.contains(' ')) || indent == 0 {
            return Ok(());
        }
        let is_tabbed = self.splitter.is_drawn() && self.rows[0].starts_with('\t');
        if !self.pads || settings.thin_walls || is_tabbed || self.is_walled(&self.rows) {
            self.splitter.skip += indent;
        } else if self.rows.len() > 1 && (indent > 1 || settings.format != Some(Format::Text)) {
            let cause = say![
                "every row starts with blanks, which may be an indent or floor; ",
                "say how many to drop with ",
                setting("skip_cols")
            ];
            // An editor indents by fours or twos, and what is left is floor.
            let counts = [indent, indent / 2 * 2, indent / 4 * 4, 0];
            self.doubt(
                cause,
                self.rows[0],
                counts.map(|count| Advice::flag("skip_cols", kept + count)),
            )?;
        }
        Ok(())
    }

    /// The width that accounts for most cells, so that an error blames the odd row.
    pub(super) fn usual_width(&self, rows: &[&str]) -> usize {
        let mut cells = BTreeMap::<usize, usize>::new();
        for (_, filled) in rows.iter().map(|row| self.splitter.widths(row)) {
            *cells.entry(filled).or_default() += filled;
        }
        cells.into_iter().max_by_key(|&(_, cells)| cells).map_or(0, |(width, _)| width)
    }

    pub(super) fn find_width(&mut self, has_header: bool) -> Result<()> {
        let (settings, separator) = (self.settings, self.splitter.separator);
        let rows = if self.pads { self.rows.clone() } else { looks::sample(&self.rows) };
        let widths = || rows.iter().map(|row| self.splitter.widths(row));
        let (widest, filled) =
            widths().fold((0, 0), |(a, b), (all, filled)| (all.max(a), filled.max(b)));
        let may_end_blank = self.splitter.is_drawn() || settings.all_floor;
        let is_even = self.pads || may_end_blank && widths().all(|(all, _)| all >= filled);
        self.cols = if is_even { filled } else { self.usual_width(&rows) };

        let is_given = settings.separator.is_some();
        let is_outside = || self.is_walled(&rows) && !(is_given && separator == Separator::None);
        if !self.pads || widest == filled || settings.thin_walls || is_outside() {
            return Ok(());
        }
        let is_literal = is_given || settings.format == Some(Format::Text) || has_header;
        if !is_literal && rows.len() > 1 && separator != Separator::Bar {
            let keep = Advice::flag("separator", separator.name());
            let cause = "the rows end in blanks, which may be floor or lie beside the grid";
            let cause =
                say!["{cause}; delete them, or keep them with ", keep.settings()[0].clone()];
            let place = rows.iter().find_map(|row| self.splitter.split(row).nth(filled));
            self.doubt(cause, place.unwrap_or(rows[0]), [keep])?;
        }
        self.cols = widest;
        Ok(())
    }
}
