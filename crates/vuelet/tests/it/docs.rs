//! The commands and examples in the manual work as they are written.

use std::fs;
use std::path::{Path, PathBuf};

use crate::command::{Folder, vuelet};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(page: &str) -> String {
    fs::read_to_string(root().join(page)).unwrap()
}

#[test]
fn commands_that_render_an_example_print_it() {
    for page in ["README.md", "examples/README.md", "docs/cli.md"] {
        let text = read(page);
        let lines = text.lines().map(str::trim).filter(|line| line.contains(" examples/"));
        let commands: Vec<_> = lines
            .filter_map(|line| line.strip_prefix("cargo run -p vuelet -- ").or(line.strip_prefix("vuelet ")))
            .collect();
        assert!(!commands.is_empty(), "{page}");
        for command in commands {
            let outcome = vuelet(&root(), &command.split_whitespace().collect::<Vec<_>>());
            assert!(outcome.status == 0 && !outcome.stdout.is_empty(), "{command}: {outcome:#?}");
        }
    }
}

#[test]
fn the_readmes_commands_work_in_a_project() {
    let testing = read("docs/testing.md");
    let spec = testing.split("```js\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let main = "import Vue from 'vue'\nimport Card from './Card'\n\
                new Vue({ render: h => h(Card, { props: { title: 'App' } }) }).$mount('#app')";
    let card = "<template><h1>{{ title }}</h1></template><script>export default { props: ['title'] }</script>";
    let folder = Folder::with(&[("counter.spec.js", spec), ("src/main.js", main), ("src/Card.vue", card)]);
    let run = |args: &[&str]| vuelet(folder.path(), args);
    run(&["render", "src/main.js"]).prints("<h1>App</h1>");
    run(&["render", "src/Card.vue", "--props", r#"{"title": "Hello"}"#]).prints("<h1>Hello</h1>");
    let outcome = run(&["test", "--ci=false"]);
    assert!(outcome.status == 0 && outcome.stderr.contains("1 passed"), "{outcome:#?}");
    let snapshot = fs::read_to_string(folder.path().join("__snapshots__/counter.spec.js.snap")).unwrap();
    assert!(snapshot.contains("<button>1</button>"), "{snapshot}");
}
