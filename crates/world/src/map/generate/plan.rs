//! Floor plans as a lidar maps them: rooms and doors in pixels, with all that a follower trips on.
//!
//! Lengths here are in robot diameters.

use std::ops::Range;

use rand::{Rng, RngExt};

use crate::map::bitmap::{Bitmap, Ground, Square};
use crate::map::frame::Frame;
use crate::{Hand, Map, Point, Pose, Position, Rect, WallRoute, Walls};

const WIDTH: Range<f32> = 20.0..30.0;
const HEIGHT: Range<f32> = 15.0..22.0;
/// ROS's usual 50 mm are 0.15 of a Create and 0.28 of a TurtleBot 3.
const PIXEL: Range<f32> = 0.15..0.3;
const LEAST_ROOM: f32 = 7.0;
const DOOR: Range<f32> = 3.0..5.5;
/// How far a fan reaches beyond the outer wall.
const FAN: Range<f32> = 2.0..4.5;
/// The share of the pixels along a wall that stand out from it.
const RAGGEDNESS: Range<f32> = 0.0..0.2;

/// A floor plan for a robot of this diameter, of 20 to 30 by 15 to 22 diameters. It has rooms with
/// doors, slanted and ragged walls, cupboards, the legs of tables and chairs, specks, and the
/// narrow fans of free floor that a lidar leaves.
///
/// The robot starts facing the outer wall. The goal is half way round that wall, for a follower of
/// either hand, and [`Map::route`] is the way along it.
pub fn plan(diameter: f32, rng: &mut impl Rng) -> Map {
    loop {
        if let Some(map) = try_plan(diameter, rng) {
            return map;
        }
    }
}

/// Gives none if the furniture blocks the way round.
fn try_plan(diameter: f32, rng: &mut impl Rng) -> Option<Map> {
    let size = Point::new(between(WIDTH, rng), between(HEIGHT, rng));
    let pixel = (between(PIXEL, rng) * diameter).round().max(1.0);
    let slant = if rng.random_ratio(1, 3) { 0.0 } else { between(0.0..90.0, rng) };
    let mut sheet = Sheet::new(size, slant, pixel / diameter);
    let floor = Rect { min: size * -0.5, max: size * 0.5 };
    sheet.paint(Point::default(), size, 0.0, Square::Free);
    for _ in 0..rng.random_range(0..=3) {
        let (at, inwards) = on_wall(floor, rng);
        sheet.fan(at, inwards + 180.0 + between(-50.0..50.0, rng), rng);
    }
    for corner in [floor.min, floor.max] {
        let cut = Point::new(between(0.0..12.0, rng), between(0.0..7.0, rng));
        sheet.paint(corner, cut, between(100.0..170.0, rng), Square::Occupied);
    }
    let rooms = divide(&mut sheet, floor, 2, rng);
    rooms.iter().for_each(|&room| furnish(&mut sheet, room, rng));
    sheet.roughen(between(RAGGEDNESS, rng), rng);
    rooms.iter().for_each(|&room| scatter(&mut sheet, room, rng));

    let first = sheet.on_sheet(rooms[rng.random_range(0..rooms.len())].centre()) * pixel;
    let bitmap = Bitmap::new(sheet.side, sheet.squares);
    let origin = Position::default();
    let ground = Ground { bitmap: &bitmap, frame: Frame::new(origin, pixel.into(), 0.0), origin };
    let walls = Walls::Lines(ground.is_free(first).then(|| ground.outline(usize::MAX))??);
    let map =
        Map { walls, start: Pose { at: first, heading: 0.0 }, goal: None, route: 0.0, origin };
    let route = WallRoute::new(&map, diameter, Hand::Left)?;
    // Any shorter, and it is an island's or a closet's.
    let way = route.half_way().filter(|way| way.length > 0.6 * (size.x + size.y) * diameter)?;
    let at = Point::new(way.start.at.x.round(), way.start.at.y.round());
    let start = Pose { at, heading: (way.start.heading + 90.0).round() % 360.0 };
    Some(Map { start, goal: Some(way.goal), route: way.length, ..map })
}

fn between(range: Range<f32>, rng: &mut impl Rng) -> f32 {
    range.start + (range.end - range.start) * rng.random::<f32>()
}

/// A point on the border of `room`, and the heading from there into it.
fn on_wall(room: Rect, rng: &mut impl Rng) -> (Point, f32) {
    let inwards = 90.0 * rng.random_range(0..4) as f32;
    (room.clamp(inside(room, rng) - Point::direction(inwards) * 1000.0), inwards)
}

fn inside(Rect { min, max }: Rect, rng: &mut impl Rng) -> Point {
    Point::new(between(min.x..max.x, rng), between(min.y..max.y, rng))
}

/// Halves `room` by a wall with a door, up to `times` over, and gives the rooms.
fn divide(sheet: &mut Sheet, room: Rect, times: u32, rng: &mut impl Rng) -> Vec<Rect> {
    let size = room.size();
    let (heading, long, short) =
        if size.x > size.y { (0.0, size.x, size.y) } else { (90.0, size.y, size.x) };
    if times == 0 || long < 2.0 * LEAST_ROOM || rng.random_ratio(1, 6) {
        return vec![room];
    }
    let along = Point::direction(heading);
    let across = Point::new(along.y, along.x);
    let foot = room.min + along * between(LEAST_ROOM..long - LEAST_ROOM, rng);
    let (thickness, door) = (between(1.5 * sheet.pixel..1.0, rng), between(DOOR, rng));
    let jamb = between(0.0..short - door, rng);
    for (from, to) in [(0.0, jamb), (jamb + door, short)] {
        let middle = foot + across * ((from + to) / 2.0);
        sheet.paint(middle, Point::new(thickness, to - from), heading, Square::Occupied);
    }
    let halves = [Rect { max: foot + across * short, ..room }, Rect { min: foot, ..room }];
    halves.into_iter().flat_map(|half| divide(sheet, half, times - 1, rng)).collect()
}

/// Cupboards and boxes: against a wall, or at any angle with a gap behind them.
fn furnish(sheet: &mut Sheet, room: Rect, rng: &mut impl Rng) {
    for _ in 0..rng.random_range(0..=2) {
        let (at, inwards) = on_wall(room, rng);
        let size = Point::new(between(0.6..2.5, rng), between(0.6..4.0, rng));
        let (gap, turn) = match rng.random() {
            true => (0.0, 0.0),
            false => (between(0.0..2.5, rng), between(-45.0..45.0, rng)),
        };
        let centre = at + Point::direction(inwards) * (gap + size.x / 2.0);
        sheet.paint(centre, size, inwards + turn, Square::Occupied);
    }
}

/// The legs of a table or a chair, and specks. They are near the walls, where a follower meets them.
fn scatter(sheet: &mut Sheet, room: Rect, rng: &mut impl Rng) {
    let near_wall = |depth: Range<f32>, rng: &mut _| {
        let (at, inwards) = on_wall(room, rng);
        at + Point::direction(inwards) * between(depth, rng)
    };
    if rng.random_ratio(2, 3) {
        let (centre, way) = (near_wall(1.5..4.0, rng), Point::direction(between(0.0..180.0, rng)));
        let [long, short] = [way * between(0.8..2.5, rng), way.left() * between(0.8..1.5, rng)];
        let leg = Point::new(1.0, 1.0) * between(0.0..0.5, rng);
        for at in [long + short, long - short].into_iter().flat_map(|to| [centre + to, centre - to])
        {
            sheet.speck(at);
            sheet.paint(at, leg, 0.0, Square::Occupied);
        }
    }
    for _ in 0..rng.random_range(0..=4) {
        sheet.speck(near_wall(0.3..3.5, rng));
    }
}

/// A square of pixels, with the plan's centre at its own and the plan's axes at a slant.
struct Sheet {
    side: usize,
    /// Row by row from the top.
    squares: Vec<Square>,
    pixel: f32,
    slant: f32,
}

impl Sheet {
    /// All solid, and large enough for a floor of `size` and its fans.
    fn new(size: Point, slant: f32, pixel: f32) -> Self {
        let side = ((size.length() + 2.0 * FAN.end) / pixel) as usize + 4;
        Self { side, squares: vec![Square::Occupied; side * side], pixel, slant }
    }

    /// In pixels from the lower left corner.
    fn on_sheet(&self, point: Point) -> Point {
        let (way, half) = (Point::direction(self.slant), self.side as f32 / 2.0);
        (way * point.x + way.left() * point.y) * (1.0 / self.pixel) + Point::new(half, half)
    }

    fn set(&mut self, x: usize, y: usize, square: Square) {
        self.squares[(self.side - 1 - y) * self.side + x] = square;
    }

    /// Sets the pixels within `reach` of `centre` that a `shape` covers, which is given each one's
    /// place along `heading` and to the left of it. The sheet's border stays solid.
    fn fill(
        &mut self,
        (centre, heading): (Point, f32),
        reach: f32,
        square: Square,
        shape: impl Fn(f32, f32) -> bool,
    ) {
        let (centre, reach) = (self.on_sheet(centre), reach / self.pixel + 1.0);
        let (way, last) = (Point::direction(self.slant + heading) * self.pixel, self.side - 2);
        let span = |at: f32| ((at - reach) as usize).max(1)..=((at + reach) as usize).min(last);
        for y in span(centre.y) {
            for x in span(centre.x) {
                let offset = Point::new(x as f32 + 0.5, y as f32 + 0.5) - centre;
                if shape(offset.dot(way), offset.dot(way.left())) {
                    self.set(x, y, square);
                }
            }
        }
    }

    /// A rectangle whose `size.x` lies along `heading`.
    fn paint(&mut self, centre: Point, size: Point, heading: f32, square: Square) {
        let half = size * 0.5;
        let shape = |along: f32, left: f32| along.abs() < half.x && left.abs() < half.y;
        self.fill((centre, heading), half.length(), square, shape);
    }

    /// A wedge of free floor through the wall at `at`, which narrows to a point.
    fn fan(&mut self, at: Point, heading: f32, rng: &mut impl Rng) {
        let (length, half) = (between(FAN, rng), between(0.3..1.8, rng));
        let shape =
            |along: f32, left: f32| along > -2.0 && left.abs() < half * (1.0 - along / length);
        self.fill((at, heading), length + half, Square::Free, shape);
    }

    fn speck(&mut self, at: Point) {
        let Point { x, y } = self.on_sheet(at);
        let [x, y] = [x, y].map(|pixels| (pixels as usize).min(self.side - 1));
        self.set(x, y, Square::Occupied);
    }

    /// Makes a `share` of the free pixels beside a wall solid.
    fn roughen(&mut self, share: f32, rng: &mut impl Rng) {
        let (before, side) = (self.squares.clone(), self.side);
        for place in (0..before.len()).filter(|&place| before[place] == Square::Free) {
            let beside = [place - 1, place + 1, place - side, place + side];
            if beside.iter().any(|&it| before[it] != Square::Free) && rng.random::<f32>() < share {
                self.squares[place] = Square::Occupied;
            }
        }
    }
}
