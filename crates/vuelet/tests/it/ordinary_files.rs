//! Projects as people really save and install them, and text that must stay text.

use serde_json::Value;

use crate::command::Folder;

const PROJECT: &[(&str, &str)] = &[
    ("package.json", "{\n\"name\": \"app\"\n}\n"),
    (
        "jest.config.json",
        "{\n\"transform\": {\"js$\": \"babel-jest\", \"vue$\": \"vue-jest\"}, \"setupFiles\": [\"./set up.js\"]\n}\n",
    ),
    ("tsconfig.json", "// Paths\n{\"compilerOptions\": {/* one */ \"paths\": {\"lib/*\": [\"./src/*\"],},},}\n"),
    (".babelrc", "{\n\"presets\": [\"@babel/preset-env\"]\n}\n"),
    (".env", "VUE_APP_A=é\nVUE_APP_B=2\n"),
    ("vue.config.js", "module.exports = { resolve: { alias: {\nui: require('path').resolve(__dirname, 'src') } } }\n"),
    ("set up.js", "#!/usr/bin/env node\nglobal.text = `a\nb`\n"),
    (
        "src/Café.vue",
        "<template>\n  <pre>a\n{{ n }}</pre>\n</template>\n<script>\nexport default { props: ['n'] }\n</script>\n",
    ),
    ("src/props.json", "{\n\"n\": 1\n}\n"),
    ("main.js", "import C from 'ui/Café.vue'\nconsole.log(C.props, process.env.VUE_APP_A, process.env.VUE_APP_B)\n"),
    (
        "a.spec.js",
        "/**\n * @jest-environment jsdom\n */\nimport { mount } from '@vue/test-utils'\nimport C from 'lib/Café.vue'\n\
         import propsData from './src/props.json'\ntest('é', () => {\n  \
         expect(mount(C, { propsData }).html()).toMatchSnapshot()\n  expect({ text }).toMatchInlineSnapshot()\n})\n",
    ),
    (
        "__snapshots__/a.spec.js.snap",
        "// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[`é 1`] = `\n\"<pre>a\n1</pre>\"\n`;\n",
    ),
];

#[test]
fn a_project_with_byte_order_marks_and_crlf_runs_as_a_clean_one() {
    let as_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let (clean, saved) = (Folder::with(PROJECT), Folder::with(&[]));
    PROJECT.iter().for_each(|(name, text)| saved.write(name, as_on_windows(text)));
    for folder in [&clean, &saved] {
        folder.vuelet(&["run", "main.js"]).prints("[ 'n' ] é 2");
        folder.test(&[]).fails(0, &["Snapshots:   1 written, 1 passed, 2 total"]);
        folder.test(&["--ci"]).fails(0, &["Snapshots:   2 passed, 2 total"]);
    }
    assert_eq!(saved.read("a.spec.js"), as_on_windows(&clean.read("a.spec.js")));
}

#[test]
fn an_extension_may_be_in_upper_case() {
    Folder::with(&[("A.VUE", "<template><p/></template>")]).vuelet(&["render", "A.VUE"]).prints("<p></p>");
}

#[test]
fn a_broken_manifest_is_named() {
    let folder = Folder::with(&[("package.json", "{,}"), ("main.js", "require('./a')"), ("a.js", "")]);
    folder.vuelet(&["run", "main.js"]).fails(1, &["package.json is not valid JSON"]);
}

#[test]
fn packages_resolve_through_the_links_of_pnpm() {
    let folder = Folder::with(&[
        ("app/package.json", "{}"),
        ("app/main.js", "console.log(require('a'), require('a/index.js') === require('a'))"),
        ("app/a.test.js", "jest.mock('a', () => 1); test('a', () => expect(jest.requireActual('a').b).toBe(2))"),
        ("store/a@1/node_modules/a/index.js", "exports.b = require('b')"),
        ("store/b@1/node_modules/b/index.js", "module.exports = 2"),
    ]);
    folder.link("app/node_modules/a", "../../store/a@1/node_modules/a");
    folder.link("store/a@1/node_modules/b", "../../b@1/node_modules/b");
    folder.link("shortcut", "app");
    folder.vuelet(&["run", "shortcut/main.js"]).prints("{ b: 2 } true");
    folder.test(&["--config=shortcut/package.json"]).fails(0, &["1 passed"]);
}

const AWKWARD: &str = "</p><script>\"&amp;'`${a}\\]]>{{ b }}\n::error::%0A";

#[test]
fn data_stays_text_in_html() {
    let component = "<template><p :title='a'>{{ a }}</p></template><script>export default { props: ['a'] }</script>";
    let props = serde_json::json!({ "a": AWKWARD }).to_string();
    let text = AWKWARD.replace('&', "&amp;");
    let (title, text) = (text.replace('"', "&quot;"), text.replace('<', "&lt;").replace('>', "&gt;"));
    let outcome = Folder::with(&[("A.vue", component)]).vuelet(&["render", "A.vue", "--props", &props]);
    outcome.prints(&format!("<p title=\"{title}\">{text}</p>"));
}

#[test]
fn data_stays_text_in_snapshots_and_reports() {
    let spec = format!(
        "const text = {};\ntest(text, () => {{\n  expect(text).toMatchSnapshot()\n  expect(text).toMatchInlineSnapshot()\n  \
         if (process.argv) throw new Error(text + '\\0\\x1b')\n}})",
        Value::from(AWKWARD)
    );
    let folder = Folder::with(&[("package.json", "{}"), ("a.test.js", &spec)]);
    folder.test(&[]).fails(1, &["2 snapshots written"]);
    let report: Value = serde_json::from_str(&folder.test(&["--ci", "--json"]).stdout).unwrap();
    assert_eq!(report["snapshot"]["matched"], 2);
    assert_eq!(report["testResults"][0]["assertionResults"][0]["title"], AWKWARD);

    let outcome = folder.test(&["--reporters=jest-junit", "--reporters=github-actions"]);
    let xml = folder.read("junit.xml");
    assert!(
        xml.contains("&lt;/p&gt;&lt;script&gt;") && !xml.contains("<script>") && !xml.contains(['\0', '\x1b']),
        "{xml}"
    );
    let output = outcome.stdout + &outcome.stderr;
    assert_eq!(output.lines().filter(|line| line.starts_with("::error")).count(), 1, "{output}");
}
