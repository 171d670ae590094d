//! The sketch on a simulated ATmega328P, driven only through its pins.

use std::{fs, path::Path};

use rayon::prelude::*;
use thigmo_export::targets;
use thigmo_world::{Point, Robot, Sensor};

use crate::{case, case::Case, command, common, output, programs, run, write_all};

const ARDUINO: &str = "/usr/share/arduino/hardware/arduino/avr";
/// What an Uno's boot loader leaves of the flash, and three quarters of its RAM.
const FLASH: usize = 32_256;
const RAM: usize = 1536;

fn flags() -> String {
    format!(
        "-mmcu=atmega328p -DF_CPU=16000000L -Os -ffunction-sections -fdata-sections \
         -I {ARDUINO}/cores/arduino -I {ARDUINO}/variants/standard"
    )
}

const CPP: &str = "avr-g++ -std=gnu++11 -fno-exceptions -fno-threadsafe-statics";

/// Builds the Arduino core, the stand-in for `delay`, and the board around the chip.
fn prepare(folder: &Path) {
    let core = "wiring.c wiring_analog.c wiring_digital.c wiring_pulse.c wiring_pulse.S hooks.c \
                WInterrupts.c HardwareSerial.cpp HardwareSerial0.cpp Print.cpp main.cpp abi.cpp";
    core.par_split_whitespace().for_each(|file| {
        let compiler = if file.ends_with("cpp") { CPP } else { "avr-gcc" };
        run(
            folder,
            &format!("{compiler} {} -c {ARDUINO}/cores/arduino/{file} -o {file}.o", flags()),
        );
    });
    let objects: String = core.split_whitespace().map(|file| format!("{file}.o ")).collect();
    run(folder, &format!("avr-ar rcs core.a {objects}"));
    run(folder, &format!("avr-gcc {} -Wall -Werror -c HARNESS/quick_delay.c", flags()));
    let simavr = "-isystem /usr/include/simavr -lsimavr -lm";
    run(
        folder,
        &format!("gcc -std=gnu2x -O1 -Wall -Wextra -Werror HARNESS/board.c {simavr} -o board"),
    );
}

/// Builds a sketch, and gives the call that runs it. `quick` skips the time spent in `delay`.
fn build(folder: &Path, name: &str, quick: bool) -> String {
    let (flags, wrap) = (flags(), if quick { "quick_delay.o -Wl,--wrap=delay" } else { "" });
    let sketch = format!("-Wall -Wextra -Werror -x c++ {name}.ino -x none");
    run(
        folder,
        &format!("{CPP} {flags} {sketch} {wrap} core.a -lm -Wl,--gc-sections -o {name}.elf"),
    );
    let sizes = run(folder, &format!("avr-size {name}.elf"));
    let sizes: Vec<usize> = sizes.split_whitespace().filter_map(|size| size.parse().ok()).collect();
    let (flash, ram) = (sizes[0] + sizes[1], sizes[1] + sizes[2]);
    assert!(flash <= FLASH && ram <= RAM, "{name} needs {flash} bytes of flash and {ram} of RAM");
    format!("./board {name}.elf")
}

/// The sensors as a user would wire them from the sketch's table: number, model, pin and trigger.
fn wiring(folder: &Path, name: &str) -> String {
    let sketch = fs::read_to_string(folder.join(format!("{name}.ino"))).unwrap();
    let pin = |pin: &str| match pin.strip_prefix('A') {
        Some(channel) => 14 + channel.parse::<u8>().unwrap(),
        None => pin.parse().unwrap(),
    };
    let rows = sketch.lines().filter_map(|line| line.strip_prefix("    {SENSOR_"));
    let wires = rows.map(|row| {
        let cells: Vec<_> = row.split(", ").collect();
        let (_, number) = sketch.split_once(&format!("    SENSOR_{} = ", cells[0])).unwrap();
        let number = number.split([',', '\n']).next().unwrap();
        let model = ["HC_SR04", "GP2Y0A21", "GP2D120"].iter().position(|model| row.contains(model));
        format!(" {number},{},{},{}", model.unwrap(), pin(cells[3]), pin(cells[4]))
    });
    wires.collect()
}

/// A ring of sensors with these fold points. A Sharp's range is cut to where the converter still
/// tells apart every mm, so that the moves must be exactly the simulator's.
fn ring(folds: &[f32]) -> Robot {
    let names = ["Front", "Left", "Right", "A", "B", "C", "D", "E"];
    let sensors = folds.iter().zip(names).zip(0..).map(|((&fold_back, name), place)| {
        let angle = [0.0, 90.0, -90.0, 45.0, -45.0, 135.0, -135.0, 180.0][place];
        let Point { x, y } = Point::direction(angle) * 70.0;
        let range = if fold_back == 0.0 { 800.0 } else { 100.0 + fold_back };
        Sensor {
            name: name.into(),
            x,
            y,
            angle,
            range,
            noise: 0.03,
            fold_back,
            ..Sensor::default()
        }
    });
    let mut robot = Robot { sensors: sensors.collect(), ..common::eyebot() };
    robot.actions[2].angle = 22.5;
    robot
}

/// The moves in a board's log, to the nearest mm or degree.
fn moves(log: String) -> Vec<String> {
    let moves = log.lines().filter(|line| line.starts_with("drive") || line.starts_with("turn"));
    let moves = moves.map(|line| line.split_once(' ').unwrap());
    moves.map(|(verb, by)| format!("{verb} {:.0}", by.parse::<f32>().unwrap())).collect()
}

#[test]
fn arduino_fits_and_makes_the_simulator_s_moves() {
    let sets = [
        programs::random(Some(&ring(&[80.0; 3])), 70),
        programs::random(Some(&ring(&[0.0; 5])), 30),
        programs::random(Some(&ring(&[80.0, 0.0, 40.0, 0.0, 80.0])), 35),
        programs::random(Some(&ring(&[80.0; 8])), 40),
        programs::random(Some(&ring(&[0.0; 8])), 15),
        programs::random(Some(&programs::awkward()), 10),
        programs::odd(&ring(&[80.0; 3])),
        vec![programs::long(500)],
    ];
    let cases: Vec<Case> = sets.into_iter().flatten().collect();
    let (folder, names) = write_all(&cases, &targets::Arduino, "ino");
    let folder = folder.path();
    prepare(folder);
    cases.par_iter().zip(&names).enumerate().for_each(|(number, (case, name))| {
        let line = format!("{} button {}", build(folder, name, true), wiring(folder, name));
        case.check_trace(&case.traces[number % 2], folder, &line, 0.3);
    });
}

#[test]
fn arduino_calibrates_over_the_serial_port_in_real_time() {
    let cases = [
        programs::written(&common::eyebot(), "(IfLess Front 300 TurnR Fwd)"),
        programs::written(
            &ring(&[80.0; 8]),
            "(IfLess (IfLess A B C D) (IfLess E Left Right Front) Fwd Back)",
        ),
    ];
    let (folder, _) = write_all(&cases, &targets::Arduino, "ino");
    let folder = folder.path();
    prepare(folder);
    let press = |board: &str, key: &str, script: &str| {
        case::replay(folder, &format!("{board} {key} {}", wiring(folder, "p0")), script)
    };

    // With the real `delay`, the sketch is just what a user flashes.
    let board = build(folder, "p0", false);
    let script = "3 3 2  0 700 200 200  1 250 200 200  1 700 200 200";
    assert_eq!(moves(press(&board, "g", script)), ["drive 100", "turn -15"]);

    let (board, still) =
        (build(folder, "p0", true), format!("3 25 25 {}", "1 100 150 800 ".repeat(25)));
    let shown = press(&board, "S", &still);
    for line in ["front: 100 mm, raw 460", "left: 150 mm", "right: 800 mm, raw 82"] {
        assert!(shown.contains(line), "no {line} in {shown}");
    }
    assert_eq!(moves(press(&board, "d", &still)), ["drive 500"]);
    assert_eq!(moves(press(&board, "t", &still)), ["turn 360"]);
    assert_eq!(moves(press(&board, "m", &still)), ["turn 15"; 24]);
    assert!(moves(press(&board, "x", &still)).is_empty(), "it moved without being told to");

    // Any move stops within 25 ms, which is 5 mm or 2.5 degrees.
    for (stop, quick) in [("PRESS_MS", true), ("TYPE_MS", false)] {
        let board = build(folder, "p0", quick);
        for (key, stop_ms, most) in
            [("d", 510, 101.0), ("t", 510, 51.0), ("m", 60, 6.0), ("g", 60, 6.0)]
        {
            let moved = moves(press(&format!("env {stop}={stop_ms} {board}"), key, &still));
            let [moved] = &moved[..] else { panic!("{key} went on after {stop}: {moved:?}") };
            let amount: f32 = moved.split_once(' ').unwrap().1.parse().unwrap();
            assert!((0.6 * most..=most).contains(&amount.abs()), "{key} after {stop}: {moved}");
        }
    }

    let for_uno = |name| format!("{CPP} {} -DARDUINO_AVR_UNO -fsyntax-only -x c++ {name}", flags());
    output(&mut command(folder, &for_uno("p0.ino")));
    let refused = command(folder, &for_uno("p1.ino")).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("Use a Nano"));
}

/// Distances in mm with the output in mV, read off the data sheets' graphs, over each rated range.
const GP2Y0A21: &[(u16, u16)] = &[
    (100, 2250),
    (200, 1300),
    (300, 900),
    (400, 750),
    (500, 600),
    (600, 500),
    (700, 450),
    (800, 400),
];
#[rustfmt::skip]
const GP2D120: &[(u16, u16)] = &[
    (40, 2720), (50, 2330), (60, 2010), (70, 1760), (80, 1550), (90, 1400), (100, 1250), (120, 1040),
    (140, 920), (160, 820), (180, 730), (200, 660), (250, 530), (300, 420), (300, 400),
];
/// The board takes an HC-SR04's distance, and times the echo by the speed of sound.
const HC_SR04: &[(u16, u16)] = &[(20, 20), (100, 100), (500, 500), (2000, 2000), (4000, 4000)];

#[test]
fn arduino_reads_each_sensor_s_curve_over_its_whole_range() {
    let curves = [(80.0, GP2Y0A21, 0.06), (40.0, GP2D120, 0.05), (0.0, HC_SR04, 0.005)];
    let cases = curves.map(|(fold, ..)| programs::written(&ring(&[fold]), "Fwd"));
    let (folder, names) = write_all(&cases, &targets::Arduino, "ino");
    let folder = folder.path();
    prepare(folder);
    for ((_, curve, tolerance), name) in curves.into_iter().zip(&names) {
        let board = format!(
            "env MILLIVOLTS=1 WATCH_MS=150 {} s {}",
            build(folder, name, true),
            wiring(folder, name)
        );
        for &(mm, output) in curve {
            let log = case::replay(folder, &board, &format!("1 1 1  0 {output}"));
            let shown = log.split_once("front: ").and_then(|(_, rest)| rest.split_once(" mm"));
            let read: f32 = shown.unwrap_or_else(|| panic!("{log}")).0.parse().unwrap();
            assert!((read / f32::from(mm) - 1.0).abs() <= tolerance, "{mm} mm reads {read}");
        }
    }
}

#[test]
fn arduino_stops_for_a_failed_sonar_but_not_for_a_silent_one() {
    // Eight sonars share a trigger, so reading the first also pings the second.
    let program = "(IfLess Front 300 TurnR (IfLess Left 300 TurnL Fwd))";
    let cases = [2, 8].map(|sonars| programs::written(&ring(&vec![0.0; sonars]), program));
    let (folder, names) = write_all(&cases, &targets::Arduino, "ino");
    let folder = folder.path();
    prepare(folder);
    for (sonars, name) in [2, 8].into_iter().zip(&names) {
        let board = format!("{} g {}", build(folder, name, true), wiring(folder, name));
        let play = |scene: &str, left: [u16; 5]| {
            let frames = left.map(|left| format!("1 500 {left} {}", "500 ".repeat(sonars - 2)));
            let line = format!("env WATCH_MS=2000 {scene} {board}");
            case::replay(folder, &line, &format!("{sonars} 5 4 {}", frames.concat()))
        };
        for (fault, level) in [("high", "high"), ("hung", "high"), ("low", "low")] {
            let log = play(&format!("ECHO={fault}"), [500; 5]);
            assert!(log.contains(&format!("front: no pulse, Echo is stuck {level}")), "{log}");
            assert!(log.ends_with("end 2\n"), "{log}");
            assert_eq!(moves(log), ["drive 100"; 2]);
        }
        for silence in ["SILENCE_MS=38", "SILENCE_MS=200"] {
            let log = play(silence, [9000, 200, 9000, 9000, 9000]);
            assert_eq!(moves(log), ["drive 100", "turn 23", "drive 100", "drive 100"]);
        }
    }
}
