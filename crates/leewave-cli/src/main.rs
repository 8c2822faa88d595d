//! The `leewave` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    leewave_cli::run(std::env::args_os()).into()
}
