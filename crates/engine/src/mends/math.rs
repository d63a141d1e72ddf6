//! `Math`, to the last digit. V8 computes as fdlibm does, where Boa asks the system's library, so the coordinates
//! in a chart's snapshot would differ from Jest's, and from one machine to another.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use boa_engine::Context;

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
    use libm::{acos, acosh, asin, asinh, atan, atanh, cosh, exp, expm1, log, log2, sinh, tan};
    unary!(sin cos tan asin acos atan sinh cosh asinh acosh atanh exp expm1 log log2);
    let atan2: js::Native =
        |_, args, cx| Ok(libm::atan2(js::arg(args, 0).to_number(cx)?, js::arg(args, 1).to_number(cx)?).into());
    replace(&math, "atan2", atan2, cx);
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
