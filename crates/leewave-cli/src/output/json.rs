//! One JSON object, written as it is produced so that its size costs no memory.

use std::io::{self, Write};

use leewave::{Cell, Outcome, Path};
use serde::{Serialize, Serializer};

use crate::trip::path_of;

/// An object that has been opened. [`end`](Self::end) closes it.
pub struct Object<W> {
    out: W,
    separator: char,
}

impl<W: Write> Object<W> {
    pub fn new(out: W) -> Self {
        Self { out, separator: '{' }
    }

    pub fn put(&mut self, key: &'static str, value: impl Serialize) -> io::Result<&mut Self> {
        write!(self.out, "{}\"{key}\":", std::mem::replace(&mut self.separator, ','))?;
        serde_json::to_writer(&mut self.out, &value)?;
        Ok(self)
    }

    /// The keys that every answer about a path has.
    pub fn put_outcome(&mut self, outcome: &Outcome) -> io::Result<&mut Self> {
        let path = path_of(outcome);
        self.put("status", outcome.status())?
            .put("reason", outcome.reason().map(|reason| reason.name()))?
            .put("cost", path.map(|path| Number(path.cost())))?
            .put("steps", path.map(Path::steps))?
            .put("turns", path.map(Path::turns))?
            .put("path", path.map(|path| List(|| path.cells().map(pair))))
    }

    pub fn end(&mut self) -> io::Result<()> {
        writeln!(self.out, "}}")
    }
}

/// A list whose items are made while it is written.
pub struct List<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A number that has no decimal point when it is whole.
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 && whole != i64::MAX => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

pub fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}
