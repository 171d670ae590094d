//! The moves that each side simulated in training, which say how far their work is the same.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::{Arc, Mutex},
};

use anyhow::{Context, Result};
use thigmo_controller::{Code, Language};
use thigmo_experiment::Request;
use thigmo_gp::{Grammar, Program};
use thigmo_sexpr::Tree;
use thigmo_task::{
    Case, Curriculum, Error, Evaluator, Measures, Recipe, Run, Task, Variation, Vocabulary,
    room::RoomTask, stepping::SteppingTask,
};

use super::{median, table};

/// What the race left to be counted of one preset.
pub struct Timed {
    pub preset: &'static str,
    /// The seed and the winner of each of our runs.
    pub ours: Vec<(u32, String)>,
    /// For each peer, the moves that it counted in each run.
    pub peers: Vec<(&'static str, Vec<f64>)>,
}

pub fn print(timed: &[Timed]) -> Result<()> {
    let millions = |moves: Vec<f64>| format!("{:.2}", median(moves) / 1e6);
    let mut rows = Vec::new();
    for Timed { preset, ours, peers } in timed {
        let row = |side: &str, simulated, scored| {
            [format!("`{preset}`"), side.to_owned(), simulated, scored]
        };
        let counts = ours.iter().map(|(seed, winner)| count(preset, *seed, winner));
        rows.push(match counts.collect::<Result<Option<Vec<_>>>>()? {
            Some(counts) => {
                let (new, all) = counts.iter().map(|it| (it.new as f64, it.all as f64)).unzip();
                row("Thigmo", millions(new), millions(all))
            }
            None => row("Thigmo", "unknown: this checkout makes other runs".into(), String::new()),
        });
        let theirs = peers.iter().map(|(name, it)| row(name, millions(it.clone()), String::new()));
        rows.extend(theirs);
    }
    if !rows.is_empty() {
        let header = ["Work", "Side", "Million moves simulated", "With the repeated episodes"];
        table("The moves of training: medians", header, rows);
        println!(
            "The peers count in their simulators. Thigmo's runs are made again, untimed, and equal \
             code in an equal case counts once. Moves that its shortcuts skip, such as the laps of \
             a circuit or a walk that a child inherits, still count.\n"
        );
    }
    Ok(())
}

/// The moves of a run, unless its winner is not the `expected` one.
fn count(preset: &str, seed: u32, expected: &str) -> Result<Option<Counts>> {
    let request =
        Request { experiment: preset.into(), seed: Some(seed.into()), ..Request::default() };
    let (winner, counts) = counted_run(&*request.load()?)?;
    Ok((winner == expected).then_some(counts))
}

fn counted_run(recipe: &Recipe) -> Result<(String, Counts)> {
    let room = recipe.task.downcast().map(RoomTask::language);
    let language = room.or(recipe.task.downcast().map(SteppingTask::language));
    let language = language.context("only moves by steps are counted")?.clone();
    let task = Arc::new(Counted { task: recipe.task.clone(), language, counts: Mutex::default() });
    let mut recipe = recipe.clone();
    recipe.task = task.clone();
    let mut run = Run::new(&recipe)?;
    while run.step() {}
    let winner = run.winner()?;
    let counts = *task.counts.lock().expect("counting doesn't panic");
    Ok((recipe.language().set().compact(&run.simplified(&winner)), counts))
}

#[derive(Clone, Copy, Default)]
struct Counts {
    all: u64,
    /// Of the episodes whose code had not met their case before.
    new: u64,
}

/// A task that trains as `task` does, and counts.
struct Counted {
    task: Arc<dyn Task>,
    language: Language,
    counts: Mutex<Counts>,
}

impl Task for Counted {
    fn vocabulary(&self) -> &dyn Vocabulary {
        self.task.vocabulary()
    }

    fn run(&self, programs: &[&Tree], cases: &[Case], variation: &Variation) -> Vec<Measures> {
        self.task.run(programs, cases, variation)
    }

    fn grammars(&self) -> Result<Vec<Grammar>, Error> {
        self.task.grammars()
    }

    fn curriculum(&self) -> &Curriculum {
        self.task.curriculum()
    }

    fn evaluator(self: Arc<Self>, clearance: bool) -> Box<dyn Evaluator> {
        let evaluator = self.task.clone().evaluator(clearance);
        Box::new(Counter { evaluator, counted: self, met: HashSet::new() })
    }
}

struct Counter {
    evaluator: Box<dyn Evaluator>,
    counted: Arc<Counted>,
    /// A hash of each code with each case.
    met: HashSet<u64>,
}

impl Evaluator for Counter {
    fn run(&mut self, programs: &[&Arc<Program>], cases: &[Case]) -> Vec<Measures> {
        let measures = self.evaluator.run(programs, cases);
        let Counted { task, language, counts } = &*self.counted;
        let has_noise = !task.is_repeatable(&Variation::default());
        let name = |case: &Case| format!("{:?}", (case.map, has_noise.then_some(case.seed)));
        let names = Vec::from_iter(cases.iter().map(name));
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let mut counts = counts.lock().expect("counting doesn't panic");
        for (program, row) in programs.iter().zip(measures.chunks(cases.len())) {
            let code = Code::lower(language, &program.tree);
            for (name, episode) in names.iter().zip(row) {
                let is_new = self.met.insert(hasher.hash_one((&code, name)));
                counts.all += u64::from(episode.moves);
                counts.new += u64::from(episode.moves) * u64::from(is_new);
            }
        }
        measures
    }
}

#[test]
fn a_program_that_is_only_copied_is_new_once_in_the_room_and_with_each_draw_of_noise() {
    let counts = |preset: &str| {
        let set = "population=1 generations=6 operators={crossover=0,subtree=0,reproduction=1}";
        let set = set.split(' ').map(|change| format!("evolution.{change}")).collect();
        let request =
            Request { experiment: preset.into(), seed: Some(1), set, ..Request::default() };
        let experiment = request.load().unwrap();
        let (winner, counts) = counted_run(&experiment).unwrap();
        assert_eq!(winner, Run::new(&experiment).unwrap().complete().program);
        assert!(counts.new > 0);
        counts
    };
    let (room, corridors) = (counts("ron"), counts("wyns-5"));
    assert_eq!(room.all, 6 * room.new);
    assert_eq!(corridors.all, corridors.new);
}
