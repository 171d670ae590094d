//! Each format gives the walls that it draws, however the file was saved.

use thigmo_world::formats::{Drawing, Format, MapError, read, write_maz, write_wld};
use thigmo_world::{Cell, Grid, Map, Placement, Point, Rect, Side, Walls};

const MAZ: &str = " _____\n|    _|\n|S|___|\n400\n";
const TEXT: &str = "o---o---o---o\n|           |\no   o   o---o\n| S |     G |\no---o---o---o\n";
const NARROW: &str = "+-+-+-+\n|     |\n+ + +-+\n| |   |\n+-+-+-+\nFree text.\n";
const NUM: &str = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 0 0 0\n2 0 1 1 1 0\n2 1 1 1 1 0\n";
const WLD: &str = "floor 900 600\n0 0 900 0 ;900\n900 0 900 600\n900 600 0 600\n0 600 0 0\n";
const MOVING_AI: &str = "type octile\nheight 2\nwidth 3\nmap\n.T.\nS.G\n";
const ROOM: &str = "; a room\n...#\n.S..\n....\n";

fn drawing(bytes: impl AsRef<[u8]>) -> Result<Drawing, MapError> {
    read(bytes.as_ref(), &|_| Err("no images".into()))
}

fn map(bytes: impl AsRef<[u8]>) -> Map {
    drawing(bytes).unwrap().place(100.0).unwrap().map
}

fn grid(bytes: impl AsRef<[u8]>) -> Grid {
    let options =
        Placement { cell_size: Some(400.0), wall_thickness: Some(0.0), ..Placement::new(100.0) };
    let Ok(Walls::Grid(grid)) = drawing(bytes).unwrap().walls(&options) else { panic!("no maze") };
    grid
}

#[test]
fn four_spellings_of_a_maze_have_the_same_walls() {
    let maze = grid(MAZ);
    assert_eq!(Walls::Grid(maze.clone()).length(), 4000.0 + 800.0);
    assert!(maze.has_wall(Cell { x: 2, y: 0 }, Side::North));
    assert!([TEXT, NARROW, NUM].iter().all(|text| grid(text) == maze));
}

#[test]
fn a_binary_maze_runs_north_first_and_has_the_contest_s_conventions() {
    let border = |x, y| [y == 15, x == 15, y == 0, x == 0].map(u8::from);
    let bits = |place: usize| (0..4).map(|bit| border(place / 16, place % 16)[bit] << bit).sum();
    let mut bytes: Vec<u8> = (0..256).map(bits).collect();
    bytes[1] |= 2;
    assert!(drawing(&bytes).unwrap_err().cause.contains("(0, 1) and (1, 1) disagree"));
    bytes[17] |= 8;
    assert!(grid(&bytes).has_wall(Cell { x: 0, y: 1 }, Side::East));
    let placed = drawing(&bytes).unwrap().place(80.0).unwrap();
    let Map { start, goal, .. } = placed.map;
    assert_eq!((start.at, start.heading), (Point::new(90.0, 90.0), 90.0));
    assert_eq!(goal, Some(Point::new(1440.0, 1440.0).square(180.0)));
    assert_eq!(placed.along_wall, Some(false));
}

#[test]
fn the_content_decides_however_the_file_was_saved() {
    use Format::*;
    for (text, format) in [
        (MAZ, EyesimMaze),
        (TEXT, MicromouseText),
        (NUM, MicromouseNum),
        (WLD, EyesimWorld),
        (MOVING_AI, MovingAi),
        (ROOM, Room),
    ] {
        assert_eq!(Format::of(text.as_bytes()), Ok(format));
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            format!("\u{feff}{text}"),
            format!("\n\n{text}\n \n"),
            text.replace('\n', " \r\n"),
            text.replace('\n', "\r"),
            text.replace(' ', "\u{a0}"),
            text.trim_end().into(),
        ];
        for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(map(&saved), map(text), "{saved:?}");
        }
    }
}

#[test]
fn frames_turn_clockwise_and_hold_the_position() {
    let text = "push 1000 0 90\npush 0 100 0\n0 0 900 0\n900 0 900 600 20 100 1 2 3\nush 1 2 3\n\
                900 600 0 600\n0 600 0 0\nposition 200 300 0\npop\npop\npop\n1 2 3";
    let Map { walls, start, .. } = map(text);
    let corners = Rect { min: Point::new(1100.0, -900.0), max: Point::new(1700.0, 0.0) };
    assert_eq!((walls.bounds(), walls.to_lines()[1].thickness), (corners, 20.0));
    assert_eq!((start.at, start.heading), (Point::new(1400.0, -200.0), 270.0));
    let warnings = drawing(text).unwrap().warnings;
    assert!(warnings[0].starts_with("line 5:") && warnings[1].starts_with("line 12:"));
}

#[test]
fn shared_walls_count_once() {
    assert_eq!(map(format!("{WLD}700 0 100 0\n0 0 0 600")).walls.length(), 3000.0);
}

#[test]
fn a_moving_ai_map_has_its_first_row_on_top_and_a_border() {
    let options = Placement { cell_size: Some(300.0), ..Placement::new(100.0) };
    let Map { walls, start, .. } = drawing(MOVING_AI).unwrap().place_with(&options).unwrap().map;
    assert_eq!((walls.to_lines().len(), walls.length()), (8, 3600.0));
    assert!(start.at.y < 300.0);
}

#[test]
fn what_is_written_reads_back() {
    for text in [WLD, MOVING_AI, ROOM] {
        let (first, again) = (map(text), map(write_wld(&map(text))));
        assert_eq!((first.walls, first.start, first.goal), (again.walls, again.start, again.goal));
    }
    // A goal of several cells, and mazes that lack an outer wall.
    for text in [" _____  F(1,0,2,1)\n|     |\n|S____|", " ___\n|\n|S__", ".\n r  |\n   __"] {
        let first = map(text);
        let Walls::Grid(grid) = &first.walls else { panic!("no maze") };
        assert_eq!(map(write_maz(grid, Some(first.start), first.goal)), first);
    }
}

#[test]
fn walls_on_a_grid_give_that_grid_back() {
    for thickness in [0.0, 12.0] {
        let mut maze = grid(MAZ);
        maze.thickness = thickness;
        let walls = Walls::Grid(maze.clone()).to_lines();
        assert_eq!(Grid::under(&walls, 100.0).next(), Some((maze, Point::default())));
    }
    assert_eq!(Grid::under(&map(format!("{WLD}0 0 300 300")).walls.to_lines(), 100.0).next(), None);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, message) in [
        (" \n", "the file is empty"),
        ("Dear reader", "no known kind of map"),
        ("P5\n1 1\n255\n\0", "give the ROS map's YAML"),
        ("\0\x01", "has 2 bytes"),
        (" ___ F(2147483647,0)\n|S__|", "line 1: write the goal"),
        ("floor 10 10", "no walls"),
        ("0 0 900 0\n0 0 nan 5", "line 2: NaN"),
        ("0 0 9e9 0", "line 1: 9e9 is not a length"),
        ("0 0 900 0 -5 100", "line 1: the thickness is -5"),
        ("push 400000 0 0\n0 0 400000 0", "800000 mm from the origin"),
        ("+---+---+\n|       |\n+---+---+\n|       |", "line 4: the maze ends here"),
        ("+---+---+\n|  |    |\n+---+---+", "line 2: the `|` in column 4"),
        ("0 0 1 1 1 1\n0 0 1 1 1 1", "line 2: cell (0, 0) is listed twice"),
        ("1 0 1 1 1 1", "cell (0, 0) is missing"),
        ("60000 60000 1 1 1 1", "60001 x 60001 cells"),
        ("height 99999\nwidth 99999\nmap\n", "99999 x 99999 cells"),
        ("height 2\nwidth 2\nmap\n..\n.?", "line 5: '?' is no terrain"),
        ("height 2\nwidth 2\nmap\n..", "there are 1 rows"),
        ("height 1\nwidth 1\nmap\n@", "no free floor"),
    ] {
        let error = drawing(text).and_then(|drawing| drawing.place(100.0)).unwrap_err();
        assert!(error.to_string().contains(message), "{text:?}: {error}");
    }
}
