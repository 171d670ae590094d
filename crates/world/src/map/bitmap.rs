//! Floors of free and solid squares, and the walls between the two.

use super::frame::{Frame, Position};
use crate::{Point, Segment, Wall};

/// What a square holds. A robot is stopped by all that isn't free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Square {
    Free,
    Occupied,
    /// Not seen by whatever made the map.
    Unknown,
}

impl Square {
    pub fn free_if(is_free: bool) -> Self {
        if is_free { Self::Free } else { Self::Occupied }
    }
}

/// Rows of squares, with all outside unknown.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bitmap {
    columns: usize,
    /// Row by row from the top.
    squares: Vec<Square>,
}

/// A bitmap laid on a map.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub bitmap: &'a Bitmap,
    /// From squares right of and above the lower left corner, to mm.
    pub frame: Frame,
    pub origin: Position,
}

impl Bitmap {
    /// `squares` holds whole rows, from the top.
    pub fn new(columns: usize, squares: Vec<Square>) -> Self {
        Self { columns, squares }
    }

    /// The origin that suits its outline in `frame`.
    #[cfg(feature = "ros")]
    pub fn origin_in(&self, frame: Frame) -> Position {
        let is_free = |square: &Square| *square == Square::Free;
        let corners = self.squares.rchunks(self.columns).enumerate().filter_map(|(y, row)| {
            let (left, right) = (row.iter().position(is_free)?, row.iter().rposition(is_free)? + 1);
            Some([(left, y), (right, y), (left, y + 1), (right, y + 1)])
        });
        Position::origin_for(corners.flatten().map(|(x, y)| frame.position(x as f64, y as f64)))
    }
}

impl Ground<'_> {
    #[inline]
    pub fn at(&self, point: Point) -> Square {
        let Bitmap { columns, squares } = self.bitmap;
        let ([u, v], rows) = (self.frame.steps_to(self.origin + point), squares.len() / columns);
        match (0.0..*columns as f64).contains(&u) && (0.0..rows as f64).contains(&v) {
            true => squares[(rows - 1 - v as usize) * columns + u as usize],
            false => Square::Unknown,
        }
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.at(point) == Square::Free
    }

    /// The borders between free and solid, with those in a row joined, unless there are more than
    /// `most`. Walls that meet have the very same corner, so that no ray slips between them.
    pub fn outline(&self, most: usize) -> Option<Vec<Wall>> {
        let Bitmap { columns, squares } = self.bitmap;
        let (mut walls, solid) = (Vec::new(), vec![Square::Unknown; *columns]);
        let corner =
            |x: usize, y: usize| self.frame.position(x as f64, y as f64).relative_to(self.origin);
        let wall = |a, b| Wall { line: Segment { a, b }, thickness: 0.0 };
        // The row in which each upright wall that is still growing began.
        let mut growing = vec![None; columns + 1];
        let mut below = &solid[..];
        for (y, row) in squares.rchunks(*columns).chain([&solid[..]]).enumerate() {
            if row == below {
                continue;
            }
            let (mut run, mut left) = (None, false);
            for (x, upright) in growing.iter_mut().enumerate() {
                let [free, free_below] = [row, below].map(|row| row.get(x) == Some(&Square::Free));
                if let Some(from) = ended(&mut run, free != free_below, x) {
                    walls.push(wall(corner(from, y), corner(x, y)));
                }
                if let Some(from) = ended(upright, free != left, y) {
                    walls.push(wall(corner(x, from), corner(x, y)));
                }
                left = free;
                if walls.len() > most {
                    return None;
                }
            }
            below = row;
        }
        Some(walls)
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
