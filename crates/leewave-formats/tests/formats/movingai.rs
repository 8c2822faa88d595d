use leewave_formats::{Format, Reader};

use crate::{reads, refuses};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n";

#[test]
fn terrain_is_floor_or_wall() {
    let map = reads(&Reader::new(), MAP, "..../####");
    assert_eq!((map.format, map.starts.len()), (Format::MovingAi, 0));
    reads(&Reader::new(), MAP.replace('\n', " \r\n").trim_end(), "..../####");
    reads(&Reader::new().free(".W"), MAP, ".##./###.");
}

#[test]
fn the_header_is_held_to() {
    refuses(&Reader::new(), MAP.replace("height 2", "height 3"), "ends after 2");
    refuses(&Reader::new(), MAP.replace("height 2", "height 1"), "line 6");
    refuses(&Reader::new(), MAP.replace("OTW", "OT"), "line 6, column 4");
    refuses(&Reader::new(), MAP.replace("width 4", "width four"), "line 3, column 7");
    refuses(&Reader::new(), MAP.replace("map\n", ""), "incomplete");
    refuses(
        &Reader::new(),
        MAP.replace("height 2", "height 99999999999999999999999"),
        "--max-cells",
    );
    refuses(&Reader::new(), MAP.replace('G', "?"), "line 5, column 2");
}

#[test]
fn water_is_a_grid_of_its_own() {
    let water = reads(&Reader::new(), MAP, "..../####").water.unwrap();
    assert_eq!(crate::sketch(&water), "####/###.");
}

#[test]
fn voxels_are_layers_of_rows() {
    let map = reads(&Reader::new(), "voxel 3 2 2\n2 0 1\n", ".../.../..#/...");
    assert_eq!((map.format, map.grid.layers().unwrap().count), (Format::Voxels, 2));
    refuses(&Reader::new(), "voxel 3 2 2\n0 2 1\n", "line 2");
    refuses(&Reader::new(), "voxel 9999 9999 9999\n", "--max-cells");

    let scenario = &b"version 1\na.3dmap\n2 1 0 0 1 1 2.41 1.0\n0 2 0 0 0 0 2 1\n"[..];
    let mut queries = leewave_formats::Queries::read(scenario, "a.3dscen").unwrap();
    queries.fit(&map.grid).unwrap();
    let query = queries.next().unwrap().unwrap();
    assert_eq!([query.from, query.to], [leewave::Cell::new(1, 2), leewave::Cell::new(3, 0)]);
    crate::says(queries.next().unwrap(), "cell 0,2,0 is outside the 2x2x3 grid");
}

#[test]
fn a_reversed_voxel_map_lists_its_floor() {
    reads(&Reader::new(), "rev_voxel 2 1 2\n0 0 0\n1 0 1\n", ".#/#.");
}
