//! Ends that are given as marks or corners, and guesses at those that are missing.

use leewave::{Cell, Grid, Mention, say};

use crate::advice::Advice;
use crate::error::{Result, listing, quoted, refuse, setting};
use crate::format::Format;
use crate::map::{Map, Mark};
use crate::memory;
use crate::outline::Outline;
use crate::settings::Settings;

/// What people call the ends, the likeliest first. Case does not count.
const START_NAMES: [&str; 17] = [
    "s", "start", "player", "spawn", "hero", "entrance", "entry", "green", "a", "p", "@", "1", "2",
    "m", "i", "r", "^",
];
const GOAL_NAMES: [&str; 19] = [
    "e", "g", "f", "goal", "end", "exit", "finish", "target", "red", "b", "3", "9", "t", "d", "x",
    "z", "$", "*", ".",
];

/// A mark on more cells than this is terrain. The goal of a micromouse maze has four.
pub(crate) const MOST_MARKED: usize = 4;

fn rank(names: &[&str], name: &str) -> Option<usize> {
    let name = name.to_lowercase();
    names.iter().position(|&usual| name == usual || usual.len() > 3 && name.contains(usual))
}

pub(crate) fn is_goal_name(name: &str) -> bool {
    rank(&GOAL_NAMES, name).is_some()
}

/// A corner, or a cell as advice writes it. Neither is made floor.
fn place(grid: &Grid, name: &str) -> Option<Cell> {
    let (bottom, right) = (grid.rows() - 1, grid.cols() - 1);
    let (row, col) = match name.to_ascii_lowercase().as_str() {
        "top-left" => (0, 0),
        "top-right" => (0, right),
        "bottom-left" => (bottom, 0),
        "bottom-right" => (bottom, right),
        cell => cell.split_once(',').and_then(|(r, c)| Some((r.parse().ok()?, c.parse().ok()?)))?,
    };
    Some(Cell::new(row, col)).filter(|&cell| grid.contains(cell))
}

/// Makes the cells of the marks that the user named floor, and the map's ends where they are those.
pub(crate) fn settle(map: &mut Map, settings: &Settings) -> Result<()> {
    let from = open(map, setting("from"), &settings.start_marks)?;
    let to = open(map, setting("to"), &settings.goal_marks)?;
    open(map, setting("via"), &settings.stop_marks)?;
    if settings.names_ends() {
        (map.starts, map.goals) = map.ends_beside(&from, &to);
        map.ends_are_openings = false;
    }
    Ok(())
}

fn open(map: &mut Map, flag: Mention, names: &[String]) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for name in names {
        let before = cells.len();
        let marks = || map.marks.iter().filter(|mark| !mark.cells.is_empty());
        let is_word = name.chars().nth(1).is_some();
        let mark = (marks().find(|mark| mark.name == *name))
            .or_else(|| marks().find(|mark| is_word && mark.name.eq_ignore_ascii_case(name)));
        if let Some(mark) = mark {
            for &cell in &mark.cells {
                map.grid.set_wall(cell, false)?;
            }
            cells.try_reserve(mark.cells.len())?;
            cells.extend(&mark.cells);
        } else if let Some(cell) = place(&map.grid, name) {
            cells.push(cell);
        } else {
            let known = listing(marks().map(|mark| &mark.name));
            let known = if known.is_empty() { known } else { format!(" ({known})") };
            let cure = "give a cell as ROW,COL, a corner such as top-left, or a mark of the map";
            refuse!(say![
                flag,
                " names the mark ",
                quoted(name),
                ", which no cell bears; {cure}{known}"
            ]);
        }
        map.named.push(Mark {
            name: name.clone(),
            cells: memory::collect(cells[before..].iter().copied())?,
        });
    }
    Ok(cells)
}

/// Flags for the ends that are wanted and not marked: by rare marks, else by the gaps in the outer
/// wall, else by the first and the last free cell.
pub(crate) fn guess(map: &Map, settings: &Settings) -> Result<Option<Advice>> {
    let needs = [
        settings.wants_start && map.starts.is_empty(),
        settings.wants_goal && map.goals.is_empty(),
    ];
    if needs == [false; 2] {
        return Ok(None);
    }
    let is_end = |cell: &Cell| map.starts.contains(cell) || map.goals.contains(cell);
    let is_spare =
        |mark: &&Mark| !mark.cells.iter().all(is_end) && !settings.stop_marks.contains(&mark.name);
    let mut spare = Vec::from_iter(map.marks.iter().filter(is_spare));
    let is_few = spare.len() <= 3;
    let mut marks: [Option<&Mark>; 2] = [None; 2];
    for (end, names) in [(0, &START_NAMES[..]), (1, &GOAL_NAMES), (0, &[]), (1, &[])] {
        let ranks =
            spare.iter().zip(0..).filter_map(|(mark, at)| Some((rank(names, &mark.name)?, at)));
        let any = (names.is_empty() && is_few && !spare.is_empty()).then_some(0);
        if needs[end] && marks[end].is_none() {
            marks[end] = ranks.min().map(|(_, at)| at).or(any).map(|at| spare.remove(at));
        }
    }

    // Cells are no advice where `--world` may be reading points, or where they have a layer too.
    let (grid, writes_cells) = (&map.grid, map.world.is_none() && map.grid.layers().is_none());
    let corners = [Cell::new(0, 0), Cell::new(grid.rows() - 1, grid.cols() - 1)];
    let mut gaps = match (&map.doors, marks) {
        (_, [Some(mark), None] | [None, Some(mark)])
            if needs == [true; 2] && writes_cells && mark.cells.len() == 2 =>
        {
            marks = [None; 2];
            mark.cells.iter().map(|&cell| vec![cell]).collect()
        }
        (Some(doors), _) => doors.iter().map(|&door| vec![door]).collect(),
        (None, _) if writes_cells => Outline::of(grid)?.1,
        (None, _) => Vec::new(),
    };
    // Gaps say something only in a wall that is nearly whole.
    let is_open = gaps.iter().any(|gap| gap.len() > MOST_MARKED)
        || corners.iter().all(|corner| gaps.concat().contains(corner));
    let is_taken =
        |cell: &Cell| is_end(cell) || marks.iter().flatten().any(|mark| mark.cells.contains(cell));
    gaps.retain(|gap| !gap.iter().any(is_taken));
    if is_open || gaps.len() != (0..2).filter(|&end| needs[end] && marks[end].is_none()).count() {
        gaps.clear();
    }

    let (mut gaps, mut flags) = (gaps.into_iter(), Advice::default());
    let cells =
        (0..grid.rows() * grid.cols()).map(|at| Cell::new(at / grid.cols(), at % grid.cols()));
    let mut free = cells.filter(|cell| grid.is_free(*cell) && !is_taken(cell));
    for (end, flag, corner) in [(0, "from", "top-left"), (1, "to", "bottom-right")] {
        let outermost = if end == 0 { free.next() } else { free.next_back() };
        let more = match (marks[end], outermost) {
            _ if !needs[end] => continue,
            (Some(mark), _) => Advice::flag(flag, &mark.name),
            _ if gaps.len() > 0 => Advice::each(flag, gaps.next().unwrap_or_default()),
            // A picture's first free pixel lies in its margin.
            _ if map.format == Format::Image => return Ok(None),
            (_, Some(cell)) if cell == corners[end] => Advice::flag(flag, corner),
            (_, Some(cell)) if writes_cells => Advice::flag(flag, cell),
            _ => return Ok(None),
        };
        flags = flags.and(&more);
    }
    Ok(Some(flags))
}

/// Whether the map has ends or marks, and none of them has floor beside it.
pub(crate) fn are_walled_in(map: &Map) -> bool {
    let marked = map.marks.iter().flat_map(|mark| &mark.cells);
    let mut cells = map.starts.iter().chain(&map.goals).chain(marked).peekable();
    let is_walled_in = |&Cell { row, col }: &Cell| {
        let around = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        around.into_iter().all(|(row, col)| !map.grid.is_free(Cell::new(row, col)))
    };
    cells.peek().is_some() && cells.all(is_walled_in)
}
