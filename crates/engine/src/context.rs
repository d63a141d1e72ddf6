//! Making a context, and running scripts in it.

use std::rc::Rc;

use boa_engine::builtins::promise::{OperationType, Promise};
use boa_engine::context::HostHooks;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use nix::sys::resource::{Resource, getrlimit};

use crate::event_loop::{self, EventLoop};
use crate::mends::date::zone::LocalZone;
use crate::{console, errors, heap, intl, mends, modules};

/// Boa's parser and compiler recurse on the native stack. Pages that are never touched cost nothing.
const NATIVE_STACK_BYTES: usize = 1 << 30;

/// Calls that may be active at once. V8 allows about 11,000; Boa counts a call from a built-in twice.
const MAX_CALL_DEPTH: usize = 16_000;

/// Far above what `MAX_CALL_DEPTH` needs, because Boa leaks slots with each exception that a function catches.
const MAX_STACK_SLOTS: usize = 1 << 26;

/// How a context is set up.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// An IANA name such as `Europe/Paris`. Without one, `TZ` or the system's zone applies.
    pub time_zone: Option<String>,
}

struct Hooks {
    zone: Rc<LocalZone>,
}

impl HostHooks for Hooks {
    fn promise_rejection_tracker(&self, promise: &JsObject<Promise>, operation: OperationType, cx: &mut Context) {
        errors::uncaught::track_rejection(promise, operation, cx);
    }

    fn local_timezone_offset_seconds(&self, seconds: i64) -> i32 {
        self.zone.offset_at(seconds as f64 * 1000.0)
    }
}

/// Makes a context with mended built-ins, `console` and timers. Use it inside [`with_large_stack`].
pub fn new_context(options: Options) -> Context {
    heap::reserve_for_source(0);
    let zone = Rc::new(LocalZone::new(options.time_zone));
    let event_loop = Rc::new(EventLoop::new());
    let mut cx = Context::builder()
        .host_hooks(Rc::new(Hooks { zone: zone.clone() }))
        .clock(event_loop.clock())
        .job_executor(event_loop.clone())
        .build()
        .expect("the default realm can be built");
    cx.insert_data(event_loop);
    cx.insert_data(zone);
    cx.runtime_limits_mut().set_recursion_limit(MAX_CALL_DEPTH);
    cx.runtime_limits_mut().set_stack_size_limit(MAX_STACK_SLOTS);
    mends::install(&mut cx);
    crate::js::promise::install(&mut cx);
    errors::install(&mut cx);
    intl::install(&mut cx);
    event_loop::install(&mut cx);
    console::install(&mut cx);
    modules::install(&mut cx);
    cx
}

/// Runs a classic script in the global scope. `name` is the file that errors point to.
pub fn eval_script(cx: &mut Context, source: &str, name: &str) -> JsResult<JsValue> {
    modules::compile_script(cx, source, name)?.evaluate(cx)
}

/// Runs `work` on this thread, on a stack that is deep enough for Boa. A nested call keeps the stack it has.
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    // Under `ulimit -v`, untouched pages count too.
    let address_space = getrlimit(Resource::RLIMIT_AS).map_or(usize::MAX, |(soft, _)| soft as usize);
    let size = NATIVE_STACK_BYTES.min(address_space / 8);
    stacker::maybe_grow(size / 2, size, work)
}
