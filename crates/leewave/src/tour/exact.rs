//! Held and Karp's dynamic programme over the sets of stops.

use super::Legs;
use crate::error::Result;
use crate::util::bits::ones;
use crate::util::watch::Watch;
use crate::util::{lesser, memory};

pub(super) fn order(legs: &Legs, watch: &mut Watch) -> Result<Vec<usize>> {
    let stops = legs.stops();
    // For a set and a stop in it: the least cost from that stop, through the others, to the goal.
    let mut rest = memory::filled(stops << stops, f64::INFINITY)?;
    for set in 1..1usize << stops {
        watch.spend(stops * stops)?;
        for stop in ones(set as u64) {
            let others = set ^ 1 << stop;
            let ways = legs.leaving(stop).iter().zip(&rest[others * stops..]);
            rest[set * stops + stop] = match others {
                0 => legs.last[stop],
                _ => ways.map(|(leg, rest)| leg + rest).fold(f64::INFINITY, lesser),
            };
        }
    }
    let (mut order, mut set, mut next_legs) = (Vec::new(), (1usize << stops) - 1, &legs.first[..]);
    // Of stops that tie, the one listed first comes first.
    while let Some(stop) = ones(set as u64).reduce(|best, stop| {
        let total = |stop: usize| next_legs[stop] + rest[set * stops + stop];
        if total(stop) < total(best) { stop } else { best }
    }) {
        order.push(stop);
        (set, next_legs) = (set ^ 1 << stop, legs.leaving(stop));
    }
    Ok(order)
}
