//! An experiment's own maps: reading them, and keeping them inside its settings.

use std::path::{Path, PathBuf};

use thigmo_world::{Map, Robot, Walls, formats, room::Room};

use crate::{Error, Result, files, settings::MapEntry, shipped};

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
    let built_in = |name: &str| shipped::find(shipped::ROOMS, name).map(String::from);
    read_each(entries, built_in, |entry, text| {
        let room: Room = text.parse()?;
        entry.text = Some(room.to_string());
        Ok(room)
    })
}

/// Reads a disc robot's maps, and leaves `entries` holding their text. `notes` gets what was assumed.
pub(crate) fn read_maps(
    entries: &mut Vec<MapEntry>,
    robot: &Robot,
    built_in: impl Fn(&str) -> Option<Map>,
    notes: &mut Vec<String>,
) -> Result<Vec<Map>> {
    read_each(
        entries,
        |name| built_in(name).as_ref().map(to_text),
        |entry, text| {
            let placed = formats::read_maz(text)?.place(robot.diameter)?;
            if entry.text.is_none() {
                let name = entry.name.as_deref().unwrap_or_default();
                notes.extend(placed.notes.iter().map(|note| format!("{name}: {note}")));
            }
            entry.text = Some(to_text(&placed.map));
            Ok(placed.map)
        },
    )
}

fn to_text(map: &Map) -> String {
    match &map.walls {
        Walls::Grid(grid) => formats::write_maz(grid, Some(map.start), map.goal),
        Walls::Lines(_) => unreachable!("only mazes are read"),
    }
}

fn read_each<T>(
    entries: &mut Vec<MapEntry>,
    built_in: impl Fn(&str) -> Option<String>,
    mut read: impl FnMut(&mut MapEntry, &str) -> Result<T, formats::MapError>,
) -> Result<Vec<T>> {
    let mut maps = Vec::new();
    for entry in std::mem::take(entries) {
        for mut entry in open_folder(entry)? {
            let path =
                PathBuf::from(entry.file.take().or(entry.name.clone()).unwrap_or("map".into()));
            entry.name.get_or_insert(path.file_name().unwrap_or_default().to_string_lossy().into());
            let shipped = || built_in(path.to_str().filter(|_| !path.exists())?);
            let text =
                entry.text.clone().or_else(shipped).map_or_else(|| files::read_text(&path), Ok)?;
            maps.push(read(&mut entry, &text).map_err(|error| Error::in_file(&path, error))?);
            entries.push(entry);
        }
    }
    Ok(maps)
}

/// One entry for each file of a folder, in the order of their names.
fn open_folder(entry: MapEntry) -> Result<Vec<MapEntry>> {
    let Some(folder) = entry.file.as_deref().map(Path::new).filter(|path| path.is_dir()) else {
        return Ok(vec![entry]);
    };
    let listing = folder.read_dir().and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(|error| Error::in_file(folder, error))?;
    paths.retain(|path| {
        path.is_file() && !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.')
    });
    paths.sort();
    if paths.is_empty() {
        return Err(Error::in_file(folder, "the folder has no map files"));
    }
    let file = |path: PathBuf| MapEntry {
        file: Some(path.to_string_lossy().into()),
        name: None,
        ..entry.clone()
    };
    Ok(paths.into_iter().map(file).collect())
}
