//! What GDAL notes about a raster in XML: in a tag of a GeoTIFF, or in an .aux.xml file beside it.

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::affine::Affine;
use crate::error::{Error, Result, quoted};
use crate::source::Neighbours;
use crate::world::Unit;
use crate::{decode, number};

pub(crate) const ENDING: &str = ".aux.xml";

/// The facts about the first band.
#[derive(Default)]
pub(crate) struct Metadata {
    pub no_data: Option<f64>,
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    /// That of the values, if it is a length.
    pub unit: Option<Unit>,
    pub frame: Option<Affine>,
    /// In well-known text.
    pub system: Option<String>,
}

impl Metadata {
    pub fn beside(neighbours: &mut Neighbours) -> Result<Self> {
        let found = neighbours.beside(&[ENDING], |bytes| Self::parse(&decode::text(&bytes, None)?));
        Ok(found?.unwrap_or_default())
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut events = quick_xml::Reader::from_str(text);
        let (mut found, mut depth, mut in_first_band) = (Self::default(), 0, false);
        // The fact that the open element states, and its text so far.
        let (mut fact, mut value) = (String::new(), String::new());
        loop {
            match events.read_event().map_err(|error| malformed(&error.to_string()))? {
                Event::Start(tag) => {
                    depth += 1;
                    let name = tag.name().into_inner().to_lowercase();
                    let is_first = |key, first| attribute(&tag, key).is_some_and(|at| at == first);
                    if depth == 2 {
                        in_first_band = name == "pamrasterband" && is_first("band", "1");
                    }
                    fact = match depth {
                        2 if name == "item" && is_first("sample", "0") => {
                            attribute(&tag, "role").unwrap_or_default()
                        }
                        2 => name,
                        3 if in_first_band => name,
                        _ => String::new(),
                    };
                    value.clear();
                }
                Event::Text(text) => value.push_str(&text.into_inner()),
                Event::GeneralRef(entity) => {
                    value.push_str(quick_xml::escape::resolve_xml_entity(&entity).unwrap_or("?"));
                }
                Event::End(_) => {
                    depth -= 1;
                    found.set(&std::mem::take(&mut fact), value.trim())?;
                }
                Event::Eof if depth > 0 => return Err(malformed("it ends too soon")),
                Event::Eof => return Ok(found),
                _ => {}
            }
        }
    }

    fn set(&mut self, fact: &str, value: &str) -> Result<()> {
        let wrong = || malformed(&format!("its {fact} is {}", quoted(value)));
        let finite = |word: &str| number::finite(word.trim());
        match fact {
            "nodatavalue" => self.no_data = Some(number::parse_any(value).ok_or_else(wrong)?),
            "scale" => self.scale = Some(finite(value).ok_or_else(wrong)?),
            "offset" => self.offset = Some(finite(value).ok_or_else(wrong)?),
            "unittype" => self.unit = Unit::of_heights(value),
            "srs" if !value.is_empty() => self.system = Some(value.to_owned()),
            "geotransform" => {
                let numbers: Option<Vec<_>> = value.split(',').map(finite).collect();
                let Some(&[x, a, b, y, c, d]) = numbers.as_deref() else { return Err(wrong()) };
                self.frame = Some(Affine([[a, b, x], [c, d, y]]));
            }
            _ => {}
        }
        Ok(())
    }

    /// Turns stored numbers into what they measure.
    pub fn unscale(&self, values: Option<&mut [f64]>) {
        if self.scale.or(self.offset).is_some() {
            let (scale, offset) = (self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0));
            values.into_iter().flatten().for_each(|value| *value = *value * scale + offset);
        }
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

fn malformed(cause: &str) -> Error {
    Error::invalid(format!("the raster's XML metadata is damaged ({cause}); save the raster again"))
}
