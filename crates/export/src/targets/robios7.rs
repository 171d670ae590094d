//! RoBIOS-7.

use super::robios::{self, BACK, FRONT, LEFT, RIGHT};
use crate::{
    Export, ExportError, Target,
    template::{Context, Template},
};

const TEMPLATE: Template = ("robios7", include_str!("robios7.jinja"));

/// A whole EyeBot program for RoBIOS-7.
#[derive(Clone, Copy, Debug)]
pub struct Robios7;

impl Target for Robios7 {
    fn name(&self) -> &'static str {
        "robios7"
    }

    fn about(&self) -> &'static str {
        "a whole EyeBot program for RoBIOS-7 or EyeSim"
    }

    fn drives_hardware(&self) -> bool {
        true
    }

    fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
        let context = Context::of(export);
        for (action, word) in export.hardware()?.actions.iter().zip(&context.words.actions) {
            let amount = action.distance + action.angle;
            if word.used && amount.fract() != 0.0 {
                return Err(ExportError::FractionalMove { action: word.label.clone(), amount });
            }
        }
        robios::source(export, &context, TEMPLATE, &[FRONT, LEFT, RIGHT, BACK])
    }
}
