//! What a checkpoint holds. The types are its own, so that the engine's can change freely.
//! Any change here needs a new [`VERSION`](super::VERSION).

use std::sync::Arc;

use bincode::{Decode, Encode};
use foldhash::HashMap;
use thigmo_gp::{self as gp, ProgramId};
use thigmo_sexpr::Op;
use thigmo_task::{MapId, MapKind, Run};

/// A kind of map is stored as its place in this list.
pub const MAP_KINDS: [MapKind; 8] = {
    use MapKind::*;
    [Corridors, DepthFirst, Prim, Mazes, Rooms, Halls, Cases, Plans]
};

#[derive(Encode, Decode)]
pub struct Stored {
    pub settings: String,
    /// Each program once, after its ancestor. All else names a program by its place here.
    pub programs: Vec<Program>,
    pub populations: Vec<Population>,
    pub history: Vec<Generation>,
    pub champion: Member,
    pub milestones: Vec<(u32, Member)>,
    /// A population's number and a program.
    pub leaders: Vec<(u32, u32)>,
    pub by_size: Vec<Member>,
    pub cases_scored: u64,
    pub hard: Vec<(Map, u64)>,
    /// The names of the operators that made the programs.
    pub operators: Vec<String>,
    /// The names of the custom policies that bred the run.
    pub policies: Vec<String>,
    pub is_last_stage: bool,
}

#[derive(Encode, Decode)]
pub struct Program {
    /// The primitives in prefix order.
    pub ops: Vec<u8>,
    /// The values of those that are numbers.
    pub numbers: Vec<f32>,
    pub born: u32,
    /// An operator's place among the run's, and a node.
    pub origin: Option<(u8, u32)>,
    pub first_cost: Option<f64>,
    pub ancestor: Option<u32>,
}

#[derive(Encode, Decode)]
pub struct Population {
    pub number: u32,
    pub members: Vec<Member>,
    pub case_costs: Vec<f64>,
}

#[derive(Encode, Decode)]
pub struct Member {
    pub program: u32,
    pub cost: f64,
    pub raw_cost: f64,
    pub objectives: Vec<f64>,
    pub rounds: u8,
}

#[derive(Encode, Decode)]
pub struct Generation {
    pub stage: u32,
    pub programs: u32,
    pub best_cost: f64,
    pub median_cost: f64,
    pub best_size: u32,
    pub mean_size: f64,
    pub mean_depth: f64,
    pub entropy: f64,
    pub cases_scored: u64,
}

#[derive(Encode, Decode)]
pub enum Map {
    Fixed(u32),
    Generated(u8),
}

impl Stored {
    /// `None` before the first generation.
    pub fn of(run: &Run, settings: &str) -> Option<Self> {
        let gp::State {
            populations,
            history,
            champion,
            milestones,
            leaders,
            by_size,
            cases_scored,
            is_last_stage,
            policies,
        } = run.state();
        let number = run.recipe().language().set().number();
        let mut pedigree = Pedigree { number, ..Pedigree::default() };
        let map = |map| match map {
            MapId::Fixed(place) => Map::Fixed(place as u32),
            MapId::Generated(kind) => Map::Generated(place_in(&MAP_KINDS, kind)),
            MapId::HeldOut(_) => unreachable!("training never meets a held-out map"),
        };
        Some(Self {
            champion: pedigree.member(champion.as_ref()?),
            settings: settings.into(),
            populations: populations.iter().map(|each| pedigree.population(each)).collect(),
            history: history.iter().map(Generation::of).collect(),
            milestones: milestones.iter().map(|(at, best)| (*at, pedigree.member(best))).collect(),
            leaders: leaders.iter().map(|(of, best)| (*of as u32, pedigree.place(best))).collect(),
            by_size: by_size.iter().map(|best| pedigree.member(best)).collect(),
            cases_scored: *cases_scored,
            hard: run.hard_cases().map(|case| (map(case.map), case.seed)).collect(),
            programs: pedigree.programs,
            operators: pedigree.operators,
            policies: policies.clone(),
            is_last_stage: *is_last_stage,
        })
    }
}

impl Generation {
    fn of(row: &gp::Statistics) -> Self {
        Self {
            stage: row.stage as u32,
            programs: row.programs as u32,
            best_cost: row.best_cost,
            median_cost: row.median_cost,
            best_size: row.best_size as u32,
            mean_size: row.mean_size,
            mean_depth: row.mean_depth,
            entropy: row.entropy,
            cases_scored: row.cases_scored,
        }
    }
}

/// Numbers programs as they are met. They share their ancestors, so each is known by its id.
#[derive(Default)]
struct Pedigree {
    number: Option<Op>,
    programs: Vec<Program>,
    places: HashMap<ProgramId, u32>,
    operators: Vec<String>,
}

impl Pedigree {
    fn population(&mut self, population: &gp::Population) -> Population {
        Population {
            number: population.number as u32,
            members: population.members.iter().map(|member| self.member(member)).collect(),
            case_costs: population.case_costs.clone(),
        }
    }

    fn member(&mut self, member: &gp::Individual) -> Member {
        Member {
            program: self.place(&member.program),
            cost: member.cost,
            raw_cost: member.raw_cost,
            objectives: member.objectives.to_vec(),
            rounds: member.rounds,
        }
    }

    fn operator(&mut self, name: &str) -> u8 {
        let known = self.operators.iter().position(|known| known == name);
        known.unwrap_or_else(|| {
            self.operators.push(name.into());
            self.operators.len() - 1
        }) as u8
    }

    fn place(&mut self, program: &Arc<gp::Program>) -> u32 {
        let line = std::iter::successors(Some(program.clone()), |program| program.ancestor());
        let new: Vec<_> = line.take_while(|p| !self.places.contains_key(&p.id())).collect();
        for program in new.iter().rev() {
            let origin = program.origin.as_ref().map(|o| (self.operator(&o.operator), o.at as u32));
            let nodes = program.tree.nodes();
            let numbers = nodes.iter().filter(|node| Some(node.op()) == self.number);
            self.places.insert(program.id(), self.programs.len() as u32);
            self.programs.push(Program {
                ops: nodes.iter().map(|node| node.op().0).collect(),
                numbers: numbers.map(|node| node.value()).collect(),
                born: program.born,
                origin,
                first_cost: program.first_cost.get().copied(),
                ancestor: program.ancestor().map(|ancestor| self.places[&ancestor.id()]),
            });
        }
        self.places[&program.id()]
    }
}

fn place_in<T: PartialEq>(list: &[T], item: T) -> u8 {
    list.iter().position(|known| *known == item).expect("the list is complete") as u8
}
