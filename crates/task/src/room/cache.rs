//! Scoring in rooms without walking, wherever the result is already certain.
//!
//! In fixed rooms a walk depends on the program alone. So a program needs no walk if it was scored
//! last time, if it differs from its parent only where the parent never ran, or if its code has
//! been walked lately.

use std::{ops::Range, sync::Arc};

use foldhash::HashMap;
use rayon::prelude::*;
use thigmo_controller::{WalkCache, Walked};
use thigmo_gp::{Program, ProgramId};

use super::{RoomTask, Setup};
use crate::{Case, Evaluator, MapId, Measures};

/// How many codes are kept for each program of a generation.
const CODES_PER_PROGRAM: usize = 4;

pub(super) struct Cache {
    task: Arc<RoomTask>,
    /// The rooms that all the rest is about.
    rooms: Vec<MapId>,
    codes: WalkCache,
    /// The last programs scored.
    last: Vec<Known>,
    places: HashMap<ProgramId, usize>,
}

#[derive(Clone)]
struct Known {
    walks: Arc<[Walked]>,
    unreached: Vec<Range<u16>>,
}

impl Evaluator for Cache {
    fn run(&mut self, programs: &[&Arc<Program>], cases: &[Case]) -> Vec<Measures> {
        let rooms = Vec::from_iter(cases.iter().map(|case| case.map));
        let setups = Vec::from_iter(cases.iter().map(|&case| self.task.setup(case)));
        if rooms != self.rooms || rooms.iter().any(|room| matches!(room, MapId::Generated(_))) {
            let walks = setups.iter().map(|Setup { survey, limit }| (survey.clone(), *limit));
            let codes = WalkCache::new(walks.collect(), CODES_PER_PROGRAM * programs.len());
            *self = Self { rooms, codes, ..Self::new(self.task.clone()) };
        }
        let score = |program: &&Arc<Program>| {
            self.inherited(program).unwrap_or_else(|| {
                let (walks, unreached) = self.codes.walk(&self.task.language, &program.tree);
                Known { walks, unreached }
            })
        };
        let scored: Vec<_> = programs.par_iter().with_max_len(32).map(score).collect();

        self.places.clear();
        self.places.extend(programs.iter().map(|program| program.id()).zip(0..));
        std::mem::replace(&mut self.last, scored).into_par_iter().with_min_len(128).for_each(drop);
        let mut rows = Vec::with_capacity(programs.len() * cases.len());
        for Known { walks, .. } in &self.last {
            rows.extend(setups.iter().zip(&**walks).map(|(setup, &walked)| setup.measures(walked)));
        }
        rows
    }
}

impl Cache {
    pub fn new(task: Arc<RoomTask>) -> Self {
        let (rooms, last, places) = Default::default();
        Self { task, rooms, codes: WalkCache::new(Vec::new(), 0), last, places }
    }

    fn inherited(&self, program: &Program) -> Option<Known> {
        let known = |program: &Program| Some(&self.last[*self.places.get(&program.id())?]);
        if let Some(known) = known(program) {
            return Some(known.clone());
        }
        // Only old lines are thinned, so a program that is new here still has its parent as its ancestor.
        let (at, parent) = (program.origin.as_ref()?.at, program.ancestor()?);
        let theirs = known(&parent)
            .filter(|known| known.unreached.iter().any(|nodes| nodes.contains(&(at as u16))))?;
        let (ours, before) = (program.tree.at(at), parent.tree.at(at));
        let moved = |node: u16| match usize::from(node) > at {
            true => (usize::from(node) + ours.size() - before.size()) as u16,
            false => node,
        };
        let unreached =
            theirs.unreached.iter().map(|nodes| moved(nodes.start)..moved(nodes.end)).collect();
        Some(Known { walks: theirs.walks.clone(), unreached })
    }
}
