//! Values as kinds of ground.

use leewave_formats::Reader;

use crate::{reads, refuses};

#[track_caller]
fn has_kinds(reader: Reader, content: &str, sketch: &str, kinds: &[u8]) {
    assert_eq!(reads(&reader.kinds(true), content, sketch).grid.kinds(), Some(kinds));
}

#[test]
fn a_character_is_its_code_and_a_digit_itself() {
    has_kinds(Reader::new(), "~~.f\n#3█é\n", "..../#.#.", b"~~.f#\x03\0\xe9");
    has_kinds(Reader::new(), "grass\ngrown\nwater\n", "...../...../.....", b"grassgrownwater");
    has_kinds(Reader::new().wall("^").cost("~", 2.0), "^~\r\n..\r\n", "#(2)/..", b"^~..");
    has_kinds(Reader::new(), "012\n340\n", ".../...", &[0, 1, 2, 3, 4, 0]);
    has_kinds(Reader::new(), "12,#,3\n0,200,3\n", ".#./...", &[12, b'#', 3, 0, 200, 3]);
    assert_eq!(reads(&Reader::new(), "..\n..\n", "../..").grid.kinds(), None);
}

#[test]
fn a_first_row_of_kinds_is_not_taken_for_a_size_or_for_labels() {
    has_kinds(Reader::new(), "1,2\n3,4\n", "../..", &[1, 2, 3, 4]);
    has_kinds(Reader::new(), "333\n.f.\n~~.\n", ".../.../...", b"\x03\x03\x03.f.~~.");
    refuses(&Reader::new().kinds(true), "0,1,2,3\n1,1,0,0\n1,0,0,0\n", "may be a header");
}

#[test]
fn the_last_layer_with_a_tile_counts() {
    let layer = |name, ids| {
        format!(
            "<layer name='{name}' width='3' height='1'><data encoding='csv'>{ids}</data></layer>"
        )
    };
    // The first tile is flipped.
    let layers = layer("ground", "2147483650,2,0") + &layer("roads", "0,7,0");
    let map = format!("<map tilewidth='8' tileheight='8'>{layers}</map>");
    let both = Reader::new().layer("ground").layer("roads");
    has_kinds(both.clone(), &map, "...", &[2, 7, 0]);
    has_kinds(both.stack(true), &map, ".../...", &[2, 2, 0, 0, 7, 0]);
    let level = r#"{"layerInstances": [{"__type": "IntGrid", "__cWid": 3, "__cHei": 1,
        "__gridSize": 8, "intGridCsv": [0, 1, 4]}]}"#;
    has_kinds(Reader::new().wall("1"), level, ".#.", &[0, 1, 4]);
}

#[test]
fn only_a_wall_may_have_a_value_that_is_no_kind() {
    let reader = Reader::new().kinds(true);
    for (content, words) in [
        ("1,2\n3,256\n", "cell 1,1 is '256'"),
        ("0,-1\n0,0\n", "cell 0,1 is '-1'"),
        ("1,2.5\n1,1\n", "cell 0,1 is '2.5'"),
        ("..\n.≈\n", "cell 1,1 is '≈'"),
    ] {
        refuses(&reader, content, words);
    }
    has_kinds(Reader::new().wall("256"), "5,2\n3,256\n", "../.#", &[5, 2, 3, 0]);
}
