//! Deep equality as `assert` and `util.isDeepStrictEqual` have it, which is not Jest's.

use boa_engine::builtins::{error::Error, regexp::RegExp};
use boa_engine::{Context, JsObject, JsResult, JsValue};

use crate::js;
use crate::mends::limits::MAX_NESTING;

pub(super) fn deep_equal(a: &JsValue, b: &JsValue, strict: bool, cx: &mut Context) -> JsResult<bool> {
    Comparison { strict, open: Vec::new() }.values(a, b, cx)
}

pub(super) fn shallow_equal(a: &JsValue, b: &JsValue, strict: bool, cx: &mut Context) -> JsResult<bool> {
    Ok(JsValue::same_value(a, b) || !strict && a.equals(b, cx)?)
}

struct Comparison {
    strict: bool,
    /// The pairs being compared, which a cycle comes back to.
    open: Vec<(JsObject, JsObject)>,
}

impl Comparison {
    fn values(&mut self, a: &JsValue, b: &JsValue, cx: &mut Context) -> JsResult<bool> {
        let pair = match (a.as_object(), b.as_object()) {
            (Some(a), Some(b)) if !a.is_callable() && !b.is_callable() => (a, b),
            (None, None) => return shallow_equal(a, b, self.strict, cx),
            (a, b) => return Ok(a == b),
        };
        if pair.0 == pair.1 || self.open.contains(&pair) {
            return Ok(true);
        }
        if self.open.len() > MAX_NESTING {
            return Err(js::stack_overflow());
        }
        self.open.push(pair.clone());
        let equal = self.objects(&pair.0, &pair.1, cx);
        self.open.pop();
        equal
    }

    fn objects(&mut self, a: &JsObject, b: &JsObject, cx: &mut Context) -> JsResult<bool> {
        let is_same_kind = js::type_tag(&a.clone().into(), cx)? == js::type_tag(&b.clone().into(), cx)?
            && a.is_array() == b.is_array();
        let (keys, inner) = (js::keys(a, cx)?, (essence(a, cx)?, essence(b, cx)?));
        if !is_same_kind || self.strict && a.prototype() != b.prototype() || keys.len() != js::keys(b, cx)?.len() {
            return Ok(false);
        }
        for key in keys {
            if !b.has_own_property(key.clone(), cx)?
                || !self.values(&js::get(a, &key, cx)?, &js::get(b, &key, cx)?, cx)?
            {
                return Ok(false);
            }
        }
        Ok(JsValue::same_value(&inner.0, &inner.1) && self.collections(members(a, cx), members(b, cx), cx)?)
    }

    /// Whether each of `a` has its own match in `b`.
    fn collections(&mut self, a: Vec<JsValue>, mut b: Vec<JsValue>, cx: &mut Context) -> JsResult<bool> {
        'members: for member in &a {
            for index in 0..b.len() {
                if self.values(member, &b[index], cx)? {
                    b.remove(index);
                    continue 'members;
                }
            }
            return Ok(false);
        }
        Ok(b.is_empty())
    }
}

/// What an object holds apart from its properties, as a primitive.
fn essence(object: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    if object.is::<RegExp>() || object.is::<Error>() {
        return Ok(JsValue::from(object.clone()).to_string(cx)?.into());
    }
    if object.is_array() {
        return Ok(js::length(object, cx)?.into());
    }
    Ok(js::date_time(object, cx).map(JsValue::from).or_else(|| js::unboxed(object)).unwrap_or_default())
}

fn members(object: &JsObject, cx: &mut Context) -> Vec<JsValue> {
    let entries = js::map_entries(object).into_iter().flatten().map(|(key, value)| js::array([key, value], cx).into());
    entries.chain(js::set_items(object).into_iter().flatten()).collect()
}
