//! Which settings mask which. To add a case, add a [`Rule`].

use thigmo_gp::{Operators, Selection};
use thigmo_task::{robot::corridor, settings::Training};
use thigmo_world::Robot;

use crate::{
    merge::is_within,
    settings::{Aim, Conditions, Drive, Formula, MapKind, Settings},
};

/// What an experiment is loaded for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Evolve,
    /// To run, verify, simplify or export a given program.
    Test,
}

/// The settings at and inside `keys` have no effect `when` the others are so.
struct Rule {
    keys: &'static [&'static str],
    when: fn(&Settings) -> bool,
    /// Ends the sentence "this has no effect, since".
    because: &'static str,
}

/// Why `key` can have no effect among `settings`, which are as they were asked for.
pub fn why_none(key: &str, settings: &Settings, purpose: Purpose) -> Option<&'static str> {
    let own = if purpose == Purpose::Test { TESTING } else { EVOLVING };
    let covers = |rule: &&Rule| rule.keys.iter().any(|section| is_within(key, section));
    let mut rules = ALWAYS.iter().chain(own).filter(covers);
    rules.find(|rule| (rule.when)(settings)).map(|rule| rule.because)
}

/// What only the built-in tasks of a robot with a body use.
const FOR_A_BODY: &[&str] = &[
    "conditions",
    "fitness.give_up",
    "fitness.tile_size",
    "fitness.collisions_once",
    "fitness.stalls",
    "training.corridor_set",
    "training.distinct_corridors",
    "training.pockets",
    "training.patience",
    "training.margin",
    "training.small_maps",
    "training.any_heading",
    "training.halls_after",
    "training.stop_at_collision",
    "training.variation",
];
const BUILT_IN: &str = "it is for the built-in tasks";
const NO_BODY: &str = "it is for disc robots, and this is the point robot";

const ALWAYS: &[Rule] = &[
    Rule { keys: FOR_A_BODY, when: is_custom, because: BUILT_IN },
    Rule { keys: FOR_A_BODY, when: is_point, because: NO_BODY },
    Rule {
        keys: &[
            "task",
            "drive",
            "language",
            "fitness.limit",
            "fitness.finish_pass",
            "training.schedule",
        ],
        when: is_custom,
        because: BUILT_IN,
    },
    Rule {
        keys: &[
            "fitness.formula",
            "fitness.collision_cost",
            "fitness.clearance_cost",
            "fitness.steering_cost",
            "fitness.base_reward",
            "fitness.goal_reward",
        ],
        when: |it| is_custom(it) || it.custom.fitness.is_some(),
        because: "the fitness is a custom one",
    },
    Rule {
        keys: &["verification.also"],
        when: is_point,
        because: "the point robot walks only in rooms",
    },
    Rule {
        keys: &[
            "language.opening",
            "language.sensor_subsets",
            "language.no_blind_moves",
            "fitness.formula",
            "fitness.collision_penalty",
            "fitness.collision_cost",
            "fitness.weights",
            "verification.variation",
        ],
        when: is_point,
        because: NO_BODY,
    },
    Rule {
        keys: &[
            "language.pd",
            "fitness.clearance_cost",
            "fitness.steering_cost",
            "robot.wheels.top_speed",
            "robot.wheels.tick",
        ],
        when: |it| it.drive == Drive::Steps,
        because: "it is for smooth driving, and this robot drives by steps",
    },
    Rule {
        keys: &[
            "robot.actions",
            "robot.clearance",
            "robot.thresholds",
            "robot.timing",
            "conditions.turn",
            "conditions.motor_noise",
            "language.typed",
            "language.loops",
            "language.numbers",
            "language.opening",
            "language.no_blind_moves",
            "fitness.formula",
            "fitness.collisions_once",
            "fitness.base_reward",
            "fitness.goal_reward",
            "fitness.weights.turns",
        ],
        when: |it| it.drive == Drive::Smooth,
        because: "it is for driving by steps, and this robot drives smoothly",
    },
    Rule {
        keys: &["task"],
        when: |it| is_point(it) && it.task != Aim::Walls,
        because: "the point robot always follows walls",
    },
    Rule {
        keys: &["verification.on"],
        when: |it| is_point(it) && it.verification.on != MapKind::Rooms,
        because: "the point robot walks only in rooms",
    },
    Rule {
        keys: &["fitness.finish_pass"],
        when: |it| !is_point(it),
        because: "it is for the point robot, and this is a disc robot",
    },
    Rule {
        keys: &["fitness.tile_size"],
        when: |it| it.task != Aim::Walls,
        because: "it is for `task = \"walls\"`",
    },
    Rule {
        keys: &["verification.on"],
        when: |it| it.task == Aim::Walls && it.verification.on == MapKind::Corridors,
        because: "rooms take the place of corridors when the task is to follow walls",
    },
    Rule {
        keys: &["maps.*.limit", "fitness.give_up"],
        when: |it| it.fitness.limit.is_some(),
        because: "`fitness.limit` holds for every map",
    },
    Rule {
        keys: &["training.corridor_set", "training.distinct_corridors"],
        when: |it| !(it.maps.is_empty() && follows_schedule(it) || map_names(it).any(is_corridor)),
        because: "no schedule and no map names a built-in corridor",
    },
    Rule {
        keys: &["conditions.turn"],
        when: |it| it.robot.iter().flat_map(|it| &it.actions).all(|action| action.angle == 0.0),
        because: "the robot has no turn",
    },
    Rule {
        keys: &["conditions.sensor_noise"],
        when: |it| !it.robot.as_ref().is_some_and(has_sensor_noise),
        because: "it multiplies the `noise` of the robot's sensors, which is 0",
    },
    Rule {
        keys: &["conditions.motor_noise"],
        when: |it| !it.robot.as_ref().is_some_and(has_motor_noise),
        because: "it multiplies the `noise` of the robot's actions, which is 0",
    },
    Rule {
        keys: &["training.variation.noise", "verification.variation.noise"],
        when: |it| {
            let Conditions { sensor_noise, motor_noise, .. } = it.conditions;
            !it.robot.as_ref().is_some_and(|robot| {
                sensor_noise > 0.0 && has_sensor_noise(robot)
                    || motor_noise > 0.0 && has_motor_noise(robot)
            })
        },
        because: "it multiplies the robot's noise, which is 0 under these `[conditions]`",
    },
    Rule {
        keys: &["robot.actions.*.angle"],
        when: |it| it.conditions.turn.is_some(),
        because: "`conditions.turn` sets the size of every turn; set that to `false`",
    },
    Rule {
        keys: &["robot.sensors.*.range", "robot.sensors.*.fold_back"],
        when: |it| it.conditions.ideal_sensors,
        because: "`conditions.ideal_sensors` is on",
    },
    Rule {
        keys: &["robot.sensors.*.noise"],
        when: |it| it.conditions.sensor_noise == 0.0,
        because: "`conditions.sensor_noise` is 0",
    },
    Rule {
        keys: &["robot.actions.*.noise"],
        when: |it| it.conditions.motor_noise == 0.0,
        because: "`conditions.motor_noise` is 0",
    },
];

/// Left out are the keys that an experiment may need in order to load with another robot or map.
const TESTING: &[Rule] = &[Rule {
    keys: &[
        "evolution",
        "language.typed",
        "language.loops",
        "language.numbers",
        "language.opening",
        "language.sensor_subsets",
        "language.no_blind_moves",
        "language.no_dead_code",
        "fitness.formula",
        "fitness.collision_penalty",
        "fitness.collision_cost",
        "fitness.base_reward",
        "fitness.goal_reward",
        "fitness.weights",
        "fitness.objectives",
        "training.patience",
        "training.margin",
        "training.small_maps",
        "training.any_heading",
        "training.halls_after",
        "training.stop_at_collision",
        "language.pd",
        "fitness.clearance_cost",
        "fitness.steering_cost",
        "training.variation",
    ],
    when: |_| true,
    because: "it is for evolving, and here a given program is tested",
}];

const NEW_MAPS: &[&str] = &[
    "training.batch.corridors",
    "training.batch.depth_first",
    "training.batch.prim",
    "training.batch.rooms",
    "training.batch.halls",
    "training.batch.plans",
];

const EVOLVING: &[Rule] = &[
    Rule {
        keys: &["fitness.collision_penalty", "fitness.collision_cost"],
        when: |it| it.training.stop_at_collision,
        because: "`training.stop_at_collision` ends an episode at its first collision",
    },
    Rule {
        keys: &["training.halls_after"],
        when: |it| {
            it.training.batch.halls == 0
                || !it.training.generates(it.maps.len())
                || follows_schedule(it)
                || it.task == Aim::Walls && it.training.batch.rooms == 0
        },
        because: "training has no halls",
    },
    Rule {
        keys: &["training.small_maps", "training.any_heading"],
        when: |it| {
            !it.training.generates(it.maps.len())
                || follows_schedule(it)
                || it.task == Aim::Walls && it.training.batch.rooms == 0
        },
        because: "it is for generated corridors and mazes, and other maps take their place",
    },
    Rule {
        keys: NEW_MAPS,
        when: follows_schedule,
        because: "`training.schedule` chooses the maps; set that to `false`",
    },
    Rule {
        keys: NEW_MAPS,
        when: |it| is_point(it) && it.maps.len() == 1,
        because: "the one room in `maps` takes the place of generated ones",
    },
    Rule {
        keys: &["training.batch.own"],
        when: |it| it.maps.is_empty(),
        because: "it is for maps of your own, and none is given",
    },
    Rule {
        keys: &["training.batch.plans"],
        when: |it| {
            it.task == Aim::Walls
                || it
                    .robot
                    .as_ref()
                    .is_none_or(|robot| it.training.batch.for_robot(robot) != it.training.batch)
        },
        because: "floor plans are for a robot with a goal, and with a lidar, a cone or a bumper",
    },
    Rule {
        keys: &["training.schedule"],
        when: |it| it.training.schedule.is_some() && !follows_schedule(it),
        because: "its corridors give way to `maps`, or to rooms when following walls",
    },
    Rule {
        keys: &["training.margin", "training.variation.width"],
        when: |it| !it.training.generates(it.maps.len()) || follows_schedule(it),
        because: "it is for generated maps, and `maps` or a schedule takes their place",
    },
    Rule {
        keys: &["training.margin"],
        when: |it| {
            it.task == Aim::Walls || it.training.batch.depth_first + it.training.batch.prim == 0
        },
        because: "`training.batch` has no mazes with a goal",
    },
    Rule {
        keys: &["training.patience.per_tile"],
        when: |it| {
            let only_corridors = it.training.batch.kinds().iter().all(|&k| k == MapKind::Corridors);
            only_corridors
                && !it.training.pockets
                && it.task == Aim::Goal
                && it.maps.is_empty()
                && !follows_schedule(it)
        },
        because: "it is for dead ends, and `training.batch` has only corridors",
    },
    Rule {
        keys: &["language.opening"],
        when: |it| {
            !it.training.generates(it.maps.len()) || it.task != Aim::Goal || it.from.is_some()
        },
        because: "an opening needs generated maps with a goal, and no `from`",
    },
    Rule {
        keys: &["language.numbers"],
        when: |it| it.robot.as_ref().is_some_and(|robot| robot.thresholds.is_empty()),
        because: "a robot without thresholds always evolves numbers",
    },
    Rule {
        keys: &["robot.thresholds.*"],
        when: |it| it.language.numbers && it.from.is_none(),
        because: "`language.numbers` evolves numbers in place of the thresholds",
    },
    Rule {
        keys: &["language.no_blind_moves"],
        when: |it| it.robot.iter().flat_map(|it| &it.actions).all(|action| action.distance >= 0.0),
        because: "the robot can't back up",
    },
    Rule {
        keys: &["fitness.collision_cost"],
        when: |it| it.fitness.formula == Formula::Wyns,
        because: "the `wyns` formula doesn't use it",
    },
    Rule {
        keys: &["fitness.base_reward", "fitness.goal_reward"],
        when: |it| it.fitness.formula != Formula::Wyns || is_point(it),
        because: "it is for the `wyns` formula",
    },
    Rule {
        keys: &["evolution.tournament_size"],
        when: |it| selections(it).all(|way| way != Selection::Tournament),
        because: "it is for `selection = \"tournament\"`",
    },
    Rule { keys: NEW_MAPS, when: is_custom, because: "the task's curriculum chooses the cases" },
    Rule {
        keys: &["evolution.elites"],
        when: |it| selections(it).all(|way| way == Selection::Nsga2),
        because: "NSGA-II keeps its best programs anyway",
    },
    Rule {
        keys: &["evolution.new_subtrees"],
        when: |it| operators(it).all(|weights| weights.subtree == 0.0),
        because: "`evolution.operators` has no `subtree` mutation",
    },
    Rule {
        keys: &["evolution.picking"],
        when: |it| operators(it).all(|weights| weights.subtree + weights.crossover == 0.0),
        because: "`evolution.operators` has no `crossover` and no `subtree` mutation",
    },
    Rule {
        keys: &["evolution.soft_limit.cost"],
        when: |it| it.evolution.soft_limit.is_some_and(|soft| soft.nodes >= it.evolution.max_nodes),
        because: "`evolution.max_nodes` lets no program pass the soft limit",
    },
    Rule {
        keys: &["evolution.play_offs.*.batches"],
        when: |it| it.evolution.populations == 1 && it.evolution.refinement.is_none(),
        because: "there is only one population",
    },
    Rule {
        keys: &["evolution.play_offs.*.keep"],
        when: |it| it.evolution.populations == 1,
        because: "there is only one population",
    },
];

fn is_point(settings: &Settings) -> bool {
    settings.robot.is_none() && !is_custom(settings)
}

fn is_custom(settings: &Settings) -> bool {
    settings.custom.task.is_some()
}

pub fn has_sensor_noise(robot: &Robot) -> bool {
    robot.sensors.iter().any(|sensor| sensor.noise > 0.0)
}

pub fn has_motor_noise(robot: &Robot) -> bool {
    robot.actions.iter().any(|action| action.noise > 0.0)
}

/// The weights at the start, and after each play-off that changes them.
fn operators(settings: &Settings) -> impl Iterator<Item = &Operators> {
    let later = settings.evolution.play_offs.iter().filter_map(|it| it.operators.as_ref());
    later.chain([&settings.evolution.operators])
}

/// The selection at the start, and after each play-off that changes it.
fn selections(settings: &Settings) -> impl Iterator<Item = Selection> {
    let later = settings.evolution.play_offs.iter().filter_map(|it| it.selection);
    later.chain([settings.evolution.selection])
}

fn map_names(settings: &Settings) -> impl Iterator<Item = &str> {
    settings.maps.iter().filter_map(|map| map.name.as_deref().or(map.file.as_deref()))
}

fn is_corridor(name: &str) -> bool {
    // The names are the same for every robot, and the user's may not have been checked yet.
    Robot::builtin("eyebot").and_then(|any| corridor(name, &Training::default(), &any)).is_some()
}

/// Whether there is a schedule, and nothing has taken the place of the maps that it names.
fn follows_schedule(settings: &Settings) -> bool {
    let Some(schedule) = &settings.training.schedule else { return false };
    if settings.maps.is_empty() {
        return settings.task == Aim::Goal || settings.training.batch.rooms > 0;
    }
    let mut named = schedule.stages.iter().flat_map(|stage| &stage.cases);
    named.all(|name| map_names(settings).any(|own| own == name))
}
