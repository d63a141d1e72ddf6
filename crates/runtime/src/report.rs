//! What Vue tells the program that hosts it.

use std::rc::Rc;

use boa_engine::{Context, JsResult, JsValue};

use crate::cx::Cx;

/// Something that happened inside Vue. A `trace` is the "found in" text of a warning.
#[derive(Debug, Clone)]
pub enum Report {
    /// Vue warned, whether or not the app took or silenced the warning.
    Warning { message: String, trace: String },
    /// An error that no handler of the app took. Vue has already written it to the console.
    Error { error: JsValue, info: String, trace: String },
    /// A template did not compile, and the app has no `warnHandler`. Vue has already warned.
    CompileError { message: String },
    /// Reactive data changed, with the `type` that `onTrigger` would get, and the new and the old value if they are
    /// known. Sent only while tracing.
    Changed { kind: &'static str, target: JsValue, key: String, values: Option<(JsValue, JsValue)> },
    /// A component is about to render again. Sent only while tracing.
    Rendering { component: String },
    /// The queue of updates is empty, and the `updated` hooks are next. Sent only while tracing.
    Flushed,
}

type Listener = Rc<dyn Fn(Report, &mut Context)>;

#[derive(Clone)]
struct Reporter {
    listener: Listener,
    tracing: bool,
}

/// Sends every [`Report`] to `listener`, from now on. With `tracing`, changes and renders are sent too.
pub fn set_reporter(cx: &mut Context, tracing: bool, listener: impl Fn(Report, &mut Context) + 'static) {
    cx.insert_data(Reporter { listener: Rc::new(listener), tracing });
}

pub(crate) fn report(cx: &mut Cx, make: impl FnOnce(&mut Cx) -> JsResult<Report>) -> JsResult<()> {
    if let Some(Reporter { listener, .. }) = cx.get_data::<Reporter>().cloned() {
        listener(make(cx)?, cx);
    }
    Ok(())
}

#[inline]
pub(crate) fn trace(cx: &mut Cx, make: impl FnOnce(&mut Cx) -> JsResult<Report>) -> JsResult<()> {
    if cx.get_data::<Reporter>().is_some_and(|reporter| reporter.tracing) { report(cx, make) } else { Ok(()) }
}
