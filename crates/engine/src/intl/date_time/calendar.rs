//! The calendars that dates are shown in: those that some locale uses by default.

use boa_engine::JsResult;
use icu_calendar::Iso;
use icu_calendar::cal::{Buddhist, Gregorian, Persian};
use icu_datetime::FixedCalendarDateTimeFormatter;
use icu_datetime::fieldsets::builder::FieldSetBuilder;
use icu_datetime::fieldsets::enums::CompositeFieldSet;
use icu_datetime::pattern::{DateTimePattern, FixedCalendarDateTimeNames};
use icu_locale::Locale;
use icu_time::zone::models::AtTime;
use icu_time::{TimeZoneInfo, ZonedDateTime};
use writeable::TryWriteable;

use crate::intl::missing_data;
use crate::intl::zone::zone_at;

/// An instant as the clocks of some zone show it.
pub(super) type Moment = ZonedDateTime<Iso, TimeZoneInfo<AtTime>>;

/// Writes one field of a moment.
pub(super) type FieldWriter = Box<dyn Fn(&Moment) -> String>;

pub(super) fn moment(zone: &jiff::tz::TimeZone, ms: f64) -> Moment {
    let zone = zone_at(zone, ms);
    let local = ZonedDateTime::from_epoch_milliseconds_and_utc_offset(ms as i64, zone.offset().unwrap_or_default());
    ZonedDateTime { date: local.date, time: local.time, zone }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Calendar {
    Gregorian,
    Buddhist,
    Persian,
}

/// Runs `$body` with `$type` and `$value` standing for the calendar, since ICU4X is generic over it.
macro_rules! with_calendar {
    ($calendar:expr, |$type:ident, $value:ident| $body:expr) => {
        with_calendar!(@arms $calendar, $type, $value, $body, Gregorian Buddhist Persian)
    };
    (@arms $calendar:expr, $type:ident, $value:ident, $body:expr, $($name:ident)*) => {
        match $calendar {$(
            Calendar::$name => {
                type $type = $name;
                let $value = |at: &Moment| ZonedDateTime { date: at.date.to_calendar($name), time: at.time, zone: at.zone };
                $body
            }
        )*}
    };
}

impl Calendar {
    /// The calendar called `name`, or else the locale's own.
    pub(super) fn resolve(name: Option<&str>, locale: &Locale) -> Self {
        match (name, locale.id.language.as_str()) {
            (Some("buddhist"), _) | (None, "th") => Self::Buddhist,
            (Some("persian"), _) | (None, "fa" | "ps") => Self::Persian,
            _ => Self::Gregorian,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gregorian => "gregory",
            Self::Buddhist => "buddhist",
            Self::Persian => "persian",
        }
    }

    /// The locale's pattern for `set`, as used for a recent date.
    pub(super) fn pattern(self, locale: &Locale, set: FieldSetBuilder) -> JsResult<String> {
        let set = set.build_composite().map_err(missing_data)?;
        let recent = moment(&jiff::tz::TimeZone::UTC, 1.6e12);
        with_calendar!(self, |C, convert| {
            let formatter =
                FixedCalendarDateTimeFormatter::<C, _>::try_new(locale.into(), set).map_err(missing_data)?;
            Ok(formatter.format(&convert(&recent)).pattern().to_string())
        })
    }

    /// A writer for a field such as `MMMM`.
    pub(super) fn writer(self, locale: &Locale, field: &str) -> JsResult<FieldWriter> {
        let pattern: DateTimePattern = field.parse().map_err(missing_data)?;
        with_calendar!(self, |C, convert| {
            let mut names =
                FixedCalendarDateTimeNames::<C, CompositeFieldSet>::try_new(locale.into()).map_err(missing_data)?;
            names.include_for_pattern(&pattern).map_err(missing_data)?;
            Ok(Box::new(move |at| {
                let formatted = names.with_pattern_unchecked(&pattern).format(&convert(at));
                formatted.try_write_to_string().unwrap_or_else(|(_, approximate)| approximate).into_owned()
            }))
        })
    }
}
