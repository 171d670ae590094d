//! Each format gives the walls that it draws, however the file was saved.

use thigmo_world::formats::{Drawing, Format, MapError, Warning, read, write_maz, write_wld};
use thigmo_world::{Cell, Grid, Map, Placement, Point, Position, Rect, Side, Walls};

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
    assert!(drawing(&bytes).unwrap_err().to_string().contains("(0, 1) and (1, 1) disagree"));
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
fn a_title_and_a_footer_change_nothing() {
    for text in [MAZ, TEXT, NUM, WLD, MOVING_AI, ROOM] {
        for words in [
            "My lab maze",
            "# my_maze, 3 x 2",
            "// Floor 2",
            "; 400",
            "Floor plan of room 12\n=====================\n",
            "Starter map\n-----",
            "Map",
            "o Exported 2024-05-01",
            "X Y N E S W",
            "Größe: 3×2",
        ] {
            for saved in [format!("{words}\n{text}"), format!("{text}{words}\n")] {
                assert_eq!(drawing(&saved), drawing(text), "{saved}");
            }
        }
    }
}

#[test]
fn a_wall_may_be_spelt_in_many_ways() {
    for (line, x, thickness) in [
        ("450,5 0 450,5 300", 450.5, 0.0),
        ("450.125 0 450.125 300", 450.125, 0.0),
        ("450.500 0.000 450.500 300.000", 450.5, 0.0),
        ("450,0,450,300", 450.0, 0.0),
        ("450.5, 0, 450.5, 300 // a door", 450.5, 0.0),
        ("450 0 450 300 20", 450.0, 20.0),
        ("450 0 450 300 20 100 255", 450.0, 20.0),
        ("450 0 450 300 20 100 255 0", 450.0, 20.0),
    ] {
        let drawing = drawing(format!("{WLD}{line}")).unwrap();
        let wall = drawing.walls(&Placement::new(100.0)).unwrap().to_lines()[4];
        let found = (wall.line.a, wall.line.b, wall.thickness);
        assert_eq!(found, (Point::new(x, 0.0), Point::new(x, 300.0), thickness), "{line}");
        assert_eq!(drawing.warnings, []);
    }
}

#[test]
fn a_maze_may_be_drawn_and_listed_with_other_characters() {
    for text in [
        TEXT.replace('-', "=").replace('o', "+"),
        TEXT.replace(['-', '|'], "#"),
        TEXT.replace('-', "x").replace('|', "I").replace('o', "*"),
        TEXT.replace("---", "___").replace('G', "F"),
    ] {
        assert_eq!(drawing(&text), drawing(TEXT), "{text}");
    }
    for text in [NUM.replace(' ', ","), NUM.replace(' ', ";"), NUM.replace('\n', " # a cell\n")] {
        assert_eq!(drawing(&text), drawing(NUM), "{text}");
    }
    for text in
        [MAZ.replace("400", "40 cm"), MAZ.replace("400", "0.4m"), MAZ.replace('\n', " ; so\n")]
    {
        assert_eq!(drawing(&text), drawing(MAZ), "{text}");
    }
}

#[test]
fn every_mark_counts_or_is_named() {
    let cells = |x: f32, y: f32, right: f32| {
        Some(Rect { min: Point::new(x, y) * 360.0, max: Point::new(right, y + 1.0) * 360.0 })
    };
    assert_eq!(map(" _____\n|g    |\n|S____|").goal, cells(0.0, 1.0, 1.0));
    assert_eq!(map(" _____\n|  G G|\n|S____|").goal, cells(1.0, 1.0, 3.0));
    let loose = |line, object| Warning::LooseObject { line, object };
    for (text, warning) in [
        (" _____\n|G   F|\n|S____|".into(), Warning::ScatteredGoal(Cell { x: 0, y: 1 })),
        (" _____\n|R_X__|".into(), loose(2, "box")),
        (" _____\n|R_o__|".into(), loose(2, "ball")),
        (format!("{WLD}ball 100 100"), loose(6, "ball")),
        (format!("{WLD}position 100 100\nposition 200 200"), Warning::SeveralStarts(2)),
        (
            format!("{WLD}wall 0 0 1 1"),
            Warning::SkippedLine { line: 6, text: "wall 0 0 1 1".into() },
        ),
        (TEXT.replace('G', "X"), Warning::SkippedMark { line: 4, column: 11, mark: 'X' }),
        (
            TEXT.replace("o   o   o", "o-  o   o"),
            Warning::SkippedMark { line: 3, column: 2, mark: '-' },
        ),
    ] {
        assert_eq!(drawing(&text).unwrap().warnings, [warning], "{text}");
    }
    let many = drawing(format!("{WLD}{}", "ball 1 1\n".repeat(25))).unwrap().warnings;
    assert_eq!((many.len(), &many[10]), (11, &Warning::More(15)));
}

#[test]
fn a_far_world_reads_back_exactly_and_can_be_moved_onto_the_floor() {
    let far = map(format!("push -691000000.3 5334000000.7 33\n{WLD}"));
    assert_eq!(far.origin, Position::new(-691_001_000.0, 5_333_999_000.0));
    let again = map(write_wld(&far));
    assert_eq!(Map { route: far.route, ..again }, far);

    let near = map(format!("push -2000 300 0\n{WLD}"));
    let (moved, shift) = near.on_positive_floor();
    assert_eq!(
        (shift, moved.walls.bounds().min),
        (Position::new(2000.0, 0.0), Point::new(0.0, 300.0))
    );
    assert_eq!(moved.start.at, near.start.at + Point::new(2000.0, 0.0));
}

#[test]
fn frames_turn_clockwise_and_hold_the_position() {
    let text = "push 1000 0 90\npush 0 100 0\n0 0 900 0\n900 0 900 600 20 100 1 2 3\nush 1 2 3\n\
                900 600 0 600\n0 600 0 0\nposition 200 300 0\n1 2 3\npop\npop\npop";
    let Map { walls, start, .. } = map(text);
    let corners = Rect { min: Point::new(1100.0, -900.0), max: Point::new(1700.0, 0.0) };
    assert_eq!((walls.bounds(), walls.to_lines()[1].thickness), (corners, 20.0));
    assert_eq!((start.at, start.heading), (Point::new(1400.0, -200.0), 270.0));
    let skipped = |line, text: &str| Warning::SkippedLine { line, text: text.into() };
    assert_eq!(drawing(text).unwrap().warnings, [skipped(5, "ush 1 2 3"), skipped(9, "1 2 3")]);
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
        (" ___ F(2147483647,0)\n|S__|", "line 1: expected the goal"),
        ("floor 10 10", "no walls"),
        ("0 0 900 0\n0 0 nan 5", "line 2: a number: NaN"),
        ("0 0 9e19 0", "line 1: a number: 9e19"),
        ("0 0 900 0 -5 100", "line 1: the thickness: -5"),
        ("0 0 9 0\n2,000 0 2,000 3,000", "line 2: `2,000` can be read in two ways"),
        ("0 0 9 0\n2.000 0 2.000 3.500", "line 2: `2.000` can be read in two ways"),
        ("0 0 9 0\n2 000 0 2 000 3 000", "line 2: `2 000 0 2 000 3 000` can be read in two ways"),
        ("0 0 9 0\n0,0 900,0 10 100", "line 2: `0,0 900,0 10 100` can be read in two ways"),
        ("0 0 9 0\n0 0 9O0 0", "line 2: `9O0` is no number"),
        ("0 0 9 0\n0 0 900mm 0", "line 2: `900mm` is no number"),
        ("0 0 9 0\n0 0 900", "line 2: a wall is `x1 y1 x2 y2`"),
        ("0;0;900;0", "line 1: a wall is `x1 y1 x2 y2`"),
        ("0 0 9 0 1 2 3 4 5 6", "this line has 10"),
        ("push 1 2\n0 0 9 0", "line 1: expected `push x y angle`"),
        ("0 0 9 0\nposition 1", "line 2: expected `position x y angle`"),
        ("0 0 9 0\n; thigmo-goal 1 2", "line 2: expected `; thigmo-goal"),
        (" _____\n|S_-__|", "line 2: '-' in column 4"),
        (" _____\n|S____| start", "line 2: 't' in column 10"),
        ("|  _  |\n|S____|", "line 1: expected the top wall"),
        (" __G__\n|S____|", "line 1: expected the top wall"),
        (" _____\n|S____|\n1,000", "line 3: `1,000` can be read in two ways"),
        (" _____\n|S____|\n400 x 400", "line 3: expected a cell size"),
        ("300\n _____\n|S____|\n400", "line 4: another line gives the cell size as 300"),
        ("---+---+\n|       |\n+---+---+\n|       |\n+---+---+", "line 2: expected a top wall"),
        ("+===+===+\n#       #\n+===+===+\n#       #", "line 4: the maze ends here"),
        ("0 0 1 1 1 2\n0 1 1 1 1 1\n0 2 1 1 1 1", "line 1: expected `X Y N E S W`"),
        ("height 1\nwidth 2\nmap\n..\n..", "there are 2 rows"),
        ("..x.\n.S..\n....", "line 1: 'x' is no tile"),
        ("....\n.S..\n#  #", "line 3: ' ' is no tile"),
        ("+---+---+\n|       |\n+---+---+\n|       |", "line 4: the maze ends here"),
        ("+---+---+\n|  |    |\n+---+---+", "line 2: the `|` in column 4"),
        ("0 0 1 1 1 1\n0 0 1 1 1 1", "line 2: cell (0, 0) is listed twice"),
        ("1 0 1 1 1 1", "cell (0, 0) is missing"),
        ("60000 60000 1 1 1 1", "60001 x 60001 cells"),
        ("height 99999\nwidth 99999\nmap\n", "99999 x 99999 cells"),
        ("height 2\nwidth 2\nmap\n..\n.?", "line 5: '?' is no terrain"),
        ("height 2\nwidth 2\nmap\n..", "there are 1 rows"),
    ] {
        let error = drawing(text).expect_err(text);
        assert!(error.to_string().contains(message), "{text:?}: {error}");
    }
}
