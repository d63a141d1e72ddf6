//! The `Vue` constructor and its static members.

mod config;
mod extend;

use boa_engine::object::IntegrityLevel;
use boa_engine::property::Attribute;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

pub(crate) use extend::is_extended;

use crate::cx::{Cx, Native};
use crate::observer::{Guard, define_reactive, delete, observe, set};
use crate::options::{directive_definition, install_strategies, merge_options, validate_component_name};
use crate::util::{Js, is_plain_object, k, next_tick, text_of, undefined, warn, warn_js};
use crate::{components, composition, directives, instance, render, vdom};

/// The version of Vue that vuelet agrees with.
pub const VERSION: &str = "2.7.16";

pub(crate) const SET: Native = |_, args, cx| set(js::arg(args, 0), js::arg(args, 1), js::arg(args, 2), cx);
pub(crate) const DELETE: Native = |_, args, cx| delete(js::arg(args, 0), js::arg(args, 1), cx).map(|()| undefined());

/// Builds the constructor of a new runtime.
pub(crate) fn build_vue(cx: &mut Cx) -> JsResult<JsObject> {
    cx.rt.empty.set_integrity_level(IntegrityLevel::Frozen, cx)?;
    let construct = |this: &JsValue, _: &JsValue, args: &[JsValue], handle: &crate::cx::Handle, js: &mut _| {
        handle.enter(js, |cx| {
            let vue = cx.rt.vue.get().cloned().map_or(undefined(), JsValue::from);
            if !this.instance_of(&vue, cx)? {
                warn("Vue is a constructor and should be called with the `new` keyword", None, cx)?;
            }
            this.invoke(k!("_init"), &[js::arg(args, 0).clone()], cx).map(|_| undefined())
        })
    };
    let vue = js::constructible("Vue", 1, cx.rt.handle(), construct, cx)?;
    let vue = cx.rt.vue.get_or_init(|| vue).clone();
    instance::install_prototype(&vue.at(k!("prototype"), cx)?.to_object(cx)?, cx);
    config::install(&vue, cx)?;
    install_strategies(cx);
    cx.singleton(crate::modules::transition::css::frame_requester)?;

    js::put(&vue, k!("util"), util(cx));
    cx.methods(
        &vue,
        &[
            ("set", 3, SET),
            ("delete", 2, DELETE),
            ("nextTick", 2, |_, args, cx| Ok(next_tick(js::arg(args, 0), js::arg(args, 1), cx))),
            ("observable", 1, |_, args, cx| observe(js::arg(args, 0), false, cx).map(|_| js::arg(args, 0).clone())),
        ],
    );
    js::put(&vue, k!("options"), base_options(&vue, cx)?);
    cx.methods(&vue, &[("use", 1, use_plugin), ("mixin", 1, mixin)]);
    js::put(&vue, k!("cid"), 0);
    extend::EXTEND.install(&vue, cx);
    cx.methods(
        &vue,
        &[
            ("component", 2, |this, args, cx| register("components", this, args, cx)),
            ("directive", 2, |this, args, cx| register("directives", this, args, cx)),
            ("filter", 2, |this, args, cx| register("filters", this, args, cx)),
        ],
    );
    js::define(&vue, k!("FunctionalRenderContext"), cx.singleton(vdom::functional_context_class)?, Attribute::empty());
    js::put(&vue, k!("version"), js::string(VERSION));
    cx.methods(&vue, &[("compile", 3, render::compile)]);
    composition::install(&vue, cx)?;
    Ok(vue)
}

fn base_options(vue: &JsObject, cx: &mut Cx) -> JsResult<JsObject> {
    let options = JsObject::with_null_proto();
    for (key, registry) in [
        (k!("components"), components::built_in(cx)),
        (k!("directives"), directives::built_in(cx)),
        (k!("filters"), JsObject::with_null_proto()),
        (k!("_base"), vue.clone()),
    ] {
        js::put(&options, key, registry);
    }
    Ok(options)
}

fn util(cx: &Cx) -> JsObject {
    let util = js::object(cx);
    cx.methods(
        &util,
        &[
            ("warn", 2, |_, args, cx| {
                warn_js(&text_of(js::arg(args, 0), cx)?, js::arg(args, 1), cx).map(|()| undefined())
            }),
            ("extend", 2, |_, args, cx| {
                crate::util::extend(js::arg(args, 0), js::arg(args, 1), cx).map(|()| js::arg(args, 0).clone())
            }),
            ("mergeOptions", 3, |_, args, cx| {
                merge_options(js::arg(args, 0), js::arg(args, 1), js::arg(args, 2), cx).map(Into::into)
            }),
            ("defineReactive", 7, |_, args, cx| {
                let (object, key) = (js::arg(args, 0).to_object(cx)?, js::arg(args, 1).to_property_key(cx)?);
                let guard = args.get(3).filter(|guard| guard.to_boolean()).cloned().map_or(Guard::None, Guard::Custom);
                let reactive =
                    define_reactive(&object, &key, args.get(2).cloned(), guard, js::arg(args, 4).to_boolean(), cx)?;
                reactive.map_or(Ok(undefined()), |reactive| reactive.dep().to_object(cx).map(Into::into))
            }),
        ],
    );
    util
}

fn use_plugin(this: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let plugin = [js::arg(args, 0).clone()];
    let installed = this.ensure(k!("_installedPlugins"), |cx| js::array::<JsValue>([], cx), cx)?;
    if !installed.invoke(k!("includes"), &plugin, cx)?.to_boolean() {
        let args: Vec<_> = [this].into_iter().chain(js::rest(args, 1)).cloned().collect();
        let install = js::get_value(&plugin[0], k!("install"), cx)?;
        if install.is_callable() {
            js::call(&install, &plugin[0], &args, cx)?;
        } else if plugin[0].is_callable() {
            js::call(&plugin[0], &JsValue::null(), &args, cx)?;
        }
        cx.rt.memo.forget();
        installed.invoke(k!("push"), &plugin, cx)?;
    }
    Ok(this.clone())
}

fn mixin(this: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    cx.rt.memo.forget();
    let options = merge_options(&this.at(k!("options"), cx)?, js::arg(args, 0), &undefined(), cx)?;
    this.assign(k!("options"), options, cx).map(|()| this.clone())
}

/// `Vue.component` and its kin: registers an asset, or looks one up.
fn register(kind: &str, this: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let (id, mut definition) = (js::arg(args, 0), js::arg(args, 1).clone());
    let (options, key) = (js::get_value(this, k!("options"), cx)?, id.to_property_key(cx)?);
    if !definition.to_boolean() {
        return options.at(kind, cx)?.at(key, cx);
    }
    cx.rt.memo.forget();
    if kind == "directives" {
        definition = directive_definition(definition, cx);
    } else if kind == "components" {
        validate_component_name(&text_of(id, cx)?, cx)?;
        if is_plain_object(&definition, cx)? {
            let name = definition.truthy(k!("name"), cx)?.unwrap_or_else(|| id.clone());
            definition.assign(k!("name"), name, cx)?;
            definition = options.at(k!("_base"), cx)?.invoke(k!("extend"), &[definition], cx)?;
        }
    }
    this.at(k!("options"), cx)?.at(kind, cx)?.assign(key, definition.clone(), cx).map(|()| definition)
}
