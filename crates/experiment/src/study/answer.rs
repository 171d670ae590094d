//! What a study came to, in words.

use thigmo_task::verify::percent;

use super::{Comparison, Group, Record, Test};

/// Which of `groups` is ahead by its score, by how much, and whether that is shown. Each has `runs`.
pub(super) fn answer(groups: &[Group], runs: &[&Vec<Record>], pairs: &[Comparison]) -> String {
    let scale = |runs: &[Record]| (runs[0].on, runs[0].follows_walls);
    let score = |group: &Group| format!("{}%", percent(group.score.median));
    if runs.windows(2).any(|two| scale(two[0]) != scale(two[1])) {
        return "No variant can be called ahead, since their scores are of different tasks or kinds \
                of map."
            .into();
    }
    let mut ranked = Vec::from_iter(groups);
    ranked.sort_by(|a, b| {
        b.score.median.total_cmp(&a.score.median).then(b.successes.cmp(&a.successes))
    });
    let (best, next) = match ranked[..] {
        [] => return "No run has finished.".into(),
        [only] => {
            let Group { label, successes, runs, .. } = only;
            let score = score(only);
            return format!(
                "{label} has a median score of {score}, and {successes} of {runs} succeeded."
            );
        }
        [best, next, ..] => (best, next),
    };

    // The p-value against `other` if they were compared, and whether it shows `best` to be higher.
    let against = |other: &Group| {
        let labels = [&best.label, &other.label];
        let pair = pairs
            .iter()
            .find(|it| labels.contains(&&it.variant) && labels.contains(&&it.against))?;
        let Test { effect, p_holm, .. } = pair.tests[0];
        let is_higher = if pair.variant == best.label { effect > 0.5 } else { effect < 0.5 };
        Some((p_holm, is_higher && p_holm < Test::LEVEL))
    };
    let lead = 100.0 * (best.score.median - next.score.median);
    let (first, second) = (&best.label, &next.label);
    let standing = match lead > 0.0 {
        true => {
            let lead = if lead < 0.05 { "less than 0.1".into() } else { format!("{lead:.1}") };
            let (ours, theirs) = (score(best), score(next));
            format!(
                "{first} is ahead of {second} by {lead} points: its median score is {ours}, against {theirs}."
            )
        }
        false => format!("{first} and {second} are level, with a median score of {}.", score(best)),
    };
    let p = |p: f64| if p < 0.001 { "p < 0.001".into() } else { format!("p = {p:.3}") };
    let evidence = match against(next) {
        Some((value, true)) => format!("The runs show that {first} scores higher ({}).", p(value)),
        Some((value, false)) if value < Test::LEVEL => {
            format!("Yet run by run, {second} is shown to score higher ({}).", p(value))
        }
        Some((value, false)) => format!("No difference is shown: it could be luck ({}).", p(value)),
        None => "The two were not tested against each other, so no difference is shown.".into(),
    };
    let beaten = ranked[2..].iter().filter(|other| against(other).is_some_and(|it| it.1)).count();
    let rest = match ranked[2..] {
        [] => String::new(),
        [last] if beaten == 1 => format!(" {first} is shown to beat {}.", last.label),
        [last] => format!(" {first} is not shown to beat {}.", last.label),
        ref all => format!(" {first} is shown to beat {beaten} of the other {}.", all.len()),
    };
    format!("{standing} {evidence}{rest}")
}
