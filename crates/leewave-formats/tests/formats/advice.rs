//! Refusals, and the readings that their advice leads to.

use leewave::Cell;
use leewave_formats::Reader;

use crate::{advice, notes, reads, refuses, says, steps};

fn asking() -> Reader {
    Reader::new().wants_ends(true, true)
}

#[test]
fn the_first_line_gives_walls_and_ends_together() {
    for (text, first, length) in [
        ("1,1,1,1\n1,2,0,1\n1,0,3,1\n1,1,1,1\n", "--wall 1 --from 2 --to 3", 2),
        ("1 0 0\n1 1 0\n0 1 1\n", "--wall 0 --from top-left --to bottom-right", 4),
        ("%%%%%\n%P% %\n%  .%\n%%%%%\n", "--wall '%' --from P --to .", 3),
        ("XXXXX\nXAXOX\nXOOOX\nXXXBX\n", "--wall X", 4),
        ("X XXX\nX   X\nXXX X\n", "--wall X --from 0,1 --to 2,3", 4),
        ("#####\n#@ $#\n#####\n", "--wall '#' --from '@' --to '$'", 2),
        ("o---o---o\n| S | G |\no   o   o\n|       |\no---o---o\n", "--thin-walls", 3),
        (" _ _\n|S|E|\n|_ _|\n", "--thin-walls", 3),
        ("S.#\n..E\n\nS..\n#.E\n", "--lines 1..2", 3),
        ("0,1,2\n0,1,1\n0,0,0\n", "--lines 2..3 --wall 1 --from top-left --to bottom-right", 3),
        ("0 1 1\n0 0 0\n1 1\n", "--lines 1..2 --wall 1 --from top-left --to bottom-right", 3),
        ("1111\n1001\n1101\n1111\n", "--wall 1 --from 1,1 --to 2,2", 2),
        (
            "+---+---+\n|X   -  |\n+--    #|\n+-------+\n",
            "--wall + --wall=- --wall '|' --from '#' --to X",
            7,
        ),
        ("S19\n#19\n23E\n", "--costs", 4),
    ] {
        let error = asking().parse(text.as_bytes()).expect_err(text);
        assert_eq!(advice(&error).first().map(String::as_str), Some(first), "{text}");
        let map = asking().follow(&error.advice()[0]).parse(text.as_bytes()).unwrap();
        assert_eq!(steps(&map), Some(length), "{text}");
    }
}

#[test]
fn advice_names_only_the_ends_that_are_wanted() {
    let text = "1,1,1,1\n1,2,0,1\n1,0,3,1\n1,1,1,1\n";
    assert_eq!(advice(&refuses(&Reader::new(), text, "--wall"))[0], "--wall 1");
    let reader = Reader::new().wants_ends(false, true);
    assert_eq!(advice(&refuses(&reader, text, "--wall"))[0], "--wall 1 --to 3");
    let map = asking().wall("1").parse(text.as_bytes()).unwrap();
    assert_eq!(advice(&says(map.ends(&[], &[]), "no start")), ["--from 2 --to 3"]);
}

#[test]
fn a_cost_of_zero_has_both_cures() {
    let costs = Reader::new().costs(true);
    assert_eq!(advice(&refuses(&costs, "5 0 5\n", "--zero")), ["--wall 0", "--zero free"]);
    assert_eq!(advice(&refuses(&costs, "5#\n02\n", "--zero")), ["--wall 0", "--zero free"]);
    refuses(&costs, "5 -1.7e308\n", "--wall=-1.7e308");
    reads(&costs.zero_free(true), "5 0 5\n", "(5)(0)(5)");
}

#[test]
fn the_usual_walls_stay_until_a_flag_names_them() {
    let wall = |value| Reader::new().wall(value);
    reads(&wall("X"), "#X█\n.o.\n", "###/...");
    reads(&wall("X").cost("#", 2.0), "#X█\n...\n", "(2)##/...");
    reads(&wall("X").goal("#"), "#X█\n...\n", ".##/...");
    reads(&Reader::new().free("#"), "#X█\n", ".##");
    reads(&wall("1"), "0,#,1\n0,0,0\n", ".##/...");
    // Strokes stay too, unless the flag picks among the usual walls: here `+` is a door.
    reads(&wall("~"), "--+-\n|.~|\n", "####/#.##");
    reads(&wall("-|"), "--+-\n|.~|\n", "##.#/#..#");
    let map = "type octile\nheight 1\nwidth 4\nmap\n@TWS\n";
    reads(&wall("S"), map, "####");
    reads(&wall("T"), map, "##..");
    refuses(&Reader::new().cost("^", f64::INFINITY), "^~.\n", "unknown character '~'");
    refuses(&wall("X"), "X\t.\nX..\n", "U+0009");
}

#[test]
fn what_is_no_map_gets_no_advice() {
    for text in [
        "cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,1\n",
        "Sbcdefghijklm\nazzzzzzzzzzzn\nEyxwvutsrqpoo\n",
        "Ann,31,Oslo\nBen,45,Lima\nCy,28,Pune\n",
        "Ann,31,170\nBen,45,181\nCy,28,166\n",
        "Dear reader,\nthis is a letter, and no map.\n",
    ] {
        assert_eq!(advice(&asking().parse(text.as_bytes()).expect_err(text)), [""; 0], "{text}");
    }
}

#[test]
fn each_plausible_reading_is_printed_once() {
    for (text, readings) in [
        (
            "5x8* o12\n*****2**\n*      *\n* **** *\n*      *\n*1******\n",
            &["--lines 2..6 --wall '*'"][..],
        ),
        ("  S #\n  # E\n  ## \n", &["--skip-cols 2", "--skip-cols 0"]),
        ("S #  \n## E \n", &["--separator none"]),
        (
            "#####\n#S  #\n\n#  E#\n#####\n",
            &["--lines 1..2", "--lines 4..5", "--stack", "--lines 1..5"],
        ),
        ("####\n\n#S #\n# E#\n####\n", &["--lines 1..5"]),
        (" - - \n|S|E|\n\n|. .|\n - - \n", &["--thin-walls"]),
    ] {
        assert_eq!(
            advice(&Reader::new().parse(text.as_bytes()).expect_err(text)),
            readings,
            "{text}"
        );
    }
    // With no reading left, the cause is what stopped the best one.
    refuses(&Reader::new().start("z"), "%%%\n%..\n", "no cell bears");
}

#[test]
fn marks_are_ends_and_floor() {
    let ends = |reader: Reader, text, expected| {
        let map = reads(&reader, text, expected);
        (map.starts, map.goals)
    };
    let cell = |row, col| vec![Cell::new(row, col)];
    for text in ["A#\n.B\n", "S#\n.G\n", "s#\n.f\n"] {
        assert_eq!(ends(Reader::new(), text, ".#/.."), (cell(0, 0), cell(1, 1)));
    }
    assert_eq!(
        ends(Reader::new().start("q").goal("p"), "p#\nSq\n", ".#/.."),
        (cell(1, 1), cell(0, 0))
    );
    assert_eq!(
        ends(Reader::new().free("0").start("2").goal("bottom-right"), "2 1\n0 1\n", ".#/.#"),
        (cell(0, 0), cell(1, 1))
    );
    assert_eq!(
        ends(Reader::new().wall("z"), "Sabs\nezcE\n", "..../.#.."),
        (cell(0, 0), cell(1, 3))
    );
    refuses(&Reader::new().start("x"), "S.E\n", "no cell bears");
    refuses(&Reader::new(), "A.A\n..B\n", "unknown character 'A'");
}

#[test]
fn values_have_prices_and_ranges() {
    let reader = Reader::new().cost("~", 2.5).cost("^", f64::INFINITY);
    reads(&reader, "~.#\n^.~\n", "(2.5).#/#.(2.5)");
    reads(&Reader::new().cost("3..4", 7.0).wall("8.."), "1 3 4\n5 8 99\n", ".(7)(7)/.##");
    reads(&Reader::new().wall("wall").cost("mud", 3.0), "wall,grass\nmud,grass\n", "#./(3).");
    reads(&Reader::new().costs(true), "S,12,#\n0.5,1,E\n", ".(12)#/(0.5)..");
    refuses(&Reader::new().cost("~", -1.0), "~.\n", "above 0");
    refuses(&Reader::new().wall("9..3"), "1 2\n", "empty");
}

#[test]
fn thin_walls_stand_between_cells() {
    let reader = Reader::new().thin_walls(true);
    for text in [
        "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+\n",
        "A title\n  +-+-+\n  |S|E|\n  + + +\n  |   |\n  +-+-+\n",
        "┌───┬───┐\n│ S │ E │\n│   ╵   │\n│       │\n└───────┘\n",
        "+  +  +\n|  |  |\n+  +  +\n|     |\n+--+--+\n",
    ] {
        assert_eq!(steps(&reads(&reader, text, "../..")), Some(3), "{text}");
    }
    refuses(&reader, "+--+--+\n|S  E |\n+- +--+\n", "line 3, column 2: this wall is broken");
    assert!(
        notes(&reads(&Reader::new(), "+-+-+\n|S E|\n+-+-+\n", "#####/#...#/#####"))
            .contains("--thin-walls")
    );
}

#[test]
fn grids_stack_into_layers() {
    for text in ["S.\n.#\n\n..\n#E\n", "Ground floor\nS,.\n.,#\nFirst floor\n.,.\n#,E\n"] {
        let map = reads(&Reader::new().stack(true), text, "../.#/../#.");
        assert_eq!(map.grid.layers().map(|layers| layers.count), Some(2));
        assert!(advice(&refuses(&Reader::new(), text, "--stack")).contains(&"--stack".to_owned()));
    }
    refuses(&Reader::new().stack(true), "..\n..\n\n..\n", "line 4");
    let map = reads(&Reader::new().wall("1"), "[[[0, 1]], [[1, 0]]]", ".#/#.");
    assert_eq!(map.grid.layers().map(|layers| layers.count), Some(2));
}

#[test]
fn lists_that_are_no_grid_are_refused() {
    let reader = Reader::new().wall("1");
    refuses(&reader, "array([[0, 0, ..., 0],\n [0, 1, ..., 0]])", "numpy.save");
    refuses(&reader, "[[0, 1],\n [0, 1", "cut off");
    refuses(&reader, "[[0, 1],\n [0]]", "line 2");
    refuses(&reader, r#"{"width": 9, "walls": [[0, 1], [4, 5]]}"#, "places of walls");
    let two = r#"{"a": [[0, 1], [0, 0]], "b": [[1, 1, 1]]}"#;
    refuses(&reader, two, "--layer");
    reads(&reader.layer("b"), two, "###");
}
