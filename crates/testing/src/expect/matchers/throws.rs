//! `toThrow`.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

use super::contents::includes;
use crate::expect::check::{Check, Operand, Verdict};
use crate::expect::equality::is_asymmetric;
use crate::expect::message;
use crate::failure;
use crate::value::{Inspect, check_depth, string};

pub(super) const DID_NOT_THROW: &str = "Received function did not throw";

struct Thrown {
    value: JsValue,
    /// Its `message`, or else the value as a string.
    message: JsValue,
    has_message: bool,
    is_error: bool,
}

impl Thrown {
    fn new(value: JsValue, cx: &mut Context) -> JsResult<Self> {
        let message = value.prop("message", cx)?;
        let has_message = message.is_string();
        let is_error = has_message && value.prop("name", cx)?.is_string() && value.prop("stack", cx)?.is_string();
        Ok(Self { message: if has_message { message } else { string(&value.text(cx)?) }, value, has_message, is_error })
    }

    fn stack(&self, cx: &mut Context) -> String {
        if self.is_error { format!("\n{}", failure::frames(&self.value, cx)) } else { String::new() }
    }

    /// Its message and stack, or the value where it has no message.
    fn describe(&self, check: &mut Check, labels: [&str; 2], matched: Option<&JsValue>) -> JsResult<String> {
        if !self.has_message {
            return Ok(format!("{}{}\n", labels[1], check.show_received(&self.value)));
        }
        let message = match matched {
            Some(part) => check.show_match(&self.message, part)?,
            None => check.show_received(&self.message),
        };
        Ok(format!("{}{message}\n{}", labels[0], self.stack(check.cx)))
    }

    /// [`Self::describe`], after its name.
    fn describe_named(&self, check: &mut Check, noun: &str) -> JsResult<String> {
        let name = self.value.prop("name", check.cx)?;
        let name =
            if self.is_error { format!("{noun} name:    {}\n", check.show_received(&name)) } else { String::new() };
        Ok(name + &self.describe(check, [&format!("{noun} message: "), "Thrown value: "], None)?)
    }
}

pub(super) fn throws(check: &mut Check) -> Verdict {
    let expected = check.arg(0);
    if expected.is_undefined() {
        check.parameters[0].0 = "";
    }
    let thrown = catch(check)?.map(|value| Thrown::new(value, check.cx)).transpose()?;
    let thrown = thrown.as_ref();
    if expected.is_undefined() {
        check.verdict(thrown.is_some(), |check| {
            thrown.map_or(Ok(DID_NOT_THROW.to_owned()), |it| it.describe_named(check, "Error"))
        })
    } else if expected.is_callable() {
        by_class(check, thrown)
    } else if expected.is_string() || expected.prop("test", check.cx)?.is_callable() {
        by_text(check, thrown)
    } else if is_asymmetric(expected, check.cx)? {
        by_matcher(check, thrown)
    } else {
        check.require(
            expected.is_object(),
            Operand::Expected,
            "value must be a string or regular expression or class or error",
        )?;
        by_example(check, thrown)
    }
}

/// What the received function throws. After `.rejects` or `.resolves`, an error stands for itself.
fn catch(check: &mut Check) -> JsResult<Option<JsValue>> {
    let (received, settled) = (check.received, !check.promise.is_empty());
    if settled {
        let tag = received.tag(check.cx)?;
        if matches!(tag.as_str(), "Error" | "Exception" | "DOMException") || received.inherits_from_error(check.cx) {
            return Ok(Some(received.clone()));
        }
    }
    check.require(settled || received.is_callable(), Operand::Received, "value must be a function")?;
    let error = if received.is_callable() { received.run(&[], check.cx).err() } else { None };
    Ok(error.map(|error| js::error_value(error, check.cx)))
}

fn by_class(check: &mut Check, thrown: Option<&Thrown>) -> Verdict {
    let class = check.arg(0);
    let value = thrown.map(|thrown| thrown.value.clone()).unwrap_or_default();
    let pass = thrown.is_some() && value.instance_of(class, check.cx)?;
    check.verdict(pass, |check| {
        let rest = match thrown {
            Some(thrown) => thrown.describe(check, ["Received message: ", "Received value: "], None)?,
            None => DID_NOT_THROW.to_owned(),
        };
        Ok(format!("{}\n{rest}", check.constructors(class, &value)?))
    })
}

fn by_text(check: &mut Check, thrown: Option<&Thrown>) -> Verdict {
    let expected = check.arg(0);
    let pass = match thrown {
        Some(thrown) if expected.is_string() => includes(&thrown.message, expected),
        Some(thrown) => expected.invoke("test", std::slice::from_ref(&thrown.message), check.cx)?.to_boolean(),
        None => false,
    };
    check.verdict(pass, |check| {
        let label = format!("Expected {}: {}", if expected.is_string() { "substring" } else { "pattern" }, check.not());
        let [message, value] = ["Received message:", "Received value:"].map(|text| format!("{text:0$}", label.len()));
        let rest = match thrown {
            Some(thrown) => thrown.describe(check, [&message, &value], pass.then_some(expected))?,
            None => format!("\n{DID_NOT_THROW}"),
        };
        Ok(format!("{label}{}\n{rest}", check.show_expected(expected)))
    })
}

fn by_matcher(check: &mut Check, thrown: Option<&Thrown>) -> Verdict {
    let matcher = check.arg(0);
    let pass = match thrown {
        Some(thrown) => matcher.invoke("asymmetricMatch", std::slice::from_ref(&thrown.value), check.cx)?.to_boolean(),
        None => false,
    };
    check.verdict(pass, |check| {
        let rest = thrown.map_or(Ok(DID_NOT_THROW.to_owned()), |thrown| thrown.describe_named(check, "Received"))?;
        Ok(format!("Expected asymmetric matcher: {}{}\n\n{rest}", check.not(), check.show_expected(matcher)))
    })
}

/// An error's message, with those of its causes if it has any.
fn summary(error: &JsValue, depth: usize, cx: &mut Context) -> JsResult<JsValue> {
    check_depth(depth)?;
    let (message, cause) = (error.prop("message", cx)?, error.prop("cause", cx)?);
    Ok(match (cause.inherits_from_error(cx), depth) {
        (true, _) => string(&format!(
            "{{ message: {}, cause: {}}}",
            message.text(cx)?,
            summary(&cause, depth + 1, cx)?.text(cx)?
        )),
        (false, 0) => message,
        (false, _) => string(&format!("{{ message: {} }}", message.text(cx)?)),
    })
}

fn by_example(check: &mut Check, thrown: Option<&Thrown>) -> Verdict {
    let expected = check.arg(0);
    let value = thrown.map(|thrown| thrown.value.clone()).unwrap_or_default();
    let (wanted, got) = (summary(expected, 0, check.cx)?, summary(&value, 0, check.cx)?);
    let message = expected.prop("message", check.cx)?;
    let pass = thrown.is_some_and(|thrown| thrown.message.strict_equals(&message)) && wanted.strict_equals(&got);
    check.verdict(pass, |check| {
        let mut label = |side: &str, error: &JsValue| {
            let cause = if error.prop("cause", check.cx)?.is_undefined() { "" } else { " and cause" };
            JsResult::Ok(format!("{side} message{cause}"))
        };
        let labels = [label("Expected", expected)?, label("Received", &value)?];
        let first = format!("{}: {}{}\n", labels[0], check.not(), check.show_expected(&wanted));
        Ok(match thrown {
            None => format!("{first}\n{DID_NOT_THROW}"),
            Some(thrown) if !thrown.has_message => {
                format!("{first}Received value:   {}\n", check.show_received(&value))
            }
            Some(thrown) if pass => first + &thrown.stack(check.cx),
            Some(thrown) => {
                message::difference([&wanted, &got], [&labels[0], &labels[1]], true, check.cx)?
                    + "\n"
                    + &thrown.stack(check.cx)
            }
        })
    })
}
