//! Finding the outer wall of a maze, whatever its shape.
//!
//! A rectangle is told from the rim of the walls' bounding box alone. For any other shape, captions
//! and specks are set aside, and a square slides round the rest from the outside. What it cannot
//! reach is the inside, and the floor on the rim of that is the gaps. A large square bridges the
//! bays of a winding outline too, so smaller ones are tried until the gaps are few and narrow.

use std::ops::Range;

use leewave::Cell;

use super::region::Region;
use crate::error::Result;
use crate::terrain::{Bounds, Terrain};

const MOST_GAPS: usize = 6;
/// A drawing of fewer blocks across shows no curves, so many corners make it a clump of obstacles.
const FINE: usize = 24;
const MOST_CORNERS: usize = 12;

/// Walls that enclose floor, but for a few gaps.
pub(super) struct Frame {
    /// The outer wall and all within it.
    pub inside: Region,
    /// The cells of each gap, the topmost first.
    pub gaps: Vec<Region>,
}

impl Frame {
    /// The frame, if it fills `bounds`, the box round all walls.
    pub fn rectangular(walls: &Terrain, bounds: &Bounds) -> Result<Option<Self>> {
        let inside = Region::rectangle(bounds)?;
        let (rim, mut open) = (inside.rim()?, Region::default());
        for Cell { row, col } in rim.cells().filter(|&cell| !walls.is_wall(cell)) {
            open.push(row, col..col + 1)?;
        }
        if open.area() > rim.area() / 4 {
            return Ok(None);
        }
        // A rounded corner or a rough edge leaves dents, which have wall behind them.
        let leads_in = |Cell { row, col }| {
            let around =
                [(row.max(1) - 1, col), (row + 1, col), (row, col.max(1) - 1), (row, col + 1)];
            let mut around = around.into_iter().map(|(row, col)| Cell::new(row, col));
            around.any(|next| inside.contains(next) && !rim.contains(next) && !walls.is_wall(next))
        };
        let mut gaps = open.parts(false)?;
        gaps.retain(|gap| gap.cells().any(leads_in));
        let frame = Self { inside, gaps };
        Ok(frame.holds(rim.area(), || bounds.area() - walls.count()).then_some(frame))
    }

    pub fn of_any_shape(walls: &Terrain, bounds: &Bounds) -> Result<Option<Self>> {
        // Walls along most of the picture's edge leave no margin to look for.
        let edge = Region::rectangle(&walls.bounds())?.rim()?;
        let on_edge = edge.cells().filter(|&cell| walls.is_wall(cell)).count();
        if on_edge * 8 >= edge.area() * 7 || is_frayed(walls, bounds) {
            return Ok(None);
        }
        let all = Region::of_walls(walls)?;
        let drawing = without_captions(&all)?;
        let Bounds { rows, cols } = drawing.bounds();
        let grain = drawing.runs().map(|(_, cols)| cols.len()).min().unwrap_or(1);
        let is_coarse = rows.len().min(cols.len()) < FINE * grain;
        let mut side = rows.len().max(cols.len());
        let roughness = (rows.len().min(cols.len()) / 50).max(3);
        let (mut found, mut widest_area) = (None::<Self>, 0);
        while side >= if found.is_some() { 4 * roughness } else { 2 } {
            let parts = drawing.enclosed(side)?.parts(true)?;
            let inside = parts.into_iter().max_by_key(Region::area).unwrap_or_default();
            widest_area = widest_area.max(inside.area());
            // Once there is a frame, a smaller square may only follow a rough wall more closely.
            let has_broken_in = match &found {
                Some(frame) => !frame.inside.without(&inside)?.eroded(roughness)?.is_empty(),
                None => inside.area() * 3 < widest_area * 2,
            };
            let within = inside.and(&drawing)?.area();
            if has_broken_in || within * 10 < drawing.area() * 9 || within * 3 < all.area() {
                break;
            }
            if !is_coarse || corners(&inside) <= MOST_CORNERS {
                found = Self::round(inside, &drawing)?.or(found);
            }
            side = side * 2 / 3;
        }
        found.map(Self::with_whole_gaps).transpose()
    }

    /// The frame whose inside this is, if it is one.
    fn round(inside: Region, walls: &Region) -> Result<Option<Self>> {
        let (rim, floor) = (inside.rim()?, inside.without(walls)?);
        let (mut gaps, floor_area, mut hollow, mut reached) = (Vec::new(), floor.area(), 0, 0);
        for room in floor.parts(false)? {
            let mouth = room.and(&rim)?;
            let is_dent = room.area() <= mouth.area().saturating_pow(2)
                && room.area().saturating_mul(10) < floor_area;
            if !is_dent && !mouth.is_empty() {
                gaps.extend(mouth.parts(true)?);
                reached += room.area();
            }
            if !is_dent || room.area() > 2 * mouth.area() {
                hollow += mouth.area();
            }
        }
        gaps.sort_by_key(|gap| gap.cells().next());
        let frame = Self { inside, gaps };
        // A clump of obstacles has some outline too, so a free shape must be nearly whole, and roomy.
        let is_whole =
            hollow * 7 <= rim.area() && (reached == 0 || reached * 4 >= frame.inside.area());
        Ok((is_whole && frame.holds(rim.area(), || floor_area)).then_some(frame))
    }

    /// Whether the gaps are few and narrow, unlike the open side of a U, and there is room within,
    /// unlike between two blocks.
    fn holds(&self, rim: usize, floor: impl FnOnce() -> usize) -> bool {
        let widths = || self.gaps.iter().map(Region::area);
        self.gaps.len() <= MOST_GAPS
            && widths().all(|width| width <= rim / 6)
            && widths().sum::<usize>() <= rim / 4
            && floor().saturating_sub(widths().sum()) >= self.inside.area().div_ceil(10)
    }

    /// The square's corner pokes into a gap in a slanting wall. This takes that back.
    fn with_whole_gaps(mut self) -> Result<Self> {
        for gap in &self.gaps {
            self.inside = self.inside.or(&Region::rectangle(&gap.bounds())?)?;
        }
        Ok(self)
    }

    /// The gap that a cell stands just before.
    pub fn gap_before(&self, cell: Cell) -> Option<usize> {
        let distance = |gap: &Region| {
            let Bounds { rows, cols } = gap.bounds();
            let beyond = |at: usize, span: Range<usize>| {
                span.start.saturating_sub(at).max(at.saturating_sub(span.end - 1))
            };
            let (down, right) = (beyond(cell.row, rows), beyond(cell.col, cols));
            Some(down + right).filter(|&far| down.min(right) == 0 && far <= 3 * gap.area())
        };
        let near = self.gaps.iter().enumerate().filter_map(|(at, gap)| Some((distance(gap)?, at)));
        near.min().map(|(_, at)| at)
    }
}

/// The corners of a region's outline. Each is the upper or lower end of an upright edge.
fn corners(region: &Region) -> usize {
    let has = |row: usize, col: usize| region.contains(Cell::new(row, col));
    let ends = |(row, cols): (usize, Range<usize>)| {
        let goes_on = |inner, outer| has(row + 1, inner) && !has(row + 1, outer);
        usize::from(!goes_on(cols.start, cols.start.wrapping_sub(1)))
            + usize::from(!goes_on(cols.end - 1, cols.end))
    };
    2 * region.runs().map(ends).sum::<usize>()
}

/// Whether each side of the box has many inlets, as noise or a town has. This spares them the search.
fn is_frayed(walls: &Terrain, Bounds { rows, cols }: &Bounds) -> bool {
    const DEPTH: usize = 3;
    const MANY: usize = 16;
    let has_inlets = |length: usize, cell: &dyn Fn(usize, usize) -> Cell| {
        let is_open = |along| (0..DEPTH).all(|depth| !walls.is_wall(cell(along, depth)));
        (1..length).filter(|&along| is_open(along) && !is_open(along - 1)).nth(MANY).is_some()
    };
    let (top, left) = (rows.start, cols.start);
    rows.len().min(cols.len()) >= DEPTH
        && has_inlets(cols.len(), &|along, depth| Cell::new(top + depth, left + along))
        && has_inlets(cols.len(), &|along, depth| Cell::new(rows.end - 1 - depth, left + along))
        && has_inlets(rows.len(), &|along, depth| Cell::new(top + along, left + depth))
        && has_inlets(rows.len(), &|along, depth| Cell::new(top + along, cols.end - 1 - depth))
}

/// The large connected walls, and the small ones within the box round those or reaching into it.
fn without_captions(walls: &Region) -> Result<Region> {
    let parts = walls.parts(true)?;
    let boxes = || parts.iter().map(Region::bounds);
    let largest = boxes().map(|bounds| bounds.area()).max().unwrap_or(0);
    let large = boxes().filter(|bounds| bounds.area() >= largest / 8);
    let core = large.reduce(Bounds::with).unwrap_or_default();
    let is_of_maze = |part: &&Region| {
        let own = part.bounds();
        let whole = own.clone().with(core.clone());
        let overlaps = whole.rows.len() < own.rows.len() + core.rows.len()
            && whole.cols.len() < own.cols.len() + core.cols.len();
        let is_long = own.rows.len() * 8 > core.rows.len() || own.cols.len() * 8 > core.cols.len();
        whole == core || overlaps && is_long
    };
    Region::join(parts.iter().filter(is_of_maze))
}
