//! The properties that could be a map's walls and costs.

use std::collections::BTreeSet;

use super::document::Document;
use super::properties::{Properties, is_set};
use crate::advice::Advice;
use crate::error::Error;
use crate::level::{sounds_solid, words};
use crate::settings::Settings;
use crate::source::Neighbours;

/// Puts the properties that tiles in `used` have, on these `layers`, before the error's advice.
pub(super) fn with_properties(
    error: Error,
    layers: &Advice,
    (document, used): (&Document<'_>, &BTreeSet<u32>),
    settings: &Settings,
    neighbours: &mut Neighbours<'_>,
) -> Error {
    let others = error.advice().to_vec();
    if settings.names_properties() {
        return error.advise([layers.clone()].into_iter().chain(others));
    }
    let properties = Properties::of(&document.tilesets, neighbours).unwrap_or_default();
    let names = |fits: fn(&str) -> bool| {
        let in_use = properties.by_name.iter().filter(|(_, values)| {
            values.iter().any(|(id, value)| used.contains(id) && is_set(value))
        });
        Vec::from_iter(in_use.map(|(name, _)| name).filter(|name| fits(name) && !is_sided(name)))
    };
    let walls = names(sounds_solid);
    let costs = names(|name| name.to_lowercase().contains("cost"));
    let choices = |flag, names: Vec<&String>| match &names[..] {
        [] => vec![Advice::default()],
        _ => names.iter().map(|name| Advice::flag(flag, name)).collect(),
    };
    let (walls, costs) = (choices("wall_property", walls), choices("cost_property", costs));
    let pairs = walls.iter().flat_map(|wall| costs.iter().map(|cost| wall.clone().and(cost)));
    let named = pairs.filter(|pair| *pair != Advice::default());
    error.advise(named.map(|pair| layers.clone().and(&pair)).chain(others))
}

/// Whether a property holds for one side of its tile, as `collide_up` does.
fn is_sided(name: &str) -> bool {
    const SIDES: [&str; 10] =
        ["up", "down", "left", "right", "top", "bottom", "north", "south", "east", "west"];
    words(name).iter().any(|word| SIDES.contains(&&**word))
}
