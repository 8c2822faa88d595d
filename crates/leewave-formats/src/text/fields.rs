//! Splitting a line into fields, and reading a field as a number.

/// What stands between the fields of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Any run of white space.
    Space,
    /// Each such character.
    Each(u8),
}

impl Separator {
    /// The separator of a line of numbers.
    pub fn of(line: &str) -> Self {
        let line = line.trim();
        let splits = |byte| Self::Each(byte).split(line).nth(1).is_some();
        // In `1,5 2,5` the commas are decimal.
        let is_spaced = || {
            Self::Each(b',').split(line).any(|field| field.contains(' ')) && !line.contains(", ")
        };
        if splits(b';') {
            Self::Each(b';')
        } else if splits(b'\t') && !line.contains(",\t") {
            Self::Each(b'\t')
        } else if splits(b',') && (line.contains('"') || !is_spaced()) {
            Self::Each(b',')
        } else {
            Self::Space
        }
    }

    /// The fields as slices of the line, without the quotes and white space round them.
    pub fn split(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let line = match self {
                Self::Space => Some(rest?.trim_start()).filter(|line| !line.is_empty())?,
                Self::Each(_) => rest?,
            };
            let mut quoted = false;
            let end = match self {
                Self::Space => line.find(char::is_whitespace),
                Self::Each(separator) => line.bytes().position(|byte| {
                    quoted ^= byte == b'"';
                    byte == separator && !quoted
                }),
            };
            rest = end.map(|end| &line[end + usize::from(self != Self::Space)..]);
            Some(unquote(&line[..end.unwrap_or(line.len())]))
        })
    }

    /// The same without the empty fields at the end, which spreadsheets leave.
    pub fn filled(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let mut line = line.trim_end();
        if let Self::Each(separator) = self {
            let is_filler =
                |character: char| character == char::from(separator) || character.is_whitespace();
            line = line.trim_end_matches(is_filler);
            while let Some(shorter) = line
                .strip_suffix("\"\"")
                .filter(|rest| rest.is_empty() || rest.ends_with(is_filler))
            {
                line = shorter.trim_end_matches(is_filler);
            }
        }
        self.split(line).take(if line.is_empty() { 0 } else { usize::MAX })
    }
}

fn unquote(field: &str) -> &str {
    let field = field.trim();
    match field.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => field[1..field.len() - 1].trim(),
        _ => field,
    }
}

/// A number with a decimal point, or `inf`, `nan`, `true` or `false`.
pub(crate) fn number(field: &str) -> Option<f64> {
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
        Err(_) if field == "∞" => Some(f64::INFINITY),
        Err(_) => field.strip_prefix('\u{2212}')?.parse::<f64>().ok().map(|value| -value),
    }
}

/// A whole number from 0 up, also as `3.0` or `3e2`. One that is too large gives `usize::MAX`.
pub(crate) fn size(field: &str) -> Option<usize> {
    field.parse().ok().or_else(|| {
        let value: f64 = field.parse().ok()?;
        (value >= 0.0 && value.fract() == 0.0).then_some(value as usize)
    })
}
