//! `leewave field`

mod table;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use leewave::{Cell, Field, Searcher};
use leewave_draw::Scene;
use leewave_formats::write;

use crate::flags::values::number;
use crate::flags::{End, FieldFlags, Framing, Loaded, MAP_HELP, Needs, Reading};
use crate::output::files::{Kind, OutFile};
use crate::output::json::{List, Number, tidy};
use crate::output::{Output, raster, words};
use table::Table;

const EXAMPLES: &str = "\
Examples:
  How far everything is from S, on the terminal and as a picture:
    leewave field dungeon.txt --out heat.png
  Where a unit with 6 movement points can go:
    leewave field terrain.txt --costs --from 4,7 --max-cost 6
  Monsters walk downhill on these, to chase the player or to run away:
    leewave field dungeon.txt --to 3,5 --moves 8 --out chase.npy
    leewave field dungeon.txt --to 3,5 --moves 8 --flee -1.2 --json
  Round fronts instead of octagons, as an approximation:
    leewave field terrain.txt --costs --moves continuous --out rings.png
  Which of two depots serves each cell, for a GIS:
    leewave field cover.tif --costs --to 8,3 --to 8,60 --nearest --out districts.tif
  The walk to the nearest clinic, in level metres:
    leewave field hills.tif --heights hills.tif --slope-cost tobler --to clinics.csv --out walk.tif

A file of ends is a .geojson of points, or a .csv with the columns x,y or lon,lat or row,col.
Unreachable cells are null in JSON, and inf in .npy and .csv.";

const KINDS: &[Kind] =
    &[Kind::Npy, Kind::Csv, Kind::Tif, Kind::Asc, Kind::Png, Kind::Svg, Kind::Gif];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    #[arg(help = MAP_HELP)]
    map: PathBuf,

    /// The cost from the nearest of these cells, marks or files (repeatable) [default: S]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: Vec<End>,

    /// Instead, the cost from every cell to the nearest of these (repeatable)
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true, conflicts_with = "from")]
    to: Vec<End>,

    /// Make downhill lead away, toward open space. The factor is negative; try -1.2
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true, value_parser = negative)]
    flee: Option<f64>,

    /// Give each cell's nearest end, numbered from 0: in the JSON, and in --out instead of the cost
    #[arg(long, conflicts_with_all = ["flee", "within"])]
    nearest: bool,

    /// Write the costs (.npy .csv .tif .asc), a heat map (.png .svg) or a film (.gif) (repeatable)
    #[arg(short, long, value_name = "FILE", value_parser = OutFile::parser(KINDS))]
    out: Vec<OutFile>,

    /// Print one JSON object: rows, cols, reachable, max, unit, distances
    #[arg(long)]
    json: bool,

    /// Print the summary without the heat map
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    options: FieldFlags,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    framing: Framing,
}

fn negative(text: &str) -> Result<f64, String> {
    let factor = Some(number(text)?).filter(|factor| *factor < 0.0 && factor.is_finite());
    factor.ok_or_else(|| "the factor must be a negative number, such as -1.2".into())
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    let Loaded { map, units, from, to, names: [start_names, goal_names], .. } =
        flags.reading.load_for(
            Needs::OneEnd,
            flags.options.lengths(),
            &flags.map,
            [&flags.from, &flags.to, &[]],
            output,
        )?;
    let (sources, targets): (&[Cell], &[Cell]) = match (&*from, &*to, &*map.starts, &*map.goals) {
        ([], [], [], []) => {
            let advice: String = map.likely_ends().map(|flags| format!("\ntry: {flags}")).collect();
            bail!("the map marks no start; give --from ROW,COL or --to ROW,COL{advice}")
        }
        ([], [], [], goals) => (&[], goals),
        ([], [], starts, _) => (starts, &[]),
        (from, to, ..) => (from, to),
    };
    let options = flags.options.options(None, units, output)?;
    let (grid, mut searcher) = (&map.grid, Searcher::new());
    output.stats.prepare.time(|| grid.walker(&options).map(drop))?;
    let field = output.stats.search.time(|| {
        let field = match targets {
            [] => searcher.field(grid, sources, &options)?,
            _ => searcher.field_to(grid, targets, &options)?,
        };
        match flags.flee {
            Some(factor) => searcher.flee(grid, &field, factor),
            None => Ok(field),
        }
    })?;
    output.stats.method = Some(searcher.method());
    drop(searcher);

    let (ends, names) =
        if targets.is_empty() { (sources, start_names) } else { (targets, goal_names) };
    let measure = units.measure;
    let costs = Table::Costs(&field);
    let nearest = || Table::nearest(grid, &field, ends);
    let nearest = output.stats.search.time(|| flags.nearest.then(nearest).transpose())?;
    let table = nearest.as_ref().unwrap_or(&costs);
    let scene = || {
        flags.framing.apply(units.label(
            Scene::field(grid, &field).ends(sources, targets).avoiding(&options.query.avoid),
        ))
    };
    for file in &flags.out {
        let values = || table.values(grid);
        match file.kind {
            Kind::Npy => output.save(&file.name, |out| write::array_npy(out, grid, values()))?,
            Kind::Csv => output.save(&file.name, |out| write::array_csv(out, grid, values()))?,
            Kind::Tif | Kind::Asc => raster::save(output, &file.name, (&map, &options), values())?,
            _ => output.draw(file, &scene())?,
        }
    }
    if flags.json {
        output.json(|json| {
            if let Some(layers) = grid.layers() {
                json.put("layers", layers.count)?;
            }
            json.put("rows", grid.shape().layer_rows())?
                .put("cols", grid.cols())?
                .put("reachable", field.reachable())?
                .put("max", field.max().map(Number))?
                .put("unit", measure.name)?
                .put_approximate(field.is_approximate())?;
            if measure.has_metres() {
                json.put(
                    "max_m",
                    field.max().and_then(|max| measure.cost_in_metres(max)).map(tidy),
                )?;
            }
            if let Some(world) = units.world() {
                json.put("resolution", world.resolution)?;
            }
            costs.put(json, "distances", grid)?;
            if let Some(nearest) = &nearest {
                json.put("ends", List(|| ends.iter().map(|&end| units.coordinates(end))))?;
                if names.has_any() {
                    json.put("names", List(|| (0..ends.len()).map(|place| names.at(place))))?;
                }
                nearest.put(json, "nearest", grid)?;
            }
            Ok(())
        })?;
    } else {
        let way = match (flags.flee, targets) {
            (Some(_), _) => "Flee field from",
            (None, []) => "Field from",
            (None, _) => "Field to",
        };
        let origin = match ends {
            [cell] => words::named_place(*cell, names.at(0), units),
            cells => format!("{} cells", cells.len()),
        };
        let (reachable, free) =
            (field.reachable(), words::count(grid.free_count(), "free cell", "free cells"));
        let max = field.max().map_or(String::new(), |max| {
            let symbol = measure.cost_symbol();
            let about = words::approximate(field.is_approximate());
            format!(", max {}{symbol}{about}{}", words::rounded(max), measure.remark(symbol))
        });
        output.headline(format_args!("{way} {origin}: {reachable} of {free} reachable{max}"))?;
        if flags.nearest && names.has_any() {
            for (place, &end) in ends.iter().enumerate() {
                writeln!(
                    output.stdout,
                    "{place}: {}",
                    words::named_place(end, names.at(place), units)
                )?;
            }
        }
        if !flags.quiet {
            let scene = scene();
            let mut view = scene.view(&output.screen.for_picture());
            // A range is often a speck on the whole map.
            if options.query.max_cost.is_finite()
                && let Some((first, last)) = bounds(&field)
            {
                view = view.close_in(first, last);
            }
            output.picture_in(&scene, &view)?;
        }
    }
    if field.reachable() == 0 {
        output
            .note("nothing is reachable: each given cell is a wall, or too narrow for the walker");
    }
    Ok(())
}

/// The corners of the smallest rectangle round the reachable cells.
fn bounds(field: &Field) -> Option<(Cell, Cell)> {
    field.iter().map(|(cell, _)| (cell, cell)).reduce(|(first, last), (cell, _)| {
        (
            Cell::new(first.row.min(cell.row), first.col.min(cell.col)),
            Cell::new(last.row.max(cell.row), last.col.max(cell.col)),
        )
    })
}
