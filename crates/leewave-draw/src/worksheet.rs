//! What a worksheet tells the pupil.

use leewave::{Corners, Grid, Moves, Options, Wrap};

pub(crate) const TASK: &str = "Write 1 at S, 2 in its empty neighbours, and so on until E.\n\
    Then trace back from E, always to a number that is one less.";

/// The task of a [worksheet](crate::Scene::worksheet), and in a last line which cells are
/// neighbours under the options of its [`Lee`](leewave::Lee).
pub fn instructions(grid: &Grid, options: &Options) -> String {
    let corners = match options.movement.corners {
        Corners::Always => ", even between two walls",
        Corners::One => ", but no diagonal passes between two walls",
        _ => ", but no diagonal cuts the corner of a wall",
    };
    let neighbours = match options.movement.moves {
        Some(Moves::Eight) => format!("share a side or a corner{corners}"),
        Some(Moves::Knight) => "are a knight's leap apart".into(),
        None | Some(Moves::Six) if grid.layers().is_some() => {
            "share a side, or have the same place on the next layer".into()
        }
        _ => "share a side".into(),
    };
    let wrap = match grid.wrap() {
        Some(Wrap::Rows) => " The top and bottom edges join.",
        Some(Wrap::Cols) => " The left and right edges join.",
        Some(_) => " Opposite edges join.",
        None => "",
    };
    format!("{TASK}\nNeighbours {neighbours}.{wrap}")
}

/// The text's lines, broken between words so that none is over `width` characters.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = Vec::new();
        for word in paragraph.split_whitespace() {
            let word = Vec::from_iter(word.chars().filter(|symbol| !symbol.is_control()));
            for part in word.chunks(width) {
                if !line.is_empty() && line.len() + 1 + part.len() > width {
                    lines.push(line.drain(..).collect());
                }
                line.extend((!line.is_empty()).then_some(' '));
                line.extend(part);
            }
        }
        lines.push(line.into_iter().collect());
    }
    lines
}
