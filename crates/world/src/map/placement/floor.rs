//! Starts, goals and wall tiles among walls at any angle.

use super::routes::{self, Routes};
use super::{Mark, Note, Placed, PlacementError, Reason, Scene, far_goal, lattice::Lattice};
use crate::{Map, Point, Pose, Rect, Tiles, Wall, formats::Format};

/// The points of a first search, where the robot's size allows so few, and of the finest.
const USUAL_POINTS: f32 = 60_000.0;
const MAX_POINTS: f32 = 4_000_000.0;
const MAX_TILES: usize = 1_000_000;
/// The share of a tile that must be reachable floor beside a wall. A wall that runs along a tile
/// gives 25%, and a corner that only touches it 15%.
const WALL_SIDE_SHARE: f32 = 0.08;

/// What the search came to: the start, and a goal with its [`Placed::along_wall`], or tiles.
struct Found {
    start: Pose,
    goal: Option<(Target, bool)>,
    other_goal: Option<Point>,
    tiles: Option<Tiles>,
    is_open: bool,
}

#[derive(Clone, Copy)]
struct Target {
    area: Rect,
    /// The length of the route into it.
    route: f32,
    /// Why it was chosen, unless it was given.
    reason: Option<Reason>,
}

struct Floor<'a> {
    scene: &'a Scene<'a>,
    walls: Vec<Wall>,
    /// Around all that matters: the walls' faces, and a start or goal outside them.
    area: Rect,
}

pub(super) fn place(
    mut scene: Scene<'_>,
    tile_size: Option<f32>,
) -> Result<Placed, PlacementError> {
    if let Some((at, _)) = scene.start {
        scene.check_start(at)?;
    }
    let Found { start, goal, other_goal, tiles, is_open } = Floor::new(&scene).search(tile_size)?;
    let (origin, (target, along_wall)) = (scene.origin, goal.unzip());
    if scene.start.is_none() {
        scene.notes.push(Note::Start(origin + start.at, Reason::MostClearance));
    }
    if let Some(Target { area, reason: Some(reason), .. }) = target {
        scene.notes.push(Note::Goal(origin + area.centre(), reason));
    }
    scene.notes.extend(is_open.then_some(Note::Open));
    let (goal, route) = (target.map(|it| it.area), target.map_or(0.0, |it| it.route));
    let map = Map { walls: scene.walls, start, goal, route, origin };
    let other_goal = other_goal.map(|at| origin + Point::new(at.x.round(), at.y.round()));
    Ok(Placed { map, along_wall, other_goal, tiles, notes: scene.notes })
}

impl<'a> Floor<'a> {
    fn new(scene: &'a Scene<'a>) -> Self {
        let (walls, bounds) = (scene.walls.to_lines(), scene.walls.bounds());
        let faces = bounds.grown(walls.iter().map(|wall| wall.thickness / 2.0).fold(0.0, f32::max));
        let marks = scene.start.map(|(at, _)| at).into_iter();
        let marks = marks.chain(scene.goal.map(Rect::centre).filter(|_| scene.ground.is_none()));
        let area = Rect::around(marks.chain([faces.min, faces.max])).unwrap_or(faces);
        Self { scene, walls, area }
    }

    /// Tries a coarse lattice, and a finer one before it refuses.
    fn search(&self, tile_size: Option<f32>) -> Result<Found, PlacementError> {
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

    fn search_at(&self, pitch: f32, tile_size: Option<f32>) -> Result<Found, PlacementError> {
        let (scene, diameter) = (self.scene, self.scene.diameter);
        let lattice = &Lattice::new(&self.walls, scene.ground, self.area, diameter / 2.0, pitch);
        let enclosure = &lattice.enclosure();
        let (at, first) = self.start(lattice, enclosure)?;
        let routes = &Routes::from(lattice, first);
        let corner = lattice.columns + 1;
        let is_open = routes.length(corner).is_some();
        let heading = |leading: &[bool]| {
            let given = scene.start.and_then(|(_, heading)| heading);
            given.unwrap_or_else(|| heading_to(routes, first, leading, diameter))
        };
        if let Some(size) = tile_size {
            let start = Pose { at, heading: heading(&routes.outer_wall()) };
            let tiles = Some(self.wall_tiles(routes, size, at)?);
            return Ok(Found { start, goal: None, other_goal: None, tiles, is_open });
        }
        let goal = match scene.goal {
            Some(given) => self.given_goal(routes, given, at)?,
            None => self.chosen_goal(routes, enclosure, at)?,
        };
        // A wall follower keeps some way from its wall.
        let near_goal = lattice.within(goal.area.grown(diameter / 2.0)).map(|(node, _)| node);
        let leading = routes.walls_touching(near_goal);
        let start = Pose { at, heading: heading(&leading) };
        // The walls that a follower may take to: those beside it, and the one ahead.
        let ways = [(90.0, diameter), (-90.0, diameter), (0.0, f32::MAX)].into_iter();
        let ways = ways.map(|(turn, within)| (start.heading + turn, within));
        let mut ways =
            ways.filter(|&(way, most)| routes.drive(first, way).0 <= most).map(|it| it.0);
        let along_wall = ways.clone().any(|way| leading[routes.drive(first, way).1]);
        let other = (!along_wall).then(|| ways.find_map(|way| self.along_wall(routes, Some(way))));
        let other_goal = other.flatten().map(|node| lattice.point(node));
        Ok(Found { start, goal: Some((goal, along_wall)), other_goal, tiles: None, is_open })
    }

    /// The start, and the free point that routes begin at.
    fn start(&self, lattice: &Lattice, enclosure: &[u8]) -> Result<(Point, usize), PlacementError> {
        let diameter = self.scene.diameter;
        let Some((at, _)) = self.scene.start else {
            let node = routes::clearest(lattice, enclosure);
            let node = node.ok_or_else(|| self.too_tight(None))?;
            return Ok((self.sharpen(lattice.point(node), lattice.clearance[node]), node));
        };
        let node = nearest(lattice, at, diameter, |node| lattice.is_free(node));
        Ok((at, node.ok_or_else(|| self.too_tight(Some(at)))?))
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

    fn may_be_goal(&self, routes: &Routes<'_>, node: usize) -> bool {
        routes.length(node) > Some(self.scene.diameter)
            && self.area.contains(routes.lattice.point(node))
    }

    /// A far point that a follower passes, of the wall at `way` degrees or else of the outer one.
    fn along_wall(&self, routes: &Routes<'_>, way: Option<f32>) -> Option<usize> {
        let &Scene { diameter, format, ground, .. } = self.scene;
        let scan = ground.filter(|_| format == Format::Ros);
        far_goal::along_wall(routes, diameter, way, scan, |node| self.may_be_goal(routes, node))
    }

    fn chosen_goal(
        &self,
        routes: &Routes<'_>,
        enclosure: &[u8],
        start: Point,
    ) -> Result<Target, PlacementError> {
        let (lattice, &Scene { diameter, format, .. }) = (routes.lattice, self.scene);
        let along_wall = || Some((self.along_wall(routes, None)?, Reason::FarthestAlongWall));
        let farthest = || {
            let far = routes.nodes().rev().filter(|&node| self.may_be_goal(routes, node));
            let enclosed = |least| far.clone().find(|&node| enclosure[node] >= least);
            Some(([2, 1, 0].into_iter().find_map(enclosed)?, Reason::Farthest))
        };
        // A room has no gap narrower than a tile, and training places thousands of them.
        let chosen = (format != Format::Room).then(along_wall).flatten().or_else(farthest);
        let (node, reason) = chosen.ok_or_else(|| self.too_tight(Some(start)))?;
        // The farthest point is deep in a corner, which a wall follower cuts.
        let Rect { min, max } = routes.area_around(lattice.point(node), node, 2.0 * diameter);
        let corners = [min, max].map(|corner| self.area.clamp(corner));
        let [min, max] = corners.map(|Point { x, y }| Point::new(x.round(), y.round()));
        let area = Rect { min, max };
        Ok(Target {
            area,
            route: routes.length_into(area).unwrap_or(diameter),
            reason: Some(reason),
        })
    }

    fn given_goal(
        &self,
        routes: &Routes<'_>,
        given: Rect,
        start: Point,
    ) -> Result<Target, PlacementError> {
        let (lattice, &Scene { diameter, origin, .. }) = (routes.lattice, self.scene);
        let (to, mut area) = (given.centre(), Some(given));
        if given.min == given.max {
            self.scene.clearance(Mark::Goal, to)?;
            let in_sight = |node| {
                let point = lattice.point(node);
                lattice.is_free(node) && !self.walls.iter().any(|w| w.line.crosses(to, point))
            };
            let node = nearest(lattice, to, diameter + lattice.pitch, in_sight);
            let node = node.filter(|&node| routes.length(node).is_some());
            area = node.map(|node| routes.area_around(to, node, diameter));
        }
        match area.and_then(|area| Some((area, routes.length_into(area)?))) {
            Some((area, _)) if area.contains(start) => {
                Err(PlacementError::StartInGoal(origin + start))
            }
            Some((area, route)) => {
                Ok(Target { area, route: route.max(lattice.pitch), reason: None })
            }
            None => {
                let (start, goal, span) = (origin + start, origin + to, self.scene.span());
                Err(PlacementError::NoWideRoute { diameter, start, goal, span })
            }
        }
    }

    /// Tiles centred on the reachable floor. Those score that have enough of it beside a wall.
    fn wall_tiles(
        &self,
        routes: &Routes<'_>,
        size: f32,
        start: Point,
    ) -> Result<Tiles, PlacementError> {
        let (lattice, radius) = (routes.lattice, self.scene.diameter / 2.0);
        let beside_wall =
            routes.nodes().filter(|&node| lattice.clearance[node] <= radius + size / 4.0);
        let points: Vec<_> = beside_wall.map(|node| lattice.point(node)).collect();
        // The kernel counts all beyond the tiles to the nearest, so they must cover the start too.
        let floor = Rect::around(points.iter().copied().chain([start])).unwrap_or_default();
        let mut tiles = Tiles::over(floor, size);
        let spare = Point::new(tiles.columns as f32, tiles.rows as f32) * size - floor.size();
        let origin = floor.min - spare * 0.5;
        tiles.origin = Point::new(origin.x.round(), origin.y.round());
        let count = tiles.columns.saturating_mul(tiles.rows);
        if count > MAX_TILES || size < 4.0 * lattice.pitch {
            return Err(PlacementError::TilesTooSmall { size });
        }
        let mut shares = vec![0.0; count];
        let share = (lattice.pitch / size) * (lattice.pitch / size);
        points.iter().for_each(|&point| shares[tiles.index(point)] += share);
        tiles.scoring = shares.into_iter().map(|share| share >= WALL_SIDE_SHARE).collect();
        if tiles.scoring_count() < 2 {
            return Err(PlacementError::TooFewTiles { start: self.scene.origin + start, size });
        }
        Ok(tiles)
    }

    fn too_tight(&self, start: Option<Point>) -> PlacementError {
        let &Scene { diameter, origin, .. } = self.scene;
        PlacementError::NoRoom {
            diameter,
            start: start.map(|at| origin + at),
            span: self.scene.span(),
        }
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
