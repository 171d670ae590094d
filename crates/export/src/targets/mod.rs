//! The built-in targets. Each has a file here, and a template beside it.

mod arduino;
mod c;
mod dot;
mod pybricks;
mod python;
mod robios;
mod robios6;
mod robios7;
mod ros2;
mod rust;
mod text;

pub use self::{
    arduino::Arduino, c::C, dot::Dot, pybricks::Pybricks, python::Python, robios6::Robios6,
    robios7::Robios7, ros2::Ros2, rust::Rust, text::Text,
};
use crate::Target;

/// Every built-in target.
pub const TARGETS: &[&dyn Target] =
    &[&C, &Arduino, &Ros2, &Pybricks, &Robios6, &Robios7, &Rust, &Python, &Dot, &Text];

/// The built-in target that has this name, in either case.
pub fn named(name: &str) -> Option<&'static dyn Target> {
    TARGETS.iter().copied().find(|target| target.name().eq_ignore_ascii_case(name))
}
