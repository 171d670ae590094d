//! When a program counts as poor.

use std::fmt;

use super::{Verification, percent};

const LEAST_COVERAGE: f64 = 0.9;
const LEAST_SOLVED: f64 = 0.95;
const MOST_COLLISIONS: f64 = 5.0;
/// Of the solved episodes.
const MOST_TOUCHED: f64 = 0.1;

/// What makes a program poor. It prints as the rest of a sentence that begins with "it" and ends
/// with the name of the maps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Weakness {
    /// It visits only this share of the wall tiles.
    Coverage(f64),
    /// It solves only this share of the episodes.
    Solved(f64),
    /// It has this many collisions in an episode.
    Collisions(f64),
    /// It touches a wall in this share of the episodes that it solves.
    Touched(f64),
}

impl Verification {
    /// Whether so many episodes fail that their cause is worth mending.
    pub fn often_fails(&self) -> bool {
        self.share() < LEAST_SOLVED
    }

    /// What makes the program poor on these maps, if anything does.
    pub fn weakness(&self) -> Option<Weakness> {
        match (self.mean_coverage, self.mean_steering.and(self.untouched)) {
            (Some(share), _) if share < LEAST_COVERAGE => Some(Weakness::Coverage(share)),
            (None, _) if self.often_fails() => Some(Weakness::Solved(self.share())),
            // Each blocked tick is a collision, so one pinned episode has thousands.
            (_, Some(untouched)) => {
                let touched = f64::from(self.solved - untouched) / f64::from(self.solved.max(1));
                (touched > MOST_TOUCHED).then_some(Weakness::Touched(touched))
            }
            (_, None) => (self.mean_collisions > MOST_COLLISIONS)
                .then_some(Weakness::Collisions(self.mean_collisions)),
        }
    }
}

impl fmt::Display for Weakness {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Coverage(it) => write!(out, "visits only {}% of the wall tiles of", percent(it)),
            Self::Solved(it) => write!(out, "solves only {}% of", percent(it)),
            Self::Collisions(it) => write!(out, "has {it:.0} collisions an episode in"),
            Self::Touched(it) => {
                write!(out, "touches a wall in {}% of its solved episodes in", percent(it))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verify::Provenance;

    fn smooth(solved: u32, untouched: u32, mean_collisions: f64) -> Verification {
        Verification {
            on: None,
            maps: Provenance::Given,
            first_seed: 0,
            episodes: 1000,
            solved,
            interval: [0.0, 1.0],
            untouched: Some(untouched),
            mean_moves: 800.0,
            mean_seconds: Some(40.0),
            mean_collisions,
            mean_bumps: mean_collisions,
            mean_steering: Some(6.0),
            mean_coverage: None,
            failures: Vec::new(),
        }
    }

    #[test]
    fn a_smooth_robot_is_judged_by_its_untouched_share_and_a_stepping_one_by_its_collisions() {
        let stepping = |verified| Verification { mean_steering: None, ..verified };
        assert_eq!(smooth(986, 978, 58.0).weakness(), None);
        assert_eq!(stepping(smooth(986, 978, 58.0)).weakness(), Some(Weakness::Collisions(58.0)));
        assert_eq!(smooth(1000, 800, 1.0).weakness(), Some(Weakness::Touched(0.2)));
        assert_eq!(stepping(smooth(1000, 800, 1.0)).weakness(), None);
        assert_eq!(smooth(900, 900, 0.0).weakness(), Some(Weakness::Solved(0.9)));
    }

    #[test]
    fn a_missed_wall_tile_is_no_contact() {
        let covering = |share| Verification { mean_coverage: Some(share), ..smooth(400, 400, 9.0) };
        assert_eq!(covering(0.97).weakness(), None);
        assert_eq!(covering(0.8).weakness(), Some(Weakness::Coverage(0.8)));
    }
}
