//! Holds the engine's paths to the rules.

use leewave::{Cell, Error, Outcome, Path};

use crate::path::goal_cells;
use crate::{Answer, Map, Question, Walker};

/// Checks that every move of a path is legal and that its cost, steps, turns and waypoints are
/// what its cells add up to. It does not check that the path is the cheapest.
///
/// # Errors
/// What is wrong, in words.
pub fn check_path(walker: &Walker, path: &Path) -> Result<(), String> {
    let cells: Vec<Cell> = path.cells().collect();
    let map = walker.map;
    if cells[0].row >= map.rows || cells[0].col >= map.cols || !walker.fits(cells[0]) {
        return Err(format!("the walker cannot stand on the start, {}", cells[0]));
    }
    let (mut cost, mut facing, mut waypoints) = (0.0, None, Vec::new());
    for (&from, &to) in cells.iter().zip(&cells[1..]) {
        let Some((heading, _)) = walker.moves(from).find(|&(_, next)| next == to) else {
            return Err(format!("the move from {from} to {to} is not legal"));
        };
        if facing != Some(heading) {
            waypoints.push(from);
            cost += if facing.is_some() { walker.question.turn_cost } else { 0.0 };
        }
        cost += walker.price(from, to);
        facing = Some(heading);
    }
    let turns = waypoints.len().saturating_sub(1);
    waypoints.push(cells[cells.len() - 1]);
    if path.waypoints() != waypoints || (path.steps(), path.turns()) != (cells.len() - 1, turns) {
        Err(format!("{path:?} has the waypoints {waypoints:?}"))
    } else if !walker.ties(cost, path.cost()) {
        Err(format!("{path:?} adds up to {cost}"))
    } else {
        Ok(())
    }
}

/// Checks the engine's answer to a question against the oracle's, and the path in it.
///
/// # Errors
/// What is wrong, in words.
pub fn check_outcome(
    map: &Map,
    question: &Question,
    (from, to): (&[Cell], &[Cell]),
    outcome: &Result<Outcome, Error>,
) -> Result<(), String> {
    let answer = crate::path(map, question, from, to);
    let mismatch = || Err(format!("expected {answer:?}\ngot {outcome:?}"));
    let (best, path) = match (answer, outcome) {
        (Answer::Overflow, Err(Error::Overflow)) => return Ok(()),
        // One more move would pass the range of `f64`, so a search may meet that first.
        (Answer::Found(best) | Answer::Partial(best, _), Err(Error::Overflow))
            if best.cost > f64::MAX / 3.0 =>
        {
            return Ok(());
        }
        // Likewise before it finds that there is no path.
        (Answer::NoPath(_), Err(Error::Overflow))
            if map.costs.iter().any(|cost| (1e16..f64::INFINITY).contains(cost)) =>
        {
            return Ok(());
        }
        (Answer::NoPath(reason), Ok(Outcome::NoPath(given))) if reason == *given => return Ok(()),
        (Answer::Found(best), Ok(Outcome::Found(path))) => (best, path),
        (Answer::Partial(best, reason), Ok(Outcome::Partial(path, given))) if reason == *given => {
            (best, path)
        }
        _ => return mismatch(),
    };
    let walker = Walker::new(map, question);
    check_path(&walker, path)?;
    let blurs = walker.blurs(best.cost);
    let stops_early =
        || question.within > 0 && blurs && goal_cells(map, question, to).contains(&path.end());
    let is_best = from.contains(&path.start())
        && (path.end() == best.end || stops_early())
        // A path that uses the whole tolerance may pass it by a rounding.
        && (path.cost() - best.cost).abs() <= 1.1 * walker.slack(best.cost)
        && (blurs || best.turns.is_none_or(|turns| turns == path.turns()));
    if is_best { Ok(()) } else { mismatch() }
}
