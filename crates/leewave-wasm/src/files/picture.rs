//! Pictures, as the bytes of a file.

use leewave::forage::Board;
use leewave::{Cell, ErrorKind, memory};
use leewave_draw::{Format, Hunt, Scene, instructions};
use leewave_nets::Frame;
use wasm_bindgen::prelude::*;

use crate::arrays::collect;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::lee::Lee;
use crate::netlist::Nets;

impl From<leewave_draw::Error> for Error {
    fn from(error: leewave_draw::Error) -> Self {
        match error {
            leewave_draw::Error::Engine(error) => error.into(),
            error => Self::new(ErrorKind::Invalid, error.to_string()),
        }
    }
}

/// How to draw, and what to lay over the subject.
#[wasm_bindgen]
pub struct Picture {
    format: Format,
    scale: Option<usize>,
    crop: bool,
    bare: bool,
    worksheet: bool,
    is_approximate: bool,
    path: Option<leewave::Path>,
    ends: [Vec<Cell>; 2],
    shade: Vec<Cell>,
    /// The film of a routing, and last the routing itself.
    frames: Vec<Frame>,
}

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new(
        format: &str,
        scale: Option<usize>,
        crop: bool,
        bare: bool,
        worksheet: bool,
    ) -> Result<Self> {
        let format = match format {
            "png" => Format::Png,
            "svg" => Format::Svg,
            "gif" if worksheet => {
                return Err(Error::new(ErrorKind::Invalid, "a worksheet is a png or an svg"));
            }
            "gif" => Format::Gif,
            _ => return Err(Error::new(ErrorKind::Invalid, "format must be png, svg or gif")),
        };
        Ok(Self {
            format,
            scale,
            crop,
            bare,
            worksheet,
            is_approximate: false,
            path: None,
            ends: Default::default(),
            shade: Vec::new(),
            frames: Vec::new(),
        })
    }

    pub fn add_path(
        &mut self,
        grid: &Grid,
        cells: &[u32],
        waypoints: &[u32],
        points: &[f64],
        cost: f64,
    ) -> Result<()> {
        let (cells, waypoints) = (grid.places().cells(cells)?, grid.places().cells(waypoints)?);
        let points = collect(points.as_chunks().0.iter().copied())?;
        self.path = Some(leewave::Path::of_lines(points, cells, waypoints, cost));
        Ok(())
    }

    pub fn add_ends(&mut self, grid: &Grid, starts: &[u32], goals: &[u32]) -> Result<()> {
        self.ends = [grid.places().cells(starts)?, grid.places().cells(goals)?];
        Ok(())
    }

    pub fn add_shade(&mut self, grid: &Grid, cells: &[u32]) -> Result<()> {
        self.shade = grid.places().cells(cells)?;
        Ok(())
    }

    pub fn add_frame(&mut self) -> Result<()> {
        Ok(memory::push(&mut self.frames, Frame::new())?)
    }

    /// To the last frame. Each wire is the number of its cells, and then those.
    pub fn add_wires(&mut self, board: &Grid, net: usize, mut listed: &[u32]) -> Result<()> {
        let mut wires = Vec::new();
        while let [length, rest @ ..] = listed {
            let (cells, others) = rest.split_at(*length as usize);
            memory::push(&mut wires, board.places().cells(cells)?)?;
            listed = others;
        }
        let last = self.frames.len() - 1;
        Ok(memory::push(&mut self.frames[last], (net, wires))?)
    }

    pub fn mark_approximate(&mut self) {
        self.is_approximate = true;
    }

    pub fn of_grid(&self, grid: &Grid) -> Result<Vec<u8>> {
        self.draw(Scene::new(&grid.inner))
    }

    pub fn of_field(&self, grid: &Grid, values: &[f64]) -> Result<Vec<u8>> {
        self.draw(Scene::costs(&grid.inner, values))
    }

    pub fn of_lee(&self, grid: &Grid, lee: &Lee) -> Result<Vec<u8>> {
        self.draw(Scene::lee(&grid.inner, &lee.0))
    }

    pub fn of_worksheet(
        &self,
        grid: &Grid,
        moves: Option<String>,
        corners: &str,
        seed: Option<u64>,
    ) -> Result<Vec<u8>> {
        let mut options = leewave::Options::new().corners(corners.parse()?);
        options.movement.moves = moves.map(|moves| moves.parse()).transpose()?;
        let seed = seed.map_or(String::new(), |seed| format!("Seed {seed}"));
        let footnote = format!("{}\n{seed}", instructions(&grid.inner, &options));
        self.draw(Scene::worksheet(&grid.inner).footnote(&footnote))
    }

    pub fn of_nets(&mut self, board: &Grid, nets: &Nets) -> Result<Vec<u8>> {
        let mut wires = collect(nets.0.iter().map(|_| Vec::new()))?;
        for (net, own) in self.frames.pop().unwrap_or_default() {
            wires[net] = own;
        }
        self.draw(Scene::new(&board.inner).nets(&nets.0, &wires, &self.frames))
    }

    pub fn of_hunt(&self, rows: usize, cols: usize, numbers: &[u32], size: u32) -> Result<Vec<u8>> {
        let board = Board::from_numbers(rows, cols, numbers)?;
        let hunt = Hunt::new(&board, size)?;
        self.draw(match self.format {
            _ if self.worksheet => Scene::hunt(&hunt).at(0),
            Format::Gif => Scene::hunt_with_rings(&hunt),
            _ => Scene::whole_hunt(&hunt),
        })
    }
}

impl Picture {
    fn draw<'a>(&'a self, scene: Scene<'a>) -> Result<Vec<u8>> {
        let scene = self.path.iter().fold(scene, Scene::path).shade(&self.shade);
        let scene = scene.ends(&self.ends[0], &self.ends[1]).approximate(self.is_approximate);
        let scene = if self.crop { scene.cropped() } else { scene };
        let scene = if self.bare { scene.bare() } else { scene };
        let mut bytes = Vec::new();
        self.scale.into_iter().fold(scene, Scene::scale).write(self.format, &mut bytes)?;
        Ok(bytes)
    }
}
