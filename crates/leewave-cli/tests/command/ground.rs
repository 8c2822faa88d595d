//! What lengths count: `--spacing`, `--slope-cost`, `--frame-unit`, and frames that are not in metres.

use serde_json::{Value, json};

use crate::harness::{DEGREES, FEET, Folder, UTM};

fn maps() -> Folder {
    Folder::new()
        .with_raster("square", (500.0, 700.0), "cellsize 10", UTM)
        .with_raster("tall", (500.0, 700.0), "dx 10\ndy 30", UTM)
        .with_raster("feet", (500.0, 700.0), "cellsize 10", FEET)
        .with_raster("globe", (10.0, 60.0), "cellsize 0.01", DEGREES)
        .with_raster("bare", (10.0, 60.0), "cellsize 0.01", "")
}

#[track_caller]
fn assert_near(found: &Value, right: f64) {
    assert!(
        found.as_f64().is_some_and(|it| (it / right - 1.0).abs() < 1e-4),
        "{found}, not {right}"
    );
}

#[test]
fn the_json_and_the_summary_say_what_is_counted() {
    let folder = maps();
    for (flags, unit, cost_m, summary) in [
        ("square.asc", "cells", json!(null), "cost 3, 3 steps, 1 turn (lengths in cells)"),
        ("tall.asc", "metres", json!(50.0), "50 m, cost 50 m, 3 steps, 1 turn"),
        (
            "tall.asc --spacing 1,1",
            "cells",
            json!(null),
            "cost 3, 3 steps, 1 turn (lengths in cells)",
        ),
        (
            "square.asc --spacing 2,5",
            "units",
            json!(null),
            "12 units, cost 12 units, 3 steps, 1 turn",
        ),
    ] {
        let line = format!("path {flags} --costs --from 0,0 --to 1,2 --fewest-turns -q");
        assert_eq!(folder.run(&line).exits(0).stdout, format!("Path from 0,0 to 1,2: {summary}\n"));
        let answer = folder.run(&format!("{line} --json")).json();
        assert_eq!([&answer["unit"], &answer["cost_m"]], [&json!(unit), &cost_m], "{flags}");
    }
}

#[test]
fn feet_and_degrees_are_never_called_metres() {
    let folder = maps();
    let line = "path feet.asc --costs --world --from 505,715 --to 525,715";
    assert!(folder.run(line).stdout.contains("20 ft, cost 20 ft"));
    let answer = folder.run(&format!("{line} --json")).json();
    assert_eq!([&answer["unit"], &answer["cost"]], [&json!("feet"), &json!(20)]);
    assert_eq!([&answer["cost_m"], &answer["length_m"]], [&json!(6.096); 2]);
    assert_eq!([&answer["path_xy"][0], &answer["path_m"]], [&json!([505.0, 715.0]), &json!(null)]);
    folder.run("field feet.asc --costs --world --from 505,715 -o heat.svg").exits(0);
    assert!(folder.text("heat.svg").contains(">30 ft<"));

    let line = "path globe.asc --costs --world --from 10.005,60.015 --to 10.015,60.005 --moves 8";
    let answer = folder.run(&format!("{line} --json")).exits(0).json();
    assert_near(&answer["length_m"], 557.83_f64.hypot(1114.12));
    assert_near(&answer["waypoints_xy"][0][2], -1114.12_f64.atan2(557.83));
}

#[test]
fn metres_stay_true_under_another_spacing() {
    let folder = maps();
    let ask = |map| {
        let line = format!("path {map} --costs --world --spacing 1,1 --from 505,705 --to 525,705");
        let answer = folder.run(&format!("{line} --json")).exits(0).json();
        json!([answer["cost"], answer["cost_m"], answer["length_m"]])
    };
    assert_eq!(
        [ask("square.asc"), ask("tall.asc")],
        [json!([2, 20.0, 20.0]), json!([2, null, 20.0])]
    );
}

#[test]
fn a_cost_over_priced_cells_is_no_length() {
    let line = "field square.asc --cost 1=0.01 --world --from 505,715 -q";
    assert!(maps().run(line).exits(0).stdout.ends_with("max 0.3 (lengths in metres)\n"));
}

#[test]
fn a_frame_that_could_be_in_degrees_waits_for_its_unit() {
    let folder = maps();
    let field = |flags| folder.run(&format!("field bare.asc --costs --json {flags}"));
    for flags in
        ["--world --from 10.005,60.015", "--from 0,0 --heights bare.asc --slope-cost tobler"]
    {
        field(flags).exits(2).says("\ntry: --frame-unit degrees\ntry: --frame-unit metres");
    }
    assert_eq!(field("--from 0,0").json()["max"], 3);
    assert_near(&field("--world --from 10.005,60.015 --frame-unit metres").json()["max_m"], 0.03);
    assert_near(&field("--from 0,0 --frame-unit degrees").json()["max_m"], 2229.6);
    folder.run("info square.asc --costs --frame-unit degrees").exits(2).says("is in metres");
    folder.run("info cellar.txt --frame-unit metres").exits(2).says("--frame-unit needs");
}

#[test]
fn batches_and_indexes_are_on_the_ground() {
    let folder = maps().with("trips.csv", "0,0,1,0\n");
    folder.run("index tall.asc --costs -o tall.index").exits(0);
    let line = "batch trips.csv --map tall.asc --costs --index tall.index";
    assert!(folder.run(line).exits(0).says("lengths are in metres").stdout.ends_with(",30,1,0\n"));
    assert_eq!(folder.run(&format!("{line} --json")).json()["unit"], "metres");
}

#[test]
fn lee_and_agents_count_steps_on_any_frame() {
    let folder = maps().with("trips.csv", "0,0,1,2\n");
    for map in ["tall.asc", "globe.asc", "bare.asc --world"] {
        assert_eq!(folder.run(&format!("lee {map} --free 1 --json")).exits(0).json()["cost"], 3);
        let plan = folder.run(&format!("agents trips.csv --map {map} --free 1 --json"));
        assert_eq!(plan.exits(0).json()["makespan"], 3);
    }
    folder.run("lee cellar.txt --spacing 2,1").exits(2).says("--spacing");
    let wide = "agents trips.csv --map bare.asc --free 1 --world --frame-unit metres --radius 0.02";
    folder.run(wide).exits(2).says("does not fit it");
    let uneven = "agents trips.csv --map tall.asc --free 1 --world --radius 20";
    folder.run(uneven).exits(2).says("cells that are square on the ground");
}

const RAMP: &str = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 700\ncellsize 10\n0 2 4\n0 2 4\n";

#[test]
fn slopes_are_measured_on_the_ground_without_world() {
    let folder = maps().with("ramp.asc", RAMP).with("cart.csv", "Factor;Slope\n3;0,4\n1;0\n");
    let walk = |flags| folder.run(&format!("path ramp.asc --heights ramp.asc --json {flags}"));
    assert_near(
        &walk("--from 0,0 --to 0,2 --slope-cost tobler").json()["cost"],
        20.0 * 0.7_f64.exp(),
    );
    assert_near(&walk("--from 0,0 --to 0,2 --slope-cost cart.csv").json()["cost_m"], 40.0);
    walk("--from 0,2 --to 0,0 --slope-cost cart.csv").exits(1);
    walk("--from 0,0 --to 0,2 --slope-cost cart.csv -o cart.csv").exits(2);
    walk("--from 0,0 --to 0,2 --slope-cost naismith").exits(2).says("tobler or a CSV");
    let unframed = folder.feed("path - --heights ramp.asc --slope-cost tobler", "S.E\n...\n");
    unframed.exits(2).says("--spacing DY,DX");
}

#[test]
fn heights_are_in_the_unit_that_they_state_or_else_in_the_frames() {
    let line =
        "path feet.asc --costs --heights ramp.asc --slope-cost tobler --from 0,0 --to 0,1 --json";
    let folder = maps().with("ramp.asc", RAMP);
    assert_near(&folder.run(line).says("they are in feet").json()["cost"], 10.0 * 0.7_f64.exp());
    let stated = r#"<PAMDataset><PAMRasterBand band="1"><UnitType>m</UnitType></PAMRasterBand></PAMDataset>"#;
    let ran = folder.with("ramp.asc.aux.xml", stated).run(line);
    assert_near(&ran.json()["cost"], 10.0 * (0.7_f64 / 0.3048).exp());
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_bad_spacing_is_refused() {
    let folder = Folder::new();
    for spacing in ["3", "0,1", "-1,1", "1,inf", "1,2,3", "1e40,1"] {
        folder.run(&format!("path cellar.txt --spacing {spacing}")).exits(2).says("--spacing");
    }
}
