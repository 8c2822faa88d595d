//! Writes maps in each format that the command reads.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use image::GrayImage;
use leewave::forage::Board;
use leewave::{Cell, Grid};
use leewave_oracle::Map;

/// A format: its name, the flags that reading it needs, and what writes it into a folder.
pub type Format = (&'static str, &'static str, fn(&Map, &Path) -> PathBuf);

pub const FORMATS: [Format; 12] = [
    ("character grid", "", |map, folder| characters(map, folder, |_| false)),
    ("number matrix", "--wall 1", |map, folder| save(folder, "map.csv", digits(map, "\n"))),
    ("MovingAI", "", moving_ai),
    (".npy of f64 costs", "--costs", npy),
    ("PBM", "", pbm),
    ("PNG", "", |map, folder| picture(map, folder, "map.png")),
    ("JPEG", "", |map, folder| picture(map, folder, "map.jpg")),
    ("GIF", "", |map, folder| picture(map, folder, "map.gif")),
    ("BMP", "", |map, folder| picture(map, folder, "map.bmp")),
    ("ROS", "", ros),
    ("Tiled TMX", "--layer walls --wall 1", tmx),
    ("Tiled JSON", "--layer walls --wall 1", tmj),
];

fn save(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let file = folder.join(name);
    std::fs::write(&file, content).expect("room for a temporary file");
    file
}

fn lines(map: &Map, symbol: impl Fn(Cell) -> char) -> String {
    let line = |row| (0..map.cols).map(move |col| Cell::new(row, col)).map(&symbol).chain(['\n']);
    (0..map.rows).flat_map(line).collect()
}

/// A character grid with `E` on the free cells that are goals.
pub fn characters(map: &Map, folder: &Path, is_goal: impl Fn(Cell) -> bool) -> PathBuf {
    let floor = |cell| if is_goal(cell) { 'E' } else { '.' };
    save(folder, "map.txt", lines(map, |cell| if map.is_free(cell) { floor(cell) } else { '#' }))
}

/// 1 for a wall and 0 for floor, with commas inside a row and `row_break` between rows.
fn digits(map: &Map, row_break: &str) -> String {
    let row = |costs: &[f64]| {
        costs.iter().map(|cost| if cost.is_finite() { "0" } else { "1" }).collect::<Vec<_>>()
    };
    map.costs.chunks(map.cols).map(|costs| row(costs).join(",")).collect::<Vec<_>>().join(row_break)
}

fn moving_ai(map: &Map, folder: &Path) -> PathBuf {
    let mut text = format!("type octile\nheight {}\nwidth {}\nmap\n", map.rows, map.cols);
    text += &lines(map, |cell| if map.is_free(cell) { '.' } else { '@' });
    save(folder, "map.map", text)
}

pub fn npy(map: &Map, folder: &Path) -> PathBuf {
    save(folder, "map.npy", npy_bytes(map))
}

pub fn npy_bytes(map: &Map) -> Vec<u8> {
    let shape = format!("({}, {})", map.rows, map.cols);
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}}}");
    let mut bytes = b"\x93NUMPY\x01\x00\x76\x00".to_vec();
    bytes.extend(format!("{header:117}\n").bytes());
    bytes.extend(map.costs.iter().flat_map(|cost| cost.to_le_bytes()));
    bytes
}

pub fn pbm(map: &Map, folder: &Path) -> PathBuf {
    grid_as_pbm(&map.grid(), folder)
}

pub fn grid_as_pbm(grid: &Grid, folder: &Path) -> PathBuf {
    let mut bytes = format!("P4\n{} {}\n", grid.cols(), grid.rows()).into_bytes();
    for row in 0..grid.rows() {
        let shift_in = |byte, col| byte << 1 | u8::from(!grid.is_free(Cell::new(row, col)));
        bytes.extend((0..grid.cols()).step_by(8).map(|col| (col..col + 8).fold(0, shift_in)));
    }
    save(folder, "map.pbm", bytes)
}

fn picture(map: &Map, folder: &Path, name: &str) -> PathBuf {
    let greys = map.costs.iter().map(|cost| if cost.is_finite() { 255 } else { 0 }).collect();
    let grey = GrayImage::from_raw(map.cols as u32, map.rows as u32, greys).expect("a picture");
    let (picture, file) = (image::DynamicImage::from(grey), folder.join(name));
    // The GIF encoder takes colour only.
    let picture = if name.ends_with(".gif") { picture.into_rgb8().into() } else { picture };
    picture.save(&file).expect("room for a temporary file");
    file
}

fn ros(map: &Map, folder: &Path) -> PathBuf {
    picture(map, folder, "map.pgm");
    let yaml = "image: map.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n\
                occupied_thresh: 0.65\nfree_thresh: 0.196\n";
    save(folder, "map.yaml", yaml)
}

fn tmx(map: &Map, folder: &Path) -> PathBuf {
    let size = format!(r#"width="{}" height="{}""#, map.cols, map.rows);
    let text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <map version="1.10" orientation="orthogonal" {size} tilewidth="8" tileheight="8">
        <layer id="1" name="walls" {size}><data encoding="csv">{}</data></layer></map>"#,
        digits(map, ",\n")
    );
    save(folder, "map.tmx", text)
}

fn tmj(map: &Map, folder: &Path) -> PathBuf {
    save(folder, "map.tmj", tiled_json(map.rows, map.cols, &digits(map, ",\n")))
}

pub fn tiled_json(rows: usize, cols: usize, ids: &str) -> String {
    let size = format!(r#""width": {cols}, "height": {rows}"#);
    format!(
        r#"{{"type": "map", "orientation": "orthogonal", {size}, "tilewidth": 8, "tileheight": 8,
        "tilesets": [], "layers": [{{"type": "tilelayer", "name": "walls", {size}, "data": [{ids}]}}]}}"#
    )
}

pub fn board(board: &Board, folder: &Path) -> PathBuf {
    let mut text = format!("{} {}\n", board.rows(), board.cols());
    for row in board.numbers().chunks(board.cols()) {
        row.iter().for_each(|number| write!(text, "{number} ").expect("room in a string"));
        text.push('\n');
    }
    save(folder, "board.txt", text)
}
