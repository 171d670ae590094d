//! ROS `map_server` maps: YAML that places an image and says which greys are free.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};
use serde::Deserialize;

use super::{Drawing, Format, Images, MapError, Plan};
use crate::map::bitmap::{Bitmap, Frame};

const MAX_PIXELS: u64 = 32_000_000;
const MAX_YAML_BYTES: usize = 1 << 20;
/// The grey in which ROS saves what it hasn't seen.
const UNKNOWN: u8 = 205;

#[derive(Deserialize)]
struct Description {
    image: String,
    resolution: f64,
    origin: [f64; 3],
    negate: Option<Switch>,
    occupied_thresh: Option<f64>,
    free_thresh: Option<f64>,
    mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`negate` must be 0, 1, true or false")]
enum Switch {
    Number(u8),
    Word(bool),
}

pub(super) fn read(text: &str, images: Images<'_>) -> Result<Drawing, MapError> {
    if text.len() > MAX_YAML_BYTES {
        return Err(MapError::new("the YAML of a ROS map has at most 1 MB"));
    }
    let description: Description = serde_saphyr::from_str(text)
        .map_err(|error| MapError::new(error.without_snippet().to_string()))?;
    let Description { image: path, resolution, origin: [x, y, yaw], .. } = &description;
    if !(0.0001..=100.0).contains(resolution) {
        let cause = format!("resolution: {resolution} is not from 0.0001 to 100 metres a pixel");
        return Err(MapError::new(cause));
    } else if let Some(value) = [x, y, yaw].into_iter().find(|value| !value.is_finite()) {
        return Err(MapError::new(format!("origin: {value} is no place")));
    }
    let is_free = description.free_greys()?;

    // The map saver writes the path that the image had on the robot.
    let (mut warnings, name) = (Vec::new(), path.rsplit(['/', '\\']).next().unwrap_or(path));
    let bytes = images(path).or_else(|cause| {
        warnings.push(format!("there is no image {path}, so {name} beside the YAML is taken"));
        images(name).map_err(|_| cause)
    });
    let image = bytes.and_then(|bytes| decode(&bytes).map_err(|cause| format!("{path}: {cause}")));
    let image = image.map_err(|cause| MapError::new(format!("image: {cause}")))?;

    let columns = image.width() as usize;
    let free = match image {
        DynamicImage::ImageLuma8(greys) => greys.iter().map(|&v| is_free[usize::from(v)]).collect(),
        colours => {
            let pixel = |&image::Rgba([red, green, blue, alpha]): &image::Rgba<u8>| {
                let sum = usize::from(red) + usize::from(green) + usize::from(blue);
                alpha == u8::MAX && is_free[(sum + 1) / 3]
            };
            colours.into_rgba8().pixels().map(pixel).collect()
        }
    };
    let mut bitmap = Bitmap::new(columns, free);
    bitmap.frame = Frame::new([1000.0 * x, 1000.0 * y], 1000.0 * resolution, *yaw);
    Ok(Drawing { warnings, ..Drawing::new(Format::Ros, Plan::Bitmap(bitmap)) })
}

impl Description {
    /// Whether each grey is free floor. What is occupied or unknown is solid. Outside the trinary
    /// mode, a grey between the thresholds is only a cost.
    fn free_greys(&self) -> Result<[bool; 256], MapError> {
        let (free, occupied) =
            (self.free_thresh.unwrap_or(0.196), self.occupied_thresh.unwrap_or(0.65));
        for (key, value) in [("free_thresh", free), ("occupied_thresh", occupied)] {
            if !(0.0..=1.0).contains(&value) {
                return Err(MapError::new(format!("{key}: {value} is not from 0 to 1")));
            }
        }
        let negate = matches!(self.negate, Some(Switch::Number(1..) | Switch::Word(true)));
        let mode = self.mode.as_deref().unwrap_or("trinary").to_ascii_lowercase();
        if !["trinary", "scale", "raw"].contains(&mode.as_str()) {
            return Err(MapError::new(format!("mode: `{mode}` is not trinary, scale or raw")));
        }
        Ok(std::array::from_fn(|grey| {
            let occupancy = match (mode.as_str(), negate) {
                ("raw", _) => grey as f64 / 100.0,
                (_, true) => grey as f64 / 255.0,
                (_, false) => (255 - grey) as f64 / 255.0,
            };
            match mode.as_str() {
                "trinary" => grey != usize::from(UNKNOWN) && occupancy < free.min(occupied),
                _ => occupancy < occupied,
            }
        }))
    }
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, Box<dyn std::error::Error>> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    if reader.format().is_none_or(|format| !format.reading_enabled()) {
        return Err("this is no PGM, PNG or BMP image".into());
    }
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(
            format!("it has {width} x {height} pixels, and the most is {MAX_PIXELS}").into()
        );
    }
    Ok(DynamicImage::from_decoder(decoder)?)
}
