//! The quick search: A* in whole ticks, from one piece of a draft to any other.
//!
//! ```text
//! queue every cell of the piece
//! take the entry with the least key: its total, plus an estimate of the way to one aim
//!     if its cell is closed, skip it; if it is of another piece, trace the path back
//!     close it, and queue each open neighbour with its step, its turn and the prices of crowding
//! ```
//!
//! A key is its bucket's number, and each step only adds what it changes. So nothing stores a
//! total, and a cell needs one bit to say that it is closed. That keeps a large board in the cache,
//! and spares most of the time that fresh memory takes. The step that goes straight on is queued
//! last, and so tried first among equals.
//!
//! A cell is closed by its first way in, so turns are not priced exactly. States for each heading
//! gave no cheaper routings in the same time.

use crate::lattice::{Node, Place, Way};
use crate::layout::{Layout, Spot};
use crate::limits::{Halt, Meter};
use crate::queue::{Entry, Queue};
use crate::tree::{Links, Visit};

/// What a search charges beside the true costs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prices {
    /// For each other user of a cell. It may be infinite.
    pub sharing: f64,
    /// For each time that a cell has been fought over: always, and for each other user.
    pub history: [f64; 2],
    /// For each step along a column of an even layer, or along a row of an odd one.
    pub grain: f64,
    /// The estimate for each cell to go. Above the least cost, the search is quicker and greedier.
    pub rate: f64,
}

/// A search ends at any cell of the draft that is no seed.
pub(crate) struct Goal {
    /// One such cell, which the estimate leads to.
    pub aim: Node,
    pub avoided: Option<Node>,
    /// The highest key that is worth a look.
    pub limit: f64,
}

/// The way into a cell that a search starts from.
pub(crate) const SEED: Way = 7;

#[derive(Default)]
pub(crate) struct Search {
    queue: Queue,
    /// The last path found, from its goal back to a seed: each cell, and the way to the next.
    pub path: Vec<(Node, Way)>,
}

impl Search {
    /// Whether it finds a path.
    pub fn run(
        &mut self,
        layout: &mut Layout,
        seeds: &[Visit],
        goal: &Goal,
        prices: &Prices,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let ticks = Ticks::new(layout, goal, prices);
        self.queue.reset();
        self.queue.reserve(seeds.len())?;
        for &Visit { node, .. } in seeds {
            let key = ticks.estimate(ticks.gaps(layout.board.lattice.place(node)));
            if key <= ticks.limit {
                self.queue.push(key as u64, node, 0, SEED);
            }
        }
        let closed = seeds.iter().map(|seed| seed.node).chain(goal.avoided);
        closed.clone().for_each(|node| layout.spots[node as usize].marks |= Spot::CLOSED);
        let reached = self.spread(layout, &ticks, meter);
        let closed = closed.chain(self.queue.entries.iter().map(|entry| entry.node));
        closed.for_each(|node| layout.spots[node as usize].marks &= !Spot::CLOSED);
        let Some(mut entry) = reached? else { return Ok(false) };
        self.path.clear();
        while entry.way as Way != SEED {
            self.path.push((entry.node, entry.way as Way ^ 1));
            entry = self.queue.entries[entry.parent as usize];
        }
        Ok(true)
    }

    #[inline(never)]
    fn spread(
        &mut self,
        layout: &mut Layout,
        ticks: &Ticks,
        meter: &mut Meter,
    ) -> Result<Option<Entry>, Halt> {
        let (board, spots) = (&layout.board, &mut layout.spots[..]);
        while let Some((key, number)) = self.queue.pop() {
            let entry @ Entry { node, .. } = self.queue.entries[number as usize];
            let (here, mut came) = (&mut spots[node as usize], entry.way as Way & 7);
            if came == SEED {
                came = here.links.stub().map_or(SEED, |back| back ^ 1);
            } else if here.marks & Spot::CLOSED != 0 {
                continue;
            } else if here.links != Links::NONE {
                return Ok(Some(entry));
            }
            here.marks |= Spot::CLOSED;
            self.queue.reserve(6)?;
            meter.spend(1)?;

            let place = board.lattice.place(node);
            let (gaps, half) = (ticks.gaps(place), board.half_ticks(node));
            let open = board.ways_from(node, place) & !(1 << (came ^ 1));
            let [mut along, mut across] = ticks.grain[place[2] as usize & 1].map(|it| it + half);
            let mut key = key as i64;
            let mut ahead = [0; 4];
            if ticks.turn > 0 {
                ahead = ticks.turns_ahead(gaps);
                key -= ahead[entry.way as usize / 2 % 4];
                along += ahead[0] + if came / 2 == 1 { ticks.turn } else { 0 };
                across += ahead[1] + if came / 2 == 0 { ticks.turn } else { 0 };
            }
            // The compiler does not unroll a loop over the ways, and it is slower.
            macro_rules! offer {
                ($way:expr, $step:expr) => {
                    if open & 1 << $way != 0 {
                        let (next, axis) = (board.lattice.step(node, $way), $way / 2);
                        let spot = spots[next as usize];
                        if spot.marks & Spot::CLOSED == 0 {
                            let mut step =
                                key + $step + if axis < 2 { board.half_ticks(next) } else { 0 };
                            let is_toward =
                                if $way % 2 == 1 { gaps[axis] < 0 } else { gaps[axis] > 0 };
                            if spot.links != Links::NONE {
                                step -= ticks.estimate(gaps) + ahead[axis];
                                step +=
                                    i64::from(spot.links.toggled($way ^ 1).is_turn()) * ticks.turn;
                            } else {
                                let rate = ticks.rates[axis / 2];
                                step += ticks.crowding(spot) + if is_toward { -rate } else { rate };
                            }
                            if step <= ticks.limit {
                                self.queue.push(step as u64, next, number, $way);
                            }
                        }
                    }
                };
            }
            offer!(4, ticks.via);
            offer!(5, ticks.via);
            if came / 2 == 0 {
                offer!(2, across);
                offer!(3, across);
                offer!(0, along);
                offer!(1, along);
            } else {
                offer!(0, along);
                offer!(1, along);
                offer!(2, across);
                offer!(3, across);
            }
        }
        Ok(None)
    }
}

/// The terms of one search, in ticks.
struct Ticks {
    aim: Place,
    limit: i64,
    via: i64,
    turn: i64,
    /// By the parity of the layer, and the axis.
    grain: [[i64; 2]; 2],
    sharing: i64,
    history: [i64; 2],
    /// The other users from which a cell is closed.
    full: u8,
    /// Of the estimate: for a cell, for a layer, and for a turn that must come.
    rates: [i64; 3],
}

impl Ticks {
    fn new(layout: &Layout, &Goal { aim, limit, .. }: &Goal, prices: &Prices) -> Self {
        let (board, is_through) = (&layout.board, layout.spot(aim).links.is_through());
        let ticks = |cost| i64::from(board.ticks(cost));
        let (via, vias) = if is_through { (0.0, 1.0) } else { (board.via, 2.0) };
        let price = |price| i64::from(board.price_ticks(price));
        Self {
            aim: board.lattice.place(aim),
            limit: board.tick_limit(limit),
            via: ticks(board.via),
            turn: ticks(board.turn),
            grain: [[0, ticks(prices.grain)], [ticks(prices.grain), 0]],
            sharing: price(prices.sharing),
            history: prices.history.map(price),
            full: if prices.sharing.is_finite() { Spot::FULL } else { 1 },
            rates: [prices.rate, via, board.least_turn(vias)].map(ticks),
        }
    }

    #[inline(always)]
    fn gaps(&self, place: Place) -> Place {
        [0, 1, 2].map(|axis| place[axis] - self.aim[axis])
    }

    #[inline(always)]
    fn estimate(&self, [cols, rows, layers]: Place) -> i64 {
        i64::from(cols.abs() + rows.abs()) * self.rates[0] + i64::from(layers.abs()) * self.rates[1]
    }

    /// The estimate of the turn that must come, by the axis along which a wire enters or leaves.
    #[inline(always)]
    fn turns_ahead(&self, [cols, rows, layers]: Place) -> [i64; 4] {
        let turn = if layers == 0 || self.rates[1] == 0 { self.rates[2] } else { 0 };
        [i64::from(rows != 0) * turn, i64::from(cols != 0) * turn, 0, 0]
    }

    #[inline(always)]
    fn crowding(&self, spot: Spot) -> i64 {
        let (others, history) = (spot.others(), i64::from(spot.history));
        let price = history * self.history[0]
            + i64::from(others) * (self.sharing + history * self.history[1]);
        price | i64::from(others >= self.full) << 61
    }
}
