//! `run`, `render` and `compile`, as a user calls them.

use serde_json::{Value, json};

use crate::command::Folder;

const GREETING: &str = "<template>\n  <p :title=\"`to\n${name}`\">\n    Hi {{ name }}\n  </p>\n</template>\n\
    <script>\nexport default { props: { name: String } }\n</script>\n";

const COUNTER: &str = "<!DOCTYPE html>\n<DIV id=app><BUTTON @click=\"n++\">{{ n }}</BUTTON><pre>a\nb</pre></DIV>\n\
    <script src=\"https://cdn.example.com/npm/vue@2/dist/vue.js\"></script>\n<script src=\"js/my%20app.js?v=2\"></script>";

#[test]
fn files_as_windows_saves_them_give_the_same_result() {
    let files = [
        ("Héllo world.vue", GREETING),
        ("props.json", "{\n\"name\": \"<Ada>\"\n}"),
        ("index.html", COUNTER),
        ("js/my app.js", "new Vue({\n el: '#app', data: { n: 1 } })"),
        ("steps.js", "click('button')\nawait click('button')\n"),
    ];
    let (clean, saved) = (Folder::with(&files), Folder::with(&[]));
    files.iter().for_each(|(name, text)| saved.write(name, format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    for folder in [&clean, &saved] {
        let component = folder.vuelet(&["render", "Héllo world.vue", "--props", "props.json"]);
        component.prints("<p title=\"to\n<Ada>\">\n    Hi &lt;Ada&gt;\n  </p>");
        let page = folder.vuelet(&["render", "index.html", "--script", "steps.js"]);
        page.prints("<div id=\"app\"><button>3</button><pre>a\nb</pre></div>");
    }
    for file in ["Héllo world.vue", "props.json"] {
        assert_eq!(
            saved.vuelet(&["compile", "--json", file]).stdout,
            clean.vuelet(&["compile", "--json", file]).stdout
        );
    }
}

#[test]
fn compile_reports_each_file() {
    let folder =
        Folder::with(&[("a.html", "<p/>"), ("B.vue", "<template>\n  <p\n    ><b :a=\"b c\"/></p>\n</template>")]);
    let outcome = folder.vuelet(&["compile", "--json", "./a.html", "B.vue"]);
    let lines: Vec<Value> = outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let render = "with(this){return _c('p')}";
    assert_eq!(
        lines[0],
        json!({ "file": "./a.html", "render": render, "staticRenderFns": [], "errors": [], "tips": [] })
    );
    assert_eq!((outcome.status, lines[1]["errors"].as_array().unwrap().len()), (1, 1));

    folder.vuelet(&["compile", "B.vue"]).fails(1, &["B.vue:3:9: invalid expression", "3  |      ><b", "^^^^^^^^"]);
    let ast: Value = serde_json::from_str(&folder.vuelet(&["compile", "--ast", "a.html"]).stdout).unwrap();
    assert_eq!(ast["tag"], "p");
}

#[test]
fn a_wrong_call_or_unreadable_input_exits_2() {
    let folder = Folder::with(&[
        ("A.vue", GREETING),
        ("Pug.vue", "<template lang='pug'>p</template>"),
        ("page.html", "<p>"),
        ("broken.html", "<script src='gone.js'></script>"),
        ("remote.html", "<p>\n<script src='https://example.com/lib.js?a=b'></script>"),
        ("vue3.html", "<script src='https://example.com/vue@3'></script>"),
    ]);
    folder.write("binary.js", [0xff, 0xfe, 0]);
    for command in ["run", "render", "compile"] {
        folder.vuelet(&[command, "missing.js"]).fails(2, &["missing.js", "No such file"]);
        folder.vuelet(&[command, "."]).fails(2, &["directory"]);
        folder.vuelet(&[command]).fails(2, &["Usage"]);
    }
    folder.vuelet(&["compile", "binary.js"]).fails(2, &["binary.js", "UTF-8"]);
    folder.vuelet(&["compile", "Pug.vue"]).fails(2, &["pug"]);
    folder.vuelet(&["render", "A.vue", "--props", "{name}"]).fails(2, &["--props", "line 1"]);
    folder.vuelet(&["render", "A.vue", "--props", "[1]"]).fails(2, &["not a JSON object"]);
    folder.vuelet(&["render", "A.vue", "--script", "none.js"]).fails(2, &["none.js"]);
    folder.vuelet(&["render", "page.html", "--props", "{\"a\":1}"]).fails(2, &["takes no props"]);
    folder.vuelet(&["render", "page.html", "--select", "p["]).fails(2, &["p["]);
    folder.vuelet(&["render", "page.html", "--url", "nowhere"]).fails(2, &["nowhere"]);
    folder.vuelet(&["run", "broken.html"]).fails(2, &["gone.js"]);
    folder.vuelet(&["run", "remote.html"]).fails(2, &["remote.html:2:", "--local-script"]);
    folder.vuelet(&["run", "vue3.html"]).fails(2, &["Vue 2 only"]);
}

#[test]
fn what_the_app_does_not_handle_exits_1() {
    let run = |code| Folder::with(&[("app.js", code)]).vuelet(&["run", "app.js"]);
    run("\nmissing()").fails(1, &["missing is not defined", "app.js:2:"]);
    run("let a = ;").fails(1, &["SyntaxError", "app.js:1:9"]);
    run("setTimeout(() => { throw new Error('late') }, 5000)").fails(1, &["late"]);
    run("Promise.reject(new Error('no'))").fails(1, &["unhandled rejection: Error: no"]);
    run("new Vue({ template: '<p>{{ a.b }}</p>', data: { a: null } }).$mount()").fails(1, &["Error in render"]);
    run("new Vue({ template: '<p><b></p>' }).$mount()").fails(1, &["no matching end tag"]);
    run("Vue.config.errorHandler = e => console.log(e.message); new Vue({ created() { throw Error('ok') } })")
        .prints("ok");
    run("new Vue({ template: '<p>{{ unknown }}</p>' }).$mount()").fails(0, &["[Vue warn]"]);
}

#[test]
fn a_page_runs_its_scripts_in_order_and_past_an_error() {
    let page = "<script type=module>import a from './a.js'; console.log(a)</script>\n\
        <script>addEventListener('load', () => console.log('load'));\n  missing()</script>\n\
        <script src=vue.js></script><script src='//example.com/lib.js'></script><script src=/lib/vue.min.js></script>";
    let folder = Folder::with(&[
        ("index.html", page),
        ("a.js", "export default 'module'"),
        ("vue.js", "console.log('own')"),
        ("lib.js", "console.log(Vue.version)"),
        ("lib/vue.min.js", "/*!\n * Vue.js v2.6.14\n */ throw 1"),
    ]);
    let outcome = folder.vuelet(&["run", "index.html", "--local-script", "//example.com/lib.js=lib.js"]);
    outcome.fails(1, &["index.html:3:", "missing is not defined"]);
    assert_eq!(outcome.stdout, "own\n2.7.16\nmodule\nload\n");
}

#[test]
fn render_mounts_entries_and_waits_as_told() {
    let entry = "import Vue from 'vue';
        const vm = new Vue({ el: '#root', data: { n: 0 }, template: '<ul><li>{{ n }}</li><li>{{ $options.at }}</li></ul>', at: location.pathname + suffix });
        setInterval(() => vm.n++, 400)";
    let folder = Folder::with(&[
        ("package.json", "{}"),
        ("public/index.html", "<noscript>no</noscript><div id=root></div>"),
        ("src/main.js", entry),
        ("setup.js", "window.suffix = '!'"),
        ("src/Tag.js", "export default { props: ['a'], render(h) { return h('i', this.a) } }"),
    ]);
    let render = |args: &[&str]| folder.vuelet(&[&["render", "src/main.js", "--setup", "setup.js"], args].concat());
    render(&[]).prints("<ul><li>2</li><li>/!</li></ul>");
    render(&["--wait", "2000", "--url", "/a", "--select", "li"]).prints("<li>5</li>\n<li>/a!</li>");
    render(&["--wait", "0", "--pretty"]).prints("<ul>\n  <li>0</li>\n  <li>/!</li>\n</ul>");
    render(&["--select", "ol"]).fails(1, &["no element matches ol"]);
    folder.vuelet(&["run", "src/main.js", "--setup", "setup.js"]).fails(0, &["Cannot find element: #root"]);
    folder.vuelet(&["render", "src/Tag.js", "--props", r#"{"a":"b"}"#]).prints("<i>b</i>");
}

#[test]
fn vnodes_show_components_and_what_they_render() {
    let folder = Folder::with(&[(
        "A.vue",
        "<template><p class=a @click='n'>{{ n }}</p></template><script>export default { props: ['n'] }</script>",
    )]);
    let tree: Value =
        serde_json::from_str(&folder.vuelet(&["render", "A.vue", "--vnodes", "--props", r#"{"n":1}"#]).stdout).unwrap();
    assert_eq!(tree["propsData"], json!({ "n": 1 }));
    let rendered =
        json!({ "tag": "p", "data": { "staticClass": "a", "on": ["click"] }, "children": [{ "text": "1" }] });
    assert_eq!(tree["rendered"], rendered);
}

#[test]
fn steps_wait_for_elements_and_name_the_line_that_fails() {
    let page = "<form id=app><select v-model=a><option>x<option>y</select><input type=checkbox v-model=b><p v-if=late>{{ a }} {{ b }}</p></form>
        <script>var text = 'own'; new Vue({ el: '#app', data: { a: 'x', b: false, late: false }, mounted() { setTimeout(() => this.late = true, 700) } })</script>";
    let steps = "type('select', 'y'); check('input'); check('input');
        console.log(exists('p'), vuelet.text('p'), text, findAll('option').length, component('p').a)";
    let folder = Folder::with(&[("a.html", page), ("steps.js", steps), ("bad.js", "\nclick('.none')")]);
    folder
        .vuelet(&["render", "a.html", "--script", "steps.js", "--select", "p"])
        .prints("false y true own 2 y\n<p>y true</p>");
    folder.vuelet(&["render", "a.html", "--script", "bad.js"]).fails(1, &["No element matches .none", "bad.js:2:"]);
}

#[test]
fn requests_are_answered_by_routes_alone() {
    let app = "const show = (url, method) => fetch(url, { method }).then(it => it.json()).catch(e => e.name);
        Promise.all([show('/a?b=1'), show('/c/1', 'PUT'), show('/c/1')]).then(all => console.log(JSON.stringify(all)))";
    let folder =
        Folder::with(&[("app.js", app), ("a.json", "\u{feff}[1]"), ("setup.js", "vuelet.route('PUT /c/*', { c: 2 })")]);
    let outcome = folder.vuelet(&["run", "app.js", "--route", "GET /a?b=1=a.json", "--setup", "setup.js"]);
    outcome.fails(0, &["GET http://localhost/c/1"]);
    assert_eq!(outcome.stdout, "[[1],{\"c\":2},\"TypeError\"]\n");
    folder.vuelet(&["run", "app.js", "--route", "/a=none.json"]).fails(2, &["none.json"]);
}

#[test]
fn help_has_examples_and_shells_can_complete() {
    let folder = Folder::with(&[]);
    for command in ["run", "render", "compile"] {
        assert!(folder.vuelet(&[command, "--help"]).stdout.contains(&format!("Examples:\n  vuelet {command} ")));
    }
    assert!(folder.vuelet(&["completions", "bash"]).stdout.contains("--vnodes"));
}

#[test]
fn the_composition_api_plugin_is_built_in_beside_an_older_vue() {
    let app = "import Vue from 'vue'; import Plugin, { h, ref } from '@vue/composition-api';
        Vue.use(Plugin);
        const Child = { setup: (_, { root, parent }) => () => h('p', [ref(root.name).value, String(parent === root)]) };
        new Vue({ el: '#app', data: { name: 'Ada ' }, render: h => h(Child) })";
    let folder = Folder::with(&[
        ("package.json", "{}"),
        ("node_modules/vue/package.json", r#"{ "name": "vue", "version": "2.6.14" }"#),
        ("main.js", app),
    ]);
    folder.vuelet(&["render", "main.js"]).prints("<p>Ada true</p>");
    folder.write("node_modules/vue/package.json", r#"{ "name": "vue", "version": "2.7.16" }"#);
    folder.vuelet(&["render", "main.js"]).fails(1, &["Cannot find module '@vue/composition-api'"]);
}

#[test]
fn render_gives_an_app_a_viewport() {
    let app = "const queries = ['(min-width: 1024px)', 'only screen and (max-width: 63.9em)', '(width > 600px)', 'print',
            'print, (orientation: landscape)', '(prefers-color-scheme: dark)', 'not all and (hover: none)', '(nonsense)'];
        matchMedia('all').addEventListener('change', () => {});
        new ResizeObserver(() => {}).observe(document.body);
        scrollTo(0, 0);
        document.body.scrollIntoView();
        document.body.textContent = queries.map(query => +matchMedia(query).matches).join('')";
    let folder = Folder::with(&[("package.json", "{}"), ("main.js", app)]);
    folder.vuelet(&["render", "main.js"]).prints("10101010");
    folder.vuelet(&["run", "main.js"]).fails(1, &["matchMedia is not defined"]);
}
