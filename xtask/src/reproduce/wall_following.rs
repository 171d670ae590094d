//! Whether a program follows a wall. Corridors hardly branch, so only a maze can tell.

use thigmo_controller::{Language, oracle};
use thigmo_sexpr::Tree;
use thigmo_task::verify::{Maps, Suite};
use thigmo_task::{MapKind, robot::Setup};
use thigmo_world::{Cell, Grid, Robot, Side, Walls};

use super::{procedure, reading::Reading};
use crate::stepping;

const MAZES: u64 = 200;
/// The share of its choices at junctions in which a wall follower keeps to one hand's rule.
const AGREEMENT: f64 = 0.9;
/// The quarter turns to the left that each hand tries, in order.
const HANDS: [[i32; 4]; 2] = [[1, 0, -1, 2], [-1, 0, 1, 2]];

/// Depth-first mazes, for the robot of experiment 5.
pub struct Mazes {
    language: Language,
    robot: Robot,
    setups: Vec<Setup>,
}

impl Mazes {
    pub fn new(reading: Reading) -> anyhow::Result<Self> {
        let experiment = procedure::load(reading, "5", 1, 1, &["fitness.limit=1500"])?;
        let task = stepping::task(&experiment)?;
        let suite = Suite { maps: Maps::Generated(MapKind::DepthFirst), ..experiment.suite() };
        let setups = (1..=MAZES).map(|seed| stepping::setup(&experiment, &suite, seed));
        let (language, robot) = (task.language().clone(), task.robot().clone());
        Ok(Self { language, robot, setups: setups.collect::<Result<_, _>>()? })
    }

    pub fn follows_a_wall(&self, tree: &Tree) -> bool {
        let choices =
            Vec::from_iter(self.setups.iter().flat_map(|setup| self.choices(tree, setup)));
        let agreeing = |hand: usize| choices.iter().filter(|agrees| agrees[hand]).count();
        let most = agreeing(0).max(agreeing(1));
        most > 0 && most as f64 >= AGREEMENT * choices.len() as f64
    }

    /// For each junction that it drives through, whether it left as each hand's rule would.
    fn choices(&self, tree: &Tree, setup: &Setup) -> Vec<[bool; 2]> {
        let (episode, mut path) = (setup.episode(), Vec::new());
        let Walls::Grid(grid) = &episode.course.map().walls else {
            unreachable!("mazes are grids")
        };
        oracle::drive(&self.language, tree, &self.robot, episode, |frame| {
            path.push(grid.cell_at(frame.state.pose.at));
        });
        path.dedup();
        path.windows(3).filter_map(|cells| choice(grid, cells[0], cells[1], cells[2])).collect()
    }
}

fn choice(grid: &Grid, from: Cell, junction: Cell, to: Cell) -> Option<[bool; 2]> {
    let ahead = Side::ALL.into_iter().find(|&side| from.beside(side) == junction)?;
    let agrees = |turns: [i32; 4]| {
        let mut sides = turns.into_iter().map(|quarters| ahead.turned(quarters));
        sides.find(|&side| !grid.has_wall(junction, side)).map(|side| junction.beside(side))
            == Some(to)
    };
    (grid.exits(junction).count() > 2).then(|| HANDS.map(agrees))
}

#[test]
fn either_hand_s_follower_is_told_from_other_programs() {
    assert_eq!(Mazes::new(Reading::Stalling).unwrap().setups[0].episode().limit, 1500);
    let mazes = Mazes::new(Reading::Presets).unwrap();
    let follows = |text: &str| mazes.follows_a_wall(&mazes.language.set().parse(text).unwrap());
    let left = include_str!("../../../environments/programs/left-wall.sexpr");
    let right = left.replace("Left", "Right").replace("TurnL", "#").replace("TurnR", "TurnL");
    assert!(follows(left) && follows(&right.replace('#', "TurnR")));
    assert!(!follows(include_str!("../../../environments/programs/open-side.sexpr")));
    assert!(!follows("TurnL"));
}
