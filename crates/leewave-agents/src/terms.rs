//! Refuses, by name, what makes no sense for many agents.

use leewave::{Cell, Direction, Error, Grid, Moves, Options};

const ONE_STEP: &str = "since every move of an agent takes one step";

/// The options under which the engine counts steps, as a plan does.
pub(crate) fn in_steps(grid: &Grid, options: &Options) -> Result<Options, Error> {
    if grid.spacing().is_some() {
        return refuse("spacing", format!("does not combine with agents, {ONE_STEP}; make it 1,1"));
    }
    if options.movement.is_approximate() {
        return refuse(
            "moves",
            format!("continuous does not combine with agents, {ONE_STEP}; use 8"),
        );
    }
    if options.movement.unit != 1 {
        return refuse(
            "unit",
            "does not combine with agents, which are round; give a radius".into(),
        );
    }
    let costs = options.movement.kind_costs.iter().flatten().map(|row| row.1);
    if costs.chain(options.movement.other_cost).any(is_priced) {
        return refuse("kind_costs", format!("must all be 1 or infinity, {ONE_STEP}"));
    }
    check_prices(grid)?;
    for name in options.given().map(|setting| setting.name) {
        match name {
            "moves" | "step" | "corners" | "cost_rule" | "radius" | "inflate_cost" => {}
            "max_climb" | "max_drop" | "kind_costs" | "other_cost" => {}
            "diagonal_cost" if options.movement.diagonal_cost == 1.0 => {}
            "climb_cost" | "drop_cost" | "slope_cost" | "inflate" | "turn_cost"
            | "diagonal_cost" => {
                return refuse(name, format!("does not combine with agents, {ONE_STEP}"));
            }
            _ => return refuse(name, "does not combine with agents; leave it out".into()),
        }
    }
    let is_eight_way = options.movement.moves == Some(Moves::Eight);
    let usual = Options::new().movement.diagonal_cost;
    Ok(options.clone().diagonal_cost(if is_eight_way { 1.0 } else { usual }))
}

/// For a walker that has passed [`in_steps`], and still has a move that does not cost 1. That is
/// a voxel's diagonal, which is a step like any other, or a leap that was given a length.
pub(crate) fn check_lengths(grid: &Grid) -> Result<(), Error> {
    match grid.layers() {
        Some(_) => Ok(()),
        None => refuse("step", format!("must have the length 1, {ONE_STEP}")),
    }
}

pub(crate) fn check_one_cell(grid: &Grid, options: &Options) -> Result<(), Error> {
    let problem = "does not combine with a crowd, whose agents cover one cell each";
    match options.movement.fits_one_cell(grid) {
        true => Ok(()),
        false if options.movement.unit != 1 => refuse("unit", problem.into()),
        false => refuse("radius", format!("of half a cell or more {problem} and would overlap")),
    }
}

fn is_priced(cost: f64) -> bool {
    cost.is_finite() && cost != 1.0
}

fn check_prices(grid: &Grid) -> Result<(), Error> {
    let cell = |index: usize| Cell::new(index / grid.cols(), index % grid.cols());
    let mut cells = (0..grid.rows() * grid.cols()).map(cell);
    if grid.has_costs() && cells.any(|cell| grid.cost(cell).is_some_and(is_priced)) {
        let cure = "give a map of only walls and floor";
        return refuse("costs", format!("of cells cannot be used, {ONE_STEP}; {cure}"));
    }
    let only_open_or_closed = || format!("must cost 1 or infinity, {ONE_STEP}");
    if grid.edges().any(|(.., cost)| is_priced(cost)) {
        return refuse("edges", only_open_or_closed());
    }
    let tables = Direction::ALL.into_iter().filter_map(|direction| grid.edge_costs(direction));
    let mut costs = tables.flat_map(Iterator::enumerate);
    if costs.any(|(index, cost)| is_priced(cost) && grid.is_free(cell(index))) {
        return refuse("edge_cost", only_open_or_closed());
    }
    Ok(())
}

fn refuse<T>(option: &'static str, problem: String) -> Result<T, Error> {
    Err(Error::BadOption { option, problem: problem.into() })
}
