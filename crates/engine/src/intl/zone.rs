//! Time zones as ICU sees them.

use boa_engine::JsResult;
use icu_datetime::NoCalendarFormatter;
use icu_datetime::fieldsets::zone::SpecificLong;
use icu_time::zone::models::AtTime;
use icu_time::zone::{UtcOffset, ZoneNameTimestamp};
use icu_time::{TimeZone, TimeZoneInfo};

use crate::js;
use crate::mends::date::zone::timestamp;

/// `zone` at the instant `ms`.
pub(super) fn zone_at(zone: &jiff::tz::TimeZone, ms: f64) -> TimeZoneInfo<AtTime> {
    let instant = timestamp(ms);
    let offset = UtcOffset::from_seconds_unchecked(zone.to_offset(instant).seconds());
    let id = TimeZone::from_iana_id(zone.iana_name().unwrap_or(if offset.is_zero() { "UTC" } else { "" }));
    id.with_offset(Some(offset)).with_zone_name_timestamp(ZoneNameTimestamp::from_epoch_seconds(instant.as_second()))
}

/// The English name of `zone` at the instant `ms`, such as `Eastern Standard Time`.
pub(crate) fn long_zone_name(zone: &jiff::tz::TimeZone, ms: f64) -> String {
    let formatter = NoCalendarFormatter::try_new(icu_locale::locale!("en-US").into(), SpecificLong);
    formatter.map(|formatter| formatter.format(&zone_at(zone, ms)).to_string()).unwrap_or_default()
}

/// The zone with this IANA name, in any case.
pub(super) fn find_zone(name: &str) -> JsResult<jiff::tz::TimeZone> {
    jiff::tz::TimeZone::get(name).map_err(|_| js::range_error(format!("Invalid time zone specified: {name}")))
}

/// The name that `resolvedOptions` gives for `zone`.
pub(super) fn zone_name(zone: &jiff::tz::TimeZone) -> String {
    let name = zone.iana_name().unwrap_or("UTC");
    if matches!(TimeZone::from_iana_id(name).as_str(), "utc" | "gmt") { "UTC" } else { name }.to_owned()
}
