//! Figures, traces and pages as files. `tests/browser` tests what the pages do.

use thigmo_tests::TempWorkspace;

const FOLLOWER: &str = "(IfLess Front 200 TurnL Fwd)";
const SMALL: &str = "--set evolution.population=40 --set evolution.generations=8";
const RUN: &str = "run p --experiment wyns-15deg";

fn workspace() -> TempWorkspace {
    let temp = TempWorkspace::default();
    temp.write("p", FOLLOWER);
    temp
}

#[test]
fn a_report_is_written_again_byte_for_byte_on_any_thread_count() {
    let temp = TempWorkspace::default();
    for (call, out) in [
        ("evolve ron --seed 3", "room"),
        ("evolve wyns-5 --seed 3", "corridor"),
        ("study wyns-4 ron --seeds 3", "study"),
    ] {
        temp.run(&format!("{call} {SMALL} --out {out} --threads 3"));
        let page = format!("{out}/report.html");
        let first = temp.read(&page);
        std::fs::remove_file(temp.path(&page)).unwrap();
        let written = temp.json(&format!("report {out} --threads 1"));
        assert!(temp.read(written["report"].as_str().unwrap()) == first, "{page} differs");
    }
    temp.refuses("report nowhere", 1, &["nowhere", "no run folder"]);
    std::fs::remove_file(temp.path("room/checkpoint.bin")).unwrap();
    temp.refuses("report room", 1, &["no checkpoint", "thigmo resume"]);
}

#[test]
fn a_report_stays_small_however_long_the_run_or_its_episodes() {
    let temp = TempWorkspace::default();
    let long_run = "--set evolution.population=20 --set evolution.generations=1000";
    let long_episodes = format!("{SMALL} --set fitness.limit=50000 --set verification.episodes=4");
    for (out, changes) in [("run", long_run), ("episodes", &long_episodes)] {
        temp.run(&format!("evolve wyns-15deg --seed 1 {changes} --out {out}"));
        assert!(temp.read(&format!("{out}/report.html")).len() < 1_000_000, "{out}");
    }
}

#[test]
fn a_trace_has_a_row_for_each_move_and_ends_at_the_result() {
    let temp = workspace();
    let end = temp.json(&format!("{RUN} --trace t.csv"));
    let table = temp.read("t.csv");
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0][8..], ["sensor_Front", "sensor_Left", "sensor_Right"]);
    assert_eq!(end["moves"], rows.len() - 2);
    for (column, name) in rows[0].iter().enumerate().take(7).skip(2) {
        let last: f32 = rows[rows.len() - 1][column].parse().unwrap();
        assert_eq!(last, end[name].as_f64().unwrap() as f32, "{name}");
    }
    for pair in rows[1..].windows(2) {
        let front: f32 = pair[0][8].parse().unwrap();
        assert_eq!(pair[1][1], if front < 200.0 { "TurnL" } else { "Fwd" });
    }
}

#[test]
fn no_name_is_markup_in_a_figure_or_a_formula_in_a_trace() {
    let (temp, name) = (TempWorkspace::default(), "</script><b>=1+1");
    let robot = format!(
        "name = \"{name}\\u0007\"\ndiameter = 100\nclearance = 10\n\
         sensors = [{{ name = '{name}', range = 900 }}, {{ name = '=2+2', range = 900 }}]\n\
         actions = [{{ name = '=3+3', distance = 50 }}, {{ name = '@A1', angle = 5 }}]"
    );
    temp.write("robot.toml", robot);
    temp.write("p", "(Progn2 =3+3 @A1)");
    temp.run("run p --robot robot.toml --trace t.csv --svg f.svg --animate");
    let (table, figure) = (temp.read("t.csv"), temp.read("f.svg"));
    assert!(table.contains(name) && table.contains(",'=3+3,") && table.contains(",'@A1,"));
    let is_formula = |cell: &str| cell.starts_with(['=', '+', '-', '@']);
    assert!(table.split([',', '\n']).all(|cell| !is_formula(cell) || cell.parse::<f32>().is_ok()));
    assert!(figure.contains("=1+1") && !figure.contains("<b>") && !figure.contains('\u{7}'));
}

#[test]
fn no_file_is_replaced_unasked() {
    let temp = workspace();
    temp.write("mine.csv", "mine");
    temp.refuses(&format!("{RUN} --svg new.svg --trace mine.csv"), 1, &["mine.csv", "--force"]);
    assert!(temp.read("mine.csv") == "mine" && !temp.path("new.svg").exists());
    temp.refuses(&format!("{RUN} --svg same --html same"), 2, &["two outputs"]);
    temp.refuses(&format!("{RUN} --html no/such.html"), 1, &["such.html"]);
    temp.refuses(&format!("{RUN} --animate"), 2, &["--svg"]);
    temp.run(&format!("{RUN} --trace mine.csv --force"));
    assert!(temp.read("mine.csv").starts_with("move,action,"));
}

#[test]
fn the_drawing_has_north_up_and_is_left_out_of_a_pipe() {
    let temp = workspace();
    temp.write("p", "Fwd");
    temp.write("up.maz", " _\n| |\n| |\n|U|\n");
    let call = "run p --experiment wyns-1 --map up.maz";
    assert!(temp.run(call).is_ascii());
    let drawn = temp.run(&format!("{call} --draw"));
    let row = |wanted: fn(char) -> bool| drawn.lines().position(|line| line.contains(wanted));
    let trail = row(|c| ('\u{2801}'..='\u{28ff}').contains(&c));
    let rows = [row(|c| c == '█'), row(|c| c == 'G'), row(|c| c == '↑'), trail, row(|c| c == 'S')];
    assert!(rows[0] == Some(0) && rows.is_sorted(), "{drawn}");
}

/// `script`, of util-linux, gives the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_plain_text_and_a_pipe_an_s_expression() {
    let temp = workspace();
    let call = "simplify p --experiment wyns-15deg";
    assert!(temp.run(call).contains(FOLLOWER));
    let mut script = std::process::Command::new("script");
    script.args(["-qec", &format!("\"$THIGMO\" {call}"), "/dev/null"]).current_dir(temp.path(""));
    let shown = script.env("THIGMO", thigmo_tests::binary()).output().unwrap().stdout;
    let shown = String::from_utf8(shown).unwrap().replace('\r', "");
    assert!(shown.ends_with("if Front < 200:\n  TurnL\nelse:\n  Fwd\n"), "{shown}");
}

#[test]
fn a_smooth_program_is_exported_as_text() {
    let temp = TempWorkspace::default();
    temp.write("p", "(Blend (Mean Left) 97 203 (Drive 100 -31) (Drive 90 0))");
    let text =
        temp.run("export p --robot eyebot --drive smooth --set verification.episodes=2 --to text");
    let program = "blend by the running mean of Left:\n  up to 97:\n    speed 100%, turn 31% right\n  \
                   from 203:\n    speed 90%, straight\n";
    assert!(text.contains(program), "{text}");
}
