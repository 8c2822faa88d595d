//! Reduces a part of a scene to one ink for each square block of cells.

use leewave::{Cell, Grid};

use crate::ink::{Ink, Ramp};
use crate::scene::{Ground, Now, Scene, Terrain};

/// A rectangle of blocks on a board. Blocks at the board's bottom and right edges may be cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    pub origin: Cell,
    /// The cells along a block's side.
    pub scale: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Window {
    /// A whole board of `rows` by `cols` cells.
    pub fn whole((rows, cols): (usize, usize), scale: usize) -> Self {
        let (rows, cols) = (rows.div_ceil(scale), cols.div_ceil(scale));
        Self { origin: Cell::default(), scale, rows, cols }
    }

    /// The first cell of each block, row by row.
    pub fn corners(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| self.corner(row, col)))
    }

    /// A value for each block's first cell, in a vector with no room to spare.
    pub fn map<T>(self, value: impl FnMut(Cell) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.rows * self.cols);
        values.extend(self.corners().map(value));
        values
    }

    pub fn corner(self, row: usize, col: usize) -> Cell {
        Cell::new(self.origin.row + row * self.scale, self.origin.col + col * self.scale)
    }

    /// The place, row by row, of the block that holds `cell`.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let row = cell.row.checked_sub(self.origin.row)? / self.scale;
        let col = cell.col.checked_sub(self.origin.col)? / self.scale;
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    /// Which cells of a block to look at, as offsets from its corner. There is one in each row and
    /// each column, so a thin wall is not missed, while the work is only the side of the block.
    pub fn probes(self) -> Vec<Cell> {
        const MOST: usize = 61;
        let (scale, count) = (self.scale, self.scale.min(MOST));
        if scale <= 3 {
            return (0..scale * scale).map(|at| Cell::new(at / scale, at % scale)).collect();
        }
        // Pairing even rows with even columns would meet only the posts and rooms of a maze.
        let shuffled = |at: usize| at / 2 + at % 2 * count.div_ceil(2);
        (0..count).map(|at| Cell::new(at * scale / count, shuffled(at) * scale / count)).collect()
    }
}

/// The probed cells of the block at `corner`, folded into what a cut block has left.
pub(crate) fn probed(
    corner: Cell,
    probes: &[Cell],
    (rows, cols): (usize, usize),
) -> impl Iterator<Item = Cell> {
    let fold = |offset: usize, room: usize| if offset < room { offset } else { offset % room };
    probes.iter().map(move |probe| {
        Cell::new(
            corner.row + fold(probe.row, rows - corner.row),
            corner.col + fold(probe.col, cols - corner.col),
        )
    })
}

/// What does not change with time in each block, so that a film reads the map only once.
pub(crate) struct Raster {
    pub window: Window,
    ground: Vec<Ink>,
    /// When the wave reaches each block; empty without a wave.
    values: Vec<f64>,
}

impl Raster {
    /// The memory that one takes.
    pub fn bytes(scene: &Scene, window: Window) -> usize {
        window.rows * window.cols * (size_of::<Ink>() + scene.wave.map_or(0, |_| size_of::<f64>()))
    }

    pub fn new(scene: &Scene, window: Window) -> Self {
        let Ground::Map(grid, terrain) = scene.ground else {
            return Self { window, ground: Vec::new(), values: Vec::new() };
        };
        let (probes, size) = (window.probes(), scene.size());
        let block = |corner| probed(corner, &probes, size);
        let ground = window.map(|at| ground_ink(grid, terrain, block(at)));
        let values = scene.wave.map_or(Vec::new(), |wave| {
            let reached_at = |corner| {
                let values = block(corner).filter_map(|cell| wave.value(cell));
                let (count, lowest) =
                    values.fold((0, f64::INFINITY), |(count, low), at| (count + 1, at.min(low)));
                if 4 * count >= probes.len() { lowest } else { f64::INFINITY }
            };
            window.map(reached_at)
        });
        Self { window, ground, values }
    }

    /// The walls, terrain, heat and fish at one moment, without the path and marks.
    pub fn inks(&self, scene: &Scene, now: &Now) -> Vec<Ink> {
        if let (Ground::Sea(hunt), Some(shark)) = (scene.ground, now.shark) {
            let ink = |cell| hunt.fish(cell, shark).map_or(Ink::WATER, |(_, ink)| ink);
            return self.window.map(ink);
        }
        let Some(wave) = scene.wave else { return self.ground.clone() };
        (self.ground.iter().zip(&self.values))
            .map(|(&ground, &value)| if value <= now.level { wave.ink(value) } else { ground })
            .collect()
    }
}

fn ground_ink(grid: &Grid, terrain: Option<Terrain>, cells: impl Iterator<Item = Cell>) -> Ink {
    let (mut count, mut free, mut cost) = (0_u32, 0_u32, 0.0);
    for cell in cells {
        count += 1;
        free += u32::from(grid.is_free(cell));
        if terrain.is_some() {
            cost += grid.cost(cell).unwrap_or(0.0);
        }
    }
    match terrain {
        Some(terrain) if 3 * free >= 2 * count => terrain.ink(cost / f64::from(free)),
        _ if free == count => Ink::FLOOR,
        // The root keeps a thin wall from fading away in a big block.
        _ => Ramp::WALLS.ink((f64::from(count - free) / f64::from(count)).sqrt()),
    }
}
