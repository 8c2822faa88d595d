//! Whether the flags name a cell, which then is no slip and no part of a title.

use std::collections::HashSet;

use crate::settings::Settings;

/// The values that flags give a meaning, which may be thousands.
pub(super) struct Named<'a> {
    values: HashSet<&'a str>,
    /// By its code, whether a character is in any of them.
    symbols: Vec<bool>,
}

impl<'a> Named<'a> {
    pub fn of(settings: &'a Settings) -> Self {
        let mut symbols = Vec::new();
        for symbol in settings.values().flat_map(|value| value.chars()) {
            symbols.resize(symbols.len().max(symbol as usize + 1), false);
            symbols[symbol as usize] = true;
        }
        Self { values: settings.values().map(String::as_str).collect(), symbols }
    }

    pub fn has(&self, cell: &str) -> bool {
        self.values.contains(cell)
    }

    /// Whether some value holds this text.
    pub fn has_part(&self, cell: &str) -> bool {
        match cell.parse::<char>() {
            Ok(symbol) => self.symbols.get(symbol as usize) == Some(&true),
            Err(_) => self.has(cell) || self.values.iter().any(|value| value.contains(cell)),
        }
    }
}
