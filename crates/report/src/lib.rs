#![doc = include_str!("../README.md")]

mod animation;
mod figure;
mod outline;
mod scene;
mod table;
mod terminal;
mod trace;
mod trial;

pub use figure::{map_svg, room_svg};
pub use trial::Trial;
