//! The functions that mended code calls. [`vuelet_loader::helper`] describes each.

use std::cell::RefCell;

use boa_engine::builtins::proxy::Proxy;
use boa_engine::builtins::regexp::RegExp;
use boa_engine::object::builtins::JsRegExp;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, Source};
use rustc_hash::FxHashMap;
use vuelet_loader::helper;

use super::{coverage, deferred, dynamic, interop};
use crate::js::{self, Native};
use crate::mends::regexp;

const HELPERS: &[(&str, Native)] = &[
    (helper::FLOAT, float),
    (helper::FIRST, |_, args, _| Ok(js::arg(args, 0).clone())),
    (helper::CAUGHT, |_, args, cx| {
        crate::errors::reword(js::arg(args, 0), cx);
        Ok(JsValue::undefined())
    }),
    (helper::ITERABLE, iterable),
    (helper::PRESENT, present),
    (helper::EXECUTOR, executor),
    (helper::PRIMITIVE, primitive),
    (helper::REGEXP, regexp),
    (helper::EVAL, dynamic::use_own_eval),
    (helper::MEND, dynamic::mend_argument),
    (helper::REQUIRE_FROM, interop::require_from),
    (helper::DEFER, deferred::stand_in),
    (helper::SLOTS, |_, args, cx| {
        let length = js::arg(args, 0).to_u32(cx)?;
        Ok(js::array((0..length).map(|_| JsValue::undefined()), cx).into())
    }),
    (helper::COUNT, coverage::count),
    (helper::IMPORT, interop::dynamic_import),
];

/// Only a script can declare a global that is not a property of the global object.
pub(super) fn declare(cx: &mut Context) -> JsResult<()> {
    let names: Vec<&str> = HELPERS.iter().map(|(name, _)| *name).collect();
    let assignments: String = names.iter().enumerate().map(|(index, name)| format!("{name}=f[{index}];")).collect();
    let source = format!("let {},{},{};f=>{{{assignments}}}", helper::SINK, helper::ENTRY, names.join(","));
    let functions: Vec<JsObject> = HELPERS.iter().map(|(name, body)| js::function(name, 0, *body, cx)).collect();
    let assign = cx.eval(Source::from_bytes(&source))?;
    js::call(&assign, &JsValue::undefined(), &[js::array(functions, cx).into()], cx).map(drop)
}

fn executor(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let call = |this: &JsValue, args: &[JsValue], executor: &JsValue, cx: &mut Context| {
        js::contained(cx, |cx| js::call(executor, this, args, cx))
    };
    Ok(js::closure("", 2, js::arg(args, 0).clone(), call, cx).into())
}

fn float(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let value = js::arg(args, 0);
    Ok(value.as_number().filter(|number| *number < 0.0).map_or_else(|| value.clone(), JsValue::rational))
}

fn iterable(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let value = js::arg(args, 0);
    let is_iterable = match value.as_object() {
        // A proxy would see the question.
        Some(object) => object.is_array() || object.is::<Proxy>() || object.has_property(JsSymbol::iterator(), cx)?,
        None => value.is_string(),
    };
    if is_iterable {
        return Ok(value.clone());
    }
    Err(js::type_error(format!("{} is not iterable", js::string_arg(args, 1, cx)?)))
}

fn present(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let value = js::arg(args, 0);
    if !value.is_null_or_undefined() {
        return Ok(value.clone());
    }
    Err(js::type_error(format!("Cannot destructure {} as it is {}.", js::string_arg(args, 1, cx)?, value.display())))
}

fn primitive(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let value = js::arg(args, 0);
    // An object that converts itself is left to the operator.
    if !value.is_object() || !js::get_value(value, JsSymbol::to_primitive(), cx)?.is_null_or_undefined() {
        return Ok(value.clone());
    }
    let wants_string = js::arg(args, 1).as_string().is_some_and(|hint| js::eq(&hint, "string"));
    for name in if wants_string { ["toString", "valueOf"] } else { ["valueOf", "toString"] } {
        if let Some(method) = js::get_value(value, name, cx)?.as_callable() {
            let result = method.call(value, &[], cx)?;
            if !result.is_object() {
                return Ok(result);
            }
        }
    }
    Err(js::type_error("Cannot convert object to primitive value"))
}

#[derive(Default)]
struct Patterns(RefCell<FxHashMap<(JsString, JsString), JsObject<RegExp>>>);

fn regexp(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let key = (js::arg(args, 0).to_string(cx)?, js::arg(args, 1).to_string(cx)?);
    let patterns = js::state::<Patterns>(cx);
    if let Some(model) = patterns.0.borrow().get(&key) {
        return Ok(regexp::copy_of(model, cx)?.into());
    }
    let object: JsObject = JsRegExp::new(key.0.clone(), key.1.clone(), cx)?.into();
    let model = object.downcast_ref::<RegExp>().map(|compiled| JsObject::new(cx.root_shape(), None, compiled.clone()));
    patterns.0.borrow_mut().extend(model.map(|model| (key, model)));
    Ok(object.into())
}
