//! Why an episode failed, as far as its trail shows.

use std::fmt;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use thigmo_world::{Point, Position, Rect, Tiles};

use crate::measures::Standing;

/// Why an episode was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// The robot came to stay in one place: against a wall, turning on the spot, or waiting.
    Stuck,
    /// It came to drive the same loop again and again.
    Circling,
    /// It went back the way that it had come, where it could have gone on.
    #[serde(rename = "turned back")]
    TurnedBack,
    /// It was still on its way when its moves ran out.
    #[serde(rename = "out of moves")]
    OutOfMoves,
}

impl Cause {
    /// Whether its place says anything about the map.
    pub fn has_place(self) -> bool {
        matches!(self, Self::Stuck | Self::TurnedBack)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Stuck => "stuck",
            Self::Circling => "circling",
            Self::TurnedBack => "turned back",
            Self::OutOfMoves => "out of moves",
        })
    }
}

/// The cause of a failure, and its place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// What went wrong.
    pub cause: Cause,
    /// Where the robot turned back, or else where it ended.
    pub at: [f64; 2],
}

/// Such as "Stuck near (850, 900)".
impl fmt::Display for Diagnosis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, [x, y]) = (self.cause.to_string(), self.at);
        write!(out, "{}{}", words[..1].to_uppercase(), &words[1..])?;
        if self.cause.has_place() { write!(out, " near ({x}, {y})") } else { Ok(()) }
    }
}

/// The last of this many parts of an episode shows how it ended.
const PARTS: u32 = 5;

/// Follows a trail by the tiles that it enters, so that its memory doesn't grow with the moves.
pub(crate) struct Trail<'a> {
    /// Whether a bump ends the episode.
    pub stalls: bool,
    tiles: &'a Tiles,
    /// The first move of the episode's last part.
    ending: u32,
    /// Around all that the last part reached.
    extent: Option<Rect>,
    /// The moves of the last part that a wall cut short.
    late_bumps: u32,
    bumps: u32,
    at: Point,
    moves: u32,
    seen: HashSet<usize>,
    last_find: u32,
    /// The latest tiles entered, the newest last.
    recent: Vec<usize>,
    /// The move at which each border between two tiles was last crossed, by direction.
    crossed: HashMap<[usize; 2], u32>,
    /// Since the last new tile: the crossings that were made twice, and those that undo an earlier one.
    repeats: u32,
    retraced: u32,
    /// Each tile in which the robot reversed its way over two tiles or more, the earliest first.
    reversals: Vec<usize>,
}

impl<'a> Trail<'a> {
    /// For an episode of `limit` moves. `tiles` should be a little wider than the robot.
    pub fn new(tiles: &'a Tiles, limit: u32) -> Self {
        Self {
            stalls: false,
            tiles,
            ending: limit - limit / PARTS,
            extent: None,
            late_bumps: 0,
            bumps: 0,
            at: Point::default(),
            moves: 0,
            seen: HashSet::default(),
            last_find: 0,
            recent: Vec::new(),
            crossed: HashMap::default(),
            repeats: 0,
            retraced: 0,
            reversals: Vec::new(),
        }
    }

    pub fn add(&mut self, &Standing { moves, at, bumps, .. }: &Standing) {
        (self.moves, self.at) = (moves, at);
        if moves >= self.ending {
            let so_far = self.extent.iter().flat_map(|extent| [extent.min, extent.max]);
            self.extent = Rect::around(so_far.chain([at]));
            self.late_bumps += bumps - self.bumps;
        }
        self.bumps = bumps;
        let tile = self.tiles.index(at);
        if self.recent.last() != Some(&tile) {
            self.enter(tile);
        }
    }

    fn enter(&mut self, tile: usize) {
        if self.seen.insert(tile) {
            (self.last_find, self.repeats, self.retraced) = (self.moves, 0, 0);
        }
        if let Some(&from) = self.recent.last() {
            let before = self.crossed.insert([from, tile], self.moves);
            self.repeats += u32::from(before.is_some_and(|moves| moves > self.last_find));
            self.retraced += u32::from(self.crossed.contains_key(&[tile, from]));
        }
        if let [.., first, second, turn, back] = self.recent[..]
            && (first, second) == (tile, back)
            && !self.reversals.contains(&turn)
        {
            self.reversals.push(turn);
        }
        self.recent.drain(..self.recent.len().saturating_sub(3));
        self.recent.push(tile);
    }

    /// `goes_on` says whether the way leads on from a point, on maps where that is known.
    pub fn diagnose(&self, origin: Position, goes_on: impl Fn(Point) -> Option<bool>) -> Diagnosis {
        let size = self.extent.map_or(Point::default(), |extent| extent.size());
        let span = size.x.max(size.y) / self.tiles.size;
        let blocked = self.late_bumps as f32 / self.moves.saturating_sub(self.ending).max(1) as f32;
        let is_pinned = blocked > if span < 1.0 { 0.25 } else { 0.5 };
        let mut reversals = self.reversals.iter().map(|&tile| self.tiles.square(tile).centre());
        let needless = reversals.clone().find(|&turn| goes_on(turn) == Some(true));
        let unknown = reversals.rfind(|&turn| goes_on(turn).is_none());
        let (cause, at) = match (needless, unknown) {
            _ if span < 0.25 || is_pinned || self.stalls && self.bumps > 0 => {
                (Cause::Stuck, self.at)
            }
            _ if span < 2.0 && self.last_find < self.ending / 2 => (Cause::Circling, self.at),
            (Some(turn), _) => (Cause::TurnedBack, turn),
            _ if self.last_find >= self.ending => (Cause::OutOfMoves, self.at),
            _ if self.repeats >= 4 => (Cause::Circling, self.at),
            (_, Some(turn)) if self.retraced >= 4 => (Cause::TurnedBack, turn),
            _ => (Cause::OutOfMoves, self.at),
        };
        let at = origin + at;
        Diagnosis { cause, at: [at.x, at.y].map(|value| value.round() + 0.0) }
    }
}
