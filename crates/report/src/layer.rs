//! A scene as SVG paths.

use std::collections::BTreeMap;

use thigmo_task::replay::Scene;
use thigmo_world::Wall;

use crate::{
    ground,
    outline::{Outline, Tenths},
};

/// The longer side of a figure's map, in pixels.
pub(crate) const SIDE: f32 = 640.0;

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
    pub ground: Outline,
    pub goal: Outline,
    pub tiles: Outline,
}

impl Layer {
    pub fn of(scene: &Scene) -> Self {
        Self::sized(scene, SIDE)
    }

    /// With lines that suit a picture whose longer side has `side` pixels.
    pub fn sized(scene: &Scene, side: f32) -> Self {
        let size = scene.bounds.size();
        let pixel = size.x.max(size.y) / side;
        let mut by_thickness = BTreeMap::<Tenths, Outline>::new();
        for &Wall { line, thickness } in &scene.walls {
            let seen = if thickness < pixel { 0.0 } else { thickness };
            by_thickness.entry(seen.into()).or_default().add([line.a, line.b]);
        }
        let view = scene.bounds.grown(6.0 * pixel);
        let top = (view.min.y * scene.axes.y_sign()).min(view.max.y * scene.axes.y_sign());
        Self {
            view: [view.min.x, top, view.size().x, view.size().y],
            y_sign: scene.axes.y_sign(),
            pixel,
            line_weight: if scene.walls.len() > 300 { 1.5 } else { 3.0 },
            thin_walls: by_thickness.remove(&Tenths(0)).unwrap_or_default(),
            thick_walls: by_thickness.into_iter().collect(),
            blocks: Outline::of_rects(scene.blocks.iter().copied()),
            ground: ground::solid(scene, view),
            goal: Outline::of_rects(scene.goal),
            tiles: Outline::of_rects(scene.scoring()),
        }
    }

    /// The length on the map of this many pixels.
    pub fn px(&self, pixels: f32) -> f32 {
        pixels * self.pixel
    }

    pub fn view_box(&self) -> String {
        self.view.map(|value| Tenths::from(value).to_string()).join(" ")
    }
}
