use thigmo_gp::rand::RngExt;

use super::*;
use crate::Request;

fn experiment(preset: &str, changes: &str) -> Experiment {
    let small = "evolution.population=24 evolution.generations=12 verification.episodes=4";
    let set = small.split(' ').chain(changes.split_whitespace()).map(String::from).collect();
    Request { experiment: preset.into(), seed: Some(1), set, ..Request::default() }.load().unwrap()
}

fn bytes_of(experiment: &Experiment, run: &Run) -> Vec<u8> {
    encode(run, &settings_of(experiment)).unwrap().unwrap()
}

fn after(experiment: &Experiment, generations: u32) -> Vec<u8> {
    let mut run = Run::new(experiment).unwrap();
    (0..generations).for_each(|_| assert!(run.step()));
    bytes_of(experiment, &run)
}

fn load(experiment: &Experiment, bytes: &[u8]) -> Result<Run, Fault> {
    decode(Run::new(experiment).unwrap(), &settings_of(experiment), bytes)
}

#[test]
fn a_run_restored_after_every_generation_on_other_threads_equals_one_left_alone() {
    let pools = [1, 3].map(|n| rayon::ThreadPoolBuilder::new().num_threads(n).build().unwrap());
    for (preset, changes) in [
        // Long enough for lines of descent to be thinned.
        ("ron", "evolution.generations=250 evolution.max_nodes=80"),
        ("wyns-6", "evolution.selection=lexicase"),
        ("wyns-6", "evolution.selection=epsilon-lexicase evolution.size_cost=0.001"),
        (
            "ron",
            "evolution.selection=nsga2 evolution.populations=2 evolution.migration={every=2,migrants=3} evolution.stall.generations=4",
        ),
        ("corridor", ""),
        (
            "corridor",
            "evolution.populations=2 evolution.refinement={pruning={},tuning={samples=4,generations=3}}",
        ),
    ] {
        let experiment = experiment(preset, changes);
        let [mut alone, mut restored] = [(); 2].map(|()| Run::new(&experiment).unwrap());
        let summary = alone.complete();
        while pools[restored.state().history.len() % 2].install(|| restored.step()) {
            restored = load(&experiment, &bytes_of(&experiment, &restored)).unwrap();
        }
        assert_eq!(restored.complete(), summary, "{preset}");
        assert_eq!(format!("{:?}", restored.state()), format!("{:?}", alone.state()), "{preset}");
        assert!(restored.hard_cases().eq(alone.hard_cases()));
        assert_eq!(restored.hard_cases().next().is_none(), preset != "corridor");
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let experiment = experiment("ron", "");
    let bytes = after(&experiment, 2);
    for at in 0..bytes.len() {
        assert!(matches!(unseal(&bytes[..at]), Err(Fault::Damaged(_))), "cut at {at}");
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(unseal(&changed).is_err(), "changed at {at}");
    }
}

#[test]
fn nonsense_with_a_right_checksum_is_refused_or_runs() {
    let rng = &mut thigmo_gp::stream(1, &[]);
    for (preset, changes) in [
        ("ron", "evolution.selection=lexicase"),
        ("corridor", "evolution.populations=2 evolution.final_choice.batches=1"),
    ] {
        let small = format!("{changes} evolution.population=6 evolution.generations=4");
        let experiment = experiment(preset, &small);
        let (bytes, mut refused) = (after(&experiment, 3), 0);
        let past_settings = HEADER + settings_of(&experiment).len();
        for _ in 0..400 {
            let mut changed = bytes.clone();
            let byte = [rng.random(), rng.random_range(0..20), 0xff][rng.random_range(0..3)];
            changed[rng.random_range(past_settings..bytes.len())] = byte;
            let checksum = crc32fast::hash(&changed[HEADER..]);
            changed[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
            match load(&experiment, &changed) {
                Ok(mut run) => assert_eq!(run.complete().generations, 4),
                Err(_) => refused += 1,
            }
        }
        assert!((40..360).contains(&refused), "{preset}: {refused} were refused");
    }
}

#[test]
fn what_the_engine_takes_for_granted_is_checked() {
    let experiment = experiment("corridor", "evolution.generations=2");
    let bytes = after(&experiment, 2);
    let spoilers: [fn(&mut Stored); 8] = [
        |stored| stored.populations.clear(),
        |stored| stored.populations[0].members.clear(),
        |stored| stored.populations[0].case_costs.push(f64::NAN),
        |stored| stored.history.clear(),
        |stored| stored.leaders.clear(),
        |stored| stored.cases_scored = u64::MAX,
        |stored| stored.programs[0].ancestor = Some(0),
        |stored| stored.hard.push((stored::Map::Fixed(20), 0)),
    ];
    for (number, spoil) in spoilers.into_iter().enumerate() {
        let mut stored = unseal(&bytes).unwrap();
        spoil(&mut stored);
        let loaded = load(&experiment, &seal(&stored).unwrap());
        assert!(matches!(loaded, Err(Fault::Damaged(_))), "{number}");
    }
}
