//! The planner's answers.

use leewave::Cell;

/// What came of planning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// Every agent arrives.
    Solved(Plan),
    /// It is proved that no plan exists.
    #[non_exhaustive]
    Impossible {
        /// An agent that could not reach its goal even alone with the moving others, if that is the
        /// cause.
        cut_off: Option<usize>,
        /// As [`Plan::lower_bound`]. There is none if an agent is cut off.
        lower_bound: Option<u64>,
    },
    /// The search was stopped before its first plan. There may be one.
    #[non_exhaustive]
    Timeout {
        /// As [`Plan::lower_bound`], if it was known by then.
        lower_bound: Option<u64>,
    },
}

impl Outcome {
    /// The plan, if there is one.
    pub fn solved(self) -> Option<Plan> {
        match self {
            Self::Solved(plan) => Some(plan),
            _ => None,
        }
    }

    /// `"solved"`, `"impossible"` or `"timeout"`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Impossible { .. } => "impossible",
            Self::Timeout { .. } => "timeout",
        }
    }

    /// As [`Plan::lower_bound`], if it is known.
    pub fn lower_bound(&self) -> Option<u64> {
        match *self {
            Self::Solved(ref plan) => Some(plan.lower_bound),
            Self::Impossible { lower_bound, .. } | Self::Timeout { lower_bound } => lower_bound,
        }
    }
}

/// A path for each agent, with no collisions. It need not be the cheapest such plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(crate) paths: Vec<Vec<Cell>>,
    pub(crate) lower_bound: u64,
    pub(crate) optimal: bool,
    pub(crate) effort: u64,
}

impl Plan {
    /// Each agent's cell at each time, from its start to its last arrival. It then stays there.
    pub fn paths(&self) -> &[Vec<Cell>] {
        &self.paths
    }

    /// Where each agent is at a time, which may be past the end of the plan.
    pub fn positions(&self, time: usize) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.paths.iter().map(move |path| path[time.min(path.len() - 1)])
    }

    /// The sum of the times of the agents' last arrivals.
    pub fn sum_of_costs(&self) -> u64 {
        self.paths.iter().map(|path| path.len() as u64 - 1).sum()
    }

    /// The time of the last arrival of all.
    pub fn makespan(&self) -> usize {
        self.paths.iter().map(|path| path.len() - 1).max().unwrap_or(0)
    }

    /// The sum of each agent's own distance. No plan has a lower sum of costs.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether it is proved that no plan has a lower sum of costs.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// The effort that was spent. The same question with this effort gives this plan again.
    pub fn effort(&self) -> u64 {
        self.effort
    }
}
