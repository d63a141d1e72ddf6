//! `traverse`: reads a whole value, so that the running watcher depends on all of it.

use boa_engine::object::IntegrityLevel;
use boa_engine::{JsResult, JsValue};
use rustc_hash::FxHashSet;
use vuelet_engine::js;

use crate::composition::is_ref;
use crate::cx::Cx;
use crate::util::{Js, field_of, is_object, k, lacks, own_keys};
use crate::value::Fields;
use crate::vdom::View;

pub(crate) fn traverse(value: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let mut seen = FxHashSet::default();
    let mut pending = Vec::new();
    let mut next = Some(value.clone());
    while let Some(value) = next.take().or_else(|| pending.pop()) {
        let Some(object) = value.as_object().filter(|_| is_object(&value)) else { continue };
        let frozen = !object.is_extensible(cx)? && object.test_integrity_level(IntegrityLevel::Frozen, cx)?;
        if frozen
            || field_of(&object, Fields::SKIP, cx)?.to_boolean()
            || View::vnode(&value).is_some()
            || seen.contains(&object)
        {
            continue;
        }
        if js::is_array(&value, cx) {
            pending.extend(js::elements(&object, cx)?.into_iter().filter(JsValue::is_object));
        } else if !lacks(&object, Fields::IS_REF, cx) && is_ref(&value, cx)? {
            next = Some(object.at(k!("value"), cx)?);
        } else {
            for key in own_keys(&object, cx)?.iter().rev() {
                pending.extend(Some(object.at(key, cx)?).filter(JsValue::is_object));
            }
        }
        // Most class and style objects are flat, and need no record.
        if next.is_some() || !pending.is_empty() {
            seen.insert(object);
        }
    }
    Ok(())
}
