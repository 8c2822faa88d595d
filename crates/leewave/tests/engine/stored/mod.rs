//! Files that earlier releases wrote. Every release must read them, so they are never written again.

mod samples;

use std::fs;
use std::path::{Path, PathBuf};

use leewave::{Error, Index, Searcher};
use leewave_oracle::{Rng, check_outcome};

use crate::runner::{Verdict, ensure};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engine/stored").join(name)
}

#[test]
fn indexes_of_version_2_keep_their_rules_tables_and_answers() -> Verdict {
    let (indexes, mut searcher) = (samples::indexes(), Searcher::new());
    assert_eq!(fs::read_dir(folder("index2"))?.count(), indexes.len());
    for (name, map, question) in indexes {
        let bytes = fs::read(folder("index2").join(format!("{name}.lwi")))?;
        let (map, options) = (samples::map(map, (18, 20)), question.options());
        let grid = map.grid();
        let index = Index::from_bytes(&bytes, &grid).map_err(|error| format!("{name}: {error}"))?;
        let kind = if name == "no-tables" { "index: none" } else { "index: landmark fields" };
        assert_eq!((bytes[8], index.method(), index.options()), (2, kind, &options), "{name}");
        ensure!(index.to_bytes()? == bytes, "{name} is stored again as other bytes");
        let mut found = 0;
        for mut rng in (0..200).map(Rng::new) {
            let (from, to) = ([rng.free_cell(&map)], [rng.free_cell(&map)]);
            let outcome = searcher.indexed_path(&grid, &index, from, to, &options);
            if name == "radius-thin-walls" {
                // The release that wrote it let the walker's body through thin walls.
                assert!(matches!(outcome, Err(Error::BadOption { option: "radius", .. })));
                continue;
            }
            check_outcome(&map, &question, (&from, &to), &outcome)
                .map_err(|fault| format!("{name}: {fault}"))?;
            let cost = outcome?.found().map(|path| path.cost());
            assert_eq!(searcher.indexed_cost(&grid, &index, from[0], to[0])?, cost, "{name}");
            found += usize::from(cost.is_some());
        }
        ensure!(found > 0 || name == "radius-thin-walls", "{name} was asked for no path");
    }
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn serde_forms_of_version_1_keep_every_fact() -> Verdict {
    use leewave::{Cell, Grid, Moves};
    use leewave_oracle::{Map, Question};

    let read = |name| fs::read_to_string(folder("serde1").join(format!("{name}.json")));
    assert_eq!(fs::read_dir(folder("serde1"))?.count(), samples::GRIDS.len() + 1);
    assert_eq!(serde_json::from_str::<Cell>(&read("cell")?)?, Cell::new(3, 70_000));
    for name in samples::GRIDS {
        let (text, map) = (read(name)?, samples::map(name, (4, 10)));
        let mut grid: Grid = serde_json::from_str(&text)?;
        // As text, since a height may be NaN.
        assert_eq!(format!("{:?}", Map::of(&grid)), format!("{map:?}"), "{name}");
        assert_eq!(serde_json::from_str::<Grid>(&serde_json::to_string(&grid)?)?, grid, "{name}");

        let has_six = map.kind.hex.is_some() || map.kind.layers.is_some();
        let question = Question {
            moves: if has_six { Moves::Six } else { Moves::Eight },
            climb_cost: if map.kind.heights.is_some() { 2.0 } else { 0.0 },
            ..Question::default()
        };
        let (from, to) = ([Cell::new(2, 0)], [Cell::new(3, 9)]);
        let outcome = Searcher::new().path(&grid, from, to, &question.options());
        check_outcome(&map, &question, (&from, &to), &outcome)?;
        ensure!(outcome?.found().is_some(), "{name} has no path");

        // Version 1 knew one kind of closed cell: a wall, which no cost opens.
        let wall = Cell::new(0, 3);
        grid.set_cost(wall, 2.0)?;
        assert_eq!(grid.cost(wall), None, "{name}");
    }
    Ok(())
}
