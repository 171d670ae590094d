#![no_main]

use std::sync::LazyLock;

use thigmo_controller::{Code, drive, oracle};
use thigmo_experiment::{Experiment, Request};
use thigmo_task::{Case, Task, Variation, stepping::SteppingTask};
use thigmo_world::{Episode, InstructionSet};

static EXPERIMENT: LazyLock<Experiment> =
    LazyLock::new(|| Request { seed: Some(1), ..Request::default() }.load().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let task = EXPERIMENT.task.downcast::<SteppingTask>().unwrap();
    let language = task.language();
    let Ok(tree) = language.set().parse(text) else { return };
    let case = Case { map: task.curriculum().find("v1").unwrap(), seed: 0 };
    let setup = task.setup(case, &Variation::default());
    let (code, episode) = (Code::lower(language, &tree), Episode { limit: 40, ..setup.episode() });
    let expected = oracle::drive(language, &tree, task.robot(), episode, |_| {});
    let jobs = [(&code, &episode, ())].into_iter();
    drive(task.robot(), InstructionSet::best(), jobs, |(), outcome| assert_eq!(outcome, expected));
});
