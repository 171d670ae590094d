//! A drive, recorded by the plain interpreter.

use thigmo_controller::oracle;
use thigmo_sexpr::Tree;
use thigmo_world::{Episode, Outcome, Sensor, Walls};

use super::{Setup, SteppingTask};
use crate::{
    Diagnosis,
    failure::Trail,
    replay::{Frame, Replay, RobotView, Scene, SensorView, Standing},
};

pub(super) struct SteppingReplay<'a> {
    pub task: &'a SteppingTask,
    pub setup: Setup,
}

impl Replay for SteppingReplay<'_> {
    fn scene(&self) -> Scene {
        let Episode { course, start, .. } = self.setup.episode();
        Scene { start, ..Scene::of_map(course.map(), Some(course.tiles())) }
    }

    fn robot(&self) -> RobotView {
        let robot = &self.task.robot;
        let sensor = |sensor: &Sensor| SensorView {
            name: sensor.name.clone(),
            ray: Some([sensor.x, sensor.y, sensor.angle]),
        };
        RobotView {
            name: robot.name.clone(),
            radius: robot.radius(),
            stride: robot.stride(),
            sensors: robot.sensors.iter().map(sensor).collect(),
            actions: robot.actions.iter().map(|action| action.name.clone()).collect(),
        }
    }

    fn limit(&self) -> u32 {
        self.setup.episode().limit
    }

    fn record(&self, program: &Tree, moves: u32, watch: &mut dyn FnMut(Frame<'_>)) {
        let (whole, SteppingTask { language, robot, .. }) = (self.setup.episode(), self.task);
        let episode = Episode { limit: whole.limit.min(moves), measures: false, ..whole };
        oracle::drive(language, program, robot, episode, |frame| {
            let Outcome { solved, moves, collisions, bumps, tiles, pose, .. } = frame.state;
            let (at, heading) = (pose.at, pose.heading);
            let standing = Standing { solved, moves, collisions, bumps, tiles, at, heading };
            let (nodes, readings) = (&frame.nodes, &frame.readings);
            watch(Frame { standing, action: frame.action, nodes, readings });
        });
    }

    fn diagnose(&self, program: &Tree) -> Diagnosis {
        let (episode, SteppingTask { language, robot, .. }) = (self.setup.episode(), self.task);
        let (course, mut moves) = (episode.course, episode.limit);
        if episode.patience.is_some() {
            moves = oracle::drive(
                language,
                program,
                robot,
                Episode { measures: false, ..episode },
                |_| {},
            )
            .moves;
        }
        let mut trail = Trail::new(course.tiles(), moves);
        self.record(program, u32::MAX, &mut |frame| trail.add(&frame.standing));
        trail.diagnose(course.map().origin, |turn| match &course.map().walls {
            Walls::Grid(grid) if grid.cell_size == course.tiles().size => {
                Some(grid.exits(grid.cell_at(turn)).count() > 1)
            }
            _ => None,
        })
    }
}
