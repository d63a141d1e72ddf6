//! `console`, and Node's way of showing values.

mod format;
mod inspect;

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;

use boa_engine::{Context, JsResult, JsValue};

use crate::js;
pub use format::format;
pub use inspect::{InspectOptions, inspect};

/// The method that a message was logged with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// `console.log`, and those that print through it, such as `table`.
    Log,
    /// `console.info`.
    Info,
    /// `console.debug`.
    Debug,
    /// `console.warn`.
    Warn,
    /// `console.error` and `console.trace`.
    Error,
}

impl Level {
    /// The name of the method.
    pub fn name(self) -> &'static str {
        match self {
            Self::Log => "log",
            Self::Info => "info",
            Self::Debug => "debug",
            Self::Warn => "warn",
            Self::Error => "error",
        }
    }
}

type Sink = Rc<dyn Fn(Level, &str, &mut Context)>;

#[derive(Default)]
struct Console {
    sink: Option<Sink>,
}

/// Sends messages to `sink` in place of stdout and stderr. They come without a final newline.
pub fn set_sink(cx: &mut Context, sink: impl Fn(Level, &str, &mut Context) + 'static) {
    js::state::<RefCell<Console>>(cx).borrow_mut().sink = Some(Rc::new(sink));
}

/// Writes a message straight to the sink, where a script's spy on `console` does not see it.
pub fn write(cx: &mut Context, level: Level, message: &str) {
    let sink = js::state::<RefCell<Console>>(cx).borrow().sink.clone();
    if let Some(sink) = sink {
        return sink(level, message, cx);
    }
    let line = format!("{message}\n");
    // A closed pipe is no fault of the script.
    let _ = match level {
        Level::Warn | Level::Error => std::io::stderr().write_all(line.as_bytes()),
        _ => std::io::stdout().write_all(line.as_bytes()),
    };
}

/// Calls `console[level](...args)` as a script would, so that spies see it.
pub fn call(cx: &mut Context, level: Level, args: &[JsValue]) -> JsResult<()> {
    let console = js::get(&cx.global_object(), "console", cx)?;
    js::call_method(&console, level.name(), args, cx).map(drop)
}

fn print(level: Level, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let message = format(args, cx)?;
    write(cx, level, &message);
    Ok(JsValue::undefined())
}

pub(crate) fn install(cx: &mut Context) {
    let methods: [(&str, js::Native); _] = [
        ("log", |_, args, cx| print(Level::Log, args, cx)),
        ("info", |_, args, cx| print(Level::Info, args, cx)),
        ("debug", |_, args, cx| print(Level::Debug, args, cx)),
        ("warn", |_, args, cx| print(Level::Warn, args, cx)),
        ("error", |_, args, cx| print(Level::Error, args, cx)),
    ];
    let console = boa_engine::JsObject::with_object_proto(cx.intrinsics());
    for (name, body) in methods {
        js::method(&console, name, 0, body, js::PLAIN, cx);
    }
    js::global("console", console, cx);
}
