//! The whole readings of a file that was refused. Each is a `try:` line.

use std::cmp::Reverse;
use std::path::Path;

use crate::advice::Advice;
use crate::ends;
use crate::error::{Error, Result};
use crate::map::Map;
use crate::settings::Settings;

const MOST_READINGS: usize = 6;
const MOST_TRIALS: usize = 64;
/// Once this many bytes and cells have been read, two readings are enough.
const BUDGET: usize = 1 << 25;

/// A refusal names the choices for one doubt: the lines, say, or the layer. This joins each to the
/// choices for the next, up to the legend and the ends, and advises the readings that `run` turns into
/// different maps. If there is none, the best one's error is the cause.
pub(crate) fn complete(
    doubt: Error,
    settings: &Settings,
    file: Option<&Path>,
    bytes: usize,
    run: &dyn Fn(&Settings) -> Result<Map>,
) -> Error {
    // The rank puts the best reading of every first choice before the second best of any.
    let mut open =
        Vec::from_iter(doubt.advice().iter().zip(0..).map(|(flags, at)| ((0, at), flags.clone())));
    let (mut found, mut failure, mut spent) = (Vec::<(Advice, Map)>::new(), None, 0);
    for _ in 0..MOST_TRIALS {
        open.sort_by_key(|&(rank, _)| Reverse(rank));
        let most = if spent > BUDGET { 2 } else { MOST_READINGS };
        let Some(((later, first), flags)) = open.pop().filter(|_| found.len() < most) else {
            break;
        };
        let Some(flags) = flags.naming(file) else { continue };
        let mut settings = settings.clone();
        settings.follow(&flags);
        spent += bytes;
        match run(&settings) {
            Ok(map) if found.iter().any(|(_, other)| is_same(other, &map)) => {}
            Ok(map) => {
                spent += map.grid.rows() * map.grid.cols();
                found.push((
                    map.likely_ends().take(1).fold(flags, |flags, ends| flags.and(&ends)),
                    map,
                ));
            }
            Err(error) if error.advice().is_empty() => failure = failure.or(Some(error)),
            Err(error) => {
                let next = error.advice().iter().zip(later..);
                open.extend(next.map(|(more, later)| ((later, first), flags.clone().and(more))));
            }
        }
    }
    found.sort_by_key(|(_, map)| ends::are_walled_in(map));
    let error = failure.filter(|_| found.is_empty()).unwrap_or(doubt);
    error.advise(found.into_iter().map(|(flags, _)| flags))
}

fn is_same(one: &Map, other: &Map) -> bool {
    one.grid == other.grid && one.starts == other.starts && one.goals == other.goals
}
