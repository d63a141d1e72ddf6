//! From `expect(value).not.matcher(...)` to a verdict.
//!
//! `expect(value)` is one small object. Its matchers are getters on a shared prototype, which bind only the one that
//! is asked for, and no message is built unless the assertion fails.

use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js::{self, Key, arg};

use super::check::{Check, Matcher, Operand};
use super::{matchers, message, state, utils};
use crate::value::{Inspect, callback, error, new_error, record, string, throw, with_message};

/// A matcher, under one of its names.
#[derive(Clone, Trace, Finalize)]
pub(super) enum Entry {
    BuiltIn(#[unsafe_ignore_trace] &'static str, #[unsafe_ignore_trace] Matcher),
    Custom(JsString, JsValue),
}

#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct Expectation {
    received: JsValue,
    is_not: bool,
    /// `resolves`, `rejects` or nothing.
    #[unsafe_ignore_trace]
    promise: &'static str,
}

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct Assertion {
    of: Expectation,
    entry: Entry,
    /// An error made where the assertion was written, once it has to wait for a promise.
    site: Option<JsValue>,
}

pub(super) fn expect(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if args.len() > 1 {
        return Err(error("Expect takes at most one argument."));
    }
    Ok(Expectation { received: arg(args, 0).clone(), is_not: false, promise: "" }.into_js(cx))
}

impl Expectation {
    fn of(this: &JsValue) -> Option<Self> {
        this.as_object()?.downcast_ref::<Self>().map(|expectation| expectation.clone())
    }

    fn into_js(self, cx: &Context) -> JsValue {
        js::object_with(state(cx).prototype.clone(), self, cx).into()
    }
}

fn awaiting(this: &JsValue, promise: &'static str, cx: &Context) -> JsValue {
    let plain = Expectation::of(this).filter(|it| !it.is_not && it.promise.is_empty());
    plain.map(|it| Expectation { promise, ..it }.into_js(cx)).unwrap_or_default()
}

fn negated(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let plain = Expectation::of(this).filter(|it| !it.is_not);
    Ok(plain.map(|it| Expectation { is_not: true, ..it }.into_js(cx)).unwrap_or_default())
}

pub(super) fn prototype(cx: &Context) -> JsObject {
    let prototype = JsObject::with_object_proto(cx.intrinsics());
    js::accessor(&prototype, "not", negated, None, js::PLAIN, cx);
    js::accessor(&prototype, "resolves", |this, _, cx| Ok(awaiting(this, "resolves", cx)), None, js::PLAIN, cx);
    js::accessor(&prototype, "rejects", |this, _, cx| Ok(awaiting(this, "rejects", cx)), None, js::PLAIN, cx);
    for &(names, matcher) in matchers::ALL {
        for &name in names {
            add(&prototype, name, Entry::BuiltIn(name, matcher), cx);
        }
    }
    prototype
}

pub(super) fn add(prototype: &JsObject, key: impl Key, entry: Entry, cx: &Context) {
    let bind = |this: &JsValue, _: &[JsValue], entry: &Entry, cx: &mut Context| {
        let Some(of) = Expectation::of(this) else { return Ok(JsValue::undefined()) };
        let assertion = Assertion { of, entry: entry.clone(), site: None };
        let body = NativeFunction::from_copy_closure_with_captures(
            |_, args, it: &Assertion, cx| it.start(args, cx),
            assertion,
        );
        Ok(body.to_js_function(cx.realm()).into())
    };
    js::define_accessor(prototype, key, Some(js::closure("", 0, entry, bind, cx)), None, js::PLAIN);
}

impl Assertion {
    fn name(&self) -> String {
        match &self.entry {
            Entry::BuiltIn(name, _) => (*name).to_owned(),
            Entry::Custom(name, _) => js::text(name),
        }
    }

    fn check<'a>(&'a self, name: &'a str, args: &'a [JsValue], cx: &'a mut Context) -> Check<'a> {
        let Expectation { received, is_not, promise } = &self.of;
        Check { is_not: *is_not, promise, site: self.site.as_ref(), ..Check::new(name, received, args, cx) }
    }

    fn start(&self, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        if self.of.promise.is_empty() {
            return self.run(args, cx);
        }
        let (rejects, received) = (self.of.promise == "rejects", &self.of.received);
        let promise = if rejects && received.is_callable() { received.run(&[], cx)? } else { received.clone() };
        if !promise.is_thenable(cx)? {
            let name = self.name();
            let mut check = self.check(&name, args, cx);
            check.parameters[0].0 = "";
            let rule = if rejects {
                "value must be a promise or a function returning a promise"
            } else {
                "value must be a promise"
            };
            check.require(false, Operand::Received, rule)?;
        }
        let waiting = Self { site: Some(new_error("", cx)?), ..self.clone() };
        let go_on = |settled: &[JsValue], (waiting, args): &(Self, Vec<JsValue>), cx: &mut Context| {
            Self { of: Expectation { received: arg(settled, 0).clone(), ..waiting.of.clone() }, ..waiting.clone() }
                .run(args, cx)
        };
        let mut handlers = [
            callback((waiting.clone(), args.to_vec()), go_on, cx),
            callback(waiting, |settled, waiting, cx| waiting.settled_wrongly(arg(settled, 0), cx), cx),
        ];
        if rejects {
            handlers.reverse();
        }
        promise.invoke("then", &handlers, cx)
    }

    fn settled_wrongly(&self, value: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
        let name = self.name();
        let mut check = self.check(&name, &[], cx);
        check.parameters[0].0 = "";
        let what = match self.of.promise {
            "resolves" => "rejected instead of resolved\nRejected",
            _ => "resolved instead of rejected\nResolved",
        };
        let message = format!("{}\n\nReceived promise {what} to value: {}", check.hint(), check.show_received(value));
        throw(self.error(&message, cx)?)
    }

    fn error(&self, message: &str, cx: &mut Context) -> JsResult<JsValue> {
        match &self.site {
            Some(site) => with_message(site, message, cx),
            None => new_error(message, cx),
        }
    }

    fn run(&self, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let (name, matcher) = match &self.entry {
            Entry::BuiltIn(name, matcher) => (*name, matcher),
            Entry::Custom(_, matcher) => return self.run_custom(matcher, args, cx),
        };
        let mut check = self.check(name, args, cx);
        let (failure, deferred) = (matcher(&mut check)?, check.deferred);
        count(js_string!("assertionCalls"), cx)?;
        let Some(message) = failure else { return count(js_string!("numPassingAsserts"), cx) };
        let mut result = vec![("pass", self.of.is_not.into())];
        if matches!(name, "toBe" | "toEqual" | "toStrictEqual") {
            result.extend([
                ("actual", self.of.received.clone()),
                ("expected", arg(args, 0).clone()),
                ("name", string(name)),
            ]);
        }
        self.fail(&message, &record(result, cx), deferred, cx)
    }

    fn fail(&self, message: &str, result: &JsValue, deferred: bool, cx: &mut Context) -> JsResult<JsValue> {
        let (error, details) = (self.error(message, cx)?, js::object(cx));
        details.copy_data_properties(result, Vec::<u32>::new(), cx)?;
        js::put(&details, "message", string(message));
        error.assign("matcherResult", details, cx)?;
        if !deferred {
            return throw(error);
        }
        state(cx).get("suppressedErrors", cx)?.invoke("push", &[error], cx).map(|_| JsValue::undefined())
    }

    fn run_custom(&self, matcher: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let context = utils::matcher_context(self.of.is_not, cx)?;
        js::put(&context, "error", self.site.clone().unwrap_or_default());
        js::put(&context, "promise", string(self.of.promise));
        let result =
            matcher.apply(&context.clone().into(), &[std::slice::from_ref(&self.of.received), args].concat(), cx)?;
        if !result.is_thenable(cx)? {
            return self.conclude(&result, &context, cx);
        }
        let site = self.site.clone().map_or_else(|| new_error("", cx), Ok)?;
        let captures = (Self { site: Some(site), ..self.clone() }, context);
        let conclude =
            callback(captures, |settled, (waiting, context), cx| waiting.conclude(arg(settled, 0), context, cx), cx);
        js::when_settled(result, &[conclude], cx)
    }

    /// Acts on the `{ pass, message }` of a custom matcher.
    fn conclude(&self, result: &JsValue, context: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
        let (pass, message) = (result.prop("pass", cx)?, result.prop("message", cx)?);
        let valid_message = !message.to_boolean() || message.is_string() || message.is_callable();
        let Some(pass) = pass.as_boolean().filter(|_| valid_message) else {
            return Err(error(format!(
                "Unexpected return from a matcher function.\nMatcher functions should return an object in the \
                 following format:\n  {{message?: string | function, pass: boolean}}\n'{}' was returned",
                message::stringify(result, cx)
            )));
        };
        count(js_string!("assertionCalls"), cx)?;
        if pass != self.of.is_not {
            return count(js_string!("numPassingAsserts"), cx);
        }
        let message = if message.is_callable() { message.run(&[], cx)? } else { message };
        let message = match message.to_boolean() {
            true => message.text(cx)?,
            false => message::paint(cx).received("No message was specified for this matcher."),
        };
        self.fail(&message, result, utils::is_deferred(context), cx)
    }
}

fn count(key: JsString, cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    let count = state.get(&key, cx)?.to_i32(cx)?;
    state.object.assign(key, count.wrapping_add(1), cx).map(|()| JsValue::undefined())
}

/// `jest-snapshot`, whose matchers users call from their own.
pub(crate) fn snapshot_module(cx: &mut Context) -> JsResult<JsValue> {
    let module = js::object(cx);
    js::put(&module, "addSerializer", js::get(&state(cx).function, "addSnapshotSerializer", cx)?);
    for &(names, matcher) in matchers::ALL.iter().filter(|(names, _)| names[0].ends_with("Snapshot")) {
        let name = names[0];
        let body = move |this: &JsValue, args: &[JsValue], (): &(), cx: &mut Context| {
            let (is_not, site) = (this.prop("isNot", cx)?.to_boolean(), this.prop("error", cx)?);
            let promise = this.prop("promise", cx)?.as_text().unwrap_or_default();
            let check = Check::new(name, arg(args, 0), js::rest(args, 1), cx);
            let failure = matcher(&mut Check {
                is_not,
                promise: &promise,
                site: Some(&site).filter(|it| it.is_object()),
                ..check
            })?;
            if this.prop("dontThrow", cx)?.is_callable() {
                this.invoke("dontThrow", &[], cx)?;
            }
            let pass = failure.is_none();
            let message = callback(failure.unwrap_or_default(), |_, message, _| Ok(string(message)), cx);
            Ok(record([("message", message), ("name", string(name)), ("pass", pass.into())], cx))
        };
        js::put(&module, name, js::closure(name, 3, (), body, cx));
    }
    Ok(module.into())
}
