//! Parsing, printing and editing, through the public API.

use proptest::{prelude::*, test_runner::RngSeed};
use thigmo_sexpr::{MAX_DEPTH, Op, Primitive, PrimitiveSet, SetError, Tree, TreeError, Type};

fn set() -> PrimitiveSet {
    PrimitiveSet::untyped(vec![
        Primitive::function("IfLess", 4),
        Primitive::function("Progn2", 2),
        Primitive::function("Not", 1),
        Primitive::terminal("MF").bracketed(),
        Primitive::terminal("Front"),
        Primitive::number(),
    ])
    .unwrap()
}

fn trees() -> impl Strategy<Value = Tree> {
    let numbers = any::<f32>().prop_filter("finite", |v| v.is_finite());
    let leaves = prop_oneof![
        (3..5u8).prop_map(|op| Tree::leaf(Op(op), 0.0)),
        numbers.prop_map(|value| Tree::leaf(Op(5), value))
    ];
    leaves.prop_recursive(6, 80, 4, |inner| {
        (0..3u8, prop::collection::vec(inner, 4)).prop_map(|(op, arguments)| {
            let arity = set()[Op(op)].arity();
            Tree::call(Op(op), arguments[..arity].iter().map(Tree::root)).unwrap()
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn printed_trees_parse_back(tree in trees(), width in 0..100usize) {
        let set = set();
        prop_assert_eq!(&set.parse(&set.compact(&tree)).unwrap(), &tree);
        let (text, spans) = set.layout(&tree, width);
        prop_assert_eq!(&set.parse(&text).unwrap(), &tree);
        for (index, span) in spans.into_iter().enumerate() {
            prop_assert_eq!(&text[span], set.label(tree.at(index)));
        }
    }

    #[test]
    fn replacing_keeps_sizes_and_depths_true(tree in trees(), new in trees(), at: prop::sample::Index) {
        let at = at.index(tree.size());
        let child = tree.replace(at, new.root()).unwrap();
        prop_assert_eq!(child.at(at).nodes(), new.nodes());
        let prefix = child.nodes().iter().map(|node| (node.op(), node.value()));
        prop_assert_eq!(&Tree::from_prefix(&set(), prefix).unwrap(), &child);
    }

    #[test]
    fn any_text_parses_or_points_into_itself(text in "([() ;\n]|Not|mf|é|-1e9|inf){0,12}") {
        if let Err(error) = set().parse(&text) {
            prop_assert!(text.get(error.span).is_some());
        }
    }
}

#[test]
fn pasted_programs_read_as_clean_ones() {
    let clean = set().parse("(Progn2 (MF) Front)").unwrap();
    for text in ["\u{feff}(PROGN2\r\n\tmf ; go\r(front))", "; a\n( progn2\u{a0}(Mf)Front ) ; b"] {
        assert_eq!(set().parse(text).unwrap(), clean, "{text:?}");
    }
    assert_eq!(set().compact(&clean), "(Progn2 (MF) Front)");
}

#[test]
fn a_wide_test_keeps_its_operands_on_one_line() {
    let tree = set().parse("(IfLess Front 150 (Progn2 MF MF) MF)").unwrap();
    assert_eq!(set().indented(&tree, 24), "(IfLess Front 150\n  (Progn2 (MF) (MF))\n  (MF))");
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, expected) in [
        ("(Not\n  Frnot)", "line 2, column 3: unknown name `Frnot`; did you mean `Front`?"),
        ("zzz", "line 1, column 1: unknown name `zzz`; the names are IfLess, Progn2, Not, MF"),
        ("(Progn2 MF)", "line 1, column 2: `Progn2` takes 2 arguments, but has 1"),
        ("(Not MF MF)", "line 1, column 9: `Not` takes 1 argument, and this is one more"),
        ("(Not (Not MF)", "line 1, column 2: `(Not` is never closed"),
        ("MF)", "line 1, column 3: this `)` closes nothing"),
        ("MF MF", "line 1, column 4: text after the end"),
        ("(Not Not)", "line 1, column 6: `Not` takes 1 argument: write `(Not ...)`"),
        ("((MF))", "line 1, column 2: a name must follow `(`"),
        ("NaN", "line 1, column 1: `NaN` is not a finite number"),
        ("; nothing", "line 1, column 1: there is no program here"),
    ] {
        let message = set().parse(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message:?}");
    }
}

#[test]
fn types_are_checked() {
    let (step, distance) = (Type("statement"), Type("distance"));
    let primitives = vec![
        Primitive::terminal("Drive").typed(&[distance], step),
        Primitive::number().typed(&[], distance),
    ];
    let set = PrimitiveSet::new(primitives, step).unwrap();
    let tree = set.parse("(Drive 3)").unwrap();
    assert!(set.is_well_typed(&tree));
    assert!(!set.is_well_typed(&tree.replace(1, tree.root()).unwrap()));
    assert_eq!(set.parse("3").unwrap_err().message, "`3` is a distance, where a statement belongs");
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    let nested = |depth: usize| format!("{}MF{}", "(Not ".repeat(depth - 1), ")".repeat(depth - 1));
    let deepest = set().parse(&nested(MAX_DEPTH)).unwrap();
    assert_eq!(set().parse(&set().indented(&deepest, 80)).unwrap(), deepest);
    assert_eq!(deepest.replace(1, deepest.root()), Err(TreeError::TooDeep));
    for depth in [MAX_DEPTH + 1, 1_000_000] {
        assert_eq!(
            set().parse(&nested(depth)).unwrap_err().message,
            TreeError::TooDeep.to_string()
        );
    }
}

#[test]
fn names_that_would_not_parse_back_are_refused() {
    for name in ["", "two words", "a(", "1e3"] {
        let set = PrimitiveSet::untyped(vec![Primitive::terminal(name)]);
        assert_eq!(set, Err(SetError::BadName(name.into())));
    }
    let twins = vec![Primitive::terminal("Öl"), Primitive::terminal("öL")];
    assert_eq!(PrimitiveSet::untyped(twins), Err(SetError::Duplicate("öL".into())));
}
