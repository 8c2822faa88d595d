//! A second plausible reading of a picture.

use leewave::{Cell, Grid, Message, Moves, Options, Searcher};

use super::region::Region;
use crate::advice::Advice;
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    message: Message,
    advice: Vec<Advice>,
    /// The walls that the other reading opens, if that is all that it changes.
    opens: Option<Region>,
}

impl Doubt {
    pub fn new(message: impl Into<Message>, advice: impl IntoIterator<Item = Advice>) -> Self {
        Self { message: message.into(), advice: advice.into_iter().collect(), opens: None }
    }

    pub fn opening(self, walls: Region) -> Self {
        Self { opens: Some(walls), ..self }
    }

    /// Refuses, unless both readings agree on the way between these ends.
    pub fn check(&self, grid: &Grid, starts: &[Cell], goals: &[Cell]) -> Result<()> {
        if let Some(walls) = self.opens.as_ref().filter(|_| !starts.is_empty() && !goals.is_empty())
        {
            let mut other = grid.try_clone()?;
            walls.cells().try_for_each(|cell| other.set_wall(cell, false))?;
            let costs = |grid: &Grid| {
                [Moves::Four, Moves::Eight].map(|moves| {
                    let outcome =
                        Searcher::new().path(grid, starts, goals, &Options::new().moves(moves));
                    Some(outcome.ok()?.found()?.cost() as f32)
                })
            };
            if costs(grid) == costs(&other) {
                return Ok(());
            }
        }
        Err(Error::invalid(self.message.clone()).advise(self.advice.iter().cloned()))
    }
}
