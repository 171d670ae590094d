//! Filling in a target's template.

use minijinja::{Environment, UndefinedBehavior, Value, context};

use crate::{
    Export,
    description::Description,
    header::Header,
    print::{self, Syntax},
    statements::Pass,
    words::Words,
};

/// A template's name, by which another extends it, and its text.
pub(crate) type Template = (&'static str, &'static str);

/// What every template is told about a program.
pub(crate) struct Context<'a> {
    export: &'a Export<'a>,
    header: Vec<String>,
    pub pass: Pass,
    pub words: Words,
}

impl<'a> Context<'a> {
    pub fn of(export: &'a Export<'a>) -> Self {
        let description = Description::of(export.language, export.robot);
        let pass = Pass::of(export.language, export.tree);
        let words = Words::new(export.language, &description, &pass);
        let (notes, set, tree) = (export.notes, export.language.set(), export.tree);
        let header = Header { notes, description: &description, set, tree };
        Self { export, header: header.lines(&words.sensors, &words.actions), pass, words }
    }

    /// The first of `templates`, which may extend the others, with the program in `syntax`.
    /// `particular` holds what only this target's template needs.
    pub fn source(&self, templates: &[Template], syntax: &Syntax, particular: Value) -> String {
        let body = print::body(&self.pass, &self.words, syntax);
        self.render(templates, context! { body, ..particular })
    }

    /// The same, for a target that has no statements.
    pub fn render(&self, templates: &[Template], particular: Value) -> String {
        let Export { language, tree, max_actions, .. } = *self.export;
        let may_idle = !language.always_steps(tree.root());
        let shared = context! {
            smooth => false,
            header => self.header,
            held => self.pass.held,
            marks => self.pass.marks,
            may_idle,
            waits => may_idle && language.waits_when_idle(),
            max_actions,
            ..Value::from_serialize(&self.words)
        };
        render(templates, context! { ..particular, ..shared })
    }
}

/// The first of `templates`, which may extend the others.
pub(crate) fn render(templates: &[Template], context: Value) -> String {
    try_to_render(templates, context).expect("the tests render every template")
}

fn try_to_render(templates: &[Template], context: Value) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.iter().try_for_each(|(name, text)| environment.add_template(name, text))?;
    environment.get_template(templates[0].0)?.render(context)
}
