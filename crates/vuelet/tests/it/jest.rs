//! Jest's API, tested by the projects in `tests/jest`.
//!
//! Real Jest 29 passes `api`, wrote its snapshots, and gave the verdicts in `verdicts/expected.json`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::command::{Folder, Outcome, binary, repository};

const HEADER: &str = "// Jest Snapshot v1, https://goo.gl/fbAQLP\n";
const SNAPSHOTS: &str = "__snapshots__/a.test.js.snap";

fn fixture(name: &str) -> PathBuf {
    repository("tests/jest").join(name)
}

fn run(project: &Path, flags: &[&str]) -> Value {
    let mut command = binary();
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env_remove("FORCE_COLOR").env_remove("NODE_ENV");
    let outcome = Outcome::of(command.args(["test", "--json"]).args(flags).env_remove("CI").current_dir(project));
    serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{}", outcome.stderr))
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn messages(report: &Value) -> String {
    list(&report["testResults"]).map(|file| file["message"].as_str().unwrap()).collect()
}

fn assert_passes(report: &Value) {
    assert_eq!(report["success"], true, "{}", messages(report));
}

/// A project with one test file, and the text of its snapshot file if that is not empty.
fn project(spec: &str, snapshots: &str) -> Folder {
    let project = Folder::with(&[("a.test.js", spec)]);
    if !snapshots.is_empty() {
        project.write(SNAPSHOTS, snapshots);
    }
    project
}

fn snapshot_file(entries: &[(&str, &str)]) -> String {
    entries.iter().fold(HEADER.to_owned(), |file, (key, text)| format!("{file}\nexports[`{key}`] = `{text}`;\n"))
}

fn copy_sources(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap).filter(|entry| entry.file_name() != "__snapshots__") {
        if entry.path().is_dir() {
            copy_sources(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn the_api_behaves_as_jests_does() {
    let report = run(&fixture("api"), &["--ci"]);
    assert_passes(&report);
    assert_eq!(report["snapshot"]["unchecked"], 0);
}

#[test]
fn the_api_answers_to_vitests_names() {
    assert_passes(&run(&fixture("vitest"), &["--ci"]));
}

#[test]
fn tests_get_jests_titles_verdicts_and_messages() {
    let expected: Value = serde_json::from_slice(&fs::read(fixture("verdicts/expected.json")).unwrap()).unwrap();
    let report = run(&fixture("verdicts"), &["--ci", "--silent"]);
    assert_eq!(list(&report["testResults"]).count(), expected.as_object().unwrap().len());
    for file in list(&report["testResults"]) {
        let name = Path::new(file["name"].as_str().unwrap()).file_name().unwrap().to_str().unwrap();
        let tests = list(&file["assertionResults"]).map(|test| {
            let messages = list(&test["failureMessages"])
                .map(|text| text.as_str().unwrap().split("\n    at ").next().unwrap().trim_end());
            [test["fullName"].as_str().unwrap(), test["status"].as_str().unwrap()].into_iter().chain(messages).collect()
        });
        assert_eq!(
            json!({ "status": file["status"], "tests": tests.collect::<Vec<Value>>() }),
            expected[name],
            "{name}"
        );
    }
}

#[test]
fn snapshot_files_are_written_as_jest_writes_them() {
    let project = Folder::with(&[]);
    copy_sources(&fixture("api"), project.path());
    assert_passes(&run(project.path(), &[]));
    for entry in fs::read_dir(fixture("api/__snapshots__")).unwrap().map(Result::unwrap) {
        let written = project.read(&format!("__snapshots__/{}", entry.file_name().display()));
        assert_eq!(written, fs::read_to_string(entry.path()).unwrap());
    }
}

#[test]
fn a_snapshot_file_with_a_bom_and_crlf_matches_and_is_left_alone() {
    let stored = format!("\u{feff}{}", snapshot_file(&[("a 1", "\n[\n  1,\n]\n")]).replace('\n', "\r\n"));
    let project = project("test('a', () => expect([1]).toMatchSnapshot())", &stored);
    for flag in ["--ci", "-u"] {
        assert_eq!(run(project.path(), &[flag])["snapshot"]["matched"], 1);
        assert_eq!(project.read(SNAPSHOTS), stored);
    }
}

#[test]
fn an_update_drops_only_what_finished_tests_no_longer_take() {
    let spec = "test('changed', () => expect(2).toMatchSnapshot())
        test('failed', () => { throw new Error() })
        test.skip('skipped', () => {})
        test('unselected', () => {})";
    let kept = [("failed 1", "1"), ("failed: hint 1", "1"), ("skipped 1", "1"), ("unselected 1", "1")];
    let stored = snapshot_file(&[&[("changed 1", "1"), ("changed 2", "1"), ("deleted 1", "1")], &kept[..]].concat());
    let project = project(spec, &stored);

    let report = run(project.path(), &["-t", "changed|failed"]);
    assert_eq!([&report["snapshot"]["unmatched"], &report["snapshot"]["unchecked"]], [1, 1]);
    assert_eq!(project.read(SNAPSHOTS), stored);

    run(project.path(), &["-u", "-t", "changed|failed"]);
    assert_eq!(project.read(SNAPSHOTS), snapshot_file(&[&[("changed 1", "2")], &kept[..]].concat()));
}

#[test]
fn a_file_that_fails_outside_its_tests_keeps_its_snapshots() {
    let stored = snapshot_file(&[("a 1", "1")]);
    for spec in ["throw new Error()", "test('b', () => {}); afterAll(() => { throw new Error() })"] {
        let project = project(spec, &stored);
        assert_eq!(run(project.path(), &["-u"])["success"], false);
        assert_eq!(project.read(SNAPSHOTS), stored);
    }
}

#[test]
fn an_update_removes_a_file_with_nothing_left() {
    let project = project("test('a', () => {})", &snapshot_file(&[("a 1", "1")]));
    assert_passes(&run(project.path(), &["-u"]));
    assert!(!project.path().join(SNAPSHOTS).exists());
}

#[test]
fn a_damaged_snapshot_file_is_named_and_kept_until_an_update() {
    let stored = format!("{HEADER}\n<<<<<<< HEAD\n");
    let project = project("test('a', () => expect(1).toMatchSnapshot())", &stored);
    assert!(messages(&run(project.path(), &[])).contains("a.test.js.snap:3"));
    assert_eq!(project.read(SNAPSHOTS), stored);
    assert_passes(&run(project.path(), &["-u"]));
    assert_eq!(project.read(SNAPSHOTS), snapshot_file(&[("a 1", "1")]));
}

#[test]
fn inline_snapshots_change_nothing_but_their_argument() {
    let before = r"const { toMatchInlineSnapshot } = require('jest-snapshot')
expect.extend({ toMatchDoubledInlineSnapshot(n, ...rest) { return toMatchInlineSnapshot.call(this, n * 2, ...rest) } })
test('é😀', async () => {
  expect('😀 `${a}`').toMatchInlineSnapshot(); expect(2).toMatchInlineSnapshot('1') // kept
  expect({ id: 1 })
    .toMatchInlineSnapshot({ id: expect.any(Number) },)
  await expect(Promise.reject(new Error('no'))).rejects.toThrowErrorMatchingInlineSnapshot()
  expect(2).toMatchDoubledInlineSnapshot()
})
";
    let after = before
        .replace("toMatchInlineSnapshot();", r#"toMatchInlineSnapshot(`"😀 \`\${a}\`"`);"#)
        .replace("('1')", "(`2`)")
        .replace("},)", "}, `\n      {\n        \"id\": Any<Number>,\n      }\n    `,)")
        .replace("MatchingInlineSnapshot()", "MatchingInlineSnapshot(`\"no\"`)")
        .replace("DoubledInlineSnapshot()", "DoubledInlineSnapshot(`4`)");
    let as_on_windows = |source: &str| format!("\u{feff}{}", source.replace('\n', "\r\n"));
    for (before, after) in [(as_on_windows(before), as_on_windows(&after)), (before.to_owned(), after)] {
        let project = project(&before, "");
        assert_eq!(run(project.path(), &["--ci"])["success"], false);
        assert_eq!(project.read("a.test.js"), before);
        assert_passes(&run(project.path(), &["-u"]));
        assert_eq!(project.read("a.test.js"), after);
        assert_eq!(run(project.path(), &["--ci"])["snapshot"]["matched"], 5);
    }
}

#[test]
fn a_rejection_that_nothing_handles_fails_its_file() {
    let report = run(project("test('a', () => { Promise.reject(new Error('stray')) })", "").path(), &[]);
    assert_eq!(report["success"], false);
    assert!(messages(&report).contains("stray"));
}

#[test]
fn the_configuration_resets_mocks_and_places_snapshots() {
    let spec = "const mock = jest.fn(() => 1), fired = []
        jest.spyOn(Math, 'abs')
        test('a', () => {
          setTimeout(() => fired.push('once'))
          jest.runAllTimers()
          expect({ result: mock(), spied: jest.isMockFunction(Math.abs), fired }).toMatchSnapshot()
        })";
    let project = project(spec, "");
    let config = json!({ "jest": {
        "resetMocks": true,
        "restoreMocks": true,
        "fakeTimers": { "enableGlobally": true, "legacyFakeTimers": true },
        "snapshotFormat": { "min": true },
        "snapshotResolver": "<rootDir>/resolver.js",
    }});
    project.write("package.json", config.to_string());
    project.write("resolver.js", "exports.resolveSnapshotPath = (path, extension) => path + extension");
    assert_passes(&run(project.path(), &[]));
    let text = r#"{"fired": ["once"], "result": undefined, "spied": false}"#;
    assert_eq!(project.read("a.test.js.snap"), snapshot_file(&[("a 1", text)]));
}

/// Jest itself runs out of stack on these.
#[test]
fn a_node_or_an_event_is_not_a_subset_of_everything() {
    let spec = "/** @jest-environment jsdom */
        test('a', () => {
          const [node, event] = [new Text('a'), new Event('a')]
          expect({ node, event }).toMatchObject({ node: new Text('a'), event })
          expect({ node }).not.toMatchObject({ node: new Text('b') })
          expect({ node: 1 }).not.toMatchObject({ node })
          expect({ event }).not.toMatchObject({ event: new Event('b') })
          expect({}).not.toEqual(expect.objectContaining(event))
        })";
    assert_passes(&run(project(spec, "").path(), &[]));
}
