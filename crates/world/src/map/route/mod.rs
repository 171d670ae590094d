//! Where a wall follower drives, and short stretches of that to train on.
//!
//! Followers differ: one squeezes through a gap that another takes for a wall. So a stretch is
//! traced with room to spare, and is kept only if the tightest route leads to its goal too.

mod cells;
mod contour;
mod space;

use rand::{Rng, RngExt};

use crate::{Map, Point, Pose, Rect, Walls};
pub(super) use cells::Walks;
use contour::{Contour, Touch};
use space::Space;

/// The half widths of the passages that a follower is trusted to take, in diameters and in the
/// order tried: with room to spare, a maze's usual cell with thick walls, and any that it fits.
pub(super) const HALF_WIDTHS: [f32; 3] = [1.25, 0.85, 0.5];
/// The lattice's points in a diameter. A maze's usual passage then has a row of clear ones.
const POINTS_PER_DIAMETER: f32 = 6.0;
/// In diameters: the longest route, and the least way between the starts of two stretches.
const LONGEST: f32 = 20_000.0;
const SPACING: f32 = 2.0;
const MOST_STRETCHES: f32 = 500.0;
/// How many times longer a stretch may be for a follower that enters every gap.
const DETOUR: f32 = 2.0;
/// A stretch's heading is off by up to these degrees, away from its wall and towards it.
const TURNS: [f32; 2] = [-15.0, 60.0];

/// The side on which a follower keeps its wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// It goes clockwise round a room.
    Left,
    /// It goes anticlockwise.
    Right,
}

impl Hand {
    /// 1 for the left, which is the side of positive angles, and -1 for the right.
    pub fn sign(self) -> f32 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }
}

/// The line that a robot's centre takes when its body slides along a wall.
///
/// ```
/// use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
/// use thigmo_world::{Course, Episode, Hand, WallRoute, formats};
///
/// let map = formats::read_maz(" _______\n|  ___  |\n|U|___|_|\n1000")?.place(200.0)?.map;
/// let route = WallRoute::new(&map, 200.0, Hand::Left).expect("there is a wall");
/// assert_eq!((route.length() / 1000.0).round(), 13.0);
///
/// // All episodes share one course, so a stretch costs the same on a map of any size.
/// let (stretch, course) = (route.stretches(3000.0)[0], Course::new(map, 200.0));
/// let start = stretch.varied_start(&mut Xoshiro256PlusPlus::seed_from_u64(1));
/// let episode = Episode { start, goal: Some(stretch.goal), ..Episode::new(&course, 200) };
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WallRoute<'a> {
    walls: &'a Walls,
    diameter: f32,
    hand: Hand,
    space: Space,
    tight: Contour,
}

/// A part of a [`WallRoute`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    /// Beside the wall and facing along it.
    pub start: Pose,
    /// A follower passes through this, whether it keeps near the wall or farther off.
    pub goal: Rect,
    /// The way along the wall into the goal, in mm.
    pub length: f32,
    /// The least gap between the body and a wall at the start, in mm.
    pub gap: f32,
    hand: Hand,
}

impl Stretch {
    /// The start, moved by up to half its gap and turned, mostly towards the wall.
    pub fn varied_start(&self, rng: &mut impl Rng) -> Pose {
        let shift = Point::direction(360.0 * rng.random::<f32>()) * (self.gap / 2.0);
        let turn = TURNS[0] + (TURNS[1] - TURNS[0]) * rng.random::<f32>();
        let heading = (self.start.heading + self.hand.sign() * turn).rem_euclid(360.0);
        Pose { at: self.start.at + shift * rng.random(), heading }
    }
}

/// A place on the tight route where the wall runs straight.
#[derive(Clone, Copy)]
struct Station {
    number: usize,
    at: Point,
    forward: Point,
}

impl<'a> WallRoute<'a> {
    /// Along the longest of the walls that lie right, left, above and below the start of `map`.
    /// There is none if the robot meets no wall in those ways, or hardly fits its start.
    pub fn new(map: &'a Map, diameter: f32, hand: Hand) -> Option<Self> {
        let (walls, radius) = (&map.walls, diameter / 2.0);
        let space = Space::new(walls, diameter / POINTS_PER_DIAMETER, HALF_WIDTHS[0] * diameter);
        let ways = [0.0, 90.0, 180.0, 270.0].map(Point::direction);
        let around = [Point::default()].into_iter().chain(ways);
        let mut around = around.map(|way| space.node(map.start.at + way * space.pitch));
        let from = around.find(|&node| space.is_clear(node, radius))?;
        let across = (map.start.at - space.area.centre()).length() + space.area.size().length();
        let touches =
            ways.into_iter().filter_map(|it| Touch::ahead(&space, radius, from, it, across));
        let mut contours: Vec<Contour> = Vec::new();
        for touch in touches {
            if !contours.iter().any(|known| known.passes(touch.point(&space), 2.0 * space.pitch)) {
                contours.push(Contour::trace(&space, radius, touch, hand, LONGEST * diameter));
            }
        }
        let tight = contours.into_iter().max_by_key(|contour| contour.length.to_bits())?;
        Some(Self { walls, diameter, hand, space, tight })
    }

    /// Points of it in order, about half a diameter apart.
    pub fn points(&self) -> &[Point] {
        &self.tight.points
    }

    /// Its length in mm: once round, or 20,000 diameters if that is less.
    pub fn length(&self) -> f32 {
        self.tight.length
    }

    /// Up to 500 stretches from all over the route, each of about `length` mm or half the route.
    /// They keep out of narrow gaps, unless most of the map is narrow.
    pub fn stretches(&self, length: f32) -> Vec<Stretch> {
        let (stations, length) = (self.stations(), length.min(self.length() / 2.0));
        let mut most = Vec::new();
        for half_width in HALF_WIDTHS {
            let stretch = |&station: &Station| {
                let roomy = self.roomy(station, half_width, length).filter(|it| !it.is_closed)?;
                let stretch = self.stretch(station, half_width, &roomy, *roomy.points.last()?)?;
                self.tight.way_into(station.number, stretch.goal, DETOUR * length)?;
                (stretch.length >= length / 2.0).then_some(stretch)
            };
            let found = Vec::from_iter(stations.iter().filter_map(stretch));
            if 4 * found.len() >= stations.len() {
                return found;
            }
            most = std::cmp::max_by_key(found, most, Vec::len);
        }
        most
    }

    /// Half way round with room to spare, so that a follower of either hand has as far to go.
    pub(super) fn half_way(&self) -> Option<Stretch> {
        let half_width = HALF_WIDTHS[0];
        self.stations().into_iter().find_map(|station| {
            let roomy = self.roomy(station, half_width, self.length())?;
            let (middle, _) = roomy.onward(0).find(|&(_, way)| way >= roomy.length / 2.0)?;
            let stretch = self.stretch(station, half_width, &roomy, middle)?;
            self.tight.way_into(station.number, stretch.goal, self.length())?;
            let (_, leaving) = roomy.onward(0).filter(|it| stretch.goal.contains(it.0)).last()?;
            let shorter = stretch.length.min(roomy.length - leaving);
            (roomy.is_closed && 2.0 * DETOUR * shorter >= self.length()).then_some(stretch)
        })
    }

    fn stations(&self) -> Vec<Station> {
        let spacing = (SPACING * self.diameter).max(self.length() / MOST_STRETCHES);
        let (mut stations, mut next) = (Vec::new(), 0.0);
        let ways = self.tight.onward(0).map(|(_, way)| way);
        for ((first, points), way) in self.tight.points.windows(5).enumerate().zip(ways) {
            let chord = points[4] - points[0];
            let arc: f32 = points.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
            if way >= next && chord.length() > 0.95 * arc {
                let forward = chord * (1.0 / chord.length());
                stations.push(Station { number: first + 2, at: points[2], forward });
                next = way + spacing;
            }
        }
        stations
    }

    /// The route from `station` that keeps `half_width` diameters from the wall.
    fn roomy(&self, station: Station, half_width: f32, most: f32) -> Option<Contour> {
        let (space, clearance) = (&self.space, half_width * self.diameter);
        let to_wall = station.forward.left() * self.hand.sign();
        let touch = [0.0, 1.0].into_iter().find_map(|spare| {
            let back = clearance - self.diameter / 2.0 + spare * space.pitch;
            let from = space.node(station.at - to_wall * back);
            Touch::ahead(space, clearance, from, to_wall, self.diameter)
        })?;
        Some(Contour::trace(space, clearance, touch, self.hand, most))
    }

    /// Along `roomy` to a goal around `end`.
    fn stretch(
        &self,
        station: Station,
        half_width: f32,
        roomy: &Contour,
        end: Point,
    ) -> Option<Stretch> {
        let goal = match self.walls {
            Walls::Grid(grid) if grid.index(grid.cell_at(end)).is_some() => {
                grid.square(grid.cell_at(end))
            }
            // Any larger, and a robot behind the wall would be in it.
            _ => Point::new(end.x.round(), end.y.round())
                .square(((half_width + 0.5) * self.diameter).floor()),
        };
        let heading = libm::atan2f(station.forward.y, station.forward.x).to_degrees();
        Some(Stretch {
            start: Pose { at: roomy.points[0], heading: heading.rem_euclid(360.0) },
            goal,
            length: roomy.way_into(0, goal, roomy.length)?,
            gap: (half_width - 0.5) * self.diameter,
            hand: self.hand,
        })
    }
}
