//! `renderList`: what `v-for` can run over.

use boa_engine::{JsResult, JsSymbol, JsValue};
use vuelet_engine::js;

use crate::cx::Cx;
use crate::util::{Js, is_object, k, own_keys};
use crate::value::Value;

/// Calls `render` with each value, its key or index, and for an object's values their index too.
#[inline]
pub(super) fn render_list(
    source: &JsValue,
    cx: &mut Cx,
    mut render: impl FnMut(&[Value], &mut Cx) -> JsResult<()>,
) -> JsResult<()> {
    if js::is_array(source, cx) || source.is_string() {
        let items = source.to_object(cx)?;
        for index in 0..js::length(&items, cx)? {
            render(&[js::element(&items, index, cx)?.into(), index.into()], cx)?;
        }
    } else if let Some(count) = source.as_number() {
        if count.fract() != 0.0 || !(0.0..=f64::from(u32::MAX)).contains(&count) {
            return Err(js::range_error("Invalid array length"));
        }
        (0..count as usize).try_for_each(|index| render(&[(index + 1).into(), index.into()], cx))?;
    } else if is_object(source) && source.flag(JsSymbol::iterator(), cx)? {
        let iterator = source.invoke(JsSymbol::iterator(), &[], cx)?;
        for index in 0_usize.. {
            let step = iterator.invoke(k!("next"), &[], cx)?;
            if step.flag(k!("done"), cx)? {
                break;
            }
            render(&[step.at(k!("value"), cx)?.into(), index.into()], cx)?;
        }
    } else if is_object(source) {
        for (index, key) in own_keys(&source.to_object(cx)?, cx)?.iter().enumerate() {
            render(&[source.at(key, cx)?.into(), js::key_string(key).into(), index.into()], cx)?;
        }
    }
    Ok(())
}
