//! The little that is known of coordinate systems without the EPSG database.

use std::ops::RangeInclusive;

use super::wkt::Node;
use crate::world::{FOOT, SURVEY_FOOT};

/// A datum whose degrees and UTM zones are known both by code and by name.
struct Datum {
    /// As ESRI spells it, alone and before a zone, and as EPSG does.
    names: [&'static str; 3],
    ellipsoid: &'static str,
    degrees: u16,
    /// The code of zone 0 in each half of the globe.
    halves: &'static [(char, u16)],
    zones: RangeInclusive<u16>,
}

const GRS_80: &str = r#""GRS_1980",6378137.0,298.257222101"#;

const DATUMS: [Datum; 3] = [
    Datum {
        names: ["WGS_1984", "WGS_1984", "WGS 84"],
        ellipsoid: r#""WGS_1984",6378137.0,298.257223563"#,
        degrees: 4326,
        halves: &[('N', 32600), ('S', 32700)],
        zones: 1..=60,
    },
    Datum {
        names: ["ETRS_1989", "ETRS_1989", "ETRS89"],
        ellipsoid: GRS_80,
        degrees: 4258,
        halves: &[('N', 25800)],
        zones: 28..=38,
    },
    Datum {
        names: ["North_American_1983", "NAD_1983", "NAD83"],
        ellipsoid: GRS_80,
        degrees: 4269,
        halves: &[('N', 26900)],
        zones: 1..=23,
    },
];

/// The code of a system that ESRI's text gives only by name.
pub(super) fn code_by_name(name: &str) -> Option<u16> {
    let plain = |name: &str| name.to_ascii_uppercase().replace(|c: char| !c.is_alphanumeric(), "");
    let name = plain(name);
    let name = name.strip_prefix("GCS").unwrap_or(&name);
    DATUMS.iter().find_map(|datum| {
        let rest = datum.names.iter().find_map(|known| name.strip_prefix(&plain(known)))?;
        if rest.is_empty() {
            return Some(datum.degrees);
        }
        datum.halves.iter().find_map(|&(half, first)| {
            let zone = rest.strip_prefix("UTMZONE")?.strip_suffix(half)?.parse().ok()?;
            datum.zones.contains(&zone).then(|| first + zone)
        })
    })
}

pub(super) fn code_of(system: &Node) -> Option<u32> {
    let id = system.part(&["AUTHORITY", "ID"]).filter(|id| id.name().eq_ignore_ascii_case("EPSG"));
    if let Some(id) = id {
        return id.parts.get(1)?.word.parse().ok();
    }
    // A user can change a system's numbers and leave its name.
    let code = code_by_name(system.name())?;
    let is_unchanged = super::are_alike(Node::system(&wkt_of(code)?)?.numbers(), system.numbers());
    is_unchanged.then_some(code.into())
}

/// A system in ESRI's text.
pub(super) fn wkt_of(code: u16) -> Option<String> {
    DATUMS.iter().find_map(|datum| {
        let Datum { names: [name, short, _], ellipsoid, .. } = datum;
        let degrees = format!(
            "GEOGCS[\"GCS_{name}\",DATUM[\"D_{name}\",SPHEROID[{ellipsoid}]],\
             PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]]"
        );
        if code == datum.degrees {
            return Some(degrees);
        }
        let mut zones = datum.halves.iter().map(|&(half, first)| (half, code.wrapping_sub(first)));
        let (half, zone) = zones.find(|(_, zone)| datum.zones.contains(zone))?;
        let (meridian, north) = (i32::from(zone) * 6 - 183, if half == 'S' { 10_000_000 } else { 0 });
        Some(format!(
            "PROJCS[\"{short}_UTM_Zone_{zone}{half}\",{degrees},PROJECTION[\"Transverse_Mercator\"],\
             PARAMETER[\"False_Easting\",500000.0],PARAMETER[\"False_Northing\",{north}.0],\
             PARAMETER[\"Central_Meridian\",{meridian}.0],PARAMETER[\"Scale_Factor\",0.9996],\
             PARAMETER[\"Latitude_Of_Origin\",0.0],UNIT[\"Meter\",1.0]]"
        ))
    })
}

/// The metres in the unit of a projected system whose file states none, as in GeoTIFF 1.1.
pub(super) fn length_of(code: u16, name: Option<&str>) -> Option<f64> {
    // The name of a system with heights has a second part.
    let name = name.and_then(|name| name.split(" + ").next()).map(str::to_lowercase);
    let says =
        |words: &[&str]| words.iter().any(|word| name.iter().any(|name| name.contains(word)));
    match code {
        // The state planes of NAD27, whose names do not tell.
        26729..=26799 | 32001..=32058 | 32064..=32077 => Some(SURVEY_FOOT),
        _ if says(&["(ftus)"]) => Some(SURVEY_FOOT),
        _ if says(&["(ft)", "_feet"]) => Some(FOOT),
        _ if says(&["(m)", "utm zone", "utm_zone"]) => Some(1.0),
        // UTM on the common datums, and the usual grids of the web, of continents and of countries.
        25828..=25838 | 26901..=26923 | 28348..=28358 | 32601..=32660 | 32701..=32760 => Some(1.0),
        2056 | 2154 | 2193 | 3035 | 3577 | 3857 | 5070 | 6330..=6348 | 27700 | 28992 => Some(1.0),
        _ => None,
    }
}
