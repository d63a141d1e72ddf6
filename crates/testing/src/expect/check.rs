//! One call of a built-in matcher: its operands, and the means to word its failure.

use boa_engine::{Context, JsError, JsResult, JsValue};
use vuelet_engine::js;

use super::message::{self, Hint};
use crate::paint::{Ink, Paint};
use crate::pretty::escape_string;
use crate::value::{Inspect, error};

/// The failure message, or `None` where the assertion holds.
pub(crate) type Verdict = JsResult<Option<String>>;

pub(crate) type Matcher = fn(&mut Check) -> Verdict;

/// Whose value is at fault in a misused matcher.
#[derive(Clone, Copy)]
pub(crate) enum Operand {
    Expected,
    Received,
}

pub(crate) struct Check<'a> {
    pub cx: &'a mut Context,
    pub name: &'a str,
    pub received: &'a JsValue,
    pub args: &'a [JsValue],
    pub is_not: bool,
    /// `resolves`, `rejects` or nothing.
    pub promise: &'a str,
    /// An error made where the assertion was written, if the matcher runs later than that.
    pub site: Option<&'a JsValue>,
    /// What the hint calls the arguments.
    pub parameters: [(&'static str, Ink); 2],
    /// What the hint calls the received value, if not `received`.
    pub subject: Option<String>,
    pub comment: &'static str,
    /// Whether a failure lets the test go on, and fails it at its end.
    pub deferred: bool,
}

impl<'a> Check<'a> {
    pub(crate) fn new(name: &'a str, received: &'a JsValue, args: &'a [JsValue], cx: &'a mut Context) -> Self {
        let parameters = [("expected", Ink::Expected), ("", Ink::Expected)];
        let (is_not, promise, site, subject, comment, deferred) = (false, "", None, None, "", false);
        Self { cx, name, received, args, is_not, promise, site, parameters, subject, comment, deferred }
    }

    pub(crate) fn arg(&self, index: usize) -> &'a JsValue {
        js::arg(self.args, index)
    }

    /// The first argument, and the received value.
    pub(crate) fn operands(&self) -> (&'a JsValue, &'a JsValue) {
        (self.arg(0), self.received)
    }

    pub(crate) fn paint(&self) -> Paint {
        message::paint(self.cx)
    }

    /// Nothing if `pass` is as it should be; otherwise the hint, and below it what `explain` says.
    pub(crate) fn verdict(&mut self, pass: bool, explain: impl FnOnce(&mut Self) -> JsResult<String>) -> Verdict {
        if pass != self.is_not {
            return Ok(None);
        }
        let explanation = explain(self)?;
        Ok(Some(format!("{}\n\n{explanation}", self.hint())))
    }

    pub(crate) fn hint(&self) -> String {
        let paint = self.paint();
        let named = self.parameters.iter().take_while(|(name, _)| !name.is_empty());
        let hint = Hint {
            name: self.name,
            received: paint.received(self.subject.as_deref().unwrap_or("received")),
            arguments: named.map(|&(name, ink)| paint.with(ink, name)).collect(),
            comment: self.comment,
            is_not: self.is_not,
            promise: self.promise,
        };
        hint.print(paint)
    }

    pub(crate) fn not(&self) -> &'static str {
        if self.is_not { "not " } else { "" }
    }

    /// As wide as [`Self::not`].
    pub(crate) fn pad(&self) -> &'static str {
        if self.is_not { "    " } else { "" }
    }

    pub(crate) fn show_expected(&mut self, value: &JsValue) -> String {
        message::show(value, Ink::Expected, self.cx)
    }

    pub(crate) fn show_received(&mut self, value: &JsValue) -> String {
        message::show(value, Ink::Received, self.cx)
    }

    pub(crate) fn stringify(&mut self, value: &JsValue) -> String {
        message::stringify(value, self.cx)
    }

    /// Two aligned lines: the expected value, after `not` where that applies, and what was received.
    pub(crate) fn both(&mut self, labels: [&str; 2], expected: &JsValue, received: &str) -> String {
        let expected = format!("{}{}", self.not(), self.show_expected(expected));
        message::rows(&[(labels[0], &expected), (labels[1], &format!("{}{received}", self.pad()))])
    }

    /// A received string, with the part that matched a substring or a pattern marked.
    pub(crate) fn show_match(&mut self, received: &JsValue, wanted: &JsValue) -> JsResult<String> {
        let text = received.text(self.cx)?;
        let part = match wanted.prop("exec", self.cx)?.is_callable() {
            true => wanted.invoke("exec", std::slice::from_ref(received), self.cx)?.prop(0, self.cx)?.as_text(),
            false => wanted.as_text(),
        };
        let Some((part, (before, after))) = part.and_then(|part| Some((part.clone(), text.split_once(&part)?))) else {
            return Ok(self.show_received(received));
        };
        let part = self.paint().with(Ink::Inverse, &escape_string(&part));
        Ok(self.paint().received(&format!("\"{}{part}{}\"", escape_string(before), escape_string(after))))
    }

    pub(crate) fn difference(&mut self, expected: &JsValue, received: &JsValue, labels: [&str; 2]) -> JsResult<String> {
        message::difference([expected, received], labels, crate::config(self.cx).expand, self.cx)
    }

    pub(crate) fn with_type(&mut self, operand: Operand, value: &JsValue) -> String {
        let (name, shown) = match operand {
            Operand::Expected => ("Expected", self.show_expected(value)),
            Operand::Received => ("Received", self.show_received(value)),
        };
        message::with_type(name, value, &shown, self.cx)
    }

    /// The error for a matcher that was called wrongly, which `.not` cannot turn into a pass.
    pub(crate) fn misuse(&self, general: &str, specific: Option<&str>) -> JsError {
        error(message::matcher_error(&self.hint(), general, specific, self.paint()))
    }

    /// Refuses the first argument or the received value unless `valid`.
    pub(crate) fn require(&mut self, valid: bool, operand: Operand, rule: &str) -> JsResult<()> {
        if valid {
            return Ok(());
        }
        let (who, value) = match operand {
            Operand::Expected => (self.paint().expected("expected"), self.arg(0)),
            Operand::Received => (self.paint().received("received"), self.received),
        };
        let specific = self.with_type(operand, value);
        Err(self.misuse(&format!("{who} {rule}"), Some(&specific)))
    }

    pub(crate) fn require_no_argument(&mut self) -> JsResult<()> {
        self.parameters[0].0 = "";
        if self.arg(0).is_undefined() {
            return Ok(());
        }
        let specific = self.with_type(Operand::Expected, self.arg(0));
        Err(self.misuse("this matcher must not have an expected argument", Some(&specific)))
    }

    pub(crate) fn require_numeric(&mut self, operand: Operand) -> JsResult<()> {
        let value = if matches!(operand, Operand::Expected) { self.arg(0) } else { self.received };
        self.require(value.is_number() || value.is_bigint(), operand, "value must be a number or bigint")
    }

    pub(crate) fn require_count(&mut self) -> JsResult<usize> {
        let count = as_count(self.arg(0));
        self.require(count.is_some(), Operand::Expected, "value must be a non-negative integer")?;
        Ok(count.unwrap_or_default())
    }

    /// `Expected constructor: Name`, and the same for the received value's constructor where that tells more.
    pub(crate) fn constructors(&mut self, expected: &JsValue, received: &JsValue) -> JsResult<String> {
        let line = |label: &str, class: &JsValue, gap: &str, ink: Ink, check: &mut Self| {
            Ok::<_, JsError>(match class.prop("name", check.cx)?.as_text() {
                None => format!("{label} constructor name is not a string"),
                Some(name) if name.is_empty() => format!("{label} constructor name is an empty string"),
                Some(name) => format!("{label} constructor: {gap}{}", check.paint().with(ink, &name)),
            })
        };
        let mut text = line("Expected", expected, self.not(), Ink::Expected, self)? + "\n";
        let class = received.prop("constructor", self.cx)?;
        if !class.is_callable() || self.is_not && class.strict_equals(expected) {
            return Ok(text);
        }
        match (expected.name(self.cx)?, class.name(self.cx)?) {
            (Some(parent), Some(_)) if self.is_not => {
                let direct = class.prototype(self.cx)?.strict_equals(expected);
                text += &line("Received", &class, self.pad(), Ink::Received, self)?;
                text += if direct { " extends " } else { " extends … extends " };
                text += &self.paint().expected(&parent);
            }
            _ => text += &line("Received", &class, "", Ink::Received, self)?,
        }
        Ok(text + "\n")
    }
}

/// The value, if it is a safe integer and not negative.
pub(crate) fn as_count(value: &JsValue) -> Option<usize> {
    const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
    value
        .as_number()
        .filter(|number| number.fract() == 0.0 && (0.0..=MAX_SAFE_INTEGER).contains(number))
        .map(|n| n as usize)
}
