//! The lines that say how to read a text picture.

use anstyle::Style;

use super::glyphs::{Terminal, Text};
use super::view::{Layout, View};
use super::wires;
use crate::caption::APPROXIMATE;
use crate::ink::{Ink, Ramp};
use crate::scene::Scene;
use crate::wave::Wave;

impl Scene<'_> {
    /// What the heat, the shading and the letters stand for, and what the view leaves out: a line
    /// for each that applies. Heat needs none where the view shows the values themselves.
    pub fn legend(&self, view: &View) -> Text {
        let (mut text, terminal) = (Text::default(), &view.terminal);
        if let Some(wave) = self.wave.filter(|_| !view.layout.is_labelled()) {
            write_scale(&mut text, wave, terminal);
        }
        if self.is_approximate {
            text.write_line(APPROXIMATE);
        }
        if !self.shaded.is_empty() {
            text.new_line();
            text.write(if terminal.has_color() { "  " } else { ":" }, terminal.on(Ink::SHADE));
            text.write(self.shade_means, Style::new());
        }
        if let Some(crowd) = self.crowd {
            text.write_line(&crowd.legend(terminal.has_color()));
        }
        let has_signs = matches!(view.layout, Layout::Tiles(_)) || !terminal.has_color();
        if let Some(legend) = self.wiring.and_then(|all| wires::legend(all, self.plan, terminal))
            && has_signs
        {
            text.write_line(&legend);
        }
        if self.passages(false).ok().flatten().is_some_and(|all| all.links().next().is_some()) {
            text.write_line("a link joins two cells with the same small letter");
        }
        if !self.avoided.is_empty() {
            text.new_line();
            text.write(if terminal.has_color() { "  " } else { "x" }, terminal.on(Ink::AVOIDED));
            text.write(" is avoided", Style::new());
        }
        if let Some(what) = view.omission() {
            text.write_line(&format!("the {what} are left out of this view{}", self.end_labels()));
        }
        text
    }

    /// The labels of Lee's ends, which are told even when no other is.
    fn end_labels(&self) -> String {
        match self.path.filter(|_| self.is_lee() && self.is_decided()) {
            Some(path) => format!("; S is 1 and E is {}", path.steps() + 1),
            None => String::new(),
        }
    }
}

fn write_scale(text: &mut Text, wave: Wave, terminal: &Terminal) {
    let (low, high) = (wave.label(wave.low), wave.label(wave.high) + &wave.unit());
    if !terminal.has_color() {
        return text.write_line(&format!("digits are tenths of the way from {low} to {high}"));
    }
    let width = terminal.width.saturating_sub(low.len() + high.len() + 2).clamp(2, 32);
    text.write_line(&format!("{low} "));
    for at in 0..width {
        text.write(" ", terminal.on(Ramp::HEAT.ink(at as f64 / (width - 1) as f64)));
    }
    text.write(&format!(" {high}"), Style::new());
}
