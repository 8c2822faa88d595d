//! `leewave-bindgen INPUT FOLDER NAME` writes the JavaScript side of a WebAssembly module.
//!
//! It does the one job of wasm-bindgen's command that the build needs, and compiles in a fraction
//! of the time. A panic's message is printed nowhere, so it also drops what would write one.

mod locations;
mod panics;

use walrus::ModuleConfig;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [input, folder, name] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: leewave-bindgen INPUT FOLDER NAME".into());
    };
    let mut module = ModuleConfig::new().generate_producers_section(false).parse_file(input)?;
    panics::make_traps(&mut module);
    locations::erase(&mut module);
    let mut bindgen = Bindgen::new();
    bindgen.input_module(name, module).out_name(name).web(true)?;
    Ok(bindgen.typescript(true).omit_default_module_path(true).generate(folder)?)
}
