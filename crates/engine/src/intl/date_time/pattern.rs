//! From the fields that a script asks for to a pattern such as `EEEE, MMMM d, y`.
//!
//! ICU4X offers a locale's patterns in three lengths only. The nearest is taken, and its fields are widened or
//! narrowed as ICU would. `patterns.txt` lists the patterns of common locales that cannot be derived this way.

use boa_engine::JsResult;
use icu_datetime::fieldsets::builder::{DateFields, FieldSetBuilder, ZoneStyle};
use icu_datetime::options::{Length, TimePrecision, YearStyle};
use icu_locale::Locale;

use super::calendar::Calendar;
use crate::intl::options::keyword;

/// Lines of `locale skeleton pattern`, from Unicode CLDR 48 (Unicode License v3).
const EXCEPTIONS: &str = include_str!("patterns.txt");

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    /// A pattern letter, and how often it is repeated.
    Field(char, usize),
    Literal(char),
}

pub(super) type Pattern = Vec<Item>;

/// The width of each field as a count of pattern letters, or 0 if it is not wanted.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Fields {
    pub(super) weekday: usize,
    pub(super) era: usize,
    pub(super) year: usize,
    pub(super) month: usize,
    pub(super) day: usize,
    pub(super) day_period: usize,
    pub(super) hour: usize,
    pub(super) minute: usize,
    pub(super) second: usize,
    pub(super) fraction: usize,
    pub(super) zone: Option<ZoneStyle>,
}

pub(super) fn parse(text: &str) -> Pattern {
    let (mut pattern, mut quoted) = (Pattern::new(), false);
    let mut chars = text.chars().peekable();
    while let Some(char) = chars.next() {
        match pattern.last_mut() {
            _ if char == '\'' && chars.next_if_eq(&'\'').is_none() => quoted = !quoted,
            _ if quoted || !char.is_ascii_alphabetic() => pattern.push(Item::Literal(char)),
            Some(Item::Field(letter, count)) if *letter == char => *count += 1,
            _ => pattern.push(Item::Field(char, 1)),
        }
    }
    pattern
}

/// The letter and width of the first field that is one of `letters`.
pub(super) fn find(pattern: &[Item], letters: &str) -> Option<(char, usize)> {
    pattern.iter().find_map(|item| match *item {
        Item::Field(letter, count) if letters.contains(letter) => Some((letter, count)),
        _ => None,
    })
}

impl Fields {
    pub(super) fn has_date(&self) -> bool {
        self.weekday + self.year + self.month + self.day > 0
    }

    pub(super) fn has_time(&self) -> bool {
        self.day_period + self.hour + self.minute + self.second + self.fraction > 0
    }

    fn date_fields(&self) -> Option<DateFields> {
        Some(match (self.year > 0, self.month > 0, self.day > 0, self.weekday > 0) {
            (false, false, false, false) => return None,
            (true, true, true, true) => DateFields::YMDE,
            (true, true, true, false) => DateFields::YMD,
            (true, true, false, _) => DateFields::YM,
            (true, false, _, _) => DateFields::Y,
            (false, true, true, true) => DateFields::MDE,
            (false, true, true, false) => DateFields::MD,
            (false, true, false, _) => DateFields::M,
            (false, false, true, true) => DateFields::DE,
            (false, false, true, false) => DateFields::D,
            (false, false, false, true) => DateFields::E,
        })
    }

    fn length(&self) -> Length {
        match self.month {
            4 => Length::Long,
            3 => Length::Medium,
            _ => Length::Short,
        }
    }

    fn precision(&self) -> Option<TimePrecision> {
        match (self.second + self.fraction > 0, self.minute > 0) {
            (true, _) => Some(TimePrecision::Second),
            (false, true) => Some(TimePrecision::Minute),
            (false, false) => (self.hour > 0).then_some(TimePrecision::Hour),
        }
    }

    /// The nearest that ICU4X offers.
    fn field_set(&self) -> FieldSetBuilder {
        let mut set = FieldSetBuilder::new();
        (set.date_fields, set.time_precision, set.zone_style) = (self.date_fields(), self.precision(), self.zone);
        set.length = Some(self.length());
        set.year_style = (self.year > 0).then_some(if self.era > 0 { YearStyle::WithEra } else { YearStyle::Full });
        set
    }

    fn date_only(&self) -> Self {
        Self {
            weekday: self.weekday,
            era: self.era,
            year: self.year,
            month: self.month,
            day: self.day,
            ..Self::default()
        }
    }

    fn time_only(&self) -> Self {
        Self { weekday: 0, era: 0, year: 0, month: 0, day: 0, ..*self }
    }

    /// The date fields as CLDR names a pattern, such as `yMMMEd`.
    fn skeleton(&self) -> String {
        let month = match self.month {
            0..=2 => self.month.min(1),
            4 => 4,
            _ => 3,
        };
        let counts = [
            ("G", self.era.min(1)),
            ("y", self.year.min(1)),
            ("M", month),
            ("E", self.weekday.min(1)),
            ("d", self.day.min(1)),
        ];
        counts.map(|(letter, count)| letter.repeat(count)).concat()
    }

    /// Gives the fields of `pattern` the widths that were asked for.
    fn adjust(&self, pattern: &mut Pattern, unpads_hours: bool) {
        for item in pattern {
            let Item::Field(letter, count) = item else { continue };
            match *letter {
                'G' if self.era > 0 => *count = self.era,
                'y' => *count = self.year,
                'E' | 'c' | 'e' => *count = self.weekday,
                // Some locales count months even when they are spelled out.
                'M' | 'L' if *count > 2 || self.month == 2 => *count = self.month,
                'd' if self.day == 2 => *count = 2,
                'h' | 'H' | 'K' if self.hour == 2 => *count = 2,
                // Asking for padded minutes, and not for padded hours, unpads the hours.
                'H' if self.minute == 2 && unpads_hours => *count = 1,
                'a' | 'B' if self.day_period > 0 => (*letter, *count) = ('B', self.day_period),
                _ => {}
            }
        }
    }
}

/// Finds the patterns of one locale and calendar.
pub(super) struct Patterns<'a> {
    pub(super) locale: &'a Locale,
    pub(super) calendar: Calendar,
}

impl Patterns<'_> {
    fn lookup(&self, set: FieldSetBuilder) -> JsResult<Pattern> {
        Ok(parse(&self.calendar.pattern(self.locale, set)?))
    }

    fn exception(&self, skeleton: &str) -> Option<Pattern> {
        let (id, language) = (self.locale.id.to_string(), self.locale.id.language.to_string());
        let find = |name: &str| {
            let start = format!("{name} {skeleton} ");
            EXCEPTIONS.lines().find_map(|line| line.strip_prefix(&start))
        };
        find(&id).or_else(|| find(&language)).filter(|_| self.calendar == Calendar::Gregorian).map(parse)
    }

    pub(super) fn for_fields(&self, fields: &Fields) -> JsResult<Pattern> {
        let (date, time) = (fields.date_only(), fields.time_only());
        let mut pattern = match (date.has_date(), time != Fields::default()) {
            (true, true) if date.date_fields() == Some(DateFields::E) && time.hour > 0 && time.minute > 0 => {
                self.lookup(fields.field_set())?
            }
            (true, true) => self.join(self.date(&date)?, self.time(&time)?, date.length(), date.weekday > 0)?,
            (true, false) => self.date(&date)?,
            (false, _) => self.time(&time)?,
        };
        if fields.day_period > 0 {
            pattern
                .iter_mut()
                .filter(|item| **item == Item::Literal('\u{202f}'))
                .for_each(|item| *item = Item::Literal(' '));
        }
        fields.adjust(&mut pattern, keyword(self.locale, "hc").is_none());
        Ok(pattern)
    }

    fn date(&self, fields: &Fields) -> JsResult<Pattern> {
        // A few locales set a weekday off differently when it is spelled out.
        let spelled_out = (fields.weekday == 4).then(|| fields.skeleton().replace('E', "EEEE"));
        if let Some(pattern) =
            spelled_out.and_then(|it| self.exception(&it)).or_else(|| self.exception(&fields.skeleton()))
        {
            return Ok(pattern);
        }
        let mut set = fields.field_set();
        set.length = Some(if fields.month == 5 { Length::Medium } else { fields.length() });
        let mut pattern = self.lookup(set.clone())?;
        if fields.month > 2 && find(&pattern, "ML").is_some_and(|(_, count)| count < 3) {
            set.length = Some(Length::Long);
            pattern = self.lookup(set)?;
        }
        if pattern.len() == 1 && find(&pattern, "MLd").is_some_and(|(_, count)| count == 2) {
            pattern = parse(if fields.day > 0 { "d" } else { "L" });
        }
        // Fields that no pattern combines, such as a month and a weekday, are set side by side.
        for (wanted, letters) in [(fields.day, "d"), (fields.weekday, "Ece"), (fields.era, "G")] {
            if wanted > 0 && find(&pattern, letters).is_none() {
                pattern.extend(parse(&format!(" {}", &letters[..1])));
            }
        }
        Ok(pattern)
    }

    /// The pattern of a time that starts with the hour.
    fn clock(&self, set: FieldSetBuilder) -> JsResult<Pattern> {
        let (mut pattern, has_zone) = (self.lookup(set.clone())?, set.zone_style.is_some());
        let skeleton: String = ["hH", "m", "s"].iter().filter_map(|letters| Some(find(&pattern, letters)?.0)).collect();
        match self.exception(&skeleton) {
            Some(exception) if !has_zone => return Ok(exception),
            Some(exception) if find(&exception, "H") == Some(('H', 1)) => {
                pattern
                    .iter_mut()
                    .filter(|item| **item == Item::Field('H', 2))
                    .for_each(|item| *item = Item::Field('H', 1));
            }
            _ => {}
        }
        Ok(pattern)
    }

    fn time(&self, fields: &Fields) -> JsResult<Pattern> {
        let mut pattern = if fields.hour > 0 {
            self.clock(fields.field_set())?
        } else {
            let clock = match (fields.minute > 0, fields.second > 0) {
                (true, true) => "mm:ss",
                (true, false) => "m",
                (false, true) => "s",
                (false, false) if fields.day_period > 0 => "B",
                (false, false) => "",
            };
            let mut zone = FieldSetBuilder::new();
            zone.zone_style = fields.zone;
            let zone = if fields.zone.is_some() { self.lookup(zone)? } else { Pattern::new() };
            let gap = if clock.is_empty() || zone.is_empty() { "" } else { " " };
            [parse(clock), parse(gap), zone].concat()
        };
        if fields.fraction > 0 {
            let after_seconds = pattern.iter().position(|item| matches!(item, Item::Field('s', _))).map(|at| at + 1);
            let point = after_seconds.map(|_| Item::Literal(super::decimal_point(self.locale)));
            let at = after_seconds.unwrap_or(0);
            pattern.splice(at..at, point.into_iter().chain([Item::Field('S', fields.fraction)]));
        }
        Ok(pattern)
    }

    /// The pattern of `dateStyle` and `timeStyle`.
    pub(super) fn for_styles(&self, date_style: Option<&str>, time_style: Option<&str>) -> JsResult<Pattern> {
        let (date, time) = styled_sets(date_style, time_style);
        let time = time.map(|set| self.clock(set)).transpose()?;
        let (Some(style), Some(set)) = (date_style, date) else { return Ok(time.unwrap_or_default()) };
        let length = set.length.unwrap_or(Length::Medium);
        let date = self.exception(style).map_or_else(|| self.lookup(set), Ok)?;
        match time {
            Some(time) => self.join(date, time, length, style == "full"),
            None => Ok(date),
        }
    }

    /// Joins `date` and `time` with the words that the locale puts between its own.
    fn join(&self, date: Pattern, time: Pattern, length: Length, has_weekday: bool) -> JsResult<Pattern> {
        let sample = |date: bool, time: bool| {
            let mut set = FieldSetBuilder::new();
            set.date_fields = date.then_some(if has_weekday { DateFields::YMDE } else { DateFields::YMD });
            (set.time_precision, set.length) = (time.then_some(TimePrecision::Minute), Some(length));
            self.lookup(set)
        };
        let (own_date, own_time, both) = (sample(true, false)?, sample(false, true)?, sample(true, true)?);
        let date_first = both.starts_with(&own_date);
        let (before, after) = if date_first { (&own_date, &own_time) } else { (&own_time, &own_date) };
        let glue = both.get(before.len()..both.len().saturating_sub(after.len()));
        let glue = glue
            .filter(|glue| glue.iter().all(|item| matches!(item, Item::Literal(_))))
            .unwrap_or(&[Item::Literal(' ')]);
        Ok(if date_first { [&date, glue, &time] } else { [&time, glue, &date] }.concat())
    }
}

/// What ICU4X calls a `dateStyle` and a `timeStyle`.
fn styled_sets(date: Option<&str>, time: Option<&str>) -> (Option<FieldSetBuilder>, Option<FieldSetBuilder>) {
    let date = date.map(|style| {
        let mut set = FieldSetBuilder::new();
        set.date_fields = Some(if style == "full" { DateFields::YMDE } else { DateFields::YMD });
        set.length = Some(match style {
            "short" => Length::Short,
            "medium" => Length::Medium,
            _ => Length::Long,
        });
        set
    });
    let time = time.map(|style| {
        let mut set = FieldSetBuilder::new();
        set.time_precision = Some(if style == "short" { TimePrecision::Minute } else { TimePrecision::Second });
        set.zone_style = match style {
            "full" => Some(ZoneStyle::SpecificLong),
            "long" => Some(ZoneStyle::SpecificShort),
            _ => None,
        };
        set
    });
    (date, time)
}
