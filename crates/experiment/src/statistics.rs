//! Intervals and tests.

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for the share behind `successes` in `trials`.
pub fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    let (hits, n) = (successes as f64, trials.max(1) as f64);
    let (centre, spread) = (hits + Z * Z / 2.0, Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt());
    [centre - spread, centre + spread].map(|end| (end / (n + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn wilson_matches_newcombe_s_example() {
        let [low, high] = super::wilson(81, 263);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
    }
}
