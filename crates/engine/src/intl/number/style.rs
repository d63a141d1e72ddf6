//! What goes around the digits: a sign, and a currency, percent sign or unit.

use boa_engine::{Context, JsResult};
use icu_experimental::dimension::provider::currency::essentials::CurrencyEssentialsV1;
use icu_experimental::dimension::provider::currency::extended::CurrencyExtendedDataV1;
use icu_experimental::dimension::provider::currency::fractions::CurrencyFractionsV1;
use icu_experimental::dimension::provider::currency::patterns::CurrencyPatternsDataV1;
use icu_experimental::dimension::provider::currency::symbols::CurrencySymbolsV1;
use icu_experimental::dimension::provider::percent::PercentEssentialsV1;
use icu_locale::Locale;
use icu_plurals::{PluralOperands, PluralRules};

use super::units;
use crate::intl::load;
use crate::intl::options::{Options, Resolved};
use crate::intl::parts::{LITERAL, Parts};
use crate::js;

/// Stand-ins for the digits, the currency and the sign in a pattern.
const DIGITS: &str = "\u{1}";
const CURRENCY: &str = "\u{2}";
const SIGN: &str = "-";

/// Lines of a locale and the major currencies that it has no symbol for, from Unicode CLDR 48 (Unicode License v3).
const SHOWN_AS_CODES: &str = include_str!("codes.txt");

pub(super) enum Style {
    Decimal,
    Percent,
    Currency { code: String, display: &'static str, accounting: bool },
    Unit { name: String, width: &'static str },
}

/// A number that is ready to be dressed.
pub(super) struct Amount<'a> {
    pub(super) locale: &'a Locale,
    pub(super) digits: Parts,
    /// What the locale puts before and after the digits for the sign.
    pub(super) sign: (Parts, Parts),
    pub(super) is_negative: bool,
    pub(super) plural: (PluralOperands, &'a PluralRules),
}

impl Style {
    pub(super) fn read(options: &Options, resolved: &mut Resolved, cx: &mut Context) -> JsResult<Self> {
        let style = options.one_of("style", &["decimal", "percent", "currency", "unit"], cx)?;
        resolved.text("style", style);
        let code = options.text("currency", cx)?;
        if let Some(code) =
            code.as_ref().filter(|code| code.len() != 3 || !code.bytes().all(|it| it.is_ascii_alphabetic()))
        {
            return Err(js::range_error(format!("Invalid currency code : {code}")));
        }
        let display = options.one_of("currencyDisplay", &["symbol", "narrowSymbol", "code", "name"], cx)?;
        let sign = options.one_of("currencySign", &["standard", "accounting"], cx)?;
        let unit = options.text("unit", cx)?;
        if let Some(unit) = unit.as_ref().filter(|unit| !units::is_sanctioned(unit)) {
            return Err(js::range_error(format!("Invalid unit argument for Intl.NumberFormat() '{unit}'")));
        }
        let width = options.one_of("unitDisplay", &["short", "narrow", "long"], cx)?;
        Ok(match style {
            "percent" => Self::Percent,
            "currency" => {
                let code = code
                    .ok_or_else(|| js::type_error("Currency code is required with currency style."))?
                    .to_uppercase();
                resolved.text("currency", &code);
                resolved.text("currencyDisplay", display);
                resolved.text("currencySign", sign);
                Self::Currency { code, display, accounting: sign == "accounting" }
            }
            "unit" => {
                let name = unit.ok_or_else(|| js::type_error("Unit is required with unit style."))?;
                resolved.text("unit", &name);
                resolved.text("unitDisplay", width);
                Self::Unit { name, width }
            }
            _ => Self::Decimal,
        })
    }

    /// The fewest and the most fraction digits that are shown unless the options say otherwise.
    pub(super) fn fraction_digits(&self, locale: &Locale) -> (i16, i16) {
        match self {
            Self::Currency { code, .. } => {
                let table = load::<CurrencyFractionsV1>(locale, "").zip(code.to_lowercase().parse().ok());
                let digits = table.map_or(2, |(table, code)| table.get().resolve(code).digits.into());
                (digits, digits)
            }
            Self::Percent => (0, 0),
            _ => (0, 3),
        }
    }

    pub(super) fn dress(&self, amount: &Amount<'_>) -> Parts {
        let signed = amount.signed(&amount.digits);
        let dressed = match self {
            Self::Decimal => None,
            Self::Percent => amount.percent(),
            Self::Unit { name, width: "short" | "narrow" } if name == "percent" => amount.percent(),
            Self::Currency { code, display: "name", .. } => amount.named_currency(code, &signed),
            Self::Currency { code, display, accounting } => amount.currency(code, display, *accounting),
            Self::Unit { name, width } => {
                Some(signed.within(&units::phrase(name, width, &signed.text(), amount), "unit"))
            }
        };
        dressed.unwrap_or(signed)
    }
}

/// ICU4X leaves out a symbol that equals the code, and would fall back to another locale's.
fn shows_code(locale: &Locale, code: &str) -> bool {
    let find = |name: String| SHOWN_AS_CODES.lines().find(|line| line.split(' ').next() == Some(&name));
    find(locale.id.to_string()).or_else(|| find(locale.id.language.to_string())).is_some_and(|line| line.contains(code))
}

impl Amount<'_> {
    fn signed(&self, inner: &Parts) -> Parts {
        let mut parts = self.sign.0.clone();
        parts.append(inner);
        parts.append(&self.sign.1);
        parts
    }

    fn fill(&self, pattern: &str, digits: &Parts, currency: &str) -> Parts {
        let mut parts = Parts::default();
        for piece in pattern.split_inclusive(|_| true) {
            match piece {
                DIGITS => parts.append(digits),
                CURRENCY => parts.push("currency", currency),
                SIGN => parts.append(&self.signed(&Parts::default())),
                // The sign brings its own direction mark.
                "\u{200e}" if pattern.contains("\u{200e}-") => {}
                "%" | "٪" => parts.push("percentSign", piece),
                _ => parts.push(LITERAL, piece),
            }
        }
        parts
    }

    fn percent(&self) -> Option<Parts> {
        let data = load::<PercentEssentialsV1>(self.locale, "")?;
        Some(self.fill(&data.get().signed_pattern.interpolate((DIGITS, SIGN)).to_string(), &self.digits, ""))
    }

    fn currency(&self, code: &str, display: &str, accounting: bool) -> Option<Parts> {
        let symbol =
            |width| Some(load::<CurrencySymbolsV1>(self.locale, &format!("{width}/{code}"))?.get().as_str().to_owned());
        let symbol = match display {
            "narrowSymbol" => symbol("n").or_else(|| symbol("s")),
            "symbol" if !shows_code(self.locale, code) => symbol("s"),
            _ => None,
        };
        let symbol = symbol.unwrap_or_else(|| code.to_owned());
        let data = load::<CurrencyEssentialsV1>(self.locale, "")?;
        let patterns = data.get();
        let (positive, negative) = match accounting {
            true => (patterns.get_positive_accounting(false, false), patterns.get_negative_accounting(false, false)),
            false => (patterns.get_positive(false, false), patterns.get_negative(false, false)),
        };
        let has_sign = self.sign != Default::default();
        let negative = negative.map(|it| it.interpolate((DIGITS, CURRENCY)).to_string());
        let negative = negative.filter(|pattern| self.is_negative || (has_sign && pattern.contains(SIGN)));
        let mut pattern = negative.unwrap_or_else(|| format!("{SIGN}{}", positive.interpolate((DIGITS, CURRENCY))));
        // A symbol that ends in a letter does not touch the digits.
        let is_wordy = |it: char| it.is_alphabetic() || it == '.';
        let is_digit =
            |piece: Option<&(&str, String)>| piece.is_some_and(|(kind, _)| matches!(*kind, "integer" | "fraction"));
        if symbol.ends_with(is_wordy) && is_digit(self.digits.pieces.first()) {
            let unsigned = if has_sign { pattern } else { pattern.replace(SIGN, "") };
            pattern = unsigned.replace("\u{2}\u{1}", "\u{2}\u{a0}\u{1}");
        }
        if symbol.starts_with(is_wordy) && is_digit(self.digits.pieces.last()) {
            pattern = pattern.replace("\u{1}\u{2}", "\u{1}\u{a0}\u{2}");
        }
        Some(self.fill(&pattern, &self.digits, &symbol))
    }

    fn named_currency(&self, code: &str, signed: &Parts) -> Option<Parts> {
        let (operands, rules) = self.plural;
        let names = load::<CurrencyExtendedDataV1>(self.locale, code);
        let patterns = load::<CurrencyPatternsDataV1>(self.locale, "")?;
        let pattern = patterns.get().get(operands, rules).interpolate((DIGITS, CURRENCY)).to_string();
        Some(self.fill(&pattern, signed, names.as_ref().map_or(code, |names| names.get().get(operands, rules))))
    }
}
