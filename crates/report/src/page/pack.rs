//! Lists of integers as short text. `page/data.js` reads them back.
//!
//! Each number is stored as its difference from the one before, with the sign in its lowest bit,
//! in letters of five bits. `!` and a count repeat the last difference.

use serde::Serialize;

/// The first 32 end a number, and the others say that more follows. None needs escaping in a page.
const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

#[derive(Debug, Serialize)]
pub(crate) struct Packed(String);

impl Packed {
    /// The length of its text.
    pub fn bytes(&self) -> usize {
        self.0.len()
    }
}

impl FromIterator<i64> for Packed {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let values = values.into_iter();
        let mut text = Vec::with_capacity(2 * values.size_hint().0);
        let (mut before, mut last_change, mut repeats) = (0, 0, 0);
        for value in values {
            let change = value - std::mem::replace(&mut before, value);
            if change == last_change {
                repeats += 1;
            } else {
                repeat(&mut text, last_change, std::mem::take(&mut repeats));
                push(&mut text, change);
                last_change = change;
            }
        }
        repeat(&mut text, last_change, repeats);
        Self(String::from_utf8(text).expect("the letters are ASCII"))
    }
}

#[inline]
fn repeat(text: &mut Vec<u8>, change: i64, count: i64) {
    match count {
        0 => {}
        1 => push(text, change),
        _ => {
            text.push(b'!');
            push(text, count);
        }
    }
}

#[inline]
fn push(text: &mut Vec<u8>, number: i64) {
    let mut bits = (number << 1 ^ number >> 63) as u64;
    while bits >= 32 {
        text.push(LETTERS[32 + bits as usize % 32]);
        bits /= 32;
    }
    text.push(LETTERS[bits as usize]);
}

#[cfg(test)]
mod tests {
    #[test]
    fn differences_are_stored_and_runs_are_counted() {
        let packed = super::Packed::from_iter([0, 0, 0, 1, 2, 3, 4, 3, 103]);
        assert_eq!(packed.0, "!GC!GBoG");
    }
}
