//! What a change of heading costs.

use super::{Space, Stencil};
use crate::{Direction, TurnRule};

/// Where each heading of a hexagon lies round it, in sixths.
const HEX_BEARINGS: [usize; 6] = [0, 3, 1, 4, 2, 5];

/// The angle in degrees between a cube's diagonal and its edge.
const CUBE_DIAGONAL: f64 = 54.735_610_317_245_346;

impl Space<'_> {
    #[inline]
    pub fn turns_by_angle(&self) -> bool {
        self.turn_rule == TurnRule::Angle
    }

    /// What it costs to follow a move of one heading by a move of another. Both must be the
    /// stencil's. Two turns in one place never cost less than the one that they add up to.
    pub fn turn_price(&self, from: usize, to: usize) -> f64 {
        match self.turn_rule {
            _ if from == to => 0.0,
            TurnRule::Each => self.turn_cost,
            TurnRule::Angle => self.angle_price(self.stencil.degrees(from, to)),
        }
    }

    /// The same for the first move, from the way that the walker faces.
    pub fn first_turn_price(&self, to: usize) -> f64 {
        let Some(facing) = self.heading else { return 0.0 };
        let (down, right) = facing.offset();
        match self.turn_rule {
            _ if self.stencil.faces(to, facing) => 0.0,
            TurnRule::Each => self.turn_cost,
            TurnRule::Angle => self.angle_price(degrees([0, down, right], self.stencil.offset(to))),
        }
    }

    #[inline]
    pub fn max_turn_price(&self) -> f64 {
        if self.turns_by_angle() { 2.0 * self.turn_cost } else { self.turn_cost }
    }

    /// Every turn costs a whole number of these parts of the turn cost, except among 26 moves.
    #[inline]
    pub fn turn_parts(&self) -> f64 {
        match self.stencil {
            _ if !self.turns_by_angle() => 1.0,
            Stencil::Hex(_) => 3.0,
            Stencil::Voxels(18) => 6.0,
            _ if self.has_diagonal_headings() => 2.0,
            _ => 1.0,
        }
    }

    /// Whether the walker may face along no axis.
    #[inline]
    pub(super) fn has_diagonal_headings(&self) -> bool {
        self.stencil.has_diagonals() || self.heading.is_some_and(Direction::is_diagonal)
    }

    /// It counts in parts, so that a price that is a whole number is exact.
    fn angle_price(&self, degrees: f64) -> f64 {
        let parts = self.turn_parts();
        self.turn_cost / parts * (degrees * parts / 90.0)
    }
}

impl Stencil<'_> {
    /// The angle between two headings.
    pub fn degrees(self, from: usize, to: usize) -> f64 {
        let Self::Hex(_) = self else { return degrees(self.offset(from), self.offset(to)) };
        let sixths = HEX_BEARINGS[from].abs_diff(HEX_BEARINGS[to]);
        60.0 * sixths.min(6 - sixths) as f64
    }

    fn offset(self, heading: usize) -> [isize; 3] {
        let step = self.all()[heading];
        [step.layers, step.down, step.right]
    }
}

/// The angle between the steps to two touching voxels. A table, unlike `acos`, is the same on every
/// platform.
fn degrees(one: [isize; 3], other: [isize; 3]) -> f64 {
    let dot = |a: [isize; 3], b: [isize; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let along = dot(one, other);
    // The squared cosine, in 36ths.
    let acute = match 36 * along * along / (dot(one, one) * dot(other, other)) {
        0 => 90.0,
        4 => 180.0 - 2.0 * CUBE_DIAGONAL,
        9 => 60.0,
        12 => CUBE_DIAGONAL,
        18 => 45.0,
        24 => 90.0 - CUBE_DIAGONAL,
        _ => 0.0,
    };
    if along < 0 { 180.0 - acute } else { acute }
}
