//! Why an experiment can't use a map.

use std::path::Path;

use thigmo_world::{PlacementError, formats::MapError};

use crate::Error;

/// Why an experiment can't use a map file or a folder of them.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapFault {
    /// The file is no map.
    #[error(transparent)]
    Read(#[from] MapError),
    /// The map doesn't suit the robot, the start or the goal.
    #[error(transparent)]
    Place(#[from] PlacementError),
    /// A folder has none.
    #[error("the folder has no map files")]
    EmptyFolder,
    /// An entry has keys that only a disc robot's map takes.
    #[error(
        "the point robot takes its start from the room file, and has no goal, cell size or wall \
         thickness"
    )]
    PlacedRoom,
}

impl Error {
    /// An [`Error::File`] whose cause is a [`MapFault`].
    pub fn in_map(path: &Path, fault: impl Into<MapFault>) -> Self {
        Self::in_file(path, fault.into())
    }
}
