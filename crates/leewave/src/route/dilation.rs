//! Spreads labels from some cells by a walker's steps, ignoring walls. Each cell keeps the highest.
//!
//! A round moves the labels of each run of cells that has changed by every step, a whole run at a
//! time. So it takes time in proportion to the cells reached, however many begin.

use crate::Cell;
use crate::cell::Step;
use crate::error::Result;
use crate::space::Space;
use crate::util::bits::{BitGrid, ones};
use crate::util::memory;
use crate::util::simd::with_avx2;
use crate::util::sort::Sort;

const WIDTH: usize = 64;

/// Some cells of a row. A label of 0 is none.
#[derive(Clone, Copy)]
struct Run {
    first: Cell,
    labels: [i32; WIDTH],
    has_changed: bool,
}

pub(super) struct Dilation<'a> {
    space: &'a Space<'a>,
    /// For each place of a run, 1 more than its index in `runs`, or 0.
    places: Vec<u32>,
    runs: Vec<Run>,
    changed: Vec<u32>,
}

impl<'a> Dilation<'a> {
    pub fn new(space: &'a Space) -> Result<Self> {
        let places = memory::zeroed(space.shape.rows * space.shape.cols.div_ceil(WIDTH))?;
        Ok(Self { space, places, runs: Vec::new(), changed: Vec::new() })
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> usize {
        cell.row * self.space.shape.cols.div_ceil(WIDTH) + cell.col / WIDTH
    }

    pub fn has(&self, cell: Cell) -> bool {
        let run = self.runs.get((self.places[self.place(cell)] as usize).wrapping_sub(1));
        run.is_some_and(|run| run.labels[cell.col % WIDTH] > 0)
    }

    /// Raises the labels from `first` rightward, which must all lie in one run.
    #[inline(always)]
    pub fn raise(&mut self, first: Cell, offers: &[i32]) -> Result<()> {
        let place = self.place(first);
        if self.places[place] == 0 {
            self.add(place, Cell::new(first.row, first.col / WIDTH * WIDTH))?;
        }
        let (index, mut rises) = (self.places[place] - 1, 0);
        let run = &mut self.runs[index as usize];
        for (label, &offer) in run.labels[first.col % WIDTH..].iter_mut().zip(offers) {
            rises |= *label - offer;
            *label = offer.max(*label);
        }
        if rises < 0 && !std::mem::replace(&mut run.has_changed, true) {
            memory::push(&mut self.changed, index)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn add(&mut self, place: usize, first: Cell) -> Result<()> {
        memory::push(&mut self.runs, Run { first, labels: [0; WIDTH], has_changed: false })?;
        self.places[place] = self.runs.len() as u32;
        Ok(())
    }

    /// Takes up to `reach` steps, each of which lowers a label by `decay`.
    pub fn spread(&mut self, reach: usize, decay: i32) -> Result<()> {
        let (mut round, mut watch) = (Vec::new(), self.space.watch());
        for _ in 0..reach {
            // Copies, so that no label takes two steps in one round.
            round.clear();
            for index in self.changed.drain(..) {
                self.runs[index as usize].has_changed = false;
                memory::push(&mut round, self.runs[index as usize])?;
            }
            for run in &round {
                watch.spend(self.space.cell_work())?;
                with_avx2!(self.step(run, decay))?;
            }
            if self.changed.is_empty() {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn step(&mut self, &Run { first, ref labels, .. }: &Run, decay: i32) -> Result<()> {
        let (shape, stencil) = (self.space.shape, self.space.stencil);
        let len = WIDTH.min(shape.cols - first.col);
        let shifts = [0, 1].map(|col| shape.is_shifted(Cell::new(first.row, col)));
        for is_shifted in [false, true].into_iter().filter(|it| shifts.contains(it)) {
            let masks = shifts.map(|it| -i32::from(it == is_shifted));
            let mut offers = *labels;
            for pair in offers.as_chunks_mut::<2>().0 {
                *pair = [(pair[0] - decay) & masks[0], (pair[1] - decay) & masks[1]];
            }
            for &step in stencil.steps(is_shifted) {
                let Some(to) = shape.moved(first, Step { right: 0, ..step }) else { continue };
                let (inner, outer) = match step.right {
                    0 => (0..len, None),
                    1 => (0..len - 1, Some(len - 1)),
                    _ => (1..len, Some(0)),
                };
                if !inner.is_empty() {
                    self.raise(
                        Cell::new(to.row, to.col + usize::from(step.right > 0)),
                        &offers[inner],
                    )?;
                }
                if let Some(col) = outer.filter(|&col| offers[col] > 0)
                    && let Some(to) = shape.moved(Cell::new(first.row, first.col + col), step)
                {
                    self.raise(to, &offers[col..=col])?;
                }
            }
        }
        Ok(())
    }

    /// Visits the labelled cells row by row: those whose labels are at most `most`, and any others
    /// that are in `also`.
    pub fn for_each(
        &self,
        (most, also): (i32, Option<&BitGrid>),
        visit: &mut dyn FnMut(Cell, i32) -> Result<()>,
    ) -> Result<()> {
        let mut runs = Vec::new();
        for run in &self.runs {
            let is_low = |&label: &i32| (label > 0) & (label <= most);
            let mut wanted = also.map_or(0, |also| also.word_at(run.first));
            if run.labels.iter().fold(false, |any, label| any | is_low(label)) {
                wanted |=
                    run.labels.iter().rev().fold(0, |bits, it| bits << 1 | u64::from(is_low(it)));
            }
            if wanted != 0 {
                memory::push(&mut runs, (run, wanted))?;
            }
        }
        runs.order_by_key(|it| it.0.first);
        runs.into_iter().try_for_each(|(Run { first, labels, .. }, wanted)| {
            let mut cols = ones(wanted).filter(|&col| labels[col] > 0);
            cols.try_for_each(|col| visit(Cell::new(first.row, first.col + col), labels[col]))
        })
    }
}
