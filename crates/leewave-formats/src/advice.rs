//! Flags that would cure a refusal.

use std::fmt;
use std::path::Path;

use crate::settings::Settings;

/// One likely reading of a file, as the flags to add. It displays as they are typed in a shell, and
/// [`Reader::follow`](crate::Reader::follow) applies it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice(Vec<(&'static str, Option<String>)>);

impl Advice {
    /// Each flag's name, without its dashes, and its value unless it is a switch.
    pub fn flags(&self) -> impl Iterator<Item = (&'static str, Option<&str>)> {
        self.0.iter().map(|(flag, value)| (*flag, value.as_deref()))
    }

    pub(crate) fn switch(flag: &'static str) -> Self {
        Self(vec![(flag, None)])
    }

    pub(crate) fn flag(flag: &'static str, value: impl ToString) -> Self {
        Self::each(flag, [value])
    }

    pub(crate) fn each(flag: &'static str, values: impl IntoIterator<Item: ToString>) -> Self {
        Self(values.into_iter().map(|value| (flag, Some(value.to_string()))).collect())
    }

    /// Fills in the map's own file, where the flags take its numbers as heights and so need its name.
    pub(crate) fn naming(mut self, file: Option<&Path>) -> Option<Self> {
        // They are read again as a file of heights, which takes no other flag.
        let file = file.filter(|_| self.0.len() == 1);
        for (_, value) in self.0.iter_mut().filter(|(flag, _)| *flag == "heights") {
            *value = Some(file?.to_str()?.to_owned());
        }
        Some(self)
    }

    pub(crate) fn and(mut self, more: &Self) -> Self {
        self.0.extend(more.0.iter().cloned());
        self
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "-_.,/+".contains(symbol);
        for (at, (flag, value)) in self.flags().enumerate() {
            write!(f, "{}--{flag}", if at == 0 { "" } else { " " })?;
            let Some(value) = value else { continue };
            f.write_str(if value.starts_with('-') { "=" } else { " " })?;
            if !value.is_empty() && value.chars().all(is_plain) {
                f.write_str(value)?;
            } else {
                write!(f, "'{}'", value.replace('\'', r"'\''"))?;
            }
        }
        Ok(())
    }
}

impl Settings {
    /// Every value that a flag gives a meaning.
    pub fn values(&self) -> impl Iterator<Item = &String> {
        let priced = self.prices.iter().map(|(value, _)| value);
        self.marks().chain(self.named().0).chain(priced)
    }

    /// Adds the flags of a piece of advice, as the command would.
    pub fn follow(&mut self, advice: &Advice) {
        for (flag, value) in advice.flags() {
            let value = value.unwrap_or("").to_owned();
            match flag {
                "wall" => self.walls.push(value),
                "free" => self.free.push(value),
                "heights" => self.all_floor = true,
                "costs" => self.costs = true,
                "cost" => self.prices.extend(
                    value.rsplit_once('=').and_then(|(v, x)| Some((v.to_owned(), x.parse().ok()?))),
                ),
                "threshold" => self.threshold = value.parse().ok(),
                "unknown" => self.unknown_free = value == "free",
                "inside" => self.inside = true,
                "outside" => self.outside = true,
                "zero" => self.zero_free = true,
                "wall-property" => self.wall_property = Some(value),
                "cost-property" => self.cost_property = Some(value),
                "format" => self.format = value.parse().ok(),
                "lines" => {
                    self.lines = value
                        .split_once("..")
                        .and_then(|(first, last)| Some(first.parse().ok()?..=last.parse().ok()?));
                }
                "separator" => self.separator = Some(value),
                "skip-cols" => self.skip_cols = value.parse().ok(),
                "thin-walls" => self.thin_walls = true,
                "stack" => self.stack = true,
                "level" => self.level = Some(value),
                "layer" => self.layers.push(value),
                "from" => self.start_marks.push(value),
                "to" => self.goal_marks.push(value),
                _ => debug_assert!(false, "no advice gives --{flag}"),
            }
        }
    }
}
