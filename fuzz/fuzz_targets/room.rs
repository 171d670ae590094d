#![no_main]

use thigmo_world::room::{Move, Room, Survey, Walk};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(room) = text.parse::<Room>() else { return };
    assert_eq!(room.to_string().parse::<Room>().unwrap(), room);
    let survey = Survey::new(room);
    let mut walk = Walk::new(&survey);
    for byte in text.bytes() {
        walk.act([Move::Left, Move::Backward, Move::Forward, Move::Right][usize::from(byte % 4)]);
        assert!(survey.room().is_free(walk.stance().x, walk.stance().y));
    }
    assert!(walk.tiles() <= survey.wall_tiles());
});
