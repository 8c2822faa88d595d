//! What holds for every picture. The command's tests keep snapshots of their looks.

use std::io;

use leewave::{Cell, Grid, Lee};
use leewave_draw::{Colors, Error, Hunt, Scene, Terminal, Text};

const BOARDS: [(usize, usize); 7] =
    [(1, 2), (2, 1), (3, 5), (1, 3000), (3000, 1), (41, 79), (257, 130)];

fn terminals() -> impl Iterator<Item = (Terminal, (usize, usize))> {
    [(1, 1), (2, 3), (7, 2), (80, 21), (200, 61)].into_iter().flat_map(|(width, height)| {
        let plain = Terminal::new(width, height);
        [plain, plain.ascii(true), plain.colors(Colors::Indexed), plain.enlarge(true)]
            .map(|terminal| (terminal, (width, height)))
    })
}

fn find(text: &Text, symbol: char) -> Option<(usize, usize)> {
    text.lines().enumerate().find_map(|(line, glyphs)| {
        glyphs.iter().position(|glyph| glyph.symbol == symbol).map(|column| (line, column))
    })
}

#[test]
fn every_view_fits_its_terminal_and_knows_where_its_cells_are() {
    for (rows, cols) in BOARDS {
        let grid = Grid::new(rows, cols).unwrap();
        let start = Cell::new(rows - 1, cols - 1);
        let lee = Lee::new(&grid, start, Cell::new(0, 0), &leewave::Options::new()).unwrap();
        let scene = Scene::lee(&grid, &lee);
        for (terminal, (width, height)) in terminals() {
            let whole = scene.view(&terminal);
            assert_eq!(whole.corners(), (Cell::new(0, 0), start));
            for steps in 0..=whole.zoom_left() {
                let view = whole.clone().zoom(steps).around(start);
                let text = scene.text_in(&view).unwrap();
                assert!(text.lines().len() <= height, "{view:?}");
                assert!(text.lines().all(|line| line.len() <= width), "{view:?}");
                if let Some((line, column)) = find(&text, 'S') {
                    let cell = view.cell_at(line, column).unwrap();
                    let (down, right) = (start.row - cell.row, start.col - cell.col);
                    assert!(down < 2 * view.scale() && right < view.scale(), "{view:?}");
                } else {
                    assert!(find(&text, 'E').is_some(), "only the goal may hide the start");
                }
            }
        }
    }
}

#[test]
fn a_thin_wall_survives_scaling() {
    let grid = Grid::from_fn(1000, 1000, |cell| cell.col == 613).unwrap();
    let text = Scene::new(&grid).text(&Terminal::new(50, 25)).unwrap().to_string();
    assert!(text.lines().all(|line| line.trim().chars().count() == 1), "{text}");
}

#[test]
fn a_huge_board_gives_a_bounded_picture() {
    let mut png = Vec::new();
    Scene::new(&Grid::new(3, 100_000).unwrap()).write_png(&mut png).unwrap();
    let reader = png::Decoder::new(io::Cursor::new(png)).read_info().unwrap();
    assert_eq!(reader.info().size(), (4000, 1));
}

#[test]
fn parts_that_do_not_belong_together_are_refused() {
    let (small, large) = (Grid::new(2, 2).unwrap(), Grid::new(5, 5).unwrap());
    let field = large.field(Cell::new(0, 0)).unwrap();
    let path = large.path(Cell::new(0, 0), Cell::new(4, 4)).unwrap().found().unwrap();
    let plain = Scene::new(&small);
    for scene in [Scene::field(&small, &field), plain.path(&path), plain.over(&[0; 5])] {
        assert!(matches!(scene.write_png(io::sink()), Err(Error::Engine(_))));
    }
}

#[test]
fn a_failing_writer_is_reported() {
    let grid = Grid::from_fn(60, 60, |cell| cell.row * cell.col % 7 == 1).unwrap();
    let (scene, mut room) = (Scene::new(&grid), [0; 300]);
    for written in [
        scene.write_png(&mut room[..]),
        scene.write_svg(&mut room[..]),
        scene.write_gif(&mut room[..]),
    ] {
        assert!(matches!(written, Err(Error::Io(_))), "{written:?}");
    }
}

#[test]
fn the_film_of_a_hunt_names_the_engine_s_ties() {
    for seed in 0..20 {
        let board = leewave::generate::board(5, 6, 12 + seed as usize % 9, seed).unwrap();
        let hunt = Hunt::new(&board, 3).unwrap();
        let film = Scene::hunt_with_rings(&hunt);
        let choices = (1..film.moments()).map(|at| film.at(at)).filter(|scene| scene.dwell() == 7);
        let told: Vec<_> = choices.map(|scene| scene.caption().unwrap()).collect();
        let mut meals = board.meals(3).unwrap();
        assert_eq!(told.len(), board.meals(3).unwrap().count());
        for (caption, (meal, ties)) in told.iter().zip(meals.with_ties()) {
            let count =
                if ties.len() > 1 { format!("{} fish tie", ties.len()) } else { "only".into() };
            assert!(caption.contains(&count) && caption.contains(&format!("{} is", meal.cell)));
        }
        assert!(film.caption().unwrap().ends_with(&format!("the answer is {}", meals.time())));
        assert_eq!(Scene::hunt(&hunt).moments() as u64, meals.time() + 1);
    }
}
