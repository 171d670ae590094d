//! The project's own tasks: `cargo xtask --help`.

mod environments;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the generated corridors, and copy the robots and rooms into the crate that embeds them
    Environments,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Environments => environments::write(),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}
