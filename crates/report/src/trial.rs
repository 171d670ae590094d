//! One episode of any task that can be replayed.

use thigmo_task::replay::{Replay, RobotView, Scene, Standing};
use thigmo_task::{Case, MapId, Recipe, Variation, verify::Suite};

use crate::words::{counted, printable};

/// An episode of an experiment, in which any program can be shown. The
/// [crate's front page](crate) has an example.
pub struct Trial<'a> {
    pub(crate) recipe: &'a Recipe,
    pub(crate) case: Case,
    pub(crate) variation: Variation,
    /// Of its map.
    pub(crate) name: String,
    pub(crate) scene: Scene,
    pub(crate) robot: RobotView,
    pub(crate) replay: Box<dyn Replay + 'a>,
}

impl<'a> Trial<'a> {
    /// The episode of `suite` that has this seed. Panics for a task that has no replays.
    pub fn new(recipe: &'a Recipe, suite: &Suite, seed: u64) -> Self {
        let case = suite.case(recipe.task.curriculum(), seed);
        Self::of(recipe, case, suite.variation).expect("the task has replays")
    }

    /// The episode of `case`, if the task has replays.
    pub fn of(recipe: &'a Recipe, case: Case, variation: Variation) -> Option<Self> {
        let replay = recipe.task.replay(case, &variation)?;
        let name = match case.map {
            MapId::Generated(kind) => format!("{} {}", kind.noun(), case.seed),
            map => printable(recipe.task.curriculum().name(map)?),
        };
        let mut robot = replay.robot();
        let sensors = robot.sensors.iter_mut().map(|sensor| &mut sensor.name);
        for name in sensors.chain(&mut robot.actions).chain([&mut robot.name]) {
            *name = printable(name);
        }
        Some(Self { recipe, case, variation, name, scene: replay.scene(), robot, replay })
    }

    /// Whether the robot is so small that whole units would show as jerks.
    pub(crate) fn needs_tenths(&self) -> bool {
        self.robot.stride < 20.0 && !self.scene.axes.is_whole()
    }

    /// How an episode that ends at `end` went, in a few words.
    pub(crate) fn verdict(&self, end: &Standing) -> String {
        let moves = counted(end.moves.into(), self.robot.move_name);
        let result = match (&self.scene.tiles, end.solved) {
            (Some(tiles), _) => {
                format!("{} of {} wall tiles in {moves}", end.tiles, tiles.scoring_count())
            }
            (None, true) => format!("solved in {moves}"),
            (None, false) => format!("not solved in {moves}"),
        };
        match end.collisions {
            0 => result,
            collisions => format!("{result}, {}", counted(collisions.into(), "collision")),
        }
    }
}
