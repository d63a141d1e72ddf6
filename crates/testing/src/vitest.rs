//! `vi`: the `jest` object, with Vitest's names for what it spells differently.

use std::cell::RefCell;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::event_loop;
use vuelet_engine::js::{self, Native, arg};

use crate::mock::modules::Request;
use crate::value::{Inspect, callback, error, throw};
use crate::{jest, timers};

/// A property that was stubbed, and what it was before.
type Stub = (JsObject, PropertyKey, Option<PropertyDescriptor>);

#[derive(Default)]
struct Stubs(RefCell<Vec<Stub>>);

const METHODS: [(&str, Native); 11] = [
    ("mock", mock),
    ("doMock", mock),
    ("doUnmock", |this, args, cx| Request::of_caller(args, cx)?.unmock(false, cx).map(|()| this.clone())),
    ("hoisted", |_, args, cx| arg(args, 0).run(&[], cx)),
    ("importActual", |_, args, cx| Ok(JsPromise::from_result(Request::of_caller(args, cx)?.actual(cx), cx)?.into())),
    ("importMock", |_, args, cx| Ok(JsPromise::from_result(Request::of_caller(args, cx)?.mock(cx), cx)?.into())),
    ("isFakeTimers", |_, _, cx| Ok(timers::fake_now(cx).is_some().into())),
    ("stubGlobal", |this, args, cx| stub(cx.global_object(), args, cx).map(|()| this.clone())),
    ("stubEnv", |this, args, cx| stub(environment(cx)?, args, cx).map(|()| this.clone())),
    ("unstubAllGlobals", |this, _, cx| unstub(&cx.global_object(), cx).map(|()| this.clone())),
    ("unstubAllEnvs", |this, _, cx| unstub(&environment(cx)?, cx).map(|()| this.clone())),
];

pub(crate) fn object(cx: &Context) -> JsObject {
    let vi = jest::object(cx);
    for (name, body) in METHODS {
        js::method(&vi, name, 0, body, js::PLAIN, cx);
    }
    vi
}

/// Like `jest.mock`, but the factory is handed `importOriginal` and may be async.
fn mock(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let request = Request::of_caller(args, cx)?;
    let factory = match arg(args, 1).is_callable() {
        true => callback(
            (arg(args, 1).clone(), request.clone()),
            |_, (factory, request), cx| run_factory(factory, request, cx),
            cx,
        ),
        false => JsValue::undefined(),
    };
    request.set_mock(&factory, &JsValue::undefined(), cx).map(|()| this.clone())
}

fn run_factory(factory: &JsValue, request: &Request, cx: &mut Context) -> JsResult<JsValue> {
    let original =
        callback(request.clone(), |_, request, cx| Ok(JsPromise::from_result(request.actual(cx), cx)?.into()), cx);
    let mut exports = factory.run(&[original], cx)?;
    if let Some(promise) = exports.as_promise() {
        event_loop::drain_microtasks(cx);
        exports = match promise.state() {
            PromiseState::Fulfilled(exports) => exports,
            PromiseState::Rejected(reason) => return throw(reason),
            PromiseState::Pending => return Err(error("The factory of `vi.mock` may await imports, but not timers.")),
        };
    }
    // Vitest's factories describe ES modules.
    if let Some(object) = exports.as_plain_object().filter(JsObject::is_ordinary) {
        js::hidden(&object, "__esModule", true);
    }
    Ok(exports)
}

fn environment(cx: &mut Context) -> JsResult<JsObject> {
    js::get(&cx.global_object(), "process", cx)?.prop("env", cx)?.to_object(cx)
}

fn stub(holder: JsObject, args: &[JsValue], cx: &mut Context) -> JsResult<()> {
    let key = arg(args, 0).to_property_key(cx)?;
    let before = js::own_property(&holder, &key, cx)?;
    holder.create_data_property_or_throw(key.clone(), arg(args, 1).clone(), cx)?;
    js::state::<Stubs>(cx).0.borrow_mut().push((holder, key, before));
    Ok(())
}

fn unstub(holder: &JsObject, cx: &mut Context) -> JsResult<()> {
    let stubs: Vec<Stub> = js::state::<Stubs>(cx).0.borrow_mut().extract_if(.., |stub| stub.0 == *holder).collect();
    for (_, key, before) in stubs.into_iter().rev() {
        match before {
            Some(descriptor) => holder.define_property_or_throw(key, descriptor, cx)?,
            None => holder.delete_property_or_throw(key, cx)?,
        };
    }
    Ok(())
}
