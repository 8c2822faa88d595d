//! The size of a picture, and the lines, discs and labels on it, for pixels and SVG alike.

use leewave::Cell;

use crate::error::{Result, check_memory};
use crate::ink::Ink;
use crate::raster::{Raster, Window};
use crate::scene::{Ground, Now, Scene};

/// Pixels from the left and from the top.
pub(crate) type Point = (f64, f64);

/// Something to draw with.
pub(crate) trait Pen {
    /// Fills the whole picture with one ink for each block of the window.
    fn blocks(&mut self, inks: &[Ink]);
    fn line(&mut self, points: impl Iterator<Item = Point>, width: f64, ink: Ink);
    fn disc(&mut self, centre: Point, radius: f64, ink: Ink);
    /// Writes in a font whose characters are 3 by 5 dots of `dot` pixels, one dot apart.
    fn label(&mut self, centre: Point, words: &str, dot: usize, ink: Ink);
}

/// How a whole board maps to pixels: small ones are enlarged and huge ones scaled down.
#[derive(Clone, Copy)]
pub(crate) struct Sheet {
    pub window: Window,
    /// The pixels along a block's side.
    pub zoom: usize,
}

impl Sheet {
    /// Fails if there is not the memory to draw on it.
    pub fn new(scene: &Scene, most_pixels: usize) -> Result<Self> {
        const COMFORTABLE: usize = 800;
        const LARGEST_CELL: usize = 40;
        const BYTES_A_PIXEL: usize = 20;
        let (rows, cols) = scene.size();
        let side = rows.max(cols);
        let window = Window::whole((rows, cols), side.div_ceil(most_pixels));
        let sheet = Self { window, zoom: (COMFORTABLE / side).clamp(1, LARGEST_CELL) };
        check_memory(
            sheet.width() * sheet.height() * BYTES_A_PIXEL + Raster::bytes(scene, window),
        )?;
        Ok(sheet)
    }

    pub fn width(self) -> usize {
        self.window.cols * self.zoom
    }

    pub fn height(self) -> usize {
        self.window.rows * self.zoom
    }

    fn centre(self, cell: Cell) -> Point {
        let middle = |at: usize| ((at / self.window.scale) as f64 + 0.5) * self.zoom as f64;
        (middle(cell.col), middle(cell.row))
    }

    /// Wide enough to see when the whole picture is shrunk to fit a screen.
    fn line_width(self) -> f64 {
        (0.4 * self.zoom as f64).max(self.width().max(self.height()) as f64 / 450.0).max(3.0)
    }

    /// The dot size at which `length` characters fit in a cell and can be read.
    fn dot(self, length: usize) -> Option<usize> {
        Some((self.zoom * 3 / 4 / (4 * length.max(2) - 1)).min(3)).filter(|&dot| dot >= 2)
    }

    /// Draws the scene at one moment.
    pub fn draw(self, scene: &Scene, raster: &Raster, now: &Now, pen: &mut impl Pen) {
        let (inks, cell_size) = (raster.inks(scene, now), self.zoom as f64);
        let is_sea = matches!(scene.ground, Ground::Sea(_));
        let numbered = is_sea || scene.wave.is_some_and(|wave| wave.is_lee());
        let dot = self.dot(scene.label_width()).filter(|_| numbered);
        let round_fish = is_sea && self.zoom >= 6;

        pen.blocks(&if round_fish { vec![Ink::WATER; inks.len()] } else { inks.clone() });
        let width = if is_sea { self.line_width() / 2.0 } else { self.line_width() };
        pen.line(self.turning_points(now), width, Ink::PATH);
        let mut under = inks;
        if round_fish {
            for (cell, &ink) in self.window.corners().zip(&under) {
                if ink != Ink::WATER {
                    pen.disc(self.centre(cell), 0.4 * cell_size, ink);
                }
            }
        } else if dot.is_some() {
            for (cell, _) in now.route_cells() {
                pen.disc(self.centre(cell), 0.44 * cell_size, Ink::PATH);
                under[cell.row * self.window.cols + cell.col] = Ink::PATH;
            }
        }
        if let Some(dot) = dot {
            for (cell, ink) in self.window.corners().zip(under) {
                if let Some(label) = scene.label(cell, now) {
                    pen.label(self.centre(cell), &label, dot, ink.contrast());
                }
            }
        }
        self.draw_marks(scene, now, dot, pen);
    }

    fn draw_marks(self, scene: &Scene, now: &Now, dot: Option<usize>, pen: &mut impl Pen) {
        const FEW: usize = 200;
        let few = scene.marks(now).nth(FEW).is_none();
        let least = if few { 2.5 * self.line_width() - self.zoom as f64 * 0.6 } else { 0.0 };
        let radius = (0.5 * self.zoom as f64).max(least);
        let mut marked = vec![None; self.window.rows * self.window.cols];
        for (cell, ink) in scene.marks(now) {
            let place = self.window.index(cell).map(|at| marked[at].replace(ink));
            if place == Some(Some(ink)) {
                continue;
            }
            let centre = self.centre(cell);
            if few {
                pen.disc(centre, radius * 1.1 + 1.0, Ink::WHITE);
            }
            pen.disc(centre, radius, ink);
            let words = match ink {
                Ink::SHARK => scene.label(cell, now).zip(dot),
                _ => ink.letter().map(String::from).zip(self.dot(1)),
            };
            if let Some((words, dot)) = words {
                pen.label(centre, &words, dot, ink.contrast());
            }
        }
    }

    /// The ends and turns of the part of the path that shows, without repeats.
    fn turning_points(self, now: &Now) -> impl Iterator<Item = Point> {
        let points = now.route.iter().flat_map(|(path, shown)| {
            let (mut steps, mut last) = (0, path.start());
            let later = path.waypoints().iter().copied().filter(move |&cell| {
                steps += cell.row.abs_diff(last.row).max(cell.col.abs_diff(last.col));
                last = cell;
                steps > shown.start
            });
            path.cells().nth(shown.start).into_iter().chain(later)
        });
        let mut last = None;
        points.map(move |cell| self.centre(cell)).filter(move |&at| last.replace(at) != Some(at))
    }
}
