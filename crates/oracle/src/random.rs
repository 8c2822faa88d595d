//! Seeded random numbers, cells and cell costs.

use std::ops::RangeInclusive;

use leewave::Cell;

use crate::Map;

/// A small seeded generator (SplitMix64).
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The same seed gives the same numbers everywhere.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in a range.
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// A number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// `true` with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// One of the items.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Any cell of a map.
    pub fn cell(&mut self, map: &Map) -> Cell {
        Cell::new(self.below(map.rows), self.below(map.cols))
    }

    /// A free cell, unless the map has next to none.
    pub fn free_cell(&mut self, map: &Map) -> Cell {
        let free = (0..1000).map(|_| self.cell(map)).find(|&cell| map.is_free(cell));
        free.unwrap_or_default()
    }
}

/// A kind of cell costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Every cell costs 1.
    Plain,
    /// 1 to 9.
    Digits,
    /// Mostly 1, so that many paths tie.
    Puddles,
    /// Whole costs up to about a million, whose sums pass 32 bits on a long path.
    Large,
    /// Whole costs of every magnitude from 1 to 10⁹.
    Steep,
    /// Whole costs whose sums differ by less than the tolerance for fractions.
    Huge,
    /// Tenths, whose sums tie only within rounding, as 0.1 + 0.2 and 0.3 do.
    Tenths,
    /// Any number from 0.5 to 4.5.
    Real,
    /// Fractions of every magnitude from 10⁻⁹ to 10⁹.
    Wild,
}

impl Terrain {
    /// Every kind.
    pub const ALL: [Self; 9] = [
        Self::Plain,
        Self::Digits,
        Self::Puddles,
        Self::Large,
        Self::Steep,
        Self::Huge,
        Self::Tenths,
        Self::Real,
        Self::Wild,
    ];

    /// One cost of this kind.
    pub fn cost(self, rng: &mut Rng) -> f64 {
        match self {
            Self::Plain => 1.0,
            Self::Digits => rng.range(1..=9) as f64,
            Self::Puddles => rng.pick(&[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 2.0, 3.0]),
            Self::Large => rng.pick(&[1.0, 255.0, 256.0, 65_535.0, 65_536.0, 1e6, 1_048_576.0]),
            Self::Steep => {
                let most = 10_usize.pow(rng.range(0..=9) as u32);
                rng.range(1..=most) as f64
            }
            Self::Huge => 7e12 + rng.below(3) as f64,
            Self::Tenths => rng.pick(&[0.1, 0.2, 0.3, 0.7]),
            Self::Real => 0.5 + 4.0 * rng.fraction(),
            Self::Wild => (1.0 + rng.fraction()) * rng.pick(&[1e-9, 1e-4, 1.0, 1e3, 1e9]),
        }
    }

    /// The map with a cost of this kind on each free cell.
    pub fn cover(self, mut map: Map, rng: &mut Rng) -> Map {
        for cost in map.costs.iter_mut().filter(|cost| cost.is_finite()) {
            *cost = self.cost(rng);
        }
        map
    }
}
