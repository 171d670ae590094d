//! CMA-ES on functions whose least point is known.

use thigmo_gp::{Cma, RunError, stream};

type Function = fn(&[f64]) -> f64;

fn sphere(x: &[f64]) -> f64 {
    x.iter().map(|x| (x - 1.0) * (x - 1.0)).sum()
}

/// Its axes are a thousand times apart in length, and a reflection turns them off the coordinates.
fn ellipsoid(x: &[f64]) -> f64 {
    let n = x.len() as f64;
    let along = 2.0 * x.iter().map(|x| x - 1.0).sum::<f64>() / n;
    let axis = |(at, x): (usize, &f64)| (x - 1.0 - along) * libm::pow(1e3, at as f64 / (n - 1.0));
    x.iter().enumerate().map(axis).map(|y| y * y).sum()
}

fn rosenbrock(x: &[f64]) -> f64 {
    let term = |x: &[f64]| 100.0 * (x[1] - x[0] * x[0]) * (x[1] - x[0] * x[0]) + sphere(&x[..1]);
    x.windows(2).map(term).sum()
}

fn advance(search: &mut Cma, function: Function) {
    let costs: Vec<_> = search.samples().iter().map(|point| function(point)).collect();
    search.update(&costs).unwrap();
}

fn after(generations: u32, numbers: usize, samples: usize, function: Function) -> Cma {
    let mut search = Cma::new(&vec![0.0; numbers], 0.5, samples, stream(1, &[])).unwrap();
    (0..generations).for_each(|_| advance(&mut search, function));
    search
}

/// The figures are the medians of 21 runs of pycma 4.6.0 without its active update, from the same start.
#[test]
fn it_needs_as_many_samples_as_the_reference_does() {
    for (function, reference) in
        [(sphere as Function, 1590.0), (ellipsoid, 5870.0), (rosenbrock, 6170.0)]
    {
        let needed = |seed| {
            let mut search = Cma::new(&[0.0; 10], 0.5, 10, stream(seed, &[])).unwrap();
            let goes_on = |_: &u32| {
                let hit = search.samples().iter().any(|point| function(point) < 1e-10);
                advance(&mut search, function);
                !hit
            };
            10 * (1 + (0..2000).take_while(goes_on).count())
        };
        let mut counts: Vec<_> = (1..=21).map(needed).collect();
        counts.sort_unstable();
        assert!((0.85..1.15).contains(&(counts[10] as f64 / reference)), "{counts:?}");
    }
}

#[test]
fn it_finds_the_least_point_at_the_limits_of_its_sizes() {
    for (numbers, samples) in [(1, 4), (1, 1000), (2, 1000), (30, 5)] {
        let search = after(if samples > 5 { 60 } else { 1000 }, numbers, samples, sphere);
        assert!(sphere(search.mean()) < 1e-12, "{numbers} numbers, {samples} samples");
    }
}

#[test]
fn samples_stay_finite_where_there_is_no_least_point_or_nothing_left_to_find() {
    for function in [sphere as Function, |x| x[0], |_| 0.0, |_| f64::INFINITY, |x| -sphere(x)] {
        let search = after(20_000, 3, 8, function);
        assert!(search.samples().iter().flatten().all(|number| number.is_finite()));
    }
    assert!(sphere(after(20_000, 3, 8, sphere).mean()) < 1e-20);
}

/// Recorded on x86-64. Other bits would change the result of every stored run that tunes.
#[test]
fn a_seed_keeps_its_bits() {
    assert_eq!(
        after(50, 3, 8, rosenbrock).mean(),
        [0.739609179955639, 0.5368072313424769, 0.2943918057985054]
    );
}

#[test]
fn bad_input_is_an_error() {
    let key = |start: &[f64], step, samples| {
        Cma::new(start, step, samples, stream(1, &[])).unwrap_err().key
    };
    assert_eq!([key(&[], 1.0, 8), key(&[0.0; 257], 1.0, 8)], ["start.len()"; 2]);
    assert_eq!(key(&[f64::NAN], 1.0, 8), "start");
    assert_eq!([key(&[0.0], 0.0, 8), key(&[0.0], 1.0, 3)], ["step", "samples"]);
    let mut search = after(0, 2, 4, sphere);
    assert!(matches!(search.update(&[0.0; 3]), Err(RunError::WrongShape { .. })));
    assert!(matches!(search.update(&[0.0, f64::NAN, 0.0, 0.0]), Err(RunError::NotANumber { .. })));
}
