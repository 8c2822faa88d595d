//! One net, written into the spots' links, where its wires can be cut and added to. The layout's
//! own trees do not change until the draft is finished and put in their place.

use std::rc::Rc;

use crate::lattice::{Node, Way, ways};
use crate::layout::{Layout, Spot};
use crate::tree::{Links, Tree, Visit};

pub(crate) struct Draft<'a> {
    pub layout: &'a mut Layout,
    old: Rc<Tree>,
    /// The cells of the wires that were added.
    added: Vec<Node>,
    /// Each piece holds one of these cells. Others may have been cut out since.
    pub ends: Vec<Node>,
    pub pieces: usize,
    pub cost: f64,
}

impl<'a> Draft<'a> {
    /// The net with its wires, or with its pins alone.
    pub fn new(layout: &'a mut Layout, net: usize, keeps_wires: bool) -> Self {
        let old = layout.trees[net].clone();
        for cell in &old.cells {
            let spot = &mut layout.spots[cell.node as usize];
            spot.marks = Spot::WAS_OWN;
            spot.links = if keeps_wires { cell.links } else { Links::NONE };
        }
        let Tree { cells, pieces, cost } = if keeps_wires { &*old } else { &*layout.bare[net] };
        let mut ends = Vec::new();
        if *pieces > 1 {
            for cell in cells {
                layout.spots[cell.node as usize].links = cell.links;
                ends.extend((cell.back == 0).then_some(cell.node));
            }
        }
        let (pieces, cost) = (*pieces, *cost);
        Self { layout, old, added: Vec::new(), ends, pieces, cost }
    }

    pub fn links(&self, node: Node) -> Links {
        self.layout.spot(node).links
    }

    /// Lays one step, or removes it if it is there.
    #[inline]
    fn toggle(&mut self, node: Node, way: Way) {
        let Layout { board, spots, .. } = &mut *self.layout;
        let is_laid = spots[node as usize].links.ways() & 1 << way == 0;
        // A forest has as many pieces as it has more cells than steps.
        let (mut pieces, mut turns) = (if is_laid { -1 } else { 1 }, 0);
        for (node, way) in [(node, way), (board.lattice.step(node, way), way ^ 1)] {
            let links = &mut spots[node as usize].links;
            let old = std::mem::replace(links, links.toggled(way));
            pieces += isize::from(old == Links::NONE) - isize::from(*links == Links::NONE);
            turns += i32::from(links.is_turn()) - i32::from(old.is_turn());
        }
        let cost = board.step_cost(node, way);
        self.pieces = self.pieces.wrapping_add_signed(pieces);
        self.cost += if is_laid { cost } else { -cost } + f64::from(turns) * board.turn;
    }

    /// Removes the wires from a cell, up to `reach` more steps along each, or to a pin or a fork.
    pub fn cut(&mut self, node: Node, reach: usize) {
        for way in ways(self.links(node).wires()) {
            self.toggle(node, way);
            let end = self.trim(self.layout.board.lattice.step(node, way), reach);
            self.ends.push(end);
        }
        self.ends.push(node);
    }

    /// Shortens a stub by up to `reach` steps, and returns where it then ends.
    fn trim(&mut self, mut node: Node, reach: usize) -> Node {
        for _ in 0..reach {
            let Some(way) = self.links(node).stub() else { break };
            self.toggle(node, way);
            node = self.layout.board.lattice.step(node, way);
        }
        node
    }

    /// Lays a path between two pieces: each cell but the last, with the way to the next.
    pub fn add(&mut self, path: &[(Node, Way)]) {
        self.added.extend(path.iter().map(|&(node, _)| node));
        for (at, &(node, way)) in path.iter().enumerate() {
            let next = self.layout.board.lattice.step(node, way);
            // A path may cross itself to dodge a turn. Its loop is left open, and so trimmed.
            match at + 1 < path.len() && self.links(next) != Links::NONE {
                true => self.ends.push(node),
                false => self.toggle(node, way),
            }
        }
    }

    /// Lists the cells that hang together with `root`, depth first.
    pub fn walk(&self, root: Node, cells: &mut Vec<Visit>) {
        let (lattice, mut forks) = (&self.layout.board.lattice, Vec::new());
        let (mut node, mut back) = (root, 0u8);
        loop {
            let links = self.links(node);
            cells.push(Visit { node, links, back });
            // Each step waits for the load before it, unless a straight run is seen as one.
            let mut onward = links.ways() & !back;
            if back != 0 && onward == 1 << (back.trailing_zeros() ^ 1) {
                let way = onward.trailing_zeros() as Way;
                while self.links(lattice.step(node, way)) == links {
                    node = lattice.step(node, way);
                    cells.push(Visit { node, links, back });
                }
            }
            if onward == 0 {
                let Some(fork) = forks.pop() else { return };
                (node, onward) = fork;
            }
            let way = onward.trailing_zeros() as Way;
            if onward != 1 << way {
                forks.push((node, onward ^ 1 << way));
            }
            (node, back) = (lattice.step(node, way), 1 << (way ^ 1));
        }
    }

    /// The tree of a draft that is in one piece, without its stubs.
    pub fn finish(mut self, root: Node) -> Rc<Tree> {
        while let Some(end) = self.ends.pop() {
            self.trim(end, usize::MAX);
        }
        let mut cells = Vec::with_capacity(self.old.cells.len() + self.added.len());
        self.walk(root, &mut cells);
        Rc::new(Tree { cells, pieces: 1, cost: self.cost })
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        for node in self.old.cells.iter().map(|cell| cell.node).chain(self.added.iter().copied()) {
            let spot = &mut self.layout.spots[node as usize];
            (spot.links, spot.marks) = (Links::NONE, 0);
        }
    }
}
