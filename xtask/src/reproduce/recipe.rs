//! The presets that go beyond the papers, on seeds that they were not tuned on, and what each part
//! of the default recipe is worth.

use rayon::prelude::*;
use thigmo_experiment::{Experiment, Request, Run, Summary};
use thigmo_sexpr::Tree;
use thigmo_task::verify::{Maps, Suite, Verification};
use thigmo_task::{MapKind, statistics::Sample};

use super::{EACH_MOVE, Options, Report, table::Table};
use crate::stepping;

/// The presets were tuned on lower seeds.
pub const FIRST_SEED: u64 = 10_001;
const MAPS: u32 = 1000;
/// The default is compared with the paper's method on that one's terms: by moves, with sound motors.
const SOUND_MOTORS: [&str; 5] = [
    "fitness.formula=progress",
    "training.variation.mismatch=0",
    "training.variation.sag=0",
    "verification.variation.mismatch=0",
    "verification.variation.sag=0",
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Which tables to make [default: all]
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// The runs for each part of the recipe that is taken out
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..))]
    part_seeds: u64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Corridor,
    Paper,
    Small,
    Robots,
    Parts,
}

const WITHOUT: [(&str, &[&str]); 22] = [
    ("Nothing", &[]),
    ("The opening", &["language.opening=false"]),
    ("Halls", &["training.batch.halls=0"]),
    ("Types", &["language.typed=false"]),
    ("`While`", &["language.loops=false"]),
    ("Evolved numbers", &["language.numbers=false"]),
    ("Sensor subsets", &["language.sensor_subsets=false"]),
    ("The ban on blind moves", &["language.no_blind_moves=false"]),
    ("The ban on dead code", &["language.no_dead_code=false"]),
    ("Lexicase selection", &["evolution.selection=tournament"]),
    ("Shift mutation", &["evolution.operators.shift=0", "evolution.play_offs.1.operators.shift=0"]),
    ("Blend crossover", &["evolution.play_offs.1.operators.blend=0"]),
    ("The soft limit", &["evolution.soft_limit=false"]),
    ("Elites", &["evolution.elites=0"]),
    ("The size cost", &["evolution.size_cost=0", "evolution.play_offs.1.size_cost=0"]),
    (
        "Racing",
        &[
            "evolution.racing=[{share=1,batches=1}]",
            "evolution.play_offs.1.racing=[{share=1,batches=3}]",
        ],
    ),
    ("All populations but one", &["evolution.populations=1", "evolution.generations=408"]),
    ("The final choice", &["evolution.final_choice=false"]),
    ("Hard cases", &["training.batch={corridors=2,depth_first=1,prim=4,halls=1}"]),
    ("The margin", &["training.margin=0"]),
    ("Mazes", &["training.batch={corridors=6,halls=1,hard=1}"]),
    ("Variation but of the start", &["training.variation={start_shift=0.215,start_turn=10}"]),
];

pub fn reproduce(Arguments { only, part_seeds }: Arguments) -> anyhow::Result<()> {
    let mut report = Report::new(Options::default());
    let wanted = |part| only.is_empty() || only.contains(&part);
    if wanted(Part::Corridor) {
        let ours = runs("corridor", &SOUND_MOTORS, 100)?;
        let rows = [robustness("`corridor`", &ours), robustness("Its first 20 runs", &ours[..20])];
        report.show(
            "recipe",
            "The default, with sound motors",
            Table::new(columns("Preset"), rows),
            "",
        )?;
    }
    if wanted(Part::Paper) {
        let real = [
            EACH_MOVE,
            "conditions.ideal_sensors=false",
            "verification.variation={start_shift=0.215,start_turn=10}",
        ];
        let rows = [
            robustness(
                "`wyns-15deg`, with its ideal sensors",
                &runs("wyns-15deg", &[EACH_MOVE], 100)?,
            ),
            robustness("`wyns-15deg`, in the real setting", &runs("wyns-15deg", &real, 100)?),
        ];
        report.show(
            "recipe-paper",
            "The paper's method",
            Table::new(columns("Preset"), rows),
            "",
        )?;
    }
    if wanted(Part::Small) {
        report.show("recipe-small", "The other presets", small_presets()?, "")?;
    }
    if wanted(Part::Robots) {
        let row = |robot| {
            anyhow::Ok(robustness(
                &format!("`{robot}`"),
                &runs("corridor", &[&format!("robot={robot}")], 10)?,
            ))
        };
        let rows = ["micromouse", "khepera"].map(row).into_iter().collect::<Result<Vec<_>, _>>()?;
        report.show("recipe-robots", "The other robots", Table::new(columns("Robot"), rows), "")?;
    }
    if wanted(Part::Parts) {
        let row = |(part, set): &(&str, &[&str])| {
            anyhow::Ok(robustness(part, &runs("corridor", set, part_seeds)?))
        };
        let rows = WITHOUT.iter().map(row).collect::<Result<Vec<_>, _>>()?;
        report.show(
            "recipe-parts",
            "With one part taken out",
            Table::new(columns("Without"), rows),
            "",
        )?;
    }
    report.finish("recipe")
}

struct Evolved {
    experiment: Experiment,
    tree: Tree,
    summary: Summary,
}

fn runs(preset: &str, set: &[&str], seeds: u64) -> anyhow::Result<Vec<Evolved>> {
    let run = |seed| {
        let set = set
            .iter()
            .map(|&change| change.into())
            .chain([format!("verification.episodes={MAPS}")])
            .collect();
        let experiment =
            Request { experiment: preset.into(), seed: Some(seed), set, ..Request::default() }
                .load()?;
        let summary = Run::new(&experiment)?.complete();
        let tree = experiment.language().set().parse(&summary.program)?;
        Ok(Evolved { experiment, tree, summary })
    };
    (FIRST_SEED..FIRST_SEED + seeds).into_par_iter().map(run).collect()
}

fn columns(first: &str) -> [&str; 13] {
    [
        first,
        "Runs at 99%",
        "Worst run",
        "Corridors",
        "Collisions",
        "Moves",
        "Nodes",
        "Depth-first mazes",
        "Prim mazes",
        "Collisions: depth-first, Prim, both",
        "Stressed",
        "Halls",
        "Wide mazes",
    ]
}

fn robustness(name: &str, runs: &[Evolved]) -> [String; 13] {
    let verify = |change: &(dyn Fn(&mut Suite) + Sync)| -> Vec<Verification> {
        let verified = runs.par_iter().map(|Evolved { experiment, tree, .. }| {
            let mut suite = experiment.suite();
            change(&mut suite);
            experiment.verify(tree, &suite)
        });
        verified.collect()
    };
    let corridors: Vec<_> =
        runs.iter().map(|run| run.summary.assessment.verification.clone()).collect();
    let [depth_first, prim, halls] = [MapKind::DepthFirst, MapKind::Prim, MapKind::Halls]
        .map(|kind| verify(&|suite| suite.maps = Maps::Generated(kind)));
    let stressed = verify(&|suite| suite.variation = suite.variation.stressed());
    let wide = verify(&|suite| {
        (suite.maps, suite.variation.width) = (Maps::Generated(MapKind::Mazes), [2.0; 2])
    });
    let solved =
        |verified: &[Verification]| percent(median(verified.iter().map(Verification::share)));
    let collisions =
        |verified: &[Verification]| median(verified.iter().map(|each| each.mean_collisions));
    let in_mazes =
        depth_first.iter().zip(&prim).map(|(a, b)| (a.mean_collisions + b.mean_collisions) / 2.0);
    [
        name.into(),
        format!(
            "{} of {}",
            corridors.iter().filter(|verified| verified.share() >= 0.99).count(),
            runs.len()
        ),
        percent(corridors.iter().map(Verification::share).fold(1.0, f64::min)),
        solved(&corridors),
        format!("{:.3}", collisions(&corridors)),
        format!("{:.0}", median(corridors.iter().map(|verified| verified.mean_moves))),
        median(runs.iter().map(|run| run.summary.nodes as f64)).to_string(),
        solved(&depth_first),
        solved(&prim),
        format!(
            "{:.2}, {:.2}, {:.2}",
            collisions(&depth_first),
            collisions(&prim),
            median(in_mazes)
        ),
        solved(&stressed),
        solved(&halls),
        solved(&wide),
    ]
}

fn small_presets() -> anyhow::Result<Table> {
    let (corridor, room, rooms) =
        (runs("corridor-90", &[], 100)?, runs("room", &[], 100)?, runs("rooms", &[], 20)?);
    let on_five: Vec<_> = corridor.iter().map(on_verification_maps).collect();
    let spread = |preset: &str, figure: &str, values: Vec<f64>| {
        let sample = Sample::from_iter(values.iter().copied());
        let [least, middle, most] = [0.0, 0.5, 1.0]
            .map(|share| ((sample.quantile(share) * 10.0).round() / 10.0).to_string());
        [format!("`{preset}`"), values.len().to_string(), figure.into(), least, middle, most]
    };
    let each = |runs: &[Evolved], figure: fn(&Summary) -> f64| {
        runs.iter().map(|run| figure(&run.summary)).collect()
    };
    let rows = [
        spread(
            "corridor-90",
            "Unseen corridors solved, %",
            each(&corridor, |run| 100.0 * run.assessment.verification.share()),
        ),
        spread("corridor-90", "Episodes of training", each(&corridor, |run| run.episodes as f64)),
        spread("corridor-90", "Nodes", each(&corridor, |run| run.nodes as f64)),
        spread(
            "corridor-90",
            "Solved of `v1` to `v5`",
            on_five.iter().map(|sums| sums[0]).collect(),
        ),
        spread("corridor-90", "Collisions on those", on_five.iter().map(|sums| sums[1]).collect()),
        spread("corridor-90", "Moves on those", on_five.iter().map(|sums| sums[2]).collect()),
        spread("room", "Tiles of 56", each(&room, |run| run.tiles.unwrap_or(0).into())),
        spread("room", "Nodes", each(&room, |run| run.nodes as f64)),
        spread(
            "rooms",
            "Wall tiles of unseen rooms, %",
            each(&rooms, |run| 100.0 * run.assessment.verification.mean_coverage.unwrap_or(0.0)),
        ),
        spread("rooms", "Nodes", each(&rooms, |run| run.nodes as f64)),
    ];
    Ok(Table::new(["Preset", "Runs", "Figure", "Least", "Median", "Most"], rows))
}

/// The maps solved, the collisions and the moves, summed as in the paper's Table 1.
fn on_verification_maps(Evolved { experiment, tree, .. }: &Evolved) -> [f64; 3] {
    let cases = (1..=5).filter_map(|map| stepping::case(experiment, &format!("v{map}"), 0).ok());
    let episodes = stepping::run(experiment, tree, &Vec::from_iter(cases));
    let figures =
        Vec::from_iter(episodes.iter().map(|it| [it.solved.into(), it.collisions, it.moves]));
    [0, 1, 2].map(|figure| figures.iter().map(|map| f64::from(map[figure])).sum())
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    Sample::from_iter(values).median()
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
