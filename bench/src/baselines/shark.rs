//! The growing shark by a queue search for each meal, reset by stamps.

use leewave::forage::Board;

use super::neighbours;

/// The number of meals and the total time.
pub fn forage(board: &Board, mut size: u32) -> (usize, u64) {
    let stride = board.cols() + 2;
    let mut fish = vec![u32::MAX; (board.rows() + 2) * stride];
    for (row, numbers) in board.numbers().chunks(board.cols()).enumerate() {
        fish[(row + 1) * stride + 1..][..numbers.len()].copy_from_slice(numbers);
    }
    let mut shark = (board.shark().row + 1) * stride + board.shark().col + 1;
    let (mut stamps, mut queue) = (vec![0; fish.len()], vec![0; fish.len()]);
    let (mut meals, mut time, mut eaten) = (0_u32, 0, 0);
    loop {
        let stamp = meals + 1;
        (fish[shark], stamps[shark], queue[0]) = (0, stamp, shark as u32);
        let (mut head, mut tail, mut steps, mut prey) = (0, 1, 0, usize::MAX);
        while head < tail && prey == usize::MAX {
            steps += 1;
            let ring = head..tail;
            head = tail;
            for member in ring {
                for next in neighbours(queue[member] as usize, stride) {
                    if stamps[next] != stamp && fish[next] <= size {
                        (stamps[next], queue[tail]) = (stamp, next as u32);
                        tail += 1;
                        if (1..size).contains(&fish[next]) {
                            prey = prey.min(next);
                        }
                    }
                }
            }
        }
        if prey == usize::MAX {
            return (meals as usize, time);
        }
        (shark, meals, time, eaten) = (prey, stamp, time + steps, eaten + 1);
        if eaten == size {
            (size, eaten) = (size + 1, 0);
        }
    }
}
