//! The board and the nets that the flags name.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use leewave::Grid;
use leewave_formats::as_flag;
use leewave_nets::{Error, Net, stack};

use super::Flags;
use crate::flags::{Lengths, Needs};
use crate::output::Output;

pub struct Question {
    pub board: Grid,
    pub nets: Vec<Net>,
    /// The file of the nets, and the line of each pin.
    source: Option<(PathBuf, Vec<Vec<usize>>)>,
}

impl Question {
    pub fn read(flags: &Flags, output: &mut Output) -> Result<Self> {
        let (reading, mut nets, mut source) = (&flags.reading, Vec::new(), None);
        if let Some(file) = &flags.nets {
            output.inputs.push(file.clone());
            let list = output.stats.load.time(|| reading.for_tables().read_nets(file))?;
            (nets, source) = (list.nets, Some((file.clone(), list.lines)));
        }
        let mut board = match (&flags.map, flags.size) {
            (Some(file), _) => {
                let needs = if source.is_some() { Needs::Nothing } else { Needs::Letters };
                let mut map = reading.load_for(needs, Lengths::Steps, file, [&[]; 3], output)?.map;
                let pins = nets.iter().flat_map(|net| &net.pins);
                if pins
                    .map(|pin| [pin[pin.len() - 2], pin[pin.len() - 1]])
                    .any(|pin| map.is_outside(pin.into()))
                {
                    map.open_outside()?;
                }
                nets.append(&mut map.nets);
                map.grid
            }
            (None, Some(size)) => {
                ensure!(
                    !reading.needs_a_map(),
                    "flags such as --wall and --costs say how to read a MAP, but --size makes a blank board"
                );
                reading.limit.check(size)?;
                reading.shape.lay_out(Grid::new(size.rows, size.cols)?)?
            }
            (None, None) => bail!("there is no board; name a MAP, or give --size ROWSxCOLS"),
        };
        ensure!(
            !nets.is_empty(),
            "there is no net; give --nets FILE, or a text map with a letter on each pin"
        );
        if let Some(layers) = flags.layers {
            board = stack(&board, layers).map_err(in_flags)?;
        }
        Ok(Self { board, nets, source })
    }

    /// An error in the command's terms: lines of the file, and flags.
    pub fn explain(&self, error: Error) -> anyhow::Error {
        let Some((file, lines)) = self.source.as_ref().filter(|_| !error.pins().is_empty()) else {
            return in_flags(error);
        };
        let lines =
            Vec::from_iter(error.pins().iter().map(|&(net, pin)| lines[net][pin].to_string()));
        let cure = match &error {
            Error::Outside { place, size, .. } if place.len() > size.len() && place[0] > 0 => {
                ", and --layers gives a flat board more"
            }
            _ => "",
        };
        let plural = if lines.len() > 1 { "s" } else { "" };
        anyhow!("{}, line{plural} {}: {error}{cure}", file.display(), lines.join(" and "))
    }
}

fn in_flags(error: Error) -> anyhow::Error {
    anyhow!(error.message().worded(as_flag))
}
