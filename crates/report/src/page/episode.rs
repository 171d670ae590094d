//! The page of a single episode.

use askama::Template;
use serde::Serialize;
use thigmo_sexpr::Tree;

use super::{
    Shell, render,
    replays::{Budget, Entry, Replays},
};
use crate::Trial;

/// The readings and poses that the page may hold, which come to about 3 MB.
const VALUES: usize = 2_000_000;

#[derive(Template)]
#[template(path = "page.html")]
struct EpisodePage {
    shell: Shell<Data>,
}

#[derive(Serialize)]
struct Data {
    replays: Replays,
}

impl Trial<'_> {
    /// A web page that replays `tree` in this episode.
    pub fn page(&self, tree: &Tree) -> String {
        let frames = VALUES / (5 + self.robot.sensors.len());
        let mut replays = Replays::default();
        let entry = Entry { label: "The program".into(), generation: None, tree };
        replays.add(
            std::slice::from_ref(self),
            vec![entry],
            Budget { first: frames, total: frames },
        );
        let shell = Shell {
            kicker: format!("One episode · {} · seed {}", self.robot.name, self.case.seed),
            title: self.name.clone(),
            facts: Vec::new(),
            program: self.recipe.print(tree),
            layers: replays.layers(),
            data: Data { replays },
        };
        render(&EpisodePage { shell })
    }
}
