//! `events`. Listeners live in each emitter's `_events`, so an object can inherit from it without being constructed.

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue, js_string};

use super::{with_functions, with_values};
use crate::js::{self, Native};

const METHODS: &[(&str, Native)] = &[
    ("on", |this, args, cx| add(this, args, false, false, cx)),
    ("addListener", |this, args, cx| add(this, args, false, false, cx)),
    ("once", |this, args, cx| add(this, args, true, false, cx)),
    ("prependListener", |this, args, cx| add(this, args, false, true, cx)),
    ("prependOnceListener", |this, args, cx| add(this, args, true, true, cx)),
    ("off", remove),
    ("removeListener", remove),
    ("removeAllListeners", remove_all),
    ("emit", emit),
    ("rawListeners", |this, args, cx| Ok(js::array(listeners(this, js::arg(args, 0), cx)?, cx).into())),
    ("listeners", |this, args, cx| {
        let all =
            listeners(this, js::arg(args, 0), cx)?.iter().map(|it| unwrapped(it, cx)).collect::<JsResult<Vec<_>>>()?;
        Ok(js::array(all, cx).into())
    }),
    ("listenerCount", |this, args, cx| Ok(listeners(this, js::arg(args, 0), cx)?.len().into())),
    ("eventNames", |this, _, cx| Ok(js::array(table(this, cx)?.own_property_keys(cx)?, cx).into())),
    ("setMaxListeners", |this, args, cx| {
        js::set(&this.to_object(cx)?, js_string!("_maxListeners"), js::arg(args, 0).clone(), cx).map(|()| this.clone())
    }),
    ("getMaxListeners", |this, _, cx| js::get_value(this, js_string!("_maxListeners"), cx)),
];

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    let class = js::constructible(
        "EventEmitter",
        0,
        (),
        |this, _, _, (), cx| table(this, cx).map(|_| JsValue::undefined()),
        cx,
    )?;
    let prototype = js::get(&class, js_string!("prototype"), cx)?.to_object(cx)?;
    with_values(with_functions(prototype, METHODS, cx), [("_maxListeners", 10.into())]);
    let values = [("EventEmitter", class.clone().into()), ("defaultMaxListeners", 10.into())];
    Ok(with_functions(with_values(class, values), &[("once", next_event)], cx))
}

fn table(this: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
    let this = this.to_object(cx)?;
    if let Some(table) = js::own_property(&this, js_string!("_events"), cx)?.and_then(|it| it.value()?.as_object()) {
        return Ok(table);
    }
    let table = JsObject::with_null_proto();
    js::set(&this, js_string!("_events"), table.clone(), cx)?;
    Ok(table)
}

fn listeners(this: &JsValue, event: &JsValue, cx: &mut Context) -> JsResult<Vec<JsValue>> {
    let key = event.to_property_key(cx)?;
    js::get(&table(this, cx)?, key, cx)?.as_object().map_or(Ok(Vec::new()), |list| js::elements(&list, cx))
}

fn store(this: &JsValue, event: &JsValue, listeners: Vec<JsValue>, cx: &mut Context) -> JsResult<JsValue> {
    let (table, key) = (table(this, cx)?, event.to_property_key(cx)?);
    if listeners.is_empty() {
        table.delete_property_or_throw(key, cx)?;
    } else {
        js::put(&table, key, js::array(listeners, cx));
    }
    Ok(this.clone())
}

/// The user's function behind a listener that `once` made.
fn unwrapped(listener: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    Ok(Some(js::get_value(listener, js_string!("listener"), cx)?)
        .filter(JsValue::is_callable)
        .unwrap_or(listener.clone()))
}

fn add(this: &JsValue, args: &[JsValue], once: bool, first: bool, cx: &mut Context) -> JsResult<JsValue> {
    let (event, mut listener) = (js::arg(args, 0), js::callable_arg(args, 1)?);
    emit(this, &[js_string!("newListener").into(), event.clone(), listener.clone().into()], cx)?;
    if once {
        let fire = |_: &JsValue, args: &[JsValue], once: &JsObject, cx: &mut Context| {
            let [emitter, event, listener, wrapper] =
                [0, 1, 2, 3].map(|index| js::get(once, index, cx).unwrap_or_default());
            remove(&emitter, &[event, wrapper], cx)?;
            js::call(&listener, &emitter, args, cx)
        };
        let captured = js::array([this.clone(), event.clone(), listener.clone().into()], cx);
        let wrapper = js::closure("onceWrapper", 0, captured.clone(), fire, cx);
        js::set(&captured, 3, wrapper.clone(), cx)?;
        listener = with_values(wrapper, [("listener", listener.into())]);
    }
    let mut all = listeners(this, event, cx)?;
    all.insert(if first { 0 } else { all.len() }, listener.into());
    store(this, event, all, cx)
}

fn remove(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (event, wanted) = (js::arg(args, 0), js::arg(args, 1));
    let mut all = listeners(this, event, cx)?;
    for index in (0..all.len()).rev() {
        let listener = unwrapped(&all[index], cx)?;
        if all[index] == *wanted || listener == *wanted {
            all.remove(index);
            store(this, event, all, cx)?;
            emit(this, &[js_string!("removeListener").into(), event.clone(), listener], cx)?;
            break;
        }
    }
    Ok(this.clone())
}

fn remove_all(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    match args.first() {
        Some(event) => store(this, event, Vec::new(), cx),
        None => {
            js::set(&this.to_object(cx)?, js_string!("_events"), JsObject::with_null_proto(), cx).map(|()| this.clone())
        }
    }
}

fn emit(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let all = listeners(this, js::arg(args, 0), cx)?;
    if all.is_empty() && js::is_text(js::arg(args, 0), "error") {
        let error = js::arg(args, 1);
        let unhandled = || js::error(format!("Unhandled error. ({})", error.display()));
        return Err(if error.is_object() { JsError::from_opaque(error.clone()) } else { unhandled() });
    }
    for listener in &all {
        js::call(listener, this, js::rest(args, 1), cx)?;
    }
    Ok((!all.is_empty()).into())
}

/// `events.once(emitter, name)`
fn next_event(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (promise, settle) = JsPromise::new_pending(cx);
    let fulfil = |this: &JsValue, args: &[JsValue], resolve: &JsObject, cx: &mut Context| {
        resolve.call(this, &[js::array(args.to_vec(), cx).into()], cx)
    };
    let listener = js::closure("", 0, settle.resolve.clone().into(), fulfil, cx);
    js::call_method(js::arg(args, 0), js_string!("once"), &[js::arg(args, 1).clone(), listener.into()], cx)?;
    Ok(promise.into())
}
