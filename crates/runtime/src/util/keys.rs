//! `Object.keys` and `for…in`, remembered by shape: Vue lists the keys of like objects over and over.

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use boa_engine::object::shape::Shape;
use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::Name;
use crate::cx::Cx;
use crate::value::Fields;

/// The enumerable keys of an object, in order.
#[derive(Default)]
pub(crate) struct Keys {
    keys: Vec<PropertyKey>,
    /// Which members of VNode data are among them.
    pub(crate) fields: Fields,
    names: OnceCell<Vec<Rc<Name>>>,
}

impl Keys {
    fn new(keys: Vec<PropertyKey>) -> Rc<Self> {
        let fields = keys.iter().fold(Fields::NONE, |all, key| all | Fields::of(key));
        Rc::new(Self { keys, fields, names: OnceCell::new() })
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

/// Holding a shape keeps its address from being used again.
type Entry = Option<(Shape, Rc<Keys>)>;

pub(crate) struct KeysCache {
    entries: RefCell<Vec<Entry>>,
    none: Rc<Keys>,
}

impl Default for KeysCache {
    fn default() -> Self {
        Self { entries: RefCell::new(vec![None; SLOTS]), none: Rc::default() }
    }
}

/// `Object.keys(object)`.
pub(crate) fn own_keys(object: &JsObject, cx: &mut Cx) -> JsResult<Rc<Keys>> {
    // A shared shape never changes, and says all there is to say of an ordinary object without elements.
    let shape = object.is_ordinary().then(|| {
        let object = object.borrow();
        let plain = object.shape().is_shared() && object.properties().index_property_keys().next().is_none();
        plain.then(|| object.shape().clone())
    });
    let Some(shape) = shape.flatten() else { return Ok(Keys::new(js::keys(object, cx)?)) };
    let address = shape.to_addr_usize();
    let slot = (address.wrapping_mul(0x9e37_79b9) >> 12) % SLOTS;
    if let Some((known, keys)) = &cx.rt.keys.entries.borrow()[slot]
        && known.to_addr_usize() == address
    {
        return Ok(keys.clone());
    }
    let keys = Keys::new(js::keys(object, cx)?);
    cx.rt.keys.entries.borrow_mut()[slot] = Some((shape, keys.clone()));
    Ok(keys)
}

/// The keys that `for (key in value)` visits.
pub(crate) fn for_in(value: &JsValue, cx: &mut Cx) -> JsResult<Rc<Keys>> {
    let object = match value.as_object() {
        Some(object) => object,
        None if value.is_string() => value.to_object(cx)?,
        None => return Ok(cx.rt.keys.none.clone()),
    };
    let base = cx.intrinsics().constructors().object().prototype();
    if object.is_ordinary() && object.prototype().is_none_or(|prototype| prototype == base) {
        own_keys(&object, cx)
    } else {
        Ok(Keys::new(js::for_in_keys(&object, cx)?))
    }
}
