//! The flags that say what lengths count.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args};
use leewave::Spacing;
use leewave_formats::{Reader, Unit};

use super::values::numbers;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "On the ground")]
pub struct Ground {
    /// ROS and rasters: ends are X,Y, and lengths are in the map's unit, or in metres for degrees
    #[arg(long)]
    pub world: bool,

    /// The size of a cell, on layers DZ,DY,DX. Every length and limit is then in that unit; 1,1 counts cells
    #[arg(long, value_name = "DY,DX", allow_hyphen_values = true, value_parser = spacing)]
    pub spacing: Option<Spacing>,

    /// The unit of a raster's frame, where its file does not tell
    #[arg(long, value_name = "degrees|metres", hide_possible_values = true, ignore_case = true)]
    #[arg(value_parser = unit())]
    frame_unit: Option<Unit>,
}

/// What a command does with the size of the cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Lengths {
    AsFlagged,
    /// Slopes are costed, which needs true lengths.
    ForSlopes,
    /// Every move is one step.
    Steps,
}

impl Ground {
    pub fn add_to(&self, reader: Reader, lengths: Lengths) -> Reader {
        let counted = (lengths == Lengths::Steps).then(|| (1.0, 1.0).into());
        let reader = reader.world(self.world).for_slopes(lengths == Lengths::ForSlopes);
        let reader = self.frame_unit.into_iter().fold(reader, Reader::frame_unit);
        self.spacing.clone().or(counted).into_iter().fold(reader, Reader::spacing)
    }
}

/// Fits the help of a command that counts steps.
pub fn in_steps(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "spacing" | "slope_cost" => arg.hide(true),
        "world" => arg.help("ROS and rasters: places in flags are X,Y in the map's frame"),
        _ => arg,
    }
}

fn spacing(text: &str) -> Result<Spacing, &'static str> {
    match numbers(text).filter(|sizes| sizes.iter().all(|&size| size > 0.0)).as_deref() {
        Some(&[dy, dx]) => Ok((dy, dx).into()),
        Some(&[dz, dy, dx]) => Ok((dz, dy, dx).into()),
        _ => {
            Err("give a cell's height and width, above 0, such as 30,10; on layers, three numbers")
        }
    }
}

fn unit() -> impl TypedValueParser<Value = Unit> {
    PossibleValuesParser::new(["degrees", "metres", "meters"]).try_map(|name| name.parse())
}
