//! Lists, for each tile of the map, the corners that its cells see.
//!
//! Sight is mutual, so one scan from each corner finds all the cells that see it.

use std::ops::Range;

use super::WorkMeter;
use super::graph::Graph;
use super::labels::Onward;
use crate::error::Result;
use crate::index::cone::Cone;
use crate::index::hierarchy::{Hierarchy, TILE, View};
use crate::index::sight::{Frame, Line};
use crate::util::bits::{BitGrid, low_bits};
use crate::util::memory;
use crate::{Cell, Direction, Movement};

/// Adds the lists to a fully labelled hierarchy, if they fit in `bytes`.
pub(super) fn add_views(
    hierarchy: &mut Hierarchy,
    (floor, rules): (&BitGrid, &Movement),
    (graph, onward): (&Graph, &[Onward]),
    bytes: usize,
    meter: &mut WorkMeter,
) -> Result<()> {
    let (across, tiles) = (floor.cols().div_ceil(TILE), Frame::tiles(floor));
    let Some(room) = bytes.checked_sub((tiles + 1) * size_of::<u32>()) else { return Ok(()) };
    let most_views = (room / size_of::<View>()).min(u32::MAX as usize);
    let mut canvas =
        Canvas { across, patches: memory::zeroed(2 * tiles)?, painted: Vec::new(), work: 0 };
    let mut views: Vec<(u32, View)> = Vec::new();
    for (corner, &cell) in graph.cells.iter().enumerate() {
        let node = hierarchy.nodes[corner];
        for (number, &cone) in Cone::all(rules.flat_moves()).iter().enumerate() {
            let outward = cone.outward(rules.flat_moves());
            // The usable hubs for cells in these directions, if the corner is a stop for them.
            let hubs = |ways: [Direction; 2]| {
                graph
                    .stops(corner, 1 << ways[0] as u8 | 1 << ways[1] as u8)
                    .then(|| onward[node as usize].after(ways))
            };
            let [on_first_line, on_edge, inside] =
                [[cone.along; 2], [outward; 2], [cone.along, outward]].map(hubs);
            hierarchy.sight.scan(floor, cell, number, |Line { number, first, clear, stop }| {
                let length = clear
                    + usize::from(stop.is_some_and(|stop| floor.contains(stop) && floor.get(stop)));
                let rest = if number == 0 { &on_first_line } else { &inside };
                canvas.paint(first.step(cone.along), cone.along, length, rest)?;
                canvas.paint(first, cone.along, usize::from(number > 0), &on_edge)
            })?;
        }
        for place in canvas.painted.drain(..) {
            let (patch, tile) = (std::mem::take(&mut canvas.patches[place]), place / 2);
            let offset =
                |at: usize, tile: usize| i16::try_from(at as isize - (tile * TILE) as isize);
            let (Ok(down), Ok(right)) =
                (offset(cell.row, tile / across), offset(cell.col, tile % across))
            else {
                return Ok(());
            };
            let first_hub = hierarchy.label_starts[node as usize] + patch.start;
            let view = View {
                cells: patch.cells,
                node,
                first_hub,
                hubs: patch.end - patch.start,
                down,
                right,
            };
            memory::push(&mut views, (place as u32, view))?;
            canvas.work += 8;
        }
        meter.spend(std::mem::take(&mut canvas.work), corner, graph.cells.len())?;
        if views.len() > most_views || meter.left() == 0 {
            return Ok(());
        }
    }
    (hierarchy.view_starts, hierarchy.views) = sorted_by_patch(&views, tiles)?;
    Ok(())
}

/// Counting sort by patch. Returns each tile's start offset, and the sorted views.
fn sorted_by_patch(views: &[(u32, View)], tiles: usize) -> Result<(Vec<u32>, Vec<View>)> {
    let mut starts: Vec<u32> = memory::zeroed(2 * tiles + 1)?;
    views.iter().for_each(|&(place, _)| starts[place as usize] += 1);
    for place in 1..starts.len() {
        starts[place] += starts[place - 1];
    }
    let mut sorted = memory::zeroed(views.len())?;
    for &(place, view) in views {
        starts[place as usize] -= 1;
        sorted[starts[place as usize] as usize] = view;
    }
    Ok((memory::collect(starts.into_iter().step_by(2))?, sorted))
}

/// Cells of one tile, and the range of hubs that any of them can use.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Patch {
    cells: u64,
    start: u32,
    end: u32,
}

/// The cells that see one corner.
struct Canvas {
    across: usize,
    /// Two for each tile. The second has the cells with no usable hub, which queries skip fastest
    /// when they are grouped.
    patches: Vec<Patch>,
    painted: Vec<usize>,
    work: usize,
}

impl Canvas {
    /// Adds a straight run of cells.
    #[inline]
    fn paint(
        &mut self,
        first: Cell,
        way: Direction,
        mut length: usize,
        hubs: &Option<Range<u32>>,
    ) -> Result<()> {
        self.work += 1;
        let Some(hubs) = hubs.as_ref().filter(|_| length > 0) else { return Ok(()) };
        let mut cell = first.min(first.moved(way.offset(), length - 1));
        let is_vertical = way.offset().1 == 0;
        while length > 0 {
            let (row, col) = (cell.row % TILE, cell.col % TILE);
            let part = length.min(TILE - if is_vertical { row } else { col });
            let run = if is_vertical {
                low_bits(TILE * part) & 0x0101_0101_0101_0101
            } else {
                low_bits(part)
            };
            let place = 2 * (cell.row / TILE * self.across + cell.col / TILE)
                + usize::from(hubs.is_empty());
            let patch = &mut self.patches[place];
            if patch.cells == 0 {
                memory::push(&mut self.painted, place)?;
                patch.start = hubs.start;
            }
            let cells = patch.cells | run << (TILE * row + col);
            *patch =
                Patch { cells, start: patch.start.min(hubs.start), end: patch.end.max(hubs.end) };
            cell = cell.moved(if is_vertical { (1, 0) } else { (0, 1) }, part);
            length -= part;
            self.work += 1;
        }
        Ok(())
    }
}
