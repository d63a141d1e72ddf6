//! `Intl.DateTimeFormat`.

mod calendar;
mod pattern;

use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use fixed_decimal::Decimal;
use icu_datetime::fieldsets::builder::ZoneStyle;
use icu_decimal::DecimalFormatter;
use icu_locale::Locale;
use jiff::tz::TimeZone;

use super::options::{Options, Resolved, keyword, numbering_system, set_keyword};
use super::parts::{LITERAL, Parts};
use super::zone::{find_zone, zone_name};
use super::{Format, bound_format, missing_data, reused, this_format};
use crate::js;
use crate::mends::date::this_time;
use crate::mends::date::zone::LocalZone;
use crate::mends::replace;
use calendar::{Calendar, FieldWriter, Moment, moment};
use pattern::{Fields, Item, Pattern, Patterns, find};

/// The names of widths, from one pattern letter to five.
const WIDTHS: [&str; 5] = ["numeric", "2-digit", "short", "long", "narrow"];

const STYLES: [&str; 4] = ["full", "long", "medium", "short"];

const HOUR_CYCLES: [(&str, char); 4] = [("h11", 'K'), ("h12", 'h'), ("h23", 'H'), ("h24", 'k')];

const ZONE_NAMES: [(&str, ZoneStyle); 6] = [
    ("short", ZoneStyle::SpecificShort),
    ("long", ZoneStyle::SpecificLong),
    ("shortOffset", ZoneStyle::LocalizedOffsetShort),
    ("longOffset", ZoneStyle::LocalizedOffsetLong),
    ("shortGeneric", ZoneStyle::GenericShort),
    ("longGeneric", ZoneStyle::GenericLong),
];

/// The name of each field, and its pattern letters, in the order that `resolvedOptions` lists them.
const KINDS: [(&str, &str); 11] = [
    ("weekday", "Ece"),
    ("era", "G"),
    ("year", "yu"),
    ("month", "ML"),
    ("day", "d"),
    ("dayPeriod", "abB"),
    ("hour", "hHKk"),
    ("minute", "m"),
    ("second", "s"),
    ("fractionalSecond", "S"),
    ("timeZoneName", "zOvV"),
];

/// Fields, from the smallest span of time to the largest.
const BY_SIZE: [&[&str]; 5] = [
    &["fractionalSecond", "second", "minute", "hour"],
    &["dayPeriod"],
    &["day", "weekday"],
    &["month"],
    &["year", "era"],
];

/// Who is asking, which decides the fields that are shown when the options name none.
#[derive(Clone, Copy, Debug)]
enum Caller {
    Constructor,
    Date,
    Time,
    DateAndTime,
}

enum Piece {
    Literal(char),
    Field(&'static str, FieldWriter),
}

struct DateTimeFormat {
    zone: TimeZone,
    pieces: Vec<Piece>,
    resolved: Resolved,
}

pub(super) fn install(cx: &Context) {
    let date = cx.intrinsics().constructors().date().prototype();
    replace(&date, "toLocaleString", |this, args, cx| to_locale(Caller::DateAndTime, this, args, cx), cx);
    replace(&date, "toLocaleDateString", |this, args, cx| to_locale(Caller::Date, this, args, cx), cx);
    replace(&date, "toLocaleTimeString", |this, args, cx| to_locale(Caller::Time, this, args, cx), cx);
}

pub(super) fn class(cx: &Context) -> JsObject {
    super::class::<DateTimeFormat>(
        |class| class.getter("format", bound_format::<DateTimeFormat>).method("formatRange", 2, format_range),
        cx,
    )
}

fn to_locale(caller: Caller, this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let time = this_time(this, cx)?;
    if time.is_nan() {
        return Ok(js::string("Invalid Date"));
    }
    let kind = format!("{caller:?} {:?}", LocalZone::of(cx).get().iana_name());
    let format = reused(&kind, args, cx, |cx| DateTimeFormat::build(caller, args, cx).map(Rc::new))?;
    format.text(&[time.into()], cx)
}

fn format_range(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let format = this_format::<DateTimeFormat>(this)?;
    let (start, end) = (format.moment(js::arg(args, 0), cx)?, format.moment(js::arg(args, 1), cx)?);
    let (start, end) = (format.write(&start).pieces, format.write(&end).pieces);
    let text = |pieces: &[(&str, String)]| pieces.iter().map(|(_, text)| text.as_str()).collect::<String>();
    // What both ends share, above the largest field that differs, is said once. ICU4X has no stable patterns for
    // this, so every locale follows the English ones.
    let size = |kind: &str| BY_SIZE.iter().position(|it| it.contains(&kind));
    let Some(largest) = start.iter().zip(&end).filter(|(a, b)| a != b).filter_map(|(a, _)| size(a.0)).max() else {
        return Ok(js::string(&text(&start)));
    };
    let is_terse =
        |(kind, text): &(&str, String)| *kind == "hour" || (*kind == "month" && text.chars().all(char::is_numeric));
    let in_full = Some(largest) >= size("day") && start.iter().any(is_terse);
    let repeats = |(kind, _): &(&str, String)| in_full || size(kind).is_some_and(|size| size <= largest);
    let from = start.iter().position(repeats).unwrap_or(0);
    let to = start.iter().rposition(repeats).map_or(start.len(), |at| at + 1);
    Ok(js::string(&format!("{}\u{2009}–\u{2009}{}", text(&start[..to]), text(end.get(from..).unwrap_or_default()))))
}

fn decimal_point(locale: &Locale) -> char {
    let mut tenth = Decimal::from(1);
    tenth.multiply_pow10(-1);
    let formatter = DecimalFormatter::try_new(locale.into(), Default::default()).ok();
    formatter.and_then(|formatter| formatter.format_to_string(&tenth).chars().nth(1)).unwrap_or('.')
}

fn read_fields(options: &Options, cx: &mut Context) -> JsResult<Fields> {
    let (numbers, words) = WIDTHS.split_at(2);
    let mut width = |name, choices: &[&'static str]| {
        let choice = options.choice(name, choices, cx)?;
        JsResult::Ok(WIDTHS.iter().position(|it| Some(*it) == choice).map_or(0, |at| at + 1))
    };
    Ok(Fields {
        weekday: width("weekday", words)?,
        era: width("era", words)?,
        year: width("year", numbers)?,
        month: width("month", &WIDTHS)?,
        day: width("day", numbers)?,
        day_period: width("dayPeriod", words)?,
        hour: width("hour", numbers)?,
        minute: width("minute", numbers)?,
        second: width("second", numbers)?,
        fraction: options.number("fractionalSecondDigits", 1..=3, cx)?.unwrap_or(0) as usize,
        zone: {
            let choice = options.choice("timeZoneName", &ZONE_NAMES.map(|it| it.0), cx)?;
            ZONE_NAMES.iter().find(|it| Some(it.0) == choice).map(|it| it.1)
        },
    })
}

fn with_defaults(mut fields: Fields, caller: Caller) -> Fields {
    let is_blank = !fields.has_date() && !fields.has_time();
    let (date, time) = match caller {
        Caller::Constructor => (is_blank, false),
        Caller::Date => (!fields.has_date(), false),
        Caller::Time => (false, !fields.has_time()),
        Caller::DateAndTime => (is_blank, is_blank),
    };
    if date {
        (fields.year, fields.month, fields.day) = (1, 1, 1);
    }
    if time {
        (fields.hour, fields.minute, fields.second) = (1, 1, 1);
    }
    fields
}

/// The hour cycle that the options or the locale's `hc` keyword ask for.
fn read_hour_cycle(
    options: &Options,
    patterns: &Patterns<'_>,
    cx: &mut Context,
) -> JsResult<Option<(&'static str, char)>> {
    let twelve = options.get("hour12", cx)?.map(|value| value.to_boolean());
    let name = options.choice("hourCycle", &HOUR_CYCLES.map(|it| it.0), cx)?.map(str::to_owned);
    let name = match twelve {
        // A locale that counts from midnight as 0 keeps doing so on the other clock, and likewise for 12.
        Some(twelve) => Some(match (twelve, find(&patterns.for_styles(None, Some("short"))?, "h").is_some()) {
            (true, true) => "h12".to_owned(),
            (true, false) => "h11".to_owned(),
            (false, true) => "h24".to_owned(),
            (false, false) => "h23".to_owned(),
        }),
        None => name.or_else(|| keyword(patterns.locale, "hc")),
    };
    Ok(HOUR_CYCLES.into_iter().find(|it| Some(it.0) == name.as_deref()))
}

fn report_fields(pattern: &Pattern, fields: &Fields, resolved: &mut Resolved) {
    for (name, letters) in KINDS {
        let Some((letter, count)) = find(pattern, letters) else { continue };
        match name {
            "era" if fields.era == 0 => {}
            "dayPeriod" if letter == 'a' => {}
            "fractionalSecond" => resolved.value("fractionalSecondDigits", count),
            "timeZoneName" => {
                resolved.text(name, ZONE_NAMES.iter().find(|it| Some(it.1) == fields.zone).map_or("short", |it| it.0))
            }
            "weekday" | "era" | "dayPeriod" => resolved.text(name, WIDTHS[count.clamp(3, 5) - 1]),
            _ => resolved.text(name, WIDTHS[count.clamp(1, 5) - 1]),
        }
    }
}

impl DateTimeFormat {
    fn build(caller: Caller, args: &[JsValue], cx: &mut Context) -> JsResult<Self> {
        let (mut locale, options, mut resolved) = Options::read(Self::NAME, args, cx)?;
        let calendar = options.text("calendar", cx)?.or_else(|| keyword(&locale, "ca"));
        let calendar = Calendar::resolve(calendar.as_deref(), &locale);
        set_keyword(&mut locale, "ca", calendar.name());
        let cycle = read_hour_cycle(&options, &Patterns { locale: &locale, calendar }, cx)?;
        if let Some((_, letter)) = cycle {
            set_keyword(&mut locale, "hc", if matches!(letter, 'h' | 'K') { "h12" } else { "h23" });
        }
        let zone =
            options.text("timeZone", cx)?.map_or_else(|| Ok(LocalZone::of(cx).get()), |name| find_zone(&name))?;
        let fields = read_fields(&options, cx)?;
        let (date_style, time_style) =
            (options.choice("dateStyle", &STYLES, cx)?, options.choice("timeStyle", &STYLES, cx)?);
        let is_styled = date_style.or(time_style).is_some();
        match (caller, date_style, time_style) {
            (Caller::Date, _, Some(_)) => return Err(js::type_error("Invalid option : timeStyle")),
            (Caller::Time, Some(_), _) => return Err(js::type_error("Invalid option : dateStyle")),
            _ if is_styled && fields != Fields::default() => return Err(js::type_error("Invalid option : option")),
            _ => {}
        }

        let (patterns, fields) = (Patterns { locale: &locale, calendar }, with_defaults(fields, caller));
        let mut pattern =
            if is_styled { patterns.for_styles(date_style, time_style)? } else { patterns.for_fields(&fields)? };
        for item in &mut pattern {
            if let (Item::Field(letter @ ('h' | 'H' | 'K'), _), Some((_, wanted))) = (item, cycle) {
                *letter = wanted;
            }
        }
        resolved.text("calendar", calendar.name());
        resolved.text("numberingSystem", &numbering_system(&locale));
        resolved.text("timeZone", &zone_name(&zone));
        if let Some((name, letter)) = HOUR_CYCLES.into_iter().find(|it| find(&pattern, &it.1.to_string()).is_some()) {
            resolved.text("hourCycle", name);
            resolved.value("hour12", matches!(letter, 'h' | 'K'));
        }
        date_style.into_iter().for_each(|style| resolved.text("dateStyle", style));
        time_style.into_iter().for_each(|style| resolved.text("timeStyle", style));
        if !is_styled {
            report_fields(&pattern, &fields, &mut resolved);
        }
        let pieces = pattern.into_iter().map(|item| piece(item, &locale, calendar)).collect::<JsResult<_>>()?;
        Ok(Self { zone, pieces, resolved })
    }

    fn moment(&self, date: &JsValue, cx: &mut Context) -> JsResult<Moment> {
        let time = if date.is_undefined() { cx.clock().system_time_millis() as f64 } else { date.to_number(cx)? };
        if time.abs() <= 8.64e15 {
            Ok(moment(&self.zone, time.trunc()))
        } else {
            Err(js::range_error("Invalid time value"))
        }
    }

    fn write(&self, moment: &Moment) -> Parts {
        let mut parts = Parts::default();
        for piece in &self.pieces {
            match piece {
                Piece::Literal(char) => parts.push(LITERAL, char.encode_utf8(&mut [0; 4])),
                Piece::Field(kind, write) => parts.push(kind, &write(moment)),
            }
        }
        parts
    }
}

fn piece(item: Item, locale: &Locale, calendar: Calendar) -> JsResult<Piece> {
    let (letter, count) = match item {
        Item::Literal(char) => return Ok(Piece::Literal(char)),
        Item::Field(letter, count) => (letter, count),
    };
    let kind = KINDS.iter().find(|(_, letters)| letters.contains(letter)).map_or(LITERAL, |it| it.0);
    // ICU4X has no field for these two.
    let number: fn(&Moment, usize) -> u32 = match letter {
        'k' => |at, _| (u32::from(at.time.hour.number()) + 23) % 24 + 1,
        'S' => |at, count| at.time.subsecond.number() / 10_u32.pow(9 - count as u32),
        _ => return Ok(Piece::Field(kind, calendar.writer(locale, &letter.to_string().repeat(count))?)),
    };
    let digits = DecimalFormatter::try_new(locale.into(), Default::default()).map_err(missing_data)?;
    let write = move |at: &Moment| {
        let mut number = Decimal::from(number(at, count));
        number.pad_start(count as i16);
        digits.format_to_string(&number)
    };
    Ok(Piece::Field(kind, Box::new(write)))
}

impl Format for DateTimeFormat {
    const NAME: &str = "DateTimeFormat";

    fn new(args: &[JsValue], cx: &mut Context) -> JsResult<Self> {
        Self::build(Caller::Constructor, args, cx)
    }

    fn parts(&self, args: &[JsValue], cx: &mut Context) -> JsResult<Parts> {
        Ok(self.write(&self.moment(js::arg(args, 0), cx)?))
    }

    /// V8 prints a plain space where the data has a narrow one, since so much code expects that.
    fn text(&self, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        Ok(js::string(&self.parts(args, cx)?.text().replace('\u{202f}', " ")))
    }

    fn resolved_options(&self) -> &Resolved {
        &self.resolved
    }
}
