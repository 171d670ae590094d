//! Settings laid over one another, each remembering its file so that a fault can be traced to it.

mod trace;
mod typed;
mod warnings;

use std::path::Path;

use toml::{Table, Value};

use crate::{
    builtin::{self, Catalog},
    error::{Error, NotFound, Origin, RequestFault, Result, SettingFault},
    files,
    merge::{is_one_value, is_within, leaves, merge, value_at},
    settings::Settings,
};

pub(crate) use trace::span_of;
pub(crate) use warnings::ChangeReview;

/// The merged settings, and the layers that they came from, the last on top.
#[derive(Default)]
pub(crate) struct Layers {
    pub table: Table,
    layers: Vec<Layer>,
    /// How many layers lie under the one that last gave a whole robot.
    under_robot: usize,
}

enum Layer {
    /// A preset or an experiment file.
    Experiment {
        name: String,
        text: String,
        /// If a user wrote it: the merged settings as it left them.
        merged: Option<Table>,
    },
    /// A robot's file, whose keys all stand under `robot`.
    Robot { name: String, text: String },
    /// One `KEY=VALUE`.
    Change {
        written: String,
        /// With each item of a list named by its place.
        key: String,
        /// The keys that it gives a value to.
        leaves: Vec<String>,
    },
}

const MAX_EXTENDS: usize = 16;
/// `false` takes these away from a lower layer, which TOML has no other word for.
const OPTIONAL: &[(&str, &str)] = &[
    ("training", "schedule"),
    ("training", "patience"),
    ("fitness", "give_up"),
    ("training", "margin"),
    ("evolution", "final_choice"),
    ("evolution", "target_cost"),
    ("evolution", "soft_limit"),
    ("evolution", "stall"),
    ("evolution", "migration"),
    ("conditions", "turn"),
    ("fitness", "limit"),
    ("fitness", "tile_size"),
    ("fitness", "base_reward"),
    ("fitness", "goal_reward"),
    ("evolution", "refinement"),
    ("evolution.refinement", "pruning"),
    ("evolution.refinement", "tuning"),
    ("training.variation", "echo_limit"),
    ("training.variation", "flawless_sensor"),
    ("verification.variation", "echo_limit"),
    ("verification.variation", "flawless_sensor"),
];

impl Layers {
    /// Lays on the preset or file `name`, over whatever it extends. Paths start from `folder`.
    pub fn add_experiment(&mut self, name: &str, folder: &Path, depth: usize) -> Result<()> {
        let (shown, text) = find(name, folder, &builtin::PRESETS)?;
        let mut table = parse(&shown, &text)?;
        let is_hand_written = builtin::PRESETS.find(name).is_none() && !is_stored(&table);
        let folder = Path::new(&shown).parent().unwrap_or(folder).to_owned();
        let in_file = || Origin::File(shown.as_str().into());
        name_after(name, &mut table);
        match table.remove("extends") {
            Some(Value::String(base)) if depth < MAX_EXTENDS => {
                self.add_experiment(&base, &folder, depth + 1)
                    .map_err(|error| named_by(in_file(), "extends", error))?;
            }
            Some(_) => {
                let cause = "`extends` must name a preset or a file that doesn't lead back here";
                return Err(Error::in_file(Path::new(&shown), cause));
            }
            None => {}
        }
        match table.get_mut("robot") {
            Some(Value::Table(robot)) if is_one_value("robot", |key| robot.contains_key(key)) => {
                name_after(name, robot);
                self.drop_robot();
            }
            Some(Value::String(_)) => self.drop_robot(),
            _ => {}
        }
        merge(&mut self.table, table, "");
        let place = self.layers.len();
        self.read_in(&folder).map_err(|error| named_by(in_file(), "robot", error))?;
        let merged = is_hand_written.then(|| self.table.clone());
        self.layers.insert(place, Layer::Experiment { name: shown, text, merged });
        Ok(())
    }

    /// Puts the built-in robot or the robot file `name` in place of the robot so far.
    pub fn add_robot(&mut self, name: &str) -> Result<()> {
        self.drop_robot();
        self.table.insert("robot".into(), name.into());
        self.read_in(Path::new(""))
    }

    /// Lays on one `KEY=VALUE`. A value that isn't TOML is a string, so names need no quotes.
    pub fn set(&mut self, written: &str) -> Result<()> {
        let wrong =
            |fault| Error::Setting { origin: Origin::Set(written.into()), key: "".into(), fault };
        let (key, text) =
            written.split_once('=').ok_or_else(|| wrong(SettingFault::Malformed("KEY=VALUE")))?;
        let (key, text) = (key.trim(), text.trim());
        let mut value = text.parse().unwrap_or(Value::from(text));
        if key == "robot" {
            self.drop_robot();
            if !value.is_table() && !value.is_str() {
                value = text.into();
            }
        }
        let (key, place) = self.place(key).ok_or_else(|| wrong(SettingFault::NoSuchSetting))?;
        let leaves = leaves(&key, &value);
        *place = value;
        self.layers.push(Layer::Change { written: written.into(), key, leaves });
        self.read_in(Path::new(""))
    }

    /// The settings, if every key is known and every value has the right type.
    pub fn settings(&mut self) -> Result<Settings> {
        loop {
            let (key, fault) = match settings_of(self.table.clone()) {
                Ok(settings) => return Ok(settings),
                Err(faulty) => faulty,
            };
            // In `name=2024`, what looked like a number was meant as text.
            let text = self.as_written(&key).filter(|_| matches!(fault, SettingFault::NotText(_)));
            match text.zip(self.place(&key)) {
                Some((text, (_, place))) if !place.is_str() => *place = text.into(),
                _ => return Err(Error::Setting { origin: self.origin(&key), key, fault }),
            }
        }
    }

    /// The value of `key` as the last change to it spelt it.
    fn as_written(&self, key: &str) -> Option<String> {
        self.layers.iter().rev().find_map(|layer| match layer {
            Layer::Change { written, key: set, .. } if is_within(key, set) => {
                let line = format!("value = {}", written.split_once('=')?.1);
                let (_, span) = span_of(&line, &key.replacen(set, "value", 1))?;
                Some(line[span].into())
            }
            _ => None,
        })
    }

    /// The value at `key`, made if it is missing, and that key with list items named by place.
    fn place(&mut self, key: &str) -> Option<(String, &mut Value)> {
        fn entry<'a>(table: &'a mut Table, part: &str) -> &'a mut Value {
            table.entry(part).or_insert(Table::new().into())
        }
        let mut parts = key.split('.');
        let mut path = vec![parts.next()?.to_owned()];
        let place =
            parts.try_fold(entry(&mut self.table, &path[0]), |place, part| match place {
                Value::Table(table) => {
                    path.push(part.to_owned());
                    Some(entry(table, part))
                }
                Value::Array(items) => {
                    let is_named =
                        |item: &Value| item.get("name").and_then(Value::as_str) == Some(part);
                    let index = part.parse().ok().or_else(|| items.iter().position(is_named))?;
                    path.push(index.to_string());
                    items.get_mut(index)
                }
                _ => None,
            })?;
        Some((path.join("."), place))
    }

    /// Call it before a new robot is laid on: the old one's file is then to blame for nothing.
    fn drop_robot(&mut self) {
        self.layers.retain(|layer| !matches!(layer, Layer::Robot { .. }));
        self.under_robot = self.layers.len();
    }

    /// Reads in a robot that is only named, and makes each map an entry with its whole path.
    fn read_in(&mut self, folder: &Path) -> Result<()> {
        if let Some(name) =
            self.table.get("robot").and_then(Value::as_str).filter(|name| !is_point(name))
        {
            let (name, text) = find(name, folder, &builtin::ROBOTS)?;
            let mut robot = parse(&name, &text)?;
            name_after(&name, &mut robot);
            self.table.insert("robot".into(), robot.into());
            self.layers.push(Layer::Robot { name, text });
        }
        let lists = self.table.iter_mut().filter_map(|(key, value)| match key.as_str() {
            "maps" => value.as_array_mut(),
            "verification" => value.get_mut("maps")?.as_array_mut(),
            _ => None,
        });
        for map in lists.flatten() {
            if map.is_str() {
                *map = Table::from_iter([("file".into(), map.clone())]).into();
            }
            if let Some(Value::String(file)) = map.get_mut("file")
                && builtin::ROOMS.find(file).is_none()
                && folder.join(&file).exists()
            {
                *file = folder.join(&file).to_string_lossy().into();
            }
        }
        Ok(())
    }
}

fn settings_of(mut table: Table) -> Result<Settings, (String, SettingFault)> {
    for (section, key) in OPTIONAL {
        let mut parts = section.split('.');
        let inner = parts.try_fold(&mut table, |outer, part| outer.get_mut(part)?.as_table_mut());
        if let Some(section) = inner {
            section.retain(|name, value| name != *key || value.as_bool() != Some(false));
        }
    }
    let names_robot = table.contains_key("robot") || value_at(&table, "custom.task").is_some();
    table.retain(|key, value| key != "robot" || !value.as_str().is_some_and(is_point));
    let settings = typed::read(table)?;
    let cause = "no robot is named: add `robot = \"eyebot\"`, or start from a preset with \
                 `extends = \"corridor\"`";
    names_robot.then_some(settings).ok_or(("robot".into(), SettingFault::Invalid(cause.into())))
}

/// Whether a run or a study wrote this experiment. Those spell out even what nobody would write.
pub(crate) fn is_stored(file: &Table) -> bool {
    let spelt_out = ["seed", "evolution.extra_generations", "fitness.finish_pass"];
    !file.contains_key("extends") && spelt_out.iter().all(|key| value_at(file, key).is_some())
}

/// In any letter case, as with the built-in robots.
fn is_point(robot: &str) -> bool {
    robot.eq_ignore_ascii_case(builtin::POINT)
}

fn name_after(file: &str, table: &mut Table) {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    table.entry("name").or_insert(stem.as_ref().into());
}

/// The name to show and the text of a built-in file, or else of the file of that name.
fn find(name: &str, folder: &Path, among: &'static Catalog) -> Result<(String, String)> {
    let path = folder.join(name);
    match among.find(name) {
        Some(text) => Ok((name.into(), text.into())),
        None if path.exists() => Ok((path.to_string_lossy().into(), files::read_text(&path)?)),
        None => Err(RequestFault::NotFound(NotFound { name: name.into(), among }).into()),
    }
}

/// A name that a file got wrong is that file's fault, not the request's.
fn named_by(origin: Origin, key: &str, error: Error) -> Error {
    match error {
        Error::Request(RequestFault::NotFound(name)) => {
            Error::Setting { origin, key: key.into(), fault: SettingFault::NotFound(name) }
        }
        error => error,
    }
}

pub(crate) fn parse(name: &str, text: &str) -> Result<Table> {
    files::check_toml_size(text).map_err(|cause| Error::in_file(Path::new(name), cause))?;
    text.parse().map_err(|error: toml::de::Error| {
        let span = error.span().unwrap_or(0..0);
        let cause = format!("{}{}", error.message(), lookalike(text, span.start));
        Error::at(name, text, span, &cause)
    })
}

/// Names a space, quote or minus from a word processor at the fault, which a reader can't see.
fn lookalike(text: &str, fault: usize) -> String {
    let word = text.get(fault..).unwrap_or_default().chars();
    let mut word = word.take_while(|letter| !letter.is_ascii_whitespace());
    let odd = word.find(|letter| !letter.is_ascii() && !letter.is_alphanumeric());
    let name = |odd| format!("; `{odd}` is U+{:04X}, so type it again in ASCII", odd as u32);
    odd.map(name).unwrap_or_default()
}
