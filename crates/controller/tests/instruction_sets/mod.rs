//! The comparison of a fast path with its oracle.

use proptest::{prop_assert_eq, test_runner::TestCaseResult};
use thigmo_sexpr::{PrimitiveSet, Tree};
use thigmo_world::{Episode, InstructionSet, Outcome};

/// Each job with its number.
type Tagged<'a, Code> = std::vec::IntoIter<(&'a Code, &'a Episode<'a>, usize)>;

/// Checks that `drive` gives every job the outcome that `oracle` does, on every instruction set.
pub fn agree<'a, Code>(
    set: &PrimitiveSet,
    jobs: &'a [(Code, Episode<'a>, Tree)],
    oracle: impl Fn(&Tree, Episode<'a>) -> Outcome,
    drive: impl Fn(InstructionSet, Tagged<'a, Code>, &mut dyn FnMut(usize, Outcome)),
) -> TestCaseResult {
    let expected = Vec::from_iter(jobs.iter().map(|(_, episode, tree)| oracle(tree, *episode)));
    let tagged = jobs.iter().enumerate().map(|(job, (code, episode, _))| (code, episode, job));
    for instructions in InstructionSet::available() {
        let mut outcomes = vec![None; jobs.len()];
        let tagged = Vec::from_iter(tagged.clone()).into_iter();
        drive(instructions, tagged, &mut |job, outcome| outcomes[job] = Some(outcome));
        for ((outcome, expected), (_, _, tree)) in outcomes.iter().zip(&expected).zip(jobs) {
            // The printed form tells apart all bit patterns, 0 and -0 included.
            let [outcome, expected] =
                [outcome.as_ref(), Some(expected)].map(|it| format!("{it:?}"));
            prop_assert_eq!(outcome, expected, "{:?} on {}", instructions, set.compact(tree));
        }
    }
    Ok(())
}
