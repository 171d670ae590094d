//! `thigmo run`

use serde_json::json;
use thigmo_controller::{Walked, oracle};
use thigmo_experiment::{Suite, World};
use thigmo_world::{Outcome, Point, room::Stance};

use crate::{
    arguments::{Family, Program},
    output::Output,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo run first --map my.maz
  echo '(PROGN2 (MF) (TL))' | thigmo run - --experiment ron")]
pub struct Arguments {
    #[command(flatten)]
    program: Program,
    /// The episode, as `verify` names it: its noise, its start, and its map if that is generated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Generate the map from this family
    #[arg(long, value_name = "FAMILY", conflicts_with = "maps")]
    on: Option<Family>,
}

pub fn run(Arguments { program, seed, on }: Arguments, output: &Output) -> anyhow::Result<()> {
    let (experiment, tree) = program.load()?;
    let suite = experiment.suite();
    let suite = Suite { on: on.map(Into::into).or(suite.on), ..suite };
    let (language, seed) = (experiment.language(), seed.unwrap_or(suite.first_seed));
    let map = experiment.map_name(&suite, seed).unwrap_or("a generated map");

    if let Some((survey, limit)) = experiment.room(&suite, seed) {
        let Walked { tiles, steps, stance: Stance { x, y, heading } } =
            oracle::walk(language, &tree, &survey, limit, |_| {});
        let best = survey.wall_tiles();
        let json = json!({ "tiles": tiles, "wall_tiles": best, "steps": steps, "x": x, "y": y, "heading": heading });
        return output.result(&json, || {
            format!("Visited {tiles} of the {best} wall tiles of {map} in {steps} steps.\nEnded at ({x}, {y}) with heading {heading}.")
        });
    }
    let (World::Disc(world), Some(setup)) = (experiment.world(), experiment.setup(&suite, seed))
    else {
        unreachable!("a robot without rooms is a disc");
    };
    let Outcome { solved, moves, collisions, bumps, pose, .. } =
        oracle::drive(language, &tree, world.robot(), setup.episode(), |_| {});
    let (Point { x, y }, heading) = (pose.at, pose.heading);
    let json = json!({
        "solved": solved, "moves": moves, "collisions": collisions, "bumps": bumps,
        "x": x, "y": y, "heading": heading, "seed": seed,
    });
    output.result(&json, || {
        let verdict = if solved { "Solved" } else { "Did not solve" };
        format!(
            "{verdict} {map} in {moves} moves, with {collisions} collisions and {bumps} bumps (seed {seed}).\n\
             Ended at ({x:.0}, {y:.0}) mm with heading {heading:.0}."
        )
    })
}
