//! `os`, `tty`, `perf_hooks` and `timers`. They tell scripts nothing of the machine but its kind.

use std::env::consts::{ARCH, OS};

use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::{with_functions, with_values};
use crate::event_loop::{self, TimerId};
use crate::js::{self, Native};

pub(super) fn platform() -> &'static str {
    if OS == "macos" { "darwin" } else { OS }
}

pub(super) fn arch() -> &'static str {
    match ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    }
}

pub(super) fn os(cx: &mut Context) -> JsResult<JsObject> {
    const FUNCTIONS: &[(&str, Native)] = &[
        ("platform", |_, _, _| Ok(js::string(platform()))),
        ("arch", |_, _, _| Ok(js::string(arch()))),
        ("type", |_, _, _| Ok(js::string(&(platform()[..1].to_uppercase() + &platform()[1..])))),
        ("release", |_, _, _| Ok(js::string("0.0.0"))),
        ("hostname", |_, _, _| Ok(js::string("localhost"))),
        ("endianness", |_, _, _| Ok(js::string(if cfg!(target_endian = "big") { "BE" } else { "LE" }))),
        ("homedir", |_, _, _| Ok(js::string(&std::env::home_dir().unwrap_or_default().to_string_lossy()))),
        ("tmpdir", |_, _, _| Ok(js::string(&std::env::temp_dir().to_string_lossy()))),
        ("cpus", |_, _, cx| Ok(js::array::<JsValue>([], cx).into())),
        ("networkInterfaces", |_, _, cx| Ok(js::object(cx).into())),
    ];
    Ok(with_values(with_functions(js::object(cx), FUNCTIONS, cx), [("EOL", js::string("\n"))]))
}

pub(super) fn tty(cx: &mut Context) -> JsResult<JsObject> {
    Ok(with_functions(js::object(cx), &[("isatty", |_, _, _| Ok(false.into()))], cx))
}

pub(super) fn perf_hooks(cx: &mut Context) -> JsResult<JsObject> {
    let performance = js::get(&cx.global_object(), "performance", cx)?;
    Ok(js::object_from([("performance", performance)], cx))
}

/// The real timers, whatever a test has put in the globals' place.
pub(super) fn timers(cx: &mut Context) -> JsResult<JsObject> {
    fn start(args: &[JsValue], waits: bool, repeats: bool, cx: &mut Context) -> JsResult<JsValue> {
        let ms = if waits { js::arg(args, 1).to_number(cx)?.max(1.0) } else { 0.0 };
        let (callback, args) = (js::callable_arg(args, 0)?, js::rest(args, 1 + usize::from(waits)).to_vec());
        let run = move |cx: &mut Context| callback.call(&JsValue::undefined(), &args, cx).map(drop);
        Ok(if repeats { event_loop::set_interval(cx, ms, run) } else { event_loop::set_timeout(cx, ms, run) }.0.into())
    }
    fn clear(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let id = js::arg(args, 0).to_u32(cx)?;
        event_loop::clear_timer(cx, TimerId(id));
        Ok(JsValue::undefined())
    }
    const FUNCTIONS: &[(&str, Native)] = &[
        ("setImmediate", |_, args, cx| start(args, false, false, cx)),
        ("setTimeout", |_, args, cx| start(args, true, false, cx)),
        ("setInterval", |_, args, cx| start(args, true, true, cx)),
        ("clearImmediate", clear),
        ("clearTimeout", clear),
        ("clearInterval", clear),
    ];
    Ok(with_functions(js::object(cx), FUNCTIONS, cx))
}
