//! Users' own ways to select, vary and stop, beside those that the settings name.

use std::{fmt, sync::Arc};

use crate::{
    error::{Fault, SettingsError, within},
    operators::{self, Operator},
    select::{self, Selector},
    settings::{MAX_WEIGHT, Settings},
    state::State,
    stop::{GenerationLimit, StopReason, StopRule, TargetCost},
};

/// A selector, operators and stop rules of one's own, for
/// [`Evolution::with_policies`](crate::Evolution::with_policies). The default adds nothing to the
/// settings, and a clone is cheap.
///
/// Each has a name. A run records the names, and refuses to go on from a restored state with others.
///
/// ```
/// use thigmo_gp::{GenerationLimit, HoistMutation, Policies, Tournament};
///
/// let policies = Policies::default()
///     .selector("pairs", Tournament { size: 2 })
///     .operator("shrink", 0.25, HoistMutation)
///     .stop_rule("brief", GenerationLimit(5));
/// assert_eq!(policies.names(), ["selector pairs", "operator shrink 0.25", "stop rule brief"]);
/// ```
#[derive(Clone, Default)]
pub struct Policies {
    selector: Option<(&'static str, Arc<dyn Selector>)>,
    operators: Vec<Weighted>,
    only_own_operators: bool,
    stop_rules: Vec<(&'static str, Arc<dyn StopRule>)>,
}

/// An operator as breeding draws it.
#[derive(Clone)]
pub(crate) struct Weighted {
    pub name: &'static str,
    pub weight: f64,
    pub operator: Arc<dyn Operator>,
    /// A built-in operator keeps to the types, so its children are spared the check.
    pub is_built_in: bool,
}

const MAX_OPERATORS: usize = 100;

impl Policies {
    /// Chooses parents in place of the settings' `selection`, and of the play-offs'.
    pub fn selector(mut self, name: &'static str, selector: impl Selector + 'static) -> Self {
        self.selector = Some((name, Arc::new(selector)));
        self
    }

    /// Adds an operator, whose `weight` counts against those of the settings' `operators`. Its
    /// children have `name` as their [`Origin`](crate::Origin).
    pub fn operator(
        mut self,
        name: &'static str,
        weight: f64,
        operator: impl Operator + 'static,
    ) -> Self {
        let operator = Arc::new(operator);
        self.operators.push(Weighted { name, weight, operator, is_built_in: false });
        self
    }

    /// Leaves out the settings' `operators`, and the play-offs'.
    pub fn only_own_operators(self) -> Self {
        Self { only_own_operators: true, ..self }
    }

    /// Adds a rule that can end the run before the settings do.
    pub fn stop_rule(mut self, name: &'static str, rule: impl StopRule + 'static) -> Self {
        self.stop_rules.push((name, Arc::new(rule)));
        self
    }

    /// A few words for each, by which a stored run knows them again. The default has none.
    pub fn names(&self) -> Vec<String> {
        let selector = self.selector.iter().map(|(name, _)| format!("selector {name}"));
        let operators = self.operators.iter().map(|o| format!("operator {} {}", o.name, o.weight));
        let only = self.only_own_operators.then(|| "no other operator".into());
        let rules = self.stop_rules.iter().map(|(name, _)| format!("stop rule {name}"));
        selector.chain(operators).chain(only).chain(rules).collect()
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<(), SettingsError> {
        within("operators", self.operators.len(), 0, MAX_OPERATORS)?;
        let mut names = Vec::from(settings.operators.weights().map(|(name, _)| name));
        for &Weighted { name, weight, .. } in &self.operators {
            within(&format!("operators.{name}"), weight, 0.0, MAX_WEIGHT)?;
            if names.contains(&name) {
                return Err(Fault::DuplicateOperator(name).of("operators"));
            }
            names.push(name);
        }
        match self.operators_for(settings).is_empty() {
            true => Err(Fault::NoOperator.of("operators")),
            false => Ok(()),
        }
    }

    pub(crate) fn selector_for(&self, settings: &Settings) -> Arc<dyn Selector> {
        self.selector.as_ref().map_or_else(|| select::built_in(settings), |(_, own)| own.clone())
    }

    /// Those with a weight above 0.
    pub(crate) fn operators_for(&self, settings: &Settings) -> Vec<Weighted> {
        let built_in = settings.operators.weights().into_iter().zip(operators::built_in());
        let built_in =
            built_in.filter(|_| !self.only_own_operators).map(|((name, weight), operator)| {
                Weighted { name, weight, operator, is_built_in: true }
            });
        built_in.chain(self.operators.iter().cloned()).filter(|each| each.weight > 0.0).collect()
    }

    /// The limit on generations is asked last, so that it is named only if more of them would help.
    pub(crate) fn stop_reason(&self, state: &State, settings: &Settings) -> Option<StopReason> {
        let check = |rule: &dyn StopRule| rule.check(state, settings);
        (settings.target_cost.and_then(|target| check(&TargetCost(target))))
            .or_else(|| self.stop_rules.iter().find_map(|(_, rule)| check(&**rule)))
            .or_else(|| check(&settings.stall?))
            .or_else(|| check(&GenerationLimit(settings.total_generations())))
    }
}

impl fmt::Debug for Policies {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Policies").field(&self.names()).finish()
    }
}
