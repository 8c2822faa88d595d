//! What standard output can show.

use std::env;
use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use leewave_draw::{Colors, Terminal};

/// The room for a picture in a file or a pipe, which has no size of its own.
const PAGE: (usize, usize) = (120, 120);
/// A table is no use scaled down, so in a file or a pipe it may be much wider.
const TABLE_PAGE_WIDTH: usize = 600;
/// For the summary above a picture, and the legend and the shell's prompt below it.
const OTHER_LINES: usize = 4;
const FEWEST_LINES: usize = 8;
/// Bounds the memory that a picture takes, whatever COLUMNS and LINES say.
const LONGEST_SIDE: usize = 2000;

#[derive(Clone, Copy)]
pub struct Screen {
    width: Option<usize>,
    height: Option<usize>,
    colors: Colors,
    pub ascii: bool,
}

impl Screen {
    pub fn new(color: ColorChoice, ascii: bool) -> Self {
        let size = terminal_size::terminal_size_of(io::stdout());
        let unknown = |usual| io::stdout().is_terminal().then_some(usual);
        let side = |measured: Option<u16>, name, usual| {
            let stated = || env::var(name).ok()?.parse().ok().filter(|&side| side > 0);
            let side = measured.map(usize::from).or_else(stated).or_else(|| unknown(usual));
            side.map(|side| side.min(LONGEST_SIDE))
        };
        let colors = match resolve(color, AutoStream::choice(&io::stdout())) {
            ColorChoice::Never => Colors::None,
            _ if anstyle_query::truecolor() => Colors::Rgb,
            _ => Colors::Indexed,
        };
        if colors != Colors::None {
            anstyle_query::windows::enable_ansi_colors();
        }
        Self {
            width: side(size.map(|(width, _)| width.0), "COLUMNS", 80),
            height: side(size.map(|(_, height)| height.0), "LINES", 24),
            colors,
            ascii,
        }
    }

    pub fn width(self) -> usize {
        self.width.unwrap_or(PAGE.0)
    }

    pub fn has_color(self) -> bool {
        self.colors != Colors::None
    }

    /// The room for a picture that is seen whole, with its summary.
    pub fn for_picture(self) -> Terminal {
        let height = self.height.map(|lines| lines.saturating_sub(OTHER_LINES).max(FEWEST_LINES));
        self.sized(self.width(), height.unwrap_or(PAGE.1))
    }

    /// The room for a table, which may scroll.
    pub fn for_table(self) -> Terminal {
        self.sized(self.width.unwrap_or(TABLE_PAGE_WIDTH), usize::MAX)
    }

    pub fn sized(self, width: usize, height: usize) -> Terminal {
        Terminal::new(width, height).colors(self.colors).ascii(self.ascii)
    }
}

/// What was asked for, or else what suits the stream.
pub fn resolve(asked: ColorChoice, suitable: ColorChoice) -> ColorChoice {
    if asked == ColorChoice::Auto { suitable } else { asked }
}
