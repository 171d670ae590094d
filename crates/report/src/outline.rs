//! SVG path data, kept short: relative steps in tenths of a unit.

use std::fmt::{self, Display, Write};

use foldhash::HashSet;
use thigmo_world::{Point, Rect};

/// A number to one decimal, printed without a needless `.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tenths(pub i64);

impl From<f32> for Tenths {
    fn from(value: f32) -> Self {
        Self((f64::from(value) * 10.0 + 0.5f64.copysign(value.into())) as i64)
    }
}

impl Display for Tenths {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        match size % 10 {
            0 => write!(out, "{sign}{}", size / 10),
            tenths => write!(out, "{sign}{}.{tenths}", size / 10),
        }
    }
}

/// The `d` of a path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    data: String,
    pen: [i64; 2],
}

impl Outline {
    pub fn of_rects(rects: impl IntoIterator<Item = Rect>) -> Self {
        let mut outline = Self::default();
        for Rect { min, max } in rects {
            let (right, top) = (Point::new(max.x, min.y), Point::new(min.x, max.y));
            outline.add([min, right, max, top, min]);
        }
        outline
    }

    /// Draws a line through `points`. It joins the line before if it starts at that one's end.
    pub fn add(&mut self, points: impl IntoIterator<Item = Point>) {
        for (place, point) in points.into_iter().enumerate() {
            let to = [point.x, point.y].map(|value| Tenths::from(value).0);
            let [dx, dy] = [0, 1].map(|axis| Tenths(to[axis] - self.pen[axis]));
            let written = match (place, dx.0, dy.0) {
                (_, 0, 0) if !self.data.is_empty() => Ok(()),
                (0, ..) => write!(self.data, "m{dx} {dy}"),
                (_, _, 0) => write!(self.data, "h{dx}"),
                (_, 0, _) => write!(self.data, "v{dy}"),
                _ => write!(self.data, "l{dx} {dy}"),
            };
            written.expect("a string takes any write");
            self.pen = to;
        }
    }

    /// The length of its text.
    pub fn bytes(&self) -> usize {
        self.data.len()
    }
}

impl Display for Outline {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.data)
    }
}

/// A cross at each point, but for those that another would hide.
pub(crate) fn crosses(points: impl Iterator<Item = Point>, arm: f32) -> Outline {
    let (mut outline, mut marked) = (Outline::default(), HashSet::default());
    for at in points.filter(|at| marked.insert([at.x, at.y].map(|v| (v / arm).floor() as i32))) {
        let Rect { min, max } = Rect { min: at, max: at }.grown(arm);
        outline.add([min, max]);
        outline.add([Point::new(min.x, max.y), Point::new(max.x, min.y)]);
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_relative_and_lines_that_meet_are_joined() {
        let mut outline = Outline::default();
        outline.add([Point::new(0.0, 0.0), Point::new(10.0, 0.0)]);
        outline.add([Point::new(10.0, 0.0), Point::new(10.0, -0.26)]);
        outline.add([Point::new(1.0, 1.0), Point::new(2.5, 3.0)]);
        assert_eq!(outline.to_string(), "m0 0h10v-0.3m-9 1.3l1.5 2");
    }
}
