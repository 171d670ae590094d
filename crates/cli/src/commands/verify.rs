//! `thigmo verify`

use std::path::Path;

use thigmo_experiment::{Experiment, Stress, Summary, Verification, World, settings::MAX_EPISODES};

use crate::{
    arguments::{Family, Program},
    messages::{WrongCall, quoted},
    output::Output,
};

/// How many failures are named.
const SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo verify first --maps 10000
  thigmo verify first --stress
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
    /// Give a table over widths, noise, and sensor and motor bias
    #[arg(long)]
    stress: bool,
}

pub fn verify(
    Arguments { program, count, on, seed, stress }: Arguments,
    output: &Output,
) -> anyhow::Result<()> {
    let (experiment, tree) = program.load()?;
    let mut suite = experiment.suite();
    if count.is_some() || on.is_some() {
        let wanted = &experiment.settings().verification;
        (suite.on, suite.episodes) = (
            Some(on.map_or(Ok(wanted.on), |on| on.kind_for(&experiment))?),
            count.unwrap_or(wanted.episodes),
        );
    }
    suite.first_seed = seed.unwrap_or(suite.first_seed);
    let verification = experiment.verify(&tree, &suite);
    let text = describe(&verification, program.changes.keeps_maps()) + &failures(&verification);
    if !stress {
        return output.result(&verification, || text);
    }
    if matches!(experiment.world(), World::Room(_)) {
        Err(WrongCall("--stress is for disc robots: the point robot has no noise or bias".into()))?;
    }
    let stressed = Stressed { verification, stress: experiment.stress(&tree, &suite) };
    output.result(&stressed, || format!("{text}\n\n{}", table(&stressed.stress)))
}

#[derive(serde::Serialize)]
struct Stressed {
    #[serde(flatten)]
    verification: Verification,
    stress: Vec<Stress>,
}

fn failures(verification: &Verification) -> String {
    let Some(first) = verification.failures.first() else { return String::new() };
    let named = verification.failures.iter().take(SHOWN).map(|failure| match &failure.map {
        Some(map) => format!("\n  --seed {}  ({})", failure.seed, map.escape_debug()),
        None => format!("\n  --seed {}", failure.seed),
    });
    let more = match (verification.episodes - verification.solved) as usize {
        failed if failed > SHOWN => format!("\n  and {} more", failed - SHOWN),
        _ => String::new(),
    };
    let family = serde_json::to_value(verification.on).unwrap_or_default();
    let family =
        family.as_str().filter(|_| first.map.is_none()).map(|family| format!("--on {family} and "));
    format!(
        "\nTo replay a failure, give `thigmo run` the same program, {}one of:{}{more}",
        family.unwrap_or("maps and settings, and ".into()),
        String::from_iter(named)
    )
}

fn table(rows: &[Stress]) -> String {
    let row = |Stress { condition, verification: v, .. }: &Stress| {
        let [share, low, high] = percentages(v);
        format!(
            "{condition:<26} {share:>5.1}% {low:>6.1} to {high:>5.1} {:>7.1} {:>10.3}\n",
            v.mean_moves, v.mean_collisions
        )
    };
    let heading = format!("{:<26} Solved    95% interval   Moves Collisions\n", "Condition");
    heading + &String::from_iter(rows.iter().map(row))
}

/// The share solved, and the ends of its interval.
fn percentages(verification: &Verification) -> [f64; 3] {
    [verification.share(), verification.interval[0], verification.interval[1]]
        .map(|share| 100.0 * share)
}

/// What to try, if the run ended with a poor controller.
pub fn advice(experiment: &Experiment, summary: &Summary, folder: &Path) -> Option<String> {
    let (verified, settings) = (&summary.verification, experiment.settings());
    let fault = match verified.mean_coverage {
        Some(share) if share < 0.9 => {
            format!("visits only {:.0}% of the wall tiles", 100.0 * share)
        }
        None if verified.share() < 0.95 => format!("solves only {:.0}%", 100.0 * verified.share()),
        _ if verified.mean_collisions > 5.0 => {
            format!("has {:.0} collisions an episode", verified.mean_collisions)
        }
        _ => return None,
    };
    let remedy = match (settings.language.typed, experiment.world()) {
        (false, World::Room(_)) => "the `room` preset, which does better than the paper's method",
        (false, World::Disc(_)) => {
            "the `corridor` preset, which does better than the paper's method"
        }
        (true, _) if settings.maps.is_empty() => {
            "smaller moves and turns, or a sensor on each side, in the robot file"
        }
        (true, _) => "`thigmo map info`, to see whether a wall leads to the goal",
    };
    Some(format!(
        "warning: this controller is poor: it {fault}. Try another --seed; `thigmo resume {} --generations {}`; or {remedy}.",
        quoted(folder),
        settings.evolution.generations
    ))
}

/// `trained` says whether the program was trained on the experiment's own maps.
pub fn describe(verification: &Verification, trained: bool) -> String {
    let &Verification { episodes, solved, mean_moves, mean_collisions, mean_bumps, .. } =
        verification;
    let maps = match verification.on {
        Some(kind) => kind.unseen(),
        None if trained => "episodes on maps that were seen in training",
        None => "episodes on the given maps",
    };
    let [share, low, high] = percentages(verification);
    let coverage = verification
        .mean_coverage
        .map(|share| format!("{:.1}% of the wall tiles, ", 100.0 * share));
    format!(
        "Solved {solved} of {episodes} {maps}: {share:.1}% (95% interval {low:.1} to {high:.1}).\n\
         On average: {}{mean_moves:.1} moves, {mean_collisions:.3} collisions and {mean_bumps:.3} bumps.",
        coverage.unwrap_or_default()
    )
}
