//! A walk, recorded by the plain interpreter.

use thigmo_controller::{Language, Meaning, WalkLimit, Walked, oracle};
use thigmo_sexpr::Tree;
use thigmo_world::{Point, Pose, Position, Rect, Segment, Tiles, Wall, room::TILE};

use super::Setup;
use crate::{
    Diagnosis,
    failure::Trail,
    replay::{Axes, Frame, Replay, RobotView, Scene, SensorView, Standing},
};

/// The point robot has no size, so this is only that of its marker.
const RADIUS: f32 = 5.0;
const STRIDE: f32 = 10.0;
const RAYS: u8 = 12;

pub(super) struct RoomReplay<'a> {
    pub language: &'a Language,
    pub setup: Setup,
}

impl RoomReplay<'_> {
    fn tiles(&self) -> (Rect, Tiles) {
        let room = self.setup.survey.room();
        let size = Point::new(room.columns() as f32, room.rows() as f32) * TILE as f32;
        let bounds = Rect { min: Point::default(), max: size };
        let scoring = room.tiles().map(|(column, row)| room.scores(column, row)).collect();
        (bounds, Tiles { scoring, ..Tiles::over(bounds, TILE as f32) })
    }
}

impl Replay for RoomReplay<'_> {
    fn scene(&self) -> Scene {
        let (room, (bounds, tiles)) = (self.setup.survey.room(), self.tiles());
        let solid = room.tiles().enumerate().filter(|&(_, (x, y))| room.is_solid(x, y));
        let (size, start) = (bounds.max, room.start());
        let corners = [bounds.min, Point::new(size.x, 0.0), size, Point::new(0.0, size.y)];
        let side = |n: usize| Segment { a: corners[n], b: corners[(n + 1) % 4] };
        Scene {
            axes: Axes::Room,
            origin: Position::default(),
            bounds,
            walls: (0..4).map(|n| Wall { line: side(n), thickness: 0.0 }).collect(),
            is_maze: true,
            blocks: solid.map(|(index, _)| tiles.square(index)).collect(),
            goal: None,
            tiles: Some(tiles),
            start: Pose {
                at: Point::new(start.x as f32, start.y as f32),
                heading: Axes::Room.degrees(start.heading.into()),
            },
        }
    }

    fn robot(&self) -> RobotView {
        let name = |meaning| Some(self.language.set()[self.language.op(meaning)?].name().into());
        let sensor = |number: u8| {
            let ray = (number < RAYS).then(|| [0.0, 0.0, Axes::Room.degrees(number.into())]);
            Some(SensorView { name: name(Meaning::Sense(number))?, ray, ..SensorView::default() })
        };
        RobotView {
            name: "point robot".into(),
            radius: RADIUS,
            outline: None,
            stride: STRIDE,
            move_name: Axes::Room.move_name(),
            sensors: (0..).map_while(sensor).collect(),
            actions: (0..).map_while(|action| name(Meaning::Act(action))).collect(),
        }
    }

    fn limit(&self) -> u32 {
        self.setup.limit.steps
    }

    fn record(&self, program: &Tree, moves: u32, watch: &mut dyn FnMut(Frame<'_>)) {
        let Setup { survey, limit } = &self.setup;
        let limit = if moves < limit.steps { WalkLimit::exact(moves) } else { *limit };
        oracle::walk(self.language, program, survey, limit, |frame| {
            let Walked { tiles, steps, stance } = frame.state;
            let standing = Standing {
                solved: tiles == survey.wall_tiles(),
                moves: steps,
                tiles,
                at: Point::new(stance.x as f32, stance.y as f32),
                heading: stance.heading.into(),
                ..Standing::default()
            };
            // The last reading is the one without a name.
            let readings = &frame.readings[..frame.readings.len() - 1];
            let (nodes, decisions) = (&frame.nodes, &frame.decisions);
            watch(Frame { standing, action: frame.action, nodes, decisions, readings });
        });
    }

    fn diagnose(&self, program: &Tree) -> Diagnosis {
        let (_, tiles) = self.tiles();
        let mut trail = Trail::new(&tiles, self.limit());
        self.record(program, u32::MAX, &mut |frame| trail.add(&frame.standing));
        trail.diagnose(Position::default(), |_| None)
    }
}
