//! Every kind of grid with every option, in units of one whole field of that grid.

use std::hint::black_box;
use std::ops::ControlFlow;

use leewave::{
    Batch, Cell, Direction, Error, Grid, Hex, Moves, Options, Outcome, Searcher, SlopeCost, Wrap,
};
use leewave_oracle::Rng;

use crate::Settings;
use crate::table::Entry::{self, Ratio, Seconds, Text};
use crate::table::{Table, Target};
use crate::timing::{assert_same_costs, best, each};

const SIDE: usize = 1000;
const VOXEL_SIDE: usize = 100;

/// Short paths are timed at this many places.
const PLACES: usize = 20;

const METHOD: &str = "The maps have a million cells, costs from 1 to 9 and 1% walls. Each time is \
    over that of one whole field of the same grid, with no option.";

/// A kind of grid, with the moves that go with it.
struct Kind<'a> {
    name: &'static str,
    grid: Grid,
    options: Options,
    settings: &'a Settings,
}

impl<'a> Kind<'a> {
    fn all(settings: &'a Settings) -> impl Iterator<Item = Self> {
        let names = [
            "4-way",
            "8-way",
            "one cell of 10⁹",
            "hexagons",
            "wrap",
            "slopes",
            "70% of cost 0",
            "voxels",
            "500 links",
        ];
        let wanted = names.into_iter().filter(|name| settings.wants(name));
        wanted.map(|name| Self::new(settings, name).expect("a grid"))
    }

    fn new(settings: &'a Settings, name: &'static str) -> Result<Self, Error> {
        let (zeros, cols) = match name {
            "70% of cost 0" => (0.7, SIDE),
            "voxels" => (0.0, VOXEL_SIDE),
            _ => (0.0, SIDE),
        };
        let (mut grid, mut options) = (terrain(cols, zeros)?, Options::new());
        match name {
            "8-way" => options = options.moves(Moves::Eight),
            "one cell of 10⁹" => grid.set_cost(free_near(&grid, Cell::new(400, 500)), 1e9)?,
            "hexagons" => grid = grid.with_hex(Hex::OddR)?,
            "wrap" => grid = grid.with_wrap(Wrap::Both)?,
            "slopes" => {
                let hill =
                    |at| ((at / SIDE) as f64 / 23.0).sin() * ((at % SIDE) as f64 / 31.0).cos();
                grid =
                    grid.with_heights(&Vec::from_iter((0..SIDE * SIDE).map(|at| 5.0 * hill(at))))?;
                options = options.slope_cost(SlopeCost::Tobler);
            }
            "voxels" => grid = grid.with_layers(VOXEL_SIDE)?,
            "500 links" => grid = with_links(grid, 500)?,
            _ => {}
        }
        Ok(Self { name, grid, options, settings })
    }

    /// The open cell that lies about these shares of the way along the layers, rows and columns.
    fn at(&self, shares: [f64; 3]) -> Cell {
        let rows = self.grid.shape().layer_rows();
        let lens = [self.grid.rows() / rows, rows, self.grid.cols()];
        let [layer, row, col] = [0, 1, 2].map(|axis| (shares[axis] * lens[axis] as f64) as usize);
        free_near(&self.grid, Cell::new(layer * rows + row, col))
    }

    /// Two cells about as far apart as any.
    fn across(&self) -> (Cell, Cell) {
        (self.at([0.04; 3]), self.at([if self.grid.wrap().is_some() { 0.54 } else { 0.92 }; 3]))
    }

    /// The field is timed again for each entry, since the machine's speed drifts.
    fn field(&self) -> f64 {
        field_time(self.settings, &self.grid, self.across().0, &self.options)
    }

    fn in_fields(&self, seconds: f64) -> Entry {
        Ratio(seconds / self.field())
    }

    /// The same, in brackets and held to no target unless this is one of the kinds named.
    fn in_fields_for(&self, names: &[&str], seconds: f64) -> Entry {
        match names.contains(&self.name) {
            true => self.in_fields(seconds),
            false => Text(format!("({:.2}×)", seconds / self.field())),
        }
    }
}

fn terrain(cols: usize, zeros: f64) -> Result<Grid, Error> {
    let mut rng = Rng::new(7);
    let cost = |_| match rng.range(1..=9) as f64 {
        _ if rng.chance(0.01) => f64::INFINITY,
        _ if rng.chance(zeros) => 0.0,
        cost => cost,
    };
    let costs = Vec::from_iter((0..SIDE * SIDE).map(cost));
    Grid::from_costs_with_zero(costs.len() / cols, cols, &costs)
}

fn with_links(mut grid: Grid, count: usize) -> Result<Grid, Error> {
    let mut rng = Rng::new(8);
    for ends in cells(&grid, 2 * count, 9).chunks(2).filter(|ends| ends[0] != ends[1]) {
        grid.set_edge(ends[0], ends[1], Some(rng.range(1..=9) as f64))?;
    }
    Ok(grid)
}

fn cells(grid: &Grid, count: usize, seed: u64) -> Vec<Cell> {
    let mut rng = Rng::new(seed);
    (0..count).map(|_| Cell::new(rng.below(grid.rows()), rng.below(grid.cols()))).collect()
}

/// The first cell from `cell` on where a walker with a radius of 1 fits, on any kind of grid.
fn free_near(grid: &Grid, cell: Cell) -> Cell {
    let options = Options::new().radius(1.0);
    let walker = grid.walker(&options).expect("a walker");
    let onward = (cell.col..).map(|at| Cell::new(cell.row + at / grid.cols(), at % grid.cols()));
    onward.into_iter().find(|&cell| walker.fits(cell)).expect("an open cell")
}

fn field_time(settings: &Settings, grid: &Grid, from: Cell, options: &Options) -> f64 {
    let mut searcher = Searcher::new();
    let field = |from| drop(black_box(searcher.field(grid, from, options).expect("a field")));
    each(settings, &[from], field).0
}

/// An option's name, how it is set, and whether it is about turns.
type Choice = (&'static str, fn(Options) -> Options, bool);

const CHOICES: [Choice; 10] = [
    ("none", |it| it, false),
    ("radius 1", |it| it.radius(1.0), false),
    ("inflate 3", |it| it.inflate(3.0), false),
    ("within 5", |it| it.within(5.0), false),
    ("closest", |it| it.closest(true), false),
    ("fewest turns", |it| it.fewest_turns(true), true),
    ("turn cost 1", |it| it.turn_cost(1.0), true),
    ("turn cost 100", |it| it.turn_cost(100.0), true),
    ("1, heading", |it| it.turn_cost(1.0).heading(Direction::Up), true),
    ("1, fewest", |it| it.turn_cost(1.0).fewest_turns(true), true),
];

/// A row for each kind and a column for each option. `time` gives the seconds of one path.
fn cross(
    settings: &Settings,
    (title, note): (&str, &str),
    [plain, with_turns]: [f64; 2],
    time: impl Fn(&Kind, Grid, &Options) -> f64,
) {
    let most = |turns| Some(Target::AtMost(if turns { with_turns } else { plain }));
    let mut columns = vec![("kind", None), ("a field", None)];
    columns.extend(CHOICES.map(|(name, _, turns)| (name, most(turns))));
    let mut table = Table::new(title, &format!("{METHOD} {note}"), &columns);
    for kind in Kind::all(settings) {
        let entries = CHOICES.map(|(_, with, _)| {
            let options = with(kind.options.clone());
            match kind.grid.walker(&options) {
                Ok(_) => kind.in_fields(time(&kind, kind.grid.clone(), &options)),
                Err(_) => Text("refused".into()),
            }
        });
        table.row(kind.name, [Seconds(kind.field())].into_iter().chain(entries));
    }
    table.finish_with_targets();
}

/// With `closest`, walls the goal in, or the option would have nothing to do.
fn enclose(grid: &mut Grid, goal: Cell, options: &Options) {
    if options.query.closest {
        let around = grid.walker(options).expect("a walker").moves_from(goal);
        around.into_iter().for_each(|(cell, _)| grid.set_wall(cell, true).expect("a wall"));
    }
}

pub fn across(settings: &Settings) {
    let text = ("A path across the map", "With `closest`, the goal is walled in.");
    cross(settings, text, [3.0, 10.0], |kind, mut grid, options| {
        let ((from, to), mut searcher) = (kind.across(), Searcher::new());
        enclose(&mut grid, to, options);
        let path = || searcher.path(&grid, from, to, options).expect("an answer");
        let (seconds, outcome) = best(settings, path);
        assert!(!matches!(outcome, Outcome::NoPath(_)), "{}: no path", kind.name);
        seconds
    });
}

pub fn short(settings: &Settings) {
    let note = "The goal is 25 steps from the start, and the cell is between them.";
    for (title, avoids) in [("after one edit", false), ("with a new cell to avoid", true)] {
        cross(
            settings,
            (&format!("A short path {title}"), note),
            [0.1; 2],
            |kind, mut grid, options| {
                let (mut rng, mut searcher) = (Rng::new(10), Searcher::new());
                let places = [(); PLACES].map(|()| {
                    let from = kind.at([(); 3].map(|()| 0.1 + 0.6 * rng.fraction()));
                    let beyond = |down, right| Cell::new(from.row + down, from.col + right);
                    (from, beyond(6, 6), free_near(&grid, beyond(12, 13)))
                });
                places.iter().for_each(|place| enclose(&mut grid, place.2, options));
                let path = |(from, cell, to)| {
                    if avoids {
                        return searcher.path(&grid, from, to, &options.clone().avoid(cell));
                    }
                    grid.set_wall(cell, grid.is_free(cell))?;
                    searcher.path(&grid, from, to, options)
                };
                let (seconds, outcomes) = each(settings, &places, path);
                assert!(
                    outcomes
                        .into_iter()
                        .all(|it| matches!(it, Ok(Outcome::Found(_) | Outcome::Partial(..))))
                );
                seconds
            },
        );
    }
}

pub fn many(settings: &Settings) {
    let columns = [
        ("kind", None),
        ("a field", None),
        ("1 start, 1,000 goals", Some(Target::AtMost(3.0))),
        ("30 starts by 30 goals", Some(Target::AtMost(45.0))),
        ("a field with 100,000 links", Some(Target::AtMost(30.0))),
        ("a flow", Some(Target::AtMost(3.0))),
        ("within 100 of 250,000 goals", Some(Target::AtMost(5.0))),
    ];
    let note = format!(
        "{METHOD} The distances are a batch on one thread, which may build an index. Figures in brackets have no target."
    );
    let mut table = Table::new("Many ends", &note, &columns);
    for kind in Kind::all(settings) {
        let (Kind { grid, options, .. }, from, mut searcher) =
            (&kind, kind.across().0, Searcher::new());
        let field = searcher.field_to(grid, from, options).expect("a field");
        let flow = match field.flow(grid) {
            Ok(_) => {
                // A field keeps some of what it works out, so each round has its own.
                let fields = Vec::from_iter((0..settings.rounds).flat_map(|_| field.try_clone()));
                let mut unused = fields.iter();
                kind.in_fields_for(
                    &["70% of cost 0"],
                    best(settings, || unused.next().map(|it| it.flow(grid))).0,
                )
            }
            Err(_) => Text("refused".into()),
        };
        let linked = with_links(grid.clone(), 100_000).expect("links");
        // They fill the far half of the map, so that there is a way to go.
        let far = |cell: &Cell| Cell::new(grid.rows() * 2 / 5 + cell.row / 2, cell.col);
        let goals = Vec::from_iter(cells(grid, 250_000, 11).iter().map(far));
        let near = options.clone().within(100.0);
        let within = best(settings, || searcher.path(grid, from, &goals, &near).expect("a path")).0;
        let entries = [
            Seconds(kind.field()),
            kind.in_fields(distances(settings, &kind, &[from], &cells(grid, 1000, 12))),
            kind.in_fields(distances(settings, &kind, &cells(grid, 30, 13), &cells(grid, 30, 14))),
            kind.in_fields(field_time(settings, &linked, from, options)),
            flow,
            kind.in_fields_for(&["wrap", "hexagons", "voxels"], within),
        ];
        table.row(kind.name, entries);
    }
    table.finish_with_targets();
}

/// The seconds for every start with every goal, asked as Python's `distances` asks.
fn distances(settings: &Settings, kind: &Kind, starts: &[Cell], goals: &[Cell]) -> f64 {
    let Kind { name, grid, options, .. } = kind;
    let pairs =
        Vec::from_iter(starts.iter().flat_map(|&from| goals.iter().map(move |&to| (from, to))));
    let (seconds, costs) = best(settings, || {
        let mut batch = Batch::new(grid, options)?.threads(1);
        batch.plan_costs(&pairs, pairs.len(), |_| ControlFlow::Continue(()))?;
        batch.costs(&pairs)
    });
    let field = Searcher::new().field(grid, starts[0], options).expect("a field");
    let right = Vec::from_iter(goals.iter().map(|&goal| field.cost(grid, goal).expect("a cell")));
    assert_same_costs(name, &costs.expect("costs")[..goals.len()], &right);
    seconds
}
