//! The counters of instrumented files.

use std::cell::RefCell;
use std::collections::BTreeMap;

use boa_engine::{Context, JsResult, JsValue};
use vuelet_loader::Coverage;

use crate::js;

#[derive(Default)]
struct Counters(RefCell<BTreeMap<u32, Coverage>>);

pub(super) fn register(cx: &mut Context, coverage: Coverage) {
    js::state::<Counters>(cx).0.borrow_mut().insert(coverage.id, coverage);
}

/// The coverage of each instrumented file that has run, as its entry in Istanbul's JSON. Resets do not clear it.
pub fn coverage(cx: &mut Context) -> Vec<serde_json::Value> {
    let counters = js::state::<Counters>(cx);
    let files = counters.0.borrow();
    files.values().filter(|file| file.counts.iter().any(|count| *count > 0)).map(Coverage::to_istanbul).collect()
}

/// See [`vuelet_loader::helper::COUNT`].
pub(super) fn count(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (file, counter) = (js::arg(args, 0).to_u32(cx)?, js::arg(args, 1).to_u32(cx)?);
    let step = move |cx: &mut Context| {
        let counters = js::state::<Counters>(cx);
        if let Some(count) = counters.0.borrow_mut().get_mut(&file).and_then(|it| it.counts.get_mut(counter as usize)) {
            *count = count.saturating_add(1);
        }
    };
    let Some(listener) = args.get(2) else {
        step(cx);
        return Ok(JsValue::undefined());
    };
    let counted = move |this: &JsValue, args: &[JsValue], listener: &JsValue, cx: &mut Context| {
        step(cx);
        js::call(listener, this, args, cx)
    };
    Ok(if listener.is_callable() { js::closure("", 1, listener.clone(), counted, cx).into() } else { listener.clone() })
}
