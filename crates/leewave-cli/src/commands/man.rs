//! `leewave man`: one page for all commands, made from their help.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::output::Output;

pub const EXAMPLES: &str = "\
Examples:
  leewave man | man -l -
  leewave man > ~/.local/share/man/man1/leewave.1";

pub fn run(cli: Command, output: &mut Output) -> Result<()> {
    let (mut cli, out) = (cli.disable_help_subcommand(true), &mut output.stdout);
    cli.build();
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    examples(&cli, "SH", out)?;
    for command in cli.get_subcommands() {
        let title = format!("LEEWAVE {}", command.get_name().to_uppercase());
        let about = command.get_about().unwrap_or_default();
        Roff::new().control("SH", [&*title]).text([roman(format!("{about}."))]).to_writer(out)?;
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        out.write_all(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").as_bytes())?;
        examples(command, "SS", out)?;
    }
    Ok(())
}

fn examples(command: &Command, heading: &str, out: &mut impl Write) -> io::Result<()> {
    let help = command.get_after_help().unwrap_or_default().to_string();
    let mut roff = Roff::new();
    roff.control(heading, ["EXAMPLES"]).control("nf", []);
    for line in help.lines().filter(|&line| line != "Examples:") {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(out)
}
