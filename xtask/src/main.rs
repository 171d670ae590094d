//! The project's own tasks: `cargo xtask --help`.

mod corpus;
mod environments;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the generated corridors, and copy the robots and rooms into the crate that embeds them
    Environments,
    /// Load every map in a folder of samples, and compare the drawings of the same maze
    Corpus { folder: std::path::PathBuf },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Environments => environments::write(),
        Task::Corpus { folder } => corpus::check(&folder),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}
