//! Writing results without replacing what a person wrote or changed.

use std::{
    fmt,
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use crate::{
    error::{Error, Result},
    files,
};

/// The record in a folder: a line with a checksum and a name for each file that was written there.
pub(crate) const RECORD: &str = ".thigmo-written";

/// Writes files to a folder, and replaces only those that are still as it wrote them.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let ledger = thigmo_experiment::Ledger::of(folder.path());
/// ledger.write("notes.txt", "first")?;
/// assert!(ledger.write("notes.txt", "second")?.ends_with("notes.txt"));
///
/// std::fs::write(folder.path().join("notes.txt"), "mine")?;
/// assert!(ledger.write("notes.txt", "third")?.ends_with("notes.new.txt"));
/// assert_eq!(ledger.take_spared().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Ledger {
    folder: PathBuf,
    spared: Mutex<Vec<Spared>>,
}

/// A file that was in the way, and what became of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Spared {
    /// A person wrote or changed it, so it stays.
    Left {
        /// The file.
        path: PathBuf,
        /// Where its new contents went.
        new: PathBuf,
    },
    /// A person may have changed it, so it was copied before it was replaced.
    Copied {
        /// The file.
        path: PathBuf,
        /// The copy.
        copy: PathBuf,
    },
}

/// Who wrote a file, as far as can be told.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Author {
    Thigmo,
    /// It looks like the work of a version that kept no record.
    Unsure,
    User,
}

impl Ledger {
    /// The ledger of `folder`. Nothing is read or written yet.
    pub fn of(folder: &Path) -> Self {
        Self { folder: folder.into(), spared: Mutex::default() }
    }

    /// Writes the file `name`, all at once or not at all, and says where it went. If a person's
    /// file has that name, `best.sexpr` say, it goes to `best.new.sexpr`.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let new = contents.as_ref();
        self.write_over(name, new, &|old| by_likeness(name, old, &String::from_utf8_lossy(new)))
    }

    /// As [`Self::write`], where an older version would have written `before` in place of `new`.
    pub(crate) fn update(&self, name: &str, new: &str, before: impl Fn() -> String) -> Result<()> {
        let judge = |old: &str| match by_likeness(name, old, new) {
            Author::User if by_likeness(name, old, &before()) != Author::User => Author::Unsure,
            author => author,
        };
        self.write_over(name, new.as_bytes(), &judge).map(drop)
    }

    /// The files that were in the way since this was last called.
    pub fn take_spared(&self) -> Vec<Spared> {
        std::mem::take(&mut self.spared.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// As [`Self::write`]. `judge` is shown a file of that name of which there is no record.
    pub(crate) fn write_over(
        &self,
        name: &str,
        new: &[u8],
        judge: &dyn Fn(&str) -> Author,
    ) -> Result<PathBuf> {
        let (path, mut free) = (self.folder.join(name), name.to_owned());
        let mut judge = judge;
        while !self.make_way(&free, new, judge)? {
            (free, judge) = (tagged(&free, "new"), &|_: &str| Author::User);
        }
        let target = self.folder.join(&free);
        // The record comes first, so that a kill between the two leaves no file that it lacks.
        self.record(&free, new)?;
        files::write_new(&target, new)?;
        if target != path {
            self.tell(Spared::Left { path, new: target.clone() });
        }
        Ok(target)
    }

    /// Keeps a copy of the file at `path`, which holds `old` and is about to be replaced.
    pub(crate) fn keep_copy(&self, path: &Path, old: &[u8]) -> Result<()> {
        let mut name = tagged(&path.file_name().unwrap_or_default().to_string_lossy(), "old");
        let is_taken = |copy: &Path| {
            copy.symlink_metadata().is_ok() && !files::read(copy).is_ok_and(|held| held == old)
        };
        while is_taken(&path.with_file_name(&name)) {
            name = tagged(&name, "old");
        }
        let copy = path.with_file_name(name);
        files::write(&copy, old)?;
        self.tell(Spared::Copied { path: path.into(), copy });
        Ok(())
    }

    /// Whether `name` may now be written.
    fn make_way(&self, name: &str, new: &[u8], judge: &dyn Fn(&str) -> Author) -> Result<bool> {
        let path = self.folder.join(name);
        let old = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
            Ok(found) if !found.is_file() => return Ok(false),
            found => found.and_then(|_| fs::read(&path)).map_err(|e| Error::in_file(&path, e))?,
        };
        // A power cut can leave a new file empty.
        if old == new || old.is_empty() {
            return Ok(true);
        }
        let record = self.read_record();
        if record.contains(&entry(name, &old)) {
            return Ok(true);
        }
        let author = match record.contains(&format!(" {name}\n")) {
            true => Author::User,
            false => str::from_utf8(&old).map_or(Author::User, judge),
        };
        if author == Author::Unsure {
            self.keep_copy(&path, &old)?;
        }
        if author != Author::User {
            self.record(name, &old)?;
        }
        Ok(author != Author::User)
    }

    /// A record that is lost or damaged only makes more files count as a person's.
    fn read_record(&self) -> String {
        files::read_text(&self.folder.join(RECORD)).unwrap_or_default()
    }

    fn record(&self, name: &str, contents: &[u8]) -> Result<()> {
        let (path, entry) = (self.folder.join(RECORD), entry(name, contents));
        if self.read_record().contains(&entry) {
            return Ok(());
        }
        let file = File::options().append(true).create(true).open(&path);
        let written = file.and_then(|mut file| file.write_all(entry.as_bytes()));
        written.map_err(|error| Error::in_file(&path, error))
    }

    fn tell(&self, spared: Spared) {
        self.spared.lock().unwrap_or_else(PoisonError::into_inner).push(spared);
    }
}

fn entry(name: &str, contents: &[u8]) -> String {
    format!("{:08x} {name}\n", crc32fast::hash(contents))
}

/// `best.sexpr` with the tag `new` is `best.new.sexpr`.
fn tagged(name: &str, tag: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, ending)) => format!("{stem}.{tag}.{ending}"),
        None => format!("{name}.{tag}"),
    }
}

/// Judges `old` by how like `new` it is, allowing for what a later version adds.
fn by_likeness(name: &str, old: &str, new: &str) -> Author {
    let first_line = |text| str::lines(text).next();
    let is_alike = match name.rsplit('.').next() {
        Some("csv") if new.starts_with(old) && old.ends_with('\n') => return Author::Thigmo,
        Some("csv") => is_part_of_table(old, new).unwrap_or(false),
        Some("json") => is_part_of_object(old, new).unwrap_or(false),
        Some("html") => {
            first_line(old) == first_line(new) && old.lines().last() == new.lines().last()
        }
        _ => first_line(old) == first_line(new),
    };
    if is_alike { Author::Unsure } else { Author::User }
}

/// Whether each row of `old` is in `new`, in the same order and the columns that `old` has.
fn is_part_of_table(old: &str, new: &str) -> Option<bool> {
    let rows = |text: &str| -> Option<Vec<_>> {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        reader.records().map(Result::ok).collect()
    };
    let (old, new) = (rows(old)?, rows(new)?);
    let place = |column| new.first()?.iter().position(|known| known == column);
    let places: Vec<_> = old.first()?.iter().map(place).collect::<Option<_>>()?;
    let mut rest = new.iter();
    Some(old.iter().all(|row| rest.any(|new| places.iter().map(|&at| &new[at]).eq(row))))
}

/// Whether `old` is laid out as Thigmo writes JSON, and has no key that `new` lacks.
fn is_part_of_object(old: &str, new: &str) -> Option<bool> {
    let object = |text| serde_json::from_str::<serde_json::Map<_, _>>(text).ok();
    let (then, now) = (object(old)?, object(new)?);
    Some(files::pretty_json(&then) == old && then.keys().all(|key| now.contains_key(key)))
}

impl fmt::Display for Spared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Left { path, new } => write!(
                f,
                "{} is not as Thigmo wrote it, so it stays; the new one is {}",
                path.display(),
                new.display()
            ),
            Self::Copied { path, copy } => write!(
                f,
                "{} may have been edited, so what it held is kept as {}",
                path.display(),
                copy.display()
            ),
        }
    }
}
