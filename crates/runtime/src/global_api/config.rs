//! `Vue.config`.

use boa_engine::property::Attribute;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_compiler as compiler;
use vuelet_engine::js;

use crate::cx::Cx;
use crate::instance::Hook;
use crate::util::{Js, k, text_of, undefined, warn};

pub(super) fn install(vue: &JsObject, cx: &mut Cx) -> JsResult<()> {
    let config = &cx.rt.config;
    for (key, value) in [
        ("optionMergeStrategies", cx.rt.strategies.clone().into()),
        ("silent", false.into()),
        ("productionTip", true.into()),
        ("devtools", true.into()),
        ("performance", false.into()),
        ("errorHandler", JsValue::null()),
        ("warnHandler", JsValue::null()),
        ("ignoredElements", js::array::<JsValue>([], cx).into()),
        ("keyCodes", key_codes(cx)?.into()),
    ] {
        js::put(config, key, value);
    }
    cx.methods(
        config,
        &[
            ("isReservedTag", 1, |_, args, cx| Ok(compiler::is_reserved_tag(&js::string_arg(args, 0, cx)?).into())),
            ("isReservedAttr", 1, |_, args, cx| Ok(matches!(&*js::string_arg(args, 0, cx)?, "style" | "class").into())),
            ("isUnknownElement", 1, |_, args, cx| {
                is_unknown_element(&js::string_arg(args, 0, cx)?, cx).map(Into::into)
            }),
            ("getTagNamespace", 1, |_, args, cx| {
                Ok(compiler::tag_namespace(&js::string_arg(args, 0, cx)?).map_or(undefined(), js::string))
            }),
            ("parsePlatformTagName", 1, |_, args, _| Ok(js::arg(args, 0).clone())),
            ("mustUseProp", 3, |_, args, cx| {
                let [tag, kind, attr] = [0, 1, 2].map(|index| js::string_arg(args, index, cx));
                Ok(compiler::must_use_prop(&tag?, Some(&kind?), &attr?).into())
            }),
        ],
    );
    js::put(config, k!("async"), true);
    js::put(config, k!("_lifecycleHooks"), js::array(Hook::ALL.map(|hook| js::string(hook.name())), cx));

    let accessor = cx.function("config", 0, |_, args, cx| {
        if !args.is_empty() {
            warn("Do not replace the Vue.config object, set individual fields instead.", None, cx)?;
        }
        Ok(cx.rt.config.clone().into())
    });
    js::define_accessor(vue, k!("config"), Some(accessor.clone()), Some(accessor), Attribute::empty());
    Ok(())
}

fn key_codes(cx: &mut Cx) -> JsResult<JsObject> {
    let handler = js::object(cx);
    cx.methods(
        &handler,
        &[("set", 3, |_, args, cx| {
            let key = text_of(js::arg(args, 1), cx)?;
            if matches!(&*key, "stop" | "prevent" | "self" | "ctrl" | "shift" | "alt" | "meta" | "exact") {
                warn(&format!("Avoid overwriting built-in modifier in config.keyCodes: .{key}"), None, cx)?;
                return Ok(false.into());
            }
            js::arg(args, 0).assign(js::arg(args, 1).to_property_key(cx)?, js::arg(args, 2).clone(), cx)?;
            Ok(true.into())
        })],
    );
    js::proxy(&JsObject::with_null_proto(), &handler, cx)
}

fn is_unknown_element(tag: &str, cx: &mut Cx) -> JsResult<bool> {
    if compiler::is_reserved_tag(tag) {
        return Ok(false);
    }
    let tag = tag.to_lowercase();
    let element = cx.rt.browser.create_element(&tag.as_str().into(), cx)?.wrapper(cx);
    let class = element.at(k!("constructor"), cx)?;
    let is = |name: &str, cx: &mut Cx| Ok(class.strict_equals(&js::intrinsic(name, cx)?.into()));
    // A custom element that is not defined yet is a plain `HTMLElement`.
    if tag.contains('-') && is("HTMLElement", cx)? { Ok(true) } else { is("HTMLUnknownElement", cx) }
}
