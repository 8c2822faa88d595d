//! Queries and edges as CSV. Both are a pair of cells and perhaps a number.

use leewave::Cell;

use super::query::{Query, coordinate};
use crate::error::{Error, Result, quoted, refuse};
use crate::number;
use crate::records::{Record, Separator};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Table {
    Queries,
    Edges,
}

const FROM: &[&str] = &["from", "start", "source", "src", "origin", "begin", "1"];
const TO: &[&str] = &["to", "goal", "target", "end", "finish", "destination", "dest", "dst", "2"];
// x and y are left out: they could be in the world's units, or count up from the bottom.
const ROW: &[&str] = &["row", "r"];
const COL: &[&str] = &["col", "column", "c"];
const LAYER: &[&str] = &["layer"];

impl Table {
    fn names(self) -> [&'static str; 7] {
        let amount = if self == Self::Edges { "cost" } else { "length" };
        ["from_row", "from_col", "to_row", "to_col", amount, "from_layer", "to_layer"]
    }

    /// How many of the names every file has.
    fn needed(self) -> usize {
        if self == Self::Edges { 5 } else { 4 }
    }

    pub(super) fn header(self) -> String {
        self.names()[..self.needed()].join(",")
    }

    /// For each name, the fields of a header that bear it, or failing that another usual name for it.
    fn find_names(self, fields: &[&str]) -> [Vec<usize>; 7] {
        let letters = |text: &str| {
            text.to_ascii_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "")
        };
        let joined = |ends: &[&str], axes: &[&str]| -> Vec<String> {
            let pairs = ends.iter().flat_map(|end| axes.iter().map(move |axis| (end, axis)));
            pairs.flat_map(|(end, axis)| [format!("{end}{axis}"), format!("{axis}{end}")]).collect()
        };
        let others = [
            joined(FROM, ROW),
            joined(FROM, COL),
            joined(TO, ROW),
            joined(TO, COL),
            Vec::from_iter((self == Self::Edges).then(|| "weight".to_owned())),
            joined(FROM, LAYER),
            joined(TO, LAYER),
        ];
        let fields: Vec<_> = fields.iter().map(|field| letters(field)).collect();
        let find = |names: &[String]| -> Vec<usize> {
            (0..fields.len()).filter(|&at| names.contains(&fields[at])).collect()
        };
        std::array::from_fn(|which| {
            let exact = find(&[letters(self.names()[which])]);
            if exact.is_empty() { find(&others[which]) } else { exact }
        })
    }
}

/// Where the numbers stand in a line.
pub(super) struct Columns {
    table: Table,
    pub separator: Separator,
    /// For each of the table's names.
    places: [Option<usize>; 7],
    count: usize,
}

/// What a line above the first query turned out to be.
pub(super) enum Leading {
    Header(Columns),
    /// A query with no header above it.
    Query(Columns),
    Title {
        could_be_header: bool,
    },
}

impl Leading {
    pub fn of(line: &Record, table: Table) -> Result<Self> {
        let splits = [Some(b';'), Some(b'\t'), Some(b','), None].map(|mark| line.split_by(mark));
        let with_over = |count| splits.iter().find(|split| split.fields().len() > count);
        let record = with_over(2).or_else(|| with_over(1)).unwrap_or(&splits[3]);
        let (mut fields, separator) = (record.fields(), record.separator());
        // NumPy writes its header as a comment.
        if separator.is_none() && fields.first() == Some(&"#") {
            fields.remove(0);
        }
        let (count, names, needed) = (fields.len(), table.names(), table.needed());
        let found = table.find_names(&fields);
        if found[..4].iter().filter(|places| !places.is_empty()).count() >= 2 {
            let has_layers = found[5..].iter().any(|places| !places.is_empty());
            let wanted = (0..7).filter(|&which| which < needed || which > 4 && has_layers);
            if let Some(which) = (0..7).find(|&which| found[which].len() > 1) {
                refuse!("the header has {} twice; keep one", names[which]);
            }
            let missing: Vec<_> =
                wanted.filter(|&which| found[which].is_empty()).map(|which| names[which]).collect();
            if !missing.is_empty() {
                refuse!("the header lacks {}; it needs {}", missing.join(" and "), table.header());
            }
            let places = found.map(|places| places.first().copied());
            return Ok(Self::Header(Columns { table, separator, places, count }));
        }
        let numbers = fields.iter().filter(|field| number::parse(field).is_some()).count();
        if numbers * 2 <= count || line.text.starts_with("# ") {
            let could_be_header = if separator.is_some() { count >= 4 } else { count == needed };
            return Ok(Self::Title { could_be_header });
        }
        let last = (table == Table::Edges).then(|| count - 1);
        let places = match count.checked_sub(needed) {
            Some(0) => [Some(0), Some(1), Some(2), Some(3), last, None, None],
            Some(2) => [Some(1), Some(2), Some(4), Some(5), last, Some(0), Some(3)],
            _ => refuse!(
                "a line is {needed} numbers, not {count}; give {}, or a header that names those columns",
                table.header()
            ),
        };
        Ok(Self::Query(Columns { table, separator, places, count }))
    }
}

impl Columns {
    pub fn has_amount(&self) -> bool {
        self.places[4].is_some()
    }

    /// The query in a record, or `None` if all its fields are empty.
    pub fn query(&self, record: &Record, line: usize) -> Result<Option<Query>> {
        let (fields, names, count) = (record.fields(), self.table.names(), self.count);
        let fault = |place, message: String| record.point_at(place, Error::invalid(message));
        if fields.is_empty() {
            return Ok(None);
        }
        if fields.len() > count {
            let message =
                format!("this line has more than the {count} columns of the first; correct it");
            return Err(fault(count, message));
        }
        let field = |which: usize| {
            let place = self.places[which].filter(|&place| place < fields.len());
            place.map(|place| (place, fields[place])).ok_or_else(|| {
                fault(count, format!("this line has no {}; is it cut off?", names[which]))
            })
        };
        let value = |which: usize| {
            let (place, field) = field(which)?;
            coordinate(names[which], field).map_err(|error| record.point_at(place, error))
        };
        let (from, to) = (Cell::new(value(0)?, value(1)?), Cell::new(value(2)?, value(3)?));
        let layers = if self.places[5].is_some() { Some([value(5)?, value(6)?]) } else { None };
        let amount = |field| number::parse_any(field).filter(|&amount| amount >= 0.0);
        let length = match self.table {
            // To most lists it is one more column that nothing reads.
            Table::Queries => self.places[4].and_then(|place| amount(fields.get(place)?)),
            Table::Edges => {
                let (place, cost) = field(4)?;
                let message =
                    || format!("cost is {}; give a number, or inf to close the move", quoted(cost));
                Some(amount(cost).ok_or_else(|| fault(place, message()))?)
            }
        };
        // White space cannot show which field was left empty.
        if self.separator.is_none() && fields.len() < count {
            let message = format!("this line has fewer than the {count} columns of the first");
            return Err(fault(count, message + "; fill it up, or put commas between them"));
        }
        Ok(Some(Query { from, to, layers, line, length }))
    }
}
