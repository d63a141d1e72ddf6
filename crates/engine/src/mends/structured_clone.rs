//! `structuredClone`.

use boa_engine::builtins::error::Error;
use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::builtins::{JsArrayBuffer, JsDataView, JsDate, JsMap, JsRegExp, JsSet, JsTypedArray};
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::limits::MAX_NESTING;
use crate::js;

const ERROR_CLASSES: [&str; 6] = ["EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"];
const UNCLONEABLE: [&str; 6] = ["Promise", "WeakMap", "WeakSet", "WeakRef", "Symbol", "Generator"];

pub(super) fn structured_clone(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let value = args.first().ok_or_else(|| js::type_error("The \"value\" argument must be specified"))?;
    Cloner::default().clone_value(value, 0, cx)
}

#[derive(Default)]
struct Cloner {
    copies: FxHashMap<JsObject, JsObject>,
}

impl Cloner {
    fn clone_value(&mut self, value: &JsValue, depth: usize, cx: &mut Context) -> JsResult<JsValue> {
        if value.is_symbol() || value.is_callable() {
            return Err(refuse(&js::text(&js::to_string(value, cx)?), cx));
        }
        let Some(object) = value.as_object() else { return Ok(value.clone()) };
        if let Some(copy) = self.copies.get(&object) {
            return Ok(copy.clone().into());
        }
        if depth > MAX_NESTING {
            return Err(js::stack_overflow());
        }
        let (copy, has_members) = self.shell(&object, depth, cx)?;
        self.copies.insert(object.clone(), copy.clone());
        let mut clone = |value: &JsValue, cx: &mut Context| self.clone_value(value, depth + 1, cx);
        if let Some(entries) = js::map_entries(&object) {
            let map = JsMap::from_object(copy.clone())?;
            for (key, value) in entries {
                map.set(clone(&key, cx)?, clone(&value, cx)?, cx)?;
            }
        } else if let (Some(items), Ok(set)) = (js::set_items(&object), JsSet::from_object(copy.clone())) {
            for item in items {
                set.add(clone(&item, cx)?, cx)?;
            }
        } else if object.is::<Error>() {
            for name in ["stack", "message", "cause"] {
                if let Some(value) = js::own_property(&object, name, cx)?.and_then(|it| it.value().cloned()) {
                    js::hidden(&copy, name, clone(&value, cx)?);
                }
            }
        } else if has_members {
            for (key, value) in js::entries(&object, cx)? {
                copy.create_data_property_or_throw(key, clone(&value, cx)?, cx)?;
            }
        }
        Ok(copy.into())
    }

    /// A copy of `object` without its contents, and whether its properties are part of them.
    fn shell(&mut self, object: &JsObject, depth: usize, cx: &mut Context) -> JsResult<(JsObject, bool)> {
        let tag = js::type_tag(&object.clone().into(), cx)?;
        if object.is::<Proxy>() || UNCLONEABLE.contains(&tag.as_str()) {
            return Err(refuse(&format!("#<{tag}>"), cx));
        }
        let copy = if object.is_array() {
            return Ok((construct("Array", &[js::get(object, "length", cx)?], cx)?, true));
        } else if js::map_entries(object).is_some() {
            JsMap::new(cx).into()
        } else if js::set_items(object).is_some() {
            JsSet::new(cx).into()
        } else if let Ok(date) = JsDate::from_object(object.clone()) {
            super::date::date_at(date.get_time(cx)?.to_number(cx)?, cx)?
        } else if JsRegExp::from_object(object.clone()).is_ok() {
            construct("RegExp", &[object.clone().into()], cx)?
        } else if JsArrayBuffer::from_object(object.clone()).is_ok() {
            js::call_method(&object.clone().into(), "slice", &[], cx)?.to_object(cx)?
        } else if JsTypedArray::from_object(object.clone()).is_ok() || JsDataView::from_object(object.clone()).is_ok() {
            let buffer = self.clone_value(&js::get(object, "buffer", cx)?, depth + 1, cx)?;
            let length = js::get(object, if tag == "DataView" { "byteLength" } else { "length" }, cx)?;
            construct(&tag, &[buffer, js::get(object, "byteOffset", cx)?, length], cx)?
        } else if object.is::<Error>() {
            let name = js::to_text(&js::get(object, "name", cx)?, cx)?;
            construct(if ERROR_CLASSES.contains(&name.as_str()) { &name } else { "Error" }, &[], cx)?
        } else if let Some(primitive) = js::unboxed(object) {
            primitive.to_object(cx)?
        } else {
            return Ok((js::object(cx), true));
        };
        Ok((copy, false))
    }
}

fn construct(class: &str, args: &[JsValue], cx: &mut Context) -> JsResult<JsObject> {
    js::get(&cx.global_object(), class, cx)?.to_object(cx)?.construct(args, None, cx)
}

fn refuse(what: &str, cx: &mut Context) -> JsError {
    js::dom_exception("DataCloneError", &format!("{what} could not be cloned."), cx)
}
