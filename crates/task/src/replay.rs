//! Recordings of episodes: all that a picture needs, in one form for every robot.
//!
//! Each world keeps its own units and axes, so that what is shown is what `run --json` prints.

use serde::Serialize;
pub use thigmo_controller::oracle::Decision;
use thigmo_sexpr::Tree;
use thigmo_world::{
    Map, Point, Pose, Position, Rect, Robot, Sensor, SensorKind, Tiles, Wall, Walls,
};

use crate::Diagnosis;
pub use crate::measures::Standing;

/// One episode, in which any program can be recorded.
pub trait Replay: Send + Sync {
    /// What stands still.
    fn scene(&self) -> Scene;

    /// What moves.
    fn robot(&self) -> RobotView;

    /// The moves that the episode allows.
    fn limit(&self) -> u32;

    /// Runs `program` for at most `moves`, handing `watch` the start and then each action or wait.
    fn record(&self, program: &Tree, moves: u32, watch: &mut dyn FnMut(Frame<'_>));

    /// Why `program` fails here, given that it does.
    fn diagnose(&self, program: &Tree) -> Diagnosis;
}

/// The start of an episode, or one action or wait and what followed it.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// How the episode stands after it.
    pub standing: Standing,
    /// A place in [`RobotView::actions`]; `None` at the start and for a wait.
    pub action: Option<u8>,
    /// The nodes that ran since the frame before, in order.
    pub nodes: &'a [u16],
    /// What was decided on the way to the action. Of several for one node, the last holds. The
    /// program's [`Text`](crate::Text) says how to read their values.
    pub decisions: &'a [Decision],
    /// One for each of [`RobotView::sensors`].
    pub readings: &'a [f32],
}

/// How a world measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Axes {
    /// Millimetres, with y running north. Headings are degrees from +x.
    Metric,
    /// Whole tenths of a foot, with y running south. Headings are twelfths of a turn from north.
    Room,
}

impl Axes {
    /// What y is multiplied by on a screen, where it runs down.
    pub fn y_sign(self) -> f32 {
        match self {
            Self::Metric => -1.0,
            Self::Room => 1.0,
        }
    }

    /// The degrees from +x towards +y of a heading.
    pub fn degrees(self, heading: f32) -> f32 {
        match self {
            Self::Metric => heading,
            Self::Room => 30.0 * heading - 90.0,
        }
    }

    /// Whether every place and heading is a whole number.
    pub fn is_whole(self) -> bool {
        self == Self::Room
    }

    /// What one move is called.
    pub fn move_name(self) -> &'static str {
        match self {
            Self::Metric => "move",
            Self::Room => "step",
        }
    }

    /// A round length with its unit, as on a scale bar.
    pub fn length(self, length: u32) -> String {
        match self {
            Self::Metric if length >= 1000 => format!("{} m", length / 1000),
            Self::Metric => format!("{length} mm"),
            Self::Room => format!("{} ft", f64::from(length) / 10.0),
        }
    }
}

/// All of a map that stands still.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Its units.
    pub axes: Axes,
    /// What is added to a point before a user is shown its numbers.
    pub origin: Position,
    /// All that is drawn lies inside.
    pub bounds: Rect,
    /// The walls.
    pub walls: Vec<Wall>,
    /// Whether the walls lie on a grid, where the space between passages is no solid ground.
    pub is_maze: bool,
    /// Solid ground.
    pub blocks: Vec<Rect>,
    /// Where the robot must get to, if that is the task.
    pub goal: Option<Rect>,
    /// The tiles to visit, if that is the task.
    pub tiles: Option<Tiles>,
    /// Where the robot starts. Its heading is in degrees.
    pub start: Pose,
}

impl Scene {
    /// `map`, with `tiles` if any of them score.
    pub fn of_map(map: &Map, tiles: Option<&Tiles>) -> Self {
        let (walls, floor) = (map.walls.to_lines(), map.walls.bounds());
        let goal = map.goal.iter().flat_map(|goal| [goal.min, goal.max]);
        let corners = [floor.min, floor.max, map.start.at].into_iter().chain(goal);
        let thickest = walls.iter().map(|wall| wall.thickness).fold(0.0, f32::max);
        Self {
            axes: Axes::Metric,
            origin: map.origin,
            bounds: Rect::around(corners).unwrap_or_default().grown(1.0 + thickest / 2.0),
            walls,
            is_maze: matches!(map.walls, Walls::Grid(_)),
            blocks: Vec::new(),
            goal: map.goal,
            tiles: tiles.filter(|tiles| tiles.scoring_count() > 0).cloned(),
            start: map.start,
        }
    }

    /// Whether the two differ only in their starts.
    pub fn looks_like(&self, other: &Self) -> bool {
        (&self.walls, &self.blocks, self.goal, &self.tiles)
            == (&other.walls, &other.blocks, other.goal, &other.tiles)
    }

    /// The tile that holds `point`, if tiles score here.
    pub fn tile_at(&self, point: Point) -> Option<Rect> {
        self.tiles.as_ref().map(|tiles| tiles.square(tiles.index(point)))
    }

    /// The scoring tiles.
    pub fn scoring(&self) -> impl Iterator<Item = Rect> {
        self.tiles.iter().flat_map(|tiles| {
            let scores = tiles.scoring.iter().enumerate().filter(|(_, scores)| **scores);
            scores.map(|(index, _)| tiles.square(index))
        })
    }

    /// Widens the bounds to hold `points`, since a robot can leave a map that has gaps.
    pub fn include(&mut self, points: impl Iterator<Item = Point>) {
        let all = points.chain([self.bounds.min, self.bounds.max]);
        self.bounds = Rect::around(all).unwrap_or_default();
    }
}

/// What a robot looks like. Angles and places are in its world's axes, with +x ahead.
#[derive(Clone, Debug, Serialize)]
pub struct RobotView {
    /// What to call it.
    pub name: String,
    /// The size of its body, or of a marker for a robot that has none.
    pub radius: f32,
    /// If its body is a rectangle: the least x and y, and then the greatest.
    pub outline: Option<[f32; 4]>,
    /// Its longest straight move.
    pub stride: f32,
    /// What one of its moves is called.
    pub move_name: &'static str,
    /// Its named readings.
    pub sensors: Vec<SensorView>,
    /// The names of its actions.
    pub actions: Vec<String>,
}

/// A named reading.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SensorView {
    /// Its name in programs.
    pub name: String,
    /// Where it sits and where it looks: x, y and degrees. `None` for a reading made from others.
    pub ray: Option<[f32; 3]>,
    /// The whole angle of its cone, sector or arc; 0 for one ray.
    pub beam: f32,
    /// What it reads when it sees nothing, if it has a range.
    pub range: Option<f32>,
    /// Whether it reads a touch, and not a distance.
    pub is_touch: bool,
    /// Whether it can miss a wall that is straight before it, as a sonar can lose an echo.
    pub may_miss: bool,
}

impl RobotView {
    /// A robot with a body.
    pub fn of(robot: &Robot) -> Self {
        let sensor = |sensor: &Sensor| SensorView {
            name: sensor.name.clone(),
            ray: Some([sensor.x, sensor.y, sensor.angle]),
            beam: sensor.beam(),
            range: Some(sensor.range.round_ties_even()),
            is_touch: !sensor.measures_distance(),
            may_miss: sensor.kind() == SensorKind::Sonar || sensor.dropouts() > 0.0,
        };
        let corners = |Rect { min, max }| [min.x, min.y, max.x, max.y];
        Self {
            name: robot.name.clone(),
            radius: robot.radius(),
            outline: robot.body.map(|body| corners(body.outline())),
            stride: robot.stride(),
            move_name: Axes::Metric.move_name(),
            sensors: robot.sensors.iter().map(sensor).collect(),
            actions: robot.actions.iter().map(|action| action.name.clone()).collect(),
        }
    }
}
