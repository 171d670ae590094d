//! The robots that are built in.

use super::Robot;

macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../robots/", $name, ".toml")))),*]
    };
}

impl Robot {
    /// The name of each built-in robot, with the text of its commented TOML file.
    pub const BUILTIN: &[(&str, &str)] =
        files!("eyebot", "micromouse", "khepera", "epuck", "spike", "create", "turtlebot3", "car");

    /// The robot of [`Self::BUILTIN`] with this name, in any letter case.
    pub fn builtin(name: &str) -> Option<Self> {
        let (_, text) = Self::BUILTIN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(toml::from_str(text).expect("the built-in files are valid"))
    }
}
