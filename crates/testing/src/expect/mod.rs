//! `expect`, its matchers and its state.

mod assertion;
pub(crate) mod asymmetric;
mod check;
pub(crate) mod equality;
mod matchers;
mod message;
mod utils;

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::js::{self, Key, Native, arg};

pub(crate) use assertion::snapshot_module;

use crate::value::{Inspect, array, new_error, record, string, with_message};
use assertion::Entry;
use check::Check;
use message::{Hint, pluralize};

pub(crate) struct State {
    /// The `expect` function.
    pub function: JsObject,
    /// What `expect.getState()` returns.
    object: JsValue,
    /// What every `expect(value)` inherits its matchers from.
    prototype: JsObject,
    testers: RefCell<Vec<JsValue>>,
    /// Whether anything read `testPath` before there was one.
    pub missed_test_path: Cell<bool>,
}

impl State {
    pub(crate) fn get(&self, key: impl Key, cx: &mut Context) -> JsResult<JsValue> {
        self.object.prop(key, cx)
    }

    pub(crate) fn set(&self, key: &str, value: impl Into<JsValue>) {
        if let Some(object) = self.object.as_object() {
            js::put(&object, key, value);
        }
    }

    pub(crate) fn set_test_path(&self, path: &Path) {
        self.set("testPath", string(&path.to_string_lossy()));
    }
}

pub(crate) fn state(cx: &Context) -> Rc<State> {
    cx.get_data::<Rc<State>>().expect("`install` comes first").clone()
}

const METHODS: [(&str, usize, Native); 8] = [
    ("addEqualityTesters", 1, add_testers),
    ("addSnapshotSerializer", 1, |_, args, cx| {
        crate::snapshot::add_serializer(arg(args, 0), cx);
        Ok(JsValue::undefined())
    }),
    ("assertions", 1, |_, args, cx| {
        state(cx).set("expectedAssertionsNumber", arg(args, 0).clone());
        state(cx).set("expectedAssertionsNumberError", new_error("", cx)?);
        Ok(JsValue::undefined())
    }),
    ("extend", 1, extend),
    ("extractExpectedAssertionsErrors", 0, |_, _, cx| {
        let entry = |(error, expected, actual): Shortfall, cx: &Context| {
            record([("actual", string(&actual)), ("error", error), ("expected", string(&expected))], cx)
        };
        let entries: Vec<JsValue> = shortfalls(cx)?.into_iter().map(|shortfall| entry(shortfall, cx)).collect();
        Ok(array(entries, cx))
    }),
    ("getState", 0, |_, _, cx| Ok(state(cx).object.clone())),
    ("hasAssertions", 0, |this, args, cx| {
        Check::new("[.not].hasAssertions", this, args, cx).require_no_argument()?;
        state(cx).set("isExpectingAssertions", true);
        state(cx).set("isExpectingAssertionsError", new_error("", cx)?);
        Ok(JsValue::undefined())
    }),
    ("setState", 1, |this, args, cx| {
        OrdinaryObject::assign(this, &[state(cx).object.clone(), arg(args, 0).clone()], cx)
            .map(|_| JsValue::undefined())
    }),
];

pub(crate) fn install(cx: &mut Context) {
    let function = js::function("expect", 1, assertion::expect, cx);
    for (name, length, body) in METHODS {
        js::method(&function, name, length, body, js::PLAIN, cx);
    }
    asymmetric::install(&function, cx);
    let object = js::object(cx);
    let missed: Native = |_, _, cx| {
        state(cx).missed_test_path.set(true);
        Ok(JsValue::undefined())
    };
    js::accessor(&object, "testPath", missed, None, js::PLAIN, cx);
    let prototype = assertion::prototype(cx);
    let state = State {
        function,
        object: object.into(),
        prototype,
        testers: RefCell::default(),
        missed_test_path: Cell::new(false),
    };
    reset_counts(&state);
    state.set("expand", crate::config(cx).expand);
    state.set("suppressedErrors", array([], cx));
    cx.insert_data(Rc::new(state));
}

/// Extensions of Jest reach its state through a global symbol.
pub(crate) fn expose_state(cx: &mut Context) -> JsResult<()> {
    let symbol = JsValue::from(cx.intrinsics().constructors().symbol().constructor());
    let key = symbol.invoke("for", &[string("$$jest-matchers-object")], cx)?.to_property_key(cx)?;
    let exposed = record([("matchers", js::object(cx).into()), ("state", state(cx).object.clone())], cx);
    js::hidden(&cx.global_object(), key, exposed);
    Ok(())
}

fn reset_counts(state: &State) {
    state.set("assertionCalls", 0);
    state.set("expectedAssertionsNumber", JsValue::null());
    state.set("isExpectingAssertions", false);
    state.set("numPassingAsserts", 0);
}

fn extend(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    for (key, matcher) in js::entries(&arg(args, 0).to_object(cx)?, cx)? {
        let name = js::key_string(&key);
        if !matcher.is_callable() {
            let (name, kind) = (js::text(&name), matcher.type_name(cx)?);
            return Err(js::type_error(format!(
                "expect.extend: `{name}` is not a valid matcher. Must be a function, is \"{kind}\""
            )));
        }
        asymmetric::add_custom(&state.function, &name, &matcher, cx)?;
        assertion::add(&state.prototype, key, Entry::Custom(name, matcher), cx);
    }
    Ok(JsValue::undefined())
}

fn add_testers(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let testers = arg(args, 0);
    if !testers.is_array(cx) {
        let kind = testers.type_name(cx)?;
        return Err(js::type_error(format!(
            "expect.customEqualityTesters: Must be set to an array of Testers. Was given \"{kind}\""
        )));
    }
    let testers = testers.items(cx)?;
    state(cx).testers.borrow_mut().extend(testers);
    Ok(JsValue::undefined())
}

/// An error, the number of assertions that was promised, and the number made.
type Shortfall = (JsValue, String, String);

/// What `expect.assertions` and `expect.hasAssertions` have to say. The counts start anew.
fn shortfalls(cx: &mut Context) -> JsResult<Vec<Shortfall>> {
    let (state, paint) = (state(cx), message::paint(cx));
    let calls = state.get("assertionCalls", cx)?.to_number(cx)?;
    let mut shortfalls = Vec::new();
    if let Some(wanted) = state.get("expectedAssertionsNumber", cx)?.as_number().filter(|&wanted| wanted != calls) {
        let hint =
            Hint { name: ".assertions", arguments: vec![paint.expected(&wanted.to_string())], ..Hint::default() };
        let (expected, received) =
            (paint.expected(&pluralize("assertion", wanted)), paint.received(&pluralize("assertion call", calls)));
        let message = format!("{}\n\nExpected {expected} to be called but received {received}.", hint.print(paint));
        let error = with_message(&state.get("expectedAssertionsNumberError", cx)?, &message, cx)?;
        shortfalls.push((error, wanted.to_string(), calls.to_string()));
    }
    if state.get("isExpectingAssertions", cx)?.to_boolean() && calls == 0.0 {
        let hint = Hint { name: ".hasAssertions", ..Hint::default() }.print(paint);
        let (expected, received) = (paint.expected("at least one assertion"), paint.received("received none"));
        let message = format!("{hint}\n\nExpected {expected} to be called but {received}.");
        let error = with_message(&state.get("isExpectingAssertionsError", cx)?, &message, cx)?;
        shortfalls.push((error, "at least one".to_owned(), "none".to_owned()));
    }
    reset_counts(&state);
    Ok(shortfalls)
}

/// Ends a test: gives the number of assertions that passed, and the errors that were held back until now.
pub(crate) fn finish_test(cx: &mut Context) -> JsResult<(u32, Vec<JsValue>)> {
    let state = state(cx);
    let passed = state.get("numPassingAsserts", cx)?.to_u32(cx)?;
    let mut errors = state.get("suppressedErrors", cx)?.items(cx)?;
    state.set("suppressedErrors", array([], cx));
    errors.extend(shortfalls(cx)?.into_iter().map(|(error, ..)| error));
    Ok((passed, errors))
}
