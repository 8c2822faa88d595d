//! Opens a file of queries.

use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use leewave_formats::Queries;

use super::{Reading, Source};
use crate::output::Output;

/// `map` is the one given with `--map`, which is read later.
pub fn open<'a>(
    file: &'a Path,
    map: Option<&Path>,
    reading: &Reading,
    output: &mut Output,
) -> Result<(Queries, Source<'a>)> {
    ensure!(
        file != Path::new("-") || map != Some(Path::new("-")),
        "the queries and the map cannot both come from stdin; name a file for one of them"
    );
    let source = Source::new(file, "queries", output);
    let queries = match source {
        Source::Stdin => reading.for_tables().read_queries(io::stdin(), Source::STDIN)?,
        Source::File(file) => reading.for_tables().open_queries(file)?,
    };
    output.notes(queries.notes());
    Ok((queries, source))
}
