//! A search's state in bricks of 4×4×4 voxels, each made when the search first enters it.

use crate::Cell;
use crate::error::{Error, Result};
use crate::space::Volume;
use crate::util::bits::low_bits;
use crate::util::memory;

/// `[layer, row, col]`.
pub(super) type Voxel = [u32; 3];

const SIDE: u32 = 4;
const VOXELS: usize = SIDE.pow(3) as usize;

/// The side of a brick with its one-voxel border.
const PADDED: usize = SIDE as usize + 2;

/// The width in bits of a 3×3×3 neighbourhood mask, which has unused bits.
pub(super) const AROUND: usize = 3 * LAYER_BITS;
const LAYER_BITS: usize = 16;

/// Where [`Bricks::walls_around`] puts the voxel at this offset.
pub(super) fn wall_bit(offset: [isize; 3]) -> usize {
    let [layer, row, col] = offset.map(|by| (by + 1) as usize);
    layer * LAYER_BITS + row * PADDED + col
}

struct Brick {
    totals: [f64; VOXELS],
    arrivals: [u8; VOXELS],
    /// The walls of the padded brick, one word a layer. Voxels outside the volume are walls.
    walls: [u64; PADDED],
    first: Voxel,
}

/// A voxel's address: its brick's index times 64, plus its index in the brick.
#[derive(Clone, Copy)]
pub(super) struct Slot(pub u32);

impl Slot {
    #[inline(always)]
    fn split(self) -> (usize, usize) {
        (self.0 as usize / VOXELS, self.0 as usize % VOXELS)
    }

    #[inline(always)]
    fn within_brick(self) -> Voxel {
        [SIDE * SIDE, SIDE, 1].map(|stride| self.0 / stride % SIDE)
    }
}

#[derive(Default)]
pub(super) struct Bricks {
    /// For each brick position, 1 plus its index in `made`, or 0. It is lazily zeroed, so pages
    /// that no search touches take no memory.
    directory: Vec<u32>,
    /// The directory's row stride and layer stride.
    strides: [usize; 2],
    made: Vec<Brick>,
}

impl Bricks {
    pub fn reset(&mut self, volume: Volume) -> Result<()> {
        while let Some(first) = self.made.last().map(|brick| brick.first) {
            let place = self.place(first);
            self.directory[place] = 0;
            self.made.truncate(self.made.len() - 1);
        }
        let [layers, rows, cols] = volume.size().map(|len| len.div_ceil(SIDE as usize));
        self.strides = [cols, rows * cols];
        memory::grow_zeroed(&mut self.directory, layers * rows * cols)
    }

    #[inline(always)]
    fn place(&self, voxel: Voxel) -> usize {
        let [layer, row, col] = voxel.map(|at| (at / SIDE) as usize);
        layer * self.strides[1] + row * self.strides[0] + col
    }

    #[inline(always)]
    pub fn slot(&mut self, volume: Volume, voxel: Voxel) -> Result<Slot> {
        let number = match self.directory[self.place(voxel)] {
            0 => self.make(volume, voxel.map(|at| at / SIDE * SIDE))?,
            number => number,
        };
        Ok(Slot(voxel.iter().fold(number - 1, |slot, at| slot * SIDE + at % SIDE)))
    }

    #[inline(never)]
    fn make(&mut self, volume: Volume, first: Voxel) -> Result<u32> {
        if self.made.len() >= u32::MAX as usize / VOXELS {
            return Err(Error::OutOfMemory { bytes: size_of_val(&self.made[..]) });
        }
        let [layers, rows, cols] = volume.size();
        let [top, up, left] = first.map(|at| (at as usize).wrapping_sub(1));
        let inside = low_bits(cols.wrapping_sub(left).min(PADDED));
        let mut walls = [!0; PADDED];
        for (layer, walls) in (0..).map(|by| top.wrapping_add(by)).zip(&mut walls) {
            for by in (0..PADDED).filter(|&by| layer < layers && up.wrapping_add(by) < rows) {
                let cell = Cell::new(layer * rows + up.wrapping_add(by), left);
                *walls ^= (volume.bits().word_at(cell) & inside) << (by * PADDED);
            }
        }
        let brick = Brick { totals: [f64::INFINITY; _], arrivals: [0; _], walls, first };
        memory::push(&mut self.made, brick)?;
        let (place, number) = (self.place(first), self.made.len() as u32);
        self.directory[place] = number;
        Ok(number)
    }

    /// A voxel's best total so far, and the heading by which it was reached.
    #[inline(always)]
    pub fn state(&mut self, slot: Slot) -> (&mut f64, &mut u8) {
        let (brick, at) = slot.split();
        let brick = &mut self.made[brick];
        (&mut brick.totals[at], &mut brick.arrivals[at])
    }

    #[inline(always)]
    pub fn voxel(&self, slot: Slot) -> Voxel {
        let (first, within) = (self.made[slot.split().0].first, slot.within_brick());
        std::array::from_fn(|axis| first[axis] + within[axis])
    }

    /// The walls among the 3×3×3 voxels around one, at their [`wall_bit`]s.
    #[inline(always)]
    pub fn walls_around(&self, slot: Slot) -> u64 {
        const NINE: u64 = 7 | 7 << PADDED | 7 << (2 * PADDED);
        let [layer, row, col] = slot.within_brick().map(|at| at as usize);
        let walls = &self.made[slot.split().0].walls;
        let nine =
            |by: usize| (walls[layer + by] >> (row * PADDED + col) & NINE) << (by * LAYER_BITS);
        nine(0) | nine(1) | nine(2)
    }
}
