//! The page of a single episode.

use askama::Template;
use serde::Serialize;
use thigmo_sexpr::Tree;

use super::{
    Shell, render,
    theatre::{Budget, Entry, Theatre},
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
    theatre: Theatre,
}

impl Trial<'_> {
    /// A web page that replays `tree` in this episode.
    pub fn page(&self, tree: &Tree) -> String {
        let frames = VALUES / (5 + usize::from(self.experiment.language().sensors()));
        let mut theatre = Theatre::default();
        let entry = Entry { label: "The program".into(), generation: None, tree };
        theatre.add(
            std::slice::from_ref(self),
            vec![entry],
            Budget { first: frames, total: frames },
        );
        let shell = Shell {
            kicker: format!("One episode · {} · seed {}", self.body().name, self.seed),
            title: self.scene.name.clone(),
            facts: Vec::new(),
            program: self.experiment.print(tree),
            layers: theatre.layers(),
            data: Data { theatre },
        };
        render(&EpisodePage { shell })
    }
}
