//! Tiled maps, as XML and as JSON, and LDtk projects.
#![no_main]

use leewave_formats::{Format, Reader};
use leewave_fuzz::read_map;

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let new = Reader::new;
    read_map(
        content,
        Some(Format::Tiled),
        [new().wall("1"), new().layer("a").wall_property("solid").cost_property("cost")],
    );
    read_map(
        content,
        None,
        [new().wants_ends(true, true), new().layer("a").layer("b").stack(true).free("0")],
    );
});
