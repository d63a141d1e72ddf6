//! `Object.keys` and `for…in`, remembered by shape: Vue lists the keys of like objects over and over.

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use boa_engine::object::shape::Shape;
use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::{Js, Name};
use crate::cx::Cx;
use crate::value::Fields;

/// The enumerable keys of an object, in order.
#[derive(Default)]
pub(crate) struct Keys {
    keys: Vec<PropertyKey>,
    fields: Fields,
    names: OnceCell<Vec<Rc<Name>>>,
}

fn fields_among(keys: &[PropertyKey]) -> Fields {
    keys.iter().fold(Fields::NONE, |all, key| all | Fields::of(key))
}

impl Keys {
    fn new(keys: Vec<PropertyKey>) -> Rc<Self> {
        Rc::new(Self { fields: fields_among(&keys), keys, names: OnceCell::new() })
    }

    pub(crate) fn names(&self, cx: &Cx) -> &[Rc<Name>] {
        self.names.get_or_init(|| self.keys.iter().map(|key| cx.rt.names.of_key(key)).collect())
    }
}

impl Deref for Keys {
    type Target = [PropertyKey];

    fn deref(&self) -> &[PropertyKey] {
        &self.keys
    }
}

const SLOTS: usize = 1024;

/// What a shared shape, which never changes, says of an ordinary object.
struct Layout {
    /// Holding it keeps its address from being used again.
    shape: Shape,
    keys: Rc<Keys>,
    /// What it may have, own or inherited, enumerable or not. Additions to `Object.prototype` are not seen.
    present: Fields,
    inherits_keys: bool,
}

pub(crate) struct KeysCache {
    layouts: RefCell<Box<[Option<Layout>]>>,
    none: Rc<Keys>,
}

impl Default for KeysCache {
    fn default() -> Self {
        Self { layouts: RefCell::new((0..SLOTS).map(|_| None).collect()), none: Rc::default() }
    }
}

impl Layout {
    #[cold]
    fn new(object: &JsObject, cx: &Cx) -> Self {
        let (object, base) = (object.borrow(), cx.intrinsics().constructors().object().prototype());
        let (shape, inherits_keys) = (object.shape().clone(), object.prototype().is_some_and(|it| it != base));
        let mut keys = shape.keys();
        let present = if inherits_keys { Fields::ALL } else { fields_among(&keys) };
        let is_enumerable = |key: &_| object.properties().get(key).is_some_and(|it| it.enumerable() == Some(true));
        keys.retain(|key| matches!(key, PropertyKey::String(_)) && is_enumerable(key));
        Self { shape, keys: Keys::new(keys), present, inherits_keys }
    }

    #[inline]
    fn of<T>(object: &JsObject, cx: &Cx, read: impl FnOnce(&Self) -> T) -> Option<T> {
        let address = shape_address(object)?;
        let place = &mut cx.rt.keys.layouts.borrow_mut()[(address.wrapping_mul(0x9e37_79b9) >> 12) % SLOTS];
        Some(read(match place {
            Some(layout) if layout.shape.to_addr_usize() == address => layout,
            _ => place.insert(Self::new(object, cx)),
        }))
    }
}

/// Identifies the shape of an ordinary object, unless it is one that changes in place.
#[inline]
pub(super) fn shape_address(object: &JsObject) -> Option<usize> {
    let object = object.is_ordinary().then(|| object.borrow())?;
    object.shape().is_shared().then(|| object.shape().to_addr_usize())
}

/// Whether `object` is known to have none of `fields`, which is quicker to tell than reading one.
#[inline]
pub(crate) fn lacks(object: &JsObject, fields: Fields, cx: &Cx) -> bool {
    fields != Fields::NONE && Layout::of(object, cx, |layout| !layout.present.has(fields)) == Some(true)
}

/// `object[field]`.
#[inline]
pub(crate) fn field_of(object: &JsObject, field: Fields, cx: &mut Cx) -> JsResult<JsValue> {
    if lacks(object, field, cx) { Ok(JsValue::undefined()) } else { object.at(field.key(), cx) }
}

/// Which [`Fields`] `for (key in value)` visits.
#[inline]
pub(crate) fn fields_in(value: &JsValue, cx: &mut Cx) -> JsResult<Fields> {
    let known =
        value.as_object().and_then(|it| Layout::of(&it, cx, |it| (!it.inherits_keys).then_some(it.keys.fields)));
    known.flatten().map_or_else(|| Ok(for_in(value, cx)?.fields), Ok)
}

/// The keys of an object without elements, if its shape tells them.
#[inline]
fn known_keys(object: &JsObject, inherited_too: bool, cx: &Cx) -> Option<Rc<Keys>> {
    let keys = Layout::of(object, cx, |it| (!(inherited_too && it.inherits_keys)).then(|| it.keys.clone()))?;
    keys.filter(|_| object.borrow().properties().index_property_keys().next().is_none())
}

/// `Object.keys(object)`.
pub(crate) fn own_keys(object: &JsObject, cx: &mut Cx) -> JsResult<Rc<Keys>> {
    known_keys(object, false, cx).map_or_else(|| js::keys(object, cx).map(Keys::new), Ok)
}

/// The keys that `for (key in value)` visits.
pub(crate) fn for_in(value: &JsValue, cx: &mut Cx) -> JsResult<Rc<Keys>> {
    let object = match value.as_object() {
        Some(object) => object,
        None if value.is_string() => value.to_object(cx)?,
        None => return Ok(cx.rt.keys.none.clone()),
    };
    known_keys(&object, true, cx).map_or_else(|| js::for_in_keys(&object, cx).map(Keys::new), Ok)
}
