//! Numbers as files and users write them.

use std::ops::RangeInclusive;

/// A number with a decimal point, `inf`, `true` or `false`. NaN stands for a missing value, as
/// NumPy, R, Python and JSON spell it.
pub(crate) fn parse(field: &str) -> Option<f64> {
    if let [digit @ b'0'..=b'9'] = field.as_bytes() {
        return Some(f64::from(digit - b'0'));
    }
    match field.parse::<f64>() {
        // A number too large for `f64` must not pass for a wall.
        Ok(value) => {
            (!value.is_infinite() || !field.contains(|c: char| c.is_ascii_digit())).then_some(value)
        }
        Err(_) if field.eq_ignore_ascii_case("true") => Some(1.0),
        Err(_) if field.eq_ignore_ascii_case("false") => Some(0.0),
        Err(_) if matches!(field, "NA" | "None" | "null") => Some(f64::NAN),
        Err(_) if field == "∞" => Some(f64::INFINITY),
        Err(_) => field.strip_prefix('\u{2212}')?.parse::<f64>().ok().map(|value| -value),
    }
}

/// The same, with a decimal point or a decimal comma.
pub(crate) fn parse_any(field: &str) -> Option<f64> {
    let has_comma = || field.contains(',') && !field.ends_with(',') && !field.starts_with(',');
    parse(field).or_else(|| parse(&has_comma().then(|| field.replacen(',', ".", 1))?))
}

/// The same, if it is finite.
pub(crate) fn finite(field: &str) -> Option<f64> {
    parse_any(field).filter(|number| number.is_finite())
}

/// A whole number from 0 up, also as `3.0` or `3e2`. One that is too large gives `usize::MAX`.
pub(crate) fn size(field: &str) -> Option<usize> {
    field.parse().ok().or_else(|| {
        let value: f64 = field.parse().ok()?;
        (value >= 0.0 && value.fract() == 0.0).then_some(value as usize)
    })
}

/// `3..9`, with both ends included. One end may be left out.
pub(crate) fn range(text: &str) -> Option<RangeInclusive<f64>> {
    let (low, high) = text.trim().split_once("..").filter(|ends| *ends != ("", ""))?;
    let end = |text: &str, open: f64| if text.is_empty() { Some(open) } else { parse(text) };
    Some(end(low, f64::NEG_INFINITY)?..=end(high, f64::INFINITY)?)
}

/// A number in few characters, which read back as it.
pub(crate) fn brief(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        1e-5..1e15 => value.to_string(),
        _ => format!("{value:e}").to_lowercase(),
    }
}

/// The same for a number that `narrow` has rounded to a file's precision, so that a `float32`
/// prints as 0.1 and not as 0.10000000149011612.
pub(crate) fn brief_as(value: f64, narrow: fn(f64) -> f64) -> String {
    let rounded = (0..17).filter_map(|digits| format!("{value:.digits$e}").parse().ok());
    brief(rounded.into_iter().find(|&short| narrow(short) == value).unwrap_or(value))
}
