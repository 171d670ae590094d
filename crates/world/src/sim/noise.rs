//! Noise by address: a draw is a function of the episode's seed, the move count and the channel.

use fearless_simd::prelude::*;

use crate::vector::{Bits, Floats, Ints, polynomials, splat};

/// The motors' channel. Sensor `i` has channel `i + 1`.
pub(super) const MOTORS: usize = 0;

/// No normal draw is this far from 0.
pub(super) const GREATEST: f32 = 5.0;

const GOLDEN: u32 = 0x9e37_79b9;

/// The key of every draw at this move count.
#[inline(always)]
pub(super) fn key<S: Simd>(seed: [Bits<S>; 2], moves: Floats<S>) -> Bits<S> {
    mix([seed[0] ^ moves.to_bits()])[0] + seed[1]
}

/// How many channels are drawn together, step by step, so that their chains of operations overlap.
pub(super) const CHANNELS: usize = 4;

/// Standard normal draws for the channels from `first`: the inverse distribution function of a
/// 20-bit uniform draw, so within 4.9 of 0. The polynomials are least-squares fits, good to 0.002
/// inside three deviations.
#[inline(always)]
pub(super) fn normals<S: Simd>(key: Bits<S>, first: u32) -> [Floats<S>; CHANNELS] {
    let mut keys = [key; CHANNELS];
    for (channel, key) in (first..).zip(&mut keys) {
        *key += channel.wrapping_mul(GOLDEN);
    }
    let [mut uniform, mut fraction, mut exponent] = [[splat(key.simd, 0.0); CHANNELS]; 3];
    for (channel, bits) in mix(keys).into_iter().enumerate() {
        let odd: Ints<S> = (bits.cast_signed() >> 11) | 1;
        uniform[channel] = odd.to_float::<Floats<S>>() * (1.0 / 1_048_576.0);
        let bits = ((-uniform[channel] + 1.0) * (uniform[channel] + 1.0)).to_bits();
        exponent[channel] = (bits >> 23).cast_signed().to_float();
        fraction[channel] = Floats::from_bits(bits & 0x007f_ffff | 0x3f80_0000) - 1.0;
    }
    let mut log2 = polynomials(fraction, [-127.0, 1.438_073, -0.674_767, 0.317_001, -0.080_307]);
    for (log2, exponent) in log2.iter_mut().zip(exponent) {
        *log2 += exponent;
    }
    let terms = [1.252_155, -0.229_943_1, 7.139_799e-3, 1.329_443e-3, 6.717_643e-5, 1.182_936e-6];
    for (uniform, factor) in uniform.iter_mut().zip(polynomials(log2, terms)) {
        *uniform *= factor;
    }
    uniform
}

/// A uniform draw from 0 to 1 for a sensor, apart from those of all channels.
#[inline(always)]
pub(super) fn uniform<S: Simd>(key: Bits<S>, sensor: usize) -> Floats<S> {
    let [bits] = mix([key + (!(sensor as u32)).wrapping_mul(GOLDEN)]);
    (bits >> 8).cast_signed().to_float::<Floats<S>>() * (1.0 / 16_777_216.0)
}

/// The MurmurHash3 finaliser.
#[inline(always)]
fn mix<S: Simd, const N: usize>(mut all: [Bits<S>; N]) -> [Bits<S>; N] {
    for (shift, factor) in [(16, 0x85eb_ca6b), (13, 0xc2b2_ae35), (16, 1)] {
        for bits in &mut all {
            *bits = (*bits ^ (*bits >> shift)) * factor;
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    fn draws<S: Simd>(simd: S, channel: u32, first_move: u32) -> Vec<f64> {
        let seed = [Bits::from_fn(simd, |lane| lane as u32), Bits::splat(simd, 0)];
        let at =
            |moves| normals(key(seed, Floats::splat(simd, moves as f32)), channel)[0].to_array();
        (first_move..first_move + 20_000).flat_map(at).map(f64::from).collect()
    }

    #[test]
    fn draws_are_normal_and_independent() {
        let draws = |channel, first| dispatch!(Level::new(), simd => draws(simd, channel, first));
        let z = draws(0, 0);
        let mean = |f: &dyn Fn(usize) -> f64| (0..z.len()).map(f).sum::<f64>() / z.len() as f64;
        assert!(mean(&|i| z[i]).abs() < 0.006);
        assert!((mean(&|i| z[i] * z[i]) - 1.0).abs() < 0.008);
        assert!((mean(&|i| f64::from(z[i].abs() < 1.0)) - 0.6827).abs() < 0.003);
        assert!((mean(&|i| f64::from(z[i].abs() > 3.0)) - 0.0027).abs() < 0.0003);
        for other in [draws(1, 0), draws(0, 1)] {
            assert!(mean(&|i| z[i] * other[i]).abs() < 0.006);
        }
    }
}
