//! Remembers what was read from components' definitions, until the mount or flush in hand is over.
//!
//! A list of components asks the same dozens of questions of the same options, and most have the slow answer "not on
//! this object, nor on its prototypes". Definitions do not change in the middle of a flush, except through the
//! global API, which forgets everything.

use std::cell::RefCell;

use boa_engine::property::PropertyKey;
use boa_engine::string::JsStrVariant;
use boa_engine::{JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::{Js, Name};
use crate::cx::Cx;

/// What is asked of an object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    /// A property, by the address of its static name.
    Read(usize),
    /// Of options, the constructor that they register under a [`Name`].
    Registered(u64),
    /// Of a definition, its constructor.
    Extended,
    /// Of a constructor, its current options.
    Options,
    /// Of a constructor, the tag of its placeholders when it is written as a [`Name`].
    Tag(Option<u64>),
    /// Of prop definitions, the one for a [`Name`].
    Prop(u64),
}

#[derive(Default)]
pub(crate) struct Memo(RefCell<FxHashMap<(Question, usize), (JsObject, JsValue)>>);

impl Memo {
    pub(crate) fn forget(&self) {
        let mut answers = self.0.borrow_mut();
        if !answers.is_empty() {
            answers.clear();
        }
    }
}

/// Identifies an object while a handle to it is held.
#[inline]
pub(crate) fn address_of(object: &JsObject) -> usize {
    std::ptr::from_ref(object.as_ref()).addr()
}

impl Cx<'_> {
    /// The answer to `question` about `subject`, from `ask` unless it is known.
    #[inline]
    pub(crate) fn remembered(
        &mut self,
        question: Question,
        subject: &JsValue,
        ask: impl FnOnce(&mut Self) -> JsResult<JsValue>,
    ) -> JsResult<JsValue> {
        let Some(object) = subject.as_object().filter(|_| self.rt.is_nested.get()) else { return ask(self) };
        let key = (question, address_of(&object));
        if let Some((_, answer)) = self.rt.memo.0.borrow().get(&key) {
            return Ok(answer.clone());
        }
        let answer = ask(self)?;
        self.rt.memo.0.borrow_mut().insert(key, (object, answer.clone()));
        Ok(answer)
    }

    /// `definition?.[key]`, for a part of a component's definition.
    pub(crate) fn stable(&mut self, definition: &JsValue, key: &PropertyKey) -> JsResult<JsValue> {
        match key {
            PropertyKey::String(name)
                if let JsStrVariant::Latin1(bytes) = name.variant()
                    && name.is_static() =>
            {
                self.remembered(Question::Read(bytes.as_ptr().addr()), definition, |cx| definition.at(key, cx))
            }
            _ => definition.at(key, self),
        }
    }

    /// `object[key]`, where the object's own properties come and go but its prototype is a definition.
    pub(crate) fn own_or_stable(&mut self, object: &JsObject, key: &PropertyKey) -> JsResult<JsValue> {
        let (is_own, prototype) = {
            let object = object.borrow();
            (object.properties().contains_key(key), object.prototype())
        };
        match prototype {
            Some(prototype) if !is_own => self.stable(&prototype.into(), key),
            _ => object.at(key, self),
        }
    }

    /// The definition of the prop `name`.
    pub(crate) fn prop_definition(&mut self, definitions: &JsValue, name: &Name) -> JsResult<JsValue> {
        self.remembered(Question::Prop(name.id), definitions, |cx| definitions.at(&name.key, cx))
    }
}
