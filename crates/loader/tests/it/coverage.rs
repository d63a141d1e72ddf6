use std::sync::Arc;

use serde_json::{Value, json};
use vuelet_loader::{Config, Instrument};

use crate::load_with;

fn report(name: &str, source: &str) -> Option<Value> {
    let config = Config { instrument: Some(Instrument(Arc::new(|_| true))), ..Config::jest("/project") };
    Some(load_with(config, &[(name, source)]).unwrap().coverage?.describe().to_istanbul())
}

fn lines(report: &Value, map: &str) -> Vec<u64> {
    let entries = report[map].as_object().unwrap().values();
    let mut lines: Vec<_> =
        entries.map(|it| it.get("line").unwrap_or(&it["start"]["line"]).as_u64().unwrap()).collect();
    lines.sort_unstable();
    lines
}

#[test]
fn the_report_has_istanbuls_shape() {
    let range =
        |start: u32, end: u32| json!({ "start": { "line": 1, "column": start }, "end": { "line": 1, "column": end } });
    let expected = json!({
        "path": "/project/a.js",
        "statementMap": { "0": range(15, 25), "1": range(22, 25) },
        "fnMap": { "0": { "name": "é", "decl": range(9, 10), "loc": range(13, 27), "line": 1 } },
        "branchMap": {
            "0": { "loc": range(15, 25), "type": "if", "locations": [range(15, 25), { "start": {}, "end": {} }], "line": 1 },
        },
        "s": { "0": 0, "1": 0 },
        "f": { "0": 0 },
        "b": { "0": [0, 0] },
    });
    assert_eq!(report("a.js", "function é() { if (a) b() }"), Some(expected));
}

#[test]
fn comments_leave_code_out() {
    let source = "/* istanbul ignore next */\na()\n// istanbul ignore else\nif (a) b()\nelse c()\nfunction f() /* istanbul ignore next */ { d() }";
    let found = report("a.js", source).unwrap();
    assert_eq!((lines(&found, "statementMap"), &found["b"]), (vec![4, 4], &json!({ "0": [0] })));
    assert_eq!(report("a.js", "/* istanbul ignore file */ a()"), None);
}

#[test]
fn a_component_is_counted_on_its_own_lines() {
    let source = "<template>\n  <p>\n    <b v-if=\"a\" @click=\"f\" />\n  </p>\n</template>\n<script setup lang=\"ts\">\ntype T = 1\nconst f = (a: T) =>\n  a ?? 2\n</script>";
    let found = report("A.vue", source).unwrap();
    assert_eq!(
        ["statementMap", "fnMap", "branchMap"].map(|map| lines(&found, map)),
        [vec![2, 3, 8, 9], vec![3, 9], vec![3, 9]]
    );
}
