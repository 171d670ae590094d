#![no_main]

use std::sync::LazyLock;

use thigmo_controller::{Code, Language, WalkLimit, oracle, walk};
use thigmo_world::room::Survey;

static LANGUAGE: LazyLock<Language> = LazyLock::new(Language::room);
static ROOM: LazyLock<Survey> =
    LazyLock::new(|| Survey::new("....\n.S..\n...#\n".parse().unwrap()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let set = LANGUAGE.set();
    let tree = match set.parse(text) {
        Ok(tree) => tree,
        Err(error) => return assert!(text.get(error.span).is_some()),
    };
    assert_eq!(set.parse(&set.indented(&tree, 40)).unwrap(), tree);
    let limit = WalkLimit::exact(30);
    assert_eq!(
        walk(&Code::lower(&LANGUAGE, &tree), &ROOM, limit),
        oracle::walk(&LANGUAGE, &tree, &ROOM, limit, |_| {})
    );
});
