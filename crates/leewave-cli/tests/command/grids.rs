//! Each kind of grid, as far as the command has a part in it.

use serde_json::json;

use crate::harness::Folder;

#[test]
fn each_flag_reaches_the_engine() {
    let folder = Folder::new().with("yard.txt", "S919\n1111\n191E\n");
    for (flags, cost) in [
        ("", 5.0),
        ("--hex odd-r", 4.0),
        ("--wrap cols", 3.0),
        ("--wrap both --moves 8 --corners always --diagonal-cost 1.5", 1.5),
        ("--step 1,1,2.5 --step 0,1", 6.0),
        ("--step -1,2 --step=2,1 --to 0,1 --from 1,0 --from 2,0 --to 0,2", 1.0),
        ("--moves knight --to 1,2", 1.0),
        ("--cost-rule mean --to 0,1", 5.0),
    ] {
        let answer = folder.run(&format!("path yard.txt --costs --json {flags}")).exits(0).json();
        assert_eq!(answer["cost"].as_f64(), Some(cost), "{flags}");
    }
}

#[test]
fn a_wrapped_move_is_one_cell_long_on_the_ground() {
    let line = "path room.yaml --world --wrap cols --from -0.3,0 --to 3.3,0 --json";
    let answer = Folder::new().with_room().run(line).exits(0).json();
    assert_eq!([&answer["length_m"], &answer["cost_m"]], [&json!(1.0); 2]);
    assert!(answer["waypoints_m"][1][2].as_f64().unwrap() > 3.0, "{answer}");
}

const HOUSE: &str = "S.\n..\n\n..\n.E\n";

fn house() -> Folder {
    let stairs = "from_layer,from_row,from_col,to_layer,to_row,to_col,cost\n0,1,0,1,0,0,3\n";
    Folder::new().with("house.txt", HOUSE).with("stairs.csv", stairs)
}

#[test]
fn a_layered_cell_has_three_numbers_everywhere() {
    let folder = house();
    let flags = "house.txt --stack --moves 4 --edges stairs.csv";
    let ran = folder.run(&format!("path {flags} --avoid 1,0,1 --all --json -o way.csv")).exits(0);
    let cells = json!([[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]);
    assert_eq!([&ran.json()["path"], &ran.json()["all"]], [&cells; 2]);
    assert!(folder.text("way.csv").starts_with("layer,row,col\n0,0,0\n0,1,0\n1,0,0\n"));
    assert!(folder.run(&format!("path {flags}")).stdout.starts_with("Path from 0,0,0 to 1,1,1"));

    let header = "from_layer,from_row,from_col,to_layer,to_row,to_col";
    let ran = folder.feed(&format!("batch - --map {flags}"), &format!("{header}\n0,1,0,1,0,0\n"));
    assert_eq!(ran.exits(0).stdout, format!("{header},cost,steps,turns\n0,1,0,1,0,0,3,1,0\n"));

    let info = folder.run("info house.txt --stack --json").exits(0).json();
    assert_eq!(
        [&info["layers"], &info["rows"], &info["goals"][0]],
        [&json!(2), &json!(2), &json!([1, 1, 1])]
    );
}

#[test]
fn a_layered_field_is_three_deep() {
    let folder = house();
    let answer = folder.run("field house.txt --stack --json -o a.csv -o a.npy").exits(0).json();
    assert_eq!([&answer["layers"], &answer["rows"]], [2, 2]);
    assert_eq!(answer["distances"], json!([[[0, 1], [1, 2]], [[1, 2], [2, 3]]]));
    assert_eq!(folder.text("a.csv"), "0,1\n1,2\n\n1,2\n2,3\n");
    assert!(String::from_utf8_lossy(&folder.read("a.npy")).contains("(2, 2, 2)"));
}

#[test]
fn heights_come_from_another_file_or_from_the_map() {
    let folder = Folder::new().with("hill.csv", "0,5,0\n0,1,0\n").with("yard.txt", "...\n...\n");
    for map in ["yard.txt", "./hill.csv"] {
        let cost = |flags| {
            let line = format!("path {map} --heights hill.csv --from 0,0 --to 0,2 --json {flags}");
            folder.run(&line).json()["cost"].as_f64()
        };
        assert_eq!(cost("--climb-cost 2 --drop-cost 0.5"), Some(6.5));
        assert_eq!([cost("--max-climb 1"), cost("--max-drop 0.5")], [Some(4.0), None]);
    }
}

#[test]
fn what_does_not_fit_the_grid_is_refused_with_its_place() {
    let folder = (house().with_room().with("low.csv", "1,2\n"))
        .with("bad.csv", "from_row,from_col,to_row,to_col,cost\n0,0,0,1,2\n0,0,9,9,1\n");
    for (line, words) in [
        ("path cellar.txt --heights low.csv", "1x2"),
        ("path cellar.txt --edges bad.csv", "line 3"),
        ("path cellar.txt --max-climb 1", "--max-climb"),
        ("path cellar.txt --hex odd", "odd-r"),
        ("path cellar.txt --hex odd-r --moves 8", "--moves"),
        ("path cellar.txt --step 1", "--step"),
        ("path cellar.txt --step 0,0", "--step"),
        ("path cellar.txt --step 0,1 --moves 8", "--moves"),
        ("path cellar.txt --from 0,0,0", "--stack"),
        ("path house.txt --stack --from 0,0", "LAYER,ROW,COL"),
        ("path house.txt --stack --to 0,2,0", "outside the 2x2x2 grid"),
        ("path house.txt --stack --to 0,0,2", "outside the 2x2x2 grid"),
        ("path house.txt --stack --edges stairs.csv --out stairs.csv", "an input"),
        ("path room.yaml --world --hex odd-r --from 0,0 --to 1,1", "--hex"),
    ] {
        folder.run(line).exits(2).says(words);
    }
}
