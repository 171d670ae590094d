//! `thigmo verify`

use thigmo_task::verify::{
    Assessment, Blame, MAX_EPISODES, Maps, Stress, Suite, Verification, percent,
};

use crate::{
    arguments::{Family, Program},
    failures,
    messages::WrongCall,
    output::{EpisodeBar, Output},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo verify first --maps 10000
  thigmo verify first --stress
  thigmo verify first --map mazes/
  thigmo verify mine.sexpr --experiment wyns-5")]
pub struct Arguments {
    #[command(flatten)]
    program: Program,
    /// Generate this many new maps; with --map, run this many episodes [default: the experiment's number]
    #[arg(long = "maps", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_EPISODES.into()))]
    count: Option<u32>,
    /// Generate the maps from this family
    #[arg(long, value_name = "FAMILY", conflicts_with = "maps")]
    on: Option<Family>,
    /// The seed of the first episode; the others follow it
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give a table over harder conditions, and say which fault or sensor is to blame for failures
    #[arg(long)]
    stress: bool,
}

#[derive(serde::Serialize)]
struct Verified<'a> {
    #[serde(flatten)]
    verification: &'a Verification,
    #[serde(skip_serializing_if = "Option::is_none")]
    unseen: Option<&'a Verification>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    also: &'a [Verification],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    stress: &'a [Stress],
    #[serde(skip_serializing_if = "Option::is_none")]
    blame: Option<&'a Blame>,
}

pub fn verify(arguments: Arguments, output: &Output) -> anyhow::Result<()> {
    let Arguments { program, count, on, seed, stress } = arguments;
    let (mut experiment, tree) = program.load()?;
    let bar = EpisodeBar::watch(&mut experiment);
    let verifier = experiment.verifier();
    let planned = match on {
        Some(on) => verifier.suite_on(Maps::Generated(on.kind_for(&experiment)?)),
        None if count.is_some() && program.changes.keeps_maps() => {
            verifier.suite_on(Maps::Generated(experiment.verification.on))
        }
        None => verifier.suite(),
    };
    let (first_seed, episodes) =
        (seed.unwrap_or(planned.first_seed), count.unwrap_or(planned.episodes));
    let suite = Suite { first_seed, episodes, ..planned };
    if stress && experiment.task.stresses(&suite.variation, suite.maps.kind()).is_empty() {
        Err(WrongCall("--stress is for robots with a body: this one has no noise or bias".into()))?;
    }
    let mut assessment = verifier.assess_on(&tree, &suite);
    if count.is_none() && on.is_none() {
        verifier.add_further_kinds(&tree, &mut assessment);
    }
    verifier.explain(&tree, &mut assessment);
    let blame = stress.then(|| verifier.blame(&tree, &suite)).flatten();
    let stress = if stress { verifier.stress(&tree, &suite) } else { Vec::new() };
    drop(bar);

    let Assessment { verification, unseen, also } = &assessment;
    output.result(
        &Verified {
            verification,
            unseen: unseen.as_ref(),
            also,
            stress: &stress,
            blame: blame.as_ref(),
        },
        || {
            let text = failures::describe(&experiment, &assessment);
            let blame = blame.as_ref().map(|blame| format!("\n{blame}")).unwrap_or_default();
            match stress.is_empty() {
                true => text,
                false => format!(
                    "{text}\n\nOn {}:\n{}{blame}",
                    verification.maps_label(),
                    table(&stress)
                ),
            }
        },
    )
}

fn table(rows: &[Stress]) -> String {
    let width = rows.iter().map(|row| row.condition.chars().count()).fold(26, usize::max);
    let row = |Stress { condition, verification: it, .. }: &Stress| {
        let ([low, high], share) = (it.interval.map(|end| 100.0 * end), percent(it.share()));
        let cause = it.main_cause().map(|cause| format!("  {cause}")).unwrap_or_default();
        format!(
            "{condition:<width$} {share:>5.1}% {low:>6.1} to {high:>5.1} {:>7.1} {:>10.3}{cause}\n",
            it.mean_moves, it.mean_collisions
        )
    };
    let heading =
        format!("{:<width$} Solved    95% interval   Moves Collisions  Main cause\n", "Condition");
    heading + &String::from_iter(rows.iter().map(row))
}
