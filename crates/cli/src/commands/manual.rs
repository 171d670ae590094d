//! `thigmo completions` and `thigmo man`

use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;
use thigmo_experiment::Ledger;

use super::Cli;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo completions bash > ~/.local/share/bash-completion/completions/thigmo
  thigmo completions fish > ~/.config/fish/completions/thigmo.fish")]
pub struct Completions {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo man > thigmo.1
  thigmo man --out ~/.local/share/man/man1")]
pub struct Man {
    /// Write a page for every command to this folder, in place of earlier ones that weren't edited
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn completions(Completions { shell }: Completions) -> anyhow::Result<()> {
    // Through memory, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "thigmo", &mut script);
    output::print(String::from_utf8(script)?)
}

pub fn man(Man { out }: Man) -> anyhow::Result<()> {
    let Some(folder) = out else {
        return Ok(clap_mangen::Man::new(Cli::command()).render(&mut std::io::stdout())?);
    };
    std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    let (ledger, mut command) = (Ledger::of(&folder), Cli::command().disable_help_subcommand(true));
    command.build();
    let written = write_pages(&command, &ledger);
    output::spared(&ledger);
    written
}

/// Writes the page of `command`, and those of the commands under it.
fn write_pages(command: &clap::Command, ledger: &Ledger) -> anyhow::Result<()> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut text)?;
    ledger.write(&page.get_filename(), text)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, ledger))
}
