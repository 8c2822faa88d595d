//! Fields with a spacing and with slope costs, beside the same grid with counted cells.

use std::hint::black_box;

use leewave::{Cell, CostRule, Grid, Moves, Options, Searcher, SlopeCost};
use leewave_oracle::Rng;

use crate::Settings;
use crate::maps;
use crate::table::Entry::{Ratio, Seconds};
use crate::table::{Table, Target};
use crate::timing::each;

const FIELDS: usize = 4;

const CART: [(f64, f64); 5] = [(-0.9, 5.0), (-0.1, 0.9), (0.0, 1.0), (0.2, 2.0), (0.9, 9.0)];

pub fn fields(settings: &Settings) {
    let note = "Mean time of a field from one source with fractional costs from 1 to 9, and its time \
        over that with cells of 30 by 20, with a width for each row, and with slope costs on those \
        rows over rough hills. The table has five rows.";
    let eight = Options::new().moves(Moves::Eight);
    let rules = [
        ("4-way", Options::new()),
        ("8-way", eight.clone()),
        ("8-way mean-rule", eight.cost_rule(CostRule::Mean)),
    ];
    for (name, options) in rules {
        let [spaced, sloped] = [1.3, 2.5].map(|most| Some(Target::AtMost(most)));
        let columns = [
            ("map", None),
            ("square cells", None),
            ("rectangles", spaced),
            ("by row", spaced),
            ("Tobler", sloped),
            ("a table", sloped),
        ];
        let mut table = Table::new(&format!("{name} fields on the ground"), note, &columns);
        for map in maps::six(settings) {
            let ([squares, rectangles, rows], sources) = (grids(&map.grid), map.starts(FIELDS));
            let time = |grid: &Grid, options: &Options| {
                let mut searcher = Searcher::new();
                let field =
                    |from| drop(black_box(searcher.field(grid, from, options).expect("a field")));
                each(settings, &sources, field).0
            };
            let with = |slope_cost| options.clone().slope_cost(slope_cost);
            let plain = time(&squares, &options);
            let others = [
                time(&rectangles, &options),
                time(&rows, &options),
                time(&rows, &with(SlopeCost::Tobler)),
                time(&rows, &with(SlopeCost::Table(CART.to_vec()))),
            ];
            let ratios = others.map(|time| Ratio(time / plain));
            table.row(&map.name, [Seconds(plain)].into_iter().chain(ratios));
        }
        table.finish_with_targets();
    }
}

/// The walls of `plain` with costs and heights, on three kinds of cell.
fn grids(plain: &Grid) -> [Grid; 3] {
    let (rows, cols, mut rng) = (plain.rows(), plain.cols(), Rng::new(4));
    let cost = |cell: Cell| plain.cost(cell).map_or(f64::INFINITY, |_| 1.0 + 8.0 * rng.fraction());
    let costly = Grid::from_cost_fn(rows, cols, cost).expect("costs");
    let hill = |at: usize| {
        150.0 * ((at / cols) as f64 / 23.0).sin() * ((at % cols) as f64 / 31.0).cos()
            + rng.fraction()
    };
    let squares = costly.with_heights(&Vec::from_iter((0..rows * cols).map(hill))).expect("hills");
    let widths = (0..rows).map(|row| 30.0 * (0.9 - row as f64 * 1e-4).cos()).collect();
    let [rectangles, by_row] = [vec![20.0], widths]
        .map(|widths| squares.clone().with_spacing((vec![30.0], widths)).expect("a spacing"));
    [squares, rectangles, by_row]
}
