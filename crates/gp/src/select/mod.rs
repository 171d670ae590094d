//! Choosing parents and survivors, one way a file.

mod lexicase;
mod nsga2;
mod tournament;

use std::sync::Arc;

pub use lexicase::{EpsilonLexicase, Lexicase};
pub use nsga2::Nsga2;
pub use tournament::Tournament;

use crate::{
    population::Population,
    random::Stream,
    settings::{Selection, Settings},
};

/// A way to choose parents. [`Policies::selector`](crate::Policies::selector) plugs one in.
///
/// Its choices must follow from the population and the stream alone, or a seed won't repeat.
///
/// ```
/// use thigmo_gp::{Chooser, Population, Selector, rand::RngExt};
///
/// /// Any of the better half.
/// struct Truncation;
///
/// impl Selector for Truncation {
///     fn prepare<'a>(&'a self, population: &'a Population) -> Chooser<'a> {
///         let ranking = population.ranking();
///         Box::new(move |rng| ranking[rng.random_range(0..ranking.len().div_ceil(2))])
///     }
/// }
/// ```
pub trait Selector: Send + Sync {
    /// Looks over a scored `population`, once a generation, and gives what draws its parents.
    fn prepare<'a>(&'a self, population: &'a Population) -> Chooser<'a>;

    /// Whether it reads [`Population::case_costs`], which are otherwise let go.
    fn needs_case_costs(&self) -> bool {
        true
    }

    /// Whether parents compete with their children: (mu + lambda) survival. Both are then scored
    /// on the new generation's cases, and the better half by [`Self::ranking`] lives on.
    fn keeps_parents(&self) -> bool {
        false
    }

    /// The place of every member, the best first. It decides who runs the next racing round, who
    /// survives and who migrates. Members that ran more rounds must come before the others.
    fn ranking(&self, population: &Population) -> Vec<usize> {
        population.ranking()
    }
}

/// Draws one parent, and gives its place among the population's members.
pub type Chooser<'a> = Box<dyn Fn(&mut Stream) -> usize + Sync + 'a>;

/// The selector that `settings` name.
pub(crate) fn built_in(settings: &Settings) -> Arc<dyn Selector> {
    match settings.selection {
        Selection::Tournament => Arc::new(Tournament { size: settings.tournament_size }),
        Selection::Lexicase => Arc::new(Lexicase),
        Selection::EpsilonLexicase => Arc::new(EpsilonLexicase),
        Selection::Nsga2 => Arc::new(Nsga2),
    }
}
