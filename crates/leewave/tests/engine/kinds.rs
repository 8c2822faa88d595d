//! Every kind of grid and move, in random mixes.

use leewave::{
    Batch, Cell, Corners, CostRule, Direction, Error, Grid, Hex, Moves, Searcher, TurnRule, Wrap,
};
use leewave_oracle::{self as oracle, Map, Rng, Shape, Terrain};

use crate::cases::{Case, Size};
use crate::edits::{check_random_edits, check_random_repairs};
use crate::fields::{Kind, check_random_fields};
use crate::paths::{check_components, check_random_costs, check_random_paths};
use crate::runner::{Verdict, check_property, ensure};

type Leaps = &'static [((isize, isize), f64)];

const LEAPS: [Leaps; 4] = [
    &[((0, 1), 1.0), ((1, 0), 1.0)],
    &[((0, 2), 1.0), ((-3, 0), 2.0), ((1, -1), 1.0), ((0, -1), 3.0)],
    &[((0, 1), 0.5), ((0, -1), 0.5), ((5, 0), 1.5), ((-1, 0), 2.0), ((2, 17), 0.25)],
    &[((1, 1), 1.0), ((-1, 0), 1.0), ((0, -1), 1.0)],
];

const TERRAINS: [Terrain; 6] = [
    Terrain::Digits,
    Terrain::Digits,
    Terrain::Puddles,
    Terrain::Large,
    Terrain::Tenths,
    Terrain::Real,
];

/// An edge from `from`, most often to a cell that touches it.
pub fn edge(map: &Map, from: Cell, rng: &mut Rng) -> (Cell, Cell) {
    let near = [rng.pick(&[0, 0, 0, 1, -1]), rng.pick(&[-1, 0, 0, 1]), rng.pick(&[-1, 0, 0, 1])];
    (from, map.moved(from, near).filter(|_| rng.chance(0.85)).unwrap_or_else(|| rng.cell(map)))
}

/// Whether the edges that an edit has set rule out the case's turns or its size of walker.
pub fn is_refused(grid: &Grid, case: &Case) -> bool {
    let refusal = grid.walker(&case.question.options()).err();
    matches!(
        refusal,
        Some(Error::BadOption { option: "unit" | "radius" | "turn_cost" | "fewest_turns", .. })
    ) && !case.map.kind.edges.is_empty()
}

impl Case {
    /// Any shape and moves, with any mix of costs, heights and edges.
    pub fn any_kind(size: Size, rng: &mut Rng) -> Self {
        let size = if let Size::Long = size { Size::Large } else { size };
        let mut case = match rng.below(10) {
            0..2 => Self::hexagons(size, rng),
            2..5 => Self::layers(size, rng),
            5 => Self::new(size, rng).leaps(rng),
            _ => Self::new(size, rng).any_moves(rng),
        };
        let terrain = rng.pick(&TERRAINS);
        if rng.chance(0.6) {
            case.map = terrain.cover(case.map, rng);
        }
        case.question.cost_rule = rng.pick(&[CostRule::Enter, CostRule::Enter, CostRule::Mean]);
        let (rows, cols, is_layered) =
            (case.map.rows, case.map.cols, case.map.kind.layers.is_some());
        // Smaller maps have two ways to some neighbours, and even counts suit all hexagons.
        if !is_layered
            && rows.min(cols) > 2
            && (case.map.kind.hex.is_none() || (rows | cols) % 2 == 0)
            && rng.chance(0.4)
        {
            case.map.kind.wrap = Some(rng.pick(&[Wrap::Rows, Wrap::Cols, Wrap::Both]));
        }
        case = if rng.chance(0.35) { case.any_spacing(rng) } else { case };
        case = if rng.chance(0.15) { case.zeros(rng) } else { case };
        case = if !is_layered && rng.chance(0.3) { case.heights(rng) } else { case };
        case = if rng.chance(0.2) { case.edge_tables(terrain, rng) } else { case };
        if rng.chance(0.4) { case.edges(terrain, rng) } else { case }
    }

    fn hexagons(size: Size, rng: &mut Rng) -> Self {
        let mut case = Self::new(size, rng);
        case.map.kind.hex = Some(rng.pick(&[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ]));
        case.question.moves = Moves::Six;
        case
    }

    fn layers(size: Size, rng: &mut Rng) -> Self {
        let ((rows, cols), count) = (size.draw(rng), rng.range(1..=5));
        let (rows, cols) = (rows.min(47), cols.min(47));
        let costs =
            (0..count).flat_map(|_| rng.pick(&Shape::ALL).map(rows, cols, rng).costs).collect();
        let map = Map {
            rows: count * rows,
            cols,
            costs,
            kind: oracle::Kind { layers: Some(count), ..Default::default() },
        };
        let (from, to) = (vec![rng.free_cell(&map)], vec![rng.free_cell(&map)]);
        let mut case = Self { map, from, to, ..Self::new(Size::Tiny, rng) };
        if rng.chance(0.25) {
            return case.any_moves(rng);
        }
        case.question.moves = rng.pick(&[Moves::Six, Moves::Eighteen, Moves::TwentySix]);
        case.question.corners = rng.pick(&[Corners::Never, Corners::Always]);
        case
    }

    fn leaps(mut self, rng: &mut Rng) -> Self {
        if rng.chance(0.3) {
            self.question.moves = Moves::Knight
        } else {
            self.question.steps = rng.pick(&LEAPS)
        }
        self
    }

    pub fn zeros(mut self, rng: &mut Rng) -> Self {
        let share = rng.pick(&[0.05, 0.4, 0.9]);
        self.map.kind.zero_is_free = true;
        // The oracle's sums of tenths drift, and a step that costs nothing would seem to climb.
        if self.map.sides()[0] < 0.25 {
            self = self.squares(0.25);
        }
        self.map
            .costs
            .iter_mut()
            .filter(|cost| cost.is_finite() && rng.chance(share))
            .for_each(|cost| *cost = 0.0);
        self
    }

    fn heights(mut self, rng: &mut Rng) -> Self {
        let (step, most) = (rng.pick(&[1.0, 1.0, 0.25, 0.3]), rng.pick(&[2, 4, 300]));
        let height = |cost: &f64| {
            if cost.is_infinite() && rng.chance(0.3) {
                f64::NAN
            } else {
                step * (rng.below(most) as f64 - 1.0)
            }
        };
        self.map.kind.heights = Some(self.map.costs.iter().map(height).collect());
        let question = &mut self.question;
        [question.max_climb, question.max_drop] =
            [(); 2].map(|()| rng.pick(&[f64::INFINITY, f64::INFINITY, 0.0, 1.0, 2.0, 200.0]));
        [question.climb_cost, question.drop_cost] =
            [(); 2].map(|()| rng.pick(&[0.0, 0.0, 1.0, 3.0, 0.5]));
        if rng.chance(0.4) { self.slopes(rng) } else { self }
    }

    fn edge_cost(&self, terrain: Terrain, closed: f64, rng: &mut Rng) -> f64 {
        let is_free = self.map.kind.zero_is_free && rng.chance(0.2);
        if rng.chance(closed) {
            f64::INFINITY
        } else if is_free {
            0.0
        } else {
            terrain.cost(rng)
        }
    }

    fn edge_tables(mut self, terrain: Terrain, rng: &mut Rng) -> Self {
        for way in Direction::ALL {
            if rng.chance(0.6) {
                let closed = rng.pick(&[0.0, 0.0, 0.2]);
                let costs =
                    self.map.cells().map(|_| self.edge_cost(terrain, closed, rng)).collect();
                self.map.kind.edge_costs.push((way, costs));
            }
        }
        self
    }

    fn edges(mut self, terrain: Terrain, rng: &mut Rng) -> Self {
        let cells = self.map.costs.len();
        let (count, closed) = rng.pick(&[
            (3, 0.0),
            (12, 0.5),
            (50, 0.3),
            (cells, 1.0),
            (cells / 2, 0.95),
            (cells / 2, 0.3),
        ]);
        for _ in 0..count {
            let (from, to) = edge(&self.map, rng.cell(&self.map), rng);
            if from != to {
                let cost = self.edge_cost(terrain, closed, rng);
                self.map.kind.edges.insert((from, to), cost);
            }
        }
        self
    }

    /// Drops the options that the grid rules out.
    pub fn allowed(mut self) -> Self {
        let grid = self.map.grid();
        while let Err(refusal) = grid.walker(&self.question.options()) {
            let question = &mut self.question;
            match refusal {
                Error::BadOption { option: "unit", .. } => question.unit = 1,
                Error::BadOption { option: "radius", .. } => question.radius = 0.0,
                Error::BadOption { option: "within", .. } => question.within = 0.0,
                Error::BadOption { option: "heading", .. } => question.heading = None,
                Error::BadOption { option: "turn_cost", .. } => question.turn_cost = 0.0,
                Error::BadOption { option: "turn_rule", .. } => question.turn_rule = TurnRule::Each,
                Error::BadOption { option: "fewest_turns", .. } => question.fewest_turns = false,
                other => panic!("{other}"),
            }
        }
        self
    }

    fn any_walker(mut self, rng: &mut Rng) -> Self {
        if rng.chance(0.4) {
            self = self.any_width(rng);
            self.question.radius = self.question.radius.min(2.3 * self.map.sides()[0]);
        }
        if rng.chance(0.15) {
            (self.question.inflate, self.question.inflate_cost) =
                (rng.pick(&[1.0, 2.0, 2.5]) * self.map.sides()[0], rng.pick(&[4.0, 0.3]));
        }
        self
    }

    /// Any kind, with any mix of the options that costs to many goals take.
    pub fn kind_for_costs(size: Size, rng: &mut Rng) -> Self {
        Self::any_kind(size, rng).any_ends(rng).any_walker(rng).allowed().any_limit(rng)
    }

    /// The same for fields.
    pub fn kind_for_field(size: Size, rng: &mut Rng) -> Self {
        let mut case = Self::kind_for_costs(size, rng);
        if case.from.len() < 10 && rng.chance(0.25) {
            case.question.within = rng.pick(&[1.0, 1.5, 2.0, 5.0]) * case.side(rng);
        }
        case.allowed()
    }

    /// The same for paths.
    pub fn kind_for_path(size: Size, rng: &mut Rng) -> Self {
        let mut case = Self::kind_for_costs(size, rng).any_arrival(rng);
        if rng.chance(0.35) {
            case = case.turns(rng);
            case.question.heading = rng.chance(0.3).then(|| rng.pick(&Direction::ALL));
        } else {
            case.question.escape = rng.chance(0.4);
        }
        case.allowed()
    }
}

pub fn check_moves(grid: &Grid, case: &Case) -> Verdict {
    let options = case.question.options();
    let (given, right) = (grid.walker(&options)?, oracle::Walker::new(&case.map, &case.question));
    let sorted = |mut moves: Vec<(Cell, f64)>| {
        moves.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        moves
    };
    for cell in case.map.cells() {
        ensure!(given.fits(cell) == right.fits(cell), "it is wrong about fitting at {cell}");
        let (given, right) = (sorted(given.moves_from(cell)), sorted(right.moves_from(cell)));
        let is_exact = case.map.kind.spacing.is_none() && case.question.slope_cost.is_none();
        let agree = |(a, b): (&(Cell, f64), &(Cell, f64))| {
            a == b || !is_exact && a.0 == b.0 && (a.1 - b.1).abs() <= 2e-13 * b.1
        };
        let are_same = given.len() == right.len() && given.iter().zip(&right).all(agree);
        ensure!(are_same, "the moves from {cell} are {right:?}, not {given:?}");
    }
    Ok(())
}

#[test]
fn a_walker_has_the_oracles_moves() {
    check_property(1000, Case::kind_for_costs, |case| check_moves(&case.map.grid(), case));
}

#[test]
fn a_slope_that_rounding_takes_past_a_tables_end_is_at_that_end() -> Verdict {
    let mut case = Case::new(Size::Tiny, &mut Rng::new(0));
    case.map = Map::plain(1, 2, |_| false);
    case.question.slope_cost = Some(&[(-0.2, 1.0), (0.2, 3.0)]);
    for (excess, parts) in [(0.0, 1), (1.4e-14, 1), (9e-14, 1), (1.1e-13, 2)] {
        case.map.kind.heights = Some(vec![0.0, 0.2 * (1.0 + excess)]);
        let grid = case.map.grid();
        assert_eq!(grid.components(&case.question.options())?.count(), parts);
        check_moves(&grid, &case)?;
    }
    Ok(())
}

#[test]
fn paths() {
    check_random_paths(1500, Case::any_kind);
}

#[test]
fn paths_with_any_options() {
    check_random_paths(2000, Case::kind_for_path);
}

#[test]
fn costs_to_many_goals() {
    check_random_costs(600, Case::kind_for_costs);
}

#[test]
fn fields() {
    for kind in Kind::ALL {
        check_random_fields(600, kind, Case::kind_for_field);
    }
}

#[test]
fn components() {
    check_property(500, Case::kind_for_costs, |case| check_components(&case.map.grid(), case));
}

#[test]
fn paths_follow_edits() {
    check_random_edits(400, Case::kind_for_path);
}

#[test]
fn repairs() {
    check_random_repairs(600, Case::kind_for_field);
}

#[test]
fn batches_that_share_ends_give_the_costs_of_single_paths() {
    check_property(150, Case::kind_for_costs, |case| {
        let (grid, options, rng) =
            (case.map.grid(), case.question.options(), &mut Rng::new(case.seed));
        let (shared, flipped) = (case.from[0], rng.chance(0.5));
        let pair = |rng: &mut Rng| {
            (if rng.chance(0.9) { shared } else { rng.cell(&case.map) }, rng.cell(&case.map))
        };
        let pairs: Vec<_> = (0..30)
            .map(|_| pair(rng))
            .map(|(a, b)| if flipped { (b, a) } else { (a, b) })
            .collect();
        let (mut searcher, walker) =
            (Searcher::new(), oracle::Walker::new(&case.map, &case.question));
        for (&(from, to), cost) in pairs.iter().zip(Batch::new(&grid, &options)?.costs(&pairs)?) {
            let alone = searcher.path(&grid, from, to, &options)?.found().map(|path| path.cost());
            let agree =
                alone.zip(cost).map_or(alone == cost, |(alone, cost)| walker.ties(alone, cost));
            ensure!(agree, "from {from} to {to} costs {alone:?}, not {cost:?}");
        }
        Ok(())
    });
}

#[test]
fn a_grid_equals_its_copy_and_no_edited_one() {
    check_property(300, Case::any_kind, |case| {
        let (grid, rng) = (case.map.grid(), &mut Rng::new(case.seed));
        ensure!(Map::of(&grid).grid() == grid && grid.try_clone()? == grid, "a copy differs");
        #[cfg(feature = "serde")]
        ensure!(
            serde_json::from_value::<Grid>(serde_json::to_value(&grid)?)? == grid,
            "stored, it differs"
        );
        let (mut edited, cell) = (grid.clone(), rng.free_cell(&case.map));
        let Some(cost) = grid.cost(cell) else { return Ok(()) };
        edited.set_cost(cell, cost + 1.0)?;
        ensure!(edited != grid, "an edit is not seen");
        edited.set_cost(cell, cost)?;
        ensure!(edited == grid, "an edit that is undone is still seen");
        Ok(())
    });
}
