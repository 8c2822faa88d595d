//! Bottlenecks, against walling up each cell in turn.

use leewave::{Cell, Error, Searcher};
use leewave_oracle::{Field, Map, Rng};

use crate::cases::{Case, Size};
use crate::runner::{check_property, ensure};

#[test]
fn each_bottleneck_and_no_other_cell_cuts_the_way() {
    let draw = |_, rng: &mut Rng| {
        let mut case = Case::any_kind(Size::Tiny, rng).allowed();
        for ends in [&mut case.from, &mut case.to] {
            ends.extend(rng.chance(0.25).then(|| rng.cell(&case.map)));
        }
        case
    };
    let cuts = std::cell::Cell::new(0);
    check_property(700, draw, |case| {
        let is_joined = |map: &Map| {
            let field = Field::from(map, &case.question, &case.from);
            case.to.iter().any(|&goal| field.value(goal).is_some())
        };
        let closing = |map: &Map, cell: Cell| {
            let mut map = map.clone();
            map.set(cell, f64::INFINITY);
            map
        };
        let avoided = Rng::new(case.seed).cell(&case.map);
        let is_end = case.from.contains(&avoided) || case.to.contains(&avoided);
        let map = if is_end { case.map.clone() } else { closing(&case.map, avoided) };
        let options = case.question.options().avoid(avoided);
        let mut found =
            match Searcher::new().bottlenecks(&case.map.grid(), &case.from, &case.to, &options) {
                Err(Error::BadOption { option: "corners", .. }) => {
                    let kind = &case.map.kind;
                    ensure!(
                        kind.heights.is_some() || kind.layers.is_some(),
                        "corners were refused"
                    );
                    return Ok(());
                }
                found => found?,
            };
        found.sort();
        let candidates = map.cells().filter(|&cell| map.is_free(cell)).take(if is_joined(&map) {
            usize::MAX
        } else {
            0
        });
        let right = Vec::from_iter(candidates.filter(|&cell| !is_joined(&closing(&map, cell))));
        ensure!(found == right, "they are {right:?}, not {found:?}, avoiding {avoided}");
        cuts.set(cuts.get() + usize::from(right.len() > 2));
        Ok(())
    });
    assert!(cuts.get() > 0, "no case had a bottleneck between its ends");
}
