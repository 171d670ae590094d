//! Takes out what can have no effect, and leaves every command the same to the last bit.

use thigmo_sexpr::{Subtree, Tree};

use super::{Command, Language, Meaning};

/// A program that gives the same commands as `tree`, and is no larger.
///
/// ```
/// use thigmo_controller::smooth::{Language, simplify};
///
/// let language = Language::of(&thigmo_world::Robot::builtin("eyebot").unwrap())?;
/// let inner = "(Blend Left 250 300 (Drive 120 -30) (Drive 0 0))";
/// let tree = language.set().parse(&format!("(Blend Left 100 200 {inner} (Drive 50 30))"))?;
/// assert_eq!(
///     language.set().compact(&simplify(&language, &tree)),
///     "(Blend Left 100 200 (Drive 100 -30) (Drive 50 30))"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn simplify(language: &Language, tree: &Tree) -> Tree {
    Simplifier { language, known: Vec::new() }.command(tree.root())
}

struct Simplifier<'a> {
    language: &'a Language,
    /// Readings, with the least and the most that they can be where the node at hand has a share.
    known: Vec<(Tree, [f32; 2])>,
}

impl Simplifier<'_> {
    fn command(&mut self, node: Subtree<'_>) -> Tree {
        let number = self.language.op(Meaning::Number);
        if self.language.meaning(node.op()) == Meaning::Drive {
            let [speed, turn] = node.arguments();
            let Command { speed, turn } = Command::new(speed.value(), turn.value());
            return call(node, &[speed, turn].map(|value| Tree::leaf(number, value)));
        }
        let [x, lo, hi, below, above] = node.arguments();
        let lo = Language::limited(lo.value());
        let hi = Language::limited(hi.value()).max(lo);
        let x = self.reading(x);
        let [least, most] = self.bounds(&x);
        if most <= lo {
            return self.command(below);
        }
        if least > lo && least >= hi {
            return self.command(above);
        }
        let [below, above] =
            [(below, [least, most.min(hi)]), (above, [least.max(lo.next_up()), most])].map(
                |(side, bounds)| {
                    self.known.push((x.clone(), bounds));
                    let side = self.command(side);
                    self.known.pop();
                    side
                },
            );
        if below == above {
            return below;
        }
        call(node, &[x, Tree::leaf(number, lo), Tree::leaf(number, hi), below, above])
    }

    fn reading(&self, node: Subtree<'_>) -> Tree {
        let mut arguments = Vec::from_iter(node.children().map(Subtree::to_tree));
        let Some(x) = node.children().next() else { return node.to_tree() };
        arguments[0] = self.reading(x);
        match arguments.get(1).is_some_and(|ms| ms.root().value() == 0.0) {
            true => arguments.swap_remove(0),
            false => call(node, &arguments),
        }
    }

    fn bounds(&self, x: &Tree) -> [f32; 2] {
        match (
            self.known.iter().rfind(|(known, _)| known == x),
            self.language.meaning(x.root().op()),
        ) {
            (Some(&(_, bounds)), _) => bounds,
            (None, Meaning::Sense(sensor)) => [0.0, self.language.ranges[usize::from(sensor)]],
            _ => [f32::MIN, f32::MAX],
        }
    }
}

fn call(like: Subtree<'_>, arguments: &[Tree]) -> Tree {
    Tree::call(like.op(), arguments.iter().map(Tree::root)).expect("it is no larger than before")
}
