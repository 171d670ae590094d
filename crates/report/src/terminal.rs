//! A map and a trail in text: half blocks for the walls, and Braille dots for the trail.

use thigmo_sexpr::Tree;
use thigmo_task::replay::Scene;
use thigmo_world::{Point, Rect};

use crate::{trace::Trace, trial::Trial};

const TRAIL_POINTS: usize = 200_000;
/// The bit of each dot of a Braille letter, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const UPPER_HALF: u8 = 0x1b;
const ARROWS: [char; 8] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'];

impl Trial<'_> {
    /// The map and the trail of `tree` in at most `columns` by `rows` letters, and a line of legend.
    pub fn text(&self, tree: &Tree, columns: usize, rows: usize) -> String {
        let trace = Trace::record(self, tree, u32::MAX, TRAIL_POINTS);
        let mut scene = self.scene.clone();
        scene.include(trace.trail());
        let mut canvas = Canvas::new(&scene, columns.max(2), rows.max(2));
        let mut legend = String::from("S start");

        for wall in &scene.walls {
            canvas.line(wall.line.a, wall.line.b, |cell| &mut cell.wall);
        }
        scene.blocks.iter().for_each(|&block| canvas.fill(block));
        for (from, to) in trace.trail().zip(trace.trail().skip(1)) {
            canvas.line(from, to, |cell| &mut cell.trail);
        }
        let won: foldhash::HashSet<_> = trace.won.iter().map(corner).collect();
        let missed = scene.scoring().filter(|tile| !won.contains(&corner(tile))).map(Rect::centre);
        let hits = trace.collisions().map(|step| trace.steps[step].standing.at);
        for (letter, meaning, points) in [
            ('o', "tile missed", missed.collect::<Vec<_>>()),
            ('x', "collision", hits.collect()),
            ('G', "goal", scene.goal.iter().map(|goal| goal.centre()).collect()),
        ] {
            points.iter().for_each(|&point| canvas.mark(point, letter));
            if !points.is_empty() {
                legend += &format!("   {letter} {meaning}");
            }
        }
        let clockwise = scene.axes.degrees(trace.end().heading) * scene.axes.y_sign();
        let arrow = ARROWS[((clockwise / 45.0).round() as i32).rem_euclid(8) as usize];
        canvas.mark(scene.start.at, 'S');
        canvas.mark(trace.end().at, arrow);

        let line = |row: &[Cell]| String::from_iter(row.iter().map(Cell::letter));
        let lines = canvas.cells.chunks(canvas.columns).map(line);
        let picture: String = lines.map(|line| line.trim_end().to_owned() + "\n").collect();
        format!("{picture}{legend}   {arrow} end")
    }
}

fn corner(tile: &Rect) -> [u32; 2] {
    [tile.min.x.to_bits(), tile.min.y.to_bits()]
}

/// Letters of two dots by four.
struct Canvas {
    cells: Vec<Cell>,
    columns: usize,
    top_left: Point,
    y_sign: f32,
    dots_per_unit: f32,
}

#[derive(Clone, Default)]
struct Cell {
    wall: u8,
    trail: u8,
    mark: Option<char>,
}

impl Canvas {
    fn new(scene: &Scene, columns: usize, rows: usize) -> Self {
        let (Rect { min, max }, size) = (scene.bounds, scene.bounds.size());
        let dots_per_unit = ((2 * columns - 1) as f32 / size.x).min((4 * rows - 1) as f32 / size.y);
        let columns = (size.x * dots_per_unit).round() as usize / 2 + 1;
        let rows = (size.y * dots_per_unit).round() as usize / 4 + 1;
        let y_sign = scene.axes.y_sign();
        let top_left = Point::new(min.x, if y_sign < 0.0 { max.y } else { min.y });
        let cells = vec![Cell::default(); columns * rows];
        Self { cells, columns, top_left, y_sign, dots_per_unit }
    }

    /// The cell that holds `point`, and the bit of its dot there.
    fn dot(&mut self, point: Point) -> (&mut Cell, u8) {
        let Point { x, y } = (point - self.top_left) * self.dots_per_unit;
        let x = (x.round() as usize).min(2 * self.columns - 1);
        let y = ((y * self.y_sign).round() as usize).min(4 * self.cells.len() / self.columns - 1);
        (&mut self.cells[y / 4 * self.columns + x / 2], DOTS[y % 4][x % 2])
    }

    fn line(&mut self, from: Point, to: Point, ink: fn(&mut Cell) -> &mut u8) {
        let dots = ((to - from).length() * self.dots_per_unit).ceil().max(1.0);
        for dot in 0..=dots as usize {
            let (cell, bit) = self.dot(from + (to - from) * (dot as f32 / dots));
            *ink(cell) |= bit;
        }
    }

    fn fill(&mut self, Rect { min, max }: Rect) {
        let lines = ((max.y - min.y) * self.dots_per_unit).ceil().max(1.0);
        for y in (0..=lines as usize).map(|line| min.y + (max.y - min.y) * line as f32 / lines) {
            self.line(Point::new(min.x, y), Point::new(max.x, y), |cell| &mut cell.wall);
        }
    }

    fn mark(&mut self, point: Point, letter: char) {
        self.dot(point).0.mark = Some(letter);
    }
}

impl Cell {
    fn letter(&self) -> char {
        self.mark.unwrap_or(match (self.wall & UPPER_HALF != 0, self.wall & !UPPER_HALF != 0) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            _ if self.trail == 0 => ' ',
            _ => char::from_u32(0x2800 + u32::from(self.trail)).expect("Braille has 256 letters"),
        })
    }
}
