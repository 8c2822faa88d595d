//! `--out`: files whose kind is told by their extension.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use leewave_draw::Scene;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Png,
    Svg,
    Gif,
    Csv,
    Npy,
    Tif,
    Asc,
    Txt,
    GeoJson,
}

impl Kind {
    fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
            Self::Csv => "csv",
            Self::Npy => "npy",
            Self::Tif => "tif",
            Self::Asc => "asc",
            Self::Txt => "txt",
            Self::GeoJson => "geojson",
        }
    }
}

#[derive(Clone)]
pub struct OutFile {
    pub name: PathBuf,
    pub kind: Kind,
}

impl OutFile {
    /// Accepts a name that ends as one of `kinds` does.
    pub fn parser(kinds: &'static [Kind]) -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(move |name| {
            let given = extension(&name).replace("tiff", "tif");
            match kinds.iter().find(|kind| kind.extension() == given) {
                Some(&kind) => Ok(Self { name, kind }),
                None => {
                    let known: Vec<_> = kinds.iter().map(|kind| kind.extension()).collect();
                    Err(format!("end the name with one of .{}", known.join(" .")))
                }
            }
        })
    }

    /// Draws `scene` as this kind of picture.
    pub fn draw(&self, scene: &Scene, out: impl Write) -> io::Result<()> {
        let drawn = match self.kind {
            Kind::Gif => scene.write_gif(out),
            Kind::Svg => scene.write_svg(out),
            _ => scene.write_png(out),
        };
        drawn.map_err(|error| match error {
            leewave_draw::Error::Io(error) => error,
            other => io::Error::other(other),
        })
    }
}

/// In lower case; empty if there is none.
pub fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether `file` is the pipe or file that standard output goes to. A device, such as a terminal,
/// does not count: nothing is read back from it.
#[cfg(unix)]
pub fn is_stdout(file: &Path) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let stdout = io::stdout().as_fd().try_clone_to_owned();
    let stdout = stdout.and_then(|stdout| std::fs::File::from(stdout).metadata());
    stdout.ok().zip(file.metadata().ok()).is_some_and(|(stdout, file)| {
        (stdout.dev(), stdout.ino()) == (file.dev(), file.ino())
            && !file.file_type().is_char_device()
    })
}

#[cfg(not(unix))]
pub fn is_stdout(_file: &Path) -> bool {
    false
}
