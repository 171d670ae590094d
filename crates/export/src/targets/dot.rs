//! The tree as a Graphviz graph.

use minijinja::context;
use thigmo_controller::{Language, Meaning};
use thigmo_sexpr::Subtree;

use crate::{
    Export, ExportError, Target,
    error::at_most,
    template::{Context, Template},
    words::comment,
};

const TEMPLATE: Template = ("dot", include_str!("dot.jinja"));

/// The tree, for Graphviz.
#[derive(Clone, Copy, Debug)]
pub struct Dot;

impl Target for Dot {
    fn name(&self) -> &'static str {
        "dot"
    }

    fn about(&self) -> &'static str {
        "the tree, for Graphviz"
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        at_most(export.tree.size(), 5000, "nodes", "nobody could read the drawing")?;
        let mut lines = Vec::new();
        draw(export.language, export.tree.root(), &mut lines);
        Ok(Context::of(export).render(&[TEMPLATE], context! { lines }))
    }
}

/// Adds a line for each node and each edge.
fn draw(language: &Language, node: Subtree<'_>, lines: &mut Vec<String>) {
    let text = |node| {
        let label: String = language.set().label(node).chars().take(60).collect();
        comment(&label).replace('&', "&amp;").replace('"', "&quot;")
    };
    // A sensor or a number that is compared is written in the test itself.
    let is_inline = |operand: Subtree<'_>| operand.size() == 1 && !language.may_act(operand);
    let test = |keyword, operator| {
        let [a, b] = node.arguments();
        let [a, b] = [(a, "a"), (b, "b")]
            .map(|(operand, name)| if is_inline(operand) { text(operand) } else { name.into() });
        format!("{keyword} {a} {operator} {b}")
    };
    let (label, kind, edges): (_, _, &[&str]) = match language.meaning(node.op()) {
        Meaning::IfLess => (test("if", "<"), TEST, &["a", "b", "then", "else"]),
        Meaning::IfAtMost => (test("if", "<="), TEST, &["a", "b", "then", "else"]),
        Meaning::While => (test("while", "<"), TEST, &["a", "b", "do"]),
        Meaning::Sequence => ("in order".into(), "", &["1", "2", "3"]),
        Meaning::Act(_) => (text(node), ACTION, &[]),
        _ => (text(node), "", &[]),
    };
    lines.push(format!("n{} [label=\"{label}\"{kind}]", node.index()));
    for (child, &edge) in node.children().zip(edges) {
        if !(matches!(edge, "a" | "b") && is_inline(child)) {
            lines.push(format!("n{} -> n{} [label=\" {edge}\"]", node.index(), child.index()));
            draw(language, child, lines);
        }
    }
}

const TEST: &str = ", fillcolor=\"#fff2cc\"";
const ACTION: &str = ", shape=ellipse, fillcolor=\"#d5e8f7\"";
