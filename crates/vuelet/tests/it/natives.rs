//! No call of a native function, however wrong, ends the process.

use crate::command::Folder;

#[test]
fn wrong_arguments_and_a_wrong_this_are_errors_at_worst() {
    let spec = include_str!("../../../../tests/natives/wrong-calls.js");
    let folder = Folder::with(&[("package.json", r#"{"jest": {"testEnvironment": "jsdom"}}"#), ("a.test.js", spec)]);
    // The calls leave Jest's own state in any shape, so the verdict is not asked for.
    let outcome = folder.test(&[]);
    let output = outcome.stdout + &outcome.stderr;
    let called = output.split_once("Functions called: ").and_then(|(_, rest)| rest.lines().next()?.parse::<u32>().ok());
    assert!(
        called.is_some_and(|called| called > 3000),
        "{}",
        &output[output.floor_char_boundary(output.len().saturating_sub(3000))..]
    );
}
