//! What a picture shows, and how that changes with time.

use std::borrow::Cow;

use leewave::{Cell, Field, Grid, Lee, Path};
use leewave_nets::{Frame, Net, Wire};

use crate::crowd::Crowd;
use crate::error::Result;
use crate::hunt::{Hunt, Phase, Sight, Telling};
use crate::ink::Ink;
use crate::passages::Passages;
use crate::plan::Plan;
use crate::route::Route;
use crate::terrain::Terrain;
use crate::wave::Wave;
use crate::wiring::Wiring;
use crate::worksheet::TASK;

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
    pub(crate) plan: Plan,
    pub(crate) wave: Option<Wave<'a>>,
    pub(crate) path: Option<&'a Path>,
    pub(crate) crowd: Option<Crowd<'a>>,
    pub(crate) wiring: Option<Wiring<'a>>,
    starts: &'a [Cell],
    goals: &'a [Cell],
    pub(crate) shaded: &'a [Cell],
    /// What the legend says of a shaded cell.
    pub(crate) shade_means: &'static str,
    pub(crate) avoided: &'a [Cell],
    pub(crate) picture: Option<&'a [u8]>,
    /// Whether any thin wall or one-way move parts two cells.
    pub(crate) has_seams: bool,
    pub(crate) scale: Option<usize>,
    pub(crate) bare: bool,
    pub(crate) is_approximate: bool,
    /// Whether the ends leave their cells free for writing in.
    pub(crate) blank: bool,
    pub(crate) footnote: &'a str,
    stops: &'a [Cell],
    moment: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Ground<'a> {
    Map(&'a Grid, Option<Terrain>),
    Sea(&'a Hunt<'a>, Telling),
}

/// The parts of a scene that change with time, at one moment.
pub(crate) struct Now<'a> {
    /// The highest value of the wave that shows.
    pub level: f64,
    pub route: Option<Route<'a>>,
    pub sea: Option<Sight>,
}

impl Now<'_> {
    /// Each cell of the path that shows, with the one after it.
    pub fn route_cells(&self) -> impl Iterator<Item = (Cell, Option<Cell>)> {
        self.route.iter().flat_map(Route::cells)
    }
}

impl<'a> Scene<'a> {
    /// A grid's walls, thin walls and links, with its cell costs or else its heights as shades.
    pub fn new(grid: &'a Grid) -> Self {
        Self::on_map(grid, Terrain::of(grid))
    }

    /// A grid with a field of it as a heat map: bright where the cost is low.
    pub fn field(grid: &'a Grid, field: &'a Field) -> Self {
        let is_approximate = field.is_approximate();
        Self { wave: Some(Wave::of_field(grid, field)), is_approximate, ..Self::new(grid) }
    }

    /// The same from a field's values alone: row by row, and infinite where it does not reach.
    pub fn costs(grid: &'a Grid, costs: &'a [f64]) -> Self {
        Self { wave: Some(Wave::of_costs(grid, costs)), ..Self::new(grid) }
    }

    /// A grid with Lee's labels and path.
    pub fn lee(grid: &'a Grid, lee: &'a Lee) -> Self {
        Self { wave: Some(Wave::of_lee(grid, lee)), path: lee.path(), ..Self::on_map(grid, None) }
    }

    /// A grid whose free cells are all blank, for filling in Lee's labels by hand. Its
    /// [`footnote`](Self::footnote) tells the task.
    pub fn worksheet(grid: &'a Grid) -> Self {
        Self { blank: true, footnote: TASK, ..Self::on_map(grid, None) }
    }

    /// The shark and its fish: green ones it can eat, yellow ones it can pass, dark ones block it.
    pub fn hunt(hunt: &'a Hunt<'a>) -> Self {
        Self::at_sea(hunt, Telling::Swim)
    }

    /// As [`hunt`](Self::hunt), but before each swim the film shows the rings of the shark's
    /// search, the fish that tie, and the one that wins.
    pub fn hunt_with_rings(hunt: &'a Hunt<'a>) -> Self {
        Self::at_sea(hunt, Telling::Rings)
    }

    /// The whole hunt as one still picture: the first board, with every way and meal in order.
    pub fn whole_hunt(hunt: &'a Hunt<'a>) -> Self {
        Self::at_sea(hunt, Telling::Whole)
    }

    fn on_map(grid: &'a Grid, terrain: Option<Terrain>) -> Self {
        let plan = Plan::of(grid);
        let has_seams = Passages::any_closed(grid, plan);
        Self { has_seams, ..Self::on(Ground::Map(grid, terrain), plan) }
    }

    fn at_sea(hunt: &'a Hunt<'a>, telling: Telling) -> Self {
        Self::on(Ground::Sea(hunt, telling), Plan::flat(hunt.board().rows(), hunt.board().cols()))
    }

    fn on(ground: Ground<'a>, plan: Plan) -> Self {
        Self {
            ground,
            plan,
            wave: None,
            path: None,
            crowd: None,
            wiring: None,
            starts: &[],
            goals: &[],
            shaded: &[],
            shade_means: " lies on a cheapest path too",
            avoided: &[],
            picture: None,
            has_seams: false,
            scale: None,
            bare: false,
            is_approximate: false,
            blank: false,
            footnote: "",
            stops: &[],
            moment: usize::MAX,
        }
    }

    /// Adds agents, each with its cell at each time. The film has a frame for each time, and an
    /// agent stays where its path ends.
    pub fn agents(self, paths: &'a [Vec<Cell>]) -> Self {
        Self { crowd: Some(Crowd::new(paths)), ..self }
    }

    /// Adds nets, each in its colour, with the [wires](leewave_nets::Routing::wires) of a routing
    /// and its [film](leewave_nets::Routing::film). Either may be empty.
    pub fn nets(self, nets: &'a [Net], wires: &'a [Vec<Wire>], film: &'a [Frame]) -> Self {
        Self { wiring: Some(Wiring { nets, wires, film }), ..self }
    }

    /// Adds a path. Its ends are marked unless [`ends`](Self::ends) names others.
    pub fn path(self, path: &'a Path) -> Self {
        Self { path: Some(path), ..self }.approximate(path.is_approximate())
    }

    /// Has the legend say that the values are an approximation. A field or a path tells that itself.
    pub fn approximate(self, is_approximate: bool) -> Self {
        Self { is_approximate: self.is_approximate || is_approximate, ..self }
    }

    /// Marks starts and goals, reached or not.
    pub fn ends(self, starts: &'a [Cell], goals: &'a [Cell]) -> Self {
        Self { starts, goals, ..self }
    }

    /// Marks stops on the way, reached or not.
    pub fn via(self, stops: &'a [Cell]) -> Self {
        Self { stops, ..self }
    }

    /// Shades cells, such as all those on a cheapest path. A film shades them in its last frame.
    pub fn shade(self, cells: &'a [Cell]) -> Self {
        Self { shaded: cells, ..self }
    }

    /// Shades the cells of all paths that cost at most some slack more than the cheapest.
    pub fn corridor(self, cells: &'a [Cell]) -> Self {
        Self { shaded: cells, shade_means: " lies on a path within the slack", ..self }
    }

    /// Greys the cells that the question avoids.
    pub fn avoiding(self, cells: &'a [Cell]) -> Self {
        Self { avoided: cells, ..self }
    }

    /// In a PNG, shows this picture instead of the walls: red, green and blue bytes for each cell,
    /// row by row. Any other length fails with [`leewave::Error::WrongLength`] when it is drawn.
    pub fn over(self, picture: &'a [u8]) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// Shows only the rectangle round the cells that were reached, the path, the shading and the
    /// ends. Call it after adding those.
    pub fn cropped(self) -> Self {
        let cells = (self.wave.into_iter().flat_map(Wave::reached))
            .chain(self.path.into_iter().flat_map(Path::cells))
            .chain(
                [self.shaded, self.starts, self.stops, self.goals].into_iter().flatten().copied(),
            );
        let shown = cells.filter(|&cell| self.plan.place(cell).is_some());
        Self { plan: self.plan.cropped(shown), ..self }
    }

    /// Gives each cell of a PNG, SVG or GIF this many pixels a side. Drawing fails with
    /// [`Error::BadScale`](crate::Error::BadScale) for 0, or if the board would then be over
    /// 16,384 pixels a side or 2²⁶ in all.
    pub fn scale(self, pixels: usize) -> Self {
        Self { scale: Some(pixels), ..self }
    }

    /// Sets the text below a PNG, SVG or GIF, such as a worksheet's
    /// [`instructions`](crate::instructions) and its seed. Only an SVG shows letters beyond ASCII.
    pub fn footnote(self, footnote: &'a str) -> Self {
        Self { footnote, ..self }
    }

    /// Leaves out the margins of a PNG, SVG or GIF: its coordinates, colour scale and captions.
    pub fn bare(self) -> Self {
        Self { bare: true, ..self }
    }

    /// Writes this symbol, such as "m", after a field's values in its legend and captions.
    pub fn in_unit(mut self, symbol: &'static str) -> Self {
        if let Some(wave) = self.wave.as_mut().filter(|wave| !wave.is_lee()) {
            wave.symbol = symbol;
        }
        self
    }

    /// The number of frames in the film, at least 1. For a [`hunt`](Self::hunt) there is one a
    /// second.
    pub fn moments(&self) -> usize {
        let moments = match self.ground {
            Ground::Map(..) => self.wave_moments() + self.path.map_or(0, Path::steps),
            Ground::Sea(hunt, telling) => hunt.moments(telling),
        };
        let crowd = self.crowd.map_or(1, |crowd| crowd.moments);
        moments.max(crowd).max(self.wiring.map_or(1, Wiring::moments))
    }

    /// The scene at one frame, counted from 0. Past the end it stays at the last.
    pub fn at(self, moment: usize) -> Self {
        Self { moment, ..self }
    }

    /// How many times as long as usual this frame should stay, so that its caption can be read.
    pub fn dwell(&self) -> usize {
        match self.ground {
            Ground::Sea(hunt, telling @ Telling::Rings) => {
                match hunt.phase(telling, self.moment()).1 {
                    Phase::Start | Phase::Choice => 7,
                    Phase::Meal => 3,
                    _ => 1,
                }
            }
            _ => 1,
        }
    }

    /// Whether the search is over at this frame, so that telling its result gives nothing away.
    pub fn is_decided(&self) -> bool {
        match self.wave {
            Some(wave) => self.moment() + 1 >= wave.moments(),
            None => self.crowd.is_some() || self.is_finished(),
        }
    }

    /// The board's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        match self.ground {
            Ground::Map(grid, _) => (grid.rows(), grid.cols()),
            Ground::Sea(hunt, _) => (hunt.board().rows(), hunt.board().cols()),
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.moment() + 1 == self.moments()
    }

    pub(crate) fn is_lee(&self) -> bool {
        self.wave.is_some_and(|wave| wave.is_lee())
    }

    pub(crate) fn is_wrapped(&self) -> bool {
        matches!(self.ground, Ground::Map(grid, _) if grid.wrap().is_some())
    }

    /// Whether the labels are the point of the picture, which no colour can stand for.
    pub(crate) fn needs_labels(&self) -> bool {
        self.is_lee() || matches!(self.ground, Ground::Sea(..))
    }

    pub(crate) fn moment(&self) -> usize {
        self.moment.min(self.moments() - 1)
    }

    fn wave_moments(&self) -> usize {
        self.wave.map_or(1, |wave| wave.moments())
    }

    pub(crate) fn passages(&self, seams: bool) -> Result<Option<Passages<'a>>> {
        let Ground::Map(grid, _) = self.ground else { return Ok(None) };
        Passages::new(grid, self.plan, seams && self.has_seams).map(Some)
    }

    pub(crate) fn now(&self) -> Result<Now<'a>> {
        let moment = self.moment();
        if let Ground::Sea(hunt, telling) = self.ground {
            let (sight, route) = hunt.at(telling, moment)?;
            return Ok(Now { level: 0.0, route, sea: Some(sight) });
        }
        self.wave.iter().try_for_each(Wave::check)?;
        let (rows, cols) = self.size();
        let mut waypoints = self.path.iter().flat_map(|path| path.waypoints());
        waypoints.try_for_each(|&cell| leewave::Shape::flat(rows, cols).check(cell))?;
        let traced = (moment + 1).checked_sub(self.wave_moments()).filter(|&steps| steps > 0);
        let route = (self.path.zip(traced)).map(|(path, traced)| Route {
            path: Cow::Borrowed(path),
            hidden: path.steps().saturating_sub(traced),
        });
        Ok(Now { level: self.wave.map_or(0.0, |wave| wave.level(moment)), route, sea: None })
    }

    /// The stops, the ends and the shark, with whatever should be on top last.
    pub(crate) fn marks(&self, now: &Now) -> impl Iterator<Item = (Cell, Ink)> + use<'a> {
        let plan = self.plan;
        let path = self.path.filter(|_| self.starts.is_empty() && self.goals.is_empty());
        let goals = self.goals.iter().copied().chain(path.map(Path::end));
        let starts = self.starts.iter().copied().chain(path.map(Path::start));
        let is_end = {
            let (starts, goals) = (self.starts, self.goals);
            move |cell: &Cell| starts.contains(cell) || goals.contains(cell)
        };
        (self.stops.iter().filter(move |cell| !is_end(cell)).map(|&cell| (cell, Ink::STOP)))
            .chain(goals.map(|cell| (cell, Ink::GOAL)))
            .chain(starts.map(|cell| (cell, Ink::START)))
            .chain(now.sea.as_ref().map(|sea| (sea.shark.cell, Ink::SHARK)))
            .filter(move |&(cell, _)| plan.place(cell).is_some())
    }

    /// The cells that bear one kind of mark.
    pub(crate) fn marked(&self, now: &Now, wanted: Ink) -> impl Iterator<Item = Cell> + use<'a> {
        self.marks(now).filter(move |&(_, ink)| ink == wanted).map(|(cell, _)| cell)
    }

    /// The number that belongs to a cell: a size, the wave's value, a cost or a height.
    pub(crate) fn label(&self, cell: Cell, now: &Now) -> Option<String> {
        match (self.ground, self.wave) {
            (Ground::Sea(hunt, _), _) => match now.sea.as_ref()?.shark {
                shark if shark.cell == cell => Some(shark.size.to_string()),
                shark => hunt.fish(cell, shark).map(|(size, _)| size.to_string()),
            },
            (_, Some(wave)) => {
                wave.value(cell).filter(|&value| value <= now.level).map(|value| wave.label(value))
            }
            (Ground::Map(grid, terrain), None) => terrain?.label(grid, cell),
        }
    }

    /// The length of the longest label, or 0 if there are none.
    pub(crate) fn label_width(&self) -> usize {
        match (self.ground, self.wave) {
            (Ground::Sea(hunt, _), _) => hunt.label_width(),
            (_, Some(wave)) => wave.label_width(),
            (Ground::Map(_, terrain), None) => terrain.map_or(0, Terrain::label_width),
        }
    }
}
