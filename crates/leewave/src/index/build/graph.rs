//! The subgoal graph: corners, with an edge between those that see each other.

use super::WorkMeter;
use crate::error::Result;
use crate::index::cone::{Clashes, Cone, MoveSet, moves_between};
use crate::index::routes::Route;
use crate::index::sight::{Sight, sample_cells};
use crate::space::Weights;
use crate::util::bits::BitGrid;
use crate::util::memory;
use crate::{Cell, Movement};

/// One direction of an edge. The other is in the list of the corner at its far end.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub weight: u64,
    pub to: u32,
    /// For a shortcut, the routes to and from the corner that it skips.
    pub halves: Option<[Route; 2]>,
    /// The moves with which a path can leave this end, and the far end.
    pub out: MoveSet,
    pub back: MoveSet,
}

impl Arc {
    pub fn reversed(self, from: u32) -> Self {
        let halves = self.halves.map(|[first, second]| [second ^ 1, first ^ 1]);
        Self { to: from, halves, out: self.back, back: self.out, ..self }
    }
}

/// Corners are numbered row by row.
pub(super) struct Graph {
    pub weights: Weights,
    pub cells: Vec<Cell>,
    pub clashes: Vec<Clashes>,
    /// For each corner, a bit for each family that it is in.
    families: Vec<u8>,
    families_by_moves: [u8; 256],
    pub arcs: Vec<Vec<Arc>>,
    pub arc_count: usize,
}

impl Graph {
    /// `None` if there are more than `most_edges` edges, or the work runs out.
    pub fn new(
        floor: &BitGrid,
        rules: &Movement,
        (families, sight): (&[BitGrid], &Sight),
        most_edges: usize,
        meter: &mut WorkMeter,
    ) -> Result<Option<Self>> {
        let corners = all_corners(floor, families)?;
        let mut cells = memory::with_capacity(corners.count())?;
        cells.extend(corners.cells());
        let mut graph = Self {
            families: memory::collect(cells.iter().map(|&cell| families_of(cell, families)))?,
            families_by_moves: families_by_moves(rules),
            weights: Weights::new(rules, floor.count()),
            clashes: memory::collect(cells.iter().map(|&cell| Clashes::at(floor, cell, rules)))?,
            arcs: memory::filled(cells.len(), Vec::new())?,
            cells,
            arc_count: 0,
        };
        let mut seen = Vec::new();
        for corner in 0..graph.cells.len() {
            let cell = graph.cells[corner];
            let scanned = sight.look(floor, cell, &mut seen)?;
            meter.spend(scanned + 4 * seen.len(), corner, graph.cells.len())?;
            for other in seen.iter().filter(|other| other.number > corner) {
                let out = moves_between(cell, other.cell, rules.flat_moves());
                if graph.stops(corner, out) {
                    let back = moves_between(other.cell, cell, rules.flat_moves());
                    let (weight, to) =
                        (graph.weights.between(cell, other.cell), other.number as u32);
                    graph.add(corner as u32, Arc { weight, to, halves: None, out, back })?;
                }
            }
            if graph.arc_count / 2 > most_edges || meter.left() == 0 {
                return Ok(None);
            }
        }
        Ok(Some(graph))
    }

    /// About how many corners and edges the graph would have, from a sample of the corners.
    pub fn estimate(
        floor: &BitGrid,
        rules: &Movement,
        (families, sight): (&[BitGrid], &Sight),
    ) -> Result<[usize; 2]> {
        const SAMPLES: usize = 512;
        let (corners, by_moves) = (all_corners(floor, families)?, families_by_moves(rules));
        let (mut seen, mut arcs) = (Vec::new(), 0);
        for cell in sample_cells(&corners, SAMPLES) {
            sight.look(floor, cell, &mut seen)?;
            let moves = seen
                .iter()
                .map(|other| usize::from(moves_between(cell, other.cell, rules.flat_moves())));
            arcs +=
                moves.filter(|&moves| by_moves[moves] & families_of(cell, families) != 0).count();
        }
        Ok([corners.count(), (corners.count() / SAMPLES).saturating_mul(arcs / 2)])
    }

    /// Whether the corner belongs to the family of a cone that contains these moves.
    pub fn stops(&self, corner: usize, moves: MoveSet) -> bool {
        self.families_by_moves[usize::from(moves)] & self.families[corner] != 0
    }

    /// Adds an edge between two corners that have none.
    pub fn add(&mut self, from: u32, arc: Arc) -> Result<()> {
        self.arc_count += 2;
        memory::push(&mut self.arcs[from as usize], arc)?;
        memory::push(&mut self.arcs[arc.to as usize], arc.reversed(from))
    }

    /// Removes one direction of an edge, if it is there.
    pub fn remove_arc(&mut self, from: u32, to: u32) -> bool {
        let arcs = &mut self.arcs[from as usize];
        let removed = arcs.iter().position(|arc| arc.to == to).map(|at| arcs.swap_remove(at));
        self.arc_count -= usize::from(removed.is_some());
        removed.is_some()
    }

    pub fn remove(&mut self, one: u32, other: u32) {
        if self.remove_arc(one, other) {
            self.remove_arc(other, one);
        }
    }
}

fn all_corners(floor: &BitGrid, families: &[BitGrid]) -> Result<BitGrid> {
    let either = |first| families.iter().fold(0, |word, family| word | family.word_at(first));
    BitGrid::from_words(floor.rows(), floor.cols(), either)
}

fn families_of(corner: Cell, families: &[BitGrid]) -> u8 {
    families.iter().rev().fold(0, |own, family| own << 1 | u8::from(family.get(corner)))
}

/// Maps the move set of a cone, or of one of its sides, to the mask of its corner families.
fn families_by_moves(rules: &Movement) -> [u8; 256] {
    let mut families = [0; 256];
    for cone in Cone::all(rules.flat_moves()) {
        let (along, outward) =
            (1 << cone.along as usize, 1 << cone.outward(rules.flat_moves()) as usize);
        for moves in [along, outward, along | outward] {
            families[moves] |= 1 << cone.family(rules);
        }
    }
    families
}
