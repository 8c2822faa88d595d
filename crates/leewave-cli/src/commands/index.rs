//! `leewave index`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use leewave::{Grid, Index, IndexBudget};

use crate::flags::values::{amount, natural};
use crate::flags::{Loaded, MAP_HELP, MovementFlags, Reading};
use crate::output::{Output, Progress, words};

const EXAMPLES: &str = "\
Examples:
  leewave index city.map --moves 8 --out city.index
  leewave batch trips.csv --map city.map --moves 8 --index city.index
  leewave path city.map --from 3,4 --to 90,70 --moves 8 --index city.index

An index serves one map, of any kind, and one way of moving.
A long batch builds its own, so store one only to use it again.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    #[arg(help = MAP_HELP)]
    map: PathBuf,

    /// Where to store the index
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,

    /// Keep the index under N bytes [default: 64 a cell]
    #[arg(long, value_name = "N", value_parser = natural::<usize>)]
    max_bytes: Option<usize>,

    /// Allow X times the usual work to build it
    #[arg(long, value_name = "X", value_parser = amount)]
    effort: Option<f64>,

    /// Print one JSON object: method, bytes
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: MovementFlags,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    let Loaded { map, units, .. } =
        flags.reading.load(&flags.map, flags.options.lengths(), output)?;
    let options = flags.options.options(None, units, output)?;
    let budget = flags.max_bytes.into_iter().fold(IndexBudget::new(), IndexBudget::max_bytes);
    let budget = flags.effort.into_iter().fold(budget, IndexBudget::effort);
    let index = output.stats.prepare.time(|| {
        let mut progress = Progress::new("Indexing");
        Index::build_with(&map.grid, &options, &budget, |share| progress.share(share))
    })?;
    output.stats.method = Some(index.method());

    let bytes = index.to_bytes()?;
    output.save(&flags.out, |out| out.write_all(&bytes))?;
    if flags.json {
        output
            .json(|json| json.put("method", index.method())?.put("bytes", bytes.len()).map(drop))?;
    } else {
        let (rows, cols, size) = (map.grid.rows(), map.grid.cols(), words::bytes(bytes.len()));
        output.headline(format_args!(
            "Prepared {rows}x{cols} cells in {size} ({})",
            index.method()
        ))?;
    }
    Ok(())
}

/// Reads the file that `--index` names, if it names one.
pub fn load(file: Option<&Path>, grid: &Grid, output: &mut Output) -> Result<Option<Index>> {
    let Some(file) = file else { return Ok(None) };
    output.inputs.push(file.to_owned());
    let read = || {
        let bytes = std::fs::read(file).context("cannot read the index")?;
        anyhow::Ok(Index::from_bytes(&bytes, grid)?)
    };
    output.stats.prepare.time(read).map(Some).with_context(|| file.display().to_string())
}
