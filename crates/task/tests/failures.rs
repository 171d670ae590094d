//! Programs with a known fault get its cause.

use std::sync::Arc;

use thigmo_task::settings::TaskSettings;
use thigmo_task::stepping::SteppingTask;
use thigmo_task::{Cause, MapKind, Recipe};
use thigmo_world::Robot;

const FOLLOWER: &str = "(Progn2
  (Progn2 TurnR (While 183 Front (Progn2
    (Progn2 Fwd (IfLess 215 Left TurnL (While Left 104 TurnR)))
    (IfLess 177 Left TurnL (While Left 107 TurnR)))))
  (Progn2 (While Front 207 TurnR) (Progn2 TurnR TurnR)))";

/// How many of 40 episodes fail for `cause`, and how many fail at all.
fn failures(program: &str, on: MapKind, limit: Option<u32>, cause: Cause) -> (usize, usize) {
    let mut settings = TaskSettings::default();
    (settings.training.batch.corridors, settings.fitness.limit) = (1, limit);
    let task = SteppingTask::new(Robot::builtin("eyebot").unwrap(), &settings, vec![], vec![]);
    let mut recipe = Recipe::new(Arc::new(task.unwrap()), 1);
    (recipe.verification.on, recipe.verification.episodes) = (on, 40);
    let tree = recipe.language().set().parse(program).unwrap();
    let mut assessment = recipe.verifier().assess(&tree);
    recipe.verifier().explain(&tree, &mut assessment);
    let failures = assessment.verification.failures;
    let right = failures.iter().filter(|failure| failure.diagnosis.unwrap().cause == cause);
    (right.count(), failures.len())
}

#[test]
fn pushing_spinning_and_waiting_are_being_stuck() {
    for program in ["Fwd", "TurnL", "Skip"] {
        let (right, all) = failures(program, MapKind::Corridors, None, Cause::Stuck);
        assert!(right >= 38 && all == 40, "{program}: {right} of {all}");
    }
}

#[test]
fn a_follower_without_a_wall_circles() {
    let (right, all) = failures(FOLLOWER, MapKind::Halls, None, Cause::Circling);
    assert!(all >= 20 && 10 * right >= 9 * all, "{right} of {all}");
}

#[test]
fn a_follower_that_is_cut_short_is_out_of_moves() {
    let (right, all) = failures(FOLLOWER, MapKind::Corridors, Some(100), Cause::OutOfMoves);
    assert!(all == 40 && right >= 36, "{right} of {all}");
}

#[test]
fn a_follower_that_turns_round_in_a_passage_has_turned_back() {
    let repeat = |part: &str, times| {
        (1..times).fold(part.to_owned(), |rest, _| format!("(Progn2 {part} {rest})"))
    };
    // Forty strides along the wall, half a turn, and then along the other wall for good.
    let along = "(Progn2 TurnR (Progn2 (While Front 190 TurnR) (Progn2 Fwd \
                 (Progn2 (IfLess 215 Left TurnL Skip) (IfLess 140 Left TurnL Skip)))))";
    let (out, about) = (repeat(along, 40), repeat("TurnR", 12));
    let program = format!("(Progn2 {out} (Progn2 {about} (While -1 Left {FOLLOWER})))");
    let (right, all) = failures(&program, MapKind::Corridors, Some(240), Cause::TurnedBack);
    assert!(all == 40 && 2 * right > all, "{right} of {all}");
}
