//! Robot files: what they may leave out, what is refused, and what is written back.

use thigmo_world::{Robot, SensorKind};

fn parse(top: &str, sensor: &str) -> Result<Robot, String> {
    let text = format!(
        "name = 'bot'\nclearance = 20\n{top}\nsensors = [{{ name = 'S', {sensor} }}]\n\
         actions = [{{ name = 'Fwd', distance = 50 }}]"
    );
    let robot: Robot = toml::from_str(&text).map_err(|error| error.message().to_owned())?;
    robot.check().map_err(|error| error.to_string()).map(|()| robot)
}

const DISC: &str = "diameter = 120";
const BODY: &str = "body = { length = 220, width = 150, axle = 70 }";

#[test]
fn the_built_in_robots_are_valid_and_survive_being_written() {
    for (name, _) in Robot::BUILTIN {
        let robot = Robot::builtin(name).unwrap();
        assert_eq!((robot.name.as_str(), robot.check()), (*name, Ok(())));
        assert_eq!(toml::from_str::<Robot>(&toml::to_string(&robot).unwrap()).unwrap(), robot);
    }
}

#[test]
fn only_what_a_file_states_is_written_back() {
    let written = |top, sensor| toml::to_string(&parse(top, sensor).unwrap()).unwrap();
    let old = written(DISC, "range = 800, fold_back = 80");
    for key in ["kind", "beam", "period", "dropouts", "echo_limit", "min_range", "body", "wheels"] {
        assert!(!old.contains(key), "{old}");
    }
    assert!(!written(BODY, "range = 800").contains("diameter"));
}

#[test]
fn a_kind_fills_in_what_is_left_out() {
    let sensor = |text| parse(DISC, text).unwrap().sensors.remove(0);
    assert_eq!(sensor("range = 800").kind(), SensorKind::Ray);
    assert_eq!(sensor("range = 800, fold_back = 50").kind(), SensorKind::Infrared);
    assert_eq!(sensor("range = 800, kind = 'infrared'").fold_back, 80.0);
    assert_eq!(sensor("range = 800, kind = 'tof'").beam(), 25.0);
    assert_eq!(sensor("kind = 'bumper'").range, 9999.0);
}

#[test]
fn sonars_ping_in_turn_after_the_pause_and_other_sensors_measure_in_it() {
    let seconds = |name| Robot::builtin(name).unwrap().pause_seconds();
    assert_eq!(["eyebot", "car", "turtlebot3"].map(seconds), [0.12, 0.27, 0.2]);
}

#[test]
fn each_fault_names_its_key() {
    for (top, sensor, expected) in [
        ("", "range = 800", "missing field `diameter`, or `body`"),
        (
            &format!("{DISC}\n{BODY}"),
            "range = 800",
            "diameter: give the robot a diameter or a body",
        ),
        (
            "body = { length = 220, width = 150, axle = 221 }",
            "range = 800",
            "body.axle: 221 is not",
        ),
        (
            "body = { length = nan, width = 150, axle = 70 }",
            "range = 800",
            "body.length: NaN is not",
        ),
        (&format!("{BODY}\ncell_size = 300"), "range = 800", "it needs cells of at least 338"),
        (BODY, "range = 800, x = 80", "sensors.0.x: 80 is outside the body"),
        (
            &format!("{DISC}\nwheels = {{ base = 130, top_speed = 400 }}"),
            "range = 800",
            "wheels.base",
        ),
        (
            &format!("{DISC}\nwheels = {{ base = 90, top_speed = 0 }}"),
            "range = 800",
            "wheels.top_speed",
        ),
        (DISC, "range = 800, kind = 'radar'", "expected one of `ray`, `infrared`, `tof`, `sonar`"),
        (DISC, "kind = 'sonar'", "sensors.0.range: it is missing"),
        (DISC, "range = 800, kind = 'lidar'", "sensors.0.beam: it is missing"),
        (DISC, "range = 800, beam = 30", "sensors.0.beam: a sensor of the kind `ray` has none"),
        (
            DISC,
            "range = 800, kind = 'sonar', beam = 0.5",
            "sensors.0.beam: 0.5 is not from 1 to 120",
        ),
        (DISC, "range = 800, kind = 'sonar', fold_back = 80", "sensors.0.fold_back: a sensor of"),
        (DISC, "range = 800, kind = 'sonar', echo_limit = 91", "sensors.0.echo_limit: 91 is not"),
        (DISC, "range = 800, kind = 'tof', echo_limit = 30", "sensors.0.echo_limit: a sensor of"),
        (DISC, "range = 800, kind = 'sonar', dropouts = 2", "sensors.0.dropouts: 2 is not from 0"),
        (DISC, "range = 800, period = -1", "sensors.0.period: -1 is not"),
        (
            DISC,
            "range = 800, kind = 'lidar', beam = 9, min_range = 800",
            "sensors.0.min_range: 800",
        ),
        (DISC, "kind = 'bumper', x = 50", "sensors.0.x: a sensor of the kind `bumper` has none"),
    ] {
        let message = parse(top, sensor).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
