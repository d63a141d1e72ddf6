//! A window with its own realm, Vue and clock.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use boa_engine::{Context, JsError, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use serde::Serialize;
use serde::de::DeserializeOwned;
use vuelet_browser::{Node, Request, Response};
use vuelet_engine::{UncaughtKind, console, event_loop, js, modules};
use vuelet_runtime::Report;

use crate::trace::{self, Update};
use crate::{Element, Error, Options, Result, ScriptError, ScriptErrorKind, data};

/// The `console` method that a message was logged with.
pub use vuelet_engine::console::Level as ConsoleLevel;

/// How far [`Page::settle`] moves the clock: transitions finish, and a toast is still there.
pub const SETTLE_TIME: Duration = Duration::from_secs(1);

/// How long, on the page's clock, [`Page::eval`] waits for a promise.
const PROMISE_TIME: Duration = Duration::from_secs(600);

/// A fault in a loop or an interval could be reported without end.
const MAX_ERRORS: usize = 100;

/// What a script logged.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ConsoleMessage {
    /// The method that it used.
    pub level: ConsoleLevel,
    /// The arguments, formatted as Node does.
    pub text: String,
}

/// A window with its own JavaScript realm, Vue, document and clock.
///
/// Clones are handles to the same page, as are its components, instances and elements. It is freed with the last one.
///
/// ```
/// use std::time::Duration;
///
/// let html = r#"<p id="app">{{ status }}</p>
///     <script src="https://unpkg.com/vue@2"></script>
///     <script>
///       const app = new Vue({ el: '#app', data: { status: 'loading' } });
///       setTimeout(() => { app.status = 'ready' }, 5000);
///     </script>"#;
/// let page = vuelet::Page::new(vuelet::Options::new().source("index.html", html))?;
/// page.open("index.html")?;
/// assert_eq!(page.find("#app")?.text(), "loading");
/// page.advance(Duration::from_secs(5))?;
/// assert_eq!(page.html(), r#"<p id="app">ready</p>"#);
/// # Ok::<(), vuelet::Error>(())
/// ```
#[derive(Clone)]
pub struct Page(pub(crate) Rc<Inner>);

pub(crate) struct Inner {
    pub(crate) document: Node,
    /// The empty elements that an entry script was given to mount on.
    pub(crate) mount_points: RefCell<Vec<Node>>,
    pub(crate) local_scripts: HashMap<String, PathBuf>,
    journal: Rc<Journal>,
    cx: RefCell<Context>,
}

/// What the page has had to say.
#[derive(Default)]
struct Journal {
    console: RefCell<Vec<ConsoleMessage>>,
    warnings: RefCell<Vec<String>>,
    errors: RefCell<Vec<ScriptError>>,
    trace: trace::Trace,
}

impl Journal {
    fn fail(&self, error: impl FnOnce() -> ScriptError) {
        if self.errors.borrow().len() < MAX_ERRORS {
            let error = error();
            let mut errors = self.errors.borrow_mut();
            if !errors.contains(&error) {
                errors.push(error);
            }
        }
    }

    fn collect_uncaught(&self, cx: &mut Context) {
        for uncaught in vuelet_engine::take_uncaught(cx) {
            let is_exception = uncaught.kind == UncaughtKind::Exception;
            let kind = if is_exception { ScriptErrorKind::Exception } else { ScriptErrorKind::Rejection };
            self.fail(|| ScriptError::thrown(kind, uncaught.error, cx));
        }
    }

    fn note(&self, report: Report, cx: &mut Context) {
        match report {
            Report::Warning { message, .. } => self.warnings.borrow_mut().push(message),
            Report::CompileError { message } => self.fail(|| ScriptError::template(message)),
            Report::Error { error, trace, .. } => {
                self.collect_uncaught(cx);
                self.fail(|| {
                    let error = ScriptError::thrown(ScriptErrorKind::Vue, JsError::from_opaque(error), cx);
                    ScriptError { report: error.report + &trace, ..error }
                });
            }
            Report::Changed { .. } | Report::Rendering { .. } | Report::Flushed => self.trace.note(&report, cx),
        }
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Page").field(&self.html()).finish()
    }
}

impl Page {
    /// Makes an empty page, in which `window`, `document` and `Vue` are globals.
    pub fn new(options: Options) -> Result<Self> {
        let Options { project, engine, browser, sources, local_scripts, prints_console, has_viewport } = options;
        let journal = Rc::new(Journal::default());
        let mut cx = vuelet_engine::new_context(engine);
        modules::configure(&mut cx, project).map_err(|error| Error::Invalid(error.to_string()))?;
        for (path, text) in sources {
            modules::add_source(&mut cx, &path, text).map_err(|error| Error::Invalid(error.to_string()))?;
        }
        let url = browser.url.clone();
        vuelet_browser::install(&mut cx, browser).map_err(|_| Error::Invalid(format!("{url} is not a valid URL")))?;
        if has_viewport {
            vuelet_browser::add_viewport(&mut cx);
        }
        vuelet_runtime::install(&mut cx);
        js::lazy_global("Vue", |cx| vuelet_runtime::vue(cx).map(Into::into), &mut cx);
        let listener = journal.clone();
        vuelet_runtime::set_reporter(&mut cx, false, move |report, cx| listener.note(report, cx));
        if !prints_console {
            let journal = journal.clone();
            console::set_sink(&mut cx, move |level, text, _| {
                journal.console.borrow_mut().push(ConsoleMessage { level, text: text.to_owned() });
            });
        }
        let document = vuelet_browser::Browser::of(&cx).document();
        Ok(Self(Rc::new(Inner { document, mount_points: RefCell::default(), local_scripts, journal, cx: cx.into() })))
    }

    /// Does `work` and what it makes due at once, and fails if anything threw meanwhile.
    pub(crate) fn enter<T>(&self, work: impl FnOnce(&mut Context) -> JsResult<T>) -> Result<T> {
        let cx = &mut *self.0.cx.try_borrow_mut().map_err(|_| Error::Busy)?;
        let journal = &self.0.journal;
        vuelet_engine::with_large_stack(|| {
            let value = work(cx).map_err(|error| {
                journal.collect_uncaught(cx);
                journal.fail(|| ScriptError::thrown(ScriptErrorKind::Exception, error, cx));
            });
            event_loop::advance(cx, 0.0);
            journal.collect_uncaught(cx);
            match (value, journal.errors.take()) {
                (Ok(value), errors) if errors.is_empty() => Ok(value),
                (_, errors) => Err(Error::Script(errors)),
            }
        })
    }

    /// Does `work`, waits for its value if that is a promise, and converts it.
    pub(crate) fn read<T: DeserializeOwned>(&self, work: impl FnOnce(&mut Context) -> JsResult<JsValue>) -> Result<T> {
        let json = self.enter(|cx| data::stringify(awaited(work(cx)?, cx)?, cx))?;
        Ok(serde_json::from_str(&json)?)
    }

    /// The full path and the text of a file that the caller chose, from memory or the disk.
    pub(crate) fn source(&self, path: &Path) -> Result<(PathBuf, String)> {
        let loader = self.enter(modules::loader)?;
        let full = loader.admit(path);
        match loader.read(&full) {
            Ok(text) => Ok((full, text)),
            Err(vuelet_loader::Error::Unreadable { cause, .. }) => Err(Error::Unreadable { path: path.into(), cause }),
            Err(error) => Err(Error::Invalid(error.to_string())),
        }
    }

    /// Runs a script, or a module if the file imports, exports or is not plain JavaScript.
    pub fn run(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, _) = self.source(path.as_ref())?;
        self.enter(|cx| modules::run_file(cx, &path).map(drop))
    }

    /// Runs code in the global scope and gives its last value, awaited if it is a promise.
    pub fn eval<T: DeserializeOwned>(&self, code: &str) -> Result<T> {
        self.read(|cx| vuelet_engine::eval_script(cx, code, "<eval>"))
    }

    /// Runs code in the global scope, for its effects.
    pub fn execute(&self, code: &str) -> Result<()> {
        self.enter(|cx| vuelet_engine::eval_script(cx, code, "<eval>").map(drop))
    }

    /// Gives scripts a global function. Its arguments arrive as a tuple or a `Vec`, and its `Err` is thrown.
    ///
    /// ```
    /// let page = vuelet::Page::new(vuelet::Options::new())?;
    /// page.expose("divide", |(a, b): (i32, i32)| a.checked_div(b).ok_or("division by zero"))?;
    /// assert_eq!(page.eval::<i32>("divide(6, 3)")?, 2);
    /// assert_eq!(page.eval::<String>("try { divide(1, 0) } catch (e) { e.message }")?, "division by zero");
    /// # Ok::<(), vuelet::Error>(())
    /// ```
    pub fn expose<A: DeserializeOwned, R: Serialize, E: Display>(
        &self,
        name: &str,
        function: impl Fn(A) -> Result<R, E> + 'static,
    ) -> Result<()> {
        let label = name.to_owned();
        let call = move |arguments: &str| {
            let mismatch = |error: serde_json::Error| js::type_error(format!("{label}: {error}"));
            // `()` is read from `null`, not from an empty list.
            let parsed = serde_json::from_str(arguments).or_else(|error| match arguments {
                "[]" => serde_json::from_str("null").map_err(|_| error),
                _ => Err(error),
            });
            let result = function(parsed.map_err(mismatch)?).map_err(|error| js::error(error.to_string()))?;
            serde_json::to_string(&result).map_err(mismatch)
        };
        self.enter(|cx| {
            let body = |_: &JsValue, args: &[JsValue], exposed: &Exposed, cx: &mut Context| {
                let arguments = data::stringify(js::array(args.iter().cloned(), cx).into(), cx)?;
                data::parse(&exposed.0(&arguments)?, cx)
            };
            js::global(name, js::closure(name, 0, Exposed(Box::new(call)), body, cx), cx);
            Ok(())
        })
    }

    /// Answers the `fetch` and `XMLHttpRequest` calls that match `pattern`: a URL or a path, after an optional method.
    /// `*` matches anything, and the latest route wins. A request with no route fails as a network error.
    ///
    /// ```
    /// use vuelet::{Options, Page, Response};
    ///
    /// let page = Page::new(Options::new())?;
    /// page.route("POST /api/*", |request| Response { status: 201, ..Response::new("text/plain", &*request.body) })?;
    /// let echo: String = page.eval("fetch('/api/echo', { method: 'POST', body: 'hi' }).then(it => it.text())")?;
    /// assert_eq!(echo, "hi");
    /// # Ok::<(), vuelet::Error>(())
    /// ```
    pub fn route(&self, pattern: &str, answer: impl Fn(&Request) -> Response + 'static) -> Result<()> {
        self.enter(|cx| {
            vuelet_browser::add_route(cx, pattern, answer);
            Ok(())
        })
    }

    /// Moves the clock on, running the timers and animation frames that fall due. No real time passes.
    pub fn advance(&self, time: Duration) -> Result<()> {
        self.enter(|cx| {
            event_loop::advance(cx, milliseconds(time));
            Ok(())
        })
    }

    /// Moves the clock on by [`SETTLE_TIME`].
    pub fn settle(&self) -> Result<()> {
        self.advance(SETTLE_TIME)
    }

    /// Runs timers until none is left. One that repeats is dropped once it has run 200 times and a minute has passed.
    pub fn run_until_idle(&self) -> Result<()> {
        self.enter(|cx| Ok(event_loop::run_until_idle(cx))).map(drop)
    }

    /// The first element of the document that matches a CSS selector.
    pub fn find(&self, selector: &str) -> Result<Element> {
        Element::first(self, &self.0.document, selector)
    }

    /// All the elements of the document that match a CSS selector.
    pub fn find_all(&self, selector: &str) -> Result<Vec<Element>> {
        Element::all(self, &self.0.document, selector)
    }

    /// Vue's warnings so far, without `[Vue warn]` and the component trace.
    pub fn warnings(&self) -> Vec<String> {
        self.0.journal.warnings.borrow().clone()
    }

    /// Starts to keep what [`updates`](Self::updates) gives.
    ///
    /// ```
    /// let page = vuelet::Page::new(vuelet::Options::new())?;
    /// page.trace()?;
    /// page.execute("new Vue({ data: { n: 0 }, template: '<p>{{ n }}</p>' }).$mount().n++")?;
    /// assert!(page.updates()[0].to_string().starts_with("  changed  n: 0 → 1\n  rendered <Root>\n"));
    /// # Ok::<(), vuelet::Error>(())
    /// ```
    pub fn trace(&self) -> Result<()> {
        let listener = self.0.journal.clone();
        self.enter(|cx| {
            vuelet_browser::Browser::of(cx).record_operations();
            vuelet_runtime::set_reporter(cx, true, move |report, cx| listener.note(report, cx));
            Ok(())
        })
    }

    /// Hands over the updates since the last call, if the page is being [traced](Self::trace).
    pub fn updates(&self) -> Vec<Update> {
        self.0.journal.trace.updates.take()
    }

    /// What has been logged so far, unless the page [prints it](Options::print_console).
    pub fn console(&self) -> Vec<ConsoleMessage> {
        self.0.journal.console.borrow().clone()
    }
}

type JsonFunction = dyn Fn(&str) -> JsResult<String>;

#[derive(Trace, Finalize)]
struct Exposed(#[unsafe_ignore_trace] Box<JsonFunction>);

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn awaited(value: JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let Some(promise) = value.as_promise() else { return Ok(value) };
    let settled = event_loop::run_until_settled(cx, milliseconds(PROMISE_TIME), &promise)?;
    settled.ok_or_else(|| js::error("The promise never settled"))
}
