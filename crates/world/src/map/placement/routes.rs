//! Where a robot can get to on a lattice, how far that is, and which walls lead there.

use super::lattice::Lattice;
use crate::{Point, Rect};

/// The costs of a step along an axis and across a corner.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
const UNREACHED: u32 = u32::MAX;

/// The shortest routes from one point.
pub(super) struct Routes<'a> {
    pub lattice: &'a Lattice,
    costs: Vec<u32>,
    reached: Vec<u32>,
}

impl<'a> Routes<'a> {
    /// Dijkstra's search, with a ring of queues in place of a heap since steps cost so little.
    pub fn from(lattice: &'a Lattice, start: usize) -> Self {
        let (mut costs, mut reached) = (vec![UNREACHED; lattice.clearance.len()], Vec::new());
        let mut queues: [Vec<u32>; DIAGONAL as usize + 1] = Default::default();
        costs[start] = 0;
        queues[0].push(start as u32);
        let mut cost = 0;
        while queues.iter().any(|queue| !queue.is_empty()) {
            while let Some(node) = queues[cost as usize % queues.len()].pop() {
                if costs[node as usize] < cost {
                    continue;
                }
                reached.push(node);
                let mut step = |next: usize, cost: u32| {
                    if cost < costs[next] && lattice.is_free(next) {
                        costs[next] = cost;
                        queues[cost as usize % queues.len()].push(next as u32);
                    }
                };
                let sides = lattice.beside(node as usize);
                let free = sides.map(|side| lattice.is_free(side));
                for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                    step(sides[this], cost + STRAIGHT);
                    if free[this] && free[next] {
                        step(sides[this] + sides[next] - node as usize, cost + DIAGONAL);
                    }
                }
            }
            cost += 1;
        }
        Self { lattice, costs, reached }
    }

    /// Every point that a route reaches, the nearest first.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.reached.iter().map(|&node| node as usize)
    }

    /// Marks the rim of the wall that is around all the reached points, if one is.
    pub fn outer_wall(&self) -> Vec<bool> {
        self.walls_touching(self.nodes().min().into_iter())
    }

    /// Marks the rim of the wall that a drive from the start runs into, if there is one.
    pub fn wall_ahead(&self, heading: f32) -> Vec<bool> {
        let stop = self.nodes().take(1).map(|start| self.drive(start, heading).1);
        let wall = stop.filter(|&node| self.lattice.clearance[node] >= 0.0);
        self.walls_touching(wall.flat_map(|node| self.lattice.beside(node)))
    }

    /// The length of the route to `node` in mm, if there is one.
    pub fn length(&self, node: usize) -> Option<f32> {
        let cost = Some(self.costs[node]).filter(|&cost| cost != UNREACHED)?;
        Some(cost as f32 * self.lattice.pitch / STRAIGHT as f32)
    }

    /// The length of the shortest route into `area`.
    pub fn length_into(&self, area: Rect) -> Option<f32> {
        self.lattice.within(area).filter_map(|(node, _)| self.length(node)).reduce(f32::min)
    }

    /// The largest rectangle within `reach` of `centre` that takes in no floor behind a wall, and
    /// keeps away from the start. `node` is the reached point at `centre`.
    pub fn area_around(&self, centre: Point, node: usize, reach: f32) -> Rect {
        let (pitch, length) = (self.lattice.pitch, self.length(node).unwrap_or(0.0));
        let is_far = |(other, point): (usize, Point)| {
            let detour = 1.5 * (point - centre).length() + 3.0 * pitch;
            self.length(other).is_some_and(|mm| (mm - length).abs() > detour || mm < length / 2.0)
        };
        let area = |[east, north, west, south]: [f32; 4]| Rect {
            min: centre - Point::new(west, south),
            max: centre + Point::new(east, north),
        };
        let mut sides = [pitch.min(reach); 4];
        for side in (0..4).cycle().take(4 * (reach / pitch) as usize) {
            // Free floor can begin up to two steps short of a free point.
            let mut tried = sides;
            tried[side] += 3.0 * pitch;
            if !self.lattice.within(area(tried)).any(is_far) {
                sides[side] = reach.min(sides[side] + pitch);
            }
        }
        area(sides)
    }

    /// Marks the whole rim of each wall that one of the reached points `seeds` touches. Walls count
    /// as one where the robot can't pass between them.
    pub fn walls_touching(&self, seeds: impl Iterator<Item = usize>) -> Vec<bool> {
        let (lattice, mut marked) = (self.lattice, vec![false; self.costs.len()]);
        let is_reached = |node: usize| self.costs[node] != UNREACHED;
        let mut pending: Vec<_> =
            seeds.filter(|&node| is_reached(node)).flat_map(|node| lattice.beside(node)).collect();
        while let Some(node) = pending.pop() {
            let is_wall = lattice.clearance[node] >= 0.0 && !lattice.is_free(node);
            if is_wall && !marked[node] && lattice.beside(node).into_iter().any(is_reached) {
                marked[node] = true;
                let [east, north, west, south] = lattice.beside(node);
                pending.extend([east, west, north, south]);
                pending.extend([north - 1, north + 1, south - 1, south + 1]);
            }
        }
        marked
    }

    /// How far a drive from the reached point `from` gets, and the point that stops it.
    pub fn drive(&self, from: usize, heading: f32) -> (f32, usize) {
        let (lattice, way) = (self.lattice, Point::direction(heading));
        let (mut node, mut moved) = (from, Point::default());
        // A step along one axis at a time, so that it stops on the rim.
        while lattice.is_free(node) {
            let [east, north, west, south] = lattice.beside(node);
            if (moved.x + 0.5) * way.y.abs() < (moved.y + 0.5) * way.x.abs() {
                (node, moved.x) = (if way.x > 0.0 { east } else { west }, moved.x + 1.0);
            } else {
                (node, moved.y) = (if way.y > 0.0 { north } else { south }, moved.y + 1.0);
            }
        }
        (moved.length() * lattice.pitch, node)
    }
}

/// The point with the most clearance among the best enclosed ones of the largest free region.
///
/// A region that leads outside counts a quarter, so that a room wins over what is around it, and a
/// small box doesn't.
pub(super) fn clearest(lattice: &Lattice, enclosure: &[u8]) -> Option<usize> {
    let mut unseen: Vec<_> = (0..enclosure.len()).map(|node| lattice.is_free(node)).collect();
    let (mut best, mut pending) = ((0, None), Vec::new());
    for first in 0..unseen.len() {
        if !unseen[first] {
            continue;
        }
        let (mut size, mut weight, mut widest) = (0, 4, None);
        pending.push(first);
        while let Some(seed) = pending.pop() {
            if !unseen[seed] {
                continue;
            }
            // A whole run along the row at a time.
            let from = seed + 1 - unseen[..=seed].iter().rev().take_while(|&&new| new).count();
            let to = seed + unseen[seed..].iter().take_while(|&&new| new).count();
            unseen[from..to].fill(false);
            for (node, &enclosed) in (from..).zip(&enclosure[from..to]) {
                for other in [node - lattice.columns, node + lattice.columns] {
                    if unseen[other] && (node == from || !unseen[other - 1]) {
                        pending.push(other);
                    }
                }
                if enclosed == 0 {
                    weight = 1;
                } else {
                    size += 1;
                    widest = widest.max(Some((enclosed, lattice.clearance[node].to_bits(), node)));
                }
            }
        }
        if size * weight > best.0 {
            best = (size * weight, widest.map(|(.., node)| node));
        }
    }
    best.1
}
