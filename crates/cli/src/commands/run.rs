//! `thigmo run`

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use console::{Term, style};
use serde_json::json;
use thigmo_report::Trial;
use thigmo_sexpr::Tree;
use thigmo_task::verify::{Maps, Suite};
use thigmo_task::{Case, Measures, Recipe, replay::Standing};
use thigmo_world::Position;

use crate::{
    arguments::{Family, Program},
    messages::{WrongCall, counted},
    output::{self, Output},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo run first --map my.maz --html replay.html
  thigmo run first --svg drive.svg --animate
  echo '(PROGN2 (MF) (TL))' | thigmo run - --experiment ron")]
pub struct Arguments {
    #[command(flatten)]
    program: Program,
    /// The episode, as `verify` names it: its noise, its start, and its map if that is generated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Generate the map from this family
    #[arg(long, value_name = "FAMILY", conflicts_with = "maps")]
    on: Option<Family>,
    #[command(flatten)]
    views: Views,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Showing the episode")]
struct Views {
    /// Write a figure of the map and the trail
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Make the robot drive in that figure, beside its program
    #[arg(long, requires = "svg")]
    animate: bool,
    /// Write a web page that replays the episode
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write every step as CSV
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Replace those files if they exist
    #[arg(long)]
    force: bool,
    /// Draw the map and the trail in text [default: in a terminal]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", conflicts_with = "json")]
    draw: Option<bool>,
}

pub fn run(arguments: Arguments, output: &Output) -> anyhow::Result<()> {
    let Arguments { program, seed, on, views } = arguments;
    views.check()?;
    let (experiment, tree) = program.load()?;
    let suite = experiment.suite();
    let on = on.map(|on| on.kind_for(&experiment)).transpose()?;
    let suite = Suite { maps: on.map_or(suite.maps, Maps::Generated), ..suite };
    let seed = seed.unwrap_or(suite.first_seed);
    let draws = views.draw.unwrap_or(!output.json && Term::stdout().is_term());
    if draws || views.files().next().is_some() {
        let trial = Trial::new(&experiment, &suite, seed);
        views.write(&trial, &tree)?;
        if draws {
            output::print(drawing(&trial, &tree))?;
        }
    }

    let (json, text) = describe(&experiment, &tree, suite.case(experiment.task.curriculum(), seed));
    output.result(&json, || text)
}

/// How the episode of `case` goes, as JSON and in words.
fn describe(recipe: &Recipe, tree: &Tree, case: Case) -> (serde_json::Value, String) {
    let (task, variation) = (&recipe.task, &recipe.verification.variation);
    let Measures {
        solved, moves, collisions, bumps, tiles, wall_tiles, seconds, time_limit, ..
    } = task.run(&[tree], &[case], variation)[0];
    let replay = task.replay(case, variation).expect("the built-in tasks have replays");
    let (scene, mut end) = (replay.scene(), Standing::default());
    replay.record(tree, u32::MAX, &mut |frame| end = frame.standing);
    let (Position { x, y }, heading) = (scene.origin + end.at, end.heading);
    let number = |it: f64| if scene.axes.is_whole() { json!(it as i64) } else { json!(it) };
    let (seed, unit) = (case.seed, format!("{}s", scene.axes.move_name()));
    let mut json = json!({
        "solved": solved, &unit: moves, "x": number(x), "y": number(y),
        "heading": number(heading.into()), "seed": seed,
    });

    let map = task.curriculum().name(case.map).unwrap_or("a generated map").escape_debug();
    let mut text = match wall_tiles {
        0 => format!("{} {map}", if solved { "Solved" } else { "Did not solve" }),
        _ => {
            (json["tiles"], json["wall_tiles"]) = (tiles.into(), wall_tiles.into());
            format!("Visited {tiles} of the {wall_tiles} wall tiles of {map}")
        }
    };
    text += &format!(" in {}", counted(moves, replay.robot().move_name));
    if time_limit > 0.0 {
        (json["collisions"], json["bumps"]) = (collisions.into(), bumps.into());
        json["seconds"] = seconds.into();
        let (collisions, bumps) = (counted(collisions, "collision"), counted(bumps, "bump"));
        text += &format!(" and {seconds:.1} s, with {collisions} and {bumps} (seed {seed})");
    }
    let mm = if scene.axes.is_whole() { "" } else { " mm" };
    text += &format!(".\nEnded at ({x:.0}, {y:.0}){mm} with heading {heading:.0}.");
    if !solved {
        let diagnosis = replay.diagnose(tree);
        (json["cause"], json["at"]) = (json!(diagnosis.cause), json!(diagnosis.at));
        text += &format!("\n{diagnosis}.");
    }
    (json, text)
}

impl Views {
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.svg, &self.html, &self.trace].into_iter().flatten()
    }

    fn check(&self) -> anyhow::Result<()> {
        for (place, path) in self.files().enumerate() {
            let name = path.display();
            if self.files().take(place).any(|earlier| earlier == path) {
                return Err(WrongCall(format!("{name} is named for two outputs")).into());
            }
            if path.is_file() && !self.force {
                anyhow::bail!("{name}: the file exists already; --force replaces it");
            }
        }
        Ok(())
    }

    fn write(&self, trial: &Trial<'_>, tree: &Tree) -> anyhow::Result<()> {
        let figure = if self.animate { Trial::animated_svg } else { Trial::svg };
        create(self.svg.as_deref(), |file| file.write_all(figure(trial, tree).as_bytes()))?;
        create(self.html.as_deref(), |file| file.write_all(trial.page(tree).as_bytes()))?;
        create(self.trace.as_deref(), |file| trial.write_csv(tree, file))
    }
}

fn create(
    path: Option<&Path>,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    let written = File::create(path)
        .map(BufWriter::new)
        .and_then(|mut file| fill(&mut file).and_then(|()| file.flush()));
    written.with_context(|| path.display().to_string())
}

/// It leaves room on the screen for the result and the prompt.
fn drawing(trial: &Trial<'_>, tree: &Tree) -> String {
    let (rows, columns) = Term::stdout().size_checked().unwrap_or((30, 80));
    let text = trial.text(tree, columns.min(120).into(), usize::from(rows.clamp(17, 45)) - 5);
    let (picture, legend) = text.rsplit_once('\n').unwrap_or((&text, ""));
    let tinted = picture.chars().map(|letter| match letter {
        ' ' | '\n' => style(letter),
        '█' | '▀' | '▄' => style(letter).dim(),
        '\u{2800}'..='\u{28ff}' => style(letter).cyan(),
        'x' | 'o' => style(letter).red().bold(),
        _ => style(letter).bold(),
    });
    format!("{}\n{legend}", String::from_iter(tinted.map(|letter| letter.to_string())))
}
