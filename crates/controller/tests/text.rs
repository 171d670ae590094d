//! Plain text says what the program does.

use thigmo_controller::Language;
use thigmo_world::Robot;

fn eyebot() -> Language {
    Language::of(&Robot::builtin("eyebot").unwrap()).unwrap()
}

fn text(language: &Language, program: &str) -> String {
    language.text(&language.set().parse(program).unwrap()).to_string()
}

#[test]
fn each_form_reads_as_it_runs() {
    for (program, expected) in [
        ("(IfLess 378 Left Fwd Skip)", "if Left > 378:\n  Fwd"),
        ("(IfLess 378 Left Skip Fwd)", "if Left <= 378:\n  Fwd"),
        ("(IfLess Left Front Skip Fwd)", "if Left >= Front:\n  Fwd"),
        ("(Progn2 Left (IfLess Left 5 Skip 7))", "do nothing"),
        ("(Progn2 (Progn2 TurnR TurnR) (Progn2 TurnR Fwd))", "TurnR x 3\nFwd"),
        ("(Progn2 (While Front 9 TurnR) TurnR)", "while Front < 9:\n  TurnR\nTurnR"),
        (
            "(IfLess Left 1 Fwd (IfLess Left 2 Back TurnL))",
            "if Left < 1:\n  Fwd\nelse if Left < 2:\n  Back\nelse:\n  TurnL",
        ),
        (
            "(IfLess Left 1 Fwd (Progn2 (IfLess Left 2 Back Skip) TurnL))",
            "if Left < 1:\n  Fwd\nelse:\n  if Left < 2:\n    Back\n  TurnL",
        ),
        ("(IfLess Left TurnL Fwd Skip)", "held1 = Left\nTurnL\nif held1 < Front:\n  Fwd"),
        (
            "(IfLess (IfLess Left 1 Right 2) 3 Fwd Skip)",
            "if Left < 1:\n  held1 = Right\nelse:\n  held1 = 2\nif held1 < 3:\n  Fwd",
        ),
        ("(While Fwd 9 Back)", "repeat:\n  Fwd\n  if Front >= 9: stop repeating\n  Back"),
    ] {
        assert_eq!(text(&eyebot(), program), expected, "{program}");
    }
}

#[test]
fn only_the_written_opening_is_marked() {
    let opening = eyebot().set().parse("(Progn2 TurnR (While 100 Left Skip))").unwrap();
    let language = eyebot().with_opening(opening, vec![3, 5]);
    assert_eq!(
        text(&language, "(Progn2 TurnR (While 120 Left Fwd))"),
        "TurnR              # written\nwhile Left > 120:  # written, but 120 evolved\n  Fwd"
    );
    assert_eq!(text(&language, "(Progn2 TurnR Fwd)"), "TurnR\nFwd");
}
