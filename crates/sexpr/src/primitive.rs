//! The vocabulary that trees are written in.

use crate::token::is_separator;

/// The functions and terminals of a language, and the type of a whole program.
///
/// ```
/// use thigmo_sexpr::{Primitive, PrimitiveSet};
///
/// let primitives = vec![Primitive::function("Add", 2), Primitive::terminal("X"), Primitive::number()];
/// let set = PrimitiveSet::untyped(primitives)?;
/// let tree = set.parse("(add 2 x)")?;
/// assert_eq!(set.name(tree.root()), "Add");
/// assert_eq!(set.find("X"), Some(tree.at(2).op()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PrimitiveSet {
    primitives: Vec<Primitive>,
    root: Type,
}

/// A primitive's place in its [`PrimitiveSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Op(pub u8);

/// What a primitive returns or takes, by the name that error messages use for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(pub &'static str);

impl Type {
    /// The one type of an untyped language.
    pub const VALUE: Self = Self("value");
}

/// Why primitives don't make a set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetError {
    /// An [`Op`] is one byte.
    #[error("there are {0} primitives, and the most is 256")]
    TooMany(usize),
    /// Names are matched in any letter case.
    #[error("two primitives are called `{0}` (letter case doesn't count)")]
    Duplicate(String),
    /// A printed program would not parse.
    #[error("`{0}` can't be a name: a name is one word, not a number, without `(`, `)` or `;`")]
    BadName(String),
}

impl PrimitiveSet {
    /// A set whose programs return `root`.
    pub fn new(primitives: Vec<Primitive>, root: Type) -> Result<Self, SetError> {
        if primitives.len() > 256 {
            return Err(SetError::TooMany(primitives.len()));
        }
        for (index, Primitive { name, .. }) in primitives.iter().enumerate() {
            let is_number = name.parse().is_ok_and(f32::is_finite);
            if name.is_empty() || is_number || name.contains(is_separator) {
                return Err(SetError::BadName(name.clone()));
            }
            if primitives[..index].iter().any(|earlier| earlier.is_called(name)) {
                return Err(SetError::Duplicate(name.clone()));
            }
        }
        Ok(Self { primitives, root })
    }

    /// A set in which any primitive fits anywhere.
    pub fn untyped(primitives: Vec<Primitive>) -> Result<Self, SetError> {
        Self::new(primitives, Type::VALUE)
    }

    /// The type of a whole program.
    pub fn root(&self) -> Type {
        self.root
    }

    /// The primitive at `op`, if there is one.
    #[inline]
    pub fn get(&self, op: Op) -> Option<&Primitive> {
        self.primitives.get(usize::from(op.0))
    }

    /// Every primitive, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Op, &Primitive)> {
        self.primitives.iter().enumerate().map(|(index, primitive)| (Op(index as u8), primitive))
    }

    /// The primitive called `name`, in any letter case.
    pub fn find(&self, name: &str) -> Option<Op> {
        self.iter().find(|(_, p)| !p.is_number() && p.is_called(name)).map(|(op, _)| op)
    }

    /// The primitive that stands for plain numbers, if the language has them.
    pub fn number(&self) -> Option<Op> {
        self.iter().find(|(_, primitive)| primitive.is_number()).map(|(op, _)| op)
    }
}

impl std::ops::Index<Op> for PrimitiveSet {
    type Output = Primitive;

    #[inline]
    fn index(&self, op: Op) -> &Primitive {
        &self.primitives[usize::from(op.0)]
    }
}

/// A function, a terminal, or the numeric constants.
///
/// ```
/// use thigmo_sexpr::{Primitive, PrimitiveSet, Type};
///
/// let (test, action) = (Type("test"), Type("action"));
/// let primitives = vec![
///     Primitive::terminal("When").typed(&[test, action], action),
///     Primitive::terminal("Clear").typed(&[], test),
///     Primitive::terminal("Go").typed(&[], action),
/// ];
/// let set = PrimitiveSet::new(primitives, action)?;
/// assert!(set.is_well_typed(&set.parse("(When Clear Go)")?));
/// assert!(set.parse("(When Go Clear)").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Primitive {
    name: String,
    takes: Vec<Type>,
    returns: Type,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Bare,
    Bracketed,
    Number,
}

impl Primitive {
    /// An untyped function.
    pub fn function(name: &str, arity: usize) -> Self {
        let form = if arity == 0 { Form::Bare } else { Form::Bracketed };
        Self { name: name.into(), takes: vec![Type::VALUE; arity], returns: Type::VALUE, form }
    }

    /// An untyped terminal.
    pub fn terminal(name: &str) -> Self {
        Self::function(name, 0)
    }

    /// The numeric constants. Each node holds a value of its own.
    pub fn number() -> Self {
        Self { form: Form::Number, ..Self::terminal("<number>") }
    }

    /// Gives it a signature, and with that its arity.
    pub fn typed(self, takes: &[Type], returns: Type) -> Self {
        Self { takes: takes.to_vec(), returns, ..self }
    }

    /// Makes a terminal print as a call, `(MF)`. Both forms parse either way.
    pub fn bracketed(self) -> Self {
        Self { form: Form::Bracketed, ..self }
    }

    /// Its name as printed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of its arguments.
    #[inline]
    pub fn arity(&self) -> usize {
        self.takes.len()
    }

    /// The types of its arguments.
    #[inline]
    pub fn takes(&self) -> &[Type] {
        &self.takes
    }

    /// The type of its value.
    #[inline]
    pub fn returns(&self) -> Type {
        self.returns
    }

    /// Whether it stands for the numeric constants.
    #[inline]
    pub fn is_number(&self) -> bool {
        self.form == Form::Number
    }

    pub(crate) fn is_bracketed(&self) -> bool {
        self.form == Form::Bracketed || self.arity() > 0
    }

    fn is_called(&self, name: &str) -> bool {
        let ours = self.name.chars().flat_map(char::to_lowercase);
        ours.eq(name.chars().flat_map(char::to_lowercase))
    }
}
