//! Legacy fake timers: the timer functions become mock functions, and `Date` stays real.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js::{self, arg};

use super::{FUNCTIONS, Step, TIMER_LIMIT, Timers, holder, real};
use crate::mock;
use crate::value::{Inspect, callback, error};

/// The functions of [`FUNCTIONS`] that legacy timers replace.
const REPLACED: &[&str] = FUNCTIONS.split_at(9).0;
/// Timers further off than a year never run.
const HORIZON_MS: f64 = 31_536_000_000.0;
const FRAME_MS: f64 = 16.0;

#[derive(Clone)]
struct Call {
    callback: JsValue,
    /// `None` for an animation frame, which is handed the time.
    args: Option<Vec<JsValue>>,
}

struct Timer {
    call: Call,
    due: f64,
    period: Option<f64>,
}

type Queue = RefCell<BTreeMap<u32, Call>>;

#[derive(Default)]
pub(super) struct Legacy {
    faking: Cell<bool>,
    now: Cell<f64>,
    last_id: Cell<u32>,
    timers: RefCell<BTreeMap<u32, Timer>>,
    ticks: Queue,
    immediates: Queue,
}

impl Legacy {
    pub(super) fn install(&self, cx: &mut Context) -> JsResult<()> {
        self.faking.set(true);
        for &name in REPLACED {
            // Animation frames stayed real until Jest 27.
            if real(name, cx).is_some() && (crate::config(cx).jest >= 27 || !name.ends_with("AnimationFrame")) {
                let fake = callback((), move |args, (), cx| js::state::<Timers>(cx).legacy.call(name, args, cx), cx);
                holder(name, cx)?.assign(name, mock::function::create(&fake, cx)?, cx)?;
            }
        }
        Ok(())
    }

    pub(super) fn uninstall(&self, cx: &mut Context) -> JsResult<()> {
        self.faking.set(false);
        REPLACED
            .iter()
            .try_for_each(|&name| real(name, cx).map_or(Ok(()), |real| holder(name, cx)?.assign(name, real, cx)))
    }

    pub(super) fn now(&self) -> Option<f64> {
        self.faking.get().then_some(self.now.get())
    }

    pub(super) fn count(&self) -> usize {
        self.timers.borrow().len() + self.ticks.borrow().len() + self.immediates.borrow().len()
    }

    pub(super) fn clear(&self) {
        self.timers.borrow_mut().clear();
        self.immediates.borrow_mut().clear();
    }

    fn new_id(&self) -> u32 {
        self.last_id.update(|id| id + 1);
        self.last_id.get()
    }

    fn queue(&self, name: &str) -> &Queue {
        if name == "nextTick" { &self.ticks } else { &self.immediates }
    }

    fn call(&self, name: &'static str, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let call = |from: usize| Call { callback: arg(args, 0).clone(), args: Some(js::rest(args, from).to_vec()) };
        let (call, delay, repeats) = match name {
            "setTimeout" => (call(2), f64::from(arg(args, 1).to_i32(cx)?), false),
            "setInterval" => {
                (call(2), if arg(args, 1).is_undefined() { 0.0 } else { arg(args, 1).to_number(cx)? }, true)
            }
            "requestAnimationFrame" => (Call { args: None, ..call(1) }, FRAME_MS, false),
            "nextTick" | "setImmediate" => return self.enqueue(name, call(1), cx),
            _ => {
                let id = arg(args, 0).to_u32(cx)?;
                self.timers.borrow_mut().remove(&id);
                self.immediates.borrow_mut().remove(&id);
                return Ok(JsValue::undefined());
            }
        };
        let id = self.new_id();
        self.timers
            .borrow_mut()
            .insert(id, Timer { call, due: self.now.get() + delay, period: repeats.then_some(delay) });
        Ok(id.into())
    }

    /// A tick or an immediate runs when a test asks for it, or at its real turn if that comes first.
    fn enqueue(&self, name: &'static str, call: Call, cx: &mut Context) -> JsResult<JsValue> {
        let id = self.new_id();
        self.queue(name).borrow_mut().insert(id, call);
        let run = move |_: &[JsValue], (): &(), cx: &mut Context| {
            let legacy = js::state::<Timers>(cx).legacy.clone();
            legacy.run_queued(legacy.queue(name), id, cx).map(|()| JsValue::undefined())
        };
        real(name, cx).unwrap_or_default().run(&[callback((), run, cx)], cx)?;
        Ok(if name == "nextTick" { JsValue::undefined() } else { js::string(&id.to_string()) })
    }

    fn run(&self, call: &Call, cx: &mut Context) -> JsResult<()> {
        let time = [self.now.get().into()];
        call.callback.apply(&JsValue::null(), call.args.as_deref().unwrap_or(&time), cx).map(drop)
    }

    fn run_queued(&self, queue: &Queue, id: u32, cx: &mut Context) -> JsResult<()> {
        let call = queue.borrow_mut().remove(&id);
        call.map_or(Ok(()), |call| self.run(&call, cx))
    }

    /// Takes steps until one finds nothing to do.
    fn repeat(what: &str, mut step: impl FnMut() -> JsResult<bool>) -> JsResult<()> {
        for _ in 0..TIMER_LIMIT {
            if !step()? {
                return Ok(());
            }
        }
        let guess = "Assuming we've hit an infinite recursion and bailing out...";
        Err(error(format!("Ran {TIMER_LIMIT} {what}, and there are still more! {guess}")))
    }

    fn drain(&self, what: &str, queue: &Queue, cx: &mut Context) -> JsResult<()> {
        Self::repeat(what, || {
            let first = queue.borrow_mut().pop_first();
            first.map_or(Ok(false), |(_, call)| self.run(&call, cx).map(|()| true))
        })
    }

    pub(super) fn run_ticks(&self, cx: &mut Context) -> JsResult<()> {
        self.drain("ticks", &self.ticks, cx)
    }

    pub(super) fn run_immediates(&self, cx: &mut Context) -> JsResult<()> {
        self.drain("immediates", &self.immediates, cx)
    }

    fn first(&self) -> Option<(u32, f64)> {
        let timers = self.timers.borrow();
        timers
            .iter()
            .map(|(&id, timer)| (id, timer.due))
            .filter(|&(_, due)| due < HORIZON_MS)
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn fire(&self, (id, due): (u32, f64), cx: &mut Context) -> JsResult<()> {
        self.now.set(due);
        let Some(Timer { call, period, .. }) = self.timers.borrow_mut().remove(&id) else { return Ok(()) };
        self.timers
            .borrow_mut()
            .extend(period.map(|every| (id, Timer { call: call.clone(), due: due + every, period })));
        self.run(&call, cx)
    }

    fn advance_by(&self, mut ms: f64, cx: &mut Context) -> JsResult<()> {
        Self::repeat("timers", || {
            // Without an amount nothing is too far off, as in Jest.
            let Some(timer) = self.first().filter(|timer| ms.is_nan() || timer.1 <= self.now.get() + ms) else {
                return Ok(false);
            };
            ms -= timer.1 - self.now.get();
            self.fire(timer, cx).map(|()| true)
        })?;
        self.now.update(|now| if ms.is_nan() { now } else { now + ms });
        Ok(())
    }

    pub(super) fn advance(&self, step: Step, amount: &JsValue, cx: &mut Context) -> JsResult<()> {
        match step {
            Step::ByTime => self.advance_by(amount.to_number(cx)?, cx),
            Step::ToNext => {
                for _ in 0..if amount.is_undefined() { 1 } else { amount.to_length(cx)? } {
                    let Some((_, due)) = self.first() else { break };
                    self.advance_by(due - self.now.get(), cx)?;
                }
                Ok(())
            }
            Step::All => Self::repeat("timers", || {
                self.run_ticks(cx)?;
                self.run_immediates(cx)?;
                self.first().map_or(Ok(false), |timer| self.fire(timer, cx).map(|()| true))
            }),
            Step::Pending => {
                let mut pending: Vec<(u32, f64)> =
                    self.timers.borrow().iter().map(|(&id, timer)| (id, timer.due)).collect();
                pending.sort_by(|a, b| a.1.total_cmp(&b.1));
                let immediates: Vec<u32> = self.immediates.borrow().keys().copied().collect();
                immediates.into_iter().try_for_each(|id| self.run_queued(&self.immediates, id, cx))?;
                pending.into_iter().try_for_each(|timer| self.fire(timer, cx))
            }
        }
    }
}
