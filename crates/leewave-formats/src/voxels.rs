//! MovingAI `.3dmap` files: a size, then one blocked voxel a line, or in a `rev_voxel` file one
//! free voxel. z is the layer and y the row.

use leewave::Cell;

use crate::error::{Error, Result};
use crate::format::Format;
use crate::map::Map;
use crate::settings::Settings;
use crate::terrain::Terrain;
use crate::{lines, number};

fn triple(line: &str) -> Option<[usize; 3]> {
    let mut numbers = line.split_whitespace().map(number::size);
    let found = [numbers.next()??, numbers.next()??, numbers.next()??];
    numbers.next().is_none().then_some(found)
}

pub(crate) fn read(text: &str, settings: &Settings) -> Result<Map> {
    let mut filled = lines::of(text).map(str::trim).filter(|line| !line.is_empty());
    let header = filled.next().unwrap_or(text);
    let lists_floor = header.starts_with("rev_");
    let sides = header.strip_prefix(if lists_floor { "rev_voxel" } else { "voxel" });
    let Some(size @ [cols, rows, layers]) = sides.and_then(triple) else {
        let message = "a voxel map starts with 'voxel X Y Z', its size; correct this line";
        return Err(Error::invalid(message).at(text, header));
    };
    let all_rows = layers.saturating_mul(rows);
    settings.check_size(all_rows, cols).map_err(|error| error.at(text, header))?;
    let mut terrain = Terrain::new(all_rows, cols)?;
    if lists_floor {
        (0..all_rows).for_each(|row| terrain.row_mut(row).fill(u8::MAX));
    }
    for line in filled {
        let is_inside = |voxel: &[usize; 3]| voxel.iter().zip(size).all(|(&at, side)| at < side);
        let Some([x, y, z]) = triple(line).filter(is_inside) else {
            let message = format!(
                "a voxel is x y z, from 0 and below {cols} {rows} {layers}; correct this line"
            );
            return Err(Error::invalid(message).at(text, line));
        };
        terrain.set_wall(Cell::new(z * rows + y, x), !lists_floor);
    }
    Map::new(terrain.into_grid(settings.zero_free)?, Format::Voxels).stacked(Some(layers))
}
