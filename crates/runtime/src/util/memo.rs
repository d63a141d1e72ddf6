//! Remembers what was read from components' definitions, until the mount or flush in hand is over.
//!
//! A list of components asks the same dozens of questions of the same options, and most have the slow answer "not on
//! this object, nor on its prototypes". Definitions do not change in the middle of a flush, except through the
//! global API, which forgets everything.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use boa_engine::object::shape::Shape;
use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::Js;
use super::direct::Place;
use super::keys::shape_address;
use crate::cx::Cx;
use crate::instance::Prop;
use crate::render::Template;
use crate::value::Value;
use crate::vdom::Class;

/// A name in a definition. The address of the function identifies it, so the key is made only to look it up.
#[derive(Clone, Copy)]
pub(crate) struct Known(pub(crate) fn() -> PropertyKey);

macro_rules! known {
    ($name:literal) => {
        $crate::util::Known(|| $crate::util::k!($name))
    };
}
pub(crate) use known;

/// What is asked of an object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    /// Of options, what they register under the id of a name. The second number is a `Vm::registry_stamp`.
    Registered(u64, u64),
    /// Of a definition, its constructor, under such a stamp.
    Extended(u64),
    /// Of options, the render functions of their `template`.
    Compiled,
}

/// Answers by question and by the address of their subject, which is held so that the address stays its own.
pub(crate) struct Answers<Q, A, S = JsObject>(RefCell<FxHashMap<(Q, usize), (S, A)>>);

impl<Q, A, S> Default for Answers<Q, A, S> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Q: Eq + Hash, A: Clone, S> Answers<Q, A, S> {
    /// A larger table is dropped, since emptying it takes longer than most flushes do.
    const KEPT_CAPACITY: usize = 1024;

    #[inline]
    fn get_or_ask(&self, key: (Q, usize), cx: &mut Cx, ask: impl FnOnce(&mut Cx) -> JsResult<(S, A)>) -> JsResult<A> {
        if let Some((_, answer)) = self.0.borrow().get(&key) {
            return Ok(answer.clone());
        }
        let (subject, answer) = ask(cx)?;
        if cx.rt.is_nested.get() {
            self.0.borrow_mut().insert(key, (subject, answer.clone()));
        }
        Ok(answer)
    }

    fn forget(&self) {
        let mut answers = self.0.borrow_mut();
        answers.clear();
        if answers.capacity() > Self::KEPT_CAPACITY {
            answers.shrink_to_fit();
        }
    }
}

impl<Q: Eq + Hash, A: Clone> Answers<Q, A> {
    /// The answer to `question` about `subject`, from `ask` unless it is known.
    #[inline]
    pub(crate) fn about(
        &self,
        subject: &JsValue,
        question: Q,
        cx: &mut Cx,
        ask: impl FnOnce(&mut Cx) -> JsResult<A>,
    ) -> JsResult<A> {
        let Some(object) = subject.as_object() else { return ask(cx) };
        self.get_or_ask((question, address_of(&object)), cx, |cx| Ok((object, ask(cx)?)))
    }
}

impl<Q: Eq + Hash, A: Clone> Answers<Q, A, Shape> {
    /// Like [`Answers::about`], for what is the same for all objects of one shape.
    #[inline]
    pub(crate) fn about_shape(
        &self,
        object: &JsObject,
        question: Q,
        cx: &mut Cx,
        ask: impl FnOnce(&mut Cx) -> JsResult<A>,
    ) -> JsResult<A> {
        let Some(address) = shape_address(object) else { return ask(cx) };
        self.get_or_ask((question, address), cx, |cx| {
            let shape = object.borrow().shape().clone();
            Ok((shape, ask(cx)?))
        })
    }
}

#[derive(Default)]
pub(crate) struct Memo {
    pub(crate) values: Answers<Question, JsValue>,
    pub(crate) classes: Answers<(), Option<Rc<Class>>>,
    pub(crate) props: Answers<(), Rc<[Prop]>>,
    pub(crate) templates: Answers<(), Option<Template>>,
    /// By the id of a name.
    pub(super) places: Answers<u64, Place, Shape>,
    /// By [`Known`].
    reads: Answers<usize, JsValue>,
    /// By [`Known`]; `None` for an own property.
    inherited: Answers<usize, Option<Value>, Shape>,
}

impl Memo {
    pub(crate) fn forget(&self) {
        let Self { values, classes, props, templates, places, reads, inherited } = self;
        values.forget();
        classes.forget();
        props.forget();
        templates.forget();
        places.forget();
        reads.forget();
        inherited.forget();
    }
}

/// Identifies an object while a handle to it is held.
#[inline]
pub(crate) fn address_of(object: &JsObject) -> usize {
    std::ptr::from_ref(object.as_ref()).addr()
}

impl Cx<'_> {
    /// `definition?.[name]`, for a part of a component's definition.
    pub(crate) fn stable(&mut self, definition: &JsValue, Known(key): Known) -> JsResult<JsValue> {
        self.rt.memo.reads.about(definition, key as usize, self, |cx| definition.at(key(), cx))
    }

    /// `object[name]`, where the object's own properties come and go but its prototype is a definition.
    pub(crate) fn own_or_stable(&mut self, object: &JsObject, Known(key): Known) -> JsResult<Value> {
        let inherited = self.rt.memo.inherited.about_shape(object, key as usize, self, |cx| {
            let is_own = object.borrow().properties().contains_key(&key());
            let Some(prototype) = object.prototype().filter(|_| !is_own) else { return Ok(None) };
            let value = Value::Js(cx.stable(&prototype.into(), Known(key))?);
            Ok(Some(value.as_builtin(cx).map_or(value, Value::Builtin)))
        })?;
        inherited.map_or_else(|| object.at(key(), self).map(Value::Js), Ok)
    }
}
