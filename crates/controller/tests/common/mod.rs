//! Random programs, robots and maps for the tests.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_controller::{Language, Meaning};
use thigmo_sexpr::{PrimitiveSet, Tree, Type};
use thigmo_world::generate::{Category, MazeKind, corridor, maze};
use thigmo_world::{Course, Robot, Walls, room::Survey};

pub fn eyebot() -> Robot {
    toml::from_str(include_str!("../../../../environments/robots/eyebot.toml")).unwrap()
}

/// A robot of any size and shape, with up to 16 sensors of any kind and 8 actions. Some have ranges or sensors beyond
/// what a decision table holds.
pub fn robot(rng: &mut Rng) -> Robot {
    let diameter = rng.random_range(40..300);
    let noise = *[0.0, 0.03].choose(rng).unwrap();
    let (side, has_cones) = (diameter * 2 / 3, rng.random());
    let shape = match rng.random_bool(0.3) {
        true => format!("body = {{ length = {side}, width = {side}, axle = {} }}", side / 2 - 1),
        false => format!("diameter = {diameter}"),
    };
    let mut text = format!("name = 'random'\n{shape}\nclearance = {}\n", diameter / 5);
    text += &format!("thresholds = {{ Low = {}, High = {diameter}.5 }}\n", diameter / 2);
    for number in 0..rng.random_range(1..=16) {
        let [x, y] = [(); 2].map(|()| rng.random_range(-diameter / 4..=diameter / 4));
        let (angle, far) = (rng.random_range(-12..=12) * 15, rng.random_bool(0.02));
        let range = if far { 40_000.0 } else { rng.random_range(200..2000) as f32 / 2.0 };
        let kinds = [
            "",
            "fold_back = 60",
            "kind = 'tof'",
            "kind = 'sonar'",
            "kind = 'lidar'\nbeam = 70\nmin_range = 90",
            "kind = 'proximity'",
        ];
        let kind = kinds[..if has_cones { 6 } else { 2 }].choose(rng).unwrap();
        text += &format!("[[sensors]]\nname = 'S{number}'\nangle = {angle}\n");
        text += &match has_cones && number > 0 && rng.random_bool(0.1) {
            true => "kind = 'bumper'\n".into(),
            false => format!("x = {x}\ny = {y}\nrange = {range}\nnoise = {noise}\n{kind}\n"),
        };
    }
    for number in 0..rng.random_range(1..=8) {
        let sign = *["", "-"].choose(rng).unwrap();
        let motion = match number == 0 || rng.random_bool(0.3) {
            true => format!("distance = {sign}{}", rng.random_range(diameter / 4..2 * diameter)),
            false => {
                format!("angle = {sign}{}", [7.5, 15.0, 45.0, 90.0, 180.0].choose(rng).unwrap())
            }
        };
        text += &format!("[[actions]]\nname = 'A{number}'\n{motion}\nnoise = {noise}\n");
    }
    let robot: Robot = toml::from_str(&text).unwrap();
    robot.check().unwrap();
    robot
}

pub fn rons_room() -> Survey {
    Survey::new(include_str!("../../../../environments/rooms/ron.room").parse().unwrap())
}

/// A program in the typed language or the untyped one, with loops or without.
pub fn program(language: &Language, rng: &mut Rng) -> Tree {
    let set = if rng.random() { language.set() } else { language.typed_set() };
    let loops = rng.random();
    grow(language, set, set.root(), rng.random_range(1..7), loops, rng)
}

/// Evolved programs repeat themselves, which is what most rewrites feed on.
pub fn inbred(language: &Language, rng: &mut Rng) -> Tree {
    let mut tree = program(language, rng);
    let typed = language.typed_set().is_well_typed(&tree);
    for _ in 0..rng.random_range(0..60) {
        let [from, to] = [(); 2].map(|()| rng.random_range(0..tree.size()));
        let child = tree.replace(to, tree.at(from)).unwrap();
        if (tree.size() / 2..300).contains(&child.size())
            && typed == language.typed_set().is_well_typed(&child)
        {
            tree = child;
        }
    }
    tree
}

fn grow(
    language: &Language,
    set: &PrimitiveSet,
    wanted: Type,
    depth: u32,
    loops: bool,
    rng: &mut Rng,
) -> Tree {
    let call = depth > 1 && rng.random_bool(0.75) && wanted == set.root();
    let acts = rng.random_bool(0.4) && wanted == set.root();
    let fitting = set.iter().filter(|&(op, primitive)| {
        let meaning = language.meaning(op);
        primitive.returns() == wanted
            && (primitive.arity() > 0) == call
            && (loops || meaning != Meaning::While)
            && (call || !acts || matches!(meaning, Meaning::Act(_)))
    });
    let (op, primitive) = fitting.choose(rng).unwrap();
    if primitive.is_number() {
        let most = if language.waits_when_idle() { 900 } else { 120 };
        return Tree::leaf(op, rng.random_range(-4..most) as f32 / 2.0);
    }
    let arguments =
        primitive.takes().iter().map(|&wanted| grow(language, set, wanted, depth - 1, loops, rng));
    Tree::call(op, arguments.collect::<Vec<_>>().iter().map(Tree::root)).unwrap()
}

/// A corridor or a maze, with thin walls or thick, as a grid or as lines, and perhaps for a wider body.
pub fn course(robot: &Robot, rng: &mut Rng) -> Course {
    let mut map = match rng.random() {
        true => corridor(Category::HARDEST, 360.0, rng),
        false => maze(MazeKind::Prim, 4, 400.0, rng),
    };
    if let (Walls::Grid(grid), 0) = (&mut map.walls, rng.random_range(0..3)) {
        grid.thickness = 12.0;
    }
    if rng.random_bool(0.3) {
        map.walls = Walls::Lines(map.walls.to_lines());
    }
    Course::new(map, robot.diameter + if rng.random() { 0.0 } else { 30.0 })
}
