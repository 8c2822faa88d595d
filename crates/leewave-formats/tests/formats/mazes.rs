//! What a picture of a maze shows besides its walls: a margin, captions, ruled lines and tokens.

use leewave::Cell;
use leewave_formats::{Map, Reader};

use crate::{advice, refuses, says, sketch, steps};

const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];
const RED: [u8; 3] = [230, 30, 30];

/// A square picture, from the colour of each row and column.
fn paint(side: usize, colour: impl Fn(usize, usize) -> [u8; 3]) -> Vec<u8> {
    let pixels = (0..side * side).flat_map(|at| colour(at / side, at % side));
    format!("P6 {side} {side} 255\n").bytes().chain(pixels).collect()
}

fn ink(side: usize, is_wall: impl Fn(usize, usize) -> bool) -> Vec<u8> {
    paint(side, |row, col| if is_wall(row, col) { BLACK } else { WHITE })
}

fn length(map: &Map, from: (usize, usize), to: (usize, usize)) -> Option<usize> {
    let outcome = map.grid.path(Cell::new(from.0, from.1), Cell::new(to.0, to.1)).unwrap();
    outcome.found().map(|path| path.steps())
}

/// Rows and columns 10 to 50, with two gaps on the left, and a wall between them up to column 44.
fn hairpin(row: usize, col: usize) -> bool {
    let is_within =
        |range: std::ops::RangeInclusive<_>| range.contains(&row) && range.contains(&col);
    let is_gap = col < 12 && ((24..28).contains(&row) || (33..37).contains(&row));
    is_within(10..=50) && (!is_within(12..=48) && !is_gap || row == 30 && col <= 44)
}

const UPPER: (usize, usize) = (27, 10);
const LOWER: (usize, usize) = (33, 10);
/// Across to column 45, down, and back.
const THROUGH: usize = 35 + 6 + 35;

#[test]
fn the_margin_is_closed_unless_an_end_lies_in_it() {
    let picture = ink(61, hairpin);
    let read = |reader: Reader| reader.parse(&picture).unwrap();
    let mut map = read(Reader::new());
    assert_eq!((steps(&map), length(&map, UPPER, LOWER)), (Some(THROUGH), Some(THROUGH)));
    assert!(map.is_outside(Cell::new(0, 0)) && !map.is_outside(Cell::new(10, 10)));

    let open = read(Reader::new().outside(true));
    assert_eq!(length(&open, UPPER, LOWER), Some(8));
    map.open_outside().unwrap();
    let by_cell = read(Reader::new().marks([Cell::new(0, 0), Cell::new(20, 20)]));
    for map in [map, by_cell, read(Reader::new().start("top-left"))] {
        assert_eq!(sketch(&map.grid), sketch(&open.grid));
    }
    assert_eq!(steps(&read(Reader::new().wall("0"))), Some(THROUGH));
    refuses(&Reader::new().outside(true), "..\n", "--outside does not apply");
}

#[test]
fn ends_before_two_gaps_have_two_readings() {
    let (from, to) = ((27, 7), (33, 7));
    let reader = Reader::new().marks([from, to].map(|(row, col)| Cell::new(row, col)));
    let error = refuses(&reader, ink(61, hairpin), "before its gaps");
    assert_eq!(advice(&error), ["--inside", "--outside"]);
    let lengths = error.advice().iter().map(|advice| {
        length(&reader.clone().follow(advice).parse(&ink(61, hairpin)).unwrap(), from, to)
    });
    assert_eq!(Vec::from_iter(lengths), [Some(THROUGH + 6), Some(6)]);
}

#[test]
fn captions_and_rough_edges_leave_the_frame_as_it_is() {
    let caption = |row: usize, col: usize| (2..7).contains(&row) && col % 3 == 1;
    let bumps = |row: usize, col: usize| row == 51 && (10..50).contains(&col) && col % 5 < 2;
    let label = |row: usize, col: usize| row == 15 && (3..10).contains(&col);
    for extra in [&caption as &dyn Fn(usize, usize) -> bool, &bumps, &label] {
        let picture = ink(61, |row, col| hairpin(row, col) || extra(row, col));
        for reader in [Reader::new(), Reader::new().inside(true)] {
            let map = reader.parse(&picture).unwrap();
            assert_eq!(length(&map, UPPER, LOWER), Some(THROUGH));
        }
        assert_eq!(steps(&Reader::new().parse(&picture).unwrap()), Some(THROUGH));
    }
}

#[test]
fn a_frame_may_have_any_shape() {
    type Shape = fn(f64, f64) -> bool;
    let disc: Shape = |y, x| y.hypot(x) < 45.0;
    let diamond: Shape = |y, x| y.abs() + x.abs() < 48.0;
    let ell: Shape = |y, x| y.abs().max(x.abs()) < 45.0 && (y > -10.0 || x > -10.0);
    for shape in [disc, diamond, ell] {
        // The wall along the diagonal parts the inside, and each half has a gap near it.
        let holds = |row: usize, col: usize| shape(row as f64 - 50.0, col as f64 - 50.0);
        let picture = ink(101, |row, col| {
            let is_rim =
                (0..25).any(|at| !holds((row + at / 5).max(2) - 2, (col + at % 5).max(2) - 2));
            let is_gap = row + col < 100 && (8..16).contains(&row.abs_diff(col));
            holds(row, col) && (is_rim && !is_gap || row.abs_diff(col) < 2)
        });
        let read = |reader: Reader| reader.parse(&picture).unwrap();
        assert!(length(&read(Reader::new().outside(true)), (45, 55), (55, 45)).is_some());
        let map = read(Reader::new());
        assert_eq!((length(&map, (45, 55), (55, 45)), steps(&map)), (None, None));
        assert!(map.grid.is_free(Cell::new(45, 55)) && map.grid.is_free(Cell::new(55, 45)));
    }
}

#[test]
fn obstacles_are_no_frame() {
    let within = |at: usize, from, to| (from..to).contains(&at);
    let blocks = |row: usize, col: usize| within(row % 15, 4, 11) && within(col % 15, 4, 11);
    let cup =
        |row, col| within(row, 10, 50) && within(col, 10, 50) && !(row < 47 && within(col, 13, 47));
    let bars = |row, col| within(row, 10, 50) && (within(col, 15, 18) || within(col, 42, 45));
    let slit = |row, col| within(row, 10, 50) && within(col, 10, 50) && col != 30;
    for is_wall in [&blocks as &dyn Fn(usize, usize) -> bool, &cup, &bars, &slit] {
        let map = Reader::new().parse(&ink(60, is_wall)).unwrap();
        let floor = (0..3600).filter(|at| !is_wall(at / 60, at % 60)).count();
        assert_eq!(map.grid.free_count(), floor);
        says(map.ends(&[], &[]), "give --from");
    }
}

/// Tiles of 9 pixels, with lines of `ruled` colour between them.
fn tiles(ruled: [u8; 3]) -> Vec<u8> {
    let rows = ["..#..", "..#..", "#..#.", "...#.", "....."];
    paint(51, |row, col| match (row % 10, col % 10) {
        (0, _) | (_, 0) => ruled,
        _ if rows[row / 10].as_bytes()[col / 10] == b'#' => BLACK,
        _ => WHITE,
    })
}

#[test]
fn ruled_lines_are_no_way_through_a_wall() {
    let across =
        |reader: &Reader, ruled| length(&reader.parse(&tiles(ruled)).unwrap(), (5, 5), (5, 45));
    let (round, straight) = (Some(40 + 2 * 35), Some(40 + 2 * 5));
    for ruled in [[200; 3], [240; 3], [170, 210, 255]] {
        assert_eq!(across(&Reader::new(), ruled), round);
        assert_eq!(across(&Reader::new().threshold(128), ruled), straight);
    }
    let error = refuses(&Reader::new(), tiles(WHITE), "thin light lines");
    assert_eq!(advice(&error), ["--wall lines", "--free lines"]);
    let lengths = error.advice().iter().map(|advice| across(&Reader::new().follow(advice), WHITE));
    assert_eq!(Vec::from_iter(lengths), [round, straight]);
}

#[test]
fn a_token_is_refused_where_it_can_change_the_answer() {
    let with_token = |walls, is_token: fn(usize, usize) -> bool| {
        paint(61, |row, col| match () {
            () if hairpin(row, col) => walls,
            () if is_token(row, col) => RED,
            () => WHITE,
        })
    };
    for walls in [BLACK, [0, 0, 160]] {
        let blocked = with_token(walls, |row, col| row == 30 && (45..49).contains(&col));
        let error = refuses(&Reader::new(), &blocked, "colour at 30,45");
        assert_eq!(advice(&error), ["--free colour", "--wall colour"]);
        let follow = |advice| steps(&Reader::new().follow(advice).parse(&blocked).unwrap());
        assert_eq!(Vec::from_iter(error.advice().iter().map(follow)), [Some(THROUGH), None]);
        let map = Reader::new().defer_doubts(true).parse(&blocked).unwrap();
        says(map.confirm(&map.starts, &map.goals), "--free colour");

        let aside = with_token(walls, |row, col| (row, col) == (15, 15));
        let map = Reader::new().defer_doubts(true).parse(&aside).unwrap();
        map.confirm(&map.starts, &map.goals).unwrap();
        says(map.confirm(&[], &[]), "--free colour");
        let in_margin = with_token(walls, |row, col| row < 3 && col < 3);
        assert_eq!(steps(&Reader::new().parse(&in_margin).unwrap()), Some(THROUGH));
    }
}

#[test]
fn a_faint_drawing_asks_for_a_threshold() {
    for (walls, floor) in [([180; 3], WHITE), (BLACK, [100; 3])] {
        let picture = paint(61, |row, col| if hairpin(row, col) { walls } else { floor });
        let error = refuses(&Reader::new(), &picture, "give --threshold");
        let map = Reader::new().follow(&error.advice()[0]).parse(&picture).unwrap();
        assert_eq!(steps(&map), Some(THROUGH));
    }
}

#[test]
fn noise_is_no_frame() {
    let mut state = 1_u64;
    let mut next = |below: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 33) % below) as usize
    };
    let mut closed = Vec::new();
    for _ in 0..300 {
        let (cells, scale, margin, density) = (4 + next(20), 1 + next(3), next(3), 10 + next(26));
        let walls = Vec::from_iter((0..cells * cells).map(|_| next(100) < density));
        let place = |at: usize| Some(at.checked_sub(margin)? / scale).filter(|&at| at < cells);
        let is_wall =
            |row, col| place(row).zip(place(col)).is_some_and(|(r, c)| walls[r * cells + c]);
        let map = Reader::new().parse(&ink(cells * scale + 2 * margin, is_wall)).unwrap();
        closed.extend(map.with_outside().unwrap().map(|_| (cells, scale, density)));
    }
    assert_eq!(closed, []);
}
