//! `Intl.NumberFormat`.

mod digits;
mod style;
mod units;

use std::rc::Rc;

use boa_engine::value::PreferredType;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use fixed_decimal::{Decimal, FloatPrecision, Sign, SignDisplay};
use icu_decimal::options::GroupingStrategy;
use icu_decimal::{CompactDecimalFormatter, DecimalFormatter};
use icu_locale::Locale;
use icu_plurals::{PluralOperands, PluralRules};

use super::options::{Options, Resolved, numbering_system};
use super::parts::Parts;
use super::{Format, bound_format, missing_data, reused};
use crate::js;
use crate::mends::replace;
use digits::Digits;
use style::{Amount, Style};

enum Notation {
    Standard,
    /// With an exponent that is a multiple of this.
    Scientific(i16),
    Compact(Box<CompactDecimalFormatter>),
}

struct NumberFormat {
    locale: Locale,
    style: Style,
    notation: Notation,
    digits: Digits,
    sign_display: SignDisplay,
    formatter: DecimalFormatter,
    plurals: PluralRules,
    resolved: Resolved,
}

pub(super) fn install(cx: &Context) {
    let constructors = cx.intrinsics().constructors();
    for class in [constructors.number(), constructors.bigint()] {
        replace(&class.prototype(), "toLocaleString", to_locale_string, cx);
    }
}

pub(super) fn class(cx: &Context) -> JsObject {
    super::class::<NumberFormat>(|class| class.getter("format", bound_format::<NumberFormat>), cx)
}

fn to_locale_string(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let format = reused("number", args, cx, |cx| NumberFormat::new(args, cx).map(Rc::new))?;
    format.text(std::slice::from_ref(this), cx)
}

fn read_grouping(
    options: &Options,
    is_compact: bool,
    resolved: &mut Resolved,
    cx: &mut Context,
) -> JsResult<GroupingStrategy> {
    let name = match options.get("useGrouping", cx)? {
        Some(off) if !off.to_boolean() => {
            resolved.value("useGrouping", false);
            return Ok(GroupingStrategy::Never);
        }
        Some(on) if on.is_boolean() => Some("always"),
        _ => options.choice("useGrouping", &["min2", "auto", "always", "true", "false"], cx)?,
    };
    let name = name.filter(|it| !matches!(*it, "true" | "false")).unwrap_or(if is_compact { "min2" } else { "auto" });
    resolved.text("useGrouping", name);
    Ok(match name {
        "min2" => GroupingStrategy::Min2,
        "always" => GroupingStrategy::Always,
        _ => GroupingStrategy::Auto,
    })
}

impl Format for NumberFormat {
    const NAME: &str = "NumberFormat";

    fn new(args: &[JsValue], cx: &mut Context) -> JsResult<Self> {
        let (locale, options, mut resolved) = Options::read(Self::NAME, args, cx)?;
        resolved.text("numberingSystem", &numbering_system(&locale));
        let style = Style::read(&options, &mut resolved, cx)?;
        let notation = options.one_of("notation", &["standard", "scientific", "engineering", "compact"], cx)?;
        let digits = Digits::read(&options, style.fraction_digits(&locale), notation == "compact", cx)?;
        digits.report_digits(&mut resolved);
        let grouping = read_grouping(&options, notation == "compact", &mut resolved, cx)?;
        resolved.text("notation", notation);
        let width = options.one_of("compactDisplay", &["short", "long"], cx)?;
        let notation = match notation {
            "scientific" => Notation::Scientific(1),
            "engineering" => Notation::Scientific(3),
            "compact" => {
                resolved.text("compactDisplay", width);
                let is_long = width == "long" && !matches!(style, Style::Currency { .. });
                let make = if is_long {
                    CompactDecimalFormatter::try_new_long
                } else {
                    CompactDecimalFormatter::try_new_short
                };
                Notation::Compact(Box::new(make((&locale).into(), grouping.into()).map_err(missing_data)?))
            }
            _ => Notation::Standard,
        };
        let sign_display = options.one_of("signDisplay", &["auto", "never", "always", "exceptZero", "negative"], cx)?;
        resolved.text("signDisplay", sign_display);
        digits.report_rounding(&mut resolved);
        let sign_display = match sign_display {
            "never" => SignDisplay::Never,
            "always" => SignDisplay::Always,
            "exceptZero" => SignDisplay::ExceptZero,
            "negative" => SignDisplay::Negative,
            _ => SignDisplay::Auto,
        };
        let formatter = DecimalFormatter::try_new((&locale).into(), grouping.into()).map_err(missing_data)?;
        let plurals = PluralRules::try_new_cardinal((&locale).into()).map_err(missing_data)?;
        Ok(Self { locale, style, notation, digits, sign_display, formatter, plurals, resolved })
    }

    fn parts(&self, args: &[JsValue], cx: &mut Context) -> JsResult<Parts> {
        let value = js::arg(args, 0).to_primitive(cx, PreferredType::Number)?;
        // Strings and big integers keep all of their digits.
        let exact = if value.is_string() || value.is_bigint() { js::to_text(&value, cx)?.parse().ok() } else { None };
        let number = if exact.is_some() { 0.0 } else { value.to_numeric_number(cx)? };
        let (digits, shown, operands) =
            match exact.or_else(|| Decimal::try_from_f64(number, FloatPrecision::RoundTrip).ok()) {
                Some(decimal) => self.finite(decimal),
                None if number.is_nan() => (Parts::single("nan", "NaN"), 0.into(), 0_u8.into()),
                None => (Parts::single("infinity", "∞"), (number.signum() as i8).into(), 0_u8.into()),
            };
        let sign = shown.with_sign_display(self.sign_display).sign;
        let sample = Parts::of(&self.formatter.format(&Decimal::from(1).with_sign(sign))).pieces;
        let mut around =
            sample.split(|(kind, _)| *kind == "integer").map(|it| Parts { pieces: it.to_vec(), unit: None });
        Ok(self.style.dress(&Amount {
            locale: &self.locale,
            digits,
            sign: (around.next().unwrap_or_default(), around.next().unwrap_or_default()),
            is_negative: sign == Sign::Negative,
            plural: (operands, &self.plurals),
        }))
    }

    fn resolved_options(&self) -> &Resolved {
        &self.resolved
    }
}

impl NumberFormat {
    fn exponent(&self, magnitude: i16) -> i16 {
        match &self.notation {
            Notation::Standard => 0,
            Notation::Scientific(step) => magnitude.div_euclid(*step) * step,
            Notation::Compact(compact) => compact.compact_exponent_for_magnitude(magnitude).into(),
        }
    }

    /// The number without its sign, the rounded value, and what decides the plural of a unit after it.
    fn finite(&self, mut number: Decimal) -> (Parts, Decimal, PluralOperands) {
        if matches!(self.style, Style::Percent) {
            number.multiply_pow10(2);
        }
        let scaled = |exponent: i16| {
            let mut scaled = number.clone();
            scaled.multiply_pow10(-exponent);
            scaled.trim_start();
            self.digits.apply(scaled)
        };
        let mut exponent = self.exponent(number.nonzero_magnitude_start());
        // Rounding can carry into the next magnitude: 999,999 is 1M, not 1000K.
        exponent = self.exponent(scaled(exponent).nonzero_magnitude_start() + exponent);
        let shown = scaled(exponent);
        let unsigned = shown.clone().with_sign(Sign::None);
        let mut parts = Parts::of(&self.formatter.format(&unsigned));
        match &self.notation {
            Notation::Standard => {}
            Notation::Scientific(_) => {
                parts.push("exponentSeparator", "E");
                for (kind, text) in Parts::of(&self.formatter.format(&exponent.into())).pieces {
                    parts.push(if kind == "minusSign" { "exponentMinusSign" } else { "exponentInteger" }, &text);
                }
            }
            Notation::Compact(compact) => {
                if let Ok(phrase) = compact.format_with_exponent(&unsigned, exponent as u8) {
                    parts = parts.within(&phrase.to_string(), "compact");
                }
            }
        }
        let mut whole = unsigned;
        whole.multiply_pow10(exponent);
        (parts, shown, (&whole).into())
    }
}
