//! An episode's frames, recorded in bounded memory.

use foldhash::HashMap;
use thigmo_sexpr::Tree;
use thigmo_task::replay::{Decision, Frame, Standing};
use thigmo_world::{Point, Rect};

use crate::trial::Trial;

/// The frames of an episode. A long one keeps every second, fourth or eighth, and so on, and the last.
pub(crate) struct Trace {
    pub steps: Vec<Step>,
    /// A row for each step.
    readings: Vec<f32>,
    sensors: usize,
    /// Those of each step, if they are wanted.
    pub decisions: Vec<Vec<Decision>>,
    /// Each distinct run of nodes between two frames, those of dropped frames included.
    pub paths: Vec<Vec<u16>>,
    /// The scoring tiles, in the order in which they were won.
    pub won: Vec<Rect>,
    /// One frame in this many is kept.
    pub every: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub standing: Standing,
    pub action: Option<u8>,
    /// Its place in [`Trace::paths`].
    pub path: usize,
}

impl Trace {
    /// The first `moves` of `tree` in `trial`, in about `frames` steps at most.
    pub fn record(trial: &Trial<'_>, tree: &Tree, moves: u32, frames: usize) -> Self {
        Self::keeping(trial, tree, moves, frames, 0)
    }

    /// The same with up to `most` decisions of each step, the last ones.
    pub fn keeping(trial: &Trial<'_>, tree: &Tree, moves: u32, frames: usize, most: usize) -> Self {
        let (steps, readings, decisions, paths, won) = Default::default();
        let mut trace = Self { steps, readings, sensors: 0, decisions, paths, won, every: 1 };
        let mut known = HashMap::<Vec<u16>, usize>::default();
        let mut seen = 0u64;
        trial.replay.record(tree, moves, &mut |frame| {
            let Frame { standing, action, nodes, decisions, readings } = frame;
            let path = known.get(nodes).copied().unwrap_or_else(|| {
                known.insert(nodes.to_vec(), trace.paths.len());
                trace.paths.push(nodes.to_vec());
                trace.paths.len() - 1
            });
            if standing.tiles as usize > trace.won.len() {
                trace.won.extend(trial.scene.tile_at(standing.at));
            }
            trace.sensors = readings.len();
            // The frame before this one was kept only in case it was the last.
            if seen > 0 && !(seen - 1).is_multiple_of(trace.every) {
                trace.truncate(trace.steps.len() - 1);
            }
            if trace.steps.len() > frames {
                trace.halve();
            }
            trace.steps.push(Step { standing, action, path });
            trace.readings.extend_from_slice(readings);
            trace.decisions.push(decisions[decisions.len().saturating_sub(most)..].into());
            seen += 1;
        });
        trace
    }

    /// What the sensors read at this step.
    pub fn readings(&self, step: usize) -> &[f32] {
        &self.readings[step * self.sensors..][..self.sensors]
    }

    pub fn end(&self) -> &Standing {
        &self.steps.last().expect("an episode has a first frame").standing
    }

    pub fn trail(&self) -> impl Iterator<Item = Point> {
        self.steps.iter().map(|step| step.standing.at)
    }

    /// The steps by which there was a new collision.
    pub fn collisions(&self) -> impl Iterator<Item = usize> {
        let count = |step: usize| self.steps[step].standing.collisions;
        (1..self.steps.len()).filter(move |&step| count(step) > count(step - 1))
    }

    fn halve(&mut self) {
        let kept = self.steps.len().div_ceil(2);
        for place in 0..kept {
            self.steps[place] = self.steps[2 * place];
            self.decisions.swap(place, 2 * place);
            let from = 2 * place * self.sensors;
            self.readings.copy_within(from..from + self.sensors, place * self.sensors);
        }
        self.truncate(kept);
        self.every *= 2;
    }

    fn truncate(&mut self, steps: usize) {
        self.steps.truncate(steps);
        self.decisions.truncate(steps);
        self.readings.truncate(steps * self.sensors);
    }
}

#[cfg(test)]
mod tests {
    use thigmo_experiment::Request;

    use super::*;

    #[test]
    fn a_thinned_trace_is_every_nth_frame_of_the_whole_and_its_last() {
        let experiment = Request { seed: Some(1), ..Request::default() }.load().unwrap();
        let tree = experiment.language().set().parse("(IfLess Front High TurnL Fwd)").unwrap();
        let trial = Trial::new(&experiment, &experiment.suite(), 1);
        for moves in [1, 64, 65, 333] {
            let whole = Trace::keeping(&trial, &tree, moves, usize::MAX, 9);
            for frames in [2, 7, 16, 100] {
                let thin = Trace::keeping(&trial, &tree, moves, frames, 9);
                let last = whole.steps.len() - 1;
                let wanted: Vec<_> = (0..last).step_by(thin.every as usize).chain([last]).collect();
                assert!(thin.steps.len() <= frames + 1);
                assert_eq!(thin.steps.len(), wanted.len());
                for (place, frame) in wanted.into_iter().enumerate() {
                    assert_eq!(thin.steps[place].standing.moves as usize, frame);
                    assert_eq!(thin.readings(place), whole.readings(frame));
                    assert_eq!(thin.decisions[place], whole.decisions[frame]);
                }
            }
        }
    }
}
