//! `thigmo map convert`

use std::{fs::File, io::ErrorKind, io::Write, path::PathBuf};

use thigmo_experiment::Error;
use thigmo_world::{Grid, Map, Point, Pose, Position, Rect, Walls, formats};

use super::MapFile;
use crate::messages::WrongCall;
use crate::output::{self, Output};

const GRIDS_TRIED: usize = 32;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  thigmo map convert contest.txt contest.maz --cell-size 360
  thigmo map convert office.yaml office.svg")]
pub struct Arguments {
    #[command(flatten)]
    input: MapFile,
    /// A new file that ends in .maz, .wld or .svg
    out: PathBuf,
}

pub fn convert(Arguments { input, out }: &Arguments, output: &Output) -> anyhow::Result<()> {
    let ending = out.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    if !["maz", "wld", "svg"].contains(&ending.as_str()) {
        let cause = format!("{}: the name must end in .maz, .wld or .svg", out.display());
        return Err(WrongCall(cause).into());
    }
    let (drawing, robot, placed) = input.open()?;
    let warnings = drawing.warnings.iter().map(ToString::to_string);
    let mut notes: Vec<_> = warnings.chain(placed.notes.iter().map(ToString::to_string)).collect();
    let text = match ending.as_str() {
        "wld" => {
            let (map, shift) = placed.map.on_positive_floor();
            notes.extend(moved_by(shift));
            formats::write_wld(&map)
        }
        "maz" => as_maze(&placed.map, robot.diameter, &mut notes).ok_or_else(|| {
            let cause = "the walls lie on no grid of cells that the robot fits; write a .wld";
            Error::in_file(&input.file, cause)
        })?,
        _ => {
            let name = input.file.file_name().unwrap_or_default().to_string_lossy();
            thigmo_report::map_svg(&name, &placed.map)
        }
    };
    let written = File::create_new(out).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Error::in_file(out, "the file exists, and is left as it is"),
        _ => Error::in_file(out, error),
    })?;
    for note in notes {
        output::note(format_args!("note: {note}"));
    }
    output.result(&serde_json::json!({ "out": out.to_string_lossy() }), || {
        format!("Wrote {}", out.display())
    })
}

fn moved_by(shift: Position) -> Option<String> {
    (shift != Position::default())
        .then(|| format!("all is moved by {shift} mm, since EyeSim's floor starts at (0, 0)"))
}

/// The text of a `.maz`, with `notes` of what that format can't hold.
fn as_maze(map: &Map, diameter: f32, notes: &mut Vec<String>) -> Option<String> {
    let (grid, corner) = match &map.walls {
        Walls::Grid(grid) => (grid.clone(), grid.bounds().min),
        Walls::Lines(walls) => {
            notes.push("the start and the goal are moved to the cells that hold them".into());
            // An empty hall lies on many grids. A start in the middle of a cell shows which is meant.
            let apart = |(grid, corner): &(Grid, Point)| {
                let cell = |point: Point| grid.cell_at(point - *corner);
                map.goal.is_none_or(|goal| cell(goal.centre()) != cell(map.start.at))
            };
            let off_centre = |(grid, corner): &(Grid, Point)| {
                let start = map.start.at - *corner;
                (grid.square(grid.cell_at(start)).centre() - start).length() > 2.0
            };
            Grid::under(walls, diameter).filter(apart).take(GRIDS_TRIED).min_by_key(off_centre)?
        }
    };
    let Position { x, y } = map.origin + corner;
    notes.extend(moved_by(Position::new(-x, -y)));
    if grid.thickness > 0.0 {
        let mm = grid.thickness;
        notes.push(format!("a .maz holds no thickness: read it with --wall-thickness {mm}"));
    }
    let start = Pose { at: map.start.at - corner, ..map.start };
    let goal = map.goal.map(|goal| Rect { min: goal.min - corner, max: goal.max - corner });
    let goal = goal.map(|goal| match goal == grid.snapped(goal) {
        true => goal,
        false => grid.square(grid.cell_at(goal.centre())),
    });
    Some(formats::write_maz(&grid, Some(start), goal))
}
