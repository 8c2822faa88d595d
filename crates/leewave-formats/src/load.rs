//! From a file's bytes to a finished map, or to a refusal whose advice has been tried.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use crate::advice::Advice;
use crate::error::Result;
use crate::format::Format;
use crate::map::Map;
use crate::pixels::Picture;
use crate::settings::Settings;
use crate::source::{self, Neighbours};
use crate::{decode, detect, ends, esri, geotiff, image, ldtk, mask, movingai, npy, ros};
use crate::{outline, text, tiled, voxels};

pub(crate) fn file(file: &Path, settings: &Settings) -> Result<Map> {
    if let Some(given) = settings.file(file) {
        return content(given.into(), None, settings).map_err(|error| error.in_file(file));
    }
    let mut map = stream(&mut source::open(file)?, file, file.parent(), settings)?;
    map.files.insert(0, file.to_owned());
    Ok(map)
}

pub(crate) fn stream(
    input: &mut dyn Read,
    name: &Path,
    folder: Option<&Path>,
    settings: &Settings,
) -> Result<Map> {
    source::read_all(input, settings.cell_limit())
        .and_then(|bytes| content(bytes.into(), folder, settings))
        .map_err(|error| error.in_file(name))
}

pub(crate) fn content(
    content: Cow<'_, [u8]>,
    folder: Option<&Path>,
    settings: &Settings,
) -> Result<Map> {
    let mut map = interpret(&content, folder, settings).map_err(|error| {
        let mut trials = Trials { content: &content, folder, settings, budget: Trials::BUDGET };
        let tried = trials.complete(&Advice::default(), error.advice(), 0);
        error.advise(tried.into_iter().map(|tried| tried.advice))
    })?;
    if map.format == Format::Image {
        map.picture = Some(Picture::new(content.into_owned()));
    }
    map.marks = Vec::new();
    for name in &settings.masks {
        mask::add(&mut map, name, settings)?;
    }
    Ok(map)
}

fn interpret(content: &[u8], folder: Option<&Path>, settings: &Settings) -> Result<Map> {
    let mut neighbours = Neighbours::new(folder, settings);
    let suited = |format| settings.check(format).map(|()| settings);
    let mut map = match settings.format.or_else(|| detect::binary(content)) {
        Some(Format::Image) => image::read(content, suited(Format::Image)?),
        Some(Format::Npy) => npy::read(content, suited(Format::Npy)?),
        Some(Format::GeoTiff) => geotiff::read(content, suited(Format::GeoTiff)?),
        format => {
            let text = decode::text(content, settings.encoding.as_deref())?;
            let format = format.map_or_else(|| detect::textual(&text), Ok)?;
            settings.check(format)?;
            match format {
                Format::MovingAi => movingai::read(&text, settings),
                Format::Voxels => voxels::read(&text, settings),
                Format::Esri => esri::read(&text, settings),
                Format::Ros => ros::read(&text, settings, &mut neighbours),
                Format::Tiled => tiled::read(&text, settings, &mut neighbours),
                Format::Ldtk => ldtk::read(&text, settings, &mut neighbours),
                _ => text::read(&text, settings),
            }
        }
    }?;
    map.files = neighbours.into_opened();
    ends::settle(&mut map, settings)?;
    outline::close_margin(&mut map, settings)?;
    map.likely_ends = ends::guess(&map, settings)?;
    Ok(map)
}

/// Follows advice as the user would. Each reader advises only on its own doubt, such as the layer
/// or the walls, and the trials join those into whole readings and drop the ones that fail.
struct Trials<'a> {
    content: &'a [u8],
    folder: Option<&'a Path>,
    settings: &'a Settings,
    /// The bytes and cells that may still be read. Advice on a huge file goes out untried.
    budget: usize,
}

impl Trials<'_> {
    const BUDGET: usize = 1 << 25;
    const LEAST_COST: usize = 1 << 19;
    const MOST_STEPS: usize = 5;
    const MOST_LINES: usize = 6;

    fn complete(&mut self, so_far: &Advice, choices: &[Advice], steps: usize) -> Vec<Tried> {
        let readings: Vec<Vec<Tried>> = (choices.iter().take(Self::MOST_LINES))
            .map(|choice| self.follow(so_far.clone().and(choice), steps))
            .collect();
        // The best reading of every choice goes before the second best of any.
        let nth = |rank| readings.iter().filter_map(move |found| found.get(rank).cloned());
        let mut lines = Vec::new();
        for tried in (0..Self::MOST_LINES).flat_map(nth) {
            lines.extend((!lines.contains(&tried)).then_some(tried));
        }
        lines.sort_by_key(|tried| tried.walls_in_the_ends);
        lines.truncate(Self::MOST_LINES);
        lines
    }

    fn follow(&mut self, advice: Advice, steps: usize) -> Vec<Tried> {
        let Some(left) = self.budget.checked_sub(self.content.len().max(Self::LEAST_COST)) else {
            return vec![Tried { advice, walls_in_the_ends: false }];
        };
        self.budget = left;
        let mut settings = self.settings.clone();
        settings.follow(&advice);
        match interpret(self.content, self.folder, &settings) {
            Ok(map) => {
                self.budget = left.saturating_sub(map.grid.rows() * map.grid.cols());
                let advice =
                    map.likely_ends().take(1).fold(advice, |advice, ends| advice.and(&ends));
                vec![Tried { advice, walls_in_the_ends: ends::are_walled_in(&map) }]
            }
            Err(error) if steps < Self::MOST_STEPS => {
                self.complete(&advice, error.advice(), steps + 1)
            }
            Err(_) => Vec::new(),
        }
    }
}

#[derive(Clone, PartialEq)]
struct Tried {
    advice: Advice,
    /// That makes a reading unlikely.
    walls_in_the_ends: bool,
}
