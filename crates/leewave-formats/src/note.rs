//! Remarks on a reading.

use std::fmt;

use leewave::Message;

use crate::advice::as_flag;
use crate::error::printable;

/// A remark for the user, such as a skipped title. It displays as one line, with settings as the
/// command's flags.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(Message);

impl Note {
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self(message.into().escaped(printable))
    }

    /// The remark, with its settings as data.
    pub fn message(&self) -> &Message {
        &self.0
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.worded(as_flag))
    }
}

/// Adds a note to a list, from the parts that `say!` takes.
macro_rules! note {
    ($notes:expr, $($part:expr),+ $(,)?) => {
        $notes.push($crate::note::Note::new(leewave::say![$($part),+]))
    };
}
pub(crate) use note;
