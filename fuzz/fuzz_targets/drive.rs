#![no_main]

use std::sync::LazyLock;

use thigmo_controller::{Code, drive, oracle};
use thigmo_experiment::{Experiment, Request, World};
use thigmo_world::{Episode, InstructionSet};

static EXPERIMENT: LazyLock<Experiment> =
    LazyLock::new(|| Request { seed: Some(1), ..Request::default() }.load().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (language, World::Disc(world)) = (EXPERIMENT.language(), EXPERIMENT.world()) else {
        unreachable!("the default robot is a disc")
    };
    let Ok(tree) = language.set().parse(text) else { return };
    let setup = EXPERIMENT.setup_on("v1", 0).unwrap();
    let (code, episode) = (Code::lower(language, &tree), Episode { limit: 40, ..setup.episode() });
    let expected = oracle::drive(language, &tree, world.robot(), episode, |_| {});
    let jobs = [(&code, &episode, ())].into_iter();
    drive(world.robot(), InstructionSet::best(), jobs, |(), outcome| assert_eq!(outcome, expected));
});
