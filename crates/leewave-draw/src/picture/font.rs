//! A typeface of single strokes, which is sharp at any size. A font file and its parser would
//! outweigh this crate, for pictures that need only digits and a few plain words.

use super::pen::{Point, between, distance};

/// The type's size in the units of the outlines. Digits go from 0 down to the baseline at 14.
const EM: f64 = 20.0;
const DIGIT_MIDDLE: f64 = 7.0;
const SPACING: f64 = 4.0;
const STROKE: f64 = 1.9;

/// A character's strokes, parted by `;`. Each lists points as `x,y`, and arcs of ellipses as
/// `x,y,x radius,y radius,from,to`, in degrees clockwise from the right. One that the typeface lacks
/// is a question mark.
fn outline(symbol: char) -> &'static str {
    match symbol {
        '0' => "4,4.5,4,4.5,180,360 4,9.5,4,4.5,0,180 0,4.5",
        '1' => "1.2,2.6 4.8,0 4.8,14",
        '2' => "4,3.8,3.8,3.8,195,395 0.2,14 8,14",
        '3' => "3.9,3.3,3.6,3.3,205,450 3,6.6;3.9,10.3,4.1,3.7,270,517",
        '4' => "6.2,14 6.2,0 -0.3,10.2 8.5,10.2",
        '5' => "7.3,0 1.4,0 3.7,9.6,4.3,4.4,228,510",
        '6' => "4,9.7,4,4.3,0,360;0,9.7 5,7,5,7,180,292",
        '7' => "0,0 8,0 2.8,14",
        '8' => "4,3.2,3.5,3.2,0,360;4,10.2,4,3.8,0,360",
        '9' => "4,4.3,4,4.3,0,360;8,4.3 3,7,5,7,0,112",
        'A' => "0,14 4.6,0 9.2,14;1.6,9.6 7.6,9.6",
        'B' => "0.4,6.6 4.2,3.3,3.4,3.3,450,270 0.4,0 0.4,14 4.6,10.3,3.8,3.7,450,270",
        'C' => "5.4,7,5.4,7,45,315",
        'D' => "0.4,0 3.4,7,5.6,7,270,450 0.4,14 0.4,0",
        'E' => "8,0 0.4,0 0.4,14 8,14;0.4,6.8 7,6.8",
        'F' => "8,0 0.4,0 0.4,14;0.4,6.8 7,6.8",
        'G' => "5.4,7,5.4,7,315,25 10.3,7.6 6,7.6",
        'H' => "0,0 0,14;8.6,0 8.6,14;0,6.8 8.6,6.8",
        'I' => "0,0 4,0;2,0 2,14;0,14 4,14",
        'J' => "6.4,0 3.2,10.6,3.2,3.4,0,175",
        'K' => "0,0 0,14;8,0 0,8.6;3,5.6 8.4,14",
        'L' => "0,0 0,14 7.4,14",
        'M' => "0,14 0,0 5.5,11 11,0 11,14",
        'N' => "0,14 0,0 8.8,14 8.8,0",
        'O' => "5.5,7,5.5,7,0,360",
        'P' => "0.4,14 0.4,0 4.4,4,4,4,270,450 0.4,8",
        'Q' => "5.5,7,5.5,7,0,360;6.4,10 11,15",
        'R' => "0.4,14 0.4,0 4.4,3.8,3.8,3.8,270,450 0.4,7.6;4.4,7.6 8.6,14",
        'S' => "4.1,3.4,3.9,3.4,335,100 4,10.4,4.2,3.6,280,515",
        'T' => "0,0 9,0;4.5,0 4.5,14",
        'U' => "0,0 4.4,9.6,4.4,4.4,180,0 8.8,0",
        'V' => "0,0 4.6,14 9.2,0",
        'W' => "0,0 3.2,14 6.5,1.5 9.8,14 13,0",
        'X' => "0,0 8.8,14;8.8,0 0,14",
        'Y' => "0,0 4.5,7.6 9,0;4.5,7.6 4.5,14",
        'Z' => "0.3,0 8.3,0 0,14 8.6,14",
        'a' => "4,9,4,5,0,360;8,4 8,14",
        'b' => "4,9,4,5,0,360;0,0 0,14",
        'c' => "4.4,9,4.4,5,50,310",
        'd' => "4,9,4,5,0,360;8,0 8,14",
        'e' => "0,8.8 4,9,4,5,358,40",
        'f' => "1.6,14 4.4,3,2.8,3,180,285;0,4.4 4.6,4.4",
        'g' => "4,8.8,4,4.8,0,360;8,4 4,14.4,4,3.8,0,150",
        'h' => "0,0 0,14;3.7,7.8,3.7,3.8,180,360 7.4,14",
        'i' => "0,4 0,14;0,0.2 0,0.5",
        'j' => "1.6,4 -0.6,15.6,2.2,2.4,0,90;1.6,0.2 1.6,0.5",
        'k' => "0,0 0,14;6.2,4 0,10.2;2.3,8 6.8,14",
        'l' => "0,0 0,14",
        'm' => "0,4 0,14;3,7.2,3,3.2,180,360 6,14;9,7.2,3,3.2,180,360 12,14",
        'n' => "0,4 0,14;3.7,7.8,3.7,3.8,180,360 7.4,14",
        'o' => "4.3,9,4.3,5,0,360",
        'p' => "4,9,4,5,0,360;0,4 0,18",
        'q' => "4,9,4,5,0,360;8,4 8,18",
        'r' => "0,4 0,14;3.8,8,3.8,4,180,280",
        's' => "3.4,6.4,3.2,2.4,335,100 3.3,11.4,3.4,2.6,280,515",
        't' => "1.6,1 4,11.6,2.4,2.4,180,70;0,4.4 4.8,4.4",
        'u' => "0,4 3.7,10.2,3.7,3.8,180,0;7.4,4 7.4,14",
        'v' => "0,4 3.8,14 7.6,4",
        'w' => "0,4 2.9,14 5.9,4.5 8.9,14 11.8,4",
        'x' => "0,4 7.2,14;7.2,4 0,14",
        'y' => "0,4 3.9,14;7.6,4 2.6,17.4 0.8,18",
        'z' => "0.2,4 6.8,4 0,14 7,14",
        '.' => "0,13.6 0,14",
        ',' => "0.6,13.4 0,16",
        ':' => "0,5 0,5.4;0,13.6 0,14",
        ';' => "0.6,5 0.6,5.4;0.6,13.4 0,16",
        '-' => "0,8 5,8",
        '+' => "0,8 7,8;3.5,4.5 3.5,11.5",
        '=' => "0,6 7,6;0,10 7,10",
        '_' => "0,16 7,16",
        '/' => "0,15 5,-1",
        '\'' => "0,0 0,4",
        '(' => "6,8,6,10,120,240",
        ')' => "-3,8,6,10,-60,60",
        '[' => "3,-1 0,-1 0,17 3,17",
        ']' => "0,-1 3,-1 3,17 0,17",
        ' ' => "",
        _ => "3.6,3.4,3.4,3.4,190,420 3.6,8 3.6,10;3.6,13.6 3.6,14",
    }
}

fn stroke(outline: &str) -> Vec<Point> {
    const PIECES: u32 = 24;
    let points = |part: &str| {
        let numbers: Vec<f64> = part.split(',').flat_map(str::parse).collect();
        let [x, y, wide, high, from, to] = numbers[..] else {
            return vec![(numbers[0], numbers[1])];
        };
        let angle =
            |piece| (from + (to - from) * f64::from(piece) / f64::from(PIECES)).to_radians();
        (0..=PIECES).map(angle).map(|at| (x + wide * at.cos(), y + high * at.sin())).collect()
    };
    outline.split_whitespace().flat_map(points).collect()
}

/// A character at one size, as the share of each pixel that it covers.
pub(crate) struct Glyph {
    /// From its own left to the next character's.
    pub advance: f64,
    /// The pixels that it touches, from its left and from the middle of the digits.
    pub pixels: Vec<(isize, isize, f64)>,
}

impl Glyph {
    pub fn new(symbol: char, size: f64) -> Self {
        let unit = size / EM;
        let strokes: Vec<_> = outline(symbol).split(';').map(stroke).collect();
        let widest = strokes.iter().flatten().map(|point| point.0).fold(0.0, f64::max);
        let advance = SPACING + if symbol.is_ascii_digit() { 8.0 } else { widest.max(0.6) };
        let advance = unit * if symbol == ' ' { 6.5 } else { advance };

        let pixel = |(x, y): Point| ((x + SPACING / 2.0) * unit, (y - DIGIT_MIDDLE) * unit);
        let reach = (STROKE * unit).max(1.15) / 2.0 + 0.5;
        let mut covered = std::collections::BTreeMap::new();
        for piece in strokes.iter().flat_map(|stroke| stroke.windows(2)) {
            let (from, to) = (pixel(piece[0]), pixel(piece[1]));
            let span =
                |a: f64, b: f64| (a.min(b) - reach).floor() as isize..=(a.max(b) + reach) as isize;
            for (x, y) in span(from.1, to.1).flat_map(|y| span(from.0, to.0).map(move |x| (x, y))) {
                let share: &mut f64 = covered.entry((x, y)).or_default();
                *share = share.max(reach - gap((x as f64 + 0.5, y as f64 + 0.5), from, to));
            }
        }
        let touched = covered.into_iter().filter(|&(_, share)| share > 0.0);
        Self { advance, pixels: touched.map(|((x, y), share)| (x, y, share.min(1.0))).collect() }
    }
}

/// The distance from a point to a piece of line.
fn gap(point: Point, from: Point, to: Point) -> f64 {
    let along = (point.0 - from.0) * (to.0 - from.0) + (point.1 - from.1) * (to.1 - from.1);
    let share = along / distance(from, to).powi(2).max(f64::EPSILON);
    distance(point, between(from, to, share.clamp(0.0, 1.0)))
}
