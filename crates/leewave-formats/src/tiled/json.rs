//! Tiled's JSON files, `.tmj`, `.tsj` and `.tj`. A layer's data stays text until that layer is chosen.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::document::{Document, Object, Pair, Property, Shape, Stagger, Tileset};
use super::layer::{Chunk, Layer, Nesting, is_base64};
use crate::error::{Error, Result, refuse};
use crate::{json, memory};

/// A map, a template, or a tileset in a file of its own or in one of those.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Root<'a> {
    orientation: Option<String>,
    tilewidth: f64,
    tileheight: f64,
    skewx: f64,
    skewy: f64,
    staggeraxis: String,
    staggerindex: String,
    hexsidelength: f64,
    #[serde(borrow)]
    layers: Vec<Node<'a>>,
    #[serde(borrow)]
    tilesets: Vec<Root<'a>>,
    #[serde(borrow)]
    tileset: Option<Box<Root<'a>>>,
    object: Option<Value>,
    objectalignment: String,
    tileoffset: Value,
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
    offsetx: f64,
    offsety: f64,
    width: u32,
    height: u32,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    chunks: Vec<Node<'a>>,
    #[serde(borrow)]
    layers: Vec<Node<'a>>,
    objects: Vec<Value>,
}

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    let root: Root<'_> = json::parse(text, "a Tiled map")?;
    let tilesets = match root.orientation {
        Some(_) => root.tilesets.iter().map(tileset).collect(),
        None => vec![tileset(root.tileset.as_deref().unwrap_or(&root))],
    };
    let mut document = Document {
        orientation: root.orientation,
        tile_size: [root.tilewidth, root.tileheight],
        skew: [root.skewx, root.skewy],
        objects: root.object.iter().map(|item| object(item, [0.0; 2])).collect(),
        stagger: Stagger {
            axis: root.staggeraxis,
            index: root.staggerindex,
            side: root.hexsidelength,
        },
        tilesets,
        ..Document::default()
    };
    collect_layers(text, &root.layers, None, &mut document)?;
    Ok(document)
}

/// A property's value as the XML form has it. An empty list or class is no value.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        Value::Array(items) if items.is_empty() => String::new(),
        Value::Object(members) if members.is_empty() => String::new(),
        other => other.to_string(),
    }
}

/// Tiled 1.9 alone wrote `class` for `type`.
fn class_of(item: &Value) -> String {
    text_of(item.get("class").unwrap_or(&item["type"]))
}

fn point(item: &Value) -> Pair {
    ["x", "y"].map(|key| item[key].as_f64().unwrap_or(0.0))
}

fn object(item: &Value, offset: Pair) -> Object {
    let shape = |name: &str| {
        let given = item.get(name).filter(|&given| *given != false)?;
        Shape::named(name, given.as_array().into_iter().flatten().map(point))
    };
    Object {
        template: item.get("template").map(text_of),
        name: item.get("name").map(text_of),
        class: Some(class_of(item)),
        position: point(item),
        offset,
        size: ["width", "height"].map(|key| item[key].as_f64()),
        rotation: item["rotation"].as_f64(),
        id: item["gid"].as_u64().and_then(|id| u32::try_from(id).ok()),
        shape: Shape::NAMES.into_iter().find_map(shape),
    }
}

fn tileset(root: &Root<'_>) -> Tileset {
    let property =
        |tile, name: &str, value| Property { tile, name: name.to_owned(), value: text_of(value) };
    let (mut classes, mut sizes) = (BTreeMap::new(), BTreeMap::new());
    let mut properties = Vec::new();
    for tile in root.tiles.as_array().into_iter().flatten() {
        let Some(id) = tile["id"].as_u64().and_then(|id| u32::try_from(id).ok()) else { continue };
        classes.extend(Some((id, class_of(tile))).filter(|(_, class)| !class.is_empty()));
        let size =
            |width: &str, height: &str| Some([tile[width].as_f64()?, tile[height].as_f64()?]);
        sizes.extend(
            size("width", "height").or(size("imagewidth", "imageheight")).map(|size| (id, size)),
        );
        let listed = tile["properties"].as_array().into_iter().flatten();
        properties.extend(
            listed.filter_map(|entry| Some(property(id, entry["name"].as_str()?, &entry["value"]))),
        );
    }
    for (&id, entries) in &root.tileproperties {
        properties.extend(entries.iter().map(|(name, value)| property(id, name, value)));
    }
    Tileset {
        first_id: root.firstgid,
        source: root.source.clone(),
        properties,
        classes,
        tile_size: [root.tilewidth, root.tileheight],
        sizes,
        offset: point(&root.tileoffset),
        alignment: root.objectalignment.clone(),
    }
}

/// The depth is bounded by the JSON parser's own limit.
fn collect_layers<'a>(
    text: &str,
    nodes: &[Node<'a>],
    group: Option<&Nesting>,
    document: &mut Document<'a>,
) -> Result<()> {
    for node in nodes {
        let nesting = Nesting::new(group, &node.name, [node.offsetx, node.offsety])?;
        collect_layers(text, &node.layers, Some(&nesting), document)?;
        let Nesting { path, offset } = nesting;
        document.objects.extend(node.objects.iter().map(|item| object(item, offset)));
        if node.kind != "tilelayer" {
            continue;
        }
        let mut chunks = Vec::new();
        for part in node.chunks.iter().chain(node.data.map(|_| node)) {
            memory::push(&mut chunks, chunk(text, part)?)?;
        }
        let is_base64 = is_base64(node.encoding.as_deref().unwrap_or(""))?;
        let compression = node.compression.clone().unwrap_or_default();
        memory::push(&mut document.layers, Layer { path, offset, is_base64, compression, chunks })?;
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
