//! `thigmo init`

use thigmo_experiment::{Error, shipped};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  thigmo init wyns-5 > mine.toml && thigmo evolve mine.toml")]
pub struct Arguments {
    /// The preset to print, or a built-in robot
    #[arg(default_value = shipped::PRESETS[0].0)]
    preset: String,
}

pub fn init(Arguments { preset }: Arguments) -> anyhow::Result<()> {
    let text =
        shipped::template(&preset).or(shipped::find(shipped::ROBOTS, &preset).map(String::from));
    crate::output::print(
        text.ok_or_else(|| Error::Call(shipped::unknown(shipped::PRESETS, "preset", &preset)))?,
    )
}
