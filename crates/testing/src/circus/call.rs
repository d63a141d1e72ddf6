//! Calls one test or hook, and runs the event loop until it is over.
//!
//! Timers run only while the function waits. As in Jest, a timer that a synchronous test leaves behind therefore
//! fires during the next test that waits, and that is also when an unhandled rejection comes to light.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::event_loop;
use vuelet_engine::js::{self, arg};

use super::Task;
use crate::failure::quote;
use crate::value::{Inspect, callback, error, new_error, string, throw, with_message};

#[derive(Default)]
struct Progress {
    /// The first verdict counts. An error is what was thrown.
    verdict: RefCell<Option<Result<(), JsValue>>>,
    saw_done: Cell<bool>,
    returned: RefCell<JsValue>,
    over: Cell<bool>,
}

#[derive(Clone, Default, Trace, Finalize)]
struct Call(#[unsafe_ignore_trace] Rc<Progress>);

impl Call {
    fn settle(&self, verdict: Result<(), JsValue>) -> JsValue {
        self.0.verdict.borrow_mut().get_or_insert(verdict);
        JsValue::undefined()
    }

    fn start(&self, task: &Task, this: &JsValue, is_hook: bool, cx: &mut Context) -> JsResult<()> {
        if task.function.length(cx)? > 0 {
            if crate::config(cx).jasmine {
                return self.start_as_jasmine(task, this, cx);
            }
            let done = js::closure("done", 1, self.clone(), |_, args, call, cx| call.done(arg(args, 0), cx), cx);
            self.0.returned.replace(task.function.apply(this, &[done.into()], cx)?);
            return Ok(());
        }
        let mut returned = task.function.apply(this, &[], cx)?;
        if task.function.tag(cx)? == "GeneratorFunction" {
            returned = resume(&returned, "next", &[], cx)?;
        }
        if returned.is_thenable(cx)? {
            let fulfilled = callback(self.clone(), |_, call, _| Ok(call.settle(Ok(()))), cx);
            let rejected = callback(self.clone(), |args, call, _| Ok(call.settle(Err(arg(args, 0).clone()))), cx);
            return returned.invoke("then", &[fulfilled, rejected], cx).map(drop);
        }
        if !is_hook && !returned.is_undefined() {
            let message = format!(
                "test functions can only return Promise or undefined.\nReturned value: {}",
                quote(&returned, cx)?
            );
            return throw(with_message(&task.site, &message, cx)?);
        }
        self.settle(Ok(()));
        Ok(())
    }

    /// Jasmine ignores what the function returns, and further calls of `done`.
    fn start_as_jasmine(&self, task: &Task, this: &JsValue, cx: &mut Context) -> JsResult<()> {
        let [done, fail] = [false, true].map(|fails| {
            let finish = move |args: &[JsValue], call: &Self, cx: &mut Context| {
                if fails || arg(args, 0).to_boolean() {
                    crate::jasmine::fail(arg(args, 0), cx)?;
                }
                let call = call.clone();
                event_loop::queue_microtask(cx, move |_| {
                    call.settle(Ok(()));
                    Ok(())
                });
                Ok(JsValue::undefined())
            };
            callback(self.clone(), finish, cx)
        });
        done.assign("fail", fail, cx)?;
        task.function.apply(this, &[done], cx).map(drop)
    }

    fn done(&self, reason: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
        let failed = reason.to_boolean();
        if self.0.saw_done.replace(true) && !self.0.over.get() {
            let why = if failed { format!(" Reason: {}", quote(reason, cx)?) } else { String::new() };
            let twice =
                new_error(&format!("Expected done to be called once, but it was called multiple times.{why}"), cx)?;
            self.settle(Err(twice.clone()));
            return throw(twice);
        }
        let problem = match failed {
            false => None,
            true if reason.prop("message", cx)?.to_boolean() && reason.prop("stack", cx)?.to_boolean() => {
                Some(reason.clone())
            }
            true => Some(new_error(&format!("Failed: {}", quote(reason, cx)?), cx)?),
        };
        // The function may yet throw, or return something, after it has called `done`.
        let call = self.clone();
        event_loop::queue_microtask(cx, move |cx| call.conclude(problem, cx).map(drop));
        Ok(JsValue::undefined())
    }

    fn conclude(&self, problem: Option<JsValue>, cx: &mut Context) -> JsResult<JsValue> {
        let returned = self.0.returned.borrow().clone();
        if !returned.is_undefined() {
            let both = error(format!(
                "Test functions cannot both take a 'done' callback and return something. \
                 Either use a 'done' callback, or return a promise.\nReturned value: {}",
                quote(&returned, cx)?
            ));
            return Ok(self.settle(Err(js::error_value(both, cx))));
        }
        match problem {
            Some(late) if self.0.over.get() => {
                let message = format!(
                    "Caught error after test environment was torn down\n\n{}",
                    late.prop("message", cx)?.text(cx)?
                );
                throw(with_message(&late, &message, cx)?)
            }
            problem => Ok(self.settle(problem.map_or(Ok(()), Err))),
        }
    }
}

/// Runs a generator as if each `yield` were an `await`, and gives a promise of its end.
fn resume(generator: &JsValue, method: &str, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let step = generator.invoke(method, args, cx)?;
    let mut value = step.prop("value", cx)?;
    if step.prop("done", cx)?.to_boolean() {
        return Ok(JsPromise::resolve(value, cx)?.into());
    }
    if value.is_array(cx) {
        value = JsValue::from(cx.intrinsics().constructors().promise().constructor()).invoke("all", &[value], cx)?;
    }
    let handlers = ["next", "throw"]
        .map(|method| callback(generator.clone(), move |args, it, cx| resume(it, method, args, cx), cx));
    js::when_settled(value, &handlers, cx)
}

/// Gives what the function threw, was rejected with or passed to `done`.
pub(super) fn call(task: &Task, this: &JsValue, is_hook: bool, timeout: f64, cx: &mut Context) -> Result<(), JsValue> {
    let call = Call::default();
    let (timed, function) = (call.clone(), task.function.clone());
    let timer = event_loop::set_timeout(cx, timeout, move |cx| {
        let kind = if is_hook { "hook" } else { "test" };
        let waiting = if function.length(cx)? > 0 { " while waiting for `done()` to be called" } else { "" };
        timed.settle(Err(string(&format!(
            "Exceeded timeout of {timeout} ms for a {kind}{waiting}.\nAdd a timeout value to this test to increase the \
             timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout."
        ))));
        Ok(())
    });
    if let Err(error) = call.start(task, this, is_hook, cx) {
        call.settle(Err(js::error_value(error, cx)));
    }
    event_loop::run_until(cx, timeout + 1.0, |_| call.0.verdict.borrow().is_some());
    event_loop::clear_timer(cx, timer);
    call.0.over.set(true);
    call.0.verdict.borrow().clone().unwrap_or_else(|| Err(string("The event loop stopped before the test did.")))
}

/// Calls a function outside any test, and waits for the promise that it may return.
pub(crate) fn wait_for(function: &JsValue, cx: &mut Context) -> JsResult<()> {
    let function = callback(function.clone(), |_, function, cx| function.run(&[], cx), cx);
    let task = Task { function, timeout: None, site: JsValue::undefined() };
    call(&task, &JsValue::undefined(), true, f64::from(i32::MAX), cx).or_else(throw)
}
