//! `nextTick`: all callbacks of one turn share one microtask.

use std::cell::RefCell;

use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::{JsResult, JsValue};
use vuelet_engine::{event_loop, js};

use super::{handle_error, undefined};
use crate::cx::Cx;
use crate::observer::flush_scheduler_queue;

pub(crate) enum Tick {
    Flush,
    Call { callback: JsValue, this: JsValue },
    Resolve { resolve: JsFunction, value: JsValue },
}

#[derive(Default)]
pub(crate) struct Ticks(RefCell<Vec<Tick>>);

impl Tick {
    pub(crate) fn queue(self, cx: &mut Cx) {
        let mut ticks = cx.rt.ticks.0.borrow_mut();
        if ticks.is_empty() {
            let handle = cx.rt.handle();
            event_loop::queue_microtask(cx, move |js| {
                handle.enter(js, |cx| cx.rt.ticks.0.take().into_iter().try_for_each(|tick| tick.run(cx)))
            });
        }
        ticks.push(self);
    }

    fn run(self, cx: &mut Cx) -> JsResult<()> {
        let (result, vm) = match self {
            Self::Flush => (flush_scheduler_queue(cx), undefined()),
            Self::Call { callback, this } => (js::call(&callback, &this, &[], cx).map(drop), this),
            Self::Resolve { resolve, value } => return resolve.call(&undefined(), &[value], cx).map(drop),
        };
        result.or_else(|error| handle_error(error, &vm, "nextTick", cx))
    }
}

/// Runs `callback` after the next flush; without one, returns a promise of `this`.
pub(crate) fn next_tick(callback: &JsValue, this: &JsValue, cx: &mut Cx) -> JsValue {
    if callback.to_boolean() {
        Tick::Call { callback: callback.clone(), this: this.clone() }.queue(cx);
        return undefined();
    }
    let (promise, resolvers) = JsPromise::new_pending(cx);
    Tick::Resolve { resolve: resolvers.resolve.clone(), value: this.clone() }.queue(cx);
    promise.into()
}
