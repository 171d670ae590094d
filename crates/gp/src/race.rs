//! Racing: everyone runs a few cases, and only the best run more.

use std::sync::Arc;

use crate::{
    error::RunError,
    grammar::Grammar,
    population::Population,
    problem::{Costs, Problem, Purpose, Trial},
    program::{Individual, Program},
    select::Selector,
    settings::{RacingRound, Settings},
};

/// Programs to score, and the number of their population.
pub(crate) type Entrants = (usize, Vec<Arc<Program>>);

/// Scores groups of programs on the same cases. Each group races by itself.
#[derive(Clone, Copy)]
pub(crate) struct Race<'a> {
    pub purpose: Purpose,
    pub generation: u32,
    pub rounds: &'a [RacingRound],
    pub first_batch: u32,
    pub settings: &'a Settings,
    pub grammars: &'a [Grammar],
    /// Ranks a group between rounds; without it, costs do.
    pub selector: Option<&'a dyn Selector>,
}

impl Race<'_> {
    /// Each group scored, in the order of its programs, and how many cases were scored in all.
    pub fn run(
        &self,
        groups: Vec<Entrants>,
        problem: &mut dyn Problem,
    ) -> Result<(Vec<Population>, u64), RunError> {
        let entered = |(number, programs): Entrants| {
            let enter = |program| Individual { rounds: 0, ..Individual::new(program, 0.0) };
            let members = programs.into_iter().map(enter).collect();
            Population { number, members, case_costs: Vec::new() }
        };
        let mut groups: Vec<_> = groups.into_iter().map(entered).collect();
        let mut totals: Vec<_> =
            groups.iter().map(|group| vec![0.0; group.members.len()]).collect();
        let (mut batch, mut cases, mut scored, mut objectives) = (self.first_batch, 0, 0, None);
        for (number, round) in self.rounds.iter().enumerate() {
            let runners = self.runners(&groups, round.share, number);
            if runners.is_empty() {
                break;
            }
            let programs: Vec<_> =
                runners.iter().map(|&(g, m)| &groups[g].members[m].program).collect();
            let batches = batch..batch + round.batches;
            batch = batches.end;
            let trial = Trial { purpose: self.purpose, generation: self.generation, batches };
            let costs = problem.evaluate(&trial, &programs);
            let width = *objectives.get_or_insert(costs.objectives.len() / runners.len());
            check_shape(&costs, runners.len(), width)?;
            cases += costs.cases;
            scored += costs.values.len() as u64;
            let weight = costs.cases as f64 / cases as f64;
            for (runner, &(group, place)) in runners.iter().enumerate() {
                let Population { members, case_costs, number: population } = &mut groups[group];
                let (member, total) = (&mut members[place], &mut totals[group][place]);
                let row = &costs.values[runner * costs.cases..][..costs.cases];
                *total += row.iter().sum::<f64>();
                member.raw_cost = *total / cases as f64;
                member.cost =
                    member.raw_cost + self.settings.cost_of_size(member.program.tree.size());
                member.rounds += 1;
                if width > 0 {
                    average(member, &costs.objectives[runner * width..][..width], weight);
                }
                if member.cost.is_nan() || member.objectives.iter().any(|value| value.is_nan()) {
                    let set = self.grammars[*population % self.grammars.len()].set();
                    let program = set.compact(&member.program.tree);
                    return Err(RunError::NotANumber { generation: self.generation, program });
                }
                if number == 0 {
                    case_costs.extend_from_slice(row);
                }
            }
        }
        Ok((groups, scored))
    }

    /// The places of a group's members, the best first.
    pub fn ranking(&self, group: &Population) -> Vec<usize> {
        self.selector.map_or_else(|| group.ranking(), |selector| selector.ranking(group))
    }

    /// The group and place of each program that runs this round: the best `share` of each group.
    fn runners(&self, groups: &[Population], share: f64, round: usize) -> Vec<(usize, usize)> {
        let mut runners = Vec::new();
        for (number, group) in groups.iter().enumerate() {
            let places =
                if round == 0 { (0..group.members.len()).collect() } else { self.ranking(group) };
            let count = ((group.members.len() as f64 * share).round() as usize).max(1);
            let ran_all = |&place: &usize| usize::from(group.members[place].rounds) == round;
            runners.extend(places.into_iter().filter(ran_all).take(count).map(|at| (number, at)));
        }
        runners
    }
}

fn check_shape(given: &Costs, programs: usize, objectives_each: usize) -> Result<(), RunError> {
    let (cases, costs, objectives) = (given.cases, given.values.len(), given.objectives.len());
    let has_rows = cases > 0 && cases.checked_mul(programs) == Some(costs);
    match has_rows && objectives == objectives_each * programs {
        true => Ok(()),
        false => Err(RunError::WrongShape { programs, cases, costs, objectives }),
    }
}

/// Takes one more round's objective `values` into their means, where its cases are `weight` of all.
fn average(member: &mut Individual, values: &[f64], weight: f64) {
    if member.objectives.is_empty() {
        member.objectives = values.into();
    }
    // What doesn't depend on the cases, such as a size, must not pick up rounding errors.
    for (mean, &value) in member.objectives.iter_mut().zip(values).filter(|(a, b)| **a != **b) {
        *mean = *mean * (1.0 - weight) + value * weight;
    }
}
