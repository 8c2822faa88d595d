//! From rows of characters to a map.

use std::collections::HashMap;

use leewave::{Cell, Grid, say};
use leewave_nets::Net;

use super::guess::Census;
use super::prices::SymbolPrices;
use super::{Meaning, bad_cost, bad_kind, kind_of, note_if_unused};
use crate::ends::MOST_MARKED;
use crate::error::{Error, Result, quoted, setting};
use crate::format::Format;
use crate::map::{Map, Mark};
use crate::note::note;
use crate::settings::Settings;
use crate::terrain::Terrain;
use crate::{memory, number};

/// The pairs that are taken for the ends of a map without `S` and `E`.
const USUAL_ENDS: [[char; 2]; 5] = [['S', 'G'], ['s', 'g'], ['S', 'F'], ['s', 'f'], ['A', 'B']];

/// Rows of characters, one a cell. Short rows are filled up with spaces.
pub(crate) struct Symbols<'a> {
    format: Format,
    rows: &'a [&'a str],
    cols: usize,
    /// The format's own characters.
    usual: fn(char) -> Meaning,
    /// The cells that are longer than a character. In `rows` they stand as [`Symbols::word`].
    words: &'a [String],
    /// Adds the place of a cell in the file to an error.
    locate: &'a dyn Fn(Error, Cell) -> Error,
    settings: &'a Settings,
    prices: SymbolPrices<'a>,
}

impl<'a> Symbols<'a> {
    const FIRST_WORD: u32 = 0x10_0000;

    pub fn new(
        format: Format,
        rows: &'a [&'a str],
        cols: usize,
        usual: fn(char) -> Meaning,
        words: &'a [String],
        locate: &'a dyn Fn(Error, Cell) -> Error,
        settings: &'a Settings,
    ) -> Self {
        let prices = SymbolPrices::new(&settings.prices, !words.is_empty());
        Self { format, rows, cols, usual, words, locate, settings, prices }
    }

    /// The private-use character that stands for a word, while there are any.
    pub fn word(index: usize) -> Option<char> {
        char::from_u32(Self::FIRST_WORD.checked_add(index.try_into().ok()?)?)
    }

    fn name(&self, symbol: char) -> String {
        let index = u32::from(symbol).checked_sub(Self::FIRST_WORD);
        let word = index.and_then(|index| self.words.get(index as usize));
        word.cloned().unwrap_or_else(|| symbol.to_string())
    }

    /// Whether a flag's value covers a cell. Among single characters, it may list several.
    fn covers(&self, value: &str, name: &str) -> bool {
        let number = number::parse(name);
        match number::range(value) {
            Some(range) => number.is_some_and(|number| range.contains(&number)),
            None if self.words.is_empty() => value.contains(name),
            None => value == name || number.is_some() && number::parse(value) == number,
        }
    }

    /// What the user has said of this very character, if anything.
    fn given(&self, symbol: char) -> Option<Meaning> {
        let (settings, name) = (self.settings, self.name(symbol));
        let is_in = |values: &[String]| values.iter().any(|value| self.covers(value, &name));
        let number = number::parse(&name).filter(|_| settings.costs);
        match self.prices.of(&name) {
            _ if is_in(&settings.walls) => Some(Meaning::Wall),
            Some(cost) => Some(Meaning::Floor(cost)),
            None if is_in(&settings.free) => Some(Meaning::Floor(number.unwrap_or(1.0))),
            None => number.filter(|_| settings.free.is_empty()).map(Meaning::Floor),
        }
    }

    fn is_pin(&self, symbol: char) -> bool {
        self.settings.letters && symbol.is_alphabetic() && self.given(symbol).is_none()
    }

    fn meaning(&self, symbol: char, ends: &[Vec<char>; 2]) -> Meaning {
        let (settings, name) = (self.settings, self.name(symbol));
        let is_missing = number::parse(&name).is_some_and(|number| !number.is_finite());
        let usual = if is_missing { Meaning::Wall } else { (self.usual)(symbol) };
        let picks_walls = || {
            let mut named = settings.walls.iter().flat_map(|value| value.chars());
            named.any(|symbol| matches!((self.usual)(symbol), Meaning::Wall | Meaning::Obstacle))
        };
        match (self.given(symbol), usual) {
            (Some(Meaning::Floor(cost)), _) if settings.allows_cost(cost) => Meaning::Floor(cost),
            _ if settings.marks().any(|mark| *mark == name) => Meaning::Floor(1.0),
            (Some(given), _) => given,
            _ if self.is_pin(symbol) => Meaning::Floor(1.0),
            _ if ends.iter().any(|ends| ends.contains(&symbol)) => Meaning::Floor(1.0),
            // A tab, say, hides how many cells it stands for.
            _ if symbol.is_control() => Meaning::Unknown,
            _ if !settings.free.is_empty() => Meaning::Wall,
            (_, Meaning::Obstacle) if !picks_walls() => Meaning::Wall,
            (_, Meaning::End | Meaning::Obstacle) => Meaning::Floor(1.0),
            (_, Meaning::Unknown) if !settings.walls.is_empty() || settings.kinds => {
                Meaning::Floor(1.0)
            }
            _ => usual,
        }
    }

    pub fn into_map(self) -> Result<Map> {
        self.settings.check_size(self.rows.len(), self.cols)?;
        let tally = Tally::of(self.rows, self.format == Format::Text);
        let (ends, usual_pair) =
            if self.settings.letters { Default::default() } else { self.own_ends(&tally) };
        let mut grid = self.terrain(&ends)?.into_grid(self.settings.zero_free)?;
        if self.settings.kinds {
            let kinds = self.kinds(&grid)?;
            grid = grid.with_kinds(&kinds)?;
        }
        let mut map = Map::new(grid, self.format);
        for &(letter, _) in tally.0.iter().filter(|&&(symbol, _)| self.is_pin(symbol)) {
            map.nets.push(Net::new(letter, self.cells_of(letter)?));
        }
        let is_own = |symbol: &&char| self.meaning(**symbol, &ends) != Meaning::Wall;
        for (cells, symbols) in [&mut map.starts, &mut map.goals].into_iter().zip(&ends) {
            for &symbol in symbols.iter().filter(is_own) {
                cells.extend(self.cells_of(symbol)?);
            }
            cells.sort_unstable();
        }
        if let Some([start, goal]) = usual_pair.filter(|_| !self.settings.gives_ends()) {
            note!(
                map.notes,
                "{start} was read as the start and {goal} as the goal; ",
                setting("from"),
                " and ",
                setting("to"),
                " name others"
            );
        }
        note_if_unused(
            &mut map.notes,
            self.settings,
            &map.grid,
            map.starts.len() + map.goals.len(),
        );

        let words = (0..self.words.len()).filter_map(Self::word);
        for name in self.settings.marks() {
            let symbol =
                name.parse().ok().or_else(|| words.clone().find(|&w| self.name(w) == *name));
            let cells = symbol.map_or(Ok(Vec::new()), |symbol| self.cells_of(symbol))?;
            map.marks.push(Mark { name: name.clone(), cells });
        }
        let lacks_end = self.settings.wants_start && map.starts.is_empty()
            || self.settings.wants_goal && map.goals.is_empty();
        if lacks_end && tally.0.iter().any(|&(_, cells)| cells <= MOST_MARKED) {
            let is_cost = |mark: &Mark| self.settings.costs && number::parse(&mark.name).is_some();
            map.marks.extend(self.census(&ends).marks(&map.grid).filter(|mark| !is_cost(mark)));
        }
        Ok(map)
    }

    /// The characters that mark starts and goals, and the usual pair if it is one of those.
    fn own_ends(&self, tally: &Tally) -> ([Vec<char>; 2], Option<[char; 2]>) {
        // Among many small letters, s and e are terrain like the others.
        let is_lettered =
            tally.0.iter().filter(|(symbol, _)| symbol.is_ascii_lowercase()).count() > 4;
        let named = |marks: &[String], symbol: char| marks.contains(&symbol.to_string());
        let (from, to) = (&self.settings.start_marks, &self.settings.goal_marks);
        let own = |capital: char, other_end: &[String]| -> Vec<char> {
            let small = capital.to_ascii_lowercase();
            let is_terrain = is_lettered && (tally.count(capital) > 0 || tally.count(small) > 1);
            let symbols = [capital].into_iter().chain((!is_terrain).then_some(small));
            symbols.filter(|&symbol| tally.count(symbol) > 0 && !named(other_end, symbol)).collect()
        };
        let ends = [own('S', to), own('E', from)];
        let is_pair = |&[start, goal]: &[char; 2]| {
            let most_goals = if goal == 'B' { 1 } else { MOST_MARKED };
            tally.count(start) == 1
                && (1..=most_goals).contains(&tally.count(goal))
                && !(is_lettered && goal.is_lowercase())
                && !(named(to, start) || named(from, goal))
                && self.given(start).or(self.given(goal)).is_none()
        };
        match USUAL_ENDS.into_iter().find(is_pair).filter(|_| ends.iter().any(Vec::is_empty)) {
            Some(pair) => (pair.map(|symbol| vec![symbol]), Some(pair)),
            None => (ends, None),
        }
    }

    fn terrain(&self, ends: &[Vec<char>; 2]) -> Result<Terrain> {
        let ascii: [Meaning; 128] =
            std::array::from_fn(|byte| self.meaning(char::from(byte as u8), ends));
        let flags = |meaning| -> [bool; 256] {
            std::array::from_fn(|byte| ascii.get(byte) == Some(&meaning))
        };
        let (is_wall, is_floor) = (flags(Meaning::Wall), flags(Meaning::Floor(1.0)));
        let mut others = HashMap::new();
        let mut terrain = Terrain::new(self.rows.len(), self.cols)?;
        for (row, line) in self.rows.iter().enumerate() {
            let is_plain = |&byte: &u8| is_wall[usize::from(byte)] | is_floor[usize::from(byte)];
            let fills_floor = line.len() == self.cols || is_floor[usize::from(b' ')];
            if line.as_bytes().iter().fold(fills_floor, |all, byte| all & is_plain(byte)) {
                terrain.set_row(row, line.as_bytes(), |&byte| is_wall[usize::from(byte)]);
                continue;
            }
            for (col, symbol) in (0..self.cols).zip(line.chars().chain(std::iter::repeat(' '))) {
                let cell = Cell::new(row, col);
                let meaning = ascii.get(symbol as usize).copied().unwrap_or_else(|| {
                    *others.entry(symbol).or_insert_with(|| self.meaning(symbol, ends))
                });
                match meaning {
                    Meaning::Floor(cost) if self.settings.allows_cost(cost) => {
                        terrain.set_cost(cell, cost)?;
                    }
                    Meaning::Wall => terrain.set_wall(cell, true),
                    _ => return Err((self.locate)(self.refusal(cell, symbol, ends), cell)),
                }
            }
        }
        Ok(terrain)
    }

    /// A wall whose character is no kind gets 0.
    fn kinds(&self, grid: &Grid) -> Result<Vec<u8>> {
        let (mut kinds, mut known) = (memory::zeroed(grid.rows() * self.cols)?, HashMap::new());
        for (row, line) in self.rows.iter().enumerate() {
            for (col, symbol) in (0..self.cols).zip(line.chars().chain(std::iter::repeat(' '))) {
                let kind = known.entry(symbol).or_insert_with(|| {
                    number::parse(&self.name(symbol)).map_or(symbol.try_into().ok(), kind_of)
                });
                let cell = Cell::new(row, col);
                if kind.is_none() && grid.is_free(cell) {
                    return Err((self.locate)(bad_kind(cell, &self.name(symbol)), cell));
                }
                kinds[row * self.cols + col] = kind.unwrap_or(0);
            }
        }
        Ok(kinds)
    }

    fn cells_of(&self, symbol: char) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for (row, line) in self.rows.iter().enumerate().filter(|(_, line)| line.contains(symbol)) {
            for (col, _) in line.chars().enumerate().filter(|&(_, found)| found == symbol) {
                memory::push(&mut cells, Cell::new(row, col))?;
            }
        }
        Ok(cells)
    }

    fn census(&self, ends: &[Vec<char>; 2]) -> Census {
        let mut census = Census::new(self.rows.len(), self.cols);
        for (row, line) in self.rows.iter().enumerate() {
            for (col, symbol) in line.chars().enumerate() {
                census.add(Cell::new(row, col), symbol.into(), || {
                    (self.name(symbol), self.meaning(symbol, ends))
                });
            }
        }
        census
    }

    fn refusal(&self, cell: Cell, symbol: char, ends: &[Vec<char>; 2]) -> Error {
        let name = self.name(symbol);
        if let Meaning::Floor(cost) = self.meaning(symbol, ends) {
            return bad_cost(cell, cost, &name);
        }
        let Settings { wants_start, wants_goal, .. } = *self.settings;
        let has_ends = !(wants_start && ends[0].is_empty() || wants_goal && ends[1].is_empty());
        let code = match symbol.is_ascii_graphic() || name.chars().nth(1).is_some() {
            true => String::new(),
            false => format!(" (U+{:04X})", u32::from(symbol)),
        };
        Error::invalid(say![
            "unknown character ",
            quoted(&name),
            "{code}; name the walls with ",
            setting("wall"),
            " or the floor with ",
            setting("free"),
            ", or give ",
            setting("costs"),
            " to read digits as costs"
        ])
        .advise(if symbol.is_control() {
            Vec::new()
        } else {
            self.census(ends).legends(self.format, has_ends)
        })
    }
}

/// How often each character occurs.
struct Tally(Vec<(char, usize)>);

impl Tally {
    /// Only plain text has marks, so other formats are not counted.
    fn of(rows: &[&str], is_wanted: bool) -> Self {
        // Four tables, as neighbours are often alike and would wait for each other's count.
        let mut ascii = [[0_usize; 128]; 4];
        let mut others = std::collections::BTreeMap::<char, usize>::new();
        for line in rows.iter().filter(|_| is_wanted) {
            for (at, symbol) in line.chars().enumerate() {
                match ascii[at % 4].get_mut(symbol as usize) {
                    Some(count) => *count += 1,
                    None => *others.entry(symbol).or_default() += 1,
                }
            }
        }
        let sum = |byte: u8| ascii.iter().map(|counts| counts[usize::from(byte)]).sum();
        let all = (0..128).map(|byte| (char::from(byte), sum(byte))).chain(others);
        Self(all.filter(|&(_, cells)| cells > 0).collect())
    }

    fn count(&self, symbol: char) -> usize {
        self.0.iter().find(|&&(found, _)| found == symbol).map_or(0, |&(_, cells)| cells)
    }
}
