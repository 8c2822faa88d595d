//! Random maps of every kind, and the rules of a step, spelled out.

use std::collections::{BTreeMap, BTreeSet};

use leewave::{Cell, Corners, Grid, Hex, Moves, Options, Wrap};
use leewave_agents::Plan;
use leewave_oracle::Rng;

/// One generator a case: `usual` of them, times `LEEWAVE_CASES`.
pub fn generators(usual: usize) -> impl Iterator<Item = Rng> {
    let times = std::env::var("LEEWAVE_CASES").map_or(1.0, |text| text.parse().expect("a number"));
    (0..(usual as f64 * times).ceil() as u64).map(Rng::new)
}

#[derive(Debug)]
pub struct World {
    pub grid: Grid,
    pub options: Options,
    /// For each cell that an agent can stand on, the cells one move away.
    pub moves: BTreeMap<Cell, Vec<Cell>>,
    /// The fixed paths of others.
    pub moving: Vec<Vec<Cell>>,
}

impl World {
    pub fn new(grid: Grid, options: Options) -> Self {
        let walker = grid.walker(&options).unwrap();
        let cells =
            (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)));
        let targets = |cell| walker.moves_from(cell).into_iter().map(|(to, _)| to).collect();
        let moves =
            cells.filter(|&cell| walker.fits(cell)).map(|cell| (cell, targets(cell))).collect();
        Self { grid, options, moves, moving: Vec::new() }
    }

    pub fn parse(map: &str) -> Self {
        Self::new(map.parse().unwrap(), Options::new())
    }

    /// A map of about `side` by `side` cells.
    pub fn random(side: usize, rng: &mut Rng) -> Self {
        let kind = rng.below(10);
        let mut length = || 1 + side / 2 + rng.below(side / 2 + 1);
        let (mut rows, mut cols) = (length(), length());
        match kind {
            4 => (rows, cols) = (rows.max(4) / 2 * 2, cols.max(4) / 2 * 2),
            5 => (rows, cols) = (rows.max(3), cols.max(3)),
            6 | 7 => rows += rows % 2,
            _ => {}
        }
        let share = [0.0, 0.15, 0.3][rng.below(3)];
        let walls: Vec<bool> = (0..rows * cols).map(|at| at > 0 && rng.chance(share)).collect();
        let grid = Grid::from_walls(rows, cols, &walls).unwrap();
        let corners = [Corners::Never, Corners::One, Corners::Always][rng.below(3)];
        let (plain, eight) = (Options::new(), Options::new().moves(Moves::Eight).corners(corners));
        let hex = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ][rng.below(4)];
        let wrap = [Wrap::Rows, Wrap::Cols, Wrap::Both][rng.below(3)];
        let voxels = Options::new().moves([Moves::Eighteen, Moves::TwentySix][rng.below(2)]);
        let (mut grid, options) = match kind {
            2 => (grid, eight),
            3 => (grid.with_hex(hex).unwrap(), plain),
            4 => (grid.with_hex(hex).unwrap().with_wrap(wrap).unwrap(), plain),
            5 => (grid.with_wrap(wrap).unwrap(), if rng.chance(0.5) { eight } else { plain }),
            6 => (grid.with_layers(2).unwrap(), if rng.chance(0.3) { eight } else { plain }),
            7 => (grid.with_layers(2).unwrap(), voxels),
            8 => (grid, plain.moves(Moves::Knight)),
            _ => (grid, plain),
        };

        if rng.chance(0.3) {
            let open = Self::new(grid.clone(), options.clone());
            for _ in 0..side {
                let ends = open.cells(2, rng);
                let (from, far) = (ends[0], *ends.last().unwrap());
                let near = &open.moves[&from];
                if rng.chance(0.7) && !near.is_empty() {
                    grid.set_edge(from, near[rng.below(near.len())], Some(f64::INFINITY)).unwrap();
                } else if from != far {
                    grid.set_edge(from, far, Some(1.0)).unwrap();
                }
            }
        }
        Self::new(grid, options)
    }

    /// Up to `count` different cells.
    pub fn cells(&self, count: usize, rng: &mut Rng) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.moves.keys().copied().collect();
        (0..count.min(cells.len())).map(|_| cells.swap_remove(rng.below(cells.len()))).collect()
    }

    /// Where the agents are after wandering, so that there is surely a plan to get there.
    pub fn wander(&self, starts: &[Cell], rng: &mut Rng) -> Vec<Cell> {
        let mut places = starts.to_vec();
        for turn in 0..60 * places.len() {
            let agent = turn % places.len();
            let moves = &self.moves[&places[agent]];
            if let Some(to) =
                moves.get(rng.below(moves.len() + 1)).filter(|to| !places.contains(to))
            {
                places[agent] = *to;
            }
        }
        places
    }

    /// Twice the point halfway along a move between touching squares or cubes.
    fn midpoint(&self, from: Cell, to: Cell) -> Option<[usize; 3]> {
        let rows = self.grid.layers().map_or(self.grid.rows(), |layers| layers.rows);
        let wraps = |axis| [Some(axis), Some(Wrap::Both)].contains(&self.grid.wrap());
        let middle = |a: usize, b: usize, len: usize, wraps: bool| match a.abs_diff(b) {
            0 | 1 => Some(a + b),
            apart => (wraps && apart == len - 1).then_some(2 * len - 1),
        };
        self.grid.hex().is_none().then_some(())?;
        Some([
            middle(from.row / rows, to.row / rows, 0, false)?,
            middle(from.row % rows, to.row % rows, rows, wraps(Wrap::Rows))?,
            middle(from.col, to.col, self.grid.cols(), wraps(Wrap::Cols))?,
        ])
    }

    /// Whether bodies on these cells touch, by the nearest copy of a wrapped map.
    pub fn touch(&self, one: Cell, other: Cell) -> bool {
        let (rows, cols) = (self.grid.shape().layer_rows(), self.grid.cols());
        let point = |layer: usize, row: usize, col: usize| {
            let (y, x, line) = (row as f64, col as f64, 0.75_f64.sqrt());
            let shift = |at: usize, parity: usize| if at % 2 == parity { 0.5 } else { 0.0 };
            match self.grid.hex() {
                Some(Hex::OddR) => [0.0, y * line, x + shift(row, 1)],
                Some(Hex::EvenR) => [0.0, y * line, x + shift(row, 0)],
                Some(Hex::OddQ) => [0.0, y + shift(col, 1), x * line],
                Some(_) => [0.0, y + shift(col, 0), x * line],
                None => [layer as f64, y, x],
            }
        };
        let copies = |axis| match [Some(axis), Some(Wrap::Both)].contains(&self.grid.wrap()) {
            true => 1..4,
            false => 2..3,
        };
        // An even number of copies keeps the stagger of hexagons.
        let here = point(one.row / rows, one.row % rows + 2 * rows, one.col + 2 * cols);
        let is_near = |down: usize, right: usize| {
            let there =
                point(other.row / rows, other.row % rows + down * rows, other.col + right * cols);
            let squared: f64 = here.iter().zip(there).map(|(a, b)| (a - b).powi(2)).sum();
            squared.sqrt() <= 2.0 * self.options.movement.radius + 1e-9
        };
        let has_floors = matches!(self.options.movement.moves, Some(Moves::Four | Moves::Eight));
        (!has_floors || one.row / rows == other.row / rows)
            && copies(Wrap::Rows).any(|down| copies(Wrap::Cols).any(|right| is_near(down, right)))
    }

    /// The time from which the moving others stand still.
    pub fn horizon(&self) -> usize {
        self.moving.iter().map(|path| path.len() - 1).max().unwrap_or(0)
    }

    /// Whether a step of the agents that begins at `time` collides with one of the moving others.
    pub fn hits_moving(&self, time: usize, before: &[Cell], after: &[Cell]) -> bool {
        self.moving.iter().any(|path| {
            let [was, is] = [time, time + 1].map(|time| path[time.min(path.len() - 1)]);
            before.iter().zip(after).any(|(&from, &to)| {
                let middle = self.midpoint(from, to);
                self.touch(from, was)
                    || self.touch(to, is)
                    || (from, to) == (is, was)
                    || middle.is_some() && middle == self.midpoint(was, is)
            })
        })
    }

    /// What is wrong with a step of all agents, if anything.
    pub fn fault(&self, before: &[Cell], after: &[Cell]) -> Option<&'static str> {
        let (mut cells, mut pairs, mut midpoints) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for (&from, &to) in before.iter().zip(after) {
            if from != to && !self.moves[&from].contains(&to) {
                return Some("no such move");
            } else if !cells.insert(to) {
                return Some("two share a cell");
            } else if !pairs.insert((from.min(to), from.max(to))) {
                return Some("two swap");
            } else if self.midpoint(from, to).is_some_and(|point| !midpoints.insert(point)) {
                return Some("two cross");
            }
        }
        let touches = |agent: usize| after[..agent].iter().any(|&it| self.touch(it, after[agent]));
        (self.options.movement.radius > 0.0 && (0..after.len()).any(touches)).then_some("two touch")
    }

    pub fn distance(&self, from: Cell, to: Cell) -> Option<u64> {
        let (mut seen, mut ring) = (BTreeSet::from([from]), vec![from]);
        for steps in 0.. {
            if ring.is_empty() || ring.contains(&to) {
                return (!ring.is_empty()).then_some(steps);
            }
            ring = ring.iter().flat_map(|cell| &self.moves[cell]).copied().collect();
            ring.retain(|&cell| seen.insert(cell));
        }
        None
    }

    pub fn check(&self, plan: &Plan, starts: &[Cell], goals: &[Cell]) {
        let at = |time: usize| -> Vec<Cell> {
            plan.paths().iter().map(|path| *path.get(time).or(path.last()).unwrap()).collect()
        };
        assert_eq!((&at(0)[..], &at(plan.makespan())[..]), (starts, goals), "{self:?}");
        for time in 0..=plan.makespan().max(self.horizon()) {
            let is_hit = self.hits_moving(time, &at(time), &at(time + 1));
            assert!(!is_hit, "at {time} in {plan:?} {self:?}");
            assert_eq!(
                self.fault(&at(time), &at(time + 1)),
                None,
                "at {time} in {plan:?} {self:?}"
            );
        }
        let arrival = |(path, goal): (&Vec<Cell>, &Cell)| {
            let arrival = path.iter().rposition(|cell| cell != goal).map_or(0, |time| time + 1);
            assert_eq!(path.len(), arrival + 1, "a path ends at the last arrival");
            arrival as u64
        };
        assert_eq!(plan.sum_of_costs(), plan.paths().iter().zip(goals).map(arrival).sum());
        let distances = starts.iter().zip(goals).map(|(&from, &to)| self.distance(from, to));
        assert_eq!(Some(plan.lower_bound()), distances.sum(), "{self:?}");
    }
}
