//! Where an edited map is saved, and what the user is told about it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use leewave::Cell;

use super::copy::MapCopy;
use crate::output::{Output, words};
use crate::problem::Problem;

pub struct Saving {
    /// What the names of the files start with.
    stem: String,
    stops: Vec<Cell>,
    /// The last copy that was written, and its name without an ending.
    saved: Option<(PathBuf, MapCopy)>,
    /// Whether there have been edits since.
    pub is_due: bool,
    pub news: Option<String>,
}

impl Saving {
    pub fn of(map: Option<&Path>, stops: &[Cell]) -> Self {
        let stem = map.and_then(Path::file_stem).filter(|&stem| stem != "-");
        let stem = stem.map_or("field".into(), |stem| stem.to_string_lossy());
        // These need no quotes in a shell, and do nothing to a terminal.
        let stem = stem.replace(|it: char| !it.is_alphanumeric() && !"-_.".contains(it), "_");
        let stem = stem.split("-edited").next().unwrap_or_default().trim_start_matches('-');
        let (stem, stops) = (format!("{stem}-edited"), stops.to_vec());
        Self { stem, stops, saved: None, is_due: false, news: None }
    }

    /// Tells whether it worked, and leaves the `news`.
    pub fn save(&mut self, problem: &Problem) -> bool {
        let written = self.write(problem);
        let news = match &written {
            Ok((base, copy)) => format!("Saved as {}", copy.arguments(base)),
            Err(error) => format!("Not saved: {error:#}"),
        };
        self.news = Some(words::harmless(&news));
        let Ok(saved) = written else { return false };
        (self.saved, self.is_due) = (Some(saved), false);
        true
    }

    /// Replaces the last copy only if nobody has changed that.
    fn write(&self, problem: &Problem) -> Result<(PathBuf, MapCopy)> {
        let is_intact = |(base, copy): &&(PathBuf, MapCopy)| {
            copy.files(base).all(|(file, content)| fs::read(file).is_ok_and(|it| it == content))
        };
        let copy = MapCopy::of(problem, &self.stops)?;
        let base = match self.saved.as_ref().filter(is_intact) {
            Some((base, _)) => base.clone(),
            None => (self.claim(Path::new(""), &copy))
                .or_else(|error| self.claim(&std::env::temp_dir(), &copy).or(Err(error)))
                .context("cannot make a file in this folder")?,
        };
        for (file, content) in copy.files(&base) {
            leewave_formats::write_file(file, &[], |out| out.write_all(content))?;
        }
        Ok((base, copy))
    }

    /// Makes empty files under the first name that none of them has yet.
    fn claim(&self, folder: &Path, copy: &MapCopy) -> io::Result<PathBuf> {
        let numbered = (2..).map(|number| format!("{}-{number}", self.stem));
        let mut bases = [self.stem.clone()].into_iter().chain(numbered).map(|it| folder.join(it));
        let is_free = |base: &PathBuf| copy.files(base).all(|it| it.0.symlink_metadata().is_err());
        let base = bases.find(is_free).ok_or(io::ErrorKind::AlreadyExists)?;
        copy.files(&base).try_for_each(|(file, _)| File::create_new(file).map(drop))?;
        Ok(base)
    }

    pub fn report(&self, output: &mut Output) {
        if let Some((base, copy)) = &self.saved {
            output.say("wrote", AnsiColor::Green, copy.arguments(base));
            output.notes(copy.lacks);
        }
        if self.is_due {
            let which = if self.saved.is_some() { "the later edits" } else { "the edits" };
            output.note(format_args!("{which} were not saved; in --watch, S saves the map"));
        }
    }
}
