//! Files written whole or not at all.

mod raster;
mod target;

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
pub use raster::write_raster;
use target::Target;

use crate::error::{Error, Result};

/// Writes `file` with what `fill` gives. The data goes to a temporary file beside it, which takes
/// its name only when complete. A symbolic link is followed, also to a file that does not exist yet,
/// and a replaced file's permissions are kept. A device, a named pipe or an open stream such as
/// `/dev/stdout` is written directly.
///
/// # Errors
/// If `file` is one of `inputs` under any name, or is read-only, or `fill` or the system fails.
/// An earlier file is then as it was.
pub fn write_file(
    file: impl AsRef<Path>,
    inputs: &[PathBuf],
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<()> {
    write_boxed(file.as_ref(), inputs, Box::new(fill))
}

type Fill<'a> = Box<dyn FnOnce(&mut BufWriter<File>) -> io::Result<()> + 'a>;

/// Not generic, so that it is compiled once.
fn write_boxed(file: &Path, inputs: &[PathBuf], fill: Fill) -> Result<()> {
    refuse_input(file, inputs)?;
    write(file, fill).map_err(|error| Error::io("write the file", &error).in_file(file))
}

fn refuse_input(file: &Path, inputs: &[PathBuf]) -> Result<()> {
    // A second hard link to an input is safe: the rename replaces the name, not the content.
    let real = fs::canonicalize(file).ok().filter(|real| real.is_file());
    if real.is_some() && inputs.iter().any(|input| fs::canonicalize(input).ok() == real) {
        let refusal =
            Error::invalid("this is an input, and would be overwritten; choose another name");
        return Err(refusal.in_file(file));
    }
    Ok(())
}

fn write(file: &Path, fill: Fill) -> io::Result<()> {
    let write_to = |file| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)
    };
    match Target::of(file)? {
        Target::Stream(stream) => write_to(stream).map(drop),
        Target::File(name) => {
            let options = &mut AtomicWriteFile::options();
            // Changing the owner fails on mounts that know none.
            #[cfg(unix)]
            atomic_write_file::unix::OpenOptionsExt::preserve_owner(options, false);
            let draft = options.open(name)?;
            write_to(draft.as_file().try_clone()?)?;
            draft.commit()
        }
    }
}
