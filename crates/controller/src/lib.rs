//! What a robot program means.
