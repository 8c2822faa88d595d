//! Prints Markdown tables of leewave beside its peers: same queries, same run, answers compared.
//!
//! Run it as `cargo bench -p leewave-bench [-- SECTION...]`. It reads the public maps from the
//! folder that `LEEWAVE_DATA` names, and generates maps of the same kinds without it.

mod baselines;
mod child;
mod command;
mod files;
mod maps;
mod sections;
mod table;
mod timing;

use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;

/// What to measure and how thoroughly.
#[derive(Parser)]
#[command(bin_name = "cargo bench -p leewave-bench --")]
struct Settings {
    /// The sections to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(sections::ALL.iter().map(|&(name, _)| name)))]
    sections: Vec<String>,
    /// Only the maps, boards or cases whose name holds this text (repeatable)
    #[arg(long = "map", value_name = "TEXT")]
    filters: Vec<String>,
    /// How many of each map's scenario rows to ask, evenly spaced
    #[arg(long, default_value_t = 100)]
    queries: usize,
    /// Each time is the best of this many rounds; slow rounds are repeated less
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Measure one thing of the section for a parent process, and print bare numbers
    #[arg(long, hide = true)]
    child: Option<String>,
    /// Cargo passes this to a benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

impl Settings {
    fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }
}

fn main() -> ExitCode {
    if let Some(exit) = command::serve() {
        return exit;
    }
    if cfg!(debug_assertions) {
        eprintln!("skipped: the benchmark needs an optimised build; use `cargo bench`");
        return ExitCode::SUCCESS;
    }
    let settings = Settings::parse();
    if settings.child.is_none() {
        let source = match maps::data_folder() {
            Some(_) => "Public maps",
            None => "Generated maps (LEEWAVE_DATA is not set, so the public ones are skipped)",
        };
        println!("{source}; SIMD level {}.", leewave::simd_level());
    }
    for (name, run) in sections::ALL {
        if settings.sections.is_empty() || settings.sections.iter().any(|wanted| wanted == name) {
            run(&settings);
        }
    }
    ExitCode::SUCCESS
}
