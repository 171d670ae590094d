//! What the text formats share: numbered lines, comments, and titles and footers.

use std::ops::Range;

/// A line and its number, from 1.
pub(super) type Line<'a> = (usize, &'a str);

/// The text with plain spaces, and line ends that [`str::lines`] knows.
pub(super) fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n");
    text.replace('\r', "\n").replace('\u{a0}', " ")
}

/// The lines that aren't blank, without spaces at their ends.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty())
}

/// The same without the lines that are comments.
pub(super) fn data_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    filled_lines(text).filter(|(_, line)| !before_comment(line).is_empty())
}

/// The lines of a drawing without comments. Since `#` may be meant as a wall, it takes a word to
/// make a comment of a line that starts with it.
pub(super) fn drawn_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = filled_lines(text).map(|(number, line)| (number, before_semicolon(line)));
    lines
        .filter(|(_, line)| !(line.is_empty() || before_comment(line).is_empty() && has_word(line)))
}

/// `line` up to a `;`, `#` or `//`.
pub(super) fn before_comment(line: &str) -> &str {
    let line = before_semicolon(line).split('#').next().unwrap_or_default();
    line.split("//").next().unwrap_or_default().trim_end()
}

/// `line` up to a `;`, for drawings, in which any other character may be meant as a wall.
pub(super) fn before_semicolon(line: &str) -> &str {
    line.split(';').next().unwrap_or_default().trim_end()
}

/// The line numbers from the first to the last line that `is_map`. Above is the title, and below
/// the footer. A damaged line must pass the test too, so that it is refused rather than dropped.
pub(super) fn body<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    is_map: impl Fn(&str) -> bool,
) -> Range<usize> {
    let mut numbers = lines.filter(|(_, line)| is_map(line)).map(|(number, _)| number);
    let Some(first) = numbers.next() else { return 0..0 };
    first..numbers.last().unwrap_or(first) + 1
}

/// Whether `text` starts like a number, perhaps in quotes or brackets.
pub(super) fn starts_with_number(text: &str) -> bool {
    let rest = text.trim_start().trim_start_matches(['"', '\'', '(', '[']);
    let rest = rest.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(rest);
    rest.strip_prefix(['.', ',']).unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit())
}

/// Whether `line` has three letters in a row, which no number or unit has.
pub(super) fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|letters| letters.len() >= 3)
}

/// Whether `line` is meant as numbers, and not as a title such as "2024 contest".
pub(super) fn is_numbers(line: &str) -> bool {
    starts_with_number(line) && !has_word(before_comment(line))
}

/// The start of `text`, to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.trim_start().chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
