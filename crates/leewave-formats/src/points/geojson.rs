//! Points as GeoJSON.

use serde_json::Value;

use super::{Axes, Point, WGS_84};
use crate::error::{Result, quoted, refuse};
use crate::{decode, json};

pub(super) fn read(text: &str) -> Result<(Axes, Vec<Point>)> {
    decode::check(text, text)?;
    let root: Value = json::parse(text, "points")?;
    let mut list = Vec::new();
    add(&root, None, &mut list)?;
    Ok((axes(&root["crs"])?, list))
}

fn add(object: &Value, name: Option<&str>, list: &mut Vec<Point>) -> Result<()> {
    let label = name.map_or(format!("point {}", list.len() + 1), quoted);
    let members = |key: &str| match object[key].as_array() {
        Some(members) => Ok(members),
        None => refuse!("{label} has no list of {key}; save the file again"),
    };
    let point = |position: &Value| match (position[0].as_f64(), position[1].as_f64()) {
        (Some(x), Some(y)) => {
            Ok(Point { pair: [x, y], layer: None, name: name.map(str::to_owned), line: None })
        }
        _ => refuse!("the coordinates of {label} are not two numbers; correct or remove it"),
    };
    match object["type"].as_str() {
        Some("Point") => list.push(point(&object["coordinates"])?),
        Some("MultiPoint") => {
            for position in members("coordinates")? {
                list.push(point(position)?);
            }
        }
        Some("Feature") => add(&object["geometry"], name_of(object).as_deref(), list)?,
        Some(kind @ ("FeatureCollection" | "GeometryCollection")) => {
            for member in
                members(if kind == "FeatureCollection" { "features" } else { "geometries" })?
            {
                add(member, name, list)?;
            }
        }
        Some(kind) if kind.ends_with("Polygon") || kind.ends_with("LineString") => {
            refuse!("{label} is a {}; give only points, such as centroids", quoted(kind))
        }
        Some(kind) => refuse!("{} is no type of GeoJSON; correct it", quoted(kind)),
        None if object.is_null() => refuse!("{label} has no geometry; give it one, or remove it"),
        None => refuse!("this is no GeoJSON, as an object lacks its \"type\""),
    }
    Ok(())
}

fn name_of(feature: &Value) -> Option<String> {
    let properties = feature["properties"].as_object()?;
    let in_any_case = || properties.iter().find(|(key, _)| key.eq_ignore_ascii_case("name"));
    match properties.get("name").or_else(|| Some(in_any_case()?.1))? {
        Value::String(name) if !name.is_empty() => Some(name.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn axes(crs: &Value) -> Result<Axes> {
    if crs.is_null() {
        return Ok(Axes::Unstated);
    }
    let name = crs["properties"]["name"].as_str().unwrap_or_default().to_ascii_uppercase();
    let last = name.rsplit([':', '/']).next().unwrap_or_default();
    let code = last.parse().ok().filter(|_| name.contains("EPSG"));
    match code.or((last == "CRS84").then_some(WGS_84)) {
        Some(code) => Ok(Axes::Epsg(code)),
        None => refuse!(
            "its \"crs\" names no EPSG code; remove it if the points are in the map's system"
        ),
    }
}
