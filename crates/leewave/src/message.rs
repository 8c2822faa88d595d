//! Sentences in which settings are data, so that each surface can spell them in its own way.

use std::fmt;

/// A setting that a [`Message`] names, perhaps with a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// In snake case, such as `diagonal_cost`.
    pub name: &'static str,
    /// As the command takes it.
    pub value: Option<String>,
}

impl Mention {
    /// The setting alone.
    pub const fn new(name: &'static str) -> Self {
        Self { name, value: None }
    }

    /// The same with a value.
    #[must_use]
    pub fn with(self, value: impl ToString) -> Self {
        Self { value: Some(value.to_string()), ..self }
    }
}

/// The cause and the cure of an error. It displays each setting by its name in Rust.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting(Mention),
}

/// Joins text, [`Mention`]s and messages into a [`Message`]. A literal is a format string.
#[doc(hidden)]
#[macro_export]
macro_rules! say {
    (@part $text:literal) => { format_args!($text) };
    (@part $part:expr) => { $part };
    ($($part:expr),+ $(,)?) => { $crate::Message::default()$(.and($crate::say!(@part $part)))+ };
}

impl Message {
    /// This message, and then another.
    #[must_use]
    #[cold]
    #[inline(never)]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.append(&mut more.into().0);
        self
    }

    /// The settings that it names, in order.
    pub fn settings(&self) -> impl Iterator<Item = &Mention> {
        self.0.iter().filter_map(|part| if let Part::Setting(it) = part { Some(it) } else { None })
    }

    /// The sentence, with each setting as `word` spells it.
    pub fn worded(&self, word: impl Fn(&Mention) -> String) -> String {
        let worded = self.0.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting) => word(setting),
        });
        worded.collect()
    }

    /// The same message, with its text and its values passed through `escape`.
    #[must_use]
    pub fn escaped(mut self, escape: fn(&str) -> String) -> Self {
        for part in &mut self.0 {
            if let Part::Text(text) | Part::Setting(Mention { value: Some(text), .. }) = part {
                *text = escape(text);
            }
        }
        self
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<fmt::Arguments<'_>> for Message {
    fn from(text: fmt::Arguments<'_>) -> Self {
        text.to_string().into()
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Mention> for Message {
    fn from(setting: Mention) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|Mention { name, value }| match value {
            Some(value) => format!("{name} {value}"),
            None => (*name).to_owned(),
        }))
    }
}
