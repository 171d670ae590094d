//! Floors of free and solid squares, and the walls between the two.

use crate::formats::{MAX_WALLS, MapError};
use crate::{Point, Segment, Wall};

/// Free and solid squares, with all outside solid.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bitmap {
    columns: usize,
    /// Row by row from the top.
    free: Vec<bool>,
    /// From squares right of and above the lower left corner, to mm.
    pub frame: Frame,
}

/// A shift, a turn and a scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    origin: [f64; 2],
    /// Where a step along the frame's x axis leads.
    step: [f64; 2],
}

impl Frame {
    pub const PLAIN: Self = Self { origin: [0.0; 2], step: [1.0, 0.0] };

    /// `yaw` is in radians anticlockwise.
    pub fn new(origin: [f64; 2], scale: f64, yaw: f64) -> Self {
        let (sin, cos) = libm::sincos(yaw);
        // Right angles stay exact.
        let step = [cos, sin].map(|part| if part.abs() < 1e-12 { 0.0 } else { part * scale });
        Self { origin, step }
    }

    pub fn exact_point(self, u: f64, v: f64) -> [f64; 2] {
        let Self { origin: [x, y], step: [cos, sin] } = self;
        [x + u * cos - v * sin, y + u * sin + v * cos]
    }

    pub fn point(self, u: f64, v: f64) -> Point {
        let [x, y] = self.exact_point(u, v);
        Point::new(x as f32, y as f32)
    }
}

impl Bitmap {
    /// `free` holds whole rows, from the top.
    pub fn new(columns: usize, free: Vec<bool>) -> Self {
        Self { columns, free, frame: Frame::PLAIN }
    }

    /// A test for whether a point in `frame`'s mm is on a free square.
    pub fn floor(&self, frame: Frame) -> impl Fn(Point) -> bool {
        let Frame { origin, step } = frame;
        let [cos, sin] = step.map(|part| part / (step[0] * step[0] + step[1] * step[1]));
        let rows = self.free.len() / self.columns;
        move |point| {
            let (x, y) = (f64::from(point.x) - origin[0], f64::from(point.y) - origin[1]);
            let (u, v) = (x * cos + y * sin, y * cos - x * sin);
            (0.0..self.columns as f64).contains(&u)
                && (0.0..rows as f64).contains(&v)
                && self.free[(rows - 1 - v as usize) * self.columns + u as usize]
        }
    }

    /// The borders between free and solid, with those in a row joined. Walls that meet have the
    /// very same corner, so that no ray slips between them.
    pub fn outline(&self, frame: Frame) -> Result<Vec<Wall>, MapError> {
        let (mut walls, solid) = (Vec::new(), vec![false; self.columns]);
        let corner = |x: usize, y: usize| frame.point(x as f64, y as f64);
        let wall = |a, b| Wall { line: Segment { a, b }, thickness: 0.0 };
        // The row in which each upright wall that is still growing began.
        let mut growing = vec![None; self.columns + 1];
        let mut below = &solid[..];
        for (y, row) in self.free.rchunks(self.columns).chain([&solid[..]]).enumerate() {
            if row == below {
                continue;
            }
            let (mut run, mut left) = (None, false);
            for (x, upright) in growing.iter_mut().enumerate() {
                let free = row.get(x) == Some(&true);
                if let Some(from) = ended(&mut run, row.get(x) != below.get(x), x) {
                    walls.push(wall(corner(from, y), corner(x, y)));
                }
                if let Some(from) = ended(upright, free != left, y) {
                    walls.push(wall(corner(x, from), corner(x, y)));
                }
                left = free;
                if walls.len() > MAX_WALLS {
                    return Err(MapError::new(format!(
                        "its outline has more than {MAX_WALLS} walls; clean the specks out of it"
                    )));
                }
            }
            below = row;
        }
        match walls.is_empty() {
            true => Err(MapError::new("the map has no free floor: all is solid or unknown")),
            false => Ok(walls),
        }
    }
}

/// Begins or goes on with a run at `place`, or else ends it and gives where it began.
#[inline]
fn ended(run: &mut Option<usize>, goes_on: bool, place: usize) -> Option<usize> {
    if goes_on {
        run.get_or_insert(place);
        return None;
    }
    run.take()
}
