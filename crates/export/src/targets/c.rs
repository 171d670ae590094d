//! C, which is also the core of the Arduino and RoBIOS targets.

use minijinja::context;

use crate::{
    Export, ExportError, SmoothExport, Target,
    print::Syntax,
    smooth::{SmoothContext, plain},
    template::{Context, Template},
};

pub(super) const TEMPLATE: Template = ("c", include_str!("c.jinja"));
pub(super) const SMOOTH_TEMPLATE: Template = ("c", include_str!("c_smooth.jinja"));

/// To stop in mid-pass, actions do nothing once the controller has stopped, and loops test `running`.
pub(super) const SYNTAX: Syntax = Syntax {
    depth: 0,
    receiver: "",
    after_action: "",
    terminator: ";",
    declare: None,
    condition: ["(", ") {"],
    loop_guard: "running && ",
    endless_loop: "while (running) {",
    else_if: "} else if",
    otherwise: "} else {",
    close: Some("}"),
    float_suffix: Some("f"),
};

pub(super) fn literal(value: f32) -> String {
    plain(value) + if value.fract() == 0.0 { "" } else { "f" }
}

/// C99 over a few functions that the user supplies.
#[derive(Clone, Copy, Debug)]
pub struct C;

impl Target for C {
    fn name(&self) -> &'static str {
        "c"
    }

    fn about(&self) -> &'static str {
        "C99, over a few functions that you write"
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        Ok(Context::of(export).source(&[TEMPLATE], &SYNTAX, context! {}))
    }

    fn smooth_source(&self, export: &SmoothExport<'_>) -> Result<String, ExportError> {
        Ok(SmoothContext::of(export).source(&[SMOOTH_TEMPLATE], literal, context! {}))
    }
}
