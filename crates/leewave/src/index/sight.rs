//! Finds the corners that a cell sees: those with no wall and no other corner in between.

use bytemuck::{Pod, Zeroable};

use super::cone::{Cone, runs_between};
use super::hierarchy::TILE;
use crate::error::Result;
use crate::util::bits::{BitGrid, ones};
use crate::util::memory;
use crate::{Cell, Corners, Direction, Movement, Moves};

/// 32 cells of a plane, lowest bit first, and a count that saves looking at other blocks.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Block {
    pub bits: u32,
    pub count: u32,
}

/// Tables that are derived from the floor alone.
#[derive(Default)]
pub(super) struct Sight {
    /// One plane for each cone, oriented so that both of its moves lead to higher positions. A set
    /// bit is a stop: a wall, the border or a corner of the cone's family. A block's count is the
    /// distance from its end to the next stop.
    pub stops: Vec<Block>,
    /// The corners of all families, row by row. A block counts the corners before it.
    pub corners: Vec<Block>,
    pub frame: Frame,
}

/// The layout of the planes for one map size and set of rules.
#[derive(Default)]
pub(super) struct Frame {
    planes: Vec<Plane>,
    blocks: usize,
    cols: usize,
    pub moves: Moves,
    corners: Corners,
}

#[derive(Clone, Copy)]
struct Plane {
    cone: Cone,
    outward: Direction,
    origin: isize,
    per_row: isize,
    per_col: isize,
    per_outward: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub cell: Cell,
    /// Its rank among the corners, in row-major order.
    pub number: usize,
}

pub(super) struct Line {
    /// 0 for the line that starts at the scan's origin.
    pub number: usize,
    /// A free cell in sight.
    pub first: Cell,
    /// The number of visible cells after `first` before any stop.
    pub clear: usize,
    /// The stop after those, if it is in sight. It can be a wall or off the map.
    pub stop: Option<Cell>,
}

impl Plane {
    #[inline]
    fn position(&self, cell: Cell) -> usize {
        (self.origin + cell.row as isize * self.per_row + cell.col as isize * self.per_col) as usize
    }
}

impl Frame {
    pub fn new(floor: &BitGrid, rules: &Movement) -> Self {
        let (rows, cols) = (floor.rows() as isize, floor.cols() as isize);
        let (mut planes, mut blocks) = (Vec::new(), 0);
        for &cone in Cone::all(rules.flat_moves()) {
            // A stop ends each line, and a line of stops follows the last.
            let (lines, stride) =
                if cone.is_vertical() { (cols, rows + 1) } else { (rows, cols + 1) };
            let (along, across) = (cone.along.offset(), cone.across.offset());
            let (per_row, per_col) = (along.0 + across.0 * stride, along.1 + across.1 * stride);
            let origin =
                32 * blocks as isize - (rows - 1) * per_row.min(0) - (cols - 1) * per_col.min(0);
            let outward = cone.outward(rules.flat_moves());
            let per_outward = stride as usize + usize::from(outward.is_diagonal());
            planes.push(Plane { cone, outward, origin, per_row, per_col, per_outward });
            blocks += ((lines + 1) * stride) as usize / 32 + 1;
        }
        Self {
            planes,
            blocks,
            cols: cols as usize,
            moves: rules.flat_moves(),
            corners: rules.corners,
        }
    }

    pub fn tiles(floor: &BitGrid) -> usize {
        floor.rows().div_ceil(TILE) * floor.cols().div_ceil(TILE)
    }

    /// The lengths of [`Sight::stops`] and [`Sight::corners`].
    pub fn lengths(&self, floor: &BitGrid) -> [usize; 2] {
        [self.blocks, (floor.rows() * floor.cols()).div_ceil(32)]
    }
}

impl Sight {
    pub fn new(floor: &BitGrid, families: &[BitGrid], rules: &Movement) -> Result<Self> {
        let frame = Frame::new(floor, rules);
        let [stops, corners] = frame.lengths(floor).map(memory::zeroed::<Block>);
        let (mut stops, mut corners) = (stops?, corners?);
        for (family, members) in families.iter().enumerate() {
            for_each_word(members, |first, word| {
                add_bits(&mut corners, first.row * floor.cols() + first.col, word);
            });
            let open = |first| floor.word_at(first) & !members.word_at(first);
            let open = BitGrid::from_words(floor.rows(), floor.cols(), open)?;
            let turned =
                (rules.flat_moves() == Moves::Eight).then(|| open.transposed()).transpose()?;
            for plane in frame.planes.iter().filter(|plane| plane.cone.family(rules) == family) {
                let turned = turned.as_ref().filter(|_| plane.cone.is_vertical());
                copy_lines(turned.unwrap_or(&open), plane, &mut stops);
            }
        }
        let mut gap = 0;
        for block in stops.iter_mut().rev() {
            *block = Block { bits: !block.bits, count: gap };
            gap = block.bits.trailing_zeros() + if block.bits == 0 { gap } else { 0 };
        }
        let mut before = 0;
        for block in &mut corners {
            block.count = before;
            before += block.bits.count_ones();
        }
        Ok(Self { stops, corners, frame })
    }

    /// How many cells from `position` on are not stops.
    #[inline(always)]
    fn run(&self, position: usize) -> usize {
        let Some(block) = self.stops.get(position / 32) else { return 0 };
        let ahead = (u64::from(block.bits) | 1 << 32) >> (position % 32);
        let beyond =
            std::hint::select_unpredictable(block.bits >> (position % 32) == 0, block.count, 0);
        ahead.trailing_zeros() as usize + beyond as usize
    }

    #[inline(always)]
    fn is_stop(&self, position: usize) -> bool {
        self.stops.get(position / 32).is_none_or(|block| block.bits >> (position % 32) & 1 != 0)
    }

    /// A cell's rank among the corners, if it is one.
    #[inline(always)]
    fn corner_at(&self, floor: &BitGrid, cell: Cell) -> Option<usize> {
        let at = floor.contains(cell).then(|| cell.row * self.frame.cols + cell.col)?;
        let block = self.corners.get(at / 32).filter(|block| block.bits >> (at % 32) & 1 != 0)?;
        Some(block.count as usize + (block.bits & ((1 << (at % 32)) - 1)).count_ones() as usize)
    }

    /// Whether the outward move from `cell` is legal, given that it ends on a free cell. Nothing
    /// can be in its way unless the next cell of the line is a stop.
    #[inline(always)]
    fn lets_out(&self, floor: &BitGrid, plane: &Plane, cell: Cell, run: usize) -> bool {
        run > 0 || floor.contains(cell) && floor.allows(cell, plane.outward, self.frame.corners)
    }

    /// Scans, line by line, the cells that `from` sees in one cone. A cell is visible if the
    /// parallelogram between the two has no stop, so that every order of the moves is legal.
    #[inline(always)]
    pub fn scan(
        &self,
        floor: &BitGrid,
        from: Cell,
        cone: usize,
        mut visit: impl FnMut(Line) -> Result<()>,
    ) -> Result<()> {
        let plane = &self.frame.planes[cone];
        let (mut position, mut first, mut clear) = (plane.position(from), from, usize::MAX);
        for number in 0.. {
            let run = self.run(position + 1);
            let stop = (run < clear).then(|| first.moved(plane.cone.along.offset(), run + 1));
            clear = clear.min(run);
            visit(Line { number, first, clear, stop })?;
            if !self.lets_out(floor, plane, first, run) {
                break;
            }
            (position, first) = (position + plane.per_outward, first.step(plane.outward));
            if self.is_stop(position) {
                if floor.contains(first) && floor.get(first) {
                    visit(Line { number: number + 1, first, clear: 0, stop: None })?;
                }
                break;
            }
        }
        Ok(())
    }

    /// Lists the corners that `from` sees, and returns the number of lines scanned.
    pub fn look(&self, floor: &BitGrid, from: Cell, seen: &mut Vec<Seen>) -> Result<usize> {
        seen.clear();
        // Two cones share each boundary ray, and only the nearer of their two stops counts.
        let (mut rays, mut scanned) = ([usize::MAX; 8], 0);
        let mut add = |cell| match self.corner_at(floor, cell) {
            Some(number) => memory::push(seen, Seen { cell, number }),
            None => Ok(()),
        };
        for (cone, plane) in self.frame.planes.iter().enumerate() {
            let (mut along, mut outward) = (0, 0);
            self.scan(floor, from, cone, |line| {
                outward = line.number;
                match line.stop {
                    Some(_) if line.number == 0 => along = line.clear + 1,
                    Some(stop) => add(stop)?,
                    None => {}
                }
                Ok(())
            })?;
            for (way, far) in [(plane.cone.along, along), (plane.outward, outward)] {
                rays[way as usize] = rays[way as usize].min(far);
            }
            scanned += outward + 1;
        }
        for (&way, far) in self.frame.moves.directions().iter().zip(rays) {
            if far > 0 {
                add(from.moved(way.offset(), far))?;
            }
        }
        Ok(scanned)
    }

    /// Whether the path of [`runs_between`] joins two free cells. It may miss legal paths, but
    /// never when a shortest path between the cells needs no corner.
    #[inline]
    pub fn joins(&self, floor: &BitGrid, from: Cell, to: Cell) -> bool {
        let [(_, lines), (_, length)] = runs_between(from, to, self.frame.moves);
        let (rows, cols) = from.apart(to);
        let vertical = self.frame.moves == Moves::Eight && rows > cols;
        let cone = 4 * usize::from(vertical) + 2 * usize::from(to.row > from.row);
        let plane = &self.frame.planes[cone + usize::from(to.col > from.col)];
        let start = plane.position(from);
        let passes = |line: usize| {
            let position = start + line * plane.per_outward;
            let cell = from.moved(plane.outward.offset(), line);
            self.lets_out(floor, plane, cell, self.run(position + 1))
                && (!self.is_stop(position + plane.per_outward) || length == 0 && line + 1 == lines)
        };
        self.run(start + lines * plane.per_outward + 1) + 1 >= length && (0..lines).all(passes)
    }
}

fn for_each_word(set: &BitGrid, mut visit: impl FnMut(Cell, u64)) {
    for row in 0..set.rows() {
        for (at, &word) in set.row(row).iter().enumerate().filter(|(_, word)| **word != 0) {
            visit(Cell::new(row, at * 64), word);
        }
    }
}

/// A stratified sample of `count` cells of a set, in row-major order. A small set gives repeats.
pub(super) fn sample_cells(set: &BitGrid, count: usize) -> Vec<Cell> {
    let members = set.count() as f64;
    let place = |at: usize| ((at as f64 * 0.618_034).fract() + at as f64) / count as f64 * members;
    let (mut wanted, mut cells, mut passed) = ((0..count).map(place).peekable(), Vec::new(), 0);
    for_each_word(set, |first, word| {
        let count = word.count_ones() as usize;
        while let Some(place) = wanted.next_if(|&place| (place as usize) < passed + count) {
            let bit = ones(word).nth(place as usize - passed);
            cells.extend(bit.map(|bit| Cell::new(first.row, first.col + bit)));
        }
        passed += count;
    });
    cells
}

/// Sets the cells of `lines`, whose rows are the plane's lines, in that plane.
fn copy_lines(lines: &BitGrid, plane: &Plane, blocks: &mut [Block]) {
    let place = |row, col| match plane.cone.is_vertical() {
        true => plane.position(Cell::new(col, row)),
        false => plane.position(Cell::new(row, col)),
    };
    let backward = matches!(plane.cone.along, Direction::Left | Direction::Up);
    for_each_word(lines, |Cell { row, col }, word| {
        if backward {
            let last = word.ilog2() as usize;
            add_bits(blocks, place(row, col + last), word.reverse_bits() >> (63 - last));
        } else {
            add_bits(blocks, place(row, col), word);
        }
    });
}

fn add_bits(blocks: &mut [Block], position: usize, word: u64) {
    let wide = u128::from(word) << (position % 32);
    for (block, shift) in blocks[position / 32..].iter_mut().zip([0, 32, 64]) {
        block.bits |= (wide >> shift) as u32;
    }
}
