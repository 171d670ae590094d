//! SVG figures of a map, with or without a drive over it.

use askama::Template;
use thigmo_sexpr::Tree;
use thigmo_task::replay::{Axes, RobotView, Scene};
use thigmo_world::{Map, Pose};

use crate::{
    animation::Animation,
    layer::{Layer, SIDE},
    outline::{Outline, Tenths, crosses},
    trace::Trace,
    trial::Trial,
    words::printable,
};

/// The most points in a figure's trail.
const TRAIL_POINTS: usize = 200_000;
/// In pixels.
const ANIMATED_HEIGHT: f32 = 440.0;
const CROSS_ARM: f32 = 4.0;
const MARGIN: f32 = 16.0;
const FOOT: f32 = 58.0;
const LEAST_WIDTH: f32 = 480.0;

/// A figure of `map` to scale, with its start and goal, and `name` as its caption.
pub fn map_svg(name: &str, map: &Map) -> String {
    Figure::new(&Scene::of_map(map, None), SIDE, printable(name)).to_string()
}

impl Trial<'_> {
    /// A figure of the map with the trail of `tree`, its collisions and the tiles that it wins.
    pub fn svg(&self, tree: &Tree) -> String {
        self.figure(&Trace::record(self, tree, u32::MAX, TRAIL_POINTS), SIDE).to_string()
    }

    /// The same in motion, beside the program. It needs no script, so it plays in an `<img>`.
    pub fn animated_svg(&self, tree: &Tree) -> String {
        let trace = Trace::record(self, tree, u32::MAX, TRAIL_POINTS);
        // Low enough to share a screen with the text around it.
        let size = self.scene.bounds.size();
        let side = SIDE.min(ANIMATED_HEIGHT * (size.x / size.y).max(1.0));
        let mut figure = self.figure(&trace, side);
        let animation = Animation::new(self, tree, &trace, figure.layer.px(CROSS_ARM));
        if let Some(listing) = &animation.listing {
            figure.map_left = MARGIN;
            figure.width = (figure.map_width + listing.width + 3.5 * MARGIN).max(LEAST_WIDTH);
            figure.map_top += (listing.height - figure.map_height).max(0.0) / 2.0;
            figure.height = figure.height.max(listing.height + MARGIN + FOOT);
        }
        figure.animation = Some(animation);
        figure.to_string()
    }

    fn figure(&self, trace: &Trace, side: f32) -> Figure {
        let mut scene = self.scene.clone();
        scene.include(trace.trail());
        let (mut trail, end, robot) = (Outline::default(), trace.end(), self.robot.clone());
        trail.add(trace.trail());
        let caption = format!("{}, {}: {}", robot.name, self.name, self.verdict(end));
        let drive = Drive {
            trail,
            weight: if trace.steps.len() > 5_000 { 0.35 } else { 1.0 },
            crosses: Outline::default(),
            won: Outline::of_rects(trace.won.iter().copied()),
            end: placed(Pose { at: end.at, heading: scene.axes.degrees(end.heading) }),
            readings: trace.readings(trace.steps.len() - 1).to_vec(),
            robot,
        };
        let mut figure = Figure::new(&scene, side, caption);
        let hits = trace.collisions().map(|step| trace.steps[step].standing.at);
        figure.drive = Some(Drive { crosses: crosses(hits, figure.layer.px(CROSS_ARM)), ..drive });
        figure
    }
}

#[derive(Template)]
#[template(path = "figure.svg", escape = "html", whitespace = "minimize")]
struct Figure {
    width: f32,
    height: f32,
    map_left: f32,
    map_top: f32,
    map_width: f32,
    map_height: f32,
    layer: Layer,
    start: String,
    caption: String,
    /// The scale bar's length in pixels, and its label.
    scale: (f32, String),
    drive: Option<Drive>,
    animation: Option<Animation>,
}

struct Drive {
    trail: Outline,
    /// Of the trail's line. A long one is drawn finer, or its rounds would run together.
    weight: f32,
    crosses: Outline,
    won: Outline,
    end: String,
    readings: Vec<f32>,
    robot: RobotView,
}

impl Drive {
    /// So that the arrow on a rectangular body stays inside it.
    fn arrow_size(&self, radius: f32) -> f32 {
        self.robot.outline.map_or(radius, |[.., half_width]| half_width)
    }
}

impl Figure {
    fn new(scene: &Scene, side: f32, caption: String) -> Self {
        let layer = Layer::sized(scene, side);
        let [map_width, map_height] = [2, 3].map(|axis| (layer.view[axis] / layer.pixel).round());
        let caption_width = 7.0 * caption.chars().count().min(160) as f32;
        let width = (map_width.max(caption_width) + 2.0 * MARGIN).max(LEAST_WIDTH);
        Self {
            width,
            height: map_height + MARGIN + FOOT,
            map_left: (width - map_width) / 2.0,
            map_top: MARGIN,
            map_width,
            map_height,
            scale: scale_bar(scene.axes, layer.pixel),
            layer,
            start: placed(scene.start),
            caption,
            drive: None,
            animation: None,
        }
    }

    /// Where the scale bar ends: under the map, unless the legend needs the room.
    fn scale_right(&self) -> f32 {
        (self.map_left + self.map_width).max(LEAST_WIDTH - MARGIN) - 6.0
    }

    /// The class, label and left edge of each entry of the legend.
    fn keys(&self) -> Vec<(&str, &str, f32)> {
        let drawn = |outline: fn(&Drive) -> &Outline| {
            self.drive.as_ref().is_some_and(|drive| outline(drive).bytes() > 0)
        };
        let keys = [
            ("start", "start", true),
            ("goal", "goal", self.layer.goal.bytes() > 0),
            ("tiles", "wall tile", self.layer.tiles.bytes() > 0),
            ("won", "visited", drawn(|drive| &drive.won)),
            ("trail", "trail", self.drive.is_some()),
            ("cross", "collision", drawn(|drive| &drive.crosses)),
        ];
        let mut right = MARGIN + 6.0;
        let place = |(class, label, _): (&'static str, &'static str, bool)| {
            let left = right;
            right += 32.0 + 5.5 * label.len() as f32;
            (class, label, left)
        };
        keys.into_iter().filter(|key| key.2).map(place).collect()
    }
}

/// The transform that takes a shape to `pose`.
pub(crate) fn placed(Pose { at, heading }: Pose) -> String {
    let [x, y, degrees] = [at.x, at.y, heading].map(Tenths::from);
    format!("translate({x} {y}) rotate({degrees})")
}

/// A round length of up to 100 pixels.
fn scale_bar(axes: Axes, pixel: f32) -> (f32, String) {
    let lengths = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
    let length = lengths.take_while(|&length| length as f32 <= 100.0 * pixel).last().unwrap_or(1);
    (length as f32 / pixel, axes.length(length))
}
