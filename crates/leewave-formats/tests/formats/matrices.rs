use leewave::{Cell, Grid};
use leewave_formats::{Format, Reader};
use proptest::prelude::*;

use crate::{advice, notes, reads, refuses, sketch};

#[test]
fn every_way_of_saving_gives_the_same_grid() {
    for text in [
        "001\n100\n",
        "2 3\n001\n100\n",
        "Level one\n001 \n100\n",
        "0 0 1\n1 0 0\n",
        "  0  0 1 \n\n\t1 0\u{a0}0\n",
        "0\t0\t1\n1\t0\t0\n",
        "0,0,1\r\n1,0,0\r\n",
        "0, 0, 1,\n1, 0, 0,\n",
        "0;0;1\n;;\n1;0;0\n;;\n",
        ",0,0,1\n,1,0,0\n",
        "\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"\n",
        "0.0,0.0,1.0\n1.0,0.0,0.0\n",
        "0,0;0,0;1,0\n1,0;0,0;0,0\n",
        "0,0 0,0 1,0\n1,0 0,0 0,0\n",
        "0.00e+00 0.00e+00 1.00e+00\n1.00e+00 0.00e+00 0.00e+00\n",
        "FALSE,FALSE,TRUE\nTRUE,FALSE,FALSE\n",
        "2 3\n1 1\n0 0 1\n1 0 0\n",
        "sep=;\nMy maze;;\n0;0;1\n1;0;0\n",
        "a,b,c\n0,0,1\n1,0,0\n",
        ",0,1,2\n0,0,0,1\n1,1,0,0\n",
        "[[0, 0, 1], [1, 0, 0]]",
        "maze = [\n  [0, 0, 1],\n  [1, 0, 0],\n]\n",
    ] {
        assert_eq!(reads(&Reader::new().wall("1"), text, "..#/#..").format, Format::Matrix);
        reads(&Reader::new().free("0").format(Format::Matrix), text, "..#/#..");
    }
}

#[test]
fn polarity_is_never_guessed() {
    refuses(&Reader::new(), "0 1\n1 0\n", "--wall 1 or --wall 0");
    refuses(&Reader::new(), "01\n10\n", "--wall 1 or --wall 0");
    refuses(&Reader::new(), "-1 3\n1 0\n", "(-1, 0, 1, 3)");
    refuses(&Reader::new().wall("x"), "0 1\n", "'x' is not one");
}

#[test]
fn lees_numbers_need_no_flag() {
    let map = reads(&Reader::new(), "1 \u{2212}1\n0 -2\n", ".#/..");
    assert_eq!((map.starts, map.goals), (vec![Cell::new(0, 0)], vec![Cell::new(1, 1)]));
}

#[test]
fn costs_are_checked() {
    let costs = Reader::new().costs(true);
    reads(&costs, "1;1,5;inf\n", ".(1.5)#");
    reads(&costs, "1 2\n3 4\n", ".(2)/(3)(4)");
    reads(&costs, "1.5\n2\ninf\n", "(1.5)/(2)/#");
    refuses(&costs, "12\n3\n4\n", "line 3");
    reads(&costs.clone().separator("space"), "12\n3\n4\n", "(12)/(3)/(4)");
    for bad in ["0", "-3", "nan", "-inf"] {
        refuses(&costs, format!("1 1\n1 {bad}\n"), "line 2, column 3: cell 1,1 costs");
        reads(&costs.clone().wall(bad), format!("2 {bad}\n"), "(2)#");
    }
    refuses(&costs, "1 1e999\n", "'1e999'");
}

#[test]
fn no_data_is_never_floor() {
    for missing in ["nan", "NaN", "NA", "null", "inf"] {
        let text = format!("0,{missing},0\n0,1,0\n");
        for reader in [
            Reader::new().wall("1"),
            Reader::new().free("0"),
            Reader::new().wall("1").cost("0", 1.0),
        ] {
            reads(&reader, &text, ".#./.#.");
            reads(&reader, text.replacen('0', "S", 1), ".#./.#.");
        }
        reads(&Reader::new().cost("*", 2.0), &text, "(2)#(2)/(2)(2)(2)");
    }
}

#[test]
fn a_rasters_classes_all_need_a_cost() {
    let raster = "ncols 4\nnrows 1\ncellsize 1\nNODATA_value 2\n11 2 41 52\n";
    let reader = Reader::new().cost("41", 4.0);
    let error = refuses(&reader, raster, "classes (11, 52)");
    reads(&reader.clone().follow(&error.advice()[0]), raster, ".#(4).");
    reads(&reader.clone().cost("*", 9.0).wall("11"), raster, "##(4)(9)");
    reads(&reader.clone().free("41"), raster, "##(4)#");
    reads(&reader, "11 41\n", ".(4)");
    // Among characters, `*` is one.
    reads(&Reader::new().cost("*", 9.0), "*.\n", "(9).");
}

#[test]
fn words_between_spaces_are_cells() {
    reads(
        &Reader::new().wall("wall"),
        "wall floor S\nfloor wall floor\nE floor floor\n",
        "#../.#./...",
    );
}

#[test]
fn a_first_row_that_states_the_size_of_the_rest_is_asked_about() {
    let error = refuses(&Reader::new().costs(true), "3 2\n1 1\n4 1\n1 1\n", "--lines");
    assert_eq!(advice(&error), ["--lines 2..4", "--lines 1..4"]);
}

#[test]
fn thousands_are_not_taken_for_decimals() {
    let costs = Reader::new().costs(true);
    refuses(&costs, "1,250\t2\n", "thousands");
    refuses(&costs, "1.250;2,5\n", "thousands");
    reads(&costs, "\"1,250\",\"2,5\"\n", "(1.25)(2.5)");
}

#[test]
fn slips_are_pointed_at() {
    let reader = Reader::new().wall("1");
    refuses(&reader, "0 0 0\n0 0 0\n0 0\n", "line 3, column 4");
    refuses(&reader, "0 0 0\n0 0 0\n0\n", "line 3, column 2");
    refuses(&reader, "101\n110\n1\n", "line 3");
    refuses(&reader, "000\n000\n00\n000\n", "line 3");
    refuses(&reader, "0 0 0 0 0\n0 0 0 0 0 0\n0 0 0 0 0 0\n", "line 1");
    refuses(&reader, "0,0,0\n0,,0\n", "line 2, column 3: this cell is empty");
    refuses(&reader, "0 x 0\n0 0 0\n", "'x'");
    refuses(&reader, "0 0 0\nthe end\n0 0 0\n", "line 2");
}

#[test]
fn a_header_is_noted_and_not_trusted() {
    let reader = Reader::new().wall("1");
    assert!(
        notes(&reads(&reader, "3 3\n0 0 1\n1 0 0\n", "..#/#..")).contains("skipped the line '3 3'")
    );
    reads(&reader, "3 2\n0 1\n0 0\n1 0\n", ".#/../#.");
}

proptest! {
    #[test]
    fn any_matrix_of_costs_comes_back(
        cols in 2..6_usize,
        costs in prop::collection::vec(prop::sample::select(vec![1.0, 2.0, 3.0, 17.0, 0.25, f64::INFINITY]), 30),
        rows in 1..6_usize,
        separator in prop::sample::select(vec![" ", "\t", ",", ";", ", "]),
    ) {
        // Such a first row may be the size of the rest.
        prop_assume!((rows, cols) != (3, 2) || costs[..2] != [2.0, 2.0]);
        prop_assume!((rows, cols) != (4, 2) || costs[0] * costs[1] != 6.0);
        let costs = &costs[..rows * cols];
        let line = |row: &[f64]| row.iter().map(f64::to_string).collect::<Vec<_>>().join(separator) + "\n";
        let text: String = costs.chunks(cols).map(line).collect();
        reads(&Reader::new().costs(true), text, &sketch(&Grid::from_costs(rows, cols, costs).unwrap()));
    }
}
