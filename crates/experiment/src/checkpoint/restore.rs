//! From what was stored back to a run. A right checksum proves nothing about who wrote the file,
//! so all that the engine takes for granted is checked.

use std::sync::Arc;

use thigmo_gp::{self as gp, Individual, Origin};
use thigmo_sexpr::{Op, PrimitiveSet, Tree};
use thigmo_task::{Case, MapId, Run};

use super::{
    Fault,
    stored::{Generation, MAP_KINDS, Map, Member, Population, Program, Stored},
};

impl Stored {
    pub(super) fn restore(self, run: &mut Run) -> Result<(), Fault> {
        let engine = run.evolution();
        let settings = engine.settings();
        let (reached, planned) = (self.history.len(), settings.total_generations());
        if reached > planned as usize {
            let cause = format!("it asks for {planned} generations, and the run has had {reached}");
            return Err(Fault::Edited(cause));
        }
        let set = engine.grammars()[0].set();
        let mut loader =
            Loader { settings, set, reached, operators: &self.operators, programs: Vec::new() };
        for program in &self.programs {
            let program = loader.program(program).ok_or(Fault::Damaged("an impossible program"))?;
            loader.programs.push(program);
        }
        let state = loader.state(&self).ok_or(Fault::Damaged("an impossible generation"))?;
        let case = |(map, seed): &(Map, u64)| {
            let map = match *map {
                Map::Fixed(place) => MapId::Fixed(place as usize),
                Map::Generated(kind) => MapId::Generated(*MAP_KINDS.get(usize::from(kind))?),
            };
            run.recipe().task.curriculum().has(map).then_some(Case { map, seed: *seed })
        };
        let hard = all(&self.hard, case).ok_or(Fault::Damaged("an impossible map"))?;
        let has_final_choice = settings.final_choice.is_some();
        run.restore(state, hard);
        if has_final_choice && run.stop_reason().is_some() && self.leaders.is_empty() {
            return Err(Fault::Damaged("no finalists"));
        }
        Ok(())
    }
}

/// Each method gives `None` for what no run with these settings could have reached.
struct Loader<'a> {
    settings: &'a gp::Settings,
    set: &'a PrimitiveSet,
    /// How many generations were scored.
    reached: usize,
    operators: &'a [String],
    programs: Vec<Arc<gp::Program>>,
}

impl Loader<'_> {
    fn state(&self, stored: &Stored) -> Option<gp::State> {
        require((1..=self.settings.populations).contains(&stored.populations.len()))?;
        require(stored.cases_scored < u64::MAX / 2)?;
        let milestone = |(generation, best): &(u32, Member)| {
            require((*generation as usize) < self.reached)?;
            Some((*generation, self.member(best)?))
        };
        let leader = |&(number, program): &(u32, u32)| Some((number as usize, self.at(program)?));
        Some(gp::State {
            populations: all(&stored.populations, |population| self.population(population))?,
            history: all(&stored.history, statistics)?,
            champion: Some(self.member(&stored.champion)?),
            milestones: all(&stored.milestones, milestone)?,
            leaders: all(&stored.leaders, leader)?,
            by_size: all(&stored.by_size, |member| self.member(member))?,
            cases_scored: stored.cases_scored,
            is_last_stage: stored.is_last_stage,
            policies: stored.policies.clone(),
        })
    }

    fn population(&self, stored: &Population) -> Option<gp::Population> {
        let number = stored.number as usize;
        require(number < self.settings.populations)?;
        require(stored.members.len() == self.settings.population)?;
        require(
            stored.members.windows(2).all(|two| two[0].objectives.len() == two[1].objectives.len()),
        )?;
        Some(gp::Population {
            number,
            members: all(&stored.members, |member| self.member(member))?,
            case_costs: all(&stored.case_costs, |&each| cost(each))?,
        })
    }

    fn member(&self, stored: &Member) -> Option<Individual> {
        let program = self.at(stored.program)?;
        Some(Individual {
            program,
            cost: cost(stored.cost)?,
            raw_cost: cost(stored.raw_cost)?,
            objectives: all(&stored.objectives, |&each| cost(each))?.into(),
            rounds: stored.rounds,
        })
    }

    fn program(&self, stored: &Program) -> Option<Arc<gp::Program>> {
        require(stored.ops.len() <= self.settings.max_nodes)?;
        require((stored.born as usize) < self.reached)?;
        let (number, mut numbers) = (self.set.number(), stored.numbers.iter().copied());
        // A missing number becomes NaN, which no tree takes.
        let mut value = |op| if Some(op) == number { numbers.next() } else { Some(0.0) };
        let prefix = stored.ops.iter().map(|&op| (Op(op), value(Op(op)).unwrap_or(f32::NAN)));
        let tree = Tree::from_prefix(self.set, prefix).ok()?;
        require(tree.depth() <= self.settings.max_depth)?;
        require(self.set.is_well_typed(&tree))?;
        let origin = if_any(stored.origin, |(operator, at)| {
            require((at as usize) < tree.size())?;
            Some(Origin {
                operator: self.operators.get(usize::from(operator))?.clone().into(),
                at: at as usize,
            })
        })?;
        let ancestor = if_any(stored.ancestor, |at| self.at(at).filter(|a| a.born <= stored.born))?;
        let program = gp::Program::new(tree, stored.born, origin, ancestor);
        if let Some(first_cost) = stored.first_cost {
            program.first_cost.set(cost(first_cost)?).ok()?;
        }
        Some(program)
    }

    fn at(&self, place: u32) -> Option<Arc<gp::Program>> {
        self.programs.get(place as usize).cloned()
    }
}

fn statistics(row: &Generation) -> Option<gp::Statistics> {
    require([row.mean_size, row.mean_depth, row.entropy].into_iter().all(f64::is_finite))?;
    Some(gp::Statistics {
        stage: row.stage as usize,
        programs: row.programs as usize,
        best_cost: cost(row.best_cost)?,
        median_cost: cost(row.median_cost)?,
        best_size: row.best_size as usize,
        mean_size: row.mean_size,
        mean_depth: row.mean_depth,
        entropy: row.entropy,
        cases_scored: row.cases_scored,
    })
}

fn cost(value: f64) -> Option<f64> {
    (!value.is_nan()).then_some(value)
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

fn all<S, T>(stored: &[S], load: impl Fn(&S) -> Option<T>) -> Option<Vec<T>> {
    stored.iter().map(load).collect()
}

fn if_any<S, T>(stored: Option<S>, load: impl Fn(S) -> Option<T>) -> Option<Option<T>> {
    stored.map_or(Some(None), |stored| load(stored).map(Some))
}
