//! Which part of a board a terminal shows, and how large.

use leewave::Cell;

use crate::raster::Window;
use crate::scene::Scene;
use crate::text::Terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// `lines` of `width` characters for each cell.
    Cells { lines: usize, width: usize, labelled: bool },
    /// Half a character for each block of `scale` by `scale` cells.
    Halves { scale: usize },
}

impl Layout {
    fn scale(self) -> usize {
        match self {
            Self::Cells { .. } => 1,
            Self::Halves { scale } => scale,
        }
    }

    /// The most characters that a block takes.
    pub fn glyphs(self) -> usize {
        match self {
            Self::Cells { lines, width, .. } => lines * width,
            Self::Halves { .. } => 1,
        }
    }

    /// The rows and columns of blocks that a terminal has room for.
    fn room(self, terminal: &Terminal) -> (usize, usize) {
        match self {
            Self::Cells { lines, width, .. } => (terminal.height / lines, terminal.width / width),
            Self::Halves { .. } => (terminal.height.saturating_mul(2), terminal.width),
        }
    }
}

/// The part of a scene that a terminal shows, from [`Scene::view`], for [`Scene::text_in`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct View {
    pub(crate) terminal: Terminal,
    pub(crate) size: (usize, usize),
    pub(crate) layout: Layout,
    /// The layouts that are closer than this one, closest first.
    closer: Vec<Layout>,
    centre: Cell,
    pub(crate) cursor: Option<Cell>,
}

impl Scene<'_> {
    /// The closest view that shows the whole scene.
    pub fn view(&self, terminal: &Terminal) -> View {
        let (rows, cols) = self.size();
        let mut closer = Vec::new();
        let label_width = self.label_width();
        if terminal.enlarges {
            // The least widths keep cells about square, and steady while short labels change.
            closer.extend([(3, 7), (2, 5), (2, 4)].map(|(lines, least)| Layout::Cells {
                lines,
                width: (label_width + 1).max(least),
                labelled: true,
            }));
            closer.dedup();
        }
        if label_width > 0 {
            closer.push(Layout::Cells { lines: 1, width: label_width + 1, labelled: true });
        }
        if label_width != 1 {
            closer.push(Layout::Cells { lines: 1, width: 2, labelled: false });
        }
        if !terminal.has_half_blocks() {
            closer.push(Layout::Cells { lines: 1, width: 1, labelled: false });
        }
        closer.retain(|layout| matches!(layout.room(terminal), (1.., 1..)));

        let (most_rows, most_cols) = Layout::Halves { scale: 1 }.room(terminal);
        let scale = rows.div_ceil(most_rows).max(cols.div_ceil(most_cols));
        let doublings = std::iter::successors(Some(1), |finer| Some(finer * 2));
        closer.extend(
            doublings.take_while(|&finer| finer < scale).map(|scale| Layout::Halves { scale }),
        );
        let fits = |layout: &Layout| {
            let (most_rows, most_cols) = layout.room(terminal);
            rows <= most_rows && cols <= most_cols
        };
        let fitting = closer.iter().position(fits).unwrap_or(closer.len());
        let layout = closer.get(fitting).copied().unwrap_or(Layout::Halves { scale });
        closer.truncate(fitting);
        let centre = Cell::new(rows / 2, cols / 2);
        View { terminal: *terminal, size: (rows, cols), layout, closer, centre, cursor: None }
    }
}

impl View {
    /// How many cells the side of the smallest thing drawn stands for: 1 unless scaled down.
    pub fn scale(&self) -> usize {
        self.layout.scale()
    }

    /// How many steps closer the view can go.
    pub fn zoom_left(&self) -> usize {
        self.closer.len()
    }

    /// Goes `steps` closer, or as close as it can.
    pub fn zoom(mut self, steps: usize) -> Self {
        self.layout = (0..steps).map_while(|_| self.closer.pop()).last().unwrap_or(self.layout);
        self
    }

    /// Puts `centre` in the middle, as far as the board's edges allow.
    pub fn around(self, centre: Cell) -> Self {
        Self { centre, ..self }
    }

    /// Goes as close as still shows the rectangle from `first` to `last`.
    pub fn close_in(self, first: Cell, last: Cell) -> Self {
        let middle = |low: usize, high: usize| low.saturating_add(high).div_ceil(2);
        let centre = Cell::new(middle(first.row, last.row), middle(first.col, last.col));
        let mut closer =
            (1..=self.zoom_left()).rev().map(|steps| self.clone().zoom(steps).around(centre));
        closer.find(|view| view.shows(first) && view.shows(last)).unwrap_or(self.clone())
    }

    /// Whether `cell` is in view.
    pub fn shows(&self, cell: Cell) -> bool {
        self.window().index(cell).is_some()
    }

    /// The cell in the middle of what shows.
    pub fn centre(&self) -> Cell {
        let window = self.window();
        window.corner(window.rows / 2, window.cols / 2)
    }

    /// Highlights a cell.
    pub fn cursor(self, cell: Cell) -> Self {
        Self { cursor: Some(cell), ..self }
    }

    /// The top-left and bottom-right cells that show.
    pub fn corners(&self) -> (Cell, Cell) {
        let (window, (rows, cols)) = (self.window(), self.size);
        let past = window.corner(window.rows, window.cols);
        (window.origin, Cell::new(past.row.min(rows) - 1, past.col.min(cols) - 1))
    }

    /// The cell drawn at a line and column of the text; the first, where several are.
    pub fn cell_at(&self, line: usize, column: usize) -> Option<Cell> {
        let (row, col) = match self.layout {
            Layout::Cells { lines, width, .. } => (line / lines, column / width),
            Layout::Halves { .. } => (line.saturating_mul(2), column),
        };
        let window = self.window();
        (row < window.rows && col < window.cols).then(|| window.corner(row, col))
    }

    pub(crate) fn window(&self) -> Window {
        let scale = self.scale();
        let whole = Window::whole(self.size, scale);
        let (most_rows, most_cols) = self.layout.room(&self.terminal);
        let (rows, cols) = (whole.rows.min(most_rows), whole.cols.min(most_cols));
        let first = |centre: usize, shown: usize, all: usize| {
            (centre / scale).saturating_sub(shown / 2).min(all - shown)
        };
        let origin = whole.corner(
            first(self.centre.row, rows, whole.rows),
            first(self.centre.col, cols, whole.cols),
        );
        Window { origin, scale, rows, cols }
    }
}
