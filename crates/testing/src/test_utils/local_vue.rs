//! `createLocalVue`: a subclass of Vue that can take plugins and mixins without changing Vue itself.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;
use vuelet_engine::js;

use super::Utils;
use super::values::{closure, deeper, is_text};

pub(super) fn create(utils: &Utils, base: &JsValue, config: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let local = call!(cx, base, "extend");
    let (target, base) = (local.to_object(cx)?, base.to_object(cx)?);
    for key in js::keys(&base, cx)? {
        if target.has_own_property(key.clone(), cx)? {
            continue;
        }
        let value = js::get(&base, &key, cx)?;
        // Without the list of plugins, one that the base has can be used again.
        let copy = match is_text(&key.clone().into(), "_installedPlugins") {
            true => js::array::<JsValue>([], cx).into(),
            false => deep_copy(&value, &mut FxHashMap::default(), 0, cx).unwrap_or(value),
        };
        js::put(&target, key, copy);
    }

    let shared = get!(cx, utils.vue, "config");
    let own = deep_copy(&shared, &mut FxHashMap::default(), 0, cx)?;
    set!(
        cx,
        own,
        "errorHandler",
        if config.is_object() { get!(cx, config, "errorHandler") } else { JsValue::undefined() }
    );
    set!(cx, own, "optionMergeStrategies", get!(cx, shared, "optionMergeStrategies"));
    set!(cx, local, "config", own);
    set!(cx, get!(cx, local, "options"), "_base", local.clone());
    set!(cx, local, "use", closure("", (local.clone(), get!(cx, local, "use")), use_again, cx));
    Ok(local)
}

/// `localVue.use`, which clears the mark that plugins set to be installed only once.
fn use_again(
    _: &JsValue,
    args: &[JsValue],
    (local, inherited): &(JsValue, JsValue),
    cx: &mut Context,
) -> JsResult<JsValue> {
    let plugin = js::arg(args, 0);
    for marked in [plugin.clone(), get!(cx, plugin, "install")] {
        if truthy!(cx, marked, "installed").is_some_and(|mark| mark.is_boolean()) {
            set!(cx, marked, "installed", false);
        }
    }
    js::call(inherited, local, args, cx)?;
    Ok(JsValue::undefined())
}

/// Copies arrays and ordinary objects at every depth; functions and built-in objects are shared.
fn deep_copy(
    value: &JsValue,
    seen: &mut FxHashMap<JsObject, JsObject>,
    depth: usize,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let Some(source) = value.as_object().filter(|object| object.is_array() || object.is_ordinary()) else {
        return Ok(value.clone());
    };
    if let Some(copy) = seen.get(&source) {
        return Ok(copy.clone().into());
    }
    let copy = if source.is_array() { js::array::<JsValue>([], cx) } else { js::object(cx) };
    if let Some(prototype) = source.prototype().filter(|_| !source.is_array()) {
        copy.set_prototype(Some(prototype));
    }
    seen.insert(source.clone(), copy.clone());
    for (key, member) in js::entries(&source, cx)? {
        let member = deep_copy(&member, seen, deeper(depth)?, cx)?;
        copy.create_data_property(key, member, cx)?;
    }
    Ok(copy.into())
}
