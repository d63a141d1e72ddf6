//! `jest.fn()`.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use boa_engine::property::Attribute;
use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js::{self, arg};

use super::automock::{self, Outline};
use super::spy::Restore;
use crate::value::{Inspect, array, callback, record, string, throw};

const PARAMETERS: [&str; 9] = ["_a", "_b", "_c", "_d", "_e", "_f", "_g", "_h", "_i"];

#[derive(Default)]
struct Mocks {
    /// Raised to clear, or to reset, every mock at once. Each catches up when it is next used.
    cleared: Cell<u32>,
    reset: Cell<u32>,
    calls: Cell<u32>,
    /// For each number of parameters, what makes a function around a [`Mock`].
    factories: RefCell<[Option<JsValue>; PARAMETERS.len() + 1]>,
}

#[derive(Default, Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct Behaviour {
    always: JsValue,
    once: VecDeque<JsValue>,
}

#[derive(Default, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct Mock {
    function: JsValue,
    /// The `mock` property, once there is one.
    record: Option<JsValue>,
    behaviour: Behaviour,
    name: Option<JsValue>,
    cleared: u32,
    reset: u32,
    restore: Option<Restore>,
    /// The class that this mocks, whose methods each instance gets its own mocks of.
    #[unsafe_ignore_trace]
    class: Option<Rc<Outline>>,
}

#[derive(Clone, Trace, Finalize)]
struct Handle(JsObject<Mock>);

pub(crate) fn clear_all(cx: &mut Context) {
    js::state::<Mocks>(cx).cleared.update(|count| count + 1);
}

pub(crate) fn reset_all(cx: &mut Context) {
    clear_all(cx);
    js::state::<Mocks>(cx).reset.update(|count| count + 1);
}

/// `jest.fn(implementation)`.
pub(crate) fn create(implementation: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let behaviour = Behaviour { always: implementation.clone(), ..Behaviour::default() };
    build(Mock { behaviour, ..Mock::default() }, implementation.length(cx)?, cx)
}

/// A mock that calls `original` until it is told otherwise.
pub(super) fn create_spy(original: &JsValue, restore: Restore, cx: &mut Context) -> JsResult<JsValue> {
    let always =
        js::closure("", 0, original.clone(), |this, args, original, cx| original.apply(this, args, cx), cx).into();
    build(
        Mock { behaviour: Behaviour { always, ..Behaviour::default() }, restore: Some(restore), ..Mock::default() },
        0,
        cx,
    )
}

/// A mock in the likeness of a function in an automocked module.
pub(super) fn create_like(outline: &Rc<Outline>, name: &str, always: JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let behaviour = Behaviour { always, ..Behaviour::default() };
    let function = build(Mock { behaviour, class: Some(outline.clone()), ..Mock::default() }, 0, cx)?;
    if !name.is_empty() {
        js::define(&function.to_object(cx)?, "name", string(name), Attribute::CONFIGURABLE);
    }
    Ok(function)
}

/// Boa hides `this` from native constructors, so a mock is an ordinary function that hands each call on.
/// Stubs print functions into snapshots, so its text is that of Jest's.
fn factory(parameters: usize, cx: &mut Context) -> JsResult<JsValue> {
    let (mocks, parameters) = (js::state::<Mocks>(cx), if parameters > PARAMETERS.len() { 0 } else { parameters });
    if let Some(factory) = &mocks.factories.borrow()[parameters] {
        return Ok(factory.clone());
    }
    let function = format!(
        "function ({}) {{\n        return fn.apply(this, arguments);\n      }}",
        PARAMETERS[..parameters].join(", ")
    );
    let source = format!("'use strict'; fn => {{ const mockConstructor = {function}; return mockConstructor }}");
    let factory = vuelet_engine::eval_script(cx, &source, crate::failure::INTERNAL_FILE)?;
    mocks.factories.borrow_mut()[parameters] = Some(factory.clone());
    Ok(factory)
}

type Method = fn(&Handle, &[JsValue], &mut Context) -> JsResult<JsValue>;

const METHODS: [(JsString, Method); 16] = [
    (js_string!("getMockImplementation"), |mock, _, cx| Ok(mock.with(cx, |mock| mock.behaviour.always.clone()))),
    (js_string!("mockClear"), |mock, _, cx| mock.change(cx, |mock| mock.record = None)),
    (js_string!("mockReset"), |mock, _, cx| mock.reset(cx)),
    (js_string!("mockRestore"), |mock, _, cx| {
        mock.reset(cx)?;
        mock.with(cx, |mock| mock.restore.clone())
            .map_or(Ok(()), |restore| restore.run(cx))
            .map(|()| JsValue::undefined())
    }),
    (js_string!("mockReturnValueOnce"), |mock, args, cx| mock.once(returning(args, cx), cx)),
    (js_string!("mockResolvedValueOnce"), |mock, args, cx| mock.once(settling("resolve", args, cx), cx)),
    (js_string!("mockRejectedValueOnce"), |mock, args, cx| mock.once(settling("reject", args, cx), cx)),
    (js_string!("mockReturnValue"), |mock, args, cx| mock.always(returning(args, cx), cx)),
    (js_string!("mockResolvedValue"), |mock, args, cx| mock.always(settling("resolve", args, cx), cx)),
    (js_string!("mockRejectedValue"), |mock, args, cx| mock.always(settling("reject", args, cx), cx)),
    (js_string!("mockImplementationOnce"), |mock, args, cx| mock.once(arg(args, 0).clone(), cx)),
    (js_string!("withImplementation"), Handle::temporarily),
    (js_string!("mockImplementation"), |mock, args, cx| mock.always(arg(args, 0).clone(), cx)),
    (js_string!("mockReturnThis"), |mock, _, cx| {
        mock.always(js::function("", 0, |this, _, _| Ok(this.clone()), cx).into(), cx)
    }),
    (js_string!("mockName"), |mock, args, cx| {
        mock.change(cx, |mock| mock.name = Some(arg(args, 0).clone()).filter(JsValue::to_boolean).or(mock.name.take()))
    }),
    (js_string!("getMockName"), |mock, _, cx| {
        Ok(mock.with(cx, |mock| mock.name.clone()).unwrap_or(js_string!("jest.fn()").into()))
    }),
];

fn returning(args: &[JsValue], cx: &Context) -> JsValue {
    callback(arg(args, 0).clone(), |_, value, _| Ok(value.clone()), cx)
}

fn settling(how: &'static str, args: &[JsValue], cx: &Context) -> JsValue {
    let settle = move |_: &[JsValue], value: &JsValue, cx: &mut Context| {
        js::get(&cx.global_object(), "Promise", cx)?.invoke(how, std::slice::from_ref(value), cx)
    };
    callback(arg(args, 0).clone(), settle, cx)
}

fn build(mock: Mock, parameters: usize, cx: &mut Context) -> JsResult<JsValue> {
    let mocks = js::state::<Mocks>(cx);
    let handle = Handle(JsObject::new(
        cx.root_shape(),
        None,
        Mock { cleared: mocks.cleared.get(), reset: mocks.reset.get(), ..mock },
    ));
    let bound = |name: JsString, body: Method, cx: &Context| {
        let body = move |_: &JsValue, args: &[JsValue], mock: &Handle, cx: &mut Context| body(mock, args, cx);
        js::native_function(
            name,
            0,
            boa_engine::NativeFunction::from_copy_closure_with_captures(body, handle.clone()),
            cx,
        )
    };
    let target = handle.0.clone().upcast();
    js::put(&target, js_string!("apply"), bound(js_string!(""), Handle::call, cx));
    let function = factory(parameters, cx)?.run(&[target.into()], cx)?;
    handle.0.borrow_mut().data_mut().function = function.clone();

    let object = function.to_object(cx)?;
    js::put(&object, js_string!("_isMockFunction"), true);
    for (index, (name, body)) in METHODS.into_iter().enumerate() {
        js::put(&object, name.clone(), bound(name, body, cx));
        if index == 0 {
            let get = bound(js_string!("get"), Handle::record_with_last_call, cx);
            let set = bound(
                js_string!("set"),
                |mock, args, cx| mock.change(cx, |mock| mock.record = Some(arg(args, 0).clone())),
                cx,
            );
            js::define_accessor(&object, js_string!("mock"), Some(get), Some(set), Attribute::ENUMERABLE);
        }
    }
    Ok(function)
}

const LISTS: [JsString; 5] = [
    js_string!("calls"),
    js_string!("contexts"),
    js_string!("instances"),
    js_string!("invocationCallOrder"),
    js_string!("results"),
];

impl Handle {
    fn with<T>(&self, cx: &mut Context, work: impl FnOnce(&mut Mock) -> T) -> T {
        let mocks = js::state::<Mocks>(cx);
        let mut object = self.0.borrow_mut();
        let mock = object.data_mut();
        if mock.cleared != mocks.cleared.get() {
            (mock.cleared, mock.record) = (mocks.cleared.get(), None);
        }
        if mock.reset != mocks.reset.get() {
            (mock.reset, mock.behaviour, mock.name) = (mocks.reset.get(), Behaviour::default(), None);
        }
        work(mock)
    }

    /// Makes a change and returns the mock function, for chaining.
    fn change(&self, cx: &mut Context, change: impl FnOnce(&mut Mock)) -> JsResult<JsValue> {
        self.with(cx, change);
        Ok(self.0.borrow().data().function.clone())
    }

    fn always(&self, implementation: JsValue, cx: &mut Context) -> JsResult<JsValue> {
        self.change(cx, |mock| mock.behaviour.always = implementation)
    }

    fn once(&self, implementation: JsValue, cx: &mut Context) -> JsResult<JsValue> {
        self.change(cx, |mock| mock.behaviour.once.push_back(implementation))
    }

    fn reset(&self, cx: &mut Context) -> JsResult<JsValue> {
        self.change(cx, |mock| (mock.record, mock.behaviour, mock.name) = (None, Behaviour::default(), None))
    }

    fn temporarily(&self, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let temporary = Behaviour { always: arg(args, 0).clone(), ..Behaviour::default() };
        let previous = self.with(cx, |mock| std::mem::replace(&mut mock.behaviour, temporary));
        let restore = |_: &[JsValue], (mock, previous): &(Self, Behaviour), cx: &mut Context| {
            mock.with(cx, |mock| mock.behaviour = previous.clone());
            Ok(JsValue::undefined())
        };
        let (result, captures) = (arg(args, 1).run(&[], cx)?, (self.clone(), previous));
        if !result.is_thenable(cx)? {
            return restore(&[], &captures, cx);
        }
        js::when_settled(result, &[callback(captures, restore, cx)], cx)
    }

    fn record(&self, cx: &mut Context) -> JsValue {
        self.with(cx, |mock| mock.record.clone()).unwrap_or_else(|| {
            let lists = LISTS.map(|name| (name, array([], cx)));
            let record = record(lists, cx);
            self.with(cx, |mock| mock.record.insert(record).clone())
        })
    }

    fn record_with_last_call(&self, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let record = self.record(cx);
        let calls = record.prop(js_string!("calls"), cx)?;
        if let Some(last) = calls.length(cx)?.checked_sub(1) {
            record.assign(js_string!("lastCall"), calls.prop(last, cx)?, cx)?;
        }
        Ok(record)
    }

    /// Takes `(this, arguments)` of a call of the mock function.
    fn call(&self, passed: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let (this, args, log) = (arg(passed, 0), arg(passed, 1).items(cx)?, self.record(cx));
        let mocks = js::state::<Mocks>(cx);
        mocks.calls.update(|count| count + 1);
        let entry =
            [(js_string!("type"), js_string!("incomplete").into()), (js_string!("value"), JsValue::undefined())];
        let result = js::object_from(entry, cx);
        let entries =
            [array(args.clone(), cx), this.clone(), this.clone(), mocks.calls.get().into(), result.clone().into()];
        for (name, entry) in LISTS.into_iter().zip(entries) {
            let list = log.prop(name, cx)?;
            list.assign(list.length(cx)?, entry, cx)?;
        }
        let outcome = self.perform(this, &args, cx).map_err(|error| js::error_value(error, cx));
        let (Ok(value) | Err(value)) = &outcome;
        js::set(
            &result,
            js_string!("type"),
            if outcome.is_ok() { js_string!("return") } else { js_string!("throw") },
            cx,
        )?;
        js::set(&result, js_string!("value"), value.clone(), cx)?;
        outcome.or_else(throw)
    }

    fn perform(&self, this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let (function, class) = self.with(cx, |mock| (mock.function.clone(), mock.class.clone()));
        if let Some(class) = class
            && this.instance_of(&function, cx)?
        {
            automock::mock_instance_methods(&class, this, cx)?;
        }
        let mut implementation = self.with(cx, |Mock { behaviour, .. }| {
            behaviour.once.pop_front().filter(|once| !once.is_undefined()).unwrap_or_else(|| behaviour.always.clone())
        });
        if !implementation.to_boolean() {
            implementation = function.prop(js_string!("_protoImpl"), cx)?;
        }
        if implementation.to_boolean() { implementation.apply(this, args, cx) } else { Ok(JsValue::undefined()) }
    }
}
