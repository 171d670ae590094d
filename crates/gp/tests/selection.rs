//! Whom each selector chooses, against odds worked out by hand and against DEAP.

use thigmo_gp::sexpr::{Op, Tree};
use thigmo_gp::*;

/// A member for each row of case costs.
fn population<const CASES: usize>(rows: &[[f64; CASES]]) -> Population {
    let program = Program::founder(Tree::leaf(Op(0), 0.0));
    let member = |row: &[f64; CASES]| {
        Individual::new(program.clone(), row.iter().sum::<f64>() / CASES as f64)
    };
    Population { number: 0, members: rows.iter().map(member).collect(), case_costs: rows.concat() }
}

/// A member for each cost and further objective.
fn points(rows: &[[f64; 2]]) -> Population {
    let mut population = population(&Vec::from_iter(rows.iter().map(|row| [row[0]])));
    for (member, row) in population.members.iter_mut().zip(rows) {
        member.objectives = [row[1]].into();
    }
    population
}

/// Each share is within four standard errors, so odds of 0 and 1 are exact.
#[track_caller]
fn assert_odds(selector: impl Selector, population: &Population, odds: &[f64]) {
    const DRAWS: f64 = 20_000.0;
    let (choose, rng) = (selector.prepare(population), &mut stream(1, &[]));
    let mut counts = vec![0.0; population.members.len()];
    (0..DRAWS as u32).for_each(|_| counts[choose(rng)] += 1.0);
    let is_near = |(count, p): (&f64, &f64)| {
        (count - p * DRAWS).abs() <= 4.0 * (DRAWS * p * (1.0 - p)).sqrt()
    };
    assert!(counts.len() == odds.len() && counts.iter().zip(odds).all(is_near), "{counts:?}");
}

#[test]
fn a_tournament_takes_the_best_of_its_draws() {
    let odds = [3.0 / 9.0, 5.0 / 9.0, 1.0 / 9.0];
    assert_odds(Tournament { size: 2 }, &population(&[[-1.0], [-2.0], [0.0]]), &odds);
}

#[test]
fn lexicase_takes_specialists_and_never_the_best_on_average() {
    // Of the six orders of the cases, the first wins 012, 021 and 102, and the second 120.
    let rows = [[0.0, 0.0, 9.0], [9.0, 0.0, 8.0], [9.0, 9.0, 0.0], [1.0, 1.0, 1.0]];
    let odds = [3.0 / 6.0, 1.0 / 6.0, 2.0 / 6.0, 0.0];
    assert_odds(Lexicase, &population(&rows), &odds);
    assert_odds(Lexicase, &population(&rows.map(|row| row.map(|cost| cost - 20.0))), &odds);
}

#[test]
fn lexicase_breaks_a_tie_by_rounds_then_by_cost_and_then_by_lot() {
    let mut tied = population(&[[1.0, f64::INFINITY]; 3]);
    assert_odds(Lexicase, &tied, &[1.0 / 3.0; 3]);
    tied.members[1].cost = 5.0;
    assert_odds(Lexicase, &tied, &[0.0, 1.0, 0.0]);
    tied.members[2].rounds = 2;
    assert_odds(Lexicase, &tied, &[0.0, 0.0, 1.0]);
}

#[test]
fn epsilon_lexicase_forgives_up_to_the_median_absolute_deviation() {
    // Each case has a median of 4 and deviations of 0, 2, 3, 4 and 5, so it forgives 3.
    let rows = [[0.0, 9.0], [9.0, 0.0], [1.0, 1.0], [4.0, 4.0], [6.0, 6.0]];
    assert_odds(Lexicase, &population(&rows), &[0.5, 0.5, 0.0, 0.0, 0.0]);
    assert_odds(EpsilonLexicase, &population(&rows), &[0.0, 0.0, 1.0, 0.0, 0.0]);

    // The finite costs have a median of 5 and a deviation of 3, which takes in the 3 but not the 5.
    let rows = [0.0, 3.0, 5.0, 8.0, 9.0, f64::INFINITY, f64::INFINITY].map(|cost| [cost]);
    assert_odds(EpsilonLexicase, &population(&rows), &[0.5, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn nsga2_ranks_by_front_then_by_room_and_copies_last() {
    let rows = [[5.0, 5.0], [1.0, 8.0], [9.0, 0.0], [0.0, 9.0], [4.0, 4.0], [0.0, 9.0]];
    assert_eq!(Nsga2.ranking(&points(&rows)), [3, 2, 4, 1, 0, 5]);
    let odds = [1.0 / 9.0, 4.0 / 9.0, 4.0 / 9.0];
    assert_odds(Nsga2, &points(&[[1.0, 9.0], [0.0, 8.0], [7.0, 0.0]]), &odds);
}

/// `bench/deap/pareto.py` writes the file, and `.ci/peers` checks that it still does.
#[test]
fn fronts_and_crowding_distances_are_deaps() {
    let sets: Vec<_> = include_str!("deap-pareto.txt").split("\n\n").collect();
    assert_eq!(sets.len(), 16);
    for set in sets {
        let numbers = |line: &str| line.split(' ').map(|field| field.parse().unwrap()).collect();
        let rows: Vec<Vec<f64>> = set.lines().map(numbers).collect();
        let points: Vec<_> = rows.iter().map(|row| &row[2..]).collect();
        let fronts = non_dominated_sort(&points);
        assert_eq!(fronts.concat().len(), rows.len());
        for (number, front) in fronts.into_iter().enumerate() {
            let distances = crowding_distances(&Vec::from_iter(front.iter().map(|&at| points[at])));
            for (at, distance) in front.into_iter().zip(distances) {
                assert_eq!(rows[at][0], number as f64, "{:?}", rows[at]);
                // DEAP takes the mean over the objectives, where the paper takes the sum.
                let (ours, deaps) = (distance / points[at].len() as f64, rows[at][1]);
                assert!(ours == deaps || (ours - deaps).abs() < 1e-12, "{ours} for {:?}", rows[at]);
            }
        }
    }
}
