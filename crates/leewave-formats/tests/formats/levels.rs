//! LDtk, and what Tiled maps have beyond one layer of ids.

use std::fs;

use leewave::{Cell, Hex};
use leewave_formats::Reader;

use crate::{advice, reads, refuses, says, sketch, steps};

fn tmx(attributes: &str, inside: &str) -> String {
    format!("<map tilewidth='10' tileheight='10' {attributes}>{inside}</map>")
}

fn layer(name: &str, data: &str) -> String {
    format!("<layer name='{name}' width='3' height='2'><data encoding='csv'>{data}</data></layer>")
}

#[test]
fn layers_share_one_frame() {
    let chunk = |x, data| format!("<chunk x='{x}' y='0' width='2' height='1'>{data}</chunk>");
    let map = tmx("infinite='1'", &(layer("a", &chunk(-2, "1,0")) + &layer("b", &chunk(0, "0,2"))));
    let reader = Reader::new().layer("a").layer("b").free("0");
    reads(&reader, &map, "#..#");
    reads(&reader.stack(true), &map, "#.../...#");
}

#[test]
fn hexagons_keep_the_parity_of_the_map() {
    let hex = |axis, index, y| {
        let attributes = format!(
            "orientation='hexagonal' infinite='1' staggeraxis='{axis}' staggerindex='{index}'"
        );
        let chunk = format!("<chunk x='0' y='{y}' width='2' height='1'>1,0</chunk>");
        reads(&Reader::new().wall("1"), tmx(&attributes, &layer("a", &chunk)), "#.")
            .grid
            .hex()
            .unwrap()
    };
    assert_eq!(
        [hex("y", "odd", 0), hex("y", "odd", -1), hex("y", "even", 0)],
        [Hex::OddR, Hex::EvenR, Hex::EvenR]
    );
    assert_eq!([hex("x", "odd", 1), hex("x", "even", 0)], [Hex::OddQ, Hex::EvenQ]);
}

#[test]
fn objects_are_marks() {
    let objects = "<objectgroup><object name='Player' x='2' y='3'/><object type='Exit' gid='7' x='20' y='10' width='10' height='10'/></objectgroup>";
    let inside = layer("ground", "1,1,1,1,1,1") + &layer("Walls", "0,2,0,0,0,0") + objects;
    let (reader, map) = (Reader::new().wants_ends(true, true), tmx("", &inside));
    let error = refuses(&reader, &map, "several tile layers");
    assert_eq!(advice(&error)[0], "--layer Walls --free 0 --from Player --to Exit");
    assert_eq!(steps(&reads(&reader.follow(&error.advice()[0]), &map, ".#./...")), Some(4));

    let hexagons = tmx(
        "orientation='hexagonal' hexsidelength='6' staggeraxis='y' staggerindex='odd'",
        &inside.replace("x='2' y='3'", "x='12' y='13'"),
    );
    let map = reads(&Reader::new().layer("Walls").free("0").start("Player"), hexagons, ".#./...");
    assert_eq!(map.starts, [Cell::new(1, 0)]);
}

#[test]
fn properties_give_costs_and_come_from_classes() {
    let tiles = "<tileset firstgid='1'><tile id='0' type='Rock'/>\
        <tile id='1' type='Rock'><properties><property name='solid' value='false'/></properties></tile>\
        <tile id='2'><properties><property name='cost' value='2.5'/><property name='solid' type='list'/></properties></tile></tileset>";
    let map = tmx("", &(tiles.to_owned() + &layer("a", "1,2,3,0,0,0")));
    let reader = Reader::new().wall_property("solid").cost_property("cost");
    refuses(&reader, &map, "class 'Rock'");
    refuses(&Reader::new().cost_property("cost"), &map, "tile 1 may inherit 'cost'");
    // Tile 2 has a value of its own, and a tile that is not on the map does no harm.
    reads(&Reader::new().wall_property("solid"), map.replace("1,2,3", "0,2,3"), ".../...");

    let folder = tempfile::tempdir().unwrap();
    let project =
        r#"{"propertyTypes": [{"name": "Rock", "members": [{"name": "solid", "value": true}]}]}"#;
    fs::write(folder.path().join("game.tiled-project"), project).unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/a.tmx"), map).unwrap();
    assert_eq!(sketch(&reader.open(folder.path().join("maps/a.tmx")).unwrap().grid), "#.(2.5)/...");
}

const LEVEL: &str = r#"{"identifier": "One", "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 8,
     "entityInstances": [{"__identifier": "Player", "__grid": [1, 0]}, {"__identifier": "Goal", "__grid": [3, 3]}]},
    {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 16, "intGridCsv": [0, 1, 0, 0]}]}"#;

#[test]
fn an_ldtk_level_is_in_its_project_or_beside_it() {
    let reader = Reader::new().wall("1").start("Player").goal("Goal");
    let project = format!(
        r#"{{"levels": [{LEVEL}, {{"identifier": "Two", "layerInstances": null, "externalRelPath": "two.ldtkl"}}]}}"#
    );
    assert_eq!(steps(&reads(&reader, LEVEL, ".#/..")), Some(2));
    reads(&reader.clone().level("One"), &project, ".#/..");
    refuses(&reader, &project, "--level: 'One', 'Two'");
    refuses(&reader, LEVEL.replace(r#""__cWid": 2"#, r#""__cWid": 90000"#), "holds 4 values");

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ldtk"), project).unwrap();
    let open = || reader.clone().level("Two").open(folder.path().join("a.ldtk"));
    says(open(), "two.ldtkl");
    fs::write(folder.path().join("two.ldtkl"), LEVEL).unwrap();
    assert_eq!(sketch(&open().unwrap().grid), ".#/..");
}

#[test]
fn an_entity_marks_the_cell_under_its_centre() {
    let start = |layer: &str, entity: &str, walls: &str| {
        let level = format!(
            r#"{{"layerInstances": [{{"__type": "Entities", "__gridSize": 8, {layer}
              "entityInstances": [{{"__identifier": "P", {entity}}}]}},
              {{"__type": "IntGrid", "__cWid": 3, "__cHei": 3, "__gridSize": 16, {walls}
              "intGridCsv": [0, 0, 0, 0, 0, 0, 0, 0, 1]}}]}}"#
        );
        <[usize; 2]>::from(
            Reader::new().wall("1").start("P").parse(level.as_bytes()).unwrap().starts[0],
        )
    };
    let small = r#""px": [16, 16], "__pivot": [0.5, 1], "width": 8, "height": 8"#;
    assert_eq!(start("", small, ""), [0, 1]);
    assert_eq!(start(r#""__pxTotalOffsetY": 32,"#, small, ""), [2, 1]);
    assert_eq!(start("", small, r#""__pxTotalOffsetX": 16,"#), [0, 0]);
    assert_eq!(
        start("", r#""px": [0, 0], "__pivot": [0, 0], "width": 48, "height": 16"#, ""),
        [0, 1]
    );
}

#[test]
fn shifted_layers_do_not_lie_on_each_other() {
    let shifted = |by| {
        let upper = layer("b", "0,1,0,0,0,0");
        tmx("", &format!("{}<group offsetx='{by}'>{upper}</group>", layer("a", "1,0,0,0,0,0")))
    };
    let reader = Reader::new().layer("a").layer("b").free("0");
    reads(&reader, shifted(4), "##./...");
    refuses(&reader, shifted(10), "drawn shifted");
    reads(&reader.stack(true), shifted(10), "#../.../.#./...");
}

#[test]
fn only_a_property_that_could_be_meant_is_advised() {
    let tile = |id, name, value| {
        format!(
            "<tile id='{id}'><properties><property name='{name}' value='{value}'/></properties></tile>"
        )
    };
    let tiles = [
        tile(0, "collides", "false"),
        tile(0, "collectible", "true"),
        tile(0, "blocksLight", "true"),
        tile(0, "costLeft", "4"),
        tile(1, "ge_collide", "true"),
        tile(1, "ge_collide_up", "true"),
        tile(8, "solid", "true"),
    ];
    let tileset = format!("<tileset firstgid='1'>{}</tileset>", tiles.concat());
    let advised = |layers: &str| {
        let mut lines = advice(
            &Reader::new().parse(tmx("", &(tileset.clone() + layers)).as_bytes()).unwrap_err(),
        );
        lines.retain(|line| line.contains("property"));
        lines
    };
    let (ground, props) = (layer("a", "1,1,1,1,1,1"), layer("b", "1,2,1,1,1,1"));
    assert_eq!(advised(&props), ["--wall-property ge_collide"]);
    assert_eq!(advised(&ground), [""; 0]);
    assert_eq!(advised(&(ground + &props))[0], "--layer a --layer b --wall-property ge_collide");
}
