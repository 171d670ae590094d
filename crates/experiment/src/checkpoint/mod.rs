//! `checkpoint.bin`: a run between two generations. No other module uses `bincode`.
//!
//! The file is [`MAGIC`], the format's version, the CRC-32 of the rest, and a [`Stored`] run. Both
//! numbers take four bytes, the lowest first.

mod format_1;
mod restore;
mod stored;
#[cfg(test)]
mod tests;

use std::{fs, io, path::Path};

use bincode::{
    Decode,
    config::{self, Config},
};

use thigmo_task::Run;

use crate::{difference::first_difference, experiment::Experiment};
use stored::Stored;

const MAGIC: &[u8; 8] = b"THIGMOCP";
const VERSION: u32 = 2;
const HEADER: usize = 16;
/// The most that decoding may allocate, and so the largest file.
const MAX_BYTES: usize = i32::MAX as usize;

/// Why bytes are not a checkpoint of this experiment.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("this is not a Thigmo checkpoint")]
    Foreign,
    #[error("the checkpoint is cut short or damaged ({0})")]
    Damaged(&'static str),
    #[error(
        "a newer Thigmo wrote this checkpoint, in format {0}; this one reads formats 1 to {VERSION}"
    )]
    Newer(u32),
    #[error(
        "an older Thigmo wrote this checkpoint, in format {0}; this one reads formats 1 to {VERSION}"
    )]
    Older(u32),
    #[error("experiment.toml has changed since this checkpoint was written: {0}")]
    Edited(String),
    #[error("the run is too large for a checkpoint of {} MB", MAX_BYTES >> 20)]
    TooLarge,
}

/// The checkpoint of `run`, or `None` before its first generation.
pub(crate) fn encode(run: &Run, settings: &str) -> Result<Option<Vec<u8>>, Fault> {
    Stored::of(run, settings).as_ref().map(seal).transpose()
}

/// The bytes of a file, unless it is larger than any checkpoint.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let found = fs::metadata(path)?;
    if !found.is_file() || found.len() > MAX_BYTES as u64 {
        let cause = format!("a checkpoint is a file of at most {} MB", MAX_BYTES >> 20);
        return Err(io::Error::other(cause));
    }
    fs::read(path)
}

/// Brings a new `run` to where `bytes` left it.
pub(crate) fn decode(mut run: Run, settings: &str, bytes: &[u8]) -> Result<Run, Fault> {
    let stored = unseal(bytes)?;
    if let Some(difference) = first_difference(&stored.settings, settings) {
        return Err(Fault::Edited(difference));
    }
    stored.restore(&mut run)?;
    Ok(run)
}

fn seal(stored: &Stored) -> Result<Vec<u8>, Fault> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 4]].concat();
    bincode::encode_into_std_write(stored, &mut bytes, encoding()).expect("memory takes any write");
    // Decoding counts memory, not bytes of the file, so a large run is tried out.
    if bytes.len() > MAX_BYTES / 16 && body::<Stored>(&bytes[HEADER..]).is_err() {
        return Err(Fault::TooLarge);
    }
    let checksum = crc32fast::hash(&bytes[HEADER..]);
    bytes[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
    Ok(bytes)
}

fn unseal(bytes: &[u8]) -> Result<Stored, Fault> {
    if bytes.iter().zip(MAGIC).any(|(byte, magic)| byte != magic) {
        return Err(Fault::Foreign);
    }
    let (header, rest) = bytes.split_at_checked(HEADER).ok_or(Fault::Damaged("no header"))?;
    let [version, checksum] = [2, 3].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
    match version {
        0 => Err(Fault::Older(version)),
        ..=VERSION if checksum != crc32fast::hash(rest) => Err(Fault::Damaged("wrong checksum")),
        1 => body::<format_1::Stored>(rest).map(Stored::from),
        VERSION => body(rest),
        _ => Err(Fault::Newer(version)),
    }
}

fn body<T: Decode<()>>(bytes: &[u8]) -> Result<T, Fault> {
    match bincode::decode_from_slice(bytes, encoding()) {
        Ok((stored, used)) if used == bytes.len() => Ok(stored),
        _ => Err(Fault::Damaged("unreadable contents")),
    }
}

fn encoding() -> impl Config {
    config::standard().with_limit::<MAX_BYTES>()
}

/// All that decides the generations so far. Extra generations only come after them.
pub(crate) fn settings_of(experiment: &Experiment) -> String {
    let mut settings = experiment.settings().clone();
    settings.evolution.extra_generations = 0;
    toml::to_string(&settings).expect("settings are plain tables and numbers")
}
