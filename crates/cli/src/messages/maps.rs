//! The flags that mend what is wrong with a map.

use thigmo_experiment::MapFault;
use thigmo_world::formats::MapErrorKind;
use thigmo_world::{Mark, PlacementError, Position};

/// What to do about `fault`, if a flag or a setting helps.
pub fn hint(fault: &MapFault) -> Option<String> {
    match fault {
        MapFault::Read(error) if matches!(error.kind, MapErrorKind::NoRoom(_)) => {
            Some("name a disc robot with --robot".into())
        }
        MapFault::Place(error) => placing(error),
        _ => None,
    }
}

fn placing(error: &PlacementError) -> Option<String> {
    use PlacementError::*;
    let (start, goal) = ("give another with --start X,Y", "give another with --goal X,Y");
    let hint = match error {
        PassagesTooNarrow { suitable_cell: mm, .. } => {
            &format!("scale the maze with --cell-size {mm}, or name a smaller --robot")
        }
        Outside { mark, .. } | OffFloor { mark, .. } | InWall { mark, .. } => match mark {
            Mark::Start => start,
            Mark::Goal => goal,
        },
        StartNearWall { .. } | StartWalledIn(_) => start,
        StartInGoal(_) | NoRoute { .. } | NoWideRoute { .. } => {
            "give another with --goal X,Y or --start X,Y"
        }
        NoRoom { .. } => {
            "give a --start X,Y, a larger --cell-size if the map has cells, or a smaller --robot"
        }
        TilesTooSmall { .. } => "raise fitness.tile_size",
        TooFewTiles { .. } => "lower fitness.tile_size, or give another --start X,Y",
        _ => return None,
    };
    Some(hint.into())
}

/// With units, since a place near the origin could be taken for metres.
pub fn goal_flag(Position { x, y }: Position) -> String {
    format!("--goal {x:.0}mm,{y:.0}mm")
}

pub fn other_goal(at: Position) -> String {
    format!("note: {} moves the goal to where a wall leads", goal_flag(at))
}
