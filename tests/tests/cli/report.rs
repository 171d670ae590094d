//! Figures, traces and pages as files. `tests/browser` tests what the pages do.

use thigmo_tests::Desk;

const FOLLOWER: &str = "(IfLess Front 200 TurnL Fwd)";
const SMALL: &str = "--set evolution.population=40 --set evolution.generations=8";
const RUN: &str = "run p --experiment wyns-15deg";

fn desk() -> Desk {
    let desk = Desk::default();
    desk.write("p", FOLLOWER);
    desk
}

#[test]
fn a_report_is_written_again_byte_for_byte_on_any_thread_count() {
    let desk = Desk::default();
    for (call, out) in [
        ("evolve ron --seed 3", "room"),
        ("evolve wyns-5 --seed 3", "corridor"),
        ("study wyns-4 ron --seeds 3", "study"),
    ] {
        desk.run(&format!("{call} {SMALL} --out {out} --threads 3"));
        let page = format!("{out}/report.html");
        let first = desk.read(&page);
        std::fs::remove_file(desk.path(&page)).unwrap();
        let written = desk.json(&format!("report {out} --threads 1"));
        assert!(desk.read(written["report"].as_str().unwrap()) == first, "{page} differs");
    }
    desk.refuses("report nowhere", 1, &["nowhere", "no run folder"]);
    std::fs::remove_file(desk.path("room/checkpoint.bin")).unwrap();
    desk.refuses("report room", 1, &["no checkpoint", "thigmo resume"]);
}

#[test]
fn a_report_stays_small_however_long_the_run_or_its_episodes() {
    let desk = Desk::default();
    let long_run = "--set evolution.population=20 --set evolution.generations=1000";
    let long_episodes = format!("{SMALL} --set fitness.limit=50000 --set verification.episodes=4");
    for (out, changes) in [("run", long_run), ("episodes", &long_episodes)] {
        desk.run(&format!("evolve wyns-15deg --seed 1 {changes} --out {out}"));
        assert!(desk.read(&format!("{out}/report.html")).len() < 1_000_000, "{out}");
    }
}

#[test]
fn a_trace_has_a_row_for_each_move_and_ends_at_the_result() {
    let desk = desk();
    let end = desk.json(&format!("{RUN} --trace t.csv"));
    let table = desk.read("t.csv");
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
    let (desk, name) = (Desk::default(), "</script><b>=1+1");
    let robot = format!(
        "name = \"{name}\\u0007\"\ndiameter = 100\nclearance = 10\n\
         sensors = [{{ name = '{name}', range = 900 }}, {{ name = '=2+2', range = 900 }}]\n\
         actions = [{{ name = '=3+3', distance = 50 }}, {{ name = '@A1', angle = 5 }}]"
    );
    desk.write("robot.toml", robot);
    desk.write("p", "(Progn2 =3+3 @A1)");
    desk.run("run p --robot robot.toml --trace t.csv --svg f.svg --animate");
    let (table, figure) = (desk.read("t.csv"), desk.read("f.svg"));
    assert!(table.contains(name) && table.contains(",'=3+3,") && table.contains(",'@A1,"));
    let is_formula = |cell: &str| cell.starts_with(['=', '+', '-', '@']);
    assert!(table.split([',', '\n']).all(|cell| !is_formula(cell) || cell.parse::<f32>().is_ok()));
    assert!(figure.contains("=1+1") && !figure.contains("<b>") && !figure.contains('\u{7}'));
}

#[test]
fn no_file_is_replaced_unasked() {
    let desk = desk();
    desk.write("mine.csv", "mine");
    desk.refuses(&format!("{RUN} --svg new.svg --trace mine.csv"), 1, &["mine.csv", "--force"]);
    assert!(desk.read("mine.csv") == "mine" && !desk.path("new.svg").exists());
    desk.refuses(&format!("{RUN} --svg same --html same"), 2, &["two outputs"]);
    desk.refuses(&format!("{RUN} --html no/such.html"), 1, &["such.html"]);
    desk.refuses(&format!("{RUN} --animate"), 2, &["--svg"]);
    desk.run(&format!("{RUN} --trace mine.csv --force"));
    assert!(desk.read("mine.csv").starts_with("move,action,"));
}

#[test]
fn the_drawing_has_north_up_and_is_left_out_of_a_pipe() {
    let desk = desk();
    desk.write("p", "Fwd");
    desk.write("up.maz", " _\n| |\n| |\n|U|\n");
    let call = "run p --experiment wyns-1 --map up.maz";
    assert!(desk.run(call).is_ascii());
    let drawn = desk.run(&format!("{call} --draw"));
    let row = |wanted: fn(char) -> bool| drawn.lines().position(|line| line.contains(wanted));
    let trail = row(|c| ('\u{2801}'..='\u{28ff}').contains(&c));
    let rows = [row(|c| c == '█'), row(|c| c == 'G'), row(|c| c == '↑'), trail, row(|c| c == 'S')];
    assert!(rows[0] == Some(0) && rows.is_sorted(), "{drawn}");
}
