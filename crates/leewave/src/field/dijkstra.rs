//! Dijkstra's algorithm in place on a table, for repairs and confined flee fields.

use crate::error::{Error, Result};
use crate::kernels::{Scale, Table};
use crate::space::Space;
use crate::util::heap::Heap;
use crate::util::memory;
use crate::util::watch::Watch;

pub(super) struct Dijkstra<'a> {
    pub space: &'a Space<'a>,
    pub scale: Scale,
    pub table: &'a mut Table,
    pub queue: &'a mut Heap,
    /// If set, unreachable cells stay unreachable.
    pub confined: bool,
    /// How many more cells it may work on, before the table counts as too stale to mend.
    pub budget: usize,
    pub watch: Watch<'static>,
    /// If given, gets each slot that changes with its former total.
    pub undo: Option<&'a mut Vec<(usize, f64)>>,
}

impl Dijkstra<'_> {
    pub const NAME: &'static str = "Dijkstra";

    #[inline]
    pub fn offer(&mut self, slot: usize, total: f64) -> Result<()> {
        let old = self.table.at(slot);
        if total >= old || self.confined && old == f64::INFINITY {
            return Ok(());
        }
        let Some(total) = self.scale.snap(total) else { return Err(Error::Overflow) };
        let total = self.space.check_total(total)?;
        if total < old {
            self.set(slot, total)?;
            self.queue.push(total, slot as u64)?;
        }
        Ok(())
    }

    #[inline]
    pub fn set(&mut self, slot: usize, total: f64) -> Result<()> {
        if let Some(undo) = &mut self.undo {
            memory::push(undo, (slot, self.table.at(slot)))?;
        }
        self.table.set(slot, total);
        Ok(())
    }

    #[inline]
    pub fn spend(&mut self) -> Result<()> {
        if self.budget == 0 {
            return Err(Error::Stale);
        }
        self.budget -= 1;
        Ok(())
    }

    /// Spreads from the queued slots until no total falls.
    pub fn run(&mut self) -> Result<()> {
        let work = self.space.cell_work();
        while let Some((total, slot)) = self.queue.pop() {
            let slot = slot as usize;
            self.watch.spend(work)?;
            if total > self.table.at(slot) {
                continue;
            }
            self.spend()?;
            let cell = self.table.cell(slot);
            for step in self.space.moves(cell) {
                let mut onward = total + step.cost;
                if self.space.continuous && self.table.total(step.to) > total {
                    let best =
                        self.space.reversed().best_triangle(step.to, &|it| self.table.total(it));
                    onward = best.map_or(onward, |best| best.total.min(onward));
                }
                match self.table.slot(step.to) {
                    Some(_) if onward == f64::INFINITY && !self.confined => {
                        return Err(Error::Overflow);
                    }
                    Some(slot) => self.offer(slot, onward)?,
                    None => {}
                }
            }
        }
        Ok(())
    }
}
