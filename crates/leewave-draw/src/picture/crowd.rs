//! Agents as numbered discs. A few also get a line to a square at their goal. The moving
//! others are grey rings.

use leewave::Cell;

use super::pen::{Anchor, Pen, Point};
use super::sheet::{LEGIBLE, Sheet};
use crate::crowd::{Agent, Crowd};
use crate::ink::Ink;

pub(crate) fn paint(sheet: Sheet, crowd: Crowd, moment: usize, pen: &mut dyn Pen) {
    let (agents, zoom) = (crowd.at(moment), sheet.zoom as f64);
    let least = if crowd.is_few() { sheet.line_width() } else { 1.0 };
    let radius = (0.42 * zoom).max(least);
    if crowd.is_few() {
        agents.clone().for_each(|agent| way(sheet, agent, radius, pen));
    }
    let (rows, cols) = sheet.window.plan.size();
    let body = radius.max(crowd.radius.min((rows + cols) as f64) * zoom);
    for centre in crowd.others(moment).filter_map(|cell| sheet.centre(cell)) {
        pen.disc(centre, body, Ink::GREY);
        pen.disc(centre, 0.4 * body, Ink::FLOOR);
    }
    let digits = agents.clone().last().map_or(1, |agent| agent.number.to_string().len());
    let size = (body * (2.6 / digits as f64).min(1.2)).floor();
    for Agent { number, cell, ink, .. } in agents {
        let Some(centre) = sheet.centre(cell) else { continue };
        pen.disc(centre, body, ink);
        if size >= LEGIBLE {
            pen.text(centre, Anchor::Middle, &number.to_string(), size, ink.contrast());
        }
    }
}

fn way(
    sheet: Sheet,
    Agent { number, goal, ahead, ink, .. }: Agent,
    radius: f64,
    pen: &mut dyn Pen,
) {
    // Each agent has a lane of its own, so that a shared corridor shows them all.
    let lane = radius * (number as f64 * 0.618 % 1.0 - 0.5);
    let touch = |a: &Cell, b: &Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) <= 1;
    for run in ahead.chunk_by(touch) {
        let centres = run.iter().filter_map(|&cell| sheet.centre(cell));
        let mut points: Vec<Point> = centres.map(|(x, y)| (x + lane, y + lane)).collect();
        points.dedup();
        if points.len() > 1 {
            pen.line(&points, (0.14 * radius).max(1.0), ink);
        }
    }
    if let Some((x, y)) = sheet.centre(goal) {
        for (half, ink) in [(0.68 * radius, ink), (0.4 * radius, Ink::FLOOR)] {
            pen.rectangle((x - half, y - half), (x + half, y + half), ink);
        }
    }
}
