//! Scoring in rooms without walking, wherever the result is already certain.
//!
//! In fixed rooms a walk depends on the program alone. So a program needs no walk if it was scored
//! last time, if it differs from its parent only where the parent never ran, or if its code has
//! been walked lately.

use std::{
    hash::BuildHasher,
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use foldhash::{HashMap, fast::FixedState};
use rayon::prelude::*;
use thigmo_controller::{Code, Language, WalkLimit};
use thigmo_gp::{Costs, Program};
use thigmo_world::room::Survey;

use super::{Record, RoomWorld};
use crate::training::{Case, Source};

/// How many codes are kept for each program of a generation.
const CODES_PER_PROGRAM: usize = 4;

#[derive(Default)]
pub(crate) struct Memory {
    /// The rooms that all of this is about.
    rooms: Vec<Source>,
    /// The last programs scored. Holding them keeps their addresses from being used again.
    last: Vec<(Arc<Program>, Known)>,
    places: HashMap<usize, usize>,
    /// The last code walked with each hash. Which thread gets there first changes no result.
    walked: Vec<Shelf>,
    hasher: FixedState,
}

type Shelf = Mutex<Option<(Code, Arc<Record>)>>;

#[derive(Clone)]
struct Known {
    record: Arc<Record>,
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
            let walked =
                (0..=CODES_PER_PROGRAM * programs.len()).map(|_| Shelf::default()).collect();
            *self = Self { rooms, walked, ..Self::default() };
        }
        let setups: Vec<_> = cases.iter().map(|&case| world.setup(case)).collect();
        let score = |&program: &&Arc<Program>| {
            let known =
                self.inherited(program).unwrap_or_else(|| self.by_code(language, program, &setups));
            (program.clone(), known)
        };
        let scored: Vec<_> = programs.par_iter().with_max_len(32).map(score).collect();

        self.places.clear();
        self.places.extend(
            programs
                .iter()
                .enumerate()
                .map(|(place, program)| (Arc::as_ptr(program).addr(), place)),
        );
        std::mem::replace(&mut self.last, scored).into_par_iter().with_min_len(128).for_each(drop);
        let values = self.last.iter().flat_map(|(_, known)| &known.record.costs).copied();
        Costs { cases: cases.len(), values: values.collect() }
    }

    fn inherited(&self, program: &Arc<Program>) -> Option<Known> {
        let known = |program: &Arc<Program>| {
            Some(&self.last[*self.places.get(&Arc::as_ptr(program).addr())?].1)
        };
        if let Some(known) = known(program) {
            return Some(known.clone());
        }
        // Only old lines are thinned, so a program that is new here still has its parent as its ancestor.
        let (at, parent) = (program.origin?.at, program.ancestor()?);
        let theirs = known(&parent)
            .filter(|known| known.unreached.iter().any(|nodes| nodes.contains(&(at as u16))))?;
        let (ours, before) = (program.tree.at(at), parent.tree.at(at));
        let moved = |node: u16| match usize::from(node) > at {
            true => (usize::from(node) + ours.size() - before.size()) as u16,
            false => node,
        };
        let unreached =
            theirs.unreached.iter().map(|nodes| moved(nodes.start)..moved(nodes.end)).collect();
        Some(Known { record: theirs.record.clone(), unreached })
    }

    fn by_code(
        &self,
        language: &Language,
        program: &Program,
        setups: &[(Arc<Survey>, WalkLimit)],
    ) -> Known {
        let (code, gates) = Code::lower_with_gates(language, &program.tree);
        let shelf = &self.walked[self.hasher.hash_one(&code) as usize % self.walked.len()];
        let open = || shelf.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            open().as_ref().filter(|(known, _)| *known == code).map(|(_, record)| record.clone());
        let record = known.unwrap_or_else(|| {
            let record = Arc::new(Record::of(&code, setups));
            *open() = Some((code, record.clone()));
            record
        });
        Known { unreached: gates.unreached(&record.taken), record }
    }
}
