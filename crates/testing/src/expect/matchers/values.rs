//! Matchers on a value as a whole: identity, equality, order and class.

use boa_engine::{Context, JsResult, JsValue};

use crate::expect::check::{Check, Operand, Verdict};
use crate::expect::equality::{Rules, equals};
use crate::paint::Ink;
use crate::value::Inspect;

const LABELS: [&str; 2] = ["Expected", "Received"];

pub(super) fn identical(check: &mut Check) -> Verdict {
    let (expected, received) = check.operands();
    check.comment = "Object.is equality";
    check.verdict(JsValue::same_value(received, expected), |check| {
        if check.is_not {
            return Ok(format!("Expected: not {}", check.show_expected(expected)));
        }
        let mut advice = String::new();
        if !matches!(expected.type_name(check.cx)?, "map" | "set") {
            for (name, rules) in [("toStrictEqual", Rules::STRICT), ("toEqual", Rules::EQUAL)] {
                if advice.is_empty() && equals(received, expected, rules, check.cx)? {
                    let text = format!(r#"If it should pass with deep equality, replace "toBe" with "{name}""#);
                    advice = check.paint().dim(&text) + "\n\n";
                }
            }
        }
        Ok(advice + &check.difference(expected, received, LABELS)?)
    })
}

pub(super) fn equal(check: &mut Check, rules: Rules) -> Verdict {
    let (expected, received) = check.operands();
    check.comment = "deep equality";
    let pass = equals(received, expected, rules, check.cx)?;
    check.verdict(pass, |check| {
        if !check.is_not {
            return check.difference(expected, received, LABELS);
        }
        let text = unwanted(check, LABELS, expected, received);
        Ok(if text.contains("\nReceived: ") { text } else { text + "\n" })
    })
}

/// The value that should not have been met, and the received one if that prints differently.
pub(super) fn unwanted(check: &mut Check, labels: [&str; 2], expected: &JsValue, received: &JsValue) -> String {
    if check.stringify(expected) == check.stringify(received) {
        return format!("{}: not {}", labels[0], check.show_expected(expected));
    }
    let received = check.show_received(received);
    check.both(labels, expected, &received)
}

pub(super) fn satisfies(check: &mut Check, test: fn(&JsValue) -> bool) -> Verdict {
    check.require_no_argument()?;
    check.verdict(test(check.received), |check| Ok(format!("Received: {}", check.show_received(check.received))))
}

type Comparison = fn(&JsValue, &JsValue, &mut Context) -> JsResult<bool>;

pub(super) fn ordered(check: &mut Check, sign: &str, compare: Comparison) -> Verdict {
    let (expected, received) = check.operands();
    check.require_numeric(Operand::Received)?;
    check.require_numeric(Operand::Expected)?;
    let pass = compare(received, expected, check.cx)?;
    check.verdict(pass, |check| {
        let (expected, received) = (check.show_expected(expected), check.show_received(received));
        let gap = " ".repeat(sign.len());
        Ok(format!("Expected: {}{sign} {expected}\nReceived: {}{gap} {received}", check.not(), check.pad()))
    })
}

/// How far apart two numbers may be at a precision.
fn tolerance(precision: f64) -> f64 {
    10f64.powf(-precision) / 2.0
}

pub(crate) fn is_close(a: f64, b: f64, precision: f64) -> bool {
    a == b && a.is_infinite() || (a - b).abs() < tolerance(precision)
}

pub(super) fn close_to(check: &mut Check) -> Verdict {
    let (expected, received) = check.operands();
    if check.args.len() == 2 {
        check.parameters[1] = ("precision", Ink::Plain);
    }
    check.require(expected.is_number(), Operand::Expected, "value must be a number")?;
    check.require(received.is_number(), Operand::Received, "value must be a number")?;
    let precision = if check.arg(1).is_undefined() { 2.0 } else { check.arg(1).to_number(check.cx)? };
    let (a, b) = (expected.to_number(check.cx)?, received.to_number(check.cx)?);
    check.verdict(is_close(a, b, precision), |check| {
        if check.is_not && a == b {
            return Ok(format!("Expected: not {}\n", check.show_expected(expected)));
        }
        let (distance, limit) = (check.stringify(&(a - b).abs().into()), JsValue::from(tolerance(precision)));
        let limit = match distance.contains('e') {
            true => limit.invoke("toExponential", &[0.into()], check.cx)?,
            false if (0.0..20.0).contains(&precision) => {
                limit.invoke("toFixed", &[(precision + 1.0).into()], check.cx)?
            }
            false => limit,
        };
        let (limit, distance) = (check.paint().expected(&limit.text(check.cx)?), check.paint().received(&distance));
        let (received, precision) = (check.show_received(received), check.stringify(&precision.into()));
        let (values, not, pad) = (check.both(LABELS, expected, &received), check.not(), check.pad());
        Ok(format!(
            "{values}\n\nExpected precision:  {pad}  {precision}\n\
             Expected difference: {not}< {limit}\nReceived difference: {pad}  {distance}"
        ))
    })
}

pub(super) fn instance_of(check: &mut Check) -> Verdict {
    let (expected, received) = check.operands();
    check.require(expected.is_callable(), Operand::Expected, "value must be a function")?;
    let pass = received.instance_of(expected, check.cx)?;
    check.verdict(pass, |check| {
        let bare = !check.is_not && (!received.is_object() || received.prototype(check.cx)?.is_null());
        let classes = check.constructors(expected, &if bare { JsValue::undefined() } else { received.clone() })?;
        if check.is_not || !bare && received.prop("constructor", check.cx)?.is_callable() {
            return Ok(classes);
        }
        let note = if bare { "Received value has no prototype\n" } else { "" };
        Ok(format!("{classes}\n{note}Received value: {}", check.show_received(received)))
    })
}
