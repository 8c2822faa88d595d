//! The engine's errors as JavaScript exceptions.

use leewave::{ErrorKind, Mention, Message};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../refusal.js")]
extern "C" {
    fn refusal(kind: &str, message: &str, options: Vec<String>) -> JsValue;
}

/// An exception that is ready to be thrown.
pub struct Error(pub JsValue);

pub type Result<T> = std::result::Result<T, Error>;

pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
}

/// A setting as it is written in an object of options.
pub fn as_option(Mention { name, value }: &Mention) -> String {
    match value {
        Some(value) if value.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') => {
            format!("{}: {value}", camel_case(name))
        }
        Some(value) => format!("{}: \"{value}\"", camel_case(name)),
        None => camel_case(name),
    }
}

pub fn names_in(message: &Message) -> Vec<String> {
    message.settings().map(|setting| camel_case(setting.name)).collect()
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        let message = message.into();
        Self(refusal(kind.name(), &message.worded(as_option), names_in(&message)))
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<leewave::Error> for Error {
    fn from(error: leewave::Error) -> Self {
        Self::new(error.kind(), error.message())
    }
}
