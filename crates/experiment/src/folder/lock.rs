//! Keeping a second process out of a run's folder.

use std::{
    fs::{File, TryLockError},
    path::Path,
};

use crate::error::{Error, FolderFault, Result};

pub const LOCK: &str = ".lock";

/// The locked file, which the system lets go of however the process ends. `None` on a file system
/// that has no locks, as some of clusters don't.
pub fn lock(folder: &Path) -> Result<Option<File>> {
    let file = File::options().append(true).create(true).read(true).open(folder.join(LOCK));
    let file = file.map_err(|error| Error::in_file(folder, error))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Err(FolderFault::Busy.at(folder)),
        // Systems differ in how they say so: ENOSYS, ENOLCK, EOPNOTSUPP and more.
        Err(TryLockError::Error(_)) => Ok(None),
    }
}
