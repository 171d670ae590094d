//! Primitives as the variants of a user's enum.

use crate::{Primitive, PrimitiveSet, SetError, Subtree, Type};

/// An enum whose variants are the primitives of a language, so that an interpreter can match on them.
///
/// ```
/// use thigmo_sexpr::{Primitive, PrimitiveSet, Subtree, Symbol};
///
/// #[derive(Clone, Copy)]
/// enum Sum {
///     Add,
///     Number,
/// }
///
/// impl Symbol for Sum {
///     const ALL: &[Self] = &[Self::Add, Self::Number];
///
///     fn primitive(self) -> Primitive {
///         match self {
///             Self::Add => Primitive::function("Add", 2),
///             Self::Number => Primitive::number(),
///         }
///     }
/// }
///
/// fn value(node: Subtree) -> f32 {
///     match node.symbol() {
///         Sum::Add => node.children().map(value).sum(),
///         Sum::Number => node.value(),
///     }
/// }
///
/// let tree = PrimitiveSet::of::<Sum>()?.parse("(Add 1 (Add 2 3))")?;
/// assert_eq!(value(tree.root()), 6.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Symbol: Copy + 'static {
    /// Every variant, once.
    const ALL: &'static [Self];
    /// The type of a whole program.
    const ROOT: Type = Type::VALUE;

    /// Its name and signature.
    fn primitive(self) -> Primitive;
}

impl PrimitiveSet {
    /// The language of the enum `S`.
    pub fn of<S: Symbol>() -> Result<Self, SetError> {
        Self::new(S::ALL.iter().map(|symbol| symbol.primitive()).collect(), S::ROOT)
    }
}

impl Subtree<'_> {
    /// The variant at its root, if the tree is of the language [`PrimitiveSet::of::<S>`]. For a tree
    /// of another language it gives nonsense, or panics.
    #[inline]
    pub fn symbol<S: Symbol>(self) -> S {
        S::ALL[usize::from(self.op().0)]
    }
}
