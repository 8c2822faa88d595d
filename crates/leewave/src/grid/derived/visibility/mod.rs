//! The visibility graph of a floor: which corners of walls a shortest line can join.
//!
//! Only the corner numbering is built up front. Each corner's edges, in two [`Fan`]s, are scanned
//! when a search first gets there, and kept until an edit falls among the cells scanned.

mod cone;
mod corners;
mod edge;
mod fan;
mod line;
mod point;
mod quadrant;
mod runs;
mod scan;

use std::sync::{Mutex, OnceLock, PoisonError};

pub(crate) use cone::{Cone, ConeVisitor};
use corners::Numbering;
pub(crate) use edge::{Edge, FanId};
pub(crate) use fan::Fan;
pub(crate) use line::sees;
pub(crate) use point::{Area, Point};
pub(crate) use scan::Scan;

use crate::Cell;
use crate::error::Result;
use crate::util::bits::{BitGrid, ones};
use crate::util::memory;
use crate::util::sort::Sort;
use crate::util::watch::Interrupt;

/// Fans are allocated this many at a time, so the far parts of a large map cost next to nothing.
const BLOCK: usize = 64;

/// With more edits than this between two searches, little of the graph would survive.
const EDITS_FOLLOWED: usize = 4096;

/// [`Graph::fill`] stops after scanning this many rows of cones, which takes about a second.
const ROWS_FILLED: usize = 1 << 24;

#[derive(Clone)]
pub(crate) struct Graph {
    numbers: Numbering,
    blocks: Vec<OnceLock<Box<[OnceLock<Fan>; BLOCK]>>>,
}

impl Graph {
    fn new(free: &BitGrid) -> Result<Self> {
        let mut graph = Self { numbers: Numbering::new(free)?, blocks: Vec::new() };
        graph.make_room()?;
        Ok(graph)
    }

    fn make_room(&mut self) -> Result<()> {
        let (had, blocks) = (self.blocks.len(), self.corners().div_ceil(BLOCK / 2));
        memory::reserve(&mut self.blocks, blocks - had)?;
        self.blocks.resize_with(blocks, OnceLock::new);
        Ok(())
    }

    #[inline]
    pub fn corners(&self) -> usize {
        self.numbers.len()
    }

    /// The edge from `root` to a point that one of its rays grazes, if that point is a corner.
    #[inline]
    pub fn edge(&self, free: &BitGrid, root: Point, end: Point) -> Option<Edge> {
        Edge::to(free, &self.numbers, root, end)
    }

    #[inline]
    pub fn known_fan(&self, id: FanId) -> Option<&Fan> {
        self.blocks[id.0 as usize / BLOCK].get()?[id.0 as usize % BLOCK].get()
    }

    /// A fan of the corner at `root`, scanned on first use.
    #[inline]
    pub fn fan(&self, free: &BitGrid, root: Point, id: FanId, scan: &mut Scan) -> Result<&Fan> {
        self.known_fan(id).map_or_else(|| self.scan_fan(free, root, id, scan), Ok)
    }

    #[inline(never)]
    fn scan_fan(&self, free: &BitGrid, root: Point, id: FanId, scan: &mut Scan) -> Result<&Fan> {
        let block = memory::get_or_build(&self.blocks[id.0 as usize / BLOCK], || {
            let fans = memory::filled(BLOCK, OnceLock::new())?;
            Ok(fans.try_into().expect("the length is right"))
        })?;
        let build = || scan.fan(free, &self.numbers, root, id);
        memory::get_or_build(&block[id.0 as usize % BLOCK], build)
    }

    /// Scans every fan now, or on a huge map as many as is reasonable.
    pub fn fill(&self, free: &BitGrid, interrupt: Interrupt) -> Result<()> {
        let mut scan = Scan::default();
        for row in 0..free.rows() {
            interrupt.poll()?;
            for first in (0..free.cols()).step_by(64) {
                for col in ones(corners::corners_from(free, Cell::new(row, first))) {
                    let root = Point::centre(Cell::new(row, first + col)).moved(-1, -1);
                    for down in [false, true] {
                        self.fan(free, root, FanId::new(self.numbers.of(root), down), &mut scan)?;
                    }
                }
                if scan.rows > ROWS_FILLED {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Numbers the new corners, and drops the fans that scanned an edited cell.
    fn follow_edits(mut self, free: &BitGrid, edits: &mut [Point]) -> Result<Self> {
        for edit in &*edits {
            self.numbers.follow_edit(free, edit.cell());
        }
        if self.numbers.needs_renumbering() {
            return Self::new(free);
        }
        self.make_room()?;
        edits.order();
        let is_stale = |fan: &Fan| {
            let from_top = &edits[edits.partition_point(|edit| edit.y < fan.scanned.min.y)..];
            let mut in_rows = from_top.iter().take_while(|edit| edit.y <= fan.scanned.max.y);
            in_rows.any(|&edit| fan.scanned.contains(edit))
        };
        for slot in
            self.blocks.iter_mut().filter_map(OnceLock::get_mut).flat_map(|fans| &mut **fans)
        {
            if slot.get().is_some_and(is_stale) {
                slot.take();
            }
        }
        Ok(self)
    }
}

/// A floor's lazily built graph. Edits are queued, and the next search applies them in one pass.
#[derive(Default)]
pub(crate) struct Visibility {
    current: OnceLock<Graph>,
    outdated: Mutex<Option<(Graph, Vec<Point>)>>,
}

impl Visibility {
    #[inline]
    pub fn graph(&self, free: &BitGrid) -> Result<&Graph> {
        if let Some(graph) = self.current.get() {
            return Ok(graph);
        }
        // Other threads wait here for the update, rather than each building a new graph.
        let mut outdated = self.outdated.lock().unwrap_or_else(PoisonError::into_inner);
        memory::get_or_build(&self.current, || match outdated.take() {
            Some((graph, mut edits)) => graph.follow_edits(free, &mut edits),
            None => Graph::new(free),
        })
    }

    #[inline]
    pub fn note_edit(&mut self, cell: Cell) {
        let outdated = self.outdated.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(graph) = self.current.take() {
            *outdated = Some((graph, Vec::new()));
        }
        match outdated {
            Some((_, edits)) if edits.len() < EDITS_FOLLOWED => edits.push(Point::centre(cell)),
            _ => *outdated = None,
        }
    }
}

impl Clone for Visibility {
    fn clone(&self) -> Self {
        let outdated = self.outdated.lock().unwrap_or_else(PoisonError::into_inner);
        Self { current: self.current.clone(), outdated: Mutex::new(outdated.clone()) }
    }
}
