//! The presets, robots and rooms that are built in.

use toml_edit::{DocumentMut, Item, TableLike};

macro_rules! embedded {
    ($folder:literal, $ending:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name, $ending)))),*]
    };
}

/// Files by name.
pub type Shelf = &'static [(&'static str, &'static str)];

/// The experiment files. The first is the default.
pub const PRESETS: Shelf = embedded!("presets", ".toml":
    "corridor", "corridor-90", "room", "rooms", "ron", "wyns-1", "wyns-2", "wyns-3", "wyns-4", "wyns-5", "wyns-6", "wyns-15deg");
/// The disc robots.
pub const ROBOTS: Shelf = thigmo_world::Robot::BUILTIN;
/// The point robot's rooms.
pub const ROOMS: Shelf = embedded!("environments/rooms", ".room": "ron");

/// The text of the file called `name`.
pub fn find(shelf: Shelf, name: &str) -> Option<&'static str> {
    shelf.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
}

/// Why `name` was not found, with the nearest that there is.
pub fn unknown(shelf: Shelf, kind: &str, name: &str) -> String {
    let names: Vec<_> = shelf.iter().map(|(name, _)| *name).collect();
    let hint =
        thigmo_sexpr::nearest(name, names.clone()).map(|near| format!(" Did you mean `{near}`?"));
    format!("`{name}` is no file and no {kind} ({}).{}", names.join(", "), hint.unwrap_or_default())
}

/// A preset as one commented file that extends nothing.
pub fn template(name: &str) -> Option<String> {
    let mut preset: DocumentMut = find(PRESETS, name)?.parse().ok()?;
    let title = preset.key("name")?.leaf_decor().clone();
    let Some(base) = preset.remove("extends") else { return Some(preset.to_string()) };
    let mut base: DocumentMut = template(base.as_str()?)?.parse().ok()?;
    overlay(base.as_table_mut(), preset.as_table());
    *base.key_mut("name")?.leaf_decor_mut() = title;
    Some(base.to_string())
}

fn overlay(base: &mut dyn TableLike, changes: &dyn TableLike) {
    for (key, change) in changes.iter() {
        match (base.get_mut(key), change) {
            (Some(Item::Table(table)), Item::Table(changes)) => overlay(table, changes),
            (Some(Item::Value(value)), Item::Value(change))
                if change.as_inline_table().is_none() =>
            {
                let comment = value.decor().clone();
                *value = change.clone();
                *value.decor_mut() = comment;
            }
            _ => _ = base.insert(key, change.clone()),
        }
    }
}
