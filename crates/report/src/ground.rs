//! The solid ground of a map that has only its outline, as one from an image has.

use foldhash::HashMap;
use thigmo_task::replay::Scene;
use thigmo_world::{Point, Rect, Segment};

use crate::outline::Outline;

/// What the robot can't get to within `view`, to be filled by the even-odd rule. It is empty unless
/// all walls form closed loops, since only then does each have floor on one side.
pub(crate) fn solid(scene: &Scene, view: Rect) -> Outline {
    let key = |point: Point| [point.x + 0.0, point.y + 0.0].map(f32::to_bits);
    let lines = Vec::from_iter(scene.walls.iter().map(|wall| wall.line));
    let mut meeting = HashMap::<_, Vec<usize>>::default();
    for (wall, line) in lines.iter().enumerate() {
        [line.a, line.b]
            .into_iter()
            .for_each(|end| meeting.entry(key(end)).or_default().push(wall));
    }
    if scene.is_maze || meeting.values().any(|walls| walls.len() % 2 == 1) {
        return Outline::default();
    }

    let start = scene.start.at;
    let passes_east = |Segment { a, b }: &&Segment| {
        (a.y > start.y) != (b.y > start.y)
            && a.x + (start.y - a.y) / (b.y - a.y) * (b.x - a.x) > start.x
    };
    let is_enclosed = lines.iter().filter(passes_east).count() % 2 == 1;
    let (mut outline, mut drawn) =
        (Outline::of_rects(is_enclosed.then_some(view)), vec![false; lines.len()]);
    for first in &lines {
        let next = |&at: &Point| {
            let walls = meeting.get_mut(&key(at))?;
            let wall = std::iter::from_fn(|| walls.pop()).find(|&wall| !drawn[wall])?;
            drawn[wall] = true;
            Some(if key(lines[wall].a) == key(at) { lines[wall].b } else { lines[wall].a })
        };
        let corners = Vec::from_iter(std::iter::successors(Some(first.a), next));
        if corners.len() > 1 {
            outline.add(corners);
        }
    }
    outline
}
