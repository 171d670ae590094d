//! The presets, robots and rooms that are built in.

use toml_edit::{DocumentMut, Item, TableLike};

use crate::merge::{dotted, is_one_value};

macro_rules! embedded {
    ($folder:literal, $ending:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name, $ending)))),*]
    };
}

/// Built-in files of one kind.
#[derive(PartialEq)]
pub struct Catalog {
    /// What to call one of them.
    pub kind: &'static str,
    files: &'static [(&'static str, &'static str)],
}

/// The experiment files.
pub static PRESETS: Catalog = Catalog {
    kind: "preset",
    files: embedded!("presets", ".toml": "corridor", "corridor-90", "room", "rooms", "ron",
        "smooth", "pd", "wyns-1", "wyns-2", "wyns-3", "wyns-4", "wyns-5", "wyns-6", "wyns-15deg"),
};
/// The disc robots.
pub static ROBOTS: Catalog =
    Catalog { kind: "built-in robot", files: thigmo_world::Robot::BUILTIN };
/// The point robot's rooms.
pub static ROOMS: Catalog =
    Catalog { kind: "built-in room", files: embedded!("environments/rooms", ".room": "ron") };
/// The preset for a robot that drives smoothly, where none is named.
pub const SMOOTH: &str = "smooth";
/// The robot that has no file.
pub const POINT: &str = "point";

impl Catalog {
    /// The names of its files.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.files.iter().map(|(name, _)| *name)
    }

    /// The name of the one to take where none is named.
    pub fn default_name(&self) -> &'static str {
        self.files[0].0
    }

    /// The text of the file called `name`, in any letter case.
    pub fn find(&self, name: &str) -> Option<&'static str> {
        self.files.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
    }
}

impl std::fmt::Debug for Catalog {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

/// A preset as one commented file that extends nothing.
pub fn template(name: &str) -> Option<String> {
    let mut preset: DocumentMut = PRESETS.find(name)?.parse().ok()?;
    let title = preset.key("name")?.leaf_decor().clone();
    let Some(base) = preset.remove("extends") else { return Some(preset.to_string()) };
    let mut base: DocumentMut = template(base.as_str()?)?.parse().ok()?;
    overlay(base.as_table_mut(), preset.as_table(), "");
    *base.key_mut("name")?.leaf_decor_mut() = title;
    Some(base.to_string())
}

/// Merges as settings are merged, but keeps the comments. `section` is the key of `base`.
fn overlay(base: &mut dyn TableLike, changes: &dyn TableLike, section: &str) {
    for (name, change) in changes.iter() {
        let key = dotted(section, name);
        let part = change.as_table_like().filter(|it| !is_one_value(&key, |k| it.contains_key(k)));
        let old = base.get_mut(name);
        match (old, part, change) {
            (Some(old), Some(part), _) if old.is_table_like() => {
                overlay(old.as_table_like_mut().expect("it is a table"), part, &key);
            }
            (Some(Item::Value(value)), _, Item::Value(change)) => {
                let comment = value.decor().clone();
                *value = change.clone();
                *value.decor_mut() = comment;
            }
            _ => _ = base.insert(name, change.clone()),
        }
    }
}
