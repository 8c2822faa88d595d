//! Where a Tiled map's hexagons and objects lie among its cells.

use leewave::Hex;

use super::document::{Document, Object, Pair, Shape};
use super::figure::Figure;
use super::objects::Sprite;
use crate::affine::Affine;
use crate::error::{Result, quoted, refuse};

impl Document<'_> {
    /// The layout of the hexagons, if any, for cells that start at the tile `corner`, as x and y.
    pub fn hex(&self, corner: (i64, i64)) -> Result<Option<Hex>> {
        match self.orientation.as_deref() {
            Some("orthogonal" | "isometric" | "oblique") => return Ok(None),
            Some("hexagonal") => {}
            Some(other) => refuse!(
                "the map's orientation is {}, which is not read; orthogonal, isometric and \
                 hexagonal maps are",
                quoted(other)
            ),
            None => refuse!(
                "this is no Tiled map, as it has no orientation; if it is a tileset, give the map \
                 that uses it"
            ),
        }
        Ok(Some(match self.stagger.axis == "x" {
            true if self.is_shifted(corner.0) => Hex::EvenQ,
            true => Hex::OddQ,
            false if self.is_shifted(corner.1) => Hex::EvenR,
            false => Hex::OddR,
        }))
    }

    /// Whether the row or column with this number in the map is the shifted one.
    fn is_shifted(&self, line: i64) -> bool {
        (line % 2 == 0) == (self.stagger.index == "even")
    }

    fn is(&self, orientation: &str) -> bool {
        self.orientation.as_deref() == Some(orientation)
    }

    /// From the pixels that objects are stored in to those of the screen.
    fn projection(&self) -> Affine {
        let [width, height] = self.tile_size;
        Affine(if self.is("isometric") {
            // Positions run along the map's axes, both in units of the tile's height.
            [[width / height / 2.0, -width / height / 2.0, 0.0], [0.5, 0.5, 0.0]]
        } else if self.is("oblique") {
            [[1.0, self.skew[0] / height, 0.0], [self.skew[1] / width, 1.0, 0.0]]
        } else {
            Affine::IDENTITY.0
        })
    }

    /// Whether the ground is seen at a slant, so that what faces the viewer hides cells behind it.
    pub fn is_slanted(&self) -> bool {
        self.is("isometric") || self.is("oblique")
    }

    /// A tile's size in the pixels that objects are stored in.
    fn stored_tile(&self) -> Pair {
        if self.is("isometric") { [self.tile_size[1]; 2] } else { self.tile_size }
    }

    /// How an object is drawn on the screen.
    pub fn figure<'a>(&self, object: &'a Object, sprite: Option<Sprite>) -> Figure<'a> {
        let shape = object.shape.as_ref().filter(|_| sprite.is_none());
        // Shapes lie on the ground, but tiles and text face the viewer.
        let is_upright = sprite.is_some() || shape == Some(&Shape::Text);
        let (middle, size) = match (sprite, shape) {
            (Some(Sprite { alignment, size, offset }), _) => {
                let alignment = match &*alignment {
                    "" | "unspecified" if self.is("isometric") => "bottom",
                    "" | "unspecified" => "bottomleft",
                    given => given,
                };
                let has = |side| f64::from(u8::from(alignment.contains(side)));
                let towards = [has("left") - has("right"), has("top") - has("bottom")];
                ([0, 1].map(|axis| towards[axis] * size[axis] / 2.0 + offset[axis]), size)
            }
            (_, Some(Shape::Polygon(points) | Shape::Polyline(points))) => {
                let [low, high] = [f64::min, f64::max].map(|pick| {
                    [0, 1].map(|axis| points.iter().map(|at| at[axis]).reduce(pick).unwrap_or(0.0))
                });
                ([0, 1].map(|at| low[at].midpoint(high[at])), [0, 1].map(|at| high[at] - low[at]))
            }
            _ => {
                let size = object.size.map(|side| side.unwrap_or(0.0));
                (size.map(|side| side / 2.0), size)
            }
        };
        let (sin, cos) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let ([x, y], [left, top]) = (object.position, object.offset);
        let [x, y] = self.projection().apply(x, y);
        let (Affine([[a, b, _], [c, d, _]]), [width, height]) = match is_upright {
            true => (Affine::IDENTITY, self.tile_size),
            false => (self.projection(), self.stored_tile()),
        };
        let to_screen = Affine([
            [a * cos - c * sin, b * cos - d * sin, left + x],
            [a * sin + c * cos, b * sin + d * cos, top + y],
        ]);
        let tile = if sin.abs() > cos.abs() { [height, width] } else { [width, height] };
        Figure { shape, middle, size, tile, is_upright, to_screen }
    }

    /// The pixels from one hexagon to the next in its line, those from line to line, and those of
    /// a hexagon's tip. Tiled halves in whole pixels.
    fn honeycomb(&self) -> [f64; 3] {
        let [length, depth] = self.along_lines(self.tile_size);
        let tip = ((depth - self.stagger.side) / 2.0).trunc();
        [2.0 * (length / 2.0).trunc(), tip + self.stagger.side, tip]
    }

    /// Swaps x and y if the shifted lines are columns.
    fn along_lines<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.stagger.axis == "x" { [y, x] } else { [x, y] }
    }

    /// The point of the screen at the centre of a tile.
    pub fn centre_of(&self, x: i64, y: i64) -> Pair {
        if !self.is("hexagonal") {
            let [width, height] = self.stored_tile();
            return self.projection().apply((x as f64 + 0.5) * width, (y as f64 + 0.5) * height);
        }
        let ([place, line], [length, pitch, tip]) = (self.along_lines([x, y]), self.honeycomb());
        let along = (place as f64 + if self.is_shifted(line) { 1.0 } else { 0.5 }) * length;
        self.along_lines([along, line as f64 * pitch + (pitch + tip) / 2.0])
    }

    /// The x and y of the tile at a point of the screen.
    pub fn tile_at(&self, [x, y]: Pair) -> (i64, i64) {
        // A centre on the edge of a tile must not slip back over it through rounding.
        let whole = |tiles: f64| (tiles + 1e-9).floor().clamp(-1e12, 1e12) as i64;
        if !self.is("hexagonal") {
            let [x, y] = Affine::IDENTITY.onto(self.projection()).apply(x, y);
            let [width, height] = self.stored_tile();
            return (whole(x / width), whole(y / height));
        }
        // The nearest centre, with the shifted lines taken as rows.
        let ([along, across], [length, pitch, tip]) = (self.along_lines([x, y]), self.honeycomb());
        let nearest_in = |line: i64| {
            let tiles = along / length - if self.is_shifted(line) { 0.5 } else { 0.0 };
            let off_across = across - line as f64 * pitch - (pitch + tip) / 2.0;
            (((tiles - tiles.floor() - 0.5) * length).hypot(off_across), whole(tiles), line)
        };
        let (upper, lower) =
            (nearest_in(whole(across / pitch) - 1), nearest_in(whole(across / pitch)));
        let (_, place, line) = if upper.0 < lower.0 { upper } else { lower };
        self.along_lines([place, line]).into()
    }
}
