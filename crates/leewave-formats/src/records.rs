//! The records of a table, one at a time and in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use leewave::say;

use crate::error::{Error, Result, refuse, setting};

const LONGEST_RECORD: usize = 1 << 20;

/// What stands between fields: a character, as in CSV, or with `None` any white space.
pub(crate) type Separator = Option<u8>;

/// One line, or several if a quoted field holds a line break.
#[derive(Default)]
pub(crate) struct Record {
    pub text: String,
    fields: StringRecord,
    separator: Separator,
}

impl Record {
    /// The same text, split in another way.
    pub fn split_by(&self, separator: Separator) -> Self {
        let fields = reader(self.text.as_bytes(), separator).records().flatten().next();
        Self { text: self.text.clone(), fields: fields.unwrap_or_default(), separator }
    }

    pub fn separator(&self) -> Separator {
        self.separator
    }

    /// The fields, without the empty ones at the end, which spreadsheets leave.
    pub fn fields(&self) -> Vec<&str> {
        let mut fields: Vec<_> = match self.separator {
            Some(_) => self.fields.iter().map(bare).collect(),
            None => self.text.split_whitespace().map(bare).collect(),
        };
        fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |at| at + 1));
        fields
    }

    /// A field with the quotes and apostrophes that belong to it, or nothing if there is none.
    pub fn verbatim(&self, place: usize) -> &str {
        let field = match self.separator {
            Some(_) => self.fields.get(place),
            None => self.text.split_whitespace().nth(place),
        };
        let field = field.unwrap_or_default().trim_end_matches(DOS_END).trim();
        // After a space, `csv` takes no quotes off.
        let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inner.filter(|inner| !inner.contains('"')).unwrap_or(field)
    }

    /// Makes an error point at a field, or at the end of the line if there is no such field.
    pub fn point_at(&self, place: usize, error: Error) -> Error {
        let (fields, mut start, mut end) = (self.fields(), 0, 0);
        for field in fields.iter().take(place + 1) {
            start = end + self.text[end..].find(field).unwrap_or(0);
            end = self.text.ceil_char_boundary(start + field.len());
        }
        error.at_byte(&self.text, if place < fields.len() { start } else { self.text.len() })
    }
}

/// Old DOS programs end a file with this character.
const DOS_END: char = '\x1A';

fn bare(field: &str) -> &str {
    field.trim_matches(|symbol: char| {
        symbol.is_whitespace() || matches!(symbol, '"' | '\'' | DOS_END)
    })
}

fn reader<R: Read>(input: R, separator: Separator) -> csv::Reader<R> {
    let delimiter = separator.unwrap_or(b',');
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(input)
}

pub(crate) struct Records {
    csv: csv::Reader<Lines>,
    /// The record that was read last.
    pub record: Record,
}

impl Records {
    /// A byte order mark overrules `encoding`. Bytes that are not valid become U+FFFD, which
    /// matters only in a field that is read.
    pub fn new(input: Box<dyn Read + Send>, encoding: Option<&'static Encoding>) -> Self {
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding.or(Some(UTF_8)))
            .bom_override(true)
            .build(input);
        // With a last line break, only an open quote can make a record reach the end.
        let input = BufReader::new(Box::new(text.chain(&b"\n"[..])) as Box<dyn Read + Send>);
        let lines =
            Lines { input, text: Vec::new(), last: b'\n', breaks: 0, number: 0, has_ended: false };
        Self { csv: reader(lines, None), record: Record::default() }
    }

    /// Splits the records that follow at another separator.
    pub fn split_by(self, separator: Separator) -> Self {
        let record = self.record.split_by(separator);
        Self { csv: reader(self.csv.into_inner(), separator), record }
    }

    /// The line on which the last record began, counted from 1.
    pub fn line(&self) -> usize {
        self.csv.get_ref().number
    }

    /// Moves on to the next record, or returns false at the end.
    pub fn advance(&mut self) -> Result<bool> {
        self.csv.get_mut().text.clear();
        let found = self.csv.read_record(&mut self.record.fields);
        let lines = self.csv.get_ref();
        if lines.text.len() > LONGEST_RECORD {
            refuse!("this line is over a megabyte long, or a quote in it is never closed");
        }
        if !found.map_err(|error| Error::io("read the file", &error.into()))? {
            return Ok(false);
        }
        if lines.has_ended {
            refuse!("a quote that opens here is never closed");
        }
        if lines.text.contains(&0) {
            refuse!(say![
                "the file holds zero bytes; save it as CSV in UTF-8, or name its ",
                setting("encoding")
            ]);
        }
        let text = String::from_utf8_lossy(&lines.text);
        text.trim_end_matches(['\r', '\n', DOS_END]).clone_into(&mut self.record.text);
        Ok(true)
    }
}

/// Hands `csv` no more than a line at a time, and keeps the text of the present record. So the
/// separator can change after the titles, and errors can show their line. `csv`'s own line numbers
/// are off after CRLF and blank lines.
struct Lines {
    input: BufReader<Box<dyn Read + Send>>,
    text: Vec<u8>,
    last: u8,
    /// The line breaks so far.
    breaks: usize,
    /// The line on which `text` begins.
    number: usize,
    has_ended: bool,
}

impl Read for Lines {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.text.len() > LONGEST_RECORD {
            return Ok(0);
        }
        let mut ready = self.input.fill_buf()?;
        ready = &ready[..memchr::memchr2(b'\n', b'\r', ready).map_or(ready.len(), |end| end + 1)];
        let length = ready.read(out)?;
        self.input.consume(length);
        let line = &out[..length];
        let Some(&last) = line.last() else {
            self.has_ended = true;
            return Ok(0);
        };
        if !self.text.is_empty() {
            self.text.extend(line);
        } else if !matches!(line, b"\r" | b"\n") {
            self.number = self.breaks + 1;
            self.text.extend(line);
        }
        let completes_crlf = self.last == b'\r' && line == b"\n";
        self.breaks += usize::from(matches!(last, b'\r' | b'\n') && !completes_crlf);
        self.last = last;
        Ok(length)
    }
}
