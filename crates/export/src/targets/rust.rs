//! Rust.

use minijinja::context;

use crate::{
    Export, ExportError, SmoothExport, Target,
    error::at_most,
    print::Syntax,
    smooth::SmoothContext,
    template::{Context, Template},
    words::number,
};

const TEMPLATE: Template = ("rust", include_str!("rust.jinja"));
const SMOOTH_TEMPLATE: Template = ("rust", include_str!("rust_smooth.jinja"));

/// A stop in mid-pass is an `Err`, which `?` passes on.
const SYNTAX: Syntax = Syntax {
    depth: 1,
    receiver: "self.",
    after_action: "?",
    terminator: ";",
    declare: Some("let "),
    condition: ["", " {"],
    loop_guard: "",
    endless_loop: "loop {",
    else_if: "} else if",
    otherwise: "} else {",
    close: Some("}"),
    float_suffix: Some(""),
};

/// A Rust module that needs only `core`.
#[derive(Clone, Copy, Debug)]
pub struct Rust;

impl Target for Rust {
    fn name(&self) -> &'static str {
        "rust"
    }

    fn about(&self) -> &'static str {
        "a Rust module, over a trait that you implement"
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        let context = Context::of(export);
        at_most(context.pass.size, 5000, "statements", "rustc is slow on so long a function")?;
        Ok(context.source(&[TEMPLATE], &SYNTAX, context! {}))
    }

    fn smooth_source(&self, export: &SmoothExport<'_>) -> Result<String, ExportError> {
        at_most(export.tree.size(), 5000, "nodes", "rustc is slow on so long a function")?;
        Ok(SmoothContext::of(export).source(
            &[SMOOTH_TEMPLATE],
            |value| number(value, true),
            context! {},
        ))
    }
}
