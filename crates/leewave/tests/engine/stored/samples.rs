//! The maps and rules that the frozen files were written from. Changing one breaks its file.

use leewave::{Cell, Corners, CostRule, Direction, Hex, Moves, Wrap};
use leewave_oracle::{Kind, Map, Question};

const CLOSED: f64 = f64::INFINITY;

/// A map of each kind, by the name of its file.
pub fn map(name: &str, (rows, cols): (usize, usize)) -> Map {
    let plain = Map::plain(rows, cols, |cell| (3 * cell.row + 5 * cell.col) % 11 == 4);
    // Numbers from 0 to 6, infinite at the walls.
    let table = |salt: usize, number: fn(f64) -> f64| -> Vec<f64> {
        let at = |cell: Cell| number(((cell.row * cell.row + salt * cell.col) % 13 / 2) as f64);
        plain.cells().map(|cell| if plain.is_free(cell) { at(cell) } else { CLOSED }).collect()
    };
    let edge = |from: (usize, usize), to: (usize, usize), cost| ((from.into(), to.into()), cost);
    let (mut costs, mut kind) = (table(3, |n| 1.0 + n), Kind::default());
    match name {
        "walls" => costs = plain.costs.clone(),
        "costs" => {}
        "fractions" => costs = table(3, |n| (1.0 + n) / 10.0),
        "zeros" => (costs, kind.zero_is_free) = (table(3, |n| n), true),
        "hex" => kind.hex = Some(Hex::OddR),
        "hex-even-r" => (costs, kind.hex) = (plain.costs.clone(), Some(Hex::EvenR)),
        "hex-wrap-rows" => (kind.hex, kind.wrap) = (Some(Hex::OddQ), Some(Wrap::Rows)),
        "hex-wrap-cols" => (kind.hex, kind.wrap) = (Some(Hex::EvenQ), Some(Wrap::Cols)),
        "wrap" => (costs, kind.wrap) = (plain.costs.clone(), Some(Wrap::Both)),
        "layers" => kind.layers = Some(2),
        "heights" => {
            let known = |height: f64| if height.is_finite() { height } else { f64::NAN };
            kind.heights = Some(table(2, |n| n / 2.0 - 1.0).into_iter().map(known).collect());
        }
        "edges" => {
            let far = (rows - 1, cols - 1);
            let all =
                [edge((0, 0), (0, 1), CLOSED), edge((1, 0), (2, 0), 0.5), edge((0, 1), far, 2.0)];
            kind.edges = all.into();
        }
        "edge-costs" => {
            let cost = |n| if n == 0.0 { CLOSED } else { n / 2.0 };
            kind.edge_costs =
                Direction::ALL.into_iter().zip((1..).map(|it| table(it, cost))).collect();
        }
        _ => panic!("no map is called {name}"),
    }
    Map { rows, cols, costs, kind }
}

/// The grids in `serde1`.
#[cfg(feature = "serde")]
pub const GRIDS: [&str; 13] = [
    "walls",
    "costs",
    "fractions",
    "zeros",
    "hex",
    "hex-even-r",
    "hex-wrap-rows",
    "hex-wrap-cols",
    "wrap",
    "layers",
    "heights",
    "edges",
    "edge-costs",
];

/// Each file in `index2`, with its map and its rules.
pub fn indexes() -> Vec<(&'static str, &'static str, Question)> {
    let four = Question::default();
    let moves = |moves| Question { moves, ..four };
    let eight = moves(Moves::Eight);
    let steps = &[((0, 1), 1.0), ((1, 0), 1.5), ((-2, -3), 2.0)];
    let (max_climb, max_drop, climb_cost, drop_cost) = (1.5, 2.0, 3.0, 0.25);
    vec![
        ("costs", "costs", four),
        ("mean", "costs", Question { cost_rule: CostRule::Mean, corners: Corners::One, ..eight }),
        ("fractions", "fractions", Question { diagonal_cost: 1.5, ..eight }),
        ("zeros", "zeros", four),
        ("hex", "hex", moves(Moves::Six)),
        ("hex-wrap", "hex-wrap-rows", moves(Moves::Six)),
        ("wrap", "wrap", Question { corners: Corners::Always, ..eight }),
        ("layers-18", "layers", moves(Moves::Eighteen)),
        ("layers-26", "layers", moves(Moves::TwentySix)),
        ("climbing", "heights", Question { max_climb, max_drop, climb_cost, drop_cost, ..eight }),
        ("leaps", "costs", Question { steps, ..four }),
        ("knight", "walls", moves(Moves::Knight)),
        ("edges", "edges", four),
        ("edge-costs", "edge-costs", eight),
        ("inflate", "walls", Question { inflate: 2.5, inflate_cost: 3.0, ..eight }),
        ("inflate-unit", "costs", Question { inflate: 2.5, unit: 2, ..four }),
        ("no-tables", "costs", eight),
        ("radius-thin-walls", "edges", Question { radius: 1.0, ..four }),
    ]
}
