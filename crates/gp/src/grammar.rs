//! What breeding may build with.

use std::sync::Arc;

use rand::RngExt;
use thigmo_sexpr::{Op, PrimitiveSet, Subtree, Tree, Type};

use crate::{
    error::{Fault, SettingsError},
    random::{self, Stream},
    sketch::Sketch,
};

/// The primitives that breeding draws from, with their weights.
///
/// ```
/// use thigmo_gp::sexpr::{Primitive, PrimitiveSet};
/// use thigmo_gp::{Constants, Grammar};
///
/// let primitives = vec![Primitive::function("Add", 2), Primitive::terminal("X"), Primitive::number()];
/// let set = PrimitiveSet::untyped(primitives)?;
/// // Numbers are drawn twice as often as the rest, and are whole, from 1 to 9.
/// let weight = |op| if Some(op) == set.number() { 2.0 } else { 1.0 };
/// let digits = Constants { min: 1.0, max: 9.0, whole: true, ..Constants::default() };
/// let grammar = Grammar::weighted(&set, weight, digits)?.filtered(|tree| tree.size() > 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Grammar {
    set: PrimitiveSet,
    menus: Vec<Menu>,
    pub(crate) constants: Constants,
    filter: Option<Filter>,
    scale: Option<Scale>,
    pub(crate) grower: Option<Grower>,
    sketch: Option<Sketch>,
}

type Filter = Arc<dyn Fn(&Tree) -> bool + Send + Sync>;
type Grower = Arc<dyn Fn(Type, usize, &mut Stream) -> Option<Tree> + Send + Sync>;
type Scale = Arc<dyn Fn(&Tree, usize) -> Option<Constants> + Send + Sync>;

impl std::fmt::Debug for Grammar {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Grammar").field("menus", &self.menus).finish_non_exhaustive()
    }
}

/// The offered primitives of one type.
#[derive(Clone, Debug)]
pub(crate) struct Menu {
    returns: Type,
    pub all: Vec<(Op, f64)>,
    pub functions: Vec<(Op, f64)>,
    pub terminals: Vec<(Op, f64)>,
}

impl Grammar {
    /// Offers all of `set` alike, with constants from -1 to 1 if it has numbers.
    pub fn new(set: &PrimitiveSet) -> Result<Self, SettingsError> {
        Self::weighted(set, |_| 1.0, Constants::default())
    }

    /// Offers each primitive in proportion to its `weight`; 0 leaves it out.
    pub fn weighted(
        set: &PrimitiveSet,
        weight: impl Fn(Op) -> f64,
        constants: Constants,
    ) -> Result<Self, SettingsError> {
        let grammar = Self::unchecked(set, weight, constants)?;
        let menus = &grammar.menus;
        let offered = menus.iter().flat_map(|menu| &menu.all);
        for &needed in offered.flat_map(|(op, _)| set[*op].takes()).chain([&set.root()]) {
            if !menus.iter().any(|menu| menu.returns == needed && !menu.terminals.is_empty()) {
                return Err(Fault::NoTerminal(needed).of("primitives"));
            }
        }
        Ok(grammar)
    }

    /// For a language whose numbers only make sense in their places. `grow` draws every new tree,
    /// given its type and a depth, and must give one of the root's type at depth 1. Point mutation
    /// chooses by `weight`.
    pub fn grown(
        set: &PrimitiveSet,
        weight: impl Fn(Op) -> f64,
        constants: Constants,
        grow: impl Fn(Type, usize, &mut Stream) -> Option<Tree> + Send + Sync + 'static,
    ) -> Result<Self, SettingsError> {
        Ok(Self { grower: Some(Arc::new(grow)), ..Self::unchecked(set, weight, constants)? })
    }

    fn unchecked(
        set: &PrimitiveSet,
        weight: impl Fn(Op) -> f64,
        constants: Constants,
    ) -> Result<Self, SettingsError> {
        constants.check()?;
        let mut menus: Vec<Menu> = Vec::new();
        for (_, primitive) in set.iter() {
            let returns = primitive.returns();
            if menus.iter().all(|menu| menu.returns != returns) {
                let of_type = set.iter().filter(|(_, p)| p.returns() == returns);
                let mut all: Vec<_> = of_type.map(|(op, _)| (op, weight(op))).collect();
                all.retain(|&(_, weight)| weight > 0.0);
                let (functions, terminals) = all.iter().partition(|(op, _)| set[*op].arity() > 0);
                menus.push(Menu { returns, all, functions, terminals });
            }
        }
        let (filter, scale, grower, sketch) = Default::default();
        Ok(Self { set: set.clone(), menus, constants, filter, scale, grower, sketch })
    }

    /// Breeds only trees that pass `filter`, such as those without dead code. A copy of its
    /// parent takes the place of a child that fails.
    pub fn filtered(self, filter: impl Fn(&Tree) -> bool + Send + Sync + 'static) -> Self {
        Self { filter: Some(Arc::new(filter)), ..self }
    }

    /// Moves each number on the scale that `scale` gives for its tree and its node, in place of the
    /// grammar's constants, as speeds and distances in one program need. With `None` it stays as it is.
    pub fn scaled(
        self,
        scale: impl Fn(&Tree, usize) -> Option<Constants> + Send + Sync + 'static,
    ) -> Self {
        Self { scale: Some(Arc::new(scale)), ..self }
    }

    /// Breeds only trees that fit `sketch`, which may use primitives that are not offered.
    pub fn sketched(self, sketch: Sketch) -> Self {
        Self { sketch: Some(sketch), ..self }
    }

    /// The sketch that its trees fit, if it has one.
    pub fn sketch(&self) -> Option<&Sketch> {
        self.sketch.as_ref()
    }

    /// The language, offered or not.
    pub fn set(&self) -> &PrimitiveSet {
        &self.set
    }

    #[inline]
    pub(crate) fn is_typed(&self) -> bool {
        self.menus.len() > 1
    }

    /// The type that `node` returns.
    #[inline]
    pub fn type_of(&self, node: Subtree<'_>) -> Type {
        self.set[node.op()].returns()
    }

    #[inline]
    pub(crate) fn menu(&self, returns: Type) -> &Menu {
        let menu = self.menus.iter().find(|menu| !self.is_typed() || menu.returns == returns);
        menu.expect("every type in a tree has a menu")
    }

    /// The value of a new node of `op`.
    pub(crate) fn value_for(&self, op: Op, rng: &mut Stream) -> f32 {
        if self.set[op].is_number() { self.constants.draw(rng) } else { 0.0 }
    }

    /// The node and the scale of each number of `tree` that tuning may move.
    pub(crate) fn tunable(&self, tree: &Tree) -> impl Iterator<Item = (usize, Constants)> {
        let is_free = move |&at: &usize| {
            self.set[tree.at(at).op()].is_number()
                && !self.sketch.as_ref().is_some_and(|sketch| sketch.writes(tree, at))
        };
        (0..tree.size()).filter(is_free).filter_map(move |at| Some((at, self.scale_of(tree, at)?)))
    }

    /// The scale of the number at node `at`, unless it is to stay as it is.
    pub(crate) fn scale_of(&self, tree: &Tree, at: usize) -> Option<Constants> {
        self.scale.as_ref().map_or(Some(self.constants), |of| of(tree, at))
    }

    #[inline]
    pub(crate) fn admits(&self, tree: &Tree) -> bool {
        self.sketch.as_ref().is_none_or(|sketch| sketch.fits(tree))
            && self.filter.as_ref().is_none_or(|filter| filter(tree))
    }
}

/// How numeric constants are drawn and mutated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constants {
    /// The least at birth.
    pub min: f32,
    /// The greatest at birth.
    pub max: f32,
    /// Draw and mutate by ratios, as suits distances, rather than by differences.
    pub logarithmic: bool,
    /// Round to whole numbers.
    pub whole: bool,
}

impl Default for Constants {
    fn default() -> Self {
        Self { min: -1.0, max: 1.0, logarithmic: false, whole: false }
    }
}

impl Constants {
    fn check(&self) -> Result<(), SettingsError> {
        let Self { min, max, logarithmic, .. } = *self;
        if min <= max && (max - min).is_finite() && (min > 0.0 || !logarithmic) {
            return Ok(());
        }
        Err(Fault::NoRange(min, max).of("constants"))
    }

    /// A value as at birth.
    pub fn draw(&self, rng: &mut Stream) -> f32 {
        let (min, max, share) = (f64::from(self.min), f64::from(self.max), rng.random::<f64>());
        self.rounded(match self.logarithmic {
            true => min * libm::pow(max / min, share),
            false => min + (max - min) * share,
        })
    }

    /// `value` moved by a small, a middling or a large normal step.
    pub(crate) fn nudge(&self, value: f32, rng: &mut Stream) -> f32 {
        self.moved(value, [0.03, 0.1, 0.3][rng.random_range(0..3)] * random::normal(rng))
    }

    /// `value` moved by `step` times half the range, or by `step` in its logarithm.
    pub(crate) fn moved(&self, value: f32, step: f64) -> f32 {
        self.rounded(match self.logarithmic {
            true => f64::from(value) * libm::exp(step),
            false => f64::from(value) + step * f64::from(self.max - self.min) / 2.0,
        })
    }

    pub(crate) fn rounded(&self, value: f64) -> f32 {
        (if self.whole { value.round() } else { value } as f32).clamp(f32::MIN, f32::MAX)
    }
}
