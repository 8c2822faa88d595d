//! Which lines are the grid.

use std::ops::Range;

use leewave::say;

use super::roles::Role;
use crate::advice::Advice;
use crate::error::{Result, refuse, setting};
use crate::lines::{self, is_blank};
use crate::text::Reading;

impl Reading<'_> {
    pub(super) fn find_rows(&mut self) -> Result<()> {
        let mut roles = self.roles()?;
        let (is_drawn, is_chosen) = (self.splitter.is_drawn(), self.settings.lines.is_some());
        let filled = self.rows.iter().zip(&roles).filter(|(_, role)| **role == Role::Row);
        let filled = Vec::from_iter(filled.map(|(row, _)| *row));
        let is_walled = self.pads && !self.settings.thin_walls && self.is_walled(&filled);
        let span_of = |roles: &[Role], wanted: &[Role]| {
            let is_wanted = |role: &Role| wanted.contains(role);
            Some(roles.iter().position(is_wanted)?..roles.iter().rposition(is_wanted)? + 1)
        };
        // Blank cells from side to side are a row of floor, though a spreadsheet may add such rows.
        let inner = span_of(&roles, &[Role::Row]).unwrap_or_default();
        for (at, row) in
            self.rows.iter().enumerate().filter(|(_, row)| self.pads && !row.is_empty())
        {
            let is_open = !is_walled || row.contains(' ') && inner.contains(&at);
            if roles[at] == Role::Blank && is_open && self.splitter.widths(row).0 >= self.cols {
                roles[at] = if is_chosen || row.contains(' ') { Role::Row } else { Role::Either };
            }
        }
        let Some(all) = span_of(&roles, &[Role::Row, Role::Either]) else {
            refuse!(say![
                "no line looks like a row of a grid; name the rows with ",
                setting("lines")
            ]);
        };
        let sure = span_of(&roles, &[Role::Row]).unwrap_or(all.clone());
        let (mut blocks, mut start) = (Vec::new(), all.start);
        let is_row = |role: &Role| matches!(role, Role::Row | Role::Either);
        for run in roles[all.clone()].chunk_by(|a, b| is_row(a) == is_row(b)) {
            blocks.extend(is_row(&run[0]).then_some(start..start + run.len()));
            start += run.len();
        }

        let is_double_spaced =
            is_walled && blocks.len() > 2 && blocks.iter().all(|block| block.len() == 1);
        let remark = sure.clone().find(|&at| roles[at] == Role::Remark);
        if self.settings.stack {
            return self.stack(&blocks);
        } else if blocks.len() > 1 && !is_chosen {
            self.check_one_grid(&blocks, remark, is_walled && !is_double_spaced)?;
        }
        if all != sure {
            self.doubt_edge(&sure, &all)?;
        }
        self.keep(all);
        // An editor strips a row of blank floor to an empty line. No other empty line is a row.
        let keeps_blanks = self.pads && !is_double_spaced;
        let mut roles = roles[sure].iter();
        self.rows.retain(|row| {
            roles.next() != Some(&Role::Blank) || keeps_blanks && (is_drawn || !row.is_empty())
        });
        Ok(())
    }

    fn stack(&mut self, blocks: &[Range<usize>]) -> Result<()> {
        if let Some(odd) = blocks.iter().find(|block| block.len() != blocks[0].len()) {
            let (found, first) = (odd.len(), blocks[0].len());
            let cause = format!(
                "this layer has {found} rows, and the first has {first}; make all layers equally high"
            );
            self.doubt(cause, self.rows[odd.start], [])?;
        }
        let rows = blocks.iter().flat_map(|block| &self.rows[block.clone()]).copied().collect();
        self.keep(blocks[0].start..blocks[blocks.len() - 1].end);
        (self.rows, self.layers) = (rows, Some(blocks.len()));
        Ok(())
    }

    /// Refuses blocks of rows that may not be one grid.
    fn check_one_grid(
        &self,
        blocks: &[Range<usize>],
        remark: Option<usize>,
        is_walled: bool,
    ) -> Result<()> {
        let (first, is_drawn) = (&blocks[0], self.splitter.is_drawn());
        let are_alike = first.len() > 1 && blocks.iter().all(|block| block.len() == first.len());
        let holds = |mark| {
            Vec::from_iter(
                blocks.iter().filter(|&block| self.rows[block.clone()].concat().contains(mark)),
            )
        };
        let (starts, goals) = (holds('S'), holds('E'));
        let are_grids = blocks.iter().all(|block| block.len() > 1)
            && match self.pads && is_drawn {
                true => is_walled || starts.len() > 1 || are_alike && first.len() > 2,
                false => are_alike || starts.len() != 1 || goals.len() != 1 || starts == goals,
            };
        let cure = say![
            "pick one grid with ",
            setting("lines"),
            ", or make them layers with ",
            setting("stack")
        ];
        let (cause, place) = match remark {
            Some(at) => (say!["this line is no row, but stands between rows; ", cure], at),
            None if are_grids => {
                (say!["a second grid seems to start here; ", cure], blocks[1].start)
            }
            None if is_walled && (is_drawn || !is_blank(self.rows[first.end])) => (
                say![
                    "this empty line breaks the outer wall; delete it, ",
                    "or make it floor with ",
                    setting("lines")
                ],
                first.end,
            ),
            None => return Ok(()),
        };
        let each = blocks.iter().filter(|block| block.len() > 1 && (remark.is_some() || are_grids));
        let each = each.take(3).map(|block| self.only(block.clone()));
        let joined = remark.is_none().then(|| self.only(first.start..blocks[blocks.len() - 1].end));
        self.doubt(
            cause,
            self.rows[place],
            each.chain(are_alike.then(|| Advice::switch("stack"))).chain(joined),
        )
    }

    /// Refuses the lines that lie in `all` but not in `sure`.
    fn doubt_edge(&self, sure: &Range<usize>, all: &Range<usize>) -> Result<()> {
        let line = self.rows[if all.start < sure.start { all.start } else { all.end - 1 }];
        let (cause, place) = match self.splitter.widths(line).1 {
            found if found == self.cols || self.pads => {
                ("this line may be a row or not".into(), line)
            }
            found => {
                (lines::uneven_row(found, self.cols).to_string(), &line[line.trim_end().len()..])
            }
        };
        let spans = [sure.clone(), sure.start..all.end, all.start..sure.end, all.clone()];
        let cause = say!["{cause}; ", setting("lines"), " names the rows"];
        self.doubt(cause, place, spans.map(|span| self.only(span)))
    }

    /// Leaves out the lines round the `kept` ones.
    pub(super) fn keep(&mut self, kept: Range<usize>) {
        self.skipped[1].splice(..0, self.rows.drain(kept.end..));
        self.skipped[0].extend(self.rows.drain(..kept.start));
    }

    /// The flags that do the same.
    pub(super) fn only(&self, kept: Range<usize>) -> Advice {
        let [first, last] =
            [kept.start, kept.end - 1].map(|at| lines::number_of(self.text, self.rows[at]));
        // Without their header, labels may not show as such.
        let is_index = !self.splitter.is_drawn()
            && self.splitter.skip > 0
            && self.settings.skip_cols.is_none();
        Advice::flag("lines", format!("{first}..{last}"))
            .and(&Advice::each("skip_cols", is_index.then_some(1)))
    }
}
