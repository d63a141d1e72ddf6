//! Which digits of a number are shown.

use boa_engine::{Context, JsResult};
use fixed_decimal::{Decimal, RoundingIncrement, SignedRoundingMode, UnsignedRoundingMode};

use crate::intl::options::{Options, Resolved};
use crate::js;

const MODES: [&str; 9] =
    ["halfExpand", "ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfTrunc", "halfEven"];
const INCREMENTS: [i16; 15] = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000];

/// The fewest and the most digits.
type Span = (i16, i16);

pub(super) struct Digits {
    integer: i16,
    fraction: Option<Span>,
    significant: Option<Span>,
    priority: &'static str,
    mode: &'static str,
    increment: i16,
    trailing_zeros: &'static str,
}

impl Digits {
    /// `usual` is the style's own span of fraction digits.
    pub(super) fn read(options: &Options, usual: Span, is_compact: bool, cx: &mut Context) -> JsResult<Self> {
        let integer = options.number("minimumIntegerDigits", 1..=21, cx)?.unwrap_or(1);
        let fraction = (
            options.number("minimumFractionDigits", 0..=20, cx)?,
            options.number("maximumFractionDigits", 0..=20, cx)?,
        );
        let fewest = options.number("minimumSignificantDigits", 1..=21, cx)?;
        let most = options.number("maximumSignificantDigits", fewest.unwrap_or(1)..=21, cx)?;
        let mut priority = options.one_of("roundingPriority", &["auto", "morePrecision", "lessPrecision"], cx)?;
        let increment = options.number("roundingIncrement", 1..=5000, cx)?.unwrap_or(1);
        if !INCREMENTS.contains(&increment) {
            return Err(js::range_error("roundingIncrement value is out of range."));
        }
        let has_significant = fewest.or(most).is_some();
        let mut significant =
            (has_significant || priority != "auto").then(|| (fewest.unwrap_or(1), most.unwrap_or(21)));
        let fraction = match fraction {
            _ if has_significant && priority == "auto" => None,
            (None, None) if is_compact && priority == "auto" => {
                (significant, priority) = (Some((1, 2)), "morePrecision");
                Some((0, 0))
            }
            (None, None) => Some(if increment == 1 { usual } else { (usual.0, usual.0) }),
            (None, Some(most)) => Some((usual.0.min(most), most)),
            (Some(fewest), None) => Some((fewest, usual.1.max(fewest))),
            (Some(fewest), Some(most)) if fewest <= most => Some((fewest, most)),
            _ => return Err(js::range_error("maximumFractionDigits value is out of range.")),
        };
        let mode = options.one_of("roundingMode", &MODES, cx)?;
        let trailing_zeros = options.one_of("trailingZeroDisplay", &["auto", "stripIfInteger"], cx)?;
        Ok(Self { integer, fraction, significant, priority, mode, increment, trailing_zeros })
    }

    pub(super) fn report_digits(&self, resolved: &mut Resolved) {
        resolved.value("minimumIntegerDigits", self.integer);
        if let Some((fewest, most)) = self.significant {
            resolved.value("minimumSignificantDigits", fewest);
            resolved.value("maximumSignificantDigits", most);
        }
        if let Some((fewest, most)) = self.fraction {
            resolved.value("minimumFractionDigits", fewest);
            resolved.value("maximumFractionDigits", most);
        }
    }

    pub(super) fn report_rounding(&self, resolved: &mut Resolved) {
        resolved.text("roundingMode", self.mode);
        resolved.value("roundingIncrement", self.increment);
        resolved.text("trailingZeroDisplay", self.trailing_zeros);
        resolved.text("roundingPriority", self.priority);
    }

    fn mode(&self) -> SignedRoundingMode {
        SignedRoundingMode::Unsigned(match self.mode {
            "ceil" => return SignedRoundingMode::Ceil,
            "floor" => return SignedRoundingMode::Floor,
            "halfCeil" => return SignedRoundingMode::HalfCeil,
            "halfFloor" => return SignedRoundingMode::HalfFloor,
            "expand" => UnsignedRoundingMode::Expand,
            "trunc" => UnsignedRoundingMode::Trunc,
            "halfTrunc" => UnsignedRoundingMode::HalfTrunc,
            "halfEven" => UnsignedRoundingMode::HalfEven,
            _ => UnsignedRoundingMode::HalfExpand,
        })
    }

    /// `number`, rounded and padded.
    pub(super) fn apply(&self, mut number: Decimal) -> Decimal {
        let first = number.nonzero_magnitude_start();
        let (fewest_decimals, most_decimals) = self.fraction.unwrap_or_default();
        let significant = self.significant.filter(|(_, most)| {
            self.fraction.is_none() || (first - most < -most_decimals) == (self.priority == "morePrecision")
        });
        let (mut position, mut increment) =
            (significant.map_or(-most_decimals, |(_, most)| first - most + 1), self.increment);
        while increment % 10 == 0 {
            (position, increment) = (position + 1, increment / 10);
        }
        let increment = match increment {
            2 => RoundingIncrement::MultiplesOf2,
            5 => RoundingIncrement::MultiplesOf5,
            25 => RoundingIncrement::MultiplesOf25,
            _ => RoundingIncrement::MultiplesOf1,
        };
        number.round_with_mode_and_increment(position, self.mode(), increment);
        number.trim_end();
        let last = significant.map_or(-fewest_decimals, |(fewest, _)| number.nonzero_magnitude_start() - fewest + 1);
        number.pad_end(last);
        if self.trailing_zeros != "auto" {
            number.trim_end_if_integer();
        }
        number.pad_start(self.integer);
        number
    }
}
