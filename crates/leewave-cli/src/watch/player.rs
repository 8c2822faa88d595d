//! Where a film stands, and how fast it runs.

use std::time::Duration;

/// Seconds that a film takes at the speed it starts with, unless it is very short.
const USUAL_LENGTH: f64 = 8.0;
const SLOWEST_USUAL_RATE: f64 = 6.0;
const SPEEDS: std::ops::RangeInclusive<i32> = -24..=6;

#[derive(Default)]
pub struct Player {
    position: f64,
    last: usize,
    paused: bool,
    /// Doublings of the usual rate.
    speed: i32,
}

impl Player {
    pub fn load(&mut self, moments: usize) {
        self.last = moments - 1;
        self.position = self.position.min(self.last as f64);
    }

    pub fn moment(&self) -> usize {
        self.position as usize
    }

    pub fn is_running(&self) -> bool {
        !self.paused && self.moment() < self.last
    }

    /// Moments a second.
    fn rate(&self) -> f64 {
        (self.last as f64 / USUAL_LENGTH).max(SLOWEST_USUAL_RATE) * 2_f64.powi(self.speed)
    }

    pub fn advance(&mut self, time: Duration) {
        if self.is_running() {
            self.position += time.as_secs_f64() * self.rate();
            self.position = self.position.min(self.last as f64);
        }
    }

    /// Pauses or goes on. At the end it starts again.
    pub fn toggle(&mut self) {
        if self.moment() == self.last { self.restart() } else { self.paused ^= true }
    }

    pub fn restart(&mut self) {
        (self.position, self.paused) = (0.0, false);
    }

    /// Goes to the end of this film, or of the next one that is loaded.
    pub fn finish(&mut self) {
        self.position = f64::INFINITY;
    }

    pub fn step(&mut self, moments: isize) {
        self.position = self.moment().saturating_add_signed(moments).min(self.last) as f64;
        self.paused = true;
    }

    pub fn change_speed(&mut self, doublings: i32) {
        if doublings > 0 || self.rate() > 1.0 {
            self.speed = (self.speed + doublings).clamp(*SPEEDS.start(), *SPEEDS.end());
        }
    }

    pub fn status(&self) -> String {
        let state = match self.paused {
            _ if self.moment() == self.last => "done",
            true => "paused",
            false => "playing",
        };
        let decimals = usize::from(self.rate() < 3.0);
        format!("{state} {}/{} at {:.decimals$}/s", self.moment(), self.last, self.rate())
    }
}
