//! The corridor paper's claims, each tested with one thing changed at a time.

use indicatif::{ParallelProgressIterator, ProgressFinish};
use rayon::prelude::*;
use thigmo_task::statistics::{Sample, wilson};

use super::{
    Report,
    procedure::{self, Evolved, FIFTEEN_DEGREES, Row},
    reading::Reading,
    share_text,
    table::Table,
    wall_following::Mazes,
};

/// Experiment 5 as it is, and with each of four changes, on one seed and one set of maps.
struct Trial {
    gradual: Evolved,
    mixed: Evolved,
    standard: Evolved,
    hardest_only: Evolved,
    noiseless: Evolved,
}

/// A winner solves this share of unseen maps.
const WINNING: f64 = 0.9;
/// What the paper's "nearly all" is taken to mean.
const NEARLY_ALL: f64 = 0.8;
const PUBLISHED_COLLISIONS: u32 = 4;

/// A claim, its test, what was found, and the verdict.
type Finding = [String; 4];

/// Shows each claim under each of `readings`.
pub fn report(report: &mut Report, readings: &[Reading], replications: u32) -> anyhow::Result<()> {
    let seeds = u64::from(replications) * procedure::RUNS;
    let titles = readings.iter().map(|reading| reading.title().into());
    let readings = readings.iter().map(|&reading| findings(reading, replications));
    let readings = readings.collect::<Result<Vec<_>, _>>()?;
    let claims = readings[0].iter().map(|[claim, test, ..]| [claim.clone(), test.clone()]);
    let mut table = Table::new(["Claim", "Test"], claims);
    table.header.extend(titles);
    table.header.extend((readings.len() > 1).then(|| "Depends on the reading".into()));
    for (claim, line) in table.rows.iter_mut().enumerate() {
        let each = || readings.iter().map(|findings| &findings[claim]);
        line.extend(each().map(|[_, _, found, verdict]| format!("{verdict}: {found}")));
        let differs = each().any(|[.., verdict]| *verdict != readings[0][claim][3]);
        line.extend((readings.len() > 1).then(|| if differs { "Yes" } else { "No" }.into()));
    }
    let note = format!(
        "The first four change one thing in experiment 5, on {seeds} seeds with maps of their own, and \
         give the mean of the\npaired differences. Points are percent of 200 unseen corridors solved, \
         with sensor noise. Intervals are 95% ones,\neach for its own claim."
    );
    report.show("claims", "The paper's claims", table, &note)
}

fn findings(reading: Reading, replications: u32) -> anyhow::Result<[Finding; 6]> {
    let seeds = u64::from(replications) * procedure::RUNS;
    let all = Vec::from_iter(1..=seeds).into_par_iter().with_max_len(1);
    let all = all.progress().with_finish(ProgressFinish::AndClear);
    let trials: Vec<_> = all.map(|seed| Trial::new(reading, seed)).collect::<Result<_, _>>()?;
    let gain = |gain: fn(&Trial) -> f64| Sample::from_iter(trials.iter().map(gain));
    let points = |claim, test, by| difference(claim, test, &gain(by), 100.0, 1, "points");
    Ok([
        points("Layered learning helps", "Gradual against category 5 throughout", |trial| {
            trial.gradual.unseen - trial.hardest_only.unseen
        }),
        points("Mixed beats Standard", "Mixed against Standard", |trial| {
            trial.mixed.unseen - trial.standard.unseen
        }),
        points(
            "Noise makes controllers more robust",
            "Trained with noise against without",
            |trial| trial.gradual.unseen - trial.noiseless.unseen,
        ),
        difference(
            "Gradual has the highest mean",
            "Gradual against Mixed",
            &gain(|trial| trial.gradual.fitness - trial.mixed.fitness),
            1.0,
            4,
            "training fitness",
        ),
        wall_followers(reading, &trials)?,
        few_collisions(&procedure::replications(reading, replications, &[FIFTEEN_DEGREES])?),
    ])
}

impl Trial {
    fn new(reading: Reading, seed: u64) -> anyhow::Result<Self> {
        let judge = procedure::load(reading, "5", seed, seed, &[])?;
        let with = |change| {
            procedure::evolve(&procedure::load(reading, "5", seed, seed, &[change])?, &judge)
        };
        Ok(Self {
            gradual: procedure::evolve(&judge, &judge)?,
            mixed: with("training.schedule=mixed")?,
            standard: with("training.schedule=standard")?,
            hardest_only: with("training.schedule=[{ share = 1, cases = ['5a', '5b', '5c'] }]")?,
            noiseless: with("conditions.sensor_noise=0")?,
        })
    }

    fn runs(&self) -> [&Evolved; 5] {
        [&self.gradual, &self.mixed, &self.standard, &self.hardest_only, &self.noiseless]
    }
}

fn difference(
    claim: &str,
    test: &str,
    gains: &Sample,
    scale: f64,
    digits: usize,
    unit: &str,
) -> Finding {
    let interval @ [low, high] = gains.mean_interval();
    let [mean, low, high] =
        [gains.mean(), low, high].map(|gain| format!("{:+.digits$}", scale * gain));
    [claim.into(), test.into(), format!("{mean} {unit} ({low} to {high})"), verdict(interval, 0.0)]
}

fn wall_followers(reading: Reading, trials: &[Trial]) -> anyhow::Result<Finding> {
    let winners =
        Vec::from_iter(trials.iter().flat_map(Trial::runs).filter(|run| run.unseen >= WINNING));
    let mazes = Mazes::new(reading)?;
    let followers = winners.par_iter().filter(|run| mazes.follows_a_wall(&run.tree)).count();
    Ok([
        "Nearly all winners follow a wall".into(),
        "Winners among those runs that keep to one hand in mazes".into(),
        share_text(followers, winners.len()),
        verdict(wilson(followers as u64, winners.len() as u64), NEARLY_ALL),
    ])
}

/// The claim holds if most replications have such a run.
fn few_collisions(replications: &[Row]) -> Finding {
    let fewest = |row: &Row| {
        row.runs.iter().filter(|run| run.solves_all_five()).map(Evolved::collisions).min()
    };
    let fewest = Vec::from_iter(replications.iter().map(fewest));
    let as_good = fewest.iter().flatten().filter(|&&count| count <= PUBLISHED_COLLISIONS).count();
    let least = match fewest.iter().flatten().min() {
        Some(least) => format!("; the fewest was {least}"),
        None => "; no run solves all five".into(),
    };
    [
        format!("Section 4.2 ends with {PUBLISHED_COLLISIONS} collisions"),
        "Replications in which a run solves all five test maps with no more".into(),
        share_text(as_good, fewest.len()) + &least,
        verdict(wilson(as_good as u64, fewest.len() as u64), 0.5),
    ]
}

/// Whether a figure with this interval is above `threshold`.
fn verdict([low, high]: [f64; 2], threshold: f64) -> String {
    match (low > threshold, high < threshold) {
        (true, _) => "Holds",
        (_, true) => "Does not hold",
        _ => "Not shown",
    }
    .into()
}
