//! Tree to text.

use std::ops::Range;

use crate::{PrimitiveSet, Subtree, Tree};

impl PrimitiveSet {
    /// The program on one line.
    pub fn compact(&self, tree: &Tree) -> String {
        self.indented(tree, usize::MAX)
    }

    /// The program with every call that is wider than `width` broken over indented lines.
    pub fn indented(&self, tree: &Tree, width: usize) -> String {
        self.layout(tree, width).0
    }

    /// [`Self::indented`], with the bytes that each node's label takes up in it.
    pub fn layout(&self, tree: &Tree, width: usize) -> (String, Vec<Range<usize>>) {
        let labels: Vec<_> = (0..tree.size()).map(|index| self.label(tree.at(index))).collect();
        let mut flat_widths = vec![0; tree.size()];
        for node in (0..tree.size()).rev().map(|index| tree.at(index)) {
            let arguments: usize = node.children().map(|c| 1 + flat_widths[c.index()]).sum();
            let brackets = 2 * usize::from(self[node.op()].is_bracketed());
            flat_widths[node.index()] = labels[node.index()].chars().count() + arguments + brackets;
        }
        let (text, spans) = Default::default();
        let mut printer = Printer { set: self, labels, flat_widths, width, text, spans };
        printer.print(tree.root(), 0);
        (printer.text, printer.spans)
    }

    /// The name of the node's primitive, or its value if it is a number.
    pub fn label(&self, node: Subtree<'_>) -> String {
        let primitive = &self[node.op()];
        if primitive.is_number() { node.value().to_string() } else { primitive.name().into() }
    }
}

struct Printer<'a> {
    set: &'a PrimitiveSet,
    labels: Vec<String>,
    flat_widths: Vec<usize>,
    width: usize,
    text: String,
    spans: Vec<Range<usize>>,
}

impl Printer<'_> {
    fn print(&mut self, node: Subtree<'_>, indent: usize) {
        let bracketed = self.set[node.op()].is_bracketed();
        if bracketed {
            self.text.push('(');
        }
        let start = self.text.len();
        self.text.push_str(&self.labels[node.index()]);
        self.spans.push(start..self.text.len());
        let fits = indent + self.flat_widths[node.index()] <= self.width;
        let mut broken = false;
        for (place, child) in node.children().enumerate() {
            // Up to two leading leaves stay beside the name, so that a test reads as one line.
            broken |= !fits && (place >= 2 || child.size() > 1);
            if broken {
                self.text.push('\n');
                self.text.extend(std::iter::repeat_n(' ', indent + 2));
            } else {
                self.text.push(' ');
            }
            self.print(child, indent + 2);
        }
        if bracketed {
            self.text.push(')');
        }
    }
}
