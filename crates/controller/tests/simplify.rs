//! A simplified program makes the same moves, and is no larger.

mod common;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_controller::{Language, WalkLimit, oracle, simplify};
use thigmo_sexpr::Tree;
use thigmo_world::Episode;

fn checked(language: &Language, tree: &Tree) -> Tree {
    let simple = simplify(language, tree);
    assert!(simple.size() <= tree.size());
    assert!(
        language.typed_set().is_well_typed(&simple) || !language.typed_set().is_well_typed(tree)
    );
    simple
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_disc_robot_makes_the_same_moves(seed: u64) {
        let rng = &mut Rng::seed_from_u64(seed);
        let robot = common::robot(rng);
        let (language, course) = (Language::of(&robot).unwrap(), common::course(&robot, rng));
        for seed in 0..200 {
            let tree = common::inbred(&language, rng);
            let [before, after] = [&tree, &checked(&language, &tree)].map(|tree| {
                let (mut moves, episode) = (Vec::new(), Episode { seed, ..Episode::new(&course, 150) });
                oracle::drive(&language, tree, &robot, episode, |frame| moves.push(frame.action));
                moves
            });
            prop_assert_eq!(before, after, "{}", language.set().compact(&tree));
        }
    }

    #[test]
    fn the_point_robot_makes_the_same_moves(seed: u64, finish_pass: bool) {
        let (language, survey, rng) = (Language::room(), common::rons_room(), &mut Rng::seed_from_u64(seed));
        for _ in 0..200 {
            let tree = common::inbred(&language, rng);
            let [before, after] = [&tree, &checked(&language, &tree)].map(|tree| {
                let mut states = Vec::new();
                oracle::walk(&language, tree, &survey, WalkLimit { steps: 150, finish_pass }, |frame| states.push(frame.state));
                // A refused move leaves the state as it was.
                states.dedup();
                states
            });
            prop_assert_eq!(before, after, "{}", language.set().compact(&tree));
        }
    }
}

#[test]
fn each_rewrite_does_its_work() {
    let (eyebot, room) = (Language::of(&common::eyebot()).unwrap(), Language::room());
    for (language, before, after) in [
        (&room, "(IFLTE (MF) (MF) S3 S3)", "(PROGN2 (MF) (MF))"),
        (&room, "(PROGN2 (PROGN2 S1 (MF)) (PROGN3 (TL) EDG (TR)))", "(PROGN3 (MF) (TL) (TR))"),
        (&eyebot, "(IfLess Low Med Fwd Back)", "Fwd"),
        (&eyebot, "(IfLess Front 900 Fwd Back)", "Fwd"),
        (
            &eyebot,
            "(IfLess Left 99 (IfLess Left 120 Fwd Back) TurnL)",
            "(IfLess Left 99 Fwd TurnL)",
        ),
        (&eyebot, "(IfLess Left 99 Fwd (IfLess Left 120 Fwd Back))", "(IfLess Left 120 Fwd Back)"),
        (
            &eyebot,
            "(IfLess Left 99 (Progn2 TurnL Fwd) (Progn2 TurnR Fwd))",
            "(Progn2 (IfLess Left 99 TurnL TurnR) Fwd)",
        ),
        (
            &eyebot,
            "(Progn2 (While Front 200 TurnR) (IfLess Front 150 Back Fwd))",
            "(IfLess Front 200 TurnR Fwd)",
        ),
        (&eyebot, "(While Left 99 (While Left 99 TurnR))", "(While Left 99 TurnR)"),
        (&eyebot, "(IfLess Front Fwd TurnL TurnR)", "(IfLess Front Fwd TurnL TurnR)"),
    ] {
        let simple = simplify(language, &language.set().parse(before).unwrap());
        assert_eq!(language.set().compact(&simple), after);
    }
}
