//! A smaller program that makes the same moves.
//!
//! Every rewrite rests on the rule for readings in [`Language`] alone, never on a map or a test run.

mod facts;
mod writer;

use thigmo_sexpr::{Op, Tree};

use crate::{Language, Meaning, Term};
use facts::{Facts, Question};
use writer::Writer;

/// A program that makes the same moves as `tree` on every map, and is no larger. A typed program
/// stays typed.
///
/// ```
/// use thigmo_controller::{Language, simplify};
///
/// let language = Language::room();
/// let tree = language.set().parse("(IFLTE S3 20 (IFLTE S3 30 (TL) (MB)) (PROGN2 SS (MF)))")?;
/// let simple = simplify(&language, &tree);
/// assert_eq!(language.set().compact(&simple), "(IFLTE S3 20 (TL) (MF))");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn simplify(language: &Language, tree: &Tree) -> Tree {
    let writer = Writer::new(language);
    let mut best = tree.clone();
    loop {
        let mut pass = Vec::new();
        Rewriter { language }.term(
            Term::of(language, best.root()),
            false,
            &mut Facts::new(language),
            &mut pass,
        );
        let Ok(mut next) = writer.tree(&pass) else { return best };
        if let Some(shorter) =
            shorter_pass(language, &writer, &pass).filter(|pass| pass.size() < next.size())
        {
            next = shorter;
        }
        if next.size() >= best.size() {
            return if next.size() == best.size() { next } else { best };
        }
        best = next;
    }
}

/// The program repeats anyway, so a loop and then a step is the same as one test. That moves the
/// ends of passes, which only the point robot can tell.
fn shorter_pass(language: &Language, writer: &Writer, pass: &[Term]) -> Option<Tree> {
    let [Term::While(_, operands, body), rest @ ..] = pass else { return None };
    let test =
        Term::If(language.op(Meaning::IfLess)?, operands.clone(), [body.clone(), rest.to_vec()]);
    let tree = writer.tree(&[test]).ok()?;
    let [_, _, yes, no] = tree.root().arguments();
    (language.always_steps(yes) && language.always_steps(no)).then_some(tree)
}

struct Rewriter<'a> {
    language: &'a Language,
}

impl Rewriter<'_> {
    /// Appends to `out` what does the work of `terms`, and leaves in `facts` what is known after it.
    /// If their value is `wanted`, the last thing appended has it.
    fn term(&self, terms: Vec<Term>, wanted: bool, facts: &mut Facts, out: &mut Vec<Term>) {
        let last = terms.len().saturating_sub(1);
        for (place, term) in terms.into_iter().enumerate() {
            let wanted = wanted && place == last;
            match term {
                Term::Leaf(..) if term.may_act(self.language) => {
                    facts.forget();
                    out.push(term);
                }
                Term::Leaf(..) => out.extend(wanted.then_some(term)),
                Term::If(op, operands, branches) => {
                    self.test(op, operands, branches, wanted, facts, out)
                }
                Term::While(op, operands, body) => {
                    self.repeat(op, operands, body, wanted, facts, out)
                }
            }
        }
    }

    fn rewritten(&self, terms: Vec<Term>, wanted: bool, facts: &mut Facts) -> Vec<Term> {
        // Most operands and branches are one leaf, which needs no new list.
        if let [leaf @ Term::Leaf(..)] = &terms[..]
            && (wanted || leaf.may_act(self.language))
        {
            if leaf.may_act(self.language) {
                facts.forget();
            }
            return terms;
        }
        let mut out = Vec::new();
        self.term(terms, wanted, facts, &mut out);
        out
    }

    fn test(
        &self,
        op: Op,
        operands: [Vec<Term>; 2],
        [yes, no]: [Vec<Term>; 2],
        wanted: bool,
        facts: &mut Facts,
        out: &mut Vec<Term>,
    ) {
        let mut operands = operands.map(|operand| self.rewritten(operand, true, facts));
        let steps_before = operands[0].len() - 1;
        out.extend(operands[0].drain(..steps_before));
        let question = self.question(op, &operands);
        if let Some(holds) = question.and_then(|question| facts.answer(question)) {
            self.effects(operands, out);
            return self.term(if holds { yes } else { no }, wanted, facts, out);
        }
        let given = [true, false].map(|holds| facts.given(question, holds));
        let mut yes = self.rewritten(yes, wanted, &mut given[0].clone());
        let mut no = self.rewritten(no, wanted, &mut given[1].clone());
        if yes.iter().chain(&no).any(|term| term.may_act(self.language)) {
            facts.forget();
        }
        let same = match () {
            () if yes == no || self.leads_to(&no, &given[0], &yes) => no,
            () if self.leads_to(&yes, &given[1], &no) => yes,
            () => {
                let shared =
                    yes[1.min(yes.len())..].iter().rev().zip(no[1.min(no.len())..].iter().rev());
                let shared = shared.take_while(|(a, b)| a == b).count();
                let tail = yes.split_off(yes.len() - shared);
                no.truncate(no.len() - shared);
                out.push(Term::If(op, operands, [yes, no]));
                return out.extend(tail);
            }
        };
        self.effects(operands, out);
        out.extend(same);
    }

    /// Whether `branch` is a test that under `facts` would go on to `target` anyway.
    fn leads_to(&self, branch: &[Term], facts: &Facts, target: &[Term]) -> bool {
        let [Term::If(op, operands, [yes, no])] = branch else { return false };
        let question = self.question(*op, operands).filter(|_| !self.any_acts(operands));
        question
            .and_then(|question| facts.answer(question))
            .is_some_and(|holds| *(if holds { yes } else { no }) == target)
    }

    fn repeat(
        &self,
        op: Op,
        operands: [Vec<Term>; 2],
        body: Vec<Term>,
        wanted: bool,
        facts: &mut Facts,
        out: &mut Vec<Term>,
    ) {
        // What is known on entry may not hold in later rounds.
        let mut inside = Facts::new(self.language);
        let operands = operands.map(|operand| self.rewritten(operand, true, &mut inside));
        let (question, quiet) = (self.question(op, &operands), !self.any_acts(&operands));
        if !quiet {
            facts.forget();
        }
        if !wanted && question.and_then(|question| facts.answer(question)) == Some(false) {
            return self.effects(operands, out);
        }
        let mut body = self.rewritten(body, false, &mut inside.given(question, true));
        if let [Term::While(_, inner_operands, inner)] = &body[..]
            && quiet
            && *inner_operands == operands
        {
            body = inner.clone();
        }
        if quiet && body.is_empty() && !wanted {
            return;
        }
        facts.forget();
        // Only a round without a step can end the loop while its test still holds.
        if self.language.always_steps(&body[..]) {
            *facts = facts.given(question, false);
        }
        out.push(Term::While(op, operands, body));
    }

    /// Appends the actions of operands whose values have turned out not to matter.
    fn effects(&self, operands: [Vec<Term>; 2], out: &mut Vec<Term>) {
        out.extend(operands.into_iter().flatten().filter(|term| term.may_act(self.language)));
    }

    /// What a test asks of the readings as they are once both its operands have run.
    fn question(&self, op: Op, [a, b]: &[Vec<Term>; 2]) -> Option<Question> {
        let (low, high) = (a.last()?.operand(self.language)?, b.last()?.operand(self.language)?);
        (!self.language.goes_stale(low, &b[..])).then_some(Question {
            low,
            high,
            strict: self.language.meaning(op) != Meaning::IfAtMost,
        })
    }

    fn any_acts(&self, operands: &[Vec<Term>; 2]) -> bool {
        operands.iter().flatten().any(|term| term.may_act(self.language))
    }
}
