//! Random maps, ends and questions.

use std::f64::consts::SQRT_2;

use leewave::{Cell, Corners, Moves, TurnRule};
use leewave_oracle::{Map, Question, Rng, Shape, Terrain};

/// One input for a check.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub map: Map,
    pub question: Question,
    pub from: Vec<Cell>,
    pub to: Vec<Cell>,
    /// For whatever else the check draws.
    pub seed: u64,
}

/// The sides of a map.
#[derive(Clone, Copy)]
pub enum Size {
    Tiny,
    /// Around the sizes of tiles and words, one row and one column too.
    Awkward,
    /// Big enough for the engine to choose its method by the kind of map.
    Large,
    /// Longer than a scan, or than a narrow integer counts.
    Long,
}

impl Size {
    pub fn draw(self, rng: &mut Rng) -> (usize, usize) {
        let awkward = |rng: &mut Rng| rng.pick(&[2, 8, 16, 32, 56, 64, 128]) + rng.below(3) - 1;
        let (rows, cols) = match self {
            Self::Tiny => (rng.range(1..=12), rng.range(1..=20)),
            Self::Awkward if rng.chance(0.1) => (rng.range(1..=3), rng.range(1..=600)),
            Self::Awkward => (awkward(rng), awkward(rng)),
            Self::Large => (rng.range(130..=330), rng.range(130..=330)),
            Self::Long => {
                let (across, along) = rng.pick(&[(2, 70_000), (40, 2500), (150, 900), (420, 420)]);
                (rng.range(across / 2..=across), rng.range(along * 3 / 4..=along))
            }
        };
        if rng.chance(0.5) { (rows, cols) } else { (cols, rows) }
    }
}

impl Case {
    /// A plain map, one start, one goal and four moves.
    pub fn new(size: Size, rng: &mut Rng) -> Self {
        let (rows, cols) = size.draw(rng);
        let map = rng.pick(&Shape::ALL).map(rows, cols, rng);
        let (from, to) = (vec![rng.free_cell(&map)], vec![rng.free_cell(&map)]);
        Self { map, question: Question::default(), from, to, seed: rng.bits() }
    }

    pub fn eight_moves(mut self, rng: &mut Rng) -> Self {
        let any = 1.0 + rng.fraction();
        self.question.moves = Moves::Eight;
        self.question.corners = rng.pick(&[Corners::Never, Corners::One, Corners::Always]);
        self.question.diagonal_cost = rng.pick(&[SQRT_2, SQRT_2, SQRT_2, 1.0, 1.4, 1.5, 2.0, any]);
        self
    }

    pub fn any_moves(self, rng: &mut Rng) -> Self {
        if rng.chance(0.5) { self.eight_moves(rng) } else { self }
    }

    pub fn costs(self, rng: &mut Rng) -> Self {
        Self { map: rng.pick(&Terrain::ALL[1..]).cover(self.map, rng), ..self }
    }

    pub fn any_costs(self, rng: &mut Rng) -> Self {
        if rng.chance(0.5) { self.costs(rng) } else { self }
    }

    /// Costs whose sums pass 2⁵³, or the range of `f64`, within a few moves.
    pub fn overflowing_costs(mut self, rng: &mut Rng) -> Self {
        let (small, big) = rng.pick(&[(1.0, 2e15), (1.0, 2_f64.powi(52)), (0.5, 5e307)]);
        for cost in self.map.costs.iter_mut().filter(|cost| cost.is_finite()) {
            *cost = rng.pick(&[small, big, big]);
        }
        self
    }

    /// Up to a few hundred starts and goals, with walls and repeats among them.
    pub fn any_ends(mut self, rng: &mut Rng) -> Self {
        for ends in [&mut self.from, &mut self.to] {
            let count = rng.pick(&[0, 0, 0, 1, 1, 2, 3, 5, 9, 40, 300]);
            if count > 0 {
                *ends = (0..count).map(|_| rng.cell(&self.map)).collect();
            }
        }
        self
    }

    /// The shortest or the longest side of a cell.
    pub fn side(&self, rng: &mut Rng) -> f64 {
        if self.map.kind.spacing.is_some() { rng.pick(&self.map.sides()) } else { 1.0 }
    }

    pub fn any_width(mut self, rng: &mut Rng) -> Self {
        if rng.chance(0.25) {
            self.question.unit = rng.pick(&[2, 2, 2, 3, 4, 9]);
        }
        if rng.chance(0.25) {
            self.question.radius =
                rng.pick(&[0.5, 1.0, 1.0, 1.2, SQRT_2, 2.0, 2.3, 3.0, 5.0]) * self.map.sides()[0];
        }
        self
    }

    /// Sometimes a limit, most often one that some cell meets exactly.
    pub fn any_limit(mut self, rng: &mut Rng) -> Self {
        if rng.chance(0.35) {
            let field = leewave_oracle::Field::from(&self.map, &self.question, &self.from);
            let cell = if rng.chance(0.5) { self.to[0] } else { rng.free_cell(&self.map) };
            let exact = field.value(cell).unwrap_or(10.0);
            self.question.max_cost = exact * rng.pick(&[1.0, 1.0, 1.0, 0.0, 0.3, 0.999, 1.7]);
        }
        self
    }

    pub fn any_arrival(mut self, rng: &mut Rng) -> Self {
        self.question.within =
            rng.pick(&[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.5, 2.0, 5.0, 70.0]) * self.side(rng);
        self.question.closest = rng.chance(0.4);
        self
    }

    pub fn turns(mut self, rng: &mut Rng) -> Self {
        self.question.turn_cost = rng.pick(&[0.0, 0.0, 0.0, 0.1, 0.5, 1.0, 3.0, 1000.0]);
        self.question.fewest_turns = self.question.turn_cost == 0.0 || rng.chance(0.5);
        self.question.turn_rule = rng.pick(&[TurnRule::Each, TurnRule::Angle]);
        self
    }

    pub fn is_ambiguous(&self) -> bool {
        leewave_oracle::is_ambiguous(&self.map, &self.question, &self.from, &self.to)
    }

    /// Without the two options that can make a question ambiguous.
    pub fn plainer(mut self) -> Self {
        (self.question.within, self.question.fewest_turns) = (0.0, false);
        self.question.heading = self.question.heading.filter(|_| self.question.minds_turns());
        self
    }

    /// A case with one right answer. `extremes` tests the others by example.
    pub fn unambiguous(self) -> Self {
        if self.is_ambiguous() { self.plainer() } else { self }
    }

    /// The way back.
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// Any mix of the options that fields take.
    pub fn for_field(size: Size, rng: &mut Rng) -> Self {
        let case = Self::new(size, rng).any_moves(rng).any_costs(rng);
        case.any_ends(rng).any_width(rng).any_limit(rng)
    }

    /// Any mix of all options.
    pub fn for_path(size: Size, rng: &mut Rng) -> Self {
        let case = Self::for_field(size, rng).any_arrival(rng);
        if rng.chance(0.3) { case.turns(rng) } else { case }
    }
}
