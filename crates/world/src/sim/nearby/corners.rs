//! The points at which walls end, bend or cross.

use super::Entry;
use crate::geometry::{Point, Segment};

/// Walls that come this near to a point, in mm, meet there.
const MEETS: f32 = 0.2;
/// Walls are in line if the sine of the angle between them is under this.
const IN_LINE: f32 = 0.002;
/// Among more faces than this, every end is a corner and crossings are not looked for.
const MAX_FACES: usize = 256;

/// The corners among `faces` that `is_wanted`. Each is an entry of no length, whose direction is
/// the normal of the side from which it looks like a flat wall, as a T does from above, or 0.
pub(super) fn among(faces: &[Segment], is_wanted: impl Fn(Point) -> bool) -> Vec<Entry> {
    let is_crowded = faces.len() > MAX_FACES;
    let mut points: Vec<_> = faces.iter().flat_map(|face| [face.a, face.b]).collect();
    for (number, &face) in faces.iter().enumerate().filter(|_| !is_crowded) {
        points.extend(faces[..number].iter().filter_map(|&other| crossing(face, other)));
    }
    points.retain(|&point| is_wanted(point));
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    let mut arms = Vec::new();
    let corner = |point: Point| {
        arms.clear();
        let meeting = faces.iter().take_while(|_| !is_crowded);
        for face in meeting.filter(|face| face.distance_to(point) <= MEETS) {
            let ends = [face.a - point, face.b - point].into_iter();
            arms.extend(
                ends.filter(|arm| arm.length() > MEETS).map(|arm| arm * arm.length().recip()),
            );
        }
        let is_flat = |normal: Point| arms.iter().all(|arm| arm.dot(normal) < IN_LINE);
        let goes_on = |arm: &&Point| {
            arms.iter().any(|&other| arm.dot(other) < 0.0 && arm.left().dot(other).abs() < IN_LINE)
        };
        // Two arms in line are looked at from both ends, which tries both of their sides.
        let mut flat = arms.iter().filter(goes_on).map(|arm| arm.left()).filter(|&it| is_flat(it));
        let along = flat.next().unwrap_or_default();
        let is_joint = flat.any(|other| other.dot(along) < 0.0);
        (!is_joint).then_some(Entry { start: point, along, length: 0.0 })
    };
    points.into_iter().filter_map(corner).collect()
}

/// Where two faces cross, unless it is at an end of one.
fn crossing(face: Segment, other: Segment) -> Option<Point> {
    let sides = |of: Segment, ends: Segment| {
        [ends.a, ends.b].map(|end| (of.b - of.a).left().dot(end - of.a))
    };
    let ([p, q], [r, s]) = (sides(other, face), sides(face, other));
    (p * q < 0.0 && r * s < 0.0).then(|| face.a + (face.b - face.a) * (p / (p - q)))
}
