//! `process`.

use boa_engine::property::Attribute;
use boa_engine::{Context, JsBigInt, JsObject, JsResult, JsSymbol, JsValue, js_string};

use super::{system, with_functions, with_values};
use crate::console::{self, Level};
use crate::js::{self, Native};
use crate::{event_loop, modules};

/// The version of Node that we answer as.
const VERSION: &str = "20.0.0";

const FUNCTIONS: &[(&str, Native)] = &[
    ("cwd", |_, _, cx| Ok(js::string(&cwd(cx)?))),
    ("nextTick", next_tick),
    ("uptime", |_, _, cx| Ok((event_loop::now(cx) / 1e3).into())),
    ("memoryUsage", |_, _, cx| {
        Ok(js::object_from(["rss", "heapTotal", "heapUsed"].map(|it| (it, 0.into())), cx).into())
    }),
    ("emitWarning", |_, args, cx| {
        console::call(cx, Level::Warn, &args[..args.len().min(1)]).map(|()| JsValue::undefined())
    }),
    ("exit", |_, args, cx| Err(js::error(format!("process.exit called with \"{}\"", js::string_arg(args, 0, cx)?)))),
];

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    let loader = modules::loader(cx)?;
    // A unique shape takes many members without a transition for each.
    let env = JsObject::with_object_proto(cx.intrinsics());
    loader.env().iter().for_each(|(name, value)| js::put(&env, name, js::string(value)));
    let hrtime = js::function("hrtime", 1, hrtime, cx);
    let hrtime = with_functions(hrtime, &[("bigint", |_, _, cx| Ok(JsBigInt::from(nanoseconds(cx)).into()))], cx);
    let process = JsObject::with_object_proto(cx.intrinsics());
    process.set_prototype(Some(super::member("events", "prototype", cx)?));
    let values = [
        ("env", env.into()),
        ("title", js::string("vuelet")),
        ("pid", std::process::id().into()),
        ("platform", js::string(system::platform())),
        ("arch", js::string(system::arch())),
        ("version", js::string(&format!("v{VERSION}"))),
        ("versions", js::object_from([("node", js::string(VERSION))], cx).into()),
        ("argv", js::array([js::string("vuelet")], cx).into()),
        ("execArgv", js::array::<JsValue>([], cx).into()),
        ("stdout", stream(1, Level::Log, cx).into()),
        ("stderr", stream(2, Level::Error, cx).into()),
        ("hrtime", hrtime.into()),
    ];
    // Libraries tell Node from a bundler's stand-in by these.
    if loader.config().bundler {
        js::put(&process, js_string!("browser"), true);
    } else {
        js::define(&process, JsSymbol::to_string_tag(), js_string!("process"), Attribute::WRITABLE);
    }
    Ok(with_functions(with_values(process, values), FUNCTIONS, cx))
}

/// `process.env`.
pub(crate) fn env(cx: &mut Context) -> JsResult<JsObject> {
    super::member("process", "env", cx)
}

/// Scripts see the project's root as the working directory.
pub(super) fn cwd(cx: &mut Context) -> JsResult<String> {
    Ok(modules::loader(cx)?.config().root.to_string_lossy().into_owned())
}

fn next_tick(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (callback, args) = (js::callable_arg(args, 0)?, js::rest(args, 1).to_vec());
    event_loop::queue_tick(cx, move |cx| callback.call(&JsValue::undefined(), &args, cx).map(drop));
    Ok(JsValue::undefined())
}

fn nanoseconds(cx: &Context) -> i64 {
    (event_loop::now(cx) * 1e6) as i64
}

fn hrtime(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    const SECOND: i64 = 1_000_000_000;
    let mut time = nanoseconds(cx);
    if let Some(since) = js::arg(args, 0).as_object() {
        time -= js::get(&since, 0, cx)?.to_number(cx)? as i64 * SECOND + js::get(&since, 1, cx)?.to_number(cx)? as i64;
    }
    Ok(js::array([time / SECOND, time % SECOND], cx).into())
}

/// An output stream. Each write is one message of the console.
fn stream(descriptor: i32, level: Level, cx: &Context) -> JsObject {
    let write = move |_: &JsValue, args: &[JsValue], (): &(), cx: &mut Context| {
        let text = js::string_arg(args, 0, cx)?;
        console::write(cx, level, text.strip_suffix('\n').unwrap_or(&text));
        Ok(true.into())
    };
    let write = js::closure("write", 1, (), write, cx).into();
    let stream = js::object_from([("fd", descriptor.into()), ("isTTY", false.into()), ("write", write)], cx);
    with_functions(stream, &[("on", js::noop), ("once", js::noop)], cx)
}
