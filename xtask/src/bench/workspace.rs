//! Runs whole processes in a scratch folder, and measures them.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use wait4::Wait4;

use super::median;

/// The `--out` that is new for every call.
pub const OUT: &str = "out";

pub struct TempWorkspace {
    folder: TempDir,
    binary: Option<PathBuf>,
    built: std::cell::OnceCell<PathBuf>,
}

/// What a process took.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
}

impl Cost {
    pub fn median(runs: &[Finished]) -> Self {
        let of = |figure: fn(Self) -> f64| median(runs.iter().map(|run| figure(run.cost)));
        Self {
            seconds: of(|cost| cost.seconds),
            cpu_seconds: of(|cost| cost.cpu_seconds),
            megabytes: of(|cost| cost.megabytes),
        }
    }

    /// The time, the CPU time and the peak memory.
    pub fn cells(self) -> [String; 3] {
        let memory = format!("{:.0} MB", self.megabytes);
        [super::time(self.seconds), super::time(self.cpu_seconds), memory]
    }
}

pub struct Finished {
    pub cost: Cost,
    pub output: String,
}

impl Finished {
    /// Each JSON value that it printed.
    pub fn values(&self) -> Result<Vec<Value>> {
        let values = serde_json::Deserializer::from_str(&self.output).into_iter();
        values.collect::<Result<_, _>>().with_context(|| format!("no JSON: {}", self.output))
    }

    pub fn json(&self) -> Result<Value> {
        self.values()?.pop().context("nothing was printed")
    }

    /// The number at a JSON pointer.
    pub fn number(&self, pointer: &str) -> Result<f64> {
        let number = self.json()?.pointer(pointer).and_then(Value::as_f64);
        number.with_context(|| format!("no {pointer} in {}", self.output))
    }
}

impl TempWorkspace {
    /// The folder starts with the project's programs and corridors in it.
    pub fn new(binary: Option<&Path>) -> Result<Self> {
        let binary = binary.map(std::path::absolute).transpose()?;
        let temp = Self { folder: TempDir::new()?, binary, built: Default::default() };
        for kind in ["programs", "corridors"] {
            for file in crate::root().join("environments").join(kind).read_dir()? {
                let file = file?;
                fs::copy(file.path(), temp.path(file.file_name()))?;
            }
        }
        Ok(temp)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs `thigmo --json` on two threads, unless `words` set another number.
    pub fn thigmo(&self, words: &str) -> Result<Finished> {
        if self.path(OUT).exists() {
            fs::remove_dir_all(self.path(OUT))?;
        }
        let mut command = Command::new(self.binary()?);
        command.args(words.split_whitespace()).arg("--json");
        if !words.contains("--threads") {
            command.args(["--threads", "2"]);
        }
        self.run(&mut command)
    }

    /// Runs a process to its end, which must be a success.
    pub fn run(&self, command: &mut Command) -> Result<Finished> {
        let (output, errors) = (self.path("stdout"), self.path("stderr"));
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command.stdout(File::create(&output)?).stderr(File::create(&errors)?);
        let start = Instant::now();
        let used = command.spawn().and_then(|mut child| child.wait4());
        let seconds = start.elapsed().as_secs_f64();
        let used = used.with_context(|| format!("{command:?}"))?;
        ensure!(used.status.success(), "{command:?} failed:\n{}", fs::read_to_string(errors)?);
        let cpu_seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
        let cost = Cost { seconds, cpu_seconds, megabytes: used.rusage.maxrss as f64 / 1e6 };
        Ok(Finished { cost, output: fs::read_to_string(output)? })
    }

    fn binary(&self) -> Result<&Path> {
        if let Some(binary) = self.binary.as_ref().or(self.built.get()) {
            return Ok(binary);
        }
        let built = build("--bin", "thigmo")?;
        Ok(self.built.get_or_init(|| built))
    }
}

/// Builds a binary or an example for release, and gives its path.
pub fn build(kind: &str, name: &str) -> Result<PathBuf> {
    let built = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--release", "--message-format=json-render-diagnostics", kind, name])
        .current_dir(crate::root())
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(built.status.success(), "{name} did not build");
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let mut paths =
        messages.flatten().filter_map(|line| line["executable"].as_str().map(Into::into));
    paths.next().with_context(|| format!("cargo named no file for {name}"))
}
