//! Scoring in heats: everyone runs a few cases, and only the best run more.

use std::sync::Arc;

use crate::{Heat, Individual, Problem, Program, Purpose, Settings, Trial};

/// Scores groups of programs on the same cases. Each group races by itself.
pub(crate) struct Race<'a> {
    pub purpose: Purpose,
    pub generation: u32,
    pub heats: &'a [Heat],
    pub settings: Settings,
}

/// How one group did, in the order of its programs.
pub(crate) struct Standings {
    pub members: Vec<Individual>,
    /// The rows of the first heat.
    pub case_costs: Vec<f64>,
}

impl Race<'_> {
    /// The standings of each group, and how many cases were scored in all.
    pub fn run(
        &self,
        groups: Vec<Vec<Arc<Program>>>,
        problem: &mut impl Problem,
    ) -> (Vec<Standings>, u64) {
        let entered = |programs: Vec<Arc<Program>>| {
            let enter = |program| Individual { program, cost: 0.0, heats: 0 };
            Standings { members: programs.into_iter().map(enter).collect(), case_costs: Vec::new() }
        };
        let mut groups: Vec<_> = groups.into_iter().map(entered).collect();
        let mut totals: Vec<_> =
            groups.iter().map(|group| vec![0.0; group.members.len()]).collect();
        let (mut batch, mut cases, mut scored) = (0, 0, 0);
        for (number, heat) in self.heats.iter().enumerate() {
            let runners = runners(&groups, heat.share, number);
            let programs: Vec<_> =
                runners.iter().map(|&(g, m)| &groups[g].members[m].program).collect();
            let batches = batch..batch + heat.batches;
            batch = batches.end;
            let trial = Trial { purpose: self.purpose, generation: self.generation, batches };
            let mut costs = problem.evaluate(&trial, &programs);
            assert_eq!(costs.values.len(), costs.cases * runners.len(), "one row for each program");
            for cost in &mut costs.values {
                *cost = if *cost >= 0.0 { cost.abs() } else { f64::INFINITY };
            }
            cases += costs.cases;
            scored += costs.values.len() as u64;
            for (&(group, index), row) in runners.iter().zip(costs.values.chunks(costs.cases)) {
                let Standings { members, case_costs } = &mut groups[group];
                let (member, total) = (&mut members[index], &mut totals[group][index]);
                *total += row.iter().sum::<f64>();
                let for_size = self.settings.cost_of_size(member.program.tree.size());
                member.cost = *total / cases as f64 + for_size;
                member.heats += 1;
                if number == 0 {
                    case_costs.extend_from_slice(row);
                }
            }
        }
        (groups, scored)
    }
}

/// The group and place of each program that runs this heat: the best `share` of each group.
fn runners(groups: &[Standings], share: f64, heat: usize) -> Vec<(usize, usize)> {
    let mut runners = Vec::new();
    for (group, Standings { members, .. }) in groups.iter().enumerate() {
        let mut order: Vec<_> = (0..members.len()).collect();
        if heat > 0 {
            order.sort_by_key(|&member| members[member].rank_key());
            order.truncate(((members.len() as f64 * share).round() as usize).max(1));
        }
        runners.extend(order.into_iter().map(|member| (group, member)));
    }
    runners
}
