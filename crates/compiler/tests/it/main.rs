//! What the compiler promises beyond agreeing with Vue, which `cargo xtask differential templates` checks.

mod limits;
mod marks;

use serde_json::json;
use vuelet_compiler::{Options, camelize, compile, hyphenate, parse_component};

#[test]
fn compiles_text() {
    assert_eq!(compile("<div>编译</div>", &Options::default()).render, r#"with(this){return _c('div',[_v("编译")])}"#);
}

#[test]
fn errors_count_bytes_and_frame_characters() {
    let template = "\u{feff}<p>😀<b :a=\"(\"/></p>";
    let error = &compile(template, &Options::default()).errors[0];
    assert_eq!(&template[error.start.unwrap()..error.end.unwrap()], ":a=\"(\"");
    assert_eq!(error.in_utf16(template).start, Some(9));
    assert!(error.code_frame(template).ends_with("\n   |           ^^^^^^"));
}

#[test]
fn ast_serializes_in_vues_shape() {
    let ast = serde_json::to_value(compile("<p v-if='a' @b.stop='c'>{{ d }}</p><i v-else/>", &Options::default()).ast);
    let ast = ast.unwrap();
    assert_eq!(ast["if"], "a");
    assert_eq!(ast["ifConditions"][1]["block"]["tag"], "i");
    assert_eq!(ast["events"]["b"]["modifiers"], json!({ "stop": true }));
    assert_eq!(ast["children"][0]["tokens"], json!([{ "@binding": "d" }]));
}

#[test]
fn offsets_in_a_deindented_block_map_to_the_file() {
    for newline in ["\n", "\r\n"] {
        let source = "<template>\n  <p>\n\n    é {{ here }}\n  </p>\n</template>".replace('\n', newline);
        let template = parse_component(&source).template.unwrap();
        assert_eq!(template.content, "\n<p>\n\n  é {{ here }}\n</p>\n");
        assert_eq!(template.raw, &source[template.start..template.end]);
        assert_eq!(Some(template.source_offset(template.content.find("here").unwrap())), source.find("here"));
    }
}

#[test]
fn converts_names() {
    assert_eq!(camelize("-my--long-1name-"), "My-Long1name-");
    assert_eq!(hyphenate("MyURL:Name"), "my-u-r-l:name");
}
