//! Exceptions and rejections that no script handled, kept for the host.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::builtins::promise::{OperationType, Promise, PromiseState};
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject};
use indexmap::IndexSet;

use crate::js;

/// How an error escaped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum UncaughtKind {
    /// It was thrown out of a script, timer or listener.
    Exception,
    /// It rejected this promise, which still had no handler when the microtasks ran out.
    Rejection(JsObject),
}

/// An error that no script handled.
#[derive(Debug, Clone)]
pub struct Uncaught {
    /// How it escaped.
    pub kind: UncaughtKind,
    /// What was thrown. [`js::error_value`] gives it as scripts see it.
    pub error: JsError,
}

type Hook = Rc<dyn Fn(&Uncaught, &mut Context) -> bool>;

#[derive(Default)]
struct State {
    hook: RefCell<Option<Hook>>,
    errors: RefCell<Vec<Uncaught>>,
    rejected: RefCell<IndexSet<JsObject>>,
}

/// Records an exception that reached the top of the stack, unless the hook handles it.
pub fn report_uncaught(cx: &mut Context, error: JsError) {
    report(cx, UncaughtKind::Exception, error);
}

/// Shows each uncaught error to `hook` first; it returns true if the error is dealt with.
/// Errors that are reported while the hook runs go straight to the host.
pub fn set_uncaught_hook(cx: &mut Context, hook: impl Fn(&Uncaught, &mut Context) -> bool + 'static) {
    js::state::<State>(cx).hook.replace(Some(Rc::new(hook)));
}

/// Hands over the errors recorded since the last call, oldest first.
pub fn take_uncaught(cx: &mut Context) -> Vec<Uncaught> {
    js::state::<State>(cx).errors.take()
}

fn report(cx: &mut Context, kind: UncaughtKind, error: JsError) {
    let state = js::state::<State>(cx);
    // The hook and the host must see one and the same object.
    let error = if error.as_engine().is_some() { error } else { JsError::from_opaque(js::error_value(error, cx)) };
    let uncaught = Uncaught { kind, error };
    if let Some(hook) = state.hook.take() {
        let handled = hook(&uncaught, cx);
        state.hook.borrow_mut().get_or_insert(hook);
        if handled {
            return;
        }
    }
    state.errors.borrow_mut().push(uncaught);
}

pub(crate) fn track_rejection(promise: &JsObject<Promise>, operation: OperationType, cx: &mut Context) {
    let state = js::state::<State>(cx);
    let promise = promise.clone().upcast();
    match operation {
        OperationType::Reject => state.rejected.borrow_mut().insert(promise),
        OperationType::Handle => state.rejected.borrow_mut().shift_remove(&promise),
    };
}

/// Reports the promises that are still without a handler, and tells whether there were any.
pub(crate) fn report_rejections(cx: &mut Context) -> bool {
    let rejected = js::state::<State>(cx).rejected.take();
    let any = !rejected.is_empty();
    for promise in rejected {
        if let Ok(PromiseState::Rejected(reason)) = JsPromise::from_object(promise.clone()).map(|it| it.state()) {
            report(cx, UncaughtKind::Rejection(promise), JsError::from_opaque(reason));
        }
    }
    any
}
