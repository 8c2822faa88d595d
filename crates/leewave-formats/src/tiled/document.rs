//! What the XML and the JSON form of a Tiled file are both parsed into.

use std::collections::BTreeMap;

use super::layer::Layer;

/// x and y, or a width and a height, in pixels.
pub(super) type Pair = [f64; 2];

/// A map; or with no orientation, the file of one tileset, or a template with one object.
#[derive(Default)]
pub(super) struct Document<'a> {
    pub orientation: Option<String>,
    pub tile_size: Pair,
    /// How far an oblique map's rows and columns are shifted, each against the one before.
    pub skew: Pair,
    pub stagger: Stagger,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer<'a>>,
    pub objects: Vec<Object>,
}

/// How the cells of a hexagonal map are shifted.
#[derive(Default)]
pub(super) struct Stagger {
    /// `y` shifts rows, and `x` columns.
    pub axis: String,
    /// `odd` or `even`.
    pub index: String,
    /// The pixels of the sides that run along the axis.
    pub side: f64,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub first_id: u32,
    /// The file that holds its tiles, if they are not in the map.
    pub source: Option<String>,
    pub properties: Vec<Property>,
    /// The tiles that have a class, counted within the tileset.
    pub classes: BTreeMap<u32, String>,
    pub tile_size: Pair,
    /// The tiles that have a size of their own, counted within the tileset.
    pub sizes: BTreeMap<u32, Pair>,
    /// How far its tiles are drawn from their places.
    pub offset: Pair,
    /// The point of a tile object that stands on its position, such as `topleft`.
    pub alignment: String,
}

pub(super) struct Property {
    /// Counted within the tileset.
    pub tile: u32,
    pub name: String,
    pub value: String,
}

/// What is `None` is left to the template.
#[derive(Clone, Default)]
pub(super) struct Object {
    pub template: Option<String>,
    pub name: Option<String>,
    pub class: Option<String>,
    pub position: Pair,
    /// The sum of the offsets of its layer and groups.
    pub offset: Pair,
    pub size: [Option<f64>; 2],
    /// In degrees, clockwise about its position.
    pub rotation: Option<f64>,
    /// The global id of the tile that it shows.
    pub id: Option<u32>,
    /// Without one, it is a rectangle, a point or a tile.
    pub shape: Option<Shape>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Shape {
    Ellipse,
    Capsule,
    Text,
    /// With its corners, from the object's position.
    Polygon(Vec<Pair>),
    Polyline(Vec<Pair>),
}

impl Shape {
    pub const NAMES: [&str; 5] = ["ellipse", "capsule", "text", "polygon", "polyline"];

    pub fn named(name: &str, points: impl Iterator<Item = Pair>) -> Option<Self> {
        Some(match name {
            "ellipse" => Self::Ellipse,
            "capsule" => Self::Capsule,
            "text" => Self::Text,
            "polygon" => Self::Polygon(points.collect()),
            "polyline" => Self::Polyline(points.collect()),
            _ => return None,
        })
    }
}

impl Object {
    /// Its name, or else its class.
    pub fn label(&self) -> &str {
        [&self.name, &self.class]
            .into_iter()
            .flatten()
            .find(|text| !text.is_empty())
            .map_or("", |text| text)
    }

    pub fn inherit(&mut self, template: &Self) {
        self.template = None;
        self.name = self.name.take().or_else(|| template.name.clone());
        self.class =
            self.class.take().filter(|own| !own.is_empty()).or_else(|| template.class.clone());
        self.size = [0, 1].map(|axis| self.size[axis].or(template.size[axis]));
        self.rotation = self.rotation.or(template.rotation);
        self.id = self.id.or(template.id);
        self.shape = self.shape.take().or_else(|| template.shape.clone());
    }
}
