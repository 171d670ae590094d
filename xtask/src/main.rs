//! The project's own tasks: `cargo xtask --help`.

mod bench;
mod corpus;
mod environments;
mod floor_plans;
mod physics;
mod reality_gap;
mod reproduce;
mod smooth;
mod stepping;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time Thigmo beside ECJ and DEAP, and against its own targets
    Bench(bench::Arguments),
    /// Write the generated corridors, and copy the robots and rooms into the crate that embeds them
    Environments,
    /// Load every map in a folder of samples, and drive the default controller through its mazes
    Corpus { folder: std::path::PathBuf },
    /// Evolve default controllers, and drive them along routes on a folder of real floor plans
    FloorPlans(floor_plans::Arguments),
    /// Compare smooth controllers with the tuned PD follower and with stepping ones
    Smooth(smooth::Arguments),
    /// Evolve controllers, and drive their exports in MuJoCo and Enki
    Physics(physics::Arguments),
    /// Test the corridor paper's controllers with sensors that fold back, and with walls left out
    ReproduceRealityGap(reality_gap::Arguments),
    /// Repeat the corridor paper's experiments, and test its claims
    ReproduceTable1(reproduce::table1::Arguments),
    /// Score Ron's five programs, and repeat his run on 100 seeds
    ReproduceRoom(reproduce::Options),
    /// Measure the presets that go beyond the papers, and each part of the default recipe
    ReproduceRecipe(reproduce::recipe::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(arguments) => bench::bench(&arguments),
        Task::Environments => environments::write(),
        Task::Corpus { folder } => corpus::check(&folder),
        Task::FloorPlans(arguments) => floor_plans::measure(&arguments),
        Task::Smooth(arguments) => smooth::measure(&arguments),
        Task::Physics(arguments) => physics::measure(&arguments),
        Task::ReproduceRealityGap(arguments) => reality_gap::reproduce(arguments),
        Task::ReproduceTable1(arguments) => reproduce::table1::reproduce(arguments),
        Task::ReproduceRecipe(arguments) => reproduce::recipe::reproduce(arguments),
        Task::ReproduceRoom(options) => reproduce::room::reproduce(options),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}
