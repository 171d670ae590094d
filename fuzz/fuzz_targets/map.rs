#![no_main]

use thigmo_world::{Course, Placed, Placement, Walls, formats};

const DIAMETER: f32 = 100.0;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let split = bytes.windows(2).position(|pair| pair == b"@@");
    let (file, image) = split.map_or((bytes, &[][..]), |at| (&bytes[..at], &bytes[at + 2..]));
    let images = |_: &str| Ok(image.to_vec());
    let Ok(drawing) = formats::read(file, &images) else { return };
    let tile_size = bytes.len().is_multiple_of(4).then_some(2.0 * DIAMETER);
    let options = Placement { tile_size, ..Placement::new(DIAMETER) };
    let Ok(Placed { map, .. }) = drawing.place_with(&options) else { return };
    assert!(map.walls.clearance(map.start.at) >= DIAMETER / 2.0);
    assert!(map.goal.is_none_or(|goal| !goal.contains(map.start.at) && map.route > 0.0));

    let (text, wall_thickness) = match &map.walls {
        Walls::Grid(grid) => {
            (formats::write_maz(grid, Some(map.start), map.goal), Some(grid.thickness))
        }
        Walls::Lines(_) => (formats::write_wld(&map), None),
    };
    let again = formats::read(text.as_bytes(), &images).unwrap();
    assert_eq!(again.walls(&Placement { wall_thickness, ..options }).unwrap(), map.walls);
    Course::new(map, DIAMETER);
});
