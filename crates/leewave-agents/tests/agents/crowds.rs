use leewave::{Cell, Field, Grid, Moves, Options, Searcher};
use leewave_agents::{Crowd, advance};

use crate::world::{World, generators};

fn field_to(world: &World, target: Cell) -> Field {
    Searcher::new().field_to(&world.grid, target, &world.options).unwrap()
}

/// Steps the groups, checking each step, until nobody moves. Returns the steps, unless they run out.
fn settle(
    world: &World,
    groups: &mut [(&Field, &mut [Cell])],
    blocked: &[Cell],
    most: usize,
) -> Option<usize> {
    let mut crowd = Crowd::new();
    let all = |groups: &[(&Field, &mut [Cell])]| -> Vec<Cell> {
        groups.iter().flat_map(|group| group.1.to_vec()).collect()
    };
    (0..most).find(|_| {
        let before = all(groups);
        let moved = crowd.advance(&world.grid, groups, blocked).unwrap();
        let after = all(groups);
        assert_eq!(world.fault(&before, &after), None, "{before:?} to {after:?} in {world:?}");
        let entered: Vec<_> = after.iter().zip(&before).filter(|(to, from)| to != from).collect();
        assert_eq!(moved, entered.len());
        assert!(entered.iter().all(|(to, _)| !blocked.contains(to)));
        moved == 0
    })
}

#[test]
fn groups_never_collide() {
    for mut rng in generators(300) {
        let world = World::random(9, &mut rng);
        let fields = [(); 3].map(|()| field_to(&world, world.cells(1, &mut rng)[0]));
        let mut cells = world.cells(1 + rng.below(world.moves.len()), &mut rng);
        let size = cells.len().div_ceil(1 + rng.below(3));
        let mut groups: Vec<_> = fields.iter().zip(cells.chunks_mut(size)).collect();
        settle(&world, &mut groups, &world.cells(rng.below(3), &mut rng), 15);
    }
}

#[test]
fn one_group_comes_to_rest_with_no_lower_cell_beside_it() {
    for mut rng in generators(300) {
        let world = World::random(9, &mut rng);
        let target = world.cells(1, &mut rng);
        let (field, blocked) = (field_to(&world, target[0]), &target[..rng.below(2)]);
        let mut cells = world.cells(1 + rng.below(world.moves.len()), &mut rng);
        let steps = settle(&world, &mut [(&field, &mut cells)], blocked, 500);
        assert!(steps.is_some(), "{cells:?} never rest round {target:?} in {world:?}");
        for &cell in &cells {
            let steps = field.next_steps(&world.grid, cell).unwrap();
            assert!(steps.iter().all(|to| cells.contains(to) || blocked.contains(to)), "{world:?}");
        }
    }
}

#[test]
fn a_lone_agent_takes_a_cheapest_path_over_any_ground() {
    for mut rng in generators(200) {
        let costs: Vec<f64> = (0..64).map(|_| [0.0, 0.0, 0.5, 1.0, 7.0][rng.below(5)]).collect();
        let moves = [Moves::Four, Moves::Eight][rng.below(2)];
        let grid = Grid::from_costs_with_zero(8, 8, &costs).unwrap();
        let world = World::new(grid, Options::new().moves(moves));
        let [start, target] = world.cells(2, &mut rng)[..] else { unreachable!() };
        let (field, mut at, mut paid) = (field_to(&world, target), [start], 0.0);
        for _ in 0..64 {
            let [from] = at;
            advance(&world.grid, &field, &mut at).unwrap();
            let apart = from.row.abs_diff(at[0].row) + from.col.abs_diff(at[0].col);
            paid += (apart as f64).sqrt() * world.grid.cost(at[0]).unwrap();
        }
        assert_eq!(at, [target], "{world:?}");
        assert!(
            (paid - field.cost(&world.grid, start).unwrap().unwrap()).abs() < 1e-6,
            "{world:?}"
        );
    }
}

#[test]
fn a_file_from_one_side_surrounds_its_target() {
    for (moves, ring) in [(Moves::Four, 4), (Moves::Eight, 8)] {
        let world =
            World::new(Grid::new(7, 20).unwrap(), Options::new().moves(moves).diagonal_cost(1.0));
        let hero = Cell::new(3, 3);
        let mut orcs: Vec<Cell> = (0..ring).map(|orc| Cell::new(3, 10 + orc)).collect();
        settle(&world, &mut [(&field_to(&world, hero), &mut orcs)], &[hero], 60).unwrap();
        assert!(orcs.iter().all(|orc| world.moves[&hero].contains(orc)), "{orcs:?}");
    }
}

#[test]
fn a_door_lets_one_through_in_every_step() {
    let world = World::parse("....#..\n....#..\n.......\n....#..\n....#..");
    let (field, exit) = (field_to(&world, Cell::new(2, 6)), Cell::new(2, 6));
    let mut queue: Vec<Cell> = world.moves.keys().copied().filter(|cell| cell.col < 4).collect();
    for _ in 0..2 + queue.len() {
        advance(&world.grid, &field, &mut queue).unwrap();
        queue.retain(|&cell| cell != exit);
    }
    assert_eq!(queue, []);
}

#[test]
fn a_long_file_moves_as_one() {
    let world = World::new(Grid::new(1, 20_001).unwrap(), Options::new());
    let mut file: Vec<Cell> = (0..20_000).map(|col| Cell::new(0, col)).collect();
    let field = field_to(&world, Cell::new(0, 20_000));
    assert_eq!(advance(&world.grid, &field, &mut file), Ok(20_000));
}

#[test]
fn groups_that_meet_make_way() {
    let hall = "...........\n...........\n...........";
    let corridor = "...#####...\n...........\n...#####...";
    for world in [hall, corridor].map(World::parse) {
        let (west, east) = (Cell::new(1, 0), Cell::new(1, 10));
        let (to_east, to_west) = (field_to(&world, east), field_to(&world, west));
        let mut eastward = [0, 1, 2].map(|col| Cell::new(1, col));
        let mut westward = [8, 9, 10].map(|col| Cell::new(1, col));
        settle(&world, &mut [(&to_east, &mut eastward), (&to_west, &mut westward)], &[], 60)
            .unwrap();
        assert!(eastward.iter().all(|cell| cell.col >= 9), "{eastward:?}");
        assert!(westward.iter().all(|cell| cell.col <= 1), "{westward:?}");
    }
}

#[test]
fn one_at_rest_steps_aside_and_comes_back() {
    let world = World::parse("##.##\n.....\n#####");
    let (post, east) = (Cell::new(1, 2), Cell::new(1, 4));
    let (stay, go) = (field_to(&world, post), field_to(&world, east));
    for guard_is_first in [false, true] {
        let (mut guard, mut walker) = ([post], [Cell::new(1, 0)]);
        let mut groups = [(&go, &mut walker[..]), (&stay, &mut guard[..])];
        groups.rotate_left(usize::from(guard_is_first));
        settle(&world, &mut groups, &[], 20).unwrap();
        assert_eq!((guard, walker), ([post], [east]));
    }
}

#[test]
fn nobody_is_pushed_into_a_cell_that_its_field_avoids() {
    let (grid, bay) = ("....\n#.##".parse::<Grid>().unwrap(), Cell::new(1, 1));
    let pushed_to = |avoid: &[Cell]| {
        let toward = |col| {
            let goal = Cell::new(0, col);
            Searcher::new().avoiding(avoid).field_to(&grid, goal, &Options::new()).unwrap()
        };
        let (east, west, mut second) = (toward(3), toward(0), [Cell::new(0, 1)]);
        let groups = &mut [(&east, &mut [Cell::new(0, 0)][..]), (&west, &mut second[..])];
        Crowd::new().advance(&grid, groups, &[Cell::new(0, 2)]).unwrap();
        second[0]
    };
    assert_eq!([pushed_to(&[]), pushed_to(&[bay])], [bay, Cell::new(0, 1)]);
}

#[test]
fn agents_on_one_cell_or_in_a_wall_step_out_where_there_is_room() {
    for mut rng in generators(500) {
        let open = World::random(7, &mut rng);
        let mut cells = open.cells(1 + rng.below(open.moves.len()), &mut rng);
        (0..rng.below(6)).for_each(|_| cells.push(cells[rng.below(cells.len())]));
        let mut grid = open.grid.clone();
        (0..rng.below(3)).for_each(|_| grid.set_wall(cells[rng.below(cells.len())], true).unwrap());
        let world = World::new(grid, open.options.clone());
        let fields = [(); 2].map(|()| field_to(&world, open.cells(1, &mut rng)[0]));
        let (mut crowd, size) = (Crowd::new(), cells.len().div_ceil(1 + rng.below(2)));
        for _ in 0..6 {
            let before = cells.clone();
            let mut groups: Vec<_> = fields.iter().zip(cells.chunks_mut(size)).collect();
            let moved = crowd.advance(&world.grid, &mut groups, &[]).unwrap();

            let steps = before.iter().copied().zip(cells.iter().copied());
            let (from, to): (Vec<_>, Vec<_>) = steps.filter(|(from, to)| from != to).unzip();
            assert_eq!(moved, to.len());
            assert_eq!(open.fault(&from, &to), None, "{before:?} to {cells:?} in {world:?}");
            let is_own = |cell: &Cell| {
                world.grid.is_free(*cell) && cells.iter().filter(|&it| it == cell).count() == 1
            };
            assert!(to.iter().all(is_own), "{before:?} to {cells:?} in {world:?}");
            // A diagonal may be crossed, and a cell that one of them has just left is closed.
            for &stuck in cells.iter().filter(|cell| !is_own(cell)) {
                let is_taken = |to: &Cell| {
                    !world.grid.is_free(*to) || before.contains(to) || cells.contains(to)
                };
                let is_straight = |to: &&Cell| to.row == stuck.row || to.col == stuck.col;
                let mut ways = open.moves[&stuck].iter().filter(is_straight);
                let is_voxels = world.grid.layers().is_some();
                assert!(is_voxels || ways.all(is_taken), "{before:?} to {cells:?} in {world:?}");
            }
        }
    }
}

#[test]
fn a_spawn_empties_forward_and_a_shut_door_is_left_toward_the_target() {
    let world = World::parse("..#..");
    let step = |target, cols: &[usize]| {
        let mut cells: Vec<_> = cols.iter().map(|&col| Cell::new(0, col)).collect();
        advance(&world.grid, &field_to(&world, Cell::new(0, target)), &mut cells).unwrap();
        cells.iter().map(|cell| cell.col).collect::<Vec<_>>()
    };
    assert_eq!(step(4, &[3, 3]), [3, 4]);
    assert_eq!(step(4, &[3, 3, 3]), [3, 4, 3]);
    assert_eq!([step(4, &[2]), step(0, &[2])], [[3], [1]]);
    assert_eq!(step(4, &[2, 3]), [3, 4]);
}
