//! The counters of instrumented files.

use std::cell::RefCell;
use std::path::PathBuf;

use boa_engine::{Context, JsResult, JsValue};
use rustc_hash::FxHashMap;
use vuelet_loader::Coverage;

use crate::js;

/// By each file's number: its path and its counts.
#[derive(Default)]
struct Counters(RefCell<FxHashMap<u32, (PathBuf, Vec<u32>)>>);

pub(super) fn register(cx: &mut Context, Coverage { id, file, counts, .. }: Coverage) {
    let (counters, path) = (js::state::<Counters>(cx), PathBuf::from(file));
    let mut files = counters.0.borrow_mut();
    // Those of a file that has changed since it was last compiled.
    files.retain(|_, (known, _)| known.as_os_str() != path.as_os_str());
    files.insert(id, (path, counts));
}

/// The counts of each instrumented file that has been loaded. Resets do not clear them.
pub fn coverage(cx: &mut Context) -> Vec<(PathBuf, Vec<u32>)> {
    let (counters, loaded) = (js::state::<Counters>(cx), super::inputs(cx));
    counters.0.borrow().values().filter(|(path, _)| loaded.contains(path)).cloned().collect()
}

/// See [`vuelet_loader::helper::COUNT`].
pub(super) fn count(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (file, counter) = (js::arg(args, 0).to_u32(cx)?, js::arg(args, 1).to_u32(cx)?);
    let step = move |cx: &mut Context| {
        let counters = js::state::<Counters>(cx);
        if let Some(count) = counters.0.borrow_mut().get_mut(&file).and_then(|it| it.1.get_mut(counter as usize)) {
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
