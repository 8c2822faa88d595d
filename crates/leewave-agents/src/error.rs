//! Everything that this crate refuses.

use leewave::{Coordinates, ErrorKind, Mention, Message, say};

/// A question about many agents that cannot be asked. Agents are counted from 0.
///
/// A missing plan is not an error: see [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Error {
    /// The lists of starts and goals differ in length.
    #[error("{starts} starts and {goals} goals were given; each agent needs one of each")]
    Unpaired { starts: usize, goals: usize },
    /// Two agents have one `"start"` or `"goal"`.
    #[error("agents {first} and {second} share the {what} {place}; each needs a cell of its own")]
    Shared { what: &'static str, place: Coordinates, first: usize, second: usize },
    /// A `"start"` or `"goal"` is a wall, or the walker does not fit there.
    #[error(
        "the {what} of agent {agent}, {place}, is a wall or does not fit it; move it to open floor"
    )]
    Blocked { what: &'static str, place: Coordinates, agent: usize },
    /// The `"start"`s or `"goal"`s of two agents are within twice the radius of each other.
    #[error(
        "the {what}s of agents {first} and {second}, {} and {}, are too near; \
         put them more than twice the radius apart", places[0], places[1]
    )]
    TooNear { what: &'static str, places: [Coordinates; 2], first: usize, second: usize },
    /// One of the [moving](crate::Planner::moving) others has an empty path.
    #[error("moving path {path} is empty; give its cell at each time, from 0")]
    EmptyPath { path: usize },
    /// One of the [moving](crate::Planner::moving) others is in a wall.
    #[error("moving path {path} is in the wall {place} at time {time}; keep it on open floor")]
    InWall { path: usize, place: Coordinates, time: usize },
    /// An agent's goal is more steps away than the tables can count.
    #[error("agent {agent} is over {most} steps from its goal, which is the limit; plan in stages")]
    TooFar { agent: usize, most: usize },
    /// The tables would pass [`Planner::max_memory`](crate::Planner::max_memory).
    #[error(
        "{agents} agents on this map need {} MB, and the limit is {} MB; plan for fewer, or raise it",
        needed.div_ceil(1_000_000),
        limit / 1_000_000
    )]
    OverLimit { agents: usize, needed: u64, limit: u64 },
    /// The engine's own refusals. An option that does not suit many agents is a
    /// [`BadOption`](leewave::Error::BadOption).
    #[error(transparent)]
    Engine(#[from] leewave::Error),
}

impl Error {
    /// Its class.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Engine(error) => error.kind(),
            Self::OverLimit { .. } => ErrorKind::OutOfMemory,
            _ => ErrorKind::Invalid,
        }
    }

    /// What it displays, with the settings involved as data.
    pub fn message(&self) -> Message {
        match self {
            Self::Engine(error) => error.message(),
            Self::OverLimit { .. } => say![self.to_string(), " with ", Mention::new("max_memory")],
            _ => self.to_string().into(),
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
