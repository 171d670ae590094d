//! How the binary behaves in a shell. `.ci/install` checks what needs a terminal.

use thigmo_tests::TempWorkspace;

const SMALL: &str = "--set evolution.population=20 --set evolution.generations=3";

/// The commands that the help of `parent` lists.
fn commands(temp: &TempWorkspace, parent: &str) -> Vec<String> {
    let help = temp.run(&format!("{parent} --help"));
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let rows = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = rows.filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn the_version_is_the_workspace_s() {
    let manifest = std::fs::read_to_string(thigmo_tests::root().join("Cargo.toml")).unwrap();
    let manifest: toml::Table = manifest.parse().unwrap();
    let version = manifest["workspace"]["package"]["version"].as_str().unwrap();
    assert_eq!(TempWorkspace::default().run("--version"), format!("thigmo {version}\n"));
}

#[test]
fn every_command_has_an_example_completions_and_a_manual_page() {
    let temp = TempWorkspace::default();
    let scripts = ["bash", "zsh", "fish", "powershell", "elvish"]
        .map(|shell| temp.run(&format!("completions {shell}")));
    assert!(temp.run("man").contains(".TH thigmo 1"));
    temp.run("man --out pages");
    let of_maps = commands(&temp, "map").into_iter().map(|name| format!("map {name}"));
    let all: Vec<_> = commands(&temp, "").into_iter().chain(of_maps).collect();
    assert!(all.len() > 12, "{all:?}");
    for command in all.iter().filter(|&command| command != "map") {
        let example = format!("thigmo {command}");
        let help = temp.run(&format!("{command} --help"));
        assert!(help.split_once("Example").unwrap().1.contains(&example), "{command}");
        assert!(temp.read(&format!("pages/{}.1", example.replace(' ', "-"))).contains(".SH NAME"));
        let word = command.rsplit(' ').next().unwrap();
        assert!(scripts.iter().all(|script| script.contains(word)), "{command}");
    }
}

#[test]
fn off_a_terminal_it_is_quiet_and_plain_until_rust_log_asks() {
    let temp = TempWorkspace::default();
    let mut evolve = temp.command("evolve room --seed 1 --set evolution.generations=3");
    let quiet = evolve.env_remove("RUST_LOG").output().unwrap();
    let said = String::from_utf8(quiet.stderr).unwrap();
    assert!(said.lines().all(|line| line.starts_with("warning: ")), "{said}");
    assert!(quiet.status.success() && !quiet.stdout.contains(&0x1b));

    let logged =
        String::from_utf8(evolve.env("RUST_LOG", "debug").output().unwrap().stderr).unwrap();
    assert_eq!(logged.matches("DEBUG").count(), 3, "{logged}");
    assert!(!logged.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let temp = TempWorkspace::default();
    temp.write("my.maz", " ___\n|S__|\n");
    let calls = [
        &format!("evolve ron {SMALL} --out first"),
        "resume first --generations 1",
        "run first --draw",
        "verify first --json",
        "simplify first",
        &format!("study ron --seeds 2 {SMALL}"),
        "report first",
        "export first --to c",
        "map info my.maz",
        "map convert my.maz my.wld",
        "map generate maze",
        "init",
        "completions bash",
        "man",
        "--help",
        "--version",
    ];
    for command in commands(&temp, "") {
        assert!(calls.iter().any(|call| call.starts_with(&command)), "{command} is not tried");
    }
    for call in calls {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = temp.command(call);
        if call.starts_with("resume") {
            command.stderr(writer.try_clone().unwrap());
        }
        let output = command.stdout(writer).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("error"), "{call}: {said}");
    }
    assert!(temp.read("first/summary.json").contains("\"generations\": 4"));
}
