//! Input that is too deep, too large or endless ends with a message.

use crate::command::Folder;

#[test]
fn what_never_ends_is_stopped() {
    let run =
        |code: &str| Folder::with(&[("app.js", code)]).vuelet(&["run", "app.js", "--timeout=1", "--max-memory=300"]);
    run("for (;;);").fails(1, &["app.js was stopped", "--timeout"]);
    run("(function again() { Promise.resolve().then(again) })()").fails(1, &["app.js was stopped"]);
    run("for (let s = 'x'; ; ) s += s").fails(1, &["app.js was stopped", "--max-memory"]);
    run("(function again() { again() })()").fails(1, &["Maximum call stack size exceeded"]);
    run("new Vue({ name: 'a-b', template: '<a-b/>', components: { AB: { name: 'a-b', template: '<a-b/>' } } }).$mount()")
        .fails(1, &["components nest more than"]);
    run("setInterval(() => {}, 10); setTimeout(() => console.log('done'), 3600000)").prints("done");
}

#[test]
fn nesting_works_to_400_and_is_refused_at_200_000() {
    let nested = |depth| format!("{}x{}", "<b>".repeat(depth), "</b>".repeat(depth));
    let folder = Folder::with(&[]);
    for depth in [400, 200_000] {
        folder.write(&format!("{depth}.vue"), format!("<template>{}</template>", nested(depth)));
    }
    folder.vuelet(&["render", "400.vue"]).prints(&nested(400));
    folder.write("deep.html", nested(200_000));
    folder.vuelet(&["render", "deep.html"]).fails(1, &["deep.html", "nests more than"]);
    for command in ["render", "compile"] {
        folder.vuelet(&[command, "200000.vue"]).fails(1, &["200000.vue", "nest more than 512"]);
    }
}

#[test]
fn runs_within_a_limit_on_address_space() {
    let folder = Folder::with(&[("app.js", "console.log('started'); for (let s = 'x'; ; ) s += s")]);
    let outcome = folder.vuelet_under("-v 900000", &["run", "app.js"]);
    outcome.fails(1, &["memory"]);
    assert_eq!(outcome.stdout, "started\n");
}

#[test]
fn deep_code_is_refused_wherever_it_stands() {
    let code = format!("{}1{}", "(".repeat(200_000), ")".repeat(200_000));
    let json = format!("{}{}", "[".repeat(200_000), "]".repeat(200_000));
    let folder = Folder::with(&[("deep.json", &json)]);
    for (name, source, cause) in [
        ("script.js", code.clone(), "nested too deeply"),
        ("page.html", format!("<script>{code}</script>"), "nested too deeply"),
        ("script.vue", format!("<script>export default {code}</script>"), "nested too deeply"),
        ("template.vue", format!("<template><p :a='{code}'/></template>"), "brackets nest more than 256"),
        ("eval.js", format!("eval('{code}')"), "nested too deeply"),
        ("import.js", "require('./deep.json')".to_owned(), "deep.json: the JSON is nested too deeply"),
        ("markup.js", "document.body.innerHTML = '<b>'.repeat(2e5)".to_owned(), "nests more than 2048"),
    ] {
        folder.write(name, source);
        folder.vuelet(&["run", name]).fails(1, &[name, cause]);
    }
}

#[test]
fn what_is_cyclic_or_too_deep_for_vue_is_a_range_error() {
    let shared = "const list = []; list.push(list); const loop = () => { const it = {}; return it.it = it };
        const deep = (wrap, it) => { for (let i = 0; i < 11000; i++) it = wrap(it); return it };
        const mount = render => new Vue({ render }).$mount();\n";
    let folder = Folder::with(&[]);
    for code in [
        "mount(h => deep(child => h('b', [child]), 'x'))",
        "mount(h => h('b', list))",
        "mount(h => h('b', { class: list }))",
        "mount(h => { const node = h('b', []); node.children.push(node); return node })",
        "new Vue({ data: deep(it => ({ it })) })",
        "new Vue({ mixins: [{ data: loop }], data: loop })",
        "const base = {}; base.extends = base; new Vue(base)",
        "const Class = Vue.extend({}); Class.super = Class; new Class()",
        "const parent = new Vue(); parent.$parent = new Vue({ parent })",
        "const vm = new Vue(); vm.$on('a', vm.$emit.bind(vm, 'a')).$emit('a')",
        "const it = { toString() { return '' + it } }; mount(h => h('b', `${it}`))",
        "new Vue({ computed: { a() { return this.a } } }).a",
        "const vm = new Vue({ data: { n: 0 } }); vm.$watch('n', () => vm.n++, { sync: true }); vm.n++",
    ] {
        folder.write("app.js", [shared, code].concat());
        folder.vuelet(&["run", "app.js"]).fails(1, &["app.js", "RangeError"]);
    }
}

#[test]
fn a_tree_that_a_script_builds_can_be_of_any_depth() {
    let code = "let root = document.createElement('b');
        for (let i = 1; i < 20000; i++) { const outer = document.createElement('b'); outer.append(root); root = outer }
        console.log(root.outerHTML.length, root.cloneNode(true).isEqualNode(root), root.querySelectorAll('b').length)";
    Folder::with(&[("app.js", code)]).vuelet(&["run", "app.js"]).prints("140000 true 19999");
}

#[test]
fn a_value_with_countless_paths_through_it_can_be_shown() {
    let code = "let pair = []; for (let i = 0; i < 40; i++) pair = [pair, pair];
        console.log(require('util').inspect(pair, { depth: null }).endsWith('[Array]\\n]'))";
    Folder::with(&[("app.js", code)]).vuelet(&["run", "app.js"]).prints("true");
}

#[test]
fn recursion_in_matchers_and_printers_fails_that_test() {
    let spec = "const deep = () => { let it = []; for (let i = 0; i < 20000; i++) it = [it]; return it };
        const endless = () => ({ get next() { return endless() } });
        expect.extend({ toRecur(it) { expect(it).toRecur() } });
        expect.addSnapshotSerializer({ test: it => it === 'again', print: (it, print) => print(it) });
        test('equality', () => expect(deep()).toEqual(deep()));
        test('getters', () => expect(endless()).toMatchObject(endless()));
        test('printer', () => expect(deep()).toMatchInlineSnapshot(`1`));
        test('serializer', () => expect('again').toMatchInlineSnapshot(`1`));
        test('matcher', () => expect(1).toRecur());
        test('mock', () => { const mock = jest.fn(); mock.mockImplementation(mock)() });
        test('after them', () => expect(1).toBe(1))";
    let outcome = Folder::with(&[("package.json", "{}"), ("a.test.js", spec)]).test(&[]);
    outcome.fails(1, &["6 failed, 1 passed"]);
    assert_eq!(outcome.stderr.matches("Maximum call stack size exceeded").count(), 6, "{outcome:#?}");
}

#[test]
fn a_worker_that_runs_out_of_stack_or_memory_costs_one_file() {
    let folder = Folder::with(&[
        ("package.json", "{}"),
        (
            "stack.test.js",
            "test('a', () => { const o = {}; o.f = Reflect.apply; const a = [o.f, o]; a[2] = a; o.f(...a) })",
        ),
        ("memory.test.js", "test('b', () => { for (let s = 'x'; ; ) s += s })"),
        ("fine.test.js", "test('c', () => expect(1).toBe(1))"),
    ]);
    let outcome = folder.vuelet_under("-v 900000", &["test"]);
    outcome.fails(1, &["\"a\" ran out of stack", "\"b\" needed more memory", "2 failed, 1 passed, 3 total"]);
    assert!(!outcome.stderr.contains("SIG"), "{outcome:#?}");
}

#[test]
fn a_configuration_that_never_ends_is_stopped() {
    let folder = Folder::with(&[("jest.config.js", "for (;;);")]);
    folder.test(&["--hangTimeout=100"]).fails(1, &["jest.config.js ran for 0.1 s"]);
}
