//! Starts, goals and wall tiles are where a robot can really get to.

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_world::formats::{Drawing, read, write_wld};
use thigmo_world::generate::{MazeKind, maze, room};
use thigmo_world::*;

const BOX: &str = "0 0 3000 0\n3000 0 3000 2000\n3000 2000 0 2000\n0 2000 0 0\n";

fn drawing(text: &str) -> Drawing {
    read(text.as_bytes(), &|_| Err("no images".into())).unwrap()
}

fn place(text: &str, start: &str, goal: &str) -> Result<Placed, PlacementError> {
    let (start, goal) = (start.parse().ok(), goal.parse().ok());
    drawing(text).place_with(&Placement { start, goal, ..Placement::new(186.0) })
}

#[test]
fn the_start_has_the_most_clearance_inside_the_walls() {
    let square = "0 0 2000 0\n2000 0 2000 2000\n2000 2000 0 2000\n0 2000 0 0\n";
    for outside in ["", "9000 3000 9000 3100"] {
        let map = place(&format!("{square}{outside}"), "", "").unwrap().map;
        assert!((map.start.at - Point::new(1000.0, 1000.0)).length() < 3.0, "{map:?}");
    }
    let hall = place(" _____\n|     |\n|     |\n|_____|", "", "").unwrap().map;
    assert_eq!(hall.start.at, Point::new(540.0, 540.0));
}

#[test]
fn an_open_corridor_is_driven_inside() {
    let placed = place("0 0 5000 5000\n0 800 5000 5800", "", "").unwrap();
    for Point { x, y } in [placed.map.start.at, placed.map.goal.unwrap().centre()] {
        assert!((0.0..800.0).contains(&(y - x)), "({x}, {y})");
    }
    assert!(placed.notes.contains(&Note::Open));
}

#[test]
fn a_goal_in_a_maze_is_whole_cells_inside_it() {
    let goal = place(" _____\n|____S|", "", "-900,-900,400,900").unwrap().map.goal;
    assert_eq!(goal, Some(Rect { min: Point::default(), max: Point::new(720.0, 360.0) }));
}

#[test]
fn a_gap_is_passed_only_if_the_robot_fits_it() {
    for (gap, fits) in [(150, false), (185, false), (200, true), (400, true)] {
        let text = format!("{BOX}1500 0 1500 900\n1500 {} 1500 2000", 900 + gap);
        assert_eq!(place(&text, "500,500", "2500,500").is_ok(), fits, "{gap}");
    }
}

#[test]
fn a_goal_on_an_island_is_not_along_a_wall() {
    let text = format!("{BOX}1400 1000 1600 1000");
    for (start, goal, along_wall) in [
        ("200,1000,90", "2800,1800", true),
        ("200,1000,90", "1500,1150", false),
        ("1500,850,0", "1500,1150", true),
        ("200,1000,90", "2200,1000", false),
    ] {
        assert_eq!(place(&text, start, goal).unwrap().along_wall, Some(along_wall), "{goal}");
    }
}

#[test]
fn refusals_give_the_figures() {
    let (thick, split) = (format!("{BOX}900 900 1900 900 600 100"), " _____\n|___|_|");
    let ground = "height 3\nwidth 4\nmap\n..@@\n..@.\n..@@";
    for (text, start, goal, parts) in [
        (BOX, "50,500", "", &["50 mm from a wall", "93"][..]),
        (&thick, "1400,900", "", &["inside a wall"]),
        (&thick, "", "1400,900", &["inside a wall"]),
        (BOX, "500,500", "3100,500", &["no route", "186"]),
        (BOX, "500,500", "400,400,600,600", &["is in the goal"]),
        (ground, "900,100", "", &["solid"]),
        (ground, "", "1260,540", &["no route"]),
        (split, "180,180", "900,180", &["2 of 3 cells"]),
        (split, "-500,180", "", &["outside", "(1080, 360)"]),
        ("+-+-+\n|   |\n+-+-+", "", "", &["186", "168"]),
        ("0 0 100 0\n100 0 0 100\n0 100 0 0", "", "", &["no room", "186"]),
        ("0 0 4 0\n4 0 0 3\n0 3 0 0", "", "", &["4 mm across", "metres"]),
        (BOX, "9e9,500", "", &["outside"]),
        ("0 0 9e5 0", "", "", &["900000 mm across"]),
        ("height 1\nwidth 1\nmap\n@", "", "", &["no free floor"]),
    ] {
        let cause = place(text, start, goal).unwrap_err().to_string();
        assert!(parts.iter().all(|part| cause.contains(part)), "{text:?}: {cause}");
    }
}

#[test]
fn bare_numbers_that_look_like_metres_or_radians_are_refused() {
    let around_zero = format!("push -1500 -1000 0\n{BOX}");
    let start = |text| place(&around_zero, text, "").map(|placed| placed.map.start);
    for text in ["1,0.5", "1,-0.5,90", "0,2.5"] {
        assert!(matches!(start(text), Err(PlacementError::MayBeMetres { .. })), "{text}");
    }
    assert_eq!(start("1m,0.5m,-1.57"), Err(PlacementError::MayBeRadians(-1.57)));
    for (text, x, y, heading) in [
        ("0,0,0", 0.0, 0.0, 0.0),
        ("40,8,5", 40.0, 8.0, 5.0),
        ("1mm,0.5mm,1.5deg", 1.0, 0.5, 1.5),
        ("(1 m, 0, 22.5)", 1000.0, 0.0, 22.5),
        ("-25cm,0.5M,-3.14159265rad", -250.0, 500.0, 180.0),
    ] {
        assert_eq!(start(text), Ok(Pose { at: Point::new(x, y), heading }), "{text}");
    }
    let goal = place(&around_zero, "0,0", "1,0.5,1.4,0.9");
    assert!(matches!(goal, Err(PlacementError::MayBeMetres { mark: Mark::Goal, .. })));
    assert_eq!("1m,500".parse::<Start>(), Err(MarkError::MixedUnits));
    assert_eq!("1m,1m,2m".parse::<Start>(), Err(MarkError::NoNumber("2m".into())));
}

#[test]
fn a_stored_start_means_what_was_written() {
    for text in ["8,8,1.57", "8,8,-1.57", "8mm,0,1.57deg", "0.1m,5334000.125m,-90"] {
        let start: Start = text.parse().unwrap();
        assert_eq!(toml::Value::try_from(start).unwrap().try_into(), Ok(start), "{text}");
    }
}

#[test]
fn a_chosen_goal_is_not_behind_a_gap_that_a_follower_passes_by() {
    for (gap, is_behind) in [(230, false), (700, true)] {
        let text = format!("{BOX}2000 0 2000 900\n2000 {} 2000 2000", 900 + gap);
        let placed = place(&text, "300,1000,90", "").unwrap();
        assert_eq!(placed.map.goal.unwrap().centre().x > 2100.0, is_behind, "{gap}");
        assert_eq!(placed.along_wall, Some(true));
    }
}

#[test]
fn a_tile_that_only_a_sliver_of_floor_reaches_does_not_score() {
    let options = Placement { tile_size: Some(372.0), ..Placement::new(186.0) };
    let niche = "0 0 1860 0\n0 0 0 1860\n0 1860 1860 1860\n1860 0 1860 800\n1860 980 1860 1860\n\
                 1860 800 2600 800\n1860 980 2600 980\n2600 800 2600 980";
    let Placed { map, tiles, .. } = drawing(niche).place_with(&options).unwrap();
    assert_eq!((map.goal, tiles.unwrap().scoring_count()), (None, 16));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_search_finds_a_room_s_own_wall_tiles(seed: u64) {
        let room = room(&mut Rng::seed_from_u64(seed));
        let options = Placement { tile_size: Some(372.0), ..Placement::new(186.0) };
        let Placed { map, tiles, .. } = Drawing::from(&room).place_with(&options).unwrap();
        let (scaled, own) = room.scaled(372.0);
        prop_assert_eq!(own.scoring_count(), room.wall_tiles());
        prop_assert_eq!((map, tiles.unwrap().scoring), (scaled, own.scoring));
    }

    #[test]
    fn a_maze_as_loose_walls_has_the_maze_s_route_and_no_goal_behind_a_wall(seed: u64) {
        let map = maze(MazeKind::DepthFirst, 6, 360.0, &mut Rng::seed_from_u64(seed));
        let Walls::Grid(grid) = &map.walls else { panic!("no maze") };
        let placed = place(&write_wld(&Map { goal: None, ..map.clone() }), "", "").unwrap();
        prop_assert_eq!(placed.along_wall, Some(true));
        let (goal, steps) = (placed.map.goal.unwrap(), grid.steps_from(Cell { x: 0, y: 0 }));
        let most = steps.iter().flatten().max().copied().unwrap();
        for (cell, steps) in grid.cells().zip(steps) {
            let floor = grid.square(cell).grown(-93.0);
            let overlaps = goal.min.x < floor.max.x && floor.min.x < goal.max.x
                && goal.min.y < floor.max.y && floor.min.y < goal.max.y;
            prop_assert!(!overlaps || steps.unwrap() + 4 >= most, "{cell:?}");
        }
        let share = placed.map.route / (most as f32 * 360.0);
        prop_assert!((0.5..1.0).contains(&share), "{share}");
    }

    #[test]
    fn no_ray_or_move_leaves_a_bitmap_s_free_floor(seed: u64) {
        let rng = &mut Rng::seed_from_u64(seed);
        let free: Vec<bool> = (0..400).map(|_| rng.random_bool(0.8)).collect();
        let row = |row: &[bool]| String::from_iter(row.iter().map(|&free| if free { '.' } else { '@' })) + "\n";
        let text = format!("height 20\nwidth 20\nmap\n{}", String::from_iter(free.rchunks(20).map(row)));
        let is_free = |Point { x, y }: Point| {
            x >= 0.0 && y >= 0.0 && x.max(y) < 7200.0 && free[(y / 360.0) as usize * 20 + (x / 360.0) as usize]
        };
        let robot: Robot = toml::from_str(r#"
            name = "probe"
            diameter = 186
            clearance = 0
            sensors = [{ name = "Ahead", range = 20000 }]
            actions = [{ name = "Go", distance = 250 }, { name = "Turn", angle = 40, noise = 0.3 }]"#).unwrap();
        let course = Course::new(Map { goal: None, ..place(&text, "", "").unwrap().map }, 186.0);
        let mut solo = Solo::new(&robot, Episode::new(&course, 100));
        while !solo.is_over() {
            solo.act(Some(rng.random_range(0..2)));
            let (Pose { at, heading }, reading) = (solo.outcome().pose, solo.readings()[0]);
            let along = |mm: f32| at + Point::direction(heading) * mm;
            prop_assert!((0..reading as u32 - 1).all(|mm| is_free(along(mm as f32))));
            prop_assert!(course.map().walls.clearance(along(reading)) < 0.6);
            prop_assert!((0..24).all(|n| is_free(at + Point::direction(15.0 * n as f32) * 92.9)));
        }
    }
}
