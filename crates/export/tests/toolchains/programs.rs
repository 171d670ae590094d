//! The programs that the exports are tried on.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_sexpr::Tree;
use thigmo_world::Robot;

use crate::{case, case::Case, common};

pub fn awkward() -> Robot {
    toml::from_str(include_str!("awkward.toml")).unwrap()
}

/// Typed and untyped programs that have a test and an action. Half have only whole numbers.
pub fn random(robot: Option<&Robot>, count: usize) -> Vec<Case> {
    let (language, rng) = (case::language(robot), &mut Rng::seed_from_u64(count as u64));
    let case = |number| {
        let mut trees = std::iter::repeat_with(|| common::program(&language, rng));
        let tree = trees.find(|tree| tree.size() > 6 && language.may_act(tree.root())).unwrap();
        let value = |value: f32| if number % 2 == 0 { value.round() } else { value };
        let nodes = tree.nodes().iter().map(|node| (node.op(), value(node.value())));
        Case::new(robot, Tree::from_prefix(language.set(), nodes).unwrap(), rng)
    };
    (0..count).map(case).collect()
}

pub fn written(robot: &Robot, text: &str) -> Case {
    let tree = case::language(Some(robot)).set().parse(text).unwrap();
    Case::new(Some(robot), tree, &mut Rng::seed_from_u64(0))
}

/// Programs that leave out a part of the scaffolding, or that random ones would seldom be.
pub fn odd(robot: &Robot) -> Vec<Case> {
    let texts = [
        "Low",
        "Fwd",
        "(IfLess Low Med TurnL Fwd)",
        "(While 1 2 TurnL)",
        "(While Front Left (IfLess Left Low Back Low))",
        "(IfLess Front (Progn2 TurnL Front) Fwd TurnR)",
        "(IfLess (IfLess Left Right 150.25 Front) (IfLess Fwd 120 150.75 -0.5) TurnL TurnR)",
        "(IfLess Front 3e38 (IfLess -1e-40 Left (IfLess Left 4e9 Fwd Back) Back) Back)",
        "(IfLess (IfLess Left Right 70000 -70000) Front TurnL Fwd)",
    ];
    texts.map(|text| written(robot, text)).into()
}

/// For robots with one sensor each to the front, the left and the right.
pub fn for_eyebots() -> Vec<Case> {
    let eyebot = common::eyebot();
    let sets = [random(Some(&eyebot), 170), random(Some(&awkward()), 30), odd(&eyebot)];
    sets.into_iter().flatten().collect()
}

fn wrapped(levels: usize, open: &str, close: &str) -> Case {
    written(&common::eyebot(), &format!("{}Fwd{}", open.repeat(levels), close.repeat(levels)))
}

/// Tests in tests, loops in loops, and tests as values of tests.
pub fn nested(levels: usize) -> Vec<Case> {
    let shapes = [
        ("(IfLess 120 Front ", " TurnL)"),
        ("(While 120 Front ", ")"),
        ("(IfLess Left ", " Front TurnR)"),
    ];
    shapes.map(|(open, close)| wrapped(levels, open, close)).into()
}

/// One long `else if`.
pub fn chain(levels: usize) -> Case {
    wrapped(levels, "(IfLess Front 150 TurnL ", ")")
}

/// Just under this many statements in one branch, most of them the costliest tests.
pub fn long(robot: &Robot, statements: usize) -> Case {
    fn sequence(parts: std::ops::Range<usize>) -> String {
        let (first, middle) = (parts.start, parts.start + parts.len() / 2);
        match parts.len() {
            1 => format!(
                "(IfLess Left Front (IfLess Right Front (IfLess Left Right \
                 (IfLess Left {first}.5 TurnL 0) 0) 0) 0)"
            ),
            _ => format!("(Progn2 {} {})", sequence(first..middle), sequence(middle..parts.end)),
        }
    }
    written(robot, &format!("(IfLess 150 Front {} Back)", sequence(0..(statements - 2) / 5)))
}
