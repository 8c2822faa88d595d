//! Which options go with which kinds of grid and with each other. docs/grids.md has the table.

use super::{Climbing, Space, Stencil};
use crate::error::{Error, Result};
use crate::grid::derived::visibility::Point;
use crate::grid::{Edges, Facts, Shape};
use crate::{Corners, Grid, Mention, Message, Movement, Moves, Options, TurnRule, say};

#[cold]
fn refuse<T>(option: &'static str, problem: impl Into<Message>) -> Result<T> {
    Err(Error::bad_option(option, problem))
}

/// `value` is the option's value with a trailing space, or empty.
#[cold]
fn clash<T>(option: &'static str, value: &str, other: impl Into<Message>) -> Result<T> {
    refuse(option, say!["{value}does not combine with ", other])
}

const HEX: Mention = Mention::new("hex");

#[inline]
pub(super) fn stencil<'a>(shape: &Shape, movement: &'a Movement) -> Result<Stencil<'a>> {
    let layered = shape.layers.is_some();
    if !movement.step.is_empty() {
        return match movement.moves {
            _ if shape.hex.is_some() => clash("step", "", HEX),
            _ if layered => clash("step", "", "layers"),
            None | Some(Moves::Four | Moves::Eight) => Ok(Stencil::Leaps(&movement.step)),
            Some(moves) => {
                let moves = Mention::new("moves").with(moves);
                refuse("step", say!["replaces the moves, so leave out ", moves])
            }
        };
    }
    match (movement.moves, shape.hex) {
        (None | Some(Moves::Six), Some(hex)) => Ok(Stencil::Hex(hex)),
        (Some(moves), Some(_)) => clash("moves", &format!("{moves} "), say![HEX, ", which has 6"]),
        (None | Some(Moves::Six), None) if layered => Ok(Stencil::Voxels(6)),
        (Some(Moves::Eighteen), None) if layered => Ok(Stencil::Voxels(18)),
        (Some(Moves::TwentySix), None) if layered => Ok(Stencil::Voxels(26)),
        (None | Some(Moves::Four), None) => Ok(Stencil::Four),
        (Some(Moves::Eight), None) => Ok(Stencil::Eight),
        (Some(moves @ (Moves::Knight | Moves::Any | Moves::Continuous)), None) if layered => {
            clash("moves", &format!("{moves} "), "layers")
        }
        (Some(Moves::Continuous), None) => Ok(Stencil::Eight),
        (Some(Moves::Knight), None) => Ok(Stencil::KNIGHT),
        (Some(Moves::Any), None) => refuse("moves", "any applies to paths only"),
        (Some(Moves::Six), None) => {
            refuse("moves", say!["6 needs layers or ", HEX, "; use 4 or 8 here"])
        }
        (Some(moves), None) => refuse("moves", format!("{moves} needs layers; use 4 or 8 here")),
    }
}

/// Names the feature, if any, that makes a shape differ from the flat square grid.
#[inline]
fn unusual(shape: &Shape) -> Option<Message> {
    match shape {
        Shape { hex: Some(_), .. } => Some(HEX.into()),
        Shape { wrap: Some(_), .. } => Some(Mention::new("wrap").into()),
        _ => shape.layers.map(|_| "layers".into()),
    }
}

fn first_given(options: &Options, names: &[&str]) -> Option<&'static str> {
    options.given().map(|setting| setting.name).find(|name| names.contains(name))
}

const CLIMBING: [&str; 5] = ["max_climb", "max_drop", "climb_cost", "drop_cost", "slope_cost"];

const UNEVEN: &str = "cells that are not square on the ground";

/// Rejects options that the grid cannot support, before any floor or cost table is derived.
#[inline]
pub(super) fn check_walker(grid: &Grid, stencil: Stencil, options: &Options) -> Result<()> {
    let (facts, movement) = (grid.facts(), &options.movement);
    if movement.moves == Some(Moves::Continuous) {
        check_continuous(&facts, options)?;
    }
    if movement.unit > 1
        && let Some(kind) = unusual(facts.shape)
    {
        return clash("unit", "", say![kind, "; try ", Mention::new("radius")]);
    }
    if facts.edges.is_some_and(Edges::closes_any) && !movement.fits_one_cell(grid) {
        let (option, value) =
            if movement.unit > 1 { ("unit", "") } else { ("radius", "of half a cell or more ") };
        return clash(option, value, "closed edges, such as thin walls; draw those as cells");
    }
    if facts.heights.is_none() && Climbing::of(movement).is_some() {
        let option = first_given(options, &CLIMBING).unwrap_or_default();
        return refuse(option, say!["needs a grid with ", Mention::new("heights")]);
    }
    if options.query.turn_rule == TurnRule::Angle && options.query.turn_cost == 0.0 {
        return refuse("turn_rule", say!["angle needs ", Mention::new("turn_cost")]);
    }
    match stencil {
        Stencil::Voxels(7..) if movement.corners == Corners::One => {
            refuse("corners", "one has no meaning between voxels; use never or always")
        }
        Stencil::Voxels(7..) if movement.diagonal_cost != Movement::DEFAULT.diagonal_cost => {
            refuse("diagonal_cost", "does not apply to voxels, whose moves have their true lengths")
        }
        Stencil::Eight
            if grid.uneven().is_some()
                && movement.diagonal_cost != Movement::DEFAULT.diagonal_cost =>
        {
            clash("diagonal_cost", "", format!("{UNEVEN}, whose diagonals have their true lengths"))
        }
        Stencil::Leaps(_) if options.query.within > 0.0 => clash("within", "", "leaps"),
        _ => Ok(()),
    }
}

/// Rejects turn options unless every move has a direction.
#[inline]
pub(super) fn check_turns(space: &Space, Options { query, .. }: &Options) -> Result<()> {
    let option = if query.turn_cost != 0.0 { "turn_cost" } else { "fewest_turns" };
    if !query.counts_turns() {
        let [cost, fewest] = ["turn_cost", "fewest_turns"].map(Mention::new);
        query.heading.map_or(Ok(()), |_| refuse("heading", say!["needs ", cost, " or ", fewest]))
    } else if query.escape {
        clash(option, "", Mention::new("escape"))
    } else if space.stencil.is_leaps() {
        clash(option, "", "leaps")
    } else if space.has_links() {
        clash(option, "", "edges that are links, such as portals")
    } else if query.heading.is_some() && space.shape.hex.is_some() {
        clash("heading", "", HEX)
    } else if space.turns_by_angle()
        && space.metric.uneven.is_some()
        && space.has_diagonal_headings()
    {
        let each = Mention::new("turn_rule").with(TurnRule::Each);
        clash("turn_rule", "angle ", say!["diagonals on {UNEVEN}; use ", each])
    } else {
        Ok(())
    }
}

/// Rejects grids on which straight lines are undefined: they need flat squares and no edges.
#[inline]
pub(crate) fn check_lines(facts: &Facts, option: &'static str, value: &str) -> Result<()> {
    if let Some(kind) = unusual(facts.shape) {
        clash(option, value, kind)
    } else if facts.edges.is_some() {
        clash(option, value, "edges, such as thin walls")
    } else if facts.shape.rows.max(facts.shape.cols) > Point::MAX_SIDE {
        clash(option, value, "a side of over 2^29 cells")
    } else {
        Ok(())
    }
}

pub(super) fn check_any_angle(grid: &Grid, options: &Options) -> Result<()> {
    let facts = grid.facts();
    check_lines(&facts, "moves", "any ")?;
    let (Options { movement, query, .. }, named) = (options, Mention::new);
    let needs_moves =
        |other: Message| say![other, "; use 8 with ", named("smooth"), ", or continuous"];
    let others = ["step", "corners", "diagonal_cost", "turn_cost", "fewest_turns"];
    let other = if facts.costs.is_some() {
        needs_moves("cell costs".into())
    } else if grid.uneven().is_some() {
        needs_moves(UNEVEN.into())
    } else if movement.inflates(grid) {
        needs_moves(named("inflate").into())
    } else if movement.has_wide_radius(grid) {
        needs_moves(say![named("radius"), " of half a cell or more"])
    } else if Climbing::of(movement).is_some() {
        "climbing".into()
    } else if query.closest && query.max_cost.is_finite() {
        say![named("closest"), " and ", named("max_cost"), " together"]
    } else if let Some(other) = first_given(options, &others) {
        named(other).into()
    } else {
        return Ok(());
    };
    clash("moves", "any ", other)
}

/// A front's speed depends on its place alone, and not on its direction or its past.
fn check_continuous(facts: &Facts, options: &Options) -> Result<()> {
    check_lines(facts, "moves", "continuous ")?;
    let others = first_given(options, &["diagonal_cost", "turn_cost", "fewest_turns"]);
    let Some(other) = others.or_else(|| first_given(options, &CLIMBING)) else { return Ok(()) };
    clash("moves", "continuous ", say![Mention::new(other), "; use 8"])
}

pub(super) fn check_smooth(grid: &Grid, stencil: Stencil, options: &Options) -> Result<()> {
    check_lines(&grid.facts(), "smooth", "")?;
    let (movement, named) = (&options.movement, Mention::new);
    let cuts_corners = stencil == Stencil::Eight && movement.corners != Corners::Never;
    let other = if stencil.is_leaps() {
        "leaps".into()
    } else if Climbing::of(movement).is_some() {
        "climbing".into()
    } else if let Some(other) = first_given(options, &["turn_cost", "heading"]) {
        named(other).into()
    } else if movement.has_wide_radius(grid) && cuts_corners {
        say![named("radius"), " and cut corners together; use ", named("corners").with("never")]
    } else {
        return Ok(());
    };
    clash("smooth", "", other)
}
