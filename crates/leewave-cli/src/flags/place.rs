//! Places as people type them, and the cells that they name.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use leewave::Cell;
use leewave_formats::World;

use super::values::numbers;
use crate::units::Units;

/// The numbers that name a place. Whether they are a cell or a point depends on `--world`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    layer: Option<f64>,
    pair: [f64; 2],
    /// Whether it was typed with a decimal point, as points in the world are.
    is_decimal: bool,
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (layer, pair) =
            match numbers(text).as_deref() {
                Some(&[first, second]) => (None, [first, second]),
                Some(&[layer, row, col]) => (Some(layer), [row, col]),
                _ => return Err(
                    "give two numbers with a comma and no space, such as 3,12; on layers, three"
                        .into(),
                ),
            };
        Ok(Self { layer, pair, is_decimal: text.contains('.') })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layer.map_or(Ok(()), |layer| write!(f, "{layer},"))?;
        write!(f, "{},{}", self.pair[0], self.pair[1])
    }
}

/// The cells that `flag` named.
pub fn cells(flag: &str, places: &[Place], units: Units) -> Result<Vec<Cell>> {
    let cell = |&place| cell(place, units).with_context(|| format!("{flag} {place}"));
    places.iter().map(cell).collect()
}

/// Those that can be told before the map is read.
pub fn plain_cells(places: &[Place]) -> Vec<Cell> {
    let flat = places.iter().filter(|place| place.layer.is_none());
    flat.filter_map(|place| whole(place.pair).ok()).map(Cell::from).collect()
}

/// Refuses ends that are typed as points in the `world` are, where they would be taken as cells.
pub fn refuse_points(ends: &[Place], world: &World) -> Result<()> {
    if !ends.iter().any(|end| end.is_decimal) {
        return Ok(());
    }
    let cause = "an end with a decimal point is x,y in the map's frame, and needs --world; a cell \
                 is ROW,COL in whole numbers";
    match ends.iter().find_map(|end| world.cell(end.pair[0], end.pair[1]).err()) {
        Some(error) => bail!("{cause}. With --world, {error}"),
        None => bail!("{cause}\ntry: --world"),
    }
}

fn cell(place: Place, units: Units) -> Result<Cell> {
    let [first, second] = place.pair;
    match (place.layer, units.has_layers(), units.world()) {
        (None, false, Some(world)) => Ok(world.cell(first, second)?),
        (None, false, None) => Ok(units.shape.locate(Cell::from(whole(place.pair)?))?),
        (Some(layer), true, _) => Ok(units.shape.locate(whole([layer, first, second])?)?),
        (None, true, _) => bail!("this map has layers, so give LAYER,ROW,COL, counted from 0"),
        (Some(_), false, _) => bail!(
            "this map has no layers, so give two numbers; --stack reads grids with blank lines between as layers"
        ),
    }
}

fn whole<const N: usize>(numbers: [f64; N]) -> Result<[usize; N]> {
    ensure!(
        numbers.iter().all(|number| *number >= 0.0 && number.fract() == 0.0),
        "a cell is row,col in whole numbers from 0, counted from the top left; \
         on a ROS map or a raster, --world takes x,y in the map's frame"
    );
    Ok(numbers.map(|number| number as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_may_be_pasted_from_json_or_python() {
        for text in ["3,12", "[3,12]", "(3, 12)"] {
            assert_eq!(text.parse::<Place>().unwrap().pair, [3.0, 12.0]);
        }
        assert_eq!("[1, 3, 12]".parse::<Place>().unwrap().to_string(), "1,3,12");
        for text in ["3", "3,12,1,0", "3,nan", "inf,0", ","] {
            assert!(text.parse::<Place>().is_err(), "{text}");
        }
    }
}
