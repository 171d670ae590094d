//! The built binary, end to end. One test program, so that it is linked once.

mod combinations;
mod engine;
mod evolve;
mod export;
mod faults;
mod fixtures;
mod limits;
mod manual;
mod map_files;
mod maps;
mod own_maps;
mod policies;
mod recipe;
mod report;
mod resume;
mod scores;
mod settings;
mod shell;
mod smooth;
mod stored;
mod study;
mod user_files;
