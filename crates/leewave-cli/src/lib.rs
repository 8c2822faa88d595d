//! The `leewave` command as a function, so that other programs can install it too.
//!
//! ```
//! assert_eq!(leewave_cli::run(["leewave", "lee", "--size", "3x4", "--walls", "0"]), 0);
//! ```

mod commands;
mod flags;
mod output;
mod prompt;
mod trip;
mod watch;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Parser;

use commands::Cli;
use output::{Output, errors};

/// How a command ended.
#[derive(Clone, Copy)]
enum Exit {
    Answered = 0,
    /// No path, a partial one, or a failed check.
    Unanswered = 1,
    BadInput = 2,
}

impl Exit {
    fn answered_if(answered: bool) -> Self {
        if answered { Self::Answered } else { Self::Unanswered }
    }
}

/// Runs the command on this process's standard streams. `args` start with the program's name.
///
/// Returns the exit code: 0 for an answer, 1 for no path or a failed check, and 2 for bad input
/// or usage.
pub fn run(args: impl IntoIterator<Item: Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(mut usage) => {
            errors::add_tip(&mut usage);
            let _ = usage.print();
            let _ = io::stdout().flush();
            return if usage.use_stderr() { Exit::BadInput } else { Exit::Answered } as u8;
        }
    };
    let mut output = Output::new(cli.color.into(), cli.ascii);
    let ran = cli.command.run(&mut output);
    let flushed = output.stdout.flush();
    let exit = match (ran, flushed) {
        (Ok(exit), Ok(())) => exit,
        (Ok(exit), Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => return exit as u8,
        (Err(error), _) if errors::is_closed_pipe(&error) => return Exit::Answered as u8,
        (Ok(_), Err(error)) => return output.fail(&error.into()) as u8,
        (Err(error), _) => return output.fail(&error) as u8,
    };
    if cli.stats {
        let _ = output.stats.write(io::stderr());
    }
    exit as u8
}
