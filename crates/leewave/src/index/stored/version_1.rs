//! Version 1: a plain square grid, with a hierarchy of its corners.

use bytemuck::{Pod, Zeroable};

use super::records::{Record, records, take};
use super::{CORNER_RULES, Preamble, code_of};
use crate::error::{Result, damaged};
use crate::index::hierarchy::{CoreNode, Edge, Hierarchy, Hub, View};
use crate::index::rules::{self, Fingerprint};
use crate::index::sight::{Block, Frame, Sight};
use crate::index::{Index, Tables};
use crate::space::{MAX_FREE_CELLS, Walker, Weights};
use crate::util::memory;
use crate::{Grid, Movement, Moves, Options};

const TABLES: usize = 13;

pub(in crate::index) const HEADER_BYTES: usize = size_of::<Preamble>() + size_of::<Header>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    rows: u32,
    cols: u32,
    walls: u64,
    diagonal_cost: u64,
    radius: u64,
    unit: u64,
    moves: u8,
    corners: u8,
    has_tables: u8,
    landmark_shift: u8,
    floor: u32,
    counts: [u64; TABLES],
}

records! {
    Block { bits, count }
    Edge { weight, to, route }
    View { cells, node, first_hub, hubs, down, right }
    Hub { weight, node, next }
    CoreNode { row, col, landmarks }
    Header {
        rows, cols, walls, diagonal_cost, radius, unit, moves, corners, has_tables, landmark_shift,
        floor, counts
    }
}

trait Table {
    fn count(&self) -> usize;
    fn bytes(&self) -> usize;
    fn write(&self, out: &mut Vec<u8>);
}

impl<T: Record> Table for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn bytes(&self) -> usize {
        size_of_val(&self[..])
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|record| record.write(out));
    }
}

fn tables(hierarchy: &Hierarchy) -> [&dyn Table; TABLES] {
    [
        &hierarchy.sight.stops,
        &hierarchy.sight.corners,
        &hierarchy.edges,
        &hierarchy.hubs,
        &hierarchy.views,
        &hierarchy.core,
        &hierarchy.nodes,
        &hierarchy.edge_starts,
        &hierarchy.label_starts,
        &hierarchy.hub_routes,
        &hierarchy.view_starts,
        &hierarchy.routes,
        &hierarchy.edge_moves,
    ]
}

pub(in crate::index) fn table_bytes(hierarchy: &Hierarchy) -> usize {
    tables(hierarchy).iter().map(|table| table.bytes()).sum()
}

pub(super) fn size(index: &Index) -> usize {
    HEADER_BYTES + index.hierarchy().map_or(0, table_bytes)
}

pub(super) fn write(index: &Index, out: &mut Vec<u8>) {
    let (Index { stored_rules: rules, map, floor_cells, .. }, hierarchy) =
        (index, index.hierarchy());
    let tables = hierarchy.map(tables);
    let header = Header {
        rows: map.rows,
        cols: map.cols,
        walls: map.walls,
        diagonal_cost: rules.diagonal_cost.to_bits(),
        radius: rules.radius.to_bits(),
        unit: rules.unit as u64,
        moves: rules.flat_moves().directions().len() as u8,
        corners: code_of(&CORNER_RULES, rules.corners),
        has_tables: hierarchy.is_some().into(),
        landmark_shift: hierarchy.map_or(0, |hierarchy| hierarchy.landmark_shift as u8),
        floor: *floor_cells as u32,
        counts: tables.map_or([0; TABLES], |tables| tables.map(|table| table.count() as u64)),
    };
    header.write(out);
    tables.iter().flatten().for_each(|table| table.write(out));
}

pub(super) fn read(mut bytes: &[u8], grid: &Grid) -> Result<Index> {
    let header: Header = take(&mut bytes, 1)?.next().ok_or_else(damaged)?;
    let rules = rules::on_ground(grid, &header.rules().ok_or_else(damaged)?.movement);
    let stored_rules = rules::in_cells(grid, &rules);
    let Header { rows, cols, walls, .. } = header;
    let map =
        Fingerprint { rows, cols, walls, terrain: 0, heights: 0, side: grid.side().to_bits() };
    map.verify(Fingerprint::of(grid).under(&rules), grid)?;
    let mut reader = Reader { rest: bytes, counts: header.counts.into_iter() };
    let mut tables = match header.has_tables {
        0 => Tables::None,
        1 => Tables::Corners(Box::new(reader.hierarchy(&header, grid, &rules)?)),
        _ => return Err(damaged()),
    };
    if !reader.rest.is_empty() {
        return Err(damaged());
    }
    let mut floor_cells = header.floor as usize;
    if rules.radius > 0.0 {
        // Some files let a wide walker overhang the map's edge. Their floor is larger and their
        // tables would route there, so drop the tables.
        let fitting = Walker::new(grid, &rules.clone().into())?.space().bits().count();
        if fitting != floor_cells {
            (floor_cells, tables) = (fitting, Tables::None);
        }
    }
    Ok(Index {
        stored_rules,
        rules: rules.into(),
        map,
        version: grid.version(),
        floor_cells,
        tables,
    })
}

impl Header {
    fn rules(&self) -> Option<Options> {
        let is_stored = |moves: &Moves| moves.directions().len() == self.moves.into();
        let stored = Options::new()
            .moves([Moves::Four, Moves::Eight].into_iter().find(is_stored)?)
            .corners(*CORNER_RULES.get(usize::from(self.corners))?)
            .diagonal_cost(f64::from_bits(self.diagonal_cost))
            .unit(self.unit.try_into().ok()?)
            .radius(f64::from_bits(self.radius));
        stored.check().ok().map(|()| stored)
    }
}

struct Reader<'b> {
    rest: &'b [u8],
    counts: std::array::IntoIter<u64, TABLES>,
}

impl Reader<'_> {
    fn table<T: Record>(&mut self) -> Result<Vec<T>> {
        let count = self.counts.next().and_then(|count| usize::try_from(count).ok());
        memory::collect(take(&mut self.rest, count.ok_or_else(damaged)?)?)
    }

    /// Checks only the sizes of the tables, so that reading costs no more than a copy. Queries
    /// check each reference that they follow.
    fn hierarchy(&mut self, header: &Header, grid: &Grid, rules: &Movement) -> Result<Hierarchy> {
        let frame = Frame::new(grid.bits(), rules);
        let hierarchy = Hierarchy {
            weights: Weights::new(rules, header.floor as usize),
            sight: Sight { stops: self.table()?, corners: self.table()?, frame },
            edges: self.table()?,
            hubs: self.table()?,
            views: self.table()?,
            core: self.table()?,
            nodes: self.table()?,
            edge_starts: self.table()?,
            label_starts: self.table()?,
            hub_routes: self.table()?,
            view_starts: self.table()?,
            routes: self.table()?,
            edge_moves: self.table()?,
            landmark_shift: header.landmark_shift.into(),
        };
        let Hierarchy { sight, nodes, edge_starts, view_starts, core, .. } = &hierarchy;
        let cells = grid.rows() * grid.cols();
        let is_sound = sight.frame.lengths(grid.bits()) == [sight.stops.len(), sight.corners.len()]
            && nodes.len().max(header.floor as usize) <= cells
            && header.floor as usize <= MAX_FREE_CELLS
            && edge_starts.len() == nodes.len() + 1
            && hierarchy.top() <= nodes.len()
            && (hierarchy.labelled() == 0 || core.is_empty())
            && (view_starts.is_empty() || hierarchy.labelled() == nodes.len())
            && hierarchy.landmark_shift <= u64::BITS - u16::BITS;
        if is_sound { Ok(hierarchy) } else { Err(damaged()) }
    }
}
