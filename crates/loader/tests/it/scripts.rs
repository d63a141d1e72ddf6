use vuelet_loader::{Capture, Code, When, is_module, script};

use crate::{assert_has, load, plain};

fn position(code: &Code, needle: &str) -> (u32, u32) {
    let before = &code.text()[..code.text().find(needle).unwrap()];
    (before.split('\n').count() as u32, before.rsplit('\n').next().unwrap().chars().count() as u32 + 1)
}

#[test]
fn ordinary_operators_are_left_alone() {
    let source = "for (let i = 0; i < n; i++) { a[i++] = a + b / 2 % 3; try { f() } finally { continue } }";
    assert_eq!(script(source, "a.js").unwrap().text(), source);
}

#[test]
fn positions_lead_back_through_every_step() {
    let source = "\u{feff}<template><p/></template>\r\n<script lang=\"tsx\">\r\nimport a from 'a'\r\ntype T = 'é'\r\nconst b: T = <p title=\"é\">{a.x\r\n  .needle}</p>\r\n</script>";
    let code = load("A.vue", source).unwrap().code;
    let (line, column) = position(&code, "\"needle");
    assert_eq!(code.locate(line, column).line, 6);
    let code = script("let é = a.b\n  .needle", "a.js").unwrap();
    let (line, column) = position(&code, "\"needle");
    assert_eq!(code.locate(line, column).to_string(), "a.js:2:4");
}

#[test]
fn type_errors_name_their_expression() {
    let code = script("a.b.c; d.e.call(1); new f.G()", "a.js").unwrap();
    let explain = |needle, message| {
        let (line, column) = position(&code, needle);
        code.explain(line, column, message).unwrap()
    };
    let nullish = "cannot convert 'null' or 'undefined' to object";
    assert_has(&explain("\"c\"", nullish), &["reading 'c' of a.b"]);
    assert_has(&explain("__vuelet_sink", nullish), &["reading 'call' of d.e"]);
    assert_eq!(explain("(1)", "not a callable function"), "d.e.call is not a function");
    assert_eq!(explain("new", "not a constructor"), "f.G is not a constructor");
}

#[test]
fn a_deferred_function_is_handed_its_outer_variables() {
    let long = format!("/*{}*/", "-".repeat(100));
    let source = format!(
        "(function (given) {{ var before = 1, count = 0; count++
        var reads = function own() {{ {long} return [given, before, after, count, own, global] }}
        var writes = function () {{ {long} count++ }}, short = function () {{}}, after = 2 }})()"
    );
    let code = script(&source, "a.js").unwrap();
    let (rest, functions) = code.defer(7).unwrap();
    let [function] = &functions[..] else { panic!("{functions:?}") };
    assert_has(rest.text(), &["reads = __vuelet_defer(7,()=>[given,before,()=>after,()=>count])"]);
    let captures: Vec<_> = function.captures.iter().map(|(_, capture)| *capture).collect();
    assert_eq!(captures, [Capture::Settled, Capture::Settled, Capture::Pending, Capture::Changing, Capture::Itself]);
    let part = function.script(&code, &[false, false, false, true, false]);
    assert_has(part.text(), &["[given, before, after, count(), own, global]"]);
    let (line, column) = position(&part, "global");
    assert_eq!(part.locate(line, column).to_string(), "a.js:2:185");

    let module = load("a.js", &format!("exports.f = function () {{ {long} }}")).unwrap().code;
    assert_has(module.defer(0).unwrap().0.text(), &["exports[\"f\"] = __vuelet_defer(0)"]);
    for unknowable in ["eval(text)", "with (object) {}", "{ function inBlock() {} }"] {
        assert!(script(&format!("{source};{unknowable}"), "a.js").unwrap().defer(0).is_none(), "{unknowable}");
    }
}

#[test]
fn a_crowded_scope_is_moved_into_an_array() {
    let names: Vec<_> = (0..400).map(|index| format!("name{index} = {index}")).collect();
    let code = script(&format!("(function () {{ var {}; return name7 }})()", names.join(", ")), "a.js").unwrap();
    assert!(!code.defer(0).unwrap().0.text().contains("name"));
}

#[test]
fn syntax_errors_show_the_place() {
    let error = script("let a\nlet b = ;\n", "a.js").unwrap_err().to_string();
    assert_eq!(error, "a.js:2:9: Unexpected token\n\n  1 | let a\n> 2 | let b = ;\n    |         ^\n  3 |");
    assert_has(&load("a.js", "function f() {\n let a; let a }").unwrap_err(), &["a.js:2:13", "already been declared"]);
    assert_has(&load("a.json", "{\n  \"a\": 1,\n}").unwrap_err(), &["a.json:3:1: Invalid JSON"]);
}

#[test]
fn deep_nesting_is_refused() {
    for unit in ["(", "[", "({a:", "`${", "!", "a=>", "if(a)"] {
        assert_has(&script(&unit.repeat(300_000), "a.js").unwrap_err().message, &["nested too deeply"]);
    }
    let quoted = "'((', /[/(]\\(/, `(${a}(`; // ((\n/* (( */".repeat(3_000);
    assert!(script(&quoted, "a.js").is_ok());
}

#[test]
fn mocks_run_before_imports() {
    let source = "import { jest } from '@jest/globals'; import a from './a'; import './b'
        const value = { n: 1 }, other = 2; const mockLate = 3
        jest.mock('./a', () => [value, mockLate]); test(() => { require('./c'); jest.unmock('./c') })";
    let program = load("a.js", source).unwrap();
    let text = plain(&program);
    let order =
        ["\"@jest/globals\"", "constvalue", ".mock(", "(\"./a\")", "constmockLate", ".unmock(", "require('./c')"];
    assert!(order.map(|part| text.find(part).unwrap()).is_sorted(), "{text}");
    let found: Vec<_> = program.dependencies.iter().map(|it| (it.specifier.as_str(), it.when)).collect();
    let loading = [("@jest/globals", When::Loading), ("./b", When::Loading)];
    assert_eq!(found, [loading, [("./c", When::Later), ("./a", When::Replaced)]].concat());
}

#[test]
fn modules_are_told_from_scripts() {
    assert!(["import 'a'", "export {}", "require('a')", "await a", "import.meta"].into_iter().all(is_module));
    assert!(!["import('a')", "a.require()", "async () => await a"].into_iter().any(is_module));
}
