//! Distance fields and components.

use std::collections::BTreeMap;

use leewave::{Cell, Moves};

use crate::continuous::march;
use crate::walker::dijkstra;
use crate::{Map, Question, Walker};

/// The right value of every cell.
pub struct Field<'m> {
    walker: Walker<'m>,
    /// Whether agents walk toward the seeds, not away from them.
    toward: bool,
    /// The seeds that the walker can stand on, row by row, with their starting values.
    seeds: Vec<(Cell, f64)>,
    /// The source or target that each stands for.
    ends: Vec<Cell>,
    /// How far below 0 the lowest starting value lies: sums that cancel it keep its rounding error.
    scale: f64,
    /// For each cell, the cells one move up and one move down, with the costs of those moves.
    up: Vec<Vec<(Cell, f64)>>,
    down: Vec<Vec<(Cell, f64)>>,
    values: Vec<Option<f64>>,
}

impl<'m> Field<'m> {
    /// The cost from the nearest source to every cell.
    pub fn from(map: &'m Map, question: &Question, sources: &[Cell]) -> Self {
        Self::from_valued(map, question, &at_zero(sources))
    }

    /// The cost from every cell to the nearest target.
    pub fn to(map: &'m Map, question: &Question, targets: &[Cell]) -> Self {
        Self::to_valued(map, question, &at_zero(targets))
    }

    /// Like [`from`](Self::from), with a starting value for each source.
    pub fn from_valued(map: &'m Map, question: &Question, sources: &[(Cell, f64)]) -> Self {
        Self::relax(Walker::new(map, question), false, sources.to_vec(), |_| true)
    }

    /// Like [`to`](Self::to), with a starting value for each target.
    pub fn to_valued(map: &'m Map, question: &Question, targets: &[(Cell, f64)]) -> Self {
        Self::relax(Walker::new(map, question), true, targets.to_vec(), |_| true)
    }

    /// This field scaled by `factor` and relaxed again over the cells that it reaches.
    pub fn flee(&self, factor: f64) -> Self {
        let mut walker = self.walker.clone();
        (walker.question.max_cost, walker.question.within) = (f64::INFINITY, 0.0);
        let scaled = |cell| Some((cell, self.value(cell)? * factor));
        let seeds = walker.map.cells().filter_map(scaled).collect();
        Self::relax(walker, true, seeds, |cell| self.value(cell).is_some())
    }

    fn relax(
        mut walker: Walker<'m>,
        toward: bool,
        mut seeds: Vec<(Cell, f64)>,
        allowed: impl Fn(Cell) -> bool,
    ) -> Self {
        seeds.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        seeds.dedup_by_key(|&mut (cell, _)| cell);
        let scale = seeds.iter().fold(0.0, |most, (_, value)| (-value).max(most));
        walker.whole &= seeds.iter().all(|(_, value)| value.fract() == 0.0);
        let map = walker.map;
        // Each cell takes the lowest value of the ends near it, and of those the first end.
        seeds.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut near = BTreeMap::new();
        for &(end, value) in &seeds {
            for cell in walker.near(&[end]).into_iter().filter(|&cell| walker.fits(cell)) {
                near.entry(cell).or_insert((value, end));
            }
        }
        let (seeds, ends): (Vec<_>, _) =
            near.into_iter().map(|(cell, (value, end))| ((cell, value), end)).unzip();
        let (mut up, mut down) =
            (vec![Vec::new(); map.costs.len()], vec![Vec::new(); map.costs.len()]);
        for from in map.cells().filter(|&cell| allowed(cell)) {
            for step in walker.moves(from).iter().filter(|step| allowed(step.to)) {
                let (lower, upper) = if toward { (step.to, from) } else { (from, step.to) };
                up[map.index(lower)].push((upper, step.cost));
                down[map.index(upper)].push((lower, step.cost));
            }
        }
        let totals = match walker.question.moves {
            Moves::Continuous => march(map, &seeds, [&up, &down]),
            _ => dijkstra(
                map.costs.len(),
                seeds.iter().map(|&(cell, value)| (map.index(cell), value)),
                |at| up[at].iter().map(|&(next, cost)| (map.index(next), cost)),
            ),
        };
        let values =
            totals.into_iter().map(|total| total.filter(|&total| walker.affords(total))).collect();
        Self { walker, toward, seeds, ends, scale, up, down, values }
    }

    fn is_best_step(&self, lower: Cell, step: f64, upper: Cell) -> bool {
        let values = self.value(lower).zip(self.value(upper));
        values.is_some_and(|(low, high)| low <= high && self.loses_nothing(low + step, high, step))
    }

    /// Whether `offer` ties with `value`, and by no more than a millionth of its last `step`, or
    /// than rounding.
    fn loses_nothing(&self, offer: f64, value: f64, step: f64) -> bool {
        self.ties(offer, value)
            && offer - value <= (1e-6 * step).max(4.0 * f64::EPSILON * value.abs())
    }

    /// Whether two values count as equal.
    fn ties(&self, a: f64, b: f64) -> bool {
        self.walker.ties(a, b) || (a - b).abs() <= self.walker.slack(self.scale)
    }

    /// Whether `given` is a cell's value, `None` standing for unreachable.
    pub fn agrees(&self, cell: Cell, given: Option<f64>) -> bool {
        match (self.value(cell), given) {
            (Some(value), Some(given)) => self.ties(value, given),
            (value, given) => value == given,
        }
    }

    /// The rules that the field was computed under.
    pub fn walker(&self) -> &Walker<'m> {
        &self.walker
    }

    /// Whether paths lead to the seeds, not from them.
    pub fn is_toward(&self) -> bool {
        self.toward
    }

    /// A cell's value, `None` if it is unreachable.
    pub fn value(&self, cell: Cell) -> Option<f64> {
        self.values[self.walker.map.index(cell)]
    }

    /// Whether some value cannot be held exactly.
    pub fn overflows(&self) -> bool {
        self.walker.map.cells().any(|cell| self.overflows_at(cell))
    }

    /// Whether a cell's value cannot be held exactly.
    pub fn overflows_at(&self, cell: Cell) -> bool {
        self.value(cell).is_some_and(|value| self.walker.overflows(value))
    }

    /// Whether a cell is a seed that no other seed improves on.
    pub fn is_resting_place(&self, cell: Cell) -> bool {
        let seed = self.seeds.binary_search_by_key(&cell, |&(seed, _)| seed);
        let values = seed.ok().map(|at| self.seeds[at].1).zip(self.value(cell));
        values.is_some_and(|(own, value)| self.loses_nothing(own, value, self.walker.cheapest_step))
    }

    /// The source or target that a seed stands for.
    pub fn end_of(&self, seed: Cell) -> Option<Cell> {
        self.seeds.binary_search_by_key(&seed, |&(seed, _)| seed).ok().map(|at| self.ends[at])
    }

    /// For each cell, the topmost, leftmost of the sources or targets that give it its value.
    pub fn nearest(&self) -> Vec<Option<Cell>> {
        self.least_nearest(|end| end)
    }

    /// For each cell, the least label of the sources or targets that give it its value.
    pub fn least_nearest<T: Copy + Ord>(&self, label: impl Fn(Cell) -> T) -> Vec<Option<T>> {
        let map = self.walker.map;
        let mut nearest = vec![None; map.costs.len()];
        let mut seeds: Vec<_> =
            self.ends.iter().zip(&self.seeds).map(|(&end, seed)| (label(end), seed.0)).collect();
        seeds.sort();
        for (end, seed) in seeds.into_iter().filter(|&(_, seed)| self.is_resting_place(seed)) {
            let mut open = vec![seed];
            while let Some(cell) = open.pop() {
                if nearest[map.index(cell)].is_none() {
                    nearest[map.index(cell)] = Some(end);
                    let best = self.up[map.index(cell)]
                        .iter()
                        .filter(|&&(up, step)| self.is_best_step(cell, step, up));
                    open.extend(best.map(|&(up, _)| up));
                }
            }
        }
        nearest
    }

    /// Every best step downhill, row by row. There is none from a resting place.
    pub fn next_steps(&self, cell: Cell) -> Vec<Cell> {
        if self.is_resting_place(cell) {
            return Vec::new();
        }
        let steps = self.down[self.walker.map.index(cell)].iter();
        let mut steps: Vec<_> = steps
            .filter(|&&(down, step)| self.is_best_step(down, step, cell))
            .map(|step| step.0)
            .collect();
        steps.sort();
        steps.dedup();
        steps
    }
}

fn at_zero(cells: &[Cell]) -> Vec<(Cell, f64)> {
    cells.iter().map(|&cell| (cell, 0.0)).collect()
}

/// Each cell's component, numbered in the order of their first cells; `None` where the walker
/// cannot stand. A move joins two cells whichever way it leads.
pub fn components(map: &Map, question: &Question) -> Vec<Option<usize>> {
    let walker = Walker::new(map, question);
    let mut joined = vec![Vec::new(); map.costs.len()];
    for (from, to) in map
        .cells()
        .filter(|&cell| walker.fits(cell))
        .filter(|&cell| walker.fits(cell))
        .flat_map(|from| walker.moves(from).iter().map(move |step| (from, step.to)))
    {
        joined[map.index(from)].push(to);
        joined[map.index(to)].push(from);
    }
    let mut labels = vec![None; map.costs.len()];
    let mut count = 0;
    for first in map.cells().filter(|&cell| walker.fits(cell)) {
        if labels[map.index(first)].is_some() {
            continue;
        }
        let mut open = vec![first];
        while let Some(cell) = open.pop() {
            if labels[map.index(cell)].replace(count).is_none() {
                open.extend(&joined[map.index(cell)]);
            }
        }
        count += 1;
    }
    labels
}
