//! `eval` and the `Function` constructors, which mend their source, and `toString`, which hides the mends.

use std::cell::RefCell;

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::Attribute;
use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsObject, JsResult, JsValue, NativeFunction, Script, js_string};
use rustc_hash::FxHashMap;
use vuelet_loader::Code;

use super::{deferred, sources};
use crate::js;

const ANONYMOUS: &str = "<anonymous>";

#[derive(Default)]
struct Dynamic {
    /// What `eval` ran, by its source, where that may have made a function.
    evaluated: RefCell<FxHashMap<String, Code>>,
    /// What the constructors compiled, by keyword, parameters and body.
    functions: RefCell<FxHashMap<(&'static str, String, String), Script>>,
    /// The global `eval`, while Boa's own is in its place.
    displaced: RefCell<Option<JsValue>>,
}

pub(super) fn install(cx: &mut Context) {
    js::global("eval", js::function("eval", 1, indirect_eval, cx), cx);
    let constructors = cx.intrinsics().constructors();
    let prototype = constructors.function().prototype();
    let function = constructor("Function", "function", prototype.clone(), js::HIDDEN, cx);
    for (name, keyword, kind) in [
        ("AsyncFunction", "async function", constructors.async_function()),
        ("GeneratorFunction", "function*", constructors.generator_function()),
        ("AsyncGeneratorFunction", "async function*", constructors.async_generator_function()),
    ] {
        constructor(name, keyword, kind.prototype(), Attribute::CONFIGURABLE, cx).set_prototype(Some(function.clone()));
    }
    js::global("Function", function, cx);
    let original = js::get(&prototype, js_string!("toString"), cx).unwrap_or_default();
    js::hidden(&prototype, js_string!("toString"), js::closure("toString", 0, original, to_string, cx));
}

fn constructor(name: &str, keyword: &'static str, prototype: JsObject, link: Attribute, cx: &Context) -> JsObject {
    let body = NativeFunction::from_copy_closure(move |new_target, args, cx| {
        let function = make_function(keyword, args, cx)?;
        if let Some(class) = new_target.as_object().filter(|target| target.is::<OrdinaryFunction>()) {
            function.set_prototype(js::get(&class, js_string!("prototype"), cx)?.as_object());
        }
        Ok(function.into())
    });
    let constructor: JsObject =
        FunctionObjectBuilder::new(cx.realm(), body).name(name).length(1).constructor(true).build().into();
    js::define(&prototype, js_string!("constructor"), constructor.clone(), link);
    js::define(&constructor, js_string!("prototype"), prototype, Attribute::empty());
    constructor
}

fn make_function(keyword: &'static str, args: &[JsValue], cx: &mut Context) -> JsResult<JsObject> {
    let mut parts = args.iter().map(|part| js::to_text(part, cx)).collect::<JsResult<Vec<_>>>()?;
    let body = parts.pop().unwrap_or_default();
    let key = (keyword, parts.join(","), body);
    let state = js::state::<Dynamic>(cx);
    let known = state.functions.borrow().get(&key).cloned();
    let script = match known {
        Some(script) => script,
        None => {
            let code = vuelet_loader::function(keyword, &key.1, &key.2, ANONYMOUS);
            let script = sources::compile(cx, code.map_err(|error| js::syntax_error(error.message))?)?;
            state.functions.borrow_mut().insert(key, script.clone());
            script
        }
    };
    script.evaluate(cx)?.to_object(cx)
}

fn indirect_eval(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    sources::ensure_helpers(cx)?;
    let source = mend(js::arg(args, 0), cx)?;
    cx.intrinsics().objects().eval().call(&JsValue::undefined(), &[source], cx)
}

pub(super) fn use_own_eval(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = js::state::<Dynamic>(cx);
    if js::arg(args, 0).to_boolean() {
        state.displaced.replace(Some(js::get(&cx.global_object(), js_string!("eval"), cx)?));
        js::global("eval", cx.intrinsics().objects().eval(), cx);
    } else if let Some(displaced) = state.displaced.take() {
        js::global("eval", displaced, cx);
    }
    Ok(JsValue::undefined())
}

pub(super) fn mend_argument(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    mend(js::arg(args, 1), cx)
}

fn mend(value: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let Some(source) = value.as_string().map(|source| js::text(&source)) else { return Ok(value.clone()) };
    let code = match vuelet_loader::generated_script(&source, ANONYMOUS) {
        Ok(code) => code,
        // Only Boa knows whether the caller allows it.
        Err(_) if source.contains("new.target") => return Ok(value.clone()),
        Err(error) => return Err(js::syntax_error(error.message)),
    };
    let mended = js::string(code.text());
    if source.contains('{') || source.contains("=>") {
        js::state::<Dynamic>(cx).evaluated.borrow_mut().insert(source, code);
    }
    Ok(mended)
}

fn to_string(this: &JsValue, _: &[JsValue], original: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    deferred::reveal(this, cx)?;
    let mended = js::call(original, this, &[], cx)?;
    let Some((path, name)) = this.as_object().and_then(|object| {
        let function = object.downcast_ref::<OrdinaryFunction>()?;
        Some((function.codeblock().path().clone(), js::text(function.codeblock().name())))
    }) else {
        return Ok(mended);
    };
    let text = js::to_text(&mended, cx)?;
    // Boa keeps no text for a class.
    let is_class = text.ends_with("() { [native code] }");
    let find =
        |code: &Code| if is_class { code.class_source(&name) } else { code.function_source(&text) }.map(js::string);
    let found = match path {
        SourcePath::Path(path) => sources::code_at(cx, &path.to_string_lossy()).and_then(|code| find(&code)),
        _ => js::state::<Dynamic>(cx).evaluated.borrow().values().find_map(find),
    };
    Ok(found.unwrap_or(mended))
}
