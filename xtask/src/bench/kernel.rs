//! The disc kernel's moves a second on one core.

use std::{fs, time::Instant};

use anyhow::Result;
use thigmo_controller::{Code, drive};
use thigmo_experiment::{
    Request,
    settings::{MapEntry, MapKind},
};
use thigmo_task::verify::{Maps, Suite};
use thigmo_world::{Episode, InstructionSet};

use super::{inputs, table, workspace::TempWorkspace};

use crate::stepping;

const EPISODES: u64 = 256;
/// A generated maze's, so that a large map does not make the episodes endless.
const MOST_MOVES: u32 = 3000;
const SECONDS: f64 = 1.0;

pub fn rates(temp: &TempWorkspace, own: &[String]) -> Result<()> {
    let (wld, ros) = (temp.path("slanted.wld"), temp.path("office.yaml"));
    fs::write(&wld, inputs::slanted_maze())?;
    inputs::office(&ros, 400)?;
    let mut maps = vec![
        ("Corridors", Some(MapKind::Corridors), None),
        ("6 x 6 mazes", Some(MapKind::Mazes), None),
        ("A `.wld` of 121 slanted walls", None, Some(wld.display().to_string())),
        ("A 400 x 400 ROS map", None, Some(ros.display().to_string())),
    ];
    maps.extend(own.iter().map(|file| (&file[..], None, Some(file.clone()))));
    let mut rows = Vec::new();
    for (name, family, file) in maps {
        let [rate, moves, solved] = rate(temp, family, file)?;
        rows.push([
            name.into(),
            format!("{:.1}", rate / 1e6),
            format!("{moves:.0}"),
            format!("{:.0}%", 100.0 * solved),
        ]);
    }
    let header = ["Maps", "Million moves a second", "Moves an episode", "Solved"];
    table("The disc kernel on one core, at 15 degrees with noise", header, rows);
    Ok(())
}

/// Moves a second, moves an episode, and the share solved.
fn rate(temp: &TempWorkspace, on: Option<MapKind>, file: Option<String>) -> Result<[f64; 3]> {
    let maps =
        Vec::from_iter(file.map(|file| MapEntry { file: Some(file), ..MapEntry::default() }));
    let request = Request { experiment: "corridor".into(), maps, ..Request::default() };
    let (experiment, tree) = request.load_program(&temp.path("wall-follower.sexpr"))?;
    let task = stepping::task(&experiment)?;
    let code = Code::lower(task.language(), &tree);
    let suite = Suite { maps: on.map_or(Maps::Own, Maps::Generated), ..experiment.suite() };
    let setups = (0..EPISODES).map(|seed| stepping::setup(&experiment, &suite, seed));
    let setups = setups.collect::<Result<Vec<_>>>()?;
    let episodes = Vec::from_iter(setups.iter().map(|setup| {
        let episode = setup.episode();
        Episode { limit: episode.limit.min(MOST_MOVES), measures: false, ..episode }
    }));

    let start = Instant::now();
    let rounds =
        std::iter::repeat(&episodes).take_while(|_| start.elapsed().as_secs_f64() < SECONDS);
    let jobs = rounds.flatten().map(|episode| (&code, episode, ()));
    let (mut moves, mut ended, mut solved) = (0.0, 0.0, 0.0);
    drive(task.robot(), InstructionSet::best(), jobs, |(), outcome| {
        moves += f64::from(outcome.moves);
        solved += f64::from(outcome.solved);
        ended += 1.0;
    });
    Ok([moves / start.elapsed().as_secs_f64(), moves / ended, solved / ended])
}
