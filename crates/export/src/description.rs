//! What an export says about its robot. This is the one place that asks which kind it is.

use thigmo_controller::Language;
use thigmo_world::{Robot, Sensor, room::Move};

pub(crate) struct Description {
    /// The header's lines on the robot and its units.
    pub lines: Vec<String>,
    /// The unit of length, as a parameter's name.
    pub unit: &'static str,
    /// For each sensor where it is, and its greatest reading if it has one.
    pub sensors: Vec<(String, Option<u32>)>,
    /// The distance and the angle of each action.
    pub motions: Vec<(f32, f32)>,
}

impl Description {
    pub fn of(language: &Language, robot: Option<&Robot>) -> Self {
        robot.map_or_else(|| Self::point(language), Self::real)
    }

    pub fn real(robot: &Robot) -> Self {
        let sensor = |sensor: &Sensor| {
            let Sensor { x, y, angle, range, fold_back, .. } = sensor;
            let mut about = format!("{} at ({x}, {y}), angle {angle}", sensor.kind());
            about.extend((sensor.beam() > 0.0).then(|| format!(", beam {}", sensor.beam())));
            about += &match sensor.measures_distance() {
                true => format!(", range {range}"),
                false => format!("; 0 if pressed, or else {range}"),
            };
            about.extend((*fold_back > 0.0).then(|| format!(", folds back under {fold_back}")));
            (about, Some(range.round_ties_even() as u32))
        };
        let size = match robot.body {
            Some(body) => format!("{} mm long and {} wide", body.length, body.width),
            None => format!("{} mm across", robot.diameter),
        };
        Self {
            lines: vec![
                format!("Robot: {}, {size}.", robot.name),
                "Units: mm, and degrees anticlockwise from straight ahead.".into(),
                "A position is (forward, left) of the middle of the axle.".into(),
            ],
            unit: "mm",
            sensors: robot.sensors.iter().map(sensor).collect(),
            motions: robot.actions.iter().map(|action| (action.distance, action.angle)).collect(),
        }
    }

    fn point(language: &Language) -> Self {
        let about = |number: u8| match number {
            ..12 => format!("angle {}", 180 - (90 + 30 * i32::from(number)) % 360),
            _ if number == language.action_sensor() => "the least of S2, S3 and S4".into(),
            _ => "the least of S0 to S11".into(),
        };
        let motion = |action| match action {
            Move::Forward => (10.0, 0.0),
            Move::Backward => (-10.0, 0.0),
            Move::Left => (0.0, 30.0),
            Move::Right => (0.0, -30.0),
        };
        Self {
            lines: vec![
                "Robot: the point robot of Koza's room. It refuses a move that is too near a wall."
                    .into(),
                "Units: tenths of a foot, and degrees anticlockwise from straight ahead.".into(),
            ],
            unit: "tenths",
            sensors: (0..language.sensors()).map(|number| (about(number), None)).collect(),
            motions: Language::ROOM_MOVES.map(motion).into(),
        }
    }
}
