//! A scratch folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_leewave");

/// The variables that change what is drawn.
pub const LOOKS: [&str; 7] =
    ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLORTERM", "COLUMNS", "LINES", "CI"];

/// It has one path, of 12 steps, and a pocket that cannot be reached.
pub const CELLAR: &str = "\
S.#....
#.#.##.
#...#.E
####.##
";

pub const UTM: &str =
    r#"PROJCS["WGS 84 / UTM zone 32N",UNIT["metre",1],AUTHORITY["EPSG","32632"]]"#;
pub const FEET: &str = r#"PROJCS["Arizona Central",UNIT["foot",0.3048],AUTHORITY["EPSG","2223"]]"#;
pub const DEGREES: &str =
    r#"GEOGCS["WGS 84",UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]"#;

/// Holds `cellar.txt` from the start.
pub struct Folder(TempDir);

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap()).with("cellar.txt", CELLAR)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Adds `room.yaml`: 5 by 9 cells of 0.5 m, with a wall in the middle cell.
    pub fn with_room(self) -> Self {
        let mut pixels = [254; 45];
        pixels[22] = 0;
        let yaml = "image: room.pgm\nresolution: 0.5\norigin: [-1, -1, 0]\nnegate: 0\n\
                    occupied_thresh: 0.65\nfree_thresh: 0.196\n";
        self.with("room.pgm", [b"P5 9 5 255\n".as_slice(), &pixels].concat())
            .with("room.yaml", yaml)
    }

    /// Adds `NAME.asc`, 2 by 3 ones with this corner and these cells, and any `system` as its .prj.
    pub fn with_raster(self, name: &str, (x, y): (f64, f64), cells: &str, system: &str) -> Self {
        let grid =
            format!("ncols 3\nnrows 2\nxllcorner {x}\nyllcorner {y}\n{cells}\n1 1 1\n1 1 1\n");
        let folder = self.with(&format!("{name}.asc"), grid);
        if system.is_empty() { folder } else { folder.with(&format!("{name}.prj"), system) }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// `line` is split at spaces. As in a shell, words like `NAME=VALUE` at its start set variables.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        for name in LOOKS {
            command.env_remove(name);
        }
        let mut words = line.split_whitespace().peekable();
        while let Some(setting) = words.next_if(|word| word.contains('=')) {
            command.envs(setting.split_once('='));
        }
        command.args(words).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    pub fn feed(&self, line: &str, stdin: &str) -> Ran {
        let done = assert_cmd::Command::from_std(self.command(line)).write_stdin(stdin).output();
        let done = done.unwrap();
        Ran {
            code: done.status.code().expect("no signal ends the command"),
            stdout: String::from_utf8(done.stdout).unwrap(),
            stderr: String::from_utf8(done.stderr).unwrap(),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "stderr lacks {words:?}: {}", self.stderr);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
