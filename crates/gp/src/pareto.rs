//! Ranking by several objectives, after Deb, Pratap, Agarwal and Meyarivan's NSGA-II.
//!
//! A point is a row of objective values, lower being better and none NaN. One point *dominates*
//! another if it is better in some objective and worse in none.

use std::cmp::Ordering;

use crate::program::Individual;

/// The places of `points`, front by front. The first front has the points that none dominates, the
/// next those that only the first dominates, and so on. Each front's places rise.
///
/// ```
/// let points = [[1.0, 4.0], [3.0, 3.0], [2.0, 2.0], [4.0, 1.0]];
/// assert_eq!(thigmo_gp::non_dominated_sort(&points), [vec![0, 2, 3], vec![1]]);
/// ```
pub fn non_dominated_sort(points: &[impl AsRef<[f64]>]) -> Vec<Vec<usize>> {
    let point = |place: usize| points[place].as_ref();
    let mut order: Vec<_> = (0..points.len()).collect();
    order.sort_by(|&a, &b| compare(point(a), point(b)));
    // In this order a point's dominators all come before it, so its front is known when it is met.
    let mut fronts: Vec<Vec<usize>> = Vec::new();
    for place in order {
        let beats = |&other: &usize| dominates(point(other), point(place));
        let number = fronts.partition_point(|front| front.iter().rev().any(beats));
        match fronts.get_mut(number) {
            Some(front) => front.push(place),
            None => fronts.push(vec![place]),
        }
    }
    fronts.iter_mut().for_each(|front| front.sort_unstable());
    fronts
}

/// How much room each point of a `front` has: the gap between its two neighbours as a share of the
/// objective's range, summed over the objectives. The ends have infinite room.
///
/// ```
/// let front = [[1.0, 4.0], [2.0, 2.0], [4.0, 1.0]];
/// assert_eq!(thigmo_gp::crowding_distances(&front), [f64::INFINITY, 2.0, f64::INFINITY]);
/// ```
pub fn crowding_distances(front: &[impl AsRef<[f64]>]) -> Vec<f64> {
    let mut distances = vec![0.0; front.len()];
    let mut order: Vec<_> = (0..front.len()).collect();
    for objective in 0..front.first().map_or(0, |point| point.as_ref().len()) {
        let value = |place: usize| front[place].as_ref()[objective];
        order.sort_by(|&a, &b| compare(&[value(a)], &[value(b)]));
        let (first, last) = (order[0], order[order.len() - 1]);
        (distances[first], distances[last]) = (f64::INFINITY, f64::INFINITY);
        let range = value(last) - value(first);
        if range > 0.0 && range.is_finite() {
            for three in order.windows(3) {
                distances[three[1]] += (value(three[2]) - value(three[0])) / range;
            }
        }
    }
    distances
}

/// Those of `scored` that no other dominates, the least cost first. Of several with the same
/// [`Individual::point`], only the smallest program stays.
pub fn pareto_front(mut scored: Vec<Individual>) -> Vec<Individual> {
    scored.sort_by_key(|member| member.program.tree.size());
    let points: Vec<_> = scored.iter().map(Individual::point).collect();
    let mut front = non_dominated_sort(&points).into_iter().next().unwrap_or_default();
    front.sort_by(|&a, &b| compare(&points[a], &points[b]));
    front.dedup_by_key(|&mut place| &points[place]);
    front.into_iter().map(|place| scored[place].clone()).collect()
}

/// By the first objective, then by the second, and so on.
pub(crate) fn compare(a: &[f64], b: &[f64]) -> Ordering {
    a.partial_cmp(b).expect("no objective is NaN")
}

fn dominates(a: &[f64], b: &[f64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a <= b) && a != b
}
