//! The point robot's room.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_world::room::{Move, Room, Survey, Walk};

const PILLARS: &str = "......\n.#..#.\n..#...\n...S.#\n#.....";

#[test]
fn a_long_walk_never_leaves_free_floor() {
    let survey = Survey::new(PILLARS.parse().unwrap());
    let (mut walk, rng) = (Walk::new(&survey), &mut Rng::seed_from_u64(1));
    for _ in 0..200_000 {
        let before = walk.stance();
        walk.act([Move::Forward, Move::Backward, Move::Left, Move::Right][rng.random_range(0..4)]);
        let after = walk.stance();
        assert!(survey.room().is_free(after.x, after.y), "{before:?} to {after:?}");
    }
    assert!(walk.tiles() > 20);
}

#[test]
fn rooms_print_and_read_back() {
    let room: Room = format!("; mine\r\n\r\n{}", PILLARS.replace('\n', " \r\n")).parse().unwrap();
    assert_eq!(room, PILLARS.parse().unwrap());
    assert_eq!(room, room.to_string().parse().unwrap());
}

#[test]
fn faults_name_their_line() {
    for (text, expected) in [
        ("S.\n.", "line 2: this row has 1 tiles, and the first has 2"),
        ("S.?.", "line 1: '?' is no tile"),
        (".#\nstart 23 5 0", "line 2: the start is not on free floor"),
        ("..\nstart 5 5 12", "line 2: expected `start X Y HEADING`"),
        ("..", "the room has no start"),
    ] {
        let message = text.parse::<Room>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message:?}");
    }
}
