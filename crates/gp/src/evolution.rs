//! The generational loop.

use std::sync::Arc;

use rayon::prelude::*;
use thigmo_sexpr::Tree;

use crate::{
    breed::Breeder,
    error::{Fault, RunError, SettingsError},
    grammar::Grammar,
    migrate::migrate,
    pareto::pareto_front,
    policies::Policies,
    population::Population,
    problem::{Problem, Purpose},
    program::{Individual, Program},
    race::{Entrants, Race},
    refine::Refiner,
    select::Selector,
    settings::{Migration, PlayOff, RacingRound, Settings},
    sketch::Sketch,
    state::State,
    stop::StopReason,
};

/// A run of genetic programming. The same seed gives the same run on any number of threads.
///
/// [`Self::run`] goes to the end. Stepping shows each generation on the way:
///
/// ```
/// use thigmo_gp::sexpr::{Primitive, PrimitiveSet, Tree};
/// use thigmo_gp::{Evolution, Grammar, Settings, StopReason};
///
/// let set = PrimitiveSet::untyped(vec![Primitive::function("F", 2), Primitive::terminal("X")])?;
/// let mut cost = |tree: &Tree| -(tree.size() as f64); // The larger, the better.
/// let settings = Settings { target_cost: Some(-101.0), ..Settings::default() };
/// let mut evolution = Evolution::new(vec![Grammar::new(&set)?], settings, 1)?;
/// while evolution.stop_reason().is_none() {
///     evolution.step(&mut cost)?;
///     println!("{:?}", evolution.state().history.last());
/// }
/// assert_eq!(evolution.stop_reason(), Some(StopReason::Target));
/// assert!(evolution.try_winner(&mut cost)?.program.tree.size() >= 101);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evolution {
    grammars: Vec<Grammar>,
    settings: Settings,
    policies: Policies,
    seed: u64,
    given: Vec<Tree>,
    state: State,
    /// Why the latest step failed, if it did.
    failure: Option<RunError>,
}

/// How many candidates for the front are scored at once, which bounds the memory for their costs.
const FRONT_CHUNK: usize = 256;

impl Evolution {
    /// A run that has yet to start. The populations take `grammars` in turn; most runs need one.
    pub fn new(
        grammars: Vec<Grammar>,
        settings: Settings,
        seed: u64,
    ) -> Result<Self, SettingsError> {
        settings.check()?;
        if grammars.is_empty() {
            return Err(Fault::NoGrammar.of("primitives"));
        }
        if settings.migration.is_some() && settings.populations <= grammars.len() {
            return Err(Fault::NoNeighbour.of("migration"));
        }
        for sketch in sketches(&grammars) {
            settings.check_tree("the written part of a program", sketch.tree())?;
        }
        let (policies, given, state) = Default::default();
        Ok(Self { grammars, settings, policies, seed, given, state, failure: None })
    }

    /// The same run with a selector, operators or stop rules of one's own.
    pub fn with_policies(self, policies: Policies) -> Result<Self, SettingsError> {
        policies.check(&self.settings)?;
        Ok(Self { policies, ..self })
    }

    /// Puts `tree` into generation 0 of every population.
    pub fn start_from(&mut self, tree: Tree) -> Result<(), SettingsError> {
        self.settings.check_tree("the given program", &tree)?;
        if !self.grammars[0].set().is_well_typed(&tree) {
            return Err(Fault::BreaksTypes.of("primitives"));
        }
        if sketches(&self.grammars).any(|sketch| !sketch.fits(&tree)) {
            return Err(Fault::BreaksSketch.of("primitives"));
        }
        self.given.push(tree);
        Ok(())
    }

    /// Goes on from the `state` of a run with the same grammars, settings and seed. Its results can
    /// be read without that run's policies, but a step needs them.
    pub fn restore(&mut self, state: State) {
        (self.state, self.failure) = (state, None);
    }

    /// What the run has reached.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The grammars that its populations take in turn.
    pub fn grammars(&self) -> &[Grammar] {
        &self.grammars
    }

    /// How many generations have been scored.
    pub fn generation(&self) -> u32 {
        self.state.history.len() as u32
    }

    /// Why the run is over, if it is.
    pub fn stop_reason(&self) -> Option<StopReason> {
        match self.check_result() {
            Ok(()) => self.policies.stop_reason(&self.state, &self.settings),
            Err(RunError::NotStarted) => None,
            Err(error) => Some(StopReason::Failed(error)),
        }
    }

    /// Steps until the run is over. If a step fails, the reason carries its error.
    pub fn run(&mut self, problem: &mut impl Problem) -> StopReason {
        loop {
            if let Some(reason) = self.stop_reason() {
                return reason;
            }
            if let Err(error) = self.step(problem) {
                return StopReason::Failed(error);
            }
        }
    }

    /// Breeds and scores one generation. If that fails, the state stays as it was.
    pub fn step(&mut self, problem: &mut impl Problem) -> Result<(), RunError> {
        // Only a play-off can fail once the state has changed.
        let before =
            self.play_offs_before(self.generation() + 1).next().map(|_| self.state.clone());
        let outcome = self.advance(problem);
        if let (Err(_), Some(before)) = (&outcome, before) {
            self.state = before;
        }
        self.failure = outcome.clone().err();
        outcome
    }

    /// [`Self::try_winner`], for a problem that can't fail.
    ///
    /// # Panics
    ///
    /// With the error's message, wherever that gives an error.
    #[track_caller]
    pub fn winner(&self, problem: &mut impl Problem) -> Individual {
        self.try_winner(problem).unwrap_or_else(|error| panic!("there is no winner: {error}"))
    }

    /// The result of the run so far. There is none before the first step, or after one that failed.
    pub fn try_winner(&self, problem: &mut impl Problem) -> Result<Individual, RunError> {
        self.check_result()?;
        let Some(contest) = self.settings.final_choice else {
            return self.state.champion.clone().ok_or(RunError::NotStarted);
        };
        let latest = distinct(self.state.leaders.iter().rev().map(|(_, program)| program));
        let finalists: Vec<_> = latest.take(contest.finalists).collect();
        let count = finalists.len().next_power_of_two().ilog2().max(1);
        let round = |at| RacingRound { share: 1.0 / f64::from(1 << at), batches: contest.batches };
        let scored = self.finals(finalists, &Vec::from_iter((0..count).map(round)), problem)?;
        scored.into_iter().min_by_key(Individual::rank_key).ok_or(RunError::NotStarted)
    }

    /// The best trade-offs between the cost and the problem's other objectives, the least cost first.
    ///
    /// The champion and those who are undominated in their populations are all scored on the same
    /// final cases: as many batches as a round of the final choice has, or else one.
    pub fn front(&self, problem: &mut impl Problem) -> Result<Vec<Individual>, RunError> {
        self.check_result()?;
        let mut candidates = Vec::from_iter(self.state.champion.clone());
        for Population { members, .. } in &self.state.populations {
            let mut members = members.clone();
            members.sort_by_key(|member| member.rounds);
            // Only those who ran as many racing rounds met the same cases.
            let tiers = members.chunk_by(|a, b| a.rounds == b.rounds);
            candidates.extend(tiers.flat_map(|tier| pareto_front(tier.to_vec())));
        }
        let programs: Vec<_> = distinct(candidates.iter().map(|member| &member.program)).collect();
        let batches = self.settings.final_choice.map_or(1, |contest| contest.batches);
        let mut scored = Vec::new();
        for chunk in programs.chunks(FRONT_CHUNK) {
            scored.extend(self.finals(
                chunk.to_vec(),
                &[RacingRound::everyone(batches)],
                problem,
            )?);
        }
        Ok(pareto_front(scored))
    }

    /// Each of `trees`, scored on the same `batches` of the final cases.
    pub fn score(
        &self,
        trees: Vec<Tree>,
        batches: u32,
        problem: &mut impl Problem,
    ) -> Result<Vec<Individual>, RunError> {
        let programs = trees.into_iter().map(Program::founder).collect();
        self.finals(programs, &[RacingRound::everyone(batches)], problem)
    }

    fn check_result(&self) -> Result<(), RunError> {
        match &self.failure {
            Some(error) => Err(error.clone()),
            None if self.generation() == 0 => Err(RunError::NotStarted),
            None => Ok(()),
        }
    }

    fn advance(&mut self, problem: &mut dyn Problem) -> Result<(), RunError> {
        let (generation, names) = (self.generation(), self.policies.names());
        if generation > 0 && names != self.state.policies {
            return Err(RunError::OtherPolicies {
                before: self.state.policies.clone(),
                now: names,
            });
        }
        let settings = self.settings.at(generation);
        let selector = self.policies.selector_for(&settings);
        let (populations, scored) = self.next_populations(&settings, &*selector, problem)?;

        let parents = std::mem::replace(&mut self.state.populations, populations);
        let stage = problem.stage(generation);
        self.state.policies = names;
        self.state.cases_scored += scored;
        self.state.is_last_stage = stage == problem.stage(generation.max(settings.generations - 1));
        self.state.record(stage, &self.settings);
        parents.into_par_iter().flat_map(|population| population.members).for_each(drop);

        let leaders: Vec<_> = self.state.populations.iter().map(|p| &p.leader().program).collect();
        problem.learn(generation, &leaders);
        let mut first_batch = 0;
        for play_off in Vec::from_iter(self.play_offs_before(generation + 1).cloned()) {
            let mut refined = Vec::new();
            if let Some(refinement) = &settings.refinement {
                let (purpose, rounds, grammars) =
                    (Purpose::Refinement, &settings.racing, &self.grammars);
                let (settings, selector) = (&settings, Some(&*selector));
                let race =
                    Race { purpose, generation, rounds, first_batch, settings, grammars, selector };
                let mut refiner = Refiner::new(race, self.seed, problem);
                refined = refiner.refine(&mut self.state, refinement, play_off.batches)?;
                first_batch = refiner.next_batch();
            }
            if self.state.populations.len() > play_off.keep {
                self.play_off(&play_off, &refined, problem)?;
            }
        }
        if let Some(Migration { every, migrants }) = settings.migration
            && self.generation().is_multiple_of(every)
        {
            migrate(&mut self.state.populations, migrants, self.grammars.len(), &*selector);
        }
        if !self.policies.selector_for(&self.settings.at(generation + 1)).needs_case_costs() {
            self.state.populations.iter_mut().for_each(|each| each.case_costs = Vec::new());
        }
        Ok(())
    }

    /// Breeds, races and keeps the survivors. It also gives the number of cases scored.
    fn next_populations(
        &self,
        settings: &Settings,
        selector: &dyn Selector,
        problem: &mut dyn Problem,
    ) -> Result<(Vec<Population>, u64), RunError> {
        let race = self.race(Purpose::Training, &settings.racing, settings);
        let (mut populations, scored) = Race { selector: Some(selector), ..race }
            .run(self.breed(settings, selector), problem)?;
        populations.iter().for_each(Population::note_first_costs);
        if selector.keeps_parents() {
            let survivors =
                |all: &Population| all.subset(&selector.ranking(all)[..settings.population]);
            populations = populations.par_iter().map(survivors).collect();
        }
        Ok((populations, scored))
    }

    fn breed(&self, settings: &Settings, selector: &dyn Selector) -> Vec<Entrants> {
        let operators = self.policies.operators_for(settings);
        let breeder = |population: usize| Breeder {
            grammar: &self.grammars[population % self.grammars.len()],
            settings,
            selector,
            operators: &operators,
            seed: self.seed,
            generation: self.generation(),
            population,
        };
        if self.generation() == 0 {
            let numbers = (0..self.settings.populations).into_par_iter();
            return numbers.map(|number| (number, breeder(number).founders(&self.given))).collect();
        }
        let populations = self.state.populations.par_iter();
        populations
            .map(|parents| (parents.number, breeder(parents.number).successors(parents)))
            .collect()
    }

    fn play_offs_before(&self, generation: u32) -> impl Iterator<Item = &PlayOff> {
        self.settings.play_offs.iter().filter(move |each| self.settings.due(each) == generation)
    }

    /// A population that has a `refined` leader enters that first.
    fn play_off(
        &mut self,
        play_off: &PlayOff,
        refined: &[(usize, Arc<Program>)],
        problem: &mut dyn Problem,
    ) -> Result<(), RunError> {
        let best = |of: &Population| {
            let own = refined.iter().filter(|(number, _)| *number == of.number);
            let all = own
                .map(|(_, program)| program.clone())
                .chain(of.best(PlayOff::ENTRANTS_PER_POPULATION));
            (of.number, all.take(PlayOff::ENTRANTS_PER_POPULATION).collect())
        };
        let entrants = self.state.populations.iter().map(best).collect();
        let (rounds, settings) =
            ([RacingRound::everyone(play_off.batches)], self.settings.at(self.generation()));
        let (groups, scored) =
            self.race(Purpose::PlayOff, &rounds, &settings).run(entrants, problem)?;
        let mut ranked: Vec<_> = groups.iter().map(|g| (g.leader().rank_key(), g.number)).collect();
        ranked.sort_unstable();
        let goes_on = |number: usize| ranked[..play_off.keep].iter().any(|&(_, n)| n == number);
        self.state.populations.retain(|population| goes_on(population.number));
        self.state.leaders.retain(|&(number, _)| goes_on(number));
        self.state.cases_scored += scored;
        Ok(())
    }

    fn finals(
        &self,
        programs: Vec<Arc<Program>>,
        rounds: &[RacingRound],
        problem: &mut dyn Problem,
    ) -> Result<Vec<Individual>, RunError> {
        let settings = self.settings.at(self.generation());
        let (groups, _) =
            self.race(Purpose::Final, rounds, &settings).run(vec![(0, programs)], problem)?;
        Ok(groups.into_iter().flat_map(|group| group.members).collect())
    }

    fn race<'a>(
        &'a self,
        purpose: Purpose,
        rounds: &'a [RacingRound],
        settings: &'a Settings,
    ) -> Race<'a> {
        let (generation, grammars) = (self.generation(), &self.grammars);
        Race { purpose, generation, rounds, first_batch: 0, settings, grammars, selector: None }
    }
}

fn sketches(grammars: &[Grammar]) -> impl Iterator<Item = &Sketch> {
    grammars.iter().filter_map(Grammar::sketch)
}

/// The first of `programs` with each tree.
fn distinct<'a>(
    programs: impl Iterator<Item = &'a Arc<Program>>,
) -> impl Iterator<Item = Arc<Program>> {
    let mut seen = foldhash::HashSet::default();
    programs.filter(move |program| seen.insert(&program.tree)).cloned()
}
