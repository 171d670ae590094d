//! Two outside checks on the Santa Fe ant: Langdon and Poli's exact count, and ECJ's statistics.

#[path = "../examples/ant/trail.rs"]
mod trail;

use rayon::prelude::*;
use thigmo_gp::sexpr::{Op, PrimitiveSet, Tree};
use thigmo_gp::{Evolution, Grammar, Settings};

/// The programs and the solutions among all ways to fill `open` places with `left` nodes.
fn count(set: &PrimitiveSet, prefix: &[Op], open: usize, left: usize) -> (u64, u64) {
    if open == 0 && left == 0 {
        let tree = Tree::from_prefix(set, prefix.iter().map(|&op| (op, 0.0))).unwrap();
        return (1, u64::from(trail::eaten(&tree) == trail::PELLETS));
    }
    if open == 0 || open > left {
        return (0, 0);
    }
    let with = |op| count(set, &[prefix, &[op]].concat(), open - 1 + set[op].arity(), left - 1);
    let add = |a: (u64, u64), b: (u64, u64)| (a.0 + b.0, a.1 + b.1);
    match prefix.len() {
        ..3 => (0..6).into_par_iter().map(Op).map(with).reduce(|| (0, 0), add),
        _ => (0..6).map(Op).map(with).fold((0, 0), add),
    }
}

#[test]
fn twelve_programs_of_eleven_nodes_eat_everything_and_no_smaller_one() {
    let set = trail::language();
    assert_eq!((1..11).map(|nodes| count(&set, &[], 1, nodes).1).sum::<u64>(), 0);
    assert_eq!(count(&set, &[], 1, 11), (2_554_416, 12));
}

#[test]
fn breeding_matches_ecj_within_sampling_error() {
    const RUNS: u64 = 200;
    const ECJ_RUNS: f64 = 400.0;
    let grammar = Grammar::new(&trail::language()).unwrap();
    let run = |seed| {
        let mut evolution =
            Evolution::new(vec![grammar.clone()], Settings::default(), seed).unwrap();
        evolution.run(&mut |tree: &Tree| f64::from(trail::PELLETS - trail::eaten(tree)));
        evolution.state().history.clone()
    };
    let histories: Vec<_> = (1..=RUNS).into_par_iter().map(run).collect();

    let rows: Vec<_> = include_str!("ecj-ant.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 9);
    for row in rows {
        let ecj: Vec<f64> = row.split('\t').map(|field| field.parse().unwrap()).collect();
        let generation = ecj[0] as usize;
        let mut ours = [0.0; 4];
        for history in &histories {
            let missed = history[..=generation].iter().map(|g| g.best_cost).fold(89.0, f64::min);
            let now = history[generation];
            let figures = [now.mean_size, now.mean_depth, 89.0 - missed, f64::from(missed == 0.0)];
            ours = std::array::from_fn(|figure| ours[figure] + figures[figure] / RUNS as f64);
        }
        let solved = (ecj[7] + ours[3] * RUNS as f64) / (ECJ_RUNS + RUNS as f64);
        let expected = [
            ("size", ecj[1], ecj[2]),
            ("depth", ecj[3], ecj[4]),
            ("food", ecj[5], ecj[6]),
            ("solved", ecj[7] / ECJ_RUNS, (solved * (1.0 - solved)).sqrt()),
        ];
        for ((name, mean, sd), ours) in expected.into_iter().zip(ours) {
            // 3.2 standard errors is a 5% test, corrected for the 36 comparisons. ECJ's means are
            // rounded to 0.01.
            let error = sd * (1.0 / RUNS as f64 + 1.0 / ECJ_RUNS).sqrt();
            assert!(
                (ours - mean).abs() <= 3.2 * error + 0.005,
                "{name} in generation {generation}: {ours:.2} against ECJ's {mean}"
            );
        }
    }
}
