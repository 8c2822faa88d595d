//! The cells where an agent can stand, numbered, with the moves between them.

use leewave::{Cell, Grid, Options};

use crate::body::Body;
use crate::diagonals::Diagonals;
use crate::error::Result;
use crate::memory;

pub(crate) type Vertex = u32;

/// No vertex, or no agent.
pub(crate) const NONE: u32 = u32::MAX;

pub(crate) struct Graph {
    cols: u32,
    /// By vertex, the row-major index of its cell.
    indices: Vec<u32>,
    /// By row-major index, the vertex or `NONE`.
    vertices: Vec<Vertex>,
    /// Where each vertex's part of `choices` begins, and the last one ends.
    firsts: Vec<usize>,
    choices: Vec<Vertex>,
    /// Set only if some move is a diagonal.
    diagonals: Option<Diagonals>,
    /// The engine gives every move a cost of 1, so its fields count steps.
    pub has_unit_moves: bool,
    /// Set only if agents are wider than their cells.
    pub body: Option<Body>,
}

impl Graph {
    pub fn new(grid: &Grid, options: &Options) -> Result<Self> {
        let (walker, cols) = (grid.walker(options)?, grid.cols());
        let mut vertices = memory::filled(grid.rows() * cols, NONE)?;
        let mut indices = memory::with_capacity(grid.free_count())?;
        let cells =
            || (0..grid.rows()).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
        for cell in cells().filter(|&cell| walker.fits(cell)) {
            let index = cell.row * cols + cell.col;
            vertices[index] = indices.len() as Vertex;
            indices.push(index as u32);
        }

        let diagonals = Diagonals::of(grid);
        let (mut has_diagonals, mut has_unit_moves) = (false, true);
        let (mut firsts, mut choices) = (memory::with_capacity(indices.len() + 1)?, Vec::new());
        let mut moves = Vec::new();
        let vertex = |cell: Cell| vertices[cell.row * cols + cell.col];
        for from in cells().filter(|&cell| vertex(cell) != NONE) {
            moves.clear();
            moves.push(vertex(from));
            walker.for_each_move(from, |to, cost| {
                has_unit_moves &= cost == 1.0;
                has_diagonals = has_diagonals || diagonals.any_crossing(from, to, |_, _| true);
                // On a narrow map that wraps, two moves may lead to one cell.
                if !moves.contains(&vertex(to)) {
                    moves.push(vertex(to));
                }
            });
            firsts.push(choices.len());
            memory::reserve(&mut choices, moves.len())?;
            choices.extend_from_slice(&moves);
        }
        firsts.push(choices.len());
        let diagonals = has_diagonals.then_some(diagonals);
        Ok(Self {
            cols: cols as u32,
            indices,
            vertices,
            firsts,
            choices,
            diagonals,
            has_unit_moves,
            body: Body::new(grid, &options.movement),
        })
    }

    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Each vertex's row-major index in the grid.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    #[inline]
    pub fn cell(&self, vertex: Vertex) -> Cell {
        let index = self.indices[vertex as usize];
        Cell::new((index / self.cols) as usize, (index % self.cols) as usize)
    }

    /// The vertex of a cell of the grid, or `NONE`.
    #[inline]
    pub fn vertex(&self, cell: Cell) -> Vertex {
        self.vertices[cell.row * self.cols as usize + cell.col]
    }

    /// Where an agent can be one step later: first the vertex itself, then its neighbours.
    #[inline]
    pub fn choices(&self, vertex: Vertex) -> &[Vertex] {
        &self.choices[self.firsts[vertex as usize]..self.firsts[vertex as usize + 1]]
    }

    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.choices(vertex)[1..]
    }

    /// Whether an agent on `vertex` would collide with one on any of `others`.
    #[inline]
    pub fn is_taken(&self, vertex: Vertex, others: &[Vertex]) -> bool {
        let Some(body) = &self.body else { return others.contains(&vertex) };
        others.iter().any(|&other| body.touches(self.cell(vertex), self.cell(other)))
    }

    /// Visits each vertex that a body on `cell` keeps others from. There are none without a body.
    pub fn for_each_near(&self, cell: Cell, visit: &mut dyn FnMut(Vertex)) {
        let Some(body) = &self.body else { return };
        body.for_each_near(cell, &mut |near| match self.vertex(near) {
            NONE => {}
            vertex => visit(vertex),
        });
    }

    /// Whether `is_made` holds for any diagonal that crosses this move.
    #[inline]
    pub fn any_crossing(
        &self,
        from: Vertex,
        to: Vertex,
        mut is_made: impl FnMut(Vertex, Vertex) -> bool,
    ) -> bool {
        self.diagonals.is_some_and(|diagonals| {
            diagonals.any_crossing(self.cell(from), self.cell(to), |from, to| {
                let (from, to) = (self.vertex(from), self.vertex(to));
                from != NONE && to != NONE && is_made(from, to)
            })
        })
    }
}
