//! Spacing and slope costs. `kinds` also mixes both with every kind of grid.

use std::f64::consts::SQRT_2;

use leewave::{Cell, Error, Grid, Hex, Index, IndexError, Lee, Moves, Options};
use leewave::{Searcher, SlopeCost, Spacing, Wrap};
use leewave_oracle::{Question, Rng, Shape, Terrain};

use crate::cases::{Case, Size};
use crate::edits::{check_random_edits, check_random_repairs};
use crate::fields::{Kind, check_random_fields};
use crate::paths::check_random_paths;
use crate::runner::{Verdict, check_property, ensure, generators};

const SIDES: [f64; 6] = [0.05, 0.1, 0.5, 2.0, 30.0, 250.0];

/// Sums of these are exact, so that distances tie for the engine where they do for the oracle.
const SIZES: [f64; 6] = [0.75, 1.0, 1.25, 2.0, 3.0, 4.0];

#[rustfmt::skip]
const TABLES: [&[(f64, f64)]; 4] = [
    &[(-0.2, 1.0), (0.0, 1.0), (0.2, 3.0)],
    &[(-2.0, 6.0), (-0.25, 0.5), (1.0, 9.0)],
    &[(0.0, 1.0), (300.0, 40.0)],
    &[(-9.0, 9.0), (-3.0, 2.0), (-2.0, 3.0), (-1.0, 1.5), (-0.5, 2.0), (-0.1, 0.5), (0.0, 1.0),
      (0.1, 1.0), (0.3, 4.0), (0.5, 3.0), (1.0, 7.0), (2.0, 8.0), (3.0, 20.0), (5.0, 21.0)],
];

impl Case {
    pub fn squares(mut self, side: f64) -> Self {
        let dz = self.map.kind.layers.map(|_| side);
        self.map.kind.spacing = Some(Spacing { dz, dy: vec![side], dx: vec![side] });
        self
    }

    /// Squares, rectangles, or a size for each row.
    pub fn any_spacing(mut self, rng: &mut Rng) -> Self {
        if self.map.kind.hex.is_some() || rng.chance(0.3) {
            return self.squares(rng.pick(&SIDES));
        }
        let rows = self.map.rows / self.map.kind.layers.unwrap_or(1);
        let [dy, dx] =
            [(); 2].map(|()| (0..rng.pick(&[1, rows])).map(|_| rng.pick(&SIZES)).collect());
        let dz = self.map.kind.layers.map(|_| rng.pick(&SIZES));
        let mut plain = Grid::new(self.map.rows, 1).expect("a grid");
        plain =
            self.map.kind.layers.into_iter().try_fold(plain, Grid::with_layers).expect("layers");
        self.map.kind.spacing =
            plain.with_spacing(Spacing { dz, dy, dx }).expect("sizes").spacing().cloned();
        self.question.diagonal_cost = SQRT_2;
        self
    }

    /// Adds a slope cost to a map that has heights.
    pub fn slopes(mut self, rng: &mut Rng) -> Self {
        let rows = if rng.chance(0.5) { &[] } else { rng.pick(&TABLES) };
        self.question.slope_cost = Some(rows);
        // A move that vanishes in a total has no one right place among the best steps.
        self.map
            .costs
            .iter_mut()
            .filter(|cost| cost.is_finite())
            .for_each(|cost| *cost = cost.min(99.0));
        let scale = self.map.sides()[0] * rng.pick(&[0.04, 0.2, 1.0]);
        let heights = self.map.kind.heights.iter_mut().flatten();
        heights.for_each(|height| *height = *height % 2.5 * scale);
        self
    }

    /// A question for the flat grid's own kernels, with every length in another unit.
    pub fn on_squares(size: Size, rng: &mut Rng) -> Self {
        Self::for_path(size, rng).scaled(rng.pick(&SIDES))
    }

    fn scaled(mut self, side: f64) -> Self {
        let Question { radius, within, max_cost, turn_cost, .. } = &mut self.question;
        [radius, within, max_cost, turn_cost].into_iter().for_each(|length| *length *= side);
        self.squares(side)
    }

    /// A flat raster with uneven cells, on which wide walkers' floors are patched after edits.
    fn on_a_raster(size: Size, rng: &mut Rng) -> Self {
        let mut case = Self::new(size, rng).any_moves(rng).any_costs(rng).any_spacing(rng);
        case.question.inflate = rng.pick(&[0.0, 0.0, 2.5]) * case.map.sides()[0];
        case.any_width(rng)
    }
}

#[test]
fn paths_on_squares() {
    check_random_paths(1500, Case::on_squares);
}

#[test]
fn fields_on_squares() {
    let draw = |size, rng: &mut Rng| Case::for_field(size, rng).scaled(rng.pick(&SIDES));
    Kind::ALL.into_iter().for_each(|kind| check_random_fields(200, kind, draw));
    check_random_repairs(200, draw);
}

#[test]
fn rasters_follow_edits() {
    check_random_edits(300, |size, rng| Case::on_a_raster(size, rng).any_arrival(rng));
    check_random_repairs(300, Case::on_a_raster);
}

#[test]
fn square_cells_keep_the_fast_kernels() -> Verdict {
    let (mut searcher, grid) = (Searcher::new(), Grid::new(50, 50)?.with_spacing((0.05, 0.05))?);
    for (moves, method) in [(Moves::Four, "bit wave"), (Moves::Eight, "jump points")] {
        let _ = searcher.path(
            &grid,
            Cell::new(0, 0),
            Cell::new(9, 40),
            &Options::new().moves(moves),
        )?;
        assert_eq!(searcher.method(), method);
    }
    Ok(())
}

#[test]
fn lines_on_squares_are_those_in_cells() {
    let draw = |size, rng: &mut Rng| Case::new(size, rng).any_ends(rng);
    check_property(200, draw, |case| {
        let (grid, mut searcher) = (case.map.grid(), Searcher::new());
        let spaced = grid.clone().with_spacing((0.05, 0.05))?;
        for options in [Options::new().moves(Moves::Any), Options::new().smooth(true)] {
            let mut ask = |grid: &Grid, limit| {
                let outcome =
                    searcher.path(grid, &case.from, &case.to, &options.clone().max_cost(limit));
                outcome.map(|it| it.found().map(|path| [path.cost(), grid.length_of(&path)]))
            };
            let (counted, measured) = (ask(&grid, 12.0)?, ask(&spaced, 0.6)?);
            let agree = counted.zip(measured).map_or(counted == measured, |(counted, measured)| {
                measured.iter().all(|metres| (metres / 0.05 - counted[0]).abs() < 1e-9)
            });
            ensure!(agree, "{measured:?} is not {counted:?} cells");
        }
        Ok(())
    });
}

#[test]
fn without_costs_a_path_costs_its_length() {
    let draw = |size, rng: &mut Rng| {
        let mut case = Case::new(size, rng).any_moves(rng).any_spacing(rng);
        case.question.diagonal_cost = SQRT_2;
        case
    };
    check_property(300, draw, |case| {
        let (flat, options) = (case.map.grid(), case.question.options());
        let wrapped = flat.clone().with_wrap(Wrap::Both)?;
        let is_wide = flat.rows().min(flat.cols()) > 2;
        let mut costs = Vec::new();
        for (grid, smooth) in
            [(&flat, false), (&flat, true), (if is_wide { &wrapped } else { &flat }, false)]
        {
            let options = options.clone().smooth(smooth);
            let Some(path) = Searcher::new().path(grid, &case.from, &case.to, &options)?.found()
            else {
                return Ok(());
            };
            let length = grid.length_of(&path);
            ensure!((length - path.cost()).abs() <= 1e-9 * length, "{path:?} is {length} long");
            costs.push(path.cost());
        }
        ensure!(costs[1] <= costs[0], "smoothing makes {costs:?}");
        Ok(())
    });
}

#[test]
fn an_index_of_square_cells_serves_at_any_scale() -> Verdict {
    let mut searcher = Searcher::new();
    for (terrain, method) in
        [(Terrain::Plain, "index: hub labels"), (Terrain::Digits, "index: landmark fields")]
    {
        let rng = &mut Rng::new(3);
        let map = terrain.cover(Shape::Noise(0.004).map(90, 90, rng), rng);
        let grids = [map.grid(), map.grid().with_spacing((0.05, 0.05))?];
        let rules = [3.0, 0.15].map(|radius| Options::new().moves(Moves::Eight).radius(radius));
        for (built, asked) in [(0, 1), (1, 0), (1, 1)] {
            let stored = Index::build(&grids[built], &rules[built])?.to_bytes()?;
            let (grid, options) = (&grids[asked], &rules[asked]);
            let index = Index::from_bytes(&stored, grid)?;
            assert_eq!(index.method(), method);
            for mut rng in generators(40) {
                let (from, to) = (rng.free_cell(&map), rng.free_cell(&map));
                let [indexed, plain] = [
                    searcher.indexed_path(grid, &index, from, to, options)?,
                    searcher.path(grid, from, to, options)?,
                ]
                .map(|outcome| outcome.found().map_or(-1.0, |path| path.cost()));
                let alone = searcher.indexed_cost(grid, &index, from, to)?.unwrap_or(-1.0);
                ensure!(
                    (indexed - plain).abs().max((alone - plain).abs()) < 1e-9,
                    "{indexed} is not {plain}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn an_index_knows_its_spacing_and_slope_cost() -> Verdict {
    let hills =
        |dy, dx| Grid::new(2, 2)?.with_heights(&[0.0, 1.0, 2.0, 3.0])?.with_spacing((dy, dx));
    let hiker = Options::new().slope_cost(SlopeCost::Tobler);
    for (options, built, other) in [
        (&hiker, hills(2.0, 2.0)?, hills(3.0, 3.0)?),
        (&Options::new(), hills(2.0, 3.0)?, hills(3.0, 2.0)?),
    ] {
        let stored = Index::build(&built, options)?.to_bytes()?;
        assert_eq!(
            Index::from_bytes(&stored, &built)?.options().movement.slope_cost,
            options.movement.slope_cost
        );
        assert_eq!(Index::from_bytes(&stored, &other).err(), Some(IndexError::OtherMap.into()));
    }
    let (grid, cell) = (hills(2.0, 2.0)?, Cell::new(0, 0));
    let cart = Options::new().slope_cost(SlopeCost::Table(TABLES[0].to_vec()));
    let asked =
        Searcher::new().indexed_path(&grid, &Index::build(&grid, &hiker)?, cell, cell, &cart);
    assert!(matches!(asked, Err(Error::Index(IndexError::OtherRules { .. }))));
    Ok(())
}

#[test]
fn a_cliff_is_closed_and_overflows_nothing() -> Verdict {
    let grid = Grid::new(1, 4)?.with_heights(&[0.0, 99.0, 0.0, -9999.0])?;
    let field = Searcher::new().field(
        &grid,
        Cell::new(0, 0),
        &Options::new().slope_cost(SlopeCost::Tobler),
    )?;
    assert_eq!(field.reachable(), 3);
    Ok(())
}

#[test]
fn clearance_is_on_the_ground() -> Verdict {
    let grid: Grid = "#.\n..".parse()?;
    assert_eq!(grid.clone().with_spacing((3.0, 4.0))?.clearance()?, [0.0, 4.0, 3.0, 5.0]);
    assert_eq!(grid.with_spacing((2.0, 2.0))?.clearance()?, [0.0, 2.0, 2.0, 2.0 * SQRT_2]);
    Ok(())
}

#[test]
fn what_has_no_meaning_is_refused_by_name() -> Verdict {
    let (grid, cell) = (|| Grid::new(4, 2), Cell::new(0, 0));
    let (tall, hills) = (grid()?.with_spacing((2.0, 1.0))?, grid()?.with_heights(&[0.0; 8])?);
    let ask =
        |grid: &Grid, options: Options| Searcher::new().path(grid, cell, cell, &options).err();
    let table =
        |rows: &[_]| ask(&hills, Options::new().slope_cost(SlopeCost::Table(rows.to_vec())));
    for (error, words) in [
        (grid()?.with_spacing((0.0, 1.0)).err(), "spacing must be above 0"),
        (grid()?.with_spacing((1.0, f64::NAN)).err(), "not NaN"),
        (grid()?.with_spacing((vec![1.0; 3], vec![1.0])).err(), "each of 4 rows, not 3"),
        (grid()?.with_spacing((vec![1.0], vec![])).err(), "not 0"),
        (grid()?.with_spacing((1.0, 1.0, 1.0)).err(), "dy,dx without layers"),
        (grid()?.with_layers(2)?.with_spacing((2.0, 2.0)).err(), "dz,dy,dx with layers"),
        (tall.clone().with_layers(2).err(), "after the layers"),
        (tall.clone().with_hex(Hex::OddR).err(), "one size on hexagons"),
        (Lee::new(&tall, cell, cell, &Options::new()).err(), "spacing does not apply"),
        (ask(&tall, Options::new().moves(Moves::Eight).diagonal_cost(1.5)), "not square"),
        (ask(&tall, Options::new().slope_cost(SlopeCost::Tobler)), "slope_cost needs a grid with"),
        (table(&[(0.0, 1.0)]), "from 2 to 4096 rows"),
        (table(&[(0.0, 1.0), (1.0, 0.0)]), "not 1,0"),
        (table(&[(0.0, 1.0), (0.0, 2.0)]), "slopes that rise"),
    ] {
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(words), "{message:?} lacks {words:?}");
    }
    assert_eq!(table(&[(1.0, 2.0), (-1.0, 1.0)]), None);
    assert!(tall.with_spacing((1.0, 1.0))? == grid()?);
    Ok(())
}
