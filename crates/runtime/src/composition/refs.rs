//! Refs, computed ones included.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use boa_gc::Trace;
use vuelet_engine::js;

use super::Api;
use super::reactive::is_reactive;
use crate::cx::Cx;
use crate::observer::{Change, Dep, Flush, Getter, Guard, Observer, Watcher, WatcherOptions, define_reactive};
use crate::util::{Js, Traced, accessor, for_in, k, own_keys, undefined, warn};

pub(super) const API: Api = &[
    ("ref", 1, |_, args, cx| create_ref(js::arg(args, 0), false, cx)),
    ("shallowRef", 1, |_, args, cx| create_ref(js::arg(args, 0), true, cx)),
    ("isRef", 1, |_, args, cx| is_ref(js::arg(args, 0), cx).map(Into::into)),
    ("unref", 1, |_, args, cx| match js::arg(args, 0) {
        value if is_ref(value, cx)? => value.at(k!("value"), cx),
        value => Ok(value.clone()),
    }),
    ("toRef", 3, |_, args, cx| to_ref(js::arg(args, 0), js::arg(args, 1).to_property_key(cx)?, js::arg(args, 2), cx)),
    ("toRefs", 1, to_refs),
    ("proxyRefs", 1, proxy_refs),
    ("customRef", 1, custom_ref),
    ("triggerRef", 1, trigger_ref),
    ("computed", 2, computed),
];

#[inline]
pub(crate) fn is_ref(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.is_object() && value.at(k!("__v_isRef"), cx)?.as_boolean() == Some(true))
}

fn create_ref(value: &JsValue, shallow: bool, cx: &mut Cx) -> JsResult<JsValue> {
    if is_ref(value, cx)? {
        return Ok(value.clone());
    }
    let object = js::object(cx);
    js::hidden(&object, k!("__v_isRef"), true);
    js::hidden(&object, k!("__v_isShallow"), shallow);
    if let Some(reactive) = define_reactive(&object, &k!("value"), Some(value.clone()), Guard::None, shallow, cx)? {
        js::hidden(&object, k!("dep"), reactive.dep().to_object(cx)?);
    }
    Ok(object.into())
}

/// Makes `object` a ref whose value `access` reads, or writes if it is given one.
fn make_ref<T: Trace + 'static>(
    object: JsObject,
    captures: T,
    access: fn(Option<&JsValue>, &T, &mut Cx) -> JsResult<JsValue>,
    cx: &Cx,
) -> JsValue {
    accessor(
        &object,
        k!("value"),
        cx.closure(0, captures, move |_, args, captures, cx| access(args.first(), captures, cx)),
    );
    js::hidden(&object, k!("__v_isRef"), true);
    object.into()
}

fn to_ref(source: &JsValue, key: PropertyKey, default: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let value = js::get_value(source, &key, cx)?;
    if is_ref(&value, cx)? {
        return Ok(value);
    }
    let access =
        |new: Option<&JsValue>, (source, Traced(key), default): &(JsValue, Traced, JsValue), cx: &mut Cx| match new {
            Some(value) => source.assign(key, value.clone(), cx).map(|()| undefined()),
            None => source.at(key, cx).map(|value| if value.is_undefined() { default.clone() } else { value }),
        };
    Ok(make_ref(js::object(cx), (source.clone(), Traced(key), default.clone()), access, cx))
}

fn to_refs(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let source = js::arg(args, 0);
    if !is_reactive(source, cx)? {
        warn("toRefs() expects a reactive object but received a plain one.", None, cx)?;
    }
    let refs = if js::is_array(source, cx) { js::array::<JsValue>([], cx) } else { js::object(cx) };
    for key in for_in(source, cx)?.iter() {
        refs.assign(key, to_ref(source, key.clone(), &undefined(), cx)?, cx)?;
    }
    Ok(refs.into())
}

fn proxy_refs(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let source = js::arg(args, 0);
    if is_reactive(source, cx)? {
        return Ok(source.clone());
    }
    let proxy = js::object(cx);
    own_keys(&source.to_object(cx)?, cx)?.iter().for_each(|key| proxy_with_ref_unwrap(&proxy, source, key, cx));
    Ok(proxy.into())
}

/// Shows `source[key]` on `target`, and a ref's value in place of the ref.
pub(super) fn proxy_with_ref_unwrap(target: &JsObject, source: &JsValue, key: &PropertyKey, cx: &Cx) {
    let function = cx.closure(0, (source.clone(), Traced(key.clone())), |_, args, (source, Traced(key)), cx| {
        let held = source.at(key, cx)?;
        match (args.first(), is_ref(&held, cx)?) {
            (None, true) => held.at(k!("value"), cx),
            (None, false) => Ok(Observer::seen_on(&held, cx)?.inspect(|it| it.dep().depend(cx))).map(|_| held),
            (Some(value), true) if !is_ref(value, cx)? => {
                held.assign(k!("value"), value.clone(), cx).map(|()| undefined())
            }
            (Some(value), _) => source.assign(key, value.clone(), cx).map(|()| undefined()),
        }
    });
    accessor(target, key, function);
}

fn custom_ref(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let captures = (Dep::default(), js::object(cx));
    let track =
        cx.closure(0, captures.clone(), |_, _, (dep, it), cx| dep.track(it, &k!("value"), cx).map(|()| undefined()));
    let trigger = cx.closure(0, captures.clone(), |_, _, (dep, target), cx| {
        dep.notify(Some(&Change { kind: "set", target, key: &k!("value"), values: None }), cx).map(|()| undefined())
    });
    let made = js::call(js::arg(args, 0), &undefined(), &[track.into(), trigger.into()], cx)?;
    let access = |new: Option<&JsValue>, (get, set): &(JsValue, JsValue), cx: &mut Cx| {
        js::call(if new.is_some() { set } else { get }, &undefined(), new.cloned().as_slice(), cx)
    };
    Ok(make_ref(captures.1, (js::get_value(&made, k!("get"), cx)?, made.at(k!("set"), cx)?), access, cx))
}

fn trigger_ref(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let target = js::arg(args, 0);
    let Some(dep) = target.truthy(k!("dep"), cx)? else {
        return warn("received object is not a triggerable ref.", None, cx).map(|()| undefined());
    };
    let info = js::object_from([("target", target.clone()), ("key", js::string("value"))], cx);
    dep.invoke(k!("notify"), &[info.into()], cx)
}

fn computed(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let given = js::arg(args, 0);
    let (getter, setter) = match given.is_callable() {
        true => (given.clone(), None),
        false => (js::get_value(given, k!("get"), cx)?, Some(given.at(k!("set"), cx)?)),
    };
    let options = WatcherOptions { flush: Flush::Lazy, ..WatcherOptions::default() };
    let watcher = Watcher::new(cx.rt.current_instance.get().as_ref(), Getter::Function(getter), options, cx);
    watcher.debug_with(js::arg(args, 1), cx)?;
    let object = js::object_from([(k!("effect"), watcher.to_object(cx)?.into())], cx);
    js::hidden(&object, k!("__v_isReadonly"), setter.is_none());
    let access =
        |new: Option<&JsValue>, (watcher, it, setter): &(Watcher, JsObject, Option<JsValue>), cx: &mut Cx| match (
            new, setter,
        ) {
            (None, _) => watcher.computed_value(it, &k!("value"), cx),
            (Some(value), Some(setter)) => js::call(setter, &undefined(), std::slice::from_ref(value), cx),
            (Some(_), None) => {
                warn("Write operation failed: computed value is readonly", None, cx).map(|()| undefined())
            }
        };
    Ok(make_ref(object.clone(), (watcher, object, setter), access, cx))
}
