//! Lowered code as text.

use std::collections::BTreeSet;

use crate::{
    Language, Meaning,
    decision_table::DecisionTable,
    instruction::{CLOCK, Jump, PASS_END, SCRAP, Slot, Test, ZERO},
};

pub(crate) fn tests(language: &Language, tests: &[Test]) -> Vec<String> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![PASS_END]);
    while let Some(number) = pending.pop() {
        if reached.insert(number) {
            pending.extend(tests[number].jumps.map(Jump::target));
        }
    }
    let line = |number: usize| {
        let Test { jumps, offset, left, right, keep } = tests[number];
        let number_of = |key| language.rules.encoding.number(key).to_string();
        let [a, b] = match (left, right) {
            (ZERO, _) => [number_of(offset), slot(language, right)],
            (_, ZERO) => [slot(language, left), number_of(-offset)],
            _ => [slot(language, left), slot(language, right)],
        };
        let [no, yes] = jumps.map(|jump| exit(language, jump.action(), jump.target()));
        let test = if yes == no { yes } else { format!("if {a} < {b} then {yes} else {no}") };
        match keep {
            SCRAP => format!("{number}: {test}"),
            _ => format!("{number}: {test} (keeps {a} in {})", slot(language, keep)),
        }
    };
    reached.into_iter().map(line).collect()
}

pub(crate) fn table(language: &Language, table: &DecisionTable) -> Vec<String> {
    let rows = table.rows.iter().enumerate().rev().map(|(number, row)| {
        let [plus, minus] = [row.plus, row.minus].map(|number| sensor(language, number.into()));
        let [no, yes] = row.exits.map(|to| exit(language, to.action(), to.row().into()));
        let sum = plus.unwrap_or("0").to_owned()
            + &minus.map(|name| format!(" - {name}")).unwrap_or_default();
        format!("{number}: if {sum} < {} then {yes} else {no}", row.bound)
    });
    std::iter::once(format!("start at {}", table.start.row())).chain(rows).collect()
}

fn exit(language: &Language, action: u8, target: usize) -> String {
    match (action, name(language, Meaning::Act(action))) {
        (Jump::SILENT, _) => format!("go to {target}"),
        (_, action) => format!("{}, go to {target}", action.unwrap_or("idle")),
    }
}

fn slot(language: &Language, slot: Slot) -> String {
    match (slot, sensor(language, slot.sensor())) {
        (ZERO, _) => "0".into(),
        (CLOCK, _) => "-steps".into(),
        (_, Some(name)) => name.into(),
        (_, None) => format!("slot {}", slot.number()),
    }
}

fn sensor(language: &Language, number: usize) -> Option<&str> {
    name(language, Meaning::Sense(number.try_into().ok()?))
}

fn name(language: &Language, meaning: Meaning) -> Option<&str> {
    language.op(meaning).map(|op| language.set()[op].name())
}
