//! Styles as scripts see them.

mod declaration;
mod inline;
mod sheets;

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

use self::declaration::{CSS_STYLE_DECLARATION, Declarations};
pub(crate) use self::inline::define_style;
pub(crate) use self::sheets::{sheet_of, style_sheets};
use crate::bindings::{Args, Interface, This};
use crate::{Node, nodes, window};

/// The interfaces that become globals.
pub(crate) static INTERFACES: &[&Interface] = &[
    &CSS_STYLE_DECLARATION,
    &sheets::STYLE_SHEET_LIST,
    &sheets::STYLE_SHEET,
    &sheets::CSS_STYLE_SHEET,
    &sheets::CSS_RULE,
    &sheets::CSS_STYLE_RULE,
    &sheets::CSS_MEDIA_RULE,
    &sheets::CSS_IMPORT_RULE,
];

/// Defines this module's other globals.
pub(crate) fn install(cx: &mut Context) {
    js::method(&cx.global_object(), "getComputedStyle", 1, computed_style, js::PLAIN, cx);
}

fn computed_style(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let args = Args::new(args, &nodes::ELEMENT, "getComputedStyle");
    let element = Node::from_this(args.at(0), &nodes::ELEMENT, cx)
        .ok_or_else(|| js::type_error("The provided value is not of type 'Element'."))?;
    if !args.at(1).is_null_or_undefined() && !args.string(1, cx)?.is_empty() {
        let name = if element.browser().options().legacy_jsdom { "computedStyle" } else { "getComputedStyle" };
        window::not_implemented(&format!("window.{name}(elt, pseudoElt)"), cx)?;
    }
    let style = element.dom_mut().computed_style(element.id());
    Ok(Declarations::detached(style).into_object(cx)?.into())
}
