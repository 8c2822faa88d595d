//! Nested lists, and objects that hold one. Brackets end a row, not lines.
//!
//! One lenient parser serves JSON too, as most such files are printed by Python or pasted from code.

use leewave::say;

use crate::error::{Error, Result, quoted, refuse, setting};
use crate::text::tokens::{Token, Tokens, unescape};
use crate::text::{Reading, Separator, Splitter};
use crate::{level, lines, memory};

const MOST_DEPTH: usize = 64;

/// What stands between two brackets. Its cells stay text until it is chosen.
#[derive(Default)]
struct List<'a> {
    key: &'a str,
    inside: &'a str,
    closer: u8,
    lists: Vec<List<'a>>,
    cells: usize,
    /// How many of the cells are strings of several characters.
    strings: usize,
    has_keys: bool,
}

struct Table<'a> {
    key: &'a str,
    rows: Vec<&'a str>,
    layers: Option<usize>,
    /// Whether each row is a string of characters.
    is_drawn: bool,
}

impl Reading<'_> {
    /// Takes the rows of a nested list, and tells whether the lines are one.
    pub(super) fn find_list(&mut self) -> Result<bool> {
        let (text, settings, last) = (self.text, self.settings, self.rows[self.rows.len() - 1]);
        let part = &text[lines::offset(text, self.rows[0])..lines::offset(text, last) + last.len()];
        let has_brackets = memchr::memchr2(b'[', b'{', part.as_bytes()).is_some()
            || part.trim_start().starts_with("((");
        if !has_brackets || settings.separator.is_some() || settings.thin_walls {
            return Ok(false);
        }
        let Some(mut tables) = tables(text, part)? else { return Ok(false) };
        let keys = Vec::from_iter(tables.iter().map(|table| table.key));
        let [chosen] = level::choose(&keys, &settings.layers, "layer", "table")?[..] else {
            refuse!(say!["only one table is read; give ", setting("layer"), " once"]);
        };
        let Table { key, rows, layers, is_drawn } = tables.swap_remove(chosen);
        (self.rows, self.layers) = (rows, layers.or(settings.stack.then_some(1)));
        self.splitter = Splitter::new(if is_drawn { Separator::Escaped } else { Separator::Items });
        if is_drawn {
            let rows = Vec::from_iter(self.rows.iter().map(|row| unescape(row)));
            let rows = Vec::from_iter(rows.iter().map(|row| &**row));
            self.pads = self.floor_is_blank(&rows);
            self.cols = rows.iter().map(|row| lines::width(row)).max().unwrap_or(0);
            return Ok(true);
        }
        self.cols = self.rows.first().map_or(0, |row| self.splitter.widths(row).0);
        let mut cells = self.rows.iter().flat_map(|row| self.splitter.split(row));
        let may_be_places =
            self.cols == 2 && settings.layers.is_empty() && level::sounds_solid(key);
        if may_be_places && cells.any(|cell| cell.parse().is_ok_and(|n: u32| n > 1)) {
            refuse!(
                "{} seems to list the places of walls, not rows; give one value a cell",
                quoted(key)
            );
        }
        Ok(true)
    }
}

/// The tables in `part` of `text`, the largest first, unless it is no nested list.
fn tables<'a>(text: &str, part: &'a str) -> Result<Option<Vec<Table<'a>>>> {
    let is_preamble =
        |line: &&str| !line.trim_start().starts_with(['[', '{']) && !line.starts_with("array(");
    let preamble: usize = part.split_inclusive('\n').take_while(is_preamble).map(str::len).sum();
    let start: String =
        part[preamble..].chars().filter(|symbol| !symbol.is_whitespace()).take(8).collect();
    let is_object = start.starts_with("{\"") || start.starts_with("{'");
    let opens_rows = ["[[", "{{", "[\"", "['"].iter().any(|opening| start.starts_with(opening))
        && part.contains(',');
    let is_announced = is_object || opens_rows || start.starts_with("array(");
    let root = match List::parse(&mut Tokens { rest: part }, 0, 0) {
        Ok(root) => root,
        Err((error, place)) if is_announced => return Err(error.at(text, place)),
        Err(_) => return Ok(None),
    };
    let mut tables = Vec::new();
    root.lists.iter().try_for_each(|list| list.find_tables(&mut tables))?;
    if tables.is_empty() && !is_object {
        tables.extend(root.loose_rows());
    }
    // A few brackets beside a grid of characters make no list.
    let size = |table: &Table<'_>| table.rows.iter().map(|row| row.len() + 4).sum::<usize>();
    let is_named =
        |table: &Table<'_>| !table.key.is_empty() && table.rows.len() > 2 && root.has_keys;
    if !is_announced && !tables.iter().any(|table| size(table) * 2 > part.len() || is_named(table))
    {
        return Ok(None);
    }
    if tables.is_empty() {
        refuse!("the file holds no table; give a list of rows, such as [[0, 1], [0, 0]]");
    }
    tables.sort_by_key(|table| std::cmp::Reverse(size(table)));
    Ok(Some(tables))
}

impl<'a> List<'a> {
    /// Reads up to the bracket `closer`, or with 0 to the end. An error comes with its place.
    fn parse(tokens: &mut Tokens<'a>, closer: u8, depth: usize) -> Result<Self, (Error, &'a str)> {
        let (mut list, start, mut key) = (Self { closer, ..Self::default() }, tokens.rest, "");
        let flaw = |message: &str, place| Err((Error::invalid(message), place));
        while let Some((token, text)) = tokens.next() {
            match token {
                Token::Open(_) | Token::Call if depth == MOST_DEPTH => {
                    return flaw("the lists are nested too deeply for a grid", text);
                }
                Token::Open(_) | Token::Call => {
                    let closer = if let Token::Open(closer) = token { closer } else { b')' };
                    let inner = Self::parse(tokens, closer, depth + 1)?;
                    // A call stands for its first argument.
                    match if token == Token::Call {
                        inner.lists.into_iter().next()
                    } else {
                        Some(inner)
                    } {
                        Some(inner) => memory::push(&mut list.lists, Self { key, ..inner })
                            .map_err(|error| (error.into(), text))?,
                        None => list.cells += 1,
                    }
                }
                Token::Close(found) if found == closer => {
                    list.inside = &start[..start.len() - tokens.rest.len() - 1];
                    return Ok(list);
                }
                Token::Close(_) if depth > 0 => {
                    return flaw("this bracket closes none that is open; correct it", text);
                }
                Token::Close(_) => {}
                Token::Key => (key, list.has_keys) = (text, true),
                Token::Bare if text == "..." && depth > 0 => {
                    let message = "the array was printed with its middle left out; save it with numpy.save or numpy.savetxt";
                    return flaw(message, text);
                }
                Token::Bare | Token::Quoted => {
                    list.cells += 1;
                    list.strings +=
                        usize::from(token == Token::Quoted && lines::width(&unescape(text)) > 1);
                }
            }
        }
        if depth > 0 {
            flaw("the file ends inside a list; is it cut off?", tokens.rest)
        } else {
            Ok(list)
        }
    }

    fn is_row(&self) -> bool {
        self.cells > 0 && self.lists.is_empty() && !self.has_keys
    }

    fn holds_only(&self, test: impl Fn(&Self) -> bool) -> bool {
        self.cells == 0 && !self.has_keys && !self.lists.is_empty() && self.lists.iter().all(test)
    }

    fn find_tables(&self, tables: &mut Vec<Table<'a>>) -> Result<()> {
        let is_drawn = |list: &Self| list.is_row() && list.strings == list.cells && list.cells > 1;
        let strings = |list: &Self| Tokens { rest: list.inside }.map(|(_, text)| text);
        // Unlike names or tags, rows are equally long or are drawn with more than letters.
        let are_rows = |list: &Self| {
            let first = strings(list).next().map_or(0, str::len);
            is_drawn(list)
                && (strings(list).all(|row| row.len() == first && first > 2)
                    || strings(list).any(|row| {
                        !row.contains(char::is_lowercase) && row.contains(['#', '█', '\\'])
                    }))
        };
        let rows = |list: &Self| Vec::from_iter(list.lists.iter().map(|row| row.inside));
        let is_flat = |list: &Self| list.holds_only(Self::is_row);
        let (rows, layers, is_drawn) = if are_rows(self) || is_drawn(self) && self.key.is_empty() {
            (strings(self).collect(), None, true)
        } else if is_flat(self) {
            (rows(self), None, false)
        } else if self.holds_only(is_flat) {
            if self.lists.iter().any(|layer| layer.lists.len() != self.lists[0].lists.len()) {
                refuse!("the layers of the list differ in their number of rows; make them equal");
            }
            (self.lists.iter().flat_map(rows).collect(), Some(self.lists.len()), false)
        } else {
            return self.lists.iter().try_for_each(|list| list.find_tables(tables));
        };
        Ok(memory::push(tables, Table { key: self.key, rows, layers, is_drawn })?)
    }

    /// Rows with no list round them, or one list whose rows end at `;` or with their lines.
    fn loose_rows(&self) -> Option<Table<'a>> {
        let is_row = |list: &&Self| list.is_row() && list.cells > 1 && list.closer != b')';
        let rows: Vec<&str> = match Vec::from_iter(self.lists.iter().filter(is_row))[..] {
            [] => return None,
            [only] => only
                .inside
                .split([';', '\n'])
                .filter(|&rest| Tokens { rest }.next().is_some())
                .collect(),
            ref all => all.iter().map(|list| list.inside).collect(),
        };
        Some(Table { key: "", rows, layers: None, is_drawn: false })
    }
}
