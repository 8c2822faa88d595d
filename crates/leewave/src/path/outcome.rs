//! A path, or why there is none.

use std::fmt;

use super::Path;

/// The answer to a question about a path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// A cheapest path to a goal.
    Found(Path),
    /// No goal was reached, for this reason, and the path ends as near to one as it can. Only
    /// [`Options::closest`](crate::Options::closest) gives this.
    Partial(Path, Reason),
    /// There is no path.
    NoPath(Reason),
}

impl Outcome {
    /// The path, if it reaches a goal. A partial path gives `None`.
    pub fn found(self) -> Option<Path> {
        match self {
            Self::Found(path) => Some(path),
            Self::Partial(..) | Self::NoPath(_) => None,
        }
    }

    /// Why no goal was reached, or `None` if one was.
    pub fn reason(&self) -> Option<Reason> {
        match self {
            Self::Found(_) => None,
            Self::Partial(_, reason) | Self::NoPath(reason) => Some(*reason),
        }
    }

    /// `found`, `partial` or `no_path`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Found(_) => "found",
            Self::Partial(..) => "partial",
            Self::NoPath(_) => "no_path",
        }
    }
}

/// Why no goal was reached. The first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Every start is a wall.
    StartBlocked,
    /// Every goal is a wall, as is every cell near enough to count as one.
    GoalBlocked,
    /// A one-cell walker could get there, but this one is too wide.
    TooNarrow,
    /// Walls separate the starts from the goals.
    Disconnected,
    /// No goal is within the cost limit. With a limit, it replaces `TooNarrow` and `Disconnected`.
    OverLimit,
}

impl Reason {
    /// The name that the command and Python use, such as `start_blocked`.
    pub fn name(self) -> &'static str {
        match self {
            Self::StartBlocked => "start_blocked",
            Self::GoalBlocked => "goal_blocked",
            Self::TooNarrow => "too_narrow",
            Self::Disconnected => "disconnected",
            Self::OverLimit => "over_limit",
        }
    }
}

/// Writes the reason in words.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StartBlocked => "the start is a wall",
            Self::GoalBlocked => "the goal is a wall",
            Self::TooNarrow => "the way is too narrow for this walker",
            Self::Disconnected => "walls separate the start from the goal",
            Self::OverLimit => "no goal is within the cost limit",
        })
    }
}
