//! The flags that say who walks, and how.

use std::str::FromStr;

use clap::{Arg, Args};
use leewave::{Corners, CostRule, Moves, Options};

use super::values::{amount, named, natural, number, numbers};
use crate::output::Output;
use crate::units::Units;

const SLOPES: &str = "Slopes, with --heights";

#[derive(Args)]
#[command(next_help_heading = "Moving")]
pub struct Walker {
    /// 4 straight, 8 with diagonals, knight, any (any angle); on layers 6, 18 or 26 [default: 4]
    #[arg(long, value_name = "KIND", value_parser = named::<Moves>(Moves::NAMES))]
    #[arg(hide_possible_values = true)]
    moves: Option<Moves>,

    /// Move only by these leaps: rows down, columns right, and a length if not 1 (repeatable)
    #[arg(long, value_name = "DR,DC[,LEN]", allow_hyphen_values = true, conflicts_with = "moves")]
    step: Vec<Leap>,

    /// May a diagonal cut a wall's corner? never (default), one (one side cell is free) or always
    #[arg(long, value_name = "RULE", value_parser = named::<Corners>(Corners::NAMES))]
    #[arg(hide_possible_values = true)]
    corners: Option<Corners>,

    /// What a diagonal costs, from 1 to 2 [default: the square root of 2]
    #[arg(long, value_name = "X", value_parser = number)]
    diagonal_cost: Option<f64>,

    /// A move pays for the cell that it enters (default), or for the mean of both, as in a GIS
    #[arg(long, value_name = "enter|mean", value_parser = named::<CostRule>(CostRule::NAMES))]
    #[arg(hide_possible_values = true)]
    cost_rule: Option<CostRule>,

    /// The walker covers N by N cells, is placed by its top-left one, and pays for the dearest
    #[arg(long, value_name = "N", value_parser = natural::<usize>)]
    unit: Option<usize>,

    /// Keep more than R away from every wall and from beyond the edge, centre to centre
    #[arg(long, value_name = "R", value_parser = amount)]
    radius: Option<f64>,

    /// Cells less than R from a wall cost more, the nearer the dearer
    #[arg(long, value_name = "R", value_parser = amount)]
    inflate: Option<f64>,

    /// At a distance d, --inflate adds W * (1 - d/R) [default: 4]
    #[arg(long, value_name = "W", value_parser = amount, requires = "inflate")]
    inflate_cost: Option<f64>,

    /// A move may rise at most X
    #[arg(long, value_name = "X", value_parser = amount, help_heading = SLOPES)]
    max_climb: Option<f64>,

    /// A move may fall at most X
    #[arg(long, value_name = "X", value_parser = amount, help_heading = SLOPES)]
    max_drop: Option<f64>,

    /// A move costs A more for each unit of height that it gains
    #[arg(long, value_name = "A", value_parser = amount, help_heading = SLOPES)]
    climb_cost: Option<f64>,

    /// A move costs B more for each unit of height that it loses
    #[arg(long, value_name = "B", value_parser = amount, help_heading = SLOPES)]
    drop_cost: Option<f64>,
}

impl Walker {
    /// `--moves` with the help for a command that has no lines.
    pub fn without_any_angle(moves: Arg) -> Arg {
        moves.help("4 straight, 8 with diagonals, or knight; on layers 6, 18 or 26 [default: 4]")
    }

    pub fn has_diagonals(&self) -> bool {
        matches!(self.moves, Some(Moves::Eight | Moves::Eighteen | Moves::TwentySix | Moves::Any))
    }

    pub fn is_any_angle(&self) -> bool {
        self.moves == Some(Moves::Any)
    }

    /// `usual` stands in for `--moves`. With neither, the grid has its own moves.
    pub fn options(&self, usual: Option<Moves>, units: Units, output: &mut Output) -> Options {
        let moves = self.moves.or(usual.filter(|_| self.step.is_empty()));
        let has_no_diagonals = matches!(moves, None | Some(Moves::Four | Moves::Six));
        if has_no_diagonals && (self.corners.is_some() || self.diagonal_cost.is_some()) {
            output.note("--corners and --diagonal-cost have no effect without --moves 8");
        }
        let inflate = self.inflate.map(|reach| units.length(reach));
        if inflate.is_some_and(|reach| reach > 0.0 && reach <= 1.0) {
            output.note("--inflate has no effect: no cell is that near to a wall's centre");
        }
        let options = (moves.into_iter().fold(Options::new(), Options::moves))
            .steps(self.step.iter().map(|leap| (leap.offset, leap.length)))
            .corners(self.corners.unwrap_or_default())
            .cost_rule(self.cost_rule.unwrap_or_default())
            .unit(self.unit.unwrap_or(1));
        let amounts: [(_, fn(_, _) -> _); _] = [
            (self.diagonal_cost, Options::diagonal_cost),
            (self.radius.map(|radius| units.length(radius)), Options::radius),
            (inflate, Options::inflate),
            (self.inflate_cost, Options::inflate_cost),
            (self.max_climb, Options::max_climb),
            (self.max_drop, Options::max_drop),
            (self.climb_cost, Options::climb_cost),
            (self.drop_cost, Options::drop_cost),
        ];
        amounts
            .into_iter()
            .fold(options, |options, (given, set)| given.into_iter().fold(options, set))
    }
}

#[derive(Clone, Copy)]
struct Leap {
    offset: (isize, isize),
    length: f64,
}

impl FromStr for Leap {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let leap = |down: f64, right: f64, length| {
            let is_whole = down.fract() == 0.0 && right.fract() == 0.0;
            is_whole.then_some(Self { offset: (down as isize, right as isize), length })
        };
        match numbers(text).as_deref() {
            Some(&[down, right]) => leap(down, right, 1.0),
            Some(&[down, right, length]) => leap(down, right, length),
            _ => None,
        }
        .ok_or("give whole rows down and columns right, and perhaps a length, such as -1,2,1.5")
    }
}
