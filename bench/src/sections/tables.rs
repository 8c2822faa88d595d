//! Sixteen walkers that share a map of kinds, beside sixteen grids of their own.

use leewave::{Cell, Grid, Options, Searcher};
use leewave_oracle::Rng;

use crate::Settings;
use crate::maps;
use crate::table::Entry::{Ratio, Seconds};
use crate::table::{Table, Target};
use crate::timing::{assert_same_costs, once};

const WALKERS: usize = 16;
const KINDS: usize = 8;
/// The side of a patch of one kind.
const PATCH: usize = 8;

/// What each kind costs one walker.
type Costs = [f64; KINDS];
type Pair = (Cell, Cell);

struct Race {
    shared: Grid,
    own: Vec<Grid>,
    tables: Vec<(Costs, Options)>,
    searcher: Searcher,
    rng: Rng,
}

impl Race {
    fn new(plain: &Grid) -> Self {
        let (rows, cols, mut rng) = (plain.rows(), plain.cols(), Rng::new(4));
        let patches = Vec::from_iter((0..rows * cols).map(|_| rng.below(KINDS)));
        let kind = |cell: Cell| patches[cell.row / PATCH * cols + cell.col / PATCH];
        let kinds = (0..rows * cols).map(|at| kind(Cell::new(at / cols, at % cols)) as u8);
        let shared = plain.clone().with_kinds(&Vec::from_iter(kinds)).expect("kinds");
        let tables = Vec::from_iter((0..WALKERS).map(|_| {
            let costs: Costs = std::array::from_fn(|_| rng.range(1..=9) as f64);
            (costs, Options::new().kind_costs((0..).zip(costs)))
        }));
        let own = tables.iter().map(|(costs, _)| {
            let cost = |cell| if plain.is_free(cell) { costs[kind(cell)] } else { f64::INFINITY };
            Grid::from_cost_fn(rows, cols, cost).expect("a grid")
        });
        Self { shared, own: own.collect(), tables, searcher: Searcher::new(), rng }
    }

    /// The seconds of one path on the shared grid, and on a walker's own. All walkers ask for each
    /// pair in turn, with `edits` after its goal has changed its kind.
    fn round(&mut self, pairs: &[Pair], edits: bool) -> [f64; 2] {
        let Self { shared, own, tables, searcher, rng } = self;
        let kinds = Vec::from_iter(pairs.iter().map(|_| rng.below(KINDS)));
        let (mut found, plain) = ([Vec::new(), Vec::new()], Options::new());
        let mut ask = |side: usize, grid: &Grid, (from, to): Pair, options: &Options| {
            let path = searcher.path(grid, from, to, options).expect("an answer").found();
            found[side].push(path.map(|path| path.cost()));
        };
        let (ours, ()) = once(|| {
            for (&pair, &kind) in pairs.iter().zip(&kinds) {
                if edits {
                    shared.set_kind(pair.1, kind as u8).expect("an edit");
                }
                tables.iter().for_each(|(_, options)| ask(0, shared, pair, options));
            }
        });
        let (theirs, ()) = once(|| {
            for (&pair, &kind) in pairs.iter().zip(&kinds) {
                for (grid, (costs, _)) in own.iter_mut().zip(&*tables) {
                    if edits {
                        grid.set_cost(pair.1, costs[kind]).expect("an edit");
                    }
                    ask(1, grid, pair, &plain);
                }
            }
        });
        assert_same_costs("kinds", &found[0], &found[1]);
        [ours, theirs].map(|seconds| seconds / (pairs.len() * WALKERS) as f64)
    }
}

pub fn run(settings: &Settings) {
    let note = "Mean time of a 4-way path when sixteen tables for eight kinds are asked in turn. A \
        short path is the first 10 steps of a long one. An edit comes before every sixteen paths.";
    let over = ("over own grids", Some(Target::AtMost(1.3)));
    let columns =
        [("map", None), ("long", None), over, ("short", None), over, ("short, edits", None), over];
    let mut table = Table::new("Kinds of ground", note, &columns);
    for map in maps::six(settings) {
        let (mut race, long) = (Race::new(&map.grid), map.queries(settings.queries / 10));
        let shorten = |(from, to): Pair| {
            let path = map.grid.path(from, to).ok()?.found()?;
            Some((from, path.until(10.0).ok()?.end()))
        };
        let short = Vec::from_iter(map.queries(settings.queries).into_iter().filter_map(shorten));
        let entries = [(&long, false), (&short, false), (&short, true)].map(|(pairs, edits)| {
            let rounds = (0..settings.rounds).map(|_| race.round(pairs, edits));
            let least = |a: [f64; 2], b: [f64; 2]| [a[0].min(b[0]), a[1].min(b[1])];
            let [ours, theirs] = rounds.fold([f64::INFINITY; 2], least);
            [Seconds(ours), Ratio(ours / theirs)]
        });
        table.row(&map.name, entries.into_iter().flatten());
    }
    table.finish();
}
