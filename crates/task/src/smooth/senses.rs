//! What programs are bred to read.

use thigmo_controller::smooth::{Language, Meaning};
use thigmo_world::{Hand, Point, Robot};

use crate::{Error, grammar::left_out, settings::LanguageSettings};

/// A sensor looks to one side if it is turned that way by about 25 degrees or more.
pub(super) const SIDEWAYS: f32 = 0.4;

#[derive(Clone)]
pub(super) struct Senses {
    pub sensors: Vec<u8>,
    pub ahead: bool,
    pub mean: bool,
    /// The one side that the sensors look to, if they are a subset.
    pub hand: Option<Hand>,
}

impl Senses {
    /// A subset has the sensors that look ahead and left, or right if none looks left.
    pub fn of(
        language: &Language,
        robot: &Robot,
        settings: &LanguageSettings,
    ) -> Result<Self, Error> {
        let left_out = left_out(language.set(), settings)?;
        let has = |meaning| !left_out.contains(&language.op(meaning));
        if let Some(needed) = [Meaning::Blend, Meaning::Drive].into_iter().find(|&it| !has(it)) {
            return Err(Error::Needed(language.set()[language.op(needed)].name().into()));
        }
        let all = 0..robot.sensors.len() as u8;
        let mut sensors = Vec::from_iter(all.filter(|&sensor| has(Meaning::Sense(sensor))));
        let aim = |sensor: u8| Point::direction(robot.sensors[usize::from(sensor)].angle);
        let sees = |hand: &Hand| sensors.iter().any(|&it| hand.sign() * aim(it).y > SIDEWAYS);
        let hand = [Hand::Left, Hand::Right].into_iter().find(sees);
        let hand = hand.filter(|_| settings.sensor_subsets || settings.pd);
        if let Some(hand) = hand {
            sensors.retain(|&it| hand.sign() * aim(it).y > -SIDEWAYS && aim(it).x > -0.75);
        }
        Ok(Self { sensors, ahead: has(Meaning::Ahead), mean: has(Meaning::Mean), hand })
    }
}
