//! The reporters for CI systems.

use crate::command::Outcome;
use crate::runner::{PASSES, Project};

const SPEC: &str = r#"describe('a <b> & "c"', () => {
  test('{title}, 100%: ]]>\n::notice::\x00\uffff', () => {
    throw new Error('<\x1b[31mred\x1b[0m>\nsecond')
  })
  test.skip('later', () => {})
})"#;

#[test]
fn junit_holds_every_verdict_as_text() {
    let project = Project::new(&[("a.spec.js", SPEC), ("b.spec.js", PASSES), ("c.spec.js", "import './gone'")]);
    let outcome = project.test(&["--reporters=jest-junit"]);
    assert_eq!(outcome.expect(1, &[]).stderr, "");
    let xml = project.read("junit.xml");
    for part in [
        r#"<testsuites name="jest tests" tests="4" failures="1" errors="1""#,
        r#"<testsuite name="a &lt;b&gt; &amp; &quot;c&quot;" tests="2""#,
        "&quot;c&quot; {title}, 100%: ]]&gt;",
        r#"<failure message="Error: &lt;red&gt;">"#,
        "<skipped/>",
        r#"<testcase name="c.spec.js" classname="Test suite failed to run""#,
    ] {
        assert!(xml.contains(part), "no {part} in {xml}");
    }
    assert!(!xml.contains(['\0', '\x1b', '\u{ffff}']));
}

#[test]
fn junit_takes_its_options_from_the_usual_places() {
    let manifest = r#"{
        "jest-junit": { "titleTemplate": "{filename}: {title}" },
        "jest": { "reporters": ["default", ["jest-junit", { "outputDirectory": "<rootDir>/out", "addFileAttribute": true }]] }
    }"#;
    let project = Project::new(&[("package.json", manifest), ("src/b.spec.js", PASSES)]);
    Outcome::of(project.command(&[]).env("JEST_JUNIT_OUTPUT_NAME", "1.xml")).expect(0, &["PASS src/b.spec.js"]);
    let xml = project.read("out/1.xml");
    assert!(xml.contains(r#"<testcase name="b.spec.js: passes""#) && xml.contains(r#"file="src/b.spec.js""#), "{xml}");
}

#[test]
fn annotations_point_at_the_line_from_the_checkout() {
    let config = r#"{ "reporters": ["github-actions", "summary"] }"#;
    let project = Project::new(&[("web/jest.config.json", config), ("web/a.spec.js", SPEC)]);
    let mut command = project.command(&["-c", "web"]);
    let local = Outcome::of(command.env_remove("GITHUB_ACTIONS"));
    assert!(!local.expect(1, &["Tests: "]).stderr.contains("::error") && !local.stderr.contains("FAIL"));

    let annotation =
        "\n::error file=web/a.spec.js,line=3,title=a <b> & \"c\" › {title}%2C 100%25%3A ]]>%0A%3A%3Anotice";
    let outcome = Outcome::of(command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", project.path("")));
    assert!(!outcome.expect(1, &[annotation, "::Error: <red>%0Asecond%0A"]).stderr.contains("\n::notice"));
}

#[test]
fn another_reporter_gets_a_warning_and_the_default_report() {
    let project = Project::new(&[("a.spec.js", PASSES)]);
    project.test(&["--reporters", "./mine.js"]).expect(0, &["`./mine.js` is not run", "PASS ./a.spec.js"]);
}
