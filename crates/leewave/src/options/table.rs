//! Every option, declared once: its documentation, type, default, scope, values and help.

use std::f64::consts::SQRT_2;

use super::Options;
use super::setting::{Convert, Kind, Scope, Setting, options};
use crate::cell::Step;
use crate::error::Result;
use crate::{Cell, Corners, CostRule, Direction, Moves, SlopeCost, TurnRule};

// Options of these types have builder methods that are written by hand.
type Length = f64;
type KindCosts = Option<Vec<(u8, f64)>>;
type Slopes = Option<SlopeCost>;

options! {
    /// How a walker moves: which moves there are, and what each costs. An index is built for one.
    movement: Movement {
        /// The moves. Without this there are four, or six on hexagons and on layers.
        moves: [Option<Moves>] = None, Movement, Kind::Name(Moves::NAMES), "KIND",
            "4 straight, 8 with diagonals, knight, any (any angle), continuous (approximate); on layers 6, 18 or 26 (default: 4)";

        step: [Vec<Step>] = Vec::new(), Movement, Kind::Leaps, "DR,DC[,LEN]",
            "Move only by these leaps: rows down, columns right, and a length if not 1";

        /// When a diagonal may cut a corner. For a wide walker, a side cell is free if it fits there.
        corners: [Corners] = Corners::Never, Movement, Kind::Name(Corners::NAMES), "RULE",
            "May a diagonal cut a wall's corner? never (default), one (one side cell is free) or always";

        /// The length of a diagonal among eight moves: from 1 to 2, √2 by default.
        diagonal_cost: [f64] = SQRT_2, Movement,
            Kind::Number { least: 1.0, most: 2.0 }, "X",
            "What a diagonal costs, from 1 to 2 (default: the square root of 2)";

        /// Whether a move pays for the cell that it enters (the default) or for the mean of both.
        cost_rule: [CostRule] = CostRule::Enter, Movement, Kind::Name(CostRule::NAMES), "enter|mean",
            "A move pays for the cell that it enters (default), or for the mean of both, as in a GIS";

        /// The walker covers `unit`×`unit` cells, at least 1, and stays inside the map. It is placed
        /// by its top-left cell, and pays for the most costly cell that it covers.
        unit: [usize] = 1, Movement, Kind::Count { least: 1 }, "N",
            "The walker covers N by N cells, is placed by its top-left one, and pays for the costliest";

        /// A cell is usable only if its centre is more than `radius` from the centre of every wall.
        /// The cells beyond the map's edge count as walls, unless it wraps there. With
        /// [`unit`](Self::unit), every covered cell must be usable.
        ///
        /// From half a cell up, it is refused beside thin walls and [`Moves::Any`].
        radius: [f64] = 0.0, Movement, Kind::AMOUNT, "R",
            "Keep more than R away from every wall and from beyond the edge, centre to centre";

        /// Keeps the walker away from walls where it can. A cell whose centre is `d < inflate` from
        /// the nearest wall's costs [`inflate_cost`](Self::inflate_cost) × (1 − `d` / `inflate`) more.
        inflate: [f64] = 0.0, Movement, Kind::AMOUNT, "R",
            "Cells less than R from a wall cost more, the more the nearer they are";

        /// The weight of [`inflate`](Self::inflate), 4 by default.
        inflate_cost: [f64] = 4.0, Movement, Kind::AMOUNT, "W",
            "At a distance d from a wall, inflation adds W * (1 - d/R) (default: 4)";

        /// On a grid with heights, a move may rise at most this much.
        max_climb: [f64] = f64::INFINITY, Movement, Kind::LIMIT, "X",
            "With heights, a move may rise at most X";

        /// On a grid with heights, a move may fall at most this much.
        max_drop: [f64] = f64::INFINITY, Movement, Kind::LIMIT, "X",
            "With heights, a move may fall at most X";

        /// What each unit of height that a move gains adds to its cost, 0 by default.
        climb_cost: [f64] = 0.0, Movement, Kind::AMOUNT, "A",
            "A move costs A more for each unit of height that it gains";

        /// What each unit of height that a move loses adds to its cost, 0 by default.
        drop_cost: [f64] = 0.0, Movement, Kind::AMOUNT, "B",
            "A move costs B more for each unit of height that it loses";

        slope_cost: [Slopes] = None, Movement, Kind::Slopes, "tobler|FILE",
            "With heights, multiply a move's cost by Tobler's hiking function, or by a CSV of slope,factor";

        kind_costs: [KindCosts] = None, Movement, Kind::KindCosts, "KIND=X",
            "What each kind of ground costs";

        /// The cost of every kind of ground that [`kind_costs`](Self::kind_costs) leaves out.
        other_cost: [Option<f64>] = None, Movement, Kind::LIMIT, "X",
            "What the other kinds of ground cost";
    }

    /// What one question asks: its limits, what counts as arriving, and which path is best.
    query: Query {
        /// Nothing that costs more than `max_cost` is reached. The work done follows what the limit
        /// covers, not the size of the map.
        max_cost: [f64] = f64::INFINITY, Field, Kind::LIMIT, "X",
            "Reach nothing that costs more than X";

        within: [Length] = 0.0, Field, Kind::AMOUNT, "N",
            "Any cell within N of a goal counts as the goal, which may then be a wall";

        avoid: [Vec<Cell>] = Vec::new(), Field, Kind::Cells, "ROW,COL",
            "No path passes through this cell, though one may start or end on it";

        /// Paths only: if no start is usable, being a wall or too near one, begin with the fewest
        /// moves of a one-cell walker that reach a usable cell. Of those ways out, the one that makes
        /// the whole path cheapest is taken.
        ///
        /// Every move enters a free cell, so a start deep inside a wall has no way out. With a
        /// [`radius`](Self::radius), no move lessens the distance to the nearest wall or edge.
        escape: [bool] = false, Batch, Kind::Switch, "",
            "From a start in a wall or too near one, first take the shortest way out";

        /// Paths only: replace moves by straight lines wherever those are clear and cost no more, and
        /// give them as [`Path::points`](crate::Path::points). It works over costs, but promises no
        /// optimum. `max_cost` limits the path before it is smoothed. Every point of a line stays more
        /// than the [`radius`](Self::radius) from the centre of every wall.
        smooth: [bool] = false, Batch, Kind::Switch, "",
            "Straighten the path wherever a clear line costs no more; not always the best line";

        /// Paths only: among the cheapest paths to the chosen goal, take one with the fewest turns.
        fewest_turns: [bool] = false, Batch, Kind::Switch, "",
            "Among the cheapest paths, take one with the fewest turns";

        /// Paths only: each change of direction adds `turn_cost`, 0 or more. The first move is no turn
        /// unless there is a [`heading`](Self::heading).
        turn_cost: [f64] = 0.0, Batch, Kind::AMOUNT, "X",
            "Add X to the cost for each change of direction";

        /// Paths only, with a turn cost: whether each turn pays it once (the default), or by its angle.
        turn_rule: [TurnRule] = TurnRule::Each, Batch, Kind::Name(TurnRule::NAMES), "each|angle",
            "The turn cost is for each turn (default), or for each 90 degrees of its angle";

        /// Paths only, with a turn cost or the fewest turns: the walker starts facing this way, so a
        /// first move in any other direction is one turn.
        heading: [Option<Direction>] = None, Batch, Kind::Name(Direction::NAMES), "WAY",
            "Start facing up, down, left or right: another first move is a turn";

        via: [Vec<Cell>] = Vec::new(), Path, Kind::Cells, "ROW,COL",
            "Visit this stop on the way: a cell, a mark or a file of points";

        /// Single paths only: visit the stops of [`via`](Self::via) in the cheapest order, which
        /// [`Path::order`](crate::Path::order) gives. Up to 18 stops it is proved the cheapest. Up to
        /// 2,000 it is a good one.
        best_order: [bool] = false, Path, Kind::Switch, "",
            "Visit the stops in the cheapest order: exact up to 18 stops, a good tour beyond";

        /// Single paths only: if no goal is reached, go to the reachable cell nearest a goal in a
        /// straight line (ties: cheaper, topmost, leftmost). That is an
        /// [`Outcome::Partial`](crate::Outcome).
        closest: [bool] = false, Path, Kind::Switch, "",
            "If no goal can be reached, go as near to one as possible";
    }
}
