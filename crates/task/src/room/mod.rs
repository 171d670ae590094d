//! Koza's task: the point robot visits the tiles along a room's walls.

mod cache;
mod replay;

use std::sync::Arc;

use thigmo_controller::{Code, Language, WalkLimit, Walked, walk};
use thigmo_gp::{Grammar, stream};
use thigmo_sexpr::Tree;
use thigmo_world::{
    generate,
    room::{Room, Survey},
};

use crate::{
    Case, Curriculum, Error, Evaluator, Fitness, MapId, MapKind, Measures, Task, Variation,
    Vocabulary,
    fitness::Coverage,
    grammar::{Drive, Primitives},
    replay::Replay,
    settings::TaskSettings,
};

const STEPS_PER_WALL_TILE: u32 = 8;
/// Each room has a table of sensor readings.
const MOST_GENERATED_ROOMS: usize = 5_000;
/// Thresholds are born between these, in tenths of a foot.
const THRESHOLDS: [f32; 2] = [10.0, 70.0];

/// The point robot in rooms.
///
/// ```
/// use thigmo_task::room::{OwnRoom, RoomTask};
/// use thigmo_task::{Case, MapId, Task, Variation, settings::TaskSettings};
///
/// let room = OwnRoom { name: "small".into(), room: "...\n...\n.S.".parse()?, limit: None };
/// let task = RoomTask::new(&TaskSettings::default(), vec![room], Vec::new())?;
/// let forward = task.vocabulary().set().parse("(MF)")?;
/// let case = Case { map: MapId::Fixed(0), seed: 0 };
/// assert_eq!(task.run(&[&forward], &[case], &Variation::default())[0].tiles, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RoomTask {
    language: Language,
    settings: TaskSettings,
    curriculum: Curriculum,
    fixed: Vec<(Arc<Survey>, Option<u32>)>,
    held_out: Vec<(Arc<Survey>, Option<u32>)>,
}

/// A room of the user's.
#[derive(Clone, Debug)]
pub struct OwnRoom {
    /// What to call it.
    pub name: String,
    /// Its tiles and start.
    pub room: Room,
    /// The steps of a walk in it, in place of eight for each wall tile.
    pub limit: Option<u32>,
}

/// A room, and when a walk in it ends.
struct Setup {
    survey: Arc<Survey>,
    limit: WalkLimit,
}

impl RoomTask {
    /// Trains in the `own` rooms, or in generated ones if there are none.
    pub fn new(
        settings: &TaskSettings,
        own: Vec<OwnRoom>,
        held_out: Vec<OwnRoom>,
    ) -> Result<Self, Error> {
        settings.check(own.len())?;
        let training = &settings.training;
        let has_others = training.batch.kinds().iter().any(|&kind| kind != MapKind::Rooms);
        if training.generates(own.len()) && (training.schedule.is_some() || has_others) {
            return Err(Error::NotRooms);
        }
        let names = |rooms: &[OwnRoom]| rooms.iter().map(|own| own.name.clone()).collect();
        let mut curriculum = settings.curriculum(names(&own), Vec::new(), true)?;
        (curriculum.kinds, curriculum.held_out) = (vec![MapKind::Rooms], names(&held_out));
        if training.generates(own.len()) {
            curriculum.most_cases = MOST_GENERATED_ROOMS;
        }
        let survey = |own: OwnRoom| (Survey::new(own.room).into(), own.limit);
        let [fixed, held_out] = [own, held_out].map(|all| all.into_iter().map(survey).collect());
        let (language, settings) = (Language::room(), settings.clone());
        Ok(Self { language, settings, curriculum, fixed, held_out })
    }

    /// What its programs mean.
    pub fn language(&self) -> &Language {
        &self.language
    }

    fn setup(&self, case: Case) -> Setup {
        let (survey, limit) = match case.map {
            MapId::Fixed(place) => self.fixed[place].clone(),
            MapId::HeldOut(place) => self.held_out[place].clone(),
            MapId::Generated(_) => {
                (Survey::new(generate::room(&mut stream(case.seed, &[]))).into(), None)
            }
        };
        let fitness = &self.settings.fitness;
        let steps = fitness.limit.or(limit).unwrap_or(STEPS_PER_WALL_TILE * survey.wall_tiles());
        Setup { survey, limit: WalkLimit { steps, finish_pass: fitness.finish_pass } }
    }
}

impl Setup {
    fn measures(&self, Walked { tiles, steps, .. }: Walked) -> Measures {
        let wall_tiles = self.survey.wall_tiles();
        let progress = Measures::of_progress(f64::from(tiles) / f64::from(wall_tiles));
        Measures { moves: steps, limit: self.limit.steps, tiles, wall_tiles, ..progress }
    }
}

impl Task for RoomTask {
    fn vocabulary(&self) -> &dyn Vocabulary {
        &self.language
    }

    fn run(&self, programs: &[&Tree], cases: &[Case], _: &Variation) -> Vec<Measures> {
        let codes = Vec::from_iter(programs.iter().map(|tree| Code::lower(&self.language, tree)));
        let mut rows = vec![Measures::default(); codes.len() * cases.len()];
        // Room by room, so that only one table of readings is in memory.
        for (column, &case) in cases.iter().enumerate() {
            let setup = self.setup(case);
            for (code, row) in codes.iter().zip(rows.chunks_mut(cases.len())) {
                row[column] = setup.measures(walk(code, &setup.survey, setup.limit));
            }
        }
        rows
    }

    fn grammars(&self) -> Result<Vec<Grammar>, Error> {
        let primitives = Primitives::new(&self.language, &self.settings.language)?;
        let drive = |action| if action == 0 { Drive::Ahead } else { Drive::Other };
        Ok(vec![primitives.grammar(&primitives.sensors(), THRESHOLDS, drive)?])
    }

    fn fitness(&self) -> Arc<dyn Fitness> {
        let only = self.fixed.first().filter(|_| self.curriculum.has_one_map());
        Arc::new(Coverage { wall_tiles: only.map(|(survey, _)| survey.wall_tiles()) })
    }

    fn curriculum(&self) -> &Curriculum {
        &self.curriculum
    }

    fn evaluator(self: Arc<Self>, _: bool) -> Box<dyn Evaluator> {
        Box::new(cache::Cache::new(self))
    }

    fn is_repeatable(&self, _: &Variation) -> bool {
        true
    }

    fn replay(&self, case: Case, _: &Variation) -> Option<Box<dyn Replay + '_>> {
        Some(Box::new(replay::RoomReplay { language: &self.language, setup: self.setup(case) }))
    }
}
