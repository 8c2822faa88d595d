//! A map's objects as marks: their names, and where Tiled draws their centres.

use std::collections::HashMap;
use std::path::Path;

use super::document::{Document, Object, Pair, Tileset};
use super::layer::ID_BITS;
use super::{parse, tileset_in};
use crate::error::{Result, refuse};
use crate::settings::Settings;
use crate::source::Neighbours;
use crate::{decode, memory};

/// The name of each object, and the x and y of the tile under it, on a layer that is drawn `offset`.
pub(super) fn place(
    document: &Document<'_>,
    offset: Pair,
    settings: &Settings,
    neighbours: &mut Neighbours<'_>,
) -> Result<Vec<(String, (i64, i64))>> {
    let mut files = Files { neighbours, templates: HashMap::new(), tilesets: HashMap::new() };
    let mut placed = Vec::new();
    for object in &document.objects {
        let mut object = object.clone();
        match files.complete(&mut object, document) {
            Ok(sprite) => {
                let [x, y] = document.centre(&object, sprite);
                let tile = document.tile_at([x - offset[0], y - offset[1]]);
                memory::push(&mut placed, (object.label().to_owned(), tile))?;
            }
            // A missing file matters only if the object is an end, or its template may say so.
            Err(error) if settings.names_mark(object.label()) => return Err(error),
            Err(error) if object.template.is_some() && object.name.is_none() => {
                if settings.marks().any(|mark| !is_place(mark)) {
                    return Err(error);
                }
            }
            Err(_) => {}
        }
    }
    Ok(placed)
}

fn is_place(mark: &str) -> bool {
    mark.contains(',') || ["top-", "bottom-"].iter().any(|corner| mark.starts_with(corner))
}

/// How a tile object is drawn.
pub(super) struct Sprite {
    pub alignment: String,
    pub size: Pair,
    pub offset: Pair,
}

/// The templates and tilesets that have been read, by their paths from the map's folder.
struct Files<'a, 'b> {
    neighbours: &'a mut Neighbours<'b>,
    templates: HashMap<String, (Object, Vec<Tileset>)>,
    tilesets: HashMap<String, Tileset>,
}

impl Files<'_, '_> {
    /// Fills in what the object leaves to its template and its tile.
    fn complete(&mut self, object: &mut Object, map: &Document<'_>) -> Result<Option<Sprite>> {
        let mut tilesets = &map.tilesets;
        if let Some(file) = object.template.clone() {
            if !self.templates.contains_key(&file) {
                self.templates.insert(file.clone(), template_in(&file, self.neighbours)?);
            }
            let (base, its_tilesets) = &self.templates[&file];
            if object.id.is_none() {
                tilesets = its_tilesets;
            }
            object.inherit(base);
        }
        let Some(id) = object.id.map(|id| id & ID_BITS) else { return Ok(None) };
        let owners = tilesets.iter().filter(|tileset| tileset.first_id <= id);
        let unlisted = Tileset::default();
        let mut tileset = owners.max_by_key(|tileset| tileset.first_id).unwrap_or(&unlisted);
        let tile = id - tileset.first_id;
        if let Some(file) = &tileset.source {
            if !self.tilesets.contains_key(file) {
                self.tilesets.insert(file.clone(), tileset_in(file, self.neighbours)?);
            }
            tileset = &self.tilesets[file];
        }
        if object.label().is_empty() {
            object.class = tileset.classes.get(&tile).cloned();
        }
        let own = tileset.sizes.get(&tile).copied().unwrap_or(tileset.tile_size);
        let each = |of_axis: &dyn Fn(usize) -> f64| [0, 1].map(of_axis);
        let size = each(&|axis| object.size[axis].filter(|&side| side > 0.0).unwrap_or(own[axis]));
        // The offset stretches with the picture.
        let scale = each(&|axis| if own[axis] > 0.0 { size[axis] / own[axis] } else { 1.0 });
        let offset = each(&|axis| tileset.offset[axis] * scale[axis]);
        Ok(Some(Sprite { alignment: tileset.alignment.clone(), size, offset }))
    }
}

fn template_in(file: &str, neighbours: &mut Neighbours<'_>) -> Result<(Object, Vec<Tileset>)> {
    neighbours.read("template", file, |content| {
        let text = decode::text(&content, None)?;
        let Document { orientation: None, mut objects, mut tilesets, .. } = parse(&text)? else {
            refuse!("the map names this file as a template, but it is a map");
        };
        let folder = Path::new(file).parent().unwrap_or(Path::new(""));
        for source in tilesets.iter_mut().filter_map(|tileset| tileset.source.as_mut()) {
            *source = folder.join(&*source).to_string_lossy().into_owned();
        }
        match objects.pop() {
            Some(object) => Ok((object, tilesets)),
            None => refuse!("the map names this file as a template, but it holds no object"),
        }
    })
}
