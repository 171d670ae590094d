//! A ROS map is the same in every kind of image, and lies where its YAML says.

use image::{DynamicImage, GrayImage, Luma, Rgba};
use thigmo_experiment::{Error, read_drawing};
use thigmo_world::{Map, Point, Rect};

const YAML: &str = "resolution: 0.1 # metres\norigin: [-1, 2.0, 0]\nfree_thresh: 0.25\n";

/// A room of 20 x 10 free pixels, with a block in its top left corner, in unknown padding.
fn picture() -> DynamicImage {
    let grey = |x, y| match (x, y) {
        (5..9, 2..5) => 0,
        (5..25, 2..12) => 254,
        _ => 205,
    };
    GrayImage::from_fn(30, 15, |x, y| Luma([grey(x, y)])).into()
}

fn load(yaml: &str, name: &str, save: impl Fn(&std::path::Path)) -> Result<Map, Error> {
    let folder = tempfile::tempdir().unwrap();
    save(&folder.path().join(name.rsplit('/').next().unwrap()));
    let path = folder.path().join("map.yaml");
    std::fs::write(&path, format!("image: {name}\n{yaml}")).unwrap();
    Ok(read_drawing(&path)?.place(186.0).map_err(|error| Error::in_file(&path, error))?.map)
}

fn map(yaml: &str, name: &str, image: &DynamicImage) -> Map {
    load(yaml, name, |path| image.save(path).unwrap()).unwrap()
}

#[test]
fn every_kind_of_image_gives_one_map() {
    let (grey, expected) = (picture(), map(YAML, "map.pgm", &picture()));
    let floor = Rect { min: Point::new(-500.0, 2300.0), max: Point::new(1500.0, 3300.0) };
    assert_eq!(expected.walls.bounds(), floor);
    assert_eq!(expected.walls.clearance(Point::new(-100.0, 3000.0)), 0.0);

    let mut clear = grey.to_rgba8();
    clear.pixels_mut().filter(|p| p[0] == 205).for_each(|p| *p = Rgba([255, 255, 255, 0]));
    let (deep, colour) = (grey.to_luma16().into(), grey.to_rgb8().into());
    for image in [&grey, &deep, &colour, &grey.to_rgba16().into(), &clear.into()] {
        assert_eq!(map(YAML, "map.png", image), expected, "{:?}", image.color());
    }
    // A grey BMP has a palette.
    assert_eq!(map(YAML, "map.bmp", &grey), expected);
    assert_eq!(map(YAML, "/home/robot/map.png", &grey), expected);
    let mut negative = grey;
    negative.invert();
    let yaml = YAML.replace("0.25", "0.196");
    assert_eq!(map(&format!("{yaml}negate: true"), "map.png", &negative), expected);
}

#[test]
fn the_map_turns_about_its_origin() {
    let turned = map(&YAML.replace(", 0]", ", 1.5707963267948966]"), "map.png", &picture());
    let floor = Rect { min: Point::new(-2300.0, 2500.0), max: Point::new(-1300.0, 4500.0) };
    assert_eq!(turned.walls.bounds(), floor);
    assert!(floor.contains(turned.start.at));
}

#[test]
fn a_fault_names_its_key() {
    for (yaml, image, message) in [
        (YAML.replace("0.1", "-1"), "", "resolution: -1"),
        (YAML.replace("0.1", "fine"), "", "line 2"),
        (YAML.replace("origin", "orign"), "", "origin"),
        (YAML.replace("0.25", "25"), "", "free_thresh: 25"),
        (format!("{YAML}mode: fancy"), "", "`fancy`"),
        (YAML.replace("-1", "600"), "P2 1 1 255 254", "from the origin"),
        (YAML.into(), "GIF89a", "no PGM, PNG or BMP"),
        (YAML.into(), "P5 60000 60000 255 ", "60000 x 60000 pixels"),
        (YAML.into(), "P5 9 9 255 short", "image: map.pgm"),
    ] {
        let error = load(&yaml, "map.pgm", |path| std::fs::write(path, image).unwrap());
        let error = error.unwrap_err().to_string();
        assert!(error.contains(message), "{yaml}: {error}");
    }
    assert!(load(YAML, "gone.pgm", |_| {}).unwrap_err().to_string().contains("gone.pgm"));
}
