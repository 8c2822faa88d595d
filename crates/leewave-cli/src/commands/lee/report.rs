//! What `lee` prints.

use std::io::{self, Write};

use anyhow::Result;
use leewave::{Cell, Lee, Path};
use leewave_draw::Scene;

use crate::output::json::List;
use crate::output::{Output, words};
use crate::problem::Problem;
use crate::units::Units;

pub fn verdict(problem: &Problem, lee: &Lee) -> String {
    let Some(path) = lee.path() else {
        let reached = lee.labels().iter().filter(|&&label| label > Lee::UNREACHED).count();
        let reason = lee.outcome().reason().map_or(String::new(), |reason| format!(": {reason}"));
        return format!(
            "No path{reason}; the wave reached {}",
            words::count(reached, "cell", "cells")
        );
    };
    let steps = words::count(path.steps(), "step", "steps");
    let [from, to] = [path.start(), path.end()].map(|cell| units(problem).coordinates(cell));
    format!("Path from {from} to {to}: {steps}")
}

pub fn write_json(
    problem: &Problem,
    lee: &Lee,
    seed: Option<u64>,
    output: &mut Output,
) -> io::Result<()> {
    let (grid, units) = (&problem.grid, units(problem));
    let (rows, cols) = (grid.shape().layer_rows(), grid.cols());
    let walls = || {
        let walls = lee.labels().iter().enumerate().filter(|&(_, &label)| label == Lee::WALL);
        walls.map(|(at, _)| units.coordinates(Cell::new(at / cols, at % cols)))
    };
    output.json(|json| {
        json.put("rows", rows)?.put("cols", cols)?.put("seed", seed)?.put("walls", List(walls))?;
        match grid.layers() {
            Some(layers) => {
                let layer = |layer| {
                    List(move || lee.labels()[layer * rows * cols..].chunks(cols).take(rows))
                };
                json.put("layers", layers.count)?
                    .put("labels", List(|| (0..layers.count).map(layer)))?
            }
            None => json.put("labels", List(|| lee.labels().chunks(cols)))?,
        };
        json.put_outcome(lee.outcome(), grid, units).map(drop)
    })
}

/// Lee's wave counts cells, even on a map that knows metres.
fn units(problem: &Problem) -> Units {
    Units::in_cells(&problem.grid)
}

pub fn write_heading(problem: &Problem, seed: Option<u64>, output: &mut Output) -> io::Result<()> {
    let (rows, cols) = (problem.grid.rows(), problem.grid.cols());
    let walls = words::count(rows * cols - problem.grid.free_count(), "wall", "walls");
    let seed = seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    let rows =
        problem.grid.layers().map_or(rows.to_string(), |all| format!("{}x{}", all.count, all.rows));
    writeln!(output.stdout, "Field {rows}x{cols}, {walls}{seed}")
}

/// The table with a `key` below it, or a compact picture if no table fits.
pub fn write_table(scene: &Scene, key: &str, output: &mut Output) -> Result<()> {
    if let Some(table) = scene.table(&output.screen.for_table())? {
        return Ok(write!(output.stdout, "{table}{key}")?);
    }
    output.picture(scene)?;
    output.note("the field is too wide or too tall for a table, so this is a compact picture");
    Ok(())
}

/// The path's cells, in lines that fit the screen.
pub fn write_cells(problem: &Problem, path: &Path, output: &mut Output) -> io::Result<()> {
    let mut used = 0;
    for (step, cell) in path.cells().map(|cell| units(problem).coordinates(cell)).enumerate() {
        let words = format!("({cell}){}", if step < path.steps() { " ->" } else { "" });
        if step > 0 {
            let fits = used + 1 + words.len() <= output.screen.width();
            output.stdout.write_all(if fits { b" " } else { b"\n" })?;
            used = if fits { used + 1 } else { 0 };
        }
        output.stdout.write_all(words.as_bytes())?;
        used += words.len();
    }
    writeln!(output.stdout)
}
