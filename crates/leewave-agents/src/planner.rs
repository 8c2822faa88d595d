//! From a question to a plan.

use leewave::{Cell, Grid, Options};
use rustc_hash::FxHashMap;

use crate::distances::{Distances, FAR, Source, UNREACHABLE};
use crate::error::{Error, Result};
use crate::graph::{Graph, NONE, Vertex};
use crate::improve::{End, improve};
use crate::lacam::{Found, Lacam};
use crate::meter::{Meter, Progress, Stopped};
use crate::plan::{Outcome, Plan};
use crate::problem::{Problem, Route, cost, sum_of_costs};
use crate::random::Random;
use crate::timetable::Timetable;
use crate::{memory, reroute, terms};

/// The effort after which [`Planner::plan`] stops looking for a first plan: about a minute.
const PATIENCE: u64 = 1_000_000;

/// What the planner holds besides the tables, for each cell and for each free one.
const BYTES_A_CELL: u64 = 12;
const BYTES_A_VERTEX: u64 = 100;

/// The least and the most that a search may hold. One that outgrows it starts again.
const SEARCH_BYTES: (u64, u64) = (1 << 20, 1 << 30);

/// Plans paths for many agents, so that none collide.
///
/// In each step every agent makes one move or waits. No two share a cell, swap cells or cross on
/// diagonals, but one may enter a cell that another leaves. An agent at its goal still blocks it.
/// With a [`radius`](Options::radius), their centres also stay more than twice that apart.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Planner {
    options: Options,
    moving: Vec<Vec<Cell>>,
    seed: u64,
    max_memory: u64,
}

impl Default for Planner {
    fn default() -> Self {
        Self::new()
    }
}

impl Planner {
    /// With the grid's own moves, seed 0 and at most 4,000 MB.
    pub fn new() -> Self {
        Self { options: Options::new(), moving: Vec::new(), seed: 0, max_memory: 4_000_000_000 }
    }

    /// How agents move. Every move takes one step, so options that price moves or shape a single
    /// path are refused, as is a `unit`.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Others that the agents must not collide with, each with its cell at each time from 0, as in
    /// [`Plan::paths`]. They stay on their last cells for ever, and have the agents' radius. They may
    /// jump, and run into each other. For a single agent the plan is the cheapest.
    ///
    /// ```
    /// use leewave::{Cell, Grid};
    /// use leewave_agents::Planner;
    ///
    /// let grid: Grid = "#.#\n...\n#.#".parse()?;
    /// let train = (0..3).map(|row| Cell::new(row, 1)).collect();
    /// let planner = Planner::new().moving(vec![train]);
    /// let outcome = planner.plan(&grid, &[Cell::new(1, 0)], &[Cell::new(1, 2)], 0)?;
    /// assert_eq!(outcome.solved().map(|plan| plan.sum_of_costs()), Some(3));
    /// # Ok::<(), leewave_agents::Error>(())
    /// ```
    pub fn moving(self, paths: Vec<Vec<Cell>>) -> Self {
        Self { moving: paths, ..self }
    }

    /// With one seed and one effort, a question gets one plan on every machine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The most bytes to take. The tables need two for each agent and free cell.
    pub fn max_memory(self, max_memory: u64) -> Self {
        Self { max_memory, ..self }
    }

    /// Finds a plan and improves it until `effort` is spent in all, or it is proved optimal. An
    /// effort of 10,000 takes roughly a second, and 0 gives the first plan. That one is looked for
    /// up to an effort of a million, if `effort` is less.
    ///
    /// # Errors
    /// See [`Error`]. A grid with cell costs is refused.
    pub fn plan(
        &self,
        grid: &Grid,
        starts: &[Cell],
        goals: &[Cell],
        effort: u64,
    ) -> Result<Outcome> {
        self.plan_while(grid, starts, goals, |progress| match progress.sum_of_costs {
            Some(_) => progress.effort < effort,
            None => progress.effort < effort.max(PATIENCE),
        })
    }

    /// Works for as long as `go_on` returns true, and returns the best plan so far. It is asked
    /// at the first plan and for each unit of effort, some ten thousand times a second. That is
    /// the place to read a clock, show progress or notice Ctrl-C.
    ///
    /// # Errors
    /// As [`plan`](Self::plan).
    pub fn plan_while(
        &self,
        grid: &Grid,
        starts: &[Cell],
        goals: &[Cell],
        mut go_on: impl FnMut(Progress) -> bool,
    ) -> Result<Outcome> {
        self.run(grid, starts, goals, &mut Meter::new(&mut go_on))
    }

    fn run(
        &self,
        grid: &Grid,
        starts: &[Cell],
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Outcome> {
        if starts.len() != goals.len() {
            return Err(Error::Unpaired { starts: starts.len(), goals: goals.len() });
        }
        // The moving others may cross kinds of ground that are closed to the agents.
        self.check_moving(grid)?;
        let grid = &*grid.priced_by(&self.options)?;
        let options = terms::in_steps(grid, &self.options)?;
        let search_memory = self.check_memory(grid, starts.len())?;
        let graph = Graph::new(grid, &options)?;
        if !graph.has_unit_moves {
            terms::check_lengths(grid)?;
        }
        let starts = vertices(grid, &graph, "start", starts)?;
        let goals = vertices(grid, &graph, "goal", goals)?;

        let mut distances = Distances::with_room(&graph, goals.len())?;
        let mut source = Source::new(&graph, grid, &options)?;
        let mut least_costs = Vec::new();
        for (agent, (&start, &goal)) in starts.iter().zip(&goals).enumerate() {
            distances.add(&mut source, &graph, goal)?;
            match distances.of(agent)[start as usize] {
                UNREACHABLE => {
                    return Ok(Outcome::Impossible { cut_off: Some(agent), lower_bound: None });
                }
                FAR => return Err(Error::TooFar { agent, most: usize::from(FAR) - 1 }),
                _ if meter.spend(graph.len() / 32).is_err() => {
                    return Ok(Outcome::Timeout { lower_bound: None });
                }
                steps => least_costs.push(steps.into()),
            }
        }
        drop(source);
        let mut problem = Problem {
            is_plain: graph.body.is_none() && self.moving.is_empty(),
            moving: Timetable::default(),
            horizon: self.moving.iter().map(|path| path.len() as u32 - 1).max().unwrap_or(0),
            graph,
            starts,
            goals,
            distances,
            least_costs,
            search_memory,
        };
        let lower_bound = problem.lower_bound();
        meter.progress.lower_bound = lower_bound;
        let outcome = self.solve(&mut problem, meter);
        Ok(outcome.unwrap_or(Outcome::Timeout { lower_bound: Some(lower_bound) }))
    }

    /// Fails only if it is stopped before the first plan.
    fn solve(&self, problem: &mut Problem, meter: &mut Meter) -> Result<Outcome, Stopped> {
        let (lower_bound, mut random) = (problem.lower_bound(), Random::new(self.seed));
        let routes = if problem.is_plain {
            loop {
                let mut lacam = Lacam::new(problem, random.fork());
                match lacam.search(&problem.starts, None, u64::MAX, meter)? {
                    Found::Routes(routes) => break Some(routes),
                    Found::Impossible => break None,
                    Found::Nothing => {}
                }
            }
        } else {
            problem.moving = Timetable::of_moving(&problem.graph, &self.moving, meter)?;
            let lone = reroute::lone_routes(problem, random.fork(), meter)?;
            if lone.len() < problem.agents() {
                return Ok(Outcome::Impossible { cut_off: Some(lone.len()), lower_bound: None });
            }
            problem.least_costs = lone.iter().map(|route| cost(route)).collect();
            reroute::search(problem, &lone, random.fork(), meter)?
        };
        let Some(routes) = routes else {
            return Ok(Outcome::Impossible { cut_off: None, lower_bound: Some(lower_bound) });
        };

        meter.progress.sum_of_costs = Some(sum_of_costs(&routes));
        let (routes, end) = match meter.ask() {
            _ if sum_of_costs(&routes) == problem.least_sum() => (routes, End::Optimal),
            Ok(()) => improve(problem, routes, random, meter),
            Err(_) => (routes, End::Stopped),
        };
        let optimal = matches!(end, End::Optimal);
        let cells = |route: Route| route.into_iter().map(|at| problem.graph.cell(at)).collect();
        let paths = routes.into_iter().map(cells).collect();
        // A proof ends part of the way through a unit.
        let effort = meter.progress.effort + u64::from(optimal);
        Ok(Outcome::Solved(Plan { paths, lower_bound, optimal, effort }))
    }

    fn check_moving(&self, grid: &Grid) -> Result<()> {
        for (path, cells) in self.moving.iter().enumerate() {
            if cells.is_empty() {
                return Err(Error::EmptyPath { path });
            }
            for (time, &cell) in cells.iter().enumerate() {
                grid.shape().check(cell)?;
                if !grid.is_free(cell) {
                    return Err(Error::InWall {
                        path,
                        place: grid.shape().coordinates(cell),
                        time,
                    });
                }
            }
        }
        Ok(())
    }

    /// Makes sure of the memory before any is filled, and returns what is left for a search.
    fn check_memory(&self, grid: &Grid, agents: usize) -> Result<usize> {
        let (cells, free) = ((grid.rows() * grid.cols()) as u64, grid.free_count() as u64);
        let needed = cells * BYTES_A_CELL + free.saturating_mul(BYTES_A_VERTEX + 2 * agents as u64);
        if needed > self.max_memory {
            return Err(Error::OverLimit { agents, needed, limit: self.max_memory });
        }
        std::hint::black_box(memory::with_capacity::<u8>(needed.try_into().unwrap_or(usize::MAX))?);
        Ok((self.max_memory - needed).clamp(SEARCH_BYTES.0, SEARCH_BYTES.1) as usize)
    }
}

fn vertices(grid: &Grid, graph: &Graph, what: &'static str, cells: &[Cell]) -> Result<Vec<Vertex>> {
    let mut owners = FxHashMap::default();
    let vertex = |(agent, &cell): (usize, &Cell)| {
        grid.shape().check(cell)?;
        let (vertex, place) = (graph.vertex(cell), grid.shape().coordinates(cell));
        let mut near = None;
        graph.for_each_near(cell, &mut |at| near = near.or(owners.get(&at).copied()));
        match (owners.insert(vertex, agent), near) {
            _ if vertex == NONE => Err(Error::Blocked { what, place, agent }),
            (Some(first), _) => Err(Error::Shared { what, place, first, second: agent }),
            (None, Some(first)) => {
                let places = [grid.shape().coordinates(cells[first]), place];
                Err(Error::TooNear { what, places, first, second: agent })
            }
            (None, None) => Ok(vertex),
        }
    };
    cells.iter().enumerate().map(vertex).collect()
}
