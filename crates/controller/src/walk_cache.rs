//! Walking many programs through the same rooms.

use std::{
    hash::BuildHasher,
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use foldhash::fast::FixedState;
use thigmo_sexpr::Tree;
use thigmo_world::room::Survey;

use crate::{Code, Language, WalkLimit, Walked, reach::Taken, walk::walk_recording};

/// Walks programs through a fixed list of rooms, and tells which of their parts never ran. Code that
/// it has walked lately is not walked again. Threads can share it; their order changes no result.
///
/// ```
/// use thigmo_controller::{Language, WalkCache, WalkLimit};
/// use thigmo_world::room::Survey;
///
/// let (language, room) = (Language::room(), Survey::new("...\n...\n.S.".parse()?));
/// let cache = WalkCache::new(vec![(room.into(), WalkLimit::exact(400))], 100);
///
/// let tree = language.set().parse("(IFLTE S3 1000 (MF) (PROGN2 (TL) (TL)))")?;
/// let (walks, unreached) = cache.walk(&language, &tree);
/// assert_eq!(walks[0].tiles, 2);
/// assert_eq!(unreached, [4..7]); // nothing is 1,000 away, so it never turns
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct WalkCache {
    rooms: Vec<(Arc<Survey>, WalkLimit)>,
    /// The last code walked with each hash.
    slots: Vec<Mutex<Option<Entry>>>,
}

#[derive(Debug)]
struct Entry {
    code: Code,
    walks: Arc<[Walked]>,
    taken: Taken,
}

impl WalkCache {
    /// A cache for about `capacity` codes.
    pub fn new(rooms: Vec<(Arc<Survey>, WalkLimit)>, capacity: usize) -> Self {
        Self { rooms, slots: (0..=capacity).map(|_| Mutex::default()).collect() }
    }

    /// Its rooms, and when a walk in each ends.
    pub fn rooms(&self) -> &[(Arc<Survey>, WalkLimit)] {
        &self.rooms
    }

    /// The walk of `tree` in each room, and the node numbers of subtrees that ran in none of them.
    /// Anything could stand in those places, and the walks would be the same.
    pub fn walk(&self, language: &Language, tree: &Tree) -> (Arc<[Walked]>, Vec<Range<u16>>) {
        let (code, gates) = Code::lower_with_gates(language, tree);
        let slot = &self.slots[FixedState::default().hash_one(&code) as usize % self.slots.len()];
        let open = || slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = open().as_ref().filter(|entry| entry.code == code) {
            return (entry.walks.clone(), gates.unreached(&entry.taken));
        }
        let mut taken = Taken(vec![[false; 2]; code.tests.len()]);
        let rooms = self.rooms.iter();
        let walks: Arc<[_]> = rooms
            .map(|(survey, limit)| walk_recording(&code, survey, *limit, &mut taken))
            .collect();
        let result = (walks.clone(), gates.unreached(&taken));
        *open() = Some(Entry { code, walks, taken });
        result
    }
}
