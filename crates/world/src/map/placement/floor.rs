//! Starts, goals and wall tiles among walls at any angle.

use super::routes::{self, Routes};
use super::{Goal, Placed, Scene, lattice::Lattice, span};
use crate::{Map, Point, Pose, Rect, Tiles, Wall, formats::MapError};

/// The points of a first search, where the robot's size allows so few, and of the finest.
const USUAL_POINTS: f32 = 60_000.0;
const MAX_POINTS: f32 = 4_000_000.0;
const MAX_TILES: usize = 1_000_000;
/// The share of a tile that must be reachable floor beside a wall. A wall that runs along a tile
/// gives 25%, and a corner that only touches it 15%.
const WALL_SIDE_SHARE: f32 = 0.08;

/// What the search came to: the start, and a goal with its route and [`Placed::along_wall`], or tiles.
struct Found {
    start: Pose,
    goal: Option<(Rect, f32, bool)>,
    tiles: Option<Tiles>,
    is_open: bool,
}

struct Floor<'a> {
    scene: &'a Scene<'a>,
    walls: Vec<Wall>,
    /// Around the walls' centre lines.
    bounds: Rect,
    /// Around all that matters: the walls' faces, and a start or goal outside them.
    area: Rect,
}

pub(super) fn place(mut scene: Scene<'_>, tile_size: Option<f32>) -> Result<Placed, MapError> {
    if let Some(start) = scene.start {
        scene.check_start(start.at)?;
    }
    let Found { start, goal, tiles, is_open } = Floor::new(&scene).search(tile_size)?;
    if scene.start.is_none() {
        let at = start.at;
        scene
            .notes
            .push(format!("no start is marked, so it is {at}, which has the most clearance"));
    }
    if let (None, Some((area, ..))) = (scene.goal, goal) {
        scene.notes.push(format!(
            "no goal is marked, so it is around {}, the farthest from the start by route",
            area.centre()
        ));
    }
    if is_open {
        scene.note_open();
    }
    let (area, route) = (goal.map(|(area, ..)| area), goal.map_or(0.0, |(_, route, _)| route));
    let map = Map { walls: scene.walls, start, goal: area, route };
    Ok(Placed { map, along_wall: goal.map(|(.., along)| along), tiles, notes: scene.notes })
}

impl<'a> Floor<'a> {
    fn new(scene: &'a Scene<'a>) -> Self {
        let (walls, bounds) = (scene.walls.to_lines(), scene.walls.bounds());
        let faces = bounds.grown(walls.iter().map(|wall| wall.thickness / 2.0).fold(0.0, f32::max));
        let marks = scene.start.map(|start| start.at).into_iter();
        let marks = marks.chain(scene.goal.map(Goal::centre).filter(|_| scene.is_floor.is_none()));
        let area = Rect::around(marks.chain([faces.min, faces.max])).unwrap_or(faces);
        Self { scene, walls, bounds, area }
    }

    /// Tries a coarse lattice, and a finer one before it refuses.
    fn search(&self, tile_size: Option<f32>) -> Result<Found, MapError> {
        let (radius, size) =
            (self.scene.diameter / 2.0, self.area.grown(self.scene.diameter).size());
        let near_walls = self.walls.iter().map(|wall| {
            let width = wall.thickness + 2.0 * radius;
            (wall.line.length() + width) * width
        });
        // Walls may lie over one another, and each is measured from all the points near it.
        let work = (size.x * size.y).max(near_walls.sum::<f32>() / 4.0);
        let pitch_for = |points: f32| (work / points).sqrt();
        let coarsest = tile_size.map_or(radius, |tile| radius.min(tile / 12.0));
        let usual = pitch_for(USUAL_POINTS).max(radius / 6.0).min(coarsest);
        let [usual, fine] = [usual, usual / 4.0].map(|pitch| pitch.max(pitch_for(MAX_POINTS)));
        match self.search_at(usual, tile_size) {
            Err(_) if fine < usual => self.search_at(fine, tile_size),
            found => found,
        }
    }

    fn search_at(&self, pitch: f32, tile_size: Option<f32>) -> Result<Found, MapError> {
        let (scene, diameter) = (self.scene, self.scene.diameter);
        let lattice = &Lattice::new(&self.walls, scene.is_floor, self.area, diameter / 2.0, pitch);
        let enclosure = &lattice.enclosure();
        let (at, first) = self.start(lattice, enclosure)?;
        let routes = &Routes::from(lattice, first);
        let corner = lattice.columns + 1;
        let is_open = routes.length(corner).is_some();
        let heading = |leading: &[bool]| {
            let given = scene.start.and_then(|start| start.heading);
            given.unwrap_or_else(|| heading_to(routes, first, leading, diameter))
        };
        if let Some(size) = tile_size {
            let lowest = routes.reached.iter().min().map(|&node| node as usize);
            let start = Pose { at, heading: heading(&routes.walls_touching(lowest.into_iter())) };
            let tiles = Some(self.wall_tiles(routes, size, at)?);
            return Ok(Found { start, goal: None, tiles, is_open });
        }
        let (goal, route) = self.goal(routes, enclosure, at)?;
        // A wall follower keeps some way from its wall.
        let near_goal = lattice.within(goal.grown(diameter / 2.0)).map(|(node, _)| node);
        let leading = routes.walls_touching(near_goal);
        let start = Pose { at, heading: heading(&leading) };
        let leads = |turn: f32, within: f32| {
            let (distance, wall) = routes.drive(first, start.heading + turn);
            leading[wall] && distance <= within
        };
        let along_wall = leads(0.0, f32::MAX) || leads(90.0, diameter) || leads(-90.0, diameter);
        Ok(Found { start, goal: Some((goal, route, along_wall)), tiles: None, is_open })
    }

    /// The start, and the free point that routes begin at.
    fn start(&self, lattice: &Lattice, enclosure: &[u8]) -> Result<(Point, usize), MapError> {
        let diameter = self.scene.diameter;
        let Some(start) = self.scene.start else {
            let node = routes::clearest(lattice, enclosure);
            let node = node.ok_or_else(|| self.too_tight("anywhere between the walls"))?;
            return Ok((self.sharpen(lattice.point(node), lattice.clearance[node]), node));
        };
        let node = nearest(lattice, start.at, diameter, |node| lattice.is_free(node));
        Ok((start.at, node.ok_or_else(|| self.too_tight(&format!("at the start {}", start.at)))?))
    }

    /// Climbs from a lattice point to the place near it with the most clearance, in whole mm.
    fn sharpen(&self, from: Point, clearance: f32) -> Point {
        let reach = (clearance / 2.0).min(self.scene.diameter / 2.0);
        let is_near = |wall: &&Wall| wall.distance_to(from) <= clearance + 2.0 * reach;
        let near: Vec<_> = self.walls.iter().filter(is_near).collect();
        let room =
            |point: Point| near.iter().map(|wall| wall.distance_to(point)).fold(f32::MAX, f32::min);
        let mut best = (from, room(from));
        let mut step = reach / 2.0;
        while step > 0.2 {
            let centre = best.0;
            for way in (0..8).map(|eighth| Point::direction(45.0 * eighth as f32)) {
                let point = centre + way * step;
                let point = Point::new(point.x.round(), point.y.round());
                best = if room(point) >= best.1 { (point, room(point)) } else { best };
            }
            step /= 2.0;
        }
        best.0
    }

    /// The goal, and the length of the route into it.
    fn goal(
        &self,
        routes: &Routes<'_>,
        enclosure: &[u8],
        start: Point,
    ) -> Result<(Rect, f32), MapError> {
        let (lattice, diameter) = (routes.lattice, self.scene.diameter);
        let Some(given) = self.scene.goal else {
            let farthest_first = routes.reached.iter().rev().map(|&node| node as usize);
            let far = farthest_first.take_while(|&node| routes.length(node) > Some(diameter));
            let inside = far.filter(|&node| self.area.contains(lattice.point(node)));
            let enclosed = |least| inside.clone().find(|&node| enclosure[node] >= least);
            let node = [2, 1, 0].into_iter().find_map(enclosed);
            let node = node.ok_or_else(|| self.too_tight(&format!("around the start {start}")))?;
            // The farthest point is deep in a corner, which a wall follower cuts.
            let Rect { min, max } = routes.area_around(lattice.point(node), node, 2.0 * diameter);
            let corners = [min, max].map(|corner| self.area.clamp(corner));
            let [min, max] = corners.map(|Point { x, y }| Point::new(x.round(), y.round()));
            let area = Rect { min, max };
            return Ok((area, routes.length_into(area).unwrap_or(diameter)));
        };
        let to = given.centre();
        let on_floor = || {
            self.scene.walls.clearance(to) > 0.0 && self.scene.is_floor.is_none_or(|test| test(to))
        };
        let area = match given {
            Goal::Within(area) => Some(area),
            Goal::Around(_) if !on_floor() => {
                return Err(MapError::new(format!(
                    "the goal {to} is inside a wall or unknown space ({}); give another with --goal X,Y",
                    span(self.bounds)
                )));
            }
            Goal::Around(_) => {
                let in_sight = |node| {
                    let point = lattice.point(node);
                    lattice.is_free(node) && !self.walls.iter().any(|w| w.line.crosses(to, point))
                };
                let node = nearest(lattice, to, diameter + lattice.pitch, in_sight);
                let node = node.filter(|&node| routes.length(node).is_some());
                node.map(|node| routes.area_around(to, node, diameter))
            }
        };
        let fault = match area.and_then(|area| Some((area, routes.length_into(area)?))) {
            Some((area, _)) if area.contains(start) => format!("the start {start} is in the goal"),
            Some((area, route)) => return Ok((area, route.max(lattice.pitch))),
            None => format!(
                "no route wide enough for the robot's {diameter} mm leads from the start {start} \
                 to the goal {to} ({})",
                span(self.bounds)
            ),
        };
        Err(MapError::new(format!("{fault}; give another with --goal X,Y or --start X,Y")))
    }

    /// Tiles centred on the reachable floor. Those score that have enough of it beside a wall.
    fn wall_tiles(&self, routes: &Routes<'_>, size: f32, start: Point) -> Result<Tiles, MapError> {
        let (lattice, radius) = (routes.lattice, self.scene.diameter / 2.0);
        let reached = routes.reached.iter().map(|&node| node as usize);
        let beside_wall = reached.filter(|&node| lattice.clearance[node] <= radius + size / 4.0);
        let points: Vec<_> = beside_wall.map(|node| lattice.point(node)).collect();
        // The kernel counts all beyond the tiles to the nearest, so they must cover the start too.
        let floor = Rect::around(points.iter().copied().chain([start])).unwrap_or_default();
        let mut tiles = Tiles::over(floor, size);
        let spare = Point::new(tiles.columns as f32, tiles.rows as f32) * size - floor.size();
        let origin = floor.min - spare * 0.5;
        tiles.origin = Point::new(origin.x.round(), origin.y.round());
        let count = tiles.columns.saturating_mul(tiles.rows);
        if count > MAX_TILES || size < 4.0 * lattice.pitch {
            return Err(MapError::new(format!(
                "tiles of {size} mm are too small for so large a map; raise fitness.tile_size"
            )));
        }
        let mut shares = vec![0.0; count];
        let share = (lattice.pitch / size) * (lattice.pitch / size);
        points.iter().for_each(|&point| shares[tiles.index(point)] += share);
        tiles.scoring = shares.into_iter().map(|share| share >= WALL_SIDE_SHARE).collect();
        if tiles.scoring_count() < 2 {
            return Err(MapError::new(format!(
                "from the start {start} the robot reaches fewer than two wall-side tiles of \
                 {size} mm; lower fitness.tile_size, or give another --start X,Y"
            )));
        }
        Ok(tiles)
    }

    fn too_tight(&self, place: &str) -> MapError {
        MapError::new(format!(
            "the robot is {} mm wide, and has no room to drive {place} ({}); give a --start X,Y, \
             a larger --cell-size if the map has cells, or a smaller --robot",
            self.scene.diameter,
            span(self.bounds)
        ))
    }
}

/// The nearest point less than `reach` from `place` that passes `test`.
fn nearest(
    lattice: &Lattice,
    place: Point,
    reach: f32,
    test: impl Fn(usize) -> bool,
) -> Option<usize> {
    let distance = |(node, point): (usize, Point)| ((point - place).length().to_bits(), node);
    let mut near: Vec<_> = lattice.within(place.square(reach)).map(distance).collect();
    near.retain(|&(distance, _)| distance < reach.to_bits());
    near.sort_unstable();
    near.into_iter().map(|(_, node)| node).find(|&node| test(node))
}

/// Towards the nearest of the `leading` walls in sight, or along it if it is close by.
fn heading_to(routes: &Routes<'_>, from: usize, leading: &[bool], diameter: f32) -> f32 {
    let drive = |heading: u16| routes.drive(from, heading.into());
    // Right angles come first, to win a tie.
    let headings = (0..360).step_by(90).chain((0..360).step_by(15));
    let towards = headings.min_by_key(|&heading| {
        let (distance, wall) = drive(heading);
        (!leading[wall], distance.to_bits())
    });
    let towards = towards.unwrap_or(0);
    let along = [270, 90].map(|turn| (towards + turn) % 360).into_iter();
    let along = along.max_by_key(|&heading| drive(heading).0.to_bits());
    along.filter(|_| drive(towards).0 <= diameter).unwrap_or(towards).into()
}
