//! Flags that would cure a refusal.

use std::fmt;
use std::path::Path;

use leewave::Mention;

/// One likely reading of a file, as the settings to add. It displays as flags are typed in a shell,
/// and [`Reader::follow`](crate::Reader::follow) applies it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice(Vec<Mention>);

impl Advice {
    /// Each setting, with its value unless it is a switch.
    pub fn settings(&self) -> &[Mention] {
        &self.0
    }

    pub(crate) fn switch(flag: &'static str) -> Self {
        Self(vec![Mention::new(flag)])
    }

    pub(crate) fn flag(flag: &'static str, value: impl ToString) -> Self {
        Self::each(flag, [value])
    }

    pub(crate) fn each(flag: &'static str, values: impl IntoIterator<Item: ToString>) -> Self {
        Self(values.into_iter().map(|value| Mention::new(flag).with(value)).collect())
    }

    /// Fills in the map's own file, where the flags take its numbers as heights and so need its name.
    pub(crate) fn naming(mut self, file: Option<&Path>) -> Option<Self> {
        // They are read again as a file of heights, which takes no other flag.
        let file = file.filter(|_| self.0.len() == 1);
        for heights in self.0.iter_mut().filter(|setting| setting.name == "heights") {
            heights.value = Some(file?.to_str()?.to_owned());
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
        f.write_str(&Vec::from_iter(self.0.iter().map(as_flag)).join(" "))
    }
}

/// A setting as it is typed in a shell, such as `--skip-cols 2`.
pub fn as_flag(Mention { name, value }: &Mention) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "-_.,/+".contains(symbol);
    let flag = format!("--{}", name.replace('_', "-"));
    let Some(value) = value else { return flag };
    let gap = if value.starts_with('-') { "=" } else { " " };
    match !value.is_empty() && value.chars().all(is_plain) {
        true => format!("{flag}{gap}{value}"),
        false => format!("{flag}{gap}'{}'", value.replace('\'', r"'\''")),
    }
}
