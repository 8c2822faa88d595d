//! The size of a picture, and where its cells and margins lie.

use std::fmt;

use leewave::Cell;

use super::pen::Point;
use crate::error::{Error, Result, check_memory};
use crate::hunt::Telling;
use crate::plan::{Offset, Place};
use crate::raster::{Raster, Window};
use crate::scene::{Ground, Scene};
use crate::worksheet::wrapped;

/// The height of a hexagon that is 1 wide, from corner to corner: 2/√3.
pub(crate) const HEXAGON: f64 = 1.154_700_538_379_251_7;

/// The least pixels to a cell for hexagons and thin walls, and for cell lines and coordinates.
const SHAPED: usize = 4;
const RULED: usize = 12;
/// The least pixels to a cell for a second number in its corner.
pub(crate) const CORNERED: usize = 36;
/// The least size of type that can be read.
pub(crate) const LEGIBLE: f64 = 9.0;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Pixels.
    Png,
    /// Shapes, which print sharply at any size.
    Svg,
    /// A film.
    Gif,
}

impl Format {
    /// The pixels along a board's side past which it is scaled down, and up to which it is
    /// enlarged to show everything.
    fn limits(self) -> (usize, usize) {
        match self {
            Self::Png => (4096, 2560),
            Self::Svg => (2048, 4096),
            Self::Gif => (1024, 900),
        }
    }

    /// The width and height that a small board is enlarged to, which suit a slide.
    fn comfortable(self) -> (usize, usize) {
        if self == Self::Gif { (900, 640) } else { (1600, 1000) }
    }
}

/// What a picture is too small to show, from [`Scene::omission`]. It displays as a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omission {
    /// `labels`, `thin walls` or `hexagons`.
    pub what: &'static str,
    /// The least [scale](Scene::scale) that shows them.
    pub scale: usize,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} are left out, as they need {} pixels to a cell", self.what, self.scale)
    }
}

/// How a scene maps to pixels: a small board is enlarged and a huge one scaled down.
#[derive(Clone, Copy)]
pub(crate) struct Sheet {
    pub window: Window,
    /// The pixels along a block's side, or across a hexagon from side to side.
    pub zoom: usize,
    /// The width and height of the whole picture, and of the board in it.
    pub size: (usize, usize),
    pub board: (usize, usize),
    /// The board's left and top.
    pub origin: (usize, usize),
    pub is_film: bool,
    /// The sizes of type, for those that the picture has.
    pub label_size: Option<f64>,
    pub coordinate_size: Option<f64>,
    pub footer_size: Option<f64>,
    pub omission: Option<Omission>,
}

impl Sheet {
    pub fn new(scene: &Scene, format: Format) -> Result<Self> {
        const LARGEST_CELL: usize = 128;
        let (rows, cols) = scene.plan.size();
        let (side, (most, most_enlarged)) = (rows.max(cols), format.limits());
        let needs = needs(scene);
        let (scale, zoom) = match scene.scale {
            Some(zoom) => (1, check_scale(zoom, rows, cols)?),
            None => {
                let (width, height) = format.comfortable();
                let comfortable = (width / cols).min(height / rows).clamp(1, LARGEST_CELL);
                let needed = needs.iter().flatten().map(|need| need.scale);
                let needed = needed.filter(|zoom| zoom * side <= most_enlarged);
                (side.div_ceil(most), needed.fold(comfortable, usize::max))
            }
        };
        let window = Window::whole(scene.plan, scale);
        let label_size = label_size(zoom, scene.label_width());
        let least_label = if scene.needs_labels() { LEGIBLE } else { LEGIBLE + 2.0 };
        let mut sheet = Self {
            window,
            zoom,
            size: (0, 0),
            board: (window.cols * zoom, window.rows * zoom),
            origin: (0, 0),
            is_film: format == Format::Gif,
            label_size: Some(label_size).filter(|&size| size >= least_label),
            coordinate_size: None,
            footer_size: None,
            omission: needs.into_iter().flatten().find(|need| zoom < need.scale),
        };
        if sheet.has_hexagons() {
            let along = |count: usize| ((count as f64 + 0.5) * zoom as f64).ceil() as usize;
            let across =
                |count: usize| ((0.75 * count as f64 + 0.25) * HEXAGON * zoom as f64).ceil();
            sheet.board = match scene.plan.stagger() {
                (_, true) => (along(cols), across(rows) as usize),
                _ => (across(cols) as usize, along(rows)),
            };
        }
        sheet.size = sheet.board;
        let framed = sheet.with_margins(scene);
        let fits =
            !sheet.is_film || scene.scale.is_some() || framed.size.0.max(framed.size.1) <= most;
        Ok(if fits && !scene.bare && scene.picture.is_none() { framed } else { sheet })
    }

    fn with_margins(mut self, scene: &Scene) -> Self {
        /// A smaller board without coordinates was asked for as data, which a footer would dwarf.
        const LEAST_BOARD: usize = 256;
        const FOOTER_LETTERS: f64 = 32.0;
        let (width, height) = (self.board.0 as f64, self.board.1 as f64);
        let (mut left, mut top, mut rim, mut footer) = (0.0, 0.0, 0.0, 0.0);
        if self.is_ruled() {
            let size = (0.34 * self.zoom as f64).max(width.max(height) / 110.0).max(11.0).round();
            let digits = (scene.plan.first.row + scene.plan.panel.0 - 1).to_string().len();
            (left, top, rim) = ((0.6 * digits as f64 + 1.0) * size, 1.7 * size, 0.6 * size);
            self.coordinate_size = Some(size);
        }
        let mut full_width = left + width + rim;
        let lines = self.footer_lines(scene);
        let is_large = self.is_ruled() || self.board.0.max(self.board.1) >= LEAST_BOARD;
        if lines > 0 && is_large || !scene.footnote.is_empty() {
            let size =
                (width.max(height) / if self.is_film { 40.0 } else { 55.0 }).max(16.0).round();
            let spare = (FOOTER_LETTERS * size - full_width).max(0.0);
            (left, full_width) = (left + spare / 2.0, full_width + spare);
            let lines = lines + footnote(scene, full_width.ceil() as usize, size).len();
            footer = (1.5 * lines as f64 + 0.6) * size;
            self.footer_size = Some(size);
        }
        self.origin = (left as usize, top as usize);
        self.size = (full_width.ceil() as usize, (top + height + footer.max(rim)).ceil() as usize);
        self
    }

    /// Whether the colours need a scale, because no label tells what they stand for.
    pub fn has_color_scale(self, scene: &Scene) -> bool {
        let labelled = scene.needs_labels() && self.omission.is_none();
        !labelled
            && (scene.wave.is_some() || matches!(scene.ground, Ground::Sea(_, Telling::Whole)))
    }

    /// Whether the footer holds the scene's caption.
    pub fn has_caption(self, scene: &Scene) -> bool {
        match scene.ground {
            Ground::Sea(_, Telling::Whole) => self.omission.is_none(),
            Ground::Sea(_, telling) => self.is_film || telling == Telling::Rings,
            Ground::Map(..) => self.is_film && scene.moments() > 1,
        }
    }

    fn footer_lines(self, scene: &Scene) -> usize {
        let has_score = matches!(scene.ground, Ground::Sea(_, Telling::Rings | Telling::Whole));
        2 * usize::from(self.has_color_scale(scene))
            + usize::from(has_score)
            + usize::from(self.has_caption(scene))
            + usize::from(scene.is_approximate)
            + usize::from(self.omission.is_some())
    }

    /// Fails if there is not the memory to draw on it.
    pub fn check_memory(self, scene: &Scene) -> Result<()> {
        const BYTES_A_PIXEL: usize = 20;
        check_memory(self.size.0 * self.size.1 * BYTES_A_PIXEL + Raster::bytes(scene, self.window))
    }

    /// Whether cells are large enough to have a shape and thin walls.
    pub fn is_shaped(self) -> bool {
        self.zoom >= SHAPED
    }

    /// Whether cells are large enough to have lines between them.
    pub fn is_ruled(self) -> bool {
        self.zoom >= RULED
    }

    pub fn has_hexagons(self) -> bool {
        self.window.plan.hex.is_some() && self.is_shaped()
    }

    /// `None` for a cell that is not on the page.
    pub fn centre(self, cell: Cell) -> Option<Point> {
        self.centre_beside(cell, (0, 0))
    }

    /// Where the centre of the cell at an offset would be, even off the board.
    pub fn centre_beside(self, cell: Cell, (down, right): Offset) -> Option<Point> {
        let Place { row, col } = self.window.plan.place(cell)?;
        Some(self.centre_at((row as isize + down, col as isize + right)))
    }

    pub fn centre_at(self, (row, col): Offset) -> Point {
        let block = |at: isize| at.div_euclid(self.window.scale as isize) as f64;
        let (mut x, mut y) = (block(col) + 0.5, block(row) + 0.5);
        if self.has_hexagons() {
            let (down, right) = self.window.plan.shift((row, col));
            let packed = |at: isize| (0.75 * at as f64 + 0.5) * HEXAGON;
            (x, y) = match self.window.plan.stagger() {
                (_, true) => (x + 0.5 * right as f64, packed(row)),
                _ => (packed(col), y + 0.5 * down as f64),
            };
        }
        self.pixel((x, y))
    }

    /// The pixel that lies a number of blocks from the board's left and top.
    pub fn pixel(self, (x, y): Point) -> Point {
        let zoom = self.zoom as f64;
        (self.origin.0 as f64 + x * zoom, self.origin.1 as f64 + y * zoom)
    }

    /// The path's width, which can still be seen when the whole picture is shrunk to a screen.
    pub fn line_width(self) -> f64 {
        let share = if self.is_ruled() { 0.26 } else { 0.4 };
        (share * self.zoom as f64).max(self.board.0.max(self.board.1) as f64 / 450.0).max(3.0)
    }
}

/// The lines of a scene's footnote on a picture so wide, in type of this size.
pub(crate) fn footnote(scene: &Scene, width: usize, size: f64) -> Vec<String> {
    wrapped(scene.footnote, (width as f64 / (0.6 * size)) as usize)
}

/// The size of type at which `length` digits fit in a disc on a cell.
fn label_size(zoom: usize, length: usize) -> f64 {
    let share = if zoom < 30 { 0.5 } else { 0.44 };
    (zoom as f64 * (0.76 / (0.6 * length as f64)).min(share)).floor()
}

/// The pixels to a cell that each part of a scene needs, the neediest first.
fn needs(scene: &Scene) -> [Option<Omission>; 3] {
    let least = if matches!(scene.ground, Ground::Sea(_, Telling::Whole)) { CORNERED } else { 1 };
    let legible = || (least..).find(|&zoom| label_size(zoom, scene.label_width()) >= LEGIBLE);
    let labels = scene.needs_labels().then(legible).flatten();
    [
        labels.map(|scale| Omission { what: "labels", scale }),
        scene.has_seams.then_some(Omission { what: "thin walls", scale: SHAPED }),
        scene.plan.hex.map(|_| Omission { what: "hexagons", scale: SHAPED }),
    ]
}

fn check_scale(scale: usize, rows: usize, cols: usize) -> Result<usize> {
    const LONGEST_SIDE: usize = 1 << 14;
    const MOST_PIXELS: usize = 1 << 26;
    const LARGEST_CELL: usize = 1000;
    let most = (LONGEST_SIDE / rows.max(cols)).min((MOST_PIXELS / rows / cols).isqrt());
    let most = most.min(LARGEST_CELL);
    if (1..=most).contains(&scale) { Ok(scale) } else { Err(Error::BadScale { scale, most }) }
}
