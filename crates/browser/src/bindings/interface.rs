//! Interfaces, declared as statics and built on first use.

use std::cell::RefCell;
use std::marker::PhantomData;

use boa_engine::object::NativeObject;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction};
use rustc_hash::FxHashMap;
use vuelet_dom::{Dom, NodeId};
use vuelet_engine::js::{self, Class, ClassBuilder, Native};

use super::{Args, Fallible, IntoJs};
use crate::{Browser, Node, events, ops};

/// A class of the web platform.
pub(crate) struct Interface {
    pub(crate) name: &'static str,
    pub(crate) parent: Option<&'static Interface>,
    /// Its `length` and body, which is handed `new.target` in place of `this`.
    pub(crate) constructor: Option<(usize, Native)>,
    pub(crate) members: fn(&Builder<'_>),
}

#[derive(Default)]
struct Classes(RefCell<FxHashMap<*const Interface, Class>>);

impl Interface {
    /// An interface that scripts cannot construct.
    pub(crate) const fn new(name: &'static str, parent: Option<&'static Self>, members: fn(&Builder<'_>)) -> Self {
        Self { name, parent, constructor: None, members }
    }

    /// Lets scripts construct it.
    pub(crate) const fn constructor(mut self, length: usize, body: Native) -> Self {
        self.constructor = Some((length, body));
        self
    }

    /// The interface, then those that it inherits from.
    pub(crate) fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |interface| interface.parent)
    }

    /// Whether it is `other` or derives from it.
    pub(crate) fn inherits(&'static self, other: &Self) -> bool {
        self.lineage().any(|interface| std::ptr::eq(interface, other))
    }

    /// Makes it a global.
    pub(crate) fn expose(&'static self, cx: &mut Context) {
        js::lazy_global(self.name, move |cx| Ok(self.class(cx).into()), cx);
    }

    /// Its constructor and prototype, whatever scripts have done to the global.
    pub(crate) fn class(&'static self, cx: &mut Context) -> Class {
        let classes = js::state::<Classes>(cx);
        if let Some(class) = classes.0.borrow().get(&std::ptr::from_ref(self)) {
            return class.clone();
        }
        let parent = self.parent.map(|parent| parent.class(cx));
        let mut class = match self.constructor {
            Some((length, body)) => ClassBuilder::new(self.name, length, body, cx),
            None => ClassBuilder::illegal(self.name, cx),
        };
        if let Some(parent) = &parent {
            class = class.extends(parent);
        }
        let class = class.build();
        (self.members)(&Builder { interface: self, class: &class, cx });
        classes.0.borrow_mut().insert(self, class.clone());
        if self.inherits(&crate::nodes::NODE) || std::ptr::eq(self, &events::EVENT_TARGET) {
            ops::watch_prototype(&class.prototype, cx);
        }
        class
    }

    /// An instance that holds `data`.
    pub(crate) fn instance<T: NativeObject>(&'static self, data: T, cx: &mut Context) -> JsObject {
        js::object_with(self.class(cx).prototype, data, cx)
    }
}

/// What the members of an interface get in place of `this`.
pub(crate) trait This: Sized + 'static {
    /// `None` if `this` is no instance of `interface`.
    fn from_this(this: &JsValue, interface: &'static Interface, cx: &mut Context) -> Option<Self>;
}

/// For interfaces with a single instance, whose state is the page's.
impl This for Browser {
    fn from_this(_: &JsValue, _: &'static Interface, cx: &mut Context) -> Option<Self> {
        Some(Self::of(cx))
    }
}

impl<T: NativeObject> This for JsObject<T> {
    fn from_this(this: &JsValue, _: &'static Interface, _: &mut Context) -> Option<Self> {
        this.as_object()?.downcast().ok()
    }
}

/// An interface while it is built.
pub(crate) struct Builder<'a> {
    pub(crate) interface: &'static Interface,
    pub(crate) class: &'a Class,
    pub(crate) cx: &'a Context,
}

impl<'a> Builder<'a> {
    /// Starts on members whose `this` is a `T`.
    pub(crate) fn of<T: This>(&self) -> Members<'a, T> {
        Members::on(&self.class.prototype, self.interface, self.cx)
    }

    /// Adds constants to both the constructor and the prototype.
    pub(crate) fn constants<'n>(&self, constants: impl IntoIterator<Item = (&'n str, u32)>) {
        for (name, value) in constants {
            js::define(&self.class.constructor, name, value, Attribute::ENUMERABLE);
            js::define(&self.class.prototype, name, value, Attribute::ENUMERABLE);
        }
    }

    /// Gives an array-like interface `Symbol.iterator`, and the named methods of arrays.
    pub(crate) fn iterable(&self, methods: &[&str]) {
        let array = self.cx.intrinsics().constructors().array().prototype();
        let copy = |key: boa_engine::property::PropertyKey, attributes| {
            let method = array.borrow().properties().get(&key).and_then(|it| it.value().cloned());
            js::define(&self.class.prototype, key, method.unwrap_or_default(), attributes);
        };
        methods.iter().for_each(|&name| copy(JsString::from(name).into(), js::PLAIN));
        copy(JsSymbol::iterator().into(), js::HIDDEN);
    }
}

/// Defines ordinary configurable members. Each checks `this`; methods and setters end with [`Browser::after_change`].
pub(crate) struct Members<'a, T> {
    pub(crate) holder: &'a JsObject,
    interface: &'static Interface,
    pub(crate) cx: &'a Context,
    attributes: Attribute,
    this: PhantomData<T>,
}

impl<'a, T: This> Members<'a, T> {
    /// Members that are `holder`'s own.
    pub(crate) fn on(holder: &'a JsObject, interface: &'static Interface, cx: &'a Context) -> Self {
        Self { holder, interface, cx, attributes: js::PLAIN, this: PhantomData }
    }

    /// Makes the members that follow impossible to replace, as those of `location` are.
    pub(crate) fn unforgeable(self) -> Self {
        Self { attributes: Attribute::ENUMERABLE, ..self }
    }

    /// A method that needs at least `length` arguments.
    pub(crate) fn method<R: IntoJs>(
        &self,
        name: &'static str,
        length: usize,
        body: impl Fn(&T, Args<'_>, &mut Context) -> Fallible<R> + Copy + 'static,
    ) {
        let interface = self.interface;
        let function = NativeFunction::from_copy_closure(move |this, values, cx| {
            let this = receiver::<T>(this, interface, "", name, cx)?;
            let args = Args::new(values, interface, name).require(length)?;
            finish(body(&this, args, cx).map(|result| result.into_js(cx)), cx)
        });
        js::define(self.holder, name, js::native_function(name, length, function, self.cx), self.attributes);
    }

    /// A read-only attribute.
    pub(crate) fn getter<R: IntoJs>(
        &self,
        name: &'static str,
        get: impl Fn(&T, &mut Context) -> Fallible<R> + Copy + 'static,
    ) {
        js::define_accessor(self.holder, name, Some(self.get_function(name, get)), None, self.attributes);
    }

    /// An attribute.
    pub(crate) fn accessor<R: IntoJs>(
        &self,
        name: &'static str,
        get: impl Fn(&T, &mut Context) -> Fallible<R> + Copy + 'static,
        set: impl Fn(&T, &JsValue, &mut Context) -> Fallible<()> + Copy + 'static,
    ) {
        let interface = self.interface;
        let set = NativeFunction::from_copy_closure(move |this, values, cx| {
            let this = receiver::<T>(this, interface, "set ", name, cx)?;
            finish(set(&this, js::arg(values, 0), cx).map(|()| JsValue::undefined()), cx)
        });
        let set = js::native_function(name, 1, set, self.cx);
        js::define_accessor(self.holder, name, Some(self.get_function(name, get)), Some(set), self.attributes);
    }

    /// Read-only attributes that always give `value`.
    pub(crate) fn fixed<R: IntoJs + Copy + 'static>(&self, names: &[&'static str], value: R) {
        names.iter().for_each(|name| self.getter(name, move |_, _| Ok(value)));
    }

    fn get_function<R: IntoJs>(
        &self,
        name: &'static str,
        get: impl Fn(&T, &mut Context) -> Fallible<R> + Copy + 'static,
    ) -> JsObject {
        let interface = self.interface;
        let get = NativeFunction::from_copy_closure(move |this, _, cx| {
            match get(&receiver::<T>(this, interface, "get ", name, cx)?, cx) {
                Ok(result) => Ok(result.into_js(cx)),
                Err(error) => Err(error.into_js_error(cx)),
            }
        });
        js::native_function(name, 0, get, self.cx)
    }
}

impl Members<'_, Node> {
    /// A read-only attribute that only reads the tree.
    pub(crate) fn read<R: IntoJs + 'static>(&self, name: &'static str, read: fn(&Dom, NodeId) -> R) {
        self.getter(name, move |node, _| Ok(read(&node.dom(), node.id())));
    }
}

fn receiver<T: This>(
    this: &JsValue,
    interface: &'static Interface,
    prefix: &str,
    name: &str,
    cx: &mut Context,
) -> JsResult<T> {
    T::from_this(this, interface, cx).ok_or_else(|| {
        let class = interface.name;
        js::type_error(format!("'{prefix}{name}' called on an object that is not a valid instance of {class}."))
    })
}

fn finish(result: Fallible<JsValue>, cx: &mut Context) -> JsResult<JsValue> {
    Browser::of(cx).after_change(cx);
    result.map_err(|error| error.into_js_error(cx))
}
