//! One program's drive over one map, as a page gets it.

use serde::Serialize;
use thigmo_task::replay::Standing;

use super::{decisions::Decisions, pack::Packed};
use crate::{
    echoes,
    trace::{Step, Trace},
    trial::Trial,
};

/// Each list up to `lost` has a value for every frame.
#[derive(Serialize)]
pub(crate) struct Replay {
    /// How the whole episode went, even if only its beginning was traced.
    verdict: String,
    solved: bool,
    length: u32,
    every: u64,
    /// What x and y are multiplied by.
    scale: f32,
    moves: Packed,
    x: Packed,
    y: Packed,
    heading: Packed,
    collisions: Packed,
    bumps: Packed,
    tiles: Packed,
    /// -1 for none.
    action: Packed,
    path: Packed,
    readings: Vec<Packed>,
    /// For each sensor that can miss a wall, 1 where it did.
    lost: Vec<Packed>,
    decisions: Decisions,
    /// The nodes of each path.
    paths: Vec<Packed>,
    /// Every node that ran, in dropped frames too.
    ran: Packed,
    /// The x and y of each won tile's corner.
    won: Vec<[f32; 2]>,
}

impl Replay {
    pub fn new(trial: &Trial<'_>, trace: &Trace, end: &Standing) -> Self {
        let scale = if trial.needs_tenths() { 10.0 } else { 1.0 };
        let (mut paths, mut places) = (Vec::new(), vec![None; trace.paths.len()]);
        let place = |step: &Step| {
            *places[step.path].get_or_insert_with(|| {
                paths.push(trace.paths[step.path].iter().map(|&node| i64::from(node)).collect());
                paths.len() as i64 - 1
            })
        };
        let path = trace.steps.iter().map(place).collect();
        let mut ran = trace.paths.concat();
        ran.sort_unstable();
        ran.dedup();
        let standings = || trace.steps.iter().map(|step| &step.standing);
        let readings = |sensor| {
            (0..trace.steps.len()).map(|step| trace.readings(step)[sensor] as i64).collect()
        };
        let lost = |sensor| echoes::lost(trial, trace, sensor).into_iter().map(i64::from).collect();
        Self {
            verdict: trial.verdict(end),
            solved: end.solved,
            length: end.moves,
            every: trace.every,
            scale,
            moves: standings().map(|now| i64::from(now.moves)).collect(),
            x: standings().map(|now| whole(now.at.x * scale)).collect(),
            y: standings().map(|now| whole(now.at.y * scale)).collect(),
            heading: standings().map(|now| whole(now.heading)).collect(),
            collisions: standings().map(|now| i64::from(now.collisions)).collect(),
            bumps: standings().map(|now| i64::from(now.bumps)).collect(),
            tiles: standings().map(|now| i64::from(now.tiles)).collect(),
            action: trace.steps.iter().map(|step| step.action.map_or(-1, i64::from)).collect(),
            path,
            readings: (0..trace.readings(0).len()).map(readings).collect(),
            lost: (0..trace.readings(0).len()).map(lost).collect(),
            decisions: Decisions::of(trace),
            paths,
            ran: ran.into_iter().map(i64::from).collect(),
            won: trace.won.iter().map(|tile| [tile.min.x, tile.min.y]).collect(),
        }
    }

    /// About how much of a page it takes.
    pub fn bytes(&self) -> usize {
        let Self { moves, x, y, heading, collisions, bumps, tiles, action, path, ran, .. } = self;
        let single =
            [moves, x, y, heading, collisions, bumps, tiles, action, path, ran].into_iter();
        let lists = [&self.readings, &self.lost, &self.paths].into_iter().flatten();
        let packed = single.chain(lists).chain(self.decisions.columns());
        packed.map(|column| column.bytes() + 4).sum::<usize>() + 14 * self.won.len() + 300
    }
}

fn whole(value: f32) -> i64 {
    (value + 0.5f32.copysign(value)) as i64
}
