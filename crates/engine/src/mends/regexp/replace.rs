//! `String.prototype.replace` with a regular expression.

use std::ops::Range;

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};
use regress::Match;

use super::{Pattern, capture, named_groups};
use crate::js::{self, StringBuilder};

pub(super) fn replace(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let Some(pattern) = Pattern::unmodified(this, cx)? else { return original.call(this, args, cx) };
    let subject = js::arg(args, 0).to_string(cx)?;
    let function = js::arg(args, 1).as_callable();
    let template = if function.is_some() { JsString::default() } else { js::arg(args, 1).to_string(cx)? };
    let all = match pattern.program.global {
        true => pattern.all(&subject, cx)?,
        false => Vec::from_iter(pattern.next(&subject, cx)?),
    };
    if all.is_empty() {
        return Ok(subject.into());
    }
    let mut out = StringBuilder::default();
    let mut copied = 0;
    for found in all {
        out.push_range(&subject, copied..found.start());
        copied = found.end();
        if let Some(function) = &function {
            let mut passed: Vec<JsValue> = found.groups().map(|range| capture(&subject, range)).collect();
            passed.extend([found.start().into(), subject.clone().into()]);
            passed
                .extend(Some(named_groups(&found, cx, |range, _| capture(&subject, range))).filter(JsValue::is_object));
            out.push(function.call(&JsValue::undefined(), &passed, cx)?.to_string(cx)?.as_str());
        } else {
            expand(&template, &subject, found.range(), Some(&found), &mut out);
        }
        out.check_length()?;
    }
    out.push_range(&subject, copied..subject.len());
    Ok(out.build().into())
}

/// Appends `template` with its `$` patterns filled in. Only a regular expression has `groups`.
pub(crate) fn expand(
    template: &JsString,
    subject: &JsString,
    found: Range<usize>,
    groups: Option<&Match>,
    out: &mut StringBuilder,
) {
    let char_at = |at: usize| template.code_unit_at(at).and_then(|unit| char::from_u32(unit.into()));
    let digit_at = |at: usize| char_at(at)?.to_digit(10).map(|digit| digit as usize);
    let is_group = |number: &usize| groups.is_some_and(|groups| (1..=groups.captures.len()).contains(number));
    // The part of the subject that the pattern after a `$` stands for, and the pattern's length.
    let reference = |at: usize| match char_at(at)? {
        '&' => Some((Some(found.clone()), 1)),
        '`' => Some((Some(0..found.start), 1)),
        '\'' => Some((Some(found.end..subject.len()), 1)),
        '<' if groups?.named_groups().next().is_some() => {
            let end = (at..template.len()).find(|&end| char_at(end) == Some('>'))?;
            Some((groups?.named_group(&js::text(&template.slice(at + 1, end))), end + 1 - at))
        }
        _ => {
            let first = digit_at(at)?;
            let two = digit_at(at + 1).map(|second| first * 10 + second).filter(is_group).map(|number| (number, 2));
            let (number, length) = two.or(Some(first).filter(is_group).map(|number| (number, 1)))?;
            Some((groups?.group(number), length))
        }
    };
    let (mut copied, mut at) = (0, 0);
    while let Some(dollar) = (at..template.len()).find(|&at| char_at(at) == Some('$')) {
        at = dollar + 1;
        if char_at(at) == Some('$') {
            out.push_range(template, copied..at);
            at += 1;
            copied = at;
        } else if let Some((range, length)) = reference(at) {
            out.push_range(template, copied..dollar);
            out.push_range(subject, range.unwrap_or_default());
            at += length;
            copied = at;
        }
    }
    out.push_range(template, copied..template.len());
}
