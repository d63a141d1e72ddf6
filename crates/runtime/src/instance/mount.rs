//! `$mount`, `_update` and `__patch__`: from a render function to a tree that stays current.

use boa_engine::{JsResult, JsValue, js_string};

use vuelet_engine::js;

use super::lifecycle::call_hook_with;
use super::members::Member;
use super::{Hook, Vm, call_hook};
use crate::cx::Cx;
use crate::observer::{Getter, Watcher, WatcherOptions};
use crate::render::compile_for_instance;
use crate::util::{Js, Question, k, known, text_of, undefined, warn};
use crate::value::{Builtin, Value, arg, js_args, values};
use crate::vdom::{VNode, View, bail_out, empty_node_at, take_server_mark};

pub(super) static MOUNT: Builtin = Builtin::new("$mount", 2, |this, args, cx| {
    let (vm, [el]) = (Vm::this(this, cx)?, js_args(args, cx)?);
    refresh_spies(cx);
    let el = if el.to_boolean() { query(&el, cx)? } else { undefined() };
    if !cx.rt.has_compiler.get() || prepare_template(&vm, &el, cx)? {
        vm.is_hydrating.set(arg(args, 1).is_true());
        cx.nested(|cx| mount_component(&vm, el, cx))?;
    }
    Ok(this.clone().into())
});

/// Looks for spies on the DOM, unless that was done when the work in hand began.
pub(super) fn refresh_spies(cx: &mut Cx) {
    if !cx.rt.is_nested.get() {
        cx.rt.browser.refresh_spies(cx);
    }
}

fn document(cx: &mut Cx) -> JsValue {
    cx.rt.browser.document().wrapper(cx).into()
}

fn query(el: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    if !el.is_string() {
        return Ok(el.clone());
    }
    let found = document(cx).invoke(k!("querySelector"), std::slice::from_ref(el), cx)?;
    if found.to_boolean() {
        return Ok(found);
    }
    warn(&format!("Cannot find element: {}", text_of(el, cx)?), None, cx)?;
    Ok(cx.rt.browser.create_element(&js_string!("div"), cx)?.wrapper(cx).into())
}

/// Compiles the instance's `template`, or else the markup of `el`. Tells whether the mount can go on.
fn prepare_template(vm: &Vm, el: &JsValue, cx: &mut Cx) -> JsResult<bool> {
    if el.to_boolean() {
        for key in [k!("body"), k!("documentElement")] {
            if document(cx).at(key, cx)?.strict_equals(el) {
                warn("Do not mount Vue to <html> or <body> - mount to normal elements instead.", None, cx)?;
                return Ok(false);
            }
        }
    }
    if vm.render_option(known!("render"), cx)?.to_boolean() {
        return Ok(true);
    }
    let option = vm.option(known!("template"), cx)?;
    let template = match option.as_string() {
        _ if !option.to_boolean() => el.at(k!("outerHTML"), cx)?,
        Some(selector) if selector.code_unit_at(0) == Some(b'#'.into()) => {
            // As in Vue, the first reading stands: mounting may since have replaced the element.
            let known = cx.singleton(|_| Ok(boa_engine::JsObject::with_null_proto()))?;
            if !known.flag(&selector, cx)? {
                js::put(&known, &selector, query(&option, cx)?.at(k!("innerHTML"), cx)?);
            }
            let template = known.at(&selector, cx)?;
            if !template.to_boolean() {
                warn(&format!("Template element not found or is empty: {}", js::text(&selector)), Some(vm), cx)?;
            }
            template
        }
        Some(_) => option,
        None if option.flag(k!("nodeType"), cx)? => option.at(k!("innerHTML"), cx)?,
        None => {
            return warn(&format!("invalid template option:{}", text_of(&option, cx)?), Some(vm), cx).map(|()| false);
        }
    };
    if template.to_boolean() {
        let compile = |cx: &mut Cx| Ok(compile_for_instance(&template.to_string(cx)?, vm, cx)?.into());
        let compiled = match el.to_boolean() || vm.has_own_options.get() {
            true => compile(cx)?,
            false => cx.rt.memo.values.about(&vm.options.get(), Question::Compiled, cx, compile)?,
        };
        if vm.has_own_options.get() {
            crate::util::extend(&vm.options.get(), &compiled, cx)?;
        } else {
            vm.compiled.set(compiled.as_object());
        }
    }
    Ok(true)
}

fn mount_component(vm: &Vm, el: JsValue, cx: &mut Cx) -> JsResult<()> {
    Member::El.define(&vm.object, cx);
    vm.el.set(el.clone().into());
    if !vm.render_option(known!("render"), cx)?.to_boolean() {
        warn_of_no_render(vm, &el, cx)?;
    }
    call_hook(vm, Hook::BeforeMount, cx)?;
    let watcher = Watcher::new(Some(vm), Getter::Render, WatcherOptions::default(), cx);
    vm.watcher.set(Some(watcher.clone()));
    for hook in [Hook::RenderTracked, Hook::RenderTriggered] {
        if vm.option(hook.option(), cx)?.to_boolean() {
            let callback = cx.closure(1, vm.clone(), move |_, args, vm, cx| {
                call_hook_with(vm, hook, &values(args), cx).map(|()| undefined())
            });
            cx.rt.has_trackers.set(true);
            watcher.set_extras(|extras| match hook {
                Hook::RenderTracked => extras.on_track = callback.into(),
                _ => extras.on_trigger = callback.into(),
            });
        }
    }
    watcher.get(cx)?;
    for watcher in vm.rare(|rare| Some(rare.pre_watchers.clone())).unwrap_or_default() {
        watcher.run(cx)?;
    }
    // A child is mounted when its placeholder is inserted.
    if vm.placeholder.borrow().is_none() {
        vm.is_mounted.set(true);
        call_hook(vm, Hook::Mounted, cx)?;
    }
    Ok(())
}

fn warn_of_no_render(vm: &Vm, el: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let options = vm.own_options(cx)?;
    options.assign(k!("render"), crate::render::CREATE_EMPTY_RENDER.to_function(cx), cx)?;
    let template = options.at(k!("template"), cx)?.as_string().unwrap_or_default();
    let has_template = template.code_unit_at(0).is_some_and(|first| first != u16::from(b'#'));
    let message = if has_template || el.to_boolean() || options.flag(k!("el"), cx)? {
        "You are using the runtime-only build of Vue where the template compiler is not available. Either pre-compile \
         the templates into render functions, or use the compiler-included build."
    } else {
        "Failed to mount component: template or render function not defined."
    };
    warn(message, Some(vm), cx)
}

/// What a render watcher does.
pub(crate) fn update_component(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    let vnode = vm.call(known!("_render"), &[], cx)?;
    vm.call(known!("_update"), &[vnode, vm.is_hydrating.take().into()], cx).map(drop)
}

pub(super) static UPDATE: Builtin = Builtin::new("_update", 2, |this, args, cx| {
    let (vm, vnode) = (Vm::this(this, cx)?, View::adopt(&arg(args, 0), cx)?);
    let old_el = vm.el.get();
    let old = vm.vnode.replace(vnode.clone()).map_or_else(|| old_el.clone(), Into::into);
    let el = cx.with(&cx.rt.active_instance, Some(vm.clone()), |cx| {
        vm.call(known!("__patch__"), &[old, vnode.into(), arg(args, 1)], cx)
    })?;
    if !el.same(&old_el) {
        mark_element(&old_el, None, cx)?;
    }
    mark_element(&el, Some(&vm), cx)?;
    vm.el.set(el.clone());
    // A component whose root is this one shares its element.
    let mut inner = vm;
    while let Some(outer) = inner.parent_vm.get()
        && inner.placeholder.get().is_some_and(|placeholder| outer.vnode.get() == Some(placeholder))
    {
        outer.el.set(el.clone());
        inner = outer;
    }
    Ok(Value::UNDEFINED)
});

/// Sets `el.__vue__`.
pub(super) fn mark_element(el: &Value, vm: Option<&Vm>, cx: &mut Cx) -> JsResult<()> {
    let owner = vm.map_or(JsValue::null(), Vm::value);
    match el {
        Value::Elm(node) => node.set_instance(owner),
        _ if el.is_truthy() => el.to_js(cx)?.assign(k!("__vue__"), owner, cx)?,
        _ => {}
    }
    Ok(())
}

pub(super) static PATCH: Builtin = Builtin::new("__patch__", 4, |_, args, cx| {
    refresh_spies(cx);
    let (old, vnode) = (arg(args, 0), View::adopt(&arg(args, 1), cx)?);
    let old: Option<VNode> = match (old.as_elm(), &vnode) {
        (Some(element), Some(vnode)) if take_server_mark(&element, cx)? || arg(args, 2).is_true() => {
            return vuelet_vnode::hydrate(cx, &element, vnode, |cx| bail_out(element.clone(), cx)).map(Into::into);
        }
        (Some(element), _) => Some(empty_node_at(element, cx)?),
        (None, _) => View::adopt(&old, cx)?,
    };
    vuelet_vnode::patch(cx, old.as_ref(), vnode.as_ref(), arg(args, 3).is_truthy()).map(Into::into)
});
