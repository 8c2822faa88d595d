//! When a map is measured on the ground, and tables of slopes.

use leewave::Spacing;
use leewave_formats::{Error, Map, Reader, Unit};

use crate::{advice, says};

fn read(reader: &Reader, corner: u32, dy: &str, dx: &str) -> Result<Map, Error> {
    let grid = format!(
        "ncols 2\nnrows 1\nxllcorner {corner}\nyllcorner {corner}\ndx {dx}\ndy {dy}\n1 1\n"
    );
    reader.clone().costs(true).parse(grid.as_bytes())
}

#[test]
fn cells_are_counted_unless_they_are_uneven_or_the_ground_is_asked_for() {
    let (plain, world) = (Reader::new(), Reader::new().set("world", "").unwrap());
    for (reader, dy, spacing, unit) in [
        (&plain, "10.09", None, "cells"),
        (&plain, "10.11", Some((10.11, 10.0)), "metres"),
        (&world, "10.09", Some((10.09, 10.0)), "metres"),
        (&world, "10.0000001", Some((10.0, 10.0)), "metres"),
        (&plain.clone().for_slopes(true), "10", Some((10.0, 10.0)), "metres"),
        (&world.clone().spacing((1.0, 1.0)), "30", None, "cells"),
        (&world.clone().set("spacing", "2,3").unwrap(), "30", Some((2.0, 3.0)), "units"),
    ] {
        let map = read(reader, 1000, dy, "10").unwrap();
        assert_eq!(
            (map.grid.spacing().cloned(), map.unit_name()),
            (spacing.map(Spacing::from), unit)
        );
    }
    assert_eq!(read(&world, 1000, "1", "1").unwrap().unit_name(), "metres");
}

#[test]
fn a_frame_that_could_be_in_degrees_is_not_measured_by_a_guess() {
    for (reader, dy) in [(Reader::new().world(true), "0.5"), (Reader::new(), "0.125")] {
        let error = says(read(&reader, 60, dy, "0.5"), "degrees or metres");
        assert_eq!(advice(&error), ["--frame-unit degrees", "--frame-unit metres"]);
        let widths = error.advice().iter().map(|flags| {
            read(&reader.clone().follow(flags), 60, dy, "0.5").unwrap().grid.spacing().unwrap().dx
                [0]
        });
        assert_eq!(Vec::from_iter(widths.map(|width| width > 27e3)), [true, false]);
    }
    let degrees = Reader::new().frame_unit(Unit::Degrees);
    assert!(read(&degrees, 60, "1", "1").unwrap().grid.spacing().unwrap().dy[0] > 111e3);
    says(read(&degrees, 1000, "1", "1"), "beyond longitude");
}

#[test]
fn a_table_of_slopes_is_read_by_its_header() {
    let read = |text: &str| Reader::new().file("s.csv", text.as_bytes()).read_slopes("s.csv");
    for text in
        ["-0.5,2\n0,1\n", "Carts\nFactor;Slope\n2;-0,5\n1;0\n\n", "# slope factor\n-.5 2\n0 1"]
    {
        assert_eq!(read(text).unwrap(), [(-0.5, 2.0), (0.0, 1.0)], "{text}");
    }
    for (text, words) in [
        ("degrees,factor\n0,1\n10,2\n", "rise over length"),
        ("slope,factor\n0,1\n", "two rows"),
        ("slope,factor\n0,1\n10%,2\n", "s.csv, line 3, column 1: slope is '10%'"),
        ("slope,factor\n0,1\n1,0\n", "line 3, column 3: factor is 0"),
        ("slope,factor\n0,1\n0,5,2\n", "more than the 2 columns"),
        ("", "no CSV"),
    ] {
        says(read(text), words);
    }
}
