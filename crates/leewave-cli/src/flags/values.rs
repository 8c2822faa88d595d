//! Numbers, sizes and places as people type them.

use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use leewave::Moves;

/// A whole number, 0 or more. Each way of not being one has its own message.
pub fn whole<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let text = text.trim();
    let too_large = || format!("{text} is too large");
    let error = match text.parse::<u64>() {
        Ok(number) => return T::try_from(number).map_err(|_| too_large()),
        Err(error) => error,
    };
    let decimal = text.replace(',', ".").parse::<f64>().ok();
    let decimal = decimal.filter(|_| text.contains(|symbol: char| symbol.is_ascii_digit()));
    let is_ratio = text.split_once('/').is_some_and(|(top, bottom)| {
        top.trim().parse::<u64>().is_ok() && bottom.trim().parse::<u64>().is_ok()
    });
    Err(match (error.kind(), decimal) {
        (IntErrorKind::Empty, _) => "nothing was given; type a whole number, such as 10".into(),
        (IntErrorKind::PosOverflow, _) => too_large(),
        (_, Some(..0.0)) => format!("{text} is negative; give a whole number without a sign"),
        _ if is_ratio || decimal.is_some_and(|number| number.fract() > 0.0) => {
            format!("{text} is a fraction; give a whole number")
        }
        (_, Some(_)) => format!("{text} is not written as a whole number; use digits only"),
        (_, None) => format!("\"{text}\" is not a number; give a whole number, such as 10"),
    })
}

/// A whole number, 1 or more.
pub fn natural<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    match whole::<u64>(text)? {
        0 => Err("0 is too small; the least is 1".into()),
        _ => whole(text),
    }
}

pub fn number(text: &str) -> Result<f64, String> {
    let parsed = text.trim().parse().ok().filter(|number: &f64| !number.is_nan());
    parsed.ok_or_else(|| format!("\"{text}\" is not a number; write it like 2 or 1.5"))
}

/// Finite numbers with commas between, perhaps in the brackets of JSON or Python.
pub fn numbers(text: &str) -> Option<Vec<f64>> {
    let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    bare.split(',').map(|part| number(part).ok().filter(|number| number.is_finite())).collect()
}

/// One of the engine's named rules. Clap gets the `names` for its errors and completions.
pub fn named<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = leewave::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// The names of moves. The `refused` ones are neither listed nor completed, but they parse, so that
/// the engine says why they do not apply.
pub fn moves_but(refused: &[Moves]) -> PossibleValuesParser {
    let is_refused = |name: &str| name.parse().is_ok_and(|moves| refused.contains(&moves));
    Moves::NAMES.iter().map(|&name| PossibleValue::new(name).hide(is_refused(name))).into()
}

/// A number, 0 or more.
pub fn amount(text: &str) -> Result<f64, String> {
    match number(text)? {
        ..0.0 => Err(format!("{text} is negative; give 0 or more")),
        amount => Ok(amount),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rows, cols) = text
            .split_once(['x', 'X', '×', ','])
            .ok_or("give rows and columns with an x between them, such as 10x20")?;
        Ok(Self {
            rows: natural(rows).map_err(|problem| format!("rows: {problem}"))?,
            cols: natural(cols).map_err(|problem| format!("columns: {problem}"))?,
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_bad_number_has_its_own_message() {
        for (text, kind) in [
            ("abc", "not a number"),
            ("nan", "not a number"),
            ("inf", "not a number"),
            ("2.5", "fraction"),
            ("2,5", "fraction"),
            ("1/2", "fraction"),
            ("-3", "negative"),
            ("1e3", "digits only"),
            ("99999999999999999999999", "too large"),
            ("4294967296", "too large"),
            ("0", "least is 1"),
            ("", "nothing"),
        ] {
            let message = natural::<u32>(text).unwrap_err();
            assert!(message.contains(kind), "{text}: {message}");
        }
        assert_eq!(natural::<u32>(" +12 "), Ok(12));
    }
}
