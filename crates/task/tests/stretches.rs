//! What training makes of the user's maps and of floor plans.

use std::sync::Arc;

use thigmo_gp::Program;
use thigmo_task::settings::{Batch, TaskSettings};
use thigmo_task::{Case, MapId, MapKind, Measures, Task};
use thigmo_task::{robot::OwnMap, stepping::SteppingTask};
use thigmo_world::{Robot, formats};

const FOLLOWER: &str = "(IfLess 378 Left
  (IfLess Front Left TurnR Fwd)
  (Progn2 TurnR (While 158 Left (IfLess Front 195
    (Progn2 TurnR (Progn2 TurnR (Progn2 TurnR (Progn2 TurnR TurnR))))
    (Progn2 TurnL (Progn2 Fwd (IfLess Left 235 Skip TurnL)))))))";

fn task(robot: &str, batch: Batch, hall: Option<u32>) -> SteppingTask {
    let (robot, mut settings) = (Robot::builtin(robot).unwrap(), TaskSettings::default());
    (settings.training.batch, settings.language.opening) = (batch, true);
    let own = hall.map(|mm| {
        let text = format!("0 0 {mm} 0\n{mm} 0 {mm} {mm}\n{mm} {mm} 0 {mm}\n0 {mm} 0 0\n");
        let drawing = formats::read(text.as_bytes(), &|_| unreachable!()).unwrap();
        let map = drawing.place(robot.diameter).unwrap().map;
        OwnMap { name: "hall".into(), map, tiles: None, limit: None }
    });
    SteppingTask::new(robot, &settings, Vec::from_iter(own), Vec::new()).unwrap()
}

/// Forty training episodes of `program` in a square hall of this side.
fn train(program: &str, own: u32, side: u32) -> Vec<Measures> {
    let task =
        Arc::new(task("eyebot", Batch { corridors: 1, own, ..Batch::default() }, Some(side)));
    let program = Program::founder(task.vocabulary().set().parse(program).unwrap());
    let cases = Vec::from_iter((0..40).map(|seed| Case { map: MapId::Fixed(0), seed }));
    task.evaluator(false).run(&[&program], &cases)
}

#[test]
fn a_large_map_costs_the_moves_of_a_small_one() {
    let [small, large] = [8_000, 80_000].map(|side| {
        let episodes = train(FOLLOWER, 1, side);
        assert!(episodes.iter().filter(|it| it.solved).count() >= 38);
        assert!(episodes.iter().all(|it| it.limit <= 500));
        episodes.iter().map(|it| it.moves).sum::<u32>()
    });
    assert!(large < small + small / 4, "{large} and {small}");
    assert!(train(FOLLOWER, 0, 80_000).iter().all(|it| it.limit > 10_000));
}

#[test]
fn each_episode_has_a_start_of_its_own_unless_the_map_is_the_only_one() {
    let ways_to_a_wall = |own| {
        let episodes = train("Fwd", own, 8_000);
        let mut ways = Vec::from_iter(episodes.iter().map(|it| (it.distance / 500.0) as u32));
        ways.sort_unstable();
        ways.dedup();
        ways.len()
    };
    assert!(ways_to_a_wall(1) >= 4 && ways_to_a_wall(0) <= 2);
}

#[test]
fn plans_are_for_robots_that_sense_small_things() {
    let has_plans = |robot, corridors| {
        let task = task(robot, Batch { corridors, plans: 2, ..Batch::default() }, None);
        task.curriculum().batch.contains(&MapKind::Plans)
    };
    assert_eq!(["eyebot", "turtlebot3", "create"].map(|it| has_plans(it, 1)), [false, true, true]);
    assert!(has_plans("eyebot", 0));
}
