use vuelet_compiler::limits::{MAX_ELEMENT_DEPTH, MAX_EXPRESSION_SIZE};
use vuelet_compiler::{Options, compile, parse_component};

fn errors(template: &str) -> Vec<String> {
    compile(template, &Options::default()).errors.into_iter().map(|error| error.msg).collect()
}

fn assert_refused(template: &str, cause: &str) {
    assert_eq!(errors(template), [format!("The template is too large to compile: {cause}.")]);
}

#[test]
fn the_deepest_templates_compile() {
    for open in ["<b>", "<b v-if='a' v-for='a in b' v-once>", "<b is='x' #a>", "<b inline-template>"] {
        let depth = MAX_ELEMENT_DEPTH - 2;
        let template = format!("<p>{}<i/>{}</p>", open.repeat(depth), "</b>".repeat(depth));
        let compiled = compile(&template, &Options::default());
        assert!((compiled.render + &compiled.static_render_fns.concat()).contains("_c('i')"));
    }
}

#[test]
fn the_longest_expressions_are_checked() {
    for link in ["~", "a=", "a=>", "a?a:", "a**", "new ", "`${a}`+"] {
        let code = link.repeat(MAX_EXPRESSION_SIZE / link.len() - 1);
        assert_eq!(errors(&format!("<p :a=\"{code}a\"/>")), [""; 0], "{link}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert_refused(&"<b>".repeat(200_000), "elements nest more than 512 deep");
    assert_refused(&format!("<b{}/>", " a".repeat(1001)), "an element has more than 1000 attributes");
    let brackets = "brackets nest more than 256 deep in an expression";
    assert_refused(&format!("<b>{{{{ {} }}}}</b>", "(".repeat(200_000)), brackets);
    assert_refused(&format!("<b v-if='a'/><b v-else :a='{}'/>", "[".repeat(257)), brackets);
    assert_refused(&format!("<b :a='{}a'/>", "!".repeat(200_000)), "an expression is longer than 65536 bytes");
}

/// Any of these would take minutes if its search started afresh each time.
#[test]
fn repeated_openings_take_linear_time() {
    const COUNT: usize = 200_000;
    for opening in ["</a", "<!DOCTYPE <a ", "<a :[ <", "{{", "{{\u{2028}", "<", "</b><br>", "<i v-else-if='a'/>"] {
        let template = format!("<p><i v-if='a'/>{}", opening.repeat(COUNT));
        assert!(compile(&template, &Options::default()).render.starts_with("with(this){return _c('p'"));
        assert_eq!(parse_component(&template).custom_blocks.len(), 1);
    }
    assert_eq!(errors(&format!("<p style='{}'/>", "a:b;".repeat(COUNT))), [""; 0]);
    assert_eq!(errors(&format!("<p :a=\"'{}'\"/>", "\\'".repeat(COUNT))), [""; 0]);
}
