//! The generational loop.

use std::sync::Arc;

use rayon::prelude::*;
use thigmo_sexpr::Tree;

use crate::{
    Grammar, Heat, Individual, PlayOff, Population, Problem, Program, Purpose, Selection, Settings,
    SettingsError, Sketch, State,
    breed::Nursery,
    race::{Race, Standings},
};

/// A run of genetic programming. The same seed gives the same run on any number of threads.
#[derive(Clone, Debug)]
pub struct Evolution {
    grammars: Vec<Grammar>,
    settings: Settings,
    seed: u64,
    given: Vec<Tree>,
    state: State,
}

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// It has had all its generations.
    Generations,
    /// A program reached the target cost.
    Target,
}

impl Evolution {
    /// A run that has yet to start. The populations take `grammars` in turn; most runs need one.
    pub fn new(
        grammars: Vec<Grammar>,
        settings: Settings,
        seed: u64,
    ) -> Result<Self, SettingsError> {
        settings.check()?;
        if grammars.is_empty() {
            return Err(SettingsError::new("primitives", "there is no grammar"));
        }
        for sketch in sketches(&grammars) {
            settings.check_tree("the written part of a program", sketch.tree())?;
        }
        Ok(Self { grammars, settings, seed, given: Vec::new(), state: State::default() })
    }

    /// Puts `tree` into generation 0 of every population.
    pub fn start_from(&mut self, tree: Tree) -> Result<(), SettingsError> {
        self.settings.check_tree("the given program", &tree)?;
        if sketches(&self.grammars).any(|sketch| !sketch.fits(&tree)) {
            return Err(SettingsError::new("primitives", "the given program breaks the sketch"));
        }
        if !self.grammars[0].set().is_well_typed(&tree) {
            return Err(SettingsError::new("primitives", "the given program breaks the types"));
        }
        self.given.push(tree);
        Ok(())
    }

    /// Goes on from the `state` of a run with the same grammars, settings and seed.
    pub fn restore(&mut self, state: State) {
        self.state = state;
    }

    /// What the run has reached.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// How many generations have been scored.
    pub fn generation(&self) -> u32 {
        self.state.history.len() as u32
    }

    /// Why the run is over, if it is.
    pub fn stop_reason(&self) -> Option<StopReason> {
        let last = self.state.history.last()?;
        if self.settings.target_cost.is_some_and(|target| last.best_cost <= target) {
            return Some(StopReason::Target);
        }
        (self.generation() >= self.settings.total_generations()).then_some(StopReason::Generations)
    }

    /// Steps until the run is over.
    pub fn run(&mut self, problem: &mut impl Problem) -> StopReason {
        loop {
            match self.stop_reason() {
                Some(reason) => return reason,
                None => self.step(problem),
            }
        }
    }

    /// Breeds and scores one generation.
    pub fn step(&mut self, problem: &mut impl Problem) {
        let generation = self.generation();
        let settings = self.settings.at(generation);
        let keeps_cases = self.settings.at(generation + 1).selection == Selection::Lexicase;
        let (numbers, programs): (Vec<_>, Vec<_>) = self.breed(&settings).into_iter().unzip();
        let race = self.race(Purpose::Training, &settings.racing);
        let (standings, scored) = race.run(programs, problem);
        let population = |(number, Standings { members, mut case_costs })| {
            for member in &members {
                member.program.first_cost.get_or_init(|| member.cost);
            }
            if !keeps_cases {
                case_costs = Vec::new();
            }
            Population { number, members, case_costs }
        };
        let populations = numbers.into_iter().zip(standings).map(population).collect();
        let parents = std::mem::replace(&mut self.state.populations, populations);
        self.state.cases_scored += scored;
        let finalists = self.settings.final_choice.map_or(0, |contest| contest.finalists);
        self.state.record(problem.stage(generation), finalists);
        parents.into_par_iter().flat_map(|population| population.members).for_each(drop);

        let leaders: Vec<_> = self.state.populations.iter().map(|p| &p.leader().program).collect();
        problem.learn(generation, &leaders);
        for play_off in self.settings.play_offs.clone() {
            if self.settings.due(&play_off) == self.generation()
                && self.state.populations.len() > play_off.keep
            {
                self.play_off(play_off, problem);
            }
        }
    }

    /// The result of the run so far. Panics before the first step.
    pub fn winner(&self, problem: &mut impl Problem) -> Individual {
        let Some(contest) = self.settings.final_choice else {
            return self.state.champion.clone().expect("a generation has been scored");
        };
        let mut seen = foldhash::HashSet::default();
        let distinct =
            self.state.leaders.iter().rev().filter(|(_, program)| seen.insert(&program.tree));
        let latest = distinct.take(contest.finalists);
        let finalists: Vec<_> = latest.map(|(_, program)| program.clone()).collect();
        let rounds = finalists.len().next_power_of_two().ilog2().max(1);
        let heat = |round| Heat { share: 1.0 / f64::from(1 << round), batches: contest.batches };
        let heats: Vec<_> = (0..rounds).map(heat).collect();
        let (standings, _) = self.race(Purpose::Final, &heats).run(vec![finalists], problem);
        let members = standings.into_iter().flat_map(|group| group.members);
        members.min_by_key(Individual::rank_key).expect("a generation has been scored")
    }

    /// The cost of each of `trees` on the same `batches` of the final cases, size cost included.
    pub fn score(
        &self,
        trees: Vec<Tree>,
        batches: u32,
        problem: &mut impl Problem,
    ) -> Vec<Individual> {
        let programs = trees.into_iter().map(Program::founder).collect();
        let (standings, _) =
            self.race(Purpose::Final, &[Heat { share: 1.0, batches }]).run(vec![programs], problem);
        standings.into_iter().flat_map(|group| group.members).collect()
    }

    fn breed(&self, settings: &Settings) -> Vec<(usize, Vec<Arc<Program>>)> {
        let nursery = |population: usize| Nursery {
            grammar: &self.grammars[population % self.grammars.len()],
            settings,
            seed: self.seed,
            generation: self.generation(),
            population,
        };
        if self.generation() == 0 {
            let numbers = (0..self.settings.populations).into_par_iter();
            return numbers.map(|number| (number, nursery(number).founders(&self.given))).collect();
        }
        let populations = self.state.populations.par_iter();
        populations
            .map(|parents| (parents.number, nursery(parents.number).children(parents)))
            .collect()
    }

    fn play_off(&mut self, play_off: PlayOff, problem: &mut impl Problem) {
        let delegates = self.state.populations.iter().map(|p| p.best(PlayOff::DELEGATES)).collect();
        let heats = [Heat { share: 1.0, batches: play_off.batches }];
        let (standings, scored) = self.race(Purpose::PlayOff, &heats).run(delegates, problem);
        let best =
            standings.iter().map(|group| group.members.iter().map(Individual::rank_key).min());
        let mut ranked: Vec<_> =
            best.zip(self.state.populations.iter().map(|p| p.number)).collect();
        ranked.sort_unstable();
        let goes_on = |number: usize| ranked[..play_off.keep].iter().any(|&(_, n)| n == number);
        self.state.populations.retain(|population| goes_on(population.number));
        self.state.leaders.retain(|&(number, _)| goes_on(number));
        self.state.cases_scored += scored;
    }

    fn race<'a>(&self, purpose: Purpose, heats: &'a [Heat]) -> Race<'a> {
        Race {
            purpose,
            generation: self.generation(),
            heats,
            settings: self.settings.at(self.generation()),
        }
    }
}

fn sketches(grammars: &[Grammar]) -> impl Iterator<Item = &Sketch> {
    grammars.iter().filter_map(|grammar| grammar.sketch.as_ref())
}
