//! Generated maps and programs of the kinds that users bring.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::Result;
use rand::RngExt;
use thigmo_gp::{Stream, stream};
use thigmo_world::{
    Side, Walls,
    generate::{self, MazeKind},
};

/// A `.wld` of a 10 x 10 maze whose corners are all moved, so that every wall slants. The start
/// and the goal are in opposite corners.
pub fn slanted_maze() -> String {
    const CELL: i32 = 500;
    let map = generate::maze(MazeKind::DepthFirst, 10, CELL as f32, &mut stream(0, &[]));
    let Walls::Grid(grid) = map.walls else { unreachable!("mazes are grids") };
    let corner = |x: i32, y: i32| {
        let mut rng = stream((x * 100 + y) as u64, &[]);
        [x, y].map(|line| (line * CELL + rng.random_range(0..120)).to_string()).join(" ")
    };
    let mut text = String::from("position 310 310 0\n; thigmo-goal 4660 4660 4960 4960\n");
    for cell in grid.cells() {
        let (x, y) = (cell.x, cell.y);
        let sides = [
            (Side::East, true, corner(x + 1, y), corner(x + 1, y + 1)),
            (Side::North, true, corner(x, y + 1), corner(x + 1, y + 1)),
            (Side::West, x == 0, corner(x, y), corner(x, y + 1)),
            (Side::South, y == 0, corner(x, y), corner(x + 1, y)),
        ];
        for (side, is_own, from, to) in sides {
            if is_own && grid.has_wall(cell, side) {
                text += &format!("{from} {to}\n");
            }
        }
    }
    text
}

/// A ROS map, `side` pixels of 50 mm across: rooms of 4 m with doors, and walls as ragged as a scan's.
pub fn office(yaml: &Path, side: usize) -> Result<()> {
    const ROOM: usize = 80;
    let image = yaml.with_extension("pgm");
    let name = image.file_name().unwrap_or_default().display();
    let keys =
        "resolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196";
    fs::write(yaml, format!("image: {name}\n{keys}\n"))?;
    let (mut file, mut rng) = (BufWriter::new(File::create(&image)?), stream(0, &[]));
    write!(file, "P5\n{side} {side}\n255\n")?;
    for (y, x) in (0..side).flat_map(|y| (0..side).map(move |x| (y, x))) {
        let thickness = 2 + usize::from(rng.random_ratio(1, 10));
        let is_wall = |across: usize, along: usize| {
            let is_outer = across < thickness || side - across <= thickness;
            is_outer || across % ROOM < thickness && !(30..48).contains(&(along % ROOM))
        };
        file.write_all(&[if is_wall(x, y) || is_wall(y, x) { 0 } else { 254 }])?;
    }
    Ok(file.flush()?)
}

/// A random program for the EyeBot, of `nodes` nodes or, since sizes are odd, one more.
pub fn program(nodes: usize, seed: u32) -> String {
    statement(nodes | 1, &mut stream(seed.into(), &[]))
}

fn statement(nodes: usize, rng: &mut Stream) -> String {
    let (head, own) = match nodes {
        1 => return ["Fwd", "Fwd", "TurnL", "TurnR"][rng.random_range(0..4)].into(),
        5.. if rng.random() => {
            let sensor = ["Front", "Left", "Right"][rng.random_range(0..3)];
            (format!("IfLess {sensor} {}", rng.random_range(80..800)), 3)
        }
        _ => ("Progn2".into(), 1),
    };
    let first = ((nodes - own) / 2 - 1) | 1;
    format!("({head} {} {})", statement(first, rng), statement(nodes - own - first, rng))
}

#[test]
fn a_program_has_the_size_that_was_asked_for() {
    assert_eq!(program(5000, 1).split(' ').count(), 5001);
}
