//! What can be said of the exports without their compilers. `toolchains` builds and runs them.

use thigmo_controller::Language;
use thigmo_export::{Export, ExportError, TARGETS, Target, is_unedited, targets};
use thigmo_world::{Robot, Sensor, SensorKind, SensorKind::*};

fn eyebot() -> Robot {
    toml::from_str(include_str!("../../../environments/robots/eyebot.toml")).unwrap()
}

/// An EyeBot whose sensors `A0`, `A1` and so on all look ahead.
fn with_sensors(count: usize, kind: SensorKind) -> Robot {
    let first = Sensor { kind: Some(kind), ..eyebot().sensors.remove(0) };
    let sensor = |n| Sensor { name: format!("A{n}"), ..first.clone() };
    Robot { sensors: (0..count).map(sensor).collect(), ..eyebot() }
}

/// `robot` with sensors of a kind that `target` has a driver for, all in one place.
fn suited(mut robot: Robot, target: &dyn Target) -> Robot {
    let kind = match target.name() {
        "ros2" => Lidar,
        "pybricks" => Sonar,
        _ => Infrared,
    };
    robot.sensors.iter_mut().for_each(|it| (it.kind, it.x, it.y) = (Some(kind), 0.0, 0.0));
    robot
}

fn reading(sensors: usize) -> String {
    (0..sensors).fold("Fwd".into(), |rest, n| format!("(IfLess A{n} 99 TurnL {rest})"))
}

fn export(
    robot: Option<&Robot>,
    program: &str,
    target: &dyn Target,
) -> Result<String, ExportError> {
    let language = &robot.map_or_else(Language::room, |robot| Language::of(robot).unwrap());
    let tree = &language.set().parse(program).unwrap();
    let notes = &Vec::from_iter(robot.map(|robot| robot.name.clone()));
    Export { language, robot, tree, max_actions: 50, notes }.to(target)
}

#[track_caller]
fn refused(robot: Option<&Robot>, program: &str, target: &dyn Target, cause: &str) {
    let message = export(robot, program, target).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

/// The body of the C export's `one_pass`, on one line.
fn pass(program: &str) -> String {
    let source = export(Some(&eyebot()), program, &targets::C).unwrap();
    let (_, body) = source.split_once("one_pass(void) {").unwrap();
    let lines = body.split_once("\n}").unwrap().0.lines();
    let words = lines.flat_map(|line| line.split("//").next().unwrap().split_whitespace());
    Vec::from_iter(words).join(" ")
}

#[test]
fn a_typed_program_needs_no_scaffolding() {
    let program =
        "(Progn2 (While Front 150 TurnR) (IfLess High Left TurnL (IfLess Left 90 Low Fwd)))";
    assert_eq!(
        pass(program),
        "while (running && sense_front() < 150) { do_turn_r(); } \
         if (sense_left() > THRESHOLD_HIGH) { do_turn_l(); } \
         else if (sense_left() >= 90) { do_fwd(); }"
    );
}

#[test]
fn a_reading_is_held_across_an_action() {
    assert_eq!(
        pass("(IfLess Left TurnL Fwd Low)"),
        "Distance held1; held1 = sense_left(); do_turn_l(); if (held1 < sense_front()) { do_fwd(); }"
    );
}

#[test]
fn a_round_without_an_action_is_the_last() {
    assert_eq!(
        pass("(While Left 200 (IfLess Front 1.5 Fwd Low))"),
        "unsigned long before1; while (running && sense_left() < 200.0f) { before1 = actions; \
         if (sense_front() < 1.5f) { do_fwd(); } if (actions == before1) { break; } }"
    );
}

#[test]
fn names_stay_text() {
    let robot: Robot = toml::from_str(include_str!("toolchains/awkward.toml")).unwrap();
    let program =
        "(IfLess Self ! (Progn2 turn-left TurnLeft) (IfLess 9前??/ _low_ return Vänster🐢))";
    for target in TARGETS.iter().copied() {
        let source = export(Some(&suited(robot.clone(), target)), program, target).unwrap();
        assert!(!source.contains(['\\', '\r', '\0', '\u{202e}']) && !source.contains("??"));
        for line in
            source.lines().filter(|line| line.contains("error out") || line.contains("rot13"))
        {
            assert!(line.starts_with("// ") || line.starts_with("# "), "{line}");
        }
    }
    let source = export(Some(&robot), program, &targets::C).unwrap();
    for name in ["do_turn_left(", "do_turn_left_2(", "do_return(", "do_vansterturtle(", "Vänster"]
    {
        assert!(source.contains(name), "no {name} in {source}");
    }
}

#[test]
fn robios_knows_sensors_by_where_they_look() {
    let mut robot = eyebot();
    robot.sensors[1].angle = 180.0;
    let program = "(IfLess Left Low Fwd Back)";
    let source = export(Some(&robot), program, &targets::Robios7).unwrap();
    assert!(source.contains("case SENSOR_LEFT:\n        return checked(PSDGet(PSD_BACK));"));
    refused(Some(&robot), program, &targets::Robios6, "`Left` at 180 degrees");
    assert!(export(Some(&robot), "(IfLess Right Low Fwd Back)", &targets::Robios6).is_ok());
    refused(Some(&with_sensors(2, Ray)), &reading(2), &targets::Robios6, "one PSD_FRONT");
    robot.actions[2].angle = 22.5;
    refused(Some(&robot), "TurnL", &targets::Robios7, "whole mm and degrees");
}

#[test]
fn the_point_robot_has_no_hardware() {
    for target in TARGETS.iter().copied().filter(|target| target.drives_hardware()) {
        refused(None, "(MF)", target, "point robot");
    }
}

#[test]
fn a_sketch_wires_what_its_board_has_pins_for() {
    let sketch = |count, kind, read| {
        export(Some(&with_sensors(count, kind)), &reading(read), &targets::Arduino)
    };
    for (count, kind, read, rows, says) in [
        (5, Infrared, 1, 5, "Uno or Nano"),
        (5, Sonar, 1, 5, "HC_SR04, A5, A4,"),
        (8, Sonar, 1, 8, "share one trigger"),
        (8, Infrared, 6, 6, "only those that the program reads"),
        (8, Infrared, 8, 8, "an Uno lacks A6 and A7"),
        (9, Sonar, 9, 9, "share one trigger"),
        (8, Tof, 8, 8, "USE_VL53L0X, A3, 0,"),
        (10, Bumper, 10, 10, "USE_SWITCH, A5, 0,"),
        (3, Ray, 0, 0, "Uno or Nano"),
    ] {
        let source = sketch(count, kind, read).unwrap();
        assert_eq!(source.matches("    {SENSOR_").count(), rows);
        assert!(source.contains(says), "no {says} in {source}");
    }
    refused(Some(&with_sensors(9, Infrared)), &reading(9), &targets::Arduino, "reads 9 sensors");
    refused(Some(&with_sensors(10, Sonar)), &reading(10), &targets::Arduino, "reads 10 sensors");
    refused(Some(&with_sensors(9, Tof)), &reading(9), &targets::Arduino, "reads 9 sensors");
}

#[test]
fn no_target_guesses_a_sensor() {
    for (target, drivers) in [
        ("arduino", &[Infrared, Tof, Sonar, Bumper][..]),
        ("ros2", &[Lidar]),
        ("pybricks", &[Sonar, Bumper]),
        ("robios6", &[Ray, Infrared]),
        ("robios7", &[Ray, Infrared]),
        ("python", &SensorKind::ALL),
    ] {
        for kind in SensorKind::ALL {
            let (robot, target) = (with_sensors(1, kind), targets::named(target).unwrap());
            match drivers.contains(&kind) {
                true => _ = export(Some(&robot), &reading(1), target).unwrap(),
                false => {
                    refused(Some(&robot), &reading(1), target, &format!("has kind = \"{kind}"))
                }
            }
        }
    }
    let mut robot = with_sensors(2, Lidar);
    robot.sensors[1].y += 1.0;
    refused(Some(&robot), &reading(2), &targets::Ros2, "`A0` and `A1` are in different places");
    (robot.sensors[0].kind, robot.sensors[0].fold_back) = (None, 0.0);
    refused(Some(&robot), &reading(1), &targets::Pybricks, "Add kind = \"sonar\" or");
    refused(Some(&with_sensors(5, Sonar)), &reading(5), &targets::Pybricks, "4 ports");
}

#[test]
fn what_a_target_could_not_build_is_refused() {
    let robot = Some(&eyebot());
    let nested =
        |open: &str, close: &str, levels| open.repeat(levels) + "Fwd" + &close.repeat(levels);
    refused(robot, &nested("(While Left 9 ", ")", 21), &targets::Python, "21 loops");
    refused(robot, &nested("(IfLess Left 9 ", " Back)", 254), &targets::Python, "254 levels");
    let largest = (0..15).fold("Fwd".to_owned(), |half, _| format!("(Progn2 {half} {half})"));
    for target in [&targets::Arduino as &dyn Target, &targets::Rust, &targets::Python] {
        refused(robot, &largest, target, "32768 statements");
    }
    refused(robot, &largest, &targets::Dot, "65535 nodes");
    assert_eq!(export(robot, &largest, &targets::C).unwrap().matches("do_fwd();").count(), 32768);
}

#[test]
fn an_edit_breaks_the_checksum_and_line_endings_do_not() {
    for target in TARGETS.iter().copied() {
        let source = export(Some(&eyebot()), "Fwd", target).unwrap();
        assert!(is_unedited(&source) && is_unedited(&source.replace('\n', "\r\n")));
        assert!(!is_unedited(&source.replace("186", "187")));
        assert!(!is_unedited(&(source + "more\n")));
    }
}
