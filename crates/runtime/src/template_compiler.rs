//! The module `vue-template-compiler`.

use boa_engine::{JsObject, JsResult, JsValue};
use serde_json::{Value as Json, json};
use vuelet_compiler::{BindingType, Block, Build, Message, Options, Pad, SfcOptions, Whitespace, utf16_offset};
use vuelet_engine::js;

use crate::cx::Cx;
use crate::render::compile_to_functions;
use crate::util::{Js, for_in, k, text_of};

pub(crate) fn module(cx: &Cx) -> JsObject {
    let module = js::object(cx);
    cx.methods(
        &module,
        &[
            ("compile", 2, compile),
            ("compileToFunctions", 3, |_, args, cx| {
                compile_to_functions(&js::arg(args, 0).to_string(cx)?, js::arg(args, 1), Build::Node, None, cx)
                    .map(Into::into)
            }),
            ("parseComponent", 2, parse_component),
            ("generateCodeFrame", 3, |_, args, cx| {
                let source = js::string_arg(args, 0, cx)?;
                let mut offset = |index, default| match js::arg(args, index) {
                    value if value.is_undefined() => Ok(default),
                    value => value.to_length(cx).map(|units| byte_offset(&source, units as usize)),
                };
                Ok(js::string(&vuelet_compiler::code_frame(&source, offset(1, 0)?, offset(2, source.len())?)))
            }),
        ],
    );
    module
}

fn byte_offset(source: &str, units: usize) -> usize {
    let ends =
        source.char_indices().scan(0, |seen, (index, c)| Some((index, std::mem::replace(seen, *seen + c.len_utf16()))));
    ends.into_iter().find(|&(_, seen)| seen >= units).map_or(source.len(), |(index, _)| index)
}

/// The compiler's options, from a script's.
pub(crate) fn read_options(given: &JsValue, build: Build, cx: &mut Cx) -> JsResult<Options> {
    for custom in [k!("modules"), k!("directives")] {
        if !for_in(&given.at(&custom, cx)?, cx)?.is_empty() {
            return Err(js::error(format!("vuelet's template compiler does not support the option \"{custom}\"")));
        }
    }
    let mut is_off = |key| JsResult::Ok(given.at(key, cx)?.as_boolean() == Some(false));
    let (preserve_whitespace, optimize) = (!is_off(k!("preserveWhitespace"))?, !is_off(k!("optimize"))?);
    let mut options = Options { build, preserve_whitespace, optimize, ..Options::default() };
    options.comments = given.flag(k!("comments"), cx)?;
    options.should_decode_newlines = given.flag(k!("shouldDecodeNewlines"), cx)?;
    options.should_decode_newlines_for_href = given.flag(k!("shouldDecodeNewlinesForHref"), cx)?;
    if let Some(mode) = given.truthy(k!("whitespace"), cx)? {
        options.whitespace =
            Some(if text_of(&mode, cx)? == "condense" { Whitespace::Condense } else { Whitespace::Preserve });
    }
    if let [open, close, ..] = given.items(k!("delimiters"), cx)?.as_slice() {
        options.delimiters = Some((text_of(open, cx)?, text_of(close, cx)?));
    }
    let bindings = given.at(k!("bindings"), cx)?;
    for name in for_in(&bindings, cx)?.iter() {
        options
            .bindings
            .extend(BindingType::from_name(&text_of(&bindings.at(name, cx)?, cx)?).map(|it| (name.to_string(), it)));
    }
    Ok(options)
}

fn messages(messages: &[Message], source: &str, with_ranges: bool) -> Json {
    messages.iter().map(|it| if with_ranges { json!(it.in_utf16(source)) } else { json!(it.msg) }).collect()
}

fn compile(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let (source, given) = (js::string_arg(args, 0, cx)?, js::arg(args, 1));
    let compiled = vuelet_compiler::compile(&source, &read_options(given, Build::Node, cx)?);
    let with_ranges = given.flag(k!("outputSourceRange"), cx)?;
    let result = json!({
        "ast": compiled.ast,
        "render": compiled.render,
        "staticRenderFns": compiled.static_render_fns,
        "errors": messages(&compiled.errors, &source, with_ranges),
        "tips": messages(&compiled.tips, &source, with_ranges),
    });
    JsValue::from_json(&result, cx)
}

fn parse_component(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let (source, given) = (js::string_arg(args, 0, cx)?, js::arg(args, 1));
    let pad = given.truthy(k!("pad"), cx)?.map(|pad| text_of(&pad, cx)).transpose()?;
    let pad = pad.map(|pad| if pad == "space" { Pad::Space } else { Pad::Line });
    let parsed = vuelet_compiler::parse_component_with(
        &source,
        SfcOptions { pad, deindent: given.at(k!("deindent"), cx)?.as_boolean() },
    );
    let block = |block: &Block<'_>| {
        let value = |text: &str| if text.is_empty() { json!(true) } else { json!(text) };
        let mut shown = json!({
            "type": block.tag,
            "content": block.content,
            "start": utf16_offset(&source, block.start),
            "end": utf16_offset(&source, block.end),
            "attrs": Json::Object(block.attrs.iter().map(|(name, text)| ((*name).into(), value(text))).collect()),
        });
        for name in ["lang", "src", "scoped", "module", "setup"] {
            block.attr(name).inspect(|text| shown[name] = value(text));
        }
        shown
    };
    let result = json!({
        "source": source,
        "template": parsed.template.as_ref().map(block),
        "script": parsed.script.as_ref().map(block),
        "scriptSetup": parsed.script_setup.as_ref().map(block),
        "styles": parsed.styles.iter().map(block).collect::<Json>(),
        "customBlocks": parsed.custom_blocks.iter().map(block).collect::<Json>(),
        "errors": messages(&parsed.errors, &source, given.flag(k!("outputSourceRange"), cx)?),
    });
    JsValue::from_json(&result, cx)
}
