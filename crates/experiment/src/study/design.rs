//! From what a user asked for to a study's plan.

use std::collections::BTreeSet;

use super::{CORRIDOR_SET, Plan, VERSION, Variant, check_size};
use crate::{
    effects::Purpose,
    error::{Error, Origin, RequestFault, Result, SettingFault},
    experiment::Experiment,
    layers::ChangeReview,
    merge::is_within,
    request::{Request, no_effect},
};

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
    /// A short name for each variant, or none at all.
    pub names: Vec<String>,
    /// See [`Plan::paired`].
    pub paired: bool,
}

impl Design {
    /// The plan, and the experiment file of each of its variants.
    pub(super) fn plan(&self, mut loaded: impl FnMut(&Experiment)) -> Result<(Plan, Vec<String>)> {
        let (keys, values) = self.varied()?;
        let seeds = self.first_seed..self.first_seed.saturating_add(self.seeds);
        let variants =
            values.iter().map(Vec::len).fold(self.experiments.len(), usize::saturating_mul);
        check_size(variants, &seeds)?;

        let (version, paired) = (VERSION.into(), self.paired);
        let mut plan = Plan { version, seeds, keys, paired, variants: Vec::new() };
        let mut texts = Vec::new();
        let mut reviews = Vec::new();
        for name in &self.experiments {
            let first = reviews.len();
            for (place, values) in combinations(&values).into_iter().enumerate() {
                let (experiment, changes) = self.load(name, &plan.keys, &values)?;
                experiment.check_for_mistakes()?;
                reviews.extend(changes);
                if place == 0 {
                    loaded(&experiment);
                }
                let text = experiment.to_stored_toml()?;
                let experiment = experiment.settings().name.clone();
                let checksum = crc32fast::hash(text.as_bytes());
                let variant = Variant { experiment, values, name: None, checksum };
                let is_twin =
                    |v: &Variant| v.experiment == variant.experiment && v.values == variant.values;
                if plan.variants.iter().any(is_twin) {
                    return Err(RequestFault::RepeatedVariant(plan.label(&variant)).into());
                }
                plan.variants.push(variant);
                texts.push(text);
            }
            // Equal variants would be compared, so a varied key must matter to each experiment.
            for (key, written) in plan.keys.iter().zip(&self.vary) {
                let of_key = reviews[first..].iter().filter(|it| key_of(&it.written) == key);
                require_effect(of_key, Origin::Vary(written.clone()))?;
            }
        }
        for written in &self.changes.set {
            let of_change = reviews.iter().filter(|it| it.written == *written);
            require_effect(of_change, Origin::Set(written.clone()))?;
        }
        self.check_pairing(&plan)?;
        self.name(&mut plan)?;
        Ok((plan, texts))
    }

    fn name(&self, plan: &mut Plan) -> Result<(), RequestFault> {
        let names = Vec::from_iter(self.names.iter().map(|name| name.trim()));
        let distinct = BTreeSet::from_iter(names.iter().filter(|name| !name.is_empty())).len();
        if !names.is_empty() && [names.len(), distinct] != [plan.variants.len(); 2] {
            let labels = plan.variants.iter().map(|variant| plan.settings(variant));
            return Err(RequestFault::VariantNames(labels.collect()));
        }
        plan.variants.iter_mut().zip(names).for_each(|(it, name)| it.name = Some(name.into()));
        Ok(())
    }

    /// Pairs are pointless unless some variant's maps then change with the seed.
    fn check_pairing(&self, plan: &Plan) -> Result<()> {
        if !self.paired {
            return Ok(());
        }
        let is_given =
            self.vary.iter().chain(&self.changes.set).any(|it| key_of(it) == CORRIDOR_SET);
        let mut drawn = self.clone();
        drawn.changes.set.push(format!("{CORRIDOR_SET}=1"));
        let names = self.experiments.iter();
        let names = names.flat_map(|name| vec![name; plan.variants.len() / self.experiments.len()]);
        for (name, variant) in names.zip(&plan.variants).filter(|_| !is_given) {
            let (experiment, reviews) = drawn.load(name, &plan.keys, &variant.values)?;
            let draws =
                |it: &ChangeReview| key_of(&it.written) == CORRIDOR_SET && it.no_effect.is_none();
            // Maps that are listed are stored with the variant, and so are the same for every seed.
            if experiment.settings().maps.is_empty() && reviews.iter().any(draws) {
                return Ok(());
            }
        }
        Err(RequestFault::NoMapsToDraw.into())
    }

    /// The keys, and the values of each.
    fn varied(&self) -> Result<(Vec<String>, Vec<Vec<String>>)> {
        if self.vary.iter().chain(&self.changes.set).any(|text| key_of(text) == "seed") {
            return Err(RequestFault::SeedInStudy.into());
        }
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for text in &self.vary {
            let origin = Origin::Vary(text.clone());
            let wrong = |fault| Err(Error::Setting { origin, key: String::new(), fault });
            let invalid = |cause: &str| SettingFault::Invalid(cause.into());
            let Some((key, list)) = text.split_once('=') else {
                return wrong(SettingFault::Malformed("KEY=A,B"));
            };
            let (key, list) = (key.trim().to_owned(), split(list));
            if keys.contains(&key) {
                return wrong(invalid("this key is varied twice; list all its values once"));
            }
            if is_within(&key, "maps") && !self.changes.maps.is_empty() {
                return Err(RequestFault::VariedMapsReplaced(text.clone()).into());
            }
            if list.iter().any(String::is_empty) {
                return wrong(invalid("a value is empty"));
            }
            if let Some(set) = self.changes.set.iter().find(|set| key_of(set) == key) {
                return Err(no_effect(Origin::Set(set.clone()), "the same key is varied"));
            }
            keys.push(key);
            values.push(list);
        }
        Ok((keys, values))
    }

    fn load(
        &self,
        name: &str,
        keys: &[String],
        values: &[String],
    ) -> Result<(Experiment, Vec<ChangeReview>)> {
        let varied = Vec::from_iter(keys.iter().zip(values).map(|(key, v)| format!("{key}={v}")));
        // A setting inside a varied one, such as a field of a varied robot, must come after it.
        let mut set = [&varied[..], &self.changes.set].concat();
        set.sort_by_key(|it| keys.iter().filter(|key| is_within(key_of(it), key)).count());
        let request =
            Request { experiment: name.into(), seed: Some(1), set, ..self.changes.clone() };
        request.load_and_review(Purpose::Evolve).map_err(|error| match error {
            Error::Setting { origin: Origin::Set(it), key, fault } if varied.contains(&it) => {
                Error::Setting { origin: Origin::Vary(it), key, fault }
            }
            error => error,
        })
    }
}

fn key_of(change: &str) -> &str {
    change.split('=').next().unwrap_or_default().trim()
}

/// Refuses a change that has no effect in any of the variants that `reviews` are of.
fn require_effect<'a>(reviews: impl Iterator<Item = &'a ChangeReview>, of: Origin) -> Result<()> {
    let reasons: Option<Vec<_>> = reviews.map(|review| review.no_effect).collect();
    reasons.and_then(|all| all.first().copied()).map_or(Ok(()), |why| Err(no_effect(of, why)))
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
