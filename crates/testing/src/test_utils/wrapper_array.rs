//! What a search returns other than one wrapper: a `WrapperArray`, or an `ErrorWrapper` when it found nothing.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::Utils;
use super::values::{closure, error, global, items};
use super::wrapper::{constructor, read_only};

#[derive(Trace, Finalize, JsData)]
struct Data {
    wrappers: JsValue,
    length: JsValue,
}

/// What a method of `Wrapper` does on an array of them.
#[derive(Clone, Copy)]
enum Spread {
    /// Refuses.
    Single,
    /// Asks whether it holds for every one.
    Every,
    /// Calls each.
    Each,
    /// Calls each, and waits for all.
    Await,
}

const SPREAD: [(Spread, &str); 4] = [
    (
        Spread::Single,
        "attributes classes emitted emittedByOrder find findAll html name overview props setSelected text",
    ),
    (Spread::Every, "contains is isEmpty isVisible isVueInstance"),
    (Spread::Each, "destroy setMethods"),
    (Spread::Await, "setChecked setData setProps setValue trigger"),
];

/// The methods that an `ErrorWrapper` has only to say that nothing was found.
const REFUSED: &str = "at attributes classes contains destroy emitted emittedByOrder filter find findAll hasAttribute \
                       hasClass hasProp hasStyle html is isEmpty isVisible isVueInstance name overview props setChecked \
                       setComputed setData setMethods setProps setSelected setValue text trigger visible";

pub(super) fn create(utils: &Utils, wrappers: JsValue, cx: &mut Context) -> JsResult<JsObject> {
    let length = get!(cx, wrappers, "length");
    Ok(js::object_with(utils.prototypes.wrapper_array.clone(), Data { wrappers, length }, cx))
}

pub(super) fn class(utils: &Utils, cx: &mut Context) -> JsResult<JsObject> {
    let prototype = &utils.prototypes.wrapper_array;
    let wrappers: js::Native = |this, _, _| Ok(js::this_data::<Data>(this)?.borrow().data().wrappers.clone());
    let length: js::Native = |this, _, _| Ok(js::this_data::<Data>(this)?.borrow().data().length.clone());
    read_only(prototype, "wrappers", "wrapperArray.wrappers", js::function("get", 0, wrappers, cx), cx);
    read_only(prototype, "length", "wrapperArray.length", js::function("get", 0, length, cx), cx);
    js::method(prototype, "at", 1, at, js::PLAIN, cx);
    js::method(prototype, "exists", 0, exists, js::PLAIN, cx);
    js::put(prototype, "filter", closure("filter", utils.clone(), filter, cx));
    for (how, names) in SPREAD {
        for name in names.split(' ') {
            js::put(
                prototype,
                name,
                js::closure(name, 0, (), move |this, args, (), cx| spread(how, name, this, args, cx), cx),
            );
        }
    }
    constructor("WrapperArray", prototype, utils, |utils, args, cx| create(utils, js::arg(args, 0).clone(), cx), cx)
}

fn at(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let given = js::arg(args, 0);
    let (index, length) = (given.to_number(cx)?, get!(cx, this, "length").to_number(cx)?);
    let from_start = if index < 0.0 { length + index } else { index };
    if from_start > length - 1.0 || from_start < 0.0 {
        let normalized = if index < 0.0 { format!(" (normalized to {from_start})") } else { String::new() };
        return Err(error(&format!("no item exists at {}{normalized}", js::to_text(given, cx)?)));
    }
    js::get_value(&get!(cx, this, "wrappers"), JsValue::from(from_start).to_property_key(cx)?, cx)
}

fn exists(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if has!(cx, this, "length") { spread(Spread::Every, "exists", this, &[], cx) } else { Ok(false.into()) }
}

fn filter(this: &JsValue, args: &[JsValue], utils: &Utils, cx: &mut Context) -> JsResult<JsValue> {
    let kept = call!(cx, get!(cx, this, "wrappers"), "filter", js::arg(args, 0).clone());
    Ok(create(utils, kept, cx)?.into())
}

fn spread(how: Spread, name: &str, this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let wrappers = items(&get!(cx, this, "wrappers"), cx)?;
    let shown = if name == "overview" { "overview()" } else { name };
    if wrappers.is_empty() {
        return Err(error(&format!("{shown} cannot be called on 0 items")));
    }
    let checked = [JsValue::from(true)];
    let args = if name == "setChecked" && js::arg(args, 0).is_undefined() { &checked } else { args };
    let mut results = wrappers.iter().map(|wrapper| js::call_method(wrapper, name, args, cx));
    match how {
        Spread::Single => {
            Err(error(&format!("{shown} must be called on a single wrapper, use at(i) to access a wrapper")))
        }
        Spread::Every => {
            Ok(results.find(|result| !result.as_ref().is_ok_and(JsValue::to_boolean)).transpose()?.is_none().into())
        }
        Spread::Each => results.try_for_each(|result| result.map(drop)).map(|()| JsValue::undefined()),
        Spread::Await => {
            let ticks = js::array(results.collect::<JsResult<Vec<_>>>()?, cx);
            Ok(call!(cx, global("Promise", cx)?, "all", ticks))
        }
    }
}

pub(super) fn error_wrapper(utils: &Utils, selector: &JsValue, cx: &Context) -> JsObject {
    let wrapper = js::object_with(utils.prototypes.error_wrapper.clone(), OrdinaryObject, cx);
    js::put(&wrapper, js_string!("selector"), selector.clone());
    wrapper
}

pub(super) fn error_wrapper_class(utils: &Utils, cx: &mut Context) -> JsResult<JsObject> {
    let prototype = &utils.prototypes.error_wrapper;
    js::method(prototype, "exists", 0, |_, _, _| Ok(false.into()), js::PLAIN, cx);
    for name in REFUSED.split(' ') {
        js::put(prototype, name, js::closure(name, 0, (), move |this, _, (), cx| refuse(name, this, cx), cx));
    }
    constructor("ErrorWrapper", prototype, utils, |utils, args, cx| Ok(error_wrapper(utils, js::arg(args, 0), cx)), cx)
}

fn refuse(method: &str, this: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let selector = get!(cx, this, "selector");
    let sought = match (selector.as_string(), truthy!(cx, selector, "ref")) {
        (Some(css), _) => js::text(&css),
        (None, Some(name)) => format!("ref=\"{}\"", js::to_text(&name, cx)?),
        (None, None) => "Component".to_owned(),
    };
    Err(error(&format!("find did not return {sought}, cannot call {method}() on empty Wrapper")))
}
