//! The snapshot matchers. A mismatch does not throw, so that one run finds every stale snapshot of a test.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

use super::contents::trim_to;
use super::throws::DID_NOT_THROW;
use crate::diff::{self, Layout, text};
use crate::expect::check::{Check, Operand, Verdict};
use crate::expect::equality::{Comparison, Rules};
use crate::expect::{self, asymmetric, message};
use crate::paint::Ink;
use crate::pretty::{self, Options};
use crate::snapshot::{self, Stored};
use crate::value::{Inspect, array, check_depth, error, new_error};

/// The arguments of a snapshot matcher.
struct Request<'a> {
    properties: Option<&'a JsValue>,
    /// The hint, or the inline snapshot.
    text: Option<String>,
    inline: bool,
}

impl Request<'_> {
    fn name_parameters(&self, check: &mut Check) {
        let text = match &self.text {
            Some(_) if self.inline => ("snapshot", Ink::Expected),
            Some(hint) if !hint.is_empty() => ("hint", Ink::Bold),
            _ => ("", Ink::Plain),
        };
        check.parameters =
            if self.properties.is_some() { [("properties", Ink::Expected), text] } else { [text, ("", Ink::Plain)] };
    }

    fn refuse_not(&self, check: &mut Check) -> JsResult<()> {
        self.name_parameters(check);
        let refusal = || format!("Snapshot matchers cannot be used with {}", check.paint().bold("not"));
        if check.is_not { Err(check.misuse(&refusal(), None)) } else { Ok(()) }
    }
}

pub(super) fn value(check: &mut Check, inline: bool) -> Verdict {
    let request = match check.args {
        [] => Request { properties: None, text: None, inline },
        [text] if text.is_string() => Request { properties: None, text: text.as_text(), inline },
        [properties, rest @ ..] => {
            let second = if rest.is_empty() {
                ""
            } else if inline {
                "snapshot"
            } else {
                "hint"
            };
            check.parameters = [("properties", Ink::Expected), (second, Ink::Plain)];
            if properties.as_plain_object().is_none() {
                let shown = check.show_expected(properties);
                let mut specific = message::with_type("Expected properties", properties, &shown, check.cx);
                if second == "hint" && properties.is_null_or_undefined() {
                    specific += "\n\nTo provide a hint without properties: toMatchSnapshot('hint')";
                }
                return Err(check.misuse(
                    &format!("Expected {} must be an object", check.paint().expected("properties")),
                    Some(&specific),
                ));
            }
            if inline && !rest.is_empty() {
                require_inline_text(check, &rest[0])?;
            }
            Request { properties: Some(properties), text: check.arg(1).as_text(), inline }
        }
    };
    request.refuse_not(check)?;
    compare(check, check.received.clone(), request)
}

fn require_inline_text(check: &mut Check, snapshot: &JsValue) -> JsResult<()> {
    if snapshot.is_string() {
        return Ok(());
    }
    let specific = message::with_type("Inline snapshot", snapshot, &check.stringify(snapshot), check.cx);
    Err(check.misuse("Inline snapshot must be a string", Some(&specific)))
}

pub(super) fn thrown(check: &mut Check, inline: bool) -> Verdict {
    let ((text, received), settled) = (check.operands(), !check.promise.is_empty());
    if inline && !text.is_undefined() {
        check.parameters[0].0 = "snapshot";
        require_inline_text(check, text)?;
    }
    check.parameters[0].0 = "";
    check.require(settled || received.is_callable(), Operand::Received, "value must be a function")?;
    let request = Request { properties: None, text: text.as_text(), inline };
    request.refuse_not(check)?;
    let thrown = match settled {
        true => received.clone(),
        false => received.run(&[], check.cx).err().map(|error| js::error_value(error, check.cx)).unwrap_or_default(),
    };
    if thrown.is_undefined() {
        return Err(error(format!("{}\n\n{DID_NOT_THROW}", check.hint())));
    }
    let message = js::get_value(&thrown, "message", check.cx)?;
    compare(check, message, request)
}

fn compare(check: &mut Check, mut received: JsValue, request: Request) -> Verdict {
    check.deferred = true;
    let test = expect::state(check.cx).get("currentTestName", check.cx)?.as_text().unwrap_or_default();
    let hint = request.text.as_deref().filter(|hint| !request.inline && !hint.is_empty() && !test.is_empty());
    let name = hint.map_or(test.clone(), |hint| format!("{test}: {hint}"));
    let heading = |key: &str| format!("Snapshot name: `{}`\n\n", snapshot::escape(key));

    if let Some(properties) = request.properties {
        let rule = format!("value must be an object when the matcher has {}", check.paint().expected("properties"));
        check.require(received.as_plain_object().is_some(), Operand::Received, &rule)?;
        if !Comparison::new(Vec::new()).equals(&received, properties, Rules::SUBSET, check.cx)? {
            let key = snapshot::store(check.cx)?.borrow_mut().fail(&test, &name);
            return check.verdict(false, |check| Ok(heading(&key) + &properties_diff(check, properties)?));
        }
        received = overlay(&received, properties, 0, check.cx)?;
    }

    let printed = snapshot::print(&received, &snapshot::options(check.cx)?, check.cx)?;
    let stored = if request.inline {
        let site = check.site.cloned().map_or_else(|| new_error("", check.cx), Ok)?;
        Stored::Inline(request.text.map(|text| snapshot::dedent(&text)), crate::failure::positions(&site, check.cx))
    } else {
        Stored::File
    };
    let Some(mismatch) = snapshot::store(check.cx)?.borrow_mut().compare(&test, &name, &printed, stored) else {
        return Ok(None);
    };
    check.verdict(false, |check| {
        let body = match &mismatch.expected {
            Some(expected) => snapshot_diff(check, expected, &printed, &received)?,
            None => format!(
                "New snapshot was {}. The update flag must be explicitly passed to write a new snapshot.\n\n\
                 This is likely because this test is run in a continuous integration (CI) environment in which \
                 snapshots are not written by default.\n\nReceived:{}{}",
                check.paint().bold("not written"),
                if printed.contains('\n') { "\n" } else { " " },
                check.paint().received(&printed),
            ),
        };
        Ok(heading(&mismatch.key) + &body)
    })
}

fn layout(check: &Check, labels: [&str; 2]) -> Layout {
    Layout::new(check.paint(), crate::config(check.cx).expand).counted(labels).showing_whitespace()
}

fn properties_diff(check: &mut Check, properties: &JsValue) -> JsResult<String> {
    let (layout, cx) = (layout(check, ["Expected properties", "Received value"]), &mut *check.cx);
    let [properties, received] = diff::hide_matches(properties, check.received, cx)?;
    let received = trim_to(&received, &properties, &mut Vec::new(), cx)?;
    let options = Options { print_basic_prototype: true, escape_string: true, ..snapshot::options(cx)? };
    let (a, b) = (snapshot::print(&properties, &options, cx)?, snapshot::print(&received, &options, cx)?);
    Ok(text::structures([&a, &b], [&a, &b], &layout))
}

fn snapshot_diff(check: &mut Check, stored: &str, printed: &str, received: &JsValue) -> JsResult<String> {
    let (layout, paint) = (layout(check, ["Snapshot", "Received"]), check.paint());
    let one_line_each =
        |a: &str, b: &str| message::rows(&[("Snapshot", &paint.expected(a)), ("Received", &paint.received(b))]);
    if let Some(raw) = received.as_text() {
        let unquoted = stored.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        return Ok(match unquoted.filter(|_| printed == format!("\"{}\"", pretty::escape_string(&raw))) {
            Some(_) if !stored.contains('\n') && !printed.contains('\n') => {
                let [a, b] = text::highlight(stored, printed, paint);
                one_line_each(&a, &b)
            }
            Some(text) => {
                let parts: Vec<String> = text.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
                text::strings(&parts.join("\\"), &raw, &layout)
            }
            None => text::strings(stored, printed, &layout),
        });
    }
    if !message::has_lines(received, check.cx)? || received.inherits_from_error(check.cx) {
        return Ok(one_line_each(stored, printed));
    }
    // Ignoring indentation keeps a new wrapper from marking all inside it, unless indentation is all that changed.
    let [a, b] = [stored, printed].map(|text| text.split('\n').map(str::trim_start).collect::<Vec<_>>().join("\n"));
    Ok(text::structures([stored, printed], if a == b { [stored, printed] } else { [&a, &b] }, &layout))
}

/// A copy of `target` with the property matchers in place of the values that they matched.
fn overlay(target: &JsValue, source: &JsValue, depth: usize, cx: &mut Context) -> JsResult<JsValue> {
    check_depth(depth)?;
    let (Some(object), Some(_)) = (target.as_plain_object(), source.as_plain_object()) else {
        return Ok(target.clone());
    };
    let is_array = target.is_array(cx);
    if is_array != source.is_array(cx) {
        return Ok(target.clone());
    }
    let merged = if is_array { array(target.items(cx)?, cx).to_object(cx)? } else { js::object(cx) };
    if !is_array {
        merged.copy_data_properties(target, Vec::<u32>::new(), cx)?;
    }
    for key in source.keys(cx)? {
        let (old, new) = (target.prop(&key, cx)?, source.prop(&key, cx)?);
        let merges = if new.is_array(cx) {
            old.is_object()
        } else if is_array {
            old.as_plain_object().is_some() && !old.is_array(cx) && !asymmetric::is_any(&new)
        } else {
            new.as_plain_object().is_some()
                && !new.prop("$$typeof", cx)?.to_boolean()
                && object.has_property(key.clone(), cx)?
        };
        let value = if merges { overlay(&old, &new, depth + 1, cx)? } else { new };
        merged.create_data_property(key, value, cx)?;
    }
    Ok(merged.into())
}
