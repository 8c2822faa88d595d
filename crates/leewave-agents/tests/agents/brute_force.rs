//! The least sum of costs, by trying everything.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use leewave::Cell;

use crate::world::World;

/// Dijkstra over all agents' cells, which of them have stopped for good, and the time while others
/// still move. A step costs the number that have not stopped.
pub fn least_sum_of_costs(world: &World, starts: &[Cell], goals: &[Cell]) -> Option<u64> {
    let mut open = BinaryHeap::from([Reverse((0, 0, starts.to_vec(), vec![false; starts.len()]))]);
    let mut closed = HashSet::new();
    while let Some(Reverse((cost, time, places, stopped))) = open.pop() {
        if places == goals
            && !(time..=world.horizon()).any(|time| world.hits_moving(time, goals, goals))
        {
            return Some(cost);
        }
        if !closed.insert((time, places.clone(), stopped.clone())) {
            continue;
        }
        let mut steps = vec![Vec::new()];
        for (agent, &place) in places.iter().enumerate() {
            if place == goals[agent] {
                let mut stopped = stopped.clone();
                stopped[agent] = true;
                open.push(Reverse((cost, time, places.clone(), stopped)));
            }
            let moves = if stopped[agent] { &[][..] } else { &world.moves[&place] };
            let longer = |step: Vec<Cell>| {
                moves.iter().copied().chain([place]).map(move |to| [&step[..], &[to]].concat())
            };
            steps = steps.into_iter().flat_map(longer).collect();
        }
        let cost = cost + stopped.iter().filter(|&&stopped| !stopped).count() as u64;
        for next in steps {
            let state = (world.horizon().min(time + 1), next, stopped.clone());
            if !closed.contains(&state)
                && world.fault(&places, &state.1).is_none()
                && !world.hits_moving(time, &places, &state.1)
            {
                open.push(Reverse((cost, state.0, state.1, state.2)));
            }
        }
    }
    None
}
