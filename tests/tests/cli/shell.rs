//! How the binary behaves in a shell. `.ci/install` checks what needs a terminal.

use thigmo_tests::Desk;

const SMALL: &str = "--set evolution.population=20 --set evolution.generations=3";

/// The commands that the help of `parent` lists.
fn commands(desk: &Desk, parent: &str) -> Vec<String> {
    let help = desk.run(&format!("{parent} --help"));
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
    assert_eq!(Desk::default().run("--version"), format!("thigmo {version}\n"));
}

#[test]
fn every_command_has_an_example_completions_and_a_manual_page() {
    let desk = Desk::default();
    let scripts = ["bash", "zsh", "fish", "powershell", "elvish"]
        .map(|shell| desk.run(&format!("completions {shell}")));
    assert!(desk.run("man").contains(".TH thigmo 1"));
    desk.run("man --out pages");
    let of_maps = commands(&desk, "map").into_iter().map(|name| format!("map {name}"));
    let all: Vec<_> = commands(&desk, "").into_iter().chain(of_maps).collect();
    assert!(all.len() > 12, "{all:?}");
    for command in all.iter().filter(|&command| command != "map") {
        let example = format!("thigmo {command}");
        let help = desk.run(&format!("{command} --help"));
        assert!(help.split_once("Example").unwrap().1.contains(&example), "{command}");
        assert!(desk.read(&format!("pages/{}.1", example.replace(' ', "-"))).contains(".SH NAME"));
        let word = command.rsplit(' ').next().unwrap();
        assert!(scripts.iter().all(|script| script.contains(word)), "{command}");
    }
}

#[test]
fn off_a_terminal_it_is_quiet_and_plain_until_rust_log_asks() {
    let desk = Desk::default();
    let mut evolve = desk.command("evolve room --seed 1 --set evolution.generations=3");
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
    let desk = Desk::default();
    desk.write("my.maz", " ___\n|S__|\n");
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
    for command in commands(&desk, "") {
        assert!(calls.iter().any(|call| call.starts_with(&command)), "{command} is not tried");
    }
    for call in calls {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = desk.command(call);
        if call.starts_with("resume") {
            command.stderr(writer.try_clone().unwrap());
        }
        let output = command.stdout(writer).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("error"), "{call}: {said}");
    }
    assert!(desk.read("first/summary.json").contains("\"generations\": 4"));
}
