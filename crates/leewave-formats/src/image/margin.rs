//! Closing the margin round a maze, so that no path goes round the outside.

use leewave::{Cell, say};

use super::doubt::Doubt;
use super::frame::Frame;
use super::region::Region;
use crate::advice::Advice;
use crate::error::{Result, setting};
use crate::map::Map;
use crate::settings::Settings;
use crate::terrain::{Bounds, Terrain};

/// `walls` are those of the map's grid.
pub(super) fn close(
    map: &mut Map,
    mut walls: Terrain,
    frame: &Frame,
    settings: &Settings,
) -> Result<()> {
    let named = map.marks.iter().filter(|mark| settings.names_mark(&mark.name));
    let ends = (settings.given_ends.iter().map(std::slice::from_ref))
        .chain([&map.starts[..], &map.goals])
        .chain(named.map(|mark| &mark.cells[..]));
    let is_inside = |cell: &Cell| frame.inside.contains(*cell) || !map.grid.contains(*cell);

    // An end just before a gap belongs to the maze as much as to the margin.
    let (mut kept, mut entrances) = (frame.inside.clone(), Vec::new());
    for end in ends.filter(|end| !end.iter().all(is_inside)) {
        let mut porch = end.iter().map(|&cell| cell.into()).fold(end[0].into(), Bounds::with);
        if !end.iter().any(is_inside) {
            let Some(gap) = end.iter().find_map(|&cell| frame.gap_before(cell)) else {
                return Ok(());
            };
            entrances.push(gap);
            porch = porch.with(frame.gaps[gap].bounds());
        }
        kept = kept.or(&Region::rectangle(&porch)?)?;
    }
    if !settings.inside {
        if entrances.iter().any(|gap| *gap != entrances[0]) {
            map.doubts.push(Doubt::new(
                say![
                    "the ends lie outside the maze, before its gaps; give ",
                    setting("inside"),
                    " for the way through it, or ",
                    setting("outside"),
                    " for any way"
                ],
                [Advice::switch("inside"), Advice::switch("outside")],
            ));
        }
        // No path gains by leaving through the gap that it must come back by.
        if !entrances.is_empty() || frame.gaps.len() < 2 {
            return Ok(());
        }
    }

    let mut margin = Region::default();
    for (row, cols) in Region::rectangle(&walls.bounds())?.without(&kept)?.runs() {
        walls.close_run(row, cols, |closed| margin.push(row, closed))?;
    }
    if map.grid.has_costs() || settings.zero_free {
        margin.cells().try_for_each(|cell| map.grid.set_wall(cell, true))?;
    } else if !margin.is_empty() {
        map.grid = walls.into_grid(false)?;
    }
    if !settings.inside {
        map.margin = margin;
    }
    Ok(())
}
