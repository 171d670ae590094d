//! Text to tree.

use std::ops::Range;

use crate::token::{is_blank, is_separator};
use crate::{MAX_DEPTH, MAX_NODES, Op, PrimitiveSet, Tree, TreeError, Type};

impl PrimitiveSet {
    /// Reads one program. Letter case, line breaks, `;` comments and brackets around a terminal
    /// make no difference.
    pub fn parse(&self, text: &str) -> Result<Tree, ParseError> {
        let mut parser = Parser { set: self, text, at: 0, open: Vec::new(), prefix: Vec::new() };
        while let Some(token) = parser.token() {
            match &text[token.clone()] {
                ")" => parser.close(token)?,
                _ => parser.node(token)?,
            }
        }
        if let Some(call) = parser.open.last() {
            let message = format!("`({}` is never closed; add a `)`", &text[call.name.clone()]);
            return Err(parser.error(call.name.clone(), message));
        }
        if parser.prefix.is_empty() {
            return Err(parser.error(0..0, "there is no program here"));
        }
        Tree::from_prefix(self, parser.prefix.iter().copied()).map_err(|e| parser.error(0..0, e))
    }
}

/// What is wrong with a program's text, and where.
///
/// ```
/// # use thigmo_sexpr::{Primitive, PrimitiveSet};
/// # let primitives = vec![Primitive::function("Add", 2), Primitive::terminal("X"), Primitive::number()];
/// # let set = PrimitiveSet::untyped(primitives)?;
/// let error = set.parse("(Add X\n  Y)").unwrap_err();
/// assert!(error.to_string().starts_with("line 2, column 3: unknown name `Y`"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ParseError {
    /// The bytes of the token at fault.
    pub span: Range<usize>,
    /// The token's line, from 1.
    pub line: usize,
    /// The token's column in characters, from 1.
    pub column: usize,
    /// The cause, with a remedy where one is known.
    pub message: String,
}

/// The one of `names` that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = quoted_part(typed).to_lowercase();
    let scored = names.into_iter().map(|name| (strsim::jaro(&typed, &name.to_lowercase()), name));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(likeness, _)| likeness > 0.65).map(|(_, name)| name)
}

/// As much of a token as is worth showing: a file of the wrong kind may be one huge word.
fn quoted_part(word: &str) -> &str {
    word.char_indices().nth(40).map_or(word, |(end, _)| &word[..end])
}

struct Parser<'a> {
    set: &'a PrimitiveSet,
    text: &'a str,
    at: usize,
    open: Vec<Call>,
    prefix: Vec<(Op, f32)>,
}

/// A bracket that is still open.
struct Call {
    op: Op,
    name: Range<usize>,
    given: usize,
}

impl Parser<'_> {
    fn token(&mut self) -> Option<Range<usize>> {
        let mut rest = self.text[self.at..].trim_start_matches(is_blank);
        while rest.starts_with(';') {
            rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start_matches(is_blank);
        }
        let start = self.text.len() - rest.len();
        self.at = start + rest.find(is_separator).map_or(rest.len(), |end| end.max(1));
        (!rest.is_empty()).then_some(start..self.at)
    }

    fn node(&mut self, first: Range<usize>) -> Result<(), ParseError> {
        let wanted = self.next_place(&first)?;
        let bracketed = &self.text[first.clone()] == "(";
        let name = if bracketed { self.token().unwrap_or(first) } else { first };
        let (op, value) = self.primitive(&name)?;
        let (word, primitive) = (&self.text[name.clone()], &self.set[op]);
        if primitive.returns() != wanted {
            let (found, wanted) = (primitive.returns().0, wanted.0);
            return Err(
                self.error(name, format!("`{word}` is a {found}, where a {wanted} belongs"))
            );
        }
        if !bracketed && primitive.arity() > 0 {
            let message = format!("{}: write `({word} ...)`", self.arity_of(op));
            return Err(self.error(name, message));
        }
        if self.open.len() == MAX_DEPTH {
            return Err(self.error(name, TreeError::TooDeep));
        }
        if self.prefix.len() == MAX_NODES {
            return Err(self.error(name, TreeError::TooLarge));
        }
        self.prefix.push((op, value));
        if bracketed {
            self.open.push(Call { op, name, given: 0 });
        }
        Ok(())
    }

    /// Takes the next free argument of the open call, and gives the type that it asks for.
    fn next_place(&mut self, token: &Range<usize>) -> Result<Type, ParseError> {
        let message = match self.open.last_mut() {
            None if self.prefix.is_empty() => return Ok(self.set.root()),
            None => "text after the end of the program; is there a `)` too many before it?".into(),
            Some(Call { op, given, .. }) => {
                if let Some(&wanted) = self.set[*op].takes().get(*given) {
                    *given += 1;
                    return Ok(wanted);
                }
                let op = *op;
                format!("{}, and this is one more; is a `)` missing?", self.arity_of(op))
            }
        };
        Err(self.error(token.clone(), message))
    }

    fn primitive(&self, name: &Range<usize>) -> Result<(Op, f32), ParseError> {
        let word = &self.text[name.clone()];
        if let Some(op) = self.set.find(word) {
            return Ok((op, 0.0));
        }
        let shown = quoted_part(word);
        let message = match (word.parse::<f32>(), self.set.number()) {
            (Ok(value), Some(op)) if value.is_finite() => return Ok((op, value)),
            (Ok(_), Some(_)) => format!("`{shown}` is not a finite number"),
            (Ok(_), None) => format!("`{shown}` is a number, and this language has none"),
            _ if word == "(" || word == ")" => "a name must follow `(`".into(),
            _ => {
                let names = self.set.iter().filter(|(_, p)| !p.is_number()).map(|(_, p)| p.name());
                let names: Vec<_> = names.collect();
                match nearest(word, names.iter().copied()) {
                    Some(name) => format!("unknown name `{shown}`; did you mean `{name}`?"),
                    None => format!("unknown name `{shown}`; the names are {}", names.join(", ")),
                }
            }
        };
        Err(self.error(name.clone(), message))
    }

    fn close(&mut self, token: Range<usize>) -> Result<(), ParseError> {
        match self.open.pop() {
            None => Err(self.error(token, "this `)` closes nothing")),
            Some(Call { op, name, given }) if given < self.set[op].arity() => {
                Err(self.error(name, format!("{}, but has {given}", self.arity_of(op))))
            }
            Some(_) => Ok(()),
        }
    }

    fn arity_of(&self, op: Op) -> String {
        let (name, arity) = (self.set[op].name(), self.set[op].arity());
        format!("`{name}` takes {arity} argument{}", if arity == 1 { "" } else { "s" })
    }

    fn error(&self, span: Range<usize>, message: impl ToString) -> ParseError {
        let before = &self.text[..span.start];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        ParseError { span, line, column, message: message.to_string() }
    }
}
