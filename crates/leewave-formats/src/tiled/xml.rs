//! Tiled's XML files, `.tmx`, `.tsx` and `.tx`. Entities that a file declares are never expanded.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use leewave::say;

use super::document::{Document, Object, Property, Shape, Stagger, Tileset};
use super::layer::{Chunk, Layer, Nesting, is_base64};
use crate::error::{Error, Result, quoted, refuse, setting};
use crate::memory;

const MOST_DEPTH: usize = 128;

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    let mut events = quick_xml::Reader::from_str(text);
    events.config_mut().expand_empty_elements = true;
    let mut parser = Parser::default();
    loop {
        let offset = events.buffer_position() as usize;
        let event = events
            .read_event()
            .map_err(|error| malformed(error).at_byte(text, events.error_position() as usize))?;
        let handled = match event {
            Event::Start(tag) => parser.start(&tag, offset),
            Event::Text(content) => parser.text(content.into_inner()),
            Event::CData(content) => parser.text(content.into_inner()),
            Event::GeneralRef(entity) if parser.is_in_data() => match entity.resolve_char_ref() {
                Ok(Some(character)) => parser.text(character.to_string().into()),
                _ => Err(Error::invalid(
                    "the layer's data holds an entity; save the map again with Tiled",
                )),
            },
            Event::End(_) => {
                parser.end();
                Ok(())
            }
            Event::Eof => match parser.open.last() {
                None => return Ok(parser.document),
                Some(name) => {
                    Err(Error::invalid(format!("the file ends inside <{name}>; is it cut off?")))
                }
            },
            _ => Ok(()),
        };
        handled.map_err(|error| error.at_byte(text, offset))?;
    }
}

fn malformed(error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("this is not valid XML: {error}"))
}

fn optional<T: FromStr>(tag: &BytesStart<'_>, name: &str) -> Result<Option<T>> {
    let Some(attribute) = tag.try_get_attribute(name).map_err(malformed)? else { return Ok(None) };
    let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
    match value.parse() {
        Ok(value) => Ok(Some(value)),
        Err(_) => refuse!(say![
            "{name} is ",
            quoted(&value),
            "; give a whole number of 32 bits (past that, no ",
            setting("max_cells"),
            " helps)"
        ]),
    }
}

fn required<T: FromStr>(tag: &BytesStart<'_>, name: &str) -> Result<T> {
    optional(tag, name)?.ok_or_else(|| {
        Error::invalid(format!("this element has no {name}; save the map again with Tiled"))
    })
}

#[derive(Default)]
struct Parser<'a> {
    document: Document<'a>,
    /// The names of the elements round the place that has been reached.
    open: Vec<String>,
    /// The groups and layers of objects among them.
    groups: Vec<Nesting>,
    is_infinite: bool,
    layer_size: (u32, u32),
    tile: u32,
}

impl<'a> Parser<'a> {
    fn start(&mut self, tag: &BytesStart<'_>, offset: usize) -> Result<()> {
        if self.open.len() == MOST_DEPTH {
            refuse!("the XML is nested too deeply for a Tiled map");
        }
        self.open.push(tag.name().as_ref().to_owned());
        let names: Vec<&str> = self.open.iter().rev().take(4).map(String::as_str).collect();
        let Document { orientation, tile_size, skew, stagger, tilesets, layers, objects } =
            &mut self.document;
        let text = |name| Ok::<String, Error>(optional(tag, name)?.unwrap_or_default());
        let number = |name| Ok::<Option<f64>, Error>(text(name)?.parse().ok());
        let pixels = |name| Ok::<f64, Error>(number(name)?.unwrap_or(0.0));
        let pair = |x, y| Ok::<_, Error>([pixels(x)?, pixels(y)?]);
        let nesting =
            || Nesting::new(self.groups.last(), &text("name")?, pair("offsetx", "offsety")?);
        // Tiled 1.9 alone wrote `class` for `type`.
        let class = || optional(tag, "class")?.map_or_else(|| text("type"), Ok);
        match (&names[..], layers.last_mut()) {
            (["map"], _) => {
                *orientation =
                    Some(optional(tag, "orientation")?.unwrap_or_else(|| "orthogonal".to_owned()));
                self.is_infinite = text("infinite")? == "1";
                (*tile_size, *skew) = (pair("tilewidth", "tileheight")?, pair("skewx", "skewy")?);
                let (axis, index) = (text("staggeraxis")?, text("staggerindex")?);
                *stagger = Stagger { axis, index, side: pixels("hexsidelength")? };
            }
            (["template"], _) => {}
            (["tileset"] | ["tileset", "map" | "template"], _) => {
                let first_id = optional(tag, "firstgid")?.unwrap_or(1);
                tilesets.push(Tileset {
                    first_id,
                    source: optional(tag, "source")?,
                    tile_size: pair("tilewidth", "tileheight")?,
                    alignment: text("objectalignment")?,
                    ..Tileset::default()
                });
            }
            ([root], _) => {
                refuse!("the XML holds {}, not a Tiled map; save a drawing as PNG", quoted(root))
            }
            (["tileoffset", "tileset", ..], _) => {
                if let Some(tileset) = tilesets.last_mut() {
                    tileset.offset = pair("x", "y")?;
                }
            }
            ([name @ "tile", "tileset", ..] | [name @ "image", "tile", "tileset", ..], _) => {
                let Some(tileset) = tilesets.last_mut() else { return Ok(()) };
                if *name == "tile" {
                    self.tile = required(tag, "id")?;
                    let class = Some(class()?).filter(|class| !class.is_empty());
                    tileset.classes.extend(class.map(|class| (self.tile, class)));
                }
                // A tile that is a part of its image states its size first.
                if let (Some(width), Some(height)) = (number("width")?, number("height")?) {
                    tileset.sizes.entry(self.tile).or_insert([width, height]);
                }
            }
            (["object", "objectgroup", "map" | "group", ..] | ["object", "template"], _) => {
                let object = Object {
                    template: optional(tag, "template")?,
                    name: optional(tag, "name")?,
                    class: Some(class()?),
                    position: pair("x", "y")?,
                    offset: self.groups.last().map_or([0.0; 2], |layer| layer.offset),
                    size: [number("width")?, number("height")?],
                    rotation: number("rotation")?,
                    id: optional(tag, "gid")?,
                    ..Object::default()
                };
                memory::push(objects, object)?;
            }
            (
                [shape, "object", "objectgroup", "map" | "group"] | [shape, "object", "template"],
                _,
            ) => {
                let Some(object) = objects.last_mut() else { return Ok(()) };
                let point = |point: &str| {
                    let (x, y) = point.split_once(',')?;
                    Some([x.parse().ok()?, y.parse().ok()?])
                };
                let points = text("points")?;
                let shape = Shape::named(shape, points.split_whitespace().filter_map(point));
                object.shape = shape.or(object.shape.take());
            }
            (["property", "properties", "tile", "tileset"], _) => {
                let value = text("value")?;
                if let Some(tileset) = tilesets.last_mut() {
                    memory::push(
                        &mut tileset.properties,
                        Property { tile: self.tile, name: text("name")?, value },
                    )?;
                }
            }
            ([_, "property", "properties", "tile"], _) => self.set_property(),
            (["group" | "objectgroup", ..], _) => self.groups.push(nesting()?),
            (["layer", ..], _) => {
                let Nesting { path, offset } = nesting()?;
                self.layer_size = (required(tag, "width")?, required(tag, "height")?);
                memory::push(layers, Layer { path, offset, ..Layer::default() })?;
            }
            (["data", "layer", ..], Some(layer)) => {
                layer.is_base64 = is_base64(&text("encoding")?)?;
                layer.compression = text("compression")?;
                let (width, height) = self.layer_size;
                if !self.is_infinite {
                    layer.chunks.push(Chunk { width, height, offset, ..Chunk::default() });
                }
            }
            (["chunk", "data", "layer", ..], Some(layer)) if self.is_infinite => {
                let (x, y) = (required(tag, "x")?, required(tag, "y")?);
                let (width, height) = (required(tag, "width")?, required(tag, "height")?);
                memory::push(
                    &mut layer.chunks,
                    Chunk { x, y, width, height, offset, ..Chunk::default() },
                )?;
            }
            (["tile", "data" | "chunk", ..], _) => {
                let id: u32 = optional(tag, "gid")?.unwrap_or(0);
                self.append(format!("{id},").into())?;
            }
            _ => {}
        }
        Ok(())
    }

    /// A list, a class or text of several lines stands inside its property, and counts as true.
    fn set_property(&mut self) {
        let last = self.document.tilesets.last_mut().and_then(|set| set.properties.last_mut());
        if let Some(property) = last.filter(|property| property.value.is_empty()) {
            "true".clone_into(&mut property.value);
        }
    }

    fn end(&mut self) {
        if self.open.pop().is_some_and(|name| name == "group" || name == "objectgroup") {
            self.groups.pop();
        }
    }

    fn is_in_data(&self) -> bool {
        matches!(&self.open[..], [.., outer, inner] if [outer, inner] == ["layer", "data"] || [outer, inner] == ["data", "chunk"])
    }

    fn text(&mut self, content: Cow<'a, str>) -> Result<()> {
        if content.trim_start().is_empty() {
            return Ok(());
        }
        if matches!(&self.open[..], [.., tile, _, inner] if [tile, inner] == ["tile", "property"]) {
            self.set_property();
        }
        if self.is_in_data() { self.append(content) } else { Ok(()) }
    }

    /// Adds to the data of the chunk that was opened last.
    fn append(&mut self, more: Cow<'a, str>) -> Result<()> {
        let Some(chunk) = self.document.layers.last_mut().and_then(|layer| layer.chunks.last_mut())
        else {
            refuse!("an infinite map's tiles must stand in chunks; save the map again with Tiled");
        };
        if chunk.data.is_empty() {
            chunk.data = more;
        } else {
            chunk.data.to_mut().try_reserve(more.len())?;
            chunk.data.to_mut().push_str(&more);
        }
        Ok(())
    }
}
