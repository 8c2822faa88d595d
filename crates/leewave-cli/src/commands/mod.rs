//! The subcommands, one a file.

mod agents;
mod batch;
mod completions;
mod field;
mod forage;
mod generate;
mod index;
mod info;
mod lee;
mod man;
mod matrix;
mod path;
mod route;

use anstyle::AnsiColor;
use anyhow::Result;
use clap::builder::Styles;
use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use crate::flags::in_steps;
use crate::output::Output;

const STYLES: Styles = Styles::styled()
    .header(AnsiColor::Green.on_default().bold())
    .usage(AnsiColor::Green.on_default().bold())
    .literal(AnsiColor::Cyan.on_default().bold())
    .placeholder(AnsiColor::Cyan.on_default());

const GUIDE: &str = "\
Examples:
  leewave generate maze --size 21x41 | leewave path -
  leewave path maze.png --out solved.png
  leewave path level.txt --from 0,0 --to 9,30 --moves 8
  leewave path office.yaml --world --from 1,1 --to 8,5 --radius 0.3
  leewave lee --size 12x20 --walls 40 --watch

In a text map, # is a wall, . is floor, S is the start and E is the goal.
A cell is ROW,COL, counted from 0,0 at the top left.
Exit code: 0 answered, 1 no path or a failed check, 2 bad input.
Each command has its own examples: leewave path --help";

/// Exact shortest paths and distance fields on grids
#[derive(Parser)]
#[command(name = "leewave", bin_name = "leewave", version, styles = STYLES, after_help = GUIDE)]
#[command(max_term_width = 110)]
#[command(mut_subcommands = |command: clap::Command| command.allow_negative_numbers(true))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Draw with ASCII characters only
    #[arg(long, global = true, display_order = 901)]
    pub ascii: bool,

    /// Use colour: auto (on a terminal, unless NO_COLOR is set), always or never
    #[arg(long, global = true, display_order = 902, value_name = "WHEN", default_value = "auto")]
    #[arg(hide_possible_values = true, hide_default_value = true)]
    pub color: Color,

    /// End stderr with a line of JSON: timings, method and SIMD level
    #[arg(long, global = true, display_order = 903)]
    pub stats: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Color {
    Auto,
    Always,
    Never,
}

impl From<Color> for anstream::ColorChoice {
    fn from(color: Color) -> Self {
        match color {
            Color::Auto => Self::Auto,
            Color::Always => Self::Always,
            Color::Never => Self::Never,
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the shortest path, and draw it
    Path(path::Flags),
    /// Find the cost to or from every cell, and draw it as a heat map
    Field(field::Flags),
    /// Answer a file of queries on all cores
    Batch(batch::Flags),
    /// Find the cost from every start to every goal
    Matrix(matrix::Flags),
    /// Plan paths for many agents, so that none collide
    #[command(mut_args = in_steps)]
    Agents(agents::Flags),
    /// Lay wires for many nets, so that none touch
    Route(route::Flags),
    /// Prepare a map for very many queries
    Index(index::Flags),
    /// Show how a map file is understood
    Info(info::Flags),
    /// Show Lee's wave, label by label, on a random field or a map
    #[command(mut_args = in_steps)]
    Lee(lee::Flags),
    /// Run the growing shark, which always eats the nearest smaller fish
    Forage(forage::Flags),
    /// Make a random field, maze or forage board
    Generate(generate::Flags),
    /// Print a completion script for a shell
    Completions(completions::Flags),
    /// Print the manual page
    #[command(after_help = man::EXAMPLES)]
    Man,
}

impl Command {
    pub fn run(&self, output: &mut Output) -> Result<()> {
        match self {
            Self::Path(flags) => path::run(flags, output),
            Self::Field(flags) => field::run(flags, output),
            Self::Batch(flags) => batch::run(flags, output),
            Self::Matrix(flags) => matrix::run(flags, output),
            Self::Agents(flags) => agents::run(flags, output),
            Self::Route(flags) => route::run(flags, output),
            Self::Index(flags) => index::run(flags, output),
            Self::Info(flags) => info::run(flags, output),
            Self::Lee(flags) => lee::run(flags, output),
            Self::Forage(flags) => forage::run(flags, output),
            Self::Generate(flags) => generate::run(flags, output),
            Self::Completions(flags) => completions::run(flags, Cli::command(), output),
            Self::Man => man::run(Cli::command(), output),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_in_the_help_is_accepted() {
        let cli = Cli::command();
        let helps = cli.get_subcommands().chain([&cli]).map(|command| {
            command.get_after_help().expect("every command has examples").to_string()
        });
        for help in helps {
            let lines = help.lines().filter(|line| line.starts_with("  "));
            let calls: Vec<_> = (lines.flat_map(|line| line.split(['|', '>', '<'])))
                .filter(|call| call.trim().starts_with("leewave "))
                .collect();
            assert!(!calls.is_empty(), "{help}");
            for call in calls {
                if let Err(error) = Cli::try_parse_from(call.split_whitespace()) {
                    panic!("{call}: {error}");
                }
            }
        }
    }
}
