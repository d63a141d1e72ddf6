//! Matchers on the parts of a value: items, substrings and properties.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::values::unwanted;
use crate::expect::check::{Check, Operand, Verdict};
use crate::expect::equality::{Rules, equals, has_in_object};
use crate::expect::message;
use crate::paint::Ink;
use crate::value::{Inspect, array, check_depth, regexp, string};

const NOT_NULLISH: &str = "value must not be null nor undefined";

pub(crate) const SUGGEST_TO_CONTAIN_EQUAL: &str = "Looks like you wanted to test for object/array equality with the \
    stricter `toContain` matcher. You probably need to use `toContainEqual` instead.";

/// Whether both are strings, and the first holds the second.
pub(crate) fn includes(text: &JsValue, part: &JsValue) -> bool {
    text.as_string().zip(part.as_string()).is_some_and(|(text, part)| text.index_of(part.as_str(), 0).is_some())
}

pub(super) fn contain(check: &mut Check) -> Verdict {
    let (expected, received) = check.operands();
    check.comment = "indexOf";
    check.require(!received.is_null_or_undefined(), Operand::Received, NOT_NULLISH)?;
    if received.is_string() {
        // Until Jest 27, any value was looked for as text.
        if !expected.is_string() && crate::config(check.cx).jest >= 27 {
            return Err(not_a_substring(check)?);
        }
        let part = expected.to_string(check.cx)?.into();
        return check.verdict(includes(received, &part), |check| text_mismatch(check, "Expected substring"));
    }
    let items = received.iterate(check.cx)?;
    let found = items.iter().position(|item| item.strict_equals(expected));
    check.verdict(found.is_some(), |check| {
        let text = item_mismatch(check, &items, found)?;
        if check.is_not || position_of_equal(&items, expected, check.cx)?.is_none() {
            return Ok(text);
        }
        Ok(format!("{text}\n\n{}", check.paint().dim(SUGGEST_TO_CONTAIN_EQUAL)))
    })
}

fn not_a_substring(check: &mut Check) -> JsResult<boa_engine::JsError> {
    let ((expected, received), paint) = (check.operands(), check.paint());
    let hint = message::Hint {
        name: check.name,
        received: paint.received(&received.text(check.cx)?),
        arguments: vec![paint.expected(&expected.text(check.cx)?)],
        comment: check.comment,
        is_not: check.is_not,
        promise: check.promise,
    };
    let (a, b) = (paint.expected("expected"), paint.received("received"));
    let general = format!("{a} value must be a string if {b} value is a string");
    let specific = check.with_type(Operand::Expected, expected) + "\n" + &check.with_type(Operand::Received, received);
    Ok(js::error(message::matcher_error(&hint.print(paint), &general, Some(&specific), paint)))
}

fn text_mismatch(check: &mut Check, label: &str) -> JsResult<String> {
    let (expected, received) = check.operands();
    let shown = if check.is_not { check.show_match(received, expected)? } else { check.show_received(received) };
    Ok(check.both([label, "Received string"], expected, &shown))
}

fn item_mismatch(check: &mut Check, items: &[JsValue], found: Option<usize>) -> JsResult<String> {
    let ((expected, received), paint) = (check.operands(), check.paint());
    let shown = if found.is_some() && received.is_array(check.cx) {
        let ink = |index: usize| if Some(index) == found { Ink::Inverse } else { Ink::Plain };
        let items: Vec<String> =
            items.iter().enumerate().map(|(i, item)| paint.with(ink(i), &check.stringify(item))).collect();
        paint.received(&format!("[{}]", items.join(", ")))
    } else {
        check.show_received(received)
    };
    let label = format!("Received {}", received.type_name(check.cx)?);
    Ok(check.both(["Expected value", &label], expected, &shown))
}

fn position_of_equal(items: &[JsValue], wanted: &JsValue, cx: &mut Context) -> JsResult<Option<usize>> {
    for (index, item) in items.iter().enumerate() {
        if equals(item, wanted, Rules::EQUAL, cx)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

pub(super) fn contain_equal(check: &mut Check) -> Verdict {
    let (expected, received) = check.operands();
    check.comment = "deep equality";
    check.require(!received.is_null_or_undefined(), Operand::Received, NOT_NULLISH)?;
    let items = received.iterate(check.cx)?;
    let found = position_of_equal(&items, expected, check.cx)?;
    check.verdict(found.is_some(), |check| item_mismatch(check, &items, found))
}

pub(super) fn length(check: &mut Check) -> Verdict {
    let (expected, received) = check.operands();
    let length = received.prop("length", check.cx)?;
    check.require(
        length.is_number(),
        Operand::Received,
        "value must have a length property whose value must be a number",
    )?;
    check.require_count()?;
    check.verdict(length.strict_equals(expected), |check| {
        let (label, shown) = (format!("Received {}", received.type_name(check.cx)?), check.show_received(received));
        if check.is_not {
            return Ok(check.both(["Expected length", &label], expected, &shown));
        }
        let (expected, length) = (check.show_expected(expected), check.show_received(&length));
        Ok(message::rows(&[("Expected length", &expected), ("Received length", &length), (&label, &shown)]))
    })
}

pub(super) fn pattern(check: &mut Check) -> Verdict {
    let (expected, received) = check.operands();
    check.require(received.is_string(), Operand::Received, "value must be a string")?;
    if expected.is_string() {
        return check.verdict(includes(received, expected), |check| text_mismatch(check, "Expected substring"));
    }
    let is_pattern = expected.prop("test", check.cx)?.is_callable();
    check.require(is_pattern, Operand::Expected, "value must be a string or regular expression")?;
    // A copy, since a global pattern remembers where it last matched.
    let pass =
        regexp(std::slice::from_ref(expected), check.cx)?.invoke("test", std::slice::from_ref(received), check.cx)?;
    check.verdict(pass.to_boolean(), |check| text_mismatch(check, "Expected pattern"))
}

/// `a.b[0]` as `a`, `b`, `0`. A dot with no name before or after it stands for an empty key.
fn split_path(path: &str) -> Vec<JsValue> {
    let names =
        path.split('.').flat_map(|part| part.split(['[', ']']).filter(move |name| !name.is_empty() || part.is_empty()));
    names.map(string).collect()
}

pub(super) fn property(check: &mut Check) -> Verdict {
    let ((path, received), wanted, has_value) = (check.operands(), check.arg(1), check.args.len() == 2);
    check.parameters = [("path", Ink::Expected), (if has_value { "value" } else { "" }, Ink::Expected)];
    check.require(!received.is_null_or_undefined(), Operand::Received, NOT_NULLISH)?;
    let is_array = path.is_array(check.cx);
    check.require(is_array || path.is_string(), Operand::Expected, "path must be a string or array")?;
    let keys = match path.as_text() {
        Some(path) => split_path(&path),
        None => path.items(check.cx)?,
    };
    check.require(!is_array || !keys.is_empty(), Operand::Expected, "path must not be an empty array")?;

    let (mut reached, mut steps, mut declared) = (received.clone(), 0, false);
    for key in &keys {
        let key = key.to_property_key(check.cx)?;
        let next = reached.prop(&key, check.cx)?;
        let is_last = steps + 1 == keys.len();
        if is_last && let Some(object) = reached.as_object() {
            declared = object.has_property(key, check.cx)?;
        }
        if if is_last { next.is_undefined() && !declared } else { next.is_null_or_undefined() } {
            break;
        }
        (reached, steps) = (next, steps + 1);
    }
    let complete = steps == keys.len() && steps > 0;
    let pass = match has_value {
        true if declared => equals(&reached, wanted, Rules::EQUAL, check.cx)?,
        // Until Jest 27, a missing property had the value `undefined`.
        true if !complete && crate::config(check.cx).jest < 27 => wanted.is_undefined(),
        _ => complete,
    };

    check.verdict(pass, |check| {
        let (labels, shown_path) = (["Expected value", "Received value"], check.show_expected(path));
        let rest = if check.is_not && !has_value {
            return Ok(format!("Expected path: not {shown_path}\n\nReceived value: {}", check.show_received(&reached)));
        } else if check.is_not {
            format!("\n{}", unwanted(check, labels, wanted, &reached))
        } else if complete {
            format!("\n{}", check.difference(wanted, &reached, labels)?)
        } else {
            let mut walked = array(keys[..steps].to_vec(), check.cx);
            if !is_array && steps > 0 {
                walked = walked.invoke("join", &[string(".")], check.cx)?;
            }
            let wanted =
                if has_value { format!("Expected value: {}\n", check.show_expected(wanted)) } else { String::new() };
            format!(
                "Received path: {}\n\n{wanted}Received value: {}",
                check.show_received(&walked),
                check.show_received(&reached)
            )
        };
        Ok(format!("Expected path: {shown_path}\n{rest}"))
    })
}

pub(super) fn subset(check: &mut Check) -> Verdict {
    let ((expected, received), labels) = (check.operands(), ["Expected", "Received"]);
    check.require(received.as_plain_object().is_some(), Operand::Received, "value must be a non-null object")?;
    check.require(expected.as_plain_object().is_some(), Operand::Expected, "value must be a non-null object")?;
    let pass = equals(received, expected, Rules::SUBSET, check.cx)?;
    check.verdict(pass, |check| {
        if check.is_not {
            return Ok(unwanted(check, labels, expected, received));
        }
        let relevant = trim_to(received, expected, &mut Vec::new(), check.cx)?;
        check.difference(expected, &relevant, labels)
    })
}

/// A copy of `object` with only the properties that `subset` names, so that a diff shows no others.
pub(super) fn trim_to(
    object: &JsValue,
    subset: &JsValue,
    copies: &mut Vec<(JsObject, JsObject)>,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let (Some(source), Some(_)) = (object.as_plain_object(), subset.as_plain_object()) else {
        return Ok(object.clone());
    };
    if let Some((_, copy)) = copies.iter().find(|(original, _)| *original == source) {
        return Ok(copy.clone().into());
    }
    let is_array = object.is_array(cx);
    if object.tag(cx)? == "Date" || is_array && !(subset.is_array(cx) && subset.length(cx)? == object.length(cx)?) {
        return Ok(object.clone());
    }
    if !is_array && equals(object, subset, Rules::SUBSET, cx)? {
        return Ok(subset.clone());
    }
    let copy = if is_array { js::array(object.items(cx)?, cx) } else { js::object(cx) };
    copies.push((source, copy.clone()));
    check_depth(copies.len())?;
    let mut kept = false;
    for key in object.keys_and_all_symbols(cx)? {
        if has_in_object(subset, &key, cx)? {
            let trimmed = trim_to(&object.prop(&key, cx)?, &subset.prop(&key, cx)?, copies, cx)?;
            kept |= copy.create_data_property(key, trimmed, cx)?;
        }
    }
    copies.pop();
    Ok(if kept { copy.into() } else { object.clone() })
}
