//! Everything that shapes a run, and the check that it is possible.

use serde::{Deserialize, Serialize};
use thigmo_sexpr::{MAX_DEPTH, MAX_NODES, Tree};

use crate::{Builder, Method, Operator, Picking, Selection};

/// How a run breeds. The defaults are ECJ's Koza defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The programs in each population.
    pub population: usize,
    /// The planned generations, generation 0 included. Stages and play-offs are shares of this.
    pub generations: u32,
    /// Generations to add after the planned ones, with the last stage and the last populations.
    pub extra_generations: u32,
    /// Stop once a program costs no more than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_cost: Option<f64>,
    /// The most levels of a tree. A leaf is 1.
    pub max_depth: usize,
    /// The most nodes of a tree.
    pub max_nodes: usize,
    /// What each node adds to a program's cost.
    pub size_cost: f64,
    /// A size past which nodes cost more, but are still allowed as a step on the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub soft_limit: Option<SoftLimit>,
    /// How parents are chosen.
    pub selection: Selection,
    /// The draws of a tournament.
    pub tournament_size: usize,
    /// How many of the best go on unchanged.
    pub elites: usize,
    /// Breed again in place of a child that its generation already has. Generation 0 always does.
    pub distinct: bool,
    /// How crossover and subtree mutation pick their node.
    pub picking: Picking,
    /// How many populations start. They evolve apart, on the same cases.
    pub populations: usize,
    /// How generation 0 is drawn.
    pub first_trees: Builder,
    /// How subtree mutation draws.
    pub new_subtrees: Builder,
    /// How often each operator is called.
    pub operators: Operators,
    /// The heats of each generation. Everyone runs the first.
    pub racing: Vec<Heat>,
    /// When populations are dropped.
    pub play_offs: Vec<PlayOff>,
    /// How the winner is chosen. Without it, the least cost of the last stage wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub final_choice: Option<Contest>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            population: 500,
            generations: 51,
            extra_generations: 0,
            target_cost: None,
            max_depth: 17,
            max_nodes: MAX_NODES,
            size_cost: 0.0,
            soft_limit: None,
            selection: Selection::Tournament,
            tournament_size: 7,
            elites: 0,
            distinct: false,
            picking: Picking::Koza,
            populations: 1,
            first_trees: Builder { method: Method::HalfAndHalf, depth: [2, 6] },
            new_subtrees: Builder { method: Method::Grow, depth: [5, 5] },
            operators: Operators { crossover: 0.9, reproduction: 0.1, ..Operators::default() },
            racing: vec![Heat { share: 1.0, batches: 1 }],
            play_offs: Vec::new(),
            final_choice: None,
        }
    }
}

/// What a program pays for being too large.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoftLimit {
    /// The size up to which it pays nothing.
    pub nodes: usize,
    /// What each further node adds to its cost.
    pub cost: f64,
}

/// The weight of each [`Operator`]. A call of crossover gives two children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Operators {
    /// For [`Operator::Crossover`].
    pub crossover: f64,
    /// For [`Operator::Reproduction`].
    pub reproduction: f64,
    /// For [`Operator::Subtree`].
    pub subtree: f64,
    /// For [`Operator::Point`].
    pub point: f64,
    /// For [`Operator::Constant`].
    pub constant: f64,
    /// For [`Operator::Wrap`].
    pub wrap: f64,
    /// For [`Operator::Hoist`].
    pub hoist: f64,
    /// For [`Operator::Shift`].
    #[serde(skip_serializing_if = "is_zero")]
    pub shift: f64,
    /// For [`Operator::Blend`].
    #[serde(skip_serializing_if = "is_zero")]
    pub blend: f64,
}

fn is_zero(weight: &f64) -> bool {
    *weight == 0.0
}

impl Operators {
    pub(crate) fn weights(&self) -> [(Operator, f64); 9] {
        [
            (Operator::Crossover, self.crossover),
            (Operator::Reproduction, self.reproduction),
            (Operator::Subtree, self.subtree),
            (Operator::Point, self.point),
            (Operator::Constant, self.constant),
            (Operator::Wrap, self.wrap),
            (Operator::Hoist, self.hoist),
            (Operator::Shift, self.shift),
            (Operator::Blend, self.blend),
        ]
    }
}

/// One heat of a race.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heat {
    /// The share of the population that runs it, the best so far.
    pub share: f64,
    /// How many new batches of cases it has.
    pub batches: u32,
}

/// The populations' leaders meet on new cases, and the populations of the best go on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayOff {
    /// When it is held, as a share of the planned generations.
    pub at: f64,
    /// How many populations go on.
    pub keep: usize,
    /// How many batches of cases it has.
    pub batches: u32,
    /// How parents are chosen from then on, since what explores well may not polish well.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub selection: Option<Selection>,
    /// The heats from then on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub racing: Option<Vec<Heat>>,
    /// The operators' weights from then on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operators: Option<Operators>,
    /// The cost of a node from then on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size_cost: Option<f64>,
}

impl PlayOff {
    /// How many of a population's best stand for it.
    pub const DELEGATES: usize = 3;
}

/// The latest distinct leaders meet on new cases, and the worse half drops out after each round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contest {
    /// How many leaders take part.
    pub finalists: usize,
    /// How many batches of cases each round has.
    pub batches: u32,
}

/// A setting that makes a run impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key}: {cause}")]
pub struct SettingsError {
    /// The setting's name.
    pub key: String,
    /// What is wrong with it.
    pub cause: String,
}

impl SettingsError {
    pub(crate) fn new(key: &str, cause: impl Into<String>) -> Self {
        Self { key: key.into(), cause: cause.into() }
    }
}

const MAX_PROGRAMS: usize = 1_000_000;
const MAX_GENERATIONS: u32 = 1_000_000;
const MAX_BATCHES: u32 = 1_000;

impl Settings {
    /// Refuses settings that no run could follow.
    pub fn check(&self) -> Result<(), SettingsError> {
        within("population", self.population, 1, MAX_PROGRAMS)?;
        within("populations", self.populations, 1, MAX_PROGRAMS / self.population)?;
        within("generations", self.generations, 1, MAX_GENERATIONS)?;
        within("extra_generations", self.extra_generations, 0, MAX_GENERATIONS)?;
        within("target_cost", self.target_cost.unwrap_or(0.0), 0.0, 1e9)?;
        within("max_depth", self.max_depth, 1, MAX_DEPTH)?;
        within("max_nodes", self.max_nodes, 1, MAX_NODES)?;
        within("size_cost", self.size_cost, 0.0, 1e9)?;
        within("soft_limit.cost", self.soft_limit.map_or(0.0, |limit| limit.cost), 0.0, 1e9)?;
        within("tournament_size", self.tournament_size, 1, 1000)?;
        within("elites", self.elites, 0, self.population - 1)?;
        let ([least, most], [least_new, most_new]) =
            (self.first_trees.depth, self.new_subtrees.depth);
        within("first_trees.depth", most, 1, self.max_depth)?;
        within("first_trees.depth", least, 1, most)?;
        within("new_subtrees.depth", most_new, 1, MAX_DEPTH)?;
        within("new_subtrees.depth", least_new, 1, most_new)?;
        let weights = self.operators.weights();
        for (operator, weight) in weights {
            within(&format!("operators.{operator:?}").to_lowercase(), weight, 0.0, 1e9)?;
        }
        if weights.iter().all(|&(_, weight)| weight == 0.0) {
            return Err(SettingsError::new(
                "operators",
                "every weight is 0, so nothing could breed",
            ));
        }
        self.check_contests()
    }

    fn check_contests(&self) -> Result<(), SettingsError> {
        check_racing(&self.racing)?;
        let mut earliest = 0.0;
        for play_off in &self.play_offs {
            within("play_offs.at", play_off.at, earliest, 1.0)?;
            within("play_offs.keep", play_off.keep, 1, MAX_PROGRAMS)?;
            within("play_offs.batches", play_off.batches, 1, MAX_BATCHES)?;
            let changed = Self { play_offs: Vec::new(), ..self.clone() }.after(play_off);
            changed.check().map_err(|error| SettingsError::new("play_offs", error.to_string()))?;
            earliest = play_off.at;
        }
        self.final_choice.map_or(Ok(()), |contest| {
            within("final_choice.finalists", contest.finalists, 1, 1024)?;
            within("final_choice.batches", contest.batches, 1, MAX_BATCHES)
        })
    }

    /// Refuses a tree that is too large or too deep, calling it `name`.
    pub(crate) fn check_tree(&self, name: &str, tree: &Tree) -> Result<(), SettingsError> {
        let (size, depth) = (tree.size(), tree.depth());
        if size > self.max_nodes {
            return Err(SettingsError::new("max_nodes", format!("{name} has {size} nodes")));
        }
        if depth > self.max_depth {
            return Err(SettingsError::new("max_depth", format!("{name} is {depth} deep")));
        }
        Ok(())
    }

    /// What a program of this many nodes pays for them.
    pub(crate) fn cost_of_size(&self, nodes: usize) -> f64 {
        let excess = |limit: SoftLimit| limit.cost * nodes.saturating_sub(limit.nodes) as f64;
        self.size_cost * nodes as f64 + self.soft_limit.map_or(0.0, excess)
    }

    /// The planned generations and the extra ones.
    pub fn total_generations(&self) -> u32 {
        self.generations + self.extra_generations
    }

    /// The generation that `play_off` is held before.
    pub(crate) fn due(&self, play_off: &PlayOff) -> u32 {
        (play_off.at * f64::from(self.generations)).round().max(1.0) as u32
    }

    /// The settings as the play-offs before `generation` have left them.
    pub(crate) fn at(&self, generation: u32) -> Self {
        let held = self.play_offs.iter().filter(|play_off| self.due(play_off) <= generation);
        held.fold(self.clone(), Self::after)
    }

    fn after(self, play_off: &PlayOff) -> Self {
        Self {
            selection: play_off.selection.unwrap_or(self.selection),
            racing: play_off.racing.clone().unwrap_or(self.racing),
            operators: play_off.operators.unwrap_or(self.operators),
            size_cost: play_off.size_cost.unwrap_or(self.size_cost),
            ..self
        }
    }
}

fn check_racing(heats: &[Heat]) -> Result<(), SettingsError> {
    if heats.first().is_none_or(|heat| heat.share != 1.0) || heats.len() > 16 {
        let cause = "there must be 1 to 16 heats, and the first must have a share of 1";
        return Err(SettingsError::new("racing", cause));
    }
    let mut share = 1.0;
    for heat in heats {
        within("racing.share", heat.share, 0.0001, share)?;
        within("racing.batches", heat.batches, 1, MAX_BATCHES)?;
        share = heat.share;
    }
    Ok(())
}

fn within<T: PartialOrd + std::fmt::Display>(
    key: &str,
    value: T,
    least: T,
    most: T,
) -> Result<(), SettingsError> {
    if least <= value && value <= most {
        return Ok(());
    }
    Err(SettingsError::new(key, format!("{value} is not from {least} to {most}")))
}
