//! What separates the tokens of a program.

pub(crate) fn is_blank(c: char) -> bool {
    // Text pasted from a page or a PDF brings byte-order marks and zero-width spaces.
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

pub(crate) fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, '(' | ')' | ';')
}
