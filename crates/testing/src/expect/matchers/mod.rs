//! The built-in matchers.

mod calls;
pub(super) mod contents;
pub(crate) mod snapshots;
mod throws;
pub(super) mod values;

use boa_engine::JsValue;

use super::check::Matcher;
use super::equality::Rules;
use calls::{Log, Pick};

/// Each matcher, under its name and its aliases.
pub(super) const ALL: &[(&[&str], Matcher)] = &[
    (&["toBe"], values::identical),
    (&["toEqual"], |check| values::equal(check, Rules::EQUAL)),
    (&["toStrictEqual"], |check| values::equal(check, Rules::STRICT)),
    (&["toBeDefined"], |check| values::satisfies(check, |value| !value.is_undefined())),
    (&["toBeUndefined"], |check| values::satisfies(check, JsValue::is_undefined)),
    (&["toBeNull"], |check| values::satisfies(check, JsValue::is_null)),
    (&["toBeTruthy"], |check| values::satisfies(check, JsValue::to_boolean)),
    (&["toBeFalsy"], |check| values::satisfies(check, |value| !value.to_boolean())),
    (&["toBeNaN"], |check| values::satisfies(check, |value| value.as_number().is_some_and(f64::is_nan))),
    (&["toBeGreaterThan"], |check| values::ordered(check, ">", JsValue::gt)),
    (&["toBeGreaterThanOrEqual"], |check| values::ordered(check, ">=", JsValue::ge)),
    (&["toBeLessThan"], |check| values::ordered(check, "<", JsValue::lt)),
    (&["toBeLessThanOrEqual"], |check| values::ordered(check, "<=", JsValue::le)),
    (&["toBeCloseTo"], values::close_to),
    (&["toBeInstanceOf"], values::instance_of),
    (&["toContain"], contents::contain),
    (&["toContainEqual"], contents::contain_equal),
    (&["toHaveLength"], contents::length),
    (&["toHaveProperty"], contents::property),
    (&["toMatch"], contents::pattern),
    (&["toMatchObject"], contents::subset),
    (&["toThrow", "toThrowError"], throws::throws),
    (&["toHaveBeenCalled", "toBeCalled"], |check| calls::any(check, Log::Calls)),
    (&["toHaveBeenCalledTimes", "toBeCalledTimes"], |check| calls::times(check, Log::Calls)),
    (&["toHaveBeenCalledWith", "toBeCalledWith"], |check| calls::with(check, Log::Calls, Pick::Any)),
    (&["toHaveBeenLastCalledWith", "lastCalledWith"], |check| calls::with(check, Log::Calls, Pick::Last)),
    (&["toHaveBeenNthCalledWith", "nthCalledWith"], |check| calls::with(check, Log::Calls, Pick::Nth)),
    (&["toHaveReturned", "toReturn"], |check| calls::any(check, Log::Returns)),
    (&["toHaveReturnedTimes", "toReturnTimes"], |check| calls::times(check, Log::Returns)),
    (&["toHaveReturnedWith", "toReturnWith"], |check| calls::with(check, Log::Returns, Pick::Any)),
    (&["toHaveLastReturnedWith", "lastReturnedWith"], |check| calls::with(check, Log::Returns, Pick::Last)),
    (&["toHaveNthReturnedWith", "nthReturnedWith"], |check| calls::with(check, Log::Returns, Pick::Nth)),
    (&["toMatchSnapshot"], |check| snapshots::value(check, false)),
    (&["toMatchInlineSnapshot"], |check| snapshots::value(check, true)),
    (&["toThrowErrorMatchingSnapshot"], |check| snapshots::thrown(check, false)),
    (&["toThrowErrorMatchingInlineSnapshot"], |check| snapshots::thrown(check, true)),
];
