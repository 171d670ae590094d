//! Dotted keys, and how one file's tables are laid over another's.

use toml::{Table, Value};

/// Whether the table at `key` is a single value, which replaces the one below it whole. `has` says
/// whether it has a key.
pub fn is_one_value(key: &str, has: impl Fn(&str) -> bool) -> bool {
    match key {
        "training.batch" | "evolution.operators" => true,
        "robot" => {
            has("clearance")
                && has("sensors")
                && (has("diameter") || has("body"))
                && (has("actions") || has("wheels"))
        }
        _ => false,
    }
}

/// Lays `changes` over `base`, whose own key is `section`.
pub fn merge(base: &mut Table, changes: Table, section: &str) {
    for (name, change) in changes {
        let key = dotted(section, &name);
        match (base.get_mut(&name), change) {
            (Some(Value::Table(table)), Value::Table(part))
                if !is_one_value(&key, |name| part.contains_key(name)) =>
            {
                merge(table, part, &key);
            }
            (_, change) => _ = base.insert(name, change),
        }
    }
}

pub fn dotted(section: &str, name: &str) -> String {
    if section.is_empty() { name.into() } else { format!("{section}.{name}") }
}

/// Whether `key` is `section` or is inside it. In `section`, `*` stands for any one part.
pub fn is_within(key: &str, section: &str) -> bool {
    let mut parts = key.split('.');
    section.split('.').all(|wanted| parts.next().is_some_and(|part| [part, "*"].contains(&wanted)))
}

/// The value at `key`, which leads only through tables.
pub fn value_at<'a>(table: &'a Table, key: &str) -> Option<&'a Value> {
    let mut parts = key.split('.');
    let first = table.get(parts.next()?)?;
    parts.try_fold(first, |value, part| value.get(part))
}

/// The key of each value that `value` holds in its tables, or else its own `key`.
pub fn leaves(key: &str, value: &Value) -> Vec<String> {
    match value.as_table().filter(|table| !table.is_empty()) {
        Some(table) => table.iter().flat_map(|(name, v)| leaves(&dotted(key, name), v)).collect(),
        None => vec![key.into()],
    }
}
