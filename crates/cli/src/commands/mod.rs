//! One file for each command.

pub mod evolve;
pub mod export;
pub mod init;
pub mod manual;
pub mod map;
pub mod report;
pub mod resume;
pub mod run;
pub mod simplify;
pub mod study;
pub mod verify;

use clap::{Parser, Subcommand};

/// Evolves small, readable robot controllers by genetic programming.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object in place of text
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// How many threads to use; the result is the same on any number [default: all cores]
    #[arg(long, global = true, display_order = 100, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

const EXAMPLES: &str = "Examples:
  thigmo evolve --out first          evolve and verify a corridor follower
  thigmo verify first --on mazes     test it on 1,000 new mazes
  thigmo evolve --map my.maz         train on a maze of your own
  thigmo evolve ron                  Ron's wall follower in Koza's room";

#[derive(Subcommand)]
pub enum Command {
    /// Evolve a controller, verify it, and write a run folder
    Evolve(evolve::Arguments),
    /// Finish a run that was stopped, or add generations to one
    Resume(resume::Arguments),
    /// Run a program through one episode
    Run(run::Arguments),
    /// Run a program through many episodes, and give the share solved
    Verify(verify::Arguments),
    /// Print a smaller program that makes the same moves
    Simplify(simplify::Arguments),
    /// Make many runs over seeds and settings, and compare them
    Study(study::Arguments),
    /// Write the report.html of a run or a study again
    Report(report::Arguments),
    /// Write a program as source code for a robot
    Export(export::Arguments),
    /// Work with map files
    #[command(subcommand)]
    Map(map::Command),
    /// Print a commented experiment file to start from
    Init(init::Arguments),
    /// Print a script that completes commands in a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Man),
}
