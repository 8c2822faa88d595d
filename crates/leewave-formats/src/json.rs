//! JSON files of level editors, and GeoJSON.

use serde::Deserialize;

use crate::error::{Error, Result};

/// Parses the JSON of `what`, such as "a Tiled map", and points at the place where it is not.
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str, what: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&cause[..], |(cause, _)| cause);
        let cause = &cause[..cause.floor_char_boundary(200)];
        let start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let message = format!("this is not the JSON of {what}: {cause}; save it again");
        Error::invalid(message).at_byte(text, start + error.column().saturating_sub(1))
    })
}
