//! `--out FILE.geojson`

use serde_json::{Value, json};

use crate::harness::{DEGREES, Folder, UTM};

fn written(folder: &Folder, line: &str, code: i32) -> Value {
    folder.run(&format!("{line} --out way.geojson")).exits(code);
    serde_json::from_str(&folder.text("way.geojson")).unwrap()
}

#[test]
fn a_projected_map_names_its_system_and_one_in_degrees_needs_none() {
    let folder = Folder::new()
        .with_raster("utm", (500.0, 700.0), "cellsize 10", UTM)
        .with_raster("globe", (10.0, 60.0), "cellsize 0.5", DEGREES)
        .with("hut.csv", "name,x,y\n</a> \\,525,715\n");
    let file = written(&folder, "path utm.asc --costs --world --from 505,715 --to hut.csv", 0);
    assert_eq!(file["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32632");
    let Value::Object(feature) = &file["features"][0] else { panic!("{file}") };
    let line = json!({"type": "LineString", "coordinates": [[505.0, 715.0], [525.0, 715.0]]});
    assert_eq!(feature["geometry"], line);
    let about = &feature["properties"];
    assert_eq!(
        json!([about["cost"], about["unit"], about["to_name"]]),
        json!([20.0, "metres", "</a> \\"])
    );

    let file = written(&folder, "path globe.asc --costs --from 0,0 --to 0,0", 0);
    assert_eq!(file.get("crs"), None);
    assert_eq!(
        file["features"][0]["geometry"]["coordinates"],
        json!([[10.25, 60.75], [10.25, 60.75]])
    );
}

#[test]
fn no_path_leaves_no_earlier_line_behind() {
    let folder = Folder::new();
    assert_eq!(written(&folder, "lee cellar.txt", 0)["features"][0]["properties"]["steps"], 12);
    assert_eq!(written(&folder, "path cellar.txt --to 0,2", 1)["features"], json!([]));
}

#[test]
fn each_kind_of_grid_gives_its_line() {
    for (map, flags, kind, line) in [
        (
            "S.#E\n",
            "--wrap cols",
            "MultiLineString",
            json!([[[0, 0], [-0.5, 0]], [[3.5, 0], [3, 0]]]),
        ),
        (
            "E\n#\n.\nS\n",
            "--wrap rows",
            "MultiLineString",
            json!([[[0, 3], [0, 3.5]], [[0, -0.5], [0, 0]]]),
        ),
        ("S#\n\n.E\n", "--stack", "LineString", json!([[0, 0, 0], [0, 0, 1], [1, 0, 1]])),
        ("S..\n..E\n", "--moves any", "LineString", json!([[0, 0], [2, 1]])),
    ] {
        let file =
            written(&Folder::new().with("map.txt", map), &format!("path map.txt {flags}"), 0);
        assert_eq!(file["features"][0]["geometry"], json!({"type": kind, "coordinates": line}));
    }
}

#[test]
fn a_batch_has_a_feature_for_each_query_and_the_same_answers() {
    let folder = Folder::new().with("trips.csv", "0,0,2,6\n0,0,0,2\n".repeat(150));
    let line = "batch trips.csv --map cellar.txt";
    assert_eq!(
        folder.run(&format!("{line} -o way.geojson")).exits(0).stdout,
        folder.run(line).stdout
    );
    let features = written(&folder, line, 0)["features"].as_array().unwrap().clone();
    assert_eq!(features.len(), 300);
    for (at, feature) in features.iter().enumerate() {
        assert_eq!(feature["properties"]["query"], at);
        assert_eq!(feature["properties"]["cost"].as_f64(), (at % 2 == 0).then_some(12.0));
        assert_eq!(feature["geometry"].is_null(), at % 2 == 1);
    }
    assert_eq!(written(&folder.with("trips.csv", "r1,c1,r2,c2\n"), line, 0)["features"], json!([]));
}
