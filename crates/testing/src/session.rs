//! The three phases of a test file.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::console::{self, Level};
use vuelet_engine::{Uncaught, UncaughtKind, event_loop, js, modules};

use crate::circus::{self, Flavor};
use crate::results::{ConsoleEntry, Event, Failure, FileResult, SetUp};
use crate::value::{Inspect, new_error};
use crate::{Config, EventSink, expect, failure, jest, mock, snapshot, timers, vitest};

/// The frames of a console call that a report can use.
const ORIGIN_FRAMES: usize = 10;

#[derive(Default)]
struct Session {
    /// `describe`, `test`, the hooks and `expect`.
    framework: RefCell<Option<JsObject>>,
    sink: RefCell<Option<EventSink>>,
    /// What was logged before there was a sink.
    early_output: RefCell<Vec<ConsoleEntry>>,
    setup_error: RefCell<Option<Failure>>,
}

/// Adds Jest's API to a context that has the browser and Vue installed.
pub fn install(cx: &mut Context, config: Config) -> JsResult<()> {
    let config = Rc::new(config);
    cx.insert_data(config.clone());
    console::set_sink(cx, log);
    vuelet_engine::set_uncaught_hook(cx, is_excused);
    expect::install(cx);
    timers::install(cx)?;
    mock::modules::install(cx);

    let (jest, framework) = (jest::object(cx), jest::framework(Flavor::Jest, cx));
    js::state::<Session>(cx).framework.replace(Some(framework.clone()));
    js::lazy_global("vi", |cx| Ok(vitest::object(cx).into()), cx);
    if config.inject_globals {
        js::global("jest", jest.clone(), cx);
    }
    if config.jest < 26 {
        for name in ["requireActual", "requireMock"] {
            let function = js::get(&jest, name, cx)?;
            modules::extend_require(cx, name, function);
        }
    }
    let [jest_module, vitest_module] = mock::modules::OWN_MODULES;
    modules::register_builtin(cx, jest_module, move |cx| exports(&framework, "jest", jest.clone(), cx));
    modules::register_builtin(cx, vitest_module, |cx| {
        exports(&jest::framework(Flavor::Vitest, cx), "vi", js::intrinsic("vi", cx)?, cx)
    });
    modules::register_builtin(cx, "jest-snapshot", expect::snapshot_module);

    expect::expose_state(cx)?;
    let global = cx.global_object();
    js::set(&cx.intrinsics().constructors().error().constructor(), "stackTraceLimit", 100, cx)?;
    config.globals.iter().try_for_each(|(name, value)| js::set(&global, name, JsValue::from_json(value, cx)?, cx))
}

fn exports(framework: &JsObject, name: &str, object: JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let exports = js::object_from(js::entries(framework, cx)?, cx);
    js::put(&exports, name, object);
    Ok(exports.into())
}

/// As under jsdom, an exception is logged, and fails the test unless a script listens for `error` on the window.
fn is_excused(uncaught: &Uncaught, cx: &mut Context) -> bool {
    if uncaught.kind != UncaughtKind::Exception {
        return false;
    }
    let (error, is_heard) = (js::error_value(uncaught.error.clone(), cx), vuelet_browser::has_error_listener(cx));
    let mut announce = || {
        if !vuelet_browser::fire_error(error.clone(), cx)? {
            return Ok(());
        }
        let text = if error.inherits_from_error(cx) {
            format!("[{}]", error.error_text(cx)?)
        } else {
            failure::quote(&error, cx)?
        };
        let report = new_error(&format!("Uncaught {text}"), cx)?;
        report.assign("detail", error.clone(), cx)?;
        console::call(cx, Level::Error, &[report])
    };
    announce().is_ok() && is_heard
}

fn log(level: Level, message: &str, cx: &mut Context) {
    let origin: Vec<String> = failure::callers(cx).take(ORIGIN_FRAMES).map(|frame| format!("    at {frame}")).collect();
    let entry = ConsoleEntry { kind: level.name().to_owned(), message: message.to_owned(), origin: origin.join("\n") };
    let session = js::state::<Session>(cx);
    match &*session.sink.borrow() {
        Some(sink) => sink(Event::Console(entry)),
        None => session.early_output.borrow_mut().push(entry),
    }
}

/// Runs the set-up files and loads the snapshot serializers. Their console output is kept for [`run_file`].
///
/// `test_path` is `None` when the result is to be shared between files. If [`SetUp::read_test_path`] then comes back
/// set, discard the context, and set up a new one for each file.
pub fn run_setup_files(cx: &mut Context, test_path: Option<&Path>) -> SetUp {
    test_path.into_iter().for_each(|path| expect::state(cx).set_test_path(path));
    let error = set_up(cx).err().map(|error| failure::from_error(error, cx));
    js::state::<Session>(cx).setup_error.replace(error.clone());
    SetUp { error, read_test_path: expect::state(cx).missed_test_path.get() }
}

fn set_up(cx: &mut Context) -> JsResult<()> {
    let config = crate::config(cx);
    for path in &config.setup_files {
        // A set-up file may export a function, and that may be async.
        let exported = modules::load_file(cx, path)?;
        if exported.is_callable() {
            circus::wait_for(&exported, cx)?;
        }
    }
    event_loop::drain_microtasks(cx);
    let framework = js::state::<Session>(cx).framework.take();
    if let Some(framework) = framework.filter(|_| config.inject_globals) {
        let global = cx.global_object();
        js::entries(&framework, cx)?.into_iter().try_for_each(|(name, value)| js::set(&global, name, value, cx))?;
    }
    if config.jasmine {
        crate::jasmine::install(cx)?;
    }
    for path in config.snapshot.serializers.iter().rev() {
        let mut serializer = modules::load_file(cx, path)?;
        if serializer.prop("test", cx)?.is_undefined() {
            serializer = serializer.prop("default", cx)?;
        }
        snapshot::add_serializer(&serializer, cx);
    }
    if config.fake_timers.enable_globally {
        timers::use_fake(&JsValue::undefined(), cx)?;
    }
    config.setup_files_after_env.iter().try_for_each(|path| modules::load_file(cx, path).map(drop))
}

/// Loads a module that a test file is about to import, after the set-up files. If that fails, or depends on which file
/// it is, the answer is false and the context is of no further use.
pub fn preload(cx: &mut Context, module: &modules::Target) -> bool {
    modules::load(cx, module).is_ok() && !expect::state(cx).missed_test_path.get()
}

/// Runs one test file and saves its snapshots. A context runs one file only.
pub fn run_file(cx: &mut Context, path: &Path, sink: EventSink) -> FileResult {
    let session = js::state::<Session>(cx);
    session.early_output.take().into_iter().for_each(|entry| sink(Event::Console(entry)));
    session.sink.replace(Some(sink.clone()));
    let outcome = match session.setup_error.take() {
        Some(failure) => Err(failure),
        None => run(path, sink, cx).map_err(|error| failure::from_error(error, cx)),
    };
    outcome.unwrap_or_else(|failure| FileResult { errors: vec![failure], ..FileResult::default() })
}

fn run(path: &Path, sink: EventSink, cx: &mut Context) -> JsResult<FileResult> {
    expect::state(cx).set_test_path(path);
    let snapshots = snapshot::open(path, cx)?;
    modules::load_main(cx, path)?;
    let mut result = circus::run(sink, cx)?;
    snapshots.borrow_mut().save(&mut result);
    Ok(result)
}
