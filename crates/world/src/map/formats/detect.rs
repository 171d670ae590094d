//! Telling the formats apart by their content.

use super::{MapError, filled_lines, micromouse, wld};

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

    pub(crate) fn is_micromouse(self) -> bool {
        matches!(self, Self::MicromouseText | Self::MicromouseNum | Self::MicromouseBinary)
    }
}

/// The text with plain spaces, and line ends that [`str::lines`] knows.
pub(super) fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n");
    text.replace('\r', "\n").replace('\u{a0}', " ")
}

/// How many lines that aren't blank are looked at.
const HEAD: usize = 1000;

pub(super) fn format(bytes: &[u8], text: &str) -> Result<Format, MapError> {
    if [&b"\x89PNG"[..], b"P5\n", b"P2\n", b"P6\n", b"P5 "].iter().any(|m| bytes.starts_with(m)) {
        return Err(MapError::new("this is an image: give the ROS map's YAML file that names it"));
    }
    if text.bytes().take(4096).any(|byte| byte < b' ' && !byte.is_ascii_whitespace()) {
        let cause = format!(
            "this is no text, and has {} bytes where a binary micromouse maze has 256",
            bytes.len()
        );
        return (bytes.len() == 256)
            .then_some(Format::MicromouseBinary)
            .ok_or(MapError::new(cause));
    }
    let lines = filled_lines(text).map(|(_, line)| line.trim_start());
    let lines: Vec<_> = lines.filter(|line| !line.starts_with(';')).take(HEAD).collect();
    let Some(&first) = lines.first() else { return Err(MapError::new("the file is empty")) };
    let any = |test: &dyn Fn(&str) -> bool| lines.iter().any(|line| test(line));
    let is_ros_key = |line: &str| {
        let key = line.split_once(':').map(|(key, _)| key.trim_matches(['{', '"', '\'', ' ']));
        matches!(key, Some("image" | "resolution"))
    };
    let is_maze_row = |line: &str| {
        let is_drawn = |mark: char| "|_ .suldrf".contains(mark.to_ascii_lowercase());
        line.starts_with(['|', '_']) || line.contains(['|', '_']) && line.chars().all(is_drawn)
    };
    let is_room_row = |line: &str| {
        let row = line.split(';').next().unwrap_or_default().trim_end();
        row.chars().all(|tile| "#.oOsS".contains(tile)) && row.contains(|tile| tile != '#')
    };
    Ok(if any(&is_ros_key) {
        Format::Ros
    } else if lines.iter().take(5).any(|line| line.eq_ignore_ascii_case("map"))
        || first.to_ascii_lowercase().starts_with("type ")
    {
        Format::MovingAi
    } else if any(&micromouse::is_top_line) {
        Format::MicromouseText
    } else if micromouse::cell_line(first).is_some() {
        Format::MicromouseNum
    } else if any(&is_maze_row) && !any(&wld::is_wall) {
        Format::EyesimMaze
    } else if any(&wld::is_statement) {
        Format::EyesimWorld
    } else if any(&is_room_row) {
        Format::Room
    } else {
        return Err(MapError::new(
            "this is no known kind of map: EyeSim .maz or .wld, a micromouse maze, \
             a ROS map's YAML, a Moving AI .map, or a room",
        ));
    })
}
