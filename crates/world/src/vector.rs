//! Vectors of 16 lanes, and the choice of instructions for them.

use fearless_simd::{Level, dispatch, f32x16, i32x16, mask32x16, prelude::*, u32x16};

use crate::geometry::Point;

pub(crate) const WIDTH: usize = 16;

pub(crate) type Floats<S> = f32x16<S>;
pub(crate) type Ints<S> = i32x16<S>;
pub(crate) type Bits<S> = u32x16<S>;
pub(crate) type Mask<S> = mask32x16<S>;

/// Stands for "no hit". It is finite so that no product with it can be NaN.
pub(crate) const FAR: f32 = 1e9;

/// The vector instructions that a [`Fleet`](crate::Fleet) uses. All give the same results.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Level);

impl InstructionSet {
    /// The fastest that this CPU offers.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Runs `work`, which may use these instructions in all that is inlined into it.
    #[inline(always)]
    pub fn compile_for<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self.0, _simd => work())
    }

    /// Every one that this CPU offers, the fastest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            Some(Level::baseline()),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(best)];
        levels.into_iter().flatten().map(Self).collect()
    }
}

/// One value for each lane of a group, aligned for vector loads.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Row(pub [f32; WIDTH]);

impl Row {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Floats<S> {
        Floats::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, values: Floats<S>) {
        values.store_array(&mut self.0);
    }
}

/// Runs `work` with the instructions of `simd` in a function of its own, so that code which few
/// robots need doesn't crowd the kernel.
#[inline(never)]
pub(crate) fn out_of_line<S: Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

/// [`Pairs`] in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PairRows(pub [Row; 2]);

impl PairRows {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Pairs<S> {
        Pairs { x: self.0[0].get(simd), y: self.0[1].get(simd) }
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, pairs: Pairs<S>) {
        self.0[0].set(pairs.x);
        self.0[1].set(pairs.y);
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Point {
        Point::new(self.0[0].0[lane], self.0[1].0[lane])
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, point: Point) {
        [self.0[0].0[lane], self.0[1].0[lane]] = [point.x, point.y];
    }
}

/// A point or a direction in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Pairs<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
}

impl<S: Simd> Pairs<S> {
    /// `local`, given in the frame whose x axis is this direction.
    #[inline(always)]
    pub fn rotate(self, local: Point) -> Self {
        Self { x: self.x * local.x - self.y * local.y, y: self.y * local.x + self.x * local.y }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<S> {
        self.x * other.x + self.y * other.y
    }

    /// Positive where `other` points to the left of this.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Floats<S> {
        self.x * other.y - self.y * other.x
    }

    /// The dot product with one direction for all lanes.
    #[inline(always)]
    pub fn along(self, direction: Point) -> Floats<S> {
        self.x * direction.x + self.y * direction.y
    }

    #[inline(always)]
    pub fn negated_where(self, mask: Mask<S>) -> Self {
        Self { x: mask.select(-self.x, self.x), y: mask.select(-self.y, self.y) }
    }

    #[inline(always)]
    pub fn rows(self) -> PairRows {
        PairRows([Row(self.x.to_array()), Row(self.y.to_array())])
    }

    /// This point, `distance` along `direction`.
    #[inline(always)]
    pub fn moved(self, direction: Self, distance: Floats<S>) -> Self {
        Self { x: self.x + direction.x * distance, y: self.y + direction.y * distance }
    }
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::splat(simd, value)
}

/// The least value of each row, by halving all sixteen together.
#[inline(always)]
pub(crate) fn least_of_each<S: Simd>(simd: S, rows: &[Row; WIDTH]) -> Floats<S> {
    let mut halves = [splat(simd, 0.0); WIDTH];
    for (half, row) in halves.iter_mut().zip(rows) {
        *half = row.get(simd);
    }
    for count in [8, 4, 2, 1] {
        for pair in 0..count {
            let (even, odd) = halves[2 * pair].deinterleave(halves[2 * pair + 1]);
            halves[pair] = even.min(odd);
        }
    }
    halves[0]
}

/// The polynomial with these coefficients, the constant first, at each of `xs`.
#[inline(always)]
pub(crate) fn polynomials<S: Simd, const XS: usize, const N: usize>(
    xs: [Floats<S>; XS],
    terms: [f32; N],
) -> [Floats<S>; XS] {
    let mut sums = [splat(xs[0].simd, terms[N - 1]); XS];
    for &term in terms[..N - 1].iter().rev() {
        for (sum, &x) in sums.iter_mut().zip(&xs) {
            *sum = *sum * x + term;
        }
    }
    sums
}

/// The unit vector at `degrees`, exact at right angles.
#[inline(always)]
pub(crate) fn direction<S: Simd>(degrees: Floats<S>) -> Pairs<S> {
    let quarters = (degrees * (1.0 / 90.0)).round_ties_even();
    let angle = (degrees - quarters * 90.0) * (std::f32::consts::PI / 180.0);
    let square = angle * angle;
    // Taylor's series, which within 45 degrees are good to 3e-7.
    let sin = angle * polynomials([square], [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0])[0];
    let [cos] = polynomials([square], [1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40320.0]);
    let quarters: Ints<S> = quarters.to_int();
    let (odd, reversed) = ((quarters & 1).simd_eq(1), (quarters & 2).simd_eq(2));
    let (x, y) = (odd.select(-sin, cos), odd.select(cos, sin));
    Pairs { x: reversed.select(-x, x), y: reversed.select(-y, y) }
}

/// The lanes whose bits are set in `mask`, the lowest first.
#[inline(always)]
pub fn set_lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The same within a group, so that indexing a row needs no check.
#[inline(always)]
pub(crate) fn ones(mask: u64) -> impl Iterator<Item = usize> {
    set_lanes(mask).map(|lane| lane % WIDTH)
}

/// Sixteen straight lines. One of no length is a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segments {
    pub start: PairRows,
    /// A unit vector towards the other end.
    pub along: PairRows,
    pub length: Row,
}

impl Segments {
    /// With `at` as the origin.
    #[inline(always)]
    pub fn offset_from<S: Simd>(&self, simd: S, at: Point) -> Lines<S> {
        let start = self.start.get(simd);
        let start = Pairs { x: start.x - at.x, y: start.y - at.y };
        Lines { start, along: self.along.get(simd), length: self.length.get(simd) }
    }

    /// As seen from `at`, with the x axis along the unit vector `facing`.
    #[inline(always)]
    pub fn seen_from<S: Simd>(&self, simd: S, at: Point, facing: Point) -> Lines<S> {
        let (lines, back) = (self.offset_from(simd, at), Point::new(facing.x, -facing.y));
        Lines { start: lines.start.rotate(back), along: lines.along.rotate(back), ..lines }
    }
}

/// [`Segments`] in vectors.
#[derive(Clone, Copy)]
pub(crate) struct Lines<S: Simd> {
    pub start: Pairs<S>,
    pub along: Pairs<S>,
    pub length: Floats<S>,
}

impl<S: Simd> Lines<S> {
    #[inline(always)]
    pub fn ends(&self) -> [Pairs<S>; 2] {
        [self.start, self.start.moved(self.along, self.length)]
    }

    /// The way from `point` to the nearest point of each.
    #[inline(always)]
    pub fn offset_to(&self, point: Point) -> Pairs<S> {
        let start = Pairs { x: self.start.x - point.x, y: self.start.y - point.y };
        start.moved(self.along, (-start.dot(self.along)).max(0.0).min(self.length))
    }

    /// The square of the distance from `point` to each.
    #[inline(always)]
    pub fn squared_distance(&self, point: Point) -> Floats<S> {
        let nearest = self.offset_to(point);
        nearest.dot(nearest)
    }
}
