//! A scene as SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Write as _};
use std::io::{self, BufWriter, Write};

use crate::error::Result;
use crate::ink::Ink;
use crate::overlay::{Pen, Point, Sheet};
use crate::raster::Raster;
use crate::scene::Scene;

const MOST_BLOCKS: usize = 2048;

impl Scene<'_> {
    /// Writes an SVG. A board of over 2048 cells a side is scaled down.
    pub fn write_svg(&self, mut out: impl Write) -> Result<()> {
        let (now, sheet) = (self.now()?, Sheet::new(self, MOST_BLOCKS)?);
        let (width, height) = (sheet.width(), sheet.height());
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
        )?;
        let mut svg = Svg { sheet, out: BufWriter::new(out), written: Ok(()) };
        sheet.draw(self, &Raster::new(self, sheet.window), &now, &mut svg);
        svg.add(format_args!("</svg>\n"));
        Ok(svg.written.and_then(|()| svg.out.flush())?)
    }
}

struct Svg<W: Write> {
    sheet: Sheet,
    out: BufWriter<W>,
    /// The first failure, after which nothing more is written.
    written: io::Result<()>,
}

impl<W: Write> Svg<W> {
    fn add(&mut self, markup: fmt::Arguments) {
        if self.written.is_ok() {
            self.written = self.out.write_fmt(markup);
        }
    }
}

fn hex(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl<W: Write> Pen for Svg<W> {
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
                    write!(data, "m{right} {}h{}", row - *pen_row, run.len())
                        .expect("a string takes any text");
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

    fn line(&mut self, mut points: impl Iterator<Item = Point>, width: f64, ink: Ink) {
        let Some((x, y)) = points.next() else { return };
        self.add(format_args!(
            "<polyline fill=\"none\" stroke=\"{}\" stroke-width=\"{width:.1}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\" points=\"{x},{y}",
            hex(ink)
        ));
        points.for_each(|(x, y)| self.add(format_args!(" {x},{y}")));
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
