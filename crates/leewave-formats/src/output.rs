//! Files written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// Writes `file` with what `fill` gives. The data goes to a temporary file beside it, which takes
/// its name only when complete. A symbolic link is followed, and a replaced file's permissions are
/// kept. A device or a named pipe is written directly.
///
/// # Errors
/// If `file` is one of `inputs` under any name, or is read-only, or `fill` or the system fails.
/// An earlier file is then as it was.
pub fn write_file(
    file: impl AsRef<Path>,
    inputs: &[PathBuf],
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<()> {
    let file = file.as_ref();
    let target = fs::canonicalize(file).unwrap_or_else(|_| file.to_owned());
    // A second hard link to an input is safe: the rename replaces the name, not the content.
    if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
        let refusal =
            Error::invalid("this is an input, and would be overwritten; choose another name");
        return Err(refusal.in_file(file));
    }
    replace(&target, fill).map_err(|error| Error::io("write the file", &error).in_file(file))
}

fn replace(
    target: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let write = |file| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)
    };
    let earlier = fs::metadata(target).ok();
    if let Some(earlier) = &earlier {
        // A rename would replace even a file that may not be written, so ask first.
        let opened = File::options().write(true).open(target)?;
        if !earlier.is_file() {
            return write(opened).map(drop);
        }
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Made by `File`, so that it gets a new file's usual permissions, not a temporary's.
    let (file, name) = tempfile::Builder::new()
        .prefix(".leewave-")
        .make_in(folder.unwrap_or(Path::new(".")), |name| File::create_new(name))?
        .into_parts();
    let file = write(file)?;
    if let Some(earlier) = earlier {
        file.set_permissions(earlier.permissions())?;
    }
    file.sync_data()?;
    drop(file);
    name.persist(target).map_err(|failure| failure.error)
}
