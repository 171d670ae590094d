//! CMA-ES, with the default constants of Hansen's tutorial and positive weights only.
//!
//! It samples through the covariance's Cholesky factor, so it needs no eigenvectors. With plain
//! loops and `libm`, a seed gives the same bits on every CPU.

use crate::{
    error::{RunError, SettingsError, within},
    program::ordered,
    random::{Stream, normal},
};

/// The covariance matrix adaptation evolution strategy: a search for the numbers of least cost. It
/// draws samples round a mean, and learns from their ranks where and how widely to draw next.
///
/// ```
/// use thigmo_gp::{Cma, stream};
///
/// let cost = |x: &Vec<f64>| (x[0] - 3.0).abs() + 100.0 * (x[0] + x[1]).abs();
/// let mut search = Cma::new(&[0.0, 0.0], 1.0, 12, stream(1, &[]))?;
/// for _ in 0..150 {
///     let costs: Vec<_> = search.samples().iter().map(cost).collect();
///     search.update(&costs)?;
/// }
/// assert!((search.mean()[1] + 3.0).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cma {
    rates: Rates,
    distribution: Distribution,
    /// The standard normal draws that each sample was made from.
    draws: Vec<Vec<f64>>,
    samples: Vec<Vec<f64>>,
    generation: u32,
    rng: Stream,
}

/// No number of the start, and no step, is larger, so that samples stay finite.
const LARGEST: f64 = 1e30;

impl Cma {
    /// The most numbers that it takes. An update's time grows with their cube.
    pub const MAX_NUMBERS: usize = 256;
    /// The least and the most samples of a generation.
    pub const SAMPLES: [usize; 2] = [4, 1000];

    /// A search round `start`, whose first samples have the standard deviation `step`. For n numbers,
    /// 4 + 3 ln n `samples` are usual; noise and local minima call for more.
    pub fn new(
        start: &[f64],
        step: f64,
        samples: usize,
        rng: Stream,
    ) -> Result<Self, SettingsError> {
        let n = start.len();
        within("start.len()", n, 1, Self::MAX_NUMBERS)?;
        start.iter().try_for_each(|&number| within("start", number, -LARGEST, LARGEST))?;
        within("step", step, 1.0 / LARGEST, LARGEST)?;
        within("samples", samples, Self::SAMPLES[0], Self::SAMPLES[1])?;
        let identity = Vec::from_iter(
            (0..n).map(|row| (0..=row).map(|column| f64::from(row == column)).collect()),
        );
        let distribution = Distribution {
            mean: start.to_vec(),
            step,
            covariance: identity.clone(),
            factor: identity,
            step_path: vec![0.0; n],
            shape_path: vec![0.0; n],
        };
        let (rates, draws) = (Rates::new(n, samples), vec![vec![0.0; n]; samples]);
        let mut search =
            Self { rates, distribution, draws, samples: Vec::new(), generation: 0, rng };
        search.draw();
        Ok(search)
    }

    /// The points that are to be scored next.
    pub fn samples(&self) -> &[Vec<f64>] {
        &self.samples
    }

    /// Its estimate of the best point. Where costs are noisy, that beats the best sample.
    pub fn mean(&self) -> &[f64] {
        &self.distribution.mean
    }

    /// Learns from the cost of each of the [samples](Self::samples), and draws new ones. Only the
    /// costs' order counts. They may be infinite, but not NaN.
    pub fn update(&mut self, costs: &[f64]) -> Result<(), RunError> {
        let programs = self.samples.len();
        if costs.len() != programs {
            return Err(RunError::WrongShape {
                programs,
                cases: 1,
                costs: costs.len(),
                objectives: 0,
            });
        }
        if let Some(place) = costs.iter().position(|cost| cost.is_nan()) {
            let program = format!("{:?}", self.samples[place]);
            return Err(RunError::NotANumber { generation: self.generation, program });
        }
        let mut order: Vec<_> = (0..programs).collect();
        order.sort_by_key(|&place| ordered(costs[place]));
        let best: Vec<_> =
            order[..self.rates.weights.len()].iter().map(|&place| &self.draws[place][..]).collect();
        self.generation = self.generation.saturating_add(1);
        // A search that has run out of precision or of range stays where it is.
        if let Some(next) = self.distribution.after(&best, &self.rates, self.generation) {
            self.distribution = next;
        }
        self.draw();
        Ok(())
    }

    fn draw(&mut self) {
        self.draws.iter_mut().flatten().for_each(|number| *number = normal(&mut self.rng));
        let Distribution { mean, step, .. } = &self.distribution;
        let sample = |draw: &Vec<f64>| mix(1.0, mean, *step, &self.distribution.shaped(draw));
        self.samples = self.draws.iter().map(sample).collect();
    }
}

/// The constants, with the tutorial's symbols.
#[derive(Clone, Debug)]
struct Rates {
    /// w, for the better half of the samples.
    weights: Vec<f64>,
    /// mu_eff.
    parents: f64,
    /// c_sigma.
    step_path: f64,
    /// d_sigma.
    damping: f64,
    /// c_c.
    shape_path: f64,
    /// c_1.
    rank_one: f64,
    /// c_mu.
    rank_mu: f64,
    /// The mean length of a standard normal draw.
    length: f64,
}

impl Rates {
    fn new(numbers: usize, samples: usize) -> Self {
        let weight = |rank: usize| libm::log((samples + 1) as f64 / (2 * rank) as f64);
        let total: f64 = (1..=samples / 2).map(weight).sum();
        let weights: Vec<_> = (1..=samples / 2).map(|rank| weight(rank) / total).collect();
        let (n, parents) = (numbers as f64, 1.0 / dot(&weights, &weights));
        let step_path = (parents + 2.0) / (n + parents + 5.0);
        let rank_one = 2.0 / ((n + 1.3) * (n + 1.3) + parents);
        let rank_mu = 2.0 * (parents - 2.0 + 1.0 / parents) / ((n + 2.0) * (n + 2.0) + parents);
        Self {
            weights,
            parents,
            step_path,
            damping: 1.0 + 2.0 * (((parents - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0) + step_path,
            shape_path: (4.0 + parents / n) / (n + 4.0 + 2.0 * parents / n),
            rank_one,
            rank_mu: rank_mu.min(1.0 - rank_one),
            length: n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n)),
        }
    }
}

/// The rows of a matrix, each up to the diagonal.
type Triangle = Vec<Vec<f64>>;

#[derive(Clone, Debug)]
struct Distribution {
    mean: Vec<f64>,
    step: f64,
    covariance: Triangle,
    /// The covariance's Cholesky factor.
    factor: Triangle,
    /// A fading sum of the mean's moves, with the covariance taken out. If it is long, the step grows.
    step_path: Vec<f64>,
    /// The same with the covariance left in. The covariance stretches along it.
    shape_path: Vec<f64>,
}

impl Distribution {
    fn shaped(&self, draw: &[f64]) -> Vec<f64> {
        self.factor.iter().map(|row| dot(row, draw)).collect()
    }

    /// What the `best` draws of this `generation`, counted from 1, make of it.
    fn after(&self, best: &[&[f64]], rates: &Rates, generation: u32) -> Option<Self> {
        let Rates { weights, rank_one, rank_mu, .. } = rates;
        let n = self.mean.len();
        let weighted = |of: &dyn Fn(usize) -> f64| -> f64 {
            weights.iter().enumerate().map(|(rank, weight)| weight * of(rank)).sum()
        };
        let draw: Vec<_> = (0..n).map(|at| weighted(&|rank| best[rank][at])).collect();
        let (shift, shifts) =
            (self.shaped(&draw), Vec::from_iter(best.iter().map(|z| self.shaped(z))));
        let gain = |rate: f64| (rate * (2.0 - rate) * rates.parents).sqrt();

        let step_path = mix(1.0 - rates.step_path, &self.step_path, gain(rates.step_path), &draw);
        let length = dot(&step_path, &step_path).sqrt() / rates.length;
        let step = self.step * libm::exp(rates.step_path / rates.damping * (length - 1.0));

        // While the step is far too small, the shape's path rests, or the covariance would grow too.
        let filled = (1.0 - libm::pow(1.0 - rates.step_path, 2.0 * f64::from(generation))).sqrt();
        let (rests, rate) = (length / filled >= 1.4 + 2.0 / (n + 1) as f64, rates.shape_path);
        let (taken, lost) = if rests { (0.0, rate * (2.0 - rate)) } else { (gain(rate), 0.0) };
        let shape_path = mix(1.0 - rate, &self.shape_path, taken, &shift);
        let entry = |row: usize, column: usize| {
            (1.0 - rank_one - rank_mu + rank_one * lost) * self.covariance[row][column]
                + rank_one * shape_path[row] * shape_path[column]
                + rank_mu * weighted(&|rank| shifts[rank][row] * shifts[rank][column])
        };
        let covariance: Triangle =
            (0..n).map(|row| (0..=row).map(|column| entry(row, column)).collect()).collect();

        let is_in_range = |row: usize| step * covariance[row][row].sqrt() <= LARGEST;
        let factor = cholesky(&covariance).filter(|_| (0..n).all(is_in_range))?;
        let mean = mix(1.0, &self.mean, self.step, &shift);
        Some(Self { mean, step, covariance, factor, step_path, shape_path })
    }
}

/// The lower triangle that gives `matrix` when multiplied by its transpose, if there is one.
fn cholesky(matrix: &Triangle) -> Option<Triangle> {
    let mut factor = Triangle::new();
    for given in matrix {
        let mut row = Vec::with_capacity(given.len());
        for (column, above) in factor.iter().enumerate() {
            row.push((given[column] - dot(&row, above)) / above[column]);
        }
        let rest = given[row.len()] - dot(&row, &row);
        row.push((rest > 0.0).then(|| rest.sqrt())?);
        factor.push(row);
    }
    Some(factor)
}

/// Over the length of the shorter.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn mix(of_a: f64, a: &[f64], of_b: f64, b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| of_a * a + of_b * b).collect()
}
