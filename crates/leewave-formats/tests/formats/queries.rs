use std::fs;
use std::io::{self, Cursor, Read};

use leewave::{Cell, Grid};
use leewave_formats::{Error, Queries, Query, Reader};

use crate::{says, utf16};

const SCENARIO: &str = "version 1\n0\tmaps/my arena.map\t5\t4\t1\t0\t3\t2\t2.83\n\n";

fn all(content: impl Into<Vec<u8>>) -> Result<Vec<Query>, Error> {
    Queries::read(Cursor::new(content.into()), "queries")?.collect()
}

#[test]
fn every_way_of_saving_gives_the_same_query() {
    let header = "from_row,from_col,to_row,to_col";
    for text in [
        format!("{header}\n0,1,2,3\n"),
        format!("\u{feff}{header}\r\n\r\n0, 1, 2.0, 3,\r\n,,,\r\n"),
        format!("Trips\r{header}\r0,1,2,3"),
        "0 1 2 3\n".to_owned(),
        "0,1,2,3\r\n\x1A".to_owned(),
        "start_row,start_col,goal_row,goal_col\n0,1,2,3\n".to_owned(),
        "Target Column,Target Row,Source Column,Source Row\n3,2,1,0\n".to_owned(),
        "r1,r2,c1,c2\n0,2,1,3\n".to_owned(),
        format!("start_row,{header}\n9,0,1,2,3\n"),
        "# from_row from_col to_row to_col length\n0 1 2 3 4\n".to_owned(),
        "name;To Row;to_col;FROM_ROW;from_col\n\"a;\nb\";\"2\";3;0;1\n".to_owned(),
        SCENARIO.to_owned(),
        SCENARIO.replace('\t', " ").replace("version 1", "version 1.0"),
    ] {
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        for content in [
            text.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            let ends: Vec<_> =
                all(content).unwrap().iter().map(|query| (query.from, query.to)).collect();
            assert_eq!(ends, [(Cell::new(0, 1), Cell::new(2, 3))], "{text:?}");
        }
    }
    assert_eq!(all(header).unwrap(), []);
}

#[test]
fn errors_name_the_line() {
    says(all(""), "empty");
    says(all("0,0,0,0\r\n0,-1,0,0\r\n"), "line 2, column 3: from_col is '-1'");
    says(all("0,0,0,0\n0,0,0\n"), "no to_col");
    says(all("0,0,0,0\n0,0,0,1,5\n"), "more than the 4 columns");
    says(all("x1,y1,x2,y2\n0,0,0,0\n"), "from_row,from_col");
    says(all("from_row,from_col,to_row\n"), "lacks to_col");
    says(all("start_row,source_row,start_col,to_row,to_col\n"), "from_row twice");
    says(all("0,0\n0,0,1,1\n"), "line 1: a line is 4 numbers");
    says(all("id r1 c1 r2 c2 speed\n0 0 1 1 5\n"), "line 2");
    says(all("r1,c1,r2,c2,note\r\r0,0,1,1,\"a\rb\"\r0,0,x,1"), "line 5, column 5: to_row");
    says(all("r1,c1,r2,c2,note\n0,0,1,1,\"a\n0,0,2,2,b\n"), "line 2: a quote");
    says(all("version 1\n0 a.map 1 1 0 0\n"), "line 2");
    says(all(format!("{SCENARIO}0 b.map 5 4 0 0 0 0 0\n")), "another map");
}

#[test]
fn text_is_utf8_unless_a_mark_or_the_reader_says_otherwise() {
    let latin = b"Gr\xf6\xdfe\nr1,c1,r2,c2,Stra\xdfe\n0,1,2,3,M\xfchle\n";
    assert_eq!(all(latin).unwrap()[0].to, Cell::new(2, 3));
    says(all(b"0,1,2,3\n0,1,2,3\xe9\n"), "line 2, column 7");

    let unmarked = utf16("0,1,2,3\n", u16::to_le_bytes);
    says(all(unmarked.clone()), "--encoding");
    let reader = Reader::new().encoding("utf-16le");
    for content in [unmarked, "\u{feff}0,1,2,3\n".into()] {
        let mut queries = reader.read_queries(Cursor::new(content), "queries").unwrap();
        assert_eq!(queries.next().unwrap().unwrap().to, Cell::new(2, 3));
    }
}

#[test]
fn queries_stream() {
    let endless = b"0,0,1,1\n0,0,2,2\n".chain(io::repeat(b'1'));
    let mut queries = Queries::read(endless, "endless").unwrap();
    assert_eq!(queries.nth(1).unwrap().unwrap().line, 2);
    says(queries.next().unwrap(), "over a megabyte");
    assert!(queries.next().is_none());
}

#[test]
fn queries_are_held_to_the_grid() {
    let mut scenario = Queries::read(SCENARIO.as_bytes(), "a.scen").unwrap();
    says(scenario.fit(&Grid::new(5, 4).unwrap()), "4x5");
    scenario.fit(&Grid::new(4, 5).unwrap()).unwrap();
    let mut list = Queries::read(&b"\n0,0,4,0\n"[..], "list").unwrap();
    list.fit(&Grid::new(4, 5).unwrap()).unwrap();
    says(list.next().unwrap(), "list, line 2: cell 4,0");
}

#[test]
fn the_map_is_found_by_its_base_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.scen"), SCENARIO).unwrap();
    let queries = Queries::open(folder.path().join("a.scen")).unwrap();
    says(queries.find_map(), "--map");
    fs::write(folder.path().join("my arena.map"), "").unwrap();
    assert_eq!(queries.find_map().unwrap(), folder.path().join("my arena.map"));
}

#[test]
fn lengths_agree_as_they_were_rounded() {
    let query = all(SCENARIO).unwrap()[0];
    assert!(query.agrees_with(Some(8_f64.sqrt())));
    assert!(!query.agrees_with(Some(2.84)) && !query.agrees_with(None));
    assert!(all(SCENARIO.replace("2.83", "0")).unwrap()[0].agrees_with(None));
}
