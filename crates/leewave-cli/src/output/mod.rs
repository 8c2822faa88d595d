//! Everything that the command says: results on stdout, notes and errors on stderr.

pub mod errors;
pub mod files;
pub mod geojson;
pub mod json;
mod progress;
pub mod raster;
mod screen;
mod stats;
pub mod words;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use leewave::Cell;
use leewave_draw::{Format, Scene, View};
use leewave_formats::ErrorKind;

use crate::exit::Exit;
use crate::units::Units;

pub use progress::Progress;
pub use screen::Screen;
pub use stats::Stats;

type Stdout = BufWriter<Box<dyn Write>>;

pub struct Output {
    /// Standard output, or standard error once `--out` has taken that for a file.
    pub stdout: Stdout,
    /// How the command ends. It is set before the answer is printed, so a closed pipe keeps it.
    pub exit: Exit,
    pub screen: Screen,
    pub stats: Stats,
    /// The files that have been read, which no output may replace.
    pub inputs: Vec<PathBuf>,
    /// The flags that this command line cannot take, which no advice may name.
    pub barred: Vec<&'static str>,
    stderr_color: ColorChoice,
}

impl Output {
    pub fn new(color: ColorChoice, ascii: bool) -> Self {
        Self {
            stdout: BufWriter::with_capacity(1 << 16, Box::new(io::stdout().lock())),
            exit: Exit::Answered,
            screen: Screen::new(color, ascii),
            stats: Stats::default(),
            inputs: Vec::new(),
            barred: Vec::new(),
            stderr_color: screen::resolve(color, AutoStream::choice(&io::stderr())),
        }
    }

    pub fn json(
        &mut self,
        fill: impl FnOnce(&mut json::Object<Stdout>) -> io::Result<()>,
    ) -> io::Result<()> {
        json::write_object(&mut self.stdout, fill)
    }

    /// The line that sums up a result.
    pub fn headline(&mut self, words: impl Display) -> io::Result<()> {
        let bold = if self.screen.has_color() { Style::new().bold() } else { Style::new() };
        writeln!(self.stdout, "{bold}{words}{bold:#}")
    }

    /// A whole scene as large as fits, with its legend.
    pub fn picture(&mut self, scene: &Scene) -> Result<()> {
        self.picture_in(scene, &scene.view(&self.screen.for_picture()))
    }

    pub fn picture_in(&mut self, scene: &Scene, view: &View) -> Result<()> {
        write!(self.stdout, "{}{}", scene.text_in(view)?, scene.legend(view))?;
        let ((first, last), (rows, cols)) = (view.corners(), scene.size());
        let is_whole = first == Cell::new(0, 0) && last == Cell::new(rows - 1, cols - 1);
        let part = (!is_whole).then(|| format!(", shown from {first} to {last}"));
        let scale = (view.scale() > 1).then(|| format!(", scaled down 1:{}", view.scale()));
        let remarks: String = part.into_iter().chain(scale).collect();
        if !remarks.is_empty() {
            writeln!(self.stdout, "{rows}x{cols} cells{remarks}")?;
        }
        Ok(())
    }

    /// Writes a scene as a picture or a film, with a note if it is too small to show everything.
    pub fn draw(&mut self, file: &files::OutFile, scene: &Scene) -> Result<()> {
        let omission = scene.omission(match file.kind {
            files::Kind::Gif => Format::Gif,
            files::Kind::Svg => Format::Svg,
            _ => Format::Png,
        })?;
        self.save(&file.name, |out| file.draw(scene, out))?;
        self.notes(omission.map(|omission| format!("{omission}; --scale sets that")));
        Ok(())
    }

    /// Writes a file whole or not at all, and never over an input.
    pub fn save(
        &mut self,
        file: &Path,
        fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        self.save_by(file, |inputs| leewave_formats::write_file(file, inputs, fill))
    }

    /// The same through `write`, which is given the inputs.
    fn save_by<T>(
        &mut self,
        file: &Path,
        write: impl FnOnce(&[PathBuf]) -> Result<T, leewave_formats::Error>,
    ) -> Result<T> {
        const CLOSED: io::ErrorKind = io::ErrorKind::BrokenPipe;
        let takes_stdout = files::is_stdout(file);
        if takes_stdout {
            // A summary after the file's bytes would spoil it.
            self.stdout.flush()?;
            self.stdout = BufWriter::new(Box::new(io::stderr()));
        }
        let written = match write(&self.inputs) {
            Err(error) if takes_stdout && error.kind() == ErrorKind::Io(CLOSED) => {
                return Err(io::Error::from(CLOSED).into());
            }
            written => written?,
        };
        self.say("wrote", AnsiColor::Green, file.display());
        Ok(written)
    }

    pub fn note(&mut self, words: impl Display) {
        self.say("note", AnsiColor::Cyan, words);
    }

    pub fn notes(&mut self, notes: impl IntoIterator<Item: Display>) {
        notes.into_iter().for_each(|note| self.note(note));
    }

    /// Says what a CSV of costs has no place for, and no flag may have asked for.
    pub fn note_on_costs(&mut self, units: Units, is_approximate: bool) {
        if units.measure.has_metres() && units.world().is_none() {
            self.note(format_args!("lengths are in {}", units.measure.name));
        }
        if is_approximate {
            self.note("the costs of --moves continuous are approximate");
        }
    }

    pub fn fail(&mut self, error: &anyhow::Error) -> Exit {
        self.say("error", AnsiColor::Red, errors::explain(error, &self.barred));
        Exit::BadInput
    }

    /// Writes to stderr, after whatever stdout holds so far. A failure of stdout shows again at
    /// the last flush, and there is nowhere to report one of stderr.
    pub fn say(&mut self, kind: &str, color: AnsiColor, words: impl Display) {
        let (style, words) = (color.on_default().bold(), words::harmless(&words.to_string()));
        let line = format!("{style}{kind}:{style:#} {words}\n");
        let _ = self.stdout.flush();
        let _ = AutoStream::new(io::stderr(), self.stderr_color).write_all(line.as_bytes());
    }
}
