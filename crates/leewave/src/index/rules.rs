//! What an index is tied to: one map and one set of movement rules.

use crate::error::IndexError;
use crate::grid::{Edges, Facts, Ground};
use crate::space::{Climbing, Flat, Space};
use crate::{Direction, Grid, Mention, Message, Movement, Moves, Options, Spacing, say};

/// Normalises movement rules: settings with no effect on this grid are reset to their defaults, so
/// that equivalent rules compare equal.
#[inline]
pub(super) fn of(grid: &Grid, movement: &Movement) -> Movement {
    const DEFAULT: &Movement = &Movement::DEFAULT;
    let mut rules = movement.clone();
    let moves = match rules.moves {
        Some(Moves::Eight) if !rules.step.is_empty() => Moves::Four,
        None if grid.hex().is_some() || grid.layers().is_some() => Moves::Six,
        moves => moves.unwrap_or_default(),
    };
    rules.moves = Some(moves);
    if !matches!(moves, Moves::Eight | Moves::Eighteen | Moves::TwentySix) {
        (rules.corners, rules.diagonal_cost) = (DEFAULT.corners, DEFAULT.diagonal_cost);
    }
    if rules.prices_kinds() {
        rules.kind_costs.get_or_insert_default();
    }
    if grid.in_cells(rules.radius) < 1.0 {
        rules.radius = DEFAULT.radius;
    }
    if !rules.inflates(grid) {
        (rules.inflate, rules.inflate_cost) = (DEFAULT.inflate, DEFAULT.inflate_cost);
        if !grid.has_costs() {
            rules.cost_rule = DEFAULT.cost_rule;
        }
    }
    rules
}

/// The rules that are in the unit of the grid's spacing.
fn lengths(rules: &mut Movement) -> [&mut f64; 4] {
    let Movement { radius, inflate, climb_cost, drop_cost, .. } = rules;
    [radius, inflate, climb_cost, drop_cost]
}

/// The rules as they are stored. Square cells are counted, so that a file serves at any scale.
pub(super) fn in_cells(grid: &Grid, rules: &Movement) -> Movement {
    let mut stored = rules.clone();
    if grid.uneven().is_none() {
        let [radius, inflate, climb_cost, drop_cost] = lengths(&mut stored);
        (*radius, *inflate) = (grid.in_cells(*radius), grid.in_cells(*inflate));
        (*climb_cost, *drop_cost) = (*climb_cost / grid.side(), *drop_cost / grid.side());
    }
    stored
}

/// The rules on this grid, from those that were stored.
pub(super) fn on_ground(grid: &Grid, stored: &Movement) -> Movement {
    let mut rules = stored.clone();
    lengths(&mut rules).into_iter().for_each(|it| *it = (*it * grid.side()).min(f64::MAX));
    of(grid, &rules)
}

/// Whether normalised rules differ by no more than the rounding of a change of unit.
pub(super) fn agree(grid: &Grid, built: &Movement, asked: &Movement) -> bool {
    let (mut built, mut asked) = (built.clone(), asked.clone());
    for (built, asked) in lengths(&mut built).into_iter().zip(lengths(&mut asked)) {
        if grid.side() != 1.0 && (*built - *asked).abs() <= 1e-14 * *built {
            *built = *asked;
        }
    }
    built == asked
}

/// Whether a hierarchy supports these rules: 4 or 8 moves, with no costs of the walker's own.
pub(super) fn are_plain(rules: &Movement) -> bool {
    let &Movement { moves, corners, diagonal_cost, unit, radius, .. } = rules;
    // What kinds cost is part of the map that an index sees.
    let rules = Movement { kind_costs: None, other_cost: None, ..rules.clone() };
    matches!(moves, Some(Moves::Four | Moves::Eight))
        && rules == Movement { moves, corners, diagonal_cost, unit, radius, ..Movement::DEFAULT }
}

/// The space of a plain map under rules that [`are_plain`].
#[inline]
pub(super) fn flat<'a>(space: &'a Space<'a>) -> Flat<'a> {
    Flat::plain(space).expect("a plain map and plain rules")
}

/// The rules in words, such as `moves 8, diagonal_cost 1.5`.
pub(super) fn describe(rules: &Movement) -> Message {
    let options = Options::from(rules.clone());
    let given = options.given().map(|it| Mention::new(it.name).with(it.get(&options)).into());
    given.reduce(|all, next: Message| say![all, ", ", next]).unwrap_or_default()
}

/// A hash of a map. A change to a single wall, cost or height always changes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint {
    pub rows: u32,
    pub cols: u32,
    pub walls: u64,
    /// The hash of the cell costs, the shape and the edges. It is 0 on a plain square grid.
    pub terrain: u64,
    /// 0 without heights.
    pub heights: u64,
    /// The bits of the side of square cells. It is not stored.
    pub side: u64,
}

impl Fingerprint {
    /// Destructures every fact, so that adding one fails to compile until it is handled here.
    pub fn of(grid: &Grid) -> Self {
        let Facts { shape, ground: _, costs, heights, edges } = grid.facts();
        // Rows are hashed independently, so that the CPU can overlap them.
        let row = |row| grid.bits().row(row).iter().copied().fold(0, mix);
        let named =
            |name: Option<&str>| name.map_or(0, |name| name.bytes().map(u64::from).fold(0, mix));
        let mut parts = vec![
            named(shape.hex.map(|hex| hex.name())),
            named(shape.wrap.map(|wrap| wrap.name())),
            shape.layers.map_or(0, |layers| layers.count as u64),
            costs.map_or(0, |_| of_numbers(grid.all_costs())),
            edges.iter().flat_map(|edges| edges.singles()).fold(0, |hash, (from, to, cost)| {
                [shape.index(from) as u64, shape.index(to) as u64, cost.to_bits()]
                    .into_iter()
                    .fold(hash, mix)
            }),
        ];
        parts.extend(Direction::ALL.map(|way| grid.edge_costs(way).map_or(0, of_numbers)));
        if let Some(Ground { spacing: Spacing { dz, dy, dx }, .. }) = grid.uneven() {
            parts.extend([dz.as_slice(), dy, dx].map(|sizes| of_numbers(sizes.iter().copied())));
        } else if grid.side() != 1.0 && edges.is_some_and(Edges::has_prices) {
            parts.push(grid.side().to_bits());
        }
        let is_plain = parts.iter().all(|&part| part == 0);
        Self {
            rows: grid.rows() as u32,
            cols: grid.cols() as u32,
            walls: (0..grid.rows()).map(row).fold(0, mix),
            terrain: if is_plain { 0 } else { parts.into_iter().fold(0, mix) },
            heights: heights.map_or(0, |heights| of_numbers(heights.values().iter().copied())),
            side: grid.side().to_bits(),
        }
    }

    /// Drops the heights if these rules ignore them. Slopes depend on the side too.
    #[inline]
    pub fn under(self, rules: &Movement) -> Self {
        let heights = match Climbing::of(rules) {
            None => 0,
            Some(Climbing { slope_cost: None, .. }) => self.heights,
            Some(_) => mix(self.heights, self.side),
        };
        Self { heights, ..self }
    }

    /// Fails unless `found`, the fingerprint of `grid`, equals this one.
    #[inline]
    pub fn verify(self, found: Self, grid: &Grid) -> Result<(), IndexError> {
        match found == self {
            true => Ok(()),
            false if self.terrain == 0 && grid.has_costs() => Err(IndexError::HasCosts),
            false => Err(IndexError::OtherMap),
        }
    }
}

fn of_numbers(numbers: impl Iterator<Item = f64>) -> u64 {
    numbers.map(f64::to_bits).fold(0, mix)
}

/// A bijection in each argument, so that changing one word always changes the hash.
fn mix(hash: u64, word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (hash ^ word).wrapping_add(1).wrapping_mul(ODD);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(ODD);
    mixed ^ mixed >> 32
}
