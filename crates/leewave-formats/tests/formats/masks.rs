//! Masks and heights, laid on a map.

use std::f64::consts::FRAC_PI_2;

use leewave::Cell;
use leewave_formats::{Reader, World};
use proptest::prelude::*;

use crate::{reads, refuses, says};

fn masked(mask: &str) -> Reader {
    Reader::new().mask("mask").file("mask", mask.as_bytes())
}

fn esri(left: f64, cell: f64, rows: &[&str]) -> String {
    let (count, cols, rows) = (rows.len(), rows[0].split(' ').count(), rows.join("\n"));
    format!("ncols {cols}\nnrows {count}\nxllcorner {left}\nyllcorner 0\ncellsize {cell}\n{rows}\n")
}

fn ros(image: &str, cell: f64, [x, y, yaw]: [f64; 3]) -> String {
    format!(
        "image: {image}\nresolution: {cell}\norigin: [{x}, {y}, {yaw}]\nnegate: 0\n\
         occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
}

#[test]
fn a_mask_of_numbers_follows_the_map_only_where_that_fits() {
    reads(&masked("0 0 1\n0 0 0\n"), ".#.\n...\n", ".##/...");
    reads(&masked("0 0 1\n0 0 0\n").wall("x"), ".x.\n...\n", ".##/...");
    reads(&masked("0 0 1\n0 0 0\n").wall("7"), "0 7 0\n0 0 0\n", ".##/...");
    reads(&masked("1 1 0\n1 1 1\n").wall("0"), "1 0 1\n1 1 1\n", ".##/...");
    let raster = esri(0.0, 1.0, &["1 0 1", "1 1 1"]);
    refuses(&masked("1 1 0\n1 1 1\n").wall("0"), &raster, "may follow the map's --wall 0");
    refuses(&masked(".?.\n...\n"), ".#.\n...\n", "mask");
    let no_data =
        esri(0.0, 1.0, &["0 0 1", "0 0 0"]).replace("cellsize", "NODATA_value 0\ncellsize");
    refuses(&masked(&no_data), "...\n...\n", "leaves no floor");
}

#[test]
fn a_pictured_mask_has_no_ends() {
    reads(&masked("P3 3 1 255 0 160 0 255 255 255 255 0 0"), "...\n", "#.#");
}

#[test]
fn a_cell_is_a_wall_if_any_wall_of_the_mask_overlaps_it() {
    let map = esri(0.1, 0.1, &["0 0 0 0"]);
    let with = |left, cell, rows: &[&str]| masked(&esri(left, cell, rows)).free("0");
    reads(&with(0.1, 0.05, &["0 0 1 0 0 0", "0 0 0 0 0 0"]), &map, ".#..");
    reads(&with(0.2, 0.1, &["0 1"]), &map, "..#.");
    reads(&with(0.25, 0.1, &["1 0"]), &map, ".##.");
    reads(&with(-0.1, 0.2, &["0 1 0"]), &map, "##..");
    refuses(&with(0.5, 0.1, &["1 0"]), &map, "beside the map");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]
    #[test]
    fn a_turned_mask_covers_what_its_walls_do(
        cell in 0.3..2.5,
        origin in [2.0..4.0, 2.0..4.0, -3.0..3.0],
        yaw in prop::sample::select(vec![0.0, 0.3, FRAC_PI_2]),
        walls in prop::collection::vec(any::<bool>(), 6),
    ) {
        let pixels = walls.iter().map(|&wall| if wall { 0 } else { 254 });
        let (own, its) = (World::new(6, 6, 1.0, [0.0, 0.0, yaw / 8.0]).unwrap(), World::new(2, 3, cell, origin).unwrap());
        let reader = masked(&ros("keep", cell, origin))
            .file("keep", Vec::from_iter(b"P5 3 2 255\n".iter().copied().chain(pixels)))
            .file("room", [&b"P5 6 6 255\n"[..], &[254; 36]].concat());
        let map = reader.parse(ros("room", 1.0, [0.0, 0.0, yaw / 8.0]).as_bytes()).unwrap();
        // Whether a wall lies under one of many points in the cell, grown by `more` on each side.
        let meets = |cell: Cell, more: f64| (0..21 * 21).any(|at| {
            let offset = |step: usize| (step as f64 / 20.0 - 0.5) * (1.0 + 2.0 * more);
            let (x, y) = own.locate([cell.row as f64 + offset(at / 21), cell.col as f64 + offset(at % 21)]);
            its.cell(x, y).is_ok_and(|under| walls[under.row * 3 + under.col])
        });
        for cell in (0..36).map(|at| Cell::new(at / 6, at % 6)) {
            let is_right = if map.grid.is_free(cell) { !meets(cell, -0.01) } else { meets(cell, 0.12) };
            prop_assert!(is_right, "{}", cell);
        }
    }
}

#[test]
fn heights_are_lined_up_by_their_frame_or_refused() {
    let map = Reader::new().free("0").parse(esri(10.0, 10.0, &["0 0"]).as_bytes()).unwrap();
    let heights = |text: String| {
        let raster = Reader::new().file("heights", text.as_bytes()).raster("heights").unwrap();
        raster.values_on(&map).map(|values| values.to_vec())
    };
    assert_eq!(heights(esri(10.0, 10.0, &["3 4"])).unwrap(), [3.0, 4.0]);
    assert_eq!(heights(esri(0.0, 10.0, &["1 2 3", "4 5 6"])).unwrap(), [5.0, 6.0]);
    assert_eq!(heights("3,4\n".into()).unwrap(), [3.0, 4.0]);
    says(heights("3,4,5\n".into()), "1x3 cells");
    for (left, cell) in [(20.0, 10.0), (5.0, 10.0), (10.0, 20.0)] {
        says(heights(esri(left, cell, &["3 4"])), "other cells");
    }
}
