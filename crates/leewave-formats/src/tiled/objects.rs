//! A map's objects as marks: their names, and the cells where Tiled draws them.

use std::collections::HashMap;
use std::path::Path;

use leewave::{Cell, say};

use super::document::{Document, Object, Pair, Shape, Tileset};
use super::figure::Figure;
use super::layer::{Extent, ID_BITS};
use super::{parse, tileset_in};
use crate::error::{Result, quoted, refuse, setting};
use crate::level::cells_between;
use crate::map::Mark;
use crate::settings::Settings;
use crate::source::Neighbours;
use crate::{decode, memory};

/// The extent of a tile layer, and how far it is drawn from its place.
type Ground = (Extent, Pair);

/// The name of each object, and the cells that it marks.
pub(super) fn place(
    document: &Document<'_>,
    ground: Ground,
    settings: &Settings,
    neighbours: &mut Neighbours<'_>,
) -> Result<Vec<Mark>> {
    let mut files = Files { neighbours, templates: HashMap::new(), tilesets: HashMap::new() };
    let mut placed = Vec::new();
    for object in &document.objects {
        let mut object = object.clone();
        match files.complete(&mut object, document) {
            Ok(sprite) => {
                let (name, figure) = (object.label().to_owned(), document.figure(&object, sprite));
                let is_whole =
                    settings.whole_objects && settings.names_mark(&name) && figure.is_large();
                if is_whole {
                    check_area(&name, &figure, document)?;
                }
                let cells = cells_of(&figure, is_whole, document, ground)?;
                memory::push(&mut placed, Mark { name, cells })?;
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

fn check_area(name: &str, figure: &Figure<'_>, document: &Document<'_>) -> Result<()> {
    let cause = match figure.shape {
        Some(Shape::Polyline(_)) => "is a polyline, which has no inside",
        _ if figure.is_upright && document.is_slanted() => {
            "stands upright on slanted ground, so its picture does not tell its cells"
        }
        _ => return Ok(()),
    };
    refuse!(say![
        "the object ",
        quoted(name),
        " {cause}; draw it as a rectangle or a polygon, or leave out ",
        setting("whole_objects")
    ])
}

/// The cells whose centres a whole figure covers. Failing those, the one under its own centre.
fn cells_of(
    figure: &Figure<'_>,
    is_whole: bool,
    document: &Document<'_>,
    (Extent { rows, cols, corner: (left, top) }, offset): Ground,
) -> Result<Vec<Cell>> {
    let cell_at = |[x, y]: Pair| {
        let (x, y) = document.tile_at([x - offset[0], y - offset[1]]);
        (x - left, y - top)
    };
    if is_whole {
        let corners = figure.corners().map(cell_at);
        // Shifted lines of hexagons reach one cell further.
        let (first, last) = corners.iter().fold((corners[0], corners[0]), |(low, high), (x, y)| {
            ((low.0.min(x - 1), low.1.min(y - 1)), (high.0.max(x + 1), high.1.max(y + 1)))
        });
        let cells = cells_between([first, last], (rows, cols), &|x, y| {
            let [x, y] = document.centre_of(x + left, y + top);
            figure.covers([x + offset[0], y + offset[1]])
        })?;
        if !cells.is_empty() {
            return Ok(cells);
        }
    }
    cells_between([cell_at(figure.centre()); 2], (rows, cols), &|_, _| true)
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
