//! Where a disc robot drives.

use crate::{Grid, Point, Pose, Position, Rect, Segment};

/// Walls, a start and a goal.
///
/// ```
/// use thigmo_world::{Point, formats};
///
/// let map = formats::read_maz(" _____\n|R___G|\n400")?.place(186.0)?.map;
/// assert_eq!(map.start.at, Point::new(200.0, 200.0));
/// assert_eq!(map.goal.unwrap().centre(), Point::new(1000.0, 200.0));
/// assert_eq!((map.route, map.walls.length()), (800.0, 2800.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// What the robot senses and bumps into.
    pub walls: Walls,
    /// Where it starts.
    pub start: Pose,
    /// Where its centre must get to, if the task has a goal.
    pub goal: Option<Rect>,
    /// The length of the shortest route from the start to the goal, in mm; 0 without a goal.
    /// In a [generated floor plan](crate::generate::plan) it is the route along the wall.
    pub route: f32,
    /// Where its point (0, 0) lies in the frame of its file, so a user is shown `origin + point`.
    /// It is zero unless the walls reach more than 500 m from that frame's zero.
    pub origin: Position,
}

impl Map {
    /// The same map in a frame that has it on a floor from (0, 0) upwards, as EyeSim's is, and
    /// what was added to each position for that.
    pub fn on_positive_floor(&self) -> (Self, Position) {
        let marks = self.goal.map(Rect::centre).into_iter().chain([self.start.at]);
        let least = Rect::around(marks.chain([self.walls.bounds().min])).unwrap_or_default().min;
        let shift = Point::new((-least.x).ceil().max(0.0), (-least.y).ceil().max(0.0));
        let mut map = Self { origin: Position::default(), ..self.clone() };
        if shift != Point::default() {
            let moved = |Wall { line: Segment { a, b }, thickness }| Wall {
                line: Segment { a: a + shift, b: b + shift },
                thickness,
            };
            map.walls = Walls::Lines(self.walls.to_lines().into_iter().map(moved).collect());
            map.start.at = self.start.at + shift;
            map.goal =
                self.goal.map(|Rect { min, max }| Rect { min: min + shift, max: max + shift });
        }
        (map, Position::new(-self.origin.x, -self.origin.y) + shift)
    }
}

/// The walls of a map.
#[derive(Clone, Debug, PartialEq)]
pub enum Walls {
    /// On the lines of a grid.
    Grid(Grid),
    /// Anywhere, at any angle.
    Lines(Vec<Wall>),
}

/// A straight wall: a rectangle around its centre line, cut off square at the line's ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    /// Its centre line.
    pub line: Segment,
    /// Its thickness in mm, which may be 0.
    pub thickness: f32,
}

impl Wall {
    /// The distance from `point` to its outline; 0 inside.
    #[inline]
    pub fn distance_to(self, point: Point) -> f32 {
        if self.thickness == 0.0 || self.line.a == self.line.b {
            return self.line.distance_to(point);
        }
        let (Segment { a, b }, length) = (self.line, self.line.length());
        let (along, offset) = ((b - a) * (1.0 / length), point - (a + b) * 0.5);
        let beyond = |way: Point, size: f32| (offset.dot(way).abs() - size / 2.0).max(0.0);
        Point::new(beyond(along, length), beyond(along.left(), self.thickness)).length()
    }

    /// Its outline: the line itself, or the four sides of a thick wall.
    pub fn faces(self) -> impl Iterator<Item = Segment> {
        let Segment { a, b } = self.line;
        let across = match self.line.length() {
            0.0 => Point::default(),
            length => (b - a).left() * (0.5 * self.thickness / length),
        };
        let corners = [a - across, b - across, b + across, a + across];
        let sides = if self.thickness > 0.0 { 4 } else { 1 };
        (0..sides).map(move |side| Segment { a: corners[side], b: corners[(side + 1) % 4] })
    }
}

impl Walls {
    /// Each wall by itself. A grid's thick walls reach over the posts at their ends.
    pub fn to_lines(&self) -> Vec<Wall> {
        match self {
            Self::Lines(walls) => walls.clone(),
            Self::Grid(grid) => {
                let thicken = |line: Segment| {
                    let post = (line.b - line.a) * (0.5 * grid.thickness / line.length());
                    let line = Segment { a: line.a - post, b: line.b + post };
                    Wall { line, thickness: grid.thickness }
                };
                grid.lines().into_iter().map(thicken).collect()
            }
        }
    }

    /// Every surface that a ray or the robot can hit.
    pub fn faces(&self) -> Vec<Segment> {
        self.to_lines().into_iter().flat_map(Wall::faces).collect()
    }

    /// The length of all centre lines. Where walls lie over one another, it counts once.
    pub fn length(&self) -> f32 {
        let lines = match self {
            Self::Grid(grid) => grid.lines(),
            Self::Lines(walls) => walls.iter().map(|wall| wall.line).collect(),
        };
        // Each wall as the endless line that it lies on, and the stretch of it that it covers.
        let stretch = |Segment { a, b }: Segment| {
            let [a, b] = if (a.x, a.y) < (b.x, b.y) { [a, b] } else { [b, a] };
            let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(f64::from);
            let length = libm::hypot(bx - ax, by - ay);
            let (cos, sin) = ((bx - ax) / length, (by - ay) / length);
            let line = [1e4 * cos, 1e4 * sin, ay * cos - ax * sin].map(|part| part.round() as i32);
            (line, ax * cos + ay * sin, length)
        };
        let mut stretches: Vec<_> = lines.into_iter().filter(|l| l.a != l.b).map(stretch).collect();
        stretches.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut total = 0.0;
        for on_one_line in stretches.chunk_by(|a, b| a.0 == b.0) {
            let mut covered = f64::MIN;
            for &(_, from, length) in on_one_line {
                total += (from + length - from.max(covered)).max(0.0);
                covered = covered.max(from + length);
            }
        }
        total as f32
    }

    /// The distance from `point` to the nearest wall; 0 inside one.
    pub fn clearance(&self, point: Point) -> f32 {
        self.to_lines().iter().map(|wall| wall.distance_to(point)).fold(f32::MAX, f32::min)
    }

    /// The floor that the walls span.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Grid(grid) => grid.bounds(),
            Self::Lines(walls) => {
                let ends = walls.iter().flat_map(|wall| [wall.line.a, wall.line.b]);
                Rect::around(ends).unwrap_or_default()
            }
        }
    }
}
