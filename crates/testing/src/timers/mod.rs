//! Fake timers: the `jest` methods that both kinds answer to.

mod clock;
mod legacy;
mod modern;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::console::{self, Level};
use vuelet_engine::event_loop;
use vuelet_engine::js::{self, Native, arg};

use crate::value::{Inspect, new_error, string};
use clock::{Clock, Pace};
use legacy::Legacy;
use modern::Modern;

/// How many timers may run in one go, unless `timerLimit` says otherwise.
const TIMER_LIMIT: usize = 100_000;

/// The timer functions that an environment may have. `nextTick` and `hrtime` belong to `process`.
const FUNCTIONS: [&str; 13] = [
    "setTimeout",
    "clearTimeout",
    "setInterval",
    "clearInterval",
    "setImmediate",
    "clearImmediate",
    "requestAnimationFrame",
    "cancelAnimationFrame",
    "nextTick",
    "requestIdleCallback",
    "cancelIdleCallback",
    "queueMicrotask",
    "hrtime",
];

#[derive(Default)]
struct Timers {
    /// The functions that the environment came with. Those that set-up files add are not faked.
    real: RefCell<Vec<(&'static str, JsValue)>>,
    use_legacy: Cell<bool>,
    legacy: Rc<Legacy>,
    modern: RefCell<Option<Modern>>,
}

fn holder(name: &str, cx: &mut Context) -> JsResult<JsValue> {
    let global = JsValue::from(cx.global_object());
    if matches!(name, "nextTick" | "hrtime") { global.prop("process", cx) } else { Ok(global) }
}

fn real(name: &str, cx: &mut Context) -> Option<JsValue> {
    js::state::<Timers>(cx).real.borrow().iter().find(|(known, _)| *known == name).map(|(_, function)| function.clone())
}

fn real_now(cx: &Context) -> f64 {
    cx.clock().system_time_millis() as f64
}

pub(crate) fn install(cx: &mut Context) -> JsResult<()> {
    for name in FUNCTIONS {
        let function = holder(name, cx)?.prop(name, cx)?;
        js::state::<Timers>(cx).real.borrow_mut().extend(function.is_callable().then_some((name, function)));
    }
    Ok(())
}

pub(crate) fn add_methods(jest: &JsObject, cx: &Context) {
    for (name, body) in METHODS {
        js::method(jest, name, 0, body, js::PLAIN, cx);
    }
    for (name, step) in STEPS {
        js::put(jest, name, js::closure(name, 0, (), move |_, args, (), cx| advance(step, arg(args, 0), cx), cx));
        let name = format!("{name}Async");
        js::put(
            jest,
            &name,
            js::closure(
                &name,
                0,
                name.clone(),
                move |_, args, name, cx| advance_later(name, step, arg(args, 0), cx),
                cx,
            ),
        );
    }
}

/// How far to let time pass.
#[derive(Clone, Copy)]
enum Step {
    ByTime,
    ToNext,
    All,
    Pending,
}

const STEPS: [(&str, Step); 4] = [
    ("advanceTimersByTime", Step::ByTime),
    ("advanceTimersToNextTimer", Step::ToNext),
    ("runAllTimers", Step::All),
    ("runOnlyPendingTimers", Step::Pending),
];

const METHODS: [(&str, Native); 7] = [
    ("clearAllTimers", |_, _, cx| {
        match legacy(cx) {
            Some(legacy) => legacy.clear(),
            None => clock(cx).iter().for_each(Clock::reset),
        }
        Ok(JsValue::undefined())
    }),
    ("getRealSystemTime", |_, _, cx| refuse_legacy("getRealSystemTime", cx).map(|()| real_now(cx).into())),
    ("getTimerCount", |_, _, cx| {
        warn_unless_faking(cx)?;
        Ok(legacy(cx).map(|legacy| legacy.count()).or(clock(cx).map(|clock| clock.count())).unwrap_or(0).into())
    }),
    ("now", |_, _, cx| Ok(fake_now(cx).unwrap_or(real_now(cx)).into())),
    ("runAllImmediates", |_, _, cx| {
        let only_legacy =
            || js::type_error("`jest.runAllImmediates()` is only available when using legacy fake timers.");
        let legacy = legacy(cx).ok_or_else(only_legacy)?;
        warn_unless_faking(cx)?;
        legacy.run_immediates(cx).map(|()| JsValue::undefined())
    }),
    ("runAllTicks", |_, _, cx| {
        warn_unless_faking(cx)?;
        match legacy(cx) {
            Some(legacy) => legacy.run_ticks(cx)?,
            None => clock(cx).iter().try_for_each(|clock| clock.run_jobs(cx))?,
        }
        Ok(JsValue::undefined())
    }),
    ("setSystemTime", |_, args, cx| {
        refuse_legacy("setSystemTime", cx)?;
        warn_unless_faking(cx)?;
        if let Some(clock) = clock(cx) {
            clock.set_system_time(modern::epoch(arg(args, 0), cx)?);
        }
        Ok(JsValue::undefined())
    }),
];

/// The legacy timers, if they were the last to be asked for.
fn legacy(cx: &mut Context) -> Option<Rc<Legacy>> {
    let timers = js::state::<Timers>(cx);
    timers.use_legacy.get().then(|| timers.legacy.clone())
}

fn clock(cx: &mut Context) -> Option<Clock> {
    js::state::<Timers>(cx).modern.borrow().as_ref().map(|modern| modern.clock.clone())
}

/// The fake time, while time is faked.
pub(crate) fn fake_now(cx: &mut Context) -> Option<f64> {
    legacy(cx).map_or_else(|| clock(cx).map(|clock| clock.now()), |legacy| legacy.now())
}

fn refuse_legacy(method: &str, cx: &mut Context) -> JsResult<()> {
    let refusal = || js::type_error(format!("`jest.{method}()` is not available when using legacy fake timers."));
    legacy(cx).map_or(Ok(()), |_| Err(refusal()))
}

fn warn_unless_faking(cx: &mut Context) -> JsResult<()> {
    if fake_now(cx).is_some() {
        return Ok(());
    }
    let (verb, options) = if legacy(cx).is_some() { ("mocked", "{legacyFakeTimers: true}") } else { ("replaced", "") };
    let message = format!(
        "A function to advance timers was called but the timers APIs are not {verb} with fake timers. \
         Call `jest.useFakeTimers({options})` in this test file, or set `fakeTimers.enableGlobally`.\n\
         Stack Trace:\n{}",
        crate::failure::frames(&new_error("", cx)?, cx)
    );
    console::call(cx, Level::Warn, &[string(&message)])
}

fn advance(step: Step, amount: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    warn_unless_faking(cx)?;
    match legacy(cx) {
        Some(legacy) => legacy.advance(step, amount, cx)?,
        None => clock(cx).iter().try_for_each(|clock| clock.advance(step, amount, Pace::AtOnce, cx))?,
    }
    Ok(JsValue::undefined())
}

/// Advances in a task of its own, where promises can settle between one timer and the next.
fn advance_later(name: &str, step: Step, amount: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if let Err(error) = refuse_legacy(name, cx) {
        return Ok(JsPromise::reject(error, cx)?.into());
    }
    warn_unless_faking(cx)?;
    let ((promise, settle), clock, amount) = (JsPromise::new_pending(cx), clock(cx), amount.clone());
    event_loop::set_timeout(cx, 1.0, move |cx| {
        let this = JsValue::undefined();
        match clock.iter().try_for_each(|clock| clock.advance(step, &amount, Pace::WithMicrotasks, cx)) {
            Ok(()) => settle.resolve.call(&this, &[], cx).map(drop),
            Err(error) => settle.reject.call(&this, &[js::error_value(error, cx)], cx).map(drop),
        }
    });
    Ok(promise.into())
}

/// `jest.useFakeTimers(options)`, over the project's `fakeTimers`.
pub(crate) fn use_fake(overrides: &JsValue, cx: &mut Context) -> JsResult<()> {
    let configured =
        serde_json::to_value(&crate::config(cx).fake_timers).map_err(|error| js::error(error.to_string()))?;
    let options = JsValue::from_json(&configured, cx)?;
    match overrides.as_text() {
        // Until Jest 28, the kind was asked for by name.
        Some(kind) if crate::config(cx).jest < 28 => options.assign("legacyFakeTimers", kind == "legacy", cx)?,
        _ => options.to_object(cx)?.copy_data_properties(overrides, Vec::<u32>::new(), cx)?,
    }
    let timers = js::state::<Timers>(cx);
    timers.use_legacy.set(options.prop("legacyFakeTimers", cx)?.to_boolean());
    if timers.use_legacy.get() {
        return timers.legacy.install(cx);
    }
    use_real(cx)?;
    timers.modern.replace(Some(Modern::install(&options, cx)?));
    Ok(())
}

pub(crate) fn use_real(cx: &mut Context) -> JsResult<()> {
    match legacy(cx) {
        Some(legacy) => legacy.uninstall(cx),
        None => js::state::<Timers>(cx).modern.take().map_or(Ok(()), |modern| modern.uninstall(cx)),
    }
}

/// Legacy timers do not outlive the modules that set them.
pub(crate) fn clear_legacy(cx: &mut Context) {
    js::state::<Timers>(cx).legacy.clear();
}
