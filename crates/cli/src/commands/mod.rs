//! One file for each command.

pub mod evolve;
pub mod export;
pub mod init;
pub mod manual;
pub mod map;
pub mod report;
pub mod resume;
pub mod run;
pub mod simplify;
pub mod study;
pub mod verify;
