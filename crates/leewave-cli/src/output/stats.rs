//! Where the time went, for `--stats`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::json::write_object;

#[derive(Default)]
pub struct Stats {
    pub load: Stopwatch,
    pub prepare: Stopwatch,
    pub search: Stopwatch,
    pub method: Option<&'static str>,
}

/// Adds up the time of the work that it is given.
#[derive(Default)]
pub struct Stopwatch(Duration);

impl Stopwatch {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0 += start.elapsed();
        result
    }
}

impl Stats {
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        // One write keeps the line whole where several commands share a log.
        let mut line = Vec::new();
        write_object(&mut line, |json| {
            json.put("load_seconds", self.load.0.as_secs_f64())?
                .put("prepare_seconds", self.prepare.0.as_secs_f64())?
                .put("search_seconds", self.search.0.as_secs_f64())?
                .put("method", self.method.unwrap_or("none"))?
                .put("simd", leewave::simd_level())?;
            Ok(())
        })?;
        out.write_all(&line)
    }
}
