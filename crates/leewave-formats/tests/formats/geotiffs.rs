//! A GeoTIFF's values and its cells with no data.

use std::io::Write;
use std::path::Path;

use leewave_formats::{Format, Reader};
use proptest::prelude::*;

use crate::{advice, reads, refuses, says};

const BITS: u16 = 258;
const COMPRESSION: u16 = 259;
const PHOTOMETRIC: u16 = 262;
const BANDS: u16 = 277;
const PREDICTOR: u16 = 317;
const EXTRA_SAMPLES: u16 = 338;
const FORMAT: u16 = 339;
const NO_DATA: u16 = 42113;

/// An image with one strip a row. An empty strip is left out.
#[derive(Clone)]
struct Page {
    strips: Vec<Vec<u8>>,
    /// Each tag with its type, its count and its bytes.
    tags: std::collections::BTreeMap<u16, (u16, usize, Vec<u8>)>,
}

impl Page {
    fn new(cols: u32, strips: &[&[u8]]) -> Self {
        let strips = Vec::from_iter(strips.iter().map(|strip| strip.to_vec()));
        let sizes = [(256, cols), (257, strips.len() as u32), (278, 1)];
        Self { strips, tags: Default::default() }.with(&sizes).with(&[(BITS, 8), (PHOTOMETRIC, 1)])
    }

    fn with(self, tags: &[(u16, u32)]) -> Self {
        tags.iter().fold(self, |page, &(tag, value)| page.list(tag, &[value]))
    }

    fn list(mut self, tag: u16, values: &[u32]) -> Self {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.tags.insert(tag, (4, values.len(), bytes));
        self
    }

    fn text(mut self, tag: u16, text: &str) -> Self {
        self.tags.insert(tag, (2, text.len() + 1, [text.as_bytes(), &[0]].concat()));
        self
    }
}

fn tiff<const COUNT: usize>(pages: [Page; COUNT]) -> Vec<u8> {
    let (mut file, mut link) = (b"II*\0\0\0\0\0".to_vec(), 4);
    let append = |file: &mut Vec<u8>, bytes: &[u8]| {
        file.extend(bytes);
        if bytes.is_empty() { 0 } else { (file.len() - bytes.len()) as u32 }
    };
    for page in pages {
        let starts = Vec::from_iter(page.strips.iter().map(|strip| append(&mut file, strip)));
        let lengths = Vec::from_iter(page.strips.iter().map(|strip| strip.len() as u32));
        let tags = page.list(273, &starts).list(279, &lengths).tags;
        let mut directory = (tags.len() as u16).to_le_bytes().to_vec();
        for (tag, (kind, count, mut bytes)) in tags {
            if bytes.len() > 4 {
                bytes = append(&mut file, &bytes).to_le_bytes().to_vec();
            }
            bytes.resize(4, 0);
            directory.extend([tag, kind].map(u16::to_le_bytes).as_flattened());
            directory.extend((count as u32).to_le_bytes().into_iter().chain(bytes));
        }
        let start = append(&mut file, &directory);
        file[link..link + 4].copy_from_slice(&start.to_le_bytes());
        link = append(&mut file, &[0; 4]) as usize;
    }
    file
}

fn costs() -> Reader {
    Reader::new().costs(true)
}

fn values(reader: Reader, content: Vec<u8>) -> String {
    format!("{:?}", reader.file("a.tif", content).raster("a.tif").unwrap().values)
}

fn floats(values: &[f32]) -> Page {
    let bytes = Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes()));
    Page::new(values.len() as u32, &[&bytes]).with(&[(BITS, 32), (FORMAT, 3)])
}

fn lzw(bytes: &[u8]) -> Vec<u8> {
    weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8).encode(bytes).unwrap()
}

fn masked() -> Vec<u8> {
    let overview = Page::new(1, &[&[9]]).with(&[(254, 1)]);
    let mask = Page::new(3, &[&[0b1010_0000]]).with(&[(254, 4), (BITS, 1), (PHOTOMETRIC, 4)]);
    let band = Page::new(3, &[&lzw(&[2, 1, 1])]).with(&[(COMPRESSION, 5), (PREDICTOR, 2)]);
    tiff([band.text(NO_DATA, "4"), overview, mask])
}

#[test]
fn a_mask_comes_before_a_stated_value_and_that_before_alpha() {
    reads(&costs(), masked(), "(2)#(4)");
    let beside = costs().file("a.tif.msk", tiff([Page::new(2, &[&[0, 255]])]));
    reads(&beside, tiff([Page::new(2, &[&[2, 3]])]), "#(3)");
    refuses(&beside, tiff([Page::new(3, &[&[2, 3, 4]])]), "not of its raster's cells");
    let mut with_alpha = Page::new(2, &[&[2, 0, 3, 1]]).with(&[(BANDS, 2)]);
    with_alpha.tags.insert(EXTRA_SAMPLES, (3, 1, vec![2, 0]));
    reads(&costs(), tiff([with_alpha.clone()]), "#(3)");
    reads(&costs(), tiff([with_alpha.text(NO_DATA, "3")]), "(2)#");
}

#[test]
fn a_stated_value_matches_despite_rounding() {
    reads(&costs(), tiff([floats(&[f32::MIN, 2.0]).text(NO_DATA, "-3.40282e+38")]), "#(2)");
    reads(&costs(), tiff([floats(&[-9999.9, 2.0]).text(NO_DATA, "-9999.9")]), "#(2)");
    refuses(&costs(), tiff([floats(&[2.0]).text(NO_DATA, "none at all")]), "-a_nodata");
    let asc = |stated, cells| format!("ncols 2\nnrows 1\nNODATA_value {stated}\n{cells}\n");
    reads(&costs(), asc("-9999.8999999999996", "-9999.900390625 2"), "#(2)");
    reads(&costs(), asc("2147483647", "2147483647 2147483646"), "#(2147483646)");
}

#[test]
fn an_omitted_block_has_no_data_or_zeros() {
    let page = Page::new(2, &[&[], &[2, 3]]).with(&[(FORMAT, 2)]);
    assert_eq!(values(Reader::new(), tiff([page.clone()])), "[0.0, 0.0, 2.0, 3.0]");
    reads(&costs(), tiff([page.text(NO_DATA, "-1")]), "##/(2)(3)");
}

#[test]
fn heights_are_scaled_and_the_side_file_has_the_last_word() {
    let scale =
        r#"<GDALMetadata><Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>"#;
    let content = tiff([floats(&[2.0, 4.0, 6.0]).text(42112, scale).text(NO_DATA, "2")]);
    assert_eq!(values(Reader::new(), content.clone()), "[NaN, 2.0, 3.0]");
    reads(&costs(), &content, "#(4)(6)");
    let side = r#"<PAMDataset><GeoTransform> 100, 10, 0, 500, 0, -10</GeoTransform>
        <PAMRasterBand band="1"><NoDataValue>6.0E+00</NoDataValue><Offset>100</Offset></PAMRasterBand>
        <PAMRasterBand band="2"><Scale>7</Scale></PAMRasterBand></PAMDataset>"#;
    let beside = |text: &str| costs().file("a.tif.aux.xml", text.as_bytes());
    assert_eq!(values(beside(side), content.clone()), "[101.0, 102.0, NaN]");
    assert_eq!(reads(&beside(side), &content, "(2)(4)#").world.unwrap().origin, (100.0, 490.0));
    refuses(&beside(&side[..150]), &content, "a.tif.aux.xml");
}

#[test]
fn a_world_file_makes_a_grey_picture_a_raster() {
    let content = tiff([Page::new(2, &[&[2, 3]])]);
    let beside = |text: &str| costs().file("a.tfw", text.as_bytes());
    let map = reads(&beside("30\n0\n0\n-30\n115\n585\n"), &content, "(2)(3)");
    assert_eq!((map.format, map.world.unwrap().origin), (Format::GeoTiff, (100.0, 570.0)));
    refuses(&beside("30\n0\n"), &content, "six numbers");
}

#[test]
fn each_packing_is_read_or_named() {
    let packed =
        |code, bytes: &[u8]| Page::new(3, &[bytes]).with(&[(COMPRESSION, code), (FORMAT, 2)]);
    reads(&costs(), tiff([packed(32773, &[255, 7, 128, 0, 9])]), "(7)(7)(9)");
    let level = ruzstd::encoding::CompressionLevel::Fastest;
    let zstd = ruzstd::encoding::compress_to_vec(&[7, 7, 9][..], level);
    reads(&costs(), tiff([packed(50000, &zstd)]), "(7)(7)(9)");
    // 2, 2 and 3 are 40 00, 40 00 and 40 40, each before two zero bytes.
    let planes = lzw(&[0x40, 0, 0, 0xC0, 0, 0x40, 0xC0, 0, 0, 0, 0, 0]);
    let page = packed(5, &planes).with(&[(BITS, 32), (FORMAT, 3), (PREDICTOR, 3)]);
    reads(&costs(), tiff([page]), "(2)(2)(3)");
    refuses(&costs(), tiff([packed(5, &lzw(&[7, 7]))]), "cannot be unpacked");
    refuses(&costs(), tiff([packed(34887, &[0; 3])]), "LERC");
}

#[test]
fn a_map_in_colour_is_a_picture_only_on_request() {
    let page = Page::new(2, &[&[0, 0, 0, 255, 255, 255]]).with(&[(BANDS, 3), (PHOTOMETRIC, 2)]);
    reads(&Reader::new(), tiff([page.clone()]), "#.");
    let content = tiff([page.text(NO_DATA, "255")]);
    assert_eq!(advice(&refuses(&Reader::new(), &content, "3 bands")), ["--format image"]);
    reads(&Reader::new().format(Format::Image), content, "#.");
    reads(&Reader::new(), tiff([Page::new(2, &[&[0, 255]]).with(&[(PHOTOMETRIC, 0)])]), ".#");
}

proptest! {
    #[test]
    fn a_damaged_file_is_read_within_the_limit_or_refused(changes: [(u8, u8); 2]) {
        let mut content = masked();
        for (at, byte) in changes {
            let at = usize::from(at) * content.len() / 256;
            content[at] = byte;
        }
        if let Ok(map) = costs().max_cells(1000).parse(&content) {
            prop_assert!(map.grid.rows() * map.grid.cols() <= 1000);
        }
    }
}

#[test]
fn files_that_gdal_wrote_have_its_values() {
    let Some(data) = std::env::var_os("LEEWAVE_DATA") else {
        // The test harness would swallow `eprintln!`.
        let note = "skipped the rasters that GDAL wrote: LEEWAVE_DATA is not set";
        return writeln!(std::io::stderr(), "{note}").expect("a note");
    };
    let file = |name| Path::new(&data).join(format!("faults/{name}.tif"));
    let raster = |name| Reader::new().raster(file(name)).unwrap();
    for (name, missing, second) in [
        ("aux", 10, 1.0),
        ("mask-band", 4, 1.0),
        ("rounded-nodata", 1, 1.0),
        ("sparse", 256, 1.0),
        ("scaled", 0, 2.0),
        ("tiled-lzw", 0, 9.0),
        ("zstd", 0, 95.84082),
    ] {
        let values = raster(name).values;
        assert_eq!(values.iter().filter(|value| value.is_nan()).count(), missing, "{name}");
        assert_eq!(values[1] as f32, second, "{name}");
    }
    let map = costs().open(file("map")).unwrap();
    assert_eq!(raster("tfw").world, map.world);
    says(raster("zone33").values_on(&map), "in EPSG:32633, and the map");
    says(raster("h_far").values_on(&map), "from 530000,5199700 to 530300,5200000");
}
