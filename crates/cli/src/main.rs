//! The `thigmo` command: arguments, progress and printing.

mod arguments;
mod commands;
mod failures;
mod messages;
mod output;

use std::{io::ErrorKind, process::ExitCode};

use clap::Parser;
use tracing_subscriber::{filter::Targets, prelude::*};

use commands::{Cli, Command};

/// One thread often frees the trees that another made, which the system's allocator does under a lock.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let filter = std::env::var("RUST_LOG").ok().and_then(|filter| filter.parse().ok());
    let filter = filter.unwrap_or(Targets::new().with_default(tracing::Level::WARN));
    let log = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .without_time()
        .with_target(false);
    tracing_subscriber::registry().with(log).with(filter).init();

    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|e: &std::io::Error| e.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            output::note(format_args!("error: {}", messages::explain(&error)));
            ExitCode::from(if messages::is_wrong_call(&error) { 2 } else { 1 })
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    // This thread works too, so that no result has to be handed across to it.
    let threads = cli.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    let output = output::Output { json: cli.json };
    match cli.command {
        Command::Evolve(arguments) => commands::evolve::evolve(arguments, &output),
        Command::Resume(arguments) => commands::resume::resume(arguments, &output),
        Command::Run(arguments) => commands::run::run(arguments, &output),
        Command::Verify(arguments) => commands::verify::verify(arguments, &output),
        Command::Simplify(arguments) => commands::simplify::simplify(arguments, &output),
        Command::Study(arguments) => commands::study::study(arguments, &output),
        Command::Report(arguments) => commands::report::report(arguments, &output),
        Command::Export(arguments) => commands::export::export(arguments, &output),
        Command::Map(command) => commands::map::map(command, &output),
        Command::Init(arguments) => commands::init::init(arguments),
        Command::Completions(arguments) => commands::manual::completions(arguments),
        Command::Man(arguments) => commands::manual::man(arguments),
    }
}
