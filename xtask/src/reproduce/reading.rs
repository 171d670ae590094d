//! Ways to read the rules that the corridor paper leaves open. Each is only a list of settings.

use super::EACH_MOVE;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Reading {
    /// The presets as they are: a collision counts once, when it begins
    Presets,
    /// A bump ends the episode, and corridors have pockets
    Stalling,
    /// The presets, but every move too near a wall is a collision
    EachMove,
}

impl Reading {
    /// Those that have committed figures.
    pub const CHECKED: [Self; 2] = [Self::Presets, Self::Stalling];

    /// What it changes in a `wyns-*` preset, as `thigmo --set` takes it.
    pub fn changes(self) -> &'static [&'static str] {
        match self {
            Self::Presets => &[],
            Self::Stalling => &[
                EACH_MOVE,
                "fitness.stalls=true",
                "fitness.base_reward=2",
                "fitness.goal_reward=0.3",
                "training.pockets=true",
                "robot.cell_size=400",
                // Wider cells would otherwise get more moves than the paper allows.
                "fitness.limit=500",
            ],
            Self::EachMove => &[EACH_MOVE],
        }
    }

    /// As the flag and the files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Presets => "presets",
            Self::Stalling => "stalling",
            Self::EachMove => "each-move",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Presets => "Collisions counted once",
            Self::Stalling => "A stalling robot",
            Self::EachMove => "Collisions counted at each move",
        }
    }
}
