//! The Santa Fe ant, with ECJ's settings: `cargo run --release --example ant [SEED]`.

mod trail;

use thigmo_gp::{Evolution, Grammar, Settings, sexpr::Tree};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    let language = trail::language();
    let mut missed = |tree: &Tree| f64::from(trail::PELLETS - trail::eaten(tree));

    let mut evolution = Evolution::new(vec![Grammar::new(&language)?], Settings::default(), seed)?;
    evolution.run(&mut missed);

    let best = &evolution.winner(&mut missed).program.tree;
    println!("{}", language.indented(best, 100));
    println!("eats {} of {} pellets", trail::eaten(best), trail::PELLETS);
    Ok(())
}
