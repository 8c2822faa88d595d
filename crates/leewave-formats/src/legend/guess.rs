//! Likely legends and marks, from how often each value occurs and where.

use leewave::{Cell, Grid};

use super::Meaning;
use crate::advice::Advice;
use crate::ends::{MOST_MARKED, is_goal_name};
use crate::format::Format;
use crate::map::Mark;
use crate::number;

/// A map with more values than this holds quantities, not kinds of cell.
const MOST_VALUES: usize = 64;
/// With more kinds of cell than this, nothing tells which are the walls.
const MOST_KINDS: usize = 4;

pub(super) struct Count {
    key: u64,
    pub name: String,
    meaning: Meaning,
    cells: usize,
    /// How many of them lie on the map's edge.
    rim: usize,
    /// How many are the top-left or the bottom-right cell.
    corners: usize,
    /// The first few of them.
    places: Vec<Cell>,
}

/// The values of a map in the order of their first cells, by a key that the legend chooses.
pub(super) struct Census {
    rows: usize,
    cols: usize,
    pub counts: Vec<Count>,
    /// Whether some values were left out for being too many.
    pub overflows: bool,
}

impl Census {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, counts: Vec::new(), overflows: false }
    }

    #[inline]
    pub fn add(&mut self, cell: Cell, key: u64, describe: impl FnOnce() -> (String, Meaning)) {
        let at = self.counts.iter().position(|count| count.key == key).unwrap_or(self.counts.len());
        if at == MOST_VALUES {
            self.overflows = true;
            return;
        }
        if at == self.counts.len() {
            let ((name, meaning), (cells, rim, corners, places)) = (describe(), Default::default());
            self.counts.push(Count { key, name, meaning, cells, rim, corners, places });
        }
        let (count, last) = (&mut self.counts[at], Cell::new(self.rows - 1, self.cols - 1));
        count.cells += 1;
        if cell.row == 0 || cell.col == 0 || cell.row == last.row || cell.col == last.col {
            count.rim += 1;
            count.corners += usize::from(cell == Cell::new(0, 0) || cell == last);
        }
        if count.cells <= MOST_MARKED {
            count.places.push(cell);
        }
    }

    /// Whether a value is rare enough to mark an end.
    fn is_mark(&self, count: &Count) -> bool {
        let is_few = count.cells <= MOST_MARKED && count.cells * 16 <= self.rows * self.cols;
        // These are wall or floor however rare, unless two other values are.
        let is_kind = ["0", "1", "-1", "#", " "].contains(&&*count.name)
            && self.counts.iter().filter(|other| other.cells > MOST_MARKED).count() < 2;
        !is_kind && (count.cells == 1 || is_few && (count.cells == 2 || is_goal_name(&count.name)))
    }

    /// The rare values that may be the ends. A lone `#` is a wall only until it is named as one.
    pub fn marks(&self, grid: &Grid) -> impl Iterator<Item = Mark> {
        let is_open = |count: &Count| grid.is_free(count.places[0]) || count.name == "#";
        let spare =
            self.counts.iter().filter(move |c| !self.overflows && self.is_mark(c) && is_open(c));
        spare.map(|count| Mark { name: count.name.clone(), cells: count.places.clone() })
    }

    /// Flags that explain the unknown values as their author may have meant them, the likeliest first.
    pub fn legends(&self, format: Format, has_ends: bool) -> Vec<Advice> {
        let unknown = self.counts.iter().filter(|count| count.meaning == Meaning::Unknown);
        let values = Vec::from_iter(unknown.clone().filter_map(|count| number::parse(&count.name)));
        let (rare, common): (Vec<_>, Vec<_>) = unknown.partition(|count| self.is_mark(count));
        let (costs, all_but_zero) = (Advice::switch("costs"), Advice::flag("free", 0));
        let (has_zero, is_whole) = (values.contains(&0.0), values.iter().all(|v| v.fract() == 0.0));
        let is_surface = self.overflows || values.len() > (self.rows * self.cols / 4).max(9);
        let lacks_wall = !has_zero && !values.contains(&-1.0) && common.len() != 2;
        let is_raster = matches!(format, Format::Esri | Format::GeoTiff);
        match format {
            // Nothing shows what a tile is, but 0 is none.
            Format::Tiled | Format::Ldtk if has_zero => vec![all_but_zero, Advice::flag("wall", 0)],
            Format::Tiled | Format::Ldtk => Vec::new(),
            _ if is_raster && is_surface => vec![Advice::switch("heights"), costs],
            // These are the codes of land cover.
            _ if is_raster && is_whole && values.len() > 2 && !values.contains(&1.0) => Vec::new(),
            Format::Npy | Format::Matrix if is_surface => vec![costs, Advice::switch("heights")],
            Format::Text if values.len() < common.len() => {
                self.kinds(format, &rare, &common, has_ends)
            }
            _ if !is_whole
                || lacks_wall && format != Format::Text
                || values.len() > MOST_KINDS + 1 =>
            {
                [costs].into_iter().chain((has_zero && is_whole).then_some(all_but_zero)).collect()
            }
            _ => self.kinds(format, &rare, &common, has_ends),
        }
    }

    /// The same where each unknown value is a kind of cell.
    fn kinds(
        &self,
        format: Format,
        rare: &[&Count],
        common: &[&Count],
        has_ends: bool,
    ) -> Vec<Advice> {
        let known = |test: fn(Meaning) -> bool| {
            let counts = self
                .counts
                .iter()
                .filter(|c| test(c.meaning) && (!self.is_mark(c) || c.name == "."));
            Vec::from_iter(counts.map(|count| &*count.name))
        };
        let walls = known(|meaning| matches!(meaning, Meaning::Wall | Meaning::Obstacle));
        let has_floor = !known(|meaning| matches!(meaning, Meaning::Floor(_))).is_empty();
        let names = || common.iter().chain(rare).map(|count| &*count.name);
        let as_walls = |names: &[&str]| match names.len() > 3
            && names.concat().chars().count() == names.len()
        {
            true if format == Format::Text => Advice::flag("wall", names.concat()),
            _ => Advice::each("wall", names),
        };
        let as_floor = match walls.is_empty() {
            true => Advice::each("cost", names().map(|name| format!("{name}=1"))),
            false => as_walls(&walls),
        };
        if self.overflows || common.len().max(rare.len()) > MOST_KINDS {
            return Vec::from_iter((!walls.is_empty()).then_some(as_floor));
        }
        let is_floor = format == Format::Text && common.len() == 1 && !has_floor;
        let are_marks = common.is_empty() && (has_floor || format == Format::Text && has_ends);
        let mut legends =
            Vec::from_iter((!walls.is_empty() || is_floor || are_marks).then_some(as_floor));
        let (mut likeliest, is_framed) = self.likeliest_walls(common);
        let singly = likeliest.iter().take(if is_framed { 1 } else { 3 }).filter(|_| !is_floor);
        legends.extend(singly.map(|&name| as_walls(&[name])));
        likeliest.retain(|&name| name != "0");
        legends.extend(
            ((has_floor || common.len() > 2) && likeliest.len() > 1).then(|| as_walls(&likeliest)),
        );
        legends.extend((common.is_empty() && has_ends).then(|| as_walls(&Vec::from_iter(names()))));
        // Beside other walls, digits are most often costs. Two lone ones are the ends.
        let prices =
            names().filter(|name| number::parse(name).is_some_and(|cost| cost > 0.0)).count();
        let has_zero = names().any(|name| name == "0");
        if names().any(|name| number::parse(name) > Some(1.0))
            && (prices != 2 || rare.len() < 2)
            && !is_framed
        {
            let is_likely = !has_zero || !walls.is_empty() || common.len() > 2;
            legends.splice(
                if walls.is_empty() { legends.len()..legends.len() } else { 0..0 },
                is_likely.then(|| Advice::switch("costs")),
            );
        }
        legends
    }

    /// The names of some values, the likeliest wall first, and whether that one surely frames a maze.
    /// Without a frame, puzzles ask for a path between two corners, so no wall stands in those.
    fn likeliest_walls<'a>(&self, counts: &[&'a Count]) -> (Vec<&'a str>, bool) {
        const USUAL: [&str; 13] =
            ["-1", "1", "x", "%", "w", "wall", "*", "@", "+", "=", "■", "⬛", "100"];
        let inner = self.rows.saturating_sub(2) * self.cols.saturating_sub(2);
        let rim = self.rows * self.cols - inner;
        let marks: usize =
            self.counts.iter().filter(|count| self.is_mark(count)).map(|count| count.cells).sum();
        let frames =
            |count: &Count| count.rim * 10 >= rim * 9 && (count.cells - count.rim) * 3 < inner * 2;
        let usual =
            |count: &Count| USUAL.iter().position(|usual| count.name.eq_ignore_ascii_case(usual));
        let mut counts = counts.to_vec();
        counts.sort_by_key(|count| {
            // Thick walls fill most of a map, and so does open floor. Where there are marks, trying the
            // reading shows whether it walls them in.
            let is_frame = frames(count) || count.rim + marks >= rim && marks > 0;
            (!is_frame, count.corners == 2 && !is_frame, usual(count).unwrap_or(USUAL.len()))
        });
        let is_framed =
            rim >= 24 && counts.first().is_some_and(|&wall| frames(wall) && usual(wall).is_some());
        (counts.into_iter().map(|count| count.name.as_str()).collect(), is_framed)
    }
}
