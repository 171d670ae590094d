//! The goal of a map that marks none: far from the start, and where a wall follower passes.
//!
//! The farthest place that a robot can squeeze into is often a niche, or on a scanned floor plan a
//! fan of free pixels where the lidar looked through a door.

use super::routes::Routes;
use crate::Point;
use crate::map::bitmap::{Ground, Square};
use crate::map::route::HALF_WIDTHS;

/// Wide floor that reaches less far than this many diameters is only a pocket among narrow floor.
const LEAST_REACH: f32 = 4.0;
/// A place is among walls that were seen if this many of its rays end on one. At a fan's far end,
/// under half do.
const RAYS: usize = 32;
const SEEN_RAYS: usize = 24;
/// A wall may have a blurred edge of this many pixels.
const BLUR: usize = 3;
/// Bounds on the work: the steps of a ray, and the places that are looked around from.
const RAY_STEPS: usize = 2000;
const VIEWS: usize = 1000;

/// The farthest point that is `allowed`, beside a wall, and not behind a narrow gap. The wall is
/// the one at `way` degrees from the start, or else the outer one.
///
/// On a `scan` it is also among walls that were seen, or failing that beside one. If none of the
/// outer wall was seen, the seen wall that is nearest to the start stands in for it.
pub(super) fn along_wall(
    routes: &Routes<'_>,
    diameter: f32,
    way: Option<f32>,
    scan: Option<Ground<'_>>,
    allowed: impl Fn(usize) -> bool,
) -> Option<usize> {
    let search = Search { routes, diameter, allowed: &allowed };
    let Some(ground) = scan else { return search.farthest(way, |_| true) };
    let view = |point| (0..RAYS).map(move |ray| (heading(ray), look(ground, point, heading(ray))));
    let is_among_seen = |point| view(point).filter(|(_, hit)| hit.is_seen).count() >= SEEN_RAYS;
    let is_beside_seen =
        |point| view(point).min_by_key(|(_, hit)| hit.steps).is_some_and(|(_, hit)| hit.is_seen);
    let beside_island = || {
        let seen = view(routes.lattice.point(routes.nodes().next()?)).filter(|it| it.1.is_seen);
        search.farthest(Some(seen.min_by_key(|(_, hit)| hit.steps)?.0), is_beside_seen)
    };
    (search.farthest(way, is_among_seen))
        .or_else(|| search.farthest(way, is_beside_seen))
        .or_else(|| way.map_or_else(beside_island, |_| None))
}

struct Search<'a> {
    routes: &'a Routes<'a>,
    diameter: f32,
    allowed: &'a dyn Fn(usize) -> bool,
}

impl Search<'_> {
    /// The farthest point of the wall at `heading` from the start, or else of the outer wall, that
    /// a follower passes at a place that `suits`.
    fn farthest(&self, heading: Option<f32>, suits: impl Fn(Point) -> bool) -> Option<usize> {
        let Self { routes, diameter, allowed } = *self;
        let beside_wall = |routes: &Routes<'_>| {
            let rim = heading.map_or_else(|| routes.outer_wall(), |way| routes.wall_ahead(way));
            let touches = |&node: &usize| routes.lattice.beside(node).iter().any(|&it| rim[it]);
            routes.nodes().filter(touches).collect::<Vec<_>>()
        };
        let mut places = beside_wall(routes);
        places.retain(|&node| allowed(node));
        HALF_WIDTHS.into_iter().map(|half| half * diameter).find_map(|half_width| {
            let lattice = routes.lattice.for_radius(half_width);
            let wide = Routes::from(&lattice, routes.nodes().find(|&node| lattice.is_free(node))?);
            if wide.length(wide.nodes().next_back()?)? <= LEAST_REACH * diameter {
                return None;
            }
            let mut on_track = vec![false; lattice.clearance.len()];
            beside_wall(&wide).into_iter().for_each(|node| on_track[node] = true);

            // The follower's track cuts a square corner by this much.
            let reach = 1.5 * (half_width - diameter / 2.0 + lattice.pitch);
            let track_near = |&node: &usize| {
                let (at, length) = (lattice.point(node), routes.length(node)?);
                let is_near = |&(other, point): &(usize, Point)| {
                    let is_this_side = |mm: f32| (mm - length).abs() <= 1.5 * reach;
                    on_track[other]
                        && (point - at).length() <= reach
                        && routes.length(other).is_some_and(is_this_side)
                };
                lattice.within(at.square(reach)).find(is_near).map(|(_, point)| (node, point))
            };
            let passed = places.iter().rev().filter_map(track_near);
            let mut tried = passed.step_by(1 + places.len() / VIEWS);
            tried.find(|&(_, track)| suits(track)).map(|(node, _)| node)
        })
    }
}

/// Where a ray over a scan leaves the free floor.
struct Hit {
    /// In half pixels.
    steps: usize,
    /// Whether that is at an occupied pixel, and not an unknown one.
    is_seen: bool,
}

fn heading(ray: usize) -> f32 {
    360.0 * ray as f32 / RAYS as f32
}

fn look(ground: Ground<'_>, from: Point, heading: f32) -> Hit {
    let step = Point::direction(heading) * (ground.frame.scale() as f32 / 2.0);
    let square = |steps: usize| ground.at(from + step * steps as f32);
    let steps = (0..RAY_STEPS).find(|&steps| square(steps) != Square::Free).unwrap_or(RAY_STEPS);
    Hit { steps, is_seen: (steps..steps + 2 * BLUR).any(|steps| square(steps) == Square::Occupied) }
}
