//! Classic RoBIOS.

use super::robios::{self, FRONT, LEFT, RIGHT};
use crate::{
    Export, ExportError, Target,
    template::{Context, Template},
};

const TEMPLATE: Template = ("robios6", include_str!("robios6.jinja"));

/// A whole EyeBot program for RoBIOS up to 6.5.
#[derive(Clone, Copy, Debug)]
pub struct Robios6;

impl Target for Robios6 {
    fn name(&self) -> &'static str {
        "robios6"
    }

    fn about(&self) -> &'static str {
        "a whole EyeBot program for RoBIOS up to 6.5"
    }

    fn drives_hardware(&self) -> bool {
        true
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        robios::source(export, &Context::of(export), TEMPLATE, &[FRONT, LEFT, RIGHT])
    }
}
