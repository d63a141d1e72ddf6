//! The clock behind modern fake timers, which keeps time as `@sinonjs/fake-timers` 10 does.

use std::collections::{BTreeMap, HashMap, VecDeque};

use boa_engine::{Context, JsError, JsResult, JsValue};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};
use vuelet_engine::{event_loop, js};

use super::Step;
use crate::value::{Inspect, error};

/// Fake ids start here, clear of real ones.
pub(super) const FIRST_ID: u64 = 1_000_000_000_000;
const FRAME_MS: f64 = 16.0;

/// Whether promises get a turn after each timer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    AtOnce,
    WithMicrotasks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Timeout,
    Interval,
    Immediate,
    AnimationFrame,
    IdleCallback,
}

impl Kind {
    /// The functions that set and clear such a timer.
    pub(super) fn functions(self) -> [&'static str; 2] {
        match self {
            Self::Timeout => ["setTimeout", "clearTimeout"],
            Self::Interval => ["setInterval", "clearInterval"],
            Self::Immediate => ["setImmediate", "clearImmediate"],
            Self::AnimationFrame => ["requestAnimationFrame", "cancelAnimationFrame"],
            Self::IdleCallback => ["requestIdleCallback", "cancelIdleCallback"],
        }
    }
}

#[derive(Clone, Trace, Finalize)]
pub(super) struct Timer {
    #[unsafe_ignore_trace]
    pub kind: Kind,
    pub callback: JsValue,
    pub args: Vec<JsValue>,
    pub period: Option<i64>,
}

/// When a timer is due, whether it yields to immediates, and its id.
type Turn = (i64, bool, u64);

#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct State {
    start: f64,
    /// Whole milliseconds ticked. Timers are due by this, so `setSystemTime` does not move them.
    elapsed: i64,
    nanos: f64,
    /// What `setSystemTime` added.
    shift: f64,
    timers: BTreeMap<Turn, Timer>,
    turns: HashMap<u64, Turn>,
    /// Faked `nextTick` and `queueMicrotask` callbacks, with their arguments.
    jobs: VecDeque<(JsValue, Vec<JsValue>)>,
    ticking: bool,
    limit: usize,
}

#[derive(Clone, Trace, Finalize)]
pub(super) struct Clock(Gc<GcRefCell<State>>);

impl Clock {
    pub(super) fn new(start: f64, limit: usize) -> Self {
        Self(Gc::new(GcRefCell::new(State { start: start.floor(), limit, ..State::default() })))
    }

    pub(super) fn now(&self) -> f64 {
        let state = self.0.borrow();
        state.start + state.shift + state.elapsed as f64
    }

    /// What `performance.now()` reads.
    pub(super) fn uptime(&self) -> f64 {
        let state = self.0.borrow();
        state.elapsed as f64 + state.nanos / 1e6
    }

    pub(super) fn until_next_frame(&self) -> f64 {
        FRAME_MS - (self.now() - self.0.borrow().start) % FRAME_MS
    }

    pub(super) fn set_system_time(&self, time: f64) {
        let change = time - self.now();
        self.0.borrow_mut().shift += change;
    }

    pub(super) fn reset(&self) {
        let mut state = self.0.borrow_mut();
        *state = State { start: state.start, limit: state.limit, ..State::default() };
    }

    pub(super) fn count(&self) -> usize {
        let state = self.0.borrow();
        state.timers.len() + state.jobs.len()
    }

    pub(super) fn add(&self, id: u64, delay: i64, timer: Timer) {
        let mut state = self.0.borrow_mut();
        // A timer that another sets without a delay waits a millisecond, so that a chain of them lets time pass.
        let delay = if delay == 0 { i64::from(state.ticking) } else { delay };
        let turn = (state.elapsed + delay, timer.kind != Kind::Immediate, id);
        state.turns.insert(id, turn);
        state.timers.insert(turn, timer);
    }

    pub(super) fn add_job(&self, callback: JsValue, args: Vec<JsValue>) {
        self.0.borrow_mut().jobs.push_back((callback, args));
    }

    pub(super) fn clear(&self, id: u64, kind: Kind) -> JsResult<()> {
        let mut state = self.0.borrow_mut();
        let Some(&turn) = state.turns.get(&id) else { return Ok(()) };
        let family = |kind: Kind| if kind == Kind::Interval { Kind::Timeout } else { kind };
        if let Some(other) =
            state.timers.get(&turn).map(|timer| timer.kind).filter(|&other| family(other) != family(kind))
        {
            let ([set, _], [_, clear]) = (other.functions(), kind.functions());
            return Err(error(format!("Cannot clear timer: timer created with {set}() but cleared with {clear}()")));
        }
        state.turns.remove(&id);
        state.timers.remove(&turn);
        Ok(())
    }

    fn endless(&self) -> JsError {
        error(format!("Aborting after running {} timers, assuming an infinite loop!", self.0.borrow().limit))
    }

    pub(super) fn run_jobs(&self, cx: &mut Context) -> JsResult<()> {
        let limit = self.0.borrow().limit;
        for _ in 0..=limit {
            let Some((callback, args)) = self.0.borrow_mut().jobs.pop_front() else { return Ok(()) };
            callback.apply(&JsValue::null(), &args, cx)?;
        }
        Err(self.endless())
    }

    fn first_due(&self) -> Option<i64> {
        self.0.borrow().timers.first_key_value().map(|(turn, _)| turn.0)
    }

    /// Runs the first timer, if it is due by now.
    fn fire(&self, cx: &mut Context) -> JsResult<()> {
        let timer = {
            let state = &mut *self.0.borrow_mut();
            let Some(first) = state.timers.first_entry().filter(|first| first.key().0 <= state.elapsed) else {
                return Ok(());
            };
            let ((due, yields, id), timer) = first.remove_entry();
            state.turns.remove(&id);
            if let Some(period) = timer.period {
                state.turns.insert(id, (due + period, yields, id));
                state.timers.insert((due + period, yields, id), timer.clone());
            }
            timer
        };
        match timer.callback.as_text() {
            Some(code) => vuelet_engine::eval_script(cx, &code, "timer"),
            None if timer.kind == Kind::AnimationFrame => {
                timer.callback.apply(&JsValue::null(), &[self.uptime().into()], cx)
            }
            None if timer.callback.is_callable() => timer.callback.apply(&JsValue::null(), &timer.args, cx),
            None => return Ok(()),
        }
        .map(drop)
    }

    /// Lets `ms` pass. Every timer that is due runs, and then the first error is thrown.
    pub(super) fn tick(&self, ms: f64, pace: Pace, cx: &mut Context) -> JsResult<()> {
        if ms < 0.0 {
            return Err(js::type_error("Negative ticks are not supported"));
        }
        let mut end = {
            let mut state = self.0.borrow_mut();
            let nanos = state.nanos + (ms * 1e6 % 1e6).floor();
            (state.nanos, state.ticking) = (nanos % 1e6, true);
            state.elapsed.saturating_add(ms as i64).saturating_add(i64::from(nanos >= 1e6))
        };
        let mut outcome = self.run_jobs(cx);
        while let Some(due) = self.first_due().filter(|&due| due <= end) {
            self.0.borrow_mut().elapsed = due;
            outcome = outcome.and(self.run_jobs(cx).and_then(|()| self.fire(cx)));
            pace.pause(cx);
            // A callback may itself have advanced the clock.
            end = end.saturating_add(self.0.borrow().elapsed - due);
            if self.first_due().is_none_or(|due| due > end) {
                outcome = outcome.and(self.run_jobs(cx));
            }
        }
        let mut state = self.0.borrow_mut();
        (state.elapsed, state.ticking) = (end, false);
        outcome
    }

    /// Goes to the first timer and runs it.
    fn next(&self, pace: Pace, cx: &mut Context) -> JsResult<()> {
        self.run_jobs(cx)?;
        let Some(due) = self.first_due() else { return Ok(()) };
        self.0.borrow_mut().elapsed = due;
        self.0.borrow_mut().ticking = true;
        let outcome = self.fire(cx).and_then(|()| self.run_jobs(cx));
        self.0.borrow_mut().ticking = false;
        pace.pause(cx);
        outcome
    }

    pub(super) fn advance(&self, step: Step, amount: &JsValue, pace: Pace, cx: &mut Context) -> JsResult<()> {
        match step {
            Step::ByTime => self.tick(duration(amount)?, pace, cx),
            Step::ToNext => {
                for _ in 0..if amount.is_undefined() { 1 } else { amount.to_length(cx)? } {
                    self.next(pace, cx)?;
                    self.tick(0.0, pace, cx)?;
                    if self.count() == 0 {
                        break;
                    }
                }
                Ok(())
            }
            Step::All => {
                self.run_jobs(cx)?;
                let limit = self.0.borrow().limit;
                for _ in 0..limit {
                    if self.first_due().is_none() {
                        return Ok(());
                    }
                    self.next(pace, cx)?;
                }
                Err(self.endless())
            }
            Step::Pending => {
                let state = self.0.borrow();
                let last = state.timers.last_key_value().map_or(0, |(turn, _)| turn.0 - state.elapsed);
                drop(state);
                self.tick(last as f64, pace, cx)
            }
        }
    }
}

impl Pace {
    fn pause(self, cx: &mut Context) {
        if self == Self::WithMicrotasks {
            event_loop::drain_microtasks(cx);
        }
    }
}

/// Milliseconds, from a number or from `"hh:mm:ss"`.
fn duration(amount: &JsValue) -> JsResult<f64> {
    if !amount.to_boolean() || amount.is_number() {
        return Ok(amount.as_number().filter(|ms| !ms.is_nan()).unwrap_or(0.0));
    }
    let text = amount.as_text().unwrap_or_default();
    let seconds = text.split(':').try_fold(0.0, |total, part| {
        part.parse::<u8>().ok().filter(|&value| value < 60).map(|value| total * 60.0 + f64::from(value))
    });
    let invalid = || error("tick only understands numbers, 'm:s' and 'h:m:s'. Each part must be two digits");
    seconds.map(|seconds| seconds * 1000.0).ok_or_else(invalid)
}
