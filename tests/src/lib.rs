//! Runs the built `thigmo` as a user would, in a folder of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    sync::OnceLock,
};

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are inside the workspace")
}

/// The binary, built once from today's source. Cargo builds none for another package's tests.
pub fn binary() -> &'static Path {
    static BINARY: OnceLock<PathBuf> = OnceLock::new();
    BINARY.get_or_init(|| {
        let mut build = Command::new(env!("CARGO"));
        build
            .args(["build", "--workspace", "--bin", "thigmo", "--message-format=json"])
            .current_dir(root());
        let built = build
            .args((!cfg!(debug_assertions)).then_some("--release"))
            .output()
            .expect("cargo runs");
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        let mut messages =
            serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
        messages
            .find_map(|message| Some(message.ok()?["executable"].as_str()?.into()))
            .expect("cargo names the binary")
    })
}

/// An empty working folder that is removed with it.
pub struct TempWorkspace(tempfile::TempDir);

impl Default for TempWorkspace {
    fn default() -> Self {
        Self(tempfile::tempdir().expect("there is a temporary folder"))
    }
}

impl TempWorkspace {
    /// The path of a file in the workspace.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and any folders above it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().expect("it is in the workspace"))
            .expect("the workspace is writable");
        fs::write(self.path(name), contents).expect("the workspace is writable");
    }

    /// Reads a text file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap_or_else(|e| panic!("{folder}: {e}"));
        let mut names =
            Vec::from_iter(entries.flatten().map(|it| it.file_name().display().to_string()));
        names.sort();
        names
    }

    /// `thigmo` with these arguments, split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(binary());
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// Runs it, whatever comes of it.
    pub fn output(&self, arguments: &str) -> Output {
        self.command(arguments).output().expect("the binary starts")
    }

    fn succeed(&self, arguments: &str) -> Output {
        let output = self.output(arguments);
        assert!(
            output.status.success(),
            "thigmo {arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    /// The standard error of a call that must succeed.
    pub fn notes(&self, arguments: &str) -> String {
        String::from_utf8(self.succeed(arguments).stderr).expect("the notes are text")
    }

    /// The standard output of a call that must succeed.
    pub fn run(&self, arguments: &str) -> String {
        String::from_utf8(self.succeed(arguments).stdout).expect("the output is text")
    }

    /// The same with `--json`.
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")))
            .expect("the output is one JSON object")
    }

    /// Checks that a call exits with `code`, prints no result, and says each of `parts`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, code: i32, parts: &[&str]) {
        let output = self.output(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "thigmo {arguments}: {message}");
        assert!(output.stdout.is_empty(), "thigmo {arguments} printed a result");
        for part in parts {
            assert!(message.contains(part), "thigmo {arguments}: no {part:?} in {message}");
        }
    }
}
