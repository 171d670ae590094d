#![no_main]

use thigmo_controller::{Code, drive, oracle, smooth};
use thigmo_task::settings::{Batch, TaskSettings};
use thigmo_task::{Case, MapId, MapKind, Task, Variation};
use thigmo_task::{smooth::SmoothTask, stepping::SteppingTask};
use thigmo_world::{Episode, InstructionSet, Outcome, Robot};

fn agree(outcome: Outcome, expected: Outcome) {
    assert_eq!(outcome, expected);
    assert!(outcome.pose.at.length().is_finite() && outcome.seconds.is_finite());
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(robot) = toml::from_str::<Robot>(text) else { return };
    let Ok(()) = robot.check() else { return };
    assert_eq!(toml::from_str::<Robot>(&toml::to_string(&robot).unwrap()).unwrap(), robot);

    let mut settings = TaskSettings::default();
    settings.training.batch = Batch { corridors: 1, ..Batch::default() };
    settings.fitness.limit = Some(12);
    let kind = [MapKind::Corridors, MapKind::Halls, MapKind::Rooms][text.len() % 3];
    let case = Case { map: MapId::Generated(kind), seed: text.len() as u64 };
    let (sensor, best) = (&robot.sensors[robot.sensors.len() - 1].name, InstructionSet::best());

    if let Ok(task) = SteppingTask::new(robot.clone(), &settings, Vec::new(), Vec::new()) {
        let _ = (task.grammars(), task.obstacles());
        let actions = robot.actions.iter();
        let each = actions.fold("Skip".into(), |rest, it| format!("(Progn2 {} {rest})", it.name));
        let program = format!("(IfLess {sensor} 100 {each} {})", robot.actions[0].name);
        let (language, setup) = (task.language(), task.setup(case, &Variation::default()));
        let tree = language.set().parse(&program).unwrap();
        let episode = Episode { measures: true, ..setup.episode() };
        let expected = oracle::drive(language, &tree, task.robot(), episode, |_| {});
        let code = Code::lower(language, &tree);
        drive(task.robot(), best, [(&code, &episode, ())].into_iter(), |(), it| {
            agree(it, expected)
        });
    }
    if let Ok(task) = SmoothTask::new(robot.clone(), &settings, Vec::new(), Vec::new()) {
        let _ = (task.grammars(), task.obstacles());
        let program = format!("(Blend {sensor} 50 300 (Drive -20 -60) (Drive 100 10))");
        let (language, setup) = (task.language(), task.setup(case, &Variation::default()));
        let tree = language.set().parse(&program).unwrap();
        let episode = Episode { measures: true, ..setup.episode() };
        let expected = smooth::oracle::drive(language, &tree, task.robot(), episode, |_| {});
        let code = smooth::Code::lower(language, &tree);
        let jobs = [(&code, &episode, ())].into_iter();
        smooth::drive(task.robot(), best, jobs, |(), it| agree(it, expected));
    }
});
