//! `leewave completions`

use std::io::Write;

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  leewave completions bash > ~/.local/share/bash-completion/completions/leewave
  leewave completions zsh > ~/.zfunc/_leewave
  leewave completions fish > ~/.config/fish/completions/leewave.fish";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(flags: &Flags, mut cli: Command, output: &mut Output) -> Result<()> {
    // The generator panics if its writer fails, and a vector does not.
    let mut script = Vec::new();
    clap_complete::generate(flags.shell, &mut cli, "leewave", &mut script);
    output.stdout.write_all(&script)?;
    Ok(())
}
