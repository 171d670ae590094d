//! Everything that shapes a run.

mod check;
mod refinement;

use serde::{Deserialize, Serialize};
use thigmo_sexpr::MAX_NODES;

use crate::build::{Builder, Method};
pub(crate) use check::MAX_WEIGHT;
pub use refinement::{Pruning, Refinement, Tuning};

/// How a run breeds. The defaults are ECJ's Koza defaults, but for the population: ECJ's is 1,024.
///
/// ```
/// use thigmo_gp::{Migration, Selection, Settings, Stall};
///
/// let settings = Settings {
///     populations: 4,
///     migration: Some(Migration { every: 10, migrants: 5 }),
///     selection: Selection::EpsilonLexicase,
///     stall: Some(Stall { generations: 20, tolerance: 0.0 }),
///     ..Settings::default()
/// };
/// assert!(settings.check().is_ok());
/// assert_eq!(Settings { population: 0, ..settings }.check().unwrap_err().key, "population");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The programs in each population.
    pub population: usize,
    /// The planned generations, generation 0 included. Stages and play-offs are shares of this.
    pub generations: u32,
    /// Generations to add after the planned ones, with the last stage and the last populations.
    pub extra_generations: u32,
    /// Stop once a program costs no more than this, before the cost of its size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_cost: Option<f64>,
    /// Stop once the best cost no longer falls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stall: Option<Stall>,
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
    /// How many of the best go on unchanged. NSGA-II keeps its best anyway, and ignores this.
    pub elites: usize,
    /// Breed again in place of a child that its generation already has. Generation 0 always does.
    pub distinct: bool,
    /// How crossover and subtree mutation pick their node.
    pub picking: Picking,
    /// How many populations start. They evolve apart, on the same cases.
    pub populations: usize,
    /// How populations exchange programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub migration: Option<Migration>,
    /// How generation 0 is drawn.
    pub first_trees: Builder,
    /// How subtree mutation draws.
    pub new_subtrees: Builder,
    /// How often each operator is called.
    pub operators: Operators,
    /// The racing rounds of each generation. Everyone runs the first.
    pub racing: Vec<RacingRound>,
    /// When populations are dropped.
    pub play_offs: Vec<PlayOff>,
    /// How the leaders are pruned and tuned before each play-off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refinement: Option<Refinement>,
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
            stall: None,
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
            migration: None,
            first_trees: Builder { method: Method::HalfAndHalf, depth: [2, 6] },
            new_subtrees: Builder { method: Method::Grow, depth: [5, 5] },
            operators: Operators { crossover: 0.9, reproduction: 0.1, ..Operators::default() },
            racing: vec![RacingRound::everyone(1)],
            play_offs: Vec::new(),
            refinement: None,
            final_choice: None,
        }
    }
}

/// The built-in ways to choose a parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Selection {
    /// [`Tournament`](crate::Tournament), of `tournament_size` draws.
    Tournament,
    /// [`Lexicase`](crate::Lexicase).
    Lexicase,
    /// [`EpsilonLexicase`](crate::EpsilonLexicase).
    EpsilonLexicase,
    /// [`Nsga2`](crate::Nsga2).
    Nsga2,
}

/// How crossover and subtree mutation pick their node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Picking {
    /// A function nine times in ten, otherwise a terminal.
    Koza,
    /// Every node alike.
    Uniform,
}

/// A run has stalled when its latest generations have not beaten the best cost before them.
///
/// Only the last stage can stall, so that a run meets all its cases. The count starts anew with that
/// stage and after each play-off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stall {
    /// How many of the latest generations.
    pub generations: u32,
    /// A gain of no more than this doesn't count.
    #[serde(default)]
    pub tolerance: f64,
}

/// The populations that share a grammar form a ring. Now and then, copies of each one's best take the
/// place of the worst in the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Migration {
    /// The generations from one migration to the next.
    pub every: u32,
    /// How many programs each population sends.
    pub migrants: usize,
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

/// The weight of each built-in operator. A call of crossover gives two children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Operators {
    /// For [`Crossover`](crate::Crossover).
    pub crossover: f64,
    /// For [`Reproduction`](crate::Reproduction).
    pub reproduction: f64,
    /// For [`SubtreeMutation`](crate::SubtreeMutation).
    pub subtree: f64,
    /// For [`PointMutation`](crate::PointMutation).
    pub point: f64,
    /// For [`ConstantMutation`](crate::ConstantMutation).
    pub constant: f64,
    /// For [`WrapMutation`](crate::WrapMutation).
    pub wrap: f64,
    /// For [`HoistMutation`](crate::HoistMutation).
    pub hoist: f64,
    /// For [`ShiftMutation`](crate::ShiftMutation).
    #[serde(skip_serializing_if = "is_zero")]
    pub shift: f64,
    /// For [`BlendCrossover`](crate::BlendCrossover).
    #[serde(skip_serializing_if = "is_zero")]
    pub blend: f64,
    /// For [`JitterMutation`](crate::JitterMutation).
    #[serde(skip_serializing_if = "is_zero")]
    pub jitter: f64,
}

fn is_zero(weight: &f64) -> bool {
    *weight == 0.0
}

impl Operators {
    /// Each name and weight.
    pub(crate) fn weights(&self) -> [(&'static str, f64); 10] {
        [
            ("crossover", self.crossover),
            ("reproduction", self.reproduction),
            ("subtree", self.subtree),
            ("point", self.point),
            ("constant", self.constant),
            ("wrap", self.wrap),
            ("hoist", self.hoist),
            ("shift", self.shift),
            ("blend", self.blend),
            ("jitter", self.jitter),
        ]
    }
}

/// One round of a race, in which everyone runs a few cases and only the best run more.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RacingRound {
    /// The share of the population that runs it, the best so far.
    pub share: f64,
    /// How many new batches of cases it has.
    pub batches: u32,
}

impl RacingRound {
    /// A round that the whole population runs.
    pub fn everyone(batches: u32) -> Self {
        Self { share: 1.0, batches }
    }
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
    /// The racing rounds from then on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub racing: Option<Vec<RacingRound>>,
    /// The operators' weights from then on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operators: Option<Operators>,
    /// The cost of a node from then on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size_cost: Option<f64>,
    /// How later play-offs tune their leaders, since fewer leaders can each have more cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuning: Option<Tuning>,
}

impl PlayOff {
    /// How many of a population's best stand for it.
    pub const ENTRANTS_PER_POPULATION: usize = 3;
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

impl Settings {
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
            refinement: play_off.tuning.map_or(self.refinement, |tuning| {
                Some(Refinement { tuning: Some(tuning), ..self.refinement.unwrap_or_default() })
            }),
            ..self
        }
    }
}
