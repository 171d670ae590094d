//! EyeSim's `.wld`: a wall on each line, in frames that nest.

use super::{Drawing, Format, MAX_EXTENT, MAX_WALLS, MapError, Plan, filled_lines};
use crate::{Map, Point, Pose, Rect, Segment, Wall, map::bitmap::Frame};

const KEYWORDS: [&str; 8] =
    ["width", "height", "floor", "floor_texture", "push", "pop", "position", "ball"];
/// The format has no goal, so ours is in a comment.
const GOAL: &str = "; thigmo-goal";
const SHOWN_WARNINGS: usize = 10;

/// The line's first word in lower case, empty for a wall, and its numbers if that is all the rest.
fn split(line: &str) -> (String, Option<Vec<f64>>) {
    let data = line.split([';', '#']).next().unwrap_or_default();
    let mut fields = data.split_whitespace().take(11).peekable();
    let word = fields.next_if(|field| field.parse::<f64>().is_err()).unwrap_or_default();
    (word.to_ascii_lowercase(), fields.map(|field| field.parse().ok()).collect())
}

pub(super) fn is_wall(line: &str) -> bool {
    matches!(split(line), (word, Some(numbers)) if word.is_empty() && numbers.len() >= 4)
}

pub(super) fn is_statement(line: &str) -> bool {
    is_wall(line) || matches!(split(line), (word, Some(_)) if KEYWORDS.contains(&word.as_str()))
}

pub(super) fn read(text: &str) -> Result<Drawing, MapError> {
    let (mut walls, mut start, mut goal) = (Vec::new(), None, None);
    let (mut frames, mut warnings, mut skipped) = (Vec::new(), Vec::new(), 0);
    for (number, line) in filled_lines(text) {
        let marks_goal = line.trim_start().strip_prefix(GOAL);
        let (word, numbers) = split(marks_goal.unwrap_or(line));
        let is_wild = |value: &&f64| value.is_nan() || value.abs() > MAX_EXTENT.into();
        if let Some(value) = numbers.iter().flatten().find(is_wild) {
            let cause = format!("{value:e} is not a length within {MAX_EXTENT} mm");
            return Err(MapError::at(number, cause));
        } else if walls.len().max(frames.len()) > MAX_WALLS {
            return Err(MapError::at(number, format!("a map has at most {MAX_WALLS} walls")));
        }
        let (frame, clockwise) = frames.last().copied().unwrap_or((Frame::PLAIN, 0.0));
        match (word.as_str(), numbers.as_deref()) {
            ("", Some(&[x1, y1, x2, y2])) if marks_goal.is_some() => {
                goal = Rect::around([Frame::PLAIN.point(x1, y1), Frame::PLAIN.point(x2, y2)]);
            }
            ("", Some(&[x1, y1, x2, y2, ref sizes @ ..])) if [0, 2, 5].contains(&sizes.len()) => {
                let thickness = sizes.first().map_or(0.0, |&mm| mm as f32);
                if thickness < 0.0 {
                    return Err(MapError::at(number, format!("the thickness is {thickness} mm")));
                }
                let line = Segment { a: frame.point(x1, y1), b: frame.point(x2, y2) };
                walls.push(Wall { line, thickness });
            }
            ("push", Some(&[x, y, angle])) => {
                let yaw = -(clockwise + angle).to_radians();
                frames.push((Frame::new(frame.exact_point(x, y), 1.0, yaw), clockwise + angle));
            }
            ("pop", Some([])) => _ = frames.pop(),
            ("position", Some(&[x, y, ref angle @ ..])) if angle.len() < 2 => {
                let heading = (angle.first().unwrap_or(&0.0) - clockwise).rem_euclid(360.0) as f32;
                start = Some(Pose { at: frame.point(x, y), heading });
            }
            ("", Some([])) | ("width" | "height" | "floor" | "floor_texture" | "ball", _) => {}
            _ => {
                skipped += 1;
                if skipped <= SHOWN_WARNINGS {
                    let shown = String::from_iter(line.trim_start().chars().take(40));
                    warnings
                        .push(format!("line {number}: skipped {shown:?}, which is no statement"));
                }
            }
        }
    }
    if walls.is_empty() {
        let skipped = warnings.first().map_or(String::new(), |first| format!(" ({first})"));
        let cause = format!("the world has no walls; each is a line `x1 y1 x2 y2`{skipped}");
        return Err(MapError::new(cause));
    }
    if skipped > SHOWN_WARNINGS {
        warnings.push(format!("{} more lines were skipped", skipped - SHOWN_WARNINGS));
    }
    Ok(Drawing { start, goal, warnings, ..Drawing::new(Format::EyesimWorld, Plan::Lines(walls)) })
}

/// Lists the walls and the start, and the goal in a comment. Reading it gives the same numbers.
pub fn write_wld(map: &Map) -> String {
    let (corner, Pose { at: Point { x, y }, heading }) = (map.walls.bounds().max, map.start);
    let (width, height) = (corner.x.max(1.0).ceil(), corner.y.max(1.0).ceil());
    let mut text = format!("width {width}\nheight {height}\nposition {x} {y} {heading}\n");
    if let Some(Rect { min, max }) = map.goal {
        text += &format!("{GOAL} {} {} {} {}\n", min.x, min.y, max.x, max.y);
    }
    for Wall { line: Segment { a, b }, thickness } in map.walls.to_lines() {
        // A thickness must be followed by a height, which means nothing to us.
        let sizes = if thickness > 0.0 { format!(" {thickness} 100") } else { String::new() };
        text += &format!("{} {} {} {}{sizes}\n", a.x, a.y, b.x, b.y);
    }
    text
}
