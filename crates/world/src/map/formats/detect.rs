//! Telling the formats apart by their content.

use super::text::{decode, filled_lines};
use super::{MapError, MapErrorKind, maz, micromouse_cells, micromouse_text, moving_ai, room, wld};

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// EyeSim's maze of `|` and `_`.
    EyesimMaze,
    /// EyeSim's list of walls.
    EyesimWorld,
    /// A micromouse maze of posts, `---` and `|`.
    MicromouseText,
    /// A micromouse maze with a line of six numbers for each cell.
    MicromouseNum,
    /// A micromouse maze of 256 bytes.
    MicromouseBinary,
    /// A ROS `map_server` map: YAML that names an image.
    Ros,
    /// A Moving AI benchmark map.
    MovingAi,
    /// A room of solid and free tiles.
    Room,
}

impl Format {
    /// The format that `bytes` are in, though they may be faulty further on.
    pub fn of(bytes: &[u8]) -> Result<Self, MapError> {
        format(bytes, &decode(bytes))
    }

    /// One word for it, such as `eyesim-maz`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// A phrase for it, such as "an EyeSim maze".
    pub fn describe(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::EyesimMaze => ("eyesim-maz", "an EyeSim maze"),
            Self::EyesimWorld => ("eyesim-wld", "an EyeSim world"),
            Self::MicromouseText => ("micromouse-text", "a micromouse maze in text"),
            Self::MicromouseNum => ("micromouse-num", "a micromouse maze in numbers"),
            Self::MicromouseBinary => ("micromouse-binary", "a binary micromouse maze"),
            Self::Ros => ("ros", "a ROS map"),
            Self::MovingAi => ("moving-ai", "a Moving AI map"),
            Self::Room => ("room", "a room"),
        }
    }

    pub(in crate::map) fn is_micromouse(self) -> bool {
        matches!(self, Self::MicromouseText | Self::MicromouseNum | Self::MicromouseBinary)
    }
}

/// How many lines that aren't blank are looked at.
const HEAD: usize = 1000;

pub(super) const ROS_KEYS: [&str; 7] =
    ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode"];

/// The format that claims the most lines, so that a title or a damaged line doesn't decide.
pub(super) fn format(bytes: &[u8], text: &str) -> Result<Format, MapError> {
    if is_image(bytes) {
        return Err(MapErrorKind::BareImage.into());
    }
    if text.bytes().take(4096).any(|byte| byte < b' ' && !byte.is_ascii_whitespace()) {
        return match bytes.len() {
            256 => Ok(Format::MicromouseBinary),
            bytes => Err(MapErrorKind::NoText { bytes }.into()),
        };
    }
    let lines = filled_lines(text).map(|(_, line)| line.trim_start());
    let lines: Vec<_> = lines.filter(|line| !line.starts_with(';')).take(HEAD).collect();
    if lines.is_empty() {
        return Err(MapErrorKind::Empty.into());
    }
    let claims = [
        (Format::Ros, ros_claim(&lines)),
        (Format::MovingAi, moving_ai::claim(&lines)),
        (Format::MicromouseText, micromouse_text::claim(&lines)),
        (Format::MicromouseNum, micromouse_cells::claim(&lines)),
        (Format::EyesimMaze, maz::claim(&lines)),
        (Format::EyesimWorld, wld::claim(&lines)),
        (Format::Room, room::claim(&lines)),
    ];
    match claims.into_iter().min_by_key(|&(_, count)| std::cmp::Reverse(count)) {
        Some((format, 1..)) => Ok(format),
        _ => Err(MapErrorKind::UnknownFormat.into()),
    }
}

fn is_image(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => true,
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => true,
        [b'P', b'1'..=b'6', b' ' | b'\r' | b'\n', rest @ ..] => {
            matches!(rest.trim_ascii_start(), [b'#' | b'0'..=b'9', ..])
        }
        _ => false,
    }
}

/// The key that a line of YAML starts with.
pub(super) fn yaml_key(line: &str) -> Option<&str> {
    line.split_once(':').map(|(key, _)| key.trim_matches(['{', '"', '\'', ' ']))
}

/// It is here so that a build without the `ros` feature can name the format too.
fn ros_claim(lines: &[&str]) -> usize {
    let keys = || lines.iter().filter_map(|line| yaml_key(line));
    let is_ros = keys().any(|key| ROS_KEYS[..2].contains(&key));
    keys().filter(|key| is_ros && ROS_KEYS.contains(key)).count()
}
