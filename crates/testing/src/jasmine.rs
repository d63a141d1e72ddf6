//! The globals of `jest-jasmine2`, which ran the tests until Jest 27.

use std::cell::RefCell;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::js::{self, Native, arg};

use crate::value::{Inspect, array, callback, error, new_error, record, string, throw};
use crate::{circus, expect, failure};

/// The object, key and earlier value of each method that is spied on, oldest first.
#[derive(Default)]
struct Spied(RefCell<Vec<(JsValue, JsValue, Option<JsValue>)>>);

pub(crate) fn install(cx: &mut Context) -> JsResult<()> {
    let (jasmine, expect) = (js::object(cx), expect::state(cx).function.clone());
    for name in ["any", "anything", "arrayContaining", "objectContaining", "stringMatching"] {
        js::put(&jasmine, name, js::get(&expect, name, cx)?);
    }
    js::method(&jasmine, "addMatchers", 1, add_matchers, js::PLAIN, cx);
    js::method(&jasmine, "createSpy", 2, |_, args, cx| Ok(spy(arg(args, 1), cx)), js::PLAIN, cx);
    let get: Native = |_, _, cx| {
        let timeout = circus::suite(cx).borrow().timeout;
        Ok(timeout.unwrap_or(crate::config(cx).test_timeout as f64).into())
    };
    let set: Native = |_, args, cx| {
        circus::suite(cx).borrow_mut().timeout = circus::timeout(arg(args, 0), cx);
        Ok(JsValue::undefined())
    };
    let [get, set] = [get, set].map(|body| Some(js::function("", 0, body, cx)));
    js::define_accessor(&jasmine, "DEFAULT_TIMEOUT_INTERVAL", get, set, js::PLAIN);
    js::global("jasmine", jasmine, cx);
    js::global("spyOn", js::function("spyOn", 2, spy_on, cx), cx);
    js::global("fail", js::function("fail", 1, |_, args, cx| fail(arg(args, 0), cx), cx), cx);
    Ok(())
}

/// Fails the test, and lets it go on.
pub(crate) fn fail(reason: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let error = match reason {
        _ if reason.inherits_from_error(cx) => reason.clone(),
        _ if reason.is_undefined() => new_error("Failed", cx)?,
        _ => new_error(&format!("Failed: {}", failure::quote(reason, cx)?), cx)?,
    };
    let failure = failure::from_value(&error, &error, cx);
    circus::suite(cx).borrow_mut().report(failure);
    Ok(JsValue::undefined())
}

/// How many spies are in place. Each lasts as long as the test or block that made it.
pub(crate) fn spy_count(cx: &mut Context) -> usize {
    js::state::<Spied>(cx).0.borrow().len()
}

/// Takes away all but the first `kept` spies.
pub(crate) fn remove_spies(kept: usize, cx: &mut Context) -> JsResult<()> {
    let removed = js::state::<Spied>(cx).0.borrow_mut().split_off(kept);
    for (object, key, own) in removed.into_iter().rev() {
        let (object, key) = (object.to_object(cx)?, key.to_property_key(cx)?);
        match own {
            Some(original) => object.set(key, original, false, cx)?,
            None => object.delete_property_or_throw(key, cx)?,
        };
    }
    Ok(())
}

fn spy_on(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (object, key, name) = (arg(args, 0), arg(args, 1).to_property_key(cx)?, arg(args, 1).text(cx)?);
    let refuse = |problem: String| Err(error(format!("<spyOn> : {problem}")));
    if !object.is_object() {
        return refuse(format!("could not find an object to spy upon for {name}()"));
    }
    let original = object.prop(&key, cx)?;
    if original.is_undefined() {
        return refuse(format!("{name}() method does not exist"));
    } else if original.prop("and", cx)?.prop("callThrough", cx)?.is_callable() {
        return refuse(format!("{name} has already been spied upon"));
    }
    let (spy, own) = (spy(&original, cx), object.has_own(&key, cx)?.then_some(original));
    object.assign(&key, spy.clone(), cx)?;
    js::state::<Spied>(cx).0.borrow_mut().push((object.clone(), arg(args, 1).clone(), own));
    Ok(spy)
}

/// Makes what a spy runs, from the arguments of one of the methods of its `and`, and the function that it replaced.
type Strategy = fn(&[JsValue], &JsValue, &mut Context) -> JsResult<JsValue>;

const STRATEGIES: [(&str, Strategy); 6] = [
    ("stub", |_, _, _| Ok(JsValue::undefined())),
    ("callThrough", |_, original, _| Ok(original.clone())),
    ("callFake", |args, _, _| js::callable_arg(args, 0).map(JsValue::from)),
    ("returnValue", |args, _, cx| Ok(callback(arg(args, 0).clone(), |_, value, _| Ok(value.clone()), cx))),
    ("returnValues", |args, _, cx| {
        Ok(callback(array(args.to_vec(), cx), |_, values, cx| values.invoke("shift", &[], cx), cx))
    }),
    ("throwError", |args, _, cx| {
        let given = arg(args, 0);
        let error = if given.inherits_from_error(cx) { given.clone() } else { new_error(&given.text(cx)?, cx)? };
        Ok(callback(error, |_, error, _| throw(error.clone()), cx))
    }),
];

/// Answers one of the methods of a spy's `calls`, from the `{ object, args, returnValue }` of each call.
type Query = fn(Vec<JsValue>, &[JsValue], &mut Context) -> JsResult<JsValue>;

const QUERIES: [(&str, Query); 7] = [
    ("any", |calls, _, _| Ok((!calls.is_empty()).into())),
    ("count", |calls, _, _| Ok(calls.len().into())),
    ("all", |calls, _, cx| Ok(array(calls, cx))),
    ("first", |calls, _, _| Ok(calls.first().cloned().unwrap_or_default())),
    ("mostRecent", |calls, _, _| Ok(calls.last().cloned().unwrap_or_default())),
    ("argsFor", |calls, args, cx| match calls.get(arg(args, 0).to_u32(cx)? as usize) {
        Some(call) => call.prop("args", cx),
        None => Ok(array([], cx)),
    }),
    ("allArgs", |calls, _, cx| {
        let lists = calls.iter().map(|call| call.prop("args", cx)).collect::<JsResult<Vec<_>>>()?;
        Ok(array(lists, cx))
    }),
];

fn spy(original: &JsValue, cx: &mut Context) -> JsValue {
    let state = record([("calls", array([], cx)), ("original", original.clone())], cx);
    let run = |this: &JsValue, args: &[JsValue], state: &JsValue, cx: &mut Context| {
        let call = record([("object", this.clone()), ("args", array(args.to_vec(), cx))], cx);
        state.prop("calls", cx)?.invoke("push", std::slice::from_ref(&call), cx)?;
        let plan = state.prop("plan", cx)?;
        let returned = if plan.is_callable() { plan.apply(this, args, cx)? } else { JsValue::undefined() };
        call.assign("returnValue", returned.clone(), cx).map(|()| returned)
    };
    let (spy, and, calls) = (js::closure("spy", 0, state.clone(), run, cx), js::object(cx), js::object(cx));
    for (name, strategy) in STRATEGIES {
        let choose = move |args: &[JsValue], (state, spy): &(JsValue, JsObject), cx: &mut Context| {
            let plan = strategy(args, &state.prop("original", cx)?, cx)?;
            state.assign("plan", plan, cx).map(|()| spy.clone().into())
        };
        js::put(&and, name, callback((state.clone(), spy.clone()), choose, cx));
    }
    for (name, query) in QUERIES {
        let answer = move |args: &[JsValue], state: &JsValue, cx: &mut Context| {
            query(state.prop("calls", cx)?.items(cx)?, args, cx)
        };
        js::put(&calls, name, callback(state.clone(), answer, cx));
    }
    let reset = |_: &[JsValue], state: &JsValue, cx: &mut Context| {
        state.assign("calls", array([], cx), cx).map(|()| JsValue::undefined())
    };
    js::put(&calls, "reset", callback(state, reset, cx));
    js::put(&spy, "and", and);
    js::put(&spy, "calls", calls);
    spy.into()
}

/// Jasmine's matchers are factories of `{ compare, negativeCompare }`.
fn add_matchers(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let adapt = |this: &JsValue, args: &[JsValue], factory: &JsValue, cx: &mut Context| {
        let util = record([("equals", this.prop("equals", cx)?)], cx);
        let matcher = factory.run(&[util, array([], cx)], cx)?;
        let is_negative = this.prop("isNot", cx)?.to_boolean() && matcher.prop("negativeCompare", cx)?.is_callable();
        let result = matcher.invoke(if is_negative { "negativeCompare" } else { "compare" }, args, cx)?;
        let pass = result.prop("pass", cx)?.to_boolean() != is_negative;
        let message = Some(result.prop("message", cx)?).filter(JsValue::to_boolean);
        Ok(record([("pass", pass.into()), ("message", message.unwrap_or(string("The matcher failed.")))], cx))
    };
    let mut matchers = Vec::new();
    for (name, factory) in js::entries(&arg(args, 0).to_object(cx)?, cx)? {
        matchers.push((name, js::closure("", 1, factory, adapt, cx).into()));
    }
    JsValue::from(expect::state(cx).function.clone()).invoke("extend", &[record(matchers, cx)], cx)
}
