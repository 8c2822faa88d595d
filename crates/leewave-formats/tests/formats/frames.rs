//! A raster's unit and coordinate system, and what is written of them.

use std::fs;

use leewave::Cell;
use leewave_formats::{Map, Reader, Unit, write, write_raster};

use crate::{reads, refuses, says, sketch};

const DEGREES: &str = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;

fn mercator(name: &str, meridian: i32, unit: f64) -> String {
    format!(
        r#"PROJCS["{name}",{DEGREES},PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],
        PARAMETER["Central_Meridian",{meridian}],PARAMETER["Scale_Factor",0.9996],UNIT["Unit",{unit}]]"#
    )
}

fn asc(bottom: f64, cell: f64) -> String {
    format!("ncols 2\nnrows 2\nxllcorner 10\nyllcorner {bottom}\ncellsize {cell}\n2 3\n4 5\n")
}

fn costs() -> Reader {
    Reader::new().costs(true)
}

fn placed(prj: &str, bottom: f64, cell: f64) -> Map {
    reads(&costs().file("a.prj", prj.as_bytes()), asc(bottom, cell), "(2)(3)/(4)(5)")
}

fn through_tiff(map: &Map) -> Map {
    let mut content = Vec::new();
    write::raster_tiff(&mut content, map, &[2.0, 3.0, 4.0, 5.0]).unwrap();
    reads(&costs(), content, "(2)(3)/(4)(5)")
}

fn facts(map: &Map) -> (Option<&'static str>, Option<u32>) {
    (map.world.unwrap().unit.map(Unit::name), map.projection.epsg())
}

#[test]
fn a_prj_gives_the_unit_and_the_code_and_a_tiff_keeps_them() {
    let coded = r#"COMPOUNDCRS["a",PROJCRS["b (c)",AXIS["x",east,LENGTHUNIT["ft",0.3048]],ID["EPSG",2222]],VERTCRS["d"]]"#;
    for (prj, cell, expected) in [
        ("", 0.5, (None, None)),
        ("", 1.0, (Some("metres"), None)),
        (DEGREES, 1.0, (Some("degrees"), Some(4326))),
        (&mercator("WGS_1984_UTM_Zone_32N", 9, 1.0), 0.5, (Some("metres"), Some(32632))),
        (&mercator("WGS_1984_UTM_Zone_32N", 10, 1.0), 0.5, (Some("metres"), None)),
        (&mercator("Réseau", 9, 0.3048), 0.5, (Some("feet"), None)),
        (coded, 0.5, (Some("feet"), Some(2222))),
        ("Projection UTM\nZone 12\nDatum NAD83\nUnits METERS", 0.5, (Some("metres"), Some(26912))),
    ] {
        let map = placed(prj, 50.0, cell);
        let again = through_tiff(&map);
        assert_eq!(facts(&map), expected, "{prj}");
        assert_eq!((again.world, again.projection), (map.world, map.projection), "{prj}");
    }
    for broken in [&DEGREES[..50], &"A[".repeat(100_000)] {
        refuses(&costs().file("a.prj", broken.as_bytes()), asc(0.0, 1.0), "a.prj");
    }
}

#[test]
fn keys_give_the_unit_or_leave_it_open() {
    let unit = |keys: &[u16], text: &str| {
        let mut map = placed("", 5000.0, 30.0);
        map.projection.keys = [&[1, 1, 0, 3, 1024, 0, 1, 1], keys].concat();
        map.projection.text = text.to_owned();
        facts(&through_tiff(&map)).0
    };
    assert_eq!(unit(&[3072, 0, 1, 2263, 3076, 0, 1, 9003], ""), Some("feet"));
    assert_eq!(unit(&[1026, 34737, 13, 0, 3072, 0, 1, 2263], "A (ftUS) + B|"), Some("feet"));
    assert_eq!(unit(&[1026, 34737, 13, 0, 3072, 0, 1, 32618], "A + B (ftUS)|"), Some("metres"));
    assert_eq!(unit(&[3072, 0, 1, 2263], ""), None);
}

#[test]
fn degrees_are_measured_on_the_ellipsoid() {
    let sizes = |prj, bottom| placed(prj, bottom, 1.0).world.unwrap().cell_sizes();
    assert_eq!(sizes("", 58.5), (vec![1.0], vec![1.0]));
    let (heights, widths) = sizes(DEGREES, 58.5);
    assert_eq!([heights[0], widths[0], widths[1]].map(f64::round), [111_412.0, 55_800.0, 57_475.0]);
    assert!((400.0..500.0).contains(&sizes(DEGREES, 88.5).1[0]));
    assert_eq!(placed(DEGREES, 5000.0, 1.0).world, None);
}

#[test]
fn an_edge_is_in_the_later_row_whichever_way_is_up() {
    let mut map = placed("", 100.0, 10.0);
    let cell = |map: &Map, y| through_tiff(map).world.unwrap().cell(20.0, y).ok();
    let edges = [Some(Cell::new(0, 1)), Some(Cell::new(1, 1)), None];
    assert_eq!([120.0, 110.0, 100.0].map(|y| cell(&map, y)), edges);
    map.world.as_mut().unwrap().south_up = true;
    assert_eq!([100.0, 110.0, 120.0].map(|y| cell(&map, y)), edges);
    assert_eq!(through_tiff(&map).world.unwrap().centre(Cell::new(0, 1)), (25.0, 105.0));
    let mut content = Vec::new();
    write::raster_asc(&mut content, &map, &[2.0, 3.0, 4.0, 5.0]).unwrap();
    assert_eq!(reads(&costs(), content, "(4)(5)/(2)(3)").world.unwrap().origin, (10.0, 100.0));
}

#[test]
fn a_mask_must_be_in_the_maps_system() {
    let masked = |own: &str, its: &str, bottom| {
        let mask = asc(bottom, 10.0).replace("2 3\n4 5", "0 0\n0 1");
        let reader = costs().mask("m.asc").file("m.asc", mask.as_bytes());
        let reader = reader.file("m.prj", its.as_bytes()).file("a.prj", own.as_bytes());
        reader.parse(asc(100.0, 10.0).as_bytes()).map(|map| sketch(&map.grid))
    };
    let zone = mercator("WGS_1984_UTM_Zone_32N", 9, 1.0);
    for same in ["", &zone, &mercator("Mine", 9, 1.0)] {
        assert_eq!(masked(&zone, same, 110.0).unwrap(), "(2)#/(4)(5)");
    }
    let others = [("WGS_1984_UTM_Zone_33N", 15, 1.0), ("Mine", 15, 1.0), ("Mine", 9, 0.3048)];
    for (name, meridian, unit) in others {
        says(masked(&zone, &mercator(name, meridian, unit), 100.0), "another coordinate system");
    }
    says(masked(&zone, &zone, 900.0), "from 10,900 to 30,920 in EPSG:32632, and the map");
    let vague = "Projection ALBERS\nUnits METERS";
    assert_eq!(masked(&zone, vague, 100.0).unwrap(), "(2)(3)/(4)#");
    says(masked(&zone, vague, 110.0), "may differ");
}

#[test]
fn large_numbers_make_gdal_read_an_asc_in_64_bits() {
    let mut content = Vec::new();
    let values = [2_147_483_649.0, f64::NAN, 2.0, 3.0];
    write::raster_asc(&mut content, &placed("", 0.0, 1.0), &values).unwrap();
    reads(&costs(), &content, "(2147483649)#/(2)(3)");
    assert!(String::from_utf8(content).unwrap().contains("NODATA_value -1.7e308"));
}

#[test]
fn side_files_are_those_of_the_raster_last_written() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let save = |name, map: &Map| write_raster(file(name), &[file("in.prj")], map, &[1.0; 4]);
    let mut map = placed("", 100.0, 10.0);
    map.projection.keys = vec![1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32733];
    let stale = ["out.asc.ovr", "out.asc.aux.xml"].map(file);
    stale.iter().for_each(|name| fs::write(name, "old").unwrap());
    assert_eq!(save("out.asc", &map).unwrap(), None);
    assert_eq!(facts(&costs().open(file("out.asc")).unwrap()), (Some("metres"), Some(32733)));
    assert!(!stale.iter().any(|name| name.exists()));

    map.projection.keys[11] = 2263;
    assert!(save("out.asc", &map).unwrap().unwrap().to_string().contains("EPSG:2263"));
    assert!(!file("out.prj").exists());

    ["roads.prj", "in.prj", "in.asc"].iter().for_each(|name| fs::write(file(name), "x").unwrap());
    says(save("roads.asc", &map), "would misplace");
    says(save("in.asc", &map), "is an input");
    assert!(file("roads.prj").exists() && file("in.prj").exists());
}
