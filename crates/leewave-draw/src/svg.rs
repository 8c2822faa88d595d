//! A scene as SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Write as _};
use std::io::Write;

use crate::error::Result;
use crate::ink::Ink;
use crate::overlay::{Pen, Point, Sheet};
use crate::raster::Raster;
use crate::scene::Scene;

const MOST_BLOCKS: usize = 2048;

impl Scene<'_> {
    /// Writes an SVG. A board of over 2048 cells a side is scaled down.
    pub fn write_svg(&self, mut out: impl Write) -> Result<()> {
        let (now, sheet) = (self.now()?, Sheet::new(self.size(), MOST_BLOCKS));
        let mut svg = Svg { sheet, body: String::new() };
        sheet.draw(self, &Raster::new(self, sheet.window), &now, &mut svg);
        let (width, height) = (sheet.width(), sheet.height());
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
        )?;
        Ok(writeln!(out, "{}</svg>", svg.body)?)
    }
}

struct Svg {
    sheet: Sheet,
    body: String,
}

impl Svg {
    fn add(&mut self, markup: fmt::Arguments) {
        add(&mut self.body, markup);
    }
}

fn add(to: &mut String, markup: fmt::Arguments) {
    to.write_fmt(markup).expect("a string takes any text");
}

fn hex(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Pen for Svg {
    /// Each ink is one path, of strokes one block wide along the runs of its blocks.
    fn blocks(&mut self, inks: &[Ink]) {
        let Sheet { window, zoom } = self.sheet;
        let paper = if inks.contains(&Ink::WATER) { Ink::WATER } else { Ink::FLOOR };
        let mut strokes: BTreeMap<Ink, (String, usize, usize)> = BTreeMap::new();
        for (row, line) in inks.chunks(window.cols).enumerate() {
            let mut col = 0;
            for run in line.chunk_by(|left, right| left == right) {
                if run[0] != paper {
                    let (data, pen_row, pen_col) = strokes.entry(run[0]).or_default();
                    let right = col as isize - *pen_col as isize;
                    add(data, format_args!("m{right} {}h{}", row - *pen_row, run.len()));
                    (*pen_row, *pen_col) = (row, col + run.len());
                }
                col += run.len();
            }
        }
        self.add(format_args!("<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n", hex(paper)));
        self.add(format_args!(
            "<g transform=\"scale({zoom}) translate(0 .5)\" shape-rendering=\"crispEdges\">\n"
        ));
        for (ink, (data, ..)) in strokes {
            self.add(format_args!("<path stroke=\"{}\" d=\"{data}\"/>\n", hex(ink)));
        }
        self.add(format_args!("</g>\n"));
    }

    fn line(&mut self, points: impl Iterator<Item = Point>, width: f64, ink: Ink) {
        let mut points = points.peekable();
        if points.peek().is_none() {
            return;
        }
        self.add(format_args!(
            "<polyline fill=\"none\" stroke=\"{}\" stroke-width=\"{width:.1}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\" points=\"",
            hex(ink)
        ));
        points.for_each(|(x, y)| self.add(format_args!("{x},{y} ")));
        self.body.pop();
        self.add(format_args!("\"/>\n"));
    }

    fn disc(&mut self, (x, y): Point, radius: f64, ink: Ink) {
        let fill = hex(ink);
        self.add(format_args!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius:.1}\" fill=\"{fill}\"/>\n"
        ));
    }

    /// Labels are numbers and the letters of the marks, so there is nothing to escape.
    fn label(&mut self, (x, y): Point, words: &str, dot: usize, ink: Ink) {
        let (baseline, size, fill) = (y + 2.5 * dot as f64, 7 * dot, hex(ink));
        self.add(format_args!(
            "<text x=\"{x}\" y=\"{baseline}\" font-size=\"{size}\" fill=\"{fill}\">{words}</text>\n"
        ));
    }
}
