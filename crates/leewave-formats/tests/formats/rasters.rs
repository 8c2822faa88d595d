use std::fs;
use std::io::Cursor;

use leewave::Cell;
use leewave_formats::{Format, Reader, World, read_edges, write};
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use crate::{reads, refuses, says, sketch};

const ESRI: &str = "NCOLS 3\nnrows 2\nxllcenter 505\nyllcorner 700\ncellsize 10\nNODATA_value -1.7e+308\n1 -1.7e+308\n2.5 4 5 6\n";

fn costs() -> Reader {
    Reader::new().costs(true)
}

#[test]
fn an_esri_grid_has_a_frame_and_no_data() {
    let map = reads(&costs(), ESRI, ".#(2.5)/(4)(5)(6)");
    let mut world = World::new(2, 3, 10.0, [500.0, 700.0, 0.0]).unwrap();
    world.is_raster = true;
    assert_eq!((map.format, map.world), (Format::Esri, Some(world)));
    reads(&Reader::new().all_floor(true), ESRI, ".#./...");
    refuses(&costs(), ESRI.replace(" 6\n", ""), "cut off");
    refuses(&costs(), format!("{ESRI}7"), "line 9");
    refuses(&costs(), ESRI.replace("NCOLS 3", "ncols 500000000"), "cut off");
    refuses(&costs(), ESRI.replace("2.5", "0"), "line 8, column 1: cell 0,2 costs 0");
}

#[test]
fn rasters_are_written_in_the_frame_that_was_read() {
    let mut map = reads(&costs(), ESRI.replace("cellsize 10", "dx 10\ndy 20"), ".#(2.5)/(4)(5)(6)");
    map.projection.keys = vec![1, 1, 0, 1, 3072, 0, 1, 32612];
    let values = [1.5, f64::INFINITY, 3.0, f64::NAN, 1e-7, 7.0];
    let (mut asc, mut tiff) = (Vec::new(), Vec::new());
    write::raster_asc(&mut asc, &map, &values).unwrap();
    write::raster_tiff(&mut tiff, &map, &values).unwrap();
    let expected = "(1.5)#(3)/#(0.0000001)(7)";
    assert_eq!(reads(&costs(), asc, expected).world, map.world);
    let read = reads(&costs(), tiff, expected);
    assert_eq!((read.world, &read.projection), (map.world, &map.projection));

    map.world = World::new(2, 3, 0.5, [1.0, 2.0, 0.7]).ok();
    let mut turned = Vec::new();
    write::raster_tiff(&mut turned, &map, &values).unwrap();
    let (x, y) = map.world.unwrap().centre(Cell::new(0, 2));
    assert_eq!(
        reads(&costs(), turned, expected).world.unwrap().cell(x, y).unwrap(),
        Cell::new(0, 2)
    );
    assert!(write::raster_asc(Vec::new(), &map, &values).is_err());
    assert!(write::raster_tiff(Vec::new(), &map, &values[1..]).is_err());
}

/// One row of bytes, with these tags in place of the encoder's.
fn tiff(samples: &[u8], tags: &[(Tag, &[u16])]) -> Vec<u8> {
    let mut content = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut content).unwrap();
    let mut image = encoder.new_image::<colortype::Gray8>(samples.len() as u32, 1).unwrap();
    tags.iter().for_each(|&(tag, values)| image.encoder().write_tag(tag, values).unwrap());
    image.write_data(samples).unwrap();
    content.into_inner()
}

#[test]
fn a_tiff_is_a_picture_or_its_stored_numbers() {
    assert_eq!(reads(&Reader::new(), tiff(&[0, 255], &[]), "#.").format, Format::Image);
    let palette = [(Tag::PhotometricInterpretation, &[3][..]), (Tag::ColorMap, &[0; 768])];
    assert_eq!(reads(&costs(), tiff(&[11, 42], &palette), "(11)(42)").format, Format::GeoTiff);
    let lying = [palette[0], (Tag::ImageWidth, &[60_000])];
    refuses(&costs(), tiff(&[11, 42], &lying), "cannot hold");
}

#[test]
fn deep_pictures_keep_their_values() {
    reads(&costs(), "P2 2 1 1000 100 900", "(100)(900)");
    reads(&costs().wall("255"), b"P5 2 1 15\n\x07\x0F", "(7)#");
    reads(&Reader::new().free("0"), "P2 2 1 65535 0 1", ".#");
}

#[test]
fn numbers_come_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let raster = |content: &str| {
        fs::write(folder.path().join("heights"), content).unwrap();
        Reader::new()
            .raster(folder.path().join("heights"))
            .map(|raster| format!("{:?}", raster.values))
    };
    assert_eq!(raster(ESRI).unwrap(), "[1.0, NaN, 2.5, 4.0, 5.0, 6.0]");
    assert_eq!(raster("0,1,2\n-1,,NA\n").unwrap(), "[0.0, 1.0, 2.0, -1.0, NaN, NaN]");
    assert_eq!(raster("P2 2 1 1000 0 900").unwrap(), "[0.0, 900.0]");
    says(raster("S.\n#E\n"), "one number for each cell");
}

#[test]
fn masks_add_walls() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, content: &str| {
        fs::write(folder.path().join(name), content).unwrap();
        folder.path().join(name)
    };
    let reader = Reader::new().mask(file("a", "#..\n...\n")).mask(file("b", "0 0 0\n0 0 1\n"));
    reads(&reader, ".#.\n...\n", "##./..#");
    refuses(&reader, "..\n..\n", "the mask is 2x3");

    let ros = |image, x| {
        format!(
            "image: {image}\nresolution: 0.5\norigin: [{x}, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
        )
    };
    file("room.pgm", "P2 4 1 255 254 254 254 254");
    file("keep.pgm", "P2 2 1 255 0 254");
    let reader = Reader::new().mask(file("keep.yaml", &ros("keep.pgm", 1.0)));
    assert_eq!(
        sketch(&reader.open(file("room.yaml", &ros("room.pgm", 0.0))).unwrap().grid),
        "..#."
    );
}

#[test]
fn edges_are_set_row_by_row() {
    let folder = tempfile::tempdir().unwrap();
    let edges = |map: &str, list: &str| {
        fs::write(folder.path().join("edges"), list).unwrap();
        let mut grid =
            Reader::new().stack(map.contains("\n\n")).parse(map.as_bytes()).unwrap().grid;
        read_edges(folder.path().join("edges"), &mut grid).map(|_| grid.edges().collect::<Vec<_>>())
    };
    let (a, b) = (Cell::new(0, 0), Cell::new(1, 1));
    assert_eq!(
        edges("..\n..\n", "cost;to_row;to_col;from_row;from_col\n2,5;1;1;0;0\n").unwrap(),
        [(a, b, 2.5)]
    );
    assert_eq!(edges("..\n\n..\n", "0,0,0,1,0,1,inf\n").unwrap(), [(a, b, f64::INFINITY)]);
    says(edges("..\n\n..\n", "0,0,0,1,3\n"), "from_layer");
    says(edges("..\n", "0,0,0,1,3\n0,0,0,1,-3\n"), "line 2, column 9");
    says(edges("..\n", "from_row,from_col,to_row,to_col\n"), "lacks cost");
}
