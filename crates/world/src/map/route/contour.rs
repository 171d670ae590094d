//! The line that keeps one distance from a wall.
//!
//! It is traced along the border between a lattice's clear points and the others. Each step has
//! just one step before it, so the line always comes back to where it began.

use super::Hand;
use super::space::{Node, Space};
use crate::{Point, Rect};

/// One point is kept in this many steps, which smooths the lattice's stairs.
const STEPS_PER_POINT: usize = 3;

/// A clear point, and the step from it to one that isn't.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Touch {
    node: Node,
    wall: Node,
}

impl Touch {
    /// Where a drive along the axis nearest to `way` meets a wall, if it does `within` that far.
    pub fn ahead(
        space: &Space,
        clearance: f32,
        from: Node,
        way: Point,
        within: f32,
    ) -> Option<Self> {
        let wall = match way.x.abs() > way.y.abs() {
            true => [way.x.signum() as i32, 0],
            false => [0, way.y.signum() as i32],
        };
        let nodes = std::iter::successors(Some(from), |&node| Some(add(node, wall)));
        let most = (within / space.pitch) as usize;
        let (steps, beyond) =
            nodes.take(most).enumerate().find(|&(_, node)| !space.is_clear(node, clearance))?;
        (steps > 0).then_some(Self { node: add(beyond, back(wall)), wall })
    }

    pub fn point(self, space: &Space) -> Point {
        space.point(self.node)
    }

    fn next(self, space: &Space, clearance: f32, hand: Hand) -> Self {
        let Self { node, wall: wall @ [x, y] } = self;
        let forward = if hand == Hand::Left { [y, -x] } else { [-y, x] };
        let ahead = add(node, forward);
        if !space.is_clear(ahead, clearance) {
            Self { node, wall: forward }
        } else if space.is_clear(add(ahead, wall), clearance) {
            Self { node: add(ahead, wall), wall: back(forward) }
        } else {
            Self { node: ahead, wall }
        }
    }
}

fn add(a: Node, b: Node) -> Node {
    [a[0] + b[0], a[1] + b[1]]
}

fn back([x, y]: Node) -> Node {
    [-x, -y]
}

#[derive(Clone, Debug)]
pub(super) struct Contour {
    /// Never empty.
    pub points: Vec<Point>,
    pub length: f32,
    /// Whether it came back to its first point.
    pub is_closed: bool,
}

impl Contour {
    /// From `first` until it is back there, or `most` long.
    pub fn trace(space: &Space, clearance: f32, first: Touch, hand: Hand, most: f32) -> Self {
        let (mut touch, mut last) = (first, space.point(first.node));
        let mut contour = Self { points: vec![last], length: 0.0, is_closed: false };
        while contour.length < most && !contour.is_closed {
            contour.is_closed = (0..STEPS_PER_POINT).any(|_| {
                touch = touch.next(space, clearance, hand);
                touch == first
            });
            let point = space.point(touch.node);
            contour.length += (point - last).length();
            contour.points.push(point);
            last = point;
        }
        contour
    }

    /// Whether one of its points is `within` that far of `place`.
    pub fn passes(&self, place: Point, within: f32) -> bool {
        self.points.iter().any(|&point| (point - place).length() <= within)
    }

    /// The points from the one numbered `first` on, once round, each with the way to it.
    pub fn onward(&self, first: usize) -> impl Iterator<Item = (Point, f32)> {
        let again = if self.is_closed { &self.points[..first] } else { &[] };
        self.points[first..].iter().chain(again).scan((self.points[first], 0.0), |last, &point| {
            *last = (point, last.1 + (point - last.0).length());
            Some(*last)
        })
    }

    /// How far it is from the point numbered `first` into `goal`, if that is at `most`.
    pub fn way_into(&self, first: usize, goal: Rect, most: f32) -> Option<f32> {
        let mut near = self.onward(first).take_while(|&(_, way)| way <= most);
        near.find(|&(point, _)| goal.contains(point)).map(|(_, way)| way)
    }
}
