//! `assert`.

use boa_engine::builtins::{error::Error, regexp::RegExp};
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue, js_string};

use super::equality::{deep_equal, shallow_equal};
use super::{with_functions, with_values};
use crate::console::{InspectOptions, inspect};
use crate::js::{self, ClassBuilder, Native};

/// Each comparison: its name, its strict form, and whether it is deep and negated.
const COMPARISONS: &[(&str, &str, bool, bool)] = &[
    ("equal", "strictEqual", false, false),
    ("notEqual", "notStrictEqual", false, true),
    ("deepEqual", "deepStrictEqual", true, false),
    ("notDeepEqual", "notDeepStrictEqual", true, true),
];

const FUNCTIONS: &[(&str, Native)] = &[
    ("ok", ok),
    ("fail", |_, args, cx| Err(failure(js::arg(args, 0), "Failed", "fail", &[], cx))),
    ("ifError", |_, args, cx| match js::arg(args, 0) {
        value if value.is_null_or_undefined() => Ok(JsValue::undefined()),
        value => Err(failure(
            &JsValue::undefined(),
            &format!("ifError got unwanted exception: {}", show(value, cx)?),
            "ifError",
            args,
            cx,
        )),
    }),
    ("match", |_, args, cx| matches(args, true, cx)),
    ("doesNotMatch", |_, args, cx| matches(args, false, cx)),
    ("throws", |_, args, cx| check_thrown(outcome(args, cx)?.err(), args, "exception", cx)),
    ("doesNotThrow", |_, args, cx| outcome(args, cx)?.map(|_| JsValue::undefined()).map_err(JsError::from_opaque)),
    ("rejects", rejects),
    ("doesNotReject", |_, args, cx| promise(args, cx)),
];

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    let base = js::Class::of(cx.intrinsics().constructors().error().constructor(), cx)?;
    let class = ClassBuilder::new("AssertionError", 1, construct, cx).extends(&base).hide_members();
    let class = class.value("name", js_string!("AssertionError")).build();
    class.prototype.delete_property_or_throw(boa_engine::JsSymbol::to_string_tag(), cx)?;
    let [loose, strict] = [false, true].map(|is_strict| {
        let assert = with_functions(js::function("ok", 1, ok, cx), FUNCTIONS, cx);
        for &(name, strict_name, is_deep, is_negated) in COMPARISONS {
            for (key, strict) in [(name, is_strict), (strict_name, true)] {
                let operator = if strict { strict_name } else { name };
                let body = move |_: &JsValue, args: &[JsValue], (): &(), cx: &mut Context| {
                    let compare = if is_deep { deep_equal } else { shallow_equal };
                    let holds = compare(js::arg(args, 0), js::arg(args, 1), strict, cx)? != is_negated;
                    let relation = [(is_negated, " not"), (true, " to be"), (strict, " strictly"), (is_deep, " deep-")];
                    let relation: String = relation.iter().filter(|it| it.0).map(|it| it.1).collect();
                    check(
                        holds,
                        &format!("Expected values{relation}{}equal", if is_deep { "" } else { " " }),
                        operator,
                        args,
                        cx,
                    )
                };
                js::put(&assert, key, js::closure(key, 2, (), body, cx));
            }
        }
        with_values(assert, [("AssertionError", class.clone().into())])
    });
    js::put(&strict, js_string!("strict"), strict.clone());
    Ok(with_values(loose, [("strict", strict.into())]))
}

fn construct(new_target: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let options = js::arg(args, 0);
    let message = js::get_value(options, js_string!("message"), cx)?;
    let error = cx.intrinsics().constructors().error().constructor().construct(
        &[message],
        new_target.as_object().as_ref(),
        cx,
    )?;
    js::put(&error, js_string!("code"), js_string!("ERR_ASSERTION"));
    for key in ["actual", "expected", "operator"] {
        js::put(&error, key, js::get_value(options, key, cx)?);
    }
    Ok(error.into())
}

/// The user's own error or message if there is one, and else `fallback`.
fn failure(given: &JsValue, fallback: &str, operator: &str, operands: &[JsValue], cx: &mut Context) -> JsError {
    if given.as_object().is_some_and(|it| it.is::<Error>()) {
        return JsError::from_opaque(given.clone());
    }
    let message = if given.is_undefined() { js::string(fallback) } else { given.clone() };
    let (actual, expected) = (js::arg(operands, 0).clone(), js::arg(operands, 1).clone());
    let options =
        [("message", message), ("actual", actual), ("expected", expected), ("operator", js::string(operator))];
    let options = js::object_from(options, cx).into();
    let error = super::member("assert", "AssertionError", cx).and_then(|class| class.construct(&[options], None, cx));
    error.map_or_else(|error| error, |error| JsError::from_opaque(error.into()))
}

fn show(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    inspect(value, &InspectOptions { depth: 8, ..InspectOptions::default() }, cx)
}

/// For a function of `(actual, expected, message)`.
fn check(holds: bool, claim: &str, operator: &str, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if holds {
        return Ok(JsValue::undefined());
    }
    let fallback = format!("{claim}:\n\n{}\n\n{}", show(js::arg(args, 0), cx)?, show(js::arg(args, 1), cx)?);
    Err(failure(js::arg(args, 2), &fallback, operator, args, cx))
}

fn ok(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if js::arg(args, 0).to_boolean() {
        return Ok(JsValue::undefined());
    }
    Err(failure(
        js::arg(args, 1),
        "The expression evaluated to a falsy value",
        "==",
        &[js::arg(args, 0).clone(), true.into()],
        cx,
    ))
}

fn test(pattern: &JsValue, value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(js::call_method(pattern, js_string!("test"), std::slice::from_ref(value), cx)?.to_boolean())
}

fn matches(args: &[JsValue], wanted: bool, cx: &mut Context) -> JsResult<JsValue> {
    let holds = js::arg(args, 0).is_string() && test(js::arg(args, 1), js::arg(args, 0), cx)? == wanted;
    let (claim, operator) = if wanted {
        ("The input did not match the regular expression", "match")
    } else {
        ("The input was expected to not match the regular expression", "doesNotMatch")
    };
    check(holds, claim, operator, args, cx)
}

/// What the first argument returns or throws.
fn outcome(args: &[JsValue], cx: &mut Context) -> JsResult<Result<JsValue, JsValue>> {
    Ok(js::callable_arg(args, 0)?.call(&JsValue::undefined(), &[], cx).map_err(|error| js::error_value(error, cx)))
}

/// For a function of `(work, expected, message)`, where `expected` may be left out.
fn check_thrown(thrown: Option<JsValue>, args: &[JsValue], kind: &str, cx: &mut Context) -> JsResult<JsValue> {
    let expected = js::arg(args, 1).as_object();
    let message = js::arg(args, 1 + usize::from(!js::arg(args, 1).is_string()));
    let Some(thrown) = thrown else {
        return Err(failure(message, &format!("Missing expected {kind}."), "throws", &[], cx));
    };
    let holds = expected.map_or(Ok(true), |expected| is_expected(&thrown, &expected, cx))?;
    check(
        holds,
        "The error is not the expected one",
        "throws",
        &[thrown, js::arg(args, 1).clone(), message.clone()],
        cx,
    )
}

fn is_expected(thrown: &JsValue, expected: &JsObject, cx: &mut Context) -> JsResult<bool> {
    if expected.is::<RegExp>() {
        return test(&expected.clone().into(), thrown, cx);
    }
    if expected.is_callable() {
        let error = cx.intrinsics().constructors().error().constructor();
        if expected.is_constructor() && thrown.instance_of(&expected.clone().into(), cx)? {
            return Ok(true);
        }
        let is_error_class = std::iter::successors(Some(expected.clone()), JsObject::prototype).any(|it| it == error);
        return Ok(!is_error_class
            && expected.call(&JsValue::undefined(), std::slice::from_ref(thrown), cx)?.as_boolean() == Some(true));
    }
    let hidden =
        [js_string!("name").into(), js_string!("message").into()].into_iter().filter(|_| expected.is::<Error>());
    for key in js::keys(expected, cx)?.into_iter().chain(hidden) {
        let (actual, wanted) = (js::get_value(thrown, &key, cx)?, js::get(expected, &key, cx)?);
        let is_pattern = actual.is_string() && wanted.as_object().is_some_and(|it| it.is::<RegExp>());
        if !if is_pattern { test(&wanted, &actual, cx)? } else { deep_equal(&actual, &wanted, true, cx)? } {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The first argument as a promise, called first if it is a function.
fn promise(args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let value = js::arg(args, 0);
    let value = value.as_callable().map_or(Ok(value.clone()), |work| work.call(&JsValue::undefined(), &[], cx))?;
    Ok(JsPromise::resolve(value, cx)?.into())
}

fn rejects(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let handlers = [false, true].map(|is_rejected| {
        let body = move |_: &JsValue, settled: &[JsValue], args: &Vec<JsValue>, cx: &mut Context| {
            check_thrown(is_rejected.then(|| js::arg(settled, 0).clone()), args, "rejection", cx)
        };
        js::closure("", 1, args.to_vec(), body, cx).into()
    });
    js::call_method(&promise(args, cx)?, js_string!("then"), &handlers, cx)
}
