//! `vuelet test --coverage`. The figures for scripts are those that Jest 29 gives.

use serde_json::{Value, json};

use crate::runner::{PASSES, Project};

const SIGN: &str = "export function sign(n = 0) {
  if (n < 0) {
    return -1
  }
  return n > 0 ? 1 : 0
}
export const unused = () => '<b>'
";
const SIGN_SPEC: &str = "import { sign } from './src/sign'\ntest('sign', () => expect(sign(2)).toBe(1))";

const LIST: &str = r#"<template>
  <div>
    <p v-if="busy">Wait</p>
    <ul v-else-if="items.length">
      <li v-for="item in items" :key="item" @click="picked = item">{{ item }}</li>
    </ul>
    <section v-else>
      <p><b>Nothing</b></p>
    </section>
    <i v-for="tag in []">{{ tag }}</i>
    <header><h1><b>Static</b></h1></header>
    <button v-if="items" @click="clear">Clear</button>
    <slot>
      No footer
    </slot>
    <Row>
      <template #shown><u>a</u></template>
      <template #hidden><u>b</u></template>
    </Row>
  </div>
</template>
<script>
export default {
  components: { Row: { render(h) { return h('p', this.$scopedSlots.shown()) } } },
  props: ['busy', 'items'],
  data: () => ({ picked: null }),
  methods: { clear() { this.$emit('clear') } },
}
</script>
"#;
const LIST_SPEC: &str = "import { mount } from '@vue/test-utils'
import List from './List.vue'
test('picks', () => {
  const wrapper = mount(List, { propsData: { items: ['a', 'b'] }, slots: { default: '<hr>' } })
  wrapper.find('li').trigger('click')
  expect(wrapper.vm.picked).toBe('a')
})";

fn project(config: Value) -> Project {
    Project::new(&[("jest.config.json", &config.to_string()), ("src/sign.js", SIGN), ("sign.spec.js", SIGN_SPEC)])
}

/// The values of one kind of line in `lcov.info`.
fn lcov(project: &Project, key: &str) -> String {
    let text = project.read("coverage/lcov.info");
    text.lines().filter_map(|line| line.strip_prefix(key)?.strip_prefix(':')).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_script_is_reported_as_istanbul_reports_it() {
    let project = project(json!({}));
    project.test(&[]).expect(0, &[]);
    assert!(!project.path("coverage").exists());

    let table = "\
----------|---------|----------|---------|---------|-------------------
File      | % Stmts | % Branch | % Funcs | % Lines | Uncovered Line #s \n\
----------|---------|----------|---------|---------|-------------------
All files |      60 |       40 |      50 |      75 |                   \n \
 sign.js  |      60 |       40 |      50 |      75 | 3                 \n\
----------|---------|----------|---------|---------|-------------------\n";
    assert_eq!(project.test(&["--coverage"]).expect(0, &[]).stdout, table);
    assert_eq!(lcov(&project, "SF"), "src/sign.js");
    assert_eq!(lcov(&project, "DA"), "2,1 3,0 5,1 7,1");
    assert_eq!(lcov(&project, "FNDA"), "1,sign 0,(anonymous_1)");
    assert_eq!(lcov(&project, "BRDA"), "1,0,0,0 2,1,0,0 2,1,1,1 5,2,0,1 5,2,1,0");
    assert!(project.read("coverage/clover.xml").contains(r#"<line num="3" count="0" type="stmt"/>"#));

    let stored: Value = serde_json::from_str(&project.read("coverage/coverage-final.json")).unwrap();
    let counts = &stored[project.path("src/sign.js").to_str().unwrap()]["s"];
    assert_eq!(counts, &json!({ "0": 1, "1": 0, "2": 1, "3": 1, "4": 0 }));
    let results: Value = serde_json::from_str(&project.test(&["--coverage", "--json"]).stdout).unwrap();
    assert_eq!(results["coverageMap"], stored);
}

#[test]
fn a_template_is_counted_on_its_own_lines() {
    for source in [LIST.to_owned(), format!("\u{feff}{}", LIST.replace('\n', "\r\n"))] {
        let project = Project::new(&[("List.vue", &source), ("list.spec.js", LIST_SPEC)]);
        project.test(&["--coverage"]).expect(0, &["| 3,7-10,14,18,27 "]);
        let lines = "2,1 3,0 4,1 5,2 7,0 8,0 10,0 11,1 12,1 13,1 14,0 16,1 17,1 18,0 24,1 26,1 27,0";
        assert_eq!(lcov(&project, "DA"), lines);
        assert_eq!(lcov(&project, "BRDA"), "3,0,0,0 5,1,0,2 4,2,0,1 7,3,0,0 10,4,0,0 12,5,0,1 12,5,1,0 13,6,0,0");
        assert!(lcov(&project, "FN").starts_with("5,(anonymous_0) 12,(anonymous_1)"));
        assert!(lcov(&project, "FNDA").starts_with("1,(anonymous_0) 0,(anonymous_1)"));
        let page = project.read("coverage/lcov-report/List.vue.html");
        assert!(
            page.contains(r#"<mark class="low">&lt;p v-if="busy"&gt;Wait&lt;/p&gt;</mark></code><em>branch never"#)
        );
        assert!(!page.contains("<script"));
    }
}

#[test]
fn what_runs_before_the_fork_counts_once_for_each_test_file() {
    let project = project(json!({ "collectCoverage": true, "setupFiles": ["./setup.js"] }));
    project.write("setup.js", "require('./src/sign').sign(-1)");
    project.write("a.spec.js", PASSES);
    project.write("b.spec.js", SIGN_SPEC);
    for workers in ["1", "3"] {
        project.test(&["-w", workers]).expect(0, &[]);
        assert_eq!((&*lcov(&project, "SF"), &*lcov(&project, "DA")), ("src/sign.js", "2,5 3,3 5,2 7,3"));
    }
    assert_eq!(project.test(&["--no-coverage"]).expect(0, &[]).stdout, "");
}

#[test]
fn the_configuration_chooses_files_and_reports() {
    let project = project(json!({
        "collectCoverageFrom": ["**/*.{js,vue}", "!src/left/**"],
        "coveragePathIgnorePatterns": ["<rootDir>/src/ignored"],
        "coverageDirectory": "<rootDir>/out",
        "coverageReporters": ["json-summary", "text-summary", "cobertura", "html", ["text", { "skipFull": true }]],
    }));
    for name in ["src/left/a.js", "src/ignored.js", "src/__mocks__/sign.js", "src/deep/a&b #1.js"] {
        project.write(name, "throw new Error('never loaded')");
    }
    project.write("src/Idle.vue", "<template><p/></template>");
    project.write("src/broken.js", "export default (");
    let rows = ["\n src ", "\n  Idle.vue ", "\n src/deep ", "Statements   : 42.85% ( 3/7 )", "no coverage for"];
    project.test(&["--coverage"]).expect(0, &rows);
    let summary: Value = serde_json::from_str(&project.read("out/coverage-summary.json")).unwrap();
    assert_eq!(summary.as_object().unwrap().len(), 4);
    assert_eq!(summary["total"]["lines"], json!({ "total": 6, "covered": 3, "skipped": 0, "pct": 50 }));
    assert!(project.read("out/cobertura-coverage.xml").contains(r#"filename="src/deep/a&amp;b #1.js""#));
    assert!(project.read("out/index.html").contains(r#"<a href="src/deep/a%26b%20%231.js.html">a&amp;b #1.js</a>"#));
    assert!(project.path("out/src/deep/a&b #1.js.html").is_file() && !project.path("coverage").exists());

    project.test(&["--coverage", "--findRelatedTests", "src/sign.js"]).expect(0, &["Statements   : 60% ( 3/5 )"]);
}

#[test]
fn a_missed_threshold_fails_the_run() {
    let project = project(json!({ "collectCoverage": true, "collectCoverageFrom": ["src/**"] }));
    project.write("src/other/idle.js", "idle()");
    let check = |threshold: Value, code, parts: &[&str]| {
        project.test(&["--coverageThreshold", &threshold.to_string()]).expect(code, parts);
    };
    check(json!({ "global": { "lines": 60 } }), 0, &[]);
    check(
        json!({ "global": { "lines": 60.5 } }),
        1,
        &[r#""global" coverage threshold for lines (60.5%) not met: 60%"#],
    );
    check(json!({ "global": { "lines": 75 }, "./src/other/": { "lines": 0 } }), 0, &[]);
    check(
        json!({ "global": { "branches": -2 } }),
        1,
        &["Uncovered count for branches (3) exceeds global threshold (2)"],
    );
    check(
        json!({ "./src/**/*.js": { "lines": 50 } }),
        1,
        &[r#"idle.js" coverage threshold for lines (50%) not met: 0%"#],
    );
    check(json!({ "./lib": { "lines": 1 } }), 1, &["Coverage data for ./lib was not found"]);
    check(json!({ "global": { "lines": "most" } }), 2, &["option `coverageThreshold`"]);
}
