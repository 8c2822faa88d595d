//! The sections, in the order that they run.

mod agents;
mod any_angle;
mod cost_rules;
mod fields;
mod forage;
mod ground;
mod index;
mod javascript;
mod jumps;
mod kinds;
mod loops;
mod nets;
mod pairs;
mod paths;
mod process;
mod questions;
mod scale;
mod tables;
mod terrain_index;
mod threads;
mod voxel_paths;

use crate::Settings;

/// A section's name on the command line, and what prints it.
type Section = (&'static str, fn(&Settings));

pub const ALL: &[Section] = &[
    ("paths4", paths::four_way),
    ("paths8", paths::eight_way),
    ("paths8-scattered", paths::among_scattered_walls),
    ("paths8-once", jumps::run),
    ("voxel-paths", voxel_paths::run),
    ("weighted", paths::weighted),
    ("any-angle", any_angle::run),
    ("threads", threads::run),
    ("index", index::run),
    ("index-terrain", terrain_index::run),
    ("fields4", |settings| fields::run(settings, fields::Kind::Plain)),
    ("fields8", |settings| fields::run(settings, fields::Kind::EightWay)),
    ("fields-weighted", |settings| fields::run(settings, fields::Kind::Weighted)),
    ("fields-kinds", kinds::fields),
    ("fields-ground", ground::fields),
    ("large-field", loops::large_field),
    ("turns", kinds::turns),
    ("avoid", kinds::avoiding),
    ("kinds", tables::run),
    ("pairs-across", pairs::across),
    ("pairs-short", pairs::short),
    ("pairs-many", pairs::many),
    ("loops", loops::run),
    ("questions", questions::run),
    ("forage", forage::run),
    ("agents-first", agents::first_plan),
    ("agents-improved", agents::improved),
    ("agents-optima", agents::optima),
    ("advance", agents::advance),
    ("nets", nets::run),
    ("picture", process::picture),
    ("huge", process::huge),
    ("scale", scale::searches),
    ("scale-forage", scale::forage),
    ("scale-readers", scale::readers),
    ("cost-rules", cost_rules::run),
    ("js", javascript::beside_native),
    ("js-peers", javascript::beside_peers),
    ("js-l1", javascript::beside_l1),
];
