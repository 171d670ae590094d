//! Format 1, which 0.1.0 wrote. It has no raw costs, objectives or custom policies.

use bincode::Decode;

use super::stored::{self, Generation, Map, Program};

/// The operators that a program's origin refers to.
const OPERATORS: [&str; 9] = [
    "crossover",
    "reproduction",
    "subtree",
    "point",
    "constant",
    "wrap",
    "hoist",
    "shift",
    "blend",
];

#[derive(Decode)]
pub struct Stored {
    settings: String,
    programs: Vec<Program>,
    populations: Vec<Population>,
    history: Vec<Generation>,
    champion: Member,
    milestones: Vec<(u32, Member)>,
    leaders: Vec<(u32, u32)>,
    by_size: Vec<Member>,
    cases_scored: u64,
    hard: Vec<(Map, u64)>,
}

#[derive(Decode)]
struct Population {
    number: u32,
    members: Vec<Member>,
    case_costs: Vec<f64>,
}

#[derive(Decode)]
struct Member {
    program: u32,
    cost: f64,
    rounds: u8,
}

impl From<Stored> for stored::Stored {
    fn from(old: Stored) -> Self {
        // Its target was met by the whole cost, so with that as the raw cost a finished run stays so.
        let member = |Member { program, cost, rounds }| stored::Member {
            program,
            cost,
            raw_cost: cost,
            objectives: Vec::new(),
            rounds,
        };
        let population = |Population { number, members, case_costs }| stored::Population {
            number,
            members: members.into_iter().map(member).collect(),
            case_costs,
        };
        Self {
            settings: old.settings,
            programs: old.programs,
            populations: old.populations.into_iter().map(population).collect(),
            history: old.history,
            champion: member(old.champion),
            milestones: old.milestones.into_iter().map(|(at, best)| (at, member(best))).collect(),
            leaders: old.leaders,
            by_size: old.by_size.into_iter().map(member).collect(),
            cases_scored: old.cases_scored,
            hard: old.hard,
            operators: OPERATORS.map(String::from).into(),
            policies: Vec::new(),
            is_last_stage: false,
        }
    }
}
