//! `thigmo simplify`

use crate::{
    arguments::Program,
    messages::counted,
    output::{self, Output},
};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  thigmo simplify mine.sexpr --experiment wyns-5 > smaller.sexpr"
)]
pub struct Arguments {
    #[command(flatten)]
    program: Program,
}

pub fn simplify(Arguments { program }: Arguments, output: &Output) -> anyhow::Result<()> {
    let (experiment, tree) = program.load()?;
    let simple = experiment.language().simplify(&tree);
    let (before, nodes) = (tree.size(), simple.size());
    let program = experiment.language().set().compact(&simple);
    let json = serde_json::json!({ "program": program, "nodes": nodes, "nodes_before": before });
    output.result(&json, || {
        format!(
            "; {}, from {before}\n{}",
            counted(nodes, "node"),
            output::program(&experiment, &simple)
        )
    })
}
