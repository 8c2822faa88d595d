use std::fs;

use leewave::Cell;
use leewave_formats::{Error, Map, Reader, World};

use crate::{advice, reads, refuses, says, sketch};

const YAML: &str = "image: 'my map.pgm' # quoted\nresolution: 5e-2\norigin: [-1., 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
const GREYS: &[u8] = b"P2 6 1 255 0 50 100 204 205 254";

fn open(reader: &Reader, yaml: &str, image: &[u8]) -> Result<Map, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my map.pgm"), image).unwrap();
    fs::write(folder.path().join("map.yaml"), yaml).unwrap();
    reader.open(folder.path().join("map.yaml"))
}

/// The walls with unknown cells closed, and with them open.
fn walls(yaml: &str, image: &[u8]) -> [String; 2] {
    [false, true]
        .map(|free| sketch(&open(&Reader::new().unknown_free(free), yaml, image).unwrap().grid))
}

#[test]
fn modes_and_negate() {
    assert_eq!(walls(YAML, GREYS), ["#####.", "##...."]);
    assert_eq!(walls(&YAML.replace("negate: 0", "negate: True"), GREYS), [".#####", "...###"]);
    assert_eq!(walls(&format!("{YAML}mode: Scale"), GREYS), ["####..", "####.."]);
    assert_eq!(walls(&format!("{YAML}mode: raw"), GREYS), [".#####", ".##..."]);
}

#[test]
fn a_tie_is_free_and_transparency_is_unknown() {
    assert_eq!(walls(&YAML.replace("0.196", "0"), b"P2 2 1 255 255 254"), [".#", ".."]);
    let pam = b"P7\nWIDTH 2\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n\xFF\xFE\0\0";
    assert_eq!(walls(YAML, pam), ["##", ".."]);
}

#[test]
fn the_savers_grey_is_unknown_whatever_the_threshold() {
    let (loose, saved) = (YAML.replace("0.196", "0.25"), b"P2 4 1 255 0 205 254 255");
    assert_eq!(walls(&loose, saved), ["##..", "#..."]);
    assert_eq!(walls(&loose, GREYS), ["###...", "##...."]);
    assert_eq!(walls(&format!("{loose}mode: scale"), saved), ["#...", "#..."]);
    assert_eq!(walls(&loose.replace("negate: 0", "negate: 1"), saved), [".###", ".###"]);
    assert_eq!(open(&Reader::new(), &loose, saved).unwrap().files.len(), 2);

    reads(&Reader::new(), saved, "##..");
    reads(&Reader::new().unknown_free(true), saved, "#...");
    reads(&Reader::new(), GREYS, "###...");
    refuses(&Reader::new().unknown_free(true), GREYS, "--unknown does not apply");
}

#[test]
fn a_picture_that_its_yaml_reads_otherwise_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("my map.pgm");
    fs::write(&picture, "P2 3 1 255 0 205 254").unwrap();
    let beside = |yaml: &str| {
        fs::write(picture.with_extension("yaml"), yaml).unwrap();
        Reader::new().open(&picture).map(|map| sketch(&map.grid))
    };
    assert_eq!(beside(YAML).unwrap(), "##.");
    assert_eq!(beside("title: no map").unwrap(), "##.");
    let error = says(beside(&YAML.replace("negate: 0", "negate: 1")), "my map.yaml");
    assert_eq!(advice(&error), ["--threshold 128"]);
    assert_eq!(sketch(&Reader::new().threshold(128).open(&picture).unwrap().grid), "#..");
}

#[test]
fn a_yaw_of_nan_is_none() {
    let map = open(&Reader::new(), &YAML.replace("2, 0]", "2, -nan]"), GREYS).unwrap();
    assert_eq!(map.world, World::new(1, 6, 0.05, [-1.0, 2.0, 0.0]).ok());
}

#[test]
fn metres_and_cells() {
    let world = World::new(4, 6, 0.05, [-1.0, 2.0, 0.0]).unwrap();
    assert_eq!(world.cell(-1.0, 2.0).unwrap(), Cell::new(3, 0));
    assert_eq!(world.cell(-0.85, 2.19).unwrap(), Cell::new(0, 3));
    assert_eq!(world.to_cells(0.15), 3.0);
    says(world.cell(-1.01, 2.0), "outside");
    says(world.cell(f64::NAN, 2.0), "outside");
    let turned = World::new(4, 6, 1.0, [0.0, 0.0, std::f64::consts::FRAC_PI_2]).unwrap();
    let (x, y) = turned.centre(Cell::new(3, 5));
    assert!((x + 0.5).abs() < 1e-12 && (y - 5.5).abs() < 1e-12);
    assert_eq!(turned.cell(x, y).unwrap(), Cell::new(3, 5));
}

#[test]
fn errors_name_the_key_and_the_file() {
    let broken = |from, to| open(&Reader::new(), &YAML.replace(from, to), GREYS);
    says(broken("negate: 0\n", ""), "no negate");
    says(broken("5e-2", "0"), "line 2, column 13: resolution");
    says(broken(", 0]", "]"), "three numbers");
    says(broken("0]", "0"), "not valid YAML");
    says(broken("my map", "other"), "other.pgm");
    says(broken("'my map.pgm'", "."), "not a plain file");
    says(open(&Reader::new(), YAML, b"P5 9 9 255\n"), "my map.pgm: ");
    refuses(&Reader::new(), YAML, "read the map from its file");
    reads(&Reader::new().file("maps/my map.pgm", GREYS), YAML, "#####.");
}

#[test]
fn nesting_and_alias_growth_are_refused() {
    refuses(&Reader::new(), format!("{YAML}deep:\n{}x", "- ".repeat(50_000)), "too deeply");
    let level = |n: usize| format!("a{}: &a{0} [{}]\n", n + 1, format!("*a{n}, ").repeat(9));
    let growing: String = (0..12).map(level).collect();
    refuses(&Reader::new(), format!("{YAML}a0: &a0 x\n{growing}"), "aliases");
    let aliased = format!("zero: &zero 0\n{}", YAML.replace("negate: 0", "negate: *zero"));
    assert_eq!(walls(&aliased, GREYS)[0], "#####.");
}

#[test]
fn what_yaml_cpp_reads_is_read() {
    for yaml in [
        format!("%YAML:1.0\n---\n{YAML}"),
        format!("{YAML}note: a\nnote: b\n---\n[another document"),
        format!("{YAML}negate: 1\n"),
        YAML.replace(": ", ":\t"),
        YAML.replace("[-1., 2, 0]", "\n- -1\n- 2\n- 0"),
        format!("{YAML}camera: !!opencv-matrix\n  rows: 1\n"),
    ] {
        assert_eq!(walls(&yaml, GREYS)[0], "#####.", "{yaml}");
    }
}

#[test]
fn grades_can_be_costs() {
    let costs = Reader::new().costs(true);
    assert_eq!(
        sketch(&open(&costs, &format!("{YAML}mode: raw"), GREYS).unwrap().grid),
        ".(51)####"
    );
    says(open(&costs, YAML, GREYS), "scale or raw");
}
