//! What the keys and the mouse do.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use leewave::Cell;
use leewave_draw::View;

use super::frame::Place;
use super::player::Player;
use crate::problem::{Edit, End, Problem};

pub const PLAYING_KEYS: &[(&str, &str)] = &[
    ("space", "pause, go on"),
    (". ,", "step forward, back"),
    ("+ -", "faster, slower"),
    ("r  f", "restart, go to the finish"),
    ("z  x  wheel", "zoom in, out"),
    ("arrows, hjkl", "move the cursor, or pan"),
    ("shift+arrows, HJKL", "pan"),
    ("right-drag", "pan"),
    ("q  esc", "quit"),
];

pub const EDITING_KEYS: &[(&str, &str)] = &[
    ("w  enter", "toggle the wall at the cursor"),
    ("s  e", "put the start, the goal there"),
    ("click, drag", "draw or erase walls"),
    ("drag S or E", "move it"),
    ("S  ctrl+s", "save the map as a new file"),
];

pub enum Request {
    Edit(Edit),
    Save,
    SaveAndQuit,
    Suspend,
    Quit,
}

/// What a held mouse button is doing.
#[derive(Clone, Copy)]
enum Drag {
    Walls(bool),
    End(End, usize),
    /// Keeps this cell under the pointer.
    Pan(Cell),
}

/// What is on the screen, for telling what a key or a click refers to.
pub struct Shown<'a> {
    pub view: View,
    /// Where the view's first character is.
    pub origin: Place,
    /// `None` where nothing can be edited.
    pub problem: Option<&'a Problem<'a>>,
    pub has_unsaved_edits: bool,
}

#[derive(Default)]
pub struct Controls {
    pub player: Player,
    /// Shown once a key has moved it.
    pub cursor: Option<Cell>,
    pub centre: Option<Cell>,
    pub zoom: usize,
    pub help: bool,
    /// Whether the user is being asked about unsaved edits.
    pub is_leaving: bool,
    drag: Option<Drag>,
}

impl Controls {
    pub fn new(player: Player) -> Self {
        Self { player, ..Self::default() }
    }

    pub fn key(&mut self, key: KeyEvent, shown: &Shown) -> Option<Request> {
        use KeyCode::{Char, Down, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up};
        let was_leaving = std::mem::take(&mut self.is_leaving);
        let save = Some(if was_leaving { Request::SaveAndQuit } else { Request::Save });
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return match key.code {
                Char('c' | 'd') => Some(Request::Quit),
                Char('s') => save,
                Char('z') => Some(Request::Suspend),
                _ => None,
            };
        }
        if std::mem::take(&mut self.help) && key.code != Char('q') {
            return None;
        }
        let pans = key.modifiers.contains(KeyModifiers::SHIFT);
        match key.code {
            Char('s' | 'S') if was_leaving => return save,
            Char('q' | 'Q') if was_leaving => return Some(Request::Quit),
            _ if was_leaving => {}
            Char('q' | 'Q') | Esc if shown.has_unsaved_edits => self.is_leaving = true,
            Char('q' | 'Q') | Esc => return Some(Request::Quit),
            Char('S') => return save,
            Char('?') => self.help = true,
            Char(' ' | 'p') => self.player.toggle(),
            Char('.' | '>' | ']' | 'n') => self.player.step(1),
            Char(',' | '<' | '[' | 'b') => self.player.step(-1),
            Char('+' | '=') => self.player.change_speed(1),
            Char('-' | '_') => self.player.change_speed(-1),
            Char('r') | Home => self.player.restart(),
            Char('f') | KeyCode::End => self.player.finish(),
            Char('z') => self.zoom_in(self.cursor, shown),
            Char('x') => self.zoom = self.zoom.saturating_sub(1),
            Up | Char('k' | 'K') => self.go((-1, 0), pans, shown),
            Down | Char('j' | 'J') => self.go((1, 0), pans, shown),
            Left | Char('h' | 'H') => self.go((0, -1), pans, shown),
            Right | Char('l' | 'L') => self.go((0, 1), pans, shown),
            PageUp => self.go((-1, 0), true, shown),
            PageDown => self.go((1, 0), true, shown),
            Char('w' | 's' | 'e') | Enter => {
                let (problem, cell) = (shown.problem?, self.place_cursor(shown));
                return Some(Request::Edit(match key.code {
                    Char('s') => Edit::Place(End::Start, cell),
                    Char('e') => Edit::Place(End::Goal, cell),
                    _ => Edit::Wall(cell, problem.grid.is_free(cell)),
                }));
            }
            _ => {}
        }
        None
    }

    pub fn mouse(&mut self, mouse: MouseEvent, shown: &Shown) -> Option<Request> {
        if let MouseEventKind::Up(_) = mouse.kind {
            self.drag = None;
        }
        let line = usize::from(mouse.row).checked_sub(shown.origin.0)?;
        let column = usize::from(mouse.column).checked_sub(shown.origin.1)?;
        let cell = shown.view.cell_at(line, column)?;
        match (mouse.kind, shown.problem) {
            (MouseEventKind::ScrollUp, _) => self.zoom_in(Some(cell), shown),
            (MouseEventKind::ScrollDown, _) => self.zoom = self.zoom.saturating_sub(1),
            (MouseEventKind::Down(MouseButton::Left), Some(problem)) => {
                // In a scaled view one character stands for many cells.
                let mut lower = (line..).map_while(|line| shown.view.cell_at(line, column));
                let below = lower.find(|&next| next != cell);
                let rows = cell.row..below.map_or(shown.view.corners().1.row + 1, |next| next.row);
                let cols = cell.col..cell.col + shown.view.scale();
                let end =
                    problem.find_end(|end| rows.contains(&end.row) && cols.contains(&end.col));
                self.drag = Some(match end {
                    Some((end, which)) => Drag::End(end, which),
                    None => Drag::Walls(problem.grid.is_free(cell)),
                });
                return self.drag_to(cell, shown).filter(|_| end.is_none());
            }
            (MouseEventKind::Down(_), _) => self.drag = Some(Drag::Pan(cell)),
            (MouseEventKind::Drag(_), _) => return self.drag_to(cell, shown),
            _ => {}
        }
        None
    }

    fn drag_to(&mut self, cell: Cell, shown: &Shown) -> Option<Request> {
        let edit = match self.drag? {
            Drag::Pan(held) => {
                let view = &shown.view;
                self.centre = Some(view.beside(view.centre(), view.offset(cell, held)));
                return None;
            }
            Drag::End(end, which) => {
                shown.problem?.grid.is_free(cell).then_some(Edit::Shift(end, which, cell))
            }
            Drag::Walls(wall) => {
                let problem = shown.problem?;
                let is_end = problem.find_end(|&end| end == cell).is_some();
                (problem.grid.is_free(cell) == wall && !is_end).then_some(Edit::Wall(cell, wall))
            }
        };
        edit.map(Request::Edit)
    }

    fn zoom_in(&mut self, toward: Option<Cell>, shown: &Shown) {
        if shown.view.zoom_left() > 0 {
            self.zoom += 1;
            self.centre = toward.or(self.centre);
        }
    }

    /// The cursor, which appears in the middle if it is not in view.
    fn place_cursor(&mut self, shown: &Shown) -> Cell {
        let cursor = self.cursor.filter(|&cell| shown.view.shows(cell));
        *self.cursor.insert(cursor.unwrap_or(shown.view.centre()))
    }

    /// Pans by a quarter of the view, or moves the cursor and keeps it in view.
    fn go(&mut self, (down, right): (isize, isize), pans: bool, shown: &Shown) {
        let view = &shown.view;
        if pans || shown.problem.is_none() {
            let (first, last) = view.corners();
            let (rows, cols) = view.offset(first, last);
            let quarter = |span: isize| (span / 4).max(view.scale() as isize);
            let by = (down * quarter(rows), right * quarter(cols));
            self.centre = Some(view.beside(view.centre(), by));
            return;
        }
        let by = (down * view.scale() as isize, right * view.scale() as isize);
        let cursor = view.beside(self.place_cursor(shown), by);
        self.cursor = Some(cursor);
        if !view.shows(cursor) {
            self.centre = Some(view.beside(view.centre(), by));
        }
    }
}
