//! The questions that Jest asks of JavaScript values.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::builtins::proxy::Proxy;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsError, JsObject, JsResult, JsSymbol, JsValue, js_string};
use boa_gc::Trace;
use vuelet_engine::js::{self, Key};

pub(crate) use js::{error, string};

/// Values nested deeper than this are refused, at about the depth where Jest runs out of stack.
const MAX_DEPTH: usize = 5000;

pub(crate) fn check_depth(depth: usize) -> JsResult<()> {
    if depth > MAX_DEPTH { Err(js::stack_overflow()) } else { Ok(()) }
}

pub(crate) fn array(items: impl IntoIterator<Item = JsValue>, cx: &mut Context) -> JsValue {
    js::array(items, cx).into()
}

pub(crate) fn record<K: Key>(entries: impl IntoIterator<Item = (K, JsValue)>, cx: &Context) -> JsValue {
    js::object_from(entries, cx).into()
}

/// An anonymous function that is handed its arguments and `captures`.
pub(crate) fn callback<T: Trace + 'static>(
    captures: T,
    body: impl Fn(&[JsValue], &T, &mut Context) -> JsResult<JsValue> + Copy + 'static,
    cx: &Context,
) -> JsValue {
    js::closure("", 0, captures, move |_, args, captures, cx| body(args, captures, cx), cx).into()
}

/// `new Error(message)`, whose stack is that of this moment.
pub(crate) fn new_error(message: &str, cx: &mut Context) -> JsResult<JsValue> {
    let class = cx.intrinsics().constructors().error().constructor();
    Ok(class.construct(&[string(message)], None, cx)?.into())
}

/// Gives an error that was made earlier, for its stack, a message.
pub(crate) fn with_message(error: &JsValue, message: &str, cx: &mut Context) -> JsResult<JsValue> {
    let (object, frames) = (error.to_object(cx)?, crate::failure::frames(error, cx));
    js::hidden(&object, "message", string(message));
    js::hidden(&object, "stack", string(&format!("{}\n{frames}", error.error_text(cx)?)));
    Ok(error.clone())
}

pub(crate) fn throw<T>(value: JsValue) -> JsResult<T> {
    Err(JsError::from_opaque(value))
}

/// `new RegExp(...args)`.
pub(crate) fn regexp(args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    Ok(cx.intrinsics().constructors().regexp().constructor().construct(args, None, cx)?.into())
}

/// A running iterator.
pub(crate) struct Iter(JsValue);

impl Iter {
    pub(crate) fn of(iterable: &JsValue, cx: &mut Context) -> JsResult<Self> {
        iterable.invoke(JsSymbol::iterator(), &[], cx).map(Self)
    }

    pub(crate) fn next(&self, cx: &mut Context) -> JsResult<Option<JsValue>> {
        let step = self.0.invoke(js_string!("next"), &[], cx)?;
        if step.prop(js_string!("done"), cx)?.to_boolean() {
            Ok(None)
        } else {
            step.prop(js_string!("value"), cx).map(Some)
        }
    }
}

/// Reads a value of any type. Where JavaScript would throw on `null` and `undefined`, these find nothing.
pub(crate) trait Inspect {
    fn value(&self) -> &JsValue;

    /// `value?.[key]`.
    fn prop(&self, key: impl Key, cx: &mut Context) -> JsResult<JsValue> {
        let value = self.value();
        if value.is_null_or_undefined() { Ok(JsValue::undefined()) } else { js::get_value(value, key, cx) }
    }

    /// `value[key] = to`, in strict code.
    fn assign(&self, key: impl Key, to: impl Into<JsValue>, cx: &mut Context) -> JsResult<()> {
        js::set(&self.value().to_object(cx)?, key, to, cx)
    }

    /// `value[key](...args)`.
    fn invoke(&self, key: impl Key, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        js::call_method(self.value(), key, args, cx)
    }

    /// `value.apply(this, args)`.
    fn apply(&self, this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        js::call(self.value(), this, args, cx)
    }

    /// `value(...args)`.
    fn run(&self, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        self.apply(&JsValue::undefined(), args, cx)
    }

    /// `String(value)`.
    fn text(&self, cx: &mut Context) -> JsResult<String> {
        Ok(js::text(&js::to_string(self.value(), cx)?))
    }

    /// The text, if this is a string.
    fn as_text(&self) -> Option<String> {
        self.value().as_string().map(|string| js::text(&string))
    }

    /// The object, if `typeof value` is `"object"`.
    fn as_plain_object(&self) -> Option<JsObject> {
        self.value().as_object().filter(|object| !object.is_callable())
    }

    fn is_true(&self) -> bool {
        self.value().as_boolean() == Some(true)
    }

    fn is_array(&self, cx: &mut Context) -> bool {
        js::is_array(self.value(), cx)
    }

    fn is_thenable(&self, cx: &mut Context) -> JsResult<bool> {
        Ok(self.value().is_object() && self.prop(js_string!("then"), cx)?.is_callable())
    }

    /// Whether this is an Immutable.js collection of the given kind.
    fn is_immutable(&self, kind: &str, cx: &mut Context) -> JsResult<bool> {
        Ok(self.prop(format!("@@__IMMUTABLE_{kind}__@@"), cx)?.to_boolean())
    }

    /// The `X` of `[object X]`.
    fn tag(&self, cx: &mut Context) -> JsResult<String> {
        js::type_tag(self.value(), cx)
    }

    /// The type's name in failure messages.
    fn type_name(&self, cx: &mut Context) -> JsResult<&'static str> {
        let value = self.value();
        if value.as_plain_object().is_none() {
            return Ok(if value.is_null() { "null" } else { value.type_of() });
        }
        if value.is_array(cx) {
            return Ok("array");
        }
        let class = value.prop("constructor", cx)?.prop("prototype", cx)?.as_object();
        let classes = cx.intrinsics().constructors();
        let named =
            [("regexp", classes.regexp()), ("map", classes.map()), ("set", classes.set()), ("date", classes.date())];
        Ok(named.iter().find(|(_, known)| Some(known.prototype()) == class).map_or("object", |(name, _)| name))
    }

    /// `value.name`, unless that is empty.
    fn name(&self, cx: &mut Context) -> JsResult<Option<String>> {
        let name = self.prop(js_string!("name"), cx)?;
        if name.to_boolean() { name.text(cx).map(Some) } else { Ok(None) }
    }

    /// The name of its constructor.
    fn class_name(&self, cx: &mut Context) -> JsResult<Option<String>> {
        let class = self.prop(js_string!("constructor"), cx)?;
        if class.is_callable() { class.name(cx) } else { Ok(None) }
    }

    /// What `Error.prototype.toString` gives.
    fn error_text(&self, cx: &mut Context) -> JsResult<String> {
        let mut part = |key: &str, default: &str| {
            let part = self.prop(key, cx)?;
            if part.is_undefined() { Ok(default.to_owned()) } else { part.text(cx) }
        };
        let (name, message) = (part("name", "Error")?, part("message", "")?);
        Ok(if name.is_empty() || message.is_empty() { name + &message } else { format!("{name}: {message}") })
    }

    fn prototype(&self, cx: &mut Context) -> JsResult<JsValue> {
        OrdinaryObject::get_prototype_of(&JsValue::undefined(), std::slice::from_ref(self.value()), cx)
    }

    fn inherits(&self, prototype: &JsObject, cx: &mut Context) -> bool {
        let mut parent = |object: &JsObject| match object.is::<Proxy>() {
            true => JsValue::from(object.clone()).prototype(cx).ok()?.as_object(),
            false => object.prototype(),
        };
        let first = self.value().as_object().and_then(|object| parent(&object));
        std::iter::successors(first, parent).take(MAX_DEPTH).any(|ancestor| ancestor == *prototype)
    }

    fn inherits_from_error(&self, cx: &mut Context) -> bool {
        self.inherits(&cx.intrinsics().constructors().error().prototype(), cx)
    }

    fn has_own(&self, key: impl Key, cx: &mut Context) -> JsResult<bool> {
        self.value().to_object(cx)?.has_own_property(key.into_key(), cx)
    }

    /// `Object.keys(value)`.
    fn keys(&self, cx: &mut Context) -> JsResult<Vec<PropertyKey>> {
        js::keys(&self.value().to_object(cx)?, cx)
    }

    /// The own enumerable keys, symbols included.
    fn keys_and_symbols(&self, cx: &mut Context) -> JsResult<Vec<PropertyKey>> {
        own_keys(self.value(), false, cx)
    }

    /// The own enumerable names, and every own symbol.
    fn keys_and_all_symbols(&self, cx: &mut Context) -> JsResult<Vec<PropertyKey>> {
        own_keys(self.value(), true, cx)
    }

    fn length(&self, cx: &mut Context) -> JsResult<usize> {
        Ok(self.prop(js_string!("length"), cx)?.to_length(cx)? as usize)
    }

    /// The elements of an array-like value.
    fn items(&self, cx: &mut Context) -> JsResult<Vec<JsValue>> {
        let value = self.value();
        if value.is_null_or_undefined() { Ok(Vec::new()) } else { js::elements(&value.to_object(cx)?, cx) }
    }

    /// `Array.from(value)`.
    fn iterate(&self, cx: &mut Context) -> JsResult<Vec<JsValue>> {
        if self.is_array(cx) || self.prop(JsSymbol::iterator(), cx)?.is_null_or_undefined() {
            return self.items(cx);
        }
        let iterator = Iter::of(self.value(), cx)?;
        std::iter::from_fn(|| iterator.next(cx).transpose()).collect()
    }

    /// The `[key, value]` entries that it yields.
    fn pairs(&self, cx: &mut Context) -> JsResult<Vec<(JsValue, JsValue)>> {
        self.iterate(cx)?.iter().map(|entry| Ok((entry.prop(0, cx)?, entry.prop(1, cx)?))).collect()
    }
}

impl Inspect for JsValue {
    fn value(&self) -> &JsValue {
        self
    }
}

fn own_keys(value: &JsValue, hidden_symbols: bool, cx: &mut Context) -> JsResult<Vec<PropertyKey>> {
    let object = value.to_object(cx)?;
    let mut keys = Vec::new();
    for key in object.own_property_keys(cx)? {
        if hidden_symbols && matches!(key, PropertyKey::Symbol(_))
            || js::own_property(&object, &key, cx)?.is_some_and(|property| property.enumerable() == Some(true))
        {
            keys.push(key);
        }
    }
    Ok(keys)
}
