//! What `--out` writes of a path.

use std::io::{self, Write};

use anyhow::Result;
use leewave::{Outcome, Path};
use leewave_draw::Scene;
use leewave_formats::{Map, Unit};
use serde_json::json;

use crate::flags::Names;
use crate::output::Output;
use crate::output::files::{Kind, OutFile};
use crate::output::geojson::Lines;
use crate::problem::path_of;
use crate::units::{Pose, Units, centre};

/// The kinds of file that [`save`] and [`save_line`] write.
pub const KINDS: &[Kind] = &[Kind::Png, Kind::Svg, Kind::Gif, Kind::Csv, Kind::GeoJson];

/// A larger picture is not decoded again, only to be scaled down behind the path.
const LARGEST_BACKDROP: usize = 1 << 25;

/// Writes the path's cells, or the scene; as a PNG, over the map's own picture if it has one.
pub fn save(
    file: &OutFile,
    scene: Scene,
    path: Option<&Path>,
    map: Option<&Map>,
    units: Units,
    output: &mut Output,
) -> Result<()> {
    let (rows, cols) = scene.size();
    let map = map.filter(|_| file.kind == Kind::Png && rows * cols <= LARGEST_BACKDROP);
    let backdrop = map.map(Map::backdrop).transpose()?.flatten();
    let scene = backdrop.as_deref().into_iter().fold(scene, Scene::over);
    match file.kind {
        Kind::Csv => output.save(&file.name, |out| write_csv(out, path, units)),
        _ => output.draw(file, &scene),
    }
}

/// Writes the path as GeoJSON. With no path the collection is empty.
pub fn save_line(
    file: &OutFile,
    mut lines: Lines,
    outcome: &Outcome,
    names: &[Names; 2],
    output: &mut Output,
) -> Result<()> {
    let (path, mut about) = (path_of(outcome), json!({"status": outcome.status()}));
    Names::keyed(names, path).for_each(|(key, name)| about[key] = name.into());
    output.save(&file.name, |out| {
        lines.begin(out)?;
        path.map_or(Ok(()), |path| lines.add(out, Some(path), about))?;
        lines.end(out)
    })
}

/// A millionth of a degree would be a tenth of a metre.
fn decimals(units: Units) -> usize {
    if units.is_in(Unit::Degrees) { 10 } else { 6 }
}

/// One row a cell, or a point of a path of lines. With no path the header stands alone, as an
/// earlier path left in the file would pass for this answer.
fn write_csv(mut out: impl Write, path: Option<&Path>, units: Units) -> io::Result<()> {
    writeln!(out, "{}{}", units.columns(""), units.world().map_or("", |_| ",x,y,yaw,waypoint"))?;
    let Some(path) = path else { return Ok(()) };
    if path.points().is_some() {
        return units.poses(path).try_for_each(|pose| write_point(&mut out, pose, units));
    }
    let mut poses = units.poses(path).peekable();
    let mut yaw = String::new();
    for cell in path.cells() {
        write!(out, "{}", units.coordinates(cell))?;
        if let Some(world) = units.world() {
            let pose = poses.next_if(|pose| pose.point == centre(cell));
            if let Some(turned) = pose.and_then(|pose| pose.yaw) {
                yaw = format!("{turned:.6}");
            }
            let ((x, y), places) = (world.centre(cell), decimals(units));
            write!(out, ",{x:.places$},{y:.places$},{yaw},{}", u8::from(pose.is_some()))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_point(mut out: impl Write, Pose { point, yaw }: Pose, units: Units) -> io::Result<()> {
    write!(out, "{},{}", point[0], point[1])?;
    if let Some(world) = units.world() {
        let ((x, y), yaw) = (world.locate(point), yaw.map(|yaw| format!("{yaw:.6}")));
        let places = decimals(units);
        write!(out, ",{x:.places$},{y:.places$},{},1", yaw.unwrap_or_default())?;
    }
    writeln!(out)
}
