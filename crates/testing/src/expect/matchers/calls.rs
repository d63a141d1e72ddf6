//! Matchers on what a mock function was called with, and on what it returned.

use boa_engine::{Context, JsResult, JsValue, js_string};

use crate::diff::{self, Layout};
use crate::expect::check::{Check, Operand, Verdict, as_count};
use crate::expect::equality::{Rules, equals, is_asymmetric};
use crate::expect::message;
use crate::mock::is_mock;
use crate::paint::Ink;
use crate::value::{Inspect, array};

/// How many calls a message lists.
const SHOWN: usize = 3;

/// The side of a mock's record that a matcher reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Log {
    Calls,
    Returns,
}

/// Which entry has to match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pick {
    Any,
    Last,
    Nth,
}

/// A mock's argument lists, or its `{ type, value }` results.
struct Record {
    log: Log,
    entries: Vec<JsValue>,
}

impl Record {
    fn read(check: &mut Check, log: Log) -> JsResult<Self> {
        let (mock, cx) = (check.received, &mut *check.cx);
        // Jasmine's spies keep their calls behind methods.
        let spy = mock.prop(js_string!("calls"), cx)?;
        if log == Log::Calls
            && spy.is_object()
            && spy.prop("all", cx)?.is_callable()
            && spy.prop("count", cx)?.is_callable()
        {
            let calls = spy.invoke("all", &[], cx)?.items(cx)?;
            let entries = calls.iter().map(|call| call.prop("args", cx)).collect::<JsResult<_>>()?;
            check.subject = Some("spy".to_owned());
            return Ok(Self { log, entries });
        }
        let (valid, kind) = (is_mock(mock, cx)?, if log == Log::Calls { "mock or spy" } else { "mock" });
        if !valid {
            check.require(false, Operand::Received, &format!("value must be a {kind} function"))?;
        }
        let (cx, key) = (&mut *check.cx, if log == Log::Calls { js_string!("calls") } else { js_string!("results") });
        check.subject = Some(mock.invoke(js_string!("getMockName"), &[], cx)?.text(cx)?);
        Ok(Self { log, entries: mock.prop(js_string!("mock"), cx)?.prop(key, cx)?.items(cx)? })
    }

    fn noun(&self) -> &'static str {
        if self.log == Log::Calls { "calls" } else { "returns" }
    }

    /// The positions of the entries that count: all calls, but only results that are returns.
    fn counted(&self, cx: &mut Context) -> JsResult<Vec<usize>> {
        let mut counted = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            if self.log == Log::Calls || outcome(entry, cx)? == "return" {
                counted.push(index);
            }
        }
        Ok(counted)
    }

    fn matches(&self, index: usize, expected: &JsValue, cx: &mut Context) -> JsResult<bool> {
        let Some(entry) = self.entries.get(index) else { return Ok(false) };
        Ok(match self.log {
            Log::Calls => entry.length(cx)? == expected.length(cx)? && equals(expected, entry, Rules::EQUAL, cx)?,
            Log::Returns => {
                outcome(entry, cx)? == "return" && equals(expected, &entry.prop("value", cx)?, Rules::EQUAL, cx)?
            }
        })
    }

    fn matching(
        &self,
        indices: impl Iterator<Item = usize>,
        limit: usize,
        expected: &JsValue,
        cx: &mut Context,
    ) -> JsResult<Vec<usize>> {
        let matching =
            indices.filter_map(|index| self.matches(index, expected, cx).map(|yes| yes.then_some(index)).transpose());
        matching.take(limit).collect()
    }

    /// An entry on one line, dimmed where it agrees with `expected`.
    fn show(&self, check: &mut Check, index: usize, expected: Option<&JsValue>) -> JsResult<String> {
        let entry = &self.entries[index];
        if self.log == Log::Returns {
            let value = entry.prop("value", check.cx)?;
            return match outcome(entry, check.cx)?.as_str() {
                "throw" => Ok("function call threw an error".to_owned()),
                "incomplete" => Ok("function call has not returned yet".to_owned()),
                _ => show_against(check, &value, expected),
            };
        }
        let (args, expected) = (entry.items(check.cx)?, expected.cloned().unwrap_or_default().items(check.cx)?);
        let shown = args.iter().enumerate().map(|(index, arg)| show_against(check, arg, expected.get(index)));
        Ok(arguments(shown.collect::<JsResult<_>>()?))
    }

    /// The number of calls, where that is not the number that counts.
    fn calls_line(&self, check: &mut Check, counted: usize, label: &str) -> String {
        let all = self.entries.len();
        if all == counted { String::new() } else { format!("{label}{}", check.show_received(&all.into())) }
    }
}

fn outcome(result: &JsValue, cx: &mut Context) -> JsResult<String> {
    result.prop("type", cx)?.text(cx)
}

fn arguments(shown: Vec<String>) -> String {
    if shown.is_empty() { "called with 0 arguments".to_owned() } else { shown.join(", ") }
}

fn show_against(check: &mut Check, value: &JsValue, expected: Option<&JsValue>) -> JsResult<String> {
    Ok(match expected {
        Some(expected) if equals(expected, value, Rules::EQUAL, check.cx)? => {
            check.paint().dim(&check.stringify(value))
        }
        _ => check.show_received(value),
    })
}

pub(super) fn any(check: &mut Check, log: Log) -> Verdict {
    check.require_no_argument()?;
    let record = Record::read(check, log)?;
    let counted = record.counted(check.cx)?;
    check.verdict(!counted.is_empty(), |check| {
        let (noun, count) = (record.noun(), check.show_received(&counted.len().into()));
        if !check.is_not {
            let (one, calls) =
                (check.paint().expected("1"), record.calls_line(check, 0, "\nReceived number of calls:      "));
            return Ok(format!("Expected number of {noun}: >= {one}\nReceived number of {noun}:    {count}{calls}"));
        }
        let mut text =
            format!("Expected number of {noun}: {}\nReceived number of {noun}: {count}\n", check.paint().expected("0"));
        for &index in counted.iter().take(SHOWN) {
            text += &format!("\n{}: {}", index + 1, record.show(check, index, None)?);
        }
        Ok(text + &record.calls_line(check, counted.len(), "\n\nReceived number of calls:   "))
    })
}

pub(super) fn times(check: &mut Check, log: Log) -> Verdict {
    let expected = check.require_count()?;
    let record = Record::read(check, log)?;
    let count = record.counted(check.cx)?.len();
    check.verdict(count == expected, |check| {
        let first =
            format!("Expected number of {}: {}{}", record.noun(), check.not(), check.show_expected(&expected.into()));
        if check.is_not {
            return Ok(first + &record.calls_line(check, count, "\n\nReceived number of calls:       "));
        }
        let (shown, calls) =
            (check.show_received(&count.into()), record.calls_line(check, count, "\nReceived number of calls:   "));
        Ok(format!("{first}\nReceived number of {}: {shown}{calls}", record.noun()))
    })
}

pub(super) fn with(check: &mut Check, log: Log, pick: Pick) -> Verdict {
    let parameter = (if log == Log::Calls { "...expected" } else { "expected" }, Ink::Expected);
    check.parameters = if pick == Pick::Nth { [("n", Ink::Plain), parameter] } else { [parameter, ("", Ink::Plain)] };
    let record = Record::read(check, log)?;
    let count = record.entries.len();
    let target = match pick {
        Pick::Any => None,
        Pick::Last => Some(count.saturating_sub(1)),
        Pick::Nth => Some(position(check)?),
    };
    let skipped = usize::from(pick == Pick::Nth);
    let expected =
        if log == Log::Calls { array(check.args[skipped..].to_vec(), check.cx) } else { check.arg(skipped).clone() };
    let candidates = target.map_or(0..count, |target| target..target + 1);
    let pass = !record.matching(candidates, 1, &expected, check.cx)?.is_empty();
    check.verdict(pass, |check| {
        let nth = target.filter(|_| pick == Pick::Nth).map(|target| format!("n: {}\n", target + 1)).unwrap_or_default();
        let listed = worth_listing(check, &record, target, &expected)?;
        let comparison = compare(check, &record, &listed, target, &expected)?;
        let counted = record.counted(check.cx)?.len();
        let (total, calls) =
            (check.show_received(&counted.into()), record.calls_line(check, counted, "\nNumber of calls:   "));
        Ok(format!("{nth}{comparison}\nNumber of {}: {total}{calls}", record.noun()))
    })
}

fn position(check: &mut Check) -> JsResult<usize> {
    let n = check.arg(0);
    as_count(n).and_then(|n| n.checked_sub(1)).ok_or_else(|| {
        let specific = message::with_type("n", n, &check.stringify(n), check.cx);
        check.subject = None;
        check.misuse("n must be a positive integer", Some(&specific))
    })
}

/// The entry that was asked for, and on each side the nearest one that would have matched, or else its neighbour.
fn worth_listing(
    check: &mut Check,
    record: &Record,
    target: Option<usize>,
    expected: &JsValue,
) -> JsResult<Vec<usize>> {
    let count = record.entries.len();
    let Some(target) = target else {
        return if check.is_not {
            record.matching(0..count, SHOWN, expected, check.cx)
        } else {
            Ok((0..count.min(SHOWN)).collect())
        };
    };
    let (before, after, limit) = ((0..target.min(count)).rev(), target + 1..count, usize::from(!check.is_not));
    let before = record.matching(before.clone(), limit, expected, check.cx)?.into_iter().chain(before).next();
    let after = record.matching(after.clone(), limit, expected, check.cx)?.into_iter().chain(after).next();
    Ok([before, Some(target).filter(|&target| target < count), after].into_iter().flatten().collect())
}

fn compare(
    check: &mut Check,
    record: &Record,
    listed: &[usize],
    target: Option<usize>,
    expected: &JsValue,
) -> JsResult<String> {
    let wanted = match record.log {
        Log::Calls => arguments(expected.items(check.cx)?.iter().map(|arg| check.show_expected(arg)).collect()),
        Log::Returns => check.show_expected(expected),
    };
    let mut text = format!("Expected: {}{wanted}\n", check.not());
    let diffs = record.log == Log::Calls && !check.is_not;
    if let ([only], None | Some(0)) = (record.entries.as_slice(), target) {
        let value = if record.log == Log::Calls { only.clone() } else { only.prop("value", check.cx)? };
        if check.is_not && check.stringify(&value) == check.stringify(expected) {
            return Ok(text);
        }
        if diffs && let Some(lines) = diff_arguments(check, expected, only, true)? {
            let paint = check.paint();
            return Ok(format!(
                "{}\n{}\n\n{}\n",
                paint.expected("- Expected"),
                paint.received("+ Received"),
                lines.join("\n")
            ));
        }
        return Ok(format!("{text}Received: {}{}\n", check.pad(), record.show(check, 0, Some(expected))?));
    }
    if !listed.is_empty() {
        text += "Received\n";
    }
    for &index in listed {
        let number = format!("{}{:>6}", if Some(index) == target { "->" } else { "  " }, index + 1);
        let in_focus = diffs && target.is_none_or(|target| target == index);
        text += &match if in_focus { diff_arguments(check, expected, &record.entries[index], false)? } else { None } {
            Some(lines) => {
                format!("{number}\n{}", lines.iter().map(|line| format!("        {line}\n")).collect::<String>())
            }
            None => format!("{number}: {}{}\n", check.pad(), record.show(check, index, Some(expected))?),
        };
    }
    Ok(text)
}

/// The lines of a diff of two argument lists, if any pair of arguments is worth one.
fn diff_arguments(
    check: &mut Check,
    expected: &JsValue,
    received: &JsValue,
    both_sides: bool,
) -> JsResult<Option<Vec<String>>> {
    let (expected, received, paint) = (expected.items(check.cx)?, received.items(check.cx)?, check.paint());
    let mut comparable = Vec::new();
    for (a, b) in expected.iter().zip(&received) {
        comparable.push(message::comparable(a, b, check.cx)? && !is_asymmetric(a, check.cx)?);
    }
    if !comparable.contains(&true) {
        return Ok(None);
    }
    let (layout, mut lines) = (Layout::new(paint, crate::config(check.cx).expand), Vec::new());
    for index in 0..if both_sides { expected.len().max(received.len()) } else { received.len() } {
        let (a, b) = (expected.get(index), received.get(index));
        if let (Some(a), Some(b)) = (a, b) {
            let equal = equals(a, b, Rules::EQUAL, check.cx)?;
            let worth_it = !equal && comparable.get(index) == Some(&true);
            let diff = if worth_it { diff::values(a, b, &layout, check.cx)? } else { None };
            if let Some(diff) = diff.filter(|diff| diff.contains("- Expected")) {
                lines.extend(format!("{diff},").split('\n').skip(3).map(str::to_owned));
                continue;
            } else if equal || !both_sides {
                lines.push(format!("  {},", show_against(check, b, Some(a))?));
                continue;
            }
        }
        lines.extend(a.map(|a| paint.expected(&format!("- {}", check.stringify(a))) + ","));
        lines.extend(b.map(|b| paint.received(&format!("+ {}", check.stringify(b))) + ","));
    }
    Ok(Some(lines))
}
