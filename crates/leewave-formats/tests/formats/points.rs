//! Files of points.

use leewave_formats::{Error, Reader};

use crate::says;

const UTM: &str = r#"PROJCS["UTM 32N",UNIT["metre",1],AUTHORITY["EPSG","32632"]]"#;
const DEGREES: &str =
    r#"GEOGCS["WGS 84",UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]"#;

/// Each point's name and cell, on 2 by 2 cells of 10 from `left`,0.
fn locate(text: &str, left: u32, system: &str) -> Result<String, Error> {
    let mut reader = Reader::new().costs(true).file("points", text.as_bytes());
    if !system.is_empty() {
        reader = reader.file("map.prj", system.as_bytes());
    }
    let grid = format!("ncols 2\nnrows 2\nxllcorner {left}\nyllcorner 0\ncellsize 10\n1 1\n1 1\n");
    let (map, points) = (reader.parse(grid.as_bytes()).unwrap(), reader.read_points("points")?);
    let cells = points.cells(&map.grid, map.world.as_ref(), &map.projection)?;
    let named =
        points.names().zip(cells).map(|(name, cell)| format!("{}{cell}", name.unwrap_or("")));
    Ok(Vec::from_iter(named).join(" "))
}

fn collection(crs: &str, geometry: &str) -> String {
    let crs = if crs.is_empty() {
        "null".into()
    } else {
        format!(r#"{{"properties":{{"name":"{crs}"}}}}"#)
    };
    let feature =
        format!(r#"{{"type":"Feature","properties":{{"NAME":"a"}},"geometry":{geometry}}}"#);
    format!(r#"{{"type":"FeatureCollection","crs":{crs},"features":[{feature}]}}"#)
}

#[test]
fn columns_are_found_in_any_order_case_and_separator() {
    for text in [
        "name,x,y\na,505,15\n,515,5\n",
        "\u{feff}Huts\r\nY;X;Name\r\n15,0;505,0;a\r\n;;\r\n5;515;\r\n",
        "id\tCOL\tRow\tname\n7\t0\t0\ta\n8\t1\t1\n",
        "row,col,x,y,name\n9,9,505,15,a\n9,9,515,5\n",
    ] {
        assert_eq!(locate(text, 500, UTM).unwrap(), "a0,0 1,1", "{text}");
    }
    assert_eq!(locate("Latitude,Longitude\n5,-5\n", 340, DEGREES).unwrap(), "1,1");
}

#[test]
fn geojson_gives_every_point() {
    let many = r#"{"type":"MultiPoint","coordinates":[[505,15,99],[515,5]]}"#;
    for crs in ["", "urn:ogc:def:crs:EPSG::32632", "EPSG:32632"] {
        assert_eq!(locate(&collection(crs, many), 500, UTM).unwrap(), "a0,0 a1,1");
    }
    assert_eq!(locate(r#"{"type":"Point","coordinates":[5,5]}"#, 0, "").unwrap(), "1,0");
}

#[test]
fn another_system_is_refused_even_if_its_numbers_fall_on_the_map() {
    let point = r#"{"type":"Point","coordinates":[5,5]}"#;
    for text in [
        "lon,lat\n5,5\n",
        &collection("", point),
        &collection("urn:ogc:def:crs:OGC:1.3:CRS84", point),
    ] {
        says(locate(text, 0, UTM), "EPSG:32632; nothing is reprojected");
        assert!(locate(text, 0, DEGREES).unwrap().ends_with("1,0"));
    }
    says(locate(&collection("EPSG:32633", point), 0, UTM), "are in EPSG:32633");
    says(locate("lon,lat\n5,5\n", 0, ""), "--frame-unit degrees");
}

#[test]
fn a_bad_point_is_refused_with_its_place() {
    for (text, words) in [
        ("505,5\n", "no header"),
        ("x,y\n", "no point"),
        ("x,y,X\n1,2,3\n", "x twice"),
        ("x,y\n505,5\n505\n", "line 3, column 4: y is missing"),
        ("x,y\nnan,5\n", "line 2, column 1: x is 'nan'"),
        ("x,y\n505,5\n999,5\n", "line 3: the point 999,5 is outside"),
        ("row,col\n0.5,1\n", "whole number"),
        ("row,col,layer\n0,1,0\n", "no layers"),
        (&collection("", "null"), "'a' has no geometry"),
        (&collection("", r#"{"type":"Polygon"}"#), "'a' is a 'Polygon'"),
        (&collection("", r#"{"type":"Point","coordinates":[999,5]}"#), "'a': the point 999,5"),
        (&"{\"a\":".repeat(9999), "not the JSON"),
    ] {
        says(locate(text, 500, UTM), words);
    }
}
