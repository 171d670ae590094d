//! ROS `map_server` maps: YAML that places an image and says which greys are free.

mod yaml;

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{Drawing, Format, Images, MapError, MapErrorKind, Plan, Warning};
use crate::Position;
use crate::map::bitmap::{Bitmap, Square};
use crate::map::frame::Frame;
use yaml::{Value, Yaml};

const MAX_PIXELS: u64 = 32_000_000;
/// The grey in which ROS saves what it hasn't seen.
const UNKNOWN: u8 = 205;
/// How far JPEG may move that grey: halfway to the 254 of free floor.
const JPEG_NOISE: u8 = 24;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// What the greys mean.
struct Greys {
    mode: Mode,
    negate: bool,
    free: f64,
    occupied: f64,
}

pub(super) fn read(text: &str, images: Images<'_>) -> Result<Drawing, MapError> {
    let yaml = Yaml::parse(text)?;
    let name = |value: &Value| Some(value.to_string()).filter(|name| !name.is_empty());
    let path = yaml.get("image", None, "the name of a file", name)?;
    let resolution = yaml.number("resolution", None, [0.0001, 100.0])?;
    let [x, y, yaw] = yaml.get("origin", None, "`[x, y, yaw]` in metres and radians", |value| {
        let Value::List(items) = value else { return None };
        let numbers = items.iter().map(|item| item.number().filter(|number| number.abs() < 1e30));
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
    })?;
    let greys = Greys::of(&yaml)?;

    // The map saver writes the path that the image had on the robot.
    let (mut warnings, name) = (yaml.warnings(), path.rsplit(['/', '\\']).next().unwrap_or(&path));
    let bytes = images(&path).or_else(|cause| {
        warnings.push(Warning::MovedImage { path: path.clone(), name: name.into() });
        images(name).map_err(|_| MapErrorKind::NoImage(cause))
    })?;
    let (image, format) = decode(&bytes, &path)?;

    let squares = greys.squares(if format == ImageFormat::Jpeg { JPEG_NOISE } else { 0 });
    let columns = image.width() as usize;
    let squares = match image {
        DynamicImage::ImageLuma8(greys) => greys.iter().map(|&v| squares[usize::from(v)]).collect(),
        colours => {
            let pixel = |&image::Rgba([red, green, blue, alpha]): &image::Rgba<u8>| {
                let sum = usize::from(red) + usize::from(green) + usize::from(blue);
                if alpha == u8::MAX { squares[(sum + 1) / 3] } else { Square::Unknown }
            };
            colours.into_rgba8().pixels().map(pixel).collect()
        }
    };
    let bitmap = Bitmap::new(columns, squares);
    let frame = Frame::new(Position::new(1000.0 * x, 1000.0 * y), 1000.0 * resolution, yaw);
    let origin = bitmap.origin_in(frame);
    Ok(Drawing { origin, warnings, ..Drawing::new(Format::Ros, Plan::Image(bitmap, frame)) })
}

impl Greys {
    fn of(yaml: &Yaml<'_>) -> Result<Self, MapError> {
        let word = |value: &Value| value.to_string().to_ascii_lowercase();
        let mode = |value: &Value| match word(value).as_str() {
            "trinary" | "" => Some(Mode::Trinary),
            "scale" => Some(Mode::Scale),
            "raw" => Some(Mode::Raw),
            _ => None,
        };
        let negate = |value: &Value| match word(value).as_str() {
            "0" | "false" | "" => Some(false),
            "1" | "true" => Some(true),
            _ => None,
        };
        Ok(Self {
            mode: yaml.get("mode", Some(Mode::Trinary), "trinary, scale or raw", mode)?,
            negate: yaml.get("negate", Some(false), "0, 1, true or false", negate)?,
            free: yaml.number("free_thresh", Some(0.196), [0.0, 1.0])?,
            occupied: yaml.number("occupied_thresh", Some(0.65), [0.0, 1.0])?,
        })
    }

    /// What each grey stands for, where the image may be off by `noise`. Outside the trinary mode,
    /// a grey between the thresholds is only a cost.
    fn squares(&self, noise: u8) -> [Square; 256] {
        std::array::from_fn(|grey| {
            let occupancy = match (self.mode, self.negate) {
                (Mode::Raw, _) => grey as f64 / 100.0,
                (_, true) => grey as f64 / 255.0,
                (_, false) => (255 - grey) as f64 / 255.0,
            };
            let is_unseen = (grey as u8).abs_diff(UNKNOWN) <= noise;
            match self.mode {
                Mode::Raw if occupancy > 1.0 => Square::Unknown,
                _ if occupancy >= self.occupied => Square::Occupied,
                Mode::Trinary if is_unseen || occupancy >= self.free => Square::Unknown,
                _ => Square::Free,
            }
        })
    }
}

fn decode(bytes: &[u8], path: &str) -> Result<(DynamicImage, ImageFormat), MapErrorKind> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.ok_or_else(|| MapErrorKind::ImageFormat { path: path.into() })?;
    let broken = |error: image::ImageError| MapErrorKind::BrokenImage {
        path: path.into(),
        cause: error.to_string(),
    };
    let decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(MapErrorKind::PixelCount {
            path: path.into(),
            width,
            height,
            most: MAX_PIXELS,
        });
    }
    Ok((DynamicImage::from_decoder(decoder).map_err(broken)?, format))
}
