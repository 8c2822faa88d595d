//! The form in which `serde` stores a grid. It carries a version, so that later releases read it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Grid, Spacing};
use crate::error::{Error, Result};
use crate::util::bits::BitGrid;
use crate::{Cell, Direction};

/// Version 2 keeps the fields of version 1, since some formats store no field names. Version 1
/// stored no spacing, no kinds and no costs for walls, and stored cells of infinite cost as walls.
const VERSION: u32 = 2;

const AXES: [&str; 3] = ["dz", "dy", "dx"];
const KINDS: &str = "kinds";

/// JSON has no infinity and no NaN, so `None` stands for them.
type Numbers = Vec<Option<f64>>;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    rows: usize,
    cols: usize,
    /// The closed cells, as [`Grid::from_packed_walls`] takes them. If some are closed only by an
    /// infinite cost, a second bitmap follows in which those cells are the zeros.
    walls: Vec<u8>,
    /// What each cell costs while it is open.
    costs: Option<Numbers>,
    zero_is_free: bool,
    hex: Option<String>,
    wrap: Option<String>,
    layers: Option<usize>,
    heights: Option<Numbers>,
    /// A table for each direction that has one, then any spacing under the names of `AXES`, and any
    /// kinds of ground under `KINDS`.
    edge_costs: Vec<(String, Numbers)>,
    edges: Vec<(Cell, Cell, Option<f64>)>,
}

fn finite(number: f64) -> Option<f64> {
    number.is_finite().then_some(number)
}

fn or_infinite(numbers: &Numbers) -> Vec<f64> {
    numbers.iter().map(|number| number.unwrap_or(f64::INFINITY)).collect()
}

fn kinds(numbers: &Numbers) -> Result<Vec<u8>> {
    let kind = |number: &Option<f64>| number.filter(|&it| f64::from(it as u8) == it);
    let kinds = numbers.iter().map(|number| kind(number).map(|it| it as u8));
    let refusal = || Error::bad_option(KINDS, "must be whole numbers from 0 to 255");
    kinds.collect::<Option<_>>().ok_or_else(refusal)
}

/// Packs the complement of `set`, as [`Grid::from_packed_walls`] reads it.
fn pack_others(set: &BitGrid) -> impl Iterator<Item = u8> {
    let byte = |row, col| !(set.word_at(Cell::new(row, col)) as u8).reverse_bits();
    (0..set.rows()).flat_map(move |row| (0..set.cols()).step_by(8).map(move |col| byte(row, col)))
}

impl Stored {
    fn of(grid: &Grid) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let infinite = grid.infinite.iter().filter(|infinite| infinite.count() > 0);
        let open_costs = (0..rows * cols).map(|at| grid.open_cost(grid.shape.cell(at)));
        let is_uneven = grid.costs.is_some() && open_costs.clone().any(|cost| cost != Some(1.0));
        let table =
            |way: Direction| Some((way.to_string(), grid.edge_costs(way)?.map(finite).collect()));
        let sizes = grid.spacing().into_iter().flat_map(|Spacing { dz, dy, dx }| {
            let listed =
                [dz.as_slice(), dy, dx].map(|sizes| sizes.iter().copied().map(Some).collect());
            AXES.map(String::from).into_iter().zip(listed)
        });
        let kinds = grid.kinds().map(|all| all.iter().map(|&kind| Some(kind.into())).collect());
        let others = sizes.chain(kinds.map(|kinds| (KINDS.into(), kinds)));
        Self {
            version: VERSION,
            rows,
            cols,
            walls: [grid.bits()].into_iter().chain(infinite).flat_map(pack_others).collect(),
            costs: is_uneven.then(|| open_costs.collect()),
            zero_is_free: grid.zero_is_free,
            hex: grid.hex().map(|hex| hex.to_string()),
            wrap: grid.wrap().map(|wrap| wrap.to_string()),
            layers: grid.layers().map(|layers| layers.count),
            heights: grid.heights().map(|heights| heights.iter().copied().map(finite).collect()),
            edge_costs: Direction::ALL.into_iter().filter_map(table).chain(others).collect(),
            edges: grid.edges().map(|(from, to, cost)| (from, to, finite(cost))).collect(),
        }
    }

    /// Uses the public constructors, so that stored data is validated like any other input.
    fn grid(&self) -> Result<Grid> {
        let Self { rows, cols, zero_is_free, .. } = *self;
        Grid::check_size(rows, cols)?;
        let plane = self.walls.len().min(rows * cols.div_ceil(8));
        let (closed, rest) = self.walls.split_at(plane);
        let free = Grid::from_packed_walls(rows, cols, closed)?;
        let mut grid = match self.costs.as_ref().map(or_infinite) {
            Some(costs) if zero_is_free => Grid::from_costs_with_zero(rows, cols, &costs)?,
            Some(costs) => Grid::from_costs(rows, cols, &costs)?,
            None => Grid { zero_is_free, ..Grid::new(rows, cols)? },
        };
        let infinite = (!rest.is_empty()).then(|| Grid::from_packed_walls(rows, cols, rest));
        let infinite = infinite.transpose()?;
        let is_infinite = |cell| infinite.as_ref().is_some_and(|set| set.is_free(cell));
        grid = grid.with_walls(|cell| !free.is_free(cell) && !is_infinite(cell))?;
        for cell in infinite.iter().flat_map(|set| set.bits().cells()) {
            grid.set_cost(cell, f64::INFINITY)?;
        }
        grid = self.hex.iter().try_fold(grid, |grid, hex| grid.with_hex(hex.parse()?))?;
        grid = self.wrap.iter().try_fold(grid, |grid, wrap| grid.with_wrap(wrap.parse()?))?;
        grid = self.layers.into_iter().try_fold(grid, Grid::with_layers)?;
        grid =
            self.heights.iter().try_fold(grid, |grid, all| grid.with_heights(&or_infinite(all)))?;
        let mut sizes: [Vec<f64>; 3] = Default::default();
        for (name, numbers) in &self.edge_costs {
            match AXES.iter().position(|axis| axis == name) {
                Some(axis) => sizes[axis] = or_infinite(numbers),
                None if name == KINDS => grid = grid.with_kinds(&kinds(numbers)?)?,
                None => grid = grid.with_edge_costs(name.parse()?, &or_infinite(numbers))?,
            }
        }
        if sizes.iter().any(|sizes| !sizes.is_empty()) {
            let [dz, dy, dx] = sizes;
            grid = grid.with_spacing(Spacing { dz: dz.first().copied(), dy, dx })?;
        }
        for &(from, to, cost) in &self.edges {
            grid.set_edge(from, to, cost.or(Some(f64::INFINITY)))?;
        }
        Ok(grid)
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        if stored.version > VERSION {
            let found = stored.version;
            let problem =
                format!("the grid is of a newer format (version {found}); upgrade leewave");
            return Err(de::Error::custom(problem));
        }
        stored.grid().map_err(de::Error::custom)
    }
}
