//! Storage for cell costs.

use std::borrow::Cow;
use std::sync::Arc;

use super::range::CostRange;
use crate::error::Result;
use crate::util::watch::{Interrupt, Watch};
use crate::util::{is_whole, memory};

/// The greatest cost that is stored and summed as an integer.
const MAX_INTEGER_COST: f64 = (1 << 20) as f64;

/// Row-major costs in the narrowest type that fits them all, because sweeps are bound by memory
/// bandwidth. A wall keeps the cost that it will have once it is opened.
pub(crate) enum CostValues {
    Bytes(Vec<u8>),
    Words(Vec<u32>),
    Any(Vec<f64>),
}

impl CostValues {
    fn new(costs: impl ExactSizeIterator<Item = f64>, whole: bool, most: f64) -> Result<Self> {
        Ok(if whole && most <= u8::MAX.into() {
            Self::Bytes(memory::collect(costs.map(|cost| cost as u8))?)
        } else if whole && most <= MAX_INTEGER_COST {
            Self::Words(memory::collect(costs.map(|cost| cost as u32))?)
        } else {
            Self::Any(memory::collect(costs)?)
        })
    }

    /// The greatest integer that this variant can store, or `None` for `f64`.
    fn max_storable(&self) -> Option<f64> {
        match self {
            Self::Bytes(_) => Some(u8::MAX.into()),
            Self::Words(_) => Some(MAX_INTEGER_COST),
            Self::Any(_) => None,
        }
    }
}

/// Cell costs and their statistics. Clones share the values, copy-on-write.
#[derive(Clone)]
pub(crate) struct Costs {
    values: Arc<CostValues>,
    len: usize,
    /// The range of the free cells' costs.
    pub range: CostRange,
    /// How many free cells cost other than 1.
    uneven: usize,
}

impl Costs {
    pub fn ones(len: usize) -> Result<Self> {
        let values = Arc::new(CostValues::Bytes(memory::filled(len, 1)?));
        Ok(Self { values, len, range: CostRange::of([1.0].into_iter()), uneven: 0 })
    }

    /// The costs must be validated already. Infinity is a wall.
    pub fn new(costs: &[f64]) -> Result<Self> {
        Self::watched(costs.into(), &mut Watch::new(Interrupt(None)))
    }

    /// The same, with a poll after each pass over many costs. It keeps a list that it is given.
    pub fn watched(costs: Cow<[f64]>, watch: &mut Watch) -> Result<Self> {
        let range = CostRange::of_finite(&costs);
        watch.spend(costs.len())?;
        let uneven = costs.iter().filter(|&&cost| (cost != 1.0) & (cost != f64::INFINITY)).count();
        watch.spend(costs.len())?;
        // Adding 0 turns -0 into 0.
        let (len, opened) =
            (costs.len(), |cost: f64| if cost.is_finite() { cost + 0.0 } else { 1.0 });
        let values = match costs {
            Cow::Owned(mut costs) if !range.all_whole() => {
                costs.iter_mut().for_each(|cost| *cost = opened(*cost));
                CostValues::Any(costs)
            }
            _ => CostValues::new(costs.iter().copied().map(opened), range.all_whole(), range.max)?,
        };
        Ok(Self { values: Arc::new(values), len, range, uneven })
    }

    #[inline(always)]
    pub fn values(&self) -> &CostValues {
        &self.values
    }

    #[inline]
    pub fn is_uneven(&self) -> bool {
        self.uneven > 0
    }

    /// Whether the free cells' costs can be summed as integers.
    #[inline]
    pub fn are_small_and_whole(&self) -> bool {
        self.range.all_whole() && self.range.max <= MAX_INTEGER_COST
    }

    #[inline]
    pub fn get(&self, at: usize) -> f64 {
        match self.values() {
            CostValues::Bytes(values) => values[at].into(),
            CostValues::Words(values) => values[at].into(),
            CostValues::Any(values) => values[at],
        }
    }

    /// Several costs that are small and whole. An index past the end gives garbage.
    #[inline(always)]
    pub fn whole<const N: usize>(&self, indexes: [usize; N]) -> [u32; N] {
        match self.values() {
            CostValues::Bytes(values) => {
                indexes.map(|at| values.get(at).map_or(1, |&it| it.into()))
            }
            _ => indexes.map(|at| self.get(at.min(self.len - 1)) as u32),
        }
    }

    #[inline(always)]
    pub fn read_into(&self, first: usize, costs: &mut [f64]) {
        #[inline(always)]
        fn widen<T: Copy + Into<f64>>(values: &[T], costs: &mut [f64]) {
            costs.iter_mut().zip(values).for_each(|(cost, &value)| *cost = value.into());
        }
        match self.values() {
            CostValues::Bytes(values) => widen(&values[first..], costs),
            CostValues::Words(values) => widen(&values[first..], costs),
            CostValues::Any(values) => widen(&values[first..], costs),
        }
    }

    /// Changes one cell's cost and updates the statistics. `None` is a wall; costs are finite.
    pub fn edit(&mut self, at: usize, before: Option<f64>, after: Option<f64>) -> Result<()> {
        if let Some(cost) = after.filter(|&cost| cost != self.get(at)) {
            self.store(at, cost)?;
        }
        let uneven = |cost: Option<f64>| usize::from(cost.is_some_and(|cost| cost != 1.0));
        self.uneven = self.uneven + uneven(after) - uneven(before);
        self.range.replace(before, after);
        Ok(())
    }

    /// Recomputes the statistics from the row-major indexes of the free cells.
    pub fn recount(&mut self, free: impl Iterator<Item = usize>) {
        let mut uneven = 0;
        let costs = free.map(|at| self.get(at)).inspect(|&cost| uneven += usize::from(cost != 1.0));
        self.range = CostRange::of(costs);
        self.uneven = uneven;
    }

    /// Writes a cost, widening the storage if need be. It does not update the statistics.
    pub fn store(&mut self, at: usize, cost: f64) -> Result<()> {
        let (cost, most) = (cost + 0.0, self.values.max_storable());
        let fits = most.is_none_or(|most| is_whole(cost) && cost <= most);
        match Arc::get_mut(&mut self.values).filter(|_| fits) {
            Some(CostValues::Bytes(values)) => values[at] = cost as u8,
            Some(CostValues::Words(values)) => values[at] = cost as u32,
            Some(CostValues::Any(values)) => values[at] = cost,
            None => {
                let costs =
                    (0..self.len).map(|index| if index == at { cost } else { self.get(index) });
                let most = most.unwrap_or(f64::INFINITY).max(cost);
                self.values = Arc::new(CostValues::new(costs, is_whole(cost), most)?);
            }
        }
        Ok(())
    }
}
