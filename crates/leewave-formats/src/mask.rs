//! Adding the walls of a second map.

use std::ops::Range;
use std::path::Path;

use leewave::{Cell, Grid, say};

use crate::ErrorKind;
use crate::affine::Affine;
use crate::error::{Result, refuse, setting};
use crate::format::Format;
use crate::image::Region;
use crate::load;
use crate::map::Map;
use crate::note::note;
use crate::placement::Placement;
use crate::settings::Settings;
use crate::terrain::Terrain;

/// The share of a cell by which two frames may differ through rounding, as in single precision.
const SLACK: f64 = 1e-3;

/// Adds the walls of the file `name` to a map that was read with `settings`.
pub(crate) fn add(map: &mut Map, name: &Path, settings: &Settings) -> Result<()> {
    let added = read(name, map.format, settings).and_then(|mask| lay(map, mask));
    // The flags that would cure the mask are taken as the map's.
    added.map_err(|error| error.in_file(name).advise([]))
}

/// In a mask of numbers, all but 0 are walls, unless the map's `--wall` or `--free` fits it too.
fn read(name: &Path, of_map: Format, settings: &Settings) -> Result<Map> {
    let plain = Settings { is_mask: true, ..settings.for_another_file() };
    let unexplained = match load::file(name, &plain) {
        Ok(mask) if mask.format == Format::Ros && settings.unknown_free => {
            return load::file(name, &Settings { unknown_free: true, ..plain });
        }
        Err(error) if error.kind() == ErrorKind::Invalid => error,
        shown => return shown,
    };
    let with = |walls: &[String], free: &[String]| {
        let (walls, free) = (walls.to_vec(), free.to_vec());
        load::file(name, &Settings { walls, free, stack: settings.stack, ..plain.clone() }).ok()
    };
    let by_zero = with(&[], &["0".to_owned()])
        .filter(|mask| ![Format::Text, Format::MovingAi, Format::Image].contains(&mask.format));
    let (values, flag) = settings.named();
    let is_mixed =
        |mask: &Map| (1..mask.grid.rows() * mask.grid.cols()).contains(&mask.grid.free_count());
    let as_map = (!values.is_empty() && !settings.costs)
        .then(|| with(&settings.walls, &settings.free))
        .flatten()
        .filter(|mask| mask.format != Format::Image && (is_mixed(mask) || by_zero.is_none()));
    let is_table = |format| matches!(format, Format::Matrix | Format::Npy);
    match (as_map, by_zero) {
        (Some(ours), Some(zeros))
            if ours.format != of_map
                && !(is_table(ours.format) && is_table(of_map))
                && cells(&ours.grid).any(|at| ours.grid.is_free(at) != zeros.grid.is_free(at)) =>
        {
            let cure = "save it as a picture with black walls, or in the map's format";
            let named = flag.with(values.join(" "));
            refuse!(say![
                "the mask may follow the map's ",
                named,
                ", or have 0 for its floor; {cure}"
            ])
        }
        (as_map, by_zero) => as_map.or(by_zero).ok_or(unexplained),
    }
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)))
}

fn lay(map: &mut Map, mask: Map) -> Result<()> {
    let (rows, cols) = (map.grid.rows(), map.grid.cols());
    let size = (mask.grid.rows(), mask.grid.cols());
    let layer_rows = map.grid.shape().layer_rows();
    let covered = match map.placement().zip(mask.placement()) {
        Some((ours, theirs)) => Some(project(&mask.grid, &theirs, &map.grid, &ours)?),
        None if size == (rows, cols) || size == (layer_rows, cols) => None,
        None => refuse!(
            "the mask is {}x{}, but the map {layer_rows}x{cols}; give one of the map's size",
            size.0,
            size.1
        ),
    };
    let mut in_margin = Region::default();
    for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))) {
        let is_covered = match &covered {
            Some(walls) => walls.is_wall(cell),
            None => !mask.grid.is_free(Cell::new(cell.row % size.0, cell.col)),
        };
        if is_covered && map.grid.is_free(cell) {
            map.grid.set_wall(cell, true)?;
        } else if is_covered && map.is_outside(cell) {
            in_margin.push(cell.row, cell.col..cell.col + 1)?;
        }
    }
    map.margin = map.margin.without(&in_margin)?;
    let is_raster = matches!(mask.format, Format::Esri | Format::GeoTiff);
    if is_raster && mask.grid.free_count() == 0 && map.grid.free_count() == 0 {
        refuse!(
            "the mask leaves no floor, as its cells with no data are walls too; give its floor the \
             value 0, and no data another"
        );
    }
    for remark in &mask.notes {
        note!(map.notes, setting("mask"), ": ", remark.message().clone());
    }
    map.files.extend(mask.files);
    Ok(())
}

/// The cells of `map` that any wall of `mask` overlaps, where each lies in its place.
fn project(mask: &Grid, theirs: &Placement, map: &Grid, ours: &Placement) -> Result<Terrain> {
    let [onto, _] = theirs.laid_on(ours)?;
    let mut overlaps = false;
    each_overlap(onto, 0..mask.rows(), 0..mask.cols(), map, |_, cols| overlaps |= !cols.is_empty());
    if !overlaps {
        refuse!("the mask lies wholly beside the map: {}; correct its origin", theirs.beside(ours));
    }
    let mut covered = Terrain::new(map.rows(), map.cols())?;
    for (row, cols) in Region::of_walls(&Terrain::walls_of(mask)?)?.runs() {
        each_overlap(onto, row..row + 1, cols, map, |row, cols| {
            cols.for_each(|col| covered.set_wall(Cell::new(row, col), true));
        });
    }
    Ok(covered)
}

/// Visits, row by row, the cells of `map` that a rectangle of the mask's cells overlaps.
fn each_overlap(
    onto: Affine,
    rows: Range<usize>,
    cols: Range<usize>,
    map: &Grid,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    // Edges that only touch are no overlap, though rounding may say so.
    let [[a, b, _], [c, d, _]] = onto.0;
    let [across, down] = [a.hypot(c), b.hypot(d)].map(|cell| SLACK / cell.max(1.0));
    let (left, right) = (cols.start as f64 + across, cols.end as f64 - across);
    let (top, bottom) = (rows.start as f64 + down, rows.end as f64 - down);
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        .map(|(col, row)| onto.apply(col, row));
    let span = |values: &mut dyn Iterator<Item = f64>, length: usize| {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(a, b), at| (a.min(at), b.max(at)));
        low.floor() as usize..(high.ceil() as usize).min(length)
    };
    for row in span(&mut corners.iter().map(|[_, y]| *y), map.rows()) {
        let strip = row as f64..=row as f64 + 1.0;
        let within = corners.iter().filter(|[_, y]| strip.contains(y)).map(|[x, _]| *x);
        let crossings = (0..4).flat_map(|at| {
            let ([x, y], [next_x, next_y]) = (corners[at], corners[(at + 1) % 4]);
            let shares = [strip.start(), strip.end()].map(|edge| (edge - y) / (next_y - y));
            let on_side = shares.into_iter().filter(|share| (0.0..=1.0).contains(share));
            on_side.map(move |share| x + share * (next_x - x))
        });
        visit(row, span(&mut within.chain(crossings), map.cols()));
    }
}
