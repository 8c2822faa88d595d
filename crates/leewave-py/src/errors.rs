//! Errors as Python exceptions.

use std::io;

use leewave::IndexError;
use leewave_formats::ErrorKind;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::keywords;

pyo3::import_exception!(leewave._errors, CostOverflowError);
pyo3::import_exception!(leewave._errors, StaleError);

/// An exception on its way out. It exists so that `?` converts the other crates' errors.
pub(crate) struct Failure(PyErr);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<leewave::Error> for Failure {
    fn from(error: leewave::Error) -> Self {
        use leewave::Error;
        let message = error.to_string();
        Self(match error {
            Error::OutOfRange { .. } => PyIndexError::new_err(message),
            Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
            Error::Overflow => CostOverflowError::new_err(message),
            Error::Stale | Error::Index(IndexError::OtherMap | IndexError::HasCosts) => {
                StaleError::new_err(message)
            }
            _ => PyValueError::new_err(message),
        })
    }
}

/// A refused cost of a cell, whose row is split if the grid has layers of `layer_rows` each.
pub(crate) fn bad_cost(cell: leewave::Cell, cost: f64, layer_rows: Option<usize>) -> Failure {
    let place = layer_rows.map_or_else(
        || cell.to_string(),
        |rows| format!("{},{},{}", cell.row / rows, cell.row % rows, cell.col),
    );
    let cure = match cost {
        0.0 => "if that means free, give Grid zero='free'; if a wall, give walls=cost == 0",
        _ => "a cost must be above 0, or infinity for a wall",
    };
    Failure(PyValueError::new_err(format!("cell {place} costs {cost}; {cure}")))
}

impl From<leewave_agents::Error> for Failure {
    fn from(error: leewave_agents::Error) -> Self {
        use leewave_agents::Error;
        match error {
            Error::Engine(error) => error.into(),
            Error::OverLimit { .. } => {
                Self(PyMemoryError::new_err(format!("{error} with max_memory=")))
            }
            _ => Self(PyValueError::new_err(error.to_string())),
        }
    }
}

impl From<leewave_draw::Error> for Failure {
    fn from(error: leewave_draw::Error) -> Self {
        match error {
            leewave_draw::Error::Engine(error) => error.into(),
            leewave_draw::Error::Io(error) => Self(error.into()),
            other => Self(PyValueError::new_err(other.to_string())),
        }
    }
}

impl From<leewave_formats::Error> for Failure {
    fn from(error: leewave_formats::Error) -> Self {
        Self::reading(&error, &Vec::new())
    }
}

impl Failure {
    pub fn reading(error: &leewave_formats::Error, given: &keywords::Given) -> Self {
        let whole = error.to_string();
        let place = whole.strip_suffix(error.message()).unwrap_or("");
        let message = format!("{place}{}", keywords::explain(error, given));
        Self(match error.kind() {
            ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
            ErrorKind::OutOfMemory => PyMemoryError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}
