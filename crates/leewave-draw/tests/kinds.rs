//! Each kind of grid and move shows what is there.

use leewave::{Cell, Grid, Hex, Lee, Moves, Options, Path, Searcher, Wrap};
use leewave_draw::{Colors, Format, Scene, Terminal};

const HEXES: [Hex; 4] = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ];

fn cell(row: usize, col: usize) -> Cell {
    Cell::new(row, col)
}

fn path(grid: &Grid, from: Cell, to: Cell, options: &Options) -> Path {
    Searcher::new().path(grid, from, to, options).unwrap().found().unwrap()
}

fn text(scene: Scene) -> String {
    let view = scene.view(&Terminal::new(60, 20));
    format!("\n{}{}", scene.text_in(&view).unwrap(), scene.legend(&view))
}

/// The lines of the SVG that start with `element`, at 20 pixels to a cell.
fn elements(scene: Scene, element: &str) -> Vec<String> {
    let mut svg = Vec::new();
    scene.scale(20).bare().write_svg(&mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    svg.lines().filter(|line| line.starts_with(element)).map(String::from).collect()
}

/// The points of each line in the path's colour.
fn path_lines(scene: Scene) -> Vec<String> {
    let lines = elements(scene, "<polyline").into_iter().filter(|line| line.contains("#f04e30"));
    lines.map(|line| line.rsplit('"').nth(1).unwrap().into()).collect()
}

/// Two rows with a thin wall, a one-way door and a link.
fn vault() -> Grid {
    let mut grid = Grid::new(2, 4).unwrap();
    let closed = [((0, 0), (0, 1)), ((0, 1), (0, 0)), ((1, 1), (1, 0))];
    for (from, to) in closed {
        grid.set_edge(from.into(), to.into(), Some(f64::INFINITY)).unwrap();
    }
    grid.set_edge(cell(1, 1), cell(0, 3), Some(1.0)).unwrap();
    grid
}

#[test]
fn thin_walls_doors_and_links() {
    let grid = vault();
    let path = path(&grid, cell(0, 0), cell(0, 3), &Options::new());
    let expected = "
┌──┬────────┐
│S │·  ·  E │
│  │        │
│→ >a  ·  · │
└───────────┘
a link joins two cells with the same small letter
";
    assert_eq!(text(Scene::new(&grid).path(&path)), expected);
    assert!(elements(Scene::new(&grid), "<polyline")[0].contains("\"20,20 20,0\""));
}

#[test]
fn hexagons_are_staggered_and_have_six_corners() {
    let grid = Grid::new(2, 3).unwrap().with_hex(Hex::OddR).unwrap();
    let path = path(&grid, cell(0, 0), cell(1, 2), &Options::new());
    assert!(text(Scene::new(&grid).ends(&[path.start()], &[path.end()])) == "\nS · ·\n · · E\n");
    let polygons = elements(Scene::new(&grid), "<polygon");
    assert!(polygons.len() == 2 * 6 && polygons.iter().all(|line| line.matches(',').count() == 6));
}

#[test]
fn a_wrapped_path_leaves_the_board_and_comes_back() {
    let grid = Grid::new(1, 9).unwrap().with_wrap(Wrap::Cols).unwrap();
    let path = path(&grid, cell(0, 1), cell(0, 7), &Options::new());
    let scene = Scene::new(&grid).path(&path);
    assert_eq!(text(scene), "\n← S · · · · · E ←\n");
    assert_eq!(path_lines(scene), ["30,10 10,10", "10,10 0,10", "170,10 180,10", "170,10 150,10"]);
}

#[test]
fn a_leap_marks_only_where_it_lands() {
    let grid = Grid::new(3, 5).unwrap();
    let path = path(&grid, cell(0, 0), cell(2, 4), &Options::new().moves(Moves::Knight));
    assert_eq!(text(Scene::new(&grid).path(&path)), "\nS · · · ·\n· · ↘ · ·\n· · · · E\n");
}

#[test]
fn a_path_at_any_angle_is_its_polyline() {
    let grid: Grid = ".#.\n...".parse().unwrap();
    let path = path(&grid, cell(0, 0), cell(0, 2), &Options::new().moves(Moves::Any));
    assert_eq!(path_lines(Scene::new(&grid).path(&path)), ["10,10 20,20 40,20 50,10"]);
    assert_eq!(path_lines(Scene::new(&grid).path(&path).at(2)), ["30,20 40,20 50,10"]);
}

#[test]
fn layers_stand_side_by_side() {
    let grid: Grid = "....\n####\n....\n#...\n###.\n###.".parse().unwrap();
    let grid = grid.with_layers(2).unwrap();
    let path = path(&grid, cell(0, 0), cell(2, 0), &Options::new());
    let expected = "
layer 0   layer 1
S + · ·   ██→ → ↓
████████  ██████↓
E ← ← ←   ██████-
";
    assert_eq!(text(Scene::new(&grid).path(&path)), expected);
}

#[test]
fn shading_waits_for_the_last_frame() {
    let grid: Grid = "..\n..".parse().unwrap();
    let (lee, shaded) =
        (Lee::new(&grid, cell(0, 0), cell(0, 1), &leewave::Options::new()).unwrap(), [cell(1, 1)]);
    let scene = Scene::lee(&grid, &lee).shade(&shaded);
    let is_shaded = |at| elements(scene.at(at), "<path stroke=\"#fbc4a8\"").len();
    assert_eq!([0, 1, 2].map(is_shaded), [0, 0, 1]);
    assert_eq!(
        text(Scene::new(&grid).shade(&shaded)),
        "\n· ·\n· :\n: lies on a cheapest path too\n"
    );
}

fn every_kind(rows: usize, cols: usize) -> Vec<Grid> {
    let plain = || Grid::new(rows, cols).unwrap();
    let mut walled = plain();
    walled.set_edge(cell(0, 0), cell(1, 0), Some(f64::INFINITY)).unwrap();
    let mut grids = Vec::from(HEXES.map(|hex| plain().with_hex(hex).unwrap()));
    grids.extend([2, rows].map(|count| walled.clone().with_layers(count).unwrap()));
    grids.extend([walled.clone().with_wrap(Wrap::Both).unwrap(), walled]);
    grids
}

#[test]
fn every_view_of_every_kind_fits_and_knows_its_cells() {
    for grid in
        [(2, 1), (4, 5), (18, 31)].into_iter().flat_map(|(rows, cols)| every_kind(rows, cols))
    {
        let start = cell(grid.rows() - 1, grid.cols() - 1);
        let lee = Lee::new(&grid, start, cell(0, 0), &leewave::Options::new()).unwrap();
        let starts = [start];
        let scene = Scene::lee(&grid, &lee).ends(&starts, &[]);
        for (width, height) in [(1, 1), (7, 3), (80, 21)] {
            let plain = Terminal::new(width, height);
            let table = scene.table(&plain).unwrap().unwrap_or_default();
            assert!(table.lines().all(|line| line.len() <= width));
            for terminal in [plain.ascii(true), plain.colors(Colors::Rgb).enlarge(true)] {
                let whole = scene.view(&terminal);
                for view in
                    (0..=whole.zoom_left()).map(|steps| whole.clone().zoom(steps).around(start))
                {
                    let text = scene.text_in(&view).unwrap();
                    assert!(text.lines().len() <= height, "{view:?}");
                    assert!(text.lines().all(|line| line.len() <= width), "{view:?}");
                    let found = text.lines().enumerate().find_map(|(line, glyphs)| {
                        Some((line, glyphs.iter().position(|glyph| glyph.symbol == 'S')?))
                    });
                    let (line, column) = found.unwrap_or_else(|| panic!("no start in {view:?}"));
                    if view.omission().is_none() {
                        assert_eq!(view.cell_at(line, column), Some(start), "{view:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn every_kind_is_drawn_at_every_size_or_says_what_it_leaves_out() {
    for grid in every_kind(4, 3) {
        let lee = Lee::new(&grid, cell(3, 2), cell(0, 0), &leewave::Options::new()).unwrap();
        for (scale, format) in
            [(1, Format::Gif), (5, Format::Png), (13, Format::Svg), (20, Format::Png)]
        {
            let scene = Scene::lee(&grid, &lee).cropped().scale(scale);
            scene.write(format, &mut std::io::sink()).unwrap();
            let omission = scene.omission(format).unwrap().map(|it| (it.what, it.scale));
            assert_eq!(omission, (scale < 18).then_some(("labels", 18)));
        }
    }
}
