//! Finds a formula for x^4 + x^3 + x^2 + x from 20 points, by lexicase selection:
//! `cargo run --release --example regression [SEED]`.

use std::sync::Arc;

use thigmo_gp::sexpr::{Primitive, PrimitiveSet, Subtree, Symbol};
use thigmo_gp::{
    Costs, Evolution, Grammar, Operators, Problem, Program, Selection, Settings, Trial,
};

#[derive(Clone, Copy)]
enum Arithmetic {
    Add,
    Multiply,
    Subtract,
    X,
    Number,
}

impl Symbol for Arithmetic {
    const ALL: &[Self] = &[Self::Add, Self::Multiply, Self::Subtract, Self::X, Self::Number];

    fn primitive(self) -> Primitive {
        match self {
            Self::Add => Primitive::function("+", 2),
            Self::Multiply => Primitive::function("*", 2),
            Self::Subtract => Primitive::function("-", 2),
            Self::X => Primitive::terminal("x"),
            Self::Number => Primitive::number(),
        }
    }
}

/// Each point is a fitness case of its own.
struct Points(Vec<(f64, f64)>);

impl Problem for Points {
    fn evaluate(&mut self, _: &Trial, programs: &[&Arc<Program>]) -> Costs {
        let errors = programs.iter().flat_map(|program| {
            self.0.iter().map(|&(x, y)| (value(program.tree.root(), x) - y).abs())
        });
        Costs::new(self.0.len(), errors.collect())
    }
}

fn value(node: Subtree, x: f64) -> f64 {
    let arguments = || node.arguments().map(|argument| value(argument, x));
    match node.symbol() {
        Arithmetic::Add => arguments().iter().sum(),
        Arithmetic::Multiply => arguments().iter().product(),
        Arithmetic::Subtract => {
            let [a, b] = arguments();
            a - b
        }
        Arithmetic::X => x,
        Arithmetic::Number => node.value().into(),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    let language = PrimitiveSet::of::<Arithmetic>()?;
    let xs = (0..20).map(|step| f64::from(step) / 10.0 - 1.0);
    let mut points = Points(xs.map(|x| (x, x * x * x * x + x * x * x + x * x + x)).collect());

    let settings = Settings {
        selection: Selection::Lexicase,
        operators: Operators { crossover: 0.5, subtree: 0.3, hoist: 0.2, ..Operators::default() },
        max_nodes: 40,
        target_cost: Some(1e-9),
        ..Settings::default()
    };
    let mut evolution = Evolution::new(vec![Grammar::new(&language)?], settings, seed)?;
    let reason = evolution.run(&mut points);

    let best = evolution.try_winner(&mut points)?;
    println!("{}", language.compact(&best.program.tree));
    println!(
        "mean error {:.2e} after {} generations ({reason})",
        best.cost,
        evolution.generation()
    );
    Ok(())
}
