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
