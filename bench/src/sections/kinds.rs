//! Fields on other kinds of grid, and paths with turns or among other agents.

use std::hint::black_box;

use leewave::{Cell, Direction, Grid, Hex, Moves, Options, Searcher, TurnRule, Wrap};
use leewave_oracle::Rng;

use crate::Settings;
use crate::baselines::Flat;
use crate::maps::{self, BenchMap, SMALL_DUNGEON};
use crate::table::Entry::{Ratio, Seconds};
use crate::table::{Table, Target};
use crate::timing::{assert_same_costs, each};

const FIELDS: usize = 6;
const LINKS: usize = 50;
const AGENTS: usize = 200;

pub fn fields(settings: &Settings) {
    let note = "Mean time of a field from one source, with costs from 1 to 9, and the gain over a \
        heap Dijkstra written for that kind of grid.";
    let columns = [
        ("map", None),
        ("a cost for each direction", None),
        ("vs Dijkstra", Some(Target::Mean(5.0, 0.0))),
        ("wrap and 50 links", None),
        ("vs Dijkstra", Some(Target::Mean(5.0, 0.0))),
        ("hexagons", None),
        ("vs Dijkstra", Some(Target::Mean(4.0, 0.0))),
    ];
    let mut table = Table::new("Fields on other kinds of grid", note, &columns);
    for map in maps::six(settings) {
        let (directed, costs) = with_direction_costs(&map.grid);
        let map = map.weighted();
        let (flat, wrapped) = (Flat::new(&map.grid), with_links(&map));
        let (costs, shortcuts) = (flat.by_direction(costs), flat.shortcuts(wrapped.edges()));
        let hexagons = map.grid.clone().with_hex(Hex::OddR).expect("hexagons");
        let race = |grid: &Grid, baseline: &dyn Fn(Cell) -> Vec<u32>| {
            let (mut searcher, sources) = (Searcher::new(), map.starts(FIELDS));
            let mut field = |from| searcher.field(grid, from, &Options::new()).expect("a field");
            for &from in &sources {
                let theirs: Vec<_> = baseline(from)
                    .iter()
                    .map(|&it| (it != u32::MAX).then_some(it.into()))
                    .collect();
                let mut ours = vec![None; theirs.len()];
                field(from).iter().for_each(|(cell, total)| ours[flat.index(cell)] = Some(total));
                assert_same_costs(&map.name, &ours, &theirs);
            }
            let ours = each(settings, &sources, |from| drop(black_box(field(from)))).0;
            [
                Seconds(ours),
                Ratio(each(settings, &sources, |from| drop(black_box(baseline(from)))).0 / ours),
            ]
        };
        let races = [
            race(&directed, &|from| flat.dijkstra_by_direction(&costs, from)),
            race(&wrapped, &|from| flat.dijkstra_wrapped(&shortcuts, from)),
            race(&hexagons, &|from| flat.dijkstra_hexagons(from)),
        ];
        table.row(&map.name, races.into_iter().flatten());
    }
    table.finish();
}

/// The grid with random costs for each straight move, and those of a cell as the baseline lists them.
fn with_direction_costs(plain: &Grid) -> (Grid, impl Fn(Cell) -> [u8; 4] + use<>) {
    let (cols, mut rng, mut grid) = (plain.cols(), Rng::new(2), plain.clone());
    let tables = [Direction::Up, Direction::Left, Direction::Right, Direction::Down].map(|way| {
        let costs: Vec<f64> = (0..plain.rows() * cols).map(|_| rng.range(1..=9) as f64).collect();
        grid = grid.clone().with_edge_costs(way, &costs).expect("a table");
        costs
    });
    (grid, move |cell| tables.each_ref().map(|costs| costs[cell.row * cols + cell.col] as u8))
}

fn with_links(map: &BenchMap) -> Grid {
    let (mut grid, mut rng) =
        (map.grid.clone().with_wrap(Wrap::Both).expect("a torus"), Rng::new(3));
    for (from, to) in map.queries(LINKS) {
        grid.set_edge(from, to, Some(rng.range(1..=9) as f64)).expect("a link");
    }
    grid
}

pub fn turns(settings: &Settings) {
    let note = "Mean time of a 4-way path with a turn cost of 5 over costs from 1 to 9, and of one \
        with the fewest turns and no costs, each beside the same path without regard to turns.";
    let columns = [
        ("map", None),
        ("a turn cost", None),
        ("over a path without", None),
        ("by angle", None),
        ("over a path without", None),
        ("fewest turns", None),
        ("over a plain path", None),
    ];
    let mut table = Table::new("Turns", note, &columns);
    for map in maps::six(settings) {
        let queries = map.queries(settings.queries / 10);
        let time = |grid: &Grid, options: Options| {
            let mut searcher = Searcher::new();
            let cost = |(from, to)| {
                searcher
                    .path(grid, from, to, &options)
                    .expect("an answer")
                    .found()
                    .map(|path| path.cost())
            };
            each(settings, &queries, cost)
        };
        let (plain, fewest) =
            (time(&map.grid, Options::new()), time(&map.grid, Options::new().fewest_turns(true)));
        assert_same_costs(&map.name, &fewest.1, &plain.1);
        let map = map.weighted();
        let [without, with] = [0.0, 5.0].map(|it| time(&map.grid, Options::new().turn_cost(it)).0);
        let by_angle = time(&map.grid, Options::new().turn_cost(5.0).turn_rule(TurnRule::Angle)).0;
        let pairs = [(with, without), (by_angle, without), (fewest.0, plain.0)];
        table.row(
            &map.name,
            pairs.into_iter().flat_map(|(it, base)| [Seconds(it), Ratio(it / base)]),
        );
    }
    table.finish();
}

pub fn avoiding(settings: &Settings) {
    let map = SMALL_DUNGEON.load();
    let note = format!(
        "Mean time of a path for {AGENTS} agents on {}, each avoiding the others.",
        map.name
    );
    let columns = [
        ("moves", None),
        ("alone", None),
        ("avoiding", None),
        ("over alone", Some(Target::AtMost(2.0))),
    ];
    let mut table = Table::new("Avoiding a crowd", &note, &columns);
    let (queries, crowd) = (map.queries(AGENTS), map.starts(AGENTS));
    for moves in [Moves::Four, Moves::Eight] {
        let [alone, avoiding] = [&[][..], &crowd].map(|avoid| {
            let (mut searcher, options) =
                (Searcher::new(), Options::new().moves(moves).avoid(avoid));
            let path =
                |(from, to)| searcher.path(&map.grid, from, to, &options).expect("an answer");
            each(settings, &queries, path).0
        });
        table.row(&moves.to_string(), [Seconds(alone), Seconds(avoiding), Ratio(avoiding / alone)]);
    }
    table.finish_with_targets();
}
