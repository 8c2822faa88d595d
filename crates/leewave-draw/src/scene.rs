//! What a picture shows, and how that changes with time.

use std::borrow::Cow;
use std::ops::Range;

use leewave::{Cell, Field, Grid, Lee, Path};

use crate::error::Result;
use crate::hunt::{Hunt, Shark};
use crate::ink::{Ink, Ramp};
use crate::wave::Wave;

/// A board and what lies on it. It only borrows, so it is cheap to copy.
///
/// A scene is also a film of [`moments`](Self::moments) frames: the wave spreads and the path is
/// traced back, or the shark swims. It shows the last frame unless [`at`](Self::at) picks another.
///
/// Drawing fails with [`leewave::Error::Stale`] if the field or the labels are another grid's,
/// with [`leewave::Error::OutOfRange`] if the path leaves the board, with
/// [`leewave::Error::OutOfMemory`] if the picture needs more than there is, and with
/// [`Error::Io`](crate::Error::Io) if the writer does.
#[derive(Clone, Copy)]
#[must_use]
pub struct Scene<'a> {
    pub(crate) ground: Ground<'a>,
    pub(crate) wave: Option<Wave<'a>>,
    path: Option<&'a Path>,
    starts: &'a [Cell],
    goals: &'a [Cell],
    pub(crate) picture: Option<&'a [u8]>,
    moment: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Ground<'a> {
    Map(&'a Grid, Option<Terrain>),
    Sea(&'a Hunt<'a>),
}

/// The range of a map's cell costs.
#[derive(Clone, Copy)]
pub(crate) struct Terrain {
    cheapest: f64,
    pub dearest: f64,
    pub whole: bool,
}

impl Terrain {
    fn of(grid: &Grid) -> Self {
        let cells =
            (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)));
        let empty = Self { cheapest: f64::INFINITY, dearest: 0.0, whole: true };
        cells.filter_map(|cell| grid.cost(cell)).fold(empty, |terrain, cost| Self {
            cheapest: terrain.cheapest.min(cost),
            dearest: terrain.dearest.max(cost),
            whole: terrain.whole && cost == cost as u64 as f64,
        })
    }

    /// Costs often span orders of magnitude, so the shades follow their logarithm.
    pub fn ink(self, cost: f64) -> Ink {
        let span = self.dearest.ln() - self.cheapest.ln();
        Ramp::TERRAIN.ink(if span > 0.0 { (cost.ln() - self.cheapest.ln()) / span } else { 0.0 })
    }
}

/// The parts of a scene that change with time, at one moment.
pub(crate) struct Now<'a> {
    /// The highest value of the wave that shows.
    pub level: f64,
    /// The path, and which of its cells show.
    pub route: Option<(Cow<'a, Path>, Range<usize>)>,
    pub shark: Option<Shark>,
}

impl Now<'_> {
    /// Each cell of the path that shows, with the one after it.
    pub fn route_cells(&self) -> impl Iterator<Item = (Cell, Option<Cell>)> {
        self.route.iter().flat_map(|(path, shown)| {
            let next = path.cells().skip(1).map(Some).chain([None]);
            path.cells().zip(next).take(shown.end).skip(shown.start)
        })
    }
}

impl<'a> Scene<'a> {
    /// A grid's walls, and its cell costs as shades.
    pub fn new(grid: &'a Grid) -> Self {
        Self::on(Ground::Map(grid, grid.has_costs().then(|| Terrain::of(grid))))
    }

    /// A grid with a field of it as a heat map: bright where the cost is low.
    pub fn field(grid: &'a Grid, field: &'a Field) -> Self {
        Self { wave: Some(Wave::of_field(grid, field)), ..Self::new(grid) }
    }

    /// A grid with Lee's labels and path.
    pub fn lee(grid: &'a Grid, lee: &'a Lee) -> Self {
        let wave = Some(Wave::of_lee(grid, lee));
        Self { wave, path: lee.path(), ..Self::on(Ground::Map(grid, None)) }
    }

    /// The shark and its fish: green ones it can eat, yellow ones it can pass, dark ones block it.
    pub fn hunt(hunt: &'a Hunt<'a>) -> Self {
        Self::on(Ground::Sea(hunt))
    }

    fn on(ground: Ground<'a>) -> Self {
        let moment = usize::MAX;
        Self { ground, wave: None, path: None, starts: &[], goals: &[], picture: None, moment }
    }

    /// Adds a path. Its ends are marked unless [`ends`](Self::ends) names others.
    pub fn path(self, path: &'a Path) -> Self {
        Self { path: Some(path), ..self }
    }

    /// Marks starts and goals, reached or not.
    pub fn ends(self, starts: &'a [Cell], goals: &'a [Cell]) -> Self {
        Self { starts, goals, ..self }
    }

    /// In a PNG, shows this picture instead of the walls: red, green and blue bytes for each cell,
    /// row by row. Any other length fails with [`leewave::Error::WrongLength`] when it is drawn.
    pub fn over(self, picture: &'a [u8]) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// The number of frames in the film, at least 1. For a hunt there is one a second.
    pub fn moments(&self) -> usize {
        match self.ground {
            Ground::Map(..) => self.wave_moments() + self.path.map_or(0, Path::steps),
            Ground::Sea(hunt) => hunt.duration() + 1,
        }
    }

    /// The scene at one frame, counted from 0. Past the end it stays at the last.
    pub fn at(self, moment: usize) -> Self {
        Self { moment, ..self }
    }

    /// What is happening at this frame, in a few words.
    pub fn caption(&self) -> Result<String> {
        let now = self.now()?;
        Ok(match (self.ground, now.shark, &now.route, self.wave) {
            (Ground::Sea(hunt), Some(shark), ..) => format!(
                "time {}, size {}, {} of {} meals",
                self.moment.min(hunt.duration()),
                shark.size,
                shark.meals,
                hunt.meal_count()
            ),
            (_, _, Some((path, shown)), _) => {
                format!("backtrace {} of {}", shown.len() - 1, path.steps())
            }
            (.., Some(wave)) => format!("wave at {}", wave.label(now.level)),
            _ => String::new(),
        })
    }

    /// The board's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        match self.ground {
            Ground::Map(grid, _) => (grid.rows(), grid.cols()),
            Ground::Sea(hunt) => (hunt.board().rows(), hunt.board().cols()),
        }
    }

    fn wave_moments(&self) -> usize {
        self.wave.map_or(1, |wave| wave.moments())
    }

    pub(crate) fn now(&self) -> Result<Now<'a>> {
        let moment = self.moment.min(self.moments() - 1);
        if let Ground::Sea(hunt) = self.ground {
            let (shark, way) = hunt.at(moment)?;
            let route = way.map(|(path, swum)| {
                let ahead = swum..path.steps() + 1;
                (Cow::Owned(path), ahead)
            });
            return Ok(Now { level: 0.0, route, shark: Some(shark) });
        }
        self.wave.iter().try_for_each(Wave::check)?;
        let (rows, cols) = self.size();
        let mut waypoints = self.path.iter().flat_map(|path| path.waypoints());
        if let Some(&cell) = waypoints.find(|cell| cell.row >= rows || cell.col >= cols) {
            return Err(leewave::Error::OutOfRange { cell, rows, cols }.into());
        }
        let traced = (moment + 1).checked_sub(self.wave_moments()).filter(|&steps| steps > 0);
        let route = (self.path.zip(traced))
            .map(|(path, traced)| (Cow::Borrowed(path), path.steps() - traced..path.steps() + 1));
        Ok(Now { level: self.wave.map_or(0.0, |wave| wave.level(moment)), route, shark: None })
    }

    /// The starts, the goals and the shark, with whatever should be on top last.
    pub(crate) fn marks(&self, now: &Now) -> impl Iterator<Item = (Cell, Ink)> + use<'a> {
        let (rows, cols) = self.size();
        let path = self.path.filter(|_| self.starts.is_empty() && self.goals.is_empty());
        let goals = self.goals.iter().copied().chain(path.map(Path::end));
        let starts = self.starts.iter().copied().chain(path.map(Path::start));
        (goals.map(|cell| (cell, Ink::GOAL)))
            .chain(starts.map(|cell| (cell, Ink::START)))
            .chain(now.shark.map(|shark| (shark.cell, Ink::SHARK)))
            .filter(move |(cell, _)| cell.row < rows && cell.col < cols)
    }

    /// The number that belongs to a cell: a size, the wave's value or a cost.
    pub(crate) fn label(&self, cell: Cell, now: &Now) -> Option<String> {
        match (self.ground, self.wave) {
            (Ground::Sea(hunt), _) => match now.shark? {
                shark if shark.cell == cell => Some(shark.size.to_string()),
                shark => hunt.fish(cell, shark).map(|(size, _)| size.to_string()),
            },
            (_, Some(wave)) => {
                wave.value(cell).filter(|&value| value <= now.level).map(|value| wave.label(value))
            }
            (Ground::Map(grid, terrain), None) => {
                let cost = grid.cost(cell).filter(|&cost| cost != 1.0)?;
                Some(format!("{cost:.*}", usize::from(!terrain?.whole)))
            }
        }
    }

    /// The length of the longest label, or 0 if there are none.
    pub(crate) fn label_width(&self) -> usize {
        match (self.ground, self.wave) {
            (Ground::Sea(hunt), _) => hunt.label_width(),
            (_, Some(wave)) => wave.label_width(),
            (Ground::Map(_, terrain), None) => terrain.map_or(0, |terrain| {
                format!("{:.*}", usize::from(!terrain.whole), terrain.dearest).len()
            }),
        }
    }
}
