//! What is exported, and what it can be exported as.

use thigmo_controller::{Language, smooth};
use thigmo_sexpr::Tree;
use thigmo_world::Robot;

use crate::{ExportError, checksum};

/// A program, and what its source code is to say about it.
///
/// In the untyped languages an action may stand where a value is wanted. An export turns that into
/// plain statements, and keeps in a variable any reading that the action would change:
///
/// ```
/// use thigmo_controller::Language;
/// use thigmo_export::{Export, targets::C};
///
/// let language = Language::room();
/// let tree = language.set().parse("(IFLTE S3 (TL) (TR) EDG)")?;
/// let export = Export { language: &language, robot: None, tree: &tree, max_actions: 400, notes: &[] };
/// assert!(export.to(&C)?.contains("
///     held1 = sense_s3();
///     do_tl();
///     if (held1 <= sense_ahead()) {
///         do_tr();
///     }
/// "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    /// The robot's language.
    pub language: &'a Language,
    /// The robot of that language; `None` for the point robot.
    pub robot: Option<&'a Robot>,
    /// The program.
    pub tree: &'a Tree,
    /// The exported controller stops after this many actions and waits.
    pub max_actions: u32,
    /// Lines for the header, such as where the program is from. They may hold any text.
    pub notes: &'a [String],
}

/// A program that sets the wheels at every tick, and what its source code is to say about it.
///
/// ```
/// use thigmo_controller::smooth::Language;
/// use thigmo_export::{SmoothExport, targets::Python};
///
/// let robot = &thigmo_world::Robot::builtin("car").unwrap();
/// let language = &Language::of(robot)?;
/// let tree = &language.set().parse("(Blend Left 100 200 (Drive 90 -40) (Drive 90 40))")?;
/// let source = SmoothExport { language, robot, tree, max_ticks: 6000, notes: &[] }.to(&Python)?;
/// assert!(source.contains("return blend(mm_left, 100, 200,") && source.contains("def tick(self)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SmoothExport<'a> {
    /// The robot's language.
    pub language: &'a smooth::Language,
    /// The robot of that language.
    pub robot: &'a Robot,
    /// The program.
    pub tree: &'a Tree,
    /// The exported controller stops after this many ticks.
    pub max_ticks: u32,
    /// Lines for the header. They may hold any text.
    pub notes: &'a [String],
}

/// Something that a program can be exported as.
///
/// ```
/// use thigmo_controller::Language;
/// use thigmo_export::{Export, ExportError, Target, is_unedited};
///
/// struct Lisp;
///
/// impl Target for Lisp {
///     fn name(&self) -> &'static str { "lisp" }
///     fn comment_mark(&self) -> &'static str { ";;" }
///     fn source(&self, export: &Export<'_>) -> Result<String, ExportError> {
///         Ok(format!("(loop {})", export.language.set().compact(export.tree)))
///     }
/// }
///
/// let language = Language::room();
/// let tree = language.set().parse("(MF)")?;
/// let export = Export { language: &language, robot: None, tree: &tree, max_actions: 400, notes: &[] };
/// let file = export.to(&Lisp)?;
/// assert!(file.starts_with("(loop (MF))\n\n;; Checksum") && is_unedited(&file));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Target: Sync {
    /// What users call it.
    fn name(&self) -> &'static str;

    /// What users get, in a few words.
    fn about(&self) -> &'static str {
        ""
    }

    /// Whether it is a whole program, which reads the robot's real sensors and not idealised ones.
    fn drives_hardware(&self) -> bool {
        false
    }

    /// What starts a comment that runs to the end of its line.
    fn comment_mark(&self) -> &'static str {
        "//"
    }

    /// The file, up to its checksum.
    fn source(&self, export: &Export<'_>) -> Result<String, ExportError>;

    /// The same for a smooth program.
    fn smooth_source(&self, _export: &SmoothExport<'_>) -> Result<String, ExportError> {
        Err(ExportError::OnlySteps)
    }
}

impl SmoothExport<'_> {
    /// The whole file.
    pub fn to(&self, target: &dyn Target) -> Result<String, ExportError> {
        Ok(checksum::append(target.smooth_source(self)?.trim(), target.comment_mark()))
    }
}

impl Export<'_> {
    /// The whole file.
    pub fn to(&self, target: &dyn Target) -> Result<String, ExportError> {
        Ok(checksum::append(target.source(self)?.trim(), target.comment_mark()))
    }

    /// The robot, for a target that drives real hardware.
    pub fn hardware(&self) -> Result<&Robot, ExportError> {
        self.robot.ok_or(ExportError::NoHardware)
    }
}
