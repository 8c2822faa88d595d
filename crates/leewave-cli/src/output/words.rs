//! Numbers and answers as people read them.

use leewave::{Cell, Grid, Outcome, Path};

use crate::flags::Names;
use crate::units::Units;

/// `1 step`, `2 steps`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// A number to three decimals, without trailing zeros.
pub fn rounded(number: f64) -> String {
    if number != 0.0 && !(0.001..1e16).contains(&number.abs()) {
        return format!("{number:.3e}");
    }
    trimmed(number, 3)
}

fn trimmed(number: f64, decimals: usize) -> String {
    match format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        digits => digits.to_owned(),
    }
}

pub fn bytes(size: usize) -> String {
    match size {
        ..1000 => count(size, "byte", "bytes"),
        1000..1_000_000 => format!("{:.1} kB", size as f64 / 1e3),
        _ => format!("{:.1} MB", size as f64 / 1e6),
    }
}

/// `row,col`, or in the world the x and y of the cell's centre.
pub fn place(cell: Cell, units: Units) -> String {
    let Some(world) = units.world() else { return units.coordinates(cell).to_string() };
    // Three decimals suit metres, but cells in degrees need more to be told apart.
    let decimals = (1.0 - world.resolution.log10().floor()).clamp(3.0, 12.0) as usize;
    let [x, y] = <[f64; 2]>::from(world.centre(cell)).map(|value| trimmed(value, decimals));
    format!("{x},{y}")
}

/// A place, after its name if it has one.
pub fn named_place(cell: Cell, name: Option<&str>, units: Units) -> String {
    let place = place(cell, units);
    match name {
        Some(name) => format!("{} ({place})", harmless(&name.replace('\n', " "))),
        None => place,
    }
}

/// What follows a cost.
pub fn approximate(is_approximate: bool) -> &'static str {
    if is_approximate { " (approximate)" } else { "" }
}

/// The answer in one line. `cause` says why no goal was reached.
pub fn verdict(
    outcome: &Outcome,
    cause: &str,
    grid: &Grid,
    [starts, goals]: &[Names; 2],
    units: Units,
) -> String {
    let (measure, symbol) = (units.measure, units.measure.symbol());
    let describe = |path: &Path| {
        let length = (!symbol.is_empty()).then(|| rounded(grid.length_of(path)) + symbol + ", ");
        format!(
            "from {} to {}: {}cost {}{}{}, {}, {}{}",
            named_place(path.start(), starts.of(path.start()), units),
            named_place(path.end(), goals.of(path.end()), units),
            length.unwrap_or_default(),
            rounded(path.cost()),
            measure.cost_symbol(),
            approximate(path.is_approximate()),
            count(path.steps(), "step", "steps"),
            count(path.turns(), "turn", "turns"),
            measure.remark(symbol),
        )
    };
    match (outcome, outcome.reason()) {
        (Outcome::Found(path), _) => format!("Path {}", describe(path)),
        (Outcome::Partial(path, _), _) => {
            format!("Partial path {} (goal not reached: {cause})", describe(path))
        }
        (_, Some(reason)) => format!("No path: {cause} ({})", reason.name()),
        (_, None) => "No path".to_owned(),
    }
}

/// Text from a file or an argument with its control characters spelled out, so that it cannot
/// drive the terminal.
pub fn harmless(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars() {
        match symbol {
            _ if is_control(symbol) && symbol != '\n' => shown.extend(symbol.escape_default()),
            _ => shown.push(symbol),
        }
    }
    shown
}

/// Whether a terminal would obey the character: a control code, or a change of writing direction.
pub fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_keeps_whole_numbers_and_tiny_ones() {
        let shown = [0.0, -0.0, 100.0, 2.5, 1.23456, 5_000_000_001.0, -1.2, 2e-9].map(rounded);
        assert_eq!(shown, ["0", "0", "100", "2.5", "1.235", "5000000001", "-1.2", "2.000e-9"]);
    }
}
