//! `Math`, to the last digit. V8 computes as fdlibm does, where Boa asks the system's library, so the coordinates
//! in a chart's snapshot would differ from Jest's, and from one machine to another.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, LOG10_E};

use boa_engine::{Context, JsResult, JsValue};

use super::replace;
use crate::js;

/// The minimax coefficients of the sine and cosine on ±π/4, lowest power first.
const SINE: [u64; 6] = [
    0xbfc5555555555549,
    0x3f8111111110f8a6,
    0xbf2a01a019c161d5,
    0x3ec71de357b1fe7d,
    0xbe5ae5e68a2b9ceb,
    0x3de5d93a5acfd57c,
];
const COSINE: [u64; 6] = [
    0x3fa555555555554c,
    0xbf56c16c16c15177,
    0x3efa01a019cb1590,
    0xbe927e4f809c52ad,
    0x3e21ee9ebdb4b1c4,
    0xbda8fae9be8838d4,
];
/// Those of `log((1 + s) / (1 - s)) / s - 2`, in powers of s².
const LOGARITHM: [u64; 7] = [
    0x3fe5555555555593,
    0x3fd999999997fa04,
    0x3fd2492494229359,
    0x3fcc71c51d8e78af,
    0x3fc7466496cb03de,
    0x3fc39a09d078c69f,
    0x3fc2f112df3e5244,
];
/// π/2 in three pieces of 33 bits, each with what is left after it.
const HALF_PI: [[u64; 2]; 3] = [
    [0x3ff921fb54400000, 0x3dd0b4611a626331],
    [0x3dd0b4611a600000, 0x3ba3198a2e037073],
    [0x3ba3198a2e000000, 0x397b839a252049c1],
];

pub(super) fn install(cx: &mut Context) {
    let math = cx.intrinsics().objects().math();
    macro_rules! unary {
        ($($name:ident)*) => {
            $(replace(&math, stringify!($name), |_, args, cx| Ok($name(js::arg(args, 0).to_number(cx)?).into()), cx);)*
        };
    }
    use libm::{acos, acosh, asin, asinh, atan, atanh, cosh, exp, expm1, log2, sinh, tan};
    unary!(sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10);
    let atan2: js::Native =
        |_, args, cx| Ok(libm::atan2(js::arg(args, 0).to_number(cx)?, js::arg(args, 1).to_number(cx)?).into());
    replace(&math, "atan2", atan2, cx);
    replace(&math, "hypot", hypot, cx);
}

/// V8 scales the sides by the longest, and adds their squares with Kahan's compensation.
fn hypot(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let sides = args.iter().map(|side| side.to_number(cx).map(f64::abs)).collect::<JsResult<Vec<_>>>()?;
    let longest = sides.iter().copied().fold(0.0, f64::max);
    if longest.is_infinite() || sides.iter().all(|side| *side == 0.0) {
        return Ok(longest.into());
    }
    let (sum, _) = sides.iter().fold((0.0_f64, 0.0), |(sum, lost), side| {
        let term = (side / longest).powi(2) - lost;
        (sum + term, ((sum + term) - sum) - term)
    });
    Ok((sum.sqrt() * longest).into())
}

/// `libm` has one formula where V8 has three, which shows in one result in a hundred.
fn log(x: f64) -> f64 {
    if !(x > 0.0 && x.is_finite()) {
        return libm::log(x);
    }
    let fraction = high_word(libm::frexp(x).0) & 0xfffff;
    // The mantissa is taken between √½ and √2.
    let exponent = libm::ilogb(x) + i32::from(fraction >= 0x6a09c);
    let [high, low] = [0x3fe62e42fee00000, 0x3dea39ef35793c76].map(|bits| f64::from(exponent) * f64::from_bits(bits));
    let f = libm::scalbn(x, -exponent) - 1.0;
    let (s, half_square) = (f / (2.0 + f), 0.5 * f * f);
    let series = |first: usize| {
        let terms = LOGARITHM[first..].iter().step_by(2);
        terms.rfold(0.0, |sum, &bits| f64::from_bits(bits) + (s * s).powi(2) * sum)
    };
    let rest = s * s * series(0) + (s * s).powi(2) * series(1);
    let shortfall = match fraction {
        0 | 0xffffe.. => f * f * (0.5 - f * (1.0 / 3.0)) - low,
        0x6147a..=0x6b851 => half_square - (s * (half_square + rest) + low),
        _ => s * (f - rest) - low,
    };
    high - (shortfall - f)
}

/// From the natural logarithm of the mantissa, and the exponent times log10(2) in two pieces.
fn log10(x: f64) -> f64 {
    if !(x > 0.0 && x.is_finite()) {
        return libm::log10(x);
    }
    let exponent = libm::ilogb(x) + i32::from(x < 1.0);
    let [high, low] = [0x3fd34413509f6000, 0x3d59fef311f12b36].map(|bits| f64::from(exponent) * f64::from_bits(bits));
    (low + LOG10_E * log(libm::scalbn(x, -exponent))) + high
}

fn tanh(x: f64) -> f64 {
    let size = match x.abs() {
        size if size >= 22.0 => 1.0,
        size if size >= 1.0 => 1.0 - 2.0 / (libm::expm1(2.0 * size) + 2.0),
        size if size >= 2_f64.powi(-28) => -libm::expm1(-2.0 * size) / (libm::expm1(-2.0 * size) + 2.0),
        size => size,
    };
    size.copysign(x)
}

// `libm` sums these two series in another order, which shows in one result in a hundred.
fn sin(x: f64) -> f64 {
    reduce(x.abs()).map_or_else(|| libm::sin(x), |(quarter, angle)| x.signum() * sine_in(quarter, angle))
}

fn cos(x: f64) -> f64 {
    reduce(x.abs()).map_or_else(|| libm::cos(x), |(quarter, angle)| sine_in(quarter + 1, angle))
}

fn high_word(x: f64) -> u32 {
    (x.abs().to_bits() >> 32) as u32
}

/// Splits `x`, unless it is huge, into quarter turns and an angle within ±π/4 that is the sum of two numbers.
fn reduce(x: f64) -> Option<(u32, [f64; 2])> {
    match high_word(x) {
        ..=0x3fe921fb => return Some((0, [x, 0.0])),
        0x413921fc.. => return None,
        _ => {}
    }
    let turns = (x * FRAC_2_PI + 0.5).trunc();
    let [first, second, third] = HALF_PI.map(|piece| piece.map(|bits| turns * f64::from_bits(bits)));
    let (mut rest, mut tail) = (x - first[0], first[1]);
    let may_cancel = turns >= 32.0 || high_word(x) == high_word(turns * FRAC_PI_2);
    for ([piece, piece_tail], lost_bits) in [(second, 16), (third, 49)] {
        if may_cancel && (high_word(x) >> 20) > (high_word(rest - tail) >> 20) + lost_bits {
            let before = rest;
            rest -= piece;
            tail = piece_tail - ((before - rest) - piece);
        }
    }
    let angle = rest - tail;
    Some((turns as u32, [angle, (rest - angle) - tail]))
}

fn sine_in(quarter: u32, [x, tail]: [f64; 2]) -> f64 {
    let square = x * x;
    let series = |terms: &[u64]| terms.iter().rfold(0.0, |sum, &bits| f64::from_bits(bits) + square * sum);
    let value = if quarter % 2 == 1 {
        // Taking a round part of x²/2 away first keeps the subtraction exact.
        let part = match high_word(x) {
            ..0x3fd33333 => 0.0,
            0x3fe90001.. => 0.28125,
            high => f64::from_bits(u64::from(high - 0x0020_0000) << 32),
        };
        (1.0 - part) - ((0.5 * square - part) - (square * (square * series(&COSINE)) - x * tail))
    } else {
        let (cube, first, others) = (square * x, f64::from_bits(SINE[0]), series(&SINE[1..]));
        match quarter {
            0 => x + cube * (first + square * others),
            _ => x - ((square * (0.5 * tail - cube * others) - tail) - cube * first),
        }
    };
    if quarter % 4 < 2 { value } else { -value }
}
