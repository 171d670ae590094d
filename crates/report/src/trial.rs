//! One episode of either robot, behind one face.

use std::sync::Arc;

use serde::Serialize;
use thigmo_controller::{Meaning, WalkLimit, Walked, oracle};
use thigmo_experiment::{DiscWorld, Experiment, Setup, Suite, World, settings::MapKind};
use thigmo_sexpr::Tree;
use thigmo_world::{Episode, Outcome, Point, room::Survey};

use crate::scene::{Scene, printable};

/// An episode of an experiment, in which any program can be shown.
pub struct Trial<'a> {
    pub(crate) experiment: &'a Experiment,
    pub(crate) seed: u64,
    pub(crate) scene: Scene,
    pub(crate) ground: Ground<'a>,
}

pub(crate) enum Ground<'a> {
    Room(Arc<Survey>, WalkLimit),
    Disc(&'a DiscWorld, Setup),
}

/// How an episode stands, in its world's own units.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Standing {
    pub solved: bool,
    pub moves: u32,
    pub collisions: u32,
    pub bumps: u32,
    pub tiles: u32,
    pub x: f32,
    pub y: f32,
    pub heading: f32,
}

/// What a robot looks like. Angles and places are in its world's axes, with +x ahead.
#[derive(Serialize)]
pub(crate) struct Body {
    pub name: String,
    pub radius: f32,
    pub sensors: Vec<Eye>,
    pub actions: Vec<String>,
}

/// A named reading.
#[derive(Serialize)]
pub(crate) struct Eye {
    pub name: String,
    /// Where it sits and where it looks: x, y and degrees. `None` for a reading made from others.
    pub ray: Option<[f32; 3]>,
}

/// The point robot has no size, so this is only that of its marker.
const POINT_RADIUS: f32 = 5.0;

impl<'a> Trial<'a> {
    /// The episode of `suite` that has this seed.
    pub fn new(experiment: &'a Experiment, suite: &Suite, seed: u64) -> Self {
        let generated = match suite.on {
            Some(MapKind::Corridors) => "corridor",
            Some(MapKind::Rooms) => "room",
            Some(MapKind::Halls) => "hall",
            _ => "maze",
        };
        let name = experiment.map_name(suite, seed);
        let name = name.map_or_else(|| format!("{generated} {seed}"), String::from);
        let Some((survey, limit)) = experiment.room(suite, seed) else {
            let trial = Self::of_disc(experiment, &name, seed, experiment.setup(suite, seed));
            return trial.expect("a robot without rooms is a disc");
        };
        let scene = Scene::of_room(&name, survey.room());
        Self { experiment, seed, scene, ground: Ground::Room(survey, limit) }
    }

    /// The episode of [`Experiment::setup_on`], if a disc robot has a map called `name`.
    pub fn on_map(experiment: &'a Experiment, name: &str, seed: u64) -> Option<Self> {
        Self::of_disc(experiment, name, seed, experiment.setup_on(name, seed))
    }

    fn of_disc(
        experiment: &'a Experiment,
        name: &str,
        seed: u64,
        setup: Option<Setup>,
    ) -> Option<Self> {
        let (World::Disc(world), Some(setup)) = (experiment.world(), setup) else { return None };
        let Episode { course, start, .. } = setup.episode();
        let scene = Scene { start, ..Scene::of_map(name, course.map(), Some(course.tiles())) };
        Some(Self { experiment, seed, scene, ground: Ground::Disc(world, setup) })
    }

    /// Runs `tree` for at most `moves`. `watch` gets each frame: how the episode stands, the
    /// action, the nodes that ran, and the readings.
    pub(crate) fn watch(
        &self,
        tree: &Tree,
        moves: u32,
        mut watch: impl FnMut(Standing, Option<u8>, &[u16], &[f32]),
    ) {
        let language = self.experiment.language();
        match &self.ground {
            Ground::Room(survey, limit) => {
                let limit = if moves < limit.steps { WalkLimit::exact(moves) } else { *limit };
                oracle::walk(language, tree, survey, limit, |frame| {
                    let standing = Standing::in_room(&frame.state, survey);
                    // The last reading is the one without a name.
                    let named = &frame.readings[..frame.readings.len() - 1];
                    watch(standing, frame.action, &frame.nodes, named);
                });
            }
            Ground::Disc(world, setup) => {
                let whole = setup.episode();
                let episode = Episode { limit: whole.limit.min(moves), ..whole };
                oracle::drive(language, tree, world.robot(), episode, |frame| {
                    watch((&frame.state).into(), frame.action, &frame.nodes, &frame.readings);
                });
            }
        }
    }

    pub(crate) fn body(&self) -> Body {
        let language = self.experiment.language();
        let name = |meaning| language.op(meaning).map(|op| printable(language.set()[op].name()));
        let ray = |sensor: u8| match &self.ground {
            Ground::Room(..) => (sensor < 12).then(|| [0.0, 0.0, 30.0 * f32::from(sensor) - 90.0]),
            Ground::Disc(world, _) => {
                let sensor = &world.robot().sensors[usize::from(sensor)];
                Some([sensor.x, sensor.y, sensor.angle])
            }
        };
        let eye = |sensor| Some(Eye { name: name(Meaning::Sense(sensor))?, ray: ray(sensor) });
        let (robot, radius) = match &self.ground {
            Ground::Room(..) => ("point robot", POINT_RADIUS),
            Ground::Disc(world, _) => (world.robot().name.as_str(), world.robot().radius()),
        };
        Body {
            name: printable(robot),
            radius,
            sensors: (0..language.sensors()).map_while(eye).collect(),
            actions: (0..).map_while(|action| name(Meaning::Act(action))).collect(),
        }
    }

    /// Whether the robot is so small that whole millimetres would show as jerks.
    pub(crate) fn needs_tenths(&self) -> bool {
        matches!(self.ground, Ground::Disc(world, _) if world.robot().stride() < 20.0)
    }

    /// How an episode that ends at `end` went, in a few words.
    pub(crate) fn verdict(&self, end: &Standing) -> String {
        let unit = if matches!(self.ground, Ground::Room(..)) { "step" } else { "move" };
        let moves = counted(end.moves.into(), unit);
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

impl Standing {
    pub fn in_room(&Walked { tiles, steps, stance }: &Walked, survey: &Survey) -> Self {
        let (x, y, heading) = (stance.x as f32, stance.y as f32, stance.heading.into());
        let solved = tiles == survey.wall_tiles();
        Self { solved, moves: steps, tiles, x, y, heading, ..Self::default() }
    }

    pub fn at(&self) -> Point {
        Point::new(self.x, self.y)
    }
}

impl From<&Outcome> for Standing {
    fn from(&Outcome { solved, moves, collisions, bumps, tiles, pose, .. }: &Outcome) -> Self {
        let Point { x, y } = pose.at;
        Self { solved, moves, collisions, bumps, tiles, x, y, heading: pose.heading }
    }
}

/// "1 move", "12,000 moves".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `count` with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}
