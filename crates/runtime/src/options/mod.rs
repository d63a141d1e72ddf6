//! `mergeOptions`, and finding components, directives and filters in the result.

mod normalize;
mod strategies;

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

pub(crate) use normalize::{directive_definition, validate_component_name};
pub(crate) use strategies::{install_strategies, merge_hooks};

use crate::cx::Cx;
use crate::util::{Js, Name, extend, for_in, k, text_of, undefined, warn};
use crate::value::Value;

/// Merges `child` into a copy of `parent`. `vm` is the instance that they are for, or `undefined` for a constructor.
pub(crate) fn merge_options(parent: &JsValue, child: &JsValue, vm: &JsValue, cx: &mut Cx) -> JsResult<JsObject> {
    let _level = js::descend()?;
    for name in for_in(&js::get_value(child, k!("components"), cx)?, cx)?.iter() {
        validate_component_name(&name.to_string(), cx)?;
    }
    let child = if child.is_callable() { child.at(k!("options"), cx)? } else { child.clone() };
    normalize::normalize(&child, vm, cx)?;

    let mut parent = parent.clone();
    // `_base` marks options that were merged before.
    if !child.flag(k!("_base"), cx)? {
        if let Some(base) = child.truthy(k!("extends"), cx)? {
            parent = merge_options(&parent, &base, vm, cx)?.into();
        }
        for mixin in child.items(k!("mixins"), cx)? {
            parent = merge_options(&parent, &mixin, vm, cx)?.into();
        }
    }

    let options = js::object(cx);
    for key in for_in(&parent, cx)?.iter() {
        js::put(&options, key, merge_field(key, parent.at(key, cx)?, child.at(key, cx)?, vm, cx)?);
    }
    for key in for_in(&child, cx)?.iter() {
        if !parent.owns(key, cx)? {
            js::put(&options, key, merge_field(key, parent.at(key, cx)?, child.at(key, cx)?, vm, cx)?);
        }
    }
    Ok(options)
}

fn merge_field(key: &PropertyKey, parent: JsValue, child: JsValue, vm: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let Some(strategy) = cx.rt.strategies.truthy(key, cx)? else {
        return Ok(if child.is_undefined() { parent } else { child });
    };
    let args = [parent, child, vm.clone(), key.into()].map(Value::Js);
    Value::Js(strategy).call(&undefined(), &args, cx)?.into_js(cx)
}

/// A constructor's options, merged again if a global mixin was added since it was made.
pub(crate) fn resolve_constructor_options(constructor: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let _level = js::descend()?;
    let options = constructor.at(k!("options"), cx)?;
    let Some(parent) = constructor.truthy(k!("super"), cx)? else { return Ok(options) };
    let inherited = resolve_constructor_options(&parent, cx)?;
    if inherited.strict_equals(&constructor.at(k!("superOptions"), cx)?) {
        return Ok(options);
    }
    cx.rt.memo.forget();
    constructor.assign(k!("superOptions"), inherited.clone(), cx)?;
    // What was written to the options after `extend` has to survive the merge.
    let (own, sealed) = (constructor.at(k!("extendOptions"), cx)?, constructor.at(k!("sealedOptions"), cx)?);
    let modified = js::object(cx);
    for key in for_in(&options, cx)?.iter() {
        let latest = options.at(key, cx)?;
        if !latest.strict_equals(&sealed.at(key, cx)?) {
            js::put(&modified, key, latest);
        }
    }
    extend(&own, &modified.into(), cx)?;
    let options = merge_options(&inherited, &own, &undefined(), cx)?;
    constructor.assign(k!("options"), options.clone(), cx)?;
    if let Some(name) = options.truthy(k!("name"), cx)? {
        options.at(k!("components"), cx)?.assign(name.to_property_key(cx)?, constructor.clone(), cx)?;
    }
    Ok(options.into())
}

/// Looks `name` up in a registry as it is, in camelCase and in PascalCase: first locally, then in what is inherited.
pub(crate) fn resolve_asset(assets: &JsValue, name: &Name, cx: &mut Cx) -> JsResult<JsValue> {
    let spellings = [&name.key, name.camel(), name.pascal()];
    for key in spellings {
        if assets.owns(key, cx)? {
            return assets.at(key, cx);
        }
    }
    let mut found = undefined();
    for key in spellings {
        found = assets.at(key, cx)?;
        if found.to_boolean() {
            break;
        }
    }
    Ok(found)
}

/// [`resolve_asset`], with a warning if there is no such `kind` of thing.
pub(crate) fn require_asset(assets: &JsValue, kind: &str, id: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let Some(name) = id.as_string() else { return Ok(undefined()) };
    let found = resolve_asset(assets, &cx.rt.names.get(&name), cx)?;
    if !found.to_boolean() {
        warn(&format!("Failed to resolve {kind}: {}", text_of(id, cx)?), None, cx)?;
    }
    Ok(found)
}
