//! A context with everything installed and the set-up files run, ready for one test file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use boa_engine::{Context, JsResult, JsValue};
use rustc_hash::FxHashSet;
use vuelet_engine::{js, modules};
use vuelet_loader::Target;
use vuelet_testing::{EventSink, FileResult};

use super::Batch;
use crate::config::Environment;
use crate::report::Observed;

/// A collection writes to every live object, so in a forked process it also copies every page of the shared heap.
/// Most test files end before the heap has grown this far.
pub(super) const SHARED_HEAP_BYTES: usize = 48 << 20;

/// The browser's globals that Node has too.
const ALSO_IN_NODE: &str = "AbortController AbortSignal Blob CustomEvent DOMException Event EventTarget File FormData \
    Headers MessageChannel MessageEvent MessagePort Request Response TextDecoder TextEncoder URL URLSearchParams atob \
    btoa crypto fetch performance structuredClone";

/// The globals that jsdom lacks. Libraries test for them, and set-up files fill them in.
const NOT_IN_JSDOM: &str = "Request Response TextDecoder TextEncoder fetch structuredClone";

/// Each worker compiles the deferred functions that it calls. From this many on, compiling all once is less work.
const COMPILED_AHEAD_FROM: usize = 32;

/// What a session is opened for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    One(&'a Path),
    /// This many test files.
    Shared(usize),
}

pub(super) struct Session {
    pub(super) cx: Context,
    /// Whether a set-up file threw, so that no test file will load.
    pub(super) has_failed: bool,
}

impl Session {
    /// A shared session fails if the set-up files ask which test file it is for.
    pub(super) fn open(batch: &Batch, environment: &Environment, purpose: Purpose) -> Result<Self, String> {
        let (test, files) = match purpose {
            Purpose::One(test) => (Some(test), 1),
            Purpose::Shared(files) => (None, files),
        };
        if test.is_none() {
            vuelet_engine::reserve_heap(SHARED_HEAP_BYTES);
        }
        let mut cx = vuelet_engine::new_context(vuelet_engine::Options::default());
        let mut config = batch.project.modules.clone();
        if !environment.has_dom {
            config.conditions = vec!["node".to_owned(), "require".to_owned()];
        }
        modules::configure(&mut cx, config).map_err(|error| error.to_string())?;
        compile_for(files, &mut cx);
        install(batch, environment, &mut cx).map_err(|error| vuelet_engine::describe_error(&mut cx, &error))?;
        let set_up = vuelet_testing::run_setup_files(&mut cx, test);
        if set_up.read_test_path && test.is_none() {
            return Err("the set-up files depend on the test file".to_owned());
        }
        Ok(Self { cx, has_failed: set_up.error.is_some() })
    }

    /// Compiles a module that so many test `files` will load.
    pub(super) fn precompile(&mut self, module: &Target, files: usize) {
        compile_for(files, &mut self.cx);
        if let Target::File(path) = module {
            modules::precompile(&mut self.cx, path);
        }
    }

    /// Whether the session can still be shared afterwards.
    pub(super) fn preload(&mut self, module: &Target, files: usize) -> bool {
        compile_for(files, &mut self.cx);
        vuelet_testing::preload(&mut self.cx, module)
    }

    /// Drops the code of files that have `changed`, and tells whether none of them has been used.
    pub(super) fn forget(&mut self, changed: &BTreeSet<PathBuf>) -> bool {
        changed.iter().for_each(|path| modules::forget(&mut self.cx, path));
        !modules::inputs(&mut self.cx).iter().any(|input| changed.contains(input))
    }

    pub(super) fn run(&mut self, batch: &Batch, file: usize, sink: EventSink) -> (FileResult, Observed) {
        let cx = &mut self.cx;
        compile_for(1, cx);
        vuelet_engine::reseed_random(cx);
        let result = vuelet_testing::run_file(cx, &batch.tests[file], sink);
        let inputs = if batch.wants_inputs { modules::inputs(cx).into_iter().collect() } else { Vec::new() };
        let counts = if batch.project.modules.instrument.is_some() { modules::coverage(cx) } else { Vec::new() };
        (result, Observed { inputs, counts })
    }
}

fn compile_for(files: usize, cx: &mut Context) {
    modules::defer_functions(cx, files < COMPILED_AHEAD_FROM);
}

fn install(batch: &Batch, environment: &Environment, cx: &mut Context) -> JsResult<()> {
    let (project, page, global) = (batch.project, &environment.page, cx.global_object());
    let before = if environment.has_dom { Vec::new() } else { global.own_property_keys(cx)? };
    let [legacy_jsdom, early_jsdom, earliest_jsdom] =
        [20, 15, 14].map(|last| project.jsdom.is_some_and(|major| major <= last));
    let mut options = vuelet_browser::Options { legacy_jsdom, early_jsdom, earliest_jsdom, ..Default::default() };
    options.url = page.url.clone().unwrap_or(options.url);
    vuelet_browser::install(cx, options)?;
    if let Some(html) = &page.html {
        vuelet_browser::load_page(cx, html)?;
    }
    if let Some(agent) = &page.user_agent {
        js::hidden(&js::get(&global, "navigator", cx)?.to_object(cx)?, "userAgent", js::string(agent));
    }
    let mut absent = Vec::new();
    if !environment.has_dom {
        let kept: FxHashSet<_> = before.into_iter().chain(ALSO_IN_NODE.split(' ').map(js::Key::into_key)).collect();
        absent.extend(global.own_property_keys(cx)?.into_iter().filter(|key| !kept.contains(key)));
    } else if let Some(jest) = project.jest {
        let immediates = ["setImmediate", "clearImmediate"].into_iter().filter(|_| jest >= 27);
        absent.extend(NOT_IN_JSDOM.split(' ').chain(immediates).map(js::Key::into_key));
    }
    for key in absent {
        // `window` and `document` cannot be deleted as they are.
        js::hidden(&global, &key, JsValue::undefined());
        global.delete_property_or_throw(key, cx)?;
    }
    modules::register_inert_modules(cx);
    vuelet_runtime::install(cx);
    project.vue.into_iter().for_each(|version| vuelet_runtime::follow_release(cx, version));
    if project.builtin_test_utils {
        vuelet_testing::install_test_utils(cx);
    }
    let manual_mocks = batch.manual_mocks.clone();
    vuelet_testing::install(cx, vuelet_testing::Config { manual_mocks, ..project.testing.clone() })
}
