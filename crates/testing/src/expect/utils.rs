//! What users' matchers and equality testers find on `this`.

use std::cell::OnceCell;

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js::{self, Native, arg};

use super::check::{Check, Operand};
use super::equality::{Comparison, Rules};
use super::matchers::contents::SUGGEST_TO_CONTAIN_EQUAL;
use super::message::{self, Hint};
use crate::diff::{self, Layout};
use crate::paint::Ink;
use crate::value::{Inspect, array, callback, record, string};

/// Whether the matcher called `this.dontThrow()`.
#[derive(Trace, Finalize, JsData)]
struct Deferred(bool);

pub(super) fn is_deferred(context: &JsObject) -> bool {
    context.downcast_ref::<Deferred>().is_some_and(|deferred| deferred.0)
}

pub(super) fn matcher_context(is_not: bool, cx: &mut Context) -> JsResult<JsObject> {
    let (state, shared) = (super::state(cx), shared(cx));
    let context = js::object_with(cx.intrinsics().constructors().object().prototype(), Deferred(false), cx);
    context.copy_data_properties(&state.object, Vec::<u32>::new(), cx)?;
    let defer = |_: &[JsValue], context: &JsObject, _: &mut Context| {
        context.downcast_mut::<Deferred>().into_iter().for_each(|mut deferred| deferred.0 = true);
        Ok(JsValue::undefined())
    };
    let testers = state.testers.borrow().clone();
    js::put(&context, "customTesters", array(testers, cx));
    js::put(&context, "dontThrow", callback(context.clone(), defer, cx));
    js::put(&context, "equals", shared.equals);
    js::put(&context, "utils", shared.utils);
    js::put(&context, "isNot", is_not);
    Ok(context)
}

pub(super) fn tester_context(cx: &mut Context) -> JsValue {
    record([("equals", shared(cx).equals)], cx)
}

/// The testers in force, for a user's tester to hand on to `this.equals`.
pub(super) fn tester_list(custom: &[JsValue], rules: Rules, cx: &mut Context) -> JsValue {
    let in_force = [rules.iterables, rules.subset, rules.types];
    let built_in = shared(cx).testers.into_iter().zip(in_force).filter_map(|(tester, on)| on.then_some(tester));
    array(custom.iter().cloned().chain(built_in), cx)
}

#[derive(Clone)]
struct Shared {
    equals: JsValue,
    utils: JsValue,
    /// The built-in testers for iterables, subsets and types.
    testers: [JsValue; 3],
}

fn shared(cx: &mut Context) -> Shared {
    js::state::<OnceCell<Shared>>(cx).get_or_init(|| build(cx)).clone()
}

/// Splits a list of testers into the users' own and the rules that the built-in ones stand for.
fn comparison(list: &JsValue, cx: &mut Context) -> JsResult<(Comparison, Rules)> {
    let (built_in, mut custom, mut rules) = (shared(cx).testers, Vec::new(), Rules::PLAIN);
    for tester in list.items(cx)? {
        match built_in.iter().position(|known| *known == tester) {
            Some(0) => rules.iterables = true,
            Some(1) => (rules.subset, rules.subset_first) = (true, !rules.iterables),
            Some(_) => (rules.types, rules.sparse) = (true, true),
            None => custom.push(tester),
        }
    }
    Ok((Comparison::new(custom), rules))
}

type Tester = fn(&mut Comparison, &JsValue, &JsValue, Rules, &mut Context) -> JsResult<Option<bool>>;

fn ask(tester: Tester, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (mut comparison, rules) = comparison(arg(args, 2), cx)?;
    Ok(tester(&mut comparison, arg(args, 0), arg(args, 1), rules, cx)?.map(JsValue::from).unwrap_or_default())
}

fn equals(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (mut comparison, rules) = comparison(arg(args, 2), cx)?;
    Ok(comparison.equals(arg(args, 0), arg(args, 1), Rules { strict: arg(args, 3).to_boolean(), ..rules }, cx)?.into())
}

const UTILS: [(&str, Native); 22] = [
    ("BOLD_WEIGHT", |_, args, cx| color(Ink::Bold, args, cx)),
    ("DIM_COLOR", |_, args, cx| color(Ink::Dim, args, cx)),
    ("EXPECTED_COLOR", |_, args, cx| color(Ink::Expected, args, cx)),
    ("INVERTED_COLOR", |_, args, cx| color(Ink::Inverse, args, cx)),
    ("RECEIVED_COLOR", |_, args, cx| color(Ink::Received, args, cx)),
    ("diff", diff),
    ("ensureActualIsNumber", |_, args, cx| ensure(args, 1, |check| check.require_numeric(Operand::Received), cx)),
    ("ensureExpectedIsNonNegativeInteger", |_, args, cx| ensure(args, 1, |check| check.require_count().map(drop), cx)),
    ("ensureExpectedIsNumber", |_, args, cx| ensure(args, 1, |check| check.require_numeric(Operand::Expected), cx)),
    ("ensureNoExpected", |_, args, cx| ensure(args, 1, |check| check.require_no_argument(), cx)),
    ("ensureNumbers", |_, args, cx| {
        ensure(
            args,
            2,
            |check| check.require_numeric(Operand::Received).and(check.require_numeric(Operand::Expected)),
            cx,
        )
    }),
    ("getLabelPrinter", label_printer),
    ("highlightTrailingWhitespace", |_, args, cx| {
        let paint = message::paint(cx);
        Ok(string(&message::map_trailing_space(&arg(args, 0).text(cx)?, |spaces| paint.with(Ink::Inverse, spaces))))
    }),
    ("matcherErrorMessage", |_, args, cx| {
        let (hint, general, specific) = (arg(args, 0).text(cx)?, arg(args, 1).text(cx)?, arg(args, 2).as_text());
        Ok(string(&message::matcher_error(&hint, &general, specific.as_deref(), message::paint(cx))))
    }),
    ("matcherHint", hint),
    ("pluralize", |_, args, cx| Ok(string(&message::pluralize(&arg(args, 0).text(cx)?, arg(args, 1).to_number(cx)?)))),
    ("printDiffOrStringify", |_, args, cx| {
        let (a, b) = (arg(args, 2).text(cx)?, arg(args, 3).text(cx)?);
        Ok(string(&message::difference([arg(args, 0), arg(args, 1)], [&a, &b], arg(args, 4).to_boolean(), cx)?))
    }),
    ("printExpected", |_, args, cx| Ok(string(&message::show(arg(args, 0), Ink::Expected, cx)))),
    ("printReceived", |_, args, cx| Ok(string(&message::show(arg(args, 0), Ink::Received, cx)))),
    ("printWithType", |_, args, cx| {
        let shown = arg(args, 2).run(std::slice::from_ref(arg(args, 1)), cx)?.text(cx)?;
        Ok(string(&message::with_type(&arg(args, 0).text(cx)?, arg(args, 1), &shown, cx)))
    }),
    ("replaceMatchedToAsymmetricMatcher", |_, args, cx| {
        let [expected, received] = diff::hide_matches(arg(args, 0), arg(args, 1), cx)?;
        Ok(record([("replacedExpected", expected), ("replacedReceived", received)], cx))
    }),
    ("stringify", |_, args, cx| {
        let [depth, width] = [1, 2].map(|index| arg(args, index).as_number().map_or(10, |limit| limit as usize));
        Ok(string(&message::stringify_within(arg(args, 0), depth, width, cx)?))
    }),
];

fn build(cx: &mut Context) -> Shared {
    let testers: [(&str, Native); 3] = [
        ("iterableEquality", |_, args, cx| ask(Comparison::iterables, args, cx)),
        ("subsetEquality", |_, args, cx| ask(Comparison::subset, args, cx)),
        ("typeEquality", |_, args, cx| ask(|_, a, b, _, cx| super::equality::types(a, b, cx), args, cx)),
    ];
    let testers = testers.map(|(name, body)| JsValue::from(js::function(name, 2, body, cx)));
    let utils = js::object(cx);
    for (name, body) in UTILS {
        js::method(&utils, name, 1, body, js::PLAIN, cx);
    }
    js::put(&utils, "SUGGEST_TO_CONTAIN_EQUAL", string(&message::paint(cx).dim(SUGGEST_TO_CONTAIN_EQUAL)));
    js::put(&utils, "iterableEquality", testers[0].clone());
    js::put(&utils, "subsetEquality", testers[1].clone());
    Shared { equals: js::function("equals", 4, equals, cx).into(), utils: utils.into(), testers }
}

fn color(ink: Ink, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let parts: Vec<String> = args.iter().map(|part| part.text(cx)).collect::<JsResult<_>>()?;
    Ok(string(&message::paint(cx).with(ink, &parts.join(" "))))
}

fn text_or(value: &JsValue, default: &str, cx: &mut Context) -> JsResult<String> {
    if value.is_undefined() { Ok(default.to_owned()) } else { value.text(cx) }
}

/// Runs one of the built-in matchers' own checks on `(…values, matcherName, options)`.
fn ensure(
    args: &[JsValue],
    values: usize,
    require: fn(&mut Check) -> JsResult<()>,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let options = arg(args, values + 1);
    let name = format!("{}{}", if options.to_boolean() { "" } else { "[.not]" }, arg(args, values).text(cx)?);
    let (is_not, promise) = (options.prop("isNot", cx)?.to_boolean(), text_or(&options.prop("promise", cx)?, "", cx)?);
    let check = Check::new(&name, arg(args, 0), js::rest(args, values - 1), cx);
    require(&mut Check { is_not, promise: &promise, ..check }).map(|()| JsValue::undefined())
}

fn label_printer(_: &JsValue, labels: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let width = labels.iter().filter_map(JsValue::as_string).map(|label| label.len() + 2).max().unwrap_or(0);
    Ok(callback((), move |args, (), cx| Ok(string(&format!("{:width$}", arg(args, 0).text(cx)? + ": "))), cx))
}

fn hint(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (options, paint) = (arg(args, 3), message::paint(cx));
    let colored = |text: String, color: &str, ink: Ink, cx: &mut Context| match options.prop(color, cx)? {
        color if color.is_callable() && !text.is_empty() => color.run(&[string(&text)], cx)?.text(cx),
        _ => Ok(paint.with(ink, &text)),
    };
    let direct = options.prop("isDirectExpectCall", cx)?.to_boolean();
    let received = if direct { String::new() } else { text_or(arg(args, 1), "received", cx)? };
    let second = options.prop("secondArgument", cx)?;
    let second = if second.to_boolean() { second.text(cx)? } else { String::new() };
    let arguments = [
        colored(text_or(arg(args, 2), "expected", cx)?, "expectedColor", Ink::Expected, cx)?,
        colored(second, "secondArgumentColor", Ink::Expected, cx)?,
    ];
    let hint = Hint {
        name: &arg(args, 0).text(cx)?,
        received: colored(received, "receivedColor", Ink::Received, cx)?,
        arguments: arguments.into_iter().take_while(|argument| !argument.is_empty()).collect(),
        comment: &text_or(&options.prop("comment", cx)?, "", cx)?,
        is_not: options.prop("isNot", cx)?.to_boolean(),
        promise: &text_or(&options.prop("promise", cx)?, "", cx)?,
    };
    Ok(string(&hint.print(paint)))
}

fn diff(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let options = arg(args, 2);
    let expand = options.prop("expand", cx)?.as_boolean() != Some(false);
    let mut layout = Layout::new(message::paint(cx), expand);
    for (index, side) in ["a", "b"].into_iter().enumerate() {
        layout.labels[index] = text_or(&options.prop(format!("{side}Annotation"), cx)?, &layout.labels[index], cx)?;
        layout.indicators[index] =
            text_or(&options.prop(format!("{side}Indicator"), cx)?, &layout.indicators[index], cx)?;
    }
    layout.counts = options.prop("includeChangeCounts", cx)?.to_boolean();
    layout.header = !options.prop("omitAnnotationLines", cx)?.to_boolean();
    let lines = super::check::as_count(&options.prop("contextLines", cx)?);
    layout.context = layout.context.map(|default| lines.unwrap_or(default));
    Ok(diff::values(arg(args, 0), arg(args, 1), &layout, cx)?.map_or(JsValue::null(), |diff| string(&diff)))
}
