//! Nothing is lost when a run is cut short, and no result depends on how files are shared out.

use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Instant;

use serde_json::Value;

use crate::command::{Folder, Outcome};

const FILES: usize = 4;

/// Specs whose snapshots, in files and inline, are all out of date.
fn outdated() -> Folder {
    let spec = "test('a', () => {\n  const text = require('./value.json').repeat(20000)\n  \
        expect(text).toMatchSnapshot()\n  expect(text).toMatchInlineSnapshot()\n})\n";
    let folder = Folder::with(&[("package.json", "{}"), ("value.json", "\"old \"")]);
    (0..FILES).for_each(|n| folder.write(&format!("{n}.test.js"), spec));
    folder.test(&[]).fails(0, &["8 snapshots written"]);
    folder.write("value.json", "\"new \"");
    folder
}

fn names() -> impl Iterator<Item = String> {
    (0..FILES).flat_map(|n| [format!("{n}.test.js"), format!("__snapshots__/{n}.test.js.snap")])
}

fn contents(folder: &Folder) -> Vec<String> {
    names().map(|name| folder.read(&name)).collect()
}

#[test]
fn an_update_that_is_interrupted_leaves_each_file_old_or_new() {
    const MOMENTS: u32 = 12;
    let folder = outdated();
    let (old, start) = (contents(&folder), Instant::now());
    folder.test(&["-u"]).fails(0, &["8 snapshots updated"]);
    let (duration, new) = (start.elapsed(), contents(&folder));
    for (moment, signal) in (1..=MOMENTS).zip([libc::SIGKILL, libc::SIGINT].into_iter().cycle()) {
        names().zip(&old).for_each(|(name, text)| folder.write(&name, text));
        let mut command = folder.command(env!("CARGO_BIN_EXE_vuelet"));
        let run = command.args(["test", "-u"]).stderr(Stdio::piped()).process_group(0).spawn().unwrap();
        std::thread::sleep(duration * moment / MOMENTS);
        // SAFETY: the process is this test's child, and has not been waited for.
        unsafe { libc::kill(run.id().cast_signed(), signal) };
        // Workers hold the pipe too, so this ends only when the last of them has.
        run.wait_with_output().unwrap();
        for (index, (name, text)) in names().zip(contents(&folder)).enumerate() {
            assert!(text == old[index] || text == new[index], "{name} is damaged at moment {moment}");
        }
    }
}

#[test]
fn an_update_that_finds_no_room_fails_and_changes_nothing() {
    let folder = outdated();
    let old = contents(&folder);
    folder.vuelet_under("-f 16", &["test", "-u"]).fails(1, &["Cannot write", "0.test.js.snap", "4 failed, 4 total"]);
    assert!(contents(&folder) == old);
    assert_eq!(folder.path().join("__snapshots__").read_dir().unwrap().count(), FILES);
}

#[test]
fn output_that_finds_no_room_fails_the_run() {
    let folder = Folder::with(&[("app.js", "console.log('x'.repeat(1e5))")]);
    let script = ["-c", "ulimit -f 1; exec \"$0\" run app.js > out.txt", env!("CARGO_BIN_EXE_vuelet")];
    Outcome::of(folder.command("sh").args(script)).fails(1, &["cannot write the output"]);
}

#[test]
fn results_do_not_depend_on_workers_or_order() {
    let folder = Folder::with(&[
        ("package.json", r#"{"jest": {"testEnvironment": "jsdom", "setupFiles": ["./shared.js"]}}"#),
        ("shared.js", "exports.count = 0"),
    ]);
    let spec = "const Vue = require('vue'), shared = require('./shared');
        test('state', () => {
          Vue.mixin({ created() { shared.count++ } });
          document.body.append(process.env.MARK = `${process.env.MARK}!`);
          localStorage.seen = `${localStorage.seen}!`;
          throw new Error([new Vue()._uid, shared.count, document.body.innerHTML, localStorage.seen, setTimeout(Date)]);
        })";
    (0..FILES).for_each(|n| folder.write(&format!("{n}.test.js"), spec));
    let mut seen = Vec::new();
    for args in [&["-i"][..], &["-w=2"], &["-w=8"], &["-i", "3.test", "1.test"], &["2.test"]] {
        let report: Value = serde_json::from_str(&folder.test(&[args, &["--json"]].concat()).stdout).unwrap();
        for file in report["testResults"].as_array().unwrap() {
            let message = file["assertionResults"][0]["failureMessages"][0].as_str().unwrap();
            seen.push(message.lines().next().unwrap().to_owned());
        }
    }
    assert!(seen[0].contains(",1,undefined!,undefined!,"), "{seen:?}");
    assert_eq!(seen, vec![seen[0].clone(); 3 * FILES + 3]);
}
