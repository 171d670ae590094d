//! EyeSim's `.wld`: a wall on each line, in frames that nest.

use super::error::{add_warning, within};
use super::micromouse_cells::cell_line;
use super::text::{before_comment, body, excerpt, filled_lines, is_numbers, starts_with_number};
use super::{Drawing, Format, MAX_WALLS, MapError, MapErrorKind, Plan, Warning};
use crate::map::frame::{Frame, MAX_DISTANCE, MAX_EXTENT};
use crate::map::units::{may_group_thousands, number};
use crate::{Map, Pose, Position, Segment, Span, Wall};

const KEYWORDS: [&str; 8] =
    ["width", "height", "floor", "floor_texture", "push", "pop", "position", "ball"];
/// The format has no goal, so ours is in a comment.
const GOAL: &str = "; thigmo-goal";
/// The ends, the thickness, the height and a colour.
const MOST_NUMBERS: usize = 9;

/// How many of `lines` are statements.
pub(super) fn claim(lines: &[&str]) -> usize {
    let is_wall = |line: &str| {
        let numbers = line.split([' ', '\t', ',', ';']).filter(|field| starts_with_number(field));
        is_numbers(line) && numbers.take(4).count() == 4 && cell_line(line).is_none()
    };
    lines.iter().filter(|line| is_wall(line) || keyword(line).is_some()).count()
}

/// The keyword that `line` starts with and the rest of it, unless it is words as in "Floor plan".
fn keyword(line: &str) -> Option<(&'static str, &str)> {
    let line = before_comment(line).trim_start();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let keyword = KEYWORDS.into_iter().find(|keyword| word.eq_ignore_ascii_case(keyword))?;
    let first = rest.split_whitespace().next();
    let has_numbers =
        first.is_none_or(|field| starts_with_number(field) || number(field).is_some());
    (has_numbers || keyword == "floor_texture").then_some((keyword, rest))
}

/// Whether `line` is a statement or a misspelt one, as opposed to a title or a footer.
fn is_statement(line: &str) -> bool {
    let rest = || before_comment(line).split_whitespace().skip(1);
    starts_with_number(line)
        || keyword(line).is_some()
        || rest().count() >= 2 && rest().all(starts_with_number)
}

/// The numbers of a statement, between spaces or else between commas.
fn numbers(text: &str) -> Result<Vec<f64>, MapErrorKind> {
    let text = before_comment(text).trim_start();
    let is_list =
        text.matches(',').count() > 1 && text.split(',').all(|it| !it.trim().contains([' ', '\t']));
    let fields = text.split(|c: char| c.is_whitespace() || is_list && c == ',');
    let fields: Vec<_> = fields.filter(|field| !field.is_empty()).take(1000).collect();
    // `2 000 0 2 000 3 000` is no wall of seven numbers, and `0,0 9,0 10 100` may be two points.
    let is_group =
        |field: &&str| field.len() == 3 && field.starts_with('0') && !field.contains(['.', ',']);
    let has_comma = fields.iter().map(|field| field.contains(','));
    if fields.len() > 4 && fields.iter().any(is_group) || has_comma.eq([true, true, false, false]) {
        return Err(MapErrorKind::AmbiguousNumber(excerpt(text)));
    }
    let read = |field: &&str| match number(field) {
        Some(value) => within("a number", value, [-MAX_DISTANCE, MAX_DISTANCE]),
        None if may_group_thousands(field, ',') => {
            Err(MapErrorKind::AmbiguousNumber(excerpt(field)))
        }
        None => Err(MapErrorKind::NoNumber(excerpt(field))),
    };
    fields.iter().map(read).collect()
}

/// Refuses `2.500` unless another number shows that the file's points are decimal ones.
fn check_points(text: &str) -> Result<(), MapError> {
    let lines = filled_lines(text).filter(|(_, line)| line.contains('.') && is_statement(line));
    let fields = lines.flat_map(|(number, line)| {
        before_comment(line).split([' ', '\t', ',']).map(move |field| (number, field))
    });
    let mut pointed = fields.filter(|(_, field)| starts_with_number(field) && field.contains('.'));
    let may_be_groups = pointed.clone().all(|(_, field)| may_group_thousands(field, '.'));
    match may_be_groups.then(|| pointed.find(|(_, field)| field.ends_with('0'))).flatten() {
        Some((number, field)) => Err(MapErrorKind::AmbiguousNumber(field.into()).at(number)),
        None => Ok(()),
    }
}

/// What the statements so far come to.
#[derive(Default)]
struct World {
    walls: Vec<([Position; 2], f32)>,
    /// Each open frame, and how many degrees clockwise it is turned.
    frames: Vec<(Frame, f64)>,
    starts: Vec<(Position, f32)>,
    goal: Option<Span>,
    warnings: Vec<Warning>,
}

pub(super) fn read(text: &str) -> Result<Drawing, MapError> {
    check_points(text)?;
    let (body, mut world) = (body(filled_lines(text), is_statement), World::default());
    for (number, line) in filled_lines(text) {
        let read = match line.trim_start().strip_prefix(GOAL) {
            Some(corners) => world.read_goal(corners),
            None if !body.contains(&number) || before_comment(line).is_empty() => Ok(()),
            None => world.read(number, line),
        };
        read.map_err(|fault| fault.at(number))?;
    }
    let World { walls, starts, goal, mut warnings, .. } = world;
    if walls.is_empty() {
        let line = warnings.iter().find_map(|warning| match warning {
            Warning::SkippedLine { line, .. } => Some(*line),
            _ => None,
        });
        return Err(MapError { line, kind: MapErrorKind::NoWalls });
    }
    warnings.extend((starts.len() > 1).then_some(Warning::SeveralStarts(starts.len())));
    let origin = Position::origin_for(walls.iter().flat_map(|(ends, _)| *ends));
    let wall = |(ends, thickness): ([Position; 2], f32)| {
        let [a, b] = ends.map(|end| end.relative_to(origin));
        Wall { line: Segment { a, b }, thickness }
    };
    let plan = Plan::Lines(walls.into_iter().map(wall).collect());
    let start = starts.last().map(|&(at, heading)| Pose { at: at.relative_to(origin), heading });
    let goal = goal.map(|goal| goal.relative_to(origin));
    Ok(Drawing { origin, start, goal, warnings, ..Drawing::new(Format::EyesimWorld, plan) })
}

impl World {
    fn read(&mut self, number: usize, line: &str) -> Result<(), MapErrorKind> {
        let (frame, clockwise) = self.frames.last().copied().unwrap_or((Frame::PLAIN, 0.0));
        let skipped = || Warning::SkippedLine { line: number, text: excerpt(line) };
        match keyword(line) {
            Some(("push", rest)) => {
                let [x, y, angle] = numbers(rest)?[..] else {
                    return Err(MapErrorKind::Expected("`push x y angle`"));
                };
                let yaw = -(clockwise + angle).to_radians();
                self.frames.push((Frame::new(frame.position(x, y), 1.0, yaw), clockwise + angle));
            }
            Some(("pop", "")) => _ = self.frames.pop(),
            Some(("pop", _)) => return Err(MapErrorKind::Expected("`pop` alone")),
            Some(("position", rest)) => {
                let (x, y, angle) = match numbers(rest)?[..] {
                    [x, y] => (x, y, 0.0),
                    [x, y, angle] => (x, y, angle),
                    _ => return Err(MapErrorKind::Expected("`position x y angle`")),
                };
                let heading = (angle - clockwise).rem_euclid(360.0) as f32;
                self.starts.push((frame.position(x, y), heading));
            }
            Some(("ball", _)) => {
                add_warning(
                    &mut self.warnings,
                    Warning::LooseObject { line: number, object: "ball" },
                );
            }
            Some(_) => {}
            None if !starts_with_number(line) => add_warning(&mut self.warnings, skipped()),
            None => match numbers(line)?[..] {
                [x1, y1, x2, y2, ref more @ ..] if 4 + more.len() <= MOST_NUMBERS => {
                    let thickness = more.first().copied().unwrap_or(0.0);
                    let thickness = within("the thickness", thickness, [0.0, MAX_EXTENT.into()])?;
                    let ends = [frame.position(x1, y1), frame.position(x2, y2)];
                    self.walls.push((ends, thickness as f32));
                }
                // One of the worlds that come with EyeSim has such a line among its frames.
                [_, _, _] if !self.frames.is_empty() => add_warning(&mut self.warnings, skipped()),
                ref others => return Err(MapErrorKind::NumberCount(others.len())),
            },
        }
        match self.walls.len().max(self.frames.len()) {
            ..=MAX_WALLS => Ok(()),
            _ => Err(MapErrorKind::TooManyWalls),
        }
    }

    fn read_goal(&mut self, corners: &str) -> Result<(), MapErrorKind> {
        let [x1, y1, x2, y2] = numbers(corners)?[..] else {
            return Err(MapErrorKind::Expected("`; thigmo-goal x1 y1 x2 y2`"));
        };
        self.goal = Some(Span::between(Position::new(x1, y1), Position::new(x2, y2)));
        Ok(())
    }
}

/// Lists the walls and the start, and the goal in a comment. Reading it gives the same numbers.
///
/// EyeSim's floor starts at (0, 0), so for a file that it is to load, first see
/// [`Map::on_positive_floor`].
pub fn write_wld(map: &Map) -> String {
    let place = |point| {
        let [x, y] = (map.origin + point).coordinates();
        format!("{x} {y}")
    };
    let corner = map.origin + map.walls.bounds().max;
    let (width, height) = (corner.x.max(1.0).ceil(), corner.y.max(1.0).ceil());
    let (start, heading) = (place(map.start.at), map.start.heading);
    let mut text = format!("width {width}\nheight {height}\nposition {start} {heading}\n");
    if let Some(goal) = map.goal {
        text += &format!("{GOAL} {} {}\n", place(goal.min), place(goal.max));
    }
    for Wall { line: Segment { a, b }, thickness } in map.walls.to_lines() {
        // A thickness must be followed by a height, which means nothing to us.
        let sizes = if thickness > 0.0 { format!(" {thickness} 100") } else { String::new() };
        text += &format!("{} {}{sizes}\n", place(a), place(b));
    }
    text
}
