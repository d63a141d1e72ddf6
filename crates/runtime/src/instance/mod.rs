//! Component instances.

mod computed;
mod events;
mod init;
mod inject;
mod lifecycle;
mod members;
mod mount;
mod prop_types;
mod props;
mod proxy;
mod render;
mod state;
mod update_child;
mod vm;

use boa_engine::property::Attribute;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

pub(crate) use computed::define_computed;
pub(crate) use init::create_child;
pub(crate) use inject::{resolve_inject, resolve_provided};
pub(crate) use lifecycle::{
    Hook, activate_child_component, call_hook, deactivate_child_component, set_current_instance, with_instance,
};
pub(crate) use mount::update_component;
pub(crate) use prop_types::Prop;
pub(crate) use props::{define_prop, validate_prop};
pub(crate) use proxy::warn_of_missing;
pub(crate) use update_child::update_child_component;
pub(crate) use vm::{Vm, list_in, record_in};

use crate::cx::Cx;
use crate::global_api::{DELETE, SET};
use crate::util::{Js, k, next_tick, undefined, warn_js};

pub(crate) fn install_prototype(prototype: &JsObject, cx: &Cx) {
    init::INIT.install(prototype, cx);
    cx.methods(prototype, &[("$set", 3, SET), ("$delete", 2, DELETE)]);
    for method in [&state::WATCH, &events::ON, &events::ONCE, &events::OFF, &events::EMIT, &mount::UPDATE] {
        method.install(prototype, cx);
    }
    lifecycle::FORCE_UPDATE.install(prototype, cx);
    lifecycle::DESTROY.install(prototype, cx);
    crate::render::install_helpers(prototype, cx);
    cx.methods(prototype, &[("$nextTick", 1, |this, args, cx| Ok(next_tick(js::arg(args, 0), this, cx)))]);
    for method in [&render::RENDER, &mount::PATCH, &mount::MOUNT] {
        method.install(prototype, cx);
    }

    let accessors: [(&str, crate::cx::Native); 5] = [
        ("$data", |this, args, cx| {
            refuse_write("Avoid replacing instance root $data. Use nested data properties instead.", this, args, cx)?;
            this.at(k!("_data"), cx)
        }),
        ("$props", |this, args, cx| {
            refuse_write("$props is readonly.", this, args, cx)?;
            this.at(k!("_props"), cx)
        }),
        // Vue 2.7 moved this list, which libraries of the time read.
        ("_watchers", |this, _, cx| match crate::release::is_before([2, 7, 0], cx) {
            true => this.at(k!("_scope"), cx)?.at(k!("effects"), cx),
            false => Ok(undefined()),
        }),
        ("$isServer", |_, _, _| Ok(false.into())),
        ("$ssrContext", |_, _, _| Ok(undefined())),
    ];
    for (name, body) in accessors {
        let function = cx.function(name, 0, body);
        js::define_accessor(prototype, name, Some(function.clone()), Some(function), Attribute::empty());
    }
}

fn refuse_write(message: &str, this: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<()> {
    if args.is_empty() { Ok(()) } else { warn_js(message, this, cx) }
}
