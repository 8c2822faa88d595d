//! Drawings of posts and bars, whose walls stand between the cells.
//!
//! ```text
//! +--+--+    o---o---o    ┌───┬───┐     _ _      - -
//! |S |E |    | S   E |    │ S │ E │    |_  |    |S|E|
//! +  +  +    o   o---o    └───┴───┘    |_ _|     - -
//! ```

use std::collections::BTreeSet;

use leewave::Cell;

use crate::lines::from_col;

pub(super) fn is_box_stroke(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol)
}

pub(super) fn is_stroke(symbol: char) -> bool {
    matches!(symbol, '+' | '-' | '|') || is_box_stroke(symbol)
}

pub(super) fn is_level(symbol: char) -> bool {
    matches!(symbol, '-' | '─' | '━' | '═')
}

fn is_upright(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '┃' | '║')
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Why some rows are no such drawing, and the character that shows it.
type Flaw = (&'static str, Cell);

#[derive(Default)]
pub(super) struct Lattice {
    /// One character a cell.
    pub contents: Vec<String>,
    /// The pairs of cells with a wall between them.
    pub walls: Vec<(Cell, Cell)>,
    /// The cells at the gaps in the outer wall.
    pub doors: Vec<Cell>,
    /// Every character that the walls are drawn with.
    pub strokes: String,
    /// What stands at the top left post.
    pub corner: char,
    indent: usize,
    /// The characters from one post to the next, down and across.
    pitch: (usize, usize),
}

impl Lattice {
    pub fn cells(&self) -> usize {
        self.contents.iter().map(|row| row.chars().count()).sum()
    }

    /// The first character inside a cell.
    pub fn place_of(&self, cell: Cell) -> Cell {
        Cell::new(cell.row * self.pitch.0 + 1, self.indent + cell.col * self.pitch.1 + 1)
    }

    pub fn of(rows: &[&str]) -> Result<Self, Flaw> {
        let lead = |row: &&str| row.chars().position(|symbol| !symbol.is_whitespace());
        let indent = rows.iter().filter_map(lead).min().unwrap_or(0);
        let top = from_col(rows.first().copied().unwrap_or(""), indent);
        let is_underlined = top.contains('_') && top.chars().all(|symbol| "_ .".contains(symbol));
        let corner = top.chars().next().unwrap_or(' ');
        let has_no_posts = top.contains(is_level) && top.chars().all(|s| s == ' ' || is_level(s));
        if !is_underlined
            && !has_no_posts
            && (!top.contains(is_level) && corner != '+' || corner == ' ')
        {
            return Err(("the drawing does not start with a post and a bar", Cell::new(0, 0)));
        }
        let drawing: Vec<Vec<char>> =
            rows.iter().map(|row| from_col(row, indent).trim_end().chars().collect()).collect();
        let is_post = |row: usize, col: usize, symbol: char| {
            let starts_bar = || drawing[0].get(col + 1).is_some_and(|&next| is_level(next));
            if has_no_posts {
                return row == 0 && symbol == ' ' && starts_bar();
            }
            is_box_stroke(symbol) && !is_level(symbol) && !is_upright(symbol)
                || symbol == corner && !is_underlined && (row == 0 || col == 0)
        };
        let (mut down, mut across, mut strokes) = (drawing.len() - 1, 0, BTreeSet::new());
        for (row, line) in drawing.iter().enumerate() {
            for (col, &symbol) in line.iter().enumerate() {
                let (is_post, is_line) =
                    (is_post(row, col, symbol), is_underlined && symbol == '_');
                across = gcd(across, if is_post || is_upright(symbol) { col } else { 0 });
                down = gcd(down, if is_post || is_level(symbol) { row } else { 0 });
                strokes.extend((is_post || is_line || is_stroke(symbol)).then_some(symbol));
            }
        }
        // Such drawings leave out the posts that no wall touches, so the pitch may look larger.
        if is_underlined {
            (down, across) =
                (1, [2, 3].into_iter().find(|pitch| across % pitch == 0).unwrap_or(across));
        } else if has_no_posts {
            down = 2;
        } else if is_box_stroke(corner)
            && down > 2
            && down % 2 == 0
            && across % 4 == 0
            && is_sparse(&drawing)
        {
            (down, across) = (2, 4);
        }
        let right = drawing.iter().map(Vec::len).max().unwrap_or(1) - 1;
        if across < 2
            || down < 2 - usize::from(is_underlined)
            || right % across != 0
            || drawing.len() < 2
            || !(drawing.len() - 1).is_multiple_of(down)
        {
            return Err(("the posts and bars are not evenly spaced", Cell::new(0, 0)));
        }
        let (strokes, corner) =
            (strokes.into_iter().collect(), if is_underlined { '_' } else { corner });
        let mut lattice =
            Self { strokes, corner, indent, pitch: (down, across), ..Self::default() };
        lattice.read(&drawing, ((drawing.len() - 1) / down, right / across), is_underlined)?;
        Ok(lattice)
    }

    fn read(
        &mut self,
        drawing: &[Vec<char>],
        size: (usize, usize),
        is_underlined: bool,
    ) -> Result<(), Flaw> {
        let ((rows, cols), (down, across)) = (size, self.pitch);
        let at = |place: Cell| drawing[place.row].get(place.col).copied().unwrap_or(' ');
        let is_bar =
            |symbol| is_level(symbol) || is_upright(symbol) || is_underlined && symbol == '_';
        // An underline is the wall below its own line, which is the cell's only one.
        let height = if is_underlined { 1 } else { down - 1 };
        for row in 0..rows {
            let mut contents = String::new();
            for col in 0..cols {
                let (cell, top, left) = (Cell::new(row, col), row * down, col * across);
                let level =
                    |row| Vec::from_iter((left + 1..left + across).map(|col| Cell::new(row, col)));
                let upright =
                    |col| Vec::from_iter((top + 1..=top + height).map(|row| Cell::new(row, col)));
                let mut inside: Vec<Cell> = (top + 1..=top + height).flat_map(level).collect();
                // Each side with the cell beyond it. Inner ones are seen from above and from the left.
                let sides = [
                    (row == 0).then(|| (level(top), None)),
                    (col == 0).then(|| (upright(left), None)),
                    Some((
                        upright(left + across),
                        (col + 1 < cols).then(|| Cell::new(row, col + 1)),
                    )),
                    Some((level(top + down), (row + 1 < rows).then(|| Cell::new(row + 1, col)))),
                ];
                for (side, beyond) in sides.into_iter().flatten() {
                    let is_wall = |place: &&Cell| {
                        is_bar(at(**place))
                            && (at(**place) != '_' || !place.col.is_multiple_of(across))
                    };
                    match (side.iter().filter(is_wall).count(), beyond) {
                        (0, None) => {
                            self.doors.push(cell);
                            // An end may be marked in its door.
                            inside.extend(side);
                        }
                        (0, Some(_)) => {
                            let is_odd =
                                |place: &&Cell| !is_underlined && !" .".contains(at(**place));
                            if let Some(&place) = side.iter().find(is_odd) {
                                return Err(("this character stands between two cells", place));
                            }
                        }
                        (bars, _) if bars < side.len() => {
                            return Err(("this wall is broken", side[0]));
                        }
                        (_, beyond) => self.walls.extend(beyond.map(|beyond| (cell, beyond))),
                    }
                }
                inside.retain(|&place| !at(place).is_whitespace() && !is_bar(at(place)));
                let content = inside.first().map_or(' ', |&place| at(place));
                if let Some(&place) = inside.iter().find(|&&place| at(place) != content) {
                    return Err(("this cell holds two different characters", place));
                }
                contents.push(content);
            }
            self.contents.push(contents);
        }
        self.doors.dedup();
        Ok(())
    }
}

/// Whether all that is not a stroke stands where the centres of cells of 4 by 2 would be.
fn is_sparse(drawing: &[Vec<char>]) -> bool {
    drawing.iter().enumerate().all(|(row, line)| {
        let is_placed = |(col, &symbol): (usize, &char)| {
            symbol == ' ' || is_stroke(symbol) || row % 2 == 1 && col % 4 == 2
        };
        line.iter().enumerate().all(is_placed)
    })
}
