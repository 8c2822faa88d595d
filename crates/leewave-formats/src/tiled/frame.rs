//! Where a Tiled map's hexagons and objects lie among its cells.

use leewave::Hex;

use super::document::{Document, Object, Pair};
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

    /// Where an object's centre is on the screen.
    pub fn centre(&self, object: &Object, sprite: Option<Sprite>) -> Pair {
        let project = |[x, y]: Pair| self.projection().apply(x, y);
        let half = object.size.map(|side| side.unwrap_or(0.0) / 2.0);
        // Shapes lie on the ground, but tiles and text face the viewer.
        let [right, down] = match sprite {
            Some(Sprite { alignment, size, offset }) => {
                let alignment = match &*alignment {
                    "" | "unspecified" if self.is("isometric") => "bottom",
                    "" | "unspecified" => "bottomleft",
                    given => given,
                };
                let has = |side| f64::from(u8::from(alignment.contains(side)));
                let towards = [has("left") - has("right"), has("top") - has("bottom")];
                [0, 1].map(|axis| towards[axis] * size[axis] / 2.0 + offset[axis])
            }
            None if object.is_text => half,
            None => project(object.middle.unwrap_or(half)),
        };
        let (sin, cos) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let ([x, y], [left, top]) = (project(object.position), object.offset);
        [left + x + right * cos - down * sin, top + y + right * sin + down * cos]
    }

    /// The x and y of the tile at a point of the screen.
    pub fn tile_at(&self, [x, y]: Pair) -> (i64, i64) {
        // A centre on the edge of a tile must not slip back over it through rounding.
        let whole = |tiles: f64| (tiles + 1e-9).floor().clamp(-1e12, 1e12) as i64;
        if !self.is("hexagonal") {
            let ([x, y], [width, height]) =
                (Affine::IDENTITY.onto(self.projection()).apply(x, y), self.tile_size);
            return (
                whole(x / if self.is("isometric") { height } else { width }),
                whole(y / height),
            );
        }
        // The nearest centre, with the shifted lines taken as rows. Tiled halves in whole pixels.
        let shifts_columns = self.stagger.axis == "x";
        let turn = |[a, b]: Pair| if shifts_columns { (b, a) } else { (a, b) };
        let ((along, across), (length, depth)) = (turn([x, y]), turn(self.tile_size));
        let (length, tip) =
            (2.0 * (length / 2.0).trunc(), ((depth - self.stagger.side) / 2.0).trunc());
        let pitch = tip + self.stagger.side;
        let nearest_in = |line: i64| {
            let tiles = along / length - if self.is_shifted(line) { 0.5 } else { 0.0 };
            let off_across = across - line as f64 * pitch - (pitch + tip) / 2.0;
            (((tiles - tiles.floor() - 0.5) * length).hypot(off_across), whole(tiles), line)
        };
        let (upper, lower) =
            (nearest_in(whole(across / pitch) - 1), nearest_in(whole(across / pitch)));
        let (_, place, line) = if upper.0 < lower.0 { upper } else { lower };
        if shifts_columns { (line, place) } else { (place, line) }
    }
}
