//! Pruning and tuning in the loop, on symbolic regression.

use std::sync::Arc;

use thigmo_gp::rand::RngExt;
use thigmo_gp::sexpr::{Primitive, PrimitiveSet, Subtree, Tree};
use thigmo_gp::*;

fn language() -> PrimitiveSet {
    let (add, multiply) = (Primitive::function("+", 2), Primitive::function("*", 2));
    PrimitiveSet::untyped(vec![add, multiply, Primitive::terminal("x"), Primitive::number()])
        .unwrap()
}

fn grammar() -> Grammar {
    Grammar::new(&language()).unwrap()
}

fn value(set: &PrimitiveSet, node: Subtree, x: f64) -> f64 {
    let arguments = node.children().map(|child| value(set, child, x));
    match set.name(node) {
        "+" => arguments.sum(),
        "*" => arguments.product(),
        "x" => x,
        _ => node.value().into(),
    }
}

/// The squared error from a formula, at eight new points a batch.
struct Regression {
    formula: fn(&Trial, f64) -> f64,
    trials: Vec<Trial>,
    scored: u64,
}

fn regression(formula: fn(&Trial, f64) -> f64) -> Regression {
    Regression { formula, trials: Vec::new(), scored: 0 }
}

impl Problem for Regression {
    fn evaluate(&mut self, trial: &Trial, programs: &[&Arc<Program>]) -> Costs {
        let batch = |batch: u32| {
            let rng =
                &mut stream(0, &[trial.purpose as u64, trial.generation.into(), batch.into()]);
            [(); 8].map(|()| rng.random_range(-2.0..2.0))
        };
        let (set, xs) = (language(), Vec::from_iter(trial.batches.clone().flat_map(batch)));
        let error = |tree: &Tree, x| value(&set, tree.root(), x) - (self.formula)(trial, x);
        let errors = programs.iter().flat_map(|one| xs.iter().map(|&x| error(&one.tree, x)));
        let costs = Costs::new(xs.len(), errors.map(|error| (error * error).min(1e9)).collect());
        self.trials.push(trial.clone());
        self.scored += costs.values.len() as u64;
        costs
    }
}

fn line(_: &Trial, x: f64) -> f64 {
    2.5 * x - 0.75
}

fn parabola(_: &Trial, x: f64) -> f64 {
    2.63 * x * x - 1.37 * x + 3.29
}

fn play_off(at: f64, keep: usize) -> PlayOff {
    PlayOff { at, keep, batches: 4, ..PlayOff::default() }
}

fn refinement(prunes: bool, tunes: bool) -> Option<Refinement> {
    let (pruning, tuning) = (prunes.then(Pruning::default), tunes.then(Tuning::default));
    Some(Refinement { pruning, tuning, ..Refinement::default() })
}

/// A run of one generation, in which all eight members are the program `text`.
fn refined(
    grammar: Grammar,
    text: &str,
    refinement: Option<Refinement>,
    problem: &mut Regression,
) -> Evolution {
    let play_offs = vec![play_off(1.0, 1)];
    let settings = Settings {
        population: 8,
        generations: 1,
        max_depth: 255,
        play_offs,
        refinement,
        ..Settings::default()
    };
    let mut run = Evolution::new(vec![grammar], settings, 1).unwrap();
    (0..8).for_each(|_| run.start_from(language().parse(text).unwrap()).unwrap());
    assert_eq!(run.run(problem), StopReason::Generations);
    run
}

fn winner(grammar: Grammar, text: &str, refinement: Option<Refinement>) -> Tree {
    let problem = &mut regression(line);
    refined(grammar, text, refinement, problem).winner(problem).program.tree.clone()
}

#[test]
fn tuning_finds_a_formulas_numbers_on_new_cases_and_copies_it_over_a_quarter() {
    let problem = &mut regression(line);
    let run = refined(grammar(), "(+ (* 1 x) 0)", refinement(false, true), problem);
    assert_eq!(run.state().cases_scored, problem.scored);
    let batches = problem.trials.iter().filter(|trial| trial.purpose == Purpose::Refinement);
    assert!(batches.flat_map(|trial| trial.batches.clone()).eq(0..40 + 4 + 1));

    let best = run.winner(problem).program;
    let numbers = [2, 4].map(|at| best.tree.at(at).value());
    assert!((numbers[0] - 2.5).abs() < 1e-4 && (numbers[1] + 0.75).abs() < 1e-4, "{numbers:?}");
    assert_eq!(best.origin, Some(Origin { operator: "refinement".into(), at: 0 }));
    assert_eq!(language().compact(&best.ancestor().unwrap().tree), "(+ (* 1 x) 0)");
    let members = &run.state().populations[0].members;
    assert_eq!(members.iter().filter(|member| member.program.id() == best.id()).count(), 2);
}

#[test]
fn a_play_off_sets_the_tuning_of_the_later_ones() {
    let settings = |tuning| Settings {
        population: 8,
        generations: 2,
        play_offs: vec![PlayOff { tuning: Some(tuning), ..play_off(0.5, 1) }, play_off(1.0, 1)],
        refinement: refinement(false, true),
        ..Settings::default()
    };
    let later = Tuning { generations: 5, batches: 7, ..Tuning::default() };
    let mut run = Evolution::new(vec![grammar()], settings(later), 1).unwrap();
    (0..8).for_each(|_| run.start_from(language().parse("(+ (* 1 x) 0)").unwrap()).unwrap());
    let problem = &mut regression(line);
    run.run(problem);
    let long = problem.trials.iter().filter(|trial| trial.batches.len() == 7);
    assert_eq!(Vec::from_iter(long.map(|trial| trial.generation)), [1; 5]);
    assert!(settings(Tuning { batches: 0, ..later }).check().is_err());
}

#[test]
fn what_loses_on_new_cases_is_dropped() {
    // Tuning's 40 batches have another formula than all the rest.
    let problem = &mut regression(|trial, x| {
        let is_tuning = trial.purpose == Purpose::Refinement && trial.batches.start < 40;
        line(trial, x) + f64::from(is_tuning)
    });
    let run = refined(grammar(), "(+ (* 2.4 x) -0.75)", refinement(false, true), problem);
    assert!(run.state().populations[0].members.iter().all(|one| one.program.origin.is_none()));
}

#[test]
fn pruning_cuts_what_is_idle_or_harmful_and_nothing_else() {
    let pruned = |text: &str| language().compact(&winner(grammar(), text, refinement(true, false)));
    let lean = "(+ (* 2.5 x) -0.75)";
    assert_eq!(pruned(lean), lean);
    assert_eq!(pruned("(+ (+ (* (* 1 2.5) x) (* 0 (+ x x))) (+ -0.75 (* x (* x 0.01))))"), lean);

    // The one idle node's cut saves least, so it comes after more cuts than are scored at once.
    let steps = (0..40).fold("-0.75".to_owned(), |rest, _| format!("(+ (* 0.0625 x) {rest})"));
    assert_eq!(pruned(&steps.replace("-0.75", "(+ 0 -0.75)")), steps);
}

#[test]
fn refining_keeps_to_the_sketch_the_filter_and_each_numbers_scale() {
    let (text, both) = ("(+ (* 2 x) (+ 0 1))", refinement(true, true));
    let sketch = Sketch::new(language().parse("(+ (* 2 x) 0)").unwrap(), |leaf| leaf.index() == 4);
    let tree = winner(grammar().sketched(sketch.clone()), text, both);
    assert!(sketch.fits(&tree) && tree.size() == 5 && (tree.at(4).value() + 0.75).abs() < 0.2);

    let is_small = |tree: &Tree| tree.nodes().iter().all(|node| node.value() <= 2.25);
    let tree = winner(grammar().filtered(is_small), text, refinement(false, true));
    assert!((2.2..=2.25).contains(&tree.at(2).value()), "{}", language().compact(&tree));

    let whole = Constants { min: -10.0, max: 10.0, whole: true, logarithmic: false };
    let scaled = grammar().scaled(move |_, at| (at == 4).then_some(whole));
    let tree = winner(scaled, "(+ (* 2 x) 5)", refinement(false, true));
    assert_eq!(language().compact(&tree), "(+ (* 2 x) -1)");

    let ratios = Constants { min: 1.0, max: 10.0, whole: false, logarithmic: true };
    let tree = winner(
        grammar().scaled(move |_, _| Some(ratios)),
        "(+ (* 900 x) -0.1)",
        refinement(false, true),
    );
    assert!((tree.at(2).value() - 2.5).abs() < 0.05, "{}", language().compact(&tree));
}

#[test]
fn a_program_without_numbers_or_functions_is_left_alone() {
    assert_eq!(language().compact(&winner(grammar(), "x", refinement(true, true))), "x");
}

fn whole_run(refinement: Option<Refinement>) -> Settings {
    Settings {
        population: 60,
        populations: 3,
        generations: 20,
        max_nodes: 25,
        size_cost: 1e-6,
        selection: Selection::EpsilonLexicase,
        operators: Operators {
            crossover: 0.4,
            subtree: 0.3,
            constant: 0.3,
            ..Operators::default()
        },
        play_offs: vec![play_off(0.5, 2), play_off(1.0, 2), play_off(1.0, 1)],
        final_choice: Some(Contest { finalists: 4, batches: 4 }),
        refinement,
        ..Settings::default()
    }
}

#[test]
fn refined_runs_fit_a_parabola_better_than_runs_that_score_more_cases_without() {
    let median = |settings: Settings| {
        let problem = &mut regression(parabola);
        let error = |seed| {
            let mut run = Evolution::new(vec![grammar()], settings.clone(), seed).unwrap();
            run.run(problem);
            run.winner(problem).raw_cost
        };
        let mut errors: Vec<_> = (1..=30).map(error).collect();
        errors.sort_by(f64::total_cmp);
        (errors[15], problem.scored)
    };
    let with = median(whole_run(refinement(true, true)));
    let without = median(Settings { generations: 60, ..whole_run(None) });
    assert!(with.0 < without.0 / 2.0 && with.1 < without.1, "{with:?} against {without:?}");
}

#[test]
fn threads_and_restoring_change_nothing() {
    let pools = [1, 3].map(|n| rayon::ThreadPoolBuilder::new().num_threads(n).build().unwrap());
    let new = || Evolution::new(vec![grammar()], whole_run(refinement(true, true)), 1).unwrap();
    let (mut whole, mut restored) = (new(), new());
    whole.run(&mut regression(parabola));
    for generation in 0..20 {
        let state = restored.state().clone();
        restored = new();
        restored.restore(state);
        pools[generation % 2].install(|| restored.step(&mut regression(parabola))).unwrap();
    }
    assert_eq!(format!("{:?}", restored.state()), format!("{:?}", whole.state()));
}

#[test]
fn a_refinement_that_could_do_nothing_is_refused() {
    let fault = |settings: Settings| settings.check().unwrap_err().fault;
    assert_eq!(fault(whole_run(refinement(false, false))), Fault::NoRefinement);
    assert_eq!(
        fault(Settings { play_offs: vec![], ..whole_run(refinement(true, true)) }),
        Fault::NoPlayOff
    );
}
