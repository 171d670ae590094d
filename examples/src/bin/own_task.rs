//! A task of one's own, parking a cart, in a study that compares two population sizes.

use std::error::Error;

use thigmo_experiment::study::{Design, Shard, Study};
use thigmo_experiment::task::sexpr::{Primitive, PrimitiveSet, Subtree, Tree};
use thigmo_experiment::task::{Case, Measures, Task, Variation, Vocabulary};
use thigmo_experiment::{Extensions, Request};
use thigmo_gp::rand::RngExt;

/// A cart on a rail must come to rest at 0. The program's value is the force on it.
struct Parking(PrimitiveSet);

impl Parking {
    fn force(&self, tree: Subtree<'_>, [place, speed]: [f64; 2]) -> f64 {
        let mut arguments = tree.children().map(|child| self.force(child, [place, speed]));
        match self.0[tree.op()].name() {
            "Place" => place,
            "Speed" => speed,
            "Minus" => -arguments.next().unwrap_or(0.0),
            "Add" => arguments.sum(),
            _ => arguments.product(),
        }
    }

    fn episode(&self, tree: &Tree, case: &Case) -> Measures {
        let (mut place, mut speed) =
            (thigmo_gp::stream(case.seed, &[]).random_range(-2.0..2.0), 0.0);
        for _ in 0..100 {
            speed += 0.1 * self.force(tree.root(), [place, speed]).clamp(-1.0, 1.0);
            place += 0.1 * speed;
        }
        let miss: f64 = place.abs() + speed.abs();
        Measures::of_progress(if miss < 0.01 { 1.0 } else { 1.0 / (1.0 + miss) })
    }
}

impl Task for Parking {
    fn vocabulary(&self) -> &dyn Vocabulary {
        &self.0
    }

    fn run(&self, programs: &[&Tree], cases: &[Case], _: &Variation) -> Vec<Measures> {
        programs.iter().flat_map(|tree| cases.iter().map(|case| self.episode(tree, case))).collect()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let functions =
        [("Add", 2), ("Times", 2), ("Minus", 1)].map(|(n, a)| Primitive::function(n, a));
    let words = functions.into_iter().chain(["Place", "Speed"].map(Primitive::terminal));
    let task = Parking(PrimitiveSet::untyped(words.collect())?);
    let design = Design {
        experiments: vec![String::new()], // No file: the engine's defaults.
        changes: Request {
            set: vec!["evolution.generations=5".into(), "evolution.max_nodes=30".into()],
            extensions: Extensions::default().task("parking", task),
            ..Request::default()
        },
        vary: vec!["evolution.population=4,200".into()],
        first_seed: 1,
        seeds: 8,
        ..Design::default()
    };

    let out = tempfile::tempdir()?;
    let study = Study::create(&design, Some(out.path()), |_| {})?;
    study.run(&study.missing(Shard::ALL), || {})?;
    let summary = study.write_results(&study.runs()?)?;
    for variant in &summary.variants {
        println!("{}: {} of {} runs park it", variant.label, variant.successes, variant.runs);
    }
    assert!(summary.variants[1].successes > summary.variants[0].successes);
    Ok(())
}
