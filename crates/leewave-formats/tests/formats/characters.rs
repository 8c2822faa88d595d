use leewave::{Cell, Grid};
use leewave_formats::{ErrorKind, Format, Reader};
use proptest::prelude::*;

use crate::{notes, reads, refuses, says, sketch, utf16};

#[test]
fn every_way_of_saving_gives_the_same_grid() {
    for text in [
        "S.#\n#.E\n",
        "S.#\n#.E",
        "S.#\r\n#.E\r\n",
        "S.#\r#.E\r",
        "S.#\r\r\n#.E\r\r\n",
        "\u{feff}S.#\n#.E\n\x1a",
        "\n\nS.#\n\n#.E\n \n\n",
        "s.#\n#.e\n",
        "S █\n█ E\n",
        "S.#  \n#.E\t\n",
        "S.# \n#.E \n",
        "Level one: the cellar\nS.#\n#.E\n",
        "The maze\n--------\n\nS.#\n#.E\n",
        "2 3\nS.#\n#.E\n",
        "```text\nS.#\n#.E\n```\n",
        "S,.,#\n#,.,E\n",
        "S;;#\n#;;E\n",
        "My maze,,\n,,\nS,.,#,\n#,.,E,\n",
        "S\t.\t#\n#\t.\tE\n",
        "S . #\n# . E\n",
        "# a comment\n\tS.#\n\t#.E\n# end\n",
        "\"S\",\".\",\"#\"\n\"#\",\".\",\"E\"\n",
        "\"S.#\"\n\"#.E\"\n",
    ] {
        let map = reads(&Reader::new(), text, "..#/#..");
        assert_eq!(
            (map.format, &map.starts[..], &map.goals[..]),
            (Format::Text, &[Cell::new(0, 0)][..], &[Cell::new(1, 2)][..])
        );
    }
}

#[test]
fn the_encoding_is_the_marks_or_the_flags_or_utf_8() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        reads(&Reader::new().encoding("cp1251"), utf16("\u{feff}S █\r\n█ E", unit), "..#/#..");
        refuses(&Reader::new(), utf16("S █\n█ E\n", unit), "--encoding utf-16le");
    }
    reads(&Reader::new().encoding("utf-16le"), utf16("S █\n█ E\n", u16::to_le_bytes), "..#/#..");
    for title in [&b"Ch\xe2teau\n"[..], b"\xcb\xe0\xe1\xe8\xf0\xe8\xed\xf2\n", b"\xcc\xe8\xf0\n"] {
        reads(&Reader::new(), [title, b"S  #\n## E\n"].concat(), "...#/##..");
        reads(&Reader::new().wall("1"), [title, b"0,1\n1,0\n"].concat(), ".#/#.");
    }
    for cells in [
        &b"S\xc6E\n...\n"[..],
        b"S,\xc6,E\n.,.,.\n",
        b"0,1\xa0,0\n0,0,0\n",
        b"\xdb\xdb\xdb\xdb\n\xdbS E\n",
    ] {
        refuses(&Reader::new().wall("1"), cells, "--encoding");
    }
    reads(&Reader::new().wall("Ж").encoding("cp1251"), b"S\xc6E\n", ".#.");
    reads(&Reader::new().wall("⬛"), "⬛\u{fe0f}⬜\u{fe0f}\n⬜⬛\n", "#./.#");
}

#[test]
fn only_a_blank_floor_fills_short_rows() {
    reads(&Reader::new(), "S\n## #\nE  #\n", "..../##.#/...#");
    reads(&Reader::new(), "   \n#  \n\n  #\n   \n\n", ".../#../.../..#/...");
    reads(&Reader::new().wall(" "), " ..\n.\n", "#../.##");
    reads(&Reader::new().format(Format::Text), ". #\n# .\n", "..#/#..");
    for (text, line) in [
        ("S#E\n.#.\n.\n", 3),
        (".\n.#.\nS#E\n", 1),
        ("S#E\n.\n.#.\n", 2),
        ("S,#,E\n.,#,.\n.,,\n", 3),
        ("S # E\n. # .\n.\n", 3),
        ("S.. #\n....\n...E\n", 1),
        ("[\"S#E\",\n\".#.\",\n\"..\"]", 3),
    ] {
        refuses(&Reader::new(), text, &format!("line {line}, "));
    }
    refuses(&Reader::new().wall("X"), "SXE\nOXO\nO\n", "line 3");
    refuses(&Reader::new().free("."), "..#\n.\n#..\n", "line 2, column 2");
}

#[test]
fn margins_and_rulers_are_no_cells() {
    for text in ["  ### \n  #SE \n  ### \n", "###\n#SE   \n###\n", "  012\n0 ###\n1 #SE\n2 ###\n"] {
        reads(&Reader::new(), text, "###/#../###");
    }
    refuses(&Reader::new(), " #\n S\n", "--skip-cols");
    reads(&Reader::new().format(Format::Text), " # \n S \n", ".#./...");
}

#[test]
fn spaced_walls_never_leak() {
    reads(&Reader::new(), "+-------+\n| # # # |\n| S   E |\n+-------+\n", "###/...");
    let slipped = "# # # # #\n# S     #\n# # #  ##\n#     E #\n# # # # #\n";
    refuses(&Reader::new(), slipped, "line 3, column 8: this character stands between");
}

#[test]
fn a_row_is_never_lost_as_a_title() {
    reads(&Reader::new(), "SEE\n#   #\n", "...../#...#");
    reads(&Reader::new().wall("#"), "Hall B\n#....#\n", "#....#");
    reads(&Reader::new().wall("#"), "12\n12\n#  #\n# ##\n", "#..#/#.##");
    reads(&Reader::new().wall("#"), "#######\n#key  #\n# ### #\n", "#######/#.....#/#.###.#");
    reads(&Reader::new().wall("wall"), "wall,mud\nwall,E\nwall,wall\n", "#./#./##");
    reads(&Reader::new().wall("1"), "; 1\n\n0 1 0 1\n0 0 1 1\n", ".#.#/..##");
    reads(&Reader::new().wall("1"), "2,3\n011\n101\n", ".##/#.#");
    reads(&Reader::new().wall("1"), "11 1\n1  1\n1 11\n", "##.#/#..#/#.##");
    refuses(&Reader::new(), "~~~\n...\n", "line 1, column 1");
    refuses(&Reader::new(), "##~\n#   #\n", "line 1, column 3");
    refuses(&Reader::new().costs(true), "S~1\n111\n", "'~'");
}

#[test]
fn a_size_of_zero_is_no_header_above_nothing() {
    reads(&Reader::new().wall(" ").format(Format::Text), " -0\n", "#..");
}

#[test]
fn drawings_have_their_own_walls() {
    reads(&Reader::new(), "+-+\n|S \n+-+\n", "###/#../###");
    refuses(&Reader::new(), "S.-.E\n", "'-'");
}

#[test]
fn named_characters_decide() {
    reads(&Reader::new().wall("X"), "A title\nX~o\nooX\n", "#../..#");
    reads(&Reader::new().wall("~^"), "~.^\n", "#.#");
    let map = reads(&Reader::new().free("o"), "So.\n#oE\n", "..#/#..");
    assert_eq!(map.starts, [Cell::new(0, 0)]);
    assert!(reads(&Reader::new().wall("S"), "S.\n", "#.").starts.is_empty());
    assert!(notes(&reads(&Reader::new().wall("x"), "X.\n", "..")).contains("no cell"));
    refuses(&Reader::new().wall("#").free("."), "#.\n", "only one");
}

#[test]
fn digits_are_costs() {
    let costs = Reader::new().costs(true);
    reads(&costs, "S9.\n2#E\n", ".(9)./(2)#.");
    reads(&costs, "S11\n121\n111\n", ".../.(2)./...");
    reads(&costs, "2 3\n191\n1#1\n", ".(9)./.#.");
    reads(&costs, "1 9 1\n1 # 1\n1 1 1\n", ".(9)./.#./...");
    refuses(&costs, "1#\n10\n", "cell 1,1 costs 0");
    reads(&costs.wall("0#"), "2#\n10\n", "(2)#/.#");
}

#[test]
fn errors_point_at_the_character_and_stay_text() {
    let error = refuses(&Reader::new(), "S..\n█\x1b.\n", "--wall");
    assert_eq!((error.line(), error.column(), error.excerpt()), (Some(2), Some(2), Some("█ .")));
    assert!(!error.to_string().contains('\x1b'));
    refuses(&Reader::new(), "S,.,.\n.,.,~\n", "line 2, column 5");
}

#[test]
fn what_is_no_map_is_named() {
    refuses(&Reader::new(), " \n", "empty");
    refuses(&Reader::new(), b"PK\x03\x04", "zip");
    refuses(&Reader::new(), b"#.\0\0\0", "not text");
    refuses(&Reader::new(), "version 1\n0 a.map 1 1 0 0 0 0 0\n", "scenario");
    says(Reader::new().read(std::io::repeat(0), "zeros"), "zeros: ");
    let missing = says(Reader::new().open("no-such-map"), "no-such-map");
    assert_eq!(missing.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
}

#[test]
fn settings_are_held_to() {
    assert_eq!(
        refuses(&Reader::new().max_cells(3), "..\n..\n", "--max-cells").kind(),
        ErrorKind::TooLarge
    );
    refuses(&Reader::new().threshold(9), "..\n", "--threshold does not apply");
    reads(&Reader::new().inside(true), "....\n.#..\n..#.\n", "####/##.#/#.##");
}

#[test]
fn missing_ends_name_their_flag() {
    let map = reads(&Reader::new(), "S.\n", "..");
    says(map.ends(&[], &[]), "no goal; give --to");
    assert_eq!(
        map.ends(&[], &[Cell::new(0, 1)]).unwrap(),
        (vec![Cell::new(0, 0)], vec![Cell::new(0, 1)])
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    /// The allowances for titles, headers and separators must never bend a clean grid.
    #[test]
    fn any_clean_grid_is_read_as_it_stands(
        alphabet in prop::sample::select(vec!["#.", "#.SE", "# SE", "12", "123#", "123#SE", "19#.SE"]),
        (rows, cols) in (1..5_usize, 1..5_usize),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 16),
    ) {
        let symbols: Vec<u8> = picks[..rows * cols].iter().map(|pick| *pick.get(alphabet.as_bytes())).collect();
        let lines: Vec<_> = symbols.chunks(cols).map(|row| str::from_utf8(row).unwrap()).collect();
        let is_decimal = |line: &&str| line.contains('.') && line.parse::<f64>().is_ok();
        prop_assume!(!lines.iter().all(is_decimal) && !lines.concat().trim().is_empty());
        // That may be an indent, or lie beside the grid.
        prop_assume!(!lines.iter().all(|line| line.starts_with(' ')) && !lines.iter().all(|line| line.ends_with(' ')));
        let cost = |&symbol: &u8| match symbol {
            b'#' => f64::INFINITY,
            b'1'..=b'9' => f64::from(symbol - b'0'),
            _ => 1.0,
        };
        let grid = Grid::from_costs(rows, cols, &symbols.iter().map(cost).collect::<Vec<_>>()).unwrap();
        reads(&Reader::new().costs(alphabet.contains('1')), lines.join("\n") + "\n", &sketch(&grid));
    }
}
