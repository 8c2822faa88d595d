//! Plans for a round robot on a ROS occupancy map, in metres, and prints waypoints to drive to.
//!
//! Run it with `cargo run --example robot`.

use leewave::{Direction, Moves, Options, Outcome, Searcher};
use leewave_formats::Reader;

const MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../maps/office.yaml");
const DOCK: (f64, f64) = (1.0, 1.0);
const DESK: (f64, f64) = (8.0, 5.0);

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    [0.3, 0.5].into_iter().try_for_each(|radius| drive(radius).map(drop))
}

/// Prints the plan for a robot with this radius in metres.
fn drive(radius: f64) -> Result<Outcome> {
    // The grid gets the size of the map's cells, so every length below is in metres.
    let map = Reader::new().world(true).open(MAP)?;
    let world = map.world.ok_or("not a ROS map")?;
    let (start, goal) = (world.cell(DOCK.0, DOCK.1)?, world.cell(DESK.0, DESK.1)?);
    let options = Options::new()
        .moves(Moves::Eight)
        .radius(radius)
        // Keep to the middle where there is room.
        .inflate(radius + 0.3)
        // Stopping to turn takes as long as driving 20 cm, and it is docked facing along x.
        .turn_cost(0.2)
        .heading(Direction::Right)
        .closest(true);

    let outcome = Searcher::new().path(&map.grid, start, goal, &options)?;
    print!("Radius {radius} m: ");
    match outcome.reason() {
        None => println!("the way is clear."),
        Some(reason) => println!("{reason}."),
    }
    if let Outcome::Found(path) | Outcome::Partial(path, _) = &outcome {
        let points: Vec<_> = path.waypoints().iter().map(|&cell| world.centre(cell)).collect();
        let mut yaw = 0.0;
        for (at, &(x, y)) in points.iter().enumerate() {
            if let Some((next_x, next_y)) = points.get(at + 1) {
                yaw = (next_y - y).atan2(next_x - x);
            }
            println!("  x {x:5.2}  y {y:5.2}  yaw {yaw:5.2}");
        }
    }
    Ok(outcome)
}

#[test]
fn a_small_robot_arrives_and_a_wide_one_gets_as_near_as_it_can() -> Result<()> {
    assert!(matches!(drive(0.3)?, Outcome::Found(_)));
    assert!(matches!(drive(0.5)?, Outcome::Partial(_, leewave::Reason::TooNarrow)));
    Ok(())
}
