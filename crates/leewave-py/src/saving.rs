//! Files written whole, and not over the map that they came from.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use leewave_formats::ErrorKind;
use pyo3::exceptions::PyValueError;

use crate::errors::Result;

/// `sources` are the files that the map was read from.
pub(crate) fn save(
    file: &Path,
    sources: &[PathBuf],
    overwrite: bool,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<()> {
    match leewave_formats::write_file(file, if overwrite { &[] } else { sources }, fill) {
        Err(error) if error.kind() == ErrorKind::Invalid => {
            Err(PyValueError::new_err(format!("{error}, or give overwrite=True")).into())
        }
        written => Ok(written?),
    }
}
