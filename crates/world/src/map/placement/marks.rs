//! Starts and goals as users write them.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Mark, PlacementError};
use crate::formats::MAX_DISTANCE;
use crate::map::units::{ANGLES, LENGTHS, quantity};
use crate::{Coordinate, Position, Span};

/// A start, written `X,Y` or `X,Y,HEADING`, with the heading anticlockwise from +x.
///
/// Bare numbers are mm and degrees, and are refused in placing where they look like metres or
/// radians. The units are `mm`, `cm` and `m`, and `deg` and `rad`.
///
/// ```
/// use thigmo_world::{Position, Start};
///
/// let start: Start = "8m,-25cm,-90".parse()?;
/// assert_eq!(start, Start::new(Position::new(8000.0, -250.0), Some(270.0)));
/// # Ok::<(), thigmo_world::MarkError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Start {
    pub(super) at: Position,
    /// Without it, a heading is chosen.
    pub(super) heading: Option<f32>,
    has_units: bool,
    /// The heading as it was written, if that looks like radians.
    radians: Option<f32>,
}

/// A goal, written `X,Y` or `X1,Y1,X2,Y2` in the units of a [`Start`]. In a maze it grows to whole
/// cells.
///
/// ```
/// use thigmo_world::{Goal, Position};
///
/// assert_eq!("2m,1.5m".parse(), Ok(Goal::around(Position::new(2000.0, 1500.0))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Goal {
    /// A single place, if its corners are the same.
    pub(super) area: Span,
    has_units: bool,
}

/// Why a text or a list is no start or goal.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum MarkError {
    #[error("a start is X,Y in mm, or X,Y,HEADING with the heading in degrees")]
    StartForm,
    #[error("a goal is X,Y in mm, or the corners X1,Y1,X2,Y2 of a rectangle")]
    GoalForm,
    #[error("`{0}` is no number; a length may end in mm, cm or m, and a heading in deg or rad")]
    NoNumber(String),
    #[error("{0:?} is not from -{MAX_DISTANCE} to {MAX_DISTANCE}")]
    OutOfRange(f64),
    #[error("give a unit to every length, or to none")]
    MixedUnits,
}

impl Start {
    /// The robot's centre, and its heading in degrees unless one is to be chosen.
    pub fn new(at: Position, heading: Option<f32>) -> Self {
        let heading = heading.map(|degrees| degrees.rem_euclid(360.0));
        Self { at, heading, has_units: true, radians: None }
    }

    pub(super) fn check_units(self, doubt: Doubt) -> Result<(), PlacementError> {
        if !self.has_units {
            doubt.check(Mark::Start, &[self.at])?;
        }
        self.radians.map_or(Ok(()), |heading| Err(PlacementError::MayBeRadians(heading)))
    }
}

impl Goal {
    /// That cell of a maze, and elsewhere the floor within a robot's diameter.
    pub fn around(at: Position) -> Self {
        Self::within(Span { min: at, max: at })
    }

    /// A rectangle.
    pub fn within(area: Span) -> Self {
        Self { area, has_units: true }
    }

    pub(super) fn check_units(self, doubt: Doubt) -> Result<(), PlacementError> {
        if self.has_units {
            Ok(())
        } else {
            doubt.check(Mark::Goal, &[self.area.min, self.area.max])
        }
    }
}

/// Which bare numbers look like metres on a map.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    pub span: Span,
    /// Larger numbers are taken as mm at any rate.
    pub most: f64,
}

impl Doubt {
    fn check(self, mark: Mark, corners: &[Position]) -> Result<(), PlacementError> {
        let Self { span: span @ Span { min, max }, most } = self;
        // A place in metres that misses the map is still in metres.
        let margin = (max.x - min.x).max(max.y - min.y);
        let fits = |value: f64, low: f64, high: f64| {
            value.abs() < most && (low - margin..=high + margin).contains(&(1000.0 * value))
        };
        let is_near = |at: &Position| fits(at.x, min.x, max.x) && fits(at.y, min.y, max.y);
        match corners.iter().find(|&&at| at != Position::default()) {
            Some(&at) if corners.iter().all(is_near) => {
                Err(PlacementError::MayBeMetres { mark, at, span })
            }
            _ => Ok(()),
        }
    }
}

/// A fraction within a full turn.
fn looks_like_radians(heading: f32) -> bool {
    heading.abs() < 6.3 && heading.fract() != 0.0
}

/// A mark in a file.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a list such as [900, 180], or a text such as \"8m,2m\"")]
enum Written {
    List(Vec<Field>),
    Text(String),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Field {
    Bare(Coordinate),
    Text(String),
}

impl Written {
    fn fields(self) -> Vec<Field> {
        let text = match self {
            Self::List(fields) => return fields,
            Self::Text(text) => text,
        };
        let is_unit = |part: &str| LENGTHS.iter().chain(ANGLES).any(|(unit, _)| *unit == part);
        let mut fields = Vec::new();
        for part in text.split([',', ' ', '(', ')', '[', ']']).filter(|part| !part.is_empty()) {
            match fields.last_mut() {
                Some(Field::Text(number)) if is_unit(part) => number.push_str(part),
                _ => fields.push(Field::Text(part.into())),
            }
        }
        fields
    }
}

impl Field {
    fn new(value: Coordinate, unit: Option<&str>) -> Self {
        unit.map_or(Self::Bare(value), |unit| Self::Text(format!("{value}{unit}")))
    }

    /// Its value in mm or degrees, and whether it states a unit.
    fn read(&self, units: &[(&str, f64)]) -> Result<(f64, bool), MarkError> {
        let (value, has_unit) = match self {
            Self::Bare(value) => (value.get(), false),
            Self::Text(text) => {
                quantity(text, units).ok_or_else(|| MarkError::NoNumber(text.clone()))?
            }
        };
        match value.abs() <= MAX_DISTANCE {
            true => Ok((Coordinate::from(value).get(), has_unit)),
            false => Err(MarkError::OutOfRange(value)),
        }
    }
}

/// The positions of pairs of `fields`, and whether they state units. Zero needs none.
fn positions(fields: &[Field]) -> Result<(Vec<Position>, bool), MarkError> {
    let lengths = fields.iter().map(|field| field.read(LENGTHS)).collect::<Result<Vec<_>, _>>()?;
    let has_units = lengths.iter().any(|&(_, has_unit)| has_unit);
    if has_units && lengths.iter().any(|&(mm, has_unit)| mm != 0.0 && !has_unit) {
        return Err(MarkError::MixedUnits);
    }
    let pairs = lengths.as_chunks().0.iter();
    Ok((pairs.map(|&[(x, _), (y, _)]| Position::new(x, y)).collect(), has_units))
}

fn fields(positions: &[Position], has_units: bool) -> Vec<Field> {
    let lengths = positions.iter().flat_map(|at| at.coordinates());
    lengths.map(|mm| Field::new(mm, has_units.then_some("mm"))).collect()
}

impl TryFrom<Written> for Start {
    type Error = MarkError;

    fn try_from(written: Written) -> Result<Self, MarkError> {
        let fields = written.fields();
        let Some((place, heading @ ([] | [_]))) = fields.split_at_checked(2) else {
            return Err(MarkError::StartForm);
        };
        let (at, has_units) = positions(place)?;
        let heading = heading.first().map(|field| field.read(ANGLES)).transpose()?;
        let bare = heading.filter(|&(_, has_unit)| !has_unit).map(|(value, _)| value as f32);
        let radians = bare.filter(|&value| looks_like_radians(value));
        Ok(Self { has_units, radians, ..Self::new(at[0], heading.map(|(value, _)| value as f32)) })
    }
}

impl TryFrom<Written> for Goal {
    type Error = MarkError;

    fn try_from(written: Written) -> Result<Self, MarkError> {
        let fields = written.fields();
        let (corners, has_units) = positions(&fields)?;
        let area = match (fields.len(), &corners[..]) {
            (2, &[at]) => Span { min: at, max: at },
            (4, &[a, b]) if a.x != b.x && a.y != b.y => Span::between(a, b),
            _ => return Err(MarkError::GoalForm),
        };
        Ok(Self { area, has_units })
    }
}

impl From<Start> for Written {
    fn from(Start { at, heading, has_units, radians }: Start) -> Self {
        let mut fields = fields(&[at], has_units);
        fields.extend(radians.or(heading).map(|value| {
            let needs_unit = radians.is_none() && looks_like_radians(value);
            Field::new(f64::from(value).into(), needs_unit.then_some("deg"))
        }));
        Self::List(fields)
    }
}

impl From<Goal> for Written {
    fn from(Goal { area: Span { min, max }, has_units }: Goal) -> Self {
        Self::List(fields(&[min, max][..if min == max { 1 } else { 2 }], has_units))
    }
}

impl FromStr for Start {
    type Err = MarkError;

    fn from_str(text: &str) -> Result<Self, MarkError> {
        Written::Text(text.into()).try_into()
    }
}

impl FromStr for Goal {
    type Err = MarkError;

    fn from_str(text: &str) -> Result<Self, MarkError> {
        Written::Text(text.into()).try_into()
    }
}
