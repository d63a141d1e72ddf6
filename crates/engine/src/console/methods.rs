//! The `console` object.

use boa_engine::{Context, JsObject, JsResult, JsSymbol, JsValue};

use super::{Console, InspectOptions, Level, format, inspect, table, write};
use crate::{current_frames, event_loop, js};

pub(crate) fn install(cx: &mut Context) {
    let methods: [(&str, js::Native); _] = [
        ("log", |_, args, cx| print(Level::Log, args, cx)),
        ("info", |_, args, cx| print(Level::Info, args, cx)),
        ("debug", |_, args, cx| print(Level::Debug, args, cx)),
        ("warn", |_, args, cx| print(Level::Warn, args, cx)),
        ("error", |_, args, cx| print(Level::Error, args, cx)),
        ("dirxml", |_, args, cx| print(Level::Log, args, cx)),
        ("dir", dir),
        ("table", print_table),
        ("trace", trace),
        ("assert", assert),
        ("group", group),
        ("groupCollapsed", group),
        ("groupEnd", group_end),
        ("count", count),
        ("countReset", count_reset),
        ("time", time),
        ("timeLog", |_, args, cx| print_time(args, false, cx)),
        ("timeEnd", |_, args, cx| print_time(&args[..args.len().min(1)], true, cx)),
        ("clear", js::noop),
        ("profile", js::noop),
        ("profileEnd", js::noop),
        ("timeStamp", js::noop),
    ];
    let console = JsObject::with_object_proto(cx.intrinsics());
    for (name, body) in methods {
        js::method(&console, name, 0, body, js::PLAIN, cx);
    }
    js::hidden(&console, JsSymbol::to_string_tag(), js::string("console"));
    js::global("console", console, cx);
}

fn say(level: Level, message: &str, cx: &mut Context) -> JsResult<JsValue> {
    write(cx, level, message);
    Ok(JsValue::undefined())
}

fn print(level: Level, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    say(level, &format(args, cx)?, cx)
}

fn dir(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let mut options = InspectOptions::default();
    if let Some(given) = js::arg(args, 1).as_object() {
        let depth = js::get(&given, "depth", cx)?;
        options.depth =
            if depth.is_null() { usize::MAX } else { depth.as_number().map_or(options.depth, |it| it as usize) };
        options.show_hidden = js::get(&given, "showHidden", cx)?.to_boolean();
    }
    say(Level::Log, &inspect(js::arg(args, 0), &options, cx)?, cx)
}

fn print_table(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    match js::arg(args, 0).as_object() {
        Some(data) => say(Level::Log, &table::table(&data, js::arg(args, 1), cx)?, cx),
        None => print(Level::Log, args, cx),
    }
}

fn titled(title: &str, args: &[JsValue], cx: &mut Context) -> JsResult<String> {
    Ok(if args.is_empty() { title.to_owned() } else { format!("{title}: {}", format(args, cx)?) })
}

fn trace(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let mut message = titled("Trace", args, cx)?;
    message.extend(current_frames(cx).iter().map(|frame| format!("\n    at {frame}")));
    say(Level::Error, &message, cx)
}

fn assert(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if js::arg(args, 0).to_boolean() {
        return Ok(JsValue::undefined());
    }
    say(Level::Warn, &titled("Assertion failed", js::rest(args, 1), cx)?, cx)
}

fn group(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if !args.is_empty() {
        print(Level::Log, args, cx)?;
    }
    Console::of(cx).borrow_mut().indent += "  ";
    Ok(JsValue::undefined())
}

fn group_end(_: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let console = Console::of(cx);
    let indent = &mut console.borrow_mut().indent;
    indent.truncate(indent.len().saturating_sub(2));
    Ok(JsValue::undefined())
}

fn label(args: &[JsValue], cx: &mut Context) -> JsResult<String> {
    if js::arg(args, 0).is_undefined() { Ok("default".to_owned()) } else { js::string_arg(args, 0, cx) }
}

fn count(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let label = label(args, cx)?;
    let count = *Console::of(cx).borrow_mut().counts.entry(label.clone()).and_modify(|count| *count += 1).or_insert(1);
    say(Level::Log, &format!("{label}: {count}"), cx)
}

fn count_reset(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let label = label(args, cx)?;
    Console::of(cx).borrow_mut().counts.remove(&label);
    Ok(JsValue::undefined())
}

fn time(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let label = label(args, cx)?;
    Console::of(cx).borrow_mut().started.entry(label).or_insert(event_loop::now(cx));
    Ok(JsValue::undefined())
}

fn print_time(args: &[JsValue], ends: bool, cx: &mut Context) -> JsResult<JsValue> {
    let label = label(args, cx)?;
    let console = Console::of(cx);
    let Some(started) = console.borrow().started.get(&label).copied() else {
        return say(Level::Warn, &format!("Warning: No such label '{label}'"), cx);
    };
    if ends {
        console.borrow_mut().started.remove(&label);
    }
    let ms = event_loop::now(cx) - started;
    let taken = if ms < 1000.0 { format!("{ms:.3}ms") } else { format!("{:.3}s", ms / 1000.0) };
    let start = [js::string("%s: %s"), js::string(&label), js::string(&taken)];
    print(Level::Log, &[&start, js::rest(args, 1)].concat(), cx)
}
