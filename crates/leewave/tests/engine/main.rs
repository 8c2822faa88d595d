//! The engine against the oracle, on seeded random cases.
//!
//! `LEEWAVE_CASES=20` runs twenty times as many, and `LEEWAVE_SEED=7` runs different ones. A
//! failing case is shrunk and printed.

mod any_angle;
mod asking;
mod bottlenecks;
mod cases;
mod continuous;
mod direction;
mod docs;
mod edits;
mod extremes;
mod fields;
mod ground;
mod ground_kinds;
mod index;
mod interrupts;
mod kinds;
mod levels;
mod methods;
mod pairs;
mod patches;
mod paths;
mod pruned;
mod puzzles;
mod refusals;
mod runner;
mod sight;
mod stops;
mod stored;
mod wide;
