//! A map with its ends and stops as files that read back as the same.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use leewave::{Cell, Grid, Mention, Spacing};
use leewave_formats::{Reader, as_flag, write};

use crate::problem::Problem;
use crate::units::Units;

/// A text grid, and the flags for what text cannot hold. Its first line names those too.
pub struct MapCopy {
    text: Vec<u8>,
    flags: Vec<Mention>,
    /// Each with the flag that reads it, and the end of its name.
    beside: Vec<(&'static str, &'static str, Vec<u8>)>,
    /// What neither holds.
    pub lacks: Option<&'static str>,
}

impl MapCopy {
    pub fn of(problem: &Problem, stops: &[Cell]) -> Result<Self> {
        let grid = &*problem.grid;
        let (mut layout, mut lacks) = (Vec::new(), None);
        layout.extend(grid.hex().map(|hex| Mention::new("hex").with(hex)));
        layout.extend(grid.wrap().map(|wrap| Mention::new("wrap").with(wrap)));
        match grid.spacing() {
            Some(Spacing { dz, dy, dx }) if dy.len() == 1 && dx.len() == 1 => {
                let sizes = Vec::from_iter(dz.iter().chain(dy).chain(dx).map(f64::to_string));
                layout.push(Mention::new("spacing").with(sizes.join(",")));
            }
            Some(_) => lacks = Some("the saved map has no frame, so its lengths count cells"),
            None => {}
        }
        let beside = files_beside(grid)?;
        // The plainest text comes first. A tiny or very odd one may need to spell everything out.
        for (has_marks, is_explicit) in [(true, false), (true, true), (false, true)] {
            let mut flags = reading_flags(grid, is_explicit);
            let reader = flags.iter().try_fold(Reader::new(), |reader, it| {
                reader.set(it.name, it.value.as_deref().unwrap_or_default())
            })?;
            let [starts, goals] = marks(problem, has_marks, &mut flags);
            flags.extend(naming("via", stops, grid).chain(layout.iter().cloned()));
            let mut text = Vec::new();
            let files = beside.iter().map(|(flag, ..)| format!("--{flag} FILE"));
            let needed = Vec::from_iter(flags.iter().map(as_flag).chain(files));
            if !needed.is_empty() {
                writeln!(text, "# Read this map with {}", needed.join(" "))?;
            }
            write_cells(&mut text, grid, [&starts, &goals])?;
            let is_same = reader.max_cells(Grid::MAX_CELLS).parse(&text).is_ok_and(|read| {
                (read.starts, read.goals) == (starts, goals)
                    && read.grid.shape().dimensions() == grid.shape().dimensions()
                    && cells(grid).all(|cell| read.grid.cost(cell) == grid.cost(cell))
            });
            if is_same {
                return Ok(Self { text, flags, beside, lacks });
            }
        }
        bail!("this map would not read back the same from text")
    }

    /// The name and the content of each file, the map's own first.
    pub fn files(&self, base: &Path) -> impl Iterator<Item = (PathBuf, &[u8])> {
        let beside = self.beside.iter().map(|(_, ending, content)| (*ending, &content[..]));
        [(".txt", &self.text[..])].into_iter().chain(beside).map(move |(ending, content)| {
            let mut name = base.as_os_str().to_owned();
            name.push(ending);
            (name.into(), content)
        })
    }

    /// The map's name and the flags that read it, as they are typed.
    pub fn arguments(&self, base: &Path) -> String {
        let mut names = self.files(base).map(|(name, _)| name.display().to_string());
        let mut words = Vec::from_iter(names.next());
        let files = self.beside.iter().zip(names).map(|(it, name)| Mention::new(it.0).with(name));
        words.extend(self.flags.iter().cloned().chain(files).map(|flag| as_flag(&flag)));
        words.join(" ")
    }
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)))
}

/// Whether each cost fits in one character.
fn is_drawn(grid: &Grid) -> bool {
    cells(grid).filter_map(|cell| grid.cost(cell)).all(|cost| cost < 10.0 && cost.fract() == 0.0)
}

fn has_costs(grid: &Grid) -> bool {
    cells(grid).any(|cell| grid.cost(cell).is_some_and(|cost| cost != 1.0))
}

fn reading_flags(grid: &Grid, is_explicit: bool) -> Vec<Mention> {
    let separator = if is_drawn(grid) { "none" } else { "," };
    let flags = [
        (has_costs(grid), Mention::new("costs")),
        (grid.zero_is_free(), Mention::new("zero").with("free")),
        (grid.layers().is_some(), Mention::new("stack")),
        (is_explicit, Mention::new("lines").with(format!("2..{}", 2 * grid.rows()))),
        (is_explicit, Mention::new("separator").with(separator)),
    ];
    flags.into_iter().filter_map(|(is_needed, flag)| is_needed.then_some(flag)).collect()
}

fn naming(flag: &'static str, cells: &[Cell], grid: &Grid) -> impl Iterator<Item = Mention> {
    cells.iter().map(move |&cell| Mention::new(flag).with(grid.shape().coordinates(cell)))
}

/// The starts and the goals that S and E can mark, in order. Those stand for floor that costs 1, so
/// any other ends are added to the flags.
fn marks(problem: &Problem, has_marks: bool, flags: &mut Vec<Mention>) -> [Vec<Cell>; 2] {
    let (grid, mut taken) = (&*problem.grid, Vec::new());
    [("from", &problem.starts), ("to", &problem.goals)].map(|(flag, ends)| {
        let fits = |end: &Cell| grid.cost(*end) == Some(1.0) && taken.binary_search(end).is_err();
        if !has_marks || !ends.iter().all(fits) {
            flags.extend(naming(flag, ends, grid));
            return Vec::new();
        }
        taken.clone_from(ends);
        taken.sort_unstable();
        taken.dedup();
        taken.clone()
    })
}

fn write_cells(text: &mut Vec<u8>, grid: &Grid, [starts, goals]: [&[Cell]; 2]) -> Result<()> {
    let (is_drawn, has_costs) = (is_drawn(grid), has_costs(grid));
    for cell in cells(grid) {
        if cell.col == 0 && cell.row > 0 && cell.row % grid.shape().layer_rows() == 0 {
            text.push(b'\n');
        }
        match grid.cost(cell) {
            _ if starts.binary_search(&cell).is_ok() => text.push(b'S'),
            _ if goals.binary_search(&cell).is_ok() => text.push(b'E'),
            Some(cost) if has_costs => write!(text, "{cost}")?,
            Some(_) => text.push(b'.'),
            None => text.extend(if is_drawn { "#" } else { "inf" }.bytes()),
        }
        text.extend(if cell.col + 1 == grid.cols() {
            Some(b'\n')
        } else {
            (!is_drawn).then_some(b',')
        });
    }
    Ok(())
}

/// Thin walls, portals and heights.
fn files_beside(grid: &Grid) -> Result<Vec<(&'static str, &'static str, Vec<u8>)>> {
    let (mut files, units) = (Vec::new(), Units::in_cells(grid));
    if grid.edges().next().is_some() {
        let mut table = Vec::new();
        writeln!(table, "{},{},cost", units.columns("from_"), units.columns("to_"))?;
        for (from, to, cost) in grid.edges() {
            writeln!(table, "{},{},{cost}", units.coordinates(from), units.coordinates(to))?;
        }
        files.push(("edges", "-edges.csv", table));
    }
    if let Some(heights) = grid.heights() {
        let mut array = Vec::new();
        write::array_npy(&mut array, grid, heights.iter().copied())?;
        files.push(("heights", "-heights.npy", array));
    }
    Ok(files)
}
