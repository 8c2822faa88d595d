//! Runs the real binary. Snapshots use maps with one shortest path, so any engine method fits them.

mod agents;
mod any_angle;
mod asking;
mod batch;
mod continuous;
#[cfg(unix)]
mod docs;
mod errors;
mod field;
mod files;
mod forage;
mod geojson;
mod grids;
mod ground;
mod harness;
mod help;
mod lee;
#[cfg(target_os = "linux")]
mod memory;
mod path;
mod points;
#[cfg(unix)]
mod reading;
#[cfg(unix)]
mod route;
mod stops;
mod streams;
mod terminal;
#[cfg(unix)]
mod watch;
mod world;
