//! An error in a component points at what its author wrote.

use crate::command::Folder;

const CARD: &str = r#"<template>
  <div>
    <img src="./logo.png">
    <p v-if="at == 'text'">Lives in
      {{ user.address.city }}</p>
    <p v-if="at == 'filter'" :title="user.name | join(user.initial())"/>
    <p v-if="at == 'literal'">{{ `${user.address.city}` }}</p>
    <p v-if="at == 'built-in'">{{ at.repeat(-1) }}</p>
    <input v-if="at == 'model'" v-model="user.address.zip">
    <p v-if="at == 'once'" v-once>{{ user.boss.name }}</p>
    <p v-if="at == 'method'">{{ first() }}</p>
    <a v-for="n in 1" @click.prevent="at; user.save(n)"/>
  </div>
</template>

<script>
export default {
  props: ['at'],
  data: () => ({ user: {} }),
  filters: { join: (a, b) => a + b },
  methods: { first() { return this.user.tags.first } },
}
</script>"#;

#[test]
fn a_components_error_has_its_line_frame_and_trace() {
    let folder =
        Folder::with(&[("package.json", "{}"), ("Card.vue", CARD), ("logo.png", ""), ("click.js", "click('a')")]);
    for (at, line, column, message) in [
        ("text", 5, 23, "Cannot read properties of undefined (reading 'city')"),
        ("filter", 6, 60, "_vm.user.initial is not a function"),
        ("literal", 7, 50, "reading 'city' of _vm.user.address"),
        ("built-in", 8, 38, "RangeError"),
        ("model", 9, 55, "reading 'zip'"),
        ("once", 10, 48, "reading 'name'"),
        ("method", 21, 46, "reading 'first' of this.user.tags"),
        ("click", 12, 48, "_vm.user.save is not a function"),
    ] {
        let props = format!(r#"{{"at":"{at}"}}"#);
        let steps: &[&str] = if at == "click" { &["--script", "click.js"] } else { &[] };
        let frame = format!("{line} | {}", CARD.lines().nth(line - 1).unwrap());
        let outcome = folder.vuelet(&[&["render", "Card.vue", "--props", &props], steps].concat());
        outcome.fails(1, &[message, &format!("Card.vue:{line}:{column}"), &frame, "---> <Card> at Card.vue"]);
    }
}

#[test]
fn functional_and_external_templates_are_located_too() {
    let folder = Folder::with(&[
        ("package.json", "{}"),
        ("Plain.vue", "\u{feff}<template functional>\r\n  <p>\r\n    é {{ props.a.b }}\r\n  </p>\r\n</template>"),
        ("Apart.vue", "<template src='./apart.html'/>"),
        ("apart.html", "<p>\n {{ $attrs.a.b }}</p>"),
    ]);
    folder.vuelet(&["render", "Plain.vue"]).fails(1, &["Plain.vue:3:18", "> 3 |     é {{ props.a.b }}"]);
    folder.vuelet(&["render", "Apart.vue"]).fails(1, &["apart.html:2:14", "> 2 |  {{ $attrs.a.b }}</p>"]);
}

#[test]
fn each_template_that_is_compiled_at_run_time_shows_its_own_text() {
    let script = r#"for (const template of ['<p>{{ a.b.c }}</p>', '<p>\n<b @click="a.d()"/></p>']) {
        new Vue({ data: { a: {} }, template }).$mount().$el.lastChild?.click()
    }"#;
    Folder::with(&[("app.js", script)]).vuelet(&["run", "app.js"]).fails(
        1,
        &["> 1 | <p>{{ a.b.c }}</p>", "<template 1>:1:11", "TypeError: a.d is not a function", "<template 2>:2:14"],
    );
}

#[test]
fn a_librarys_failed_read_is_told_from_a_built_ins_refusal() {
    let library = "exports.read = it => { it.missing.go() }; exports.keys = it => Object.keys(it.missing)";
    let script = "for (const f of Object.values(require('lib'))) try { f({}) } catch (e) { console.log(e.message.slice(0, 24)) }";
    let folder = Folder::with(&[("package.json", "{}"), ("node_modules/lib/index.js", library), ("app.js", script)]);
    folder.vuelet(&["run", "app.js"]).prints("Cannot read properties o\nCannot convert undefined");
}

#[test]
fn errors_in_a_large_file_are_located_as_in_a_small_one() {
    let long = format!("/*{}*/", "-".repeat(20_000));
    let library = format!(
        "exports.city = function (user) {{ {long}\n  return read(user)\n}}\nfunction read(user) {{ {long}\n  return user.address.city\n}}"
    );
    let files =
        [("package.json", "{}"), ("node_modules/library.js", &library), ("app.js", "require('library').city({})")];
    let expected = ["reading 'city' of user.address", "at read (", "library.js:5:23", "library.js:2:10", "app.js:1:20"];
    Folder::with(&files).vuelet(&["run", "app.js"]).fails(1, &expected);
}
