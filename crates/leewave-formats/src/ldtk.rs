//! LDtk projects and level files. IntGrid layers hold the walls, and entities are marks.

use serde::Deserialize;

use crate::error::{Result, quoted, refuse};
use crate::format::Format;
use crate::level::{self, Level};
use crate::map::{Map, Mark};
use crate::settings::Settings;
use crate::source::Neighbours;
use crate::{decode, json, memory};

/// A project, a world or a level.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    identifier: String,
    worlds: Vec<Node>,
    levels: Vec<Node>,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    cols: usize,
    #[serde(rename = "__cHei")]
    rows: usize,
    #[serde(rename = "__gridSize")]
    pixels: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    left: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    top: f64,
    int_grid_csv: Vec<u32>,
    entity_instances: Vec<Entity>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    /// The x and y of its pivot, in the cells of its own layer and in pixels.
    #[serde(rename = "__grid")]
    cell: [f64; 2],
    px: Option<[f64; 2]>,
    /// From 0 at its left or top to 1 at its right or bottom.
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    width: f64,
    height: f64,
}

impl Entity {
    /// The x and y of its centre in the level's pixels.
    fn centre(&self, layer: &Layer) -> [f64; 2] {
        let (size, offset) = ([self.width, self.height], [layer.left, layer.top]);
        [0, 1].map(|axis| {
            let within = match self.px {
                Some(px) => px[axis] + (0.5 - self.pivot[axis]) * size[axis],
                None => (self.cell[axis] + 0.5) * layer.pixels,
            };
            offset[axis] + within
        })
    }
}

pub(crate) fn read(
    text: &str,
    settings: &Settings,
    neighbours: &mut Neighbours<'_>,
) -> Result<Map> {
    let mut root: Node = json::parse(text, "an LDtk project")?;
    let mut levels = std::mem::take(&mut root.levels);
    for Node { identifier: world, levels: inner, .. } in std::mem::take(&mut root.worlds) {
        let named =
            |level: Node| Node { identifier: format!("{world}/{}", level.identifier), ..level };
        levels.extend(inner.into_iter().map(named));
    }
    levels.extend(root.layer_instances.is_some().then_some(root));
    let names: Vec<&str> = levels.iter().map(|level| &*level.identifier).collect();
    let chosen = level::choose(&names, settings.level.as_slice(), "level", "level")?[0];
    let mut level = levels.swap_remove(chosen);
    if let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) {
        level = neighbours.read("level", file, |content| {
            json::parse(&decode::text(&content, None)?, "an LDtk level")
        })?;
    }

    let layers = level.layer_instances.unwrap_or_default();
    let grids: Vec<&Layer> = layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
    let names: Vec<&str> = grids.iter().map(|layer| &*layer.name).collect();
    let chosen = level::choose(&names, &settings.layers, "layer", "IntGrid layer")?;
    let &Layer { rows, cols, pixels, left, top, .. } = grids[chosen[0]];
    settings.check_size(rows.saturating_mul(chosen.len()), cols)?;
    let offsets = chosen.iter().map(|&at| (names[at], [grids[at].left, grids[at].top]));
    level::check_aligned(offsets, [pixels; 2], settings)?;
    let mut ids = Vec::new();
    for layer in chosen.into_iter().map(|at| grids[at]) {
        let name = quoted(&layer.name);
        if (layer.rows, layer.cols, layer.pixels) != (rows, cols, pixels) {
            refuse!("the layer {name} has another grid size than the first; choose equal ones");
        }
        if layer.int_grid_csv.len() != rows * cols {
            refuse!(
                "the layer {name} holds {} values, not its size of {rows}x{cols}; save it again with LDtk",
                layer.int_grid_csv.len()
            );
        }
        ids.try_reserve(rows * cols)?;
        ids.extend(&layer.int_grid_csv);
    }

    let mut objects = Vec::new();
    for layer in &layers {
        for entity in &layer.entity_instances {
            let [x, y] = entity.centre(layer);
            // It covers the centre of each cell that it reaches when shrunk by half a cell a side.
            let is_whole = settings.whole_objects && settings.names_mark(&entity.name);
            let [across, down] = [entity.width, entity.height]
                .map(|side| if is_whole { (side - pixels).max(0.0) / 2.0 } else { 0.0 });
            let corners = [-1.0, 1.0].map(|sign| {
                let corner = [x - left + sign * across, y - top + sign * down];
                corner.map(|at| (at / pixels).floor() as i64).into()
            });
            let cells = level::cells_between(corners, (rows, cols), &|_, _| true)?;
            memory::push(&mut objects, Mark { name: entity.name.clone(), cells })?;
        }
    }
    Level { format: Format::Ldtk, rows, cols, ids, prices: None, objects }.into_map(settings)
}
