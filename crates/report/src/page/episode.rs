//! The page of a single episode.

use askama::Template;
use serde::Serialize;
use thigmo_sexpr::Tree;

use super::{
    Shell, render,
    replays::{Budget, Entry, Replays, frames_in},
};
use crate::Trial;

const REPLAY_BYTES: usize = 3_000_000;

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
        let frames = frames_in(REPLAY_BYTES, self);
        let mut replays = Replays::default();
        let entry = Entry { label: "The program".into(), generation: None, tree };
        replays.add(
            std::slice::from_ref(self),
            vec![entry],
            Budget { each: frames, total: frames, bytes: REPLAY_BYTES },
            None,
        );
        let shell = Shell {
            kicker: format!("One episode · {} · seed {}", self.robot.name, self.case.seed),
            title: self.name.clone(),
            facts: Vec::new(),
            lead: None,
            program: self.recipe.language().text(tree).to_string(),
            layers: replays.layers(),
            data: Data { replays },
        };
        render(&EpisodePage { shell })
    }
}
