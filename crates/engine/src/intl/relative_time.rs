//! `Intl.RelativeTimeFormat`.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use fixed_decimal::{Decimal, FloatPrecision, Sign, SignedRoundingMode, UnsignedRoundingMode};
use icu_decimal::DecimalFormatter;
use icu_experimental::relativetime::options::Numeric;
use icu_experimental::relativetime::{
    RelativeTimeFormatter as Icu, RelativeTimeFormatterOptions, RelativeTimeFormatterPreferences,
};
use icu_locale::Locale;
use icu_provider::DataError;

use super::options::{Options, Resolved, numbering_system};
use super::parts::{LITERAL, Parts};
use super::{Format, format, missing_data};
use crate::js;

type Constructor = fn(RelativeTimeFormatterPreferences, RelativeTimeFormatterOptions) -> Result<Icu, DataError>;

const STYLES: [&str; 3] = ["long", "short", "narrow"];

const UNITS: [(&str, [Constructor; 3]); 8] = [
    ("second", [Icu::try_new_long_second, Icu::try_new_short_second, Icu::try_new_narrow_second]),
    ("minute", [Icu::try_new_long_minute, Icu::try_new_short_minute, Icu::try_new_narrow_minute]),
    ("hour", [Icu::try_new_long_hour, Icu::try_new_short_hour, Icu::try_new_narrow_hour]),
    ("day", [Icu::try_new_long_day, Icu::try_new_short_day, Icu::try_new_narrow_day]),
    ("week", [Icu::try_new_long_week, Icu::try_new_short_week, Icu::try_new_narrow_week]),
    ("month", [Icu::try_new_long_month, Icu::try_new_short_month, Icu::try_new_narrow_month]),
    ("quarter", [Icu::try_new_long_quarter, Icu::try_new_short_quarter, Icu::try_new_narrow_quarter]),
    ("year", [Icu::try_new_long_year, Icu::try_new_short_year, Icu::try_new_narrow_year]),
];

struct RelativeTimeFormat {
    locale: Locale,
    style: usize,
    numeric: Numeric,
    resolved: Resolved,
}

pub(super) fn class(cx: &Context) -> JsObject {
    super::class::<RelativeTimeFormat>(|class| class.method("format", 2, format::<RelativeTimeFormat>), cx)
}

impl Format for RelativeTimeFormat {
    const NAME: &str = "RelativeTimeFormat";

    fn new(args: &[JsValue], cx: &mut Context) -> JsResult<Self> {
        let (locale, options, mut resolved) = Options::read(Self::NAME, args, cx)?;
        let (style, numeric) =
            (options.one_of("style", &STYLES, cx)?, options.one_of("numeric", &["always", "auto"], cx)?);
        resolved.text("style", style);
        resolved.text("numeric", numeric);
        resolved.text("numberingSystem", &numbering_system(&locale));
        let style = STYLES.iter().position(|it| *it == style).unwrap_or_default();
        Ok(Self { locale, style, numeric: if numeric == "auto" { Numeric::Auto } else { Numeric::Always }, resolved })
    }

    fn parts(&self, args: &[JsValue], cx: &mut Context) -> JsResult<Parts> {
        let (number, name) = (js::arg(args, 0).to_number(cx)?, js::string_arg(args, 1, cx)?);
        let mut value = Decimal::try_from_f64(number, FloatPrecision::RoundTrip).map_err(|_| {
            js::range_error("Value need to be finite number for Intl.RelativeTimeFormat.prototype.format()")
        })?;
        let found = UNITS.iter().find(|(unit, _)| *unit == name.strip_suffix('s').unwrap_or(&name));
        let (unit, constructors) = found.ok_or_else(|| {
            js::range_error(format!("Invalid unit argument for Intl.RelativeTimeFormat.prototype.format() '{name}'"))
        })?;
        value.round_with_mode(-3, SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand));
        value.trim_end();
        let mut options = RelativeTimeFormatterOptions::default();
        options.numeric = self.numeric;
        let formatter = constructors[self.style]((&self.locale).into(), options).map_err(missing_data)?;
        let digits = DecimalFormatter::try_new((&self.locale).into(), Default::default()).map_err(missing_data)?;
        let phrase = formatter.format(value.clone()).to_string();
        Ok(Parts {
            unit: Some(unit),
            ..Parts::of(&digits.format(&value.with_sign(Sign::None))).within(&phrase, LITERAL)
        })
    }

    fn resolved_options(&self) -> &Resolved {
        &self.resolved
    }
}
