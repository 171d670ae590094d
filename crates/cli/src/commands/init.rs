//! `thigmo init`

use thigmo_experiment::{Error, NotFound, RequestFault, builtin};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  thigmo init wyns-5 > mine.toml && thigmo evolve mine.toml")]
pub struct Arguments {
    /// The preset to print, or a built-in robot
    #[arg(default_value = builtin::PRESETS.default_name())]
    preset: String,
}

pub fn init(Arguments { preset }: Arguments) -> anyhow::Result<()> {
    let text = builtin::template(&preset).or(builtin::ROBOTS.find(&preset).map(String::from));
    let unknown = RequestFault::NotFound(NotFound { name: preset, among: &builtin::PRESETS });
    crate::output::print(text.ok_or(Error::Request(unknown))?)
}
