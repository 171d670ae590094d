//! Short stretches of the user's maps and of floor plans, which training drives in place of whole
//! routes. So no route can be learned by heart, and a large map costs no more than a small one.

use std::sync::OnceLock;

use rand::RngExt;
use thigmo_gp::{Stream, stream};
use thigmo_world::{Hand, Stretch, WallRoute};

use super::sites::{Site, Sites};

/// The length of a stretch, in robot diameters.
const LENGTH: f32 = 15.0;
/// Training draws from this many floor plans, since a plan's tables cost more than a batch of
/// drives on it. Each has dozens of stretches.
const PLANS: usize = 32;
/// The address of their draws, which no other plan has.
const PLAN_STREAM: u64 = 1;

#[derive(Debug)]
pub(super) struct Stretches {
    /// The side that the opening follows, for which a stretch's goal lies ahead.
    hand: Hand,
    own: Vec<OnceLock<Vec<Stretch>>>,
    plans: Vec<OnceLock<(Site, Vec<Stretch>)>>,
}

impl Stretches {
    /// For `own` maps of the user's. Each map's stretches are found when first needed.
    pub fn new(hand: Hand, own: usize) -> Self {
        Self { hand, own: vec![OnceLock::new(); own], plans: vec![OnceLock::new(); PLANS] }
    }

    /// One of the user's map at `place`, unless that has no wall to follow.
    pub fn of_own(
        &self,
        place: usize,
        whole: &Site,
        sites: &Sites<'_>,
        rng: &mut Stream,
    ) -> Option<Site> {
        draw(whole, self.own.get(place)?.get_or_init(|| self.find(whole, sites)), sites, rng)
    }

    /// One of a floor plan.
    pub fn of_plan(&self, sites: &Sites<'_>, rng: &mut Stream) -> Option<Site> {
        let number = rng.random_range(0..PLANS);
        let (whole, found) = self.plans[number].get_or_init(|| {
            let whole = sites.plan(&mut stream(number as u64, &[PLAN_STREAM]));
            let found = self.find(&whole, sites);
            (whole, found)
        });
        draw(whole, found, sites, rng)
    }

    fn find(&self, whole: &Site, sites: &Sites<'_>) -> Vec<Stretch> {
        let diameter = sites.robot.diameter;
        let route = WallRoute::new(whole.course.map(), diameter, self.hand);
        route.map(|route| route.stretches(LENGTH * diameter)).unwrap_or_default()
    }
}

fn draw(whole: &Site, found: &[Stretch], sites: &Sites<'_>, rng: &mut Stream) -> Option<Site> {
    let stretch = found.get(rng.random_range(0..found.len().max(1)))?;
    Some(sites.stretch(whole, stretch, rng))
}
