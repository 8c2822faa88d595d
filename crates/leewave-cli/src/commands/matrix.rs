//! `leewave matrix`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use leewave::{Batch, Cell};

use super::index;
use crate::flags::values::whole;
use crate::flags::{BatchFlags, End, Loaded, MAP_HELP, Names, Needs, Reading};
use crate::output::json::{List, Number};
use crate::output::{Output, words};
use crate::units::Units;

const EXAMPLES: &str = "\
Examples:
  Between all cells that are marked o:
    leewave matrix dungeon.txt --from o
  From each depot to each shop, for a program that plans rounds:
    leewave matrix cover.tif --costs --from depots.csv --to shops.csv --json

The CSV has a row for each start and a column for each goal, under their names or places.
Where there is no path it is empty, and the JSON has null.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    #[arg(help = MAP_HELP)]
    map: PathBuf,

    /// A start: a cell, mark, corner or file (repeatable) [default: S]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: Vec<End>,

    /// A goal, likewise (repeatable) [default: the starts]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    to: Vec<End>,

    /// Print one JSON object instead of CSV: costs, from, to, unit
    #[arg(long)]
    json: bool,

    /// How many threads search [default: one a core]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    threads: Option<usize>,

    /// Answer from a file that `leewave index` wrote
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,

    #[command(flatten)]
    options: BatchFlags,

    #[command(flatten)]
    reading: Reading,
}

type Side<'a> = (&'a [Cell], &'a Names);

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    let (lengths, ends) = (flags.options.lengths(), [&flags.from[..], &flags.to, &[]]);
    let Loaded { map, units, from, to, names, .. } =
        flags.reading.load_for(Needs::Lists, lengths, &flags.map, ends, output)?;
    let starts: Side = (if from.is_empty() { &map.starts } else { &from }, &names[0]);
    let goals: Side = if to.is_empty() { starts } else { (&to, &names[1]) };
    if starts.0.is_empty() {
        bail!("the map marks no start; give --from with a cell, a mark or a file of points");
    }
    let options = flags.options.options(None, units, output)?;
    let index = index::load(flags.index.as_deref(), &map.grid, output)?;
    let batch = Batch::new(&map.grid, &options)?.threads(flags.threads.unwrap_or(0));
    let mut batch = index.iter().try_fold(batch, Batch::index)?;
    let costs = output.stats.search.time(|| batch.matrix(starts.0, goals.0))?;
    output.stats.method = Some(batch.method());

    let (rows, is_approximate) = (costs.chunks(goals.0.len()), options.movement.is_approximate());
    if !flags.json {
        output.note_on_costs(units, is_approximate);
        return Ok(write_csv(&mut output.stdout, [starts, goals], rows, units)?);
    }
    Ok(output.json(|json| {
        let row = |row| List(move || <[Option<f64>]>::iter(row).map(|cost| cost.map(Number)));
        json.put("costs", List(|| rows.clone().map(row)))?;
        for (keys, (cells, names)) in
            [(["from", "from_names"], starts), (["to", "to_names"], goals)]
        {
            json.put(keys[0], List(|| cells.iter().map(|&cell| units.coordinates(cell))))?;
            if names.has_any() {
                json.put(keys[1], List(|| (0..cells.len()).map(|at| names.at(at))))?;
            }
        }
        json.put("unit", units.measure.name)?.put_approximate(is_approximate).map(drop)
    })?)
}

fn write_csv<'a>(
    out: &mut impl Write,
    [starts, goals]: [Side; 2],
    rows: impl Iterator<Item = &'a [Option<f64>]>,
    units: Units,
) -> io::Result<()> {
    let label = |(cells, names): Side, at: usize| {
        let text = names.at(at).map_or_else(|| words::place(cells[at], units), as_text);
        format!("\"{}\"", text.replace('"', "\"\""))
    };
    write!(out, "from")?;
    (0..goals.0.len()).try_for_each(|at| write!(out, ",{}", label(goals, at)))?;
    for (at, row) in rows.enumerate() {
        write!(out, "\n{}", label(starts, at))?;
        for cost in row {
            match cost {
                Some(cost) => write!(out, ",{cost}"),
                None => write!(out, ","),
            }?;
        }
    }
    writeln!(out)
}

/// A name that neither a terminal obeys nor a spreadsheet takes for a formula.
fn as_text(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", words::harmless(&name.replace('\n', " ")))
}
