//! Inputs that hold a number, date or time: their text formats, limits and steps.

use boa_string::JsString;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime, ISOWeekDate, Time, Weekday};
use jiff::tz::Offset;

use super::InputType;
use crate::text::JsText;
use crate::{Dom, DomError, DomResult, NodeId};

const DAY: f64 = 86_400_000.0;

/// The integer at the start of an attribute's value.
pub fn parse_integer(text: &str) -> Option<i64> {
    let text = text.trim_ascii_start();
    let sign = usize::from(text.starts_with(['+', '-']));
    let digits = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
    text[..sign + digits].parse::<f64>().ok().map(|number| number as i64)
}

/// The finite number at the start of an attribute's value.
pub fn parse_float(text: &str) -> Option<f64> {
    crate::text::split_number(text.trim_ascii_start()).map(|(number, _)| number).filter(|number| number.is_finite())
}

/// `count` digits as a number.
fn field<T: std::str::FromStr>(text: &str, count: usize) -> Option<T> {
    (text.len() == count && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().ok())?
}

fn year(text: &str) -> Option<(i16, &str)> {
    let (year, rest) = text.split_once('-')?;
    Some((field(year, 4).filter(|year| *year > 0)?, rest))
}

fn date(text: &str) -> Option<Date> {
    let (year, rest) = year(text)?;
    let (month, day) = rest.split_once('-')?;
    Date::new(year, field(month, 2)?, field(day, 2)?).ok()
}

fn time(text: &str) -> Option<Time> {
    let (hour, rest) = text.split_once(':')?;
    let (minute, rest) = rest.split_once(':').unwrap_or((rest, "00"));
    let (second, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
    let millisecond: i32 = field(&format!("{fraction:0<3}"), 3).filter(|_| !fraction.is_empty())?;
    Time::new(field(hour, 2)?, field(minute, 2)?, field(second, 2)?, millisecond * 1_000_000).ok()
}

fn format_time(time: Time) -> String {
    time.strftime(if time.second() == 0 && time.millisecond() == 0 { "%H:%M" } else { "%H:%M:%S%.3f" }).to_string()
}

impl InputType {
    /// The moment that a date or time value names, in milliseconds since 1970 UTC.
    pub fn parse_moment(self, text: &str) -> Option<f64> {
        let epoch = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
        let moment: DateTime = match self {
            Self::Date => date(text)?.into(),
            Self::Month => date(&format!("{text}-01"))?.into(),
            Self::Week => {
                let (year, week) = year(text)?;
                ISOWeekDate::new(year, field(week.strip_prefix('W')?, 2)?, Weekday::Monday).ok()?.date().into()
            }
            Self::Time => epoch.date().to_datetime(time(text)?),
            Self::DateTime => {
                text.split_once(['T', ' ']).and_then(|(day, clock)| Some(date(day)?.to_datetime(time(clock)?)))?
            }
            _ => return None,
        };
        Some(moment.duration_since(epoch).as_millis() as f64)
    }

    fn format_moment(self, milliseconds: f64) -> Option<String> {
        let moment = Offset::UTC.to_datetime(Timestamp::from_millisecond(milliseconds as i64).ok()?);
        let format = match self {
            Self::Time => return Some(format_time(moment.time())),
            Self::DateTime => return Some(format!("{}T{}", moment.date(), format_time(moment.time()))),
            Self::Month => "%Y-%m",
            Self::Week => "%G-W%V",
            _ => "%Y-%m-%d",
        };
        Some(moment.strftime(format).to_string())
    }

    fn parse_number(self, text: &str) -> Option<f64> {
        match self {
            Self::Number | Self::Range => parse_float(text),
            Self::Month => {
                date(&format!("{text}-01")).map(|it| f64::from(it.year() - 1970) * 12.0 + f64::from(it.month() - 1))
            }
            _ => self.parse_moment(text),
        }
    }

    fn format_number(self, number: f64) -> JsString {
        match self {
            _ if !number.is_finite() => JsString::default(),
            Self::Number | Self::Range => number.into(),
            Self::Month => {
                format!("{:04}-{:02}", 1970.0 + number.div_euclid(12.0), number.floor().rem_euclid(12.0) + 1.0).into()
            }
            _ => self.format_moment(number).unwrap_or_default().into(),
        }
    }
}

/// The values that an input allows: `base` plus any multiple of `size`.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    base: f64,
    size: f64,
}

impl Steps {
    /// How many steps from the base a value lies, without the noise of binary fractions.
    fn count(self, value: f64) -> f64 {
        let count = (value - self.base) / self.size;
        let noise = (value.abs() + self.base.abs()) / self.size * 4.0 * f64::EPSILON;
        if (count - count.round()).abs() <= noise { count.round() } else { count }
    }

    fn value(self, count: f64) -> f64 {
        let value = self.base + count * self.size;
        format!("{value:.14e}").parse().unwrap_or(value)
    }

    pub(super) fn allows(self, value: f64) -> bool {
        self.count(value).fract() == 0.0
    }
}

impl Dom {
    fn number_attribute(&self, id: NodeId, name: &str) -> Option<f64> {
        self.input_type(id).parse_number(&self.attr(id, name)?.utf8())
    }

    /// The minimum and maximum.
    pub(super) fn limits(&self, id: NodeId) -> (Option<f64>, Option<f64>) {
        let is_range = self.input_type(id) == InputType::Range;
        let limit = |name, default| self.number_attribute(id, name).or(is_range.then_some(default));
        (limit("min", 0.0), limit("max", 100.0))
    }

    pub(super) fn steps(&self, id: NodeId) -> Option<Steps> {
        let (default, scale, base) = match self.input_type(id) {
            InputType::Week => (1.0, 7.0 * DAY, -3.0 * DAY),
            InputType::Date => (1.0, DAY, 0.0),
            InputType::Time | InputType::DateTime => (60.0, 1000.0, 0.0),
            _ => (1.0, 1.0, 0.0),
        };
        let step = self.attr(id, "step");
        let size =
            step.and_then(|step| parse_float(&step.utf8())).filter(|size| *size > 0.0).unwrap_or(default) * scale;
        let base = self.number_attribute(id, "min").or_else(|| self.number_attribute(id, "value")).unwrap_or(base);
        (!step.is_some_and(|step| step.is_ignore_case("any"))).then_some(Steps { base, size })
    }

    pub(super) fn sanitize_numeric(&self, id: NodeId, kind: InputType, value: JsString) -> JsString {
        let text = value.utf8();
        // Rust's grammar for floats is HTML's, but for a leading plus and a point with no digit after it.
        let is_float = || {
            text.parse::<f64>().is_ok()
                && !text.starts_with('+')
                && text.split_once('.').is_none_or(|(_, rest)| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let number =
            kind.parse_number(&text).filter(|_| !matches!(kind, InputType::Number | InputType::Range) || is_float());
        match (kind, number, self.limits(id)) {
            (InputType::Range, None, (Some(min), Some(max))) => min.max(min.midpoint(max)).into(),
            (InputType::Range, Some(number), (Some(min), _)) if number < min => min.into(),
            (InputType::Range, Some(number), (_, Some(max))) if number > max => max.into(),
            (InputType::DateTime, Some(number), _) => kind.format_number(number),
            (_, Some(_), _) => value,
            (_, None, _) => JsString::default(),
        }
    }

    /// `valueAsNumber`.
    pub fn value_as_number(&self, id: NodeId) -> Option<f64> {
        self.input_type(id).parse_number(&self.stored_value(id).utf8())
    }

    /// Sets `valueAsNumber` of a numeric input; NaN empties it.
    pub fn set_value_as_number(&mut self, id: NodeId, number: f64) {
        self.control_mut(id).value = self.input_type(id).format_number(number);
    }

    /// Sets `valueAsDate`, in milliseconds, of an input that has one; NaN empties it.
    pub fn set_value_as_date(&mut self, id: NodeId, moment: f64) {
        let text = self.input_type(id).format_moment(moment).filter(|_| moment.is_finite());
        self.control_mut(id).value = text.unwrap_or_default().into();
    }

    /// `stepUp(count)`, or with `up` false, `stepDown(count)`.
    pub fn step_value(&mut self, id: NodeId, count: i32, up: bool) -> DomResult<()> {
        let refuse = |feature| {
            let method = if up { "stepUp" } else { "stepDown" };
            let message = format!(
                "Failed to invoke '{method}' method on 'HTMLInputElement': This input element does not support {feature}."
            );
            DomError::new("InvalidStateError", message)
        };
        if !self.input_type(id).is_numeric() {
            return Err(refuse("Number values"));
        }
        let steps = self.steps(id).ok_or_else(|| refuse("value step"))?;
        let (min, max) = self.limits(id);
        let lowest = min.map_or(f64::MIN, |min| steps.count(min).ceil());
        let highest = max.map_or(f64::MAX, |max| steps.count(max).floor());
        let from = steps.count(self.value_as_number(id).unwrap_or(0.0));
        let to = match (from.fract() == 0.0, up) {
            (true, true) => from + f64::from(count),
            (true, false) => from - f64::from(count),
            (false, true) => from.ceil(),
            (false, false) => from.floor(),
        };
        let to = to.max(lowest).min(highest);
        if lowest <= highest && (to == from || (to > from) == up) {
            self.set_value_as_number(id, steps.value(to));
        }
        Ok(())
    }
}
