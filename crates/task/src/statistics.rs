//! Intervals and tests. Every interval is a 95% one, and every test is two-sided.

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;
/// Up to this many values in all, [`mann_whitney`] is exact.
const EXACT_UP_TO: usize = 40;

/// Wilson's 95% interval for the share behind `successes` in `trials`.
pub fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    let (hits, n) = (successes as f64, trials.max(1) as f64);
    let (centre, spread) = (hits + Z * Z / 2.0, Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt());
    [centre - spread, centre + spread].map(|end| (end / (n + Z * Z)).clamp(0.0, 1.0))
}

/// Some numbers, in rising order. Figures of an empty sample are NaN.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample(Vec<f64>);

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        Self(values)
    }
}

impl Sample {
    /// The value that `share` of the way leads to from the least to the greatest, interpolated.
    pub fn quantile(&self, share: f64) -> f64 {
        let place = share.clamp(0.0, 1.0) * self.0.len().saturating_sub(1) as f64;
        let [below, above] = [place.floor(), place.ceil()]
            .map(|place| self.0.get(place as usize).copied().unwrap_or(f64::NAN));
        below + (above - below) * place.fract()
    }

    /// The middle value.
    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// The two values that hold the true median between them, whatever the distribution.
    /// Fewer than six have no such pair.
    pub fn median_interval(&self) -> Option<[f64; 2]> {
        let (n, mut tail) = (self.0.len() as f64, 0.0);
        let ln_factorial = |k: f64| libm::lgamma(k + 1.0);
        let unlikely = (0..self.0.len()).map(|below| below as f64).take_while(|&below| {
            let ln_ways = ln_factorial(n) - ln_factorial(below) - ln_factorial(n - below);
            tail += libm::exp(ln_ways - n * std::f64::consts::LN_2);
            tail <= 0.025
        });
        let cut = unlikely.count().checked_sub(1)?;
        Some([self.0[cut], self.0[self.0.len() - 1 - cut]])
    }

    /// The average.
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    /// The interval of the mean, by the normal approximation, which needs some dozens of values.
    pub fn mean_interval(&self) -> [f64; 2] {
        let (mean, n) = (self.mean(), self.0.len() as f64);
        let squares: f64 = self.0.iter().map(|value| (value - mean) * (value - mean)).sum();
        let margin = Z * (squares / (n - 1.0) / n).sqrt();
        [mean - margin, mean + margin]
    }

    fn halves_below(&self, value: f64) -> usize {
        self.0.partition_point(|&v| v < value) + self.0.partition_point(|&v| v <= value)
    }
}

/// Vargha and Delaney's A: the chance that a value of `a` exceeds one of `b`, a tie counting half.
pub fn vargha_delaney(a: &Sample, b: &Sample) -> f64 {
    let halves: usize = a.0.iter().map(|&value| b.halves_below(value)).sum();
    halves as f64 / (2.0 * a.0.len() as f64 * b.0.len() as f64)
}

/// The p-value of Mann and Whitney's U test, with ties. It is exact for up to 40 values in all,
/// and beyond that the normal approximation with a continuity correction.
pub fn mann_whitney(a: &Sample, b: &Sample) -> f64 {
    let all: Sample = a.0.iter().chain(&b.0).copied().collect();
    // Twice the mid-rank less 1, which is whole, and whose mean is the number of values.
    let rank = |&value: &f64| all.halves_below(value);
    let (drawn, total) = (a.0.len(), all.0.len());
    let expected = drawn * total;
    let distance = a.0.iter().map(rank).sum::<usize>().abs_diff(expected);
    if distance == 0 {
        return 1.0;
    }
    if total <= EXACT_UP_TO {
        let ways = ways_to_each_sum(all.0.iter().map(rank), drawn, 2 * expected);
        let as_far = ways.iter().enumerate().filter(|(sum, _)| sum.abs_diff(expected) >= distance);
        return as_far.map(|(_, ways)| ways).sum::<f64>() / ways.iter().sum::<f64>();
    }
    let (drawn, n) = (drawn as f64, total as f64);
    let offsets = all.0.iter().map(|value| rank(value) as f64 - n);
    let squares: f64 = offsets.map(|offset| offset * offset).sum();
    let variance = drawn * (n - drawn) / (n * (n - 1.0)) * squares;
    libm::erfc((distance - 1) as f64 / (2.0 * variance).sqrt())
}

/// The p-value of Wilcoxon's signed-rank test of paired `differences`, with ties. Those that are 0
/// are left out. It is exact for up to 40 others, and beyond that the normal approximation with a
/// continuity correction.
pub fn wilcoxon(differences: &[f64]) -> f64 {
    let signed = || differences.iter().filter(|&&difference| difference != 0.0);
    let sizes: Sample = signed().map(|difference| difference.abs()).collect();
    // Twice the mid-rank, which is whole.
    let rank = |difference: &f64| sizes.halves_below(difference.abs()) + 1;
    let total: usize = signed().map(rank).sum();
    let above: usize = signed().filter(|&&difference| difference > 0.0).map(rank).sum();
    let distance = (2 * above).abs_diff(total);
    if distance == 0 {
        return 1.0;
    }
    if sizes.0.len() <= EXACT_UP_TO {
        let mut chances = vec![0.0; total + 1];
        chances[0] = 1.0;
        for rank in signed().map(rank) {
            for sum in (0..=total).rev() {
                let with = sum.checked_sub(rank).map_or(0.0, |rest| chances[rest]);
                chances[sum] = (chances[sum] + with) / 2.0;
            }
        }
        let as_far = (0..=total).filter(|sum| (2 * sum).abs_diff(total) >= distance);
        return as_far.map(|sum| chances[sum]).sum();
    }
    let variance: f64 = signed().map(|it| rank(it) as f64).map(|rank| rank * rank).sum();
    libm::erfc(distance.saturating_sub(2) as f64 / (2.0 * variance).sqrt())
}

/// For each sum up to `most`, how many choices of `count` of `terms` have it.
fn ways_to_each_sum(terms: impl Iterator<Item = usize>, count: usize, most: usize) -> Vec<f64> {
    let mut ways = vec![vec![0.0; most + 1]; count + 1];
    ways[0][0] = 1.0;
    for term in terms {
        for chosen in (1..=count).rev() {
            let (fewer, these) = ways.split_at_mut(chosen);
            let sums = these[0].iter_mut().skip(term);
            sums.zip(&fewer[chosen - 1]).for_each(|(ways, without)| *ways += without);
        }
    }
    ways.swap_remove(count)
}

/// Holm's correction: p-values that allow for how many tests were made, in the order given.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut highest) = (vec![0.0; order.len()], 0.0_f64);
    for (smaller, &test) in order.iter().enumerate() {
        highest = highest.max(p_values[test] * (order.len() - smaller) as f64);
        corrected[test] = highest.min(1.0);
    }
    corrected
}

/// The expected figures are SciPy 1.17's, but for Wilson's and Holm's.
#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: impl IntoIterator<Item = u32>) -> Sample {
        values.into_iter().map(f64::from).collect()
    }

    #[track_caller]
    fn assert_close(found: &[f64], expected: &[f64]) {
        let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9);
        assert!(is_close && found.len() == expected.len(), "{found:?} is not {expected:?}");
    }

    #[test]
    fn wilson_matches_newcombe_s_example() {
        let [low, high] = wilson(81, 263);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
    }

    #[test]
    fn quantiles_and_intervals() {
        let values = sample((0..30).map(|i| i * 7 % 11));
        assert_close(&[0.1, 0.9, 0.33].map(|share| values.quantile(share)), &[0.9, 9.1, 3.0]);
        assert_close(&values.mean_interval(), &[3.908_342_824_657, 6.224_990_508_676]);
        assert_eq!(sample(1..=5).median_interval(), None);
        for (n, ends) in [(6, [1, 6]), (10, [2, 9]), (100, [40, 61]), (2000, [956, 1045])] {
            assert_eq!(sample(1..=n).median_interval(), Some(ends.map(f64::from)));
        }
    }

    #[test]
    fn mann_whitney_is_right_with_and_without_ties() {
        let many = (sample((0..30).map(|i| i * 7 % 11)), sample((0..25).map(|i| i * 5 % 13 + 1)));
        for ((a, b), u, p) in [
            ((sample([19, 22, 16, 29, 24]), sample([20, 11, 17, 12])), 17.0, 1.0 / 9.0),
            ((sample([1, 2, 2, 3, 5, 5]), sample([2, 3, 5, 5, 6, 7, 7])), 8.5, 0.0844988344988345),
            (many, 272.5, 0.083_749_736_320),
            ((sample([4; 30]), sample([4; 30])), 450.0, 1.0),
        ] {
            assert_close(&[mann_whitney(&a, &b), mann_whitney(&b, &a)], &[p, p]);
            assert_close(&[vargha_delaney(&a, &b)], &[u / (a.0.len() * b.0.len()) as f64]);
        }
    }

    #[test]
    fn wilcoxon_is_right_with_and_without_ties() {
        let many = Vec::from_iter((0..60).map(|i| f64::from(i * 7 % 11) - 4.0));
        let p =
            [&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &[1.0, -1.0, 2.0, 2.0, 0.0, 3.0][..], &many, &[0.0]];
        assert_close(&p.map(wilcoxon), &[2.0 / 64.0, 6.0 / 32.0, 0.020_921_122_942, 1.0]);
    }

    #[test]
    fn holm_keeps_the_order_of_the_p_values() {
        assert_close(&holm(&[0.01, 0.04, 0.03, 0.005]), &[0.03, 0.06, 0.06, 0.02]);
        assert_close(&holm(&[0.9, 0.6]), &[1.0, 1.0]);
    }
}
