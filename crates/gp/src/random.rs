//! Randomness by address: what a draw gives depends on what it is for, not on what ran before it.

use rand::{RngExt, SeedableRng};

/// The generator behind every draw. Unlike `StdRng`, its output is the same in every release.
pub type Stream = rand::rngs::Xoshiro256PlusPlus;

/// The generator for `address` in the run with this `seed`.
#[inline]
pub fn stream(seed: u64, address: &[u64]) -> Stream {
    // SplitMix64's finaliser.
    let mix = |z: u64| {
        let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (z ^ z >> 31).wrapping_add(0x9e37_79b9_7f4a_7c15)
    };
    Stream::seed_from_u64(address.iter().fold(mix(seed), |key, &part| mix(key ^ part)))
}

/// One of `choices`, in proportion to its weight. Panics if there are none.
#[inline]
pub(crate) fn weighted<T: Copy>(choices: &[(T, f64)], rng: &mut Stream) -> T {
    let mut left = rng.random::<f64>() * choices.iter().map(|(_, weight)| weight).sum::<f64>();
    let chosen = choices.iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    chosen.unwrap_or(&choices[choices.len() - 1]).0
}

/// A standard normal draw, by Box and Muller. `libm` makes it the same on every platform.
pub(crate) fn normal(rng: &mut Stream) -> f64 {
    let radius = (-2.0 * libm::log(1.0 - rng.random::<f64>())).sqrt();
    radius * libm::cos(std::f64::consts::TAU * rng.random::<f64>())
}
