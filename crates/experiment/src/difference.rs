//! Saying how two sets of settings differ.

use toml::{Table, Value};

/// The first setting that differs between two TOML texts, in words.
pub(crate) fn first_difference(before: &str, now: &str) -> Option<String> {
    if before == now {
        return None;
    }
    let [before, now] = [before, now].map(|text| text.parse::<Table>().unwrap_or_default().into());
    within("", Some(&before), Some(&now))
}

fn within(key: &str, before: Option<&Value>, now: Option<&Value>) -> Option<String> {
    let shown = |value: Option<&Value>| value.map_or("not set".into(), Value::to_string);
    match (before, now) {
        _ if before == now => None,
        (Some(Value::Table(before)), Some(Value::Table(now))) => (before.keys().chain(now.keys()))
            .find_map(|name| within(&format!("{key}.{name}"), before.get(name), now.get(name))),
        _ => {
            let (key, before, now) = (key.trim_start_matches('.'), shown(before), shown(now));
            Some(match before.len().max(now.len()) {
                ..60 => format!("`{key}` was {before} and is now {now}"),
                _ => format!("`{key}` is not what it was"),
            })
        }
    }
}
