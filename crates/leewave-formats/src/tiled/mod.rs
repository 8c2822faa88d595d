//! Tiled maps. The XML and JSON forms are parsed into one [`Document`].

mod json;
mod layer;
mod xml;

use std::collections::{BTreeSet, HashSet};

use layer::Layer;
use leewave::{Cell, Grid};

use crate::error::{Result, quoted, refuse};
use crate::legend::Numbers;
use crate::source::Neighbours;
use crate::{Format, Map, Note, Reader, text};

/// A map, or a tileset file, which has one tileset and no orientation.
#[derive(Default)]
struct Document<'a> {
    orientation: Option<String>,
    tilesets: Vec<Tileset>,
    layers: Vec<Layer<'a>>,
}

#[derive(Default)]
struct Tileset {
    first_id: u32,
    /// The file that holds its tiles, if they are not in the map.
    source: Option<String>,
    properties: Vec<Property>,
}

struct Property {
    /// Counted within the tileset.
    tile: u32,
    name: String,
    value: String,
}

impl<'a> Document<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        if text.trim_start().starts_with('<') { xml::parse(text) } else { json::parse(text) }
    }

    fn layer(&self, wanted: Option<&str>) -> Result<&Layer<'a>> {
        let matching = |test: &dyn Fn(&Layer<'a>) -> bool| {
            self.layers.iter().filter(|layer| test(layer)).collect::<Vec<_>>()
        };
        let mut found = matching(&|layer| wanted.is_none_or(|wanted| layer.path == wanted));
        if found.is_empty() {
            found = matching(&|layer| {
                wanted.is_some_and(|wanted| layer.path.ends_with(&format!("/{wanted}")))
            });
        }
        let names = || listing(self.layers.iter().map(|layer| &layer.path));
        match (&found[..], wanted) {
            ([layer], _) => Ok(layer),
            _ if self.layers.is_empty() => {
                refuse!("the map has no tile layer; walls are read only from tiles")
            }
            (_, None) => {
                refuse!("the map has several tile layers; choose one with --layer: {}", names())
            }
            ([], Some(wanted)) => refuse!(
                "the map has no tile layer {}; choose one with --layer: {}",
                quoted(wanted),
                names()
            ),
            (_, Some(wanted)) => {
                refuse!(
                    "several layers are named {}; give --layer GROUP/NAME, or rename one: {}",
                    quoted(wanted),
                    names()
                )
            }
        }
    }

    /// The ids of the tiles whose property `wanted` is set.
    fn tiles_with(&self, wanted: &str, neighbours: &mut Neighbours<'_>) -> Result<HashSet<u32>> {
        let (mut tiles, mut names) = (HashSet::new(), BTreeSet::new());
        let first_ids: BTreeSet<_> = self.tilesets.iter().map(|tileset| tileset.first_id).collect();
        for tileset in &self.tilesets {
            let external = tileset.source.as_ref().map(|source| {
                neighbours.read("tileset", source, |content| {
                    match Document::parse(&text::decode(&content)?)? {
                        Document { orientation: None, mut tilesets, .. } if tilesets.len() == 1 => {
                            Ok(tilesets.remove(0))
                        }
                        _ => refuse!("the map names this file as a tileset, but it is none"),
                    }
                })
            });
            let external = external.transpose()?;
            // An id belongs to the last tileset that starts at or before it.
            let next_first =
                first_ids.range(tileset.first_id..).nth(1).copied().unwrap_or(u32::MAX);
            for Property { tile, name, value } in &external.as_ref().unwrap_or(tileset).properties {
                names.insert(name.clone());
                let is_unset = value.trim().is_empty() || text::number(value.trim()) == Some(0.0);
                let id = tileset.first_id.saturating_add(*tile);
                if name == wanted && !is_unset && (1..next_first).contains(&id) {
                    tiles.insert(id);
                }
            }
        }
        if !names.contains(wanted) {
            let cure = match names.is_empty() {
                true => "no tile has any, so give --wall or --free with tile ids".to_owned(),
                false => format!("give --wall-property one of {}", listing(names.iter())),
            };
            refuse!("no tile has the property {}; {cure}", quoted(wanted));
        }
        Ok(tiles)
    }
}

fn listing<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.take(20).map(|name| quoted(name)).collect::<Vec<_>>().join(", ")
}

pub(crate) fn read(text: &str, reader: &Reader, neighbours: &mut Neighbours<'_>) -> Result<Map> {
    let document = Document::parse(text)?;
    match document.orientation.as_deref() {
        Some("orthogonal" | "isometric" | "oblique") => {}
        Some(other) => refuse!(
            "the map's orientation is {}, so its cells are not in rows and columns of squares; only orthogonal and isometric maps are read",
            quoted(other)
        ),
        None => refuse!(
            "this is no Tiled map, as it has no orientation; if it is a tileset, give the map that uses it"
        ),
    }
    let tiles = document.layer(reader.layer.as_deref())?.tiles(text, reader)?;
    let (rows, cols) = (tiles.rows, tiles.cols);
    let id = |cell: Cell| tiles.ids[cell.row * cols + cell.col];
    let mut map = match &reader.wall_property {
        Some(_) if reader.explains_values() => {
            refuse!(
                "--wall-property alone says which tiles are walls; leave out --wall, --free and --costs"
            )
        }
        Some(property) => {
            let walls = document.tiles_with(property, neighbours)?;
            // Neighbours are mostly the same tile, which saves the look-up.
            let mut last = (0, false);
            let grid = Grid::from_fn(rows, cols, |cell| {
                if id(cell) != last.0 {
                    last = (id(cell), walls.contains(&id(cell)));
                }
                last.1
            })?;
            Map::new(grid, Format::Tiled)
        }
        None => Numbers { format: Format::Tiled, rows, cols, value: |cell| f64::from(id(cell)) }
            .into_map(reader, |error, _| error)?,
    };
    if let (x, y) = tiles.corner
        && (x, y) != (0, 0)
    {
        map.notes
            .push(Note::new(format!("cell 0,0 is the layer's top left, the tile at x {x}, y {y}")));
    }
    Ok(map)
}
