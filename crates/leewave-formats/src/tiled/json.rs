//! Tiled's JSON files, `.tmj` and `.tsj`. A layer's data stays text until that layer is chosen.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::layer::{Chunk, Layer, is_base64, path_in};
use super::{Document, Property, Tileset};
use crate::error::{Error, Result, refuse};
use crate::memory;

/// A map, a tileset file, or a tileset in a map.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Root<'a> {
    orientation: Option<String>,
    #[serde(borrow)]
    layers: Vec<Node<'a>>,
    #[serde(borrow)]
    tilesets: Vec<Root<'a>>,
    firstgid: u32,
    source: Option<String>,
    tiles: Value,
    /// Where Tiled kept the properties before version 1.2.
    tileproperties: BTreeMap<u32, BTreeMap<String, Value>>,
}

/// A layer, a group or a chunk.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Node<'a> {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    encoding: Option<String>,
    compression: Option<String>,
    /// Layers of objects and images may stand between tiles.
    x: f64,
    y: f64,
    width: u32,
    height: u32,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    chunks: Vec<Node<'a>>,
    #[serde(borrow)]
    layers: Vec<Node<'a>>,
}

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    let root: Root<'_> = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&cause[..], |(cause, _)| cause);
        let cause = &cause[..cause.floor_char_boundary(200)];
        let start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let message =
            format!("this is not the JSON of a Tiled map: {cause}; save the map again with Tiled");
        Error::invalid(message).at_byte(text, start + error.column().saturating_sub(1))
    })?;
    let mut layers = Vec::new();
    collect_layers(text, &root.layers, None, &mut layers)?;
    let tilesets = match root.orientation {
        Some(_) => root.tilesets.iter().map(tileset).collect(),
        None => vec![tileset(&root)],
    };
    Ok(Document { orientation: root.orientation, tilesets, layers })
}

fn tileset(root: &Root<'_>) -> Tileset {
    let property = |tile, name: &str, value: &Value| {
        let value = match value {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        };
        Property { tile, name: name.to_owned(), value }
    };
    let mut properties = Vec::new();
    for tile in root.tiles.as_array().into_iter().flatten() {
        let Some(id) = tile["id"].as_u64().and_then(|id| u32::try_from(id).ok()) else { continue };
        let listed = tile["properties"].as_array().into_iter().flatten();
        properties.extend(
            listed.filter_map(|entry| Some(property(id, entry["name"].as_str()?, &entry["value"]))),
        );
    }
    for (&id, entries) in &root.tileproperties {
        properties.extend(entries.iter().map(|(name, value)| property(id, name, value)));
    }
    Tileset { first_id: root.firstgid, source: root.source.clone(), properties }
}

/// The depth is bounded by the JSON parser's own limit.
fn collect_layers<'a>(
    text: &str,
    nodes: &[Node<'a>],
    group: Option<&String>,
    layers: &mut Vec<Layer<'a>>,
) -> Result<()> {
    for node in nodes {
        let path = path_in(group, &node.name)?;
        collect_layers(text, &node.layers, Some(&path), layers)?;
        if node.kind != "tilelayer" {
            continue;
        }
        let mut chunks = Vec::new();
        for part in node.chunks.iter().chain(node.data.map(|_| node)) {
            memory::push(&mut chunks, chunk(text, part)?)?;
        }
        let is_base64 = is_base64(node.encoding.as_deref().unwrap_or(""))?;
        let compression = node.compression.clone().unwrap_or_default();
        memory::push(layers, Layer { path, is_base64, compression, chunks })?;
    }
    Ok(())
}

fn chunk<'a>(text: &str, node: &Node<'a>) -> Result<Chunk<'a>> {
    let Some(raw) = node.data.map(RawValue::get) else {
        refuse!("a chunk has no data; save the map again with Tiled");
    };
    let data = match raw.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
        Some(list) => Cow::Borrowed(list),
        None => Cow::Owned(serde_json::from_str(raw).map_err(|_| {
            Error::invalid("a layer's data must be a list of ids or base64 text").at(text, raw)
        })?),
    };
    let offset = raw.as_ptr().addr() - text.as_ptr().addr();
    Ok(Chunk {
        x: node.x as i32,
        y: node.y as i32,
        width: node.width,
        height: node.height,
        data,
        offset,
    })
}
