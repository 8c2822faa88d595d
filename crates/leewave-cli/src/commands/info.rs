//! `leewave info`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use leewave::{Cell, Options};
use leewave_draw::Scene;
use leewave_formats::{Map, Unit, World, as_flag};

use crate::flags::{Lengths, MAP_HELP, Needs, Reading};
use crate::output::json::List;
use crate::output::{Output, words};
use crate::units::Units;

const EXAMPLES: &str = "\
Examples:
  leewave info level.txt
  leewave info grid.csv --wall 1
  leewave info scan.png --threshold 200
  leewave info dungeon.tmx --layer Walls --free 0 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    #[arg(help = MAP_HELP)]
    map: PathBuf,

    /// Print one JSON object: format, rows, cols, free, components, starts, goals, unit
    #[arg(long)]
    json: bool,

    /// Leave out the picture
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    let mut map = flags
        .reading
        .load_for(Needs::NoAnswer, Lengths::AsFlagged, &flags.map, [&[]; 3], output)?
        .map;
    output.notes(map.confirm(&[], &[]).err().map(|doubt| doubt.message().worded(as_flag)));
    map.open_outside()?;
    let components = output.stats.prepare.time(|| map.grid.components(&Options::new()))?.count();
    if flags.json {
        write_json(&map, components, output)?;
        return Ok(());
    }
    if !flags.quiet {
        output.picture(&Scene::new(&map.grid).ends(&map.starts, &map.goals))?;
    }
    let (rows, cols, free) = (map.grid.rows(), map.grid.cols(), map.grid.free_count());
    let share = 100.0 * free as f64 / (rows * cols) as f64;
    let costs = if map.grid.has_costs() { ", with cell costs" } else { "" };
    let size = match map.grid.layers() {
        Some(layers) => format!("{} layers, {} rows", layers.count, layers.rows),
        None => format!("{rows} rows"),
    };
    let moves = if map.grid.layers().is_some() || map.grid.hex().is_some() { 6 } else { 4 };
    let (edges, units) = (map.grid.edges().count(), Units::in_cells(&map.grid));
    let facts = [
        ("format", Some(format!("{}{costs}", map.format))),
        ("size", Some(format!("{size}, {cols} columns"))),
        ("hexagons", map.grid.hex().map(|hex| hex.to_string())),
        ("wraps", map.grid.wrap().map(|wrap| wrap.to_string())),
        ("edges", (edges > 0).then(|| edges.to_string())),
        ("heights", map.grid.heights().and_then(range)),
        ("free", Some(format!("{} ({share:.1}%)", words::count(free, "cell", "cells")))),
        ("components", Some(format!("{components} ({moves}-way)"))),
        ("starts", some_of(&map.starts, units)),
        ("goals", some_of(&map.goals, units)),
        ("world", map.world.map(|world| extent(&world, &map))),
        ("system", map.projection.epsg().map(|code| format!("EPSG:{code}"))),
        ("lengths", lengths(&map)),
    ];
    for (name, fact) in facts {
        if let Some(fact) = fact {
            writeln!(output.stdout, "{name:<12}{fact}")?;
        }
    }
    Ok(())
}

fn write_json(map: &Map, components: usize, output: &mut Output) -> Result<()> {
    let units = Units::in_cells(&map.grid);
    let name = |&cell| units.coordinates(cell);
    Ok(output.json(|json| {
        json.put("format", map.format.name())?
            .put("rows", map.grid.shape().layer_rows())?
            .put("cols", map.grid.cols())?
            .put("free", map.grid.free_count())?
            .put("components", components)?
            .put("costs", map.grid.has_costs())?
            .put("starts", List(|| map.starts.iter().map(name)))?
            .put("goals", List(|| map.goals.iter().map(name)))?
            .put("unit", map.unit_name())?;
        if let Some(layers) = map.grid.layers() {
            json.put("layers", layers.count)?;
        }
        if let Some(hex) = map.grid.hex() {
            json.put("hex", hex.name())?;
        }
        if let Some(World { resolution, resolution_y, origin: (x, y), yaw, unit, .. }) = map.world {
            json.put("resolution", resolution)?
                .put("resolution_y", resolution_y)?
                .put("origin", [x, y, yaw])?
                .put("frame_unit", unit.map(Unit::name))?
                .put("epsg", map.projection.epsg())?;
        }
        Ok(())
    })?)
}

fn range(heights: &[f64]) -> Option<String> {
    let known = || heights.iter().copied().filter(|height| height.is_finite());
    let [low, high] = [known().reduce(f64::min)?, known().reduce(f64::max)?].map(words::rounded);
    Some(format!("{low} to {high}"))
}

fn some_of(cells: &[Cell], units: Units) -> Option<String> {
    const MOST: usize = 6;
    let mut shown: Vec<_> =
        cells.iter().take(MOST).map(|&cell| words::place(cell, units)).collect();
    shown.extend((cells.len() > MOST).then(|| format!("and {} more", cells.len() - MOST)));
    (!cells.is_empty()).then(|| shown.join("  "))
}

/// The scale, and the range of the points that `--world` takes.
fn extent(world: &World, map: &Map) -> String {
    let unit = match world.unit {
        Some(Unit::Metres) => "m",
        unit => unit.map_or("of an unknown unit", Unit::name),
    };
    let (width, height) = (world.resolution, world.resolution_y);
    let size = if width == height { width.to_string() } else { format!("{width} by {height}") };
    let (bottom, top) = if world.south_up { (0, world.rows - 1) } else { (world.rows - 1, 0) };
    let corners = [Cell::new(bottom, 0), Cell::new(top, world.cols - 1)];
    let [left, right] = corners.map(|cell| words::place(cell, Units::of_map(map, true)));
    format!("{size} {unit} a cell; x,y from {left} (bottom left) to {right} (top right)")
}

/// What lengths count with these flags, where that is not plain.
fn lengths(map: &Map) -> Option<String> {
    let unit = map.unit_name();
    let Some(spacing) = map.grid.spacing() else { return map.world.map(|_| format!("in {unit}")) };
    let [high, wide] = [&spacing.dy, &spacing.dx].map(|sizes| {
        range(sizes).filter(|_| sizes.len() > 1).unwrap_or_else(|| words::rounded(sizes[0]))
    });
    Some(format!("in {unit}; a cell is {wide} wide and {high} high"))
}
