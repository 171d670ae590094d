//! Going on with the run in a folder, and keeping the winner that it had.

use std::{fs, path::Path};

use thigmo_gp::Individual;
use thigmo_gp::StopReason;
use thigmo_task::{Run, Summary};

use super::{
    RunFolder,
    rematch::{Champion, Choice},
    restore,
};
use crate::{
    checkpoint,
    error::{Error, FolderFault, Result},
    experiment::Experiment,
    files,
    layers::span_of,
    request::Request,
};

const EXTRA: &str = "evolution.extra_generations";

impl RunFolder {
    /// Adds `generations` to the folder's experiment, if its run can go on, and gives the new one.
    /// Of `experiment.toml`, only that one number changes.
    pub fn extend(&mut self, generations: u32) -> Result<Experiment> {
        let planned = self.experiment()?;
        let run = self.resume(&planned)?;
        let stop = run.stop_reason();
        if let Some(reason) = stop.clone().filter(|reason| *reason != StopReason::Generations) {
            return Err(FolderFault::Stopped(reason).at(&self.path));
        }
        let extra = planned.settings().evolution.extra_generations.saturating_add(generations);
        let file = self.path.join(Self::EXPERIMENT);
        let extended =
            Request { set: vec![format!("{EXTRA}={extra}")], ..self.request()? }.load()?;
        let text = with_extra_generations(&file, extra)?;
        if stop.is_some() {
            self.keep_winner(&planned)?;
        }
        files::write(&file, text)?;
        Ok(extended)
    }

    /// The folder's run, ready to go on. `experiment` must be the folder's own.
    pub fn resume(&mut self, experiment: &Experiment) -> Result<Run> {
        let run = self.inspect(experiment)?;
        // The plan of a finished run may also have been lengthened by hand.
        let had_ended = self.stored_summary().is_some_and(|summary| {
            summary["generations"].as_u64() == Some(run.state().history.len() as u64)
        });
        if had_ended && run.stop_reason().is_none() {
            self.keep_winner(experiment)?;
        }
        Ok(run)
    }

    /// As [`Self::resume`], for a run that is only to be shown. It writes nothing.
    pub fn inspect(&mut self, experiment: &Experiment) -> Result<Run> {
        let run = Self::read_run(&self.path, experiment)?;
        let earlier = self.path.join(Self::EARLIER_WINNER);
        let earlier = restore(&earlier, experiment, FolderFault::BadEarlierWinner)?;
        self.earlier = earlier.map(|mut run| Champion::of(&mut run)).transpose()?;
        self.settings = checkpoint::settings_of(experiment);
        Ok(run)
    }

    /// The result of `run`, which must have had a generation. That is its final choice, unless the
    /// run had a winner before it was extended, and the new one doesn't beat it.
    pub fn choose(&self, run: &mut Run) -> Result<Choice> {
        let latest = Champion::of(run)?;
        Ok(match self.earlier.clone().filter(|earlier| earlier.generations < latest.generations) {
            Some(earlier) => earlier.defend(latest, run),
            None => Choice { winner: latest.winner, rematch: None },
        })
    }

    /// The winner that [`Self::choose`] gives, and its summary. It spares the final choice if the
    /// folder's own summary tells how that went.
    pub fn results(&self, run: &mut Run) -> Result<(Individual, Summary)> {
        let stored =
            self.stored_summary().and_then(|it| serde_json::from_value::<Summary>(it).ok());
        let stored = stored.filter(|it| {
            (it.seed, it.episodes) == (run.recipe().seed, run.state().cases_scored)
                && run.recipe().evolution.final_choice.is_some()
                && self.earlier.is_none()
        });
        let known = stored.and_then(|stored| {
            let tree = run.recipe().language().set().parse(&stored.program).ok()?;
            let leaders = run.state().leaders.iter().rev();
            let leaders = leaders.map(|(_, program)| Individual::new(program.clone(), 0.0));
            // Of those that behave alike, the final choice takes the smallest.
            let alike = leaders.filter(|leader| run.simplified(leader) == tree);
            Some((alike.min_by_key(|leader| leader.program.tree.size())?, stored.fitness))
        });
        let winner = match &known {
            Some((winner, _)) => winner.clone(),
            None => self.choose(run)?.winner,
        };
        let mut summary = run.summary(&winner)?;
        summary.fitness = known.map_or(summary.fitness, |(_, fitness)| fitness);
        Ok((winner, summary))
    }

    /// Makes the result of the finished run in the checkpoint the winner to beat.
    fn keep_winner(&mut self, experiment: &Experiment) -> Result<()> {
        let mut run = Self::read_run(&self.path, experiment)?;
        let Choice { winner, rematch } = self.choose(&mut run)?;
        if rematch.is_none_or(|rematch| rematch.taken_over) {
            let checkpoint = self.path.join(Self::CHECKPOINT);
            let bytes = fs::read(&checkpoint).map_err(|e| Error::in_file(&checkpoint, e))?;
            files::write(&self.path.join(Self::EARLIER_WINNER), bytes)?;
            let generations = run.state().history.len() as u32;
            self.earlier = Some(Champion { generations, winner });
        }
        Ok(())
    }
}

/// The text of the experiment `file` with `extra` generations, and all else as it is.
fn with_extra_generations(file: &Path, extra: u32) -> Result<String> {
    let mut text = String::from_utf8(files::read(file)?).map_err(|e| Error::in_file(file, e))?;
    if let Some((_, value)) = span_of(&text, EXTRA) {
        text.replace_range(value, &extra.to_string());
        return Ok(text);
    }
    let mut document: toml_edit::DocumentMut = text.parse().map_err(|e| Error::in_file(file, e))?;
    document["evolution"]["extra_generations"] = toml_edit::value(i64::from(extra));
    Ok(document.to_string())
}
