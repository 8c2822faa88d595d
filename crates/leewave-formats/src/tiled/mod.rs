//! Tiled maps, as XML or JSON.
//!
//! They are read here because the `tiled` crate reads no JSON, and decodes every layer before a
//! limit on the size could be applied.

mod advice;
mod document;
mod figure;
mod frame;
mod json;
mod layer;
mod objects;
mod properties;
mod xml;

use std::collections::{BTreeSet, HashMap};

use document::{Document, Tileset};
use layer::{Extent, Layer};
use properties::{Properties, is_set};

use leewave::say;

use crate::ErrorKind;
use crate::advice::Advice;
use crate::error::{Error, Result, quoted, refuse, setting};
use crate::format::Format;
use crate::level::{self, Level};
use crate::map::Map;
use crate::note::note;
use crate::settings::Settings;
use crate::source::Neighbours;
use crate::{decode, memory, number};

pub(crate) fn read(
    text: &str,
    settings: &Settings,
    neighbours: &mut Neighbours<'_>,
) -> Result<Map> {
    let document = parse(text)?;
    document.hex((0, 0))?;
    let names: Vec<&str> = document.layers.iter().map(|layer| &*layer.path).collect();
    let chosen = match level::choose(&names, &settings.layers, "layer", "tile layer") {
        Err(error) if !error.advice().is_empty() && !settings.explains_values() => {
            // A tile's properties hold on whichever layer it stands.
            let all = document
                .layers
                .iter()
                .filter_map(|layer| decode_all(text, &[layer], settings).ok());
            let used = all.flat_map(|(_, ids)| distinct(&ids)).collect();
            let layers = Advice::each("layer", &names);
            return Err(advice::with_properties(
                error,
                &layers,
                (&document, &used),
                settings,
                neighbours,
            ));
        }
        chosen => chosen?,
    };
    let layers: Vec<_> = chosen.into_iter().map(|at| &document.layers[at]).collect();
    let offsets = layers.iter().map(|layer| (&*layer.path, layer.offset));
    level::check_aligned(offsets, document.tile_size, settings)?;
    let (extent @ Extent { rows, cols, corner: (left, top) }, ids) =
        decode_all(text, &layers, settings)?;

    let needs_properties = settings.names_properties() || !settings.explains_values();
    let used = if needs_properties { distinct(&ids) } else { BTreeSet::new() };
    let prices =
        settings.names_properties().then(|| prices(&document, &used, settings, neighbours));
    let prices = prices.transpose()?;
    let mut objects = Vec::new();
    if settings.wants_start || settings.wants_goal || settings.marks().next().is_some() {
        objects = objects::place(&document, (extent, layers[0].offset), settings, neighbours)?;
    }
    let is_explained = prices.is_some() || settings.explains_values();
    let level = Level { format: Format::Tiled, rows, cols, ids, prices, objects };
    let mut map = level.into_map(settings).map_err(|error: Error| {
        if is_explained || error.kind() != ErrorKind::Invalid {
            return error;
        }
        advice::with_properties(error, &Advice::default(), (&document, &used), settings, neighbours)
    })?;
    if let Some(hex) = document.hex(extent.corner)? {
        map.grid = map.grid.with_hex(hex)?;
    }
    if (left, top) != (0, 0) {
        note!(map.notes, "cell 0,0 is the layer's top left, the tile at x {left}, y {top}");
    }
    Ok(map)
}

fn parse(text: &str) -> Result<Document<'_>> {
    if text.trim_start().starts_with('<') { xml::parse(text) } else { json::parse(text) }
}

fn tileset_in(file: &str, neighbours: &mut Neighbours<'_>) -> Result<Tileset> {
    neighbours.read("tileset", file, |content| match parse(&decode::text(&content, None)?)? {
        Document { orientation: None, mut tilesets, .. } if tilesets.len() == 1 => {
            Ok(tilesets.remove(0))
        }
        _ => refuse!("the map names this file as a tileset, but it is none"),
    })
}

/// The ids of some layers, one after the other, in the rectangle that holds them all.
fn decode_all(
    text: &str,
    layers: &[&Layer<'_>],
    settings: &Settings,
) -> Result<(Extent, Vec<u32>)> {
    let extent @ Extent { rows, cols, .. } = Extent::of(layers)?;
    let mut ids = memory::zeroed(settings.check_size(rows.saturating_mul(layers.len()), cols)?)?;
    for (layer, ids) in layers.iter().zip(ids.chunks_mut(rows * cols)) {
        layer.fill(text, extent, ids)?;
    }
    Ok((extent, ids))
}

fn distinct(ids: &[u32]) -> BTreeSet<u32> {
    let mut seen = BTreeSet::new();
    seen.extend(ids.chunk_by(u32::eq).map(|run| run[0]));
    seen
}

/// What `--wall-property` and `--cost-property` make each tile cost. `used` are those on the map.
fn prices(
    document: &Document<'_>,
    used: &BTreeSet<u32>,
    settings: &Settings,
    neighbours: &mut Neighbours<'_>,
) -> Result<HashMap<u32, f64>> {
    let properties = Properties::of(&document.tilesets, neighbours)?;
    let matters = |id: u32| used.contains(&id) && !settings.walls.contains(&id.to_string());
    let mut prices = HashMap::new();
    if let Some(name) = &settings.wall_property {
        let walls = properties.values(name, setting("wall_property"), matters)?.iter();
        prices.extend(walls.filter(|(_, value)| is_set(value)).map(|(&id, _)| (id, f64::INFINITY)));
    }
    if let Some(name) = &settings.cost_property {
        let is_floor = |id| matters(id) && !prices.contains_key(&id);
        let mut values =
            Vec::from_iter(properties.values(name, setting("cost_property"), is_floor)?);
        values.sort_unstable();
        for (&id, value) in values {
            let cost = number::parse(value.trim()).unwrap_or(f64::NAN);
            if settings.allows_cost(cost) {
                prices.entry(id).or_insert(cost);
            } else if matters(id) && !prices.contains_key(&id) {
                refuse!(say![
                    "tile {id} costs ",
                    quoted(value),
                    ", but a cost is a number above 0; correct it, or give ",
                    setting("wall").with(id),
                    " for a wall or ",
                    setting("zero").with("free"),
                    " for a cost of 0"
                ]);
            }
        }
    }
    Ok(prices)
}
