//! Bad input gets a message with the file, the place and the cause, before any work starts.

use thigmo_tests::TempWorkspace;

#[test]
fn a_bad_setting_is_traced_to_its_line() {
    let temp = TempWorkspace::default();
    for (line, cause) in [
        ("populaton = 10", "did you mean `population`?"),
        ("population = 0", "evolution.population: 0 is not from 1"),
        ("population = \"many\"", "invalid type"),
        ("size_cost = nan", "evolution.size_cost: NaN"),
        ("selection = \"turnament\"", "did you mean `tournament`?"),
        ("population 10", "expected"),
    ] {
        temp.write("mine.toml", format!("extends = \"wyns-5\"\n[evolution]\n{line}\n"));
        temp.refuses("evolve mine.toml", 1, &["mine.toml:3:", cause]);
    }
    assert!(!temp.path("runs").exists());
}

#[test]
fn a_wrong_call_exits_with_two() {
    let temp = TempWorkspace::default();
    temp.write("program", "Fwd");
    temp.refuses("evolve wins-5", 2, &["Did you mean `wyns-5`?"]);
    temp.refuses("evolve --set evolution.elits=1", 2, &["--set evolution.elits=1", "`elites`"]);
    temp.refuses("evolve --set robot.sensors.Left.range=-1", 2, &["robot.sensors.1.range"]);
    temp.refuses("run program", 2, &["--experiment"]);
    temp.refuses("evolve --threads 0", 2, &["--threads"]);
}

#[test]
fn bad_programs_robots_and_maps_name_their_place() {
    let temp = TempWorkspace::default();
    temp.write("program", "(Progn2\n  Fwd Frnt)");
    temp.refuses("run program --experiment wyns-1", 1, &["program:2:7", "did you mean `Front`?"]);
    temp.write("bot.toml", temp.run("init eyebot").replace("diameter = 186", "diameter = -1"));
    temp.refuses("evolve --robot bot.toml", 1, &["bot.toml:4:", "robot.diameter"]);
    temp.write("my.maz", " ___\n|S__|\n 100\n");
    temp.refuses("evolve --map my.maz", 1, &["my.maz", "186", "100"]);
    temp.refuses("evolve --map none.maz", 1, &["none.maz"]);
}
