//! Coordinate systems, as the keys of a GeoTIFF hold them.

use crate::error::{Result, refuse};
use crate::wkt::Node;
use crate::world::Unit;

const MODEL: u16 = 1024;
/// Says whether the frame gives a cell's corner (1) or its centre (2).
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED: u16 = 3072;
const PROJECTED_NAME: u16 = 3073;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const USER_DEFINED: u16 = 32767;
/// The tags that hold the values of keys.
const DOUBLES: u16 = 34736;
const TEXT: u16 = 34737;
/// What comes before well-known text in a key, where GDAL and ArcGIS look for it.
const WKT_MARK: &str = "ESRI PE String = ";

const FOOT: f64 = 0.3048;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// A datum whose UTM zones are known by name.
struct Datum {
    /// As ESRI and as EPSG spell it.
    names: [&'static str; 2],
    /// The codes of its degrees, and of zone 0 in the north and in the south.
    codes: (u16, u16, Option<u16>),
    zones: (u16, u16),
}

const DATUMS: [Datum; 3] = [
    Datum { names: ["WGS_1984", "WGS 84"], codes: (4326, 32600, Some(32700)), zones: (1, 60) },
    Datum { names: ["ETRS_1989", "ETRS89"], codes: (4258, 25800, None), zones: (28, 38) },
    Datum { names: ["NAD_1983", "NAD83"], codes: (4269, 26900, None), zones: (1, 23) },
];

/// A raster's coordinate system. It is carried over to the files that are written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Projection {
    /// The `GeoKeyDirectoryTag`.
    pub keys: Vec<u16>,
    /// The `GeoDoubleParamsTag`.
    pub doubles: Vec<f64>,
    /// The `GeoAsciiParamsTag`.
    pub text: String,
}

impl Projection {
    /// The system's EPSG code, if the file gives one or names a well-known system.
    pub fn epsg(&self) -> Option<u32> {
        let code = self.number(if self.is_geographic() { GEOGRAPHIC } else { PROJECTED });
        let code = code.filter(|code| (1..USER_DEFINED).contains(code));
        code.map(u32::from).or_else(|| code_of(&Node::system(self.wkt()?)?))
    }

    /// The system of a .prj file.
    pub(crate) fn from_wkt(wkt: &str) -> Result<Self> {
        let text = format!("{WKT_MARK}{}|", wkt.trim());
        let (Some(system), Ok(length)) = (Node::system(wkt), u16::try_from(text.len())) else {
            refuse!("this is no coordinate system in well-known text; save it again, or remove it");
        };
        let code = code_of(&system).and_then(|code| u16::try_from(code).ok());
        let (model, code) = match code.filter(|&code| code < USER_DEFINED) {
            Some(code) if is_geographic(&system) => (2, Some([GEOGRAPHIC, 0, 1, code])),
            Some(code) => (1, Some([PROJECTED, 0, 1, code])),
            None => (USER_DEFINED, None),
        };
        let mut keys = vec![[1, 1, 0, 0], [MODEL, 0, 1, model], [RASTER_TYPE, 0, 1, 1]];
        keys.extend(code);
        keys.push([PROJECTED_NAME, TEXT, length, 0]);
        keys[0][3] = keys.len() as u16 - 1;
        Ok(Self { keys: keys.into_flattened(), doubles: Vec::new(), text })
    }

    /// Whether the frame gave centres. A `World` gives corners, and so do files written from it.
    pub(crate) fn take_centres(&mut self) -> bool {
        let mut keys = self.keys.as_chunks_mut::<4>().0.iter_mut().skip(1);
        keys.find(|key| key[0] == RASTER_TYPE)
            .is_some_and(|key| std::mem::replace(&mut key[3], 1) == 2)
    }

    /// The unit of x and y, if the system tells it.
    pub(crate) fn unit(&self) -> Option<Unit> {
        if let Some(system) = self.wkt().and_then(Node::system) {
            let names = ["UNIT", "LENGTHUNIT", "ANGLEUNIT"];
            let size =
                system.part(&names).or_else(|| system.part(&["AXIS"])?.part(&names))?.value()?;
            return match is_geographic(&system) {
                true => ((size.to_degrees() - 1.0).abs() < 1e-4).then_some(Unit::Degrees),
                false => Unit::of_length(size),
            };
        }
        if self.is_geographic() {
            return matches!(self.number(ANGULAR_UNIT), None | Some(9102 | 9122))
                .then_some(Unit::Degrees);
        }
        Unit::of_length(match self.number(LINEAR_UNIT) {
            Some(9001) => 1.0,
            Some(9002) => FOOT,
            Some(9003) => SURVEY_FOOT,
            Some(9036) => 1000.0,
            Some(_) => self.double(LINEAR_UNIT_SIZE)?,
            None => self.number(PROJECTED).map(|_| 1.0)?,
        })
    }

    fn wkt(&self) -> Option<&str> {
        self.text.split_once(WKT_MARK)?.1.split('|').next()
    }

    fn is_geographic(&self) -> bool {
        match self.number(MODEL) {
            Some(model) => model == 2,
            None => self.number(GEOGRAPHIC).is_some() && self.number(PROJECTED).is_none(),
        }
    }

    /// Each key as its number, the tag that holds it or 0, its length, and its value or place.
    fn entries(&self) -> &[[u16; 4]] {
        self.keys.as_chunks().0.get(1..).unwrap_or_default()
    }

    fn number(&self, key: u16) -> Option<u16> {
        self.entries().iter().find(|entry| entry[..2] == [key, 0]).map(|entry| entry[3])
    }

    fn double(&self, key: u16) -> Option<f64> {
        let entry = self.entries().iter().find(|entry| entry[..2] == [key, DOUBLES])?;
        self.doubles.get(usize::from(entry[3])).copied()
    }
}

fn is_geographic(system: &Node) -> bool {
    system.is(&["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"])
}

fn code_of(system: &Node) -> Option<u32> {
    let id = system.part(&["AUTHORITY", "ID"]).filter(|id| id.name().eq_ignore_ascii_case("EPSG"));
    if let Some(id) = id {
        return id.parts.get(1)?.word.parse().ok();
    }
    // ESRI's text has no codes, only names.
    let plain =
        |name: &str| name.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let name = plain(system.name()).replace("NORTHAMERICAN", "NAD");
    let code = DATUMS.iter().find_map(|datum| {
        let name = name.strip_prefix("GCS").unwrap_or(&name);
        let rest = datum.names.iter().find_map(|known| name.strip_prefix(&plain(known)))?;
        if is_geographic(system) {
            return rest.is_empty().then_some(datum.codes.0);
        }
        let zone = rest.strip_prefix("UTMZONE")?;
        let (zone, first) = match zone.strip_suffix('N') {
            Some(zone) => (zone, datum.codes.1),
            None => (zone.strip_suffix('S')?, datum.codes.2?),
        };
        let is_metric = system.part(&["UNIT"]).is_none_or(|unit| unit.value() == Some(1.0));
        let zone: u16 = zone.parse().ok().filter(|_| is_metric)?;
        (datum.zones.0..=datum.zones.1).contains(&zone).then(|| first + zone)
    });
    code.map(u32::from)
}
