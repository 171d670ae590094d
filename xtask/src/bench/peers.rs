//! Finds ECJ and DEAP, and starts our tasks for them.

use std::{
    env,
    ffi::OsString,
    path::{self, Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::workspace::{Finished, TempWorkspace};

pub struct Ecj<'a> {
    temp: &'a TempWorkspace,
    classpath: OsString,
}

impl<'a> Ecj<'a> {
    /// Compiles our Java against the ECJ of the environment, if it names one.
    pub fn find(temp: &'a TempWorkspace) -> Result<Option<Self>> {
        let Some(given) = variable("ECJ_CLASSPATH", "ECJ", "a built ECJ's jar or class folder")
        else {
            return Ok(None);
        };
        let mut entries =
            env::split_paths(&given).map(path::absolute).collect::<Result<Vec<_>, _>>()?;
        entries.push(temp.path("classes"));
        let classpath = env::join_paths(entries)?;
        let files = WalkDir::new(task_file("ecj")).into_iter().collect::<Result<Vec<_>, _>>()?;
        let sources = files.iter().map(|file| file.path());
        let mut javac = Command::new("javac");
        javac.args(["-d", "classes", "-cp"]).arg(&classpath);
        javac.args(sources.filter(|file| file.extension().is_some_and(|ending| ending == "java")));
        temp.run(&mut javac).context("the tasks did not compile against ECJ_CLASSPATH")?;
        Ok(Some(Self { temp, classpath }))
    }

    /// Runs a mode of `tasks.Main` with the parameters of `task`.
    pub fn run(&self, mode: &str, task: &str, words: &str) -> Result<Finished> {
        self.run_with(Command::new("java"), mode, task, words)
    }

    /// Evolves with a heap of at most `megabytes`, and fails as soon as that is too little.
    pub fn evolve_within(&self, megabytes: u32, task: &str, seed: u32) -> Result<Finished> {
        let mut java = Command::new("java");
        java.arg(format!("-Xmx{megabytes}m")).arg("-XX:+ExitOnOutOfMemoryError");
        self.run_with(java, "evolve", task, &seed.to_string())
    }

    fn run_with(&self, mut java: Command, mode: &str, task: &str, words: &str) -> Result<Finished> {
        java.arg("-cp").arg(&self.classpath).args(["tasks.Main", mode]);
        java.arg(task_file("ecj").join(format!("{task}.params")));
        self.temp.run(java.args(words.split_whitespace()))
    }
}

pub struct Deap<'a> {
    temp: &'a TempWorkspace,
    python: PathBuf,
}

impl<'a> Deap<'a> {
    pub fn find(temp: &'a TempWorkspace) -> Result<Option<Self>> {
        let wanted = "a Python that has bench/deap/requirements.txt installed";
        let Some(given) = variable("DEAP_PYTHON", "DEAP", wanted) else { return Ok(None) };
        // A bare name is looked for on the PATH.
        let is_bare = Path::new(&given).components().count() == 1;
        Ok(Some(Self { temp, python: if is_bare { given.into() } else { path::absolute(given)? } }))
    }

    pub fn run(&self, words: &str) -> Result<Finished> {
        let mut python = Command::new(&self.python);
        self.temp.run(python.arg("-B").arg(task_file("deap/ron.py")).args(words.split_whitespace()))
    }
}

fn variable(name: &str, peer: &str, wanted: &str) -> Option<OsString> {
    let value = env::var_os(name).filter(|value| !value.is_empty());
    if value.is_none() {
        println!("There is no {peer}, so it is left out. Set `{name}` to {wanted}.\n");
    }
    value
}

fn task_file(name: &str) -> PathBuf {
    crate::root().join("bench").join(name)
}
