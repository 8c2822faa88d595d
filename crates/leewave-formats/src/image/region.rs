//! Sets of pixels, stored as runs, so that work grows with a drawing's strokes and not its area.

use std::ops::Range;

use leewave::Cell;

use crate::error::{Error, Result};
use crate::memory;
use crate::terrain::{Bounds, Terrain};

/// The sorted places where a run starts or ends. A place has its row in the upper 32 bits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region(Vec<u64>);

const DOWN: u64 = 1 << 32;
const RIGHT: u64 = 1;

fn place(row: usize, col: usize) -> u64 {
    row as u64 * DOWN + col as u64
}

impl Region {
    /// Adds a run that starts no earlier than the last one ends.
    pub fn push(&mut self, row: usize, cols: Range<usize>) -> Result<()> {
        if !cols.is_empty() {
            if self.0.pop_if(|end| *end == place(row, cols.start)).is_none() {
                memory::push(&mut self.0, place(row, cols.start))?;
            }
            memory::push(&mut self.0, place(row, cols.end))?;
        }
        Ok(())
    }

    pub fn rectangle(bounds: &Bounds) -> Result<Self> {
        let mut region = Self::default();
        bounds.rows.clone().try_for_each(|row| region.push(row, bounds.cols.clone()))?;
        Ok(region)
    }

    pub fn of_walls(walls: &Terrain) -> Result<Self> {
        let (mut places, Bounds { rows, cols }) = (Vec::new(), walls.bounds());
        for row in rows {
            let mut before = 0;
            for (at, &byte) in walls.row(row).iter().enumerate() {
                let mut changes = byte ^ (byte >> 1 | before << 7);
                before = byte & 1;
                while changes != 0 {
                    let bit = changes.leading_zeros() as usize;
                    changes ^= 0x80 >> bit;
                    if at * 8 + bit < cols.end {
                        memory::push(&mut places, place(row, at * 8 + bit))?;
                    }
                }
            }
            if places.len() % 2 == 1 {
                memory::push(&mut places, place(row, cols.end))?;
            }
        }
        Ok(Self(places))
    }

    /// The union of regions that do not overlap.
    pub fn join<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        let mut places = Vec::new();
        for part in parts {
            places.try_reserve(part.0.len())?;
            places.extend(&part.0);
        }
        places.sort_unstable();
        let mut whole = Self::default();
        Self(places).runs().try_for_each(|(row, cols)| whole.push(row, cols))?;
        Ok(whole)
    }

    pub fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        (0..self.0.len() / 2).map(|at| self.run(at))
    }

    fn run(&self, at: usize) -> (usize, Range<usize>) {
        let (start, end) = (self.0[2 * at], self.0[2 * at + 1]);
        ((start / DOWN) as usize, (start % DOWN) as usize..(end % DOWN) as usize)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs().flat_map(|(row, cols)| cols.map(move |col| Cell::new(row, col)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn area(&self) -> usize {
        self.runs().map(|(_, cols)| cols.len()).sum()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        u32::try_from(cell.row.max(cell.col)).is_ok()
            && self.0.partition_point(|&known| known <= place(cell.row, cell.col)) % 2 == 1
    }

    pub fn bounds(&self) -> Bounds {
        let boxes = self.runs().map(|(row, cols)| Bounds { rows: row..row + 1, cols });
        boxes.reduce(Bounds::with).unwrap_or_default()
    }

    pub fn or(&self, other: &Self) -> Result<Self> {
        merge(&self.0, &other.0, 0, |ours, theirs| ours | theirs)
    }

    pub fn and(&self, other: &Self) -> Result<Self> {
        merge(&self.0, other.beside(self), 0, |ours, theirs| ours & theirs)
    }

    pub fn without(&self, other: &Self) -> Result<Self> {
        merge(&self.0, other.beside(self), 0, |ours, theirs| ours & !theirs)
    }

    /// The runs that can meet `other`, which may be a tiny part.
    fn beside(&self, other: &Self) -> &[u64] {
        let count = |place: Option<&u64>| self.0.partition_point(|known| Some(known) <= place);
        &self.0[count(other.0.first()) / 2 * 2..count(other.0.last()).next_multiple_of(2)]
    }

    /// Combines the region with its copies up to `side - 1` to the right and down, by doubling.
    fn sweep(&self, side: usize, keep: impl Fn(bool, bool) -> bool + Copy) -> Result<Self> {
        let mut swept = merge(&self.0, &[], 0, |ours, _| ours)?;
        for step in [RIGHT, DOWN] {
            let mut covered = 1;
            while covered < side {
                let more = covered.min(side - covered);
                swept = merge(&swept.0, &swept.0, more as u64 * step, keep)?;
                covered += more;
            }
        }
        Ok(swept)
    }

    /// The erosion: the top-left cells of the squares of this side that fit into the region.
    pub fn eroded(&self, side: usize) -> Result<Self> {
        let mut corners = self.sweep(side, |ours, theirs| ours & theirs)?;
        corners.0.iter_mut().for_each(|corner| *corner -= place(side - 1, side - 1));
        Ok(corners)
    }

    /// All that a square of this side cannot cover when it slides in from afar, round the region.
    pub fn enclosed(&self, side: usize) -> Result<Self> {
        let blocked = self.sweep(side, |ours, theirs| ours | theirs)?;
        let bounds = blocked.bounds();
        let mut holes = Self::rectangle(&bounds)?.without(&blocked)?.parts(false)?;
        holes.retain(|hole| hole.bounds().is_clear_of_the_edge_of(&bounds));
        blocked.or(&Self::join(&holes)?)?.eroded(side)
    }

    /// The cells that have a side on the outside.
    pub fn rim(&self) -> Result<Self> {
        let between = |step: u64| {
            let both = |ours, theirs| ours & theirs;
            let pairs = merge(&self.0, &self.0, step, both)?;
            let mut middles = merge(&pairs.0, &pairs.0, step, both)?;
            middles.0.iter_mut().for_each(|place| *place -= step);
            Ok::<_, Error>(middles)
        };
        let inner = between(RIGHT)?.and(&between(DOWN)?)?;
        self.without(&inner)
    }

    /// The connected components, the topmost first. Runs that meet at a corner join if `diagonally`.
    pub fn parts(&self, diagonally: bool) -> Result<Vec<Self>> {
        let (runs, reach) = (self.0.as_chunks::<2>().0, u64::from(diagonally));
        let mut parents: Vec<usize> = memory::zeroed(runs.len())?;
        let root = |parents: &mut [usize], mut at: usize| {
            while parents[at] != at {
                parents[at] = parents[parents[at]];
                at = parents[at];
            }
            at
        };
        let mut first = 0;
        for (at, &[start, end]) in runs.iter().enumerate() {
            parents[at] = at;
            while runs[first][1] + DOWN + reach <= start {
                first += 1;
            }
            for above in (first..at).take_while(|&above| runs[above][0] + DOWN < end + reach) {
                let (ours, theirs) = (root(&mut parents, at), root(&mut parents, above));
                parents[ours.max(theirs)] = ours.min(theirs);
            }
        }
        // A parent comes before its child, so by then its entry has become the number of its part.
        let mut parts = Vec::new();
        for at in 0..runs.len() {
            parents[at] = if parents[at] == at { parts.len() } else { parents[parents[at]] };
            if parents[at] == parts.len() {
                memory::push(&mut parts, Self::default())?;
            }
            let (row, cols) = self.run(at);
            parts[parents[at]].push(row, cols)?;
        }
        Ok(parts)
    }
}

/// The cells that `keep` accepts, told whether each is in `ours` and in `theirs` moved by `shift`.
fn merge(
    ours: &[u64],
    theirs: &[u64],
    shift: u64,
    keep: impl Fn(bool, bool) -> bool,
) -> Result<Region> {
    let mut places = Vec::new();
    places.try_reserve_exact(ours.len() + theirs.len())?;
    let (mut i, mut j) = (0, 0);
    while i < ours.len() || j < theirs.len() {
        let a = ours.get(i).copied().unwrap_or(u64::MAX);
        let b = theirs.get(j).map_or(u64::MAX, |place| place + shift);
        (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        if keep(i % 2 == 1, j % 2 == 1) != (places.len() % 2 == 1) {
            places.push(a.min(b));
        }
    }
    Ok(Region(places))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    type Pixels = BTreeSet<(i64, i64)>;
    const SIDES: [(i64, i64); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

    fn pixels(region: &Region) -> Pixels {
        region.cells().map(|cell| (cell.row as i64, cell.col as i64)).collect()
    }

    fn flood(seed: (i64, i64), is_open: impl Fn((i64, i64)) -> bool) -> Pixels {
        let (mut seen, mut pending) = (Pixels::from([seed]), vec![seed]);
        while let Some((row, col)) = pending.pop() {
            let around = SIDES.map(|(down, right)| (row + down, col + right));
            pending.extend(around.into_iter().filter(|&next| is_open(next) && seen.insert(next)));
        }
        seen
    }

    proptest! {
        #[test]
        fn runs_agree_with_single_pixels(
            rows in 1..10_usize,
            cols in 1..19_usize,
            shades in prop::collection::vec(0..10, 200),
            density in 1..9,
            side in 1..5_i64,
        ) {
            let mut walls = Terrain::new(rows, cols).unwrap();
            let mut set = Pixels::new();
            for at in (0..rows * cols).filter(|&at| shades[at] < density) {
                walls.set_wall(Cell::new(at / cols, at % cols), true);
                set.insert(((at / cols) as i64, (at % cols) as i64));
            }
            let region = Region::of_walls(&walls).unwrap();
            prop_assert_eq!(&pixels(&region), &set);

            let is_inner = |(row, col): &(i64, i64)| SIDES.iter().all(|(down, right)| set.contains(&(row + down, col + right)));
            let rim: Pixels = set.iter().copied().filter(|pixel| !is_inner(pixel)).collect();
            prop_assert_eq!(pixels(&region.rim().unwrap()), rim);

            let parts = region.parts(false).unwrap();
            prop_assert_eq!(&pixels(&Region::join(&parts).unwrap()), &set);
            for part in parts.iter().map(pixels) {
                prop_assert_eq!(&flood(*part.first().unwrap(), |pixel| set.contains(&pixel)), &part);
            }

            let square = |(row, col): (i64, i64)| (0..side * side).map(move |at| (row + at / side, col + at % side));
            let fits = |corner: (i64, i64)| {
                (-5..12).contains(&corner.0) && (-5..21).contains(&corner.1) && square(corner).all(|pixel| !set.contains(&pixel))
            };
            let swept: Pixels = flood((-5, -5), fits).into_iter().flat_map(square).collect();
            let all = (0..10 * 19).map(|at| (at / 19, at % 19));
            let enclosed: Pixels = all.filter(|pixel| !swept.contains(pixel)).collect();
            prop_assert_eq!(pixels(&region.enclosed(side as usize).unwrap()), enclosed);
        }
    }
}
