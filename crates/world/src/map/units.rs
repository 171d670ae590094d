//! Numbers as people write them: with a unit, or with a decimal comma.

/// Each unit of length with its size in mm, and each of angle with its size in degrees.
pub(super) const LENGTHS: &[(&str, f64)] = &[("mm", 1.0), ("cm", 10.0), ("m", 1000.0)];
pub(super) const ANGLES: &[(&str, f64)] =
    &[("deg", 1.0), ("°", 1.0), ("rad", 180.0 / std::f64::consts::PI)];

/// The value of `text` in mm or degrees, and whether it states one of these `units`.
pub(super) fn quantity(text: &str, units: &[(&str, f64)]) -> Option<(f64, bool)> {
    let text = text.trim().to_ascii_lowercase();
    let with_unit = |&(unit, size): &(&str, f64)| {
        Some((number(text.strip_suffix(unit)?.trim_end())? * size, true))
    };
    number(&text).map(|bare| (bare, false)).or_else(|| units.iter().find_map(with_unit))
}

/// A number with a decimal point, or with a comma that can only be a decimal one.
pub(super) fn number(text: &str) -> Option<f64> {
    let plain = || text.replace(',', ".").replace('\u{2212}', "-").parse().ok();
    text.parse().ok().or_else(|| plain().filter(|_| !may_group_thousands(text, ',')))
}

/// Whether `mark` in `text` may stand between thousands, as in `2,000`.
pub(super) fn may_group_thousands(text: &str, mark: char) -> bool {
    let is_digits = |part: &str| part.bytes().all(|digit| digit.is_ascii_digit());
    text.trim_start_matches(['-', '+', '\u{2212}']).split_once(mark).is_some_and(|(head, tail)| {
        let leads = (1..=3).contains(&head.len()) && !head.starts_with('0');
        leads && tail.len() == 3 && is_digits(head) && is_digits(tail)
    })
}
