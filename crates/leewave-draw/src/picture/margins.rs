//! What stands round the board: coordinates, the layers' titles, the colour scale and captions.

use super::pen::{Anchor, Pen};
use super::sheet::{Sheet, footnote};
use crate::caption::APPROXIMATE;
use crate::hunt::Telling;
use crate::ink::{Ink, Ramp};
use crate::scene::{Ground, Now, Scene};

pub(crate) fn paint(sheet: Sheet, scene: &Scene, now: &Now, pen: &mut dyn Pen) {
    if let Some(size) = sheet.coordinate_size {
        coordinates(sheet, size, pen);
    }
    if sheet.window.plan.is_layered() {
        titles(sheet, pen);
    }
    if let Some(size) = sheet.footer_size {
        footer(sheet, scene, now, size, pen);
    }
}

/// Numbers the rows and the columns: each one if there is room, else every second, fifth or so.
fn coordinates(sheet: Sheet, size: f64, pen: &mut dyn Pen) {
    let (plan, (left, top)) = (sheet.window.plan, sheet.pixel((0.0, 0.0)));
    let every = |room: f64| {
        let fits = |&step: &usize| 0.86 * (step * sheet.zoom) as f64 >= room;
        [1, 2, 5, 10, 20, 50].into_iter().find(fits).unwrap_or(100)
    };
    let (rows, cols) = (0..plan.panel.0, 0..plan.panel.1);
    let digits = (plan.first.col + cols.end - 1).to_string().len() as f64;
    let (down, across) = (every(1.1 * size), every((0.6 * digits + 0.3) * size));
    let first_panel = plan.panels().next().unwrap_or_default();
    for panel in plan.panels() {
        for row in
            rows.clone().filter(|row| panel.col == 0 && (plan.first.row + row).is_multiple_of(down))
        {
            let at = (left - 0.4 * size, sheet.centre_at(((panel.row + row) as isize, 0)).1);
            pen.text(at, Anchor::End, &(plan.first.row + row).to_string(), size, Ink::GREY);
        }
        let on_top = panel.row == first_panel.row;
        for col in
            cols.clone().filter(|col| on_top && (plan.first.col + col).is_multiple_of(across))
        {
            let x = sheet.centre_at((0, (panel.col + col) as isize)).0;
            // A layer's title takes the margin, and the numbers the gap below it.
            let y = top + (panel.row * sheet.zoom) as f64 - 0.8 * size;
            pen.text((x, y), Anchor::Middle, &(plan.first.col + col).to_string(), size, Ink::GREY);
        }
    }
}

fn titles(sheet: Sheet, pen: &mut dyn Pen) {
    let (plan, scale) = (sheet.window.plan, sheet.window.scale as f64);
    let first_row = plan.panels().next().unwrap_or_default().row;
    let pixels = |places: usize| (places * sheet.zoom) as f64 / scale;
    let size = (0.55 * pixels(first_row)).max(9.0).min(pixels(first_row)).round();
    for (layer, panel) in plan.panels().enumerate().filter(|_| size >= 7.0) {
        let (x, y) = sheet.pixel((panel.col as f64 / scale, panel.row as f64 / scale));
        let numbers = sheet.coordinate_size.filter(|_| panel.row == first_row).unwrap_or(0.0);
        let words = if pixels(plan.panel.1) < 4.5 * size { "" } else { "layer " };
        let at = (x, y - 1.5 * numbers - 0.6 * size);
        pen.text(at, Anchor::Start, &format!("{words}{layer}"), size, Ink::BLACK);
    }
}

fn footer(sheet: Sheet, scene: &Scene, now: &Now, size: f64, pen: &mut dyn Pen) {
    let mut y = (sheet.origin.1 + sheet.board.1) as f64 + 1.1 * size;
    if sheet.has_color_scale(scene) {
        color_scale(sheet, scene, (y, size), pen);
        y += 3.0 * size;
    }
    let has_score = !matches!(scene.ground, Ground::Sea(_, Telling::Swim));
    let lines = [
        has_score.then(|| (scene.score_of(now), Ink::BLACK)),
        sheet.has_caption(scene).then(|| (scene.caption_of(now), Ink::BLACK)),
        scene.is_approximate.then(|| (APPROXIMATE.into(), Ink::GREY)),
        sheet.omission.map(|omission| (omission.to_string(), Ink::GREY)),
    ];
    let lines = lines.into_iter().flatten().filter(|(words, _)| !words.is_empty());
    let footnote = footnote(scene, sheet.size.0, size).into_iter().map(|line| (line, Ink::BLACK));
    for (words, ink) in lines.chain(footnote) {
        pen.text((sheet.size.0 as f64 / 2.0, y), Anchor::Middle, &words, size, ink);
        y += 1.5 * size;
    }
}

/// A bar of the heat's colours. Its numbers wait for the end of a film's search.
fn color_scale(sheet: Sheet, scene: &Scene, (y, size): (f64, f64), pen: &mut dyn Pen) {
    const BANDS: u32 = 60;
    let ticks: Vec<(f64, String)> = match (scene.ground, scene.wave) {
        (Ground::Sea(hunt, _), _) => {
            vec![(0.0, "time 0".into()), (1.0, hunt.at_end().time.to_string())]
        }
        (_, Some(wave)) if wave.low < wave.high => {
            let share = |value: f64| (value - wave.low) / (wave.high - wave.low);
            let room = (0.6 * wave.label_width() as f64 + 2.0) / 26.0;
            let inner = wave.ticks(((1.0 / room) as usize).clamp(1, 6)).into_iter();
            let inner = inner.filter(|&tick| (room..1.0 - room).contains(&share(tick)));
            let ticks = [wave.low].into_iter().chain(inner).map(|at| (share(at), wave.label(at)));
            ticks.chain([(1.0, wave.label(wave.high) + &wave.unit())]).collect()
        }
        (_, wave) => wave.iter().map(|wave| (0.0, wave.label(wave.low))).collect(),
    };
    let length = (26.0 * size).min(sheet.size.0 as f64 - 6.0 * size);
    let x = |share: f64| ((sheet.size.0 as f64 - length) / 2.0 + share * length).round();
    let (top, bottom) = ((y - 0.4 * size).round(), (y + 0.5 * size).round());
    for band in 0..BANDS {
        let [from, to] = [band, band + 1].map(|edge| x(f64::from(edge) / f64::from(BANDS)));
        let ink = Ramp::HEAT.ink(f64::from(band) / f64::from(BANDS - 1));
        pen.rectangle((from, top), (to, bottom), ink);
    }
    for (share, words) in ticks.into_iter().filter(|_| scene.is_decided()) {
        let left = x(share) - (share * size / 16.0).round();
        pen.rectangle(
            (left, bottom),
            (left + (size / 16.0).round(), bottom + 0.3 * size),
            Ink::GREY,
        );
        pen.text((x(share), y + 1.5 * size), Anchor::Middle, &words, size, Ink::BLACK);
    }
}
