//! The sweep's A* keys and its stopping rule.

use fearless_simd::Simd;

use super::lane::{Lane, Lanes, SIDE, Square, is_real};
use super::row::Row;
use super::scale::Scale;
use super::tiles::{PITCH, Place, TileStore, widened};
use crate::Cell;
use crate::cell::Bounds;
use crate::kernels::landmarks::Landmarks;
use crate::kernels::task::{Task, Until};
use crate::space::{Flat, Heuristic, Space};
use crate::util::bits::{BitGrid, ones};
use crate::util::simd::at_level;
use crate::util::{greater, is_whole, lesser};

/// The relative slack on a bound that must admit ties, since keys are sums of rounded numbers.
const SLACK: f64 = 1e-9;

/// The heuristic and the pruning bound of one sweep. All values are in lane units.
pub(super) struct SweepHeuristic<'a> {
    until: Until<'a>,
    /// The goals as a set, for `Until::Nearest`.
    marks: Option<&'a BitGrid>,
    /// The goals' bounding box, with rows counted across all layers.
    bounds: Bounds,
    base: Heuristic,
    /// With an index, the heuristic is the greater of this and `base`.
    landmarks: Option<Landmarks<'a>>,
    /// Whether the cheaper `across_flat` applies.
    is_flat: bool,
    /// Whether that alone counts, and in whole numbers.
    is_whole: bool,
    /// The lane value of a total of 0. With turn costs, starts lie one turn lower but tie with it.
    zero: f64,
    /// The lane value of a cost of 1.
    unit: f64,
    /// The most by which a cost times `unit` can miss its lane value.
    rounding: f64,
    /// If not, a key is just the total.
    pub is_aimed: bool,
    /// Keys at or above this are pruned.
    pub bound: f64,
    /// For `Until::Inside`, the least key of a tile outside the window.
    pub outside: f64,
}

impl<'a> SweepHeuristic<'a> {
    pub fn new(task: &Task<'a>, scale: Scale, marks: Option<&'a BitGrid>, zero: f64) -> Self {
        let Task { space, seeds, until, limit } = *task;
        let landmarks = Landmarks::new(space, seeds, until.goals())
            .map(|landmarks| landmarks.in_units(scale.unit()));
        let mut base = Heuristic::new(space, until.goals());
        let has_rates = base.rates[0] > 0.0 || base.extras != [0.0; 3];
        let bounds = Bounds::around(until.goals());
        let is_aimed = match until {
            Until::Done | Until::Inside(..) => false,
            // Goals all over the map leave nothing to aim at.
            Until::Each(&[_, ..])
                if bounds.size().0 * bounds.size().1 > space.shape.cell_count() / 2 =>
            {
                false
            }
            _ => has_rates || landmarks.is_some(),
        };
        let least = base.rates[0] * scale.unit() / scale.straight;
        base.rates = base.rates.map(|rate| rate * scale.unit());
        base.cap *= scale.unit();
        if space.stencil.has_diagonals() && !scale.is_real() {
            // Use the scale's own weights, so that equal keys stay exactly equal.
            base.rates[1] = least * (scale.diagonal - scale.straight);
        }
        let rounding = if scale.is_pell() { 0.5 } else { 0.0 };
        let bound = just_past(zero + limit * scale.unit() + rounding);
        let (is_flat, unit) = (Flat::of(space).is_some(), scale.unit());
        let [long, short, _] = base.rates;
        let is_whole =
            is_flat && landmarks.is_none() && is_whole(long) && is_whole(short) && short <= long;
        Self {
            until,
            marks,
            bounds,
            base,
            landmarks,
            is_flat,
            is_whole,
            zero,
            unit,
            rounding,
            is_aimed,
            bound,
            outside: f64::INFINITY,
        }
    }

    #[inline(always)]
    pub fn has_goals(&self) -> bool {
        !matches!(self.until, Until::Done | Until::Inside(..))
    }

    /// Whether a tile is not to be visited, as it lies outside the window.
    #[inline(always)]
    pub fn turns_away(&mut self, [layer, row, col]: Place, key: f64) -> bool {
        let Until::Inside([layers, rows, cols], more) = self.until else { return false };
        let holds = |&[first, last]: &[usize; 2], by, at| (first / by..=last / by).contains(&at);
        let is_inside =
            holds(layers, 1, layer) && holds(rows, PITCH, row) && holds(cols, PITCH, col);
        if !is_inside && key < self.outside {
            let most = more.map_or(key, |more| {
                just_past(greater(key, self.zero) + more * self.unit + self.rounding)
            });
            (self.outside, self.bound) = (key, lesser(self.bound, most));
        }
        !is_inside
    }

    /// A lower bound on the total of any path through `cell` that arrives there with `value`.
    #[inline(always)]
    pub fn key(&self, space: &Space, cell: Cell, value: f64) -> f64 {
        if !self.is_aimed {
            return value;
        }
        let alt = self.landmarks.as_ref().map_or(0.0, |landmarks| landmarks.at(cell));
        finite_sum(value, greater(self.base.at(space, cell), alt))
    }

    /// The least key on sixteen cells of a row or a column. `first` is a `[layer, row, col]`.
    #[inline(never)]
    pub fn line_key<S: Simd, L: Lane>(
        &self,
        simd: S,
        [layer, row, col]: [usize; 3],
        is_row: bool,
        line: &Lanes<L>,
    ) -> f64 {
        at_level!(simd, {
            let Bounds { first, last } = self.base.bounds;
            // Rows and columns come in no order, so the axis is an index and not a branch.
            let axes = [[first.row, last.row, row], [first.col, last.col, col]];
            let [[before, after], [near, far]] = [is_row, !is_row].map(|axis| {
                let [first, last, from] = axes[usize::from(axis)].map(|at| at as i64);
                [first - from, last - from]
            });
            let across = near.max(-far).max(0);
            if let Some(key) = self.whole_key(simd, [before, after, across], line) {
                return key;
            }
            let ([before, after, across], base) =
                ([before, after, across].map(|it| it as f64), &self.base);
            let (mut along, mut keys) = ([0.0; SIDE], [0.0; SIDE]);
            for (at, along) in along.iter_mut().enumerate() {
                *along = greater(greater(before - at as f64, at as f64 - after), 0.0);
            }
            if self.is_flat {
                for at in 0..SIDE {
                    keys[at] = finite_sum(widened(line[at]), base.across_flat(across, along[at]));
                }
            } else {
                let (layers, mut base) = (base.layer_gap(layer) as f64, *base);
                // The formula is symmetric in rows and columns, except for these.
                base.laps.rotate_left(usize::from(!is_row));
                base.extras[1..].rotate_left(usize::from(!is_row));
                for at in 0..SIDE {
                    keys[at] =
                        finite_sum(widened(line[at]), base.across([layers, across, along[at]]));
                }
            }
            if let Some(landmarks) = &self.landmarks {
                let (rises, quantum) =
                    (landmarks.along([layer, row, col], is_row), landmarks.quantum);
                for at in 0..SIDE {
                    let left = f64::from(rises[at]) * quantum;
                    keys[at] = greater(keys[at], finite_sum(widened(line[at]), left));
                }
            }
            Row::<S, f64>::load(simd, &keys).least()
        })
    }

    /// The same in the lanes' own type, if that holds it. The goals lie from `before` to `after`
    /// along the line. The heuristic is counted from its least on the line, so it stays small.
    #[inline(always)]
    fn whole_key<S: Simd, L: Lane>(
        &self,
        simd: S,
        [before, after, across]: [i64; 3],
        line: &Lanes<L>,
    ) -> Option<f64> {
        let [long, short, _] = self.base.rates;
        if is_real::<L>() || !self.is_whole || long * SIDE as f64 >= L::UNREACHED.to_f64() {
            return None;
        }
        let least_along = (before - PITCH as i64).max(-after).max(0);
        let [first, last, bend] = [before, after, across - least_along]
            .map(|at| L::from_u32(at.clamp(0, PITCH as i64) as u32));
        let (first, places) = (Row::splat(simd, first), Row::load(simd, &L::PLACES));
        let along =
            first.minus(first.min(places)).plus(places.minus(places.min(Row::splat(simd, last))));
        // A gap along the line counts as the short side up to the bend, and then as the long one.
        let shorter = along.min(Row::splat(simd, bend));
        let rise = shorter
            .times(Row::splat(simd, L::from_u32(short as u32)))
            .plus(along.minus(shorter).times(Row::splat(simd, L::from_u32(long as u32))));
        let least = Row::load(simd, line).plus(rise).least();
        let estimate = self.base.across_flat(across as f64, least_along as f64);
        (least < L::UNREACHED).then(|| least.to_f64() + estimate)
    }

    /// A lower bound on the keys of a whole tile. `None` if its lanes cannot hold one.
    #[inline(always)]
    pub fn tile_key<S: Simd, L: Lane>(
        &self,
        simd: S,
        [layer, down, across]: Place,
        totals: &Square<L>,
    ) -> Option<f64> {
        let (top, left, base) = (down * PITCH, across * PITCH, &self.base);
        if self.landmarks.is_some() {
            // The other rows may lie beyond the map.
            let rows = (top..).zip(&totals.0).filter(|(_, line)| **line != [L::UNREACHED; SIDE]);
            let keys = rows.map(|(row, line)| self.line_key(simd, [layer, row, left], true, line));
            return Some(keys.fold(f64::INFINITY, lesser));
        }
        let mut raised = Row::splat(simd, L::UNREACHED);
        // Each row adds at least this much to the keys of the row nearest to the goals.
        let rate = if base.cap == f64::INFINITY { base.rates[2] + base.extras[1] } else { 0.0 };
        let gap = |row| base.bounds.gap(Cell::new(row, 0)).0;
        let nearest = base.bounds.first.row.clamp(top, top + PITCH);
        for (row, line) in (top..).zip(&totals.0) {
            let rise = L::from_f64(rate * (gap(row) - gap(nearest)) as f64);
            raised = raised.min(Row::load(simd, line).plus(Row::splat(simd, rise)));
        }
        let mut line = [L::UNREACHED; SIDE];
        raised.store(&mut line);
        Some(self.line_key(simd, [layer, nearest, left], true, &line)).filter(|key| key.is_finite())
    }

    /// Tightens the bound by the goals that a settled tile holds.
    #[inline(always)]
    pub fn update_bound<L: Lane>(&mut self, store: &TileStore<L>, index: usize) {
        let tile = &store.tiles[index];
        let (origin, Bounds { first, last }) = (tile.origin(), self.bounds);
        let meets = |from: usize, first, last| from <= last && first <= from + PITCH;
        if !meets(origin.row, first.row, last.row) || !meets(origin.col, first.col, last.col) {
            return;
        }
        if let Until::OnePath([goal]) = self.until {
            let value = tile.totals.0[goal.row - origin.row][goal.col - origin.col];
            self.bound = self.bound.min(widened(value));
        } else if self.marks.is_some() {
            for (line, goals) in
                tile.totals.0.iter().zip(store.tiling.cut(self.marks, tile.place()).0)
            {
                for col in ones(goals.into()) {
                    self.bound = self.bound.min(just_past(widened(line[col]).max(self.zero)));
                }
            }
        }
    }

    /// Whether the sweep can stop, given that every key below `key` has been processed.
    #[inline(always)]
    pub fn is_done<L: Lane>(&mut self, store: &TileStore<L>, key: f64) -> bool {
        #[inline(never)]
        fn unsettled<'a, L: Lane>(goals: &'a [Cell], store: &TileStore<L>, key: f64) -> &'a [Cell] {
            &goals[goals.iter().take_while(|&&goal| store.value(goal) <= key).count()..]
        }
        if let Until::Each(goals) = &mut self.until {
            *goals = unsettled(goals, store, key);
            if goals.is_empty() {
                self.bound = self.bound.min(key);
            }
        }
        key >= self.bound
    }
}

/// Clamps a finite value's key to `f64::MAX`, so that an overflow is not mistaken for a wall.
#[inline(always)]
fn finite_sum(value: f64, estimate: f64) -> f64 {
    lesser(value + estimate, greater(value, f64::MAX))
}

fn just_past(value: f64) -> f64 {
    (value + value.abs() * SLACK).next_up()
}
