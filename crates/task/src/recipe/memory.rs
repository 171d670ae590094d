//! Settings that are each in range, but together would exhaust memory.

use thigmo_gp::{Builder, Grammar, PlayOff, Pruning, RacingRound, stream};

use super::Recipe;
use crate::Error;

/// Each of these stands for 2 to 4 GB.
const MAX_NODES: f64 = 250e6;
const MAX_SCORES: f64 = 50e6;
/// How many random trees are drawn to estimate their size.
const SAMPLE: u32 = 16;

pub(super) fn check(recipe: &Recipe, grammar: &Grammar) -> Result<(), Error> {
    let evolution = &recipe.evolution;
    check_trees(recipe, "evolution.first_trees.depth", evolution.first_trees, grammar)?;
    if evolution.operators.subtree > 0.0 {
        check_trees(recipe, "evolution.new_subtrees.depth", evolution.new_subtrees, grammar)?;
    }
    let (size, mut populations) = (evolution.population as f64, evolution.populations as f64);
    check_rounds(recipe, "evolution.racing", size * populations, &evolution.racing)?;
    let one = |batches| [RacingRound { share: 1.0, batches }];
    if let Some(refinement) = evolution.refinement {
        let cuts = refinement.pruning.map(|it| (Pruning::CUTS_AT_ONCE + 1, it.batches));
        let samples = refinement.tuning.map(|it| (it.samples, it.batches));
        for (each, batches) in cuts.into_iter().chain(samples) {
            check_rounds(recipe, "evolution.refinement", each as f64 * populations, &one(batches))?;
        }
    }
    for play_off in &evolution.play_offs {
        let key = "evolution.play_offs";
        let entrants = PlayOff::ENTRANTS_PER_POPULATION as f64 * populations;
        check_rounds(recipe, key, entrants, &one(play_off.batches))?;
        populations = populations.min(play_off.keep as f64);
        check_rounds(recipe, key, size * populations, play_off.racing.as_deref().unwrap_or(&[]))?;
        if let Some(tuning) = play_off.tuning {
            check_rounds(recipe, key, tuning.samples as f64 * populations, &one(tuning.batches))?;
        }
    }
    evolution.final_choice.map_or(Ok(()), |last| {
        check_rounds(recipe, "evolution.final_choice", last.finalists as f64, &one(last.batches))
    })
}

fn check_trees(
    recipe: &Recipe,
    key: &'static str,
    trees: Builder,
    grammar: &Grammar,
) -> Result<(), Error> {
    let most = recipe.evolution.max_nodes;
    let programs = (recipe.evolution.population * recipe.evolution.populations) as f64;
    if programs * most as f64 <= MAX_NODES {
        return Ok(());
    }
    let size = |number: u32| {
        let rng = &mut stream(0, &[number.into()]);
        trees.build(grammar, grammar.set().root(), most, rng).map_or(most, |tree| tree.size())
    };
    let mean = (0..SAMPLE).map(size).sum::<usize>() as f64 / f64::from(SAMPLE);
    let what = format!("nodes, in {programs} programs of about {mean:.0}");
    let lower = "evolution.population, evolution.max_nodes or the depth";
    at_most(key, programs * mean, MAX_NODES, &what, lower)
}

fn check_rounds(
    recipe: &Recipe,
    key: &'static str,
    programs: f64,
    rounds: &[RacingRound],
) -> Result<(), Error> {
    let curriculum = recipe.task.curriculum();
    let batch = curriculum.largest_batch() as f64 + f64::from(recipe.hard_cases);
    let cases = |round: &RacingRound| f64::from(round.batches) * batch;
    let (most, lower) = (curriculum.most_cases as f64, "training.batch or the batches");
    at_most(key, rounds.iter().map(cases).sum(), most, "cases at once", lower)?;
    let scores = rounds.iter().map(|round| programs * round.share * cases(round)).sum();
    let lower = "evolution.population, training.batch or the batches";
    at_most(key, scores, MAX_SCORES, "episodes at once", lower)
}

fn at_most(
    key: &'static str,
    count: f64,
    most: f64,
    what: &str,
    lower: &'static str,
) -> Result<(), Error> {
    match count <= most {
        true => Ok(()),
        false => Err(Error::TooLarge { key, count, what: what.into(), most, lower }),
    }
}
