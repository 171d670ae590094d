//! Stopping, migration, several objectives, bad costs, and policies of one's own, in whole runs.

use std::sync::Arc;

use thigmo_gp::rand::RngExt;
use thigmo_gp::sexpr::{Op, Primitive, PrimitiveSet, Tree};
use thigmo_gp::*;

fn grammar() -> Grammar {
    let primitives =
        vec![Primitive::function("F", 2), Primitive::terminal("X"), Primitive::number()];
    Grammar::new(&PrimitiveSet::untyped(primitives).unwrap()).unwrap()
}

fn evolution(settings: Settings) -> Evolution {
    Evolution::new(vec![grammar()], settings, 1).unwrap()
}

fn small() -> Settings {
    Settings { population: 30, generations: 20, max_nodes: 41, ..Settings::default() }
}

fn trees(population: &Population) -> Vec<&Tree> {
    population.members.iter().map(|member| &member.program.tree).collect()
}

/// A problem that gives whatever its function does.
struct Table<F>(F);

impl<F: Fn(&Trial, &[&Arc<Program>]) -> Costs> Problem for Table<F> {
    fn evaluate(&mut self, trial: &Trial, programs: &[&Arc<Program>]) -> Costs {
        self.0(trial, programs)
    }
}

/// All programs cost what the script says for their generation. A second stage starts at `.1`.
struct Script(fn(u32) -> f64, u32);

impl Problem for Script {
    fn evaluate(&mut self, trial: &Trial, programs: &[&Arc<Program>]) -> Costs {
        Costs::new(1, vec![self.0(trial.generation); programs.len()])
    }

    fn stage(&self, generation: u32) -> usize {
        usize::from(generation >= self.1)
    }
}

#[test]
fn negative_costs_select_as_the_same_costs_shifted_up_do() {
    for selection in
        [Selection::Tournament, Selection::Lexicase, Selection::EpsilonLexicase, Selection::Nsga2]
    {
        let [negative, positive] = [0.0, 100.0].map(|shift| {
            let mut run = evolution(Settings { selection, ..small() });
            run.run(&mut |tree: &Tree| shift - tree.size() as f64);
            run.state().clone()
        });
        assert_eq!(trees(&negative.populations[0]), trees(&positive.populations[0]));
        assert_eq!(negative.history[19].median_cost, positive.history[19].median_cost - 100.0);
        assert_eq!(negative.champion.unwrap().cost, -41.0, "{selection:?}");
    }
}

#[test]
fn nan_ends_the_run_with_an_error_and_leaves_the_state() {
    let mut problem = Script(|generation| if generation == 3 { f64::NAN } else { 1.0 }, 0);
    let mut run = evolution(small());
    let StopReason::Failed(error) = run.run(&mut problem) else { panic!("NaN was taken") };
    assert!(matches!(error, RunError::NotANumber { generation: 3, .. }), "{error}");
    assert_eq!(run.generation(), 3);
    assert_eq!(run.try_winner(&mut problem).unwrap_err(), error);
}

#[test]
fn nan_in_an_objective_a_mean_or_a_play_off_is_an_error_and_so_is_a_ragged_table() {
    let failure = |costs: fn(Purpose, usize) -> Costs| {
        let play_offs = vec![PlayOff { keep: 1, batches: 1, ..PlayOff::default() }];
        let mut run = evolution(Settings { populations: 2, play_offs, ..small() });
        let mut problem =
            Table(|trial: &Trial, programs: &[&Arc<Program>]| costs(trial.purpose, programs.len()));
        let error = run.step(&mut problem).unwrap_err();
        assert_eq!(run.generation(), 0);
        error
    };
    for error in [
        failure(|_, n| Costs::new(1, vec![0.0; n]).with_objectives(vec![f64::NAN; n])),
        failure(|_, n| Costs::new(2, [f64::INFINITY, f64::NEG_INFINITY].repeat(n))),
        failure(|why, n| {
            Costs::new(1, vec![if why == Purpose::PlayOff { f64::NAN } else { 0.0 }; n])
        }),
    ] {
        assert!(matches!(error, RunError::NotANumber { .. }), "{error}");
    }
    for error in [
        failure(|_, n| Costs::new(2, vec![0.0; n])),
        failure(|_, _| Costs::new(0, Vec::new())),
        failure(|_, n| Costs::new(1, vec![0.0; n]).with_objectives(vec![0.0; n + 1])),
    ] {
        assert!(matches!(error, RunError::WrongShape { .. }), "{error}");
    }
}

#[test]
fn a_target_of_0_is_reached_despite_a_size_cost_and_its_program_wins() {
    // With the size cost, a leaf that misses costs less than the program that hits.
    let mut cost = |tree: &Tree| f64::from(tree.size() != 7);
    for final_choice in [None, Some(Contest { finalists: 1, batches: 1 })] {
        let mut run =
            evolution(Settings { target_cost: Some(0.0), size_cost: 0.5, final_choice, ..small() });
        assert_eq!(run.run(&mut cost), StopReason::Target);
        let winner = run.winner(&mut cost);
        assert_eq!((winner.raw_cost, winner.cost), (0.0, 3.5));
    }
}

#[test]
fn a_run_stalls_after_the_stated_generations_without_a_gain() {
    let end = |script, second_stage, tolerance, play_offs| {
        let stall = Some(Stall { generations: 3, tolerance });
        let mut run = evolution(Settings { stall, play_offs, ..small() });
        (run.run(&mut Script(script, second_stage)), run.generation())
    };
    let until_4: fn(u32) -> f64 = |generation| -f64::from(generation.min(4));
    let steady: fn(u32) -> f64 = |generation| -f64::from(generation);
    assert_eq!(end(until_4, 0, 0.0, vec![]), (StopReason::Stalled, 8));
    assert_eq!(end(steady, 0, 2.5, vec![]), (StopReason::Generations, 20));
    assert_eq!(end(steady, 0, 3.0, vec![]), (StopReason::Stalled, 4));
    // The count starts anew with the last stage, and after a play-off.
    assert_eq!(end(until_4, 10, 0.0, vec![]), (StopReason::Stalled, 14));
    let play_off = PlayOff { at: 0.3, keep: 1, batches: 1, ..PlayOff::default() };
    assert_eq!(end(until_4, 0, 0.0, vec![play_off]), (StopReason::Stalled, 10));
}

#[test]
fn the_best_replace_the_worst_of_the_next_population_with_their_grammar() {
    let mut cost = |tree: &Tree| tree.nodes().iter().map(|node| f64::from(node.value())).sum();
    let mut after = |generations, migration| {
        let settings =
            Settings { populations: 5, migration, selection: Selection::Lexicase, ..small() };
        let mut run = Evolution::new(vec![grammar(), grammar()], settings, 1).unwrap();
        (0..generations).for_each(|_| run.step(&mut cost).unwrap());
        run.state().populations.clone()
    };
    let migration = Some(Migration { every: 3, migrants: 2 });
    assert_eq!(format!("{:?}", after(2, migration)), format!("{:?}", after(2, None)));

    let (apart, mixed) = (after(3, None), after(3, migration));
    for (to, from) in [4, 3, 0, 1, 2].into_iter().enumerate() {
        let (mut expected, worst) = (trees(&apart[to]), apart[to].ranking().into_iter().rev());
        for (place, &migrant) in worst.zip(&apart[from].ranking()[..2]) {
            expected[place] = trees(&apart[from])[migrant];
            assert_eq!(mixed[to].costs_of(place), apart[from].costs_of(migrant));
        }
        assert_eq!(trees(&mixed[to]), expected);
    }
    let alone = Evolution::new(vec![grammar()], Settings { migration, ..small() }, 1);
    assert_eq!(alone.unwrap_err().fault, Fault::NoNeighbour);
}

#[test]
fn nsga2_finds_the_whole_front_of_size_against_depth() {
    let mut problem = Table(|_: &Trial, programs: &[&Arc<Program>]| {
        let each = |of: fn(&Tree) -> f64| programs.iter().map(|one| of(&one.tree)).collect();
        Costs::new(1, each(|tree| -(tree.size() as f64)))
            .with_objectives(each(|tree| tree.depth() as f64))
    });
    let mut run = evolution(Settings { selection: Selection::Nsga2, generations: 100, ..small() });
    run.run(&mut problem);
    let front = Vec::from_iter(run.front(&mut problem).unwrap().iter().map(Individual::point));
    // The full binary trees, and then the most nodes that are allowed.
    assert_eq!(
        front,
        [[-41.0, 6.0], [-31.0, 5.0], [-15.0, 4.0], [-7.0, 3.0], [-3.0, 2.0], [-1.0, 1.0]]
    );
}

struct Anyone;

impl Selector for Anyone {
    fn prepare<'a>(&'a self, population: &'a Population) -> Chooser<'a> {
        Box::new(|rng| rng.random_range(0..population.members.len()))
    }
}

/// Proposes the same edit for every parent.
struct Put(usize, Tree);

impl Operator for Put {
    fn vary<'a>(&self, _: &Mating<'a>, _: &mut Stream) -> Option<Edit<'a>> {
        Some(Edit::new(self.0, self.1.clone()))
    }
}

fn own() -> Policies {
    let policies = Policies::default().selector("anyone", Anyone);
    policies
        .operator("put", 0.2, Put(1, Tree::leaf(Op(2), 7.0)))
        .stop_rule("brief", GenerationLimit(9))
}

#[test]
fn an_operator_of_ones_own_names_its_children_and_cannot_break_a_tree() {
    let origins = |put| {
        let policies = Policies::default().operator("put", 1.0, put).only_own_operators();
        let mut run =
            evolution(Settings { generations: 2, ..small() }).with_policies(policies).unwrap();
        run.run(&mut |_: &Tree| 1.0);
        let members = run.state().populations[0].members.iter();
        Vec::from_iter(members.filter_map(|member| member.program.origin.clone()))
    };
    let made = origins(Put(0, Tree::leaf(Op(2), 7.0)));
    assert_eq!(made, vec![Origin { operator: "put".into(), at: 0 }; 30]);
    // No such node, no arguments, no such primitive, and no number.
    for (at, op, value) in [(99, 1, 0.0), (0, 0, 0.0), (0, 9, 0.0), (0, 2, f32::NAN)] {
        assert_eq!(origins(Put(at, Tree::leaf(Op(op), value))), []);
    }
}

#[test]
fn a_restored_run_refuses_other_policies() {
    let mut first = evolution(small()).with_policies(own()).unwrap();
    first.step(&mut |_: &Tree| 1.0).unwrap();
    let mut second = evolution(small());
    second.restore(first.state().clone());
    let error = RunError::OtherPolicies { before: own().names(), now: Vec::new() };
    assert_eq!(second.step(&mut |_: &Tree| 1.0), Err(error));
}

#[test]
fn with_every_policy_a_run_restored_at_each_step_on_other_threads_is_the_same() {
    let pools = [1, 3].map(|n| rayon::ThreadPoolBuilder::new().num_threads(n).build().unwrap());
    let mut problem = Table(|trial: &Trial, programs: &[&Arc<Program>]| {
        let wanted = |case: u32| (trial.generation + trial.batches.start + 7 * case) as usize;
        let row = |one: &&Arc<Program>| {
            [0, 1, 2].map(|case| one.tree.size().abs_diff(wanted(case)) as f64)
        };
        let depths = programs.iter().map(|one| one.tree.depth() as f64).collect();
        Costs::new(3, programs.iter().flat_map(row).collect()).with_objectives(depths)
    });
    for (selection, policies, reason) in [
        (Selection::EpsilonLexicase, Policies::default(), StopReason::Stalled),
        (Selection::Nsga2, Policies::default(), StopReason::Stalled),
        (Selection::Tournament, own(), StopReason::Generations),
    ] {
        let settings = Settings {
            selection,
            population: 150,
            populations: 3,
            migration: Some(Migration { every: 2, migrants: 4 }),
            stall: Some(Stall { generations: 10, tolerance: 5.0 }),
            racing: vec![RacingRound::everyone(1), RacingRound { share: 0.25, batches: 1 }],
            play_offs: vec![PlayOff { at: 0.25, keep: 2, batches: 1, ..PlayOff::default() }],
            ..small()
        };
        let new = || evolution(settings.clone()).with_policies(policies.clone()).unwrap();
        let (mut whole, mut restored) = (new(), new());
        assert_eq!(whole.run(&mut problem), reason);
        while restored.stop_reason().is_none() {
            let state = restored.state().clone();
            restored = new();
            restored.restore(state);
            pools[restored.generation() as usize % 2]
                .install(|| restored.step(&mut problem))
                .unwrap();
        }
        assert_eq!(format!("{:?}", restored.state()), format!("{:?}", whole.state()));
    }
}
