//! Python and MicroPython.

use minijinja::{Value, context};

use crate::{
    Export, ExportError, SmoothExport, Target,
    error::at_most,
    print::Syntax,
    smooth::{SmoothContext, plain},
    template::{Context, Template},
};

const TEMPLATE: Template = ("python", include_str!("python.jinja"));
const SMOOTH_TEMPLATE: Template = ("python", include_str!("python_smooth.jinja"));

/// A stop in mid-pass is an exception.
const SYNTAX: Syntax = Syntax {
    depth: 1,
    receiver: "self.",
    after_action: "",
    terminator: "",
    declare: None,
    condition: ["", ":"],
    loop_guard: "",
    endless_loop: "while True:",
    else_if: "elif",
    otherwise: "else:",
    close: None,
    float_suffix: None,
};

/// A Python or MicroPython module.
#[derive(Clone, Copy, Debug)]
pub struct Python;

impl Target for Python {
    fn name(&self) -> &'static str {
        "python"
    }

    fn about(&self) -> &'static str {
        "a Python or MicroPython module, over a class that you write"
    }

    fn comment_mark(&self) -> &'static str {
        "#"
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        source(&Context::of(export), &[], context! {})
    }

    fn smooth_source(&self, export: &SmoothExport<'_>) -> Result<String, ExportError> {
        smooth_source(export, &SmoothContext::of(export), &[], context! {})
    }
}

/// The module, or the whole program that the first of `templates` makes of it.
pub(super) fn source(
    context: &Context<'_>,
    templates: &[Template],
    particular: Value,
) -> Result<String, ExportError> {
    let pass = &context.pass;
    at_most(pass.size, 800, "statements", "a jump in MicroPython spans only 16 KB")?;
    at_most(pass.depth, 90, "levels of nesting", "Python limits indentation")?;
    at_most(pass.loop_depth, 20, "loops inside one another", "Python allows no more")?;
    Ok(context.source(&[templates, &[TEMPLATE]].concat(), &SYNTAX, particular))
}

/// The same for a smooth program.
pub(super) fn smooth_source(
    export: &SmoothExport<'_>,
    context: &SmoothContext<'_>,
    templates: &[Template],
    particular: Value,
) -> Result<String, ExportError> {
    at_most(export.tree.size(), 1000, "nodes", "MicroPython has little memory")?;
    at_most(export.tree.depth(), 90, "levels of nesting", "Python limits brackets")?;
    Ok(context.source(&[templates, &[SMOOTH_TEMPLATE]].concat(), plain, particular))
}
