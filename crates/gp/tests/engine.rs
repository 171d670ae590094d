//! What must hold in every run.

use std::sync::Arc;

use proptest::{prelude::*, test_runner::RngSeed};
use thigmo_gp::sexpr::{Primitive, PrimitiveSet, Tree, Type};
use thigmo_gp::*;

fn language() -> PrimitiveSet {
    let (statement, value) = (Type("statement"), Type("value"));
    let primitives = vec![
        Primitive::terminal("If").typed(&[value, value, statement, statement], statement),
        Primitive::terminal("Do").typed(&[statement, statement], statement),
        Primitive::terminal("Go").typed(&[], statement),
        Primitive::terminal("Stop").typed(&[], statement),
        Primitive::terminal("X"),
        Primitive::number(),
    ];
    PrimitiveSet::new(primitives, statement).unwrap()
}

fn evolution(settings: Settings, seed: u64) -> Evolution {
    Evolution::new(vec![Grammar::new(&language()).unwrap()], settings, seed).unwrap()
}

/// Rewards size, so that breeding presses against the limits, with a cost that is new in each batch.
#[derive(Default)]
struct Growth(Vec<(Trial, usize)>);

impl Problem for Growth {
    fn evaluate(&mut self, trial: &Trial, programs: &[&Arc<Program>]) -> Costs {
        self.0.push((trial.clone(), programs.len()));
        let row = |program: &&Arc<Program>| {
            let size = program.tree.size() as u32;
            let noise = move |batch| f64::from((size + batch + trial.generation) % 3) / 1e4;
            trial.batches.clone().map(move |batch| 1.0 / f64::from(size) + noise(batch))
        };
        Costs::new(trial.batches.len(), programs.iter().flat_map(row).collect())
    }
}

fn every_part(population: usize) -> Settings {
    Settings {
        population,
        generations: 12,
        max_nodes: 40,
        max_depth: 6,
        elites: population.min(3) - 1,
        distinct: true,
        populations: 3,
        operators: Operators {
            crossover: 1.0,
            reproduction: 1.0,
            subtree: 1.0,
            point: 1.0,
            constant: 1.0,
            wrap: 1.0,
            hoist: 1.0,
            shift: 1.0,
            blend: 1.0,
            jitter: 1.0,
        },
        racing: vec![
            RacingRound { share: 1.0, batches: 1 },
            RacingRound { share: 0.25, batches: 2 },
        ],
        play_offs: vec![PlayOff { at: 0.5, keep: 1, batches: 4, ..PlayOff::default() }],
        final_choice: Some(Contest { finalists: 4, batches: 2 }),
        ..Settings::default()
    }
}

/// Its holes are the 3 and the `Stop`.
fn sketch() -> Sketch {
    let tree = language().parse("(If X 2 Go (If X 3 Stop Go))").unwrap();
    Sketch::new(tree, |leaf| [6, 7].contains(&leaf.index()))
}

/// The second generation of a run that starts from `given`, where all cost the same.
fn children(given: &[&str], operators: Operators) -> Vec<String> {
    let child = |seed| {
        let settings = Settings { population: given.len(), operators, ..Settings::default() };
        let mut run = evolution(settings, seed);
        given.iter().for_each(|text| run.start_from(language().parse(text).unwrap()).unwrap());
        (0..2).for_each(|_| run.step(&mut |_: &Tree| 1.0).unwrap());
        trees(&run)
    };
    (0..200).flat_map(child).map(|tree| language().compact(&tree)).collect()
}

fn trees(evolution: &Evolution) -> Vec<Tree> {
    let members = evolution.state().populations.iter().flat_map(|population| &population.members);
    members.map(|member| member.program.tree.clone()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_operator_keeps_sizes_types_and_limits(
        seed: u64,
        population in prop::sample::select(vec![1, 2, 7, 301]),
        selection in prop::sample::select(vec![Selection::Tournament, Selection::Lexicase, Selection::EpsilonLexicase, Selection::Nsga2]),
    ) {
        let mut run = evolution(Settings { selection, ..every_part(population) }, seed);
        while run.stop_reason().is_none() {
            run.step(&mut Growth::default()).unwrap();
            prop_assert_eq!(trees(&run).len(), population * if run.generation() < 6 { 3 } else { 1 });
            for tree in trees(&run) {
                prop_assert!(tree.size() <= 40 && tree.depth() <= 6 && language().is_well_typed(&tree));
            }
        }
    }

    #[test]
    fn threads_and_restoring_change_nothing(seed: u64, stop in 1..12u32) {
        let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut whole = evolution(every_part(150), seed);
        on(1).install(|| whole.run(&mut Growth::default()));
        for threads in [2, 3, 8] {
            let (mut first, mut second) = (evolution(every_part(150), seed), evolution(every_part(150), seed));
            on(threads).install(|| {
                (0..stop).for_each(|_| first.step(&mut Growth::default()).unwrap());
                second.restore(first.state().clone());
                second.run(&mut Growth::default())
            });
            prop_assert_eq!(trees(&second), trees(&whole));
            prop_assert_eq!(&second.state().history, &whole.state().history);
        }
    }

    #[test]
    fn only_the_holes_of_a_sketch_evolve(seed: u64) {
        let grammar = Grammar::new(&language()).unwrap().sketched(sketch());
        let mut run = Evolution::new(vec![grammar], every_part(30), seed).unwrap();
        let mut numbers = std::collections::BTreeSet::new();
        while run.stop_reason().is_none() {
            run.step(&mut Growth::default()).unwrap();
            for tree in trees(&run) {
                let text = language().compact(&tree);
                prop_assert!(text.starts_with("(If X 2 Go (If X ") && text.ends_with(" Go))"), "{}", text);
                prop_assert!(tree.size() <= 40 && tree.depth() <= 6);
                prop_assert!(run.generation() > 1 || tree.at(6).value() == 3.0);
                numbers.insert(tree.at(6).value().to_bits());
            }
        }
        prop_assert!(numbers.len() > 1 && trees(&run).iter().any(|tree| tree.size() > 9));
    }

    #[test]
    fn a_child_differs_from_its_parent_only_at_its_origin(seed: u64) {
        let mut run = evolution(every_part(30), seed);
        run.run(&mut Growth::default());
        for member in &run.state().populations[0].members {
            for pair in member.program.line().windows(2) {
                let (child, at) = (&pair[0].tree, pair[0].origin.as_ref().unwrap().at);
                prop_assert_eq!(&pair[1].tree.replace(at, child.at(at)).unwrap(), child);
            }
        }
    }
}

#[test]
fn racing_rounds_play_offs_and_the_final_ask_for_the_stated_work() {
    let (mut run, mut problem) =
        (evolution(Settings { elites: 0, ..every_part(20) }, 1), Growth::default());
    run.run(&mut problem);
    run.winner(&mut problem);
    let asked = |purpose| -> Vec<_> {
        let trials = problem.0.iter().filter(|(trial, _)| trial.purpose == purpose);
        trials.map(|(trial, programs)| (trial.batches.clone(), *programs)).collect()
    };
    assert_eq!(asked(Purpose::Training)[..2], [(0..1, 60), (1..3, 15)]);
    assert_eq!(asked(Purpose::PlayOff), [(0..4, 9)]);
    assert_eq!(asked(Purpose::Final), [(0..2, 4), (2..4, 2)]);
    assert_eq!(run.state().cases_scored, 6 * 90 + 36 + 6 * 30);
}

#[test]
fn the_least_cost_wins_whatever_its_sign() {
    for other in [-1.0, f64::NEG_INFINITY, 0.0, f64::INFINITY] {
        let mut cost = |tree: &Tree| if tree.size() % 4 == 1 { other } else { -0.5 };
        let mut run = evolution(Settings { generations: 3, ..Settings::default() }, 1);
        run.run(&mut cost);
        assert_eq!(run.winner(&mut cost).cost, other.min(-0.5));
    }
}

#[test]
fn a_given_program_seeds_the_run_and_elitism_keeps_it() {
    let given = language().parse("(If X 0.125 Go (Do Stop Go))").unwrap();
    let mut cost = |tree: &Tree| f64::from(*tree != given);
    let mut run = evolution(Settings { population: 10, elites: 1, ..Settings::default() }, 1);
    run.start_from(given.clone()).unwrap();
    run.run(&mut cost);
    assert!(run.state().history.iter().all(|generation| generation.best_cost == 0.0));
}

#[test]
fn a_shift_moves_or_copies_a_function_with_its_other_arguments() {
    let shift = Operators { shift: 1.0, ..Operators::default() };
    let made = children(&["(Do Go (If X 2 Stop Go))"], shift);
    for wanted in [
        "(Do (If X 2 Stop Go) Go)",
        "(If X 2 Stop (Do Go Go))",
        "(If X 2 (Do Go Stop) Go)",
        "(Do (If X 2 Stop Go) (If X 2 Stop Go))",
    ] {
        assert!(made.contains(&wanted.into()), "{wanted}");
    }
    assert!(made.iter().all(|text| text.matches("If").count() == text.matches("If X 2 ").count()));
}

#[test]
fn a_blend_averages_the_numbers_of_parents_of_one_shape() {
    let blend = Operators { blend: 1.0, ..Operators::default() };
    let other = "(If X 900 Stop Go)";
    let made = children(&["(If X 10 Go Stop)", "(If X 20 Go Stop)", other], blend);
    let blended = made.iter().filter(|&text| text != other);
    let numbers: Vec<_> =
        blended.map(|text| language().parse(text).unwrap().at(2).value()).collect();
    assert!(numbers.iter().all(|number| (10.0..=20.0).contains(number)) && numbers.contains(&15.0));
}

#[test]
fn only_the_nodes_past_the_soft_limit_pay_for_it() {
    let soft_limit = Some(SoftLimit { nodes: 3, cost: 0.5 });
    let run = evolution(Settings { soft_limit, size_cost: 0.125, ..Settings::default() }, 1);
    let trees = ["Go", "(Do Go Go)", "(If X 1 Go Go)"].map(|text| language().parse(text).unwrap());
    let scored = run.score(trees.into(), 1, &mut |_: &Tree| 1.0).unwrap();
    assert_eq!(Vec::from_iter(scored.iter().map(|member| member.cost)), [1.125, 1.375, 2.625]);
}

#[test]
fn a_sketch_must_keep_the_limits_and_a_given_program_must_fit_it() {
    let new = |max_nodes| {
        let grammar = Grammar::new(&language()).unwrap().sketched(sketch());
        Evolution::new(vec![grammar], Settings { max_nodes, ..every_part(7) }, 1)
    };
    assert_eq!(new(8).unwrap_err().key, "max_nodes");
    let (mut run, parse) = (new(9).unwrap(), |text| language().parse(text).unwrap());
    assert!(run.start_from(parse("(If X 1 Go (If X 3 Stop Go))")).is_err());
    assert!(run.start_from(parse("Go")).is_err());
    run.start_from(parse("(If X 2 Go (If X X Go Go))")).unwrap();
    run.run(&mut Growth::default());
    assert!(trees(&run).iter().all(|tree| sketch().fits(tree)));
}

#[test]
fn ancestry_does_not_grow_with_the_run() {
    let mut run = evolution(Settings { generations: 2000, elites: 0, ..every_part(8) }, 1);
    run.run(&mut Growth::default());
    let line = run.state().populations[0].leader().program.line();
    assert!((32..=100).contains(&line.len()), "{}", line.len());
    assert_eq!(line.last().unwrap().born, 0);
}

#[test]
fn builders_keep_to_their_depths() {
    let grammar = Grammar::new(&language()).unwrap();
    let depths = |method| -> Vec<_> {
        let builder = Builder { method, depth: [3, 3] };
        let build = |n| builder.build(&grammar, language().root(), 999, &mut stream(1, &[n]));
        (0..100).map(|n| build(n).unwrap().depth()).collect()
    };
    assert_eq!(depths(Method::Full), [3; 100]);
    assert!((1..=4).all(|depth| depths(Method::Grow).contains(&depth) == (depth <= 3)));
}

#[test]
fn impossible_settings_are_refused_by_name() {
    let default = Settings::default;
    for (key, settings) in [
        ("population", Settings { population: 0, ..default() }),
        ("first_trees.depth", Settings { max_depth: 3, ..default() }),
        ("size_cost", Settings { size_cost: f64::NAN, ..default() }),
        ("elites", Settings { elites: 500, ..default() }),
        ("operators", Settings { operators: Operators::default(), ..default() }),
        ("racing", Settings { racing: vec![], ..default() }),
    ] {
        assert_eq!(settings.check().unwrap_err().key, key);
    }
}

#[test]
fn stages_share_out_the_generations_and_the_last_has_no_end() {
    let lengths = |shares: [u32; 5]| -> Vec<_> {
        let schedule =
            Schedule { stages: shares.map(|share| Stage { share, cases: Vec::new() }).into() };
        (0..5).map(|stage| (0..68).filter(|&g| schedule.stage_at(g, 50) == stage).count()).collect()
    };
    assert_eq!(lengths([20; 5]), [10, 10, 10, 10, 28]);
    assert_eq!(lengths([8, 14, 20, 26, 32]), [4, 7, 10, 13, 34]);
}

#[test]
fn populations_with_the_same_leader_still_have_a_finalist_after_a_play_off() {
    let given = language().parse("Go").unwrap();
    let mut cost = |tree: &Tree| f64::from(*tree != given);
    let mut run = evolution(Settings { generations: 1, ..every_part(7) }, 1);
    run.start_from(given.clone()).unwrap();
    run.run(&mut cost);
    assert_eq!(run.winner(&mut cost).program.tree, given);
}
