//! Which episodes of a verification a page replays.

use thigmo_task::Recipe;
use thigmo_task::verify::{Assessment, Suite, Verification};

use crate::trial::Trial;

/// No more maps are taken once they have this many walls between them.
const MOST_WALLS: usize = 40_000;
/// How many episodes are looked through for different maps.
const CANDIDATES: u32 = 200;

/// Up to `count` episodes to show. Those on unseen maps get one place, unless they have failures that
/// the first figure lacks, and then half.
pub(crate) fn sample<'a>(
    recipe: &'a Recipe,
    assessed: &Assessment,
    count: usize,
) -> Vec<Trial<'a>> {
    let first = &assessed.verification;
    let others = assessed.unseen.iter().chain(&assessed.also);
    let Some(other) = others.min_by(|a, b| a.score().total_cmp(&b.score())) else {
        return sample_of(recipe, first, count);
    };
    let theirs = if other.score() < first.score() { count / 2 } else { 1 };
    let mut trials = sample_of(recipe, first, count - theirs);
    trials.extend(sample_of(recipe, other, theirs));
    trials
}

/// Up to `count` episodes of `verification`: failures first, but half of them solved if they can be.
fn sample_of<'a>(recipe: &'a Recipe, verification: &Verification, count: usize) -> Vec<Trial<'a>> {
    let suite = Suite { variation: recipe.verification.variation, ..verification.suite() };
    let (Suite { first_seed, episodes, .. }, curriculum) = (suite, recipe.task.curriculum());
    let failed: Vec<_> = verification.failures.iter().map(|failure| failure.seed).collect();
    let seeds =
        (0..episodes.min(CANDIDATES)).map(|episode| first_seed.wrapping_add(episode.into()));
    let others: Vec<_> = seeds.filter(|seed| !failed.contains(seed)).collect();
    // Of the episodes on one map, the second comes only after every other map's first.
    let varied = |seeds: Vec<u64>| {
        let mut repeats = foldhash::HashMap::<_, usize>::default();
        let rank = |seed| {
            let repeat =
                repeats.entry(curriculum.name(suite.case(curriculum, seed).map)).or_default();
            *repeat += 1;
            (*repeat, seed)
        };
        let mut ranked: Vec<_> = seeds.into_iter().map(rank).collect();
        ranked.sort_by_key(|&(repeat, _)| repeat);
        ranked.into_iter().map(|(_, seed)| seed)
    };
    let failures = count - others.len().min(verification.solved as usize).min(count / 2);
    let (mut trials, mut walls) = (Vec::<Trial<'_>>::new(), 0);
    for seed in varied(failed).take(failures).chain(varied(others)).take(count) {
        let Some(trial) = Trial::of(recipe, suite.case(curriculum, seed), suite.variation) else {
            break;
        };
        if !trials.iter().any(|known| known.scene.looks_like(&trial.scene)) {
            walls += trial.scene.walls.len();
            if walls > MOST_WALLS && !trials.is_empty() {
                break;
            }
        }
        trials.push(trial);
    }
    trials
}
