//! The tree as a Graphviz graph.

use minijinja::context;
use thigmo_controller::{Language, Meaning, smooth};
use thigmo_sexpr::Subtree;

use crate::{
    Export, ExportError, SmoothExport, Target,
    error::at_most,
    smooth::{SmoothContext, plain},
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

    fn smooth_source(&self, export: &SmoothExport<'_>) -> Result<String, ExportError> {
        at_most(export.tree.size(), 5000, "nodes", "nobody could read the drawing")?;
        let mut lines = Vec::new();
        draw_smooth(export.language, export.tree.root(), &mut lines);
        Ok(SmoothContext::of(export).source(&[TEMPLATE], plain, context! { lines }))
    }
}

/// Adds a line for each node and each edge.
fn draw(language: &Language, node: Subtree<'_>, lines: &mut Vec<String>) {
    let text = |node| quoted(&language.set().label(node));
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

fn draw_smooth(language: &smooth::Language, node: Subtree<'_>, lines: &mut Vec<String>) {
    if language.meaning(node.op()) == smooth::Meaning::Drive {
        let [speed, turn] = node.arguments().map(|number| plain(number.value()));
        return lines
            .push(format!("n{} [label=\"speed {speed}, turn {turn}\"{ACTION}]", node.index()));
    }
    let [x, lo, hi, below, above] = node.arguments();
    let x = quoted(&in_words(language, x));
    lines.push(format!("n{} [label=\"blend by {x}\"{TEST}]", node.index()));
    for (side, word, end) in [(below, "up to", lo), (above, "from", hi)] {
        let end = plain(end.value());
        lines.push(format!("n{} -> n{} [label=\" {word} {end}\"]", node.index(), side.index()));
        draw_smooth(language, side, lines);
    }
}

/// A reading, as in `Ahead Left 120`.
fn in_words(language: &smooth::Language, node: Subtree<'_>) -> String {
    let head = language.set().label(node).to_string();
    node.children().fold(head, |words, child| words + " " + &in_words(language, child))
}

/// The start of `text`, fit for a label.
fn quoted(text: &str) -> String {
    comment(&String::from_iter(text.chars().take(60))).replace('&', "&amp;").replace('"', "&quot;")
}

const TEST: &str = ", fillcolor=\"#fff2cc\"";
const ACTION: &str = ", shape=ellipse, fillcolor=\"#d5e8f7\"";
