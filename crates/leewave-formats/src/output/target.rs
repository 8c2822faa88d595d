//! What the name of an output stands for.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) enum Target {
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Stream(File),
    /// A plain file by a name that is no link.
    File(PathBuf),
}

impl Target {
    /// Follows links one by one. `canonicalize` would fail on a link to a file that is yet to be
    /// made, and would see through `/dev/stdout` to the file that the shell has opened.
    pub fn of(file: &Path) -> io::Result<Self> {
        let mut name = file.to_owned();
        for _ in 0..MOST_LINKS {
            #[cfg(unix)]
            if let Some(stream) = descriptor(&name) {
                return stream.map(Self::Stream);
            }
            let Ok(next) = fs::read_link(&name) else { break };
            name = folder_of(&name).join(next);
        }
        // A rename would replace even a file that may not be written, so ask first.
        let earlier = match File::options().write(true).open(&name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Self::File(name));
            }
            opened => opened?,
        };
        Ok(if earlier.metadata()?.is_file() { Self::File(name) } else { Self::Stream(earlier) })
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The stream that a name such as `/dev/fd/1` stands for, to be written from where it has got to.
#[cfg(unix)]
fn descriptor(name: &Path) -> Option<io::Result<File>> {
    use std::os::fd::AsFd;

    let folder = fs::canonicalize(folder_of(name)).ok()?;
    if folder != Path::new("/dev/fd") && !(folder.starts_with("/proc") && folder.ends_with("fd")) {
        return None;
    }
    let is_own = fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder);
    Some(match name.file_name()?.to_str()? {
        "1" if is_own => io::stdout().as_fd().try_clone_to_owned().map(File::from),
        "2" if is_own => io::stderr().as_fd().try_clone_to_owned().map(File::from),
        _ => File::options().append(true).open(name),
    })
}
