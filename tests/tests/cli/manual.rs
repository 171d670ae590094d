//! The manual's commands run, and its links lead somewhere.

use std::{
    fs,
    path::{Path, PathBuf},
};

use thigmo_tests::{TempWorkspace, root};

fn page(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap()
}

/// The text of each fenced block in `language`.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Runs the `sh` blocks of `page` in order, and counts the calls of `thigmo`.
fn follow(temp: &TempWorkspace, page: &str) -> usize {
    let mut calls = 0;
    let script = String::from_iter(blocks(page, "sh")).replace("\\\n", " ");
    for line in script.lines() {
        let words = shlex::split(line).unwrap();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (words, file) = match &words[..] {
            [words @ .., ">", file] => (words, Some(file)),
            words => (words, None),
        };
        match words {
            ["thigmo", arguments @ ..] | ["cargo", "run", "--release", "--", arguments @ ..] => {
                let output = temp.command("").args(arguments).output().unwrap();
                assert!(
                    output.status.success(),
                    "{line}: {}",
                    String::from_utf8_lossy(&output.stderr)
                );
                file.inspect(|file| temp.write(file, output.stdout));
                calls += 1;
            }
            ["cargo", arguments @ ..] => assert!(cargo_has(arguments), "{line}"),
            [] => {}
            _ => panic!("this test can't follow: {line}"),
        }
    }
    calls
}

/// Whether what a call of cargo names is there. CI runs those, since they take minutes.
fn cargo_has(arguments: &[&str]) -> bool {
    let after = |flag| arguments.iter().skip_while(|&&word| word != flag).nth(1);
    match arguments {
        ["install", ..] => match after("--path") {
            Some(path) => root().join(path).join("src/main.rs").exists(),
            // The repository has other binaries, so the package must be named.
            None => arguments.contains(&"thigmo"),
        },
        ["test" | "build", ..] => after("-p")
            .or(after("--package"))
            .is_none_or(|package| page("Cargo.lock").contains(&format!("name = \"{package}\""))),
        ["xtask", task, ..] => {
            let variants = page("xtask/src/main.rs").to_lowercase();
            let mut names =
                variants.lines().filter_map(|line| line.trim().split(['(', ',', ' ']).next());
            names.any(|name| name == task.replace('-', ""))
        }
        _ => false,
    }
}

#[test]
fn the_readme_s_commands_run() {
    assert!(follow(&TempWorkspace::default(), &page("README.md")) > 0);
}

#[test]
fn the_tutorial_s_commands_run() {
    let (temp, tutorial) = (TempWorkspace::default(), page("docs/tutorial.md"));
    temp.write("rover.toml", blocks(&tutorial, "toml").next().unwrap());
    assert_eq!(temp.read("rover.toml"), page("rigs/robots/tutorial.toml"));
    assert!(follow(&temp, &tutorial) >= 4);
    assert!(temp.read("rover-sketch/rover-sketch.ino").contains("void loop()"));
}

/// The Markdown files in `folder`, and in those up to `depth` below it.
fn pages(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = |path: PathBuf| match path.is_dir() {
        true if depth > 0 && !path.ends_with("target") => pages(&path, depth - 1),
        _ => Vec::from_iter(path.extension().is_some_and(|ending| ending == "md").then_some(path)),
    };
    paths.flat_map(found).collect()
}

/// What is outside the fenced blocks.
fn prose(path: &Path) -> String {
    fs::read_to_string(path).unwrap().split("```").step_by(2).collect()
}

fn has_heading(path: &Path, anchor: &str) -> bool {
    prose(path).lines().filter(|line| line.starts_with('#')).any(|line| {
        let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "") == anchor
    })
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (mut links, mut broken) = (0, Vec::new());
    for path in pages(root(), 2) {
        let text = prose(&path);
        let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in targets.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !has_heading(&target, anchor) {
                broken.push(format!("{}: {link}", path.display()));
            }
            links += 1;
        }
    }
    assert!(links > 20 && broken.is_empty(), "{broken:#?}");
}
