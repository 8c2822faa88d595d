//! The cells that an object of a Tiled map marks.

use std::fs;

use leewave::Cell;
use leewave_formats::Reader;

use crate::{refuses, says};

const SQUARE: &str = "tilewidth='10' tileheight='10'";

/// An empty map of 40 by 40.
fn tmx(attributes: &str, inside: &str) -> String {
    let data = ["0"; 1600].join(",");
    format!(
        "<map {attributes}><layer width='40' height='40'><data>{data}</data></layer>{inside}</map>"
    )
}

fn tmj(members: &str, layer: &str) -> String {
    let data = ["0"; 1600].join(",");
    format!(
        r#"{{"orientation": "orthogonal", "tilewidth": 10, "tileheight": 10, {members} "layers": [
        {{"type": "tilelayer", "width": 40, "height": 40, "data": [{data}]}}, {layer}]}}"#
    )
}

fn reader() -> Reader {
    Reader::new().free("0").start("P")
}

#[track_caller]
fn marks(map: String, expected: [usize; 2]) {
    assert_eq!(reader().parse(map.as_bytes()).unwrap().starts, [expected.into()]);
}

fn object(attributes: &str, inside: &str) -> String {
    format!(
        "<objectgroup><object name='P' x='100' y='100' {attributes}>{inside}</object></objectgroup>"
    )
}

#[test]
fn shapes_turn_about_their_position() {
    let bar = "width='50' height='10'";
    marks(tmx(SQUARE, &object(bar, "<ellipse/>")), [10, 12]);
    marks(tmx(SQUARE, &object(&format!("{bar} rotation='90'"), "")), [12, 9]);
    marks(tmx(SQUARE, &object("rotation='180'", "<polyline points='0,0 -20,10 70,30'/>")), [8, 7]);
    let polygon = r#""polygon": [{"x": 0, "y": 0}, {"x": -20, "y": 10}, {"x": 70, "y": 30}]"#;
    let layer = format!(
        r#"{{"objects": [{{"name": "P", "x": 100, "y": 100, "rotation": 180, {polygon}}}]}}"#
    );
    marks(tmj("", &layer), [8, 7]);
}

#[test]
fn a_whole_object_marks_the_cells_whose_centres_it_covers() {
    let cells = |attributes: &str, inside: &str| {
        let map = tmx(SQUARE, &object(attributes, inside));
        reader().whole_objects(true).parse(map.as_bytes()).map(|map| map.starts)
    };
    let those = |is_in: &dyn Fn(f64, f64) -> bool| {
        let all = (0..1600).map(|at| Cell::new(at / 40, at % 40));
        let apart = |at: usize| at as f64 * 10.0 + 5.0 - 100.0;
        Vec::from_iter(all.filter(|cell| is_in(apart(cell.col), apart(cell.row))))
    };
    let (size, within) = ("width='60' height='40'", |at, end| (0.0..end).contains(&at));
    assert_eq!(cells(size, "").unwrap(), those(&|x, y| within(x, 60.0) && within(y, 40.0)));
    let turned = cells(&format!("{size} rotation='90'"), "").unwrap();
    assert_eq!(turned, those(&|x, y| within(-x, 40.0) && within(y, 60.0)));
    let oval = those(&|x, y| (x / 30.0 - 1.0).hypot(y / 20.0 - 1.0) < 1.0);
    assert_eq!(cells(size, "<ellipse/>").unwrap(), oval);
    let wedge = cells("", "<polygon points='0,0 44,0 0,44'/>").unwrap();
    assert_eq!(wedge, those(&|x, y| x > 0.0 && y > 0.0 && x + y < 44.0));
    assert_eq!(cells("width='2' height='2'", "").unwrap(), [Cell::new(10, 10)]);
    says(cells("", "<polyline points='0,0 70,30'/>"), "has no inside");

    let level = r#"{"layerInstances": [{"__type": "Entities", "__gridSize": 8, "entityInstances":
        [{"__identifier": "P", "px": [8, 0], "__pivot": [0, 0], "width": 16, "height": 16}]},
        {"__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 8,
        "intGridCsv": [0, 0, 0, 0, 0, 1]}]}"#;
    let map = reader().whole_objects(true).parse(level.as_bytes()).unwrap();
    assert_eq!(map.starts, [[0, 1], [0, 2], [1, 1]].map(Cell::from));
}

#[test]
fn tiles_follow_their_tileset() {
    let with = |tileset: &str, inside: &str, attributes| {
        let tileset = format!("<tileset firstgid='3' {SQUARE} {tileset}>{inside}</tileset>");
        tmx(SQUARE, &(tileset + &object(attributes, "")))
    };
    let large = "gid='2147483651' width='30' height='30'";
    for (alignment, cell) in [("unspecified", [8, 11]), ("topright", [11, 8]), ("center", [10, 10])]
    {
        marks(with(&format!("objectalignment='{alignment}'"), "", large), cell);
    }
    marks(with("", "<tileoffset x='10' y='-10'/>", large), [5, 14]);
    marks(with("", "", "gid='3'"), [9, 10]);
    marks(with("", "<tile id='1'><image width='50' height='30'/></tile>", "gid='4'"), [8, 12]);
    marks(with("", "<tile id='0' type='P'/>", "gid='3'").replace("name='P'", ""), [9, 10]);

    let tilesets = r#""tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10,
        "objectalignment": "topleft", "tileoffset": {"x": 20, "y": 0}}],"#;
    marks(tmj(tilesets, r#"{"objects": [{"name": "P", "gid": 1, "x": 100, "y": 100}]}"#), [10, 12]);
}

#[test]
fn offsets_add_up_against_the_tile_layer() {
    let shifted = object("", "").replace("<objectgroup", "<objectgroup offsetx='5' offsety='20'");
    let map = tmx(SQUARE, &format!("<group offsetx='5'>{shifted}</group>"));
    marks(map.clone(), [12, 11]);
    marks(map.replace("<layer", "<layer offsetx='30'"), [12, 8]);
    let layer = r#"{"offsety": 20, "objects": [{"name": "P", "x": 100, "y": 100}]}"#;
    marks(tmj("", &format!(r#"{{"offsetx": 10, "layers": [{layer}]}}"#)), [12, 11]);
}

#[test]
fn an_isometric_map_is_turned_on_the_screen() {
    let map = |inside: &str| tmx("orientation='isometric' tilewidth='20' tileheight='10'", inside);
    marks(map(&object("width='50' height='10'", "")), [10, 12]);
    marks(map(&object("gid='1' width='20' height='10'", "")), [9, 9]);
    marks(map(&object("gid='1' width='20' height='50'", "")), [7, 7]);
    // One tile's width to the right is a step along x and one back along y.
    marks(
        map(&object("width='10' height='10'", "")
            .replace("<objectgroup", "<objectgroup offsetx='20'")),
        [9, 11],
    );
    marks(map(&object("width='10' height='10' rotation='180'", "")), [9, 9]);
}

#[test]
fn hexagons_are_laid_in_whole_pixels() {
    // Lines are 23 apart, and the hexagons of one line 28.
    let map = |shape: &str, place: &str| {
        let attributes =
            format!("orientation='hexagonal' hexsidelength='15' staggerindex='odd' {shape}");
        tmx(&attributes, &format!("<objectgroup><object name='P' {place}/></objectgroup>"))
    };
    marks(map("staggeraxis='y' tilewidth='29' tileheight='32'", "x='1008' y='912'"), [39, 35]);
    marks(map("staggeraxis='x' tilewidth='32' tileheight='29'", "x='912' y='1008'"), [35, 39]);
}

#[test]
fn templates_fill_in_what_an_object_leaves_out() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    let write = |name: &str, content: &str| fs::write(folder.path().join(name), content).unwrap();
    let start = |map: String| {
        write("map", &map);
        reader().open(folder.path().join("map")).map(|map| <[usize; 2]>::from(map.starts[0]))
    };
    let xml = |more: &str| {
        tmx(
            SQUARE,
            &format!(
                "<objectgroup><object template='parts/p' x='100' y='100' {more}/></objectgroup>"
            ),
        )
    };
    says(start(xml("")), "template");
    for template in [
        "<template><tileset firstgid='1' source='t'/><object name='P' gid='1' width='30' height='30'/></template>",
        r#"{"tileset": {"firstgid": 1, "source": "t"}, "object": {"name": "P", "gid": 1, "width": 30, "height": 30}}"#,
    ] {
        write("parts/p", template);
        write("parts/t", "<tileset objectalignment='topleft'/>");
        assert_eq!(start(xml("")).unwrap(), [11, 11]);
        assert_eq!(start(xml("width='50' height='10' rotation='90'")).unwrap(), [12, 9]);
        says(start(xml("name='Q'")), "no cell bears");
        let json = tmj("", r#"{"objects": [{"template": "parts/p", "x": 100, "y": 100}]}"#);
        assert_eq!(start(json).unwrap(), [11, 11]);
    }
}

#[test]
fn a_missing_tileset_matters_only_to_an_end() {
    let tileset = "<tileset firstgid='1' source='gone.tsx'/>";
    let tree = "<objectgroup><object name='Tree' gid='1'/></objectgroup>";
    marks(tmx(SQUARE, &format!("{tileset}{tree}{}", object("", ""))), [10, 10]);
    refuses(&reader(), tmx(SQUARE, &format!("{tileset}{}", object("gid='1'", ""))), "gone.tsx");
}
