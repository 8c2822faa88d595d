//! Errors in the command's terms: flags, not builder methods, and a pointer to the place.

use std::io;

use leewave::Error;
use leewave_formats::{Advice, as_flag};

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Advice with one of the `barred` flags is left out.
pub fn explain(error: &anyhow::Error, barred: &[&str]) -> String {
    let parts = error.chain().enumerate().map(|(depth, cause)| {
        if let Some(error) = cause.downcast_ref() {
            from_engine(error)
        } else if let Some(error) = cause.downcast_ref() {
            from_file(error) + &advice(error, barred)
        } else if depth == 0 && cause.is::<io::Error>() {
            // Every other stream's errors come with its name.
            format!("cannot write the output: {cause}")
        } else {
            cause.to_string()
        }
    });
    parts.collect::<Vec<_>>().join(": ")
}

fn from_engine(error: &Error) -> String {
    match error {
        Error::OutOfRange { cell, size }
            if size.len() == 2 && cell[1] < size[0] && cell[0] < size[1] =>
        {
            format!("{error}. Did you mean {},{}?", cell[1], cell[0])
        }
        Error::HasCosts => {
            "Lee's wave counts steps, so it cannot weigh costs; use `leewave path`, or \
                            leave out --costs, --cost, --cost-property and priced --edges"
                .into()
        }
        Error::TooMany { what, .. } => format!("--{what}: {error}"),
        _ => error.message().worded(as_flag),
    }
}

/// A line to paste for each likely reading.
fn advice(error: &leewave_formats::Error, barred: &[&str]) -> String {
    let is_allowed =
        |advice: &&Advice| advice.settings().iter().all(|it| !barred.contains(&it.name));
    error.advice().iter().filter(is_allowed).map(|flags| format!("\ntry: {flags}")).collect()
}

/// The message, and under it the line at fault with a caret.
fn from_file(error: &leewave_formats::Error) -> String {
    const REACH: usize = 35;
    let (Some(line), Some(column), Some(text)) = (error.line(), error.column(), error.excerpt())
    else {
        return error.to_string();
    };
    let skipped = (column - 1).saturating_sub(REACH);
    let mut rest = text.chars().skip(skipped);
    let shown: String = rest.by_ref().take(2 * REACH).collect();
    let dots = |cut: bool| if cut { "..." } else { "" };
    let (before, after) = (dots(skipped > 0), dots(rest.next().is_some()));
    let (margin, indent) = (line.to_string().len(), before.len() + column - 1 - skipped);
    format!("{error}\n  {line} | {before}{shown}{after}\n  {:margin$} | {:indent$}^", "", "")
}
