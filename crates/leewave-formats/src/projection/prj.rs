//! The system of a .prj file, as the keys that GDAL would give it in a GeoTIFF.

use super::known::{code_by_name, code_of};
use super::wkt::Node;
use super::{
    ANGULAR_UNIT, GEOGRAPHIC, LINEAR_UNIT, MODEL, PROJECTED, PROJECTED_NAME, Projection,
    RASTER_TYPE, TEXT, USER_DEFINED, WKT_MARK,
};
use crate::decode;
use crate::error::{Result, refuse};
use crate::source::Neighbours;

impl Projection {
    /// The system of the .prj file beside a map, or an empty one.
    pub(crate) fn beside(neighbours: &mut Neighbours) -> Result<Self> {
        let found = neighbours.beside(&["prj"], |bytes| Self::parse(&decode::text(&bytes, None)?));
        Ok(found?.unwrap_or_default())
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let Some(found) = from_wkt(text).or_else(|| from_arc_info(text)) else {
            refuse!("the coordinate system is not in well-known text; save it again, or remove it");
        };
        Ok(found)
    }
}

fn from_wkt(wkt: &str) -> Option<Projection> {
    let (system, text) = (Node::system(wkt)?, format!("{WKT_MARK}{wkt}|"));
    let code = code_of(&system).and_then(|code| u16::try_from(code).ok());
    let citation = [PROJECTED_NAME, TEXT, u16::try_from(text.len()).ok()?, 0];
    let keys = match code.filter(|&code| code < USER_DEFINED) {
        Some(code) if system.is_geographic() => keys(2, &[[GEOGRAPHIC, 0, 1, code], citation]),
        Some(code) => keys(1, &[[PROJECTED, 0, 1, code], citation]),
        None => keys(USER_DEFINED, &[citation]),
    };
    Some(Projection { keys, doubles: Vec::new(), text })
}

/// The older form, with lines such as `Projection UTM` and `Zone 12`.
fn from_arc_info(text: &str) -> Option<Projection> {
    let text = text.to_ascii_uppercase();
    let entry = |key| text.lines().find_map(|line| line.trim().strip_prefix(key)).map(str::trim);
    let (kind, datum) = (entry("PROJECTION")?, entry("DATUM").unwrap_or_default());
    let unit = match entry("UNITS") {
        None | Some("METERS") if kind != "GEOGRAPHIC" => [LINEAR_UNIT, 0, 1, 9001],
        Some("FEET") => [LINEAR_UNIT, 0, 1, 9003],
        None | Some("DD") => [ANGULAR_UNIT, 0, 1, 9102],
        _ if kind == "GEOGRAPHIC" => [ANGULAR_UNIT, 0, 1, USER_DEFINED],
        _ => [LINEAR_UNIT, 0, 1, USER_DEFINED],
    };
    let zone = || {
        let zone: i8 = entry("ZONE")?.parse().ok()?;
        let shift = |key| entry(key).map_or(Some(0.0), |shift| shift.parse().ok());
        let half = match (shift("XSHIFT")?, shift("YSHIFT")?) {
            (0.0, 0.0) if zone > 0 => 'N',
            (0.0, 0.0 | 1e7) => 'S',
            _ => return None,
        };
        let name = format!("{datum} UTM zone {}{half}", zone.unsigned_abs());
        code_by_name(&name).filter(|_| kind == "UTM" && unit[3] == 9001)
    };
    let keys = match (kind, code_by_name(datum), zone()) {
        ("GEOGRAPHIC", Some(code), _) => keys(2, &[[GEOGRAPHIC, 0, 1, code], unit]),
        ("GEOGRAPHIC", ..) => keys(2, &[unit]),
        (.., Some(code)) => keys(1, &[[PROJECTED, 0, 1, code], unit]),
        _ => keys(USER_DEFINED, &[unit]),
    };
    Some(Projection { keys, ..Projection::default() })
}

fn keys(model: u16, more: &[[u16; 4]]) -> Vec<u16> {
    let head = [[1, 1, 0, 2 + more.len() as u16], [MODEL, 0, 1, model], [RASTER_TYPE, 0, 1, 1]];
    [&head, more].concat().into_flattened()
}
