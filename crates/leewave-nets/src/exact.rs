//! The exact search: the cheapest wire of a net with two pins, by plain A* on the true costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use crate::draft::Draft;
use crate::lattice::{Node, Way, is_via, ways};
use crate::layout::Spot;
use crate::limits::{Halt, reserve};
use crate::search::SEED;
use crate::tree::{Links, Tree};
use crate::work::Work;

/// A mark for each way into a cell that matters where turns cost: along a row, along a column, and
/// by each via, which may not be taken straight back.
const HEADINGS: [u8; 8] = [1, 1, 2, 2, 4, 8, 0, 0];

/// Drops the bits of a key that only rounding sets, so that equal ones tie.
const NOISE: u32 = 8;

impl Work<'_> {
    /// Its cost among the walls and pins alone, and the wire, if that is less than `limit`. The
    /// tree can cost more, if the way crossed itself.
    pub fn alone(&mut self, net: usize, limit: f64) -> Result<Option<(f64, Rc<Tree>)>, Halt> {
        let mut draft = Draft::new(&mut self.layout, net, false);
        let (root, aim) = (draft.ends[0], draft.ends[1]);
        self.piece.clear();
        draft.walk(root, &mut self.piece);
        let (board, spots) = (&draft.layout.board, &mut draft.layout.spots);
        let (lattice, is_through) = (&board.lattice, spots[aim as usize].links.is_through());
        let (via, vias) = if is_through { (0.0, 1.0) } else { (board.via, 2.0) };
        let (aim, turn) = (lattice.place(aim), board.least_turn(vias));
        let estimate = |node: Node, came: Way| {
            let place = lattice.place(node);
            let [cols, rows, layers] = [0, 1, 2].map(|axis| (place[axis] - aim[axis]).abs());
            let vias = f64::from(layers) * via;
            let must_turn =
                (cols > 0 || came / 2 == 0) && (rows > 0 || came / 2 == 1) && vias == 0.0;
            f64::from(cols + rows) * board.least + vias + if must_turn { turn } else { 0.0 }
        };
        let closing = if board.turn > 0.0 { HEADINGS } else { [Spot::CLOSED; 8] };

        // Each entry is a total, a cell, the way in, and the entry before.
        let mut entries = Vec::from_iter(self.piece.iter().map(|seed| (0.0, seed.node, SEED, 0)));
        let mut queue = BinaryHeap::from_iter((0..entries.len() as u32).map(|at| (Reverse(0), at)));
        entries.iter().for_each(|entry| spots[entry.1 as usize].marks |= Spot::CLOSED);
        let goal = loop {
            let Some((_, at)) = queue.pop() else { break Ok(None) };
            let (total, node, came, _) = entries[at as usize];
            let here = &mut spots[node as usize];
            if came != SEED && here.marks & closing[came] != 0 {
                continue;
            } else if came != SEED && here.links != Links::NONE {
                break Ok(Some(entries[at as usize]));
            }
            here.marks |= closing[came];
            if let Err(halt) = self.meter.spend(3).and_then(|()| reserve(&mut entries, 6)) {
                break Err(halt);
            }
            for way in ways(board.ways_from(node, lattice.place(node)) & !(1 << (came ^ 1))) {
                let next = lattice.step(node, way);
                let spot = spots[next as usize];
                let is_turn = !is_via(way) && came / 2 == (way / 2) ^ 1;
                let total =
                    total + board.step_cost(node, way) + if is_turn { board.turn } else { 0.0 };
                let is_free = spot.users != Spot::FIXED || spot.links != Links::NONE;
                let key = total + estimate(next, way);
                if is_free && spot.marks & closing[way] == 0 && key < limit {
                    queue.push((Reverse(key.to_bits() >> NOISE), entries.len() as u32));
                    entries.push((total, next, way, at));
                }
            }
        };
        entries.iter().for_each(|entry| spots[entry.1 as usize].marks &= !Spot::CLOSED);

        let Some(goal) = goal? else { return Ok(None) };
        let back = std::iter::successors(Some(goal), |entry| Some(entries[entry.3 as usize]));
        let path = back.take_while(|entry| entry.2 != SEED).map(|entry| (entry.1, entry.2 ^ 1));
        draft.add(&Vec::from_iter(path));
        Ok(Some((goal.0, draft.finish(root))))
    }
}
