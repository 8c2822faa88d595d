//! Paths in time: a CSV file with a row for each agent and time, as plans are written.

use std::collections::HashMap;

use leewave::{Cell, Coordinates, Grid, Sort};

use crate::error::{Error, Result, quoted, refuse};
use crate::number;
use crate::table::{Head, Table};

const AGENT: &[&str] = &["agent", "agentid", "robot"];
const TIME: &[&str] = &["time", "t", "step", "timestep"];
const ROW: &[&str] = &["row"];
const COL: &[&str] = &["col", "column"];

/// The most times that all of a file's waits may leave out.
const MOST_SKIPPED: usize = 1_000_000;

#[derive(Clone, Copy)]
struct Sighting {
    time: usize,
    line: usize,
    cell: Cell,
}

pub(crate) fn read(
    content: Vec<u8>,
    encoding: Option<&str>,
    grid: &Grid,
) -> Result<Vec<Vec<Cell>>> {
    let has_layers = grid.layers().is_some();
    let wanted = if has_layers { "agent,time,layer,row,col" } else { "agent,time,row,col" };
    let table = Table::open(content, encoding, judge)?.filter(|table| !table.lacks_its_header());
    let Some(table) = table else {
        refuse!("no header names the columns {wanted}; add or correct it");
    };
    let name_at = table.column(AGENT)?.or(table.column(&["name"])?).or(table.column(&["id"])?);
    let named = [name_at, table.column(TIME)?, table.column(ROW)?, table.column(COL)?];
    let ([name_at, time_at, row_at, col_at], layer_at) = match (named, table.column(&["layer"])?) {
        ([Some(name), Some(time), Some(row), Some(col)], layer)
            if layer.is_some() || !has_layers =>
        {
            ([name, time, row, col], layer)
        }
        ([.., None], _) if table.names().len() == 4 && !has_layers => ([0, 1, 2, 3], None),
        ([.., None], _) if table.names().len() == 5 && has_layers => ([0, 1, 3, 4], Some(2)),
        _ => refuse!("this map needs the columns {wanted}; give each, under a header"),
    };

    let (mut agents, mut numbers) = (Vec::new(), HashMap::new());
    table.each(&mut |row, line| {
        let name = row.text(name_at)?;
        if name.is_empty() {
            return Err(row.fault(name_at, "this row has no agent; give each its name".into()));
        }
        let time = row.whole("time", time_at)?;
        let cell = Cell::new(row.whole("row", row_at)?, row.whole("col", col_at)?);
        let place = match layer_at.map_or(Ok(0), |at| row.whole("layer", at))? {
            0 if !has_layers => cell.into(),
            layer => Coordinates::from([layer, cell.row, cell.col]),
        };
        let cell =
            grid.shape().locate(place).map_err(|error| row.fault(row_at, error.to_string()))?;
        if !grid.is_free(cell) {
            return Err(row.fault(row_at, format!("cell {place} is a wall; keep to open floor")));
        }
        let agent = *numbers.entry(name.to_owned()).or_insert(agents.len());
        if agent == agents.len() {
            agents.push((quoted(name), Vec::new()));
        }
        agents[agent].1.push(Sighting { time, line, cell });
        Ok(())
    })?;
    let mut skipped = 0;
    agents.into_iter().map(|(name, sightings)| path(&name, sightings, &mut skipped)).collect()
}

/// Times may be left out only where the agent stands still. Elsewhere its cell would be a guess.
fn path(name: &str, mut sightings: Vec<Sighting>, skipped: &mut usize) -> Result<Vec<Cell>> {
    sightings.order_by_key(|sighting| (sighting.time, sighting.line));
    let mut path = Vec::new();
    for Sighting { time, line, cell } in sightings {
        let (next, stays) = (path.len(), path.last() == Some(&cell));
        *skipped = skipped.saturating_add(time.saturating_sub(next));
        let problem = match time {
            _ if time < next && !stays => format!("is on two cells at time {time}; keep one"),
            _ if time > next && !stays => {
                format!("has no cell at time {next}; give one for each step, counted from 0")
            }
            _ if *skipped > MOST_SKIPPED => {
                format!("brings the waits to over {MOST_SKIPPED} steps; count the time in steps")
            }
            _ => {
                path.resize(time + 1, cell);
                continue;
            }
        };
        return Err(Error::invalid(format!("agent {name} {problem}")).on_line(line));
    }
    Ok(path)
}

fn judge(names: &[String], fields: &[&str]) -> Head {
    let has = |wanted: &[&str]| names.iter().any(|name| wanted.contains(&&**name));
    match fields {
        _ if has(ROW) && has(COL) => Head::Header,
        [_, rest @ ..] if rest.len() >= 3 && rest.iter().all(|it| number::parse(it).is_some()) => {
            Head::Row
        }
        _ => Head::Other,
    }
}
