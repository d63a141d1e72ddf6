//! `vuelet test` on throwaway projects.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::command::{Folder, Outcome, repository};

pub(crate) const PASSES: &str = "test('passes', () => expect(1).toBe(1))";

pub(crate) struct Project(Folder);

impl Project {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        // The name has characters that mean something in a pattern.
        Self(Folder::named("vuelet (é) [a]+", files))
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        self.0.write(name, text);
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        self.0.read(name)
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = self.0.command(env!("CARGO_BIN_EXE_vuelet"));
        command.arg("test").args(args).env_remove("FORCE_COLOR").env_remove("NODE_ENV");
        command
    }

    pub(crate) fn test(&self, args: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(args))
    }

    pub(crate) fn list(&self, args: &[&str]) -> Vec<String> {
        let root = format!("{}/", self.0.path().canonicalize().unwrap().display());
        self.test(&[&["--listTests"], args].concat())
            .expect(0, &[])
            .stdout
            .lines()
            .map(|it| it.replace(&root, ""))
            .collect()
    }
}

#[test]
fn the_test_utils_behave_as_the_package_does() {
    let root = repository("tests/test-utils");
    Project::new(&[]).test(&["--ci", "-c", root.to_str().unwrap()]).expect(0, &["Test Suites: 3 passed"]);
}

#[test]
fn a_failure_is_shown_with_its_source_and_console_output() {
    let spec = "describe('a', () => {\n  test('b', () => {\n    console.log('said')\n    expect(1).toBe(2)\n  })\n  test.todo('c')\n})";
    let project = Project::new(&[("src/a.test.js", spec), ("b.spec.js", PASSES)]);
    project.test(&[]).expect(
        1,
        &[
            "FAIL src/a.test.js\n  ● Console\n\n    console.log\n      said\n",
            "  ● a › b\n\n    expect(received).toBe(expected)",
            "    > 4 |     expect(1).toBe(2)\n",
            "PASS ./b.spec.js\n",
            "Test Suites: 1 failed, 1 passed, 2 total\nTests:       1 failed, 1 todo, 1 passed, 3 total\n",
        ],
    );
    let quiet = project.test(&["--silent", "--verbose"]);
    assert!(!quiet.expect(1, &["  a\n    ✕ b", "    ✎ todo c\n"]).stderr.contains("● Console"));
    assert!(!quiet.stderr.contains('\x1b'));
    project.test(&["--colors"]).expect(1, &["\x1b["]);
    project.test(&["-t", "passes", "b.spec"]).expect(0, &["matching /b.spec/i with tests matching \"passes\""]);
    project.test(&["--onlyFailures"]).expect(1, &["Test Suites: 1 failed, 1 total"]);
}

#[test]
fn a_failure_points_at_the_name_of_its_matcher() {
    Project::new(&[("a.test.js", "it('x', () => expect(1).toBe(2))")]).test(&[]).expect(1, &["a.test.js:1:25"]);
}

#[test]
fn json_is_in_jests_format() {
    let project = Project::new(&[
        ("a.test.js", "describe('a', () => { it('b', () => {}); it.skip('c', () => {}) })"),
        ("b.test.js", "("),
    ]);
    let report: Value = serde_json::from_str(&project.test(&["--json"]).expect(1, &[]).stdout).unwrap();
    assert_eq!(
        [&report["numPassedTests"], &report["numPendingTests"], &report["numRuntimeErrorTestSuites"]],
        [1; 3].map(Value::from).each_ref()
    );
    assert_eq!(report["testResults"][0]["assertionResults"][0]["fullName"], "a b");
    assert_eq!(report["testResults"][1]["status"], "failed");
    assert_eq!(project.test(&["--json", "--outputFile=out/r.json"]).stdout, "");
    assert!(project.0.path().join("out/r.json").exists());
}

#[test]
fn files_are_found_as_jest_finds_them() {
    let names = ["__tests__/a.js", "b.spec.ts", "c.js", "lib/d.test.jsx", "lib/test.js", "node_modules/e/e.test.js"];
    let project = Project::new(&names.map(|name| (name, PASSES)));
    assert_eq!(project.list(&[]), ["__tests__/a.js", "b.spec.ts", "lib/d.test.jsx", "lib/test.js"]);
    assert_eq!(project.list(&["SPEC", "./lib/test.js"]), ["b.spec.ts", "lib/test.js"]);
    let with = |config| project.list(&["--config", config]);
    assert_eq!(with(r#"{"testMatch": ["<rootDir>/{b,c}*.(js|ts)", "!**/*.ts"]}"#), ["c.js"]);
    assert_eq!(with(r#"{"testMatch": ["**/lib/!(test).@(js|jsx)"]}"#), ["lib/d.test.jsx"]);
    assert_eq!(
        with(r#"{"testRegex": "\\.js$", "testPathIgnorePatterns": ["<rootDir>/lib"]}"#),
        ["__tests__/a.js", "c.js"]
    );
    assert_eq!(
        with(r#"{"projects": [{"roots": ["lib"]}, "<rootDir>/__tests*"]}"#),
        ["__tests__/a.js", "lib/d.test.jsx", "lib/test.js"]
    );
    project.test(&["nothing"]).expect(1, &["No tests found"]);
    project.test(&["nothing", "--passWithNoTests"]).expect(0, &["No tests found"]);
}

#[test]
fn shards_are_those_of_jest() {
    let project = Project::new(
        &["a", "b", "c", "d", "e"].map(|name| format!("{name}.test.js")).each_ref().map(|name| (name.as_str(), PASSES)),
    );
    assert_eq!(project.list(&["--shard=1/2"]), ["a.test.js", "c.test.js", "d.test.js"]);
    assert_eq!(project.list(&["--shard=2/2"]), ["b.test.js", "e.test.js"]);
    project.test(&["--shard=3/2"]).expect(2, &["INDEX/COUNT"]);
}

#[test]
fn a_configuration_script_sets_options_and_the_environment() {
    let config = "\u{feff}process.env.TZ = 'Asia/Tokyo'\r\nexport default async () => ({ preset: './base', globals: { A: 1 },
        setupFiles: ['./own'], globalSetup: '<rootDir>/start.js', moduleNameMapper: { '^#(.*)': '<rootDir>/lib/$1' } })";
    let spec = "import name from '#name'
        test('x', () => expect([A, B, order, name, process.env.STARTED, new Date(0).getHours(), location.host])
            .toEqual([1, 2, 'ab', 'n', 'yes', 9, 'example.org']))";
    let preset =
        r#"{ "globals": { "A": 0, "B": 2 }, "setupFiles": ["<rootDir>/first.js"], "testURL": "https://example.org" }"#;
    Project::new(&[
        ("jest.config.mjs", config),
        ("base/jest-preset.json", preset),
        ("first.js", "global.order = 'a'"),
        ("own.js", "order += 'b'"),
        ("start.js", "module.exports = async () => { process.env.STARTED = 'yes' }"),
        ("lib/name.js", "export default 'n'"),
        ("a.test.js", spec),
    ])
    .test(&[])
    .expect(0, &[]);
}

#[test]
fn the_preset_of_vue_cli_is_built_in() {
    let spec = "import { shallowMount } from '@vue/test-utils'; import A from '@/A'
        test('x', () => expect(shallowMount(A).html()).toBe('<p class=\"red\">\\n  <inner-stub></inner-stub>\\n</p>'))";
    Project::new(&[
        ("package.json", r#"{ "jest": { "preset": "@vue/cli-plugin-unit-jest", "snapshotSerializers": [] } }"#),
        ("babel.config.js", "module.exports = api => (api.cache(true), { presets: ['@vue/cli-plugin-babel/preset'] })"),
        ("src/A.vue", "<template><p :class='$style.red'><Inner/></p></template><script setup>import Inner from './Inner'</script><style module scoped>.red {}</style>"),
        ("src/Inner.vue", "<template><i/></template><script>export default { name: 'Inner' }</script>"),
        ("tests/unit/a.spec.js", spec),
    ])
    .test(&[])
    .expect(0, &["1 passed"]);
}

#[test]
fn installed_versions_decide_the_defaults() {
    let spec = "test('x', () => { jest.useFakeTimers(); console.log(typeof window, jest.isMockFunction(setTimeout)); expect({}).toMatchSnapshot() })";
    for (version, said, stored) in [("26.6.3", "object true", "`Object {}`"), ("29.7.0", "undefined false", "`{}`")] {
        let project = Project::new(&[
            ("node_modules/jest/package.json", &format!(r#"{{"version": "{version}"}}"#)),
            ("a.test.js", spec),
        ]);
        project.test(&[]).expect(0, &[said]);
        assert!(fs::read_to_string(project.0.path().join("__snapshots__/a.test.js.snap")).unwrap().contains(stored));
    }
}

#[test]
fn a_setting_that_cannot_be_followed_is_named() {
    for (file, text, named) in [
        ("jest.config.json", r#"{"transform": {"\\.x$": "./mine.js"}}"#, "`./mine.js` was not found"),
        ("jest.config.json", r#"{"testEnvironment": "happy-dom"}"#, "test environment `happy-dom`"),
        ("jest.config.json", r#"{"resolver": "mine"}"#, "option `resolver`"),
        ("jest.config.json", r#"{"setupFiles": ["./gone"]}"#, "`./gone` was not found"),
        ("jest.config.json", r#"{"roots": 3}"#, "option `roots`"),
        ("jest.config.js", "module.exports = {\n  a: b() }", "jest.config.js:2"),
        (".babelrc", "{ env: { test: { plugins: [['rewire', {}]] } } }", "Babel plugin `rewire`"),
    ] {
        Project::new(&[(file, text), ("a.test.js", PASSES)]).test(&[]).expect(2, &[named]);
    }
    let project = Project::new(&[("jest.config.json", r#"{"testMach": []}"#), ("a.test.js", PASSES)]);
    project.test(&[]).expect(0, &["unknown option `testMach`"]);
}

#[test]
fn each_file_has_its_own_state_and_environment() {
    let spec = "import shared from './shared'; import { once } from './other'
        test('x', () => { console.log('random', Math.random()); expect([++shared.count, ++global.count, once]).toEqual([1, 1, 1]) })";
    let project = Project::new(&[
        ("jest.config.json", r#"{"setupFilesAfterEnv": ["./setup.js"]}"#),
        ("setup.js", "global.count = 0; Math.random()"),
        ("shared.js", "console.log('loaded'); export default { count: 0 }"),
        ("other.js", "export const once = (global.loads = (global.loads || 0) + 1)"),
        ("a.test.js", spec),
        ("b.test.js", spec),
        ("c.test.js", "/** @jest-environment node */ test('x', () => expect(typeof document).toBe('undefined'))"),
    ]);
    for workers in ["-i", "-w=3"] {
        let outcome = project.test(&[workers]);
        assert_eq!(outcome.expect(0, &["3 passed"]).stderr.matches("loaded").count(), 2);
        let numbers: Vec<&str> = outcome.stderr.lines().filter(|line| line.contains("random 0.")).collect();
        assert_ne!(numbers[0], numbers[1]);
    }
}

/// Enough source for its loading to be worth sharing.
fn large(source: &str) -> String {
    format!("{source}\n/*{}*/", " ".repeat(200_000))
}

#[test]
fn imports_are_shared_only_where_that_changes_nothing() {
    let module = |name: &str, imports: &str| large(&format!("{imports}; (global.order ??= []).push('{name}')"));
    let spec =
        |imports: &str, order: &str| format!("{imports}; test('x', () => expect(order.join('')).toBe('{order}'))");
    let mut files = vec![
        ("a.js", module("a", "")),
        ("b.js", module("b", "import './a'")),
        ("x.js", module("x", "import './y'")),
        ("y.js", module("y", "import './x'")),
        ("c.js", module("c", "")),
        ("m.js", module("m", "import './c'")),
        ("helper.js", module("h", "jest.doMock('./b', () => 0)")),
        ("setup.js", "jest.mock('./m', () => 0)".to_owned()),
        ("jest.config.json", r#"{"setupFilesAfterEnv": ["./setup.js"]}"#.to_owned()),
        ("random.js", large("console.log('drew', Math.random())")),
    ];
    let specs = [
        spec("import './b'; import './c'", "abc"),
        spec("import './c'; import './b'", "cab"),
        spec("import './x'", "yx"),
        spec("import './y'", "xy"),
        spec("import './m'; import './a'", "a"),
        spec("import './helper'; import './b'; import './c'", "hc"),
        spec("import './b'; jest.mock('./a', () => 0)", "b"),
        spec("global.order = ['!']; require('./a')", "!a"),
        spec("import './random'; import './a'", "a"),
    ];
    let names: Vec<String> = (0..2 * specs.len()).map(|index| format!("{index}.test.js")).collect();
    files.extend(names.iter().map(String::as_str).zip(specs.into_iter().cycle()));
    let outcome = Project::new(&files.iter().map(|(name, text)| (*name, text.as_str())).collect::<Vec<_>>()).test(&[]);
    let drawn: Vec<&str> =
        outcome.expect(0, &["18 passed"]).stderr.lines().filter(|it| it.contains("drew 0.")).collect();
    assert_eq!(drawn[0], drawn[1]);
}

#[test]
fn a_shared_import_that_throws_fails_each_file() {
    let spec = format!("import './broken'; {PASSES}");
    let project =
        Project::new(&[("broken.js", &large("throw new Error('no')")), ("a.test.js", &spec), ("b.test.js", &spec)]);
    assert_eq!(project.test(&[]).expect(1, &["2 failed"]).stderr.matches("failed to run\n\n    no\n").count(), 2);
}

#[test]
fn shared_code_that_asks_for_the_test_path_runs_for_each_file() {
    let spec = "import './seen'; test('x', () => expect(global.seen).toBe(__filename))";
    for config in ["{}", r#"{"setupFilesAfterEnv": ["./seen.js"]}"#] {
        let seen = &large("global.seen = expect.getState().testPath");
        let project =
            Project::new(&[("jest.config.json", config), ("seen.js", seen), ("a.test.js", spec), ("b.test.js", spec)]);
        project.test(&[]).expect(0, &["2 passed"]);
    }
}

#[test]
fn a_hang_or_endless_growth_costs_one_file() {
    let project = Project::new(&[
        ("hangs.test.js", "test('first', () => {}); test('spins', () => { for (;;) console.log(1) }, 1)"),
        ("grows.test.js", "test('doubles', () => { const all = []; for (;;) all.push('x'.repeat(1e7)) }, 60000)"),
        ("fine.test.js", PASSES),
    ]);
    project.test(&["--hangTimeout=1500", "--maxMemory=300", "--silent"]).expect(
        1,
        &[
            "The test \"spins\" ran for 1.501 s",
            "The test \"doubles\" took more than 300 MB",
            "2 failed, 1 passed, 3 total",
        ],
    );
}

#[test]
fn a_set_up_file_that_hangs_fails_every_file_at_once() {
    let config = r#"{"setupFiles": ["./setup.js"]}"#;
    let project = Project::new(&[
        ("jest.config.json", config),
        ("setup.js", "for (;;);"),
        ("a.test.js", PASSES),
        ("b.test.js", PASSES),
    ]);
    project.test(&["--hangTimeout=300"]).expect(1, &["A set-up file or an import ran for 0.3 s", "2 failed, 2 total"]);
}

#[test]
fn bail_stops_the_run() {
    let fails = "test('x', () => { throw 1 })";
    let project = Project::new(&[("a.test.js", fails), ("b.test.js", fails), ("c.test.js", fails)]);
    project.test(&["-i", "--bail", "test.js"]).expect(1, &["1 failed, 1 of 3 total"]);
    project.test(&["-i", "--bail", "2"]).expect(1, &["2 failed, 2 of 3 total"]);
}

#[test]
fn snapshots_are_written_checked_and_pruned() {
    let project = Project::new(&[("a.test.js", "test('x', () => expect(1).toMatchSnapshot())")]);
    project.test(&["--ci"]).expect(1, &["1 snapshot failed"]);
    project.test(&[]).expect(0, &["1 snapshot written from 1 test suite"]);
    project.write("__snapshots__/gone.test.js.snap", "");
    project.test(&[]).expect(1, &["Snapshots:   1 file obsolete, 1 passed, 1 total"]);
    project.test(&["-u"]).expect(0, &["1 snapshot file removed"]);
    project.test(&["--ci"]).expect(0, &["Snapshots:   1 passed, 1 total"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_worker_outlives_the_command() {
    let project = Project::new(&[("a.test.js", "for (;;);"), ("b.test.js", "for (;;);")]);
    let root = project.0.path().canonicalize().unwrap();
    let processes = || {
        let all = fs::read_dir("/proc").unwrap().flatten();
        all.filter(|entry| fs::read_link(entry.path().join("cwd")).is_ok_and(|folder| folder == root)).count()
    };
    let wait_until = |done: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !done() {
            assert!(start.elapsed() < Duration::from_secs(20), "{} processes", processes());
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    let mut command = project.command(&["-w=2"]).stderr(Stdio::null()).spawn().unwrap();
    wait_until(&|| processes() >= 5);
    command.kill().unwrap();
    command.wait().unwrap();
    wait_until(&|| processes() == 0);
}
