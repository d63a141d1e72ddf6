use crate::{assert_has, load, plain};

#[track_caller]
fn check(source: &str, expected: &str) {
    let text = plain(&load("a.jsx", source).unwrap()).replace(",}", "}").replace(",]", "]").replace(",)", ")");
    assert_has(&text, &[expected]);
}

#[test]
fn attributes_go_to_their_groups() {
    check("h => <a onClick={f} on-click={g} nativeOnKeyUp={n} />", r#"{on:{"click":[f,g]},nativeOn:{"keyUp":n}}"#);
    check("h => <input value={v} title='a&amp;' />", r#"{domProps:{"value":v},attrs:{"title":"a&"}}"#);
    check("h => <a vFooBar:x_y={d} />", r#"directives:[{name:"foo-bar",value:d,arg:"x",modifiers:{"y":true}}]"#);
    check(
        "h => <a id='a' {...b} on={c} {...{ attrs: d }} />",
        r#"mergeJsxProps([{attrs:{"id":"a"}},b,{on:c},{attrs:{...d}}])"#,
    );
}

#[test]
fn bound_tags_are_variables() {
    check("const tag = 1, p = 2; h => [<tag />, <Free />, <p />, <a.b />]", r#"[h(tag),h("Free"),h("p"),h(a.b)]"#);
}

#[test]
fn text_loses_its_line_breaks() {
    let program = load("a.jsx", "h => <p>\n  a\n  b {c}{/* d */}\n</p>").unwrap();
    assert_has(program.code.text(), &[r#"["a b ",c,]"#]);
}

#[test]
fn h_is_supplied() {
    check("({ render() { return <a /> } })", "render(){consth=arguments[0];returnh(");
    check("class A { m() { return () => <a /> } }", "m(){consth=this.$createElement;");
    check("({ m(h) { return <a /> } })", "m(h){returnh(");
    check("({ setup() { return () => <a /> } })", r#"return()=>__require("vue").h("a")"#);
    check("const A = context => <a />", r#"A={functional:true,render:(h,context)=>h("a")}"#);
    check("const Make = () => ({ render(h) { return <a /> } })", "Make=()=>");
}

#[test]
fn models_and_listeners_expand() {
    check("h => <X vModel_number={a.b} />", r#"model:{value:a.b,callback:$$v=>{this.$set(a,"b",this._n($$v))}}"#);
    check("h => <input vModel_lazy={a} />", r#"on:{"change":$event=>{(a=$event.target.value)}},domProps:{"value":a}"#);
    check(
        "h => <a vOn:click_stop_once={f} />",
        r#"on:{"~click":$event=>{$event.stopPropagation();return(f)($event)}}"#,
    );
    assert_has(&load("a.jsx", "\n<></>").unwrap_err(), &["a.jsx:2:1: Vue 2 has no fragments"]);
}
