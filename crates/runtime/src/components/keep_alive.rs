//! `<keep-alive>`. As in Vue, `cache` and `keys` are members of the instance, where apps reach to evict a page.

use boa_engine::{JsObject, JsResult, JsValue, js_string};
use vuelet_engine::js;

use super::{default_slot, first_component, name_of, props};
use crate::cx::Cx;
use crate::instance::Vm;
use crate::util::{Js, call_global, for_in, k, remove, text_of, undefined};
use crate::value::{Builtin, Fields, Value};
use crate::vdom::{Node, VNode, View};

pub(super) fn options(cx: &mut Cx) -> JsObject {
    let options = js::object_from([("name", js::string("keep-alive")), ("abstract", true.into())], cx);
    let patterns: &[&str] = &["String", "RegExp", "Array"];
    js::put(
        &options,
        "props",
        props([("include", patterns), ("exclude", patterns), ("max", &["String", "Number"])], cx),
    );
    cx.methods(
        &options,
        &[("created", 0, created), ("destroyed", 0, destroyed), ("mounted", 0, mounted), ("updated", 0, cache_vnode)],
    );
    RENDER.install(&options, cx);
    options
}

fn created(this: &JsValue, _: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    this.assign(k!("cache"), JsObject::with_null_proto(), cx)?;
    this.assign(k!("keys"), js::array::<JsValue>([], cx), cx).map(|()| undefined())
}

fn destroyed(this: &JsValue, _: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let keys = for_in(&this.at(k!("cache"), cx)?, cx)?;
    keys.iter().try_for_each(|key| prune_entry(this, &key.into(), None, cx)).map(|()| undefined())
}

fn mounted(this: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    cache_vnode(this, args, cx)?;
    for (prop, keep) in [("include", true), ("exclude", false)] {
        let prune = cx.closure(1, (), move |this, args, (), cx| prune(this, js::arg(args, 0), keep, cx));
        this.invoke(k!("$watch"), &[js::string(prop), prune.into()], cx)?;
    }
    Ok(undefined())
}

/// Keeps the component of the last render, now that it has an instance.
fn cache_vnode(this: &JsValue, _: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let Some(vnode) = View::vnode(&this.at(k!("vnodeToCache"), cx)?) else { return Ok(undefined()) };
    let entry = [
        (k!("name"), name_of(&vnode, cx)?),
        (k!("tag"), vnode.tag().map_or(undefined(), Into::into)),
        (k!("componentInstance"), vnode.instance().map_or(undefined(), |vm| vm.value())),
    ];
    let (key, keys) = (this.at(k!("keyToCache"), cx)?, this.at(k!("keys"), cx)?);
    this.at(k!("cache"), cx)?.assign(key.to_property_key(cx)?, js::object_from(entry, cx), cx)?;
    let count = keys.invoke(k!("push"), &[key], cx)?;
    if let Some(max) = this.truthy(k!("max"), cx)?
        && count.gt(&call_global(k!("parseInt"), &[max], cx)?, cx)?
    {
        prune_entry(this, &keys.at(0, cx)?, Vm::this(this, cx)?.vnode.get(), cx)?;
    }
    this.assign(k!("vnodeToCache"), JsValue::null(), cx).map(|()| undefined())
}

fn matches(pattern: &JsValue, name: &JsValue, cx: &mut Cx) -> JsResult<bool> {
    if let Some(list) = pattern.as_string() {
        let name = text_of(name, cx)?;
        return Ok(js::text(&list).split(',').any(|item| item == name));
    }
    let method = match () {
        () if js::is_array(pattern, cx) => k!("includes"),
        () if pattern.is_regexp() => k!("test"),
        () => return Ok(false),
    };
    Ok(pattern.invoke(method, std::slice::from_ref(name), cx)?.to_boolean())
}

/// Drops each named entry whose match with `pattern` is not `keep`.
fn prune(this: &JsValue, pattern: &JsValue, keep: bool, cx: &mut Cx) -> JsResult<JsValue> {
    let (vm, cache) = (Vm::this(this, cx)?, this.at(k!("cache"), cx)?);
    for key in for_in(&cache, cx)?.iter() {
        if let Some(name) = cache.at(key, cx)?.truthy(k!("name"), cx)?
            && matches(pattern, &name, cx)? != keep
        {
            prune_entry(this, &key.into(), vm.vnode.get(), cx)?;
        }
    }
    if let Some(placeholder) = vm.placeholder.get() {
        placeholder.component_options().set(&k!("children"), Value::UNDEFINED, cx)?;
    }
    Ok(undefined())
}

/// The component that is showing is forgotten, but not destroyed.
fn prune_entry(this: &JsValue, key: &JsValue, showing: Option<VNode>, cx: &mut Cx) -> JsResult<()> {
    let (cache, property) = (this.at(k!("cache"), cx)?, key.to_property_key(cx)?);
    if let Some(entry) = cache.truthy(&property, cx)? {
        let tag = entry.at(k!("tag"), cx)?.as_string();
        if showing.is_none_or(|showing| showing.tag() != tag) {
            entry.at(k!("componentInstance"), cx)?.invoke(k!("$destroy"), &[], cx)?;
        }
    }
    cache.assign(property, JsValue::null(), cx)?;
    remove(&this.at(k!("keys"), cx)?, key, cx)
}

static RENDER: Builtin = Builtin::new("render", 0, |this, _, cx| {
    let vm = Vm::this(this, cx)?;
    let children = default_slot(&vm, cx)?;
    let Some(vnode) = first_component(&children) else { return Ok(children.first().cloned().into()) };
    if vnode.component_options().is_def() && is_included(this, &name_of(vnode, cx)?, cx)? {
        let key = cache_key(vnode, cx)?;
        if let Some(entry) = this.at(k!("cache"), cx)?.truthy(key.to_property_key(cx)?, cx)? {
            vnode.get_mut().data.instance = Vm::of(&entry.at(k!("componentInstance"), cx)?, cx)?;
            // The most recently used key goes last.
            let keys = this.at(k!("keys"), cx)?;
            remove(&keys, &key, cx)?;
            keys.invoke(k!("push"), &[key], cx)?;
        } else {
            vm.object.assign(k!("vnodeToCache"), View::of(vnode, cx)?, cx)?;
            vm.object.assign(k!("keyToCache"), key, cx)?;
        }
        vnode.data_mut().set(&k!("keepAlive"), true, cx)?;
    }
    Ok(vnode.clone().into())
});

fn is_included(this: &JsValue, name: &JsValue, cx: &mut Cx) -> JsResult<bool> {
    let (include, exclude) = (this.at(k!("include"), cx)?, this.at(k!("exclude"), cx)?);
    let mut matches = |pattern| JsResult::Ok(name.to_boolean() && matches(pattern, name, cx)?);
    Ok((!include.to_boolean() || matches(&include)?) && !matches(&exclude)?)
}

/// One constructor can be registered under several tags, and each is a component of its own.
fn cache_key(vnode: &VNode, cx: &mut Cx) -> JsResult<JsValue> {
    if !vnode.key().is_null_or_undefined() {
        return Ok(vnode.key());
    }
    let component = vnode.component_options();
    let cid = component.field(Fields::CTOR, cx)?.into_js(cx)?.at(k!("cid"), cx)?.to_string(cx)?;
    Ok(component
        .field(Fields::TAG, cx)?
        .as_string()
        .map_or(cid.clone(), |tag| js_string!(&cid, &js_string!("::"), &tag))
        .into())
}
