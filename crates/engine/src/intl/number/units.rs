//! The names of units. ICU4X has them for length, area, volume, mass and time; the rest are in English.

use icu_experimental::dimension::provider::units::categorized_display_names::*;
use icu_plurals::{PluralCategory, PluralOperands};
use icu_provider::DataPayload;

use super::style::Amount;
use crate::intl::{load, load_localized};

const LOCALIZED: &str = "acre centimeter day fluid-ounce foot gallon gram hectare hour inch kilogram kilometer liter \
    meter microsecond mile mile-scandinavian milliliter millimeter millisecond minute month nanosecond ounce pound \
    second stone week yard year";

/// A unit, and what follows the digits when it is short and when it is narrow.
const ENGLISH: [(&str, &str, &str); 19] = [
    ("bit", " bit", "bit"),
    ("kilobit", " kb", "kb"),
    ("megabit", " Mb", "Mb"),
    ("gigabit", " Gb", "Gb"),
    ("terabit", " Tb", "Tb"),
    ("byte", " byte", "B"),
    ("kilobyte", " kB", "kB"),
    ("megabyte", " MB", "MB"),
    ("gigabyte", " GB", "GB"),
    ("terabyte", " TB", "TB"),
    ("petabyte", " PB", "PB"),
    ("celsius", "°C", "°C"),
    ("fahrenheit", "°F", "°"),
    ("degree", " deg", "°"),
    ("percent", "%", "%"),
    ("kilometer-per-hour", " km/h", "km/h"),
    ("meter-per-second", " m/s", "m/s"),
    ("mile-per-hour", " mph", "mph"),
    ("mile-per-gallon", " mpg", "mpg"),
];

pub(super) fn is_sanctioned(unit: &str) -> bool {
    let is_simple = |unit| LOCALIZED.split(' ').any(|it| it == unit) || ENGLISH.iter().any(|it| it.0 == unit);
    unit.splitn(2, "-per-").all(|part| !part.contains("-per-") && is_simple(part))
}

/// `digits` with the name of `unit`.
pub(super) fn phrase(unit: &str, width: &str, digits: &str, amount: &Amount<'_>) -> String {
    in_plural(unit, width, digits, amount, amount.plural.0)
}

fn in_plural(unit: &str, width: &str, digits: &str, amount: &Amount<'_>, count: PluralOperands) -> String {
    let english = ENGLISH.iter().find(|it| it.0 == unit);
    if let Some((_, short, narrow)) = english.filter(|_| width != "long") {
        return format!("{digits}{}", if width == "short" { short } else { narrow });
    }
    if let Some((unit, per)) = unit.split_once("-per-") {
        let per = in_plural(per, if width == "long" { "long" } else { "narrow" }, "", amount, 1_u8.into());
        let joint = if width == "long" { " per " } else { "/" };
        return format!("{}{joint}{}", in_plural(unit, width, digits, amount, count), per.trim());
    }
    let plural = if amount.plural.1.category_for(count) == PluralCategory::One { "" } else { "s" };
    localized(&format!("{width}-{unit}"), digits, amount, count).unwrap_or_else(|| match unit {
        "celsius" => format!("{digits} degree{plural} Celsius"),
        "fahrenheit" => format!("{digits} degree{plural} Fahrenheit"),
        "percent" => format!("{digits} percent"),
        _ => format!("{digits} {unit}{plural}"),
    })
}

fn localized(key: &str, digits: &str, amount: &Amount<'_>, count: PluralOperands) -> Option<String> {
    // Which table holds a unit depends on the region, and the root locale has an entry in each.
    macro_rules! first_of {
        ($($marker:ty),*) => {
            None$(.or_else(|| load_localized::<$marker>(amount.locale, key).map(DataPayload::cast)))*
                $(.or_else(|| load::<$marker>(amount.locale, key).map(DataPayload::cast)))*
        };
    }
    let names: DataPayload<UnitsNamesAreaCoreV1> = first_of!(
        UnitsNamesDurationCoreV1,
        UnitsNamesDurationExtendedV1,
        UnitsNamesDurationOutlierV1,
        UnitsNamesLengthCoreV1,
        UnitsNamesLengthExtendedV1,
        UnitsNamesLengthOutlierV1,
        UnitsNamesMassCoreV1,
        UnitsNamesMassExtendedV1,
        UnitsNamesMassOutlierV1,
        UnitsNamesVolumeCoreV1,
        UnitsNamesVolumeExtendedV1,
        UnitsNamesVolumeOutlierV1,
        UnitsNamesAreaCoreV1,
        UnitsNamesAreaExtendedV1,
        UnitsNamesAreaOutlierV1
    )?;
    Some(names.get().get(count, amount.plural.1).interpolate([digits]).to_string())
}
