//! The YAML file of a ROS map. Its image is the `image` target's job.
#![no_main]

use leewave_formats::{Format, Reader};
use leewave_fuzz::read_map;

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    read_map(content, Some(Format::Ros), [Reader::new()]);
});
