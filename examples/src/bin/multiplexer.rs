//! Koza's 11-multiplexer, where three address bits pick one of eight data bits, evolved with a
//! selection and a mutation of our own.

use thigmo_gp::rand::RngExt;
use thigmo_gp::sexpr::{Primitive, PrimitiveSet, Subtree, Tree};
use thigmo_gp::{Chooser, Edit, Mating, Operator, Policies, Population, Selector, Stream};
use thigmo_gp::{Evolution, Grammar, Operators, Settings, StopReason};

const INPUTS: [&str; 11] = ["A0", "A1", "A2", "D0", "D1", "D2", "D3", "D4", "D5", "D6", "D7"];

/// Any of the best tenth.
struct Truncation;

impl Selector for Truncation {
    fn prepare<'a>(&'a self, population: &'a Population) -> Chooser<'a> {
        let ranking = population.ranking();
        Box::new(move |rng| ranking[rng.random_range(0..ranking.len().div_ceil(10))])
    }
}

/// Makes a subtree the else branch of a new `If`, whose other arguments are random inputs.
struct Branch;

impl Operator for Branch {
    fn vary<'a>(&self, mating: &Mating<'a>, rng: &mut Stream) -> Option<Edit<'a>> {
        let (set, old) = (mating.grammar.set(), mating.any_node(|_| true, rng)?);
        let mut input = || set.parse(INPUTS[rng.random_range(0..INPUTS.len())]).ok();
        let (test, other) = (input()?, input()?);
        let arguments = [test.root(), other.root(), old];
        Some(Edit::new(old.index(), Tree::call(set.find("If")?, arguments).ok()?))
    }
}

/// The output for 64 rows of the truth table at once, one a bit.
fn output(set: &PrimitiveSet, node: Subtree, inputs: &[u64; 11]) -> u64 {
    let mut arguments = node.children().map(|child| output(set, child, inputs));
    let mut next = || arguments.next().unwrap();
    match set.name(node) {
        "And" => next() & next(),
        "Or" => next() | next(),
        "Not" => !next(),
        "If" => {
            let test = next();
            test & next() | !test & next()
        }
        name => inputs[INPUTS.iter().position(|&input| input == name).unwrap()],
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let functions = [("And", 2), ("Or", 2), ("Not", 1), ("If", 3)];
    let all = functions.into_iter().chain(INPUTS.map(|name| (name, 0)));
    let set = PrimitiveSet::untyped(all.map(|(name, n)| Primitive::function(name, n)).collect())?;

    // Row r of the table has bit i of r as its input i.
    let word = |first: u64, bit: &dyn Fn(u64) -> u64| (0..64).map(|r| bit(first + r) << r).sum();
    let block = |first| -> ([u64; 11], u64) {
        let inputs = std::array::from_fn(|input| word(first, &|row| row >> input & 1));
        (inputs, word(first, &|row| row >> (3 + row % 8) & 1))
    };
    let table: Vec<_> = (0..2048).step_by(64).map(block).collect();
    let mut wrong_rows = |tree: &Tree| -> f64 {
        let wrong = table.iter().map(|(inputs, right)| output(&set, tree.root(), inputs) ^ right);
        wrong.map(u64::count_ones).map(f64::from).sum()
    };

    let operators = Operators { crossover: 0.3, point: 0.2, hoist: 0.1, ..Operators::default() };
    let settings = Settings { operators, generations: 500, size_cost: 0.1, ..Settings::default() };
    let settings = Settings { target_cost: Some(0.0), ..settings };
    let own = Policies::default().selector("tenth", Truncation).operator("branch", 0.4, Branch);
    let mut run = Evolution::new(vec![Grammar::new(&set)?], settings, 1)?.with_policies(own)?;
    assert_eq!(run.run(&mut wrong_rows), StopReason::Target);
    println!("{}", set.indented(&run.try_winner(&mut wrong_rows)?.program.tree, 100));
    println!("is right on all 2,048 rows, after {} generations", run.generation());
    Ok(())
}
