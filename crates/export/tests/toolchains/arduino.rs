//! The sketch on a simulated ATmega328P, driven only through its pins.

use std::{fs, path::Path};

use rayon::prelude::*;
use tempfile::TempDir;
use thigmo_export::targets;
use thigmo_world::{Point, Robot, Sensor, SensorKind};

use crate::{case, case::Case, command, common, programs, run, smooth, write_all};

const ARDUINO: &str = "/usr/share/arduino/hardware/arduino/avr";
/// What an Uno's boot loader leaves of the flash, and three quarters of its RAM.
const FLASH: usize = 32_256;
const RAM: usize = 1536;

/// A sensor's kind and its fold point.
type Part = (SensorKind, f32);
const GP2Y0A21: Part = (SensorKind::Infrared, 80.0);
const GP2D120: Part = (SensorKind::Infrared, 40.0);
const HC_SR04: Part = (SensorKind::Sonar, 0.0);
const VL53L0X: Part = (SensorKind::Tof, 0.0);
const SWITCH: Part = (SensorKind::Bumper, 0.0);

/// A ring of sensors. A Sharp's range is cut to where the converter still tells apart every mm, so
/// that the moves must be exactly the simulator's.
fn ring(parts: &[Part]) -> Robot {
    let names = ["Front", "Left", "Right", "A", "B", "C", "D", "E"];
    let sensors = parts.iter().zip(names).zip(0..).map(|((&(kind, fold_back), name), place)| {
        let angle = [0.0, 90.0, -90.0, 45.0, -45.0, 135.0, -135.0, 180.0][place];
        let range = if fold_back == 0.0 { 800.0 } else { 100.0 + fold_back };
        let bare =
            Sensor { name: name.into(), kind: Some(kind), angle, range, ..Sensor::default() };
        let Point { x, y } = Point::direction(angle) * 60.0;
        if bare.measures_distance() {
            Sensor { x, y, noise: 0.03, fold_back, ..bare }
        } else {
            bare
        }
    });
    let mut robot = Robot { sensors: sensors.collect(), wheels: None, ..common::eyebot() };
    robot.actions[2].angle = 22.5;
    robot
}

/// A folder with each case's sketch, and the board that runs them.
struct Sketches(TempDir);

impl Sketches {
    fn of(cases: &[Case]) -> Self {
        Self::inside(write_all(cases, &targets::Arduino, "ino").0)
    }

    fn inside(folder: TempDir) -> Self {
        let source = "HARNESS/arduino/replay.c -isystem /usr/include/simavr -lsimavr -lm";
        run(folder.path(), &format!("gcc -std=gnu2x -O1 -Wall -Wextra -Werror {source} -o replay"));
        Self(folder)
    }

    fn folder(&self) -> &Path {
        self.0.path()
    }

    /// The call that builds a sketch as a user would, in a folder of its own.
    fn builder(&self, board: &str, number: usize) -> String {
        let name = format!("p{number}");
        fs::create_dir_all(self.folder().join(&name)).unwrap();
        run(self.folder(), &format!("cp {name}.ino {name}"));
        format!("HARNESS/arduino/build {board} {name}/{name}.ino built")
    }

    /// Builds one for an Uno, and gives the call that runs it.
    fn build(&self, number: usize) -> String {
        run(self.folder(), &self.builder("uno", number));
        run(self.folder(), &format!("cp built/p{number}.ino.elf ."));
        self.call(number)
    }

    /// The same, several times as fast, from the core and libraries that [`Self::build`] has left.
    fn build_quickly(&self, number: usize) -> String {
        let line = format!(
            "avr-g++ -std=gnu++11 -fno-exceptions -fno-threadsafe-statics -mmcu=atmega328p \
             -DF_CPU=16000000L -Os -flto -Wall -Wextra -Werror -I {ARDUINO}/cores/arduino \
             -I {ARDUINO}/variants/standard -I {ARDUINO}/libraries/Wire/src \
             -I HARNESS/arduino/libraries/VL53L0X -x c++ p{number}.ino -x none {} \
             built/core/core.a -lm -Wl,--gc-sections -o p{number}.ino.elf",
            match self.source(number).contains("<Wire.h>") {
                true => "built/libraries/Wire/Wire.cpp.o built/libraries/Wire/utility/twi.c.o",
                false => "",
            }
        );
        run(self.folder(), &line);
        self.call(number)
    }

    fn source(&self, number: usize) -> String {
        fs::read_to_string(self.folder().join(format!("p{number}.ino"))).unwrap()
    }

    fn call(&self, number: usize) -> String {
        let sizes = run(self.folder(), &format!("avr-size p{number}.ino.elf"));
        let sizes = Vec::from_iter(sizes.split_whitespace().flat_map(str::parse::<usize>));
        let (flash, ram) = (sizes[0] + sizes[1], sizes[1] + sizes[2]);
        assert!(flash <= FLASH && ram <= RAM, "p{number} needs {flash} of flash and {ram} of RAM");
        format!("./replay p{number}.ino p{number}.ino.elf")
    }

    fn play(&self, settings: &str, call: &str, key: &str, script: &str) -> String {
        case::replay(self.folder(), &format!("env {settings} {call} {key}"), script)
    }
}

/// The moves in a board's log, to the nearest mm or degree.
fn moves(log: &str) -> Vec<String> {
    let moves = log.lines().filter(|line| line.starts_with("drive") || line.starts_with("turn"));
    let moves = moves.map(|line| line.split_once(' ').unwrap());
    moves.map(|(verb, by)| format!("{verb} {:.0}", by.parse::<f32>().unwrap())).collect()
}

#[test]
fn arduino_fits_and_makes_the_simulator_s_moves() {
    let mut awkward = programs::awkward();
    awkward.sensors.iter_mut().for_each(|sensor| sensor.kind = Some(SensorKind::Tof));
    let mixed = ring(&[GP2Y0A21, HC_SR04, VL53L0X, SWITCH, GP2D120]);
    let sets = [
        programs::random(Some(&mixed), 24),
        programs::random(Some(&ring(&[GP2Y0A21; 3])), 20),
        programs::random(Some(&ring(&[HC_SR04; 5])), 14),
        programs::random(Some(&ring(&[VL53L0X; 8])), 12),
        programs::random(Some(&ring(&[GP2Y0A21; 8])), 10),
        programs::random(Some(&ring(&[HC_SR04; 8])), 8),
        programs::random(Some(&awkward), 6),
        programs::odd(&ring(&[GP2Y0A21; 3])),
        vec![programs::long(&mixed, 500)],
    ];
    let cases: Vec<Case> = sets.into_iter().flatten().collect();
    let sketches = Sketches::of(&cases);
    sketches.build(0);
    cases.par_iter().enumerate().for_each(|(number, case)| {
        let line = format!("{} button", sketches.build_quickly(number));
        case.check_trace(&case.traces[number % 2], sketches.folder(), &line, 0.35);
    });
}

#[test]
fn arduino_calibrates_over_the_serial_port_and_any_move_can_be_stopped() {
    let mut robot = common::eyebot();
    robot.wheels = None;
    let sketches = Sketches::of(&[programs::written(&robot, "(IfLess Front 300 TurnR Fwd)")]);
    let board = sketches.build(0);
    let script = "3 3 2  0 700 200 200  1 250 200 200  1 700 200 200";
    assert_eq!(moves(&sketches.play("", &board, "g", script)), ["drive 100", "turn -15"]);

    let still = format!("3 25 25 {}", "1 100 150 800 ".repeat(25));
    let press = |settings: &str, key: &str| sketches.play(settings, &board, key, &still);
    let shown = press("", "S");
    for line in ["front: 100 mm, raw 460", "left: 150 mm", "right: 800 mm, raw 82"] {
        assert!(shown.contains(line), "no {line} in {shown}");
    }
    assert_eq!(moves(&press("", "d")), ["drive 500"]);
    assert_eq!(moves(&press("", "t")), ["turn 360"]);
    assert_eq!(moves(&press("", "m")), ["turn 15"; 24]);
    assert!(moves(&press("", "x")).is_empty(), "it moved without being told to");
    // Half of the full speed is halfway from the dead band of 40 to 255.
    assert!(press("POWERS=1", "d").contains("powers 148 148"));
    assert!(press("POWERS=1", "f").contains("powers 255 255\ndrive 396"));

    for stop in ["PRESS_MS", "TYPE_MS"] {
        // 5 ms is 1 mm, or half a degree.
        for (key, ms, made) in [
            ("d", 520, "drive 100"),
            ("f", 520, "drive 100"),
            ("t", 520, "turn 50"),
            ("m", 70, "turn 5"),
            ("g", 70, "turn -5"),
        ] {
            assert_eq!(moves(&press(&format!("{stop}={ms}"), key)), [made], "{key}, {stop}");
        }
        for key in ["l", "r"] {
            let log = press(&format!("{stop}=9900"), key);
            assert!(log.contains("The power was 50\r") && moves(&log).is_empty(), "{log}");
        }
    }
}

#[test]
fn arduino_asks_for_a_nano_where_an_uno_has_too_few_pins() {
    let program = "(IfLess (IfLess A B C D) (IfLess E Left Right Front) Fwd Back)";
    let sketches = Sketches::of(&[programs::written(&ring(&[GP2Y0A21; 8]), program)]);
    let refused = command(sketches.folder(), &sketches.builder("uno", 0)).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("Use a Nano"));
    run(sketches.folder(), &sketches.builder("nano:cpu=atmega328", 0));
}

#[test]
fn arduino_reads_each_sensor_s_curve_over_its_whole_range() {
    // Distances in mm with the output in mV, read off the data sheets' graphs.
    #[rustfmt::skip]
    let long = [
        (100, 2250), (200, 1300), (300, 900), (400, 750), (500, 600), (600, 500), (700, 450), (800, 400),
    ];
    #[rustfmt::skip]
    let short = [
        (40, 2720), (50, 2330), (60, 2010), (70, 1760), (80, 1550), (90, 1400), (100, 1250), (120, 1040),
        (140, 920), (160, 820), (180, 730), (200, 660), (250, 530), (300, 420), (300, 400),
    ];
    // The board takes these sensors' distances. Beyond its range each must read as far away.
    let sonar = [(20, 20), (100, 100), (500, 500), (2000, 2000), (4000, 4000), (6517, 9000)];
    let tof = [(30, 30), (255, 255), (256, 256), (2000, 2000), (100_000, 9000)];
    let curves: [(_, &[(u32, u32)], _); 4] = [
        (GP2Y0A21, &long, 0.06),
        (GP2D120, &short, 0.05),
        (HC_SR04, &sonar, 0.005),
        (VL53L0X, &tof, 0.0),
    ];
    let sketches = Sketches::of(&curves.map(|(part, ..)| programs::written(&ring(&[part]), "Fwd")));
    for (number, (_, curve, tolerance)) in curves.into_iter().enumerate() {
        let board = sketches.build(number);
        for &(mm, output) in curve {
            let script = format!("1 1 1  0 {output}");
            let log = sketches.play("MILLIVOLTS=1 WATCH_MS=300", &board, "s", &script);
            let shown = log.split_once("front: ").and_then(|(_, rest)| rest.split_once(" mm"));
            let read: f32 = shown.unwrap_or_else(|| panic!("{log}")).0.parse().unwrap();
            assert!((read / mm as f32 - 1.0).abs() <= tolerance, "{mm} mm reads {read}");
        }
    }
}

#[test]
fn arduino_stops_for_a_failed_sensor_but_not_for_one_that_sees_nothing() {
    let sonar = [("high", "stuck high"), ("hung", "stuck high"), ("low", "stuck low")];
    let tof = [("unplugged", "no answer"), ("frozen", "stopped measuring")];
    // Eight sonars share a trigger, so reading the first also pings the second.
    let robots: [(&[Part], &[_]); 4] = [
        (&[HC_SR04; 2], &sonar),
        (&[HC_SR04; 8], &sonar),
        (&[VL53L0X; 2], &tof),
        (&[GP2Y0A21; 2], &[("shorted", "too high")]),
    ];
    let program = "(IfLess Front 150 TurnR (IfLess Left 150 TurnL Fwd))";
    let sketches = Sketches::of(&robots.map(|(parts, _)| programs::written(&ring(parts), program)));
    for (number, (parts, faults)) in robots.into_iter().enumerate() {
        let board = sketches.build(number);
        let play = |scene: &str, left: [u16; 5]| {
            let frames =
                left.map(|left| format!("1 500 {left} {}", "500 ".repeat(parts.len() - 2)));
            let script = format!("{} 5 4 {}", parts.len(), frames.concat());
            sketches.play(&format!("WATCH_MS=3000 {scene}"), &board, "g", &script)
        };
        for (fault, says) in faults {
            for frame in [0, 2] {
                let log = play(&format!("FAULT={fault} FAULT_FRAME={frame}"), [500; 5]);
                assert!(log.contains("front: ") && log.contains(says), "{fault}: {log}");
                assert!(log.ends_with(&format!("end {frame}\n")), "{log}");
                assert_eq!(moves(&log), vec!["drive 100"; frame]);
            }
        }
        for silence in ["SILENCE_MS=38", "SILENCE_MS=200"] {
            let log = play(silence, [9000, 120, 9000, 9000, 9000]);
            let verbs = Vec::from_iter(moves(&log).into_iter().map(|made| made[..4].to_owned()));
            assert_eq!(verbs, ["driv", "turn", "driv", "driv"]);
        }
    }
}

/// `rigs/` runs these in closed loop.
#[test]
fn arduino_builds_and_fits_a_smooth_program() {
    let on_wheels = |parts: &[Part]| Robot {
        wheels: smooth::wheeled(common::eyebot(), &[], 50.0).wheels,
        ..ring(parts)
    };
    let mixed = on_wheels(&[VL53L0X, HC_SR04, GP2Y0A21, SWITCH, HC_SR04]);
    let mut cases = vec![smooth::Case::nested(&mixed, 39)];
    for robot in [mixed, on_wheels(&[HC_SR04; 3]), on_wheels(&[GP2Y0A21; 3])] {
        cases.extend(smooth::Case::random(&robot, 4));
    }
    let sketches = Sketches::inside(smooth::write_all(&cases, &targets::Arduino, "ino"));
    sketches.build(0);
    (1..cases.len()).into_par_iter().for_each(|number| _ = sketches.build_quickly(number));
}
