//! The benchmark maps and their queries: public ones, or generated ones of the same kinds.

use std::path::{Path, PathBuf};

use leewave::{Cell, Grid};
use leewave_formats::{Queries, Reader};
use leewave_oracle::{Map, Question, Rng, Shape, Terrain};

use crate::Settings;

/// A public map, with the kind and side of the map that stands in for it.
#[derive(Clone, Copy)]
pub struct Source(&'static str, Shape, usize);

pub const CITY: Source = Source("Berlin_0_1024", Shape::Blobs, 1024);
pub const SMALL_CITY: Source = Source("Berlin_0_256", Shape::Blobs, 256);
pub const SMALL_DUNGEON: Source = Source("den520d", Shape::Blobs, 256);

const SIX: [Source; 6] = [
    Source("brc202d", Shape::Rooms, 384),
    Source("AR0011SR", Shape::Blobs, 512),
    CITY,
    Source("maze512-4-0", Shape::WideMaze, 512),
    Source("16room_000", Shape::Rooms, 512),
    Source("random512-10-0", Shape::Noise(0.1), 512),
];

/// Smaller maps, whose paths take microseconds, and the narrowest maze and the densest noise.
const OTHERS: [Source; 6] = [
    Source("lak203d", Shape::Blobs, 128),
    Source("ht_chantry", Shape::Rooms, 160),
    SMALL_DUNGEON,
    SMALL_CITY,
    Source("maze512-1-0", Shape::Maze, 512),
    Source("random512-30-0", Shape::Noise(0.3), 512),
];

pub struct BenchMap {
    pub name: String,
    pub grid: Grid,
    /// Every row of the scenario: a start and a goal.
    pub scenario: Vec<(Cell, Cell)>,
}

pub fn data_folder() -> Option<PathBuf> {
    std::env::var_os("LEEWAVE_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// The six benchmark maps, less those that the filter leaves out.
pub fn six(settings: &Settings) -> impl Iterator<Item = BenchMap> {
    wanted(settings, SIX)
}

/// Six more, for targets that hold on any map.
pub fn others(settings: &Settings) -> impl Iterator<Item = BenchMap> {
    wanted(settings, OTHERS)
}

fn wanted(settings: &Settings, sources: [Source; 6]) -> impl Iterator<Item = BenchMap> {
    sources.into_iter().filter(|source| settings.wants(&source.name())).map(Source::load)
}

/// The one of the six that has this name.
pub fn named(name: &str) -> BenchMap {
    SIX.into_iter().find(|source| source.name() == name).expect("a benchmark map").load()
}

impl Source {
    fn name(self) -> String {
        let Self(name, shape, side) = self;
        if data_folder().is_some() { name.to_owned() } else { format!("{shape:?} {side}") }
    }

    pub fn load(self) -> BenchMap {
        let Self(name, shape, side) = self;
        let (grid, scenario) = match data_folder() {
            Some(folder) => {
                read(&folder.join("movingai"), name).unwrap_or_else(|error| panic!("{error}"))
            }
            None => generate(shape, side),
        };
        BenchMap { name: self.name(), grid, scenario }
    }
}

impl BenchMap {
    /// `count` rows of the scenario, evenly spaced.
    pub fn queries(&self, count: usize) -> Vec<(Cell, Cell)> {
        let (rows, count) = (self.scenario.len(), count.clamp(1, self.scenario.len()));
        (0..count).map(|at| self.scenario[(2 * at + 1) * rows / (2 * count)]).collect()
    }

    /// The starts of `count` rows of the scenario.
    pub fn starts(&self, count: usize) -> Vec<Cell> {
        self.queries(count).into_iter().map(|(start, _)| start).collect()
    }

    /// The same walls, with random costs from 1 to 9.
    pub fn weighted(self) -> Self {
        let grid = Terrain::Digits.cover(Map::of(&self.grid), &mut Rng::new(1)).grid();
        Self { grid, ..self }
    }
}

fn read(folder: &Path, name: &str) -> Result<(Grid, Vec<(Cell, Cell)>), leewave_formats::Error> {
    let grid = Reader::new().open(folder.join(format!("{name}.map")))?.grid;
    let queries = Queries::open(folder.join(format!("{name}.map.scen")))?;
    let ends = queries.map(|query| query.map(|query| (query.from, query.to)));
    Ok((grid, ends.collect::<Result<_, _>>()?))
}

/// A generated map with this share of single walls.
pub fn scattered(walls: f64) -> BenchMap {
    let (grid, scenario) = generate(Shape::Noise(walls), 512);
    BenchMap { name: format!("{:.0}% walls", walls * 100.0), grid, scenario }
}

/// A map with random queries whose ends are connected, as a public scenario's are.
fn generate(shape: Shape, side: usize) -> (Grid, Vec<(Cell, Cell)>) {
    let mut rng = Rng::new(side as u64);
    let map = shape.map(side, side, &mut rng);
    let parts = leewave_oracle::components(&map, &Question::default());
    let scenario = std::iter::repeat_with(|| (rng.free_cell(&map), rng.free_cell(&map)))
        .filter(|&(start, goal)| parts[map.index(start)] == parts[map.index(goal)]);
    (map.grid(), scenario.take(2000).collect())
}
