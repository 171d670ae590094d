//! An experiment's own maps: reading them, and keeping them inside its settings.

mod cached;
mod entry;
mod fault;
mod folder;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use thigmo_world::formats::{self, Drawing, MapError};
use thigmo_world::{Map, Placed, Placement, Span, room::Room};

pub use cached::CachedPlacement;
pub use entry::MapEntry;
pub(crate) use entry::check;
pub use fault::MapFault;

use crate::{
    builtin,
    error::{BadSetting, Error, Result},
    files,
};

/// Reads a map file of any format, or a built-in room.
pub fn read_drawing(path: &Path) -> Result<Drawing> {
    drawing(&bytes(path)?, path).map_err(|error| Error::in_map(path, error))
}

/// `asked`, where a name that is no file may stand for one of the experiment's `own` maps.
pub(crate) fn in_place_of(asked: &[MapEntry], own: &[MapEntry]) -> Vec<MapEntry> {
    let known = |entry: &MapEntry| {
        let file = entry.file.as_ref().filter(|file| !Path::new(file).exists())?;
        own.iter().find(|own| own.name.as_ref().or(own.file.as_ref()) == Some(file))
    };
    asked.iter().map(|entry| known(entry).unwrap_or(entry).clone()).collect()
}

/// Reads the point robot's rooms, and leaves `entries` holding their text.
pub(crate) fn read_rooms(entries: &mut Vec<MapEntry>) -> Result<Vec<Room>> {
    let mut skipped = Vec::new();
    let rooms = read_each(entries, &mut skipped, |entry, path| {
        if entry.placement(&Placement::new(0.0)) != Placement::new(0.0) {
            return Err(Error::in_map(path, MapFault::PlacedRoom));
        }
        let bytes = entry.text.take().map_or_else(|| bytes(path), |text| Ok(text.into()))?;
        let room = formats::read_room(&bytes).map_err(|error| Error::in_map(path, error))?;
        entry.text = Some(room.to_string());
        Ok(room)
    });
    skipped.iter().for_each(|note| tracing::warn!("{note}"));
    rooms
}

/// Reads a disc robot's maps, and leaves `entries` holding all that is needed to have them again.
/// `notes` gets the warnings, then each start and goal, and last what was assumed.
pub(crate) fn read_maps(
    entries: &mut Vec<MapEntry>,
    robot: &Placement,
    built_in: impl Fn(&str) -> Option<Map> + Sync,
    notes: &mut Vec<String>,
) -> Result<Vec<Placed>> {
    let read = read_each(entries, notes, |entry, path| {
        if let Some(placed) = cached::restore(entry, robot).map_err(|it| Error::in_map(path, it))? {
            return Ok((placed, Vec::new()));
        }
        let generated = || built_in(path.to_str().filter(|_| !path.exists())?);
        if let Some(map) = entry.text.is_none().then(generated).flatten() {
            cached::write_text(entry, &map);
        }
        let bytes = entry.text.take().map_or_else(|| bytes(path), |text| Ok(text.into()))?;
        let drawing = drawing(&bytes, path).map_err(|error| Error::in_map(path, error))?;
        let placed = drawing.place_with(&entry.placement(robot));
        let placed = placed.map_err(|error| Error::in_map(path, error))?;
        cached::store(entry, &placed, robot);
        Ok((placed, drawing.warnings))
    })?;
    let (mut marks, mut assumed) = (Vec::new(), Vec::new());
    for ((placed, warnings), entry) in read.iter().zip(entries.iter()) {
        let named =
            |note: &dyn Display| format!("{}: {note}", entry.name.as_deref().unwrap_or_default());
        notes.extend(placed.island().map(|island| named(&format_args!("warning: {island}"))));
        notes.extend(warnings.iter().map(|warning| named(warning)));
        marks.push(named(&start_and_goal(&placed.map)));
        assumed.extend(placed.notes.iter().map(|note| named(note)));
    }
    notes.extend(marks.into_iter().chain(assumed));
    Ok(read.into_iter().map(|(placed, _)| placed).collect())
}

fn start_and_goal(&Map { start, goal, origin, .. }: &Map) -> String {
    let goal = goal.map(|goal| format!(", and the goal is from {} mm", Span::of(goal, origin)));
    let (at, heading) = (origin + start.at, (10.0 * start.heading).round() / 10.0);
    format!("the start is {at} mm with heading {heading} degrees{}", goal.unwrap_or_default())
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let built_in = path.to_str().and_then(|name| builtin::ROOMS.find(name));
    built_in.map_or_else(|| files::read(path), |text| Ok(text.into()))
}

fn drawing(bytes: &[u8], path: &Path) -> Result<Drawing, MapError> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    formats::read(bytes, &|image| files::read(&folder.join(image)).map_err(|e| e.to_string()))
}

/// Opens the folders among `entries`, names each entry, and reads it. The first fault is the error.
fn read_each<T: Send>(
    entries: &mut Vec<MapEntry>,
    skipped: &mut Vec<String>,
    read: impl Fn(&mut MapEntry, &Path) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    for entry in std::mem::take(entries) {
        entries.extend(folder::open(entry, skipped)?);
    }
    let results = entries.par_iter_mut().map(|entry| {
        if entry.file.is_some() && entry.text.is_some() {
            return Err(BadSetting::new("maps", "give a map a `file` or a `text`, not both").into());
        }
        let path = PathBuf::from(entry.file.take().or(entry.name.clone()).unwrap_or("map".into()));
        entry.name.get_or_insert(path.file_name().unwrap_or_default().to_string_lossy().into());
        read(entry, &path)
    });
    results.collect::<Vec<_>>().into_iter().collect()
}
