//! A wall follower's walk through the cells of a maze.

use crate::{Cell, Grid, Hand, Pose, Side};

/// For each of a maze's cells, how many of the two hands' rules lead through it from a start.
pub(in crate::map) struct Walks<'a> {
    grid: &'a Grid,
    hands: Vec<u8>,
}

impl<'a> Walks<'a> {
    pub fn new(grid: &'a Grid, start: Pose) -> Self {
        let [left, right] = [Hand::Left, Hand::Right].map(|hand| walk(grid, start, hand));
        let hands = left.into_iter().zip(right).map(|(l, r)| u8::from(l) + u8::from(r)).collect();
        Self { grid, hands }
    }

    /// The cells that either rule leads through.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().zip(&self.hands).filter(|(_, hands)| **hands > 0).map(|(cell, _)| cell)
    }

    /// The cell with the most `steps` that both rules lead to, unless one leads over twice as far.
    pub fn farthest(&self, steps: &[Option<u32>]) -> Option<Cell> {
        let farthest = |least: u8| {
            let cells = self.grid.cells().zip(steps).zip(&self.hands);
            let passed = cells.filter(|(_, hands)| **hands >= least);
            let (cell, steps) = passed.map(|(it, _)| it).max_by_key(|&(_, steps)| steps)?;
            Some((cell, steps.filter(|&steps| steps > 0)?))
        };
        let either = farthest(1)?;
        Some(farthest(2).filter(|both| 2 * both.1 >= either.1).unwrap_or(either).0)
    }

    /// The goal of a maze that marks none.
    pub fn goal(&self, steps: &[Option<u32>]) -> Cell {
        self.farthest(steps).unwrap_or_else(|| self.grid.farthest(steps))
    }
}

/// A robot that starts with no wall at its `hand` drives straight on until it has one.
fn walk(grid: &Grid, start: Pose, hand: Hand) -> Vec<bool> {
    let (mut passed, hand) = (vec![false; grid.columns() * grid.rows()], hand.sign() as i32);
    let mut cell = grid.cell_at(start.at);
    let mut facing = Side::East.turned((start.heading / 90.0).round() as i32);
    let mut touching = false;
    // Each side of each cell is passed at most once before the walk repeats itself.
    for _ in 0..5 * (grid.columns() + 2) * (grid.rows() + 2) {
        if let Some(index) = grid.index(cell) {
            passed[index] = true;
        }
        touching |= grid.has_wall(cell, facing.turned(hand));
        if !touching && grid.has_wall(cell, facing) {
            (touching, facing) = (true, facing.turned(-hand));
        }
        if touching {
            let mut ways = [hand, 0, -hand, 2].map(|turn| facing.turned(turn)).into_iter();
            facing = ways.find(|&side| !grid.has_wall(cell, side)).unwrap_or(facing);
        }
        cell = cell.beside(facing);
    }
    passed
}
