//! `--world`

use std::f64::consts::{FRAC_PI_2, PI};

use serde_json::{Value, json};

use crate::harness::Folder;

#[test]
fn world_takes_and_gives_metres() {
    let folder = Folder::new().with_room();
    let ask = |flags| {
        folder.run(&format!("path room.yaml --world --from -0.9,0.2 --to=3.3,0.2 --json {flags}"))
    };
    let answer = ask("").exits(0).json();
    assert_eq!([&answer["cost"], &answer["length_m"]], [&json!(5), &json!(5.0)]);
    assert_eq!(answer["path_m"][0], json!([-0.75, 0.25]));
    assert_eq!(ask("--radius 0.49").json()["cost"], 5);
    assert_eq!(ask("--radius 0.5").json()["reason"], "too_narrow");
    assert_eq!(ask("--within 1.2").json()["cost"], 4);
    assert_eq!(ask("--max-cost 5").json()["cost"], 5);
    assert_eq!(ask("--max-cost 4.9").exits(1).json()["length_m"], Value::Null);
    let length = ask("--moves 8 --diagonal-cost 1.2 --turn-cost 0.1").json()["length_m"].as_f64();
    assert!((length.unwrap() - (3.0 + 2_f64.sqrt())).abs() < 1e-9, "{length:?}");
}

#[test]
fn every_printed_figure_is_in_metres() {
    let folder = Folder::new().with_room();
    let first_line = |line| folder.run(line).exits(0).stdout.lines().next().unwrap().to_owned();
    assert_eq!(
        first_line("path room.yaml --world --from -0.9,-0.9 --to 3.3,-0.9"),
        "Path from -0.75,-0.75 to 3.25,-0.75: 4 m, cost 4 m, 8 steps, 0 turns"
    );
    assert!(first_line("field room.yaml --world --from -0.9,-0.9").ends_with("max 6 m"));
}

#[test]
fn waypoints_face_the_way_ahead_also_on_a_turned_map() {
    let folder = Folder::new().with("bend.pgm", "P2 2 3 255 254 254 0 254 0 254");
    for (turn, ends, yaws) in [
        (0.0, "--from 1.5,0.5 --to 0.5,2.5", [FRAC_PI_2, PI, PI]),
        (FRAC_PI_2, "--from -0.5,1.5 --to -2.5,0.5", [PI, -FRAC_PI_2, -FRAC_PI_2]),
    ] {
        let yaml = format!(
            "image: bend.pgm\nresolution: 1\norigin: [0, 0, {turn}]\nnegate: 0\n\
             occupied_thresh: 0.65\nfree_thresh: 0.196\n"
        );
        std::fs::write(folder.path("bend.yaml"), yaml).unwrap();
        let ran = folder.run(&format!("path bend.yaml --world {ends} --json -o way.csv")).exits(0);
        let poses = ran.json()["waypoints_m"].as_array().unwrap().clone();
        assert_eq!(poses.len(), 3);
        for (pose, yaw) in poses.iter().zip(yaws) {
            assert!((pose[2].as_f64().unwrap() - yaw).abs() < 1e-9, "{poses:?}");
        }
        let table = folder.text("way.csv");
        let rows: Vec<_> = table.lines().map(|row| row.splitn(5, ',').last().unwrap()).collect();
        let [up, left, _] = yaws.map(|yaw| format!("{yaw:.6}"));
        assert_eq!(rows.join(" "), format!("yaw,waypoint {up},1 {up},0 {left},1 {left},1"));
    }
}

#[test]
fn decimal_ends_without_world_are_refused() {
    let folder = Folder::new().with_room();
    folder.run("path room.yaml --from 1.0,1.0 --to 2.0,0.0").exits(2).says("\ntry: --world");
    let off_the_map = folder.run("path room.yaml --from 0.0,0.0 --to 4.0,8.0").exits(2);
    assert!(!off_the_map.says("--world").stderr.contains("try:"));
    assert_eq!(folder.run("path room.yaml --from 1,1 --to 2,0").exits(0).stderr, "");
}

#[test]
fn rasters_keep_the_frame_of_their_map() {
    let header = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -1\n";
    let folder = Folder::new().with("cover.asc", format!("{header}1 1 -1\n1 2 1\n"));
    let read = |name: &str| {
        let raster = leewave_formats::Reader::new().raster(folder.path(name)).unwrap();
        let world = raster.world.unwrap();
        assert_eq!((world.origin, world.resolution), ((100.0, 200.0), 10.0));
        raster.values.iter().map(f64::to_string).collect::<Vec<_>>().join(" ")
    };
    for (line, expected) in [
        ("field --from 105,215", "0 10 NaN 10 30 40"),
        ("field --to 125,205 --to 105,215 --nearest", "1 1 NaN 1 0 0"),
        ("path --from 105,215 --to 115,215 --all --slack 30", "1 1 NaN 2 2 NaN"),
    ] {
        folder.run(&format!("{line} cover.asc --costs --world -o out.asc -o out.tiff")).exits(0);
        assert_eq!([read("out.asc"), read("out.tiff")], [expected; 2], "{line}");
    }
}
