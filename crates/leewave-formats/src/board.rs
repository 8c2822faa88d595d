//! Forage boards.

use leewave::forage::Board;

use crate::error::{Error, Result, quoted};
use crate::note::Note;
use crate::settings::Settings;
use crate::{decode, lines, memory, number};

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap =
        |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '[' | ']');
    line.split(is_gap).filter(|word| !word.is_empty())
}

pub(crate) fn read(text: &str, settings: &Settings) -> Result<(Board, Vec<Note>)> {
    let mut all = Vec::new();
    for line in lines::of(text).filter(|line| words(line).next().is_some()) {
        memory::push(&mut all, line)?;
    }
    let last_count = all.last().map_or(0, |line| words(line).count());
    let is_title = |line: &&&str| {
        let (count, numbers) = (words(line).count(), words(line).filter_map(number::parse).count());
        let starts_with_word = words(line).next().and_then(number::parse).is_none();
        starts_with_word && (numbers == 0 || numbers * 2 <= count && count != last_count)
    };
    let titles = all.iter().take_while(is_title).count();
    let (skipped, lines) = all.split_at(if titles == all.len() { 0 } else { titles });

    let every_word = || lines.iter().flat_map(|line| words(line));
    let mut numbers = Vec::new();
    for word in every_word() {
        let Some(number) = number::size(word).and_then(|size| u32::try_from(size).ok()) else {
            decode::check(text, word)?;
            let message = format!(
                "{} does not belong on a board; give 0 for water, 9 for the shark, or a fish's \
                 size as a whole number up to {}",
                quoted(word),
                u32::MAX
            );
            return Err(Error::invalid(message).at(text, word));
        };
        memory::push(&mut numbers, number)?;
    }

    let (header, rows, cols) = layout(text, lines, &numbers, settings)?;
    settings.check_size(rows, cols)?;
    let board =
        Board::from_numbers(rows, cols, &numbers[header..]).map_err(|error| match error {
            leewave::Error::TwoSharks { second, .. } => {
                let word = every_word().nth(header + second.row * cols + second.col);
                Error::from(error).at(text, word.unwrap_or(text))
            }
            _ => error.into(),
        })?;
    Ok((board, lines::note_skipped(skipped, &[]).collect()))
}

/// How many numbers are the header, and the board's rows and columns.
fn layout(
    text: &str,
    lines: &[&str],
    numbers: &[u32],
    settings: &Settings,
) -> Result<(usize, usize, usize)> {
    let Some(&first) = numbers.first() else {
        return Err(Error::invalid("the file holds no numbers"));
    };
    let (first, on_first_line) = (first as usize, words(lines[0]).count());
    let square = (1, first, first);
    let rectangle = (on_first_line == 2).then(|| (2, first, numbers[1] as usize));
    let fits = |&(header, rows, cols): &(usize, usize, usize)| {
        rows.checked_mul(cols) == Some(numbers.len() - header)
    };
    if let Some(layout) = Some(square).filter(fits).or(rectangle.filter(fits)) {
        return Ok(layout);
    }
    let odd_line = lines.iter().find(|line| words(line).count() != on_first_line);
    match odd_line {
        None if lines.len() >= 2 => return Ok((0, lines.len(), on_first_line)),
        Some(line) if on_first_line > 2 => {
            return Err(lines::uneven_row(words(line).count(), on_first_line).at(text, line));
        }
        _ => {}
    }
    let (header, rows, cols) = rectangle.unwrap_or(square);
    let wanted = settings.check_size(rows, cols).map_err(|error| error.at(text, lines[0]))?;
    let found = numbers.len() - header;
    let cure =
        if found < wanted { "is the board cut off?" } else { "correct the size or the board" };
    let error = Error::invalid(format!(
        "a board of {rows}x{cols} needs {wanted} numbers, but {found} follow; {cure}"
    ));
    // Where the board is laid out in rows, the first odd one is the likely slip.
    let is_laid_out = lines.len() > 2 && on_first_line == header;
    let odd_row = lines[1..].iter().find(|line| is_laid_out && words(line).count() != cols);
    let surplus = || lines.iter().flat_map(|line| words(line)).nth(header + wanted);
    Err(match odd_row.copied().or_else(surplus) {
        Some(place) => error.at(text, place),
        None => error.at_byte(text, text.trim_end().len()),
    })
}
