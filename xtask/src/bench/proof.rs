//! Shows that a peer's simulator does the same work as `thigmo run`.

use std::fs;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{
    peers::Ecj,
    workspace::{Finished, TempWorkspace},
};

/// The two fixtures never collide, so this one drives into the walls.
const BUMPER: &str = "(IfLess Front Low (IfLess Left Right TurnR TurnL) (Progn2 Fwd Fwd))";

/// `score` runs a program file in the peer's room.
pub fn room(
    temp: &TempWorkspace,
    peer: &str,
    score: impl Fn(&str) -> Result<Finished>,
) -> Result<()> {
    let mut tiles = Vec::new();
    for generation in [0, 4, 5, 22, 26] {
        let program = format!("ron-generation-{generation}.sexpr");
        let theirs = score(&program)?.json()?;
        agree(temp, &format!("run {program} --experiment ron"), &theirs)?;
        tiles.push(theirs["tiles"].to_string());
    }
    let tiles = tiles.join(", ");
    println!("{peer} scores Ron's five programs {tiles}, with our steps and final places.\n");
    Ok(())
}

pub fn corridors(temp: &TempWorkspace, ecj: &Ecj<'_>) -> Result<()> {
    fs::write(temp.path("bumper.sexpr"), BUMPER)?;
    let maps = Vec::from_iter(
        (1..=5).flat_map(|level| ["a", "b", "c"].map(|map| format!("{level}{map}.maz"))),
    );
    for program in ["open-side.sexpr", "left-wall.sexpr", "bumper.sexpr"] {
        let outcomes =
            ecj.run("score", "wyns-5", &format!("{program} {}", maps.join(" ")))?.values()?;
        ensure!(outcomes.len() == maps.len(), "ECJ did not score {program} on every corridor");
        for (map, theirs) in maps.iter().zip(&outcomes) {
            let setting = "--experiment wyns-1 --set fitness.limit=500";
            agree(temp, &format!("run {program} {setting} --map {map}"), theirs)?;
        }
    }
    println!(
        "ECJ gives the two corridor fixtures, and a program that bumps, our moves, collisions \
         and final places on all {} training corridors without noise.\n",
        maps.len()
    );
    Ok(())
}

fn agree(temp: &TempWorkspace, words: &str, theirs: &Value) -> Result<()> {
    let ours = temp.thigmo(words)?.json()?;
    ensure!(is_part_of(theirs, &ours), "`thigmo {words}` gives {ours}, but the peer {theirs}");
    Ok(())
}

/// Our places are `f32` and theirs are `double`, so numbers may differ by a hundredth.
fn is_part_of(theirs: &Value, ours: &Value) -> bool {
    let same = |(key, value): (&String, &Value)| match (value.as_f64(), ours[key].as_f64()) {
        (Some(theirs), Some(ours)) => (theirs - ours).abs() < 0.01,
        _ => *value == ours[key],
    };
    theirs.as_object().is_some_and(|fields| !fields.is_empty() && fields.iter().all(same))
}

#[test]
fn a_peer_that_differs_or_says_nothing_does_not_agree() {
    use serde_json::json;
    let ours = json!({ "solved": true, "moves": 145, "x": 740.0 });
    assert!(is_part_of(&json!({ "solved": true, "x": 740.001 }), &ours));
    for theirs in
        [json!({ "moves": 146 }), json!({ "solved": false }), json!({ "y": 0 }), json!({})]
    {
        assert!(!is_part_of(&theirs, &ours), "{theirs}");
    }
}
