//! The last line of an export, which shows whether it was edited.

/// `source` with its checksum in a comment that starts with `mark`.
pub(crate) fn append(source: &str, mark: &str) -> String {
    format!("{source}\n\n{mark} {}\n", line(source))
}

/// Whether `text` is an export that nobody has changed, so that replacing it loses no work.
pub fn is_unedited(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    text.trim_end().rsplit_once("\n\n").is_some_and(|(source, last)| {
        last.split_once(' ')
            .is_some_and(|(mark, rest)| !mark.contains('\n') && rest == line(source))
    })
}

fn line(source: &str) -> String {
    let sum = crc32fast::hash(source.as_bytes());
    format!("Checksum {sum:08x}: `thigmo export` will not replace this file once it is edited.")
}
