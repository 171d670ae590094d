//! `thigmo run`

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use console::{Term, style};
use serde_json::json;
use thigmo_controller::{Walked, oracle};
use thigmo_experiment::{Suite, World};
use thigmo_report::Trial;
use thigmo_sexpr::Tree;
use thigmo_world::{Outcome, Position, room::Stance};

use crate::{
    arguments::{Family, Program},
    messages::WrongCall,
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
    let suite = Suite { on: on.or(suite.on), ..suite };
    let (language, seed) = (experiment.language(), seed.unwrap_or(suite.first_seed));
    let map = experiment.map_name(&suite, seed).unwrap_or("a generated map");
    let draws = views.draw.unwrap_or(!output.json && Term::stdout().is_term());
    if draws || views.files().next().is_some() {
        let trial = Trial::new(&experiment, &suite, seed);
        views.write(&trial, &tree)?;
        if draws {
            output::print(drawing(&trial, &tree))?;
        }
    }

    if let Some((survey, limit)) = experiment.room(&suite, seed) {
        let Walked { tiles, steps, stance: Stance { x, y, heading } } =
            oracle::walk(language, &tree, &survey, limit, |_| {});
        let best = survey.wall_tiles();
        let json = json!({ "tiles": tiles, "wall_tiles": best, "steps": steps, "x": x, "y": y, "heading": heading });
        return output.result(&json, || {
            format!("Visited {tiles} of the {best} wall tiles of {map} in {steps} steps.\nEnded at ({x}, {y}) with heading {heading}.")
        });
    }
    let (World::Disc(world), Some(setup)) = (experiment.world(), experiment.setup(&suite, seed))
    else {
        unreachable!("a robot without rooms is a disc");
    };
    let Outcome { solved, moves, collisions, bumps, tiles, pose, .. } =
        oracle::drive(language, &tree, world.robot(), setup.episode(), |_| {});
    let (Position { x, y }, heading) =
        (setup.episode().course.map().origin + pose.at, pose.heading);
    let mut json = json!({
        "solved": solved, "moves": moves, "collisions": collisions, "bumps": bumps,
        "x": x, "y": y, "heading": heading, "seed": seed,
    });
    let mut visited = String::new();
    if let best @ 1.. = setup.episode().course.scoring_tiles() {
        (json["tiles"], json["wall_tiles"]) = (tiles.into(), best.into());
        visited = format!("Visited {tiles} of the {best} wall tiles.\n");
    }
    output.result(&json, || {
        let verdict = if solved { "Solved" } else { "Did not solve" };
        format!(
            "{verdict} {map} in {moves} moves, with {collisions} collisions and {bumps} bumps (seed {seed}).\n\
             {visited}Ended at ({x:.0}, {y:.0}) mm with heading {heading:.0}."
        )
    })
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
