//! `@vue/composition-api`, which brought the Composition API to Vue 2.6. It cannot run on 2.7, so in a project that
//! has the older Vue installed it is the built-in API, with the wider `setup` context that the plugin gave.

use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use crate::cx::Cx;
use crate::instance::Vm;
use crate::util::{Js, k, undefined};

/// The plugin's exports.
pub(crate) fn module(cx: &mut Cx) -> JsResult<JsValue> {
    cx.rt.has_setup_plugin.set(true);
    let (exports, plugin) = (js::object(cx), js::object(cx));
    let vue = cx.rt.vue.get().cloned().map_or(undefined(), JsValue::from);
    super::install(&exports, cx)?;
    for key in [k!("set"), k!("nextTick"), k!("version")] {
        js::put(&exports, &key, vue.at(&key, cx)?);
    }
    js::put(&exports, "warn", vue.at(k!("util"), cx)?.at(k!("warn"), cx)?);
    js::put(&exports, "useCSSModule", exports.at(k!("useCssModule"), cx)?);
    cx.methods(&plugin, &[("install", 1, |_, _, _| Ok(undefined()))]);
    js::put(&exports, "default", plugin);
    js::hidden(&exports, "__esModule", true);
    Ok(exports.into())
}

/// Adds the members that only the plugin's context has.
pub(super) fn widen_context(context: &JsObject, vm: &Vm, cx: &Cx) {
    for name in ["$root", "$parent", "$refs", "$isServer", "$ssrContext"] {
        let getter = cx.closure(0, vm.clone(), move |_, _, vm, cx| vm.object.at(name, cx));
        js::define_accessor(context, &name[1..], Some(getter), None, js::PLAIN);
    }
}
