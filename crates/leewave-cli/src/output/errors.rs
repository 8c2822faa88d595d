//! Errors in the command's terms: flags, not builder methods, and a pointer to the place.

use std::io;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use leewave::{Error, IndexError};

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Adds a tip to the usage errors whose cause can be guessed.
pub fn add_tip(usage: &mut clap::Error) {
    let word = |kind| usage.get(kind).map(ContextValue::to_string).unwrap_or_default();
    let tip = match usage.kind() {
        ErrorKind::InvalidSubcommand if usage.get(ContextKind::SuggestedSubcommand).is_none() => {
            "to solve a map, use: leewave path MAP"
        }
        ErrorKind::UnknownArgument => match word(ContextKind::InvalidArg).as_str() {
            "--start" | "--goal" | "--end" | "--finish" | "--source" | "--target" => {
                "the ends are given as --from ROW,COL and --to ROW,COL"
            }
            "--rows" | "--cols" | "--columns" => "a size is given as --size ROWSxCOLS",
            "--diagonal" | "--diagonals" => "--moves 8 allows diagonals",
            word if word.parse::<f64>().is_ok() => {
                "write a cell or a size without spaces, as in --from 3,12 or --size 8x12"
            }
            _ => return,
        },
        _ => return,
    };
    usage.remove(ContextKind::SuggestedArg);
    usage.remove(ContextKind::Usage);
    usage.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
}

pub fn explain(error: &anyhow::Error) -> String {
    let parts = error.chain().enumerate().map(|(depth, cause)| {
        if let Some(error) = cause.downcast_ref() {
            from_engine(error)
        } else if let Some(error) = cause.downcast_ref() {
            from_file(error)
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
        Error::BadOption { option, problem } => {
            format!("--{} {problem}", option.replace('_', "-"))
        }
        Error::OutOfRange { cell, rows, cols } if cell.col < *rows && cell.row < *cols => {
            format!("{error}. Did you mean {},{}?", cell.col, cell.row)
        }
        Error::TooMany { what, .. } => format!("--{what}: {error}"),
        Error::Index(IndexError::OtherRules { .. }) => {
            format!(
                "{error}. The rules are --moves, --corners, --diagonal-cost, --unit and --radius"
            )
        }
        _ => error.to_string(),
    }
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
