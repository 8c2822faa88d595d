//! Getting a file's bytes, and those of the files that it refers to.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use leewave::say;

use crate::ErrorKind;
use crate::error::{Error, Result, quoted, refuse, setting};
use crate::settings::Settings;

pub(crate) fn open(file: &Path) -> Result<File> {
    File::open(file).map_err(|error| Error::io("open the file", &error).in_file(file))
}

/// Reads to the end, unless that is further than any map of `cell_limit` cells could need.
pub(crate) fn read_all(input: &mut dyn Read, cell_limit: usize) -> Result<Vec<u8>> {
    const FIRST_LOOK: u64 = 1 << 16;
    const BYTES_A_CELL: u64 = 32;
    const OTHER_BYTES: u64 = 1 << 28;
    let failed = |error| Error::io("read the file", &error);
    let mut content = Vec::new();
    let mut input = input.take(FIRST_LOOK);
    input.read_to_end(&mut content).map_err(failed)?;
    if input.limit() > 0 {
        return Ok(content);
    }
    if content.iter().all(|&byte| byte == 0) {
        refuse!("the file starts with nothing but zero bytes; it is damaged, or not a map");
    }
    input.set_limit(cell_limit as u64 * BYTES_A_CELL + OTHER_BYTES);
    input.read_to_end(&mut content).map_err(failed)?;
    if input.limit() == 0 {
        let message = say![
            "the file is too long for the limit of {cell_limit} cells; raise it with ",
            setting("max_cells")
        ];
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    content.shrink_to_fit();
    Ok(content)
}

/// The name of a side file of `file`, by an ending as [`Neighbours::beside`] takes it.
pub(crate) fn side_name(file: &Path, ending: &str) -> PathBuf {
    if !ending.starts_with('.') {
        return file.with_extension(ending);
    }
    let mut name = file.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// The files that a map refers to.
pub(crate) struct Neighbours<'a> {
    /// Where relative names start. With none, no file may be opened.
    folder: Option<&'a Path>,
    /// The map's own name, if it has one.
    name: Option<&'a Path>,
    settings: &'a Settings,
    opened: Vec<PathBuf>,
}

impl<'a> Neighbours<'a> {
    pub fn new(name: Option<&'a Path>, folder: Option<&'a Path>, settings: &'a Settings) -> Self {
        Self { folder, name, settings, opened: Vec::new() }
    }

    /// Gives `interpret` the first file there is that is named as the map, but for its ending. An
    /// ending with a dot in front follows the map's own, and any other replaces it. A blank
    /// file counts as none.
    pub fn beside<T>(
        &mut self,
        endings: &[&str],
        interpret: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<Option<T>> {
        let found = self.find_beside(endings);
        let unless_blank = |content: Vec<u8>| {
            (!content.trim_ascii().is_empty()).then(|| interpret(content)).transpose()
        };
        found.map_or(Ok(None), |name| self.read_path("side file", &name, unless_blank))
    }

    pub fn has_beside(&self, endings: &[&str]) -> bool {
        self.find_beside(endings).is_some()
    }

    fn find_beside(&self, endings: &[&str]) -> Option<PathBuf> {
        let mut cases = endings.iter().flat_map(|&end| [end.to_owned(), end.to_uppercase()]);
        cases.find_map(|ending| self.find_side(&ending))
    }

    fn find_side(&self, ending: &str) -> Option<PathBuf> {
        let given = || self.settings.files.iter().map(|(name, _)| name);
        let Some(own) = self.name else {
            // Content has no name, so its side files are those that belong to no other file.
            let end = format!(".{}", ending.trim_start_matches('.'));
            let is_raster = |name: &&PathBuf| {
                let end = name.extension().unwrap_or_default();
                ["tif", "tiff", "asc"].iter().any(|known| end.eq_ignore_ascii_case(known))
            };
            let is_others = |side: &Path| {
                let mut masks = self.settings.masks.iter().chain(given().filter(is_raster));
                masks.any(|other| side_name(other, ending).file_name() == side.file_name())
            };
            return given()
                .find(|name| name.to_string_lossy().ends_with(&end) && !is_others(name))
                .cloned();
        };
        let side = side_name(own, ending);
        if self.settings.file(&side).is_some() {
            return Some(side);
        }
        side.file_name().filter(|_| self.folder.is_some() && side.is_file()).map(PathBuf::from)
    }

    /// Gives the content of the file `name`, the map's `role`, to `interpret`.
    pub fn read<T>(
        &mut self,
        role: &str,
        name: &str,
        interpret: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<T> {
        self.read_path(role, Path::new(name), interpret)
    }

    fn read_path<T>(
        &mut self,
        role: &str,
        name: &Path,
        interpret: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<T> {
        if let Some(given) = self.settings.file(name) {
            return interpret(given.to_vec()).map_err(|error| error.in_file(name));
        }
        let Some(folder) = self.folder else {
            let name = quoted(&name.to_string_lossy());
            refuse!("the map needs its {role} {name}; read the map from its file");
        };
        let file = folder.join(name);
        let doing = format!("open the map's {role} {}", file.display());
        // A pipe or a device could keep the reader waiting for ever.
        if !file.metadata().map_err(|error| Error::io(&doing, &error))?.is_file() {
            refuse!("cannot {doing}: it is not a plain file");
        }
        let mut input = File::open(&file).map_err(|error| Error::io(&doing, &error))?;
        let result = read_all(&mut input, self.settings.cell_limit()).and_then(interpret);
        let result = result.map_err(|error| error.in_file(&file));
        self.opened.push(file);
        result
    }

    /// The name of the nearest file with this extension, in the map's folder or a few above it.
    pub fn find_above(&self, extension: &str) -> Option<String> {
        const MOST_UP: usize = 4;
        let mut given = self.settings.files.iter().map(|(name, _)| name);
        if let Some(name) = given.find(|name| name.extension().is_some_and(|end| end == extension))
        {
            return name.to_str().map(str::to_owned);
        }
        let folder = self.folder?.join(".");
        (0..=MOST_UP).map(|up| PathBuf::from("../".repeat(up))).find_map(|up| {
            let names =
                folder.join(&up).read_dir().ok()?.flatten().map(|entry| up.join(entry.file_name()));
            let name =
                names.filter(|name| name.extension().is_some_and(|end| end == extension)).min()?;
            name.into_os_string().into_string().ok()
        })
    }

    pub fn into_opened(self) -> Vec<PathBuf> {
        self.opened
    }
}
