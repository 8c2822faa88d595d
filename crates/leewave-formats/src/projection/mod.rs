//! Coordinate systems, as the keys of a GeoTIFF hold them.

mod known;
mod prj;
mod wkt;

use self::known::code_of;
use self::wkt::Node;
use crate::error::quoted;
use crate::world::{FOOT, SURVEY_FOOT, Unit};

const MODEL: u16 = 1024;
/// Says whether the frame gives a cell's corner (1) or its centre (2).
const RASTER_TYPE: u16 = 1025;
const NAME: u16 = 1026;
const GEOGRAPHIC: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED: u16 = 3072;
const PROJECTED_NAME: u16 = 3073;
const CONVERSION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;
const USER_DEFINED: u16 = 32767;
/// The tags that hold the values of keys.
const DOUBLES: u16 = 34736;
const TEXT: u16 = 34737;
/// What comes before well-known text in a key, where GDAL and ArcGIS look for it.
const WKT_MARK: &str = "ESRI PE String = ";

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
            return match system.is_geographic() {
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
            None => known::length_of(self.number(PROJECTED)?, self.citation())?,
        })
    }

    /// Whether the file says anything of its system.
    pub(crate) fn is_stated(&self) -> bool {
        self.wkt().is_some()
            || self.is_geographic()
            || self.number(PROJECTED).or(self.number(LINEAR_UNIT)).is_some()
    }

    pub(crate) fn has_heights(&self) -> bool {
        self.number(VERTICAL).is_some()
    }

    /// The unit of heights, by its own code or by that of a common vertical system.
    pub(crate) fn height_unit(&self) -> Option<Unit> {
        Unit::of_length(match self.number(VERTICAL_UNIT).or(self.number(VERTICAL))? {
            9001 | 3855 | 5701 | 5703 | 5773 => 1.0,
            9002 | 8228 => FOOT,
            9003 | 5702 | 6360 => SURVEY_FOOT,
            _ => return None,
        })
    }

    /// The system as messages call it, if one is stated.
    pub(crate) fn name(&self) -> Option<String> {
        let name = self.wkt().and_then(Node::system).map(|system| system.name());
        let name = name.or(self.citation()).map_or("an unnamed system".to_owned(), quoted);
        self.is_stated().then(|| self.epsg().map_or(name, |code| format!("EPSG:{code}")))
    }

    /// The system as well-known text, if the file gave it so or it is a well-known one.
    pub(crate) fn to_wkt(&self) -> Option<String> {
        self.wkt().map(str::to_owned).or_else(|| known::wkt_of(self.epsg()?.try_into().ok()?))
    }

    /// Whether points in both mean the same, or `None` if that cannot be told. A file that states
    /// no system is taken to have the other's.
    pub(crate) fn is_same(&self, other: &Self) -> Option<bool> {
        if !self.is_stated() || !other.is_stated() || self == other {
            return Some(true);
        }
        if let Some((ours, theirs)) = self.epsg().zip(other.epsg()) {
            return Some(ours == theirs);
        }
        if self.unit().zip(other.unit()).is_some_and(|(ours, theirs)| ours.name() != theirs.name())
        {
            return Some(false);
        }
        let ((method, numbers), (its_method, its_numbers)) = self.terms().zip(other.terms())?;
        if !are_alike(numbers, its_numbers) {
            return Some(false);
        }
        // Keys and each dialect of text have their own names for a method.
        let are_keys = self.to_wkt().or(other.to_wkt()).is_none();
        (method == its_method || are_keys).then_some(method == its_method)
    }

    /// The method of projection and the numbers that define the system, if more than a code is known.
    fn terms(&self) -> Option<(String, Vec<f64>)> {
        let Some(wkt) = self.to_wkt() else {
            let method = format!("{:?}", [CONVERSION, METHOD].map(|key| self.number(key)));
            let is_spelled_out = self.number(METHOD).is_some() || !self.doubles.is_empty();
            return (is_spelled_out && self.epsg().is_none())
                .then(|| (method, self.doubles.clone()));
        };
        let system = Node::system(&wkt)?;
        let method = system
            .part(&["PROJECTION"])
            .or_else(|| system.part(&["CONVERSION"])?.part(&["METHOD"]));
        Some((method.map_or("", Node::name).to_lowercase(), system.numbers()))
    }

    fn citation(&self) -> Option<&str> {
        let is_name = |entry: &&[u16; 4]| matches!(entry, [NAME | PROJECTED_NAME, TEXT, ..]);
        let start = self.entries().iter().find(is_name)?[3];
        self.text.get(start.into()..)?.split('|').next()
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

/// Whether two systems have the same numbers, whose order differs from one form to another.
fn are_alike(ours: Vec<f64>, theirs: Vec<f64>) -> bool {
    // Forms differ in which of the defaults, 0 and 1, they spell out.
    let is_within = |some: &[f64], all: &[f64]| {
        let is_in = |number: &f64| all.iter().any(|other| (other / number - 1.0).abs() < 1e-9);
        some.iter().all(|number| [0.0, 1.0].contains(number) || is_in(number))
    };
    // No real system has so many, and comparing them would be slow.
    ours.len().max(theirs.len()) <= 100 && is_within(&ours, &theirs) && is_within(&theirs, &ours)
}
