//! A drive, recorded by the plain interpreter.

use thigmo_sexpr::Tree;
use thigmo_world::{Episode, Walls};

use super::{Motion, RobotTask, Setup, pace::stride};
use crate::{
    Diagnosis,
    failure::Trail,
    replay::{Frame, Replay, RobotView, Scene},
};

pub(super) struct RobotReplay<'a, L> {
    pub task: &'a RobotTask<L>,
    pub setup: Setup,
}

impl<L: Motion> Replay for RobotReplay<'_, L> {
    fn scene(&self) -> Scene {
        let Episode { course, start, .. } = self.setup.episode();
        Scene { start, ..Scene::of_map(course.map(), Some(course.tiles())) }
    }

    fn robot(&self) -> RobotView {
        let robot = &self.task.robot;
        let mut view = RobotView { stride: stride(robot), ..RobotView::of(robot) };
        L::complete(&mut view);
        view
    }

    fn limit(&self) -> u32 {
        self.setup.episode().limit
    }

    fn record(&self, program: &Tree, moves: u32, watch: &mut dyn FnMut(Frame<'_>)) {
        let (whole, RobotTask { language, robot, .. }) = (self.setup.episode(), self.task);
        let episode = Episode { limit: whole.limit.min(moves), measures: false, ..whole };
        language.record(program, robot, episode, watch);
    }

    fn diagnose(&self, program: &Tree) -> Diagnosis {
        let (episode, RobotTask { language, robot, .. }) = (self.setup.episode(), self.task);
        let (course, mut moves) = (episode.course, episode.limit);
        if episode.patience.is_some() {
            let episode = Episode { measures: false, ..episode };
            moves = language.record(program, robot, episode, &mut |_| {}).moves;
        }
        let mut trail = Trail::new(course.tiles(), moves);
        self.record(program, u32::MAX, &mut |frame| trail.add(&frame.standing));
        trail.stalls = episode.collisions.stalls;
        trail.diagnose(course.map().origin, |turn| match &course.map().walls {
            Walls::Grid(grid) if grid.cell_size == course.tiles().size => {
                Some(grid.exits(grid.cell_at(turn)).count() > 1)
            }
            _ => None,
        })
    }
}
