//! Genetic programming.
