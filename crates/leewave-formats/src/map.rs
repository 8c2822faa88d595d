//! A map as it was read.

use std::ops::Range;
use std::path::PathBuf;

use leewave::{Cell, Grid, say};
use leewave_nets::Net;

use crate::advice::Advice;
use crate::affine::Affine;
use crate::error::{Error, Result, setting};
use crate::format::Format;
use crate::image::{Doubt, Region};
use crate::note::Note;
use crate::pixels::Picture;
use crate::projection::Projection;
use crate::world::{Frame, Unit, World};

/// A grid, and what else its file said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The walls and costs.
    pub grid: Grid,
    /// How the file was understood.
    pub format: Format,
    /// The cells marked as starts; in an image with two openings, the first.
    pub starts: Vec<Cell>,
    /// The cells marked as goals; in an image with two openings, the second.
    pub goals: Vec<Cell>,
    /// After [`Reader::letters`](crate::Reader::letters), a net for each letter, in their order.
    /// Its pins go through all layers.
    pub nets: Vec<Net>,
    /// Where the cells lie in the world, for a ROS map, an ESRI grid or a GeoTIFF.
    pub world: Option<World>,
    /// The unit of lengths and costs, if the grid has the spacing of that frame.
    pub length_unit: Option<Unit>,
    /// The coordinate system of a GeoTIFF or an ESRI grid. It is empty for other formats.
    pub projection: Projection,
    /// For a MovingAI map with water, the grid on which only the water is floor. A scenario's
    /// query with both ends there is meant for it.
    pub water: Option<Grid>,
    /// What the user should know about the reading.
    pub notes: Vec<Note>,
    /// Every file that was opened.
    pub files: Vec<PathBuf>,
    /// A frame that is sheared, or otherwise no [`World`].
    pub(crate) skewed: Option<Affine>,
    pub(crate) picture: Option<Picture>,
    /// The number of gaps in a picture's outer wall.
    pub(crate) openings: Option<usize>,
    /// The floor round a pictured maze, which was closed without being asked.
    pub(crate) margin: Region,
    pub(crate) doubts: Vec<Doubt>,
    /// The marks that the user named, and those that could be the missing ends.
    pub(crate) marks: Vec<Mark>,
    /// What each name that the user gave stands for, be it a mark or a corner.
    pub(crate) named: Vec<Mark>,
    /// Whether `starts` and `goals` are two gaps in the outer wall, which have no order.
    pub(crate) ends_are_openings: bool,
    /// The cells at the gaps in a thin outer wall, which the grid does not show.
    pub(crate) doors: Option<Vec<Cell>>,
    pub(crate) likely_ends: Vec<Advice>,
    /// The file's numbers, if the settings ask to keep them.
    pub(crate) values: Option<Vec<f64>>,
    /// Their unit, if the file says that they are lengths.
    pub(crate) value_unit: Option<Unit>,
}

/// A character, number, colour or object, and the cells that bear it.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub name: String,
    pub cells: Vec<Cell>,
}

impl From<&Map> for Frame {
    fn from(map: &Map) -> Self {
        let skewed = map.skewed.map(|frame| frame.0);
        Self { skewed, ..Self::new(&map.grid, map.world, map.projection.clone()) }
    }
}

impl Map {
    pub(crate) fn new(grid: Grid, format: Format) -> Self {
        let (starts, goals, world, water, notes, files) = Default::default();
        let (picture, openings, projection, marks, likely_ends, values) = Default::default();
        Self {
            grid,
            format,
            starts,
            goals,
            nets: Vec::new(),
            world,
            length_unit: None,
            water,
            notes,
            files,
            skewed: None,
            picture,
            openings,
            margin: Region::default(),
            doubts: Vec::new(),
            projection,
            marks,
            named: Vec::new(),
            ends_are_openings: false,
            doors: None,
            likely_ends,
            values,
            value_unit: None,
        }
    }

    /// Makes the rows into so many layers.
    pub(crate) fn stacked(mut self, layers: Option<usize>) -> Result<Self> {
        if let Some(count) = layers {
            self.grid = self.grid.with_layers(count)?;
            let rows = self.grid.shape().layer_rows();
            let pins = self.nets.iter_mut().flat_map(|net| &mut net.pins);
            pins.for_each(|pin| *pin = Cell::new(pin[0] % rows, pin[1]).into());
        }
        Ok(self)
    }

    /// The starts and goals of a path: those given, or else the map's own. In an image, an end
    /// that is given in one opening leaves the other opening as the other end.
    ///
    /// # Errors
    /// If a list is empty and the map has nothing to stand in for it. After
    /// [`Reader::wants_ends`](crate::Reader::wants_ends), the error advises the likely ends.
    pub fn ends(&self, from: &[Cell], to: &[Cell]) -> Result<(Vec<Cell>, Vec<Cell>)> {
        let (starts, goals) = self.ends_beside(from, to);
        let (missing, flags) = match (starts.is_empty(), goals.is_empty()) {
            (false, false) => return Ok((starts, goals)),
            (true, true) => ("start or goal", say![setting("from"), " and ", setting("to")]),
            (true, false) => ("start", setting("from").into()),
            (false, true) => ("goal", setting("to").into()),
        };
        let cause = match self.openings {
            Some(1) => "the outer wall has 1 opening, not the 2 that would be the ends".to_owned(),
            Some(count @ (0 | 3..)) => {
                format!("the outer wall has {count} openings, not the 2 that would be the ends")
            }
            _ => format!("the map marks no {missing}"),
        };
        Err(Error::invalid(say!["{cause}; give ", flags]).advise(self.likely_ends()))
    }

    /// The cells of a mark that was given to [`Reader::start`](crate::Reader::start),
    /// [`goal`](crate::Reader::goal) or [`stop`](crate::Reader::stop). Other names have none.
    pub fn marked(&self, mark: &str) -> &[Cell] {
        self.named.iter().find(|it| it.name == mark).map_or(&[], |it| &it.cells)
    }

    /// Flags that name the ends which [`Reader::wants_ends`](crate::Reader::wants_ends) asked for
    /// and the map does not mark, the likeliest first.
    pub fn likely_ends(&self) -> impl Iterator<Item = Advice> {
        self.likely_ends.iter().cloned()
    }

    /// As [`ends`](Self::ends), but a missing end is an empty list.
    pub(crate) fn ends_beside(&self, from: &[Cell], to: &[Cell]) -> (Vec<Cell>, Vec<Cell>) {
        let (mut starts, mut goals) = (&self.starts[..], &self.goals[..]);
        if self.ends_are_openings {
            let meets =
                |given: &[Cell], opening: &[Cell]| given.iter().any(|end| opening.contains(end));
            if meets(from, goals) || meets(to, starts) {
                (starts, goals) = (goals, starts);
            } else if !(meets(from, starts) || meets(to, goals) || from.len() + to.len() == 0) {
                (starts, goals) = (&[], &[]);
            }
        }
        let or = |given: &[Cell], own: &[Cell]| if given.is_empty() { own } else { given }.to_vec();
        (or(from, starts), or(to, goals))
    }

    /// Whether the cell is floor in the picture, and a wall of the grid only because it lies outside
    /// the maze. A question with such an end needs [`open_outside`](Self::open_outside).
    pub fn is_outside(&self, cell: Cell) -> bool {
        self.margin.contains(cell)
    }

    /// All such cells, as sorted ranges of `row * cols + col`.
    #[doc(hidden)]
    pub fn outside(&self) -> impl Iterator<Item = Range<usize>> {
        let cols = self.grid.cols();
        self.margin.runs().map(move |(row, run)| row * cols + run.start..row * cols + run.end)
    }

    /// The grid with the margin round a pictured maze open, or `None` if none was closed.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn with_outside(&self) -> Result<Option<Grid>> {
        if self.margin.is_empty() {
            return Ok(None);
        }
        let mut grid = self.grid.try_clone()?;
        for cell in self.margin.cells() {
            let height =
                self.grid.heights().and_then(|all| all.get(cell.row * grid.cols() + cell.col));
            if !height.is_some_and(|height| height.is_nan()) {
                grid.set_wall(cell, false)?;
            }
        }
        Ok(Some(grid))
    }

    /// Opens that margin in the map's own grid, as [`Reader::outside`](crate::Reader::outside) does.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn open_outside(&mut self) -> Result<()> {
        if let Some(grid) = self.with_outside()? {
            (self.grid, self.margin) = (grid, Region::default());
        }
        Ok(())
    }

    /// Checks the reading for a path between these ends, or with none for any question. It is
    /// needed only after [`Reader::defer_doubts`](crate::Reader::defer_doubts).
    ///
    /// # Errors
    /// If another plausible reading of the picture could give another answer.
    #[doc(hidden)]
    pub fn confirm(&self, starts: &[Cell], goals: &[Cell]) -> Result<()> {
        let checked =
            self.doubts.iter().try_for_each(|doubt| doubt.check(&self.grid, starts, goals));
        checked.map_err(|error| self.files.iter().fold(error, |error, file| error.in_file(file)))
    }

    /// The original picture over white, for an image or a ROS map: red, green and blue for each
    /// cell, row by row. It is decoded by this call.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn backdrop(&self) -> Result<Option<Vec<u8>>> {
        self.picture.as_ref().map(Picture::over_white).transpose()
    }
}
