//! Text, a line at a time, in bounded memory.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Cursor, Read};

use crate::error::{Error, Result, refuse};
use crate::text::Encoding;

const LONGEST_LINE: usize = 1 << 20;

pub(super) struct Lines {
    input: BufReader<Box<dyn Read + Send>>,
    encoding: Encoding,
    bytes: Vec<u8>,
    after_carriage_return: bool,
    /// The number of the line that was read last, from 1.
    pub number: usize,
    pub bytes_read: u64,
}

fn failed(error: std::io::Error) -> Error {
    Error::io("read the file", &error)
}

impl Lines {
    pub fn new(mut input: impl Read + Send + 'static) -> Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(4).read_to_end(&mut head).map_err(failed)?;
        let (encoding, mark) = Encoding::of(&head)?;
        let input: Box<dyn Read + Send> = Box::new(Cursor::new(head.split_off(mark)).chain(input));
        let input = BufReader::with_capacity(1 << 16, input);
        Ok(Self {
            input,
            encoding,
            bytes: Vec::new(),
            after_carriage_return: false,
            number: 0,
            bytes_read: 0,
        })
    }

    /// Puts the next line into `line`, or returns false at the end. A line break inside quotes
    /// becomes a space.
    pub fn read(&mut self, line: &mut String) -> Result<bool> {
        line.clear();
        while let Some(part) = self.next_line()? {
            line.push_str(part.trim_end_matches('\x1A'));
            let quotes = memchr::memchr_iter(b'"', line.as_bytes()).count();
            let opens_field = |at: usize| {
                line[..at]
                    .trim_end_matches(' ')
                    .chars()
                    .next_back()
                    .is_none_or(|before| ",;\t".contains(before))
            };
            if quotes.is_multiple_of(2) || !line.rfind('"').is_some_and(opens_field) {
                return Ok(true);
            }
            if line.len() > 1 << 14 {
                break;
            }
            line.push(' ');
        }
        if !line.is_empty() {
            refuse!("a quote that opens above is never closed");
        }
        Ok(false)
    }

    fn next_line(&mut self) -> Result<Option<Cow<'_, str>>> {
        self.bytes.clear();
        loop {
            let end = match self.encoding {
                Encoding::Bytes => self.fill_from_bytes(),
                Encoding::Utf16 { big_endian } => self.fill_from_pairs(big_endian),
            };
            let end = end.map_err(failed)?;
            let completes_crlf =
                self.after_carriage_return && self.bytes.is_empty() && end == Some(b'\n');
            self.after_carriage_return = end == Some(b'\r');
            if end.is_none() && self.bytes.is_empty() {
                return Ok(None);
            }
            if !completes_crlf {
                self.number += 1;
                if self.bytes.len() > LONGEST_LINE {
                    refuse!("this line is over a megabyte long; give one query a line");
                }
                return self.encoding.decode(&self.bytes).map(Some);
            }
        }
    }

    /// Collects bytes up to the end of the line, and returns the character that ends it.
    fn fill_from_bytes(&mut self) -> std::io::Result<Option<u8>> {
        while self.bytes.len() <= LONGEST_LINE {
            let ready = self.input.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', ready);
            self.bytes.extend(&ready[..end.unwrap_or(ready.len())]);
            let (ending, used) =
                (end.map(|end| ready[end]), end.map_or(ready.len(), |end| end + 1));
            self.input.consume(used);
            self.bytes_read += used as u64;
            if ending.is_some() || used == 0 {
                return Ok(ending);
            }
        }
        Ok(None)
    }

    fn fill_from_pairs(&mut self, big_endian: bool) -> std::io::Result<Option<u8>> {
        let mut input = self.input.by_ref().bytes();
        while self.bytes.len() <= LONGEST_LINE {
            let Some(first) = input.next().transpose()? else { break };
            let second = input.next().transpose()?;
            self.bytes_read += 2;
            match (first, second, big_endian) {
                (0, Some(end @ (b'\n' | b'\r')), true)
                | (end @ (b'\n' | b'\r'), Some(0), false) => return Ok(Some(end)),
                _ => self.bytes.extend([first].into_iter().chain(second)),
            }
        }
        Ok(None)
    }
}
