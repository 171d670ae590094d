//! The map files in a folder.

use std::path::Path;

use thigmo_world::formats::Format;
use walkdir::WalkDir;

use super::{MapEntry, MapFault};
use crate::{Error, Result, files};

/// A file with one of these endings is meant as a map, so it is an error if it is none.
const MAPS: [&str; 8] = ["maz", "maze", "wld", "map", "num", "yaml", "yml", "room"];
const IMAGES: [&str; 7] = ["pgm", "png", "bmp", "pnm", "ppm", "jpg", "jpeg"];
/// These may quote a map, or look like one, without being one.
const OTHERS: [&str; 8] = ["md", "html", "svg", "csv", "tsv", "toml", "scen", "sim"];

/// One entry for each map in and below a folder, in the order of their names. `skipped` gets a
/// note of the other files, but for hidden ones and the images beside a YAML file.
pub(super) fn open(entry: MapEntry, skipped: &mut Vec<String>) -> Result<Vec<MapEntry>> {
    let file = entry.file.as_deref().filter(|file| crate::builtin::ROOMS.find(file).is_none());
    let Some(folder) = file.map(Path::new).filter(|path| path.is_dir()) else {
        return Ok(vec![entry]);
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let is_shown = |file: &walkdir::DirEntry| !file.file_name().to_string_lossy().starts_with('.');
    let mut paths = Vec::new();
    for file in walk.into_iter().filter_entry(is_shown) {
        let file = file.map_err(|error| Error::in_file(folder, error))?;
        paths.extend(file.file_type().is_file().then(|| file.into_path()));
    }
    let name = |path: &Path| {
        let parts = path.strip_prefix(folder).unwrap_or(path).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    };
    let yamls = paths.iter().filter(|path| ends_in(path, &["yaml", "yml"]));
    let with_yaml: Vec<_> = yamls.filter_map(|path| path.parent()).collect();

    let (mut entries, mut others) = (Vec::new(), Vec::new());
    for path in &paths {
        if ends_in(path, &IMAGES) && with_yaml.iter().any(|folder| path.starts_with(folder)) {
            continue;
        }
        let is_readme = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
        let may_be_map = !is_readme && !ends_in(path, &OTHERS) && !ends_in(path, &IMAGES);
        if ends_in(path, &MAPS) || may_be_map && Format::of(&files::read(path)?).is_ok() {
            let file = Some(path.to_string_lossy().into());
            entries.push(MapEntry { file, name: Some(name(path)), ..entry.clone() });
        } else {
            others.push(name(path));
        }
    }
    if entries.is_empty() {
        return Err(Error::in_map(folder, MapFault::EmptyFolder));
    }
    if !others.is_empty() {
        skipped.push(format!(
            "{}: skipped what is no map: {}",
            folder.display(),
            others.join(", ")
        ));
    }
    Ok(entries)
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}
