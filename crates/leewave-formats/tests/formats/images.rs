use std::io::Cursor;

use image::{ImageEncoder, ImageFormat, Rgba, RgbaImage};
use leewave::Cell;
use leewave_formats::Reader;
use png::{BitDepth, ColorType};
use proptest::prelude::*;

use crate::{reads, refuses, says};

/// A picture from rows with `/` between, one letter a colour.
fn picture(rows: &str, format: ImageFormat) -> Vec<u8> {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    let image = RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        Rgba(match rows[y as usize][x as usize] {
            b'#' => [0, 0, 0, 255],
            b'R' => [255, 0, 0, 255],
            b'r' => [255, 60, 60, 255],
            b'B' => [0, 0, 255, 255],
            b'G' => [0, 255, 0, 255],
            b't' => [0, 0, 0, 127],
            b'T' => [0, 0, 0, 128],
            _ => [255; 4],
        })
    });
    let mut content = Cursor::new(Vec::new());
    image.write_to(&mut content, format).unwrap();
    content.into_inner()
}

/// With an end given, green and red are no marks.
fn unmarked() -> Reader {
    Reader::new().marks(Cell::new(0, 1))
}

fn png(
    size: (u32, u32),
    colour: ColorType,
    depth: BitDepth,
    extra: [&[u8]; 2],
    data: &[u8],
) -> Vec<u8> {
    let mut content = Vec::new();
    let mut encoder = png::Encoder::new(&mut content, size.0, size.1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let [palette, transparency] = extra;
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    if !transparency.is_empty() {
        encoder.set_trns(transparency);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    content
}

#[test]
fn brightness_over_white_decides() {
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp] {
        reads(&unmarked(), picture("#.R/GB.", format), "#.#/.#.");
    }
    reads(&Reader::new(), picture("tT", ImageFormat::Png), ".#");
    reads(&Reader::new().threshold(76), picture("RB", ImageFormat::Png), ".#");
    reads(&Reader::new().threshold(77), picture("RB", ImageFormat::Png), "##");
    reads(&Reader::new().wall("255"), picture("#.", ImageFormat::Png), ".#");
}

#[test]
fn a_gif_is_floor_where_it_is_clear_or_has_no_frame() {
    for (left, top, expected) in [(0, 0, "#./.#"), (1, 1, ".../.#./..#")] {
        let mut content = Vec::new();
        let two_blacks_and_white = [0, 0, 0, 0, 0, 0, 255, 255, 255];
        let frame = gif::Frame::from_indexed_pixels(2, 2, [0, 1, 2, 0], Some(1));
        gif::Encoder::new(&mut content, left + 2, top + 2, &two_blacks_and_white)
            .unwrap()
            .write_frame(&gif::Frame { left, top, ..frame })
            .unwrap();
        reads(&Reader::new(), content, expected);
    }
}

#[test]
fn png_palettes_depths_and_transparency() {
    let reader = Reader::new();
    let white_first: &[u8] = &[255, 255, 255, 0, 0, 0];
    reads(
        &reader,
        png((3, 1), ColorType::Indexed, BitDepth::One, [white_first, &[]], &[0b0100_0000]),
        ".#.",
    );
    reads(
        &reader,
        png((2, 1), ColorType::Indexed, BitDepth::Eight, [&[0; 6], &[0]], &[0, 1]),
        ".#",
    );
    reads(
        &reader,
        png((2, 1), ColorType::Grayscale, BitDepth::Eight, [&[], &[0, 5]], &[5, 6]),
        ".#",
    );
    reads(
        &reader,
        png((2, 1), ColorType::Grayscale, BitDepth::Sixteen, [&[], &[]], &[127, 255, 128, 0]),
        "#.",
    );
    reads(
        &reader,
        png((2, 1), ColorType::Rgb, BitDepth::Eight, [&[], &[0; 6]], &[0, 0, 0, 1, 1, 1]),
        ".#",
    );
}

proptest! {
    #[test]
    fn packed_rows_agree_with_single_pixels(
        depth in prop::sample::select(vec![BitDepth::One, BitDepth::Two, BitDepth::Four, BitDepth::Eight]),
        cols in 1..70_usize,
        data in prop::collection::vec(any::<u8>(), 140),
        threshold: u8,
    ) {
        let data = &data[..2 * (cols * depth as usize).div_ceil(8)];
        let content = png((cols as u32, 2), ColorType::Grayscale, depth, [&[], &[]], data);
        let map = Reader::new().threshold(threshold).parse(&content).unwrap();
        let greys = image::load_from_memory(&content).unwrap();
        prop_assert_eq!(map.backdrop().unwrap().unwrap(), greys.to_rgb8().into_raw());
        for (x, y, grey) in greys.to_luma8().enumerate_pixels() {
            prop_assert_eq!(map.grid.is_free(Cell::new(y as usize, x as usize)), grey[0] >= threshold);
        }
    }
}

#[test]
fn a_photograph_is_upright_and_whole() {
    let half_dark: Vec<u8> = (0..16 * 8).map(|at| if at % 16 < 8 { 0 } else { 255 }).collect();
    let mut content = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut content);
    let turn_clockwise = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_clockwise.to_vec()).unwrap();
    encoder.write_image(&half_dark, 16, 8, image::ExtendedColorType::L8).unwrap();
    reads(&Reader::new(), &content, &[["########"; 8], ["........"; 8]].concat().join("/"));
    refuses(&Reader::new(), &content[..content.len() - 4], "cut off");
}

#[test]
fn pnm_in_all_its_forms() {
    for content in [
        &b"P1 # a comment\n3 2\n101010"[..],
        b"P2\n3 # between tokens\n2\n15\n7 8 0\n15 1 9\n",
        b"P3 3 2 1  0 0 0 1 1 1 1 0 0  0 1 0 0 0 1 1 1 0",
        b"P4 3 2\n\xBF\x5F",
        b"P5 3 2 255\n\n\xFF#\xFF \xFF",
        b"P5\r\n3 2\r\n255\r\n\0\xFE\0\xFE\0\xFE",
        b"P5 3 2 1000\n\x01\x00\x02\x00\0\0\x03\xE8\0\xFF\x03\0",
        b"P6 3 2 255\n\0\0\0\xFF\xFF\xFF\0\0\0\xFF\xFF\xFF\0\0\0\xFF\xFF\xFF",
    ] {
        reads(&unmarked(), content, "#.#/.#.");
    }
    refuses(&Reader::new(), b"P5\r\n2 1\r\n255\r\n\r\n\0", "CRLF");
    refuses(&Reader::new(), b"P5 2 2 255\n\0", "cut off");
    refuses(&Reader::new(), b"P2 2 1 9\n1 10", "line 2");
    refuses(&Reader::new(), b"P2 1 1 0 0", "from 1 to 65535");
    reads(&Reader::new(), "P1 of the maze\n.#\n", ".#");
}

#[test]
fn sizes_are_checked_before_memory_is_taken() {
    refuses(&Reader::new(), b"P4 99999 99999\n", "--max-cells");
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp] {
        let content = picture("#.#/...", format);
        refuses(&Reader::new().max_cells(5), &content, "--max-cells");
        refuses(&Reader::new(), &content[..content.len() * 2 / 3], "damaged or cut off");
    }
}

#[test]
fn a_vivid_patch_under_an_end_is_floor() {
    let content = picture("RRr#R/RB.##", ImageFormat::Png);
    let ends = [Cell::new(0, 0), Cell::new(1, 3), Cell::new(9, 9)];
    reads(&Reader::new().marks(ends), &content, "...##/.#.##");
}

#[test]
fn two_openings_are_the_ends() {
    let read = |rows| Reader::new().parse(&picture(rows, ImageFormat::Png)).unwrap();
    let (top, side) = (vec![Cell::new(0, 1), Cell::new(0, 2)], vec![Cell::new(2, 0)]);
    let map = read("#..#/#..#/...#/####");
    assert_eq!(map.ends(&[], &[]).unwrap(), (top.clone(), side.clone()));
    assert_eq!(map.ends(&side, &[]).unwrap(), (side, top));
    says(map.ends(&[Cell::new(1, 1)], &[]), "--to");
    says(read("..#/..#/###").ends(&[], &[]), "1 opening,");
    says(read("#.#/.../#.#").ends(&[], &[]), "4 openings");
    says(read("..").ends(&[], &[]), "0 openings");
}

#[test]
fn colours_are_marks() {
    let content = picture("######/#GG.R#/#B####", ImageFormat::Png);
    refuses(&Reader::new(), &content, "colour at 2,1");
    let map = reads(&Reader::new().wall("colour"), &content, "######/#....#/######");
    assert_eq!((map.starts.len(), &map.goals[..]), (2, &[Cell::new(1, 4)][..]));
    let reader = Reader::new().wall("colour");
    let map = reads(&reader.clone().start("blue").goal("green"), &content, "######/#...##/#.####");
    assert_eq!(map.starts, [Cell::new(2, 1)]);
    let two_reds = reader.parse(&picture("######/#RG.R#/######", ImageFormat::Png));
    says(two_reds.unwrap().ends(&[], &[]), "0 openings");
}

#[test]
fn a_png_is_turned_as_a_photograph_is() {
    let mut content = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut content);
    let turn_clockwise = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_clockwise.to_vec()).unwrap();
    encoder.write_image(&[0, 255, 255, 255, 255, 255], 3, 2, image::ExtendedColorType::L8).unwrap();
    reads(&Reader::new(), content, ".#/../..");
}

fn bmp(size: (i32, i32), bits: u32, compression: u32, table: &[u8], data: &[u8]) -> Vec<u8> {
    let start = 54 + table.len() as u32;
    let numbers = [
        start + data.len() as u32,
        0,
        start,
        40,
        size.0 as u32,
        size.1 as u32,
        1 | bits << 16,
        compression,
        0,
        0,
        0,
        0,
        0,
    ];
    [&b"BM"[..], numbers.map(u32::to_le_bytes).as_flattened(), table, data].concat()
}

proptest! {
    #[test]
    fn bitmaps_agree_with_the_image_crate(
        bits in prop::sample::select(vec![1, 4, 8, 16, 24, 32]),
        cols in 1..20,
        rows in prop::sample::select(vec![-3, 1, 3]),
        bytes in prop::collection::vec(any::<u8>(), 1024 + 240),
    ) {
        let table = &bytes[..if bits <= 8 { 4 << bits } else { 0 }];
        let content = bmp((cols, rows), bits, 0, table, &bytes[1024..]);
        let map = Reader::new().threshold(128).parse(&content).unwrap();
        prop_assert_eq!(map.backdrop().unwrap().unwrap(), image::load_from_memory(&content).unwrap().to_rgb8().into_raw());
    }
}

#[test]
fn bitmaps_with_runs_and_masks() {
    let table = [[0; 4], [255; 4]].concat();
    let runs = [1, 0, 2, 1, 0, 0, 0, 3, 1, 0, 1, 0, 0, 1];
    reads(&Reader::new(), bmp((3, 2), 8, 1, &table, &runs), ".#./#..");
    refuses(&Reader::new(), bmp((3, 2), 8, 1, &table, &runs[..9]), "cut off");
    reads(
        &Reader::new(),
        bmp((3, 2), 4, 2, &table, &[3, 0x01, 0, 0, 0, 3, 0x11, 0, 0, 1]),
        "..#/#.#",
    );
    let masks = [0xF800_u32, 0x7E0, 0x1F].map(u32::to_le_bytes);
    reads(&Reader::new(), bmp((2, 1), 16, 3, masks.as_flattened(), &[0xE0, 0x07, 0x1F, 0]), ".#");
}
