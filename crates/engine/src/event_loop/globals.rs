//! `setTimeout` and its kin.

use std::cell::RefCell;
use std::collections::BTreeMap;

use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::{EventLoop, TimerId, clear_timer, now, queue_microtask, set_interval, set_timeout};
use crate::{eval_script, js, report_uncaught};

const FRAME_MS: f64 = 1000.0 / 60.0;

#[derive(Default)]
struct Frames {
    callbacks: BTreeMap<u32, JsObject>,
    last_id: u32,
    timer: Option<TimerId>,
}

/// The timers that scripts set, by the ids they were given. Scripts cannot clear the host's timers.
#[derive(Default)]
struct ScriptTimers {
    active: rustc_hash::FxHashMap<u32, TimerId>,
    last_id: u32,
}

pub(crate) fn install(cx: &mut Context) {
    let functions: [(&str, usize, js::Native); 7] = [
        ("setTimeout", 1, |_, args, cx| start_timer(args, false, cx)),
        ("setInterval", 1, |_, args, cx| start_timer(args, true, cx)),
        ("clearTimeout", 0, stop_timer),
        ("clearInterval", 0, stop_timer),
        ("requestAnimationFrame", 1, request_frame),
        ("cancelAnimationFrame", 1, cancel_frame),
        ("queueMicrotask", 1, microtask),
    ];
    for (name, length, body) in functions {
        js::method(&cx.global_object(), name, length, body, js::PLAIN, cx);
    }
}

fn start_timer(args: &[JsValue], repeats: bool, cx: &mut Context) -> JsResult<JsValue> {
    let handler = js::arg(args, 0);
    let handler = if handler.is_callable() { handler.clone() } else { handler.to_string(cx)?.into() };
    let delay = f64::from(js::arg(args, 1).to_i32(cx)?.max(1));
    let passed = js::rest(args, 2).to_vec();
    let run = move |cx: &mut Context| match handler.as_string() {
        Some(code) => eval_script(cx, &js::text(&code), "timer").map(drop),
        None => js::call(&handler, &cx.global_object().into(), &passed, cx).map(drop),
    };
    let state = js::state::<RefCell<ScriptTimers>>(cx);
    let mut timers = state.borrow_mut();
    timers.last_id += 1;
    let id = timers.last_id;
    let timer = if repeats {
        set_interval(cx, delay, run)
    } else {
        set_timeout(cx, delay, move |cx| {
            js::state::<RefCell<ScriptTimers>>(cx).borrow_mut().active.remove(&id);
            run(cx)
        })
    };
    timers.active.insert(id, timer);
    Ok(id.into())
}

fn stop_timer(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let id = js::arg(args, 0).to_u32(cx)?;
    if let Some(timer) = js::state::<RefCell<ScriptTimers>>(cx).borrow_mut().active.remove(&id) {
        clear_timer(cx, timer);
    }
    Ok(JsValue::undefined())
}

fn microtask(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let callback = js::callable_arg(args, 0)?;
    queue_microtask(cx, move |cx| callback.call(&JsValue::undefined(), &[], cx).map(drop));
    Ok(JsValue::undefined())
}

fn request_frame(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let callback = js::callable_arg(args, 0)?;
    let state = js::state::<RefCell<Frames>>(cx);
    let mut frames = state.borrow_mut();
    frames.last_id += 1;
    let id = frames.last_id;
    frames.callbacks.insert(id, callback);
    if !frames.timer.is_some_and(|timer| EventLoop::of(cx).timers.borrow().turns.contains_key(&timer)) {
        frames.timer = Some(set_timeout(cx, FRAME_MS, run_frame));
    }
    Ok(id.into())
}

fn cancel_frame(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let id = js::arg(args, 0).to_u32(cx)?;
    let state = js::state::<RefCell<Frames>>(cx);
    let mut frames = state.borrow_mut();
    frames.callbacks.remove(&id);
    if frames.callbacks.is_empty()
        && let Some(timer) = frames.timer.take()
    {
        clear_timer(cx, timer);
    }
    Ok(JsValue::undefined())
}

/// As in jsdom, microtasks wait until all of the frame's callbacks have run.
fn run_frame(cx: &mut Context) -> JsResult<()> {
    let state = js::state::<RefCell<Frames>>(cx);
    let ids: Vec<u32> = state.borrow().callbacks.keys().copied().collect();
    let time = now(cx);
    for id in ids {
        let Some(callback) = state.borrow_mut().callbacks.remove(&id) else { continue };
        if let Err(error) = callback.call(&JsValue::undefined(), &[time.into()], cx) {
            report_uncaught(cx, error);
        }
    }
    Ok(())
}
