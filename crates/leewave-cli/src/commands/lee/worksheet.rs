//! `--worksheet`: the field without its answer.

use std::io::Write;

use anyhow::{Result, ensure};
use leewave::Cell;
use leewave_draw::{Scene, instructions};

use super::{Flags, report};
use crate::output::files::Kind;
use crate::output::{Output, words};
use crate::problem::Problem;

/// Not even the exit code tells whether there is a path.
pub fn write(
    problem: &Problem,
    seed: Option<u64>,
    flags: &Flags,
    output: &mut Output,
) -> Result<()> {
    ensure!(
        flags.out.iter().all(|file| matches!(file.kind, Kind::Png | Kind::Svg)),
        "--worksheet holds no path and no film; end the name of --out with .png or .svg"
    );
    let mut lines = vec![instructions(&problem.grid, &flags.options())];
    lines.extend(seed.map(|seed| format!("Field: {}", command(problem, seed, flags))));
    let file = flags.map.as_ref().and_then(|map| map.file_name()).filter(|&name| name != "-");
    lines.extend(file.map(|name| format!("Map: {}", words::harmless(&name.to_string_lossy()))));
    let footnote = lines.join("\n");
    let scene = Scene::worksheet(&problem.grid).ends(&problem.starts, &problem.goals);
    let scene = flags.framing.apply(scene.footnote(&footnote));
    flags.out.iter().try_for_each(|file| output.draw(file, &scene))?;
    report::write_heading(problem, seed, output)?;
    if !flags.quiet {
        report::write_table(&scene, "", output)?;
        writeln!(output.stdout, "{footnote}")?;
    }
    Ok(())
}

/// The command that makes this random field again, and answers it.
fn command(Problem { grid, starts, goals }: &Problem, seed: u64, flags: &Flags) -> String {
    let (rows, cols) = (grid.rows(), grid.cols());
    let walls = rows * cols - grid.free_count();
    let mut words = vec![format!("leewave lee --size {rows}x{cols} --walls {walls} --seed {seed}")];
    words.extend(flags.random.solvable.then(|| "--solvable".into()));
    for (flag, given, cells) in [("--from", &flags.from, starts), ("--to", &flags.to, goals)] {
        let name = |cell: &Cell| format!("{flag} {cell}");
        words.extend(cells.iter().filter(|_| !given.is_empty()).map(name));
    }
    words.extend(flags.moves.map(|moves| format!("--moves {moves}")));
    words.extend(flags.corners.map(|corners| format!("--corners {corners}")));
    words.extend(grid.hex().map(|hex| format!("--hex {hex}")));
    words.extend(grid.wrap().map(|wrap| format!("--wrap {wrap}")));
    words.join(" ")
}
