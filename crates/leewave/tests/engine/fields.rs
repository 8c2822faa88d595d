//! Distance fields and all that is read from them.

use leewave::{Cell, Error, Field, Grid, Searcher, Values};
use leewave_oracle::{self as oracle, Rng, check_path};

use crate::cases::{Case, Size};
use crate::runner::{Verdict, check_property, ensure};

/// The cells of each field whose paths are followed.
const PATHS_FOLLOWED: usize = 12;

/// Which field a case asks for. Its seeds are the case's starts.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    From,
    To,
    Valued,
    FromValued,
    Flee,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::From, Self::To, Self::Valued, Self::FromValued, Self::Flee];

    pub fn engine(self, searcher: &mut Searcher, grid: &Grid, case: &Case) -> Result<Field, Error> {
        let options = case.question.options();
        match self {
            Self::From => searcher.field(grid, &case.from, &options),
            Self::To => searcher.field_to(grid, &case.from, &options),
            Self::Valued => searcher.field_to_valued(grid, &valued(case), &options),
            Self::FromValued => searcher.field_valued(grid, &valued(case), &options),
            Self::Flee => {
                let base = flee_base(case).engine(searcher, grid, case)?;
                searcher.flee(grid, &base, flee_factor(case))
            }
        }
    }

    /// The right field, or `None` if it overflows.
    pub fn oracle(self, case: &Case) -> Option<oracle::Field<'_>> {
        let field = match self {
            Self::From => oracle::Field::from(&case.map, &case.question, &case.from),
            Self::To => oracle::Field::to(&case.map, &case.question, &case.from),
            Self::Valued => oracle::Field::to_valued(&case.map, &case.question, &valued(case)),
            Self::FromValued => {
                oracle::Field::from_valued(&case.map, &case.question, &valued(case))
            }
            Self::Flee => flee_base(case).oracle(case)?.flee(flee_factor(case)),
        };
        (!field.overflows()).then_some(field)
    }
}

fn valued(case: &Case) -> Vec<(Cell, f64)> {
    let mut rng = Rng::new(case.seed);
    let (step, lowest) =
        (rng.pick(&[1.0, 1.0, 0.25, 0.1, 8191.0, 5e8]), rng.pick(&[0.0, -4.0, -30.0]));
    case.from.iter().map(|&cell| (cell, (lowest + rng.below(10) as f64) * step)).collect()
}

fn flee_base(case: &Case) -> Kind {
    Rng::new(!case.seed).pick(&[Kind::From, Kind::To, Kind::To, Kind::Valued])
}

fn flee_factor(case: &Case) -> f64 {
    Rng::new(case.seed).pick(&[-1.2, -1.2, -0.5, -1.0, -2.0, -7.0])
}

pub fn check_values(field: &Field, grid: &Grid, right: &oracle::Field) -> Verdict {
    let map = right.walker().map();
    ensure!((field.rows(), field.cols()) == (map.rows, map.cols), "the size differs");
    let mut reached = Vec::new();
    for cell in map.cells() {
        let cost = field.cost(grid, cell)?;
        ensure!(right.agrees(cell, cost), "{cell} costs {:?}, not {cost:?}", right.value(cell));
        reached.extend(cost.map(|cost| (cell, cost)));
    }
    ensure!(field.iter().eq(reached.iter().copied()), "iter differs from cost");
    ensure!(field.reachable() == reached.len(), "reachable is {}", field.reachable());
    let max = reached.iter().map(|&(_, cost)| cost).reduce(f64::max);
    ensure!(field.max() == max, "the max is {max:?}, not {:?}", field.max());

    let array: Vec<Option<f64>> = match field.values()? {
        Values::U32(all) => all.iter().map(|&it| (it != u32::MAX).then_some(it.into())).collect(),
        Values::F64(all) => all.iter().map(|&it| (it != f64::INFINITY).then_some(it)).collect(),
        other => return Err(format!("unknown values {other:?}").into()),
    };
    ensure!(array.len() == map.costs.len(), "there are {} values", array.len());
    let listed = map.cells().zip(array).filter_map(|(cell, cost)| Some((cell, cost?)));
    ensure!(listed.eq(reached), "values differs from cost");
    Ok(())
}

/// Checks the nearest seed, the next steps, the flow and the paths.
pub fn check_ways(field: &Field, grid: &Grid, right: &oracle::Field, rng: &mut Rng) -> Verdict {
    let (map, nearest, next) = (right.walker().map(), right.nearest(), field.next_cells(grid)?);
    ensure!(next.len() == map.costs.len(), "there are {} next cells", next.len());
    ensure!(field.clone().nearest_all(grid)? == nearest, "the nearest are {nearest:?}");
    // Labels in no order, which some ends share.
    let label = |end: Cell| (end.row * 5 + end.col * 3) as u32 % 7;
    let labels = Vec::from_iter(right.least_nearest(label).iter().map(|it| it.unwrap_or(u32::MAX)));
    ensure!(field.nearest_labels(grid, label)? == labels, "the labels are {labels:?}");
    let flow = match field.flow(grid) {
        Err(Error::BadOption { option: "flow", .. }) => Vec::new(),
        flow => flow?,
    };
    for (cell, direction) in map.cells().zip(flow) {
        let step = direction.and_then(|way| map.moved(cell, [0, way.offset().0, way.offset().1]));
        ensure!(step == next[map.index(cell)], "the flow at {cell} is {direction:?}");
    }
    for (cell, &step) in map.cells().zip(&next) {
        let (best, given) = (right.next_steps(cell), field.next_steps(grid, cell)?);
        // Of the steps that keep the total, one at most is given, and must be if there is no other.
        let is_lower = |next: &&Cell| right.value(**next) < right.value(cell);
        let is_right = given.iter().filter(is_lower).eq(best.iter().filter(is_lower))
            && given.iter().all(|next| best.contains(next))
            && given.is_empty() == best.is_empty();
        let totals = || {
            let total = |&cell| (right.value(cell), field.cost(grid, cell).ok().flatten());
            Vec::from_iter([cell].iter().chain(&best).chain(&given).map(total))
        };
        ensure!(is_right, "the next steps from {cell} are {best:?}, not {given:?}: {:?}", totals());
        let is_best = step.map_or(best.is_empty(), |step| given.contains(&step));
        ensure!(is_best, "the next cell of {cell} is {step:?}, not one of {best:?}");
    }
    // A copy has not worked out the basins, and finds its ways without them where it can.
    let (studied, field) = (field, &field.try_clone()?);
    for _ in 0..PATHS_FOLLOWED {
        let cell = rng.cell(map);
        let mut steps =
            std::iter::successors(Some(cell), |&at| studied.next_steps(grid, at).ok()?.pop());
        ensure!(steps.nth(map.costs.len()).is_none(), "the steps from {cell} loop");
        let (seed, given) = (nearest[map.index(cell)], field.nearest(grid, cell)?);
        ensure!(given == seed, "the nearest to {cell} is {seed:?}, not {given:?}");
        let path = field.path(grid, cell)?;
        ensure!(path.is_some() == seed.is_some(), "the path of {cell} is {path:?}");
        let Some((path, seed)) = path.zip(seed) else { continue };
        check_path(right.walker(), &path)?;
        ensure!(studied.path(grid, cell)?.as_ref() == Some(&path), "the basins change {path:?}");
        let (far, near) =
            if right.is_toward() { (path.start(), path.end()) } else { (path.end(), path.start()) };
        ensure!(
            (far, right.end_of(near)) == (cell, Some(seed)),
            "{path:?} should join {cell} and {seed}"
        );
        let total = right.value(near).map(|start| start + path.cost());
        ensure!(right.agrees(cell, total), "{path:?} is not the cheapest");
    }
    Ok(())
}

pub fn check_random_fields(usual: usize, kind: Kind, draw: impl Fn(Size, &mut Rng) -> Case) {
    check_property(usual, draw, |case| {
        let grid = case.map.grid();
        let field = kind.engine(&mut Searcher::new(), &grid, case);
        let Some(right) = kind.oracle(case) else {
            ensure!(matches!(field, Err(Error::Overflow)), "an overflow gave {field:?}");
            return Ok(());
        };
        let field = field?;
        check_values(&field, &grid, &right)?;
        check_ways(&field, &grid, &right, &mut Rng::new(case.seed))
    });
}

#[test]
fn plain_from_one_source() {
    check_random_fields(1500, Kind::From, |size, rng| Case::new(size, rng).any_moves(rng));
}

#[test]
fn from_sources() {
    check_random_fields(1500, Kind::From, Case::for_field);
}

#[test]
fn to_targets() {
    check_random_fields(1500, Kind::To, Case::for_field);
}

#[test]
fn with_starting_values() {
    check_random_fields(1000, Kind::Valued, Case::for_field);
    check_random_fields(500, Kind::FromValued, Case::for_field);
}

#[test]
fn flee() {
    check_random_fields(700, Kind::Flee, Case::for_field);
}

#[test]
fn overflow() {
    for kind in [Kind::From, Kind::To] {
        check_random_fields(300, kind, |size, rng| {
            Case::for_field(size, rng).overflowing_costs(rng)
        });
    }
}
