//! Classes whose instances hold Rust data.

use boa_engine::object::{FunctionObjectBuilder, NativeObject};
use boa_engine::property::Attribute;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, js_string};
use boa_gc::{Finalize, Trace};

use super::{HIDDEN, Key, Native, PLAIN, accessor, define, hidden, intrinsic, method, object_with, type_error};

/// A constructor and its prototype.
#[derive(Debug, Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub struct Class {
    /// The function that scripts call with `new`.
    pub constructor: JsObject,
    /// What instances inherit from.
    pub prototype: JsObject,
}

impl Class {
    /// The class of an existing constructor.
    pub fn of(constructor: JsObject, cx: &mut Context) -> JsResult<Self> {
        let prototype = constructor.get(js_string!("prototype"), cx)?.to_object(cx)?;
        Ok(Self { constructor, prototype })
    }
}

impl From<Class> for JsValue {
    fn from(class: Class) -> Self {
        class.constructor.into()
    }
}

/// Builds a [`Class`]. Members are enumerable and configurable, as the web's are, until [`Self::hide_members`].
pub struct ClassBuilder<'a> {
    class: Class,
    attributes: Attribute,
    cx: &'a Context,
}

impl<'a> ClassBuilder<'a> {
    /// A class with a `Symbol.toStringTag`. `construct` is handed `new.target` in place of `this`: see [`instance_for`].
    pub fn new(name: &str, length: usize, construct: Native, cx: &'a Context) -> Self {
        let name = JsString::from(name);
        let body = NativeFunction::from_copy_closure_with_captures(
            move |new_target, args, name: &JsString, cx| {
                if new_target.is_undefined() {
                    let name = name.display_lossy();
                    return Err(type_error(format!("Class constructor {name} cannot be invoked without 'new'")));
                }
                construct(new_target, args, cx)
            },
            name.clone(),
        );
        let builder = FunctionObjectBuilder::new(cx.realm(), body).name(name.clone()).length(length);
        let constructor: JsObject = builder.constructor(true).build().into();
        // A unique shape takes many members without a transition for each.
        let prototype = JsObject::with_object_proto(cx.intrinsics());
        define(&constructor, js_string!("prototype"), prototype.clone(), Attribute::empty());
        hidden(&prototype, js_string!("constructor"), constructor.clone());
        define(&prototype, JsSymbol::to_string_tag(), name, Attribute::CONFIGURABLE);
        Self { class: Class { constructor, prototype }, attributes: PLAIN, cx }
    }

    /// A class that scripts cannot construct.
    pub fn illegal(name: &str, cx: &'a Context) -> Self {
        Self::new(name, 0, |_, _, _| Err(type_error("Illegal constructor")), cx)
    }

    /// Inherits from `parent`, static members included.
    pub fn extends(self, parent: &Class) -> Self {
        self.class.constructor.set_prototype(Some(parent.constructor.clone()));
        self.class.prototype.set_prototype(Some(parent.prototype.clone()));
        self
    }

    /// Makes the members that follow non-enumerable, as `class` does.
    pub fn hide_members(mut self) -> Self {
        self.attributes = HIDDEN;
        self
    }

    /// Adds a method.
    pub fn method(self, key: impl Key, length: usize, body: Native) -> Self {
        method(&self.class.prototype, key, length, body, self.attributes, self.cx);
        self
    }

    /// Adds a read-only accessor.
    pub fn getter(self, key: impl Key, get: Native) -> Self {
        accessor(&self.class.prototype, key, get, None, self.attributes, self.cx);
        self
    }

    /// Adds a data property to the prototype.
    pub fn value(self, key: impl Key, value: impl Into<JsValue>) -> Self {
        define(&self.class.prototype, key, value, self.attributes);
        self
    }

    /// Adds a constant to both the constructor and the prototype.
    pub fn constant(self, name: &str, value: impl Into<JsValue>) -> Self {
        let value = value.into();
        define(&self.class.constructor, name, value.clone(), Attribute::ENUMERABLE);
        define(&self.class.prototype, name, value, Attribute::ENUMERABLE);
        self
    }

    /// The finished class.
    pub fn build(self) -> Class {
        self.class
    }
}

/// The object for a constructor to return: it holds `data`, and inherits from `new_target`'s prototype.
pub fn instance_for<T: NativeObject>(new_target: &JsValue, data: T, cx: &mut Context) -> JsResult<JsObject> {
    let prototype = new_target.to_object(cx)?.get(js_string!("prototype"), cx)?.as_object();
    let prototype = prototype.unwrap_or_else(|| cx.intrinsics().constructors().object().prototype());
    Ok(object_with(prototype, data, cx))
}

/// An instance, holding `data`, of the class that is the lazy global `class`.
pub fn instance<T: NativeObject>(class: &str, data: T, cx: &mut Context) -> JsResult<JsObject> {
    instance_for(&intrinsic(class, cx)?.into(), data, cx)
}

/// `this` as an object that holds a `T`; reach it with `.borrow().data()`, and never hold that across a call.
pub fn this_data<T: NativeObject>(this: &JsValue) -> JsResult<JsObject<T>> {
    this.as_object().and_then(|object| object.downcast().ok()).ok_or_else(|| type_error("Illegal invocation"))
}
