//! `leewave forage`

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use leewave::Cell;
use leewave::forage::{Board, Meal, Meals, START_SIZE};
use leewave_draw::{Hunt, Scene};
use serde::Serialize;

use crate::flags::values::natural;
use crate::flags::{CellLimit, Sizing, Source};
use crate::output::Output;
use crate::output::files::{Kind, OutFile};
use crate::output::json::{List, pair, write_object};
use crate::watch::{self, Watch};

const EXAMPLES: &str = "\
Examples:
  echo 3  0 0 1  0 0 0  0 9 0 | leewave forage
  leewave forage reef.txt --trace
  leewave forage reef.txt --watch --paused
  leewave generate forage --size 20x30 | leewave forage --out hunt.gif

A board is N and then N by N numbers, or ROWS COLS and then that many, or rows
with no header. 0 is empty, 9 is the shark, and any other is a fish's size.
The shark swims one cell a second, past fish up to its own size, to the nearest
smaller one (ties: topmost, then leftmost). It grows by one after as many meals
as its size. The answer is the time of its last meal (Baekjoon 16236).";

const KINDS: &[Kind] = &[Kind::Gif, Kind::Png, Kind::Svg];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// The board's file [default: stdin]
    board: Option<PathBuf>,

    /// The shark's size at the start
    #[arg(long, value_name = "N", default_value_t = START_SIZE, value_parser = natural::<u32>)]
    start_size: u32,

    /// Print a table of the meals, and the fish that tied for each, before the time
    #[arg(long)]
    trace: bool,

    /// Write the hunt as a film (.gif) or in one picture (.png, .svg) (repeatable)
    #[arg(short, long, value_name = "FILE", value_parser = OutFile::parser(KINDS))]
    out: Vec<OutFile>,

    /// Draw only the first board in a .png or .svg, to be solved by hand
    #[arg(long, requires = "out")]
    worksheet: bool,

    /// Play the hunt on the whole terminal, ring by ring
    #[arg(long, conflicts_with = "json")]
    watch: bool,

    /// Start --watch stopped, so that . steps through it
    #[arg(long, requires = "watch")]
    paused: bool,

    /// Print one JSON object: meals, time, size
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limit: CellLimit,

    #[command(flatten)]
    sizing: Sizing,
}

pub fn run(flags: &Flags, output: &mut Output) -> Result<()> {
    watch::check(flags.watch)?;
    let source = Source::new(flags.board.as_deref().unwrap_or(Path::new("-")), "board", output);
    let (board, notes) = output.stats.load.time(|| match source {
        Source::Stdin => flags.limit.reader().read_board(io::stdin().lock(), Source::STDIN),
        Source::File(file) => flags.limit.reader().open_board(file),
    })?;
    output.notes(notes);
    if flags.watch || !flags.out.is_empty() {
        show(&board, flags, output)?;
    }

    let mut meals = output.stats.prepare.time(|| board.meals(flags.start_size))?;
    let out = &mut output.stdout;
    output.stats.method = Some("forage");
    output.stats.search.time(|| {
        if flags.json {
            return write_json(meals, out);
        }
        if flags.trace {
            write_trace(&board, &mut meals, out)?;
        }
        meals.by_ref().for_each(drop);
        writeln!(out, "{}", meals.time())
    })?;
    Ok(())
}

fn show(board: &Board, flags: &Flags, output: &mut Output) -> Result<()> {
    let hunt = Hunt::new(board, flags.start_size)?;
    let film = Scene::hunt_with_rings(&hunt);
    for file in &flags.out {
        let scene = match file.kind {
            Kind::Gif => film,
            _ if flags.worksheet => film.at(0),
            _ => Scene::whole_hunt(&hunt),
        };
        output.draw(file, &flags.sizing.apply(scene))?;
    }
    if flags.watch {
        let verdict = Scene::whole_hunt(&hunt).score()?;
        Watch::open(output.screen, flags.paused)?.play(film, &verdict, None)?;
    }
    Ok(())
}

fn write_trace(board: &Board, meals: &mut Meals, out: &mut impl Write) -> io::Result<()> {
    let digits = |number: usize| number.to_string().len();
    let count = digits(board.numbers().len()).max(4);
    let (place, clock) = ((digits(board.rows()) + 1 + digits(board.cols())).max(4), count + 2);
    writeln!(
        out,
        "{:>count$}  {:>place$}  fish  {:>clock$}  {:>clock$}  size  ties",
        "meal", "cell", "steps", "time"
    )?;
    for (number, (meal, ties)) in (1_usize..).zip(meals.with_ties()) {
        let Meal { cell, steps, size, time, .. } = meal;
        let (fish, cell) = (board.fish(cell).unwrap_or(0), cell.to_string());
        write!(
            out,
            "{number:>count$}  {cell:>place$}  {fish:>4}  {steps:>clock$}  {time:>clock$}  {size:>4} "
        )?;
        ties.iter().try_for_each(|tie| write!(out, " {tie}"))?;
        writeln!(out)?;
    }
    Ok(())
}

/// The meals come first, so that none has to be kept.
fn write_json(meals: Meals, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Entry {
        cell: [usize; 2],
        steps: usize,
        size: u32,
        ties: Vec<[usize; 2]>,
    }
    let meals = RefCell::new(meals);
    let entry = |(Meal { cell, steps, size, .. }, ties): (Meal, Vec<Cell>)| Entry {
        cell: pair(cell),
        steps,
        size,
        ties: ties.into_iter().map(pair).collect(),
    };
    let next = || meals.borrow_mut().with_ties().next().map(entry);
    write_object(out, |json| {
        json.put("meals", List(|| std::iter::from_fn(next)))?;
        let meals = meals.borrow();
        json.put("time", meals.time())?.put("size", meals.size()).map(drop)
    })
}
