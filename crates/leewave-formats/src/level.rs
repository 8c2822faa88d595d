//! What the level editors' formats share: named layers of whole numbers, and named objects.

use std::collections::{BTreeMap, HashMap};

use leewave::{Cell, say};

use crate::advice::Advice;
use crate::error::{Error, Result, listing, quoted, refuse, setting};
use crate::format::Format;
use crate::legend::Numbers;
use crate::map::{Map, Mark};
use crate::memory;
use crate::settings::Settings;

/// The words of a name such as `ge_collide` or `blocksLight`, in small letters.
pub(crate) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_small) = (String::new(), false);
    for letter in name.chars() {
        spaced.extend((was_small && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        was_small = letter.is_lowercase();
    }
    spaced.split(|letter: char| !letter.is_alphabetic()).map(str::to_owned).collect()
}

/// Whether a layer or property is named as the walls usually are.
pub(crate) fn sounds_solid(name: &str) -> bool {
    const SOLID: [&str; 7] = ["collid", "collis", "wall", "solid", "block", "obstac", "impass"];
    const BUT: [&str; 7] = ["no", "not", "light", "sight", "view", "vision", "jump"];
    let words = words(name);
    words.iter().any(|word| SOLID.iter().any(|part| word.contains(part)))
        && !words.iter().any(|word| BUT.contains(&&**word) || word.starts_with("non"))
}

/// Refuses layers that are drawn half a cell or more apart, as their cells do not lie on each other.
pub(crate) fn check_aligned<'a>(
    mut offsets: impl Iterator<Item = (&'a str, [f64; 2])>,
    cell: [f64; 2],
    settings: &Settings,
) -> Result<()> {
    let Some((first, ours)) = offsets.next().filter(|_| !settings.stack) else { return Ok(()) };
    let is_apart = |theirs: [f64; 2]| {
        (0..2).any(|axis| {
            theirs[axis] != ours[axis] && (theirs[axis] - ours[axis]).abs() * 2.0 >= cell[axis]
        })
    };
    match offsets.find(|(_, theirs)| is_apart(*theirs)) {
        Some((other, _)) => refuse!(
            "the layer {} is drawn shifted against {}, so their cells do not match; give both the \
             same offset, or choose one",
            quoted(other),
            quoted(first)
        ),
        None => Ok(()),
    }
}

/// The places among `names` of those that `--flag` asks for. A name may leave out its groups.
pub(crate) fn choose(
    names: &[&str],
    wanted: &[String],
    flag: &'static str,
    noun: &str,
) -> Result<Vec<usize>> {
    let known = listing(names);
    let cure = say!["choose one with ", setting(flag), ": {known}"];
    if wanted.is_empty() && names.len() > 1 {
        let solid = Vec::from_iter(names.iter().copied().filter(|name| sounds_solid(name)));
        let together = (flag == "layer" && solid.len() > 1).then(|| Advice::each(flag, &solid));
        let likely = if solid.is_empty() || flag != "layer" { names } else { &solid };
        let singly = likely.iter().map(|name| Advice::flag(flag, name));
        let message = say!["the map has several {noun}s; ", cure];
        return Err(Error::invalid(message).advise(together.into_iter().chain(singly)));
    }
    let place = |wanted: &String| {
        let matching = |test: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..names.len()).filter(|&at| test(names[at])))
        };
        let mut found = matching(&|name| name == wanted);
        if found.is_empty() {
            found = matching(&|name| name.ends_with(&format!("/{wanted}")));
        }
        match (&found[..], quoted(wanted)) {
            (&[at], _) => Ok(at),
            ([], name) => {
                refuse!(say!["the map has no {noun} {name}; ", cure.clone()])
            }
            (_, name) => refuse!(say![
                "several {noun}s are named {name}; rename one, or as GROUP/NAME ",
                cure.clone()
            ]),
        }
    };
    match (names, wanted) {
        ([], _) => refuse!("the map has no {noun}, which the walls are read from"),
        (_, []) => Ok(vec![0]),
        _ => wanted.iter().map(place).collect(),
    }
}

/// The cells of a level of this size that lie between two corners and are `wanted`. All of these
/// are x and y.
pub(crate) fn cells_between(
    [first, last]: [(i64, i64); 2],
    (rows, cols): (usize, usize),
    wanted: &dyn Fn(i64, i64) -> bool,
) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for y in first.1.max(0)..=last.1.min(rows as i64 - 1) {
        for x in (first.0.max(0)..=last.0.min(cols as i64 - 1)).filter(|&x| wanted(x, y)) {
            memory::push(&mut cells, Cell::new(y as usize, x as usize))?;
        }
    }
    Ok(cells)
}

/// The chosen layers of a level, in one frame.
pub(crate) struct Level {
    pub format: Format,
    pub rows: usize,
    pub cols: usize,
    /// Layer by layer, row by row.
    pub ids: Vec<u32>,
    /// The costs that the level's own properties give to ids.
    pub prices: Option<HashMap<u32, f64>>,
    /// The name of each object, and the cells that it marks.
    pub objects: Vec<Mark>,
}

impl Level {
    /// The layers lie over each other, or with `--stack` one above the other. Objects are then on
    /// the first.
    pub fn into_map(self, settings: &Settings) -> Result<Map> {
        let Self { format, rows, cols, ids, prices, objects } = self;
        let count = ids.len() / (rows * cols);
        let (all_rows, sheets) = if settings.stack { (count * rows, 1) } else { (rows, count) };
        let row = |row: usize, values: &mut [f64]| {
            values.iter_mut().zip(&ids[row * cols..]).for_each(|(value, &id)| *value = id.into());
        };
        let numbers = Numbers::new(format, all_rows, cols, &row);
        let mut map = Numbers { sheets, prices: prices.as_ref(), ..numbers }.into_map(settings)?;

        let mut marks = BTreeMap::<String, Vec<Cell>>::new();
        for Mark { name, mut cells } in objects.into_iter().filter(|it| !it.name.is_empty()) {
            // A mark's cells become floor, but an area must not open the walls that stand in it.
            if cells.iter().any(|&cell| map.grid.is_free(cell)) {
                cells.retain(|&cell| map.grid.is_free(cell));
            }
            if !cells.is_empty() {
                let all = marks.entry(name).or_default();
                all.try_reserve(cells.len())?;
                all.append(&mut cells);
            }
        }
        for cells in marks.values_mut().filter(|_| settings.whole_objects) {
            cells.sort_unstable();
            cells.dedup();
        }
        map.marks.extend(marks.into_iter().map(|(name, cells)| Mark { name, cells }));
        map.stacked(settings.stack.then_some(count))
    }
}
