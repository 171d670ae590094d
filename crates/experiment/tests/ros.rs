//! A ROS map is the same in every kind of image, and lies where its YAML says.

use image::{DynamicImage, GrayImage, Luma, Rgba};
use thigmo_experiment::{Error, read_drawing};
use thigmo_world::{Map, Point, Position, Rect};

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
fn a_jpeg_s_noise_opens_no_unknown_space() {
    let large = picture().resize_exact(300, 150, image::imageops::FilterType::Nearest);
    let yaml = YAML.replace("0.1 ", "0.01 ");
    let save =
        |path: &std::path::Path| large.save_with_format(path, image::ImageFormat::Jpeg).unwrap();
    let found = load(&yaml, "map.png", save).unwrap().walls.bounds();
    assert_eq!(found, map(YAML, "map.png", &picture()).walls.bounds());
}

#[test]
fn the_yaml_may_be_written_in_many_ways() {
    let expected = map(YAML, "map.png", &picture());
    for yaml in [
        YAML.replace("0.1 ", "'0.1' ").replace("2.0", "\"2\""),
        YAML.replace("0.1 ", "0,1 "),
        YAML.replace("0.1 ", "1e-1 ") + "negate: \"0\"\nmode: Trinary",
        YAML.replace("[-1, 2.0, 0]", "\n- -1\n- 2\n- 0"),
        "resolution: 0.1\norigin: [-1,\n   2, 0]\n".into(),
        format!("{YAML}\nSaved: Monday, at 10:30\nsee http://example.org\n-----"),
    ] {
        assert_eq!(map(&yaml, "map.png", &picture()), expected, "{yaml}");
    }
}

#[test]
fn a_far_map_is_the_same_map_with_another_origin() {
    let near = map(&YAML.replace("-1, 2.0", "0, 0"), "map.png", &picture());
    let far = map(&YAML.replace("-1, 2.0", "-691000, 5334000"), "map.png", &picture());
    assert_eq!(far, Map { origin: Position::new(-691e6, 5334e6), ..near });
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
        (YAML.replace("0.1", "fine"), "", "line 2: resolution: `fine`"),
        (YAML.replace(", 0]", "]"), "", "line 3: origin: `[-1, 2]`"),
        (YAML.replace("2.0", "north"), "", "line 3: origin: "),
        (format!("{YAML}negate: maybe"), "", "line 5: negate: `maybe`"),
        (format!("{YAML}resolution: 0.2"), "", "line 5"),
        (YAML.replace("origin", "orign"), "", "origin"),
        (YAML.replace("0.25", "25"), "", "free_thresh: 25"),
        (format!("{YAML}mode: fancy"), "", "`fancy`"),
        (YAML.replace("-1", "3e7"), "P2 1 1 255 254", "from the origin"),
        (YAML.into(), "GIF89a", "no PGM, PNG, BMP or JPEG"),
        (YAML.into(), "P5 60000 60000 255 ", "60000 x 60000 pixels"),
        (YAML.into(), "P5 9 9 255 short", "image: map.pgm"),
    ] {
        let error = load(&yaml, "map.pgm", |path| std::fs::write(path, image).unwrap());
        let error = error.unwrap_err().to_string();
        assert!(error.contains(message), "{yaml}: {error}");
    }
    assert!(load(YAML, "gone.pgm", |_| {}).unwrap_err().to_string().contains("gone.pgm"));
}
