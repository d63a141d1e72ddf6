//! `Math.random` with a state that can be reseeded, since forked children would otherwise share one sequence.

use std::cell::RefCell;

use boa_engine::{Context, JsResult, JsValue};
use rand::rngs::{SmallRng, SysRng};
use rand::{RngExt, SeedableRng};

use super::replace;
use crate::js;

type Generator = RefCell<Option<SmallRng>>;

pub(super) fn install(cx: &mut Context) {
    replace(&cx.intrinsics().objects().math(), "random", random, cx);
}

/// Gives `Math.random` a new sequence. Call it in the child after a fork.
pub fn reseed_random(cx: &mut Context) {
    js::state::<Generator>(cx).take();
}

fn random(_: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = js::state::<Generator>(cx);
    let mut state = state.borrow_mut();
    let generator = match &mut *state {
        Some(generator) => generator,
        None => state.insert(SmallRng::try_from_rng(&mut SysRng).map_err(|error| js::error(error.to_string()))?),
    };
    Ok(generator.random::<f64>().into())
}
