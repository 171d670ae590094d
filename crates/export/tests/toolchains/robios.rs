//! The EyeBot programs, on stand-ins for each real header that is known to differ.

use thigmo_export::{
    Target,
    targets::{Robios6, Robios7},
};

use crate::{case, check_c, command, common, programs, run, write_all};

const SIX: &str = "-I HARNESS/robios6";
const SEVEN: &str = "-I HARNESS/robios7";
const PROGRAM: &str = "(IfLess Front Left TurnR Fwd)";

#[test]
fn robios6_makes_the_simulator_s_moves() {
    // The compiler of its day knew no declaration after a statement.
    let flags = ["", "-DSHORT_NAME -DDRIVE_NAME=VW"]
        .map(|header| format!("{SIX} {header} -Wdeclaration-after-statement"));
    check_c(
        &programs::for_eyebots(),
        &Robios6,
        &flags.each_ref().map(|flags| ("robios6/eyebot.c", &flags[..])),
    );
}

#[test]
fn robios7_makes_the_simulator_s_moves_with_each_header() {
    let flags = [
        "-DFRONT_FIRST",
        "-DLEFT_FIRST",
        "-DEARLY_CALLS -DDRIVE_DONE=VWDriveDone -DPSD_LEFT=1 -DPSD_FRONT=2 -DPSD_RIGHT=3",
    ];
    let flags = flags.map(|header| format!("{SEVEN} {header}"));
    check_c(
        &programs::for_eyebots(),
        &Robios7,
        &flags.each_ref().map(|flags| ("robios7/eyebot.c", &flags[..])),
    );
}

#[test]
fn robios_stops_the_build_and_says_what_to_define() {
    for (target, flags, advice) in [
        (&Robios7 as &dyn Target, SEVEN.to_owned(), "-DPSD_FRONT=N"),
        (&Robios7, format!("{SEVEN} -DPSD_FRONT=2"), "-DPSD_LEFT=N"),
        (&Robios7, format!("{SEVEN} -DLEFT_FIRST -DEARLY_CALLS"), "-DDRIVE_DONE=VWDriveDone"),
        (&Robios6, format!("{SIX} -DSHORT_NAME"), "-DDRIVE_NAME=VW"),
    ] {
        let (folder, _) = write_all(&[programs::written(&common::eyebot(), PROGRAM)], target, "c");
        let built = command(folder.path(), &format!("gcc {flags} -c p0.c")).output().unwrap();
        let message = String::from_utf8_lossy(&built.stderr);
        assert!(!built.status.success() && message.contains(advice), "{flags}: {message}");
    }
}

#[test]
fn robios_waits_for_go_and_stops_in_mid_move() {
    for (target, flags) in [
        (&Robios6 as &dyn Target, format!("{SIX} HARNESS/robios6/eyebot.c")),
        (&Robios7, format!("{SEVEN} -DFRONT_FIRST HARNESS/robios7/eyebot.c")),
    ] {
        let (folder, _) = write_all(&[programs::written(&common::eyebot(), PROGRAM)], target, "c");
        run(folder.path(), &format!("gcc {flags} p0.c -o p0"));
        for (scene, expected) in [
            ("plain", &["turn", "drive", "turn"][..]),
            ("refuse", &[]),
            ("blind", &["turn", "drive"]),
            ("interrupt", &["turn", "drive", "halted"]),
            ("fault", &["turn", "drive", "halted"]),
        ] {
            let script = "3 4 3  0 90 200 0  1 300 200 0  1 90 200 0  1 90 200 0";
            let log = case::replay(folder.path(), &format!("env SCENE={scene} ./p0"), script);
            let verbs = log
                .lines()
                .filter_map(|line| line.split(' ').next())
                .filter(|&verb| verb != "read");
            assert_eq!(Vec::from_iter(verbs), expected, "{scene} on {}", target.name());
        }
    }
}
