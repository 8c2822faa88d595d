//! `leewave generate`

mod bitmap;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use leewave::forage::Board;
use leewave::generate::{self, Maze};
use leewave::{Cell, Grid};
use leewave_formats::write;

use crate::flags::values::{Size, whole};
use crate::flags::{CellLimit, seed_or_random};
use crate::output::Output;
use crate::output::files::extension;
use crate::problem::far_corners;

const EXAMPLES: &str = "\
Examples:
  leewave generate maze --size 21x41 | leewave path -
  leewave generate maze --size 1001x1001 --seed 3 --out maze.png
  leewave generate field --size 8x12 --walls 25 --seed 7 --out field.txt
  leewave generate forage --size 20x20 --fish 90 | leewave forage --trace

A field is the one that `leewave lee` makes from the same size, walls and seed.";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Sort {
    Field,
    Maze,
    Forage,
}

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// field (scattered walls), maze (one way between any two cells) or forage (a shark and fish)
    #[arg(value_name = "KIND", hide_possible_values = true)]
    sort: Sort,

    /// Rows and columns, such as 21x41; odd numbers suit a maze
    #[arg(long, value_name = "ROWSxCOLS", allow_hyphen_values = true)]
    size: Size,

    /// How many walls a field has [default: a quarter of the cells]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    walls: Option<usize>,

    /// How many fish a board has [default: a quarter of the cells]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    fish: Option<usize>,

    /// The same seed gives the same map everywhere [default: random]
    #[arg(long, value_name = "S", value_parser = whole::<u64>)]
    seed: Option<u64>,

    /// Write text to this file, or one pixel a cell to a .png or .pbm [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    limit: CellLimit,
}

enum Made {
    Map(Box<Grid>, Cell, Cell),
    Board(Board),
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    Png,
    Pbm,
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    ensure!(flags.walls.is_none() || flags.sort == Sort::Field, "--walls is for a field only");
    ensure!(
        flags.fish.is_none() || flags.sort == Sort::Forage,
        "--fish is for a forage board only"
    );
    let file = flags.out.as_deref().filter(|file| file.as_os_str() != "-");
    let form = match (file.map(extension).as_deref(), flags.sort) {
        (Some("png"), Sort::Field | Sort::Maze) => Form::Png,
        (Some("pbm"), Sort::Field | Sort::Maze) => Form::Pbm,
        (
            Some(kind @ ("png" | "pbm" | "pgm" | "jpg" | "jpeg" | "gif" | "bmp" | "svg" | "npy")),
            _,
        ) => {
            bail!(
                "--out cannot write this as .{kind}; use .txt, or .png or .pbm for a field or maze"
            )
        }
        _ => Form::Text,
    };
    let seed = seed_or_random(flags.seed);
    let made = output.stats.prepare.time(|| make(flags, seed))?;
    match file {
        Some(file) => output.save(file, |out| made.write(form, out))?,
        None => made.write(form, &mut output.stdout)?,
    }
    if flags.seed.is_none() {
        output.note(format_args!("--seed {seed} makes this one again"));
    }
    Ok(())
}

fn make(flags: &Flags, seed: u64) -> Result<Made> {
    let (Size { rows, cols }, quarter) = (flags.size, flags.limit.check(flags.size)? / 4);
    Ok(match flags.sort {
        Sort::Field => {
            let (start, goal) = far_corners(rows, cols);
            let walls = flags.walls.unwrap_or(quarter);
            Made::Map(generate::field(rows, cols, walls, &[start, goal], seed)?.into(), start, goal)
        }
        Sort::Maze => {
            let Maze { grid, start, goal, .. } = generate::maze(rows, cols, seed)?;
            Made::Map(grid.into(), start, goal)
        }
        Sort::Forage => {
            Made::Board(generate::board(rows, cols, flags.fish.unwrap_or(quarter), seed)?)
        }
    })
}

impl Made {
    fn write(&self, form: Form, out: impl Write) -> io::Result<()> {
        match (self, form) {
            (Self::Board(board), _) => write::board(out, board),
            (Self::Map(grid, start, goal), Form::Text) => {
                write::grid(out, grid, &[*start], &[*goal])
            }
            (Self::Map(grid, ..), Form::Png) => bitmap::write_png(out, grid),
            (Self::Map(grid, ..), Form::Pbm) => bitmap::write_pbm(out, grid),
        }
    }
}
