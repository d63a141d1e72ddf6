//! Arrays, whose mutators are intercepted since their elements cannot be.

use boa_engine::{JsObject, JsResult, JsString};
use vuelet_engine::js;

use super::{Change, Observer, observe};
use crate::cx::Cx;
use crate::util::{Js, k};

/// Each mutator, with the index of the first argument that it inserts.
const MUTATORS: [(&str, usize); 7] = [
    ("push", 0),
    ("pop", NOTHING),
    ("shift", NOTHING),
    ("unshift", 0),
    ("splice", 2),
    ("sort", NOTHING),
    ("reverse", NOTHING),
];
const NOTHING: usize = usize::MAX;

pub(super) fn intercept_mutators(array: &JsObject, cx: &mut Cx) -> JsResult<()> {
    let methods = cx.singleton(array_methods)?;
    if array.is_array() {
        array.set_prototype(Some(methods));
        return Ok(());
    }
    array.assign(k!("__proto__"), methods, cx)
}

fn array_methods(cx: &mut Cx) -> JsResult<JsObject> {
    let prototype = cx.intrinsics().constructors().array().prototype();
    let methods = JsObject::with_null_proto();
    methods.set_prototype(Some(prototype.clone()));
    for (name, inserted) in MUTATORS {
        let captures = (prototype.at(name, cx)?, JsString::from(name));
        let mutator = cx.named_closure("mutator".into(), 0, captures, move |this, args, (original, name), cx| {
            let result = js::call(original, this, args, cx)?;
            if let Some(observer) = Observer::seen_on(this, cx)? {
                js::rest(args, inserted).iter().try_for_each(|item| observe(item, false, cx).map(drop))?;
                let (target, key) = (this.to_object(cx)?, name.clone().into());
                observer
                    .dep()
                    .notify(Some(&Change { kind: "array mutation", target: &target, key: &key, values: None }), cx)?;
            }
            Ok(result)
        });
        js::hidden(&methods, name, mutator);
    }
    Ok(methods)
}

/// Reading an element cannot be tracked, so reading the array depends on them all.
pub(super) fn depend_on_elements(array: &JsObject, cx: &mut Cx) -> JsResult<()> {
    let _level = js::descend()?;
    for item in js::elements(array, cx)? {
        let Some(object) = item.as_object() else { continue };
        let dep = Observer::seen_on(&item, cx)?.map(|observer| observer.dep());
        if let Some(dep) = &dep {
            dep.depend(cx);
        }
        if object.is_array() && dep.is_none_or(|dep| dep.first_deep_visit(cx)) {
            depend_on_elements(&object, cx)?;
        }
    }
    Ok(())
}
