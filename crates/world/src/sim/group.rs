//! The state of 16 episodes, a row for each quantity.

use fearless_simd::prelude::*;

use super::{
    Course, Episode, Outcome,
    cells::CellLanes,
    course::Index,
    lines::LineLanes,
    noise::{self, CHANNELS},
    probe::Words,
    slack::SPARE,
};
use crate::geometry::{Point, Pose};
use crate::robot::Robot;
use crate::vector::{Bits, FAR, Floats, Pairs, Row, WIDTH};

/// The rows of a [`Group`]. Counts are floats too, so that one loop can move a lane.
#[derive(Clone, Copy)]
pub(super) enum Field {
    X,
    Y,
    Heading,
    StartX,
    StartY,
    FarthestSquared,
    Moves,
    Collisions,
    Bumps,
    Turns,
    Driven,
    /// The seconds that the motors have run.
    Running,
    /// The least clearance so far; negative where it is not measured.
    LeastGap,
    /// The [`slack`](super::slack).
    Slack,
    Solved,
    Limit,
    Penalty,
    /// The [`CollisionRules`](super::CollisionRules), each as 0 or 1.
    CountsOnce,
    Stalls,
    /// 1 during a collision that is not to be counted again.
    Counted,
    GoalLeft,
    GoalRight,
    GoalBottom,
    GoalTop,
    Noise,
    /// The degrees by which a straight move bends in each mm.
    Bend,
    Radius,
    /// The move count at which patience runs out.
    Deadline,
    Patience,
    PatiencePerTile,
    Tile,
    TilesSeen,
    TilesScored,
    ScoringTiles,
    TileLeft,
    TileBottom,
    TileSize,
    TileColumns,
    TileRows,
    // What one phase of a step hands to the next.
    FacingX,
    FacingY,
    Distance,
    Bumped,
    Nearest,
    DriveGain,
    TurnGain,
}

/// The rows that each sensor has.
#[derive(Clone, Copy)]
pub(super) enum SensorField {
    Gain,
    /// Multiples of its noise, and of its dropouts.
    Noise,
    Dropouts,
    /// Of its echo limit.
    EchoCosine,
    /// How far it looks; 0 where nothing reads it.
    Sight,
}

/// What one sensor is asked for at this step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Look {
    /// How far it looks in each lane.
    pub sight: Row,
    /// A bit for each lane that needs the nearest wall in view, and for each that also needs a reading.
    pub lanes: u64,
    pub read: u64,
}

/// A sensor sees this many times its range, so that noise can bring a farther wall under the cap.
const SIGHT: f32 = 1.25;
const FIELDS: usize = Field::TurnGain as usize + 1;

#[derive(Debug)]
pub(super) struct Group<'a> {
    rows: [Row; FIELDS],
    /// A row for each [`SensorField`] of each sensor.
    pub sensors: Vec<[Row; SensorField::Sight as usize + 1]>,
    /// A bit for each sensor that looks at this step, and for each that is also read.
    pub looking: u64,
    pub reading: u64,
    pub looks: Vec<Look>,
    has_cones: bool,
    /// The normal draw of each noise channel for this step.
    pub draws: Vec<[Row; CHANNELS]>,
    pub seeds: [[u32; WIDTH]; 2],
    /// [`Field::Tile`] as whole numbers.
    pub tiles: Words,
    /// What this step's draws start from.
    pub noise_keys: Words,
    pub cells: CellLanes<'a>,
    pub lines: LineLanes<'a>,
    /// Bit masks of the lanes on each kind of index, and of those that count tiles.
    pub on_cells: u64,
    pub on_lines: u64,
    pub counts_tiles: u64,
    pub courses: [Option<&'a Course>; WIDTH],
    visited: [Vec<u64>; WIDTH],
}

impl std::ops::Index<Field> for Group<'_> {
    type Output = Row;

    #[inline(always)]
    fn index(&self, field: Field) -> &Row {
        &self.rows[field as usize]
    }
}

impl std::ops::IndexMut<Field> for Group<'_> {
    #[inline(always)]
    fn index_mut(&mut self, field: Field) -> &mut Row {
        &mut self.rows[field as usize]
    }
}

impl<'a> Group<'a> {
    pub fn new(robot: &Robot) -> Self {
        let sensors = robot.sensors.len();
        let mut group = Self {
            rows: [Row::default(); FIELDS],
            sensors: vec![Default::default(); sensors],
            looking: 0,
            reading: 0,
            looks: vec![Look::default(); sensors],
            has_cones: robot.sensors.iter().any(|sensor| sensor.beam() > 0.0),
            draws: vec![Default::default(); (sensors + 1).div_ceil(CHANNELS)],
            seeds: Default::default(),
            tiles: Default::default(),
            noise_keys: Default::default(),
            cells: Default::default(),
            lines: Default::default(),
            on_cells: 0,
            on_lines: 0,
            counts_tiles: 0,
            courses: Default::default(),
            visited: Default::default(),
        };
        (0..WIDTH).for_each(|lane| group.place(lane, None, false));
        group
    }

    pub fn start(&mut self, lane: usize, robot: &Robot, episode: &Episode<'a>) {
        use Field::*;
        let &Episode { course, start, seed, patience, .. } = episode;
        let (goal, tiles) = (episode.goal.unwrap_or_default(), course.tiles());
        let (unknowns, mut values) = (episode.unknowns(), [0.0; FIELDS]);
        for (field, value) in [
            (X, start.at.x),
            (Y, start.at.y),
            (Heading, start.heading),
            (StartX, start.at.x),
            (StartY, start.at.y),
            // The first step is a wait that takes the first readings.
            (Moves, -1.0),
            (Limit, episode.limit.clamp(1, Episode::MAX_LIMIT) as f32),
            (Penalty, episode.penalty as f32),
            (CountsOnce, episode.collisions.once.into()),
            (Stalls, episode.collisions.stalls.into()),
            (GoalLeft, goal.min.x),
            (GoalRight, goal.max.x),
            (GoalBottom, goal.min.y),
            (GoalTop, goal.max.y),
            (Noise, episode.faults.noise),
            (Bend, (unknowns.mismatch / robot.wheel_base()).to_degrees()),
            (Radius, course.diameter / 2.0),
            (LeastGap, if episode.measures { FAR } else { -1.0 }),
            (Deadline, FAR),
            (Patience, patience.map_or(FAR, |patience| patience.moves.max(1.0))),
            (PatiencePerTile, patience.map_or(0.0, |patience| patience.per_tile)),
            (Tile, -1.0),
            (ScoringTiles, course.scoring_tiles as f32),
            (TileLeft, tiles.origin.x),
            (TileBottom, tiles.origin.y),
            (TileSize, tiles.size),
            (TileColumns, tiles.columns as f32),
            (TileRows, tiles.rows as f32),
        ] {
            values[field as usize] = value;
        }
        self.rows.iter_mut().zip(values).for_each(|(row, value)| row.0[lane] = value);
        let (faults, mut gains) = (&episode.faults, episode.gains());
        for (field, gain) in [DriveGain, TurnGain].into_iter().zip(&mut gains) {
            self[field].0[lane] = gain * unknowns.charge;
        }
        for (number, (sensor, gain)) in robot.sensors.iter().zip(gains).enumerate() {
            let [least, most] = faults.echo_limit.unwrap_or(sensor.echo_limits());
            let limit = least + (most - least) * unknowns.echo;
            let echo = if self.has_cones { Point::direction(limit).x } else { 0.0 };
            let sight = SIGHT * sensor.range;
            let values = match faults.flawless_sensor == Some(number) {
                true => [1.0, 0.0, 0.0, 0.0, sight],
                false => [gain, faults.noise, faults.dropouts, echo, sight],
            };
            self.sensors[number].iter_mut().zip(values).for_each(|(row, it)| row.0[lane] = it);
        }
        (self.seeds[0][lane], self.seeds[1][lane]) = (seed as u32, (seed >> 32) as u32);
        let counts_tiles = patience.is_some() || course.scoring_tiles > 0;
        if counts_tiles {
            self.visited[lane].clear();
            self.visited[lane].resize((tiles.columns * tiles.rows).div_ceil(64), 0);
        }
        self.place(lane, Some(course), counts_tiles);
    }

    /// As [`Fleet::read_up_to`](super::Fleet::read_up_to).
    pub fn read_up_to(&mut self, lane: usize, robot: &Robot, horizons: &[Option<f32>]) {
        for ((rows, sensor), horizon) in self.sensors.iter_mut().zip(&robot.sensors).zip(horizons) {
            let [gain, noise] =
                [SensorField::Gain, SensorField::Noise].map(|it| rows[it as usize].0[lane]);
            let shortest = (gain * (1.0 - noise::GREATEST * sensor.noise * noise)).max(0.0);
            let sight = &mut rows[SensorField::Sight as usize].0[lane];
            match horizon {
                None => *sight = 0.0,
                Some(mm) if sensor.reads_the_nearest() => {
                    *sight =
                        sight.min(((mm.max(0.0) + SPARE) / shortest).max(robot.clearance + SPARE));
                }
                Some(_) => {}
            }
        }
    }

    /// A bit for each lane that is on a course.
    #[inline(always)]
    pub fn in_use(&self) -> u64 {
        self.on_cells | self.on_lines
    }

    /// Moves the episode in `source`'s lane `from` to this group's lane `to`.
    pub fn take(&mut self, to: usize, source: &mut Self, from: usize) {
        let rows = self.rows.iter_mut().chain(self.sensors.as_flattened_mut());
        let theirs = source.rows.iter().chain(source.sensors.as_flattened());
        for (row, theirs) in rows.zip(theirs) {
            row.0[to] = theirs.0[from];
        }
        self.seeds.iter_mut().zip(&source.seeds).for_each(|(row, theirs)| row[to] = theirs[from]);
        std::mem::swap(&mut self.visited[to], &mut source.visited[from]);
        self.place(to, source.courses[from], source.counts_tiles >> from & 1 == 1);
        source.place(from, None, false);
    }

    pub fn place(&mut self, lane: usize, course: Option<&'a Course>, counts_tiles: bool) {
        let (cells, lines) = match course.map(|course| &course.index) {
            Some(Index::Cells(cells)) => (Some(cells), None),
            Some(Index::Lines(lines)) => (None, Some(lines)),
            None => (None, None),
        };
        self.cells.set(lane, cells);
        self.cells.set_cones(lane, course.filter(|_| self.has_cones).and_then(Course::cone_words));
        self.lines.set(lane, lines);
        self.courses[lane] = course;
        for (mask, on) in [
            (&mut self.on_cells, cells.is_some()),
            (&mut self.on_lines, lines.is_some()),
            (&mut self.counts_tiles, counts_tiles),
        ] {
            *mask = *mask & !(1 << lane) | u64::from(on) << lane;
        }
    }

    /// Where each lane's robot is, and the way that it faces.
    #[inline(always)]
    pub fn pose<S: Simd>(&self, simd: S) -> (Pairs<S>, Pairs<S>) {
        use Field::*;
        (
            Pairs { x: self[X].get(simd), y: self[Y].get(simd) },
            Pairs { x: self[FacingX].get(simd), y: self[FacingY].get(simd) },
        )
    }

    #[inline(always)]
    pub fn face<S: Simd>(&mut self, facing: Pairs<S>) {
        self[Field::FacingX].set(facing.x);
        self[Field::FacingY].set(facing.y);
    }

    /// Finds the key of this step's draws, from the seed and `Moves`.
    #[inline(always)]
    pub fn key_noise<S: Simd>(&mut self, simd: S) {
        let [low, high] = &self.seeds;
        let seed = [Bits::load_array_ref(simd, low), Bits::load_array_ref(simd, high)];
        self.noise_keys.set(noise::key(seed, self[Field::Moves].get(simd)));
    }

    /// Makes the normal draws of that key for one block of [`CHANNELS`]. The first has the motors'.
    #[inline(always)]
    pub fn draw_noise<S: Simd>(&mut self, simd: S, block: usize) {
        let (key, rows) = (self.noise_keys.get(simd), &mut self.draws[block]);
        for (row, draw) in rows.iter_mut().zip(noise::normals(key, (block * CHANNELS) as u32)) {
            row.set(draw);
        }
    }

    /// The normal draw of `channel` at this step.
    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, channel: usize) -> Floats<S> {
        self.draws[channel / CHANNELS][channel % CHANNELS].get(simd)
    }

    /// The factor by which `channel` errs at this step: about 1, and never below 0.
    #[inline(always)]
    pub fn error<S: Simd>(&self, simd: S, channel: usize, deviation: Floats<S>) -> Floats<S> {
        (self.draw(simd, channel) * deviation * self[Field::Noise].get(simd) + 1.0).max(0.0)
    }

    /// Marks the tile that `lane` has just entered. Says whether it is new, and whether it also scores.
    #[inline(always)]
    pub fn enter_tile(&mut self, lane: usize) -> (bool, bool) {
        let tile = self.tiles.0[lane] as usize;
        let (Some(course), Some(word)) =
            (self.courses[lane], self.visited[lane].get_mut(tile / 64))
        else {
            return (false, false);
        };
        let is_new = *word >> (tile % 64) & 1 == 0;
        *word |= 1 << (tile % 64);
        (is_new, is_new & (course.tiles().scoring.get(tile) == Some(&true)))
    }

    pub fn outcome(&self, lane: usize, pause_seconds: f32) -> Outcome {
        use Field::*;
        let value = |field| self[field].0[lane];
        let scores = self.courses[lane].is_some_and(|course| course.scoring_tiles > 0);
        Outcome {
            solved: value(Solved) > 0.0,
            moves: value(Moves) as u32,
            collisions: value(Collisions) as u32,
            bumps: value(Bumps) as u32,
            turns: value(Turns) as u32,
            steering: None,
            distance: value(Driven),
            seconds: value(Running) + value(Moves).max(0.0) * pause_seconds,
            least_clearance: Some(value(LeastGap)).filter(|&gap| gap >= 0.0),
            farthest: value(FarthestSquared).sqrt(),
            tiles: value(if scores { TilesScored } else { TilesSeen }) as u32,
            pose: Pose { at: Point::new(value(X), value(Y)), heading: value(Heading).abs() },
        }
    }
}
