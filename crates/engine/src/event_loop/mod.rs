//! Microtasks, tasks and timers. Nothing here sleeps: the clock jumps to the next timer.
//!
//! An error that leaves a callback goes to [`report_uncaught`], and the loop carries on.

mod clock;
mod globals;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::{Job, JobExecutor, PromiseJob};
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsResult, JsValue};
use rustc_hash::FxHashMap;

use crate::errors::uncaught::{report_rejections, report_uncaught};
use crate::js;
use clock::SkippingClock;
pub(crate) use globals::install;

/// [`run_until_idle`] takes a timer for endless once this many others, each set by the last, led up to it...
const ENDLESS_DEPTH: u32 = 200;

/// ...and it is due this long after the run began.
const ENDLESS_AFTER: Duration = Duration::from_secs(60);

/// After this many tasks in one instant, each takes a millisecond, so that an endless chain cannot stop the clock.
const MAX_INSTANT_DEPTH: u32 = 1000;

/// How many microtasks run between two looks at whether a wait is over. Jest lets fewer pass before its next test.
const MICROTASK_BATCH: u64 = 100;

/// The same, while a run of them that was cut short is still going on.
const ENDLESS_BATCH: u64 = 10;

/// Names a timer. An id is never used twice in one context.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TimerId(pub u32);

/// Why the loop stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The condition holds.
    Done,
    /// Nothing is left to run.
    Idle,
    /// Timers remain, but they lie past the time limit or were taken for endless.
    OutOfTime,
}

type Once = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;
type Repeated = Rc<dyn Fn(&mut Context) -> JsResult<()>>;

enum Callback {
    Once(Once),
    Every(Duration, Repeated),
}

struct Timer {
    id: TimerId,
    /// How many timers, each set by the last, led up to this one.
    depth: u32,
    callback: Callback,
}

/// When a timer is due, and its place among those due at the same time.
type Turn = (Duration, u64);

#[derive(Default)]
struct Timers {
    queue: BTreeMap<Turn, Timer>,
    /// An interval stays here while it runs, unless it is cleared.
    turns: FxHashMap<TimerId, Turn>,
    last_id: u32,
    last_place: u64,
}

pub(crate) struct EventLoop {
    clock: Rc<SkippingClock>,
    microtasks: RefCell<VecDeque<PromiseJob>>,
    /// The callbacks of `process.nextTick`, which run before and after each run of the microtasks.
    ticks: RefCell<VecDeque<PromiseJob>>,
    timers: RefCell<Timers>,
    depth: Cell<u32>,
    /// The depth of the timer that last moved the clock.
    instant_depth: Cell<u32>,
    batch: Cell<u64>,
}

impl EventLoop {
    pub(crate) fn new() -> Self {
        Self {
            clock: Rc::new(SkippingClock::new()),
            microtasks: RefCell::default(),
            ticks: RefCell::default(),
            timers: RefCell::default(),
            depth: Cell::new(0),
            instant_depth: Cell::new(0),
            batch: Cell::new(MICROTASK_BATCH),
        }
    }

    pub(crate) fn clock(&self) -> Rc<SkippingClock> {
        self.clock.clone()
    }

    fn of(cx: &Context) -> &Rc<Self> {
        cx.get_data().expect("the context comes from `new_context`")
    }

    fn add(&self, delay: Duration, callback: Callback) -> TimerId {
        let id = {
            let mut timers = self.timers.borrow_mut();
            timers.last_id += 1;
            TimerId(timers.last_id)
        };
        self.schedule(id, delay, callback);
        id
    }

    fn schedule(&self, id: TimerId, delay: Duration, callback: Callback) {
        let depth = self.depth.get();
        let stalls = depth.saturating_sub(self.instant_depth.get()) > MAX_INSTANT_DEPTH;
        let delay = if stalls { delay.max(Duration::from_millis(1)) } else { delay };
        let mut timers = self.timers.borrow_mut();
        timers.last_place += 1;
        let turn = (self.clock.skipped.get().saturating_add(delay), timers.last_place);
        timers.turns.insert(id, turn);
        timers.queue.insert(turn, Timer { id, depth, callback });
    }

    /// When the next timer is due, and its depth.
    fn peek(&self) -> Option<(Duration, u32)> {
        self.timers.borrow().queue.first_key_value().map(|(turn, timer)| (turn.0, timer.depth))
    }

    fn discard_next(&self) {
        let mut timers = self.timers.borrow_mut();
        if let Some((_, timer)) = timers.queue.pop_first() {
            timers.turns.remove(&timer.id);
        }
    }

    fn run_next(&self, cx: &mut Context, is_enough: &mut dyn FnMut(&mut Context) -> bool) {
        let Some(((due, _), timer)) = self.timers.borrow_mut().queue.pop_first() else { return };
        if due > self.clock.skipped.get() && timer.depth.saturating_sub(self.instant_depth.get()) <= MAX_INSTANT_DEPTH {
            self.instant_depth.set(timer.depth);
        }
        self.clock.skip_to(due);
        let outer_depth = self.depth.replace(timer.depth.saturating_add(1));
        let result = match timer.callback {
            Callback::Once(callback) => {
                self.timers.borrow_mut().turns.remove(&timer.id);
                callback(cx)
            }
            Callback::Every(period, callback) => {
                let result = callback(cx);
                if self.timers.borrow().turns.contains_key(&timer.id) {
                    self.schedule(timer.id, period, Callback::Every(period, callback));
                }
                result
            }
        };
        if let Err(error) = result {
            report_uncaught(cx, error);
        }
        self.drain_microtasks_unless(cx, is_enough);
        self.depth.set(outer_depth);
    }

    fn drain_microtasks(&self, cx: &mut Context) {
        self.drain_microtasks_unless(cx, &mut |_| false);
    }

    /// Leaves the rest waiting, and tells so, once `is_enough` has held for a whole batch.
    fn drain_microtasks_unless(&self, cx: &mut Context, is_enough: &mut dyn FnMut(&mut Context) -> bool) -> bool {
        let (mut count, mut was_enough) = (0_u64, false);
        loop {
            for queue in [&self.ticks, &self.microtasks] {
                for job in std::iter::from_fn(|| queue.borrow_mut().pop_front()) {
                    if let Err(error) = job.call(cx) {
                        report_uncaught(cx, error);
                    }
                    count += 1;
                    if count.is_multiple_of(self.batch.get()) && std::mem::replace(&mut was_enough, is_enough(cx)) {
                        self.batch.set(ENDLESS_BATCH);
                        return true;
                    }
                }
            }
            if self.ticks.borrow().is_empty() {
                self.batch.set(MICROTASK_BATCH);
                cx.clear_kept_objects();
                return false;
            }
        }
    }

    fn run_microtasks(&self, cx: &mut Context) {
        self.drain_microtasks(cx);
        while report_rejections(cx) {
            self.drain_microtasks(cx);
        }
    }
}

impl JobExecutor for EventLoop {
    fn enqueue_job(self: Rc<Self>, job: Job, cx: &mut Context) {
        match job {
            Job::PromiseJob(job) => self.microtasks.borrow_mut().push_back(job),
            Job::GenericJob(job) => queue_task(cx, |cx| job.call(cx).map(drop)),
            Job::TimeoutJob(job) => {
                let delay = job.timeout().as_millis() as f64;
                set_timeout(cx, delay, |cx| if job.cancelled() { Ok(()) } else { job.call(cx).map(drop) });
            }
            // The rest wait for other threads or for the collector, and the language lets a host never run them.
            _ => {}
        }
    }

    fn run_jobs(self: Rc<Self>, cx: &mut Context) -> JsResult<()> {
        self.run_microtasks(cx);
        Ok(())
    }
}

fn duration(ms: f64) -> Duration {
    Duration::from_nanos((ms * 1e6).round() as u64)
}

fn millis(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / 1e6
}

/// Queues `callback` behind the promise reactions that are waiting.
pub fn queue_microtask(cx: &Context, callback: impl FnOnce(&mut Context) -> JsResult<()> + 'static) {
    let job = PromiseJob::new(|cx| callback(cx).map(|()| JsValue::undefined()));
    EventLoop::of(cx).microtasks.borrow_mut().push_back(job);
}

/// Queues `callback` as `process.nextTick` does.
pub(crate) fn queue_tick(cx: &Context, callback: impl FnOnce(&mut Context) -> JsResult<()> + 'static) {
    let job = PromiseJob::new(|cx| callback(cx).map(|()| boa_engine::JsValue::undefined()));
    EventLoop::of(cx).ticks.borrow_mut().push_back(job);
}

/// Queues `callback` to run after the microtasks, before the clock moves on.
pub fn queue_task(cx: &Context, callback: impl FnOnce(&mut Context) -> JsResult<()> + 'static) {
    set_timeout(cx, 0.0, callback);
}

/// Runs `callback` in `ms` virtual milliseconds. A script's `setTimeout(f, 0)` is 1 ms here, as in Node.
pub fn set_timeout(cx: &Context, ms: f64, callback: impl FnOnce(&mut Context) -> JsResult<()> + 'static) -> TimerId {
    EventLoop::of(cx).add(duration(ms), Callback::Once(Box::new(callback)))
}

/// Runs `callback` every `ms` virtual milliseconds.
pub fn set_interval(cx: &Context, ms: f64, callback: impl Fn(&mut Context) -> JsResult<()> + 'static) -> TimerId {
    let period = duration(ms.max(1.0));
    EventLoop::of(cx).add(period, Callback::Every(period, Rc::new(callback)))
}

/// Cancels a timeout or an interval.
pub fn clear_timer(cx: &Context, id: TimerId) {
    let mut timers = EventLoop::of(cx).timers.borrow_mut();
    if let Some(turn) = timers.turns.remove(&id) {
        timers.queue.remove(&turn);
    }
}

/// What `performance.now()` reads: real milliseconds since the context was made, plus those skipped.
pub fn now(cx: &Context) -> f64 {
    millis(EventLoop::of(cx).clock.elapsed())
}

/// What `performance.timeOrigin` reads.
pub fn time_origin(cx: &Context) -> f64 {
    millis(EventLoop::of(cx).clock.origin())
}

/// Runs microtasks until none is left. Rejections are not reported yet: the caller may still handle them.
pub fn drain_microtasks(cx: &mut Context) {
    EventLoop::of(cx).clone().drain_microtasks(cx);
}

/// [`drain_microtasks`], unless `is_enough` ends a long run of them. Tells whether it did.
pub fn drain_microtasks_unless(cx: &mut Context, mut is_enough: impl FnMut(&mut Context) -> bool) -> bool {
    EventLoop::of(cx).clone().drain_microtasks_unless(cx, &mut is_enough)
}

/// Runs microtasks until none is left, then reports the rejections that nothing handled.
pub fn run_microtasks(cx: &mut Context) {
    EventLoop::of(cx).clone().run_microtasks(cx);
}

/// Runs all that is due in the next `ms` virtual milliseconds, and leaves the clock at their end.
pub fn advance(cx: &mut Context, ms: f64) {
    let clock = EventLoop::of(cx).clock();
    let end = clock.skipped.get().saturating_add(duration(ms));
    run_until(cx, ms, |_| false);
    clock.skip_to(end);
}

/// Runs task after task until `done`, for at most `limit_ms` virtual milliseconds. That is asked whenever the
/// microtasks run out, and now and then while they do not. Rejections are reported only when the loop has to go on.
pub fn run_until(cx: &mut Context, limit_ms: f64, mut done: impl FnMut(&mut Context) -> bool) -> Stop {
    let event_loop = EventLoop::of(cx).clone();
    let end = event_loop.clock.skipped.get().saturating_add(duration(limit_ms));
    event_loop.drain_microtasks_unless(cx, &mut done);
    while !done(cx) {
        if report_rejections(cx) {
            event_loop.drain_microtasks_unless(cx, &mut done);
            continue;
        }
        match event_loop.peek() {
            None => return Stop::Idle,
            Some((due, _)) if due > end => return Stop::OutOfTime,
            Some(_) => event_loop.run_next(cx, &mut done),
        }
    }
    Stop::Done
}

/// Runs until `promise` settles, and gives its outcome; `None` if it is still pending after `limit_ms`.
pub fn run_until_settled(cx: &mut Context, limit_ms: f64, promise: &JsPromise) -> JsResult<Option<JsValue>> {
    // A rejection is thrown from here, so it must not be reported as unhandled too.
    let ignore = js::function("", 0, js::noop, cx);
    js::call_method(&promise.clone().into(), "catch", &[ignore.into()], cx)?;
    run_until(cx, limit_ms, |_| promise.state() != PromiseState::Pending);
    match promise.state() {
        PromiseState::Fulfilled(value) => Ok(Some(value)),
        PromiseState::Rejected(reason) => Err(JsError::from_opaque(reason)),
        PromiseState::Pending => Ok(None),
    }
}

/// Runs until nothing is left. An interval, or a chain of timers or frames, is dropped as endless once it has
/// both run 200 times and gone on past the first virtual minute; the result is then [`Stop::OutOfTime`].
pub fn run_until_idle(cx: &mut Context) -> Stop {
    let event_loop = EventLoop::of(cx).clone();
    let late = event_loop.clock.skipped.get().saturating_add(ENDLESS_AFTER);
    let mut stop = Stop::Idle;
    event_loop.run_microtasks(cx);
    while let Some((due, depth)) = event_loop.peek() {
        if due > late && depth >= ENDLESS_DEPTH {
            event_loop.discard_next();
            stop = Stop::OutOfTime;
        } else {
            event_loop.run_next(cx, &mut |_| false);
            event_loop.run_microtasks(cx);
        }
    }
    stop
}
