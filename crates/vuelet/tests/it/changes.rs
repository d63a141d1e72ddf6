//! Running what a change affects: related tests, Git's changes, and watch mode. Also `render --trace`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::command::{Folder, binary};
use crate::runner::{PASSES, Project};

fn project() -> Project {
    Project::new(&[
        ("package.json", r#"{ "jest": { "moduleNameMapper": { "^@/(.*)": "<rootDir>/src/$1" } } }"#),
        (".gitignore", ".cache"),
        ("src/one.js", "export default 1"),
        ("src/card.html", "<p>{{ one }}</p>"),
        (
            "src/Card.vue",
            "<template src='./card.html'></template><script>import one from '@/one'\nexport default { data: () => ({ one }) }</script>",
        ),
        ("one.spec.js", "test('one', () => expect(require('./src/one').default).toBe(1))"),
        (
            "card.spec.js",
            "import { mount } from '@vue/test-utils'\nimport Card from '@/Card'\ntest('card', () => expect(mount(Card).text()).toBe('1'))",
        ),
        ("other.spec.js", PASSES),
    ])
}

fn git(project: &Project, line: &str) {
    let mut git = Command::new("git");
    git.args(
        "-c user.name=test -c user.email=test@localhost -c commit.gpgsign=false".split(' ').chain(line.split(' ')),
    );
    assert!(git.current_dir(project.path("")).output().unwrap().status.success(), "git {line}");
}

fn commit(project: &Project) {
    ["init", "add .", "commit -m next"].iter().for_each(|line| git(project, line));
}

#[test]
fn related_tests_are_found_through_imports() {
    let project = project();
    assert_eq!(project.list(&["--findRelatedTests", "src/one.js"]), ["card.spec.js", "one.spec.js"]);
    assert_eq!(
        project.list(&["--findRelatedTests", "src/card.html", "other.spec.js"]),
        ["card.spec.js", "other.spec.js"]
    );
    project.write("src/__mocks__/Card.vue", "");
    assert_eq!(project.list(&["--findRelatedTests", "src/__mocks__/Card.vue"]), ["card.spec.js"]);
    project.test(&["--findRelatedTests", ".gitignore"]).expect(1, &["No tests found related to .gitignore"]);
    project.test(&["--findRelatedTests", "src/gone.js"]).expect(2, &["src/gone.js"]);
}

#[test]
fn git_tells_what_has_changed() {
    let project = project();
    project.test(&["-o"]).expect(2, &["option `onlyChanged`", "git"]);
    commit(&project);
    project.test(&["-o"]).expect(0, &["No tests found related to files changed since last commit."]);
    project.write("src/card.html", "<b>{{ one }}</b>");
    assert_eq!(project.list(&["-o"]), ["card.spec.js"]);
    commit(&project);
    project.write("né w.spec.js", PASSES);
    project.write("__snapshots__/other.spec.js.snap", "");
    assert_eq!(project.list(&["--onlyChanged"]), ["né w.spec.js", "other.spec.js"]);
    assert_eq!(project.list(&["--changedSince=HEAD~"]), ["card.spec.js", "né w.spec.js", "other.spec.js"]);
    assert_eq!(project.list(&["--lastCommit"]), ["card.spec.js"]);
    project.test(&["--changedSince=nowhere"]).expect(2, &["option `changedSince`"]);
}

/// A command that stays, with both its outputs in one stream.
struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(mut command: Command) -> Self {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), channel());
        let child = command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self { child, lines }
    }

    #[track_caller]
    fn until(&self, end: &str) -> String {
        let mut text = String::new();
        while !text.contains(end) {
            let Ok(line) = self.lines.recv_timeout(Duration::from_secs(60)) else { panic!("no {end:?} in:\n{text}") };
            text += &(line + "\n");
        }
        text
    }

    /// Checks the verdicts of the next run, and gives all that it printed.
    #[track_caller]
    fn runs(&self, expected: &[&str]) -> String {
        let text = self.until("Watch Usage");
        let verdicts = text.lines().filter(|line| line.starts_with("PASS") || line.starts_with("FAIL"));
        let mut verdicts: Vec<_> = verdicts.map(|line| line.split(".spec").next().unwrap().replace("./", "")).collect();
        verdicts.sort();
        assert_eq!(verdicts, expected, "{text}");
        text
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Replaces a file in one step, so that a slow machine cannot show it half written.
fn save(project: &Project, name: &str, text: &str) {
    project.write(".draft", text);
    fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
    fs::rename(project.path(".draft"), project.path(name)).unwrap();
}

#[test]
fn a_save_runs_the_files_that_it_affects() {
    let project = project();
    commit(&project);
    let watch = Watching::start(project.command(&["--watch"]));
    watch.runs(&[]);
    save(&project, "src/one.js", "export default 2");
    watch.runs(&["FAIL card", "FAIL one"]);
    save(&project, "src/card.html", "<p>{{ one - 1 }}</p>");
    assert!(watch.runs(&["PASS card"]).contains("Still failing from earlier runs: 1 file\n  ./one.spec.js"));
    save(&project, "src/one.js", "export default (");
    watch.runs(&["FAIL card", "FAIL one"]);
    save(&project, "src/one.js", "export { default } from './new/one'");
    watch.runs(&["FAIL card", "FAIL one"]);
    save(&project, "src/new/one.js", "export default 1");
    watch.runs(&["FAIL card", "PASS one"]);
    fs::remove_file(project.path("src/new/one.js")).unwrap();
    watch.runs(&["FAIL card", "FAIL one"]);
}

#[test]
fn watching_follows_set_up_files_fixtures_and_the_configuration() {
    let reads = "const read = () => require('fs').readFileSync(__dirname + '/n.txt', 'utf8')
        test('reads', () => expect([read(), require('./' + 'lazy'), limit]).toEqual(['1', 1, 1]))";
    let project = Project::new(&[
        ("jest.config.json", r#"{ "setupFiles": ["./setup.js"], "collectCoverage": true }"#),
        ("setup.js", "globalThis.limit = require('./limit')"),
        ("limit.js", "module.exports = 1"),
        ("lazy.js", "module.exports = 1"),
        ("n.txt", "1"),
        ("reads.spec.js", reads),
        ("other.spec.js", PASSES),
    ]);
    let watch = Watching::start(project.command(&["--watchAll"]));
    watch.runs(&["PASS other", "PASS reads"]);
    for (name, wrong, right) in [("n.txt", "2", "1"), ("lazy.js", "a: b: module.exports = 2", "module.exports = 1")] {
        save(&project, name, wrong);
        watch.runs(&["FAIL reads"]);
        save(&project, name, right);
        assert!(!watch.runs(&["PASS reads"]).contains("warning"));
    }
    save(&project, "limit.js", "module.exports = 2");
    watch.runs(&["FAIL reads", "PASS other"]);
    save(&project, "jest.config.json", "{");
    assert!(watch.runs(&[]).contains("jest.config.json"));
    save(&project, "jest.config.json", r#"{ "globals": { "limit": 1 } }"#);
    watch.runs(&["PASS other", "PASS reads"]);
}

#[test]
fn the_keys_are_those_of_jest() {
    let project = project();
    project.write("other.spec.js", "test('other', () => expect(1).toMatchInlineSnapshot(`1`))");
    project.write("snap.spec.js", "test('snap', () => expect(2).toMatchSnapshot())");
    project.write(
        "__snapshots__/snap.spec.js.snap",
        "// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[`snap 1`] = `1`;\n",
    );
    let mut watch = Watching::start(project.command(&["--watchAll"]));
    watch.runs(&["FAIL snap", "PASS card", "PASS one", "PASS other"]);
    watch.until("Press u to update");
    watch.press("f").runs(&["FAIL snap"]);
    watch.press("u").runs(&["PASS snap"]);
    assert!(watch.press("\n").runs(&[]).contains("No failed test found."));
    watch.press("a").runs(&["PASS card", "PASS one", "PASS other", "PASS snap"]);
    watch.press("p/ox\x7fne.spec\n").runs(&["PASS one"]);
    assert!(watch.press("p(\n").runs(&[]).contains("not a valid regular expression"));
    watch.press("c").runs(&["PASS card", "PASS one", "PASS other", "PASS snap"]);
    watch.press("tcard\n").runs(&["PASS card"]);
    assert!(watch.press("q").child.wait().unwrap().success());
}

#[test]
fn render_prints_again_after_a_save() {
    let project = project();
    project.write("A.vue", "<template><p>first</p></template>");
    let mut command = binary();
    command.args(["render", "A.vue", "--watch"]).current_dir(project.path(""));
    let watch = Watching::start(command);
    assert!(watch.until("Watching").contains("<p>first</p>"));
    save(&project, "A.vue", "<template><p>{{ ( }}</p></template>");
    assert!(watch.until("Watching").contains("error"));
    save(&project, "A.vue", "<template><p>second</p></template>");
    assert!(watch.until("Watching").contains("<p>second</p>"));
}

#[test]
fn a_trace_explains_each_update() {
    let app = r#"<template><div @click="n++, seen.push({})"><Count :n="n" />{{ seen.length }}</div></template>
        <script>
        const Count = { name: 'Count', props: ['n'], render(h) { return h('b', this.n) } }
        export default { components: { Count }, data: () => ({ n: 0, seen: [] }) }
        </script>"#;
    let folder = Folder::with(&[("App.vue", app), ("steps.js", "click('div')")]);
    let outcome = folder.vuelet(&["render", "App.vue", "--script", "steps.js", "--trace"]);
    assert_eq!(outcome.stdout, "<div><b>1</b>1</div>\n");
    let expected = "Update 1
  changed  n: 0 → 1
  changed  push() gave Array(1)
  rendered <App> at App.vue
  changed  n: 0 → 1
    textContent text#4 \"1\"
  rendered <Count>
    textContent text#3 \"1\"
";
    assert_eq!(outcome.stderr, expected);
}
