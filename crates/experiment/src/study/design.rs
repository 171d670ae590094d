//! From what a user asked for to a study's plan.

use super::{Plan, VERSION, Variant, check_size};
use crate::{Error, Experiment, Request, Result};

/// A study as it is asked for.
#[derive(Clone, Debug, Default)]
pub struct Design {
    /// Presets, experiment files or run folders.
    pub experiments: Vec<String>,
    /// The changes to all of them. Its experiment and its seed play no part.
    pub changes: Request,
    /// `KEY=A,B`: settings, each with the values to try.
    pub vary: Vec<String>,
    /// The first seed. The others follow it.
    pub first_seed: u64,
    /// How many runs each variant has.
    pub seeds: u64,
}

impl Design {
    /// The plan, and the experiment file of each of its variants.
    pub(super) fn plan(&self, mut loaded: impl FnMut(&Experiment)) -> Result<(Plan, Vec<String>)> {
        let (keys, values) = self.varied()?;
        let seeds = self.first_seed..self.first_seed.saturating_add(self.seeds);
        let variants =
            values.iter().map(Vec::len).fold(self.experiments.len(), usize::saturating_mul);
        check_size(variants, &seeds).map_err(Error::Call)?;

        let mut plan = Plan { version: VERSION.into(), seeds, keys, variants: Vec::new() };
        let mut texts = Vec::new();
        for name in &self.experiments {
            for (place, values) in combinations(&values).into_iter().enumerate() {
                let experiment = self.load(name, &plan.keys, &values)?;
                if place == 0 {
                    loaded(&experiment);
                }
                let text = experiment.to_stored_toml()?;
                let experiment = experiment.settings().name.clone();
                let variant =
                    Variant { experiment, values, checksum: crc32fast::hash(text.as_bytes()) };
                let is_twin =
                    |v: &Variant| v.experiment == variant.experiment && v.values == variant.values;
                if plan.variants.iter().any(is_twin) {
                    let help = "each value must differ, and so must each experiment's `name`";
                    let label = plan.label(&variant);
                    return Err(Error::Call(format!("`{label}` is in the study twice; {help}")));
                }
                plan.variants.push(variant);
                texts.push(text);
            }
        }
        Ok((plan, texts))
    }

    /// The keys, and the values of each.
    fn varied(&self) -> Result<(Vec<String>, Vec<Vec<String>>)> {
        let mut assignments = self.vary.iter().chain(&self.changes.set);
        if assignments.any(|text| text.split('=').next().map(str::trim) == Some("seed")) {
            return Err(Error::Call("a study's seeds come from --seeds and --first-seed".into()));
        }
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for text in &self.vary {
            let wrong = |cause: &str| Error::Call(format!("--vary {text}: {cause}"));
            let (key, list) = text.split_once('=').ok_or_else(|| wrong("write it as KEY=A,B"))?;
            let (key, list) = (key.trim().to_owned(), split(list));
            if keys.contains(&key) {
                return Err(wrong("this key is varied twice; list all its values once"));
            }
            if key.split('.').next() == Some("maps") && !self.changes.maps.is_empty() {
                return Err(wrong("--map would take the place of every value"));
            }
            if list.iter().any(String::is_empty) {
                return Err(wrong("a value is empty"));
            }
            keys.push(key);
            values.push(list);
        }
        Ok((keys, values))
    }

    fn load(&self, name: &str, keys: &[String], values: &[String]) -> Result<Experiment> {
        let varied = Vec::from_iter(keys.iter().zip(values).map(|(key, v)| format!("{key}={v}")));
        // A setting inside a varied one, such as a field of a varied robot, must come after it.
        let is_inside =
            |set: &String| keys.iter().any(|key| set.trim_start().starts_with(&format!("{key}.")));
        let (after, before): (Vec<_>, Vec<_>) =
            self.changes.set.iter().cloned().partition(is_inside);
        let set = [before, varied.clone(), after].concat();
        let request =
            Request { experiment: name.into(), seed: Some(1), set, ..self.changes.clone() };
        request.load().map_err(|error| match error {
            Error::Call(text)
                if varied.iter().any(|v| text.starts_with(&format!("--set {v}:"))) =>
            {
                Error::Call(text.replacen("--set", "--vary", 1))
            }
            error => error,
        })
    }
}

/// Splits at the commas that are not inside a TOML array, table or string.
fn split(list: &str) -> Vec<String> {
    let (mut depth, mut quote, mut escaped) = (0, None, false);
    let mut values = vec![String::new()];
    for character in list.chars() {
        let value = values.last_mut().expect("there is always a value");
        // An apostrophe inside a bare word, as in a file's name, opens no string.
        let may_quote = depth > 0 || value.trim().is_empty();
        match (quote, character) {
            _ if escaped => escaped = false,
            (Some('"'), '\\') => escaped = true,
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (None, '"' | '\'') if may_quote => quote = Some(character),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            (None, ',') if depth == 0 => {
                values.push(String::new());
                continue;
            }
            _ => {}
        }
        value.push(character);
    }
    values.iter().map(|value| value.trim().into()).collect()
}

/// Every way to take one of each list, the last changing fastest.
fn combinations(lists: &[Vec<String>]) -> Vec<Vec<String>> {
    lists.iter().fold(vec![Vec::new()], |starts, list| {
        let longer = |start| list.iter().map(move |v| [start, std::slice::from_ref(v)].concat());
        starts.iter().map(Vec::as_slice).flat_map(longer).collect()
    })
}

#[test]
fn only_outer_commas_split_values() {
    let values = ["1", "[2, 6]", "{ a = [1, 2], b = '],' }", r#""x\",y""#, "ron's.toml", "z"];
    assert_eq!(split(&values.join(" , ")), values);
}
