//! Where a shortest path can go from one corner.

use super::cone::Cone;
use super::edge::Edge;
use super::point::{Area, Point};
use super::quadrant::Quadrant;

/// The edges from a corner into one of its quadrants.
///
/// A path that arrives heading into that quadrant can be shortest only if it is *taut*: it goes
/// straight on or bends toward the wall. Edges are sorted, so the taut ones are a prefix.
#[derive(Clone, Debug)]
pub(crate) struct Fan {
    quadrant: Quadrant,
    /// The direction nearest to the wall's face that has an edge or an unfinished cone.
    first: Option<Point>,
    /// Up to this direction, `edges` is complete.
    finished_to: Point,
    /// Bounds the scanned cells and their neighbours. An edit inside it invalidates the fan.
    pub(super) scanned: Area,
    edges: Box<[Edge]>,
    /// Cones at which the scan ran out of budget. A search continues them as needed.
    unfinished: Box<[Cone]>,
}

impl Fan {
    /// `edges` must be sorted by [`Quadrant::compare`].
    pub(super) fn new(
        quadrant: Quadrant,
        scanned: Area,
        edges: Vec<Edge>,
        cones: Vec<Cone>,
    ) -> Self {
        let open_from = quadrant.first(cones.iter().flat_map(|cone| cone.rays()));
        let first_edge = edges.first().map(|edge| edge.offset);
        Self {
            quadrant,
            first: quadrant.first(first_edge.into_iter().chain(open_from)),
            finished_to: open_from.unwrap_or(quadrant.axes()[1]),
            scanned,
            edges: edges.into(),
            unfinished: cones.into(),
        }
    }

    #[inline]
    fn is_taut(&self, heading: Point, onward: Point) -> bool {
        self.quadrant.compare(onward, heading).is_le()
    }

    /// Whether `edges` has all that a path arriving along `heading` can need.
    #[inline]
    fn is_finished(&self, heading: Point) -> bool {
        self.quadrant.compare(heading, self.finished_to).is_le()
    }

    /// The edges on which a path arriving along `heading` stays taut.
    #[inline]
    pub fn edges(&self, heading: Point) -> impl Iterator<Item = Edge> {
        self.edges.iter().copied().take_while(move |edge| self.is_taut(heading, edge.offset))
    }

    /// The unfinished cones in which a path arriving along `heading` may stay taut.
    #[inline]
    pub fn cones(&self, heading: Point) -> impl Iterator<Item = Cone> {
        let cones = if self.is_finished(heading) { &[] } else { &*self.unfinished };
        let is_taut = move |cone: &Cone| cone.rays().iter().any(|&ray| self.is_taut(heading, ray));
        cones.iter().copied().filter(is_taut)
    }

    /// Whether a path arriving along `heading` has no taut way to another corner.
    #[inline]
    pub fn is_dead_end(&self, heading: Point) -> bool {
        self.first.is_none_or(|first| !self.is_taut(heading, first))
    }

    /// Whether a path arriving at `root` along `heading` might end with a line to `centre`.
    #[inline]
    pub fn may_see(&self, root: Point, heading: Point, centre: Point) -> bool {
        let (offset, diagonal) = (centre - root, self.diagonal());
        ((offset.y ^ diagonal.y) | (offset.x ^ diagonal.x) >= 0)
            & self.is_taut(heading, offset)
            & (self.scanned.contains(centre) | !self.is_finished(offset))
    }

    /// Whether a path arriving along `heading` might end with a line to a centre in `area`.
    #[inline]
    pub fn may_see_into(&self, heading: Point, area: Area) -> bool {
        self.scanned.meets(area) || !self.is_finished(heading)
    }

    /// The direction in which the fan opens.
    #[inline]
    pub fn diagonal(&self) -> Point {
        self.quadrant.diagonal()
    }
}
