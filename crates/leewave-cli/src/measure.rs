//! What lengths and costs count, and how many metres that is.

use leewave::{Grid, Path, Spacing};
use leewave_formats::{Map, World};

#[derive(Clone, Copy)]
pub struct Measure {
    /// "cells", "metres", "feet" or "units".
    pub name: &'static str,
    /// Whether a reader could take them for something else, so that they need naming.
    is_named: bool,
    /// Whether cells have costs, which may turn a length into hours or money.
    is_priced: bool,
    /// The frame, if metres are reported.
    frame: Option<World>,
    /// The metres in one unit of length, unless that differs between moves.
    metres: Option<f64>,
    /// The shortest side of a cell.
    pub least_side: f64,
}

impl Measure {
    pub const CELLS: Self = Self {
        name: "cells",
        is_named: false,
        is_priced: false,
        frame: None,
        metres: None,
        least_side: 1.0,
    };

    /// `in_world` asks for metres even where the grid does not have its frame's spacing.
    pub fn of(map: &Map, in_world: bool) -> Self {
        let (grid, is_frames) = (&map.grid, map.length_unit.is_some());
        let frame = map.world.filter(|_| in_world || is_frames);
        let scale = if is_frames { Some(1.0) } else { frame.and_then(|it| scale(&it, grid)) };
        Self {
            name: map.unit_name(),
            is_named: map.world.is_some() || grid.spacing().is_some(),
            is_priced: grid.has_costs(),
            frame,
            metres: frame.as_ref().and_then(metres_in).zip(scale).map(|(unit, scale)| unit * scale),
            least_side: grid.spacing().map_or(1.0, least_side),
        }
    }

    /// Whether the JSON has keys in metres.
    pub fn has_metres(self) -> bool {
        self.frame.is_some()
    }

    pub fn cost_in_metres(self, cost: f64) -> Option<f64> {
        self.metres.map(|metres| cost * metres)
    }

    /// A path's JSON keys in metres, if there are any. With no path they have no values.
    pub fn in_metres(
        self,
        grid: &Grid,
        path: Option<&Path>,
    ) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        let keys = self.has_metres().then(|| {
            let cost = path.and_then(|path| self.cost_in_metres(path.cost()));
            let length = path.and_then(|path| self.length_in_metres(grid, path));
            [("cost_m", cost), ("length_m", length)]
        });
        keys.into_iter().flatten()
    }

    /// The length on the ground, whatever the moves and turns cost.
    fn length_in_metres(self, grid: &Grid, path: &Path) -> Option<f64> {
        self.cost_in_metres(grid.length_of(path)).or_else(|| {
            let frame = self.frame?;
            let on_ground = grid.clone().with_spacing(frame.spacing().ok()?).ok()?;
            Some(on_ground.length_of(path) * metres_in(&frame)?)
        })
    }

    /// What follows a length, or nothing for cells.
    pub fn symbol(self) -> &'static str {
        match self.name {
            "metres" => " m",
            "feet" => " ft",
            "units" => " units",
            _ => "",
        }
    }

    /// What follows a cost.
    pub fn cost_symbol(self) -> &'static str {
        if self.is_priced { "" } else { self.symbol() }
    }

    /// What ends a summary in which `symbol` was all that told the unit.
    pub fn remark(self, symbol: &str) -> String {
        match self.is_named && symbol.is_empty() {
            true => format!(" (lengths in {})", self.name),
            false => String::new(),
        }
    }
}

pub fn least_side(Spacing { dz, dy, dx }: &Spacing) -> f64 {
    dy.iter().chain(dx).chain(dz).copied().fold(f64::INFINITY, f64::min)
}

fn metres_in(frame: &World) -> Option<f64> {
    frame.length_unit()?.metres()
}

/// The frame's length of one of the grid's, if cells have the same shape in both.
fn scale(frame: &World, grid: &Grid) -> Option<f64> {
    let Spacing { dy, dx, .. } = frame.spacing().ok()?;
    let (height, width) = grid.spacing().map_or((1.0, 1.0), |given| (given.dy[0], given.dx[0]));
    let scale = dx[0] / width;
    let fits =
        |sizes: &[f64], own: f64| sizes.iter().all(|it| (it / own / scale - 1.0).abs() < 1e-9);
    (fits(&dy, height) && fits(&dx, width)).then_some(scale)
}
