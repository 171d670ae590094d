#![doc = include_str!("../README.md")]

mod parse;
mod primitive;
mod print;
mod symbol;
mod token;
mod tree;
mod typing;

pub use parse::{ParseError, nearest};
pub use primitive::{Op, Primitive, PrimitiveSet, SetError, Type};
pub use symbol::Symbol;
pub use tree::{Children, MAX_DEPTH, MAX_NODES, Node, Subtree, Tree, TreeError};
