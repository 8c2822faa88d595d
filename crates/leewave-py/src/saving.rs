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
    save_by(sources, overwrite, |inputs| leewave_formats::write_file(file, inputs, fill))
}

/// The same through `write`, which is given the files that it must keep.
pub(crate) fn save_by<T>(
    sources: &[PathBuf],
    overwrite: bool,
    write: impl FnOnce(&[PathBuf]) -> std::result::Result<T, leewave_formats::Error>,
) -> Result<T> {
    let inputs = if overwrite { &[] } else { sources };
    let is_input = |file: &Path| file.canonicalize().is_ok_and(|real| inputs.contains(&real));
    match write(inputs) {
        Err(error) if error.kind() == ErrorKind::Invalid && error.file().is_some_and(is_input) => {
            Err(PyValueError::new_err(format!("{error}, or give overwrite=True")).into())
        }
        written => Ok(written?),
    }
}
