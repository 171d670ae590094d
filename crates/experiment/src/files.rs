//! Reading and writing whole files.

use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{Read, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, Result};

const MAX_BYTES: u64 = 32 << 20;
/// Parsing TOML takes up to 130 bytes for each token, however short that is.
const MAX_TOKENS: usize = 3_000_000;

/// The bytes of a file, or of standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| Error::in_file(path, error))?),
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::in_file(path, error))?;
    check_length(bytes.len()).map_err(|cause| Error::in_file(path, cause))?;
    Ok(bytes)
}

fn check_length(bytes: usize) -> Result<(), String> {
    match bytes as u64 <= MAX_BYTES {
        true => Ok(()),
        false => Err(format!("the file is larger than {} MB", MAX_BYTES >> 20)),
    }
}

/// Refuses TOML that is too large to read, without parsing it.
pub(crate) fn check_toml_size(text: &str) -> Result<(), String> {
    check_length(text.len())?;
    match toml_parser::Source::new(text).lex().nth(MAX_TOKENS) {
        None => Ok(()),
        Some(_) => Err(format!("the file has more than {MAX_TOKENS} tokens")),
    }
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read(path)?).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Replaces the file all at once, or leaves it as it was.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = AtomicWriteFile::open(path).and_then(|mut file| {
        file.write_all(contents.as_ref())?;
        file.commit()
    });
    written.map_err(|error| Error::in_file(path, error))
}

/// How a file is named while [`write_new`] is at work on it.
pub(crate) const UNFINISHED: &str = ".unfinished-";

/// As [`write()`], but it waits for the disk only if there is an older file to lose in a power cut.
/// Those waits can take longer than a whole short run.
pub(crate) fn write_new(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if path.exists() {
        return write(path, contents);
    }
    let draft = path.with_file_name(format!("{UNFINISHED}{:x}", RandomState::new().hash_one(())));
    fs::write(&draft, contents).and_then(|()| fs::rename(&draft, path)).map_err(|error| {
        let _ = fs::remove_file(&draft);
        Error::in_file(path, error)
    })
}

/// JSON as every file has it.
pub(crate) fn pretty_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("results are plain data") + "\n"
}
