//! Settings laid over one another, each remembering its file so that a fault can be traced to it.

use std::path::Path;

use toml::{Table, Value, de::DeTable, de::DeValue};

use crate::{Error, Result, error::BadSetting, files, settings::Settings, shipped};

/// The merged settings, and the texts that they came from, the last on top.
#[derive(Default)]
pub(crate) struct Layers {
    pub table: Table,
    sources: Vec<Source>,
}

enum Source {
    /// A file whose keys all stand under `prefix`.
    File { name: String, text: String, prefix: &'static str },
    /// A `--set KEY=VALUE`.
    Flag { key: String, whole: String },
}

const ROBOT: &str = "robot.";
const MAX_EXTENDS: usize = 16;
/// The robot that has no file.
pub(crate) const POINT: &str = "point";

impl Layers {
    /// Lays on the preset or file `name`, over whatever it extends. Paths start from `folder`.
    pub fn add_experiment(&mut self, name: &str, folder: &Path, depth: usize) -> Result<()> {
        let (shown, text) = find(name, folder, shipped::PRESETS, "preset")?;
        let mut table = parse(&shown, &text)?;
        let folder = Path::new(&shown).parent().unwrap_or(folder).to_owned();
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        table.entry("name").or_insert(stem.as_ref().into());
        match table.remove("extends") {
            Some(Value::String(base)) if depth < MAX_EXTENDS => {
                self.add_experiment(&base, &folder, depth + 1)
                    .map_err(|error| within(&shown, "extends", error))?;
            }
            Some(_) => {
                let cause = "`extends` must name a preset or a file that doesn't lead back here";
                return Err(Error::in_file(Path::new(&shown), cause));
            }
            None => {}
        }
        self.sources.push(Source::File { name: shown.clone(), text, prefix: "" });
        merge(&mut self.table, table);
        self.read_in(&folder).map_err(|error| within(&shown, "robot", error))
    }

    /// Lays on one `KEY=VALUE`. A value that isn't TOML is a string, so names need no quotes.
    pub fn set(&mut self, assignment: &str) -> Result<()> {
        let wrong = |cause: &str| Error::Call(format!("--set {assignment}: {cause}"));
        let (key, value) =
            assignment.split_once('=').ok_or_else(|| wrong("write it as KEY=VALUE"))?;
        let (key, value) = (key.trim(), value.trim());
        let mut root = Value::Table(std::mem::take(&mut self.table));
        let mut path = Vec::new();
        let place = key.split('.').try_fold(&mut root, |place, part| match place {
            Value::Table(table) => {
                path.push(part.to_owned());
                Some(table.entry(part).or_insert(Table::new().into()))
            }
            Value::Array(items) => {
                let is_named =
                    |item: &Value| item.get("name").and_then(Value::as_str) == Some(part);
                let index = part.parse().ok().or_else(|| items.iter().position(is_named))?;
                path.push(index.to_string());
                items.get_mut(index)
            }
            _ => None,
        });
        *place.ok_or_else(|| wrong("there is no such setting"))? =
            value.parse().unwrap_or(value.into());
        let Value::Table(table) = root else { unreachable!("a key has at least one part") };
        self.table = table;
        self.sources.push(Source::Flag { key: path.join("."), whole: assignment.into() });
        self.read_in(Path::new(""))
    }

    /// Reads in a robot that is only named, and makes each map an entry with its whole path.
    pub fn read_in(&mut self, folder: &Path) -> Result<()> {
        if let Some(name) =
            self.table.get("robot").and_then(Value::as_str).filter(|name| !is_point(name))
        {
            let (name, text) = find(name, folder, shipped::ROBOTS, "built-in robot")?;
            let mut robot = parse(&name, &text)?;
            let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
            robot.entry("name").or_insert(stem.as_ref().into());
            self.table.insert("robot".into(), robot.into());
            // The robot that this one replaces is to blame for nothing.
            self.sources.retain(|source| !matches!(source, Source::File { prefix: ROBOT, .. }));
            self.sources.push(Source::File { name, text, prefix: ROBOT });
        }
        for map in self.table.get_mut("maps").and_then(Value::as_array_mut).into_iter().flatten() {
            if map.is_str() {
                *map = Table::from_iter([("file".into(), map.clone())]).into();
            }
            if let Some(Value::String(file)) = map.get_mut("file")
                && shipped::find(shipped::ROOMS, file).is_none()
                && folder.join(&file).exists()
            {
                *file = folder.join(&file).to_string_lossy().into();
            }
        }
        Ok(())
    }

    /// The settings, if every key is known and every value has the right type.
    pub fn settings(&self) -> Result<Settings, BadSetting> {
        let mut table = self.table.clone();
        // `false` takes away an optional setting of a lower layer, which TOML has no other word for.
        for (section, key) in [
            ("training", "schedule"),
            ("training", "patience"),
            ("evolution", "final_choice"),
            ("evolution", "target_cost"),
            ("evolution", "soft_limit"),
            ("conditions", "turn"),
            ("fitness", "limit"),
            ("fitness", "tile_size"),
            ("training", "margin"),
        ] {
            if let Some(Value::Table(section)) = table.get_mut(section) {
                section.retain(|name, value| name != key || value.as_bool() != Some(false));
            }
        }
        match table.get("robot") {
            Some(robot) if robot.as_str().is_some_and(is_point) => _ = table.remove("robot"),
            Some(_) => {}
            None => {
                let cause = "no robot is named: add `robot = \"eyebot\"`, or start from a preset \
                             with `extends = \"corridor\"`";
                serde_path_to_error::deserialize::<_, Settings>(table).map_err(explain)?;
                return Err(BadSetting::new("robot", cause));
            }
        }
        serde_path_to_error::deserialize(table).map_err(explain)
    }

    /// Points at the topmost source that has the faulty key, or as much of it as any has.
    pub fn blame(&self, BadSetting { key, cause }: BadSetting) -> Error {
        let cause = if key.is_empty() { cause } else { format!("{key}: {cause}") };
        let mut shorter =
            std::iter::successors(Some(key.as_str()), |key| Some(key.rsplit_once('.')?.0));
        let blamed = shorter.find_map(|key| {
            self.sources.iter().rev().find_map(|source| match source {
                Source::Flag { key: set, whole } => {
                    let under = |a: &str, b: &str| format!("{a}.").starts_with(&format!("{b}."));
                    (under(set, key) || under(key, set))
                        .then(|| Error::Call(format!("--set {whole}: {cause}")))
                }
                Source::File { name, prefix: ROBOT, .. } if key == "robot" => {
                    Some(Error::in_file(Path::new(name), &cause))
                }
                Source::File { name, text, prefix } => {
                    Some(Error::at(name, text, span_of(text, key.strip_prefix(prefix)?)?, &cause))
                }
            })
        });
        blamed.unwrap_or_else(|| {
            let experiment = self.sources.iter().rev().find_map(|source| match source {
                Source::File { name, prefix, .. }
                    if prefix.is_empty() != key.starts_with("robot") =>
                {
                    Some(name)
                }
                _ => None,
            });
            Error::Failure(experiment.map_or(cause.clone(), |name| format!("{name}: {cause}")))
        })
    }
}

/// In any letter case, as with the built-in robots.
fn is_point(robot: &str) -> bool {
    robot.eq_ignore_ascii_case(POINT)
}

/// The name to show and the text of a file, or else of the built-in one of that name.
fn find(name: &str, folder: &Path, shelf: shipped::Shelf, kind: &str) -> Result<(String, String)> {
    let path = folder.join(name);
    match shipped::find(shelf, name) {
        Some(text) => Ok((name.into(), text.into())),
        None if path.exists() => Ok((path.to_string_lossy().into(), files::read_text(&path)?)),
        None => Err(Error::Call(shipped::unknown(shelf, kind, name))),
    }
}

/// A name that a file got wrong is that file's fault, not the call's.
fn within(file: &str, key: &str, error: Error) -> Error {
    match error {
        Error::Call(cause) => Error::Failure(format!("{file}: {key}: {cause}")),
        failure => failure,
    }
}

fn parse(name: &str, text: &str) -> Result<Table> {
    files::check_toml_size(text).map_err(|cause| Error::in_file(Path::new(name), cause))?;
    text.parse().map_err(|error: toml::de::Error| {
        Error::at(name, text, error.span().unwrap_or(0..0), error.message())
    })
}

fn merge(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(table)), Value::Table(changes)) => merge(table, changes),
            (_, change) => _ = base.insert(key, change),
        }
    }
}

fn span_of(text: &str, key: &str) -> Option<std::ops::Range<usize>> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut span) = (&root, 0..0);
    for part in key.split('.') {
        (value, span) = match value {
            DeValue::Table(table) => {
                table.get_key_value(part).map(|(key, value)| (value.get_ref(), key.span()))?
            }
            DeValue::Array(items) => {
                items.get(part.parse::<usize>().ok()?).map(|item| (item.get_ref(), item.span()))?
            }
            _ => return None,
        };
    }
    Some(span)
}

/// Serde's message, with the nearest name where one is misspelt.
fn explain(error: serde_path_to_error::Error<toml::de::Error>) -> BadSetting {
    let key = error.path().to_string().replace('[', ".").replace(']', "");
    let message =
        error.inner().message().trim_end().replace("field", "key").replace("variant", "value");
    let mut quoted = message.split('`').skip(1).step_by(2);
    let typed = quoted.next().filter(|_| message.starts_with("unknown"));
    let cause = match typed.and_then(|typed| Some((typed, thigmo_sexpr::nearest(typed, quoted)?))) {
        Some((typed, near)) => format!(
            "{} `{typed}`; did you mean `{near}`?",
            message.split(" `").next().unwrap_or_default()
        ),
        None => message.clone(),
    };
    BadSetting::new(key.trim_matches('.'), cause)
}
