//! One frame of the full-screen view.

use leewave_draw::{Text, View};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph};

use super::controls::{Controls, EDITING_KEYS, PLAYING_KEYS};

/// The answer above the board, and the status and the keys below it.
pub const OTHER_LINES: u16 = 3;

pub struct Page<'a> {
    pub verdict: &'a str,
    pub caption: String,
    pub board: Text,
    pub view: &'a View,
    pub controls: &'a Controls,
    pub editable: bool,
    pub ascii: bool,
}

impl Page<'_> {
    /// Returns where the board's first character went.
    pub fn paint(&self, frame: &mut Frame) -> Position {
        let (line, rest) = (Constraint::Length(1), Constraint::Fill(1));
        let [top, middle, status, keys] =
            frame.area().layout(&Layout::vertical([line, rest, line, line]));
        frame.render_widget(Line::from(self.verdict).bold(), top);
        frame.render_widget(Line::from(self.status()).reversed(), status);
        let edits = if self.editable { "w wall  s/e ends  " } else { "" };
        let hints = format!("q quit  ? keys  space pause  ,/. step  -/+ speed  {edits}z/x zoom");
        frame.render_widget(Line::from(hints).dim(), keys);

        let width = self.board.lines().map(<[_]>::len).max().unwrap_or(0);
        let board = centred(middle, width, self.board.lines().len());
        // Dark walls at the board's edge would otherwise run into a dark terminal.
        let border = board.outer(Margin::new(1, 1));
        if !self.ascii && middle.union(border) == middle {
            frame.render_widget(Block::bordered().border_style(Style::new().dim()), border);
        }
        for (glyphs, row) in self.board.lines().zip(board.rows()) {
            for (glyph, at) in glyphs.iter().zip(row.positions()) {
                frame.buffer_mut()[at]
                    .set_char(glyph.symbol)
                    .set_fg(color(glyph.style.get_fg_color()))
                    .set_bg(color(glyph.style.get_bg_color()));
            }
        }
        if self.controls.help {
            self.paint_help(frame, middle);
        }
        board.as_position()
    }

    fn status(&self) -> String {
        let mut parts = vec![self.caption.clone(), self.controls.player.status()];
        parts.extend(self.controls.cursor.map(|cell| format!("cursor {cell}")));
        parts.extend((self.view.scale() > 1).then(|| format!("scale 1:{}", self.view.scale())));
        format!(" {}", parts.join(" | "))
    }

    fn paint_help(&self, frame: &mut Frame, room: Rect) {
        let keys = PLAYING_KEYS.iter().chain(EDITING_KEYS.iter().filter(|_| self.editable));
        let mut lines = vec![Line::default()];
        lines.extend(keys.map(|(keys, job)| Line::from(format!("  {keys:<20}{job}  "))));
        let area = centred(room, lines.iter().map(Line::width).max().unwrap_or(0), lines.len() + 1);
        frame.render_widget(Clear, area);
        frame.render_widget(Paragraph::new(lines).reversed(), area);
    }
}

fn centred(room: Rect, width: usize, height: usize) -> Rect {
    let width = width.min(room.width.into()) as u16;
    let height = height.min(room.height.into()) as u16;
    Rect::new(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
}

fn color(color: Option<anstyle::Color>) -> Color {
    match color {
        Some(anstyle::Color::Rgb(anstyle::RgbColor(red, green, blue))) => {
            Color::Rgb(red, green, blue)
        }
        Some(anstyle::Color::Ansi256(index)) => Color::Indexed(index.0),
        _ => Color::Reset,
    }
}
