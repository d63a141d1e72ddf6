//! Running scripts whose errors Rust handles.
//!
//! When an error unwinds through two functions into Rust, Boa leaves their slots on its value stack. If Rust handles
//! the error, a call whose arguments were being evaluated then takes those slots for its callee. Any function's return
//! clears the stack above it, so such work runs inside a function that does nothing else.

use std::cell::{Cell, OnceCell};
use std::ptr::NonNull;

use boa_engine::{Context, JsObject, JsResult, JsValue, Source};

use super::{error, function, state};

type Work = dyn FnMut(&mut Context);

#[derive(Default)]
struct Container {
    shell: OnceCell<JsObject>,
    work: Cell<Option<NonNull<Work>>>,
}

/// Runs `work`, whose error the caller may swallow.
pub fn contained<T>(cx: &mut Context, work: impl FnOnce(&mut Context) -> JsResult<T>) -> JsResult<T> {
    if cx.stack_trace().next().is_none() {
        return work(cx);
    }
    let container = state::<Container>(cx);
    let shell = match container.shell.get() {
        Some(shell) => shell,
        None => {
            let shell = make_shell(cx)?;
            container.shell.get_or_init(|| shell)
        }
    };
    let (mut work, mut result) = (Some(work), None);
    let mut run = |cx: &mut Context| result = work.take().map(|work| work(cx));
    let run = NonNull::from(&mut run as &mut dyn FnMut(&mut Context));
    // SAFETY: only the lifetime changes, and the pointer is taken back before `run` goes.
    container
        .work
        .set(Some(unsafe { std::mem::transmute::<NonNull<dyn FnMut(&mut Context) + '_>, NonNull<Work>>(run) }));
    let called = shell.call(&JsValue::undefined(), &[], cx);
    container.work.set(None);
    called.and_then(|_| result.unwrap_or_else(|| Err(error("The engine did not run a native function"))))
}

fn make_shell(cx: &mut Context) -> JsResult<JsObject> {
    let run = |_: &JsValue, _: &[JsValue], cx: &mut Context| {
        if let Some(mut work) = state::<Container>(cx).work.take() {
            // SAFETY: `contained` is waiting for this call, and nothing else has the pointer.
            unsafe { work.as_mut()(cx) }
        }
        Ok(JsValue::undefined())
    };
    let run = function("", 0, run, cx);
    cx.eval(Source::from_bytes("f=>()=>{f()}"))?
        .to_object(cx)?
        .call(&JsValue::undefined(), &[run.into()], cx)?
        .to_object(cx)
}
