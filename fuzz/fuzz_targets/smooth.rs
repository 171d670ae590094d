#![no_main]

use std::sync::LazyLock;

use thigmo_controller::smooth::{Code, drive, oracle, simplify};
use thigmo_experiment::{Experiment, Request};
use thigmo_task::{Case, Task, Variation, robot::Setup, smooth::SmoothTask};
use thigmo_world::{Episode, InstructionSet};

static EXPERIMENT: LazyLock<Experiment> = LazyLock::new(|| {
    Request { experiment: "smooth".into(), seed: Some(1), ..Request::default() }.load().unwrap()
});
static TASK: LazyLock<&SmoothTask> = LazyLock::new(|| EXPERIMENT.task.downcast().unwrap());
static SETUP: LazyLock<Setup> = LazyLock::new(|| {
    TASK.setup(Case { map: TASK.curriculum().find("v1").unwrap(), seed: 0 }, &Variation::default())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (language, robot) = (TASK.language(), TASK.robot());
    let Ok(tree) = language.set().parse(text) else { return };
    assert_eq!(language.set().parse(&language.set().indented(&tree, 40)).unwrap(), tree);
    assert!(!language.text(&tree).to_string().is_empty());
    let (code, episode) = (Code::lower(language, &tree), Episode { limit: 20, ..SETUP.episode() });
    let expected = oracle::drive(language, &tree, robot, episode, |_| {});
    let jobs = [(&code, &episode, ())].into_iter();
    drive(robot, InstructionSet::best(), jobs, |(), outcome| assert_eq!(outcome, expected));
    let simple = simplify(language, &tree);
    assert_eq!(oracle::drive(language, &simple, robot, episode, |_| {}).pose, expected.pose);
});
