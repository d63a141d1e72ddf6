use vuelet_compiler::{MarkKind, Options, compile};

/// The template text and the code of each mark of one kind.
fn check(template: &str, kind: MarkKind, expected: &[(&str, &str)]) {
    let compiled = compile(template, &Options { marks: true, ..Options::default() });
    let marks = compiled.marks.iter().filter(|mark| mark.kind == kind).map(|mark| {
        let function = mark.function.map_or(&compiled.render, |index| &compiled.static_render_fns[index]);
        (&template[mark.template.range()], &function[mark.code.range()])
    });
    assert_eq!(marks.collect::<Vec<_>>(), expected);
}

#[test]
fn elements_are_marked_in_the_function_that_holds_them() {
    let expected = [("<p :is=\"a\"><b><i/></b></p>", "_c(a,{tag:\"p\"},[_m(0)])"), ("<i/>", "_c('i')")];
    let hoisted = ("<b><i/></b>", "_c('b',[_c('i')])");
    check("\n <p :is=\"a\"><b><i/></b></p>", MarkKind::Element, &[expected[0], expected[1], hoisted]);
}

#[test]
fn expressions_keep_their_place_when_text_is_decoded() {
    let expected = [("a &amp;&amp; b", "a && b"), ("c | f", "_f(\"f\")(c)")];
    check("<p :title=\"a &amp;&amp; b\">&nbsp;{{ c | f }}</p>", MarkKind::Expression, &expected);
}

#[test]
fn branches_bodies_fallbacks_and_handlers() {
    let template = "<p><a v-if=\"a\" @b=\"c++\"/><i v-else v-for=\"d in e\"/><slot>f</slot></p>";
    let (first, second) = ("<a v-if=\"a\" @b=\"c++\"/>", "<i v-else v-for=\"d in e\"/>");
    let branches =
        [(first, "_c('a',{on:{\"b\":function($event){c++}}})"), (second, "_l((e),function(d){return _c('i')})")];
    check(template, MarkKind::Branch, &branches);
    check(template, MarkKind::ForBody, &[(second, "_c('i')")]);
    check(template, MarkKind::SlotFallback, &[("<slot>f</slot>", "[_v(\"f\")]")]);
    check(template, MarkKind::FallbackText, &[("f", "[_v(\"f\")]")]);
    check("<p v-if=\"a\"/><i v-else-if=\"b\"/>", MarkKind::NoBranch, &[("<i v-else-if=\"b\"/>", "_e()")]);
    check(template, MarkKind::Handler, &[("c++", "function($event){c++}")]);
}
