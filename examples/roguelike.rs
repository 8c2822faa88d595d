//! An orc chases the hero while a kobold flees, and a door shuts on the way. One field serves
//! every monster that chases, and one more serves all that flee.
//!
//! Run it with `cargo run --example roguelike`.

use leewave::{Cell, Error, Field, Grid, Moves, Options, Searcher};

const DUNGEON: &str = "
    #########################
    #.......#.......#.......#
    #...............#.......#
    #.......#...............#
    ####.####.......#.......#
    #.......####.########.###
    #.......................#
    #########################";

const HERO: Cell = Cell::new(2, 2);
const DOOR: Cell = Cell::new(2, 8);

fn main() -> Result<(), Error> {
    play().map(drop)
}

/// Plays until the orc stands by the hero. Returns the turns taken and where the kobold is then.
fn play() -> Result<(usize, Cell), Error> {
    let mut grid: Grid = DUNGEON.parse()?;
    let mut searcher = Searcher::new();
    let walker = Options::new().moves(Moves::Eight).diagonal_cost(1.0);
    let (mut orc, mut kobold) = (Cell::new(1, 22), Cell::new(2, 5));

    // When the hero moves, a game computes these two again.
    let mut chase = searcher.field_to(&grid, HERO, &walker)?;
    let mut flee = searcher.flee(&grid, &chase, -1.2)?;

    let mut turn = 0;
    while chase.cost(&grid, orc)? > Some(1.0) {
        if turn == 8 {
            grid.set_wall(DOOR, true)?;
            searcher.repair(&grid, &mut chase)?;
            searcher.repair(&grid, &mut flee)?;
            println!("The door slams shut, and the orc turns to the south.");
        }
        if turn % 8 == 0 {
            draw(&grid, turn, orc, kobold);
        }
        orc = step_downhill(&grid, &chase, orc, kobold)?;
        kobold = step_downhill(&grid, &flee, kobold, orc)?;
        turn += 1;
    }
    draw(&grid, turn, orc, kobold);
    Ok((turn, kobold))
}

/// Takes any best step that the other monster does not block, or waits.
fn step_downhill(grid: &Grid, field: &Field, monster: Cell, other: Cell) -> Result<Cell, Error> {
    let steps = field.next_steps(grid, monster)?;
    Ok(steps.into_iter().find(|&step| step != other).unwrap_or(monster))
}

fn draw(grid: &Grid, turn: usize, orc: Cell, kobold: Cell) {
    let symbol = |cell| match cell {
        HERO => '@',
        _ if cell == orc => 'o',
        _ if cell == kobold => 'k',
        _ if grid.is_free(cell) => '.',
        DOOR => '+',
        _ => '#',
    };
    println!("Turn {turn}");
    for row in 0..grid.rows() {
        println!("{}", (0..grid.cols()).map(|col| symbol(Cell::new(row, col))).collect::<String>());
    }
}

#[test]
fn the_orc_arrives_and_the_kobold_gets_away() -> Result<(), Error> {
    let (turns, kobold) = play()?;
    assert!(turns > 19, "the shut door costs the orc time");
    assert!(kobold.col > DOOR.col, "the kobold is at {kobold}");
    Ok(())
}
