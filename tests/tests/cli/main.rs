//! The built binary, end to end. One test program, so that it is linked once.

mod evolve;
mod export;
mod faults;
mod fixtures;
mod maps;
mod recipe;
mod report;
mod resume;
mod study;
