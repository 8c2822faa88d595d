//! Runs a check on many cases and shrinks the first that fails.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use leewave::{Cell, Moves};
use leewave_oracle::{Kind, Map, Question, Rng};

use crate::cases::{Case, Size};

/// What is wrong, if anything.
pub type Verdict = Result<(), Box<dyn std::error::Error>>;

/// Fails a check with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+).into());
        }
    }};
}
pub(crate) use ensure;

/// The most checks that shrinking may spend.
const SHRINK_TRIES: usize = 3000;

/// A larger map is reported as it is, since each check of it takes long.
const SHRUNK_CELLS: usize = 5000;

fn setting(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

/// One generator a case: `usual` of them, times `LEEWAVE_CASES`. Each test has its own series.
pub fn generators(usual: usize) -> impl Iterator<Item = Rng> {
    let count = (usual as f64 * setting("LEEWAVE_CASES", 1.0)).ceil() as usize;
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let seed = setting("LEEWAVE_SEED", 0.0) as u64;
    let mut seeds =
        Rng::new(test.bytes().fold(seed, |sum, byte| Rng::new(sum).bits() ^ byte as u64));
    (0..count).map(move |_| Rng::new(seeds.bits()))
}

/// Checks `usual` tiny cases, a fifth as many awkward ones and a few large and long ones.
pub fn check_property(
    usual: usize,
    draw: impl Fn(Size, &mut Rng) -> Case,
    check: impl Fn(&Case) -> Verdict,
) {
    let fault = |case: &Case| match catch_unwind(AssertUnwindSafe(|| check(case))) {
        Ok(verdict) => verdict.err().map(|fault| fault.to_string()),
        Err(_) => Some("it panicked".to_owned()),
    };
    let shares = [(Size::Tiny, 1), (Size::Awkward, 5), (Size::Large, 150), (Size::Long, 600)];
    for (size, share) in shares {
        for mut rng in generators(usual / share) {
            let case = draw(size, &mut rng);
            if let Some(first) = fault(&case) {
                let small = shrink(case, |case| fault(case).is_some());
                panic!("{}\n{small:?}", fault(&small).unwrap_or(first));
            }
        }
    }
}

fn shrink(mut case: Case, fails: impl Fn(&Case) -> bool) -> Case {
    let mut tries = 0..if case.map.costs.len() <= SHRUNK_CELLS { SHRINK_TRIES } else { 0 };
    loop {
        let candidates = simpler(&case).filter(|simple| *simple != case);
        let found = candidates.zip(&mut tries).find(|(simple, _)| fails(simple));
        match found {
            Some((simple, _)) => case = simple,
            None => return case,
        }
    }
}

/// Cases with an option, some ends, some rows or columns, or some walls and costs less.
fn simpler(case: &Case) -> impl Iterator<Item = Case> {
    let (now, plain) = (case.question, Question::default());
    let questions = [
        Question { unit: plain.unit, ..now },
        Question { radius: plain.radius, ..now },
        Question { max_cost: plain.max_cost, ..now },
        Question { within: plain.within, ..now },
        Question { closest: plain.closest, ..now },
        Question { fewest_turns: plain.fewest_turns, heading: None, ..now },
        Question { turn_cost: plain.turn_cost, heading: None, ..now },
        Question { turn_rule: plain.turn_rule, ..now },
        Question { diagonal_cost: plain.diagonal_cost, ..now },
        Question { corners: plain.corners, ..now },
        Question { moves: if now.moves == Moves::Eight { plain.moves } else { now.moves }, ..now },
        Question { cost_rule: plain.cost_rule, ..now },
        Question { inflate: plain.inflate, ..now },
        Question { slope_cost: plain.slope_cost, ..now },
        Question { escape: plain.escape, ..now },
    ];
    let without =
        |cells: &[Cell], gone: Range<usize>| [&cells[..gone.start], &cells[gone.end..]].concat();
    let levelled = |cells: Range<usize>| {
        let mut case = case.clone();
        case.map.costs[cells].fill(1.0);
        case
    };
    let fewer_edges = |gone: Range<usize>| {
        let (mut case, mut at) = (case.clone(), 0..);
        case.map.kind.edges.retain(|_, _| at.next().is_none_or(|at| !gone.contains(&at)));
        case
    };
    let is_flat = |_: &Range<usize>| case.map.kind == Kind::default();
    (questions.into_iter().map(|question| Case { question, ..case.clone() }))
        .chain(
            parts(case.from.len())
                .map(move |gone| Case { from: without(&case.from, gone), ..case.clone() }),
        )
        .chain(
            parts(case.to.len())
                .map(move |gone| Case { to: without(&case.to, gone), ..case.clone() }),
        )
        .chain(parts(case.map.kind.edges.len()).map(fewer_edges))
        .chain(parts(case.map.rows).filter(is_flat).map(|rows| cut(case, rows, 0..0)))
        .chain(parts(case.map.cols).filter(is_flat).map(|cols| cut(case, 0..0, cols)))
        .chain(parts(case.map.costs.len()).map(levelled))
}

/// The halves of `0..len`, then its quarters, and so on.
fn parts(len: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(len / 2), |width| Some(width / 2));
    (widths.take_while(|&width| width > 0))
        .flat_map(move |width| (0..len).step_by(width).map(move |at| at..len.min(at + width)))
}

fn cut(case: &Case, rows: Range<usize>, cols: Range<usize>) -> Case {
    let kept = case.map.cells().filter(|at| !rows.contains(&at.row) && !cols.contains(&at.col));
    let costs = kept.map(|cell| case.map.cost(cell)).collect();
    let map = Map {
        rows: case.map.rows - rows.len(),
        cols: case.map.cols - cols.len(),
        costs,
        kind: case.map.kind.clone(),
    };
    let close_up = |at: usize, gone: &Range<usize>, len: usize| {
        (at - (at.clamp(gone.start, gone.end) - gone.start)).min(len - 1)
    };
    let moved =
        |at: &Cell| Cell::new(close_up(at.row, &rows, map.rows), close_up(at.col, &cols, map.cols));
    let (from, to) = (case.from.iter().map(moved).collect(), case.to.iter().map(moved).collect());
    Case { map, from, to, ..*case }
}
