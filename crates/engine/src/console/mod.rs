//! `console`, and Node's way of showing values.

mod format;
mod inspect;
mod layout;
mod methods;
mod table;

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;

use boa_engine::{Context, JsResult, JsValue};
use rustc_hash::FxHashMap;

use crate::js;
pub use format::format;
pub use inspect::{InspectOptions, inspect};
pub(crate) use methods::install;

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
    indent: String,
    counts: FxHashMap<String, u64>,
    started: FxHashMap<String, f64>,
}

impl Console {
    fn of(cx: &mut Context) -> Rc<RefCell<Self>> {
        js::state(cx)
    }
}

/// Sends messages to `sink` in place of stdout and stderr. They come without a final newline.
pub fn set_sink(cx: &mut Context, sink: impl Fn(Level, &str, &mut Context) + 'static) {
    Console::of(cx).borrow_mut().sink = Some(Rc::new(sink));
}

/// Writes a message straight to the sink, where a script's spy on `console` does not see it.
pub fn write(cx: &mut Context, level: Level, message: &str) {
    let console = Console::of(cx);
    let (sink, indent) = (console.borrow().sink.clone(), console.borrow().indent.clone());
    let message = format!("{indent}{}", message.replace('\n', &format!("\n{indent}")));
    if let Some(sink) = sink {
        return sink(level, &message, cx);
    }
    let line = message + "\n";
    if matches!(level, Level::Warn | Level::Error) {
        let _ = std::io::stderr().write_all(line.as_bytes());
    } else if let Err(error) = std::io::stdout().write_all(line.as_bytes())
        // A reader that has seen enough and left is no fault, but a full disk loses output.
        && error.kind() != std::io::ErrorKind::BrokenPipe
        && !js::state::<OutputLost>(cx).0.replace(true)
    {
        crate::report_uncaught(cx, js::error(format!("cannot write the output: {error}")));
    }
}

/// Whether that has been reported.
#[derive(Default)]
struct OutputLost(std::cell::Cell<bool>);

/// Calls `console[level](...args)` as a script would, so that spies see it.
pub fn call(cx: &mut Context, level: Level, args: &[JsValue]) -> JsResult<()> {
    let console = js::get(&cx.global_object(), "console", cx)?;
    js::call_method(&console, level.name(), args, cx).map(drop)
}
