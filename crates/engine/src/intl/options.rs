//! The locales and options that a constructor is given.

use std::ops::RangeInclusive;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use icu_decimal::provider::{Baked, DecimalSymbolsV1};
use icu_experimental::relativetime::provider::LongDayRelativeV1;
use icu_locale::extensions::unicode::{Key, Value};
use icu_locale::{Locale, locale};
use icu_provider::prelude::*;

use crate::js;

/// The locale of the environment, as ICU reads it.
fn default_locale() -> Locale {
    let name =
        ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(|it| std::env::var(it).ok().filter(|it| !it.is_empty()));
    let named = name.and_then(|name| name.split(['.', '@']).next()?.replace('_', "-").parse().ok());
    named.filter(is_supported).unwrap_or(locale!("en-US"))
}

/// Every language that has data at all has its own word for "yesterday".
fn is_supported(locale: &Locale) -> bool {
    super::load_localized::<LongDayRelativeV1>(&locale.id.language.into(), "").is_some()
}

fn supported(locales: &JsValue, cx: &mut Context) -> JsResult<Vec<Locale>> {
    let intl = cx.intrinsics().objects().intl().upcast().into();
    let canonical =
        js::call_method(&intl, "getCanonicalLocales", std::slice::from_ref(locales), cx).map_err(|error| {
            if locales.is_null() { error } else { js::range_error("Incorrect locale information provided") }
        })?;
    let names = js::elements(&canonical.to_object(cx)?, cx)?;
    Ok(names.iter().filter_map(|name| js::text(&name.as_string()?).parse().ok()).filter(is_supported).collect())
}

/// The first of `locales` that there is data for, or else the default.
pub(super) fn resolve_locale(locales: &JsValue, cx: &mut Context) -> JsResult<Locale> {
    Ok(supported(locales, cx)?.into_iter().next().unwrap_or_else(default_locale))
}

pub(super) fn supported_locales_of(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let names = supported(js::arg(args, 0), cx)?.into_iter().map(|locale| js::string(&locale.to_string()));
    Ok(js::array(names, cx).into())
}

/// The value of a keyword such as `nu` in `ar-u-nu-latn`.
pub(super) fn keyword(locale: &Locale, key: &str) -> Option<String> {
    locale.extensions.unicode.keywords.get(&key.parse().ok()?).map(Value::to_string)
}

/// Sets a keyword, and tells whether `value` is well-formed.
pub(super) fn set_keyword(locale: &mut Locale, key: &str, value: &str) -> bool {
    let parsed = key.parse::<Key>().ok().zip(value.parse::<Value>().ok());
    parsed.map(|(key, value)| locale.extensions.unicode.keywords.set(key, value)).is_some()
}

/// The name of the digits that `locale` uses.
pub(super) fn numbering_system(locale: &Locale) -> String {
    let id = DataLocale::from(locale);
    let request = DataRequest { id: DataIdentifierBorrowed::for_locale(&id), ..Default::default() };
    let symbols = DataProvider::<DecimalSymbolsV1>::load(&Baked, request).ok();
    keyword(locale, "nu").or_else(|| Some(symbols?.payload.get().numsys().to_owned())).unwrap_or_default()
}

/// An object of options.
pub(super) struct Options {
    object: Option<JsObject>,
    owner: &'static str,
}

impl Options {
    /// Reads a constructor's arguments. The locale carries the `numberingSystem` option; the report starts without it.
    pub(super) fn read(owner: &'static str, args: &[JsValue], cx: &mut Context) -> JsResult<(Locale, Self, Resolved)> {
        let mut locale = resolve_locale(js::arg(args, 0), cx)?;
        let given = js::arg(args, 1);
        let options = Self { object: (!given.is_undefined()).then(|| given.to_object(cx)).transpose()?, owner };
        let mut resolved = Resolved::default();
        resolved.text("locale", &locale.to_string());
        if let Some(name) = options.text("numberingSystem", cx)?
            && !set_keyword(&mut locale, "nu", &name)
        {
            return Err(js::range_error(format!("Invalid numberingSystem : {name}")));
        }
        Ok((locale, options, resolved))
    }

    pub(super) fn get(&self, name: &str, cx: &mut Context) -> JsResult<Option<JsValue>> {
        let value = self.object.as_ref().map(|object| js::get(object, name, cx)).transpose()?;
        Ok(value.filter(|value| !value.is_undefined()))
    }

    pub(super) fn text(&self, name: &str, cx: &mut Context) -> JsResult<Option<String>> {
        self.get(name, cx)?.map(|value| js::to_text(&value, cx)).transpose()
    }

    pub(super) fn choice(
        &self,
        name: &str,
        choices: &[&'static str],
        cx: &mut Context,
    ) -> JsResult<Option<&'static str>> {
        let Some(text) = self.text(name, cx)? else { return Ok(None) };
        let refusal =
            || js::range_error(format!("Value {text} out of range for Intl.{} options property {name}", self.owner));
        choices.iter().find(|choice| **choice == text).map(|choice| Some(*choice)).ok_or_else(refusal)
    }

    /// Like `choice`, with the first as the default.
    pub(super) fn one_of(&self, name: &str, choices: &[&'static str], cx: &mut Context) -> JsResult<&'static str> {
        Ok(self.choice(name, choices, cx)?.unwrap_or(choices[0]))
    }

    pub(super) fn number(&self, name: &str, range: RangeInclusive<i16>, cx: &mut Context) -> JsResult<Option<i16>> {
        let Some(value) = self.get(name, cx)? else { return Ok(None) };
        let number = value.to_number(cx)?;
        match (f64::from(*range.start())..=f64::from(*range.end())).contains(&number) {
            true => Ok(Some(number as i16)),
            false => Err(js::range_error(format!("{name} value is out of range."))),
        }
    }
}

/// What `resolvedOptions` reports, in order. It holds only primitives.
#[derive(Default)]
pub(super) struct Resolved(Vec<(&'static str, JsValue)>);

impl Resolved {
    pub(super) fn text(&mut self, name: &'static str, value: &str) {
        self.value(name, js::string(value));
    }

    pub(super) fn value(&mut self, name: &'static str, value: impl Into<JsValue>) {
        self.0.push((name, value.into()));
    }

    pub(super) fn to_object(&self, cx: &Context) -> JsObject {
        js::object_from(self.0.iter().cloned(), cx)
    }
}
