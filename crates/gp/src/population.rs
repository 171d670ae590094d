//! Scored programs that breed with each other.

use std::sync::Arc;

use crate::program::{Individual, Program};

/// Programs that breed with each other.
///
/// ```
/// # use thigmo_gp::sexpr::{Primitive, PrimitiveSet};
/// # let set = PrimitiveSet::untyped(vec![Primitive::function("F", 2), Primitive::terminal("X")])?;
/// use thigmo_gp::{Individual, Population, Program};
///
/// let program = Program::founder(set.parse("X")?);
/// let members = [2.0, -1.0, 0.5].map(|cost| Individual::new(program.clone(), cost)).into();
/// let population = Population { number: 0, members, case_costs: Vec::new() };
/// assert_eq!((population.leader().cost, population.ranking()), (-1.0, vec![1, 2, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Population {
    /// Which of the first populations this is. It picks the grammar.
    pub number: usize,
    /// Its programs. There is at least one.
    pub members: Vec<Individual>,
    /// Each member's row of costs in the first racing round, if the selection needs them.
    pub case_costs: Vec<f64>,
}

impl Population {
    /// Its best member; the first of them if several tie.
    pub fn leader(&self) -> &Individual {
        self.members
            .iter()
            .min_by_key(|member| member.rank_key())
            .expect("a population has a member")
    }

    /// The places of its members by [`Individual::rank_key`], the best first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.members.len()).collect();
        places.sort_by_key(|&place| self.members[place].rank_key());
        places
    }

    /// Its `count` best programs, the best first.
    pub fn best(&self, count: usize) -> Vec<Arc<Program>> {
        if count == 0 {
            return Vec::new();
        }
        let best = self.ranking().into_iter().take(count);
        best.map(|place| self.members[place].program.clone()).collect()
    }

    /// How many cases each member has a cost for.
    #[inline]
    pub fn cases(&self) -> usize {
        self.case_costs.len() / self.members.len()
    }

    /// The cost on each case of the member at `place`.
    pub fn costs_of(&self, place: usize) -> &[f64] {
        &self.case_costs[place * self.cases()..][..self.cases()]
    }

    /// Gives each program that has no first cost its present one.
    pub(crate) fn note_first_costs(&self) {
        for member in &self.members {
            member.program.first_cost.get_or_init(|| member.cost);
        }
    }

    /// Only the members at `places`, in that order.
    pub(crate) fn subset(&self, places: &[usize]) -> Self {
        Self {
            number: self.number,
            members: places.iter().map(|&place| self.members[place].clone()).collect(),
            case_costs: places.iter().flat_map(|&place| self.costs_of(place)).copied().collect(),
        }
    }
}
