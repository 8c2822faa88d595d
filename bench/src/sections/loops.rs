//! Everyday loops on a large map, which should cost what they touch and not what the map holds.

use leewave::{Batch, Cell, Error, Grid, Moves, Options, Searcher};
use leewave_oracle::{Rng, Terrain};

use crate::Settings;
use crate::table::Entry::{Ratio, Seconds, Text};
use crate::table::{Table, Target};
use crate::timing::best;

const SIDE: usize = 3000;
const START: Cell = Cell::new(1400, 1450);
/// The middle of a sealed room of 19×19 cells, a cell of its wall, and a door in another room's.
const ROOM: Cell = Cell::new(1500, 1500);
const WALL: Cell = Cell::new(1490, 1500);
const DOOR: Cell = Cell::new(1490, 1400);

/// Two small rooms and a few long walls, on open ground or over terrain.
fn map(terrain: Terrain) -> Grid {
    let ring =
        |cell: Cell, col: usize| cell.row.abs_diff(ROOM.row).max(cell.col.abs_diff(col)) == 10;
    let fence = |cell: Cell| cell.row % 700 == 350 && cell.col % 1000 > 400;
    let rng = &mut Rng::new(1);
    let cost = |cell| {
        if ring(cell, ROOM.col) || ring(cell, DOOR.col) || fence(cell) {
            f64::INFINITY
        } else {
            terrain.cost(rng)
        }
    };
    Grid::from_cost_fn(SIDE, SIDE, cost).expect("a map")
}

fn toggle(grid: &mut Grid, cell: Cell) -> Result<(), Error> {
    grid.set_wall(cell, grid.is_free(cell))
}

pub fn run(settings: &Settings) {
    let note = format!(
        "On a {SIDE}×{SIDE} map with a few walls: the time of each loop, and that as a share of the time of one whole field with the same moves and costs."
    );
    let columns = [
        ("loop", None),
        ("4-way", None),
        ("share", None),
        ("8-way", None),
        ("share", None),
        ("at most", None),
    ];
    let mut table = Table::new("Everyday loops", &note, &columns);
    let [four, eight] = [Moves::Four, Moves::Eight]
        .map(|moves| loops(settings, &Options::new().moves(moves)).expect("the loops"));
    for ((name, most, four), (.., eight)) in four.into_iter().zip(eight) {
        let verdict = if four[1].max(eight[1]) <= most { "met" } else { "**missed**" };
        let entries =
            [four, eight].map(|[seconds, share]| [Seconds(seconds), Text(format!("{share:.4}"))]);
        table.row(name, entries.into_iter().flatten().chain([Text(format!("{most}: {verdict}"))]));
    }
}

/// Each loop's name and target, with its time and its share.
type Row = (&'static str, f64, [f64; 2]);

fn loops(settings: &Settings, options: &Options) -> Result<Vec<Row>, Error> {
    let (mut grid, terrain, mut searcher) =
        (map(Terrain::Plain), map(Terrain::Digits), Searcher::new().threads(1));
    let [plain_field, terrain_field] = [&grid, &terrain]
        .map(|grid| best(settings, || drop(searcher.field(grid, START, options))).0);
    let mut rows = Vec::new();
    let mut time = |name, most, field: f64, work: &mut dyn FnMut() -> Result<bool, Error>| {
        let (seconds, is_right) = best(settings, work);
        assert!(is_right?, "{name} gave a wrong answer");
        rows.push((name, most, [seconds, seconds / field]));
        Ok::<_, Error>(())
    };
    let closest = options.clone().closest(true);
    for (name, most, goal) in
        [("`closest` to a wall", 0.01, WALL), ("`closest` to a sealed room", 0.02, ROOM)]
    {
        time(name, most, plain_field, &mut || {
            Ok(searcher.path(&grid, START, goal, &closest)?.status() == "partial")
        })?;
    }
    time("An edit, then a path into a sealed room", 0.02, plain_field, &mut || {
        toggle(&mut grid, Cell::new(7, 7))?;
        Ok(searcher.path(&grid, START, ROOM, options)?.status() == "no_path")
    })?;
    time("An edit, then `costs` to a sealed room", 0.02, plain_field, &mut || {
        toggle(&mut grid, Cell::new(7, 7))?;
        Ok(searcher.costs(&grid, START, [ROOM, START], options)? == [None, Some(0.0)])
    })?;
    let mut field =
        searcher.field_to(&grid, [Cell::new(1380, 1440), Cell::new(1420, 1470)], options)?;
    time("Toggle a door, `repair`, `field.path`", 0.02, plain_field, &mut || {
        toggle(&mut grid, DOOR)?;
        searcher.repair(&grid, &mut field)?;
        Ok(field.path(&grid, Cell::new(1480, 1400))?.is_some())
    })?;
    let rng = &mut Rng::new(2);
    let pairs: Vec<_> =
        (0..300).map(|_| (START, Cell::new(rng.below(SIDE), rng.below(SIDE)))).collect();
    let mut batch = Batch::new(&terrain, options)?.threads(1);
    time("Costs to 300 goals over terrain", 3.0, terrain_field, &mut || {
        Ok(batch.costs(&pairs)?.iter().flatten().count() > 290)
    })?;
    time("Set a cost, undo it, then a long path", 0.05, plain_field, &mut || {
        grid.set_cost(START, 0.001)?;
        grid.set_cost(START, 1.0)?;
        Ok(searcher.path(&grid, START, Cell::new(1700, 1900), options)?.found().is_some())
    })?;
    let wide = options.clone().radius(15.0);
    grid.prepare(&wide)?;
    time("Toggle 250×250 cells, then a path with radius 15", 3.0, plain_field, &mut || {
        (0..250 * 250)
            .try_for_each(|at| toggle(&mut grid, Cell::new(100 + at / 250, 100 + at % 250)))?;
        Ok(searcher.path(&grid, START, Cell::new(1300, 1300), &wide)?.found().is_some())
    })?;
    Ok(rows)
}

/// One field of ten million cells, on one thread and on all cores.
pub fn large_field(settings: &Settings) {
    let note =
        "One field of 3200×3200 cells with 10% walls, from the middle. The values are compared.";
    let columns = [
        ("field", None),
        ("one thread", None),
        ("all cores", None),
        ("gain", Some(Target::AtLeast(1.7))),
    ];
    let mut table = Table::new("One large field", note, &columns);
    let (side, source) = (3200, Cell::new(1600, 1600));
    for (name, terrain, moves) in [
        ("4-way", Terrain::Plain, Moves::Four),
        ("8-way", Terrain::Plain, Moves::Eight),
        ("4-way, costs 1 to 9", Terrain::Digits, Moves::Four),
    ] {
        let rng = &mut Rng::new(1);
        let cost = |cell| {
            if rng.chance(0.1) && cell != source { f64::INFINITY } else { terrain.cost(rng) }
        };
        let (grid, options) =
            (Grid::from_cost_fn(side, side, cost).expect("a map"), Options::new().moves(moves));
        let [alone, shared] = [1, 0].map(|threads| {
            let mut searcher = Searcher::new().threads(threads);
            best(settings, || searcher.field(&grid, source, &options).expect("a field"))
        });
        assert!(alone.1.values() == shared.1.values(), "{name}: the values differ");
        table.row(name, [Seconds(alone.0), Seconds(shared.0), Ratio(alone.0 / shared.0)]);
    }
    table.finish_with_targets();
}
