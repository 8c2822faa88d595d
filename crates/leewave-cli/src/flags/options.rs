//! The engine's options as flags, made from its table of settings.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use leewave::{Kind, Mention, Moves, Options, Scope, Setting, Step, Value};
use leewave_formats::{Reader, as_flag};

use super::ground::Lengths;
use super::place::{self, Place};
use super::values::{amount, moves_but, natural, number, numbers};
use crate::output::Output;
use crate::units::Units;

pub const ASKING: &str = "Asking";

/// The flags of every option up to a [`Scope`].
pub struct OptionFlags<const SCOPE: u8>(ArgMatches);

pub type MovementFlags = OptionFlags<{ Scope::Movement as u8 }>;
pub type FieldFlags = OptionFlags<{ Scope::Field as u8 }>;
pub type BatchFlags = OptionFlags<{ Scope::Batch as u8 }>;
pub type PathFlags = OptionFlags<{ Scope::Path as u8 }>;

fn settings(scope: u8) -> impl Iterator<Item = &'static Setting> {
    // The command asks about one walker, and `--cost` prices the map for it as it is read.
    // `--via` may name marks, so it is read with the map too.
    let is_flag = |setting: &&Setting| !matches!(setting.name, "kind_costs" | "other_cost" | "via");
    Setting::ALL.iter().filter(is_flag).filter(move |setting| setting.scope as u8 <= scope)
}

fn flag(setting: &Setting, widest: u8) -> Arg {
    let &Setting { name, scope, kind, placeholder, help, .. } = setting;
    let heading = if scope == Scope::Movement { "Moving" } else { ASKING };
    let arg = Arg::new(name).long(name.replace('_', "-")).help(help).help_heading(heading);
    let valued = || arg.clone().value_name(placeholder);
    let repeated = || {
        let help = format!("{help} (repeatable)");
        valued().action(ArgAction::Append).allow_hyphen_values(true).help(help)
    };
    let arg = match kind {
        Kind::Switch => arg.clone().action(ArgAction::SetTrue),
        Kind::Number { least: 0.0, .. } => valued().value_parser(amount),
        Kind::Number { .. } => valued().value_parser(number),
        Kind::Count { .. } => {
            valued().value_parser(|text: &str| natural::<u32>(text).map(f64::from))
        }
        Kind::Name(names) => {
            valued().value_parser(PossibleValuesParser::new(names)).hide_possible_values(true)
        }
        Kind::Leaps => repeated().value_parser(leap),
        Kind::Slopes | Kind::KindCosts => valued(),
        Kind::Cells => repeated().value_parser(str::parse::<Place>),
    };
    match name {
        // Indexes and agents take neither kind of line, and fields only one.
        "moves" if widest == Scope::Movement as u8 => arg
            .help(help.replace(", any (any angle), continuous (approximate)", ""))
            .value_parser(moves_but(&[Moves::Any, Moves::Continuous])),
        "moves" if widest == Scope::Field as u8 => {
            arg.help(help.replace(", any (any angle)", "")).value_parser(moves_but(&[Moves::Any]))
        }
        "step" => arg.conflicts_with("moves"),
        "inflate_cost" => arg.requires("inflate"),
        "best_order" => arg.requires("via"),
        _ => arg,
    }
}

fn leap(text: &str) -> Result<Step, &'static str> {
    let leap = |down: f64, right: f64, length| {
        let is_whole = down.fract() == 0.0 && right.fract() == 0.0;
        is_whole.then(|| ((down as isize, right as isize), length).into())
    };
    match numbers(text).as_deref() {
        Some(&[down, right]) => leap(down, right, 1.0),
        Some(&[down, right, length]) => leap(down, right, length),
        _ => None,
    }
    .ok_or("give whole rows down and columns right, and perhaps a length, such as -1,2,1.5")
}

impl<const SCOPE: u8> Args for OptionFlags<SCOPE> {
    fn augment_args(command: Command) -> Command {
        command.args(settings(SCOPE).map(|setting| flag(setting, SCOPE)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const SCOPE: u8> FromArgMatches for OptionFlags<SCOPE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}

impl<const SCOPE: u8> OptionFlags<SCOPE> {
    pub fn lengths(&self) -> Lengths {
        if self.0.contains_id("slope_cost") { Lengths::ForSlopes } else { Lengths::AsFlagged }
    }

    /// `usual` stands in for `--moves`. With neither, the grid has its own moves.
    pub fn options(
        &self,
        usual: Option<Moves>,
        units: Units,
        output: &mut Output,
    ) -> Result<Options> {
        let mut options = Options::new();
        settings(SCOPE)
            .try_for_each(|setting| apply(setting, &self.0, units, &mut options, output))?;
        let movement = &mut options.movement;
        movement.moves = movement.moves.or(usual.filter(|_| movement.step.is_empty()));
        if matches!(movement.moves, None | Some(Moves::Four | Moves::Six))
            && ["corners", "diagonal_cost"].iter().any(|name| self.0.contains_id(name))
        {
            output.note("--corners and --diagonal-cost have no effect without --moves 8");
        }
        if movement.inflate > 0.0 && movement.inflate <= units.measure.least_side {
            output.note("--inflate has no effect: no cell is that near to a wall's centre");
        }
        Ok(options)
    }
}

fn apply(
    setting: &Setting,
    given: &ArgMatches,
    units: Units,
    options: &mut Options,
    output: &mut Output,
) -> Result<()> {
    let name = setting.name;
    if !given.contains_id(name) {
        return Ok(());
    }
    let flag = as_flag(&Mention::new(name));
    let number = || given.get_one(name).copied().unwrap_or_default();
    let text = || given.get_one(name).map_or("", String::as_str);
    let (leaps, cells, slopes): (Vec<Step>, _, _);
    let value = match setting.kind {
        Kind::Switch => Value::Switch(given.get_flag(name)),
        Kind::Number { .. } => Value::Number(number()),
        Kind::Count { .. } => Value::Count(number() as usize),
        Kind::Name(_) | Kind::KindCosts => Value::Name(text()),
        Kind::Slopes if text().eq_ignore_ascii_case("tobler") => Value::Name("tobler"),
        Kind::Slopes => {
            let file = text();
            ensure!(
                Path::new(file).exists(),
                "{flag} is tobler or a CSV of slope,factor, but there is no file {file}"
            );
            output.inputs.push(file.into());
            slopes = Reader::new().read_slopes(file).context(flag)?;
            Value::Slopes(&slopes)
        }
        Kind::Leaps => {
            leaps = given.get_many(name).into_iter().flatten().copied().collect();
            Value::Leaps(&leaps)
        }
        Kind::Cells => {
            let places: Vec<Place> = given.get_many(name).into_iter().flatten().copied().collect();
            cells = place::cells(&flag, &places, units)?;
            Value::Cells(&cells)
        }
    };
    Ok(setting.set(options, value)?)
}
