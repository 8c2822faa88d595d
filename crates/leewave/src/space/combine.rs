//! Which options go with which kinds of grid and with each other. docs/grids.md has the table.

use std::f64::consts::SQRT_2;

use super::{Space, Stencil};
use crate::error::{Error, Result};
use crate::grid::derived::visibility::Point;
use crate::grid::{Edges, Facts, Shape};
use crate::options::Climbing;
use crate::{Corners, Moves, Options};

#[cold]
fn refuse<T>(option: &'static str, problem: &str) -> Result<T> {
    Err(Error::bad_option(option, problem))
}

/// The walker's steps on a grid of this shape.
#[inline]
pub(super) fn stencil<'a>(shape: &Shape, options: &'a Options) -> Result<Stencil<'a>> {
    let (moves, layered) = (options.moves_given.0.then_some(options.moves), shape.layers.is_some());
    if !options.steps.is_empty() {
        return match moves {
            _ if shape.hex.is_some() => refuse("step", "does not combine with hex"),
            _ if layered => refuse("step", "does not combine with layers"),
            None | Some(Moves::Four | Moves::Eight) => Ok(Stencil::Leaps(options.steps)),
            Some(moves) => {
                refuse("step", &format!("replaces the moves, so leave out moves {moves}"))
            }
        };
    }
    Ok(match (moves, shape.hex) {
        (None | Some(Moves::Six), Some(hex)) => Stencil::Hex(hex),
        (Some(moves), Some(_)) => {
            return refuse("moves", &format!("{moves} does not combine with hex, which has 6"));
        }
        (None | Some(Moves::Six), None) if layered => Stencil::Voxels(6),
        (Some(Moves::Eighteen), None) if layered => Stencil::Voxels(18),
        (Some(Moves::TwentySix), None) if layered => Stencil::Voxels(26),
        (None | Some(Moves::Four), None) => Stencil::Four,
        (Some(Moves::Eight), None) => Stencil::Eight,
        (Some(moves @ (Moves::Knight | Moves::Any)), None) if layered => {
            return refuse("moves", &format!("{moves} does not combine with layers"));
        }
        (Some(Moves::Knight), None) => Stencil::KNIGHT,
        (Some(Moves::Any), None) => return refuse("moves", "any applies to paths only"),
        (Some(Moves::Six), None) => {
            return refuse("moves", "6 needs layers or hex; use 4 or 8 here");
        }
        (Some(moves), None) => {
            return refuse("moves", &format!("{moves} needs layers; use 4 or 8 here"));
        }
    })
}

/// Refuses what cannot be derived for this grid, before anything is.
#[inline]
pub(super) fn check_walker(facts: &Facts, stencil: Stencil, options: &Options) -> Result<()> {
    if options.unit > 1 {
        let kinds = [
            ("hex", facts.shape.hex.is_some()),
            ("wrap", facts.shape.wrap.is_some()),
            ("layers", facts.shape.layers.is_some()),
        ];
        if let Some((kind, _)) = kinds.into_iter().find(|&(_, has)| has) {
            return refuse("unit", &format!("does not combine with {kind}; try a radius"));
        }
    }
    if !options.fits_one_cell() && facts.edges.is_some_and(Edges::closes_any) {
        let (option, value) =
            if options.unit > 1 { ("unit", "") } else { ("radius", "of half a cell or more ") };
        let problem = "does not combine with closed edges, such as thin walls; draw those as cells";
        return refuse(option, &format!("{value}{problem}"));
    }
    if facts.heights.is_none() && options.climbing != Climbing::IGNORED {
        let Climbing { max_climb, max_drop, climb_cost, .. } = options.climbing;
        let given = [
            ("max_climb", max_climb.is_finite()),
            ("max_drop", max_drop.is_finite()),
            ("climb_cost", climb_cost != 0.0),
        ];
        let option = given.into_iter().find(|&(_, given)| given).map_or("drop_cost", |it| it.0);
        return refuse(option, "needs a grid with heights");
    }
    match stencil {
        Stencil::Voxels(7..) if options.corners == Corners::One => {
            refuse("corners", "one has no meaning between voxels; use never or always")
        }
        Stencil::Voxels(7..) if options.diagonal_cost != SQRT_2 => {
            refuse("diagonal_cost", "does not apply to voxels, whose moves have their true lengths")
        }
        Stencil::Leaps(_) if options.within > 0 => refuse("within", "does not combine with leaps"),
        _ => Ok(()),
    }
}

/// Turns need moves that each have a direction.
#[inline]
pub(super) fn check_turns(space: &Space, options: &Options) -> Result<()> {
    let option = if options.turn_cost != 0.0 { "turn_cost" } else { "fewest_turns" };
    if !options.minds_turns() {
        options
            .heading
            .map_or(Ok(()), |_| refuse("heading", "needs a turn cost or the fewest turns"))
    } else if options.escape {
        refuse(option, "does not combine with escape")
    } else if space.stencil.is_leaps() {
        refuse(option, "does not combine with leaps")
    } else if space.has_links() {
        refuse(option, "does not combine with edges that are links, such as portals")
    } else if options.heading.is_some() && space.shape.hex.is_some() {
        refuse("heading", "does not combine with hex")
    } else {
        Ok(())
    }
}

/// Refuses the first of `others` that is there. `value` is what the option was set to, and a space.
fn refuse_beside(option: &'static str, value: &str, others: &[(&str, bool)]) -> Result<()> {
    match others.iter().find(|&&(_, is_there)| is_there) {
        Some((other, _)) => refuse(option, &format!("{value}does not combine with {other}")),
        None => Ok(()),
    }
}

/// Straight lines need flat squares, with nothing but walls in their way.
#[inline]
pub(crate) fn check_lines(facts: &Facts, option: &'static str, value: &str) -> Result<()> {
    let Facts { shape, edges, .. } = facts;
    let others = [
        ("hex", shape.hex.is_some()),
        ("wrap", shape.wrap.is_some()),
        ("layers", shape.layers.is_some()),
        ("edges, such as thin walls", edges.is_some()),
        ("a side of over 2^29 cells", shape.rows.max(shape.cols) > Point::MAX_SIDE),
    ];
    refuse_beside(option, value, &others)
}

pub(super) fn check_any_angle(facts: &Facts, options: &Options) -> Result<()> {
    check_lines(facts, "moves", "any ")?;
    let others = [
        ("cell costs; use 8 with smooth", facts.costs.is_some()),
        ("inflate; use 8 with smooth", options.inflate > 1.0 && options.inflate_cost > 0.0),
        ("a radius of half a cell or more; use 8 with smooth", options.has_wide_radius()),
        ("climbing", options.climbing != Climbing::IGNORED),
        ("step", !options.steps.is_empty()),
        ("corners", options.corners != Corners::Never),
        ("diagonal_cost", options.diagonal_cost != SQRT_2),
        ("turn_cost", options.turn_cost != 0.0),
        ("fewest_turns", options.fewest_turns),
        ("closest and max_cost together", options.closest && options.max_cost.is_finite()),
    ];
    refuse_beside("moves", "any ", &others)
}

pub(super) fn check_smooth(facts: &Facts, stencil: Stencil, options: &Options) -> Result<()> {
    check_lines(facts, "smooth", "")?;
    let cuts_too_near =
        options.has_wide_radius() && stencil == Stencil::Eight && options.corners != Corners::Never;
    let others = [
        ("leaps", stencil.is_leaps()),
        ("climbing", options.climbing != Climbing::IGNORED),
        ("turn_cost", options.turn_cost != 0.0),
        ("heading", options.heading.is_some()),
        ("a radius and cut corners together; use corners never", cuts_too_near),
    ];
    refuse_beside("smooth", "", &others)
}
