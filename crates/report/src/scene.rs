//! A disc robot's map and the point robot's room, in one form for drawing.
//!
//! Each keeps its own units and axes, so that what is shown is what `run --json` prints.

use std::collections::BTreeMap;

use serde::Serialize;
use thigmo_world::room::{Room, TILE};
use thigmo_world::{Map, Point, Pose, Position, Rect, Segment, Tiles, Wall};

use crate::outline::{Outline, Tenths};

/// The longer side of a figure's map, in pixels.
pub(crate) const SIDE: f32 = 640.0;

/// How a world measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Axes {
    /// Millimetres, with y running north. Headings are degrees from +x.
    Disc,
    /// Tenths of a foot, with y running south. Headings are twelfths of a turn from north.
    Room,
}

impl Axes {
    /// What y is multiplied by on a screen, where it runs down.
    pub fn y_sign(self) -> f32 {
        if self == Self::Disc { -1.0 } else { 1.0 }
    }

    /// The degrees from +x towards +y of a heading.
    pub fn degrees(self, heading: f32) -> f32 {
        if self == Self::Disc { heading } else { 30.0 * heading - 90.0 }
    }
}

/// All of a map that stands still.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub name: String,
    pub axes: Axes,
    /// What is added to a point before a user is shown its numbers.
    pub origin: Position,
    /// All that is drawn lies inside.
    pub bounds: Rect,
    pub walls: Vec<Wall>,
    pub blocks: Vec<Rect>,
    pub goal: Option<Rect>,
    /// `None` unless some of them score.
    pub tiles: Option<Tiles>,
    /// Its heading is in degrees.
    pub start: Pose,
}

impl Scene {
    pub fn of_map(name: &str, map: &Map, tiles: Option<&Tiles>) -> Self {
        let (walls, floor) = (map.walls.to_lines(), map.walls.bounds());
        let goal = map.goal.iter().flat_map(|goal| [goal.min, goal.max]);
        let corners = [floor.min, floor.max, map.start.at].into_iter().chain(goal);
        let thickest = walls.iter().map(|wall| wall.thickness).fold(0.0, f32::max);
        Self {
            name: printable(name),
            axes: Axes::Disc,
            origin: map.origin,
            bounds: Rect::around(corners).unwrap_or_default().grown(1.0 + thickest / 2.0),
            walls,
            blocks: Vec::new(),
            goal: map.goal,
            tiles: tiles.filter(|tiles| tiles.scoring_count() > 0).cloned(),
            start: map.start,
        }
    }

    pub fn of_room(name: &str, room: &Room) -> Self {
        let size = Point::new(room.columns() as f32, room.rows() as f32) * TILE as f32;
        let bounds = Rect { min: Point::default(), max: size };
        let scoring = room.tiles().map(|(column, row)| room.scores(column, row)).collect();
        let tiles = Tiles { scoring, ..Tiles::over(bounds, TILE as f32) };
        let solid = room.tiles().enumerate().filter(|&(_, (x, y))| room.is_solid(x, y));
        let corners = [bounds.min, Point::new(size.x, 0.0), size, Point::new(0.0, size.y)];
        let side = |n: usize| Segment { a: corners[n], b: corners[(n + 1) % 4] };
        let start = room.start();
        Self {
            name: printable(name),
            axes: Axes::Room,
            origin: Position::default(),
            bounds,
            walls: (0..4).map(|n| Wall { line: side(n), thickness: 0.0 }).collect(),
            blocks: solid.map(|(index, _)| tiles.square(index)).collect(),
            goal: None,
            tiles: Some(tiles),
            start: Pose {
                at: Point::new(start.x as f32, start.y as f32),
                heading: Axes::Room.degrees(start.heading.into()),
            },
        }
    }

    /// Whether the two differ only in their names and starts.
    pub fn looks_like(&self, other: &Self) -> bool {
        (&self.walls, &self.blocks, self.goal, &self.tiles)
            == (&other.walls, &other.blocks, other.goal, &other.tiles)
    }

    /// The tile that holds `point`, if tiles score here.
    pub fn tile_at(&self, point: Point) -> Option<Rect> {
        self.tiles.as_ref().map(|tiles| tiles.square(tiles.index(point)))
    }

    /// The scoring tiles.
    pub fn scoring(&self) -> impl Iterator<Item = Rect> {
        self.tiles.iter().flat_map(|tiles| {
            let scores = tiles.scoring.iter().enumerate().filter(|(_, scores)| **scores);
            scores.map(|(index, _)| tiles.square(index))
        })
    }

    /// Widens the bounds to hold `points`, since a robot can leave a map that has gaps.
    pub fn include(&mut self, points: impl Iterator<Item = Point>) {
        let all = points.chain([self.bounds.min, self.bounds.max]);
        self.bounds = Rect::around(all).unwrap_or_default();
    }

    pub fn layer(&self) -> Layer {
        self.layer_of(SIDE)
    }

    /// With lines that suit a picture whose longer side has `side` pixels.
    pub fn layer_of(&self, side: f32) -> Layer {
        let size = self.bounds.size();
        let pixel = size.x.max(size.y) / side;
        let mut by_thickness = BTreeMap::<Tenths, Outline>::new();
        for &Wall { line, thickness } in &self.walls {
            let seen = if thickness < pixel { 0.0 } else { thickness };
            by_thickness.entry(seen.into()).or_default().add([line.a, line.b]);
        }
        let view = self.bounds.grown(6.0 * pixel);
        let top = (view.min.y * self.axes.y_sign()).min(view.max.y * self.axes.y_sign());
        Layer {
            view: [view.min.x, top, view.size().x, view.size().y],
            y_sign: self.axes.y_sign(),
            pixel,
            line_weight: if self.walls.len() > 300 { 1.5 } else { 3.0 },
            thin_walls: by_thickness.remove(&Tenths(0)).unwrap_or_default(),
            thick_walls: by_thickness.into_iter().collect(),
            blocks: Outline::of_rects(self.blocks.iter().copied()),
            goal: Outline::of_rects(self.goal),
            tiles: Outline::of_rects(self.scoring()),
        }
    }
}

/// A scene as `layer.svg` draws it, in figures and pages alike.
pub(crate) struct Layer {
    /// Left, top, width and height, with y running down.
    pub view: [f32; 4],
    pub y_sign: f32,
    /// The length of a figure's pixel on the map.
    pub pixel: f32,
    /// The width of a thin wall in pixels.
    pub line_weight: f32,
    pub thin_walls: Outline,
    pub thick_walls: Vec<(Tenths, Outline)>,
    pub blocks: Outline,
    pub goal: Outline,
    pub tiles: Outline,
}

impl Layer {
    /// The length on the map of this many pixels.
    pub fn px(&self, pixels: f32) -> f32 {
        pixels * self.pixel
    }

    pub fn view_box(&self) -> String {
        self.view.map(|value| Tenths::from(value).to_string()).join(" ")
    }
}

/// `name` without the characters that XML forbids or a terminal obeys.
pub(crate) fn printable(name: &str) -> String {
    name.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
