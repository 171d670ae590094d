//! Scoring in rooms without walking, wherever the result is already certain.
//!
//! In fixed rooms a walk depends on the program alone. So a program needs no walk if it was scored
//! last time, if it differs from its parent only where the parent never ran, or if its code has
//! been walked lately.

use std::{ops::Range, sync::Arc};

use foldhash::HashMap;
use rayon::prelude::*;
use thigmo_controller::{Language, WalkCache, Walked};
use thigmo_gp::{Costs, Program, ProgramId};

use super::RoomWorld;
use crate::training::{Case, Source};

/// How many codes are kept for each program of a generation.
const CODES_PER_PROGRAM: usize = 4;

#[derive(Default)]
pub(crate) struct Memory {
    /// The rooms that all of this is about.
    rooms: Vec<Source>,
    /// The last programs scored. Holding them keeps their addresses from being used again.
    last: Vec<(Arc<Program>, Known)>,
    places: HashMap<ProgramId, usize>,
    cache: Option<WalkCache>,
}

#[derive(Clone)]
struct Known {
    walks: Arc<[Walked]>,
    unreached: Vec<Range<u16>>,
}

impl Memory {
    pub fn costs(
        &mut self,
        world: &RoomWorld,
        language: &Language,
        programs: &[&Arc<Program>],
        cases: &[Case],
    ) -> Costs {
        let rooms: Vec<_> = cases.iter().map(|case| case.source).collect();
        if rooms != self.rooms || rooms.iter().any(|room| matches!(room, Source::Generated(_))) {
            *self = Self { rooms, ..Self::default() };
        }
        let cache = self.cache.take().unwrap_or_else(|| {
            let setups = cases.iter().map(|&case| world.setup(case)).collect();
            WalkCache::new(setups, CODES_PER_PROGRAM * programs.len())
        });
        let score = |&program: &&Arc<Program>| {
            let known = self.inherited(program).unwrap_or_else(|| {
                let (walks, unreached) = cache.walk(language, &program.tree);
                Known { walks, unreached }
            });
            (program.clone(), known)
        };
        let scored: Vec<_> = programs.par_iter().with_max_len(32).map(score).collect();

        self.places.clear();
        self.places
            .extend(programs.iter().enumerate().map(|(place, program)| (program.id(), place)));
        std::mem::replace(&mut self.last, scored).into_par_iter().with_min_len(128).for_each(drop);
        let walks = self.last.iter().flat_map(|(_, known)| known.walks.iter().zip(cache.rooms()));
        let missed = walks.map(|(walked, (survey, _))| {
            f64::from(survey.wall_tiles() - walked.tiles) / f64::from(survey.wall_tiles())
        });
        let values = missed.collect();
        self.cache = Some(cache);
        Costs::new(cases.len(), values)
    }

    fn inherited(&self, program: &Arc<Program>) -> Option<Known> {
        let known = |program: &Arc<Program>| Some(&self.last[*self.places.get(&program.id())?].1);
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
