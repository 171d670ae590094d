//! The library's errors and warnings, with the flags and commands that would mend them.

mod maps;

pub use maps::{goal_flag, other_goal};

use std::path::Path;

use thigmo_experiment::{Error, FolderFault, Origin, RequestFault, Warning};

/// What `--only-maps` sets.
pub const ONLY_MAPS: &str = "training.batch.own=0";

/// A call that is wrong whatever the files hold, which exits with code 2.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl std::fmt::Display for WrongCall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

pub fn is_wrong_call(error: &anyhow::Error) -> bool {
    error.is::<WrongCall>() || error.downcast_ref().is_some_and(Error::is_in_request)
}

/// `path` as one word of a suggested command, which a shell would take for nothing else.
pub fn quoted(path: impl AsRef<Path>) -> String {
    let text = path.as_ref().to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into() };
    shlex::Quoter::new().allow_nul(true).quote(&text).expect("every character is allowed").into()
}

/// What to tell the user of `error` and its causes.
pub fn explain(error: &anyhow::Error) -> String {
    let explained =
        error.chain().map(|it| it.downcast_ref().map_or_else(|| it.to_string(), advise));
    Vec::from_iter(explained).join(": ")
}

fn advise(error: &Error) -> String {
    match error {
        Error::Setting { origin: Origin::Set(change), fault, .. } if change == ONLY_MAPS => {
            format!("--only-maps, or --set {change}: {fault}")
        }
        Error::Setting { origin: Origin::Set(_), .. } => format!("--set {error}"),
        Error::Setting { origin: Origin::Vary(_), .. } => format!("--vary {error}"),
        Error::Request(RequestFault::NoMapToChange) => {
            "--start, --goal, --cell-size and --wall-thickness apply to map files, so give --map; \
             generated mazes follow --set robot.cell_size=MM"
                .into()
        }
        Error::Request(RequestFault::GoalWithoutUse) => format!("--goal: {error}; add --task goal"),
        Error::Request(RequestFault::ProgramWithoutRobot(_)) => {
            format!("{error} with --experiment")
        }
        Error::Request(RequestFault::OtherDrive(_)) => {
            format!("--drive: {error}; name no experiment, and --drive chooses the preset")
        }
        Error::Request(RequestFault::SeedInStudy) => {
            "a study's seeds come from --seeds and --first-seed".into()
        }
        Error::Request(fault @ RequestFault::VariantNames(_)) => format!("--names: {fault}"),
        Error::Request(fault @ RequestFault::NoMapsToDraw) => format!("--paired: {fault}"),
        Error::Request(RequestFault::VariedMapsReplaced(varied)) => {
            format!("--vary {varied}: --map would take the place of every value")
        }
        Error::File { cause, .. } => match cause.downcast_ref().and_then(maps::hint) {
            Some(hint) => format!("{error}; {hint}"),
            None => error.to_string(),
        },
        Error::Folder { path, fault } => format!("{error}{}", remedy(path, fault)),
        _ => error.to_string(),
    }
}

fn remedy(path: &Path, fault: &FolderFault) -> String {
    match fault {
        FolderFault::NoRun => format!("; `thigmo evolve {}` starts one from it", quoted(path)),
        FolderFault::NotEmpty { has_run: true } => {
            format!("; `thigmo resume {}` goes on with this one", quoted(path))
        }
        FolderFault::BadCheckpoint(_) => {
            ". Without this file, `thigmo resume` runs again from generation 0".into()
        }
        FolderFault::OtherStudy(_) => "; use another --out".into(),
        FolderFault::VariantEdited => {
            ". Move it away, and the study's first command will write it again".into()
        }
        _ => String::new(),
    }
}

/// The lines that tell the user of `warning`.
pub fn warn(warning: &Warning) -> String {
    match warning {
        Warning::ChangedRobot { .. } => {
            format!("note: {warning}\nTo keep the robot as it is, add --set 'conditions={{}}'.")
        }
        _ => format!("warning: {warning}"),
    }
}

/// "1 run", "12 runs".
pub fn counted<N: std::fmt::Display>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count.to_string() == "1" { "" } else { "s" })
}
