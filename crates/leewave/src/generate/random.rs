//! Random sampling whose results for a seed never change between releases.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use crate::error::{Error, Result};

/// Picks an exact number of candidates in one pass, every subset equally likely (selection
/// sampling).
pub(super) struct Sampler {
    wanted: usize,
    candidates: usize,
}

impl Sampler {
    pub fn new(what: &'static str, wanted: usize, candidates: usize) -> Result<Self> {
        if wanted > candidates {
            return Err(Error::TooMany { what, asked: wanted, most: candidates });
        }
        Ok(Self { wanted, candidates })
    }

    pub fn takes_next(&mut self, rng: &mut Rng) -> bool {
        let takes_next = rng.below(self.candidates) < self.wanted;
        self.candidates -= 1;
        self.wanted -= usize::from(takes_next);
        takes_next
    }
}

/// Uses only the generator's raw output: a library's range sampling may change between versions.
pub(super) struct Rng(Pcg32);

impl Rng {
    pub fn new(seed: u64) -> Self {
        const STREAM: u64 = u64::from_be_bytes(*b"\0leewave");
        Self(Pcg32::new(seed, STREAM))
    }

    /// An unbiased number below `bound`, which is at most 2³² (multiply and reject).
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u64::from(self.0.next_u32()) * bound;
            let fraction = u64::from(product as u32);
            if fraction >= bound || fraction >= (1 << 32) % bound {
                return (product >> 32) as usize;
            }
        }
    }
}
