//! The stopwatch, and the comparison of answers.

use std::hint::black_box;
use std::time::Instant;

use crate::Settings;

/// A measurement that has taken this many seconds starts no further round.
pub const PATIENCE: f64 = 1.0;

/// The seconds that `work` takes once, and its result.
pub fn once<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = black_box(work());
    (started.elapsed().as_secs_f64(), result)
}

/// The least time of several rounds, and the first round's result.
pub fn best<T>(settings: &Settings, mut work: impl FnMut() -> T) -> (f64, T) {
    let started = Instant::now();
    let (mut least, result) = once(&mut work);
    for _ in 1..settings.rounds {
        if started.elapsed().as_secs_f64() < PATIENCE {
            least = least.min(once(&mut work).0);
        }
    }
    (least, result)
}

/// The least times of two jobs that take turns, so that a slow spell of the machine meets both.
pub fn best_of_both(settings: &Settings, jobs: [&dyn Fn(); 2]) -> [f64; 2] {
    let round = |least: [f64; 2], _| [0, 1].map(|at| least[at].min(once(jobs[at]).0));
    (0..settings.rounds).fold([f64::INFINITY; 2], round)
}

/// The mean time of `answer` over the items in the best round, and its answers.
pub fn each<I: Copy, T>(
    settings: &Settings,
    items: &[I],
    mut answer: impl FnMut(I) -> T,
) -> (f64, Vec<T>) {
    let (seconds, answers) = best(settings, || items.iter().map(|&item| answer(item)).collect());
    (seconds / items.len() as f64, answers)
}

/// Stops the benchmark unless two solvers found the same costs.
pub fn assert_same_costs(what: &str, ours: &[Option<f64>], theirs: &[Option<f64>]) {
    assert_eq!(ours.len(), theirs.len(), "{what}: the number of answers");
    for (at, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
        let same = match (ours, theirs) {
            (Some(ours), Some(theirs)) => (ours - theirs).abs() <= 1e-9 * theirs,
            _ => ours == theirs,
        };
        assert!(same, "{what}: answer {at} is {ours:?}, but the baseline's is {theirs:?}");
    }
}
