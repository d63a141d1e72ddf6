//! Numbers in exponent form. Boa rounds a half to the even digit, and `toPrecision` loses very small numbers.

use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::wrap;
use crate::js;

/// No double has more significant digits.
const ALL_DIGITS: usize = 767;

pub(super) fn install(cx: &mut Context) {
    let prototype = cx.intrinsics().constructors().number().prototype();
    wrap(&prototype, "toExponential", to_exponential, cx);
    wrap(&prototype, "toPrecision", to_precision, cx);
}

fn to_exponential(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let given = original.call(this, args, cx)?;
    Ok(match (this.as_number().filter(|number| number.is_normal()), js::arg(args, 0).as_number()) {
        (Some(number), Some(decimals)) => exponential(number, decimals as usize),
        _ => given,
    })
}

fn to_precision(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let given = original.call(this, args, cx)?;
    Ok(match (this.as_number().filter(|number| *number != 0.0 && number.abs() < 1e-7), js::arg(args, 0).as_number()) {
        (Some(number), Some(digits)) => exponential(number, digits as usize - 1),
        _ => given,
    })
}

fn exponential(number: f64, decimals: usize) -> JsValue {
    let digits = |decimals: usize| format!("{number:.decimals$e}");
    let mantissa = |text: &str| text.split('e').next().unwrap_or_default().to_owned();
    let longer = digits(decimals + 1);
    let is_half =
        mantissa(&longer).ends_with('5') && mantissa(&digits(ALL_DIGITS)).trim_end_matches('0') == mantissa(&longer);
    let mut text = digits(decimals);
    // A half that went down has left an even digit, so there is nothing to carry.
    let rounded = mantissa(&text);
    if is_half && longer.starts_with(&rounded) {
        let last = rounded.len() - 1;
        text.replace_range(last..=last, &char::from(rounded.as_bytes()[last] + 1).to_string());
    }
    js::string(&if text.contains("e-") { text } else { text.replace('e', "e+") })
}
