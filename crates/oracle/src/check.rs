//! Holds the engine's paths to the rules.

use leewave::{Cell, Error, Outcome, Path};

use crate::moves::LINK;
use crate::{Answer, Map, Question, Walker};

/// Checks that every move of a path is legal and that its cost, steps, turns and waypoints are
/// what its cells add up to. It does not check that the path is the cheapest.
///
/// # Errors
/// What is wrong, in words.
pub fn check_path(walker: &Walker, path: &Path) -> Result<(), String> {
    let cells: Vec<Cell> = path.cells().collect();
    let map = walker.map;
    if cells.iter().any(|cell| cell.row >= map.rows || cell.col >= map.cols) {
        return Err(format!("{path:?} leaves the map"));
    }
    let (question, way_out) =
        (&walker.question, cells.iter().take_while(|&&cell| !walker.fits(cell)).count());
    if way_out > 0 && !question.escape || way_out == cells.len() {
        return Err(format!("the walker cannot stand on the start, {}", cells[0]));
    }
    let slim = if way_out > 0 { walker.slim() } else { walker.clone() };
    let mut facing = question.facing();
    let (mut cost, mut turns, mut waypoints, mut has_jumped, mut is_ambiguous) =
        (0.0, 0, Vec::new(), true, false);
    for (at, (&from, &to)) in cells.iter().zip(&cells[1..]).enumerate() {
        let steps = if at < way_out { &slim } else { walker }
            .moves(from)
            .iter()
            .filter(|step| step.to == to && (at >= way_out || walker.keeps_clear(from, to)));
        // Round a map that is two cells wide, for one, two moves lead to the same cell.
        is_ambiguous |= steps.clone().count() > 1;
        let Some(step) = steps.min_by(|one, other| one.cost.total_cmp(&other.cost)) else {
            return Err(format!("the move from {from} to {to} is not legal"));
        };
        let turned = facing.is_some_and(|facing| facing != step.heading || facing == LINK);
        if turned || has_jumped || step.is_jump {
            waypoints.push(from);
        }
        cost += step.cost + walker.turn_price(facing, step.heading);
        (turns, facing, has_jumped) =
            (turns + usize::from(turned), Some(step.heading), step.is_jump);
    }
    waypoints.push(cells[cells.len() - 1]);
    if path.steps() != cells.len() - 1
        || !is_ambiguous && (path.waypoints(), path.turns()) != (&waypoints, turns)
    {
        Err(format!("{path:?} has {turns} turns and the waypoints {waypoints:?}"))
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
        (Answer::NoPath(reason), Ok(Outcome::NoPath(given))) if reason == *given => return Ok(()),
        (Answer::Found(best), Ok(Outcome::Found(path))) => (best, path),
        (Answer::Partial(best, reason), Ok(Outcome::Partial(path, given))) if reason == *given => {
            (best, path)
        }
        _ => return mismatch(),
    };
    let walker = Walker::new(map, question);
    check_path(&walker, path)?;
    // A path that uses the whole tolerance may pass it by a rounding.
    let is_right = from.contains(&path.start())
        && path.end() == best.end
        && (path.cost() - best.cost).abs() <= 1.1 * walker.slack(best.cost)
        && best.turns.is_none_or(|turns| turns == path.turns());
    if is_right { Ok(()) } else { mismatch() }
}
