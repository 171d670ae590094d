//! `thigmo verify`

use thigmo_experiment::{Verification, settings::MAX_EPISODES, settings::MapKind};

use crate::{
    arguments::{Family, Program},
    output::Output,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo verify first --maps 10000
  thigmo verify first --map mazes/
  thigmo verify mine.sexpr --experiment wyns-5")]
pub struct Arguments {
    #[command(flatten)]
    program: Program,
    /// Generate this many new maps [default: the experiment's number]
    #[arg(long = "maps", value_name = "N", conflicts_with = "maps", value_parser = clap::value_parser!(u32).range(1..=MAX_EPISODES.into()))]
    count: Option<u32>,
    /// Generate the maps from this family
    #[arg(long, value_name = "FAMILY", conflicts_with = "maps")]
    on: Option<Family>,
    /// The seed of the first episode; the others follow it
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn verify(
    Arguments { program, count, on, seed }: Arguments,
    output: &Output,
) -> anyhow::Result<()> {
    let (experiment, tree) = program.load()?;
    let mut suite = experiment.suite();
    if count.is_some() || on.is_some() {
        let wanted = &experiment.settings().verification;
        (suite.on, suite.episodes) =
            (Some(on.map_or(wanted.on, Into::into)), count.unwrap_or(wanted.episodes));
    }
    suite.first_seed = seed.unwrap_or(suite.first_seed);
    let verification = experiment.verify(&tree, &suite);
    output.result(&verification, || describe(&verification, program.changes.maps.is_empty()))
}

/// `trained` says whether the program was trained on the experiment's own maps.
pub fn describe(verification: &Verification, trained: bool) -> String {
    let &Verification { episodes, solved, mean_moves, mean_collisions, mean_bumps, .. } =
        verification;
    let maps = match verification.on {
        Some(MapKind::Corridors) => "unseen corridors",
        Some(MapKind::Rooms) => "unseen rooms",
        Some(_) => "unseen mazes",
        None if trained => "episodes on maps that were seen in training",
        None => "episodes on the given maps",
    };
    let [share, low, high] =
        [verification.share(), verification.interval[0], verification.interval[1]]
            .map(|share| 100.0 * share);
    let coverage = verification
        .mean_coverage
        .map(|share| format!("{:.1}% of the wall tiles, ", 100.0 * share));
    format!(
        "Solved {solved} of {episodes} {maps}: {share:.1}% (95% interval {low:.1} to {high:.1}).\n\
         On average: {}{mean_moves:.1} moves, {mean_collisions:.3} collisions and {mean_bumps:.3} bumps.",
        coverage.unwrap_or_default()
    )
}
