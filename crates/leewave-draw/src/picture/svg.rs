//! A scene as SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Write as _};
use std::io::{self, BufWriter, Write};

use super::paint::Painter;
use super::pen::{Anchor, Blocks, Pen, Point};
use crate::error::Result;
use crate::ink::Ink;
use crate::scene::Scene;

pub(crate) fn write(scene: &Scene, painter: &Painter, out: &mut dyn Write) -> Result<()> {
    let (width, height) = painter.sheet.size;
    let mut svg = Svg { out: BufWriter::new(out), written: Ok(()) };
    svg.add(format_args!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\" \
         stroke-linejoin=\"round\">\n<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n",
        hex(Ink::MARGIN)
    ));
    painter.paint(scene, &mut svg)?;
    svg.add(format_args!("</svg>\n"));
    Ok(svg.written.and_then(|()| svg.out.flush())?)
}

struct Svg<'w> {
    out: BufWriter<&'w mut dyn Write>,
    /// The first failure, after which nothing more is written.
    written: io::Result<()>,
}

impl Svg<'_> {
    fn add(&mut self, markup: fmt::Arguments) {
        if self.written.is_ok() {
            self.written = self.out.write_fmt(markup);
        }
    }

    /// Ends an element with its list of points.
    fn add_points(&mut self, points: &[Point]) {
        for (at, &(x, y)) in points.iter().enumerate() {
            let before = if at == 0 { "points=\"" } else { " " };
            self.add(format_args!("{before}{},{}", short(x), short(y)));
        }
        self.add(format_args!("\"/>\n"));
    }
}

fn hex(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A length to a tenth of a pixel.
fn short(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

impl Pen for Svg<'_> {
    /// Each ink is one path, of strokes one block wide along the runs of its blocks.
    fn blocks(&mut self, Blocks { origin: (left, top), side, cols, inks }: Blocks) {
        let paper = if inks.contains(&Ink::WATER) { Ink::WATER } else { Ink::FLOOR };
        let mut strokes: BTreeMap<Ink, (String, usize, usize)> = BTreeMap::new();
        for (row, line) in inks.chunks(cols).enumerate() {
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
        self.add(format_args!(
            "<g transform=\"translate({left} {top}) scale({side}) translate(0 .5)\" \
             shape-rendering=\"crispEdges\">\n\
             <rect y=\"-.5\" width=\"{cols}\" height=\"{}\" fill=\"{}\"/>\n",
            inks.len() / cols,
            hex(paper)
        ));
        for (ink, (data, ..)) in strokes {
            self.add(format_args!("<path stroke=\"{}\" d=\"{data}\"/>\n", hex(ink)));
        }
        self.add(format_args!("</g>\n"));
    }

    fn polygon(&mut self, corners: &[Point], ink: Ink) {
        self.add(format_args!("<polygon fill=\"{}\" ", hex(ink)));
        self.add_points(corners);
    }

    fn line(&mut self, points: &[Point], width: f64, ink: Ink) {
        if points.len() > 1 {
            let (stroke, width) = (hex(ink), short(width));
            self.add(format_args!(
                "<polyline fill=\"none\" stroke=\"{stroke}\" stroke-width=\"{width}\" \
                 stroke-linecap=\"round\" "
            ));
            self.add_points(points);
        }
    }

    fn disc(&mut self, (x, y): Point, radius: f64, ink: Ink) {
        let ([x, y, radius], fill) = ([x, y, radius].map(short), hex(ink));
        self.add(format_args!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\"/>\n"));
    }

    fn text(&mut self, (x, y): Point, anchor: Anchor, words: &str, size: f64, ink: Ink) {
        let ([x, baseline], fill) = ([x, y + 0.36 * size].map(short), hex(ink));
        let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let anchor = match anchor {
            Anchor::Start => " text-anchor=\"start\"",
            Anchor::Middle => "",
            Anchor::End => " text-anchor=\"end\"",
        };
        self.add(format_args!(
            "<text x=\"{x}\" y=\"{baseline}\" font-size=\"{size}\" fill=\"{fill}\"{anchor}>{words}</text>\n"
        ));
    }
}
